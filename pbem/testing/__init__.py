"""For the tests of any ruleset: the conformance suite, a table with scripted dice, and replays of exported games."""

from pbem.testing.conformance import check_ruleset
from pbem.testing.exports import check_export
from pbem.testing.scripted import scripted_table

__all__ = ["check_export", "check_ruleset", "scripted_table"]

"""For the tests of any ruleset: the conformance suite, and a table with scripted dice."""

from pbem.testing.conformance import check_ruleset
from pbem.testing.scripted import scripted_table

__all__ = ["check_ruleset", "scripted_table"]

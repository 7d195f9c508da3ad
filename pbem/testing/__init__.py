"""For the tests of any ruleset: the conformance suite, scripted dice, transcripts, and replays of exported games."""

from pbem.testing.conformance import check_ruleset
from pbem.testing.exports import check_export
from pbem.testing.scripted import scripted_table
from pbem.testing.transcripts import check_transcripts, write_transcript

__all__ = ["check_export", "check_ruleset", "check_transcripts", "scripted_table", "write_transcript"]

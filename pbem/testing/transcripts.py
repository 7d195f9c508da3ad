"""Transcripts hold each edition of a ruleset to what it did when they were written."""

from pathlib import Path

from pbem.engine import RANDOM
from pbem.engine.ruleset import AnyRuleset
from pbem.kit import transcripts
from pbem.testing.requiring import require


def write_transcript(
    file: Path, ruleset: AnyRuleset, seed: str = "a", *, style: str = RANDOM, most_turns: int = 40
) -> None:
    """Of a game that the computer plays. To write over an old one would hide the change that it is there to show."""
    if file.exists():
        raise FileExistsError(f"{file} exists. A change of rules needs a new edition, and a new transcript.")
    orders = transcripts.computers_orders(ruleset, seed, most_turns, style)
    transcripts.write(file, ruleset.setup, transcripts.transcribe(ruleset, seed, orders))


def check_transcripts(kind: type[AnyRuleset]) -> int:
    """Replays those in the spec's folder, which must have one for each edition that is kept. Gives their number."""
    spec, count = kind.spec, 0
    for edition in range(spec.oldest_edition, spec.version + 1):
        found = transcripts.differences(kind, edition)
        require(found, f"edition {edition} has no transcript")
        for name, difference in found.items():
            require(not difference, f"the rules of edition {edition} have changed: in {name}, {difference}")
        count += len(found)
    return count

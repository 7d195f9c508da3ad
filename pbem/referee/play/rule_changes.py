"""Notices rules that were changed without a new edition.

A change in the code is only the occasion to look. What decides is whether games written out earlier come out the same.
"""

import hashlib
import sys
from functools import cache
from pathlib import Path

import msgspec

from pbem.engine.ruleset import AnyRuleset
from pbem.kit import transcripts
from pbem.referee.games.match import Match
from pbem.referee.play import lifecycle

_SAMPLE_SEEDS = ("a", "b")
_SAMPLE_TURNS = 30
_LONGEST_DIFFERENCE = 300


class _Seen(msgspec.Struct):
    """The rules when they were last looked at for one game."""

    code: str = ""
    edition: int = 0
    samples: list[list[str]] = []
    """Our own transcripts, for a ruleset that brings none."""
    changed: bool = False


def remember(match: Match) -> None:
    """Takes the rules as they are now for the game's own."""
    samples = [] if match.ruleset.spec.transcripts else _samples(match.ruleset)
    _keep(match, _Seen(fingerprint(type(match.ruleset)), match.edition, samples))


def hold_if_changed(match: Match) -> None:
    """Once for each change of the code, so the moderator can overrule it by resuming the game."""
    seen = _seen(match)
    if _is_current(match, seen):
        return
    if change := change_in(match):
        _keep(match, _Seen(fingerprint(type(match.ruleset)), match.edition, seen.samples, changed=True))
        lifecycle.hold(match, change)
    else:
        remember(match)


def change_in(match: Match) -> str:
    """What has changed and what to do about it, or ""."""
    seen, ruleset = _seen(match), match.ruleset
    if _is_current(match, seen) and not seen.changed:
        return ""
    samples = seen.samples if seen.edition == match.edition else []
    found = (
        *_in_own_transcripts(type(ruleset), match.edition),
        *(transcripts.first_difference(ruleset, sample) for sample in samples),
    )
    if difference := next(filter(None, found), "")[:_LONGEST_DIFFERENCE]:
        return (
            f"The rules of {ruleset.spec.title} were changed without a new edition. In a test game, {difference}. "
            "Put the old rules back, or make the change an erratum of a new edition."
        )
    return ""


@cache
def fingerprint(kind: type[AnyRuleset]) -> str:
    """Of the ruleset's package, and of the parts of pbem on which it stands."""
    digest = hashlib.sha256()
    for name in (kind.__module__.partition(".")[0], "pbem.engine", "pbem.kit"):
        module = sys.modules[name]
        files = [file for folder in getattr(module, "__path__", ()) for file in sorted(Path(folder).rglob("*.py"))]
        for file in filter(Path.is_file, files or [Path(module.__file__ or "")]):
            digest.update(file.read_bytes())
    return digest.hexdigest()


@cache
def _in_own_transcripts(kind: type[AnyRuleset], edition: int) -> tuple[str, ...]:
    return tuple(transcripts.differences(kind, edition).values())


def _samples(ruleset: AnyRuleset) -> list[list[str]]:
    try:
        games = {seed: transcripts.computers_orders(ruleset, seed, _SAMPLE_TURNS) for seed in _SAMPLE_SEEDS}
        return [list(transcripts.transcribe(ruleset, seed, orders)) for seed, orders in games.items()]
    except Exception:  # A plug-in that stumbles in random play may still serve its players.
        return []


def _is_current(match: Match, seen: _Seen) -> bool:
    return (seen.code, seen.edition) == (fingerprint(type(match.ruleset)), match.edition)


def _seen(match: Match) -> _Seen:
    return msgspec.json.decode(match.store.facts.text(f"rules of {match.game.name}") or "{}", type=_Seen)


def _keep(match: Match, seen: _Seen) -> None:
    match.store.facts.set(f"rules of {match.game.name}", msgspec.json.encode(seen).decode())

"""Reads a stored turn back in its game's terms."""

from typing import Any

from pbem.engine import Event
from pbem.engine.ruleset import AnyRuleset
from pbem.engine.table import interleaved
from pbem.engine.turn import load, load_events
from pbem.store.records import Turn


def events_of(ruleset: AnyRuleset, turn: Turn, seat: str | None) -> list[Event]:
    """Those that the seat, or an observer, may see."""
    told = interleaved(turn.play.entries, turn.play.remarks)
    return load_events(ruleset, (entry.event for entry in told if entry.only_for in (None, seat)))


def view_after(ruleset: AnyRuleset, turn: Turn, seat: str | None) -> Any:
    return ruleset.view(load(ruleset, turn.position), seat)

"""How a mail's orders join those that came before."""

import difflib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from pbem.engine import Choice, Fault, Line
from pbem.engine.orders import texts
from pbem.referee.games.trial import PASS
from pbem.store.records import Draft

_UNREAD = "unread/"
# Letters of a line, and lines. Comparing is quadratic in both.
_COMPARED = 60


@dataclass
class Amendment:
    """All that one mail says about the turn."""

    lines: list[Line] = field(default_factory=list)
    standing: list[Line] = field(default_factory=list)
    unread: list[Fault] = field(default_factory=list)
    written: dict[str, Sequence[Line]] = field(default_factory=dict)
    """Each line that was an order or looked like one, and the orders for this turn that it gave."""
    for_this_turn: list[str] = field(default_factory=list)
    """The lines that mean nothing in another position."""
    choice: Choice | None = None
    """The answer to the question at which the turn has stopped."""
    ok: bool = False
    rest: str = ""
    forgot: bool = False
    check: bool = False
    clear: bool = False

    @property
    def moves(self) -> bool:
        """It gives orders for this turn."""
        return bool(self.lines or self.choice or self.ok or self.rest)


def amend(draft: Draft, change: Amendment, offer: Sequence[Line], told: bool) -> None:
    """`offer` is what the answered mail offered. `told` says that he has been sent the draft's faults."""
    illegal = {fault.line for fault in draft.illegal}
    if told and (change.ok or change.rest):
        draft.typed = tuple(line for line in draft.typed if line.text not in illegal)
        draft.unread = ()
    if told and len(change.lines) == len(draft.unread) == len(draft.typed) == 1:
        draft.unread = ()
    corrections = _corrections(draft.unread, change.written)
    draft.unread = (*(fault for fault in draft.unread if fault.line not in corrections), *change.unread)
    unread = {fault.line for fault in draft.unread}
    # An unread line stands among the typed ones, so that its correction can take its place.
    new = {text: [Line(text, _UNREAD + text)] if text in unread else lines for text, lines in change.written.items()}
    keys = {old: line.key for old, text in corrections.items() for line in new[text][:1]}
    old = [replace(line, key=keys.get(line.text, line.key)) for line in draft.typed]
    lines = merged(old, [line for lines in new.values() for line in lines], illegal)
    draft.typed = tuple(line for line in lines if line.text in unread or not line.key.startswith(_UNREAD))
    if change.ok:
        draft.offered = tuple(offer)
    draft.rest = change.rest or draft.rest or (PASS if change.ok and not change.check else "")
    if change.moves or (change.check and change.written):
        draft.submitted = not change.check


def merged(old: Sequence[Line], new: Sequence[Line], illegal: Collection[str] = ()) -> tuple[Line, ...]:
    """Orders run as written, so a new line takes the place of the one it replaces, and new lines keep their order."""

    def replaces(line: Line, other: Line) -> bool:
        return line.key == other.key or (other.text in illegal and bool(line.unit) and line.unit == other.unit)

    waiting = list(dict(zip(texts(new), new, strict=True)).values())
    lines: list[Line] = []
    for other in old:
        if not any(replaces(line, other) for line in new):
            lines.append(other)
            continue
        taken = next((at + 1 for at, line in enumerate(waiting) if any(replaces(line, each) for each in old)), 0)
        lines += waiting[:taken]
        del waiting[:taken]
    return (*lines, *waiting)


def _corrections(faults: Sequence[Fault], typed: Collection[str]) -> dict[str, str]:
    """A line that didn't parse names no unit, so each new line is taken to correct the one most like it."""
    faulty = {fault.line.casefold()[:_COMPARED]: fault.line for fault in faults[:_COMPARED]}
    return {
        faulty.pop(close): text
        for text in typed
        for close in difflib.get_close_matches(text.casefold()[:_COMPARED], faulty, n=1, cutoff=0.6)
    }

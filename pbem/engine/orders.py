"""Orders as the host knows them: lines of text, and what is wrong with them."""

from collections.abc import Callable, Iterable
from enum import StrEnum

import msgspec


class Line(msgspec.Struct, frozen=True, omit_defaults=True):
    """One order for one unit, spelt out in full. Reading `text` again gives this same line."""

    text: str
    key: str
    """A later mail's line replaces the draft's lines with the same key, such as "ajax/move"."""
    unit: str = ""
    """A typed line replaces all the suggested lines for the same unit."""
    standing: bool = False
    """It lasts from turn to turn, is secret, and may be given at any time."""


class Flaw(StrEnum):
    INVALID = "not understood"
    AMBIGUOUS = "ambiguous"
    ILLEGAL = "not allowed"
    DOUBTFUL = "in doubt"
    """It may be an order, or it may be talk."""


class Fault(msgspec.Struct, frozen=True, omit_defaults=True):
    line: str
    flaw: Flaw
    reason: str
    fix: str
    units: tuple[str, ...] = ()
    """Whose order it seems to be. A later order for one of them corrects it."""
    guess: tuple[Line, ...] = ()
    """What it probably means. This is played if the player says yes."""


class OrderError(Exception):
    """A line that looks like an order can't be used. `reason` and `fix` are whole sentences."""

    def __init__(self, reason: str, fix: str, flaw: Flaw = Flaw.INVALID, *, guess: Iterable[Line] = ()) -> None:
        super().__init__(f"{reason} {fix}")
        self.reason = reason
        self.fix = fix
        self.flaw = flaw
        self.guess = tuple(guess)

    def at(self, line: str) -> Fault:
        return Fault(line, self.flaw, self.reason, self.fix, guess=self.guess)


class EmptyOrder(OrderError):
    """A sound order to a group that has nobody in it. The player is told, and his other orders go on.

    With `Flaw.DOUBTFUL` it forbids what no order does so far, and he is shown any that the computer then adds.
    """


class BadOrders(Exception):
    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = tuple(faults)
        super().__init__("; ".join(f'"{fault.line}": {fault.reason}' for fault in self.faults))


class Context(msgspec.Struct, frozen=True):
    """What a typed line may lean on, as "he", "behind Ajax" and "the same as last time" do."""

    said: tuple[Line, ...] = ()
    """The orders that he has typed for this turn so far, the latest last."""
    planned: tuple[Line, ...] = ()
    """His draft, or else the suggestion in the mail that he answers."""
    past: Callable[[], Iterable[tuple[str, ...]]] = tuple
    """Gives his lines in each earlier turn, the latest first."""
    talk: str = ""
    """The sentence just before, if it gave no order."""
    in_prose: bool = False
    """The text is part of a longer line, so its words have their everyday sense before the game's own."""
    answers: tuple[Line, ...] = ()
    """The lines of ours to which it replies, as beneath a quote of them. They also end `said`."""
    takes_plan: bool = False
    """What he leaves unchanged of `planned` will be played, since it is his draft or he says "ok" to it."""


class Preview(msgspec.Struct, frozen=True):
    faults: tuple[Fault, ...] = ()
    """Each names its line exactly as `parse` was given it."""
    notes: tuple[str, ...] = ()
    """Routes and odds, shown when the draft is echoed."""
    warnings: tuple[str, ...] = ()
    """Legal but perhaps unmeant. Shown to the player whether or not the turn plays."""
    idle: str = ""
    """Set, to a sentence, when most of the side would do nothing: the player is asked before it plays."""
    overruled: tuple[str, ...] = ()
    """Lines that give way to others among them, and so are left out of the draft."""
    in_vain: tuple[str, ...] = ()
    """Units whose order is legal, but would not do what it says. One who gave it in plain English is asked first."""


class Sheet(msgspec.Struct, frozen=True, omit_defaults=True):
    """One seat's part in a turn: its orders as played and its standing orders in force."""

    lines: tuple[str, ...] = ()
    standing: tuple[str, ...] = ()


def with_standing(standing: Iterable[Line], lines: Iterable[Line]) -> tuple[Line, ...]:
    """The standing orders once those among `lines` have joined or replaced them."""
    return tuple({line.key: line for line in (*standing, *lines) if line.standing}.values())


def texts(lines: Iterable[Line]) -> tuple[str, ...]:
    return tuple(line.text for line in lines)

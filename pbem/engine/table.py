"""The table: all that rules may do to the world is roll, draw, record and ask."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from typing import TypeVar

import msgspec

from pbem.engine.dice import Dice

Told = TypeVar("Told")


class Event(msgspec.Struct, frozen=True, tag=True, omit_defaults=True):
    """Something that happened. Events are stored for years, so a field added later needs a default."""


class Remark(Event, frozen=True):
    """Explains what happened. It is told like any event, but a replay need not repeat it, so its words may change."""


class Entry(msgspec.Struct, frozen=True):
    event: Event
    only_for: str | None = None


class Aside(msgspec.Struct, frozen=True):
    """A remark, and how many entries came before it."""

    place: int
    entry: Entry


class Roll(msgspec.Struct, frozen=True, array_like=True):
    label: str
    count: int
    sides: int
    face: int
    by: str = ""
    low: bool = False


class Choice(msgspec.Struct, frozen=True, omit_defaults=True):
    id: str
    text: str
    always: str = ""
    """The standing order that makes this choice in future, if there is one."""


class Question(msgspec.Struct, frozen=True, omit_defaults=True):
    """A short list of choices for one seat. `default`, `ordered` and `standing` are ids of choices."""

    seat: str
    topic: str
    subject: str
    text: str
    choices: tuple[Choice, ...]
    default: str
    ordered: str | None = None
    standing: str | None = None
    pause: bool = False
    """The player has opted to answer this himself. It must follow from his setting and public facts alone."""


class Source(StrEnum):
    PERSON = "person"
    ORDERS = "orders"
    STANDING = "standing"
    DEFAULT = "default"


class Answer(msgspec.Struct, frozen=True):
    id: str
    seat: str
    question: str
    choice: Choice
    source: Source


class Suspended(Exception):
    """A person must answer before the turn can go on."""

    def __init__(self, id: str, question: Question, fallback: str) -> None:
        super().__init__(question.text)
        self.id = id
        self.question = question
        self.fallback = fallback


class Table:
    """`replies` are people's answers so far, by question id. `waits_for` says which other questions suspend."""

    def __init__(
        self,
        dice: Dice,
        hidden_dice: Dice,
        replies: Mapping[str, str] | None = None,
        waits_for: Callable[[Question], bool] = lambda question: False,
    ) -> None:
        self._dice = dice
        self._hidden_dice = hidden_dice
        self._replies = replies or {}
        self._waits_for = waits_for
        self._counts: Counter[tuple[str, str]] = Counter()
        self.rolls: list[Roll] = []
        self.draws: list[Roll] = []
        self.entries: list[Entry] = []
        self.asides: list[Aside] = []
        self.answers: list[Answer] = []

    def roll(self, sides: int, *label: str | int, by: str = "", low: bool = False) -> int:
        """Roll in the open. The label is published, and is made of stable ids.

        `by` names the side whose luck it is, and `low` says that it hopes for a low number.
        """
        name, count = self._next("roll", label)
        self.rolls.append(Roll(name, count, sides, self._dice(name, count, sides), by, low))
        return self.rolls[-1].face

    def draw(self, sides: int, *label: str | int) -> int:
        """Roll in secret, with a key that is revealed when the game ends."""
        name, count = self._next("draw", label)
        self.draws.append(Roll(name, count, sides, self._hidden_dice(name, count, sides)))
        return self.draws[-1].face

    def record(self, event: Event, only_for: str | None = None) -> None:
        if isinstance(event, Remark):
            self.asides.append(Aside(len(self.entries), Entry(event, only_for)))
        else:
            self.entries.append(Entry(event, only_for))

    def forget_after(self, entries: int) -> None:
        """Keeps that many entries, and the remarks among them."""
        del self.entries[entries:]
        self.asides = [aside for aside in self.asides if aside.place < entries]

    def ask(self, question: Question) -> str:
        """The id of the choice made: by the person, this turn's orders, standing orders or the default."""
        choices = {choice.id: choice for choice in question.choices}
        if len(choices) == 1 and not question.pause:
            return question.choices[0].id
        name, count = self._next("ask", (question.seat, question.topic, question.subject))
        id = f"{name}#{count}"
        sources = (
            (self._replies.get(id), Source.PERSON),
            (question.ordered, Source.ORDERS),
            (question.standing, Source.STANDING),
            (question.default, Source.DEFAULT),
        )
        for chosen, source in sources:
            if chosen is not None and chosen in choices:
                if source is not Source.PERSON and self._waits_for(question):
                    raise Suspended(id, question, chosen)
                self.answers.append(Answer(id, question.seat, question.text, choices[chosen], source))
                return chosen
        raise ValueError(f"the default {question.default!r} is not a choice for {id}")

    def seen_by(self, seat: str | None) -> list[Event]:
        told = interleaved(self.entries, ((aside.place, aside.entry) for aside in self.asides))
        return [entry.event for entry in told if entry.only_for in (None, seat)]

    def _next(self, kind: str, label: tuple[str | int, ...]) -> tuple[str, int]:
        name = "/".join(map(str, label))
        count = self._counts[kind, name]
        self._counts[kind, name] = count + 1
        return name, count


def interleaved(entries: Iterable[Told], asides: Iterable[tuple[int, Told]]) -> list[Told]:
    """The entries, with each remark put back where it was made."""
    told = list(entries)
    for place, remark in reversed(list(asides)):
        told.insert(place, remark)
    return told

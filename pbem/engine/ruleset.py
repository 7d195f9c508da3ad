"""The contract between the host and a game."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

import msgspec

from pbem.engine.choices import Choices
from pbem.engine.orders import Context, Line, Preview
from pbem.engine.page import Frame, Page, Picture, Query, Section
from pbem.engine.spec import Form, Setup, Spec
from pbem.engine.table import Event, Question, Table

State = TypeVar("State")
View = TypeVar("View")
Orders = TypeVar("Orders")


class Outcome(msgspec.Struct, frozen=True):
    winner: str | None
    """One of the spec's sides, or None for a draw."""
    text: str


class Status(msgspec.Struct, frozen=True, omit_defaults=True):
    """Public facts about a position."""

    label: str
    """The turn to be played next, in the game's own terms."""
    awaited: tuple[str, ...] = ()
    delegated: tuple[str, ...] = ()
    """Awaited seats that ordered ahead: the host plays their suggestion rather than wait for a mail."""
    outcome: Outcome | None = None
    chapter: str = ""
    """The archive groups turns by this, such as a campaign's battle."""
    scores: dict[str, float] = {}
    losses: dict[str, int] = {}
    out: tuple[str, ...] = ()
    """Seats that are out of the game. They have no vote on a draw or a pause, and can't win by a resignation."""


class Resignation(msgspec.Struct, frozen=True):
    """What comes of a player's giving up."""

    ends_game: bool
    winner: str | None = None
    standing: tuple[str, ...] = ()
    """If play goes on, the computer takes the seat with these standing orders. They tell `play` that he has gone."""


class Ruleset(ABC, Generic[State, View, Orders]):
    """A game's rules, bound to one set-up.

    Only `start`, `status`, `view`, `play` and `audit` see the state, so nothing else can leak a secret.
    The constructor reads the set-up's options and data files, and raises SetupError. One instance serves many games.
    """

    spec: ClassVar[Spec]
    state_type: ClassVar[type]
    """A msgspec type. Saving sorts dicts and sets, so play must not depend on their order."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup

    def has_erratum(self, name: str) -> bool:
        """Whether that change of rules is in force in this game."""
        if all(erratum.name != name for erratum in self.spec.errata):
            raise ValueError(f'The spec lists no erratum "{name}".')
        return any(erratum.name == name for erratum in self.spec.errata_in(self.setup))

    @abstractmethod
    def start(self, table: Table) -> State: ...

    @abstractmethod
    def status(self, state: State) -> Status: ...

    @abstractmethod
    def view(self, state: State, seat: str | None) -> View:
        """What the seat, or an observer, may know. Views compare with ==, and no member changes one."""

    @abstractmethod
    def read(self, view: View, text: str) -> Sequence[Line]:
        """The orders in one typed line, one for each unit; none if it is only talk. Raises OrderError."""

    @abstractmethod
    def parse(self, view: View, lines: Sequence[str], standing: Sequence[str]) -> Orders:
        """Raises BadOrders with every fault.

        No lines at all is always a legal pass. A standing order that no longer applies is passed over.
        """

    @abstractmethod
    def preview(self, view: View, orders: Orders) -> Preview:
        """Legality, routes and odds, without dice."""

    @abstractmethod
    def play(self, state: State, orders: Mapping[str, Orders], table: Table) -> State:
        """The next state; `state` itself may be changed and returned.

        Every seat has orders, but only standing ones unless it is awaited.
        """

    @abstractmethod
    def suggest(self, view: View, so_far: Orders, style: str, rng: Random) -> Sequence[str]:
        """Lines to follow those in `so_far`, for all that it leaves unordered.

        They may include standing orders, on matters where the seat has none.
        """

    @abstractmethod
    def present(self, view: View, events: Sequence[Event]) -> Page:
        """The position, after `events`: those of no turn, of several, or of part of one.

        While a turn is suspended the view is its opening one, and only the page's story and log are shown.
        """

    @abstractmethod
    def welcome(self, view: View) -> Sequence[str]:
        """A few short paragraphs for someone who has never played."""

    @abstractmethod
    def rules(self) -> Sequence[Section]:
        """The rules as this game is set up."""

    def log(self, view: View, events: Sequence[Event]) -> Sequence[Section]:
        """The log of `present`, for a game that can tell it without making the whole page."""
        return self.present(view, events).log

    def settings(self) -> Sequence[str]:
        """How this game is set up, in phrases without a full stop. The first names it on its card in the archive."""
        return [f"{name.replace('_', ' ').capitalize()}: {value}" for name, value in self.setup.options.items()]

    def forms(self, seat: str | None = None) -> Sequence[Form]:
        """The spec's table of orders as it applies to this game, with examples that name the seat's own pieces."""
        return self.spec.forms

    def interpret(self, view: View, text: str, context: Context) -> Sequence[Line]:
        """As `read`, for a sentence that a person typed, which may be in any words.

        A reading that is a guess is not returned, but raised as an OrderError's `guess`. Turns are stored as the
        lines that result, so this may improve from release to release without changing any game.
        """
        return self.read(view, text)

    def comment(self, view: View, text: str, lines: Sequence[Line]) -> Sequence[str]:
        """What the player should be told of how his text became these lines, whether or not the turn is played."""
        return ()

    def explain(self, view: View, orders: Orders) -> Sequence[str]:
        """A line or two of reasons for a turn's orders, which the best of the spec's strengths has advised."""
        return ()

    def units(self, view: View, text: str) -> Sequence[str]:
        """The units that a text names as its subject, as in a line that can't be read or in "cancel Ajax"."""
        return ()

    def look_up(self, view: View, so_far: Orders, query: Query, words: str) -> Page | None:
        """Sections and pictures that answer a question about the position. `so_far` has his standing orders.

        `words` should name pieces, or be empty for all. None if they don't, so that the line can be read as an order.
        """
        return None

    def sketch(self, view: View, orders: Orders) -> Sequence[Picture]:
        """Pictures of what the orders would do, without dice."""
        return ()

    def illustrate(self, before: View, events: Sequence[Event], question: Question) -> Sequence[Picture]:
        """Pictures of what a question in mid-turn is about. Without any, the replay's last frame is shown."""
        return ()

    def confer(self, view: View, own: Orders, ally: str, theirs: Orders) -> Sequence[str]:
        """What the seat may know of an ally's draft for the same turn, and then how it clashes with his own."""
        return ()

    def replay(self, before: View, events: Sequence[Event]) -> Iterator[Frame]:
        """The board after each move and blow of one turn, or of its start, as an observer saw it."""
        return iter(())

    def choices(self, view: View, seat: str) -> Choices | None:
        """What an awaited seat may order, for the order page. It is published, so the view is an observer's."""
        return None

    def hand(self, view: View) -> Sequence[str]:
        """What the seat holds in secret, by the names that its choices' actions need."""
        return ()

    def disclose(self, before: View, lines: Sequence[str]) -> Sequence[str]:
        """Those of a seat's played orders that an observer may read before the game is over. The view is the seat's."""
        return ()

    def judge_resignation(self, view: View, seat: str, sides_left: Sequence[str]) -> Resignation:
        """`sides_left` are those that have neither given up nor gone out: his own too, if a person still plays for it.

        The view is an observer's.
        """
        if len(sides_left) > 1 or self.spec.seat(seat).side in sides_left:
            return Resignation(ends_game=False)
        return Resignation(ends_game=True, winner=sides_left[0] if sides_left else None)

    def audit(self, state: State) -> Sequence[str]:
        """Whatever makes the position impossible. Guards a moderator's adjustments."""
        return ()


AnyRuleset = Ruleset[Any, Any, Any]


def lists_choices(ruleset: AnyRuleset) -> bool:
    return type(ruleset).choices is not Ruleset.choices

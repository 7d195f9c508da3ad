"""The club's records: members, open seats, results and tournaments. Tables and ratings are worked out from them."""

from enum import StrEnum

from msgspec import Struct
from sqlite_utils import Database

from pbem.engine import COMPUTER
from pbem.store.queries import CLUB_DUE, Facts
from pbem.store.records import Ending, Phase, Timing
from pbem.store.rows import Rows

_AT_ONCE = 1


class Membership(StrEnum):
    APPLIED = "applied"
    REFUSED = "refused"
    MEMBER = "member"
    LEFT = "left"
    """Of his own will, so no import brings him back."""


class Member(Struct):
    person: int
    state: Membership
    since: int


class Seek(Struct):
    """A game that has not begun, whose open seats anyone may take."""

    game: str
    lapses: int


class Tenure(Struct, kw_only=True):
    """One holder's time in a seat. It lasts until the seat's next tenure."""

    id: int = 0
    game: str
    seat: str
    person: int | None
    """None for the computer."""
    since: int
    turn: int
    """How many turns had been played when he sat down."""


class Fate(StrEnum):
    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"


class Finish(Struct, frozen=True, array_like=True):
    """How a game ended for one seat."""

    seat: str
    side: str
    person: int | None
    """Whoever held it for the most turns, or None for the computer."""
    fate: Fate
    points: float
    strength: str = COMPUTER
    """At which the computer played it."""


class Result(Struct, kw_only=True):
    """It is written whenever a finished game is saved, and dropped if the ending is undone."""

    game: str
    title: str
    """Of the ruleset."""
    ended: int
    ending: Ending
    finishes: tuple[Finish, ...]
    rated: bool
    for_the_roll: bool
    """Its players were all allies, each with a score of his own, and the dice were unknown."""
    listed: bool


class Format(StrEnum):
    ROUND_ROBIN = "round-robin"
    KNOCKOUT = "knockout"


class Pairing(Struct, frozen=True):
    first: int
    second: int | None
    """None for a bye."""
    games: tuple[str, ...] = ()
    """`first` has the tournament's first seat in the first game. There are none in a bye or a walkover."""
    absent: tuple[int, ...] = ()
    """Those who had withdrawn when the round began."""


class Tournament(Struct, kw_only=True):
    name: str
    ruleset: str
    setup: str
    format: Format
    timing: Timing
    seed: str | None = None
    starts: int
    """Entries close then."""
    entrants: tuple[int, ...] = ()
    """In the order of entry, which is their seeding."""
    withdrawn: tuple[int, ...] = ()
    rounds: tuple[tuple[Pairing, ...], ...] = ()
    over: bool = False
    told: str = ""
    """A hash of the table as it was last mailed."""


class Results(Rows[Result]):
    def missing(self) -> list[str]:
        """Finished games that an earlier release stored."""
        sql = "select name from games where phase = ? and name not in (select game from results)"
        return [name for (name,) in self._db.execute(sql, [Phase.OVER.value])]


class Club:
    def __init__(self, db: Database, facts: Facts) -> None:
        self._facts = facts
        self.members = Rows(db, "members", Member, "person")
        self.seeks = Rows(db, "seeks", Seek, "game")
        self.tenures = Rows(db, "tenures", Tenure)
        self.results = Results(db, "results", Result, "game")
        self.tournaments = Rows(db, "tournaments", Tournament, "name")

    def wake(self) -> None:
        """Has the next tick attend to the club and its pages."""
        self._facts.set(CLUB_DUE, _AT_ONCE)

    def rest_until(self, time: int | None) -> None:
        self._facts.set(CLUB_DUE, time or 0)

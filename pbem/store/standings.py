"""The club's tables as they are shown, in mail, in the archive and at the command line. None is stored."""

from msgspec import Struct

from pbem.store.club import Fate
from pbem.store.records import Ending


class Row(Struct, kw_only=True):
    """One player's line. It has no address, since it is published."""

    person: int
    name: str
    rank: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    points: float = 0
    conceded: float = 0
    rating: int | None = None
    """None until he has finished a rated game."""
    withdrawn: bool = False

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def score(self) -> float:
        return self.won + self.drawn / 2

    @property
    def margin(self) -> float:
        return self.points - self.conceded

    @property
    def margin_shown(self) -> str:
        return f"{self.margin:+g}" if self.margin else "0"

    def count(self, fate: Fate) -> None:
        if fate is Fate.WON:
            self.won += 1
        elif fate is Fate.DRAWN:
            self.drawn += 1
        else:
            self.lost += 1


class Outing(Struct, frozen=True, kw_only=True):
    """One finished game in a player's record."""

    game: str
    listed: bool
    title: str
    ended: int
    ending: Ending
    seat: str
    fate: Fate
    opponents: tuple[str, ...]
    rating: int | None
    """His rating after it, if it was rated."""


class Honour(Struct, frozen=True):
    """A line of a roll of best captains."""

    person: int
    name: str
    points: float


class Standings(Struct, frozen=True):
    rows: list[Row]
    outings: dict[int, list[Outing]]
    """By person, the oldest first."""
    rolls: dict[str, list[Honour]]
    """By the title of the ruleset."""


class Fixture(Struct, frozen=True):
    text: str
    games: tuple[str, ...] = ()


class TournamentTable(Struct, frozen=True, kw_only=True):
    name: str
    about: str
    state: str
    rules: tuple[str, ...]
    rows: list[Row]
    rounds: list[list[Fixture]]

    @property
    def story(self) -> tuple[str, ...]:
        """What stands above the table in plain text, which has no room to mark a row."""
        withdrawn = ", ".join(row.name for row in self.rows if row.withdrawn)
        return (self.about, self.state, f"Withdrawn: {withdrawn}.") if withdrawn else (self.about, self.state)

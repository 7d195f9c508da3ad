"""Crews, the die that each soldier throws, and the dice number chart."""

from enum import IntEnum, StrEnum
from functools import cache
from typing import NamedTuple


class Rank(IntEnum):
    CAPTAIN = 0
    INFANTRY = 1
    ARCHER = 2
    SLINGER = 3

    @property
    def word(self) -> str:
        return self.name.lower()

    @property
    def plural(self) -> str:
        return self.word if self in (Rank.CAPTAIN, Rank.INFANTRY) else f"{self.word}s"


class Crew(NamedTuple):
    """Soldiers fit for duty, indexed by rank."""

    captain: int = 0
    infantry: int = 0
    archers: int = 0
    slingers: int = 0

    @property
    def men(self) -> int:
        return sum(self)

    def plus(self, rank: Rank, men: int) -> "Crew":
        return Crew(*(self[each] + men * (each is rank) for each in Rank))


@cache
def ranks_in(crew: Crew) -> tuple[Rank, ...]:
    return tuple(rank for rank in Rank if crew[rank])


@cache
def without(crew: Crew, rank: Rank) -> Crew:
    return crew.plus(rank, -1)


class Area(StrEnum):
    BOW = "bow"
    STERN = "stern"


GREEK_CREW = Crew(captain=1, infantry=4, archers=2, slingers=2)
PERSIAN_CREW = Crew(captain=1, infantry=4, archers=3)
SURVIVORS_OF_FIRE = {Area.BOW: Crew(captain=1, archers=3), Area.STERN: Crew(infantry=4)}


class Fate(StrEnum):
    KILLED = "killed"
    WOUNDED = "wounded"
    CAPTURED = "captured"
    FIT = "fit"


class Die(NamedTuple):
    sides: int
    highest_capture: int

    def fate(self, throw: int) -> Fate:
        """What becomes of the man who loses a duel with this throw."""
        if throw <= 2:
            return Fate.KILLED
        if throw <= 4:
            return Fate.WOUNDED
        return Fate.CAPTURED if throw <= self.highest_capture else Fate.FIT


BLUE, PURPLE, GREEN = Die(20, 7), Die(12, 6), Die(10, 6)
WHITE = {"d6": Die(6, 5), "d8": Die(8, 5)}
YELLOW_SIDES = 4
HIT = 1
"""The face of the yellow die on which a fireball or a ram strikes home."""


def greek_die(rank: Rank, white: Die) -> Die:
    return (BLUE, PURPLE, GREEN, white)[rank]


def persian_die(rank: Rank, white: Die) -> Die:
    return (PURPLE, GREEN, white)[rank]

"""What can happen. The position, the story, the pictures and the replay are all made from these."""

from enum import StrEnum

import msgspec

from pbem.engine import Event, Remark
from pbem_salamis.rules.forces import FORCE_OF, Force
from pbem_salamis.rules.soldiers import HIT, PERSIAN_CREW, SURVIVORS_OF_FIRE, Area, Crew, Fate, Rank, without


class TurnBegan(Event, frozen=True):
    round: int
    force: Force
    roll: int


class Diverted(Event, frozen=True):
    """The order was overtaken by an ally, who took the target `gone` or else got in the way."""

    force: Force
    gone: str = ""


class Sailed(Event, frozen=True):
    ship: str
    route: tuple[str, ...]


class Duel(msgspec.Struct, frozen=True, array_like=True):
    greek: Rank
    persian: Rank
    greek_throw: int
    persian_throw: int
    fate: Fate
    """Of the man who threw lower. After a tie both are fit."""

    @property
    def greek_fell(self) -> bool:
        return self.fate is not Fate.FIT and self.greek_throw < self.persian_throw

    @property
    def persian_fell(self) -> bool:
        return self.fate is not Fate.FIT and self.persian_throw < self.greek_throw

    def survivors(self, greeks: Crew, persians: Crew) -> tuple[Crew, Crew]:
        return (
            without(greeks, self.greek) if self.greek_fell else greeks,
            without(persians, self.persian) if self.persian_fell else persians,
        )


class Result(StrEnum):
    ENEMY_SUNK = "enemy sunk"
    ENEMY_CAPTURED = "enemy captured"
    OWN_SUNK = "own sunk"
    OWN_CAPTURED = "own captured"


class Battle(Event, frozen=True):
    """One attack, with every die. `crew` is the Greek crew as it began."""

    ship: str
    square: str
    target: str
    crew: Crew
    area: Area
    fireball: int
    ram: int
    counter_ram: int | None = None
    duels: tuple[Duel, ...] = ()
    recovered: tuple[Rank, ...] = ()

    @property
    def force(self) -> Force:
        return FORCE_OF[self.ship]

    @property
    def burned(self) -> bool:
        return self.fireball == HIT

    @property
    def defenders(self) -> Crew:
        """The Persians left by the fireball."""
        return SURVIVORS_OF_FIRE[self.area] if self.burned else PERSIAN_CREW

    @property
    def survivors(self) -> tuple[Crew, Crew]:
        """The Greeks and the Persians who stand after the last duel."""
        crews = self.crew, self.defenders
        for duel in self.duels:
            crews = duel.survivors(*crews)
        return crews

    @property
    def crew_left(self) -> Crew:
        """The Greeks fit for the next battle."""
        crew, _ = self.survivors
        for rank in self.recovered:
            crew = crew.plus(rank, 1)
        return crew

    @property
    def result(self) -> Result:
        if self.ram == HIT:
            return Result.ENEMY_SUNK
        if self.counter_ram == HIT:
            return Result.OWN_SUNK
        return Result.ENEMY_CAPTURED if self.duels and self.duels[-1].persian_fell else Result.OWN_CAPTURED

    @property
    def won(self) -> bool:
        return self.result in (Result.ENEMY_SUNK, Result.ENEMY_CAPTURED)


class Dropped(Event, frozen=True):
    """An order will not be carried out. For its captain's eyes only."""

    order: str
    reason: str


class Explained(Remark, frozen=True):
    """Why an order did less than it says, or something else. For its captain's eyes only."""

    text: str


EVENTS = (TurnBegan, Diverted, Sailed, Battle, Dropped, Explained)

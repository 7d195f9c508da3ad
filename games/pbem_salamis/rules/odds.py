"""Exact chances in a sea battle, and the pairing of duels that gives the best of them."""

from functools import cache, lru_cache
from typing import NamedTuple

from pbem_salamis.rules.orders import Doctrine, Tactic
from pbem_salamis.rules.soldiers import (
    PERSIAN_CREW,
    SURVIVORS_OF_FIRE,
    YELLOW_SIDES,
    Crew,
    Die,
    Rank,
    greek_die,
    persian_die,
    ranks_in,
    without,
)

ROUNDING = 1e-12
"""Pairings this close are equal, and the first is taken: the choice must not hang on a rounding error."""


class Odds(NamedTuple):
    sink: float
    capture: float
    sunk: float
    captured: float

    @property
    def win(self) -> float:
        return self.sink + self.capture


def battle_odds(crew: Crew, white: Die, doctrine: Doctrine) -> Odds:
    hit = 1 / YELLOW_SIDES
    fight = boarding(white, doctrine.tactic)
    wins = hit * fight.chance(crew, SURVIVORS_OF_FIRE[doctrine.area]) + (1 - hit) * fight.chance(crew, PERSIAN_CREW)
    boards = (1 - hit) * (1 - hit)
    return Odds(sink=hit, capture=boards * wins, sunk=(1 - hit) * hit, captured=boards * (1 - wins))


@cache
def duel_chance(ours: Die, theirs: Die) -> float:
    """That their man falls before ours. A throw that hurts nobody changes nothing, so it drops out."""

    def falls(loser: Die, winner: Die) -> int:
        return sum(max(0, winner.sides - throw) for throw in range(1, loser.highest_capture + 1))

    return falls(theirs, ours) / (falls(theirs, ours) + falls(ours, theirs))


class Boarding:
    """Every boarding under one tactic, worked back from its possible ends."""

    def __init__(self, white: Die, tactic: Tactic) -> None:
        self._tactic = tactic
        self._duels = [
            [duel_chance(greek_die(greek, white), persian_die(persian, white)) for persian in ranks_in(PERSIAN_CREW)]
            for greek in Rank
        ]
        self.chance = cache(self._chance)

    def pairing(self, greeks: Crew, persians: Crew) -> tuple[Rank, Rank]:
        options = self._options(greeks, persians)
        best = max(options)[0]
        return next((greek, persian) for chance, greek, persian in options if chance > best - ROUNDING)

    def _chance(self, greeks: Crew, persians: Crew) -> float:
        """That the Greeks take the ship."""
        if not (any(greeks) and any(persians)):
            return float(any(greeks))
        return max(self._options(greeks, persians))[0]

    def _options(self, greeks: Crew, persians: Crew) -> list[tuple[float, Rank, Rank]]:
        """Each pairing that the tactic allows, after the chance of taking the ship that it gives."""
        tactic = self._tactic
        wins = [(rank, self.chance(greeks, without(persians, rank))) for rank in _called(persians, tactic.against, ())]
        options = []
        for greek in _called(greeks, tactic.first, tactic.last):
            loss = self.chance(without(greeks, greek), persians)
            options += [(loss + self._duels[greek][persian] * (win - loss), greek, persian) for persian, win in wins]
        return options


boarding = lru_cache(maxsize=16)(Boarding)


@lru_cache(maxsize=1024)
def _called(crew: Crew, first: tuple[Rank, ...], last: tuple[Rank, ...]) -> tuple[Rank, ...]:
    """The ranks that may be sent into the next duel."""
    fit = ranks_in(crew)
    leading = tuple(rank for rank in first if rank in fit)
    trailing = tuple(rank for rank in last if rank in fit)
    return leading[:1] or tuple(rank for rank in fit if rank not in last) or trailing[:1]

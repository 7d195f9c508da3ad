"""Exact chances in a sea battle, and the pairing of duels that gives the best of them."""

from functools import cache, lru_cache
from itertools import product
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

PERSIAN_CREWS = [Crew(*men) for men in product(*(range(most + 1) for most in PERSIAN_CREW))]
"""From nobody up, each after all that it can be cut down to."""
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

    def __str__(self) -> str:
        return f"win {self.win:.1%} (ram {self.sink:.1%}, board {self.capture:.1%}), lose the ship {1 - self.win:.1%}"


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
        self._foes = [
            [(rank, PERSIAN_CREWS.index(without(persians, rank))) for rank in _called(persians, tactic.against, ())]
            for persians in PERSIAN_CREWS
        ]
        self._rows = {Crew(): [0.0] * len(PERSIAN_CREWS)}

    def chance(self, greeks: Crew, persians: Crew) -> float:
        """That the Greeks take the ship."""
        return self._row(greeks)[PERSIAN_CREWS.index(persians)]

    def pairing(self, greeks: Crew, persians: Crew) -> tuple[Rank, Rank]:
        """The first that the tactic allows and that keeps the best chance."""

        def chance_by(greek: Rank, persian: Rank) -> float:
            win, loss = self.chance(greeks, without(persians, persian)), self.chance(without(greeks, greek), persians)
            return loss + self._duels[greek][persian] * (win - loss)

        tactic, best = self._tactic, self.chance(greeks, persians)
        pairs = product(_called(greeks, tactic.first, tactic.last), _called(persians, tactic.against, ()))
        return next(pair for pair in pairs if chance_by(*pair) > best - ROUNDING)

    def _row(self, greeks: Crew) -> list[float]:
        """This crew's chance against each of PERSIAN_CREWS. Every tick needs all 90 rows, so this loop is kept bare."""
        if greeks not in self._rows:
            called = _called(greeks, self._tactic.first, self._tactic.last)
            fighters = [(self._duels[rank], self._row(without(greeks, rank))) for rank in called]
            row = self._rows[greeks] = [1.0]
            for at, foes in enumerate(self._foes[1:], 1):
                chances = [
                    losses[at] + duels[rank] * (row[fewer] - losses[at])
                    for duels, losses in fighters
                    for rank, fewer in foes
                ]
                row.append(max(chances))
        return self._rows[greeks]


boarding = lru_cache(maxsize=16)(Boarding)


def _called(crew: Crew, first: tuple[Rank, ...], last: tuple[Rank, ...]) -> tuple[Rank, ...]:
    """The ranks that may be sent into the next duel."""
    fit = ranks_in(crew)
    leading = tuple(rank for rank in first if rank in fit)
    trailing = tuple(rank for rank in last if rank in fit)
    return leading[:1] or tuple(rank for rank in fit if rank not in last) or trailing[:1]

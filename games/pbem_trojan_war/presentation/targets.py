"""Whom a hero could attack in his next Combat Phase, and at what odds."""

from collections.abc import Iterator
from typing import NamedTuple

from pbem_trojan_war.rules.book.attacks import post, why_not_strike
from pbem_trojan_war.rules.book.forecast import Forecast, forecasts
from pbem_trojan_war.rules.book.odds import attack_factor, bowshot, can_shoot, defence_factor, why_not_attacker
from pbem_trojan_war.rules.book.routes import reach, zones_against
from pbem_trojan_war.rules.box.components import HIGHEST_COLUMN, LOWEST_COLUMN
from pbem_trojan_war.rules.box.terms import Hex, Result, Side
from pbem_trojan_war.rules.position.battle import Battle
from pbem_trojan_war.rules.position.orders import Strike
from pbem_trojan_war.rules.position.state import Hero, Stage

_SHARE = {Result.STUN: 0.1, Result.PANIC: 0.2, Result.WOUND: 0.5, Result.KILL: 1.0}
"""Of a hero's worth, in choosing which targets to name first."""


class Target(NamedTuple):
    foe: Hero
    origin: Hex
    """Where he would attack from."""
    forecast: Forecast


def target(battle: Battle, hero: Hero, foe: Hero, origin: Hex) -> Target:
    return Target(foe, origin, forecasts(battle, hero, foe, origin)[0])


class Prospects:
    """One side's. Each hero is taken by himself, with all the others where they stand."""

    def __init__(self, battle: Battle, side: Side) -> None:
        self._battle = battle
        self._zones = zones_against(battle, side)
        self._walls = battle.walls()
        self._rooted = battle.state.stage is Stage.COMBAT and battle.state.side is side
        self._foes = [
            (foe, attack_factor(battle, foe) if foe.normal else None, defence_factor(battle, foe), battle.worth(foe))
            for foe in battle.in_play(side.enemy)
        ]
        self._harm = {
            column: sum(_SHARE.get(result, 0) for result in results)
            for column, results in battle.components.results.items()
        }
        self._rankings: dict[tuple[int, int, int, bool], list[Hero]] = {}
        self._places: dict[str, dict[Hex, int]] = {}

    def targets(self, hero: Hero, bow: bool = False, only: Hero | None = None) -> Iterator[Target]:
        """The most promising first, but for those beside him. One whom he can shoot now, he won't walk up to."""
        battle, board = self._battle, self._battle.board
        if hero.id not in self._places:
            self._places[hero.id] = self._free_hexes(hero)
        places, strike = self._places[hero.id], Strike(bow=bow)
        for foe in [only] if only else self._by_promise(hero, bow):
            around = bowshot(board, foe.hex) if bow else board.neighbours[foe.hex]
            if not bow and hero.hex in places and (hero.hex in around or can_shoot(battle, hero, hero.hex, foe.hex)):
                continue
            near = {hex: places[hex] for hex in around if hex in places}
            if near and (origin := self._origin(hero, foe, strike, near)):
                yield target(battle, hero, foe, origin)

    def _origin(self, hero: Hero, foe: Hero, strike: Strike, places: dict[Hex, int]) -> Hex:
        """Away from walls the odds are the same from every hex, so the first that serves will do."""
        if hero.hex in places and not why_not_strike(self._battle, hero, hero.hex, foe, strike):
            return hero.hex
        if foe.hex in self._walls or not self._walls.isdisjoint(places):
            return post(self._battle, hero, foe, strike, places)
        return next((hex for hex in places if not why_not_strike(self._battle, hero, hex, foe, strike)), 0)

    def _by_promise(self, hero: Hero, bow: bool) -> list[Hero]:
        """Heroes with the same factors share a ranking."""
        battle = self._battle
        factors = attack_factor(battle, hero, bow), defence_factor(battle, hero), battle.worth(hero), bow
        if factors not in self._rankings:
            self._rankings[factors] = self._ranking(*factors)
        return self._rankings[factors]

    def _ranking(self, attack: int, defence: int, worth: int, bow: bool) -> list[Hero]:
        def harm(difference: int) -> float:
            return self._harm[max(LOWEST_COLUMN, min(HIGHEST_COLUMN, difference))]

        promise = {
            foe.id: harm(attack - guard) * prize - (0 if bow or reply is None else harm(reply - defence) * worth)
            for foe, reply, guard, prize in self._foes
        }
        return [self._battle.heroes[id] for id in sorted(promise, key=promise.__getitem__, reverse=True)]

    def _free_hexes(self, hero: Hero) -> dict[Hex, int]:
        """Those that he could attack from, with the cost of getting there."""
        battle = self._battle
        here = {} if why_not_attacker(battle, hero) else {hero.hex: 0}
        if self._rooted:
            return here
        # Next to an enemy he cuts that enemy's zone short, but only until he moves.
        zones = zones_against(battle, hero.side, [hero]) if hero.hex in self._zones.primary else self._zones
        costs = reach(battle, hero, zones=zones).cost
        wall, move = battle.wall(hero.side.enemy), battle.card(hero).move
        climbs = wall and battle.board.distances(wall)[hero.hex] <= move
        if battle.riding(hero) and (climbs or move > battle.components.chariot_move):
            costs = {**reach(battle, hero, False, zones).cost, **costs}
        return {hex: cost for hex, cost in costs.items() if hex not in battle.occupants} | here

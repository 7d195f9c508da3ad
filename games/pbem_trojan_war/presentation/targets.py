"""Whom a hero could attack in his next Combat Phase, and at what odds."""

from collections.abc import Iterator
from typing import NamedTuple

from pbem_trojan_war.rules.attacks import why_not_strike
from pbem_trojan_war.rules.battle import Battle
from pbem_trojan_war.rules.components import HIGHEST_COLUMN, LOWEST_COLUMN
from pbem_trojan_war.rules.odds import BOW_RANGE, attack_factor, defence_factor, odds, why_not_attacker
from pbem_trojan_war.rules.orders import Strike
from pbem_trojan_war.rules.routes import reach, zones_against
from pbem_trojan_war.rules.state import Hero, Stage
from pbem_trojan_war.rules.terms import Hex, Result, Side

_SHARE = {Result.STUN: 0.1, Result.PANIC: 0.2, Result.WOUND: 0.5, Result.KILL: 1.0}
"""Of a hero's worth, in choosing which targets to name first."""


class Target(NamedTuple):
    foe: Hero
    column: int
    reply: int | None
    """The column of his counterattack, if he can make one."""


def target(battle: Battle, hero: Hero, foe: Hero, origin: Hex) -> Target:
    answered = foe.normal and foe.hex in battle.board.neighbours[origin]
    reply = odds(battle, foe, hero, target=origin).column if answered else None
    return Target(foe, odds(battle, hero, foe, origin).column, reply)


class Prospects:
    """One side's. Each hero is taken by himself, with all the others where they stand."""

    def __init__(self, battle: Battle, side: Side) -> None:
        self._battle = battle
        self._zones = zones_against(battle, side)
        self._rooted = battle.state.stage is Stage.COMBAT and battle.state.side is side
        self._foes = [
            (foe, attack_factor(battle, foe) if foe.normal else None, defence_factor(battle, foe), battle.worth(foe))
            for foe in battle.standing(side.enemy)
        ]
        self._harm = {
            column: sum(_SHARE.get(result, 0) for result in results)
            for column, results in battle.components.results.items()
        }
        self._places: dict[str, dict[Hex, int]] = {}

    def targets(self, hero: Hero, bow: bool = False) -> Iterator[Target]:
        """The most promising first, without those already next to him."""
        battle, board = self._battle, self._battle.board
        if hero.id not in self._places:
            self._places[hero.id] = self._free_hexes(hero)
        places, strike = self._places[hero.id], Strike(bow=bow)
        farthest = max(places.values(), default=0) + BOW_RANGE[-1]
        for foe in self._by_promise(hero, bow):
            if bow:
                near = board.distance(hero.hex, foe.hex) <= farthest
            else:
                beside = board.neighbours[foe.hex]
                near = hero.hex not in beside and not places.keys().isdisjoint(beside)
            if near and (origin := _post(battle, hero, foe, strike, places)):
                yield target(battle, hero, foe, origin)

    def _by_promise(self, hero: Hero, bow: bool) -> list[Hero]:
        battle = self._battle
        attack, defence, worth = attack_factor(battle, hero, bow), defence_factor(battle, hero), battle.worth(hero)

        def harm(difference: int) -> float:
            return self._harm.get(difference) or self._harm[HIGHEST_COLUMN if difference > 0 else LOWEST_COLUMN]

        promise = {
            foe.id: harm(attack - guard) * prize - (0 if bow or reply is None else harm(reply - defence) * worth)
            for foe, reply, guard, prize in self._foes
        }
        return [battle.heroes[id] for id in sorted(promise, key=promise.__getitem__, reverse=True)]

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
            costs = reach(battle, hero, False, zones).cost | costs
        return {hex: cost for hex, cost in costs.items() if hex not in battle.occupants} | here


def _post(battle: Battle, hero: Hero, target: Hero, strike: Strike, costs: dict[Hex, int]) -> Hex:
    near = costs if strike.bow else [hex for hex in battle.board.neighbours[target.hex] if hex in costs]
    posts = [hex for hex in near if not why_not_strike(battle, hero, hex, target, strike)]
    wall, enemy = battle.wall(hero.side), target.side
    ranked = ((hex != hero.hex, hex not in wall, len(battle.around(hex, enemy)), costs[hex], hex) for hex in posts)
    return min(ranked, default=(0,))[-1]

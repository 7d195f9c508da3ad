"""What the enemy could do to a hero in its next turn."""

from collections.abc import Callable, Collection, Mapping
from operator import mul

from msgspec.structs import replace

from pbem_trojan_war.computer import aims
from pbem_trojan_war.computer.bouts import Fighter, bouts_of
from pbem_trojan_war.computer.depths import DEEPEST
from pbem_trojan_war.computer.doctrine import Doctrine
from pbem_trojan_war.computer.hexsets import grid_of
from pbem_trojan_war.computer.reaches import Reaches
from pbem_trojan_war.rules.book.odds import BOW_RANGE
from pbem_trojan_war.rules.book.walls import wall_bonus
from pbem_trojan_war.rules.box.terms import Condition, Hex, Side
from pbem_trojan_war.rules.position.battle import Battle
from pbem_trojan_war.rules.position.state import Hero

_SHARES = (1.0, 0.3, 0.15)
"""Only one attacker may hurt a hero in a turn, so the second and third count for little."""

_Threat = tuple[tuple[int, ...], int, int]
"""The enemies who can strike at a hex, by number; what its wall adds; and its depth."""


class Threats:
    """An enemy will attack somebody in any case, so a hero fears only being a better target than a common soldier."""

    def __init__(
        self,
        battle: Battle,
        side: Side,
        fighter: Callable[[Hero, int], Fighter],
        depth: Mapping[Hex, int],
        doctrine: Doctrine,
        expected: Mapping[str, Hex],
    ) -> None:
        self._bouts, self._caution = bouts_of(battle.components), doctrine.caution
        self._strikers: list[list[Fighter]] = []
        self._fighter = fighter
        grid, reaches = grid_of(battle.board), Reaches(battle, side.enemy, expected)
        struck_by: dict[Hex, tuple[int, ...]] = dict.fromkeys(battle.board.terrain, ())
        in_reach, once, twice, thrice = 0, 0, 0, 0
        for number, enemy in enumerate(attackers(battle, side.enemy)):
            self._strikers.append(rallied(enemy, fighter))
            striker = self._strikers[-1][0]
            hexes = reaches.hexes(enemy, battle.riding(enemy))
            in_reach |= hexes
            for _ in range(BOW_RANGE[-1] if striker.shoots else 1):
                hexes = grid.spread(hexes)
            for hex in grid.hexes(hexes & ~thrice):
                struck_by[hex] += (number,)
            once, twice, thrice = once | hexes, twice | once & hexes, thrice | twice & hexes
        self.in_reach = set(grid.hexes(in_reach))
        """Where an enemy could end his move."""
        walls = {hex: wall_bonus(battle, side, hex, 0) for hex in battle.wall(side)}
        kinds: dict[_Threat, int] = {}
        self._kind = {
            hex: kinds.setdefault((numbers, walls.get(hex, 0), depth[hex]), len(kinds))
            for hex, numbers in struck_by.items()
        }
        """Hexes that are threatened alike share a number, which is the threat's place in `_threats`."""
        self._threats = list(kinds)
        self._known: dict[tuple[Fighter, bool], dict[int, float]] = {}
        army = battle.best_first(battle.in_play(side))
        fit = [hero for hero in army if hero.normal] or army
        common = [fighter(hero, DEEPEST // 2) for hero in fit[len(fit) // 2 :][:1]]
        self._usual = [
            max([0, *(self._gain(striker[DEEPEST // 2], soldier, 0) for soldier in common)])
            for striker in self._strikers
        ]

    def touch(self, hex: Hex) -> bool:
        """Whether any enemy could attack a hero there."""
        return bool(self._threats[self._kind[hex]][0])

    def at(self, hero: Hero, hex: Hex, shaken: bool = False) -> float:
        return self.to(hero, [hex], shaken)[hex]

    def to(self, hero: Hero, hexes: Collection[Hex], shaken: bool = False) -> dict[Hex, float]:
        """What he should fear in each hex, as he is or if he were Stunned."""
        known = self._known.setdefault((self._fighter(hero, 0), shaken), {})
        kind_of = self._kind
        for kind in {kind_of[hex] for hex in hexes}.difference(known):
            known[kind] = self._fear(hero, shaken, *self._threats[kind])
        return {hex: known[kind_of[hex]] for hex in hexes}

    def _fear(self, hero: Hero, shaken: bool, numbers: tuple[int, ...], wall: int, depth: int) -> float:
        victim = self._fighter(hero, depth)
        if shaken:
            victim = replace(victim, condition=Condition.STUNNED.value)
        fears = [max(0, self._gain(self._strikers[n][depth], victim, wall) - self._usual[n]) for n in numbers]
        return self._caution * sum(map(mul, sorted(fears, reverse=True), _SHARES))

    def _gain(self, striker: Fighter, victim: Fighter, wall: int) -> float:
        return self._bouts.between(striker, victim, striker.shoots, wall).gain


def rallied(enemy: Hero, fighter: Callable[[Hero, int], Fighter]) -> list[Fighter]:
    """The enemy as an attacker, for each depth of his victim. The safer the victim stands, the deeper he must come."""
    fighters = [fighter(enemy, (DEEPEST - depth) // 2) for depth in range(DEEPEST + 1)]
    return fighters if enemy.normal else [replace(one, condition=Condition.NORMAL.value) for one in fighters]


def attackers(battle: Battle, side: Side, at_worst: Condition = Condition.STUNNED) -> list[Hero]:
    """Those who may be fit in the side's next turn, if it has one; the mightiest first."""
    if not aims.turns_left(battle) and side is battle.state.first:
        return []
    fit = [hero for hero in battle.in_play(side) if hero.condition <= at_worst]
    return sorted(fit, key=lambda hero: -aims.might(battle, hero) / (1 + hero.condition))

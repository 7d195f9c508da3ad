"""What the enemy could do to a hero in its next turn."""

from collections.abc import Callable, Iterable

from pbem_trojan_war.computer import aims
from pbem_trojan_war.computer.bouts import Bouts, Fighter
from pbem_trojan_war.rules.book.odds import BOW_RANGE
from pbem_trojan_war.rules.book.routes import Reach, Zones, reach, zones_against
from pbem_trojan_war.rules.book.walls import wall_bonus
from pbem_trojan_war.rules.box.terms import Condition, Hex, Side
from pbem_trojan_war.rules.position.battle import Battle
from pbem_trojan_war.rules.position.state import Hero

_SHARES = (1.0, 0.3, 0.15)
"""Only one attacker may hurt a hero in a turn, so the second and third count for little."""
_CAUTION = 0.8


def reach_of(battle: Battle, hero: Hero, riding: bool, zones: Zones) -> Reach:
    """By chariot if he is riding, and also on foot where that may take him up the enemy's wall."""
    found, wall = reach(battle, hero, riding, zones), battle.wall(hero.side.enemy)
    if riding and wall and battle.board.distances(wall)[hero.hex] <= battle.card(hero).move:
        return found._replace(cost=reach(battle, hero, False, zones).cost | found.cost)
    return found


class Threats:
    """An enemy will attack somebody in any case, so a hero fears only being a better target than a common soldier."""

    def __init__(self, battle: Battle, side: Side, fighter: Callable[[Hero], Fighter], bouts: Bouts) -> None:
        self._bouts = bouts
        self.in_reach: set[Hex] = set()
        """Where an enemy could end his move."""
        self._strikers: list[Fighter] = []
        struck_by: dict[Hex, tuple[int, ...]] = dict.fromkeys(battle.board.terrain, ())
        zones = zones_against(battle, side.enemy)
        for number, enemy in enumerate(_attackers(battle, side.enemy)):
            self._strikers.append(striker := fighter(enemy)._replace(condition=Condition.NORMAL.value))
            hexes = set(reach_of(battle, enemy, battle.riding(enemy), zones).cost)
            self.in_reach |= hexes
            for _ in range(BOW_RANGE[-1] if striker.shoots else 1):
                hexes = hexes.union(*map(battle.board.neighbours.__getitem__, hexes))
            for hex in hexes:
                if len(struck_by[hex]) < len(_SHARES):
                    struck_by[hex] += (number,)
        walls = {hex: wall_bonus(battle, side, hex, 0) for hex in battle.wall(side)}
        self._threat = {hex: (numbers, walls.get(hex, 0)) for hex, numbers in struck_by.items()}
        self._known: dict[Fighter, dict[tuple[tuple[int, ...], int], float]] = {}
        army = battle.best_first(battle.in_play(side))
        fit = [hero for hero in army if hero.normal] or army
        common = [fighter(hero) for hero in fit[len(fit) // 2 :][:1]]
        self._usual = [max([0, *(self._gain(striker, soldier, 0) for soldier in common)]) for striker in self._strikers]

    def touch(self, hex: Hex) -> bool:
        """Whether any enemy could attack a hero there."""
        return bool(self._threat[hex][0])

    def to(self, fighter: Fighter, hexes: Iterable[Hex]) -> dict[Hex, float]:
        """What he should fear in each hex."""
        known = self._known.setdefault(fighter, {})
        threats = {hex: self._threat[hex] for hex in hexes}
        for numbers, wall in set(threats.values()).difference(known):
            fears = [max(0, self._gain(self._strikers[n], fighter, wall) - self._usual[n]) for n in numbers]
            shares = zip(sorted(fears, reverse=True), _SHARES, strict=False)
            known[numbers, wall] = _CAUTION * sum([fear * share for fear, share in shares])
        return {hex: known[threat] for hex, threat in threats.items()}

    def _gain(self, striker: Fighter, fighter: Fighter, wall: int) -> float:
        return self._bouts.between(striker, fighter, striker.shoots, wall).gain


def _attackers(battle: Battle, side: Side) -> list[Hero]:
    """Those who may be fit in the side's next turn, if it has one; the mightiest first."""
    if not aims.turns_left(battle) and side is battle.state.first:
        return []
    fit = [hero for hero in battle.in_play(side) if hero.condition <= Condition.STUNNED]
    return sorted(fit, key=lambda hero: -aims.might(battle, hero) / (1 + hero.condition))

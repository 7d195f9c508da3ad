"""The heroes as the sand table knows them, with every sum that does not depend on the plan done beforehand."""

from typing import NamedTuple

from msgspec.structs import replace

from pbem_trojan_war.computer import aims
from pbem_trojan_war.computer.assaults import fair_game, guided
from pbem_trojan_war.computer.bouts import Bout, Fighter
from pbem_trojan_war.computer.field import Field
from pbem_trojan_war.computer.hexsets import HexSet, grid_of
from pbem_trojan_war.computer.reaches import Reaches
from pbem_trojan_war.computer.threats import attackers, rallied
from pbem_trojan_war.rules.book.odds import bowshot
from pbem_trojan_war.rules.book.routes import allowance
from pbem_trojan_war.rules.book.walls import wall_bonus
from pbem_trojan_war.rules.box.terms import Condition, God, Hex
from pbem_trojan_war.rules.position.state import Hero

READY = (1.0, 0.6, 0.2, 0.0, 0.0)
"""For each condition, the chance that an enemy in it will be fit to attack in his next turn."""
_SHOT_BLOCKED = 0.3
"""The chance that an enemy archer finds no line of fire."""
_POSTS_FOR_A_SHOT = 4

# In the hunt for Hector, in points: for each hex nearer to him and each Class, for hurting one of those around him,
# and for his death.
_CLOSING_IN = 1.5
_SCREEN = 15
VENGEANCE = 200


class Blow(NamedTuple):
    """An attack that a plan may hold."""

    target: str
    gain: float
    duty: float
    """What a special rule would take if he made none."""
    untouched: float
    disarms: float
    """What it takes from the target's readiness."""
    routs: float
    """What it adds to the chance that he is Panicked or Wounded."""
    shaken: float
    """The chance that the counterattack hurts the attacker."""
    lane: HexSet
    """The line of fire, which no friend may stand in."""


class Station(NamedTuple):
    """One hero's part in a plan: where he ends his move, and the attack that he makes from there."""

    hex: Hex
    blow: Blow | None = None


class Piece:
    """One of the side's own heroes."""

    def __init__(self, field: Field, hero: Hero, reaches: Reaches | None) -> None:
        """Without `reaches`, he has his orders already."""
        self.hero, self._field = hero, field
        self.rank = field.plan.rank(hero)
        self.movable = reaches is not None
        self.hexes = list(reaches.costs(hero, field.plan.parked[hero.hex] > 0).cost) if reaches else []
        self._hunted = aims.hunted(field.plan, field.side)
        self.ground = self._ground(self.hexes)
        self.hexes.sort(key=self.ground.__getitem__, reverse=True)
        self.attacks = sorted(self._attacks(), key=self._promise, reverse=True) if reaches and hero.normal else []
        """The most promising first."""

    def station(self, hex: Hex, target: Hero | None = None) -> Station:
        if hex not in self.ground:
            self.ground |= self._ground([hex])
        return Station(hex, self._blow(hex, target) if target else None)

    def _ground(self, hexes: list[Hex]) -> dict[Hex, float]:
        """In a hunt, every fit hero closes in, to break the quarry's screen and cut off his flight."""
        field, values = self._field, self._field.ground(self.hero, hexes)
        if not (self._hunted and self.hero.normal):
            return values
        pull = _CLOSING_IN * self.rank
        return {hex: value - pull * field.board.distance(hex, self._hunted.hex) for hex, value in values.items()}

    def _promise(self, station: Station) -> float:
        assert station.blow
        return station.blow.gain + self.ground[station.hex] - self._field.danger(self.hero, station.hex) / 2

    def _attacks(self) -> list[Station]:
        field, hero = self._field, self.hero
        fair = {foe.id for foe in field.enemies if fair_game(field, hero, foe)}
        found = [
            Station(hex, self._blow(hex, foe))
            for hex in self.hexes
            for foe in field.beside.get(hex, ())
            if foe.id in fair
        ]
        for foe in field.enemies if field.plan.card(hero).bow else ():
            in_range = bowshot(field.board, foe.hex) if foe.id in fair else frozenset()
            posts = [hex for hex in self.hexes if hex in in_range and hex not in field.beside]
            posts.sort(key=lambda hex: -field.board.distance(hex, foe.hex))
            found += [Station(hex, self._blow(hex, foe)) for hex in posts[:_POSTS_FOR_A_SHOT]]
        return [station for station in found if station.blow and station.blow.gain + station.blow.duty > 0]

    def _blow(self, hex: Hex, target: Hero) -> Blow | None:
        field, plan, hero = self._field, self._field.plan, self.hero
        lane, bout = 0, field.bout(hero, target, hex)
        if target.hex not in field.board.neighbours[hex]:
            if guided(field, hero, target):
                bout = field.guided_bout(hero, target)
            for sides in () if hex in field.walls else field.board.between(hex, target.hex):
                if any(plan.holds(side, target.side) or side in field.walls for side in sides):
                    return None
                lane |= grid_of(field.board).of(filter(None, sides[:1]))
        gain = bout.gain
        if bout.spare and not lane:
            others = [field.bout(hero, foe, hex).gain for foe in field.beside.get(hex, ()) if foe is not target]
            gain += max([0, *others]) * bout.spare / self.rank
        fates = bout.fates
        if target is aims.quarry(plan, hero):
            gain += VENGEANCE * fates[Condition.KILLED]
        elif self._hunted and field.board.distance(target.hex, self._hunted.hex) <= 2:
            gain += _SCREEN * (1 - fates[target.condition])
        return Blow(
            target.id,
            gain,
            field.duty(hero),
            fates[target.condition],
            READY[target.condition] - fates[0] - READY[1] * fates[1] - READY[2] * fates[2],
            fates[Condition.PANICKED] + fates[Condition.WOUNDED] - target.needs_escort,
            bout.risks[Condition.STUNNED] + bout.risks[Condition.PANICKED] + bout.risks[Condition.WOUNDED],
            lane,
        )


class Prospect(NamedTuple):
    """What an enemy can expect from attacking one of the side's heroes."""

    gain: float
    more_if_shaken: float
    touches: float
    """The chance that he hurts him."""


class Striker:
    """An enemy leader, or all the enemy's common soldiers who move alike."""

    def __init__(self, field: Field, heroes: list[Hero]) -> None:
        plan, grid = field.plan, grid_of(field.board)
        self.hero = hero = heroes[len(heroes) // 2]
        self.count = len(heroes)
        self.start = grid.of(other.hex for other in heroes)
        self.riding = plan.riding(hero)
        self.points = allowance(plan, hero, self.riding)
        self.on_foot = plan.card(hero).move
        self.ready = READY[hero.condition]
        self._fighters = rallied(hero, field.fighter)
        self.shoots = self._fighters[0].shoots
        self._field = field

    def prospect(self, victim: Hero, on_wall: bool, depth: int) -> Prospect:
        field, plan = self._field, self._field.plan
        if plan.scenario.victory.spares(self.hero, victim) or {God.MIST, God.STOP}.intersection(victim.gods):
            return Prospect(0, 0, 0)
        wall = wall_bonus(plan, victim.side, min(plan.wall(victim.side)), 0) if on_wall else 0
        fighter = field.fighter(victim, depth)
        bout = self._bout(fighter, wall, depth)
        shaken = self._bout(replace(fighter, condition=Condition.STUNNED.value), wall, depth) if victim.normal else bout
        share = 1 - _SHOT_BLOCKED * self.shoots
        return Prospect(
            share * bout.gain, share * (shaken.gain - bout.gain), share * (1 - bout.fates[victim.condition])
        )

    def _bout(self, victim: Fighter, wall: int, depth: int) -> Bout:
        return self._field.bouts.between(self._fighters[depth], victim, self.shoots, wall)


def strikers(field: Field) -> tuple[list[Striker], list[Striker]]:
    """The enemy's leaders one by one, and his common soldiers in a few bands."""
    plan, wall = field.plan, field.plan.wall(field.side)
    leaders, bands = [], dict[tuple[bool, bool], list[Hero]]()
    for enemy in attackers(plan, field.side.enemy, Condition.PANICKED):
        if plan.rank(enemy) > 1:
            leaders.append(Striker(field, [enemy]))
        elif enemy.normal:
            bands.setdefault((plan.riding(enemy), enemy.hex in wall), []).append(enemy)
    return leaders, [Striker(field, band) for band in bands.values()]

"""The general's reading of the field: what each hex and each attack is worth to each of his heroes."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cached_property

from msgspec.structs import replace

from pbem_trojan_war.computer import aims, ground
from pbem_trojan_war.computer.bouts import Bout, Fighter, bouts_of
from pbem_trojan_war.computer.depths import CUT_OFF, DEEPEST, STRAYING, depths
from pbem_trojan_war.computer.doctrine import Doctrine
from pbem_trojan_war.computer.reaches import Reaches
from pbem_trojan_war.computer.threats import Threats
from pbem_trojan_war.rules.book.goals import is_free
from pbem_trojan_war.rules.book.odds import attack_factor, defence_factor, die_modifier
from pbem_trojan_war.rules.book.rally import NEEDED
from pbem_trojan_war.rules.book.routes import Reach, zones_against
from pbem_trojan_war.rules.book.walls import wall_bonus
from pbem_trojan_war.rules.box.components import HIGHEST_COLUMN
from pbem_trojan_war.rules.box.terms import Condition, God, Hex, Side
from pbem_trojan_war.rules.checking.plan import Plan
from pbem_trojan_war.rules.position.state import Hero

_LIVING = tuple(condition for condition in Condition if condition is not Condition.KILLED)
_HOMEWARD = 0.35
_HUNTING = (3, 6, 10, 16)
"""What each hex nearer to his quarry is worth, by the quarry's condition."""
_STORMING = 0.3
"""How much an army that must get over a wall minds straying."""
_HEEDS_DEPTH = {1: 0.5, 2: 0.5, 3: 0.2}
"""By Class. A great hero can stand where others can't."""
_EXPOSURE = 0.7
"""How much an attacker heeds what might follow a counterattack."""
_SHAKEN = 0.3
"""How much of the army's pull a Stunned or Panicked hero feels."""


class Field:
    def __init__(self, plan: Plan, doctrine: Doctrine) -> None:
        self.plan, self.board, self.side, self.doctrine = plan, plan.board, plan.side, doctrine
        self.prizes = {side: aims.prize_for(plan, side) for side in Side}
        self.enemies = plan.in_play(self.side.enemy)
        self.zones = zones_against(plan, self.side)
        self.bouts = bouts_of(plan.components)
        self.beside: dict[Hex, list[Hero]] = {}
        """The enemies next to each hex that has any."""
        for enemy in self.enemies:
            for hex in self.board.neighbours[enemy.hex]:
                self.beside.setdefault(hex, []).append(enemy)
        self.lanes: set[Hex] = set()
        """Lines of fire, to be kept clear."""
        self.unclaimed: dict[str, float] = defaultdict(lambda: 1.0)
        """For each enemy or body, the chance that the orders so far leave him to another hero."""
        self._estimates = Reaches(plan, self.side)
        self._ranks: dict[Hex, str] = {}
        """The hexes to which the common order will bring heroes."""
        self.walls = plan.walls()
        self._fighters: dict[str, list[Fighter]] = {}
        self.stance = ground.stance(plan, self.side, doctrine)
        self.depths = (
            depths(plan) if doctrine.keeps_ranks else dict.fromkeys(Side, dict.fromkeys(self.board.terrain, 0))
        )
        self.depth = self.depths[self.side]
        self._duties: dict[str, float] = {}
        self._reaches: dict[tuple[str, bool], Reach] = {}
        self._values: dict[str, dict[Hex, float]] = {}

    def fighter(self, hero: Hero, depth: int | None = None) -> Fighter:
        """As he would be so deep in the enemy's army, or else as he is."""
        if depth is None:
            depth = self.depths[hero.side][hero.hex]
        known = self._fighters.get(hero.id) or self._fighters_of(hero)
        return known[depth]

    def _fighters_of(self, hero: Hero) -> list[Fighter]:
        if hero.id not in self._fighters:
            plan, side = self.plan, hero.side
            safe = Fighter(
                attack_factor(plan, hero),
                attack_factor(plan, hero, bow=True) if plan.card(hero).bow else 0,
                die_modifier(plan, hero),
                plan.rank(hero) - hero.attacks,
                hero.condition.value,
                tuple(defence_factor(plan, replace(hero, condition=condition)) for condition in _LIVING),
                aims.stakes(plan, hero, self.prizes[side], side is not self.side and bool(self.prizes[self.side])),
            )
            stranding = [self.doctrine.fear_of_stranding * cost for cost in aims.stranding(plan, hero)]
            self._fighters[hero.id] = [
                replace(
                    safe, stakes=tuple([a + b * CUT_OFF[depth] for a, b in zip(safe.stakes, stranding, strict=True)])
                )
                for depth in range(DEEPEST + 1)
            ]
        return self._fighters[hero.id]

    def forget(self, hero: Hero) -> None:
        """A god has changed him."""
        self._fighters.pop(hero.id, None)
        self._values.pop(hero.id, None)
        self._reaches = {key: reach for key, reach in self._reaches.items() if key[0] != hero.id}

    def expect(self, ends: Mapping[str, Hex]) -> None:
        """Judges the ground afresh, with the shelter that the ranks will give once these heroes have moved."""
        self.threats = Threats(self.plan, self.side, self.fighter, self.depth, self.doctrine, ends)
        self._values.clear()
        self._ranks = {hex: id for id, hex in ends.items() if hex != self.plan.heroes[id].hex}

    def bout(self, hero: Hero, target: Hero, origin: Hex) -> Bout:
        plan, hex = self.plan, target.hex
        walls = (0, 0)
        if hex in self.walls or origin in self.walls:
            walls = wall_bonus(plan, target.side, hex, origin), wall_bonus(plan, hero.side, origin, hex)
        shot = hex not in self.board.neighbours[origin]
        return self.bouts.between(self.fighter(hero, self.depth[origin]), self.fighter(target), shot, *walls)

    def guided_bout(self, hero: Hero, target: Hero) -> Bout:
        """Apollo's one arrow."""
        victim = self.fighter(target)
        archer = replace(self.fighter(hero), bow=victim.defences[victim.condition] + HIGHEST_COLUMN, attacks=1)
        return self.bouts.between(archer, victim, shot=True)

    def duty(self, hero: Hero) -> float:
        if hero.id not in self._duties:
            self._duties[hero.id] = aims.price_of_idleness(self.plan, hero)
        return self._duties[hero.id]

    def gain(self, hero: Hero, target: Hero, origin: Hex) -> float:
        """From attacking him after the attacks already ordered."""
        return self.bout(hero, target, origin).gain * self.unclaimed[target.id]

    def claim(self, hero: Hero, target: Hero) -> None:
        """Notes that he is to attack the target from where he stands."""
        self.unclaimed[target.id] *= self.bout(hero, target, hero.hex).untouched
        if hero.hex not in self.walls:
            self.lanes.update(hex for sides in self.board.between(hero.hex, target.hex) for hex in sides)

    def reach(self, hero: Hero) -> Reach:
        """An estimate, since each friend's move changes the enemy's zones a little."""
        key = hero.id, self.plan.parked[hero.hex] > 0
        if key not in self._reaches:
            self._reaches[key] = self._estimates.costs(hero, riding=key[1])
        return self._reaches[key]

    def free(self, hero: Hero, hex: Hex) -> bool:
        if self._ranks.get(hex, hero.id) != hero.id and self._ranks[hex] not in self.plan.moved:
            return False
        return (hex == hero.hex or hex not in self.lanes) and is_free(self.plan, hex, (hero,))

    def danger(self, hero: Hero, hex: Hex) -> float:
        return self.threats.at(hero, hex)

    def exposure(self, hero: Hero, hex: Hex) -> float:
        """How much more he would have to fear there if a counterattack shook him, with no rally before the blow."""
        return _EXPOSURE * (self.threats.at(hero, hex, shaken=True) - self.threats.at(hero, hex))

    def values(self, hero: Hero) -> dict[Hex, float]:
        """What each hex in his reach is worth to him, attacks apart; the best first."""
        if hero.id not in self._values:
            self._values[hero.id] = _best_first(self._appraise(hero))
        return self._values[hero.id]

    def best_hex(self, hero: Hero) -> Hex:
        return next((hex for hex in self.values(hero) if self.free(hero, hex)), hero.hex)

    def best_value(self, hero: Hero) -> float:
        return self.values(hero)[self.best_hex(hero)]

    def seek_helpers(self, hero: Hero, helpers: list[Hero]) -> None:
        """Adds what each hex does for a shaken hero's chance to rally."""
        plan, values = self.plan, self.values(hero)
        a_pip = aims.a_pip(plan, hero)
        best_last = sorted(helpers, key=plan.rank)
        pips = {hex: plan.rank(helper) - 1 for helper in best_last for hex in self.board.neighbours[helper.hex]}
        if hero.condition is Condition.PANICKED:
            pips |= dict.fromkeys(self.zones.primary, NEEDED[hero.condition] - 7)
        self._values[hero.id] = _best_first({hex: value + a_pip * pips.get(hex, 0) for hex, value in values.items()})

    def ground(self, hero: Hero, hexes: Collection[Hex]) -> dict[Hex, float]:
        """What each of the hexes would be worth to him if no enemy could strike."""
        plan, board = self.plan, self.board
        if hero.condition is Condition.WOUNDED:
            home = board.distances(board.home[self.side])
            return {hex: -_HOMEWARD * home[hex] for hex in hexes}
        drive, posts = (self.doctrine.drive, self._posts) if hero.normal else (_SHAKEN, {})
        pull = self._pull
        if quarry := aims.quarry(plan, hero):
            pull = {hex: -_HUNTING[quarry.condition] * board.distance(hex, quarry.hex) for hex in hexes}
        straying = _HEEDS_DEPTH[plan.rank(hero)] * aims.life(plan, hero) * min(1, aims.turns_left(plan))
        straying *= self.doctrine.fear_of_straying
        spared = plan.state.campaign and plan.rank(hero) == 3
        if quarry or (self.stance is ground.Stance.STORM and not spared):
            straying *= _STORMING
        values = {hex: drive * pull[hex] + posts.get(hex, 0) - straying * STRAYING[self.depth[hex]] for hex in hexes}
        if not plan.riding(hero):
            for hex in {hex for army in plan.armies.values() for hex in army.chariots}.intersection(values):
                values[hex] += self.doctrine.chariot * aims.might(plan, hero) * (not plan.at(hex))
        return values

    def _appraise(self, hero: Hero) -> dict[Hex, float]:
        dangers = self.threats.to(hero, self.reach(hero).cost)
        if God.MIST in hero.gods:
            dangers[hero.hex] = 0
        if hero.condition is Condition.WOUNDED:
            dangers |= dict.fromkeys(self.board.home[self.side].intersection(dangers), 0)
        return {hex: value - dangers[hex] for hex, value in self.ground(hero, dangers).items()}

    @cached_property
    def threats(self) -> Threats:
        return Threats(self.plan, self.side, self.fighter, self.depth, self.doctrine, {})

    @cached_property
    def _pull(self) -> dict[Hex, float]:
        return ground.pull(self.plan, self.side, self.stance, self.zones, self.doctrine.to_enemy)

    @cached_property
    def _posts(self) -> dict[Hex, float]:
        return ground.posts(self.plan, self.side, self.threats.in_reach)


def _best_first(values: dict[Hex, float]) -> dict[Hex, float]:
    return {hex: values[hex] for hex in sorted(values, key=values.__getitem__, reverse=True)}

"""The general's reading of the field: what each hex and each attack is worth to each of his heroes."""

from collections import defaultdict
from functools import cached_property

from msgspec.structs import replace

from pbem_trojan_war.computer import aims, ground
from pbem_trojan_war.computer.bouts import Bout, Bouts, Fighter
from pbem_trojan_war.computer.threats import Threats, reach_of
from pbem_trojan_war.rules.book.goals import is_free
from pbem_trojan_war.rules.book.odds import attack_factor, defence_factor, die_modifier
from pbem_trojan_war.rules.book.rally import NEEDED
from pbem_trojan_war.rules.book.routes import Reach, zones_against
from pbem_trojan_war.rules.book.walls import wall_bonus
from pbem_trojan_war.rules.box.terms import Condition, God, Hex, Side
from pbem_trojan_war.rules.checking.plan import Plan
from pbem_trojan_war.rules.position.state import Hero

_LIVING = tuple(condition for condition in Condition if condition is not Condition.KILLED)
_HOMEWARD = 0.35
_HUNTING = 1.5
_SHAKEN = 0.3
"""How much of the army's pull a Stunned or Panicked hero feels."""
_CHARIOT = 0.05
"""What a loose chariot is worth to a hero on foot, as a share of his might."""


class Field:
    def __init__(self, plan: Plan, thrifty: bool) -> None:
        self.plan, self.board, self.side, self.thrifty = plan, plan.board, plan.side, thrifty
        self.prizes = {side: aims.prize_for(plan, side) for side in Side}
        self.enemies = plan.in_play(self.side.enemy)
        self.zones = zones_against(plan, self.side)
        self.bouts = Bouts(plan.components.results)
        self.beside: dict[Hex, list[Hero]] = {}
        """The enemies next to each hex that has any."""
        for enemy in self.enemies:
            for hex in self.board.neighbours[enemy.hex]:
                self.beside.setdefault(hex, []).append(enemy)
        self.lanes: set[Hex] = set()
        """Lines of fire, to be kept clear."""
        self.unclaimed: dict[str, float] = defaultdict(lambda: 1.0)
        """For each enemy or body, the chance that the orders so far leave him to another hero."""
        self._walls = plan.walls()
        self._fighters: dict[str, Fighter] = {}
        self._reaches: dict[tuple[str, bool], Reach] = {}
        self._values: dict[str, dict[Hex, float]] = {}

    def fighter(self, hero: Hero) -> Fighter:
        if hero.id not in self._fighters:
            plan, side = self.plan, hero.side
            self._fighters[hero.id] = Fighter(
                attack_factor(plan, hero),
                attack_factor(plan, hero, bow=True) if plan.card(hero).bow else 0,
                die_modifier(plan, hero),
                plan.rank(hero) - hero.attacks,
                hero.condition.value,
                tuple(defence_factor(plan, replace(hero, condition=condition)) for condition in _LIVING),
                aims.stakes(plan, hero, self.prizes[side], side is not self.side and bool(self.prizes[self.side])),
            )
        return self._fighters[hero.id]

    def forget(self, hero: Hero) -> None:
        """A god has changed him."""
        self._fighters.pop(hero.id, None)
        self._values.pop(hero.id, None)
        self._reaches = {key: reach for key, reach in self._reaches.items() if key[0] != hero.id}

    def bout(self, hero: Hero, target: Hero, origin: Hex) -> Bout:
        plan, hex = self.plan, target.hex
        walls = (0, 0)
        if hex in self._walls or origin in self._walls:
            walls = wall_bonus(plan, target.side, hex, origin), wall_bonus(plan, hero.side, origin, hex)
        shot = hex not in self.board.neighbours[origin]
        return self.bouts.between(self.fighter(hero), self.fighter(target), shot, *walls)

    def gain(self, hero: Hero, target: Hero, origin: Hex) -> float:
        """From attacking him after the attacks already ordered."""
        return self.bout(hero, target, origin).gain * self.unclaimed[target.id]

    def claim(self, hero: Hero, target: Hero) -> None:
        """Notes that he is to attack the target from where he stands."""
        self.unclaimed[target.id] *= self.bout(hero, target, hero.hex).untouched
        if hero.hex not in self._walls:
            self.lanes.update(hex for sides in self.board.between(hero.hex, target.hex) for hex in sides)

    def reach(self, hero: Hero) -> Reach:
        """An estimate, since each friend's move changes the enemy's zones a little."""
        key = hero.id, self.plan.parked[hero.hex] > 0
        if key not in self._reaches:
            self._reaches[key] = reach_of(self.plan, hero, key[1], self.zones)
        return self._reaches[key]

    def free(self, hero: Hero, hex: Hex) -> bool:
        return (hex == hero.hex or hex not in self.lanes) and is_free(self.plan, hex, (hero,))

    def danger(self, hero: Hero, hex: Hex) -> float:
        return self.threats.to(self.fighter(hero), [hex])[hex]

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
        a_pip = self.fighter(hero).stakes[hero.condition] / 6
        best_last = sorted(helpers, key=plan.rank)
        pips = {hex: plan.rank(helper) - 1 for helper in best_last for hex in self.board.neighbours[helper.hex]}
        if hero.condition is Condition.PANICKED:
            pips |= dict.fromkeys(self.zones.primary, NEEDED[hero.condition] - 7)
        self._values[hero.id] = _best_first({hex: value + a_pip * pips.get(hex, 0) for hex, value in values.items()})

    def _appraise(self, hero: Hero) -> dict[Hex, float]:
        plan, board = self.plan, self.board
        dangers = self.threats.to(self.fighter(hero), self.reach(hero).cost)
        if God.MIST in hero.gods:
            dangers[hero.hex] = 0
        if hero.condition is Condition.WOUNDED:
            home = board.distances(board.home[self.side])
            return {hex: -_HOMEWARD * home[hex] - danger * bool(home[hex]) for hex, danger in dangers.items()}
        drive, posts, pull = (1, self._posts, self._pull) if hero.normal else (_SHAKEN, {}, self._pull)
        if quarry := aims.quarry(plan, hero):
            pull = {hex: -_HUNTING * board.distance(hex, quarry.hex) for hex in dangers}
        values = {hex: drive * pull[hex] + posts.get(hex, 0) - danger for hex, danger in dangers.items()}
        if not plan.riding(hero):
            for hex in {hex for army in plan.armies.values() for hex in army.chariots}.intersection(values):
                values[hex] += _CHARIOT * aims.might(plan, hero) * (not plan.at(hex))
        return values

    @cached_property
    def threats(self) -> Threats:
        return Threats(self.plan, self.side, self.fighter, self.bouts)

    @cached_property
    def _pull(self) -> dict[Hex, float]:
        return ground.pull(self.plan, self.side, self.zones)

    @cached_property
    def _posts(self) -> dict[Hex, float]:
        return ground.posts(self.plan, self.side, self.threats.in_reach)


def _best_first(values: dict[Hex, float]) -> dict[Hex, float]:
    return {hex: values[hex] for hex in sorted(values, key=values.__getitem__, reverse=True)}

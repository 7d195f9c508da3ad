"""The general's reading of the field: who can get where, and what each hex is worth to each hero."""

from collections import defaultdict
from functools import cached_property

from msgspec.structs import replace

from pbem_trojan_war.computer import aims
from pbem_trojan_war.computer.bouts import Bout, Bouts, Fighter
from pbem_trojan_war.rules.goals import is_free
from pbem_trojan_war.rules.odds import attack_factor, defence_factor, die_modifier, wall_bonus
from pbem_trojan_war.rules.plan import Plan
from pbem_trojan_war.rules.rally import NEEDED
from pbem_trojan_war.rules.routes import Reach, Zones, reach, zones_against
from pbem_trojan_war.rules.state import Hero
from pbem_trojan_war.rules.terms import Condition, Hex, Side

_THREATS_COUNTED = (1.0, 0.3, 0.15)
"""Only one attacker may hurt a hero in a turn, so the second and third count for little."""
_CAUTION = 0.5
"""How much a hero fears what an enemy would gain by attacking him, beyond the gain from a common soldier."""
_COMMON_CAUTION = 0.05
"""How much he fears the rest, which the enemy will have from somebody in any case."""
_PULL = 0.25
_LEADING = 0.04
_SHAKEN = 0.3
_STORM = 0.25
_HOMEWARD = 0.15
_CHARIOT = 0.1
_POST = 1.5

Threat = tuple[tuple[tuple[Fighter, bool], ...], int]
"""The strongest enemies who could strike a hex, whether each would shoot, and the wall bonus there."""


class Field:
    def __init__(self, plan: Plan, apollo: bool) -> None:
        self.apollo = apollo
        """Whether Apollo's arrow may be spent."""
        self.plan, self.board, self.side = plan, plan.board, plan.side
        self.prizes = {side: aims.prize_for(plan, side) for side in Side}
        self.enemies = plan.standing(self.side.enemy)
        self.zones = zones_against(plan, self.side)
        self.bouts = Bouts(plan.components.results)
        self.lanes: set[Hex] = set()
        """Lines of fire, to be kept clear."""
        self.open_to: dict[str, float] = defaultdict(lambda: 1.0)
        """For each enemy, body or hurt friend, the chance that the orders so far leave him to another hero."""
        self.idle: dict[str, float] = {}
        """What each fit hero is worth without a job."""
        self._fighters: dict[str, Fighter] = {}
        self._reaches: dict[tuple[str, bool], Reach] = {}
        self._dangers: dict[Fighter, dict[int, float]] = {}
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
                tuple(defence_factor(plan, replace(hero, condition=condition)) for condition in list(Condition)[:-1]),
                aims.stakes(plan, hero, self.prizes[side], side is not self.side and bool(self.prizes[self.side])),
            )
        return self._fighters[hero.id]

    def forget(self, hero: Hero) -> None:
        """A god has changed him."""
        for known in (self._fighters, self._values):
            known.pop(hero.id, None)
        for riding in (True, False):
            self._reaches.pop((hero.id, riding), None)

    def bout(self, hero: Hero, target: Hero, origin: Hex) -> Bout:
        plan, hex = self.plan, target.hex
        walls = (0, 0)
        if hex in self._walls or origin in self._walls:
            walls = wall_bonus(plan, target.side, hex, origin), wall_bonus(plan, hero.side, origin, hex)
        shot = hex not in self.board.neighbours[origin]
        return self.bouts.between(self.fighter(hero), self.fighter(target), shot, *walls)

    def reach(self, hero: Hero) -> Reach:
        """An estimate, since each friend's move changes the enemy's zones a little."""
        key = hero.id, self.plan.parked[hero.hex] > 0
        if key not in self._reaches:
            self._reaches[key] = self._reach(hero, key[1], self.zones)
        return self._reaches[key]

    def free(self, hero: Hero, hex: Hex) -> bool:
        return hex == hero.hex if hex in self.lanes else is_free(self.plan, hex, (hero,))

    def danger(self, hero: Hero, hex: Hex) -> float:
        """What he can expect to lose there in the enemy's turn."""
        return self._dangers_at(hero, [hex])[self._threats[0][hex]]

    def values(self, hero: Hero) -> dict[Hex, float]:
        """What each hex in his reach is worth to him, attacks apart."""
        if hero.id not in self._values:
            self._values[hero.id] = self._appraise(hero)
        return self._values[hero.id]

    def best_hex(self, hero: Hero) -> Hex:
        values = self.values(hero)
        ranked = sorted(values, key=values.__getitem__, reverse=True)
        return next((hex for hex in ranked if self.free(hero, hex)), hero.hex)

    def seek_helpers(self, hero: Hero, helpers: list[Hero]) -> None:
        """Adds what it is worth to a shaken hero to stand beside one who can rally him."""
        values, a_pip = self.values(hero), self.fighter(hero).stakes[hero.condition] / 6
        ranks = {
            hex: self.plan.rank(helper) for helper in reversed(helpers) for hex in self.board.neighbours[helper.hex]
        }
        for hex in values:
            if hero.condition is Condition.PANICKED and hex in self.zones.primary:
                values[hex] -= a_pip * (7 - NEEDED[hero.condition])
            elif hex in ranks:
                values[hex] += a_pip * (ranks[hex] - 1)

    def _appraise(self, hero: Hero) -> dict[Hex, float]:
        plan, hexes = self.plan, list(self.reach(hero).cost)
        dangers, threat = self._dangers_at(hero, hexes), self._threats[0]
        if hero.condition is Condition.WOUNDED:
            home = self.board.distances(self.board.home[self.side])
            return {hex: -_HOMEWARD * home[hex] - dangers[threat[hex]] if home[hex] else 1.0 for hex in hexes}
        drive = (1 + _LEADING * aims.might(plan, hero)) * (1 if hero.normal else _SHAKEN)
        pull, bonus = self._pull, self._bonus if hero.normal else {}
        if quarry := aims.quarry(plan, hero):
            pull = {hex: -2 * _PULL * self.board.distance(hex, quarry.hex) for hex in hexes}
        values = {hex: drive * pull[hex] + bonus.get(hex, 0) - dangers[threat[hex]] for hex in hexes}
        if not plan.riding(hero):
            for hex in {hex for army in plan.armies.values() for hex in army.chariots}.intersection(values):
                values[hex] += _CHARIOT * aims.might(plan, hero) * (not plan.at(hex))
        return values

    @cached_property
    def beside(self) -> dict[Hex, list[Hero]]:
        """The enemies next to each hex that has any."""
        found: dict[Hex, list[Hero]] = {}
        for enemy in self.enemies:
            for hex in self.board.neighbours[enemy.hex]:
                found.setdefault(hex, []).append(enemy)
        return found

    @cached_property
    def _walls(self) -> frozenset[Hex]:
        return self.plan.walls()

    @cached_property
    def to_enemy(self) -> dict[Hex, int]:
        hexes = frozenset(enemy.hex for enemy in self.enemies) or self.board.home[self.side.enemy]
        return dict(self.board.distances(hexes))

    @cached_property
    def _pull(self) -> dict[Hex, float]:
        """Draws the army toward the enemy, and on to a gap in his wall or back to its own."""
        plan, board, side = self.plan, self.board, self.side
        pull = {hex: -_PULL * max(2, steps) for hex, steps in self.to_enemy.items()}
        prize, ward = self.prizes[side], self.prizes[side.enemy]
        if prize and (not ward or aims.strength(plan, side) > 0.8 * aims.strength(plan, side.enemy)):
            wall, within = plan.wall(side.enemy), board.within[side.enemy]
            gaps = wall - self.zones.guarded - self.zones.held
            to_gap, to_prize = board.distances(frozenset(gaps) or wall or prize.hexes), board.distances(prize.hexes)
            for hex in pull:
                pull[hex] = pull[hex] / 2 - _STORM * (to_prize[hex] - 4 if hex in within and wall else to_gap[hex])
        elif ward:
            to_wall = board.distances(board.within[side])
            for hex in pull:
                pull[hex] -= _PULL * to_wall[hex]
        return pull

    @cached_property
    def _bonus(self) -> dict[Hex, float]:
        """For a Normal hero on what his side plays for, or in the way of what the enemy does."""
        plan, side = self.plan, self.side
        bonus: dict[Hex, float] = {}
        if ward := self.prizes[side.enemy]:
            bonus |= {hex: _POST for hex in plan.wall(side) if self.to_enemy[hex] <= 6}
            if ward.hexes <= self.board.ships:
                bonus |= {hex: ward.value / 5 for hex in ward.hexes if hex in self._enemy_reach}
        if prize := self.prizes[side]:
            bonus |= dict.fromkeys(self.board.within[side.enemy], prize.value / 4)
            bonus |= dict.fromkeys(prize.hexes, prize.value)
        return bonus

    def _reach(self, hero: Hero, riding: bool, zones: Zones) -> Reach:
        """By chariot, or on foot if that takes him up the enemy's wall."""
        plan = self.plan
        found, wall = reach(plan, hero, riding, zones), plan.wall(hero.side.enemy)
        if riding and wall and self.board.distances(wall)[hero.hex] <= plan.card(hero).move:
            found = Reach(reach(plan, hero, False, zones).cost | found.cost, found.previous)
        return found

    @cached_property
    def _enemy_moves(self) -> list[tuple[Hero, Reach]]:
        """Of those who may be fit to attack in their next turn, the mightiest first."""
        plan = self.plan
        zones = zones_against(plan, self.side.enemy)
        fit = [enemy for enemy in self.enemies if enemy.condition <= Condition.STUNNED]
        fit.sort(key=lambda enemy: -aims.might(plan, enemy) / (1 + enemy.condition))
        return [(enemy, self._reach(enemy, plan.riding(enemy), zones)) for enemy in fit]

    @cached_property
    def _enemy_reach(self) -> set[Hex]:
        return set().union(*(moves.cost for _, moves in self._enemy_moves))

    @cached_property
    def _threats(self) -> tuple[dict[Hex, int], list[Threat]]:
        """For each hex, its place in a list of the different threats."""
        plan, board = self.plan, self.board
        strikers: dict[Hex, tuple[int, ...]] = dict.fromkeys(board.terrain, ())
        kinds: dict[tuple[Fighter, bool], int] = {}
        last_turn = not aims.turns_left(plan) and self.side is not plan.state.first
        for enemy, moves in [] if last_turn else self._enemy_moves:
            fighter = self.fighter(enemy)._replace(condition=0)
            kind = kinds.setdefault((fighter, fighter.bow >= fighter.attack), len(kinds))
            struck = set(moves.cost)
            for _ in range(3 if fighter.bow >= fighter.attack else 1):
                struck = struck.union(*map(board.neighbours.__getitem__, struck))
            for hex in struck:
                if len(strikers[hex]) < len(_THREATS_COUNTED):
                    strikers[hex] += (kind,)
        walls = {hex: wall_bonus(plan, self.side, hex, 0) for hex in plan.wall(self.side)}
        places: dict[tuple[tuple[int, ...], int], int] = {}
        index = {hex: places.setdefault((found, walls.get(hex, 0)), len(places)) for hex, found in strikers.items()}
        listed = list(kinds)
        return index, [(tuple(listed[kind] for kind in found), wall) for found, wall in places]

    def _dangers_at(self, hero: Hero, hexes: list[Hex]) -> dict[int, float]:
        fighter, (index, threats) = self.fighter(hero), self._threats
        known = self._dangers.setdefault(fighter, {})
        for place in {index[hex] for hex in hexes}.difference(known):
            strikers, wall = threats[place]
            fears = sorted([self._fear(fighter, *striker, wall) for striker in strikers], reverse=True)
            known[place] = sum([fear * share for fear, share in zip(fears, _THREATS_COUNTED, strict=False)])
        return known

    def _fear(self, fighter: Fighter, enemy: Fighter, shot: bool, wall: int) -> float:
        gain = max(0, self.bouts.between(enemy, fighter, shot, wall).gain)
        usual = max(0, self.bouts.between(enemy, self._common_soldier, shot).gain)
        return _CAUTION * max(0, gain - usual) + _COMMON_CAUTION * min(gain, usual)

    @cached_property
    def _common_soldier(self) -> Fighter:
        army = self.plan.best_first(self.plan.standing(self.side))
        fit = [hero for hero in army if hero.normal] or army
        return self.fighter(fit[len(fit) // 2])

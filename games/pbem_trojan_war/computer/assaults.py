"""Attacks: on whom, from where, and in what words."""

from collections.abc import Iterator
from itertools import islice
from math import inf

from pbem_trojan_war.computer import aims
from pbem_trojan_war.computer.field import Field
from pbem_trojan_war.computer.jobs import Job
from pbem_trojan_war.rules.book.attacks import post
from pbem_trojan_war.rules.book.goals import is_free
from pbem_trojan_war.rules.book.odds import bowshot, can_shoot, targets_from, why_not_target
from pbem_trojan_war.rules.box.terms import Condition, God, Hex
from pbem_trojan_war.rules.position.orders import Aim, Attack, Goal, Move, Play, Pursuit, Strike
from pbem_trojan_war.rules.position.state import Hero

_PLAIN_ENOUGH = 1.0
"""What the general will give up for an order that names no hex."""
_SPARE_BLOW = 2.0
"""The most that an attack left over after a kill is likely to gain."""
_MOST_TARGETS = 3
_SHOTS_TRIED = 3


class Assault(Job):
    def __init__(self, field: Field, hero: Hero, target: Hero, posts: list[Hex], shot: bool, duty: float) -> None:
        """`posts` has the best first. `duty` is what it would cost him to make no attack."""
        super().__init__(field, hero, target)
        self._posts, self._shot, self._duty = posts, shot, duty
        self._guided = shot and guided(field, hero, target)

    def hope(self, idle: float) -> float:
        if self._guided:
            return self.gain(idle)
        bout = self.field.bout(self.hero, self.other, self._posts[0])
        return bout.gain + _SPARE_BLOW * bout.spare + self._duty + self.field.values(self.hero)[self._posts[0]] - idle

    def gain(self, idle: float) -> float:
        return max(map(self._value, self._open_posts()), default=-inf) - idle

    def give(self) -> None:
        plan, field, hero, target = self.plan, self.field, self.hero, self.other
        best = max(self._open_posts(), key=self._value)
        costs = field.reach(hero).cost
        free = {hex: costs[hex] for hex in self._posts if hex in costs and is_free(plan, hex, [hero])}
        usual = post(plan, hero, target, Strike(bow=self._shot), free)
        if God.MIST in hero.gods:
            plan.add(Play(God.MIST, hero.id, lift=True))
        if usual and field.free(hero, usual) and self._value(usual) >= self._value(best) - _PLAIN_ENOUGH:
            order_attack(field, hero, usual, target)
        elif not plan.add(Move(hero.id, Goal(Aim.TOWARD, best), drop=bool(hero.carrying) and not plan.riding(hero))):
            order_attack(field, hero, hero.hex, target if hero.hex == best else None)

    def _open_posts(self) -> Iterator[Hex]:
        free = (hex for hex in self._posts if self.field.free(self.hero, hex))
        if not self._shot:
            return free
        return islice((hex for hex in free if can_shoot(self.plan, self.hero, hex, self.other.hex)), _SHOTS_TRIED)

    def _value(self, hex: Hex) -> float:
        field, hero, target = self.field, self.hero, self.other
        bout = field.bout(hero, target, hex)
        if self._guided:
            bout = field.guided_bout(hero, target)
        shaken = bout.risks[Condition.STUNNED] + bout.risks[Condition.PANICKED]
        gain = (bout.gain - (shaken and shaken * field.exposure(hero, hex))) * field.unclaimed[target.id]
        if bout.spare and not self._shot:
            more = max([0, *(field.gain(hero, other, hex) for other in field.beside[hex] if other is not target)])
            gain += more * bout.spare / self.plan.rank(hero)
        return gain + self._duty + field.values(hero)[hex]


def assaults(field: Field, hero: Hero) -> Iterator[Job]:
    plan, hexes, prize = field.plan, field.values(hero), field.prizes[field.side]
    if God.MIST in hero.gods and prize and hero.hex in prize.hexes:
        return
    duty = aims.price_of_idleness(plan, hero)
    posts: dict[str, list[Hex]] = {}
    for hex in hexes:
        for target in field.beside.get(hex, ()):
            posts.setdefault(target.id, []).append(hex)
    for id, near in posts.items():
        if fair_game(field, hero, plan.heroes[id]):
            yield Assault(field, hero, plan.heroes[id], near, False, duty)
    for target in field.enemies if plan.card(hero).bow else ():
        in_range = sorted(hexes.keys() & bowshot(field.board, target.hex), key=lambda hex: (-hexes[hex], hex))
        if in_range and fair_game(field, hero, target):
            yield Assault(field, hero, target, in_range, True, duty)


def order_attack(field: Field, hero: Hero, origin: Hex, first: Hero | None = None) -> None:
    """On the best targets from the hex, if any is worth it."""
    plan, near = field.plan, field.board.neighbours[origin]
    least = -aims.price_of_idleness(plan, hero)
    others = [foe for foe in targets_from(plan, hero, origin) if foe is not first and fair_game(field, hero, foe)]
    others = [foe for foe in others if field.bout(hero, foe, origin).gain > least]
    targets = ([first] if first else []) + sorted(others, key=lambda foe: -field.gain(hero, foe, origin))
    if not targets:
        return
    first, shot = targets[0], targets[0].hex not in near
    needs_no_other = plan.rank(hero) == 1 and field.unclaimed[first.id] == 1
    ids = tuple(foe.id for foe in targets if not shot or foe.hex not in near)[: 1 if needs_no_other else _MOST_TARGETS]
    strikes = [Strike(ids, bow=shot, pursuit=None if shot else _pursuit(field, hero, first))]
    if shot and guided(field, hero, first):
        strikes.insert(0, Strike((first.id,), bow=True, apollo=True))
    # An archer may shoot even when told to attack, and a later move may block the shot.
    if not plan.add(Attack(hero.id, tuple(strikes), if_able=bool(plan.card(hero).bow))):
        plan.moved.add(hero.id)
        field.claim(hero, first)


def _pursuit(field: Field, hero: Hero, target: Hero) -> Pursuit | None:
    """He takes a wall or a ship before it can be manned again, and stands over a body that is worth having."""
    plan, prize = field.plan, field.prizes[field.side]
    if prize and hero.hex in prize.hexes:
        return Pursuit.STAY
    if prize and (target.hex in prize.hexes or target.hex in plan.wall(target.side)):
        return Pursuit.PRESS
    dying = target.condition is Condition.WOUNDED and plan.rank(target) > 1
    return Pursuit.TAKE if dying and aims.points_count(plan) else None


def fair_game(field: Field, hero: Hero, target: Hero) -> bool:
    return not why_not_target(field.plan, hero, target) and not field.plan.scenario.victory.spares(hero, target)


def guided(field: Field, hero: Hero, target: Hero) -> bool:
    return not field.doctrine.thrifty and any(
        rule.guides_arrow(field.plan, hero, target) for rule in field.plan.specials
    )

"""The jobs that a fit hero can be given: an attack, a body to carry home, or a hurt friend to escort."""

from collections.abc import Iterator
from math import ceil, inf

from pbem_trojan_war.computer import aims
from pbem_trojan_war.computer.field import Field
from pbem_trojan_war.rules.attacks import post as post
from pbem_trojan_war.rules.components import HIGHEST_COLUMN
from pbem_trojan_war.rules.odds import BOW_RANGE, can_shoot, targets_from, why_not_target
from pbem_trojan_war.rules.orders import Aim, Attack, Goal, Move, Play, Strike
from pbem_trojan_war.rules.points import ransom
from pbem_trojan_war.rules.routes import allowance
from pbem_trojan_war.rules.state import Hero
from pbem_trojan_war.rules.terms import God, Hex

_PLAIN_ENOUGH = 0.7
"""What the general will give up for an order that names no hex."""
_MOST_TARGETS = 3
_POSTS_TRIED = 6
_DELIVERED = 0.8
"""The chance that a bearer gets through each further turn."""
_OWN_DEAD = 0.5
_TIME = 0.2
"""What each turn of a hero's absence costs, as a share of his might."""
_COVERED = 0.6


class Job:
    def __init__(self, field: Field, hero: Hero, other: Hero) -> None:
        self.field, self.plan, self.hero, self.other = field, field.plan, hero, other

    def value(self) -> float:
        """As the orders given so far leave it, on the scale of `Field.values`."""
        raise NotImplementedError

    def give(self) -> None:
        raise NotImplementedError


class Assault(Job):
    def __init__(self, field: Field, hero: Hero, target: Hero, posts: list[Hex], shot: bool = False) -> None:
        super().__init__(field, hero, target)
        self.posts, self.shot = posts, shot
        self.apollo = shot and field.apollo and any(r.guides_arrow(self.plan, hero, target) for r in self.plan.specials)
        self.duty = 0.0

    def value(self) -> float:
        return max(self._rated().values(), default=-inf)

    def _rated(self) -> dict[Hex, float]:
        field, hero = self.field, self.hero
        posts = [hex for hex in self.posts if field.free(hero, hex)]
        if self.shot:
            clear = (hex for hex in posts if can_shoot(self.plan, hero, hex, self.other.hex))
            posts = [hex for hex, _ in zip(clear, range(_POSTS_TRIED), strict=False)]
        return {hex: self._from(hex) for hex in posts}

    def _from(self, hex: Hex) -> float:
        field, hero, target = self.field, self.hero, self.other
        bout = field.bout(hero, target, hex)
        gain = bout.gain
        if self.apollo:
            guided = field.fighter(hero)._replace(bow=field.fighter(target).defences[0] + HIGHEST_COLUMN, attacks=1)
            gain = field.bouts.between(guided, field.fighter(target), shot=True).gain
        gain *= field.open_to[target.id]
        if bout.spare > 0.2 and not self.shot:
            others = (other for other in field.beside[hex] if other is not target)
            more = max((field.bout(hero, other, hex).gain * field.open_to[other.id] for other in others), default=0)
            gain += max(0, more) * bout.spare / self.plan.rank(hero)
        return gain + field.values(hero)[hex] + self.duty

    def give(self) -> None:
        plan, field, hero = self.plan, self.field, self.hero
        rated = self._rated()
        best = max(rated, key=rated.__getitem__)
        costs = {hex: cost for hex, cost in field.reach(hero).cost.items() if hex in rated or hex in self.posts}
        costs = {hex: cost for hex, cost in costs.items() if not plan.at(hex) or hex == hero.hex}
        usual = post(plan, hero, self.other, Strike(bow=self.shot), costs)
        if God.MIST in hero.gods:
            plan.add(Play(God.MIST, hero.id, lift=True))
        if usual and field.free(hero, usual) and self._from(usual) >= rated[best] - _PLAIN_ENOUGH:
            order_attack(field, hero, usual, self.other, self.apollo)
        else:
            plan.add(Move(hero.id, Goal(Aim.TOWARD, best), drop=bool(hero.carrying) and not plan.riding(hero)))
            order_attack(
                field, hero, hero.hex, self.other if hero.hex == best else None, self.apollo and hero.hex == best
            )


def order_attack(field: Field, hero: Hero, origin: Hex, first: Hero | None = None, apollo: bool = False) -> None:
    """On the best targets from the hex, if any is worth it."""
    plan = field.plan
    fair = [target for target in targets_from(plan, hero, origin) if not _spared(field, hero, target)]
    gains = {target.id: field.bout(hero, target, origin).gain for target in fair}
    least = -aims.price_of_idleness(plan, hero)
    worthwhile = [target for target in fair if gains[target.id] > least and target is not first]
    worthwhile.sort(key=lambda target: -gains[target.id] * field.open_to[target.id])
    targets = ([first] if first else []) + worthwhile
    if not targets:
        return
    sure = plan.rank(hero) == 1 and field.open_to[targets[0].id] == 1
    near = plan.board.neighbours[origin]
    shot = targets[0].hex not in near
    ids = [target.id for target in targets if not shot or target.hex not in near][: 1 if sure else _MOST_TARGETS]
    strikes = [Strike(tuple(ids), bow=shot)]
    if apollo:
        strikes.insert(0, Strike((ids[0],), bow=True, apollo=True))
    if not plan.add(Attack(hero.id, tuple(strikes), if_able=shot)):
        claim(field, hero, targets[0])


def claim(field: Field, hero: Hero, target: Hero) -> None:
    """Notes that he is to attack the target from where he stands."""
    field.open_to[target.id] *= field.bout(hero, target, hero.hex).untouched
    if hero.hex not in field.plan.walls():
        field.lanes.update(hex for sides in field.board.between(hero.hex, target.hex) for hex in sides)


def _spared(field: Field, hero: Hero, target: Hero) -> bool:
    return field.plan.scenario.victory.spares(hero, target)


def assaults(field: Field, hero: Hero) -> Iterator[Job]:
    plan, values = field.plan, field.values(hero)
    posts: dict[str, list[Hex]] = {}
    for hex in values:
        for target in field.beside.get(hex, ()):
            posts.setdefault(target.id, []).append(hex)
    jobs = [Assault(field, hero, plan.heroes[id], hexes) for id, hexes in posts.items()]
    if plan.card(hero).bow:
        safest = sorted(values, key=values.__getitem__, reverse=True)
        for target in field.enemies:
            steps = field.board.distances(frozenset({target.hex}))
            if hexes := [hex for hex in safest if steps[hex] in BOW_RANGE]:
                jobs.append(Assault(field, hero, target, hexes, shot=True))
    duty = aims.price_of_idleness(plan, hero)
    for job in jobs:
        if not why_not_target(plan, hero, job.other) and not _spared(field, hero, job.other):
            job.duty = duty
            yield job


class Bearing(Job):
    def value(self) -> float:
        field, plan, hero, body = self.field, self.plan, self.hero, self.other
        if not body.hex or body.id in plan.moved:
            return -inf
        pace = allowance(plan, hero, plan.parked[hero.hex] > 0)
        home = field.board.distances(field.board.home[hero.side])[body.hex]
        zones = 4 * (body.hex in field.zones.primary) or 2 * (body.hex in field.zones.slow)
        turns = max(1, ceil((field.reach(hero).cost.get(body.hex, inf) + zones + home) / pace)) if self._near else 0
        own = body.side is hero.side
        if not turns or (not own and turns > aims.turns_left(plan) + 1):
            return -inf
        gain = ransom(plan, body) * (_OWN_DEAD if own else _DELIVERED ** (turns - 1))
        away = min(turns - 1 + (pace < home), aims.turns_left(plan))
        return field.idle[hero.id] + gain - _TIME * aims.might(plan, hero) * away

    @property
    def _near(self) -> bool:
        return self.other.hex in self.field.reach(self.hero).cost

    def give(self) -> None:
        fetched = "" if self.hero.carrying == self.other.id and self.hero.hex not in self._home else self.other.id
        self.plan.add(Move(self.hero.id, Goal(Aim.HOME), carry=fetched))

    @property
    def _home(self) -> frozenset[Hex]:
        return self.field.board.home[self.hero.side]


class Escort(Job):
    """He ends in his friend's hex, where he takes the blows meant for him."""

    def value(self) -> float:
        field, hero, friend = self.field, self.hero, self.other
        if friend.id in self.plan.moved:
            return -inf
        return field.values(hero)[friend.hex] + _COVERED * field.danger(friend, field.best_hex(friend))

    def give(self) -> None:
        self.plan.add(Move(self.hero.id, Goal(Aim.HOME), escort=self.other.id))


def errands(field: Field, hero: Hero, bodies: list[Hero], hurt: list[Hero]) -> Iterator[Job]:
    hexes = field.values(hero)
    yield from (Bearing(field, hero, body) for body in bodies if body.hex in hexes)
    yield from (Escort(field, hero, friend) for friend in hurt if friend.hex in hexes)

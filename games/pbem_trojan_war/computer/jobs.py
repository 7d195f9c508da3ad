"""Jobs for a fit hero, and those that are errands: a body to carry home, or a hurt friend to escort."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from math import ceil, inf

from pbem_trojan_war.computer import aims
from pbem_trojan_war.computer.field import Field
from pbem_trojan_war.rules.book.points import ransom
from pbem_trojan_war.rules.book.routes import allowance
from pbem_trojan_war.rules.box.errata import Mend
from pbem_trojan_war.rules.position.orders import Aim, Goal, Move
from pbem_trojan_war.rules.position.state import Hero

_DELIVERED = 0.8
"""The chance that a bearer gets through each further turn."""
_OWN_DEAD = 0.7
"""The chance that a friend's body is captured if it is left."""
_COVERED = 0.8
"""How much of a hurt hero's danger an escort takes away."""


class Job(ABC):
    def __init__(self, field: Field, hero: Hero, other: Hero) -> None:
        self.field, self.plan, self.hero, self.other = field, field.plan, hero, other

    def hope(self, idle: float) -> float:
        """A quick and generous guess at `gain`."""
        return self.gain(idle)

    @abstractmethod
    def gain(self, idle: float) -> float:
        """After the orders given so far, and over `idle`, which is what his best hex would be worth without a job."""

    @abstractmethod
    def give(self) -> None:
        """Adds the orders, unless the rules find that he can't get there after all."""


class Bearing(Job):
    def gain(self, idle: float) -> float:
        field, plan, hero, body = self.field, self.plan, self.hero, self.other
        way = field.reach(hero).cost
        if body.hex not in way or body.id in plan.moved or not field.unclaimed[body.id]:
            return -inf
        if any(friend.id in plan.moved for friend in plan.at(body.hex)):
            return -inf
        may_ride = body.hex == hero.hex or Mend.BODY_ON_FOOT not in plan.errata
        pace = allowance(plan, hero, may_ride and plan.parked[hero.hex] > 0)
        home = field.board.distances(field.board.home[hero.side])[body.hex]
        slowed = 2 * (body.hex in field.zones.primary) + 2 * (body.hex in field.zones.slow)
        later = max(0, ceil((way[body.hex] + slowed + home) / pace) - 1)
        in_time = later <= aims.turns_left(plan)
        chance = _OWN_DEAD if body.side is hero.side else in_time * _DELIVERED**later
        away = min(later + (pace < home), aims.turns_left(plan))
        spoils = field.doctrine.spoils * ransom(plan, body)
        return chance * spoils - field.doctrine.absence * aims.might(plan, hero) * away

    def give(self) -> None:
        hero, body = self.hero, self.other
        under_way = hero.carrying == body.id and hero.hex not in self.field.board.home[hero.side]
        if not self.plan.add(Move(hero.id, Goal(Aim.HOME), carry="" if under_way else body.id)):
            self.field.unclaimed[body.id] = 0


class Escort(Job):
    """He ends in his friend's hex, where he takes the blows meant for him."""

    def gain(self, idle: float) -> float:
        field, friend = self.field, self.other
        if friend.id in self.plan.moved:
            return -inf
        return field.values(self.hero)[friend.hex] - idle + _COVERED * field.danger(friend, field.best_hex(friend))

    def give(self) -> None:
        self.plan.add(Move(self.hero.id, Goal(Aim.HOME), escort=self.other.id))


def errands(field: Field, hero: Hero, bodies: list[Hero], hurt: list[Hero]) -> Iterator[Job]:
    hexes = field.values(hero)
    yield from (Bearing(field, hero, body) for body in bodies if body.hex in hexes)
    yield from (Escort(field, hero, friend) for friend in hurt if friend.hex in hexes)

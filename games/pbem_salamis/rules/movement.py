"""Turns a goal into a move: which ship sails, by what route, and whom it must then fight."""

import math
from collections.abc import Iterable, Mapping, Sequence

import msgspec

from pbem_salamis.rules.chart import cell_of, distances, route_to
from pbem_salamis.rules.forces import Force
from pbem_salamis.rules.odds import Odds, battle_odds
from pbem_salamis.rules.orders import Attack, Doctrine, Goal, Sail
from pbem_salamis.rules.position import Situation


class Course(msgspec.Struct, frozen=True):
    ship: str
    route: tuple[str, ...]
    """From the ship's own square, which is all of it for a move of nought."""
    target: str = ""
    arrives: bool = True
    """False when the goal lies further on."""


class Helm:
    """One captain's choices, with `roll` squares to sail."""

    def __init__(self, situation: Situation, force: Force, roll: int, doctrine: Doctrine) -> None:
        self.situation, self.force, self.roll, self.doctrine = situation, force, roll, doctrine
        self._chart = situation.scenario.chart
        self._occupied = situation.occupied
        self._berths = {target: self._chart.beside[situation.square(target)] for target in situation.targets}
        self._alongside: dict[str, list[str]] = {}
        for target, berths in self._berths.items():
            for square in berths:
                self._alongside.setdefault(square, []).append(target)
        self._ranges: dict[str, dict[str, int]] = {}

    def course(self, goal: Goal | None) -> Course | None:
        """None if no ship moves or fights."""
        if isinstance(goal, Attack):
            return self._attack(goal)
        if isinstance(goal, Sail):
            return self._sail(goal)
        return None

    def odds(self, ship: str) -> Odds:
        return battle_odds(self.situation.crew(ship), self.situation.scenario.white, self.doctrine)

    def fighters(self, target: str = "") -> list[str]:
        """The ships that may be picked for the captain: strongest first, then nearest to this target or to any."""

        def merit(ship: str) -> tuple[float, float]:
            ranges = self.ranges(ship)
            return -self.odds(ship).win, ranges.get(target or next(iter(ranges), ""), math.inf)

        fleet = self.situation.position.fleet(self.force)
        sound = [ship for ship in fleet if self.situation.crew(ship).men >= self.doctrine.spare_under]
        return sorted(sound or fleet, key=merit)

    def ranges(self, ship: str) -> dict[str, int]:
        """The squares to sail to each target that the ship has a way to, nearest first."""
        if ship not in self._ranges:
            found = self._ranges[ship] = {}
            for square, squares in self._moves(ship).items():
                for target in self._alongside.get(square, ()):
                    found.setdefault(target, squares)
        return self._ranges[ship]

    def in_reach(self, ship: str) -> list[str]:
        return [target for target, squares in self.ranges(ship).items() if squares <= self.roll]

    def by_preference(self, targets: Iterable[str]) -> list[str]:
        prefer = self.doctrine.prefer
        return sorted(targets, key=lambda target: prefer.index(target) if target in prefer else len(prefer))

    def within_roll(self, ship: str) -> list[str]:
        return [square for square, squares in self._moves(ship).items() if squares <= self.roll]

    def approach(self, ship: str, target: str) -> Course | None:
        return self._toward(ship, self._berths[target])

    def _attack(self, goal: Attack) -> Course | None:
        def ships(target: str = "") -> list[str]:
            return [goal.ship] if goal.ship else self.fighters(target)

        if named := [target for target in goal.targets if target in self._berths]:
            choices = [(ship, target) for target in named for ship in ships(target)]
        elif goal.targets and goal.or_hold:
            return None
        else:
            choices = [(ship, target) for ship in ships() for target in self.by_preference(self.ranges(ship))]
        for ship, target in choices:
            if self.ranges(ship).get(target, math.inf) <= self.roll:
                moves = self._moves(ship)
                berth = min((near for near in self._berths[target] if near in moves), key=moves.__getitem__)
                return Course(ship, route_to(self._chart, moves, berth), target)
        if goal.or_hold:
            return None
        return next(filter(None, (self.approach(ship, target) for ship, target in choices)), None)

    def _sail(self, goal: Sail) -> Course | None:
        if goal.square not in self.within_roll(goal.ship):
            return self._toward(goal.ship, (goal.square,))
        alongside = self.by_preference(self._alongside.get(goal.square, ()))
        target = goal.target if goal.target in alongside else next(iter(alongside), "")
        route = route_to(self._chart, self._moves(goal.ship), goal.square)
        return Course(goal.ship, route, target) if target or len(route) > 1 else None

    def _toward(self, ship: str, goals: Sequence[str]) -> Course | None:
        """As near as the roll allows, but never into a battle that wasn't ordered."""
        start = self.situation.square(ship)
        free = tuple(square for square in goals if square not in self._occupied)
        left = distances(self._chart, free, self._occupied - {start})
        if start not in left:
            # Ships bar the way for now, so steer by the coast alone.
            left = distances(self._chart, tuple(goals), frozenset())
        if start not in left:
            return None
        quiet = (square for square in self.within_roll(ship) if square not in self._alongside)
        nearer = [square for square in quiet if left[square] < left[start]]
        if not nearer:
            return None
        end = min(nearer, key=lambda square: (left[square], _straight_line(square, goals[0])))
        return Course(ship, route_to(self._chart, self._moves(ship), end), arrives=False)

    def _moves(self, ship: str) -> Mapping[str, int]:
        return distances(self._chart, (self.situation.square(ship),), self._occupied)


def _straight_line(one: str, other: str) -> int:
    """The square of the distance as the crow flies."""
    (x, y), (other_x, other_y) = cell_of(one), cell_of(other)
    return (x - other_x) ** 2 + (y - other_y) ** 2

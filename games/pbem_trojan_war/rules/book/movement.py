"""One move: on foot or by chariot, alone, as an escort or as a bearer."""

from itertools import pairwise
from typing import NamedTuple

from pbem.engine import OrderError
from pbem_trojan_war.rules.book.aid import move_chariot, take_up, walk
from pbem_trojan_war.rules.book.goals import landing, wanted
from pbem_trojan_war.rules.book.odds import why_unfit
from pbem_trojan_war.rules.book.results import drop_body
from pbem_trojan_war.rules.book.routes import Ground, allowance, ground_for, search, zones_against
from pbem_trojan_war.rules.box.terms import Hex, Where, hex_name, illegal
from pbem_trojan_war.rules.position.battle import Turn
from pbem_trojan_war.rules.position.events import Drove, Pace
from pbem_trojan_war.rules.position.orders import Aim, Drive, Goal, Move
from pbem_trojan_war.rules.position.state import Hero

_FAR = 60


class Leg(NamedTuple):
    party: list[Hero]
    """Empty when the chariot goes on alone."""
    path: tuple[Hex, ...]


class Route(NamedTuple):
    legs: list[Leg]
    riding: bool
    short_by: int
    """How many hexes from its goal it ends."""


def move(turn: Turn, order: Move) -> None:
    hero, route = turn.heroes[order.hero], find_route(turn, order)
    charge = turn.heroes.get(order.escort)
    body = turn.heroes.get(order.carry)
    second_chariot = route.riding and charge is not None and charge.hex != hero.hex
    if route.riding and any(len(leg.path) > 1 for leg in route.legs):
        turn.parked[hero.hex] -= 1
    if charge and second_chariot:
        turn.parked[charge.hex] -= 1
    turn.moved.update(filter(None, (hero.id, order.escort)))
    if charge:
        drop_body(turn, hero)
    for party, path in route.legs:
        if not party:
            _drive(turn, path)
            continue
        if hero.carrying and len(path) > 1:
            turn.moved.add(hero.carrying)
        walk(turn, party, path, Pace.MOVE, route.riding + (second_chariot and len(party) > 1))
        if body and body.hex == hero.hex:
            take_up(turn, hero, body)
            body = None
        if order.drop and order.drop_at == hero.hex and not body:
            drop_body(turn, hero)
    if order.drop:
        drop_body(turn, hero)


def find_route(turn: Turn, order: Move) -> Route:
    """He rides if he can, unless walking gets him nearer. Changes nothing."""
    hero = turn.heroes[order.hero]
    check_unmoved(turn, hero)
    _check_burden(turn, hero, order)
    if not _may_ride(turn, hero, order):
        return _route(turn, hero, order, riding=False)
    must_ride = order.send_chariot or (order.escort and not _may_escort(hero, turn.heroes[order.escort]))
    # Only an enemy wall can stop a chariot where it wouldn't stop a man.
    wall = turn.wall(hero.side.enemy)
    faster = turn.card(hero).move > turn.components.chariot_move
    may_walk = not must_ride and (faster or (wall and turn.board.distances(wall)[hero.hex] <= turn.card(hero).move))
    try:
        ridden = _route(turn, hero, order, riding=True)
    except OrderError:
        if may_walk and (walked := _walked(turn, hero, order)):
            return walked
        raise
    walked = _walked(turn, hero, order) if may_walk and ridden.short_by else None
    return walked if walked and walked.short_by < ridden.short_by else ridden


def _walked(turn: Turn, hero: Hero, order: Move) -> Route | None:
    try:
        return _route(turn, hero, order, riding=False)
    except OrderError:
        return None


def check_unmoved(turn: Turn, hero: Hero) -> None:
    name = turn.name(hero)
    if not hero.in_play:
        why = "dead" if not hero.alive else "evacuated" if hero.where is Where.EVACUATED else "not on the map"
        raise illegal(f"{name} is {why}.")
    if hero.id in turn.moved:
        raise illegal(f"{name} has already moved, or been taken along.", "Give him one move.")


def _may_escort(hero: Hero, charge: Hero) -> bool:
    return hero.normal and charge.needs_escort


def _may_ride(turn: Turn, hero: Hero, order: Move) -> bool:
    fetched_from = turn.heroes[order.escort].hex if order.escort else hero.hex
    return not order.on_foot and turn.parked[hero.hex] > 0 and turn.parked[fetched_from] > 0


def _check_burden(turn: Turn, hero: Hero, order: Move) -> None:
    name = turn.name(hero)
    if order.escort:
        charge = turn.heroes[order.escort]
        check_unmoved(turn, charge)
        if charge is hero or order.carry or charge.carrying:
            raise illegal(f"{name} can take along one other hero, living or dead.", "Choose one.")
        if not _may_escort(hero, charge) and not (charge.hex == hero.hex and _may_ride(turn, hero, order)):
            reason = why_unfit(turn, hero) or f"{turn.name(charge)} needs no escort."
            raise illegal(f"{reason} Nor do the two start in one hex with a chariot.", "Move them separately.")
    if order.carry:
        body = turn.heroes[order.carry]
        if reason := why_unfit(turn, hero):
            raise illegal(reason, "Only a Normal hero can carry the slain.")
        if body.alive or not body.hex:
            friend = body.alive and body.side is hero.side
            fix = 'For a living friend, write "escort".' if friend else "Leave the line out."
            raise illegal(f"{turn.name(body)} is not lying dead on the map.", fix)
        if body.id in turn.moved:
            raise illegal(f"The body of {turn.name(body)} has already been moved in this turn.")
    if order.drop and not (order.escort or order.carry or hero.carrying):
        raise illegal(f"{name} has nobody to drop.", 'Leave out "drop".')
    if order.send_chariot and not _may_ride(turn, hero, order):
        raise illegal(f"{name} has no chariot to send on.", 'Leave out "send chariot".')


def _route(turn: Turn, hero: Hero, order: Move, riding: bool) -> Route:
    charge = turn.heroes.get(order.escort)
    fetch = turn.heroes[order.escort or order.carry].hex if order.escort or order.carry else 0
    stops = [*([fetch] if fetch and (fetch == hero.hex or fetch not in order.via) else []), *order.via]
    if order.drop_at and order.drop_at not in stops:
        stops.append(order.drop_at)
    zones = zones_against(turn, hero.side, [hero, charge] if charge else [hero])
    way = _Way(turn, turn.name(hero), hero.hex, allowance(turn, hero, riding))
    party = [hero]
    for stop in stops:
        way.go(party, ground_for(turn, hero.side, party, riding, zones), Goal(Aim.TO, stop))
        if charge and stop == fetch:
            party, charge = [hero, charge], None
        elif stop == order.drop_at:
            party = [hero]
    if charge is None and order.drop_at == fetch:
        party = [hero]
    short_by = way.go(party, ground_for(turn, hero.side, party, riding, zones), order.goal)
    if order.send_chariot:
        way.name = "the chariot"
        way.go([], ground_for(turn, hero.side, [], True, zones), Goal(Aim.TO, order.send_chariot))
    return Route(way.legs, riding, short_by)


class _Way:
    """A route being found, leg by leg."""

    def __init__(self, turn: Turn, name: str, start: Hex, points: int) -> None:
        self.turn, self.name, self.here, self.points = turn, name, start, points
        self.spent = 0
        self.legs: list[Leg] = []

    def go(self, party: list[Hero], ground: Ground, goal: Goal) -> int:
        """Returns how many hexes short of the goal the leg ends."""
        turn = self.turn
        aims = wanted(turn, party[0], goal) if party else frozenset({goal.hex})
        if not aims:
            self.legs.append(Leg(party, (self.here,)))
            return 0
        only = next(iter(aims)) if len(aims) == 1 else 0
        sure = goal.aim is Aim.TO or (only not in turn.occupants and only not in turn.spoken_for)
        reach = search(turn, ground, self.here, self.points - self.spent, only if sure else 0)
        end = landing(turn, party, goal, aims, reach)
        if (end.short_by or end.crowded) and goal.aim in (Aim.TO, Aim.NEXT_TO):
            raise self._out_of_reach(ground, goal, aims, end.hex)
        self.legs.append(Leg(party, reach.path(end.hex)))
        self.here, self.spent = end.hex, self.spent + end.cost
        return end.short_by

    def _out_of_reach(self, ground: Ground, goal: Goal, aims: frozenset[Hex], nearest: Hex) -> OrderError:
        turn = self.turn
        named = turn.name(turn.heroes[goal.hero]) if goal.hero else hex_name(goal.hex)
        place = named if goal.aim is Aim.TO else f"a free hex next to {named}"
        costs = search(turn, ground, self.here, _FAR).cost
        cost = self.spent + min((costs[hex] for hex in aims if hex in costs), default=_FAR)
        if goal.aim is Aim.TO and turn.holds(goal.hex, turn.side.enemy):
            reason = f"{turn.name(turn.at(goal.hex)[0])} holds {place}."
        elif self.points < cost < _FAR and not self._has_climbed(ground):
            reason = f"Reaching {place} costs {cost}, and {self.name} has {self.points}."
        else:
            reason = f"There is no way for {self.name} to reach {place}: {self._obstacle(ground, aims)}."
        return illegal(reason, f'{hex_name(nearest)} is in reach, or write "toward {named}".')

    def _has_climbed(self, ground: Ground) -> bool:
        return any(a not in ground.wall and b in ground.wall for leg in self.legs for a, b in pairwise(leg.path))

    def _obstacle(self, ground: Ground, aims: frozenset[Hex]) -> str:
        enemy = self.turn.side.enemy
        if (
            all(hex in ground.closed and self.turn.in_primary_zone(hex, enemy) for hex in aims)
            and not aims & ground.wall
        ):
            return "only a Normal or Stunned hero, or one with an escort, may go next to an enemy"
        if self._has_climbed(ground) or (ground.wall and aims & self.turn.board.within[enemy]):
            return "the enemy's wall is climbed on foot, away from its defenders, and that ends the move"
        return "the way is blocked or too long"


def drive(turn: Turn, order: Drive) -> None:
    if turn.parked[order.start] <= 0:
        waiting = ", ".join(hex_name(hex) for hex in sorted(+turn.parked) if not turn.at(hex))
        fix = f"Empty chariots stand at {waiting}." if waiting else "Leave the line out."
        raise illegal(f"You have no chariot at {hex_name(order.start)} that has yet to move.", fix)
    ground = ground_for(turn, turn.side, [], True, zones_against(turn, turn.side))
    way = _Way(turn, "the chariot", order.start, turn.components.chariot_move)
    for stop in (*order.via, order.hex):
        way.go([], ground, Goal(Aim.TO, stop))
    turn.parked[order.start] -= 1
    for leg in way.legs:
        _drive(turn, leg.path)


def _drive(turn: Turn, path: tuple[Hex, ...]) -> None:
    if len(path) > 1:
        move_chariot(turn, turn.side, path[0], path[-1])
        turn.record(Drove(turn.side, path))

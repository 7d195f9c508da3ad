"""One move: on foot or by chariot, alone, as an escort or as a bearer.

A move is checked and its whole route found before any counter moves, so an illegal order changes nothing.
`routes.py` has the zones and costs, and `aid.py` what can happen on the way.
"""

from itertools import pairwise
from typing import NamedTuple

from pbem.engine import OrderError
from pbem_trojan_war.rules.book.aid import move_chariot, take_up, walk
from pbem_trojan_war.rules.book.goals import landing, wanted
from pbem_trojan_war.rules.book.odds import why_unfit
from pbem_trojan_war.rules.book.results import drop_body
from pbem_trojan_war.rules.book.routes import (
    Ground,
    Zones,
    allowance,
    cost_of_step,
    ground_for,
    search,
    zones_against,
)
from pbem_trojan_war.rules.book.shortfalls import explain_no_step, explain_too_few_steps
from pbem_trojan_war.rules.book.walls import climbs
from pbem_trojan_war.rules.box.errata import Mend
from pbem_trojan_war.rules.box.terms import Hex, Where, hex_name, illegal
from pbem_trojan_war.rules.position.battle import Turn
from pbem_trojan_war.rules.position.events import Drove, Pace
from pbem_trojan_war.rules.position.orders import Aim, Drive, Goal, Move
from pbem_trojan_war.rules.position.state import Hero

_FAR = 60
"""Movement points enough to cross the map, for telling a player what a move would have cost."""


class Leg(NamedTuple):
    """A route's stretch from one stop to the next."""

    party: list[Hero]
    """The mover, then any friend whom he takes along. Empty when the chariot goes on alone."""
    path: tuple[Hex, ...]
    hauled: str = ""
    """In a haul, the body: he takes it up at the end of the first such leg, and puts it down after the last."""

    @property
    def goes_anywhere(self) -> bool:
        return len(self.path) > 1


class Route(NamedTuple):
    legs: list[Leg]
    riding: bool
    short_by: int
    """How many hexes from its goal it ends."""


def move(turn: Turn, order: Move) -> None:
    hero = turn.heroes[order.hero]
    _check_move(turn, hero, order)
    if turn.parked[hero.hex] > 0 and not order.on_foot and _fetches_body_on_foot(turn, hero, order):
        route = _route_leaving_chariot(turn, hero, order)
    else:
        route = _best_route(turn, hero, order)
    if not any(leg.goes_anywhere for leg in route.legs):
        explain_no_step(turn, hero, order, route.short_by, route.riding)
    elif (order.carry or order.escort) and route.short_by and not route.legs[-1].goes_anywhere:
        stop, fetched = hex_name(route.legs[-1].path[0]), turn.name(turn.heroes[order.carry or order.escort])
        turn.explain(hero, f"{turn.name(hero)} reaches {fetched} at {stop}, but can get no further in this turn.")
    elif order.goal.steps and route.short_by and len(route.legs) == 1:
        explain_too_few_steps(turn, hero, order, route.legs[0].path[-1], route.riding)
    _follow(turn, hero, order, route)


def drive(turn: Turn, order: Drive) -> None:
    """Moves an empty chariot."""
    _check_chariot(turn, order.start)
    zones = zones_against(turn, turn.side)
    way = _Way(turn, "the chariot", order.start, turn.components.chariot_move, zones, riding=True)
    for stop in (*order.via, order.hex):
        way.go([], Goal(Aim.TO, stop))
    turn.parked[order.start] -= 1
    for leg in way.legs:
        _drive_empty(turn, leg)


# Who may move, and with whom


def _check_move(turn: Turn, hero: Hero, order: Move) -> None:
    _check_unmoved(turn, hero)
    if order.escort:
        _check_escort(turn, hero, turn.heroes[order.escort], order)
    for body in order.bodies:
        _check_carrying(turn, hero, turn.heroes[body])
    if len(set(order.bodies)) < len(order.bodies) or hero.carrying in order.bodies[1:]:
        raise illegal(f"{turn.name(hero)} would pick up a body that he has just put down.", "Name each body once.")
    has_burden = order.escort or order.carry or hero.carrying
    if order.drop and not has_burden:
        raise illegal(f"{turn.name(hero)} has nobody to drop.", 'Leave out "drop".')
    if order.send_chariot and not _may_ride(turn, hero, order):
        raise illegal(f"{turn.name(hero)} has no chariot to send on.", 'Leave out "send chariot".')


def _check_unmoved(turn: Turn, hero: Hero) -> None:
    name = turn.name(hero)
    if not hero.alive:
        raise illegal(f"{name} is dead.")
    if not hero.in_play:
        raise illegal(f"{name} is evacuated." if hero.where is Where.EVACUATED else f"{name} is not on the map.")
    if hero.id in turn.moved:
        raise illegal(f"{name} has already moved, or been taken along.", "Give him one move.")


def _check_escort(turn: Turn, hero: Hero, friend: Hero, order: Move) -> None:
    _check_unmoved(turn, friend)
    if friend is hero or order.carry or friend.carrying:
        raise illegal(f"{turn.name(hero)} can take along one other hero, living or dead.", "Choose one.")
    share_a_chariot = friend.hex == hero.hex and _may_ride(turn, hero, order)
    if not (_may_escort(hero, friend) or share_a_chariot):
        reason = why_unfit(turn, hero) or f"{turn.name(friend)} needs no escort."
        raise illegal(f"{reason} Nor do the two start in one hex with a chariot.", "Move them separately.")


def _check_carrying(turn: Turn, hero: Hero, body: Hero) -> None:
    if reason := why_unfit(turn, hero):
        raise illegal(reason, "Only a Normal hero can carry the slain.")
    if body.alive or not body.hex:
        raise illegal(f"{turn.name(body)} is not lying dead on the map.")
    if body.id in turn.moved:
        raise illegal(f"The body of {turn.name(body)} has already been moved in this turn.")


def _check_chariot(turn: Turn, hex: Hex) -> None:
    if turn.parked[hex] > 0:
        return
    empty = sorted(other for other, chariots in turn.parked.items() if chariots > 0 and not turn.at(other))
    fix = f"Empty chariots stand at {', '.join(map(hex_name, empty))}." if empty else "Leave the line out."
    raise illegal(f"You have no chariot at {hex_name(hex)} that has yet to move.", fix)


def _may_escort(hero: Hero, friend: Hero) -> bool:
    return hero.normal and friend.needs_escort


def _may_ride(turn: Turn, hero: Hero, order: Move) -> bool:
    """A hero needs an unmoved chariot in his hex, and so does any friend whom he fetches."""
    if order.on_foot or turn.parked[hero.hex] <= 0 or _fetches_body_on_foot(turn, hero, order):
        return False
    return not order.escort or turn.parked[turn.heroes[order.escort].hex] > 0


def _fetches_body_on_foot(turn: Turn, hero: Hero, order: Move) -> bool:
    """A chariot takes up only what began the turn in its hex."""
    return Mend.BODY_ON_FOOT in turn.errata and any(turn.heroes[body].hex != hero.hex for body in order.bodies)


# Finding the route


def _best_route(turn: Turn, hero: Hero, order: Move) -> Route:
    """A hero rides if he can, unless walking gets him nearer to his goal."""
    if not _may_ride(turn, hero, order):
        return _route(turn, hero, order, riding=False)
    try:
        ridden = _route(turn, hero, order, riding=True)
    except OrderError:
        if walked := _walk_instead(turn, hero, order):
            return walked
        raise
    if ridden.short_by == 0:
        return ridden
    walked = _walk_instead(turn, hero, order)
    return walked if walked and walked.short_by < ridden.short_by else ridden


def _route_leaving_chariot(turn: Turn, hero: Hero, order: Move) -> Route:
    """For a rider who is sent for a body. He is told why he walks."""
    why = f"{turn.name(hero)} goes on foot: a chariot takes up only a body that began the turn in its hex."
    try:
        route = _route(turn, hero, order, riding=False)
    except OrderError as error:
        fix = f"Ride to {hex_name(turn.heroes[order.carry].hex)} first, and carry him in a later turn."
        raise illegal(f"{why} {error.reason}", f"{error.fix} {fix}") from error
    turn.explain(hero, why)
    return route


def _walk_instead(turn: Turn, hero: Hero, order: Move) -> Route | None:
    """The route on foot of a hero who could ride, if he has one that is worth comparing."""
    has_passenger = order.escort and not _may_escort(hero, turn.heroes[order.escort])
    if has_passenger or order.send_chariot or not _might_outwalk_chariot(turn, hero):
        return None
    try:
        return _route(turn, hero, order, riding=False)
    except OrderError:
        return None


def _might_outwalk_chariot(turn: Turn, hero: Hero) -> bool:
    """Only by being faster, or by climbing the enemy's wall."""
    on_foot = allowance(turn, hero, riding=False)
    if on_foot > allowance(turn, hero, riding=True):
        return True
    wall = turn.wall(hero.side.enemy)
    return bool(wall) and turn.board.distances(wall)[hero.hex] <= on_foot


def _route(turn: Turn, hero: Hero, order: Move, riding: bool) -> Route:
    friend = turn.heroes.get(order.escort)
    zones = zones_against(turn, hero.side, [hero, friend] if friend else [hero])
    way = _Way(turn, turn.name(hero), hero.hex, allowance(turn, hero, riding), zones, riding)
    party, waiting = [hero], friend
    for haul in order.hauls:
        for stop in (turn.heroes[haul.body].hex, *haul.via):
            way.go(party, Goal(Aim.TO, stop), haul.body)
        way.go(party, haul.goal, haul.body)
    for stop in _stops(turn, hero, order):
        way.go(party, Goal(Aim.TO, stop))
        if waiting and stop == waiting.hex:
            party, waiting = [hero, waiting], None
            if stop == order.drop_at and Mend.DROP_AS_ORDERED in turn.errata:
                party = [hero]
        elif stop == order.drop_at:
            party = [hero]
    if friend and order.drop_at == friend.hex:
        party = [hero]
    short_by = way.go(party, order.goal)
    if order.send_chariot:
        way.mover = "the chariot"
        way.spent -= way.forfeited
        way.go([], Goal(Aim.TO, order.send_chariot))
    return Route(way.legs, riding, short_by)


def _stops(turn: Turn, hero: Hero, order: Move) -> list[Hex]:
    """The hexes to pass before the goal. A friend or a body is fetched first, unless the order passes there later."""
    stops = list(order.via)
    fetched = turn.heroes.get(order.escort or order.carry)
    if fetched and (fetched.hex == hero.hex or fetched.hex not in stops):
        stops.insert(0, fetched.hex)
    once_fetched = stops[stops.index(fetched.hex) :] if fetched and Mend.DROP_AS_ORDERED in turn.errata else stops
    if order.drop_at and order.drop_at not in once_fetched:
        stops.append(order.drop_at)
    return stops


class _Way:
    """A route being found, leg by leg, out of one Movement Allowance."""

    def __init__(self, turn: Turn, mover: str, start: Hex, points: int, zones: Zones, riding: bool) -> None:
        self.turn = turn
        self.mover = mover
        """What a refusal calls the hero or chariot."""
        self.here = start
        self.points = points
        self.zones = zones
        self.riding = riding
        self.spent = 0
        self.forfeited = 0
        """Of the points spent, those that a Wounded rider gave up by leaving the map. His chariot still has them."""
        self.legs: list[Leg] = []

    def go(self, party: list[Hero], goal: Goal, hauled: str = "") -> int:
        """Adds a leg, and returns how many hexes short of the goal it ends."""
        turn = self.turn
        aims = wanted(turn, party[0], goal) if party else frozenset({goal.hex})
        if not aims:
            self.legs.append(Leg(party, (self.here,), hauled))
            return 0
        ground = ground_for(turn, turn.side, party, self.riding, self.zones)
        reach = search(turn, ground, self.here, self.points - self.spent, self._sure_end(goal, aims))
        end = landing(turn, party, goal, aims, reach)
        must_arrive = goal.aim in (Aim.TO, Aim.NEXT_TO)
        if must_arrive and (end.short_by or end.crowded):
            raise self._out_of_reach(party, ground, goal, aims, end.hex)
        self.legs.append(Leg(party, reach.path(end.hex), hauled))
        if end.hex in ground.exits and (last := reach.previous.get(end.hex)):
            self.forfeited = end.cost - reach.cost[last] - cost_of_step(ground, last)
        self.here = end.hex
        self.spent += end.cost
        return end.short_by

    def _sure_end(self, goal: Goal, aims: frozenset[Hex]) -> Hex:
        """The hex where the leg will end if it can get there, or 0. Knowing it shortens the search."""
        if len(aims) != 1:
            return 0
        (hex,) = aims
        free = hex not in self.turn.occupants and hex not in self.turn.spoken_for
        return hex if free or goal.aim is Aim.TO else 0

    def _out_of_reach(
        self, party: list[Hero], ground: Ground, goal: Goal, aims: frozenset[Hex], nearest: Hex
    ) -> OrderError:
        turn = self.turn
        named = turn.name(turn.heroes[goal.hero]) if goal.hero else hex_name(goal.hex)
        place = named if goal.aim is Aim.TO else f"a free hex next to {named}"
        costs = search(turn, ground, self.here, _FAR).cost
        cost = self.spent + min((costs[hex] for hex in aims if hex in costs), default=_FAR)
        only_too_far = self.points < cost < _FAR and not self._has_climbed(ground)
        if goal.aim is Aim.TO and turn.holds(goal.hex, turn.side.enemy):
            reason = f"{turn.name(turn.at(goal.hex)[0])} holds {place}."
        elif only_too_far:
            reason = f"Reaching {place} costs {cost}, and {self.mover} has {self.points}."
        else:
            reason = f"There is no way for {self.mover} to reach {place}: {self._obstacle(ground, aims)}."
        fix = f"{hex_name(nearest)} is in reach."
        if party:
            toward = turn.call(turn.heroes[goal.hero]) if goal.hero else named
            escort = f" escort {turn.call(party[1])}" if party[1:] else ""
            fix += f' To get as near as he can, write "{turn.call(party[0])}{escort} toward {toward}".'
        return illegal(reason, fix)

    def _obstacle(self, ground: Ground, aims: frozenset[Hex]) -> str:
        turn, enemy = self.turn, self.turn.side.enemy
        closed_by_zones = all(hex in ground.closed and turn.in_primary_zone(hex, enemy) for hex in aims)
        if closed_by_zones and aims.isdisjoint(ground.enemy_wall):
            return "only a Normal or Stunned hero, or one with an escort, may go next to an enemy"
        walled_off = ground.enemy_wall and not aims.isdisjoint(turn.board.within[enemy])
        if walled_off or self._has_climbed(ground):
            return "the enemy's wall is climbed on foot, away from its defenders, and that ends the move"
        return "the way is blocked or too long"

    def _has_climbed(self, ground: Ground) -> bool:
        steps = (step for leg in self.legs for step in pairwise(leg.path))
        return any(climbs(ground.enemy_wall, start, end) for start, end in steps)


# Moving the counters


def _follow(turn: Turn, hero: Hero, order: Move, route: Route) -> None:
    friend = turn.heroes.get(order.escort)
    body_to_fetch = turn.heroes.get(order.carry)
    # A friend fetched from another hex brings his own chariot along.
    two_chariots = route.riding and friend is not None and friend.hex != hero.hex
    turn.moved.add(hero.id)
    if route.riding and any(leg.goes_anywhere for leg in route.legs):
        turn.parked[hero.hex] -= 1
    if friend:
        turn.moved.add(friend.id)
        if two_chariots:
            turn.parked[friend.hex] -= 1
        drop_body(turn, hero)
    hauling = ""
    for leg in route.legs:
        if hauling and leg.hauled != hauling:
            drop_body(turn, hero)
            hauling = ""
        if not leg.party:
            _drive_empty(turn, leg)
            continue
        if hero.carrying and leg.goes_anywhere:
            turn.moved.add(hero.carrying)
        walk(turn, leg.party, leg.path, Pace.MOVE, _chariots_on(leg, route.riding, two_chariots))
        if leg.hauled:
            if not hauling:
                take_up(turn, hero, turn.heroes[leg.hauled])
            hauling = leg.hauled
        elif body_to_fetch and body_to_fetch.hex == hero.hex:
            take_up(turn, hero, body_to_fetch)
            body_to_fetch = None
        if order.drop and order.drop_at == hero.hex and not body_to_fetch:
            drop_body(turn, hero)
    if order.drop:
        drop_body(turn, hero)


def _chariots_on(leg: Leg, riding: bool, two_chariots: bool) -> int:
    if not riding:
        return 0
    friend_is_along = len(leg.party) > 1
    return 2 if two_chariots and friend_is_along else 1


def _drive_empty(turn: Turn, leg: Leg) -> None:
    if leg.goes_anywhere:
        move_chariot(turn, turn.side, leg.path[0], leg.path[-1])
        turn.record(Drove(turn.side, leg.path))

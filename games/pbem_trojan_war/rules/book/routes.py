"""Zones of control, and where a hero or chariot can get to."""

from collections.abc import Sequence, Set
from functools import lru_cache
from typing import NamedTuple

from pbem_trojan_war.rules.box.board import Board
from pbem_trojan_war.rules.box.terms import Condition, Hex, Side
from pbem_trojan_war.rules.position.battle import Battle, exerts_zone
from pbem_trojan_war.rules.position.state import Hero

_LEAVING_A_ZONE = 2


class Zones(NamedTuple):
    """What the enemy does to one side's movement."""

    held: Set[Hex]
    primary: Set[Hex]
    slow: Set[Hex]
    """In a primary or a secondary zone."""
    guarded: Set[Hex]
    """In the primary zone of an enemy on his wall, so not to be climbed."""


class Ground(NamedTuple):
    """The map as one party finds it."""

    closed: Set[Hex]
    slow: Set[Hex]
    wall: Set[Hex]
    guarded: Set[Hex]
    exits: Set[Hex]


class Reach(NamedTuple):
    cost: dict[Hex, int]
    """Of the cheapest way to each hex in reach. Climbing a wall and being evacuated take all that is left."""
    previous: dict[Hex, Hex]

    def path(self, hex: Hex) -> tuple[Hex, ...]:
        """From the start to the hex, both included."""
        path = [hex]
        while path[-1] in self.previous:
            path.append(self.previous[path[-1]])
        return tuple(reversed(path))


def zones_against(battle: Battle, side: Side, party: Sequence[Hero] = ()) -> Zones:
    """`party` is about to move, so it screens nothing."""
    enemies = tuple((hero.hex, exerts_zone(hero), hero.normal) for hero in battle.in_play(side.enemy))
    zones, routes = _unscreened(battle.board, battle.walls(), battle.wall(side.enemy), enemies)
    leaving = {hero.id for hero in party}
    screens = {
        hex
        for hex in zones.primary & battle.occupants.keys()
        if any(hero.side is side and hero.id not in leaving for hero in battle.occupants[hex])
    }
    behind = {far for hex in screens for far in battle.board.neighbours[hex] if far in routes}
    screened = {far for far in behind if routes[far] <= screens}
    return zones._replace(slow=zones.slow - screened) if screened else zones


@lru_cache(maxsize=4)
def _unscreened(
    board: Board, walls: frozenset[Hex], own_wall: frozenset[Hex], heroes: tuple[tuple[Hex, bool, bool], ...]
) -> tuple[Zones, dict[Hex, set[Hex]]]:
    """Their zones, and for each hex that is only in secondary zones, the hexes through which those reach it."""
    primary = frozenset(near for hex, exerts, _ in heroes if exerts for near in board.neighbours[hex])
    guarded = frozenset(
        near for hex, exerts, _ in heroes if exerts and hex in own_wall for near in board.neighbours[hex]
    )
    routes: dict[Hex, set[Hex]] = {}
    for hex in (hex for hex, exerts, normal in heroes if exerts and normal):
        for far, *middles in board.secondary(hex):
            through = [middle for middle in middles if hex in walls or middle not in walls]
            if through and far not in primary:
                routes.setdefault(far, set()).update(through)
    return Zones(frozenset(hex for hex, _, _ in heroes), primary, primary.union(routes), guarded), routes


def ground_for(battle: Battle, side: Side, party: Sequence[Hero], riding: bool, zones: Zones) -> Ground:
    """An empty chariot has no party."""
    escorted = any(hero.normal for hero in party)
    bold = escorted or (party and not any(hero.needs_escort for hero in party))
    wall = battle.wall(side.enemy)
    closed = set(zones.held).union(*map(battle.barred, party), () if bold else zones.primary, wall if riding else ())
    leaves = party and party[0].condition is Condition.WOUNDED
    return Ground(closed, zones.slow, wall, zones.guarded, battle.board.home[side] if leaves else frozenset())


def search(battle: Battle, ground: Ground, start: Hex, points: int, goal: Hex = 0) -> Reach:
    """With a goal, stops as soon as the cheapest way to it is known."""
    closed, slow, wall, guarded, exits = ground
    neighbours = battle.board.neighbours
    cost = {start: 0}
    previous: dict[Hex, Hex] = {}
    by_cost: list[list[Hex]] = [[start], *([] for _ in range(points))]
    for spent, hexes in enumerate(by_cost):
        if cost.get(goal, points + 1) <= spent:
            break
        for hex in hexes:
            step = spent + 1 + (_LEAVING_A_ZONE if hex in slow else 0)
            if step > points or cost[hex] < spent:
                continue
            for near in neighbours[hex]:
                if near in closed or (near in cost and cost[near] <= step):
                    continue
                climbs = near in wall and hex not in wall
                total = points if climbs or near in exits else step
                if not (climbs and near in guarded) and total < cost.get(near, points + 1):
                    cost[near], previous[near] = total, hex
                    by_cost[total].append(near)
    return Reach(cost, previous)


def allowance(battle: Battle, hero: Hero, riding: bool) -> int:
    return battle.components.chariot_move if riding else battle.card(hero).move


def reach(battle: Battle, hero: Hero, riding: bool | None = None, zones: Zones | None = None) -> Reach:
    """Where he can go alone; by chariot if one is in his hex, unless `riding` says otherwise.

    For an estimate of many heroes' reach, pass the same `zones` for all.
    """
    riding = battle.riding(hero) if riding is None else riding
    ground = ground_for(battle, hero.side, [hero], riding, zones or zones_against(battle, hero.side, [hero]))
    return search(battle, ground, hero.hex, allowance(battle, hero, riding))

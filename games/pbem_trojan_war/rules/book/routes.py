"""Zones of control, the ground that is open to a mover, and how far his Movement Allowance takes him over it."""

from collections.abc import Mapping, Sequence, Set
from functools import lru_cache
from typing import NamedTuple

from pbem_trojan_war.rules.box.board import Board
from pbem_trojan_war.rules.box.errata import Mend
from pbem_trojan_war.rules.box.terms import Condition, God, Hex, Side
from pbem_trojan_war.rules.position.battle import Battle, has_zone
from pbem_trojan_war.rules.position.state import Hero

_ENTERING_A_HEX = 1
_LEAVING_A_ZONE = 2

_Standing = tuple[Hex, Condition, tuple[God, ...]]
"""All of a hero that shapes his zones."""


class Zones(NamedTuple):
    """What the enemy does to one side's movement."""

    held: frozenset[Hex]
    """Occupied by a living enemy."""
    primary: frozenset[Hex]
    slow: frozenset[Hex]
    """In a primary or a secondary zone."""
    guarded: frozenset[Hex]
    """In the primary zone of an enemy on his wall, so not to be climbed."""


class Ground(NamedTuple):
    """The map as one party finds it. A party is the heroes who move together, and an empty chariot has none."""

    closed: frozenset[Hex]
    """Never to be entered."""
    slow: frozenset[Hex]
    """Dearer to leave."""
    enemy_wall: frozenset[Hex]
    guarded: frozenset[Hex]
    """Where the enemy's wall can't be climbed."""
    exits: frozenset[Hex]
    """Where the party's leader would be evacuated."""


class Reach(NamedTuple):
    cost: Mapping[Hex, int]
    """Of the cheapest way to each hex in reach. Climbing a wall and being evacuated take all that is left."""
    previous: Mapping[Hex, Hex]

    def path(self, hex: Hex) -> tuple[Hex, ...]:
        """From the start to the hex, both included."""
        path = [hex]
        while path[-1] in self.previous:
            path.append(self.previous[path[-1]])
        return tuple(reversed(path))


def reach(battle: Battle, hero: Hero, riding: bool | None = None, zones: Zones | None = None) -> Reach:
    """Where a hero can go alone: by chariot if one is in his hex, unless `riding` says otherwise.

    For an estimate of many heroes' reach, pass the same `zones` for all.
    """
    if riding is None:
        riding = battle.riding(hero)
    if zones is None:
        zones = zones_against(battle, hero.side, [hero])
    ground = ground_for(battle, hero.side, [hero], riding, zones)
    return search(battle, ground, hero.hex, allowance(battle, hero, riding))


def allowance(battle: Battle, hero: Hero, riding: bool) -> int:
    return battle.components.chariot_move if riding else battle.card(hero).move


# Zones of control


def zones_against(battle: Battle, side: Side, party: Sequence[Hero] = ()) -> Zones:
    """The zones of the side's enemies. `party` is about to move, so it screens nothing."""
    enemies = [hero for stack in battle.occupants.values() for hero in stack if hero.side is not side]
    standing = tuple([(enemy.hex, enemy.condition, enemy.gods) for enemy in enemies])
    zones, secondary = _unscreened_zones(battle.board, battle.walls(), battle.wall(side.enemy), standing)
    screens = _screens(battle, side, party, zones.primary)
    behind_screens = {far for hex in screens for far in battle.board.neighbours[hex] if far in secondary}
    screened = {far for far in behind_screens if secondary[far].issubset(screens)}
    return zones._replace(slow=zones.slow - screened) if screened else zones


def _screens(battle: Battle, side: Side, party: Sequence[Hero], primary: frozenset[Hex]) -> set[Hex]:
    """Where the side's heroes stop an enemy's zone, which reaches their hex but not the one behind."""
    leaving = {hero.id for hero in party}
    return {
        hex
        for hex in primary.intersection(battle.occupants)
        for hero in battle.occupants[hex]
        if hero.side is side and hero.id not in leaving
    }


# The enemy stays put while a side moves, so all of its moves can share this work.
@lru_cache(maxsize=4)
def _unscreened_zones(
    board: Board, walls: frozenset[Hex], enemy_wall: frozenset[Hex], enemies: tuple[_Standing, ...]
) -> tuple[Zones, Mapping[Hex, set[Hex]]]:
    """The zones as they would be with no hero in their way, and how the secondary ones get where they do."""
    held = [hex for hex, _, _ in enemies]
    with_primary = [(hex, condition) for hex, condition, gods in enemies if has_zone(condition, gods)]
    primary_from = [hex for hex, _ in with_primary]
    secondary_from = [hex for hex, condition in with_primary if condition is Condition.NORMAL]
    primary = frozenset(near for hex in primary_from for near in board.neighbours[hex])
    guarded = frozenset(near for hex in primary_from if hex in enemy_wall for near in board.neighbours[hex])
    secondary = _secondary_zones(board, walls, secondary_from, primary)
    return Zones(frozenset(held), primary, primary.union(secondary), guarded), secondary


def _secondary_zones(
    board: Board, walls: Set[Hex], enemy_hexes: Sequence[Hex], primary: Set[Hex]
) -> dict[Hex, set[Hex]]:
    """Each hex that is only in secondary zones, with the hexes through which they reach it."""
    reached_through: dict[Hex, set[Hex]] = {}
    for hex in enemy_hexes:
        on_a_wall = hex in walls
        for far, *between in board.secondary(hex):
            if far in primary:
                continue
            through = between if on_a_wall else [near for near in between if near not in walls]
            if through:
                reached_through.setdefault(far, set()).update(through)
    return reached_through


# The ground, and the cost of crossing it


def ground_for(battle: Battle, side: Side, party: Sequence[Hero], riding: bool, zones: Zones) -> Ground:
    enemy_wall = battle.wall(side.enemy)
    closed = zones.held
    for hero in party:
        if barred := battle.barred(hero):
            closed |= barred
    if not _may_enter_primary_zones(party):
        closed |= zones.primary
    if riding and Mend.CHARIOT_ON_WALL not in battle.errata:
        closed |= enemy_wall
    unclimbable = enemy_wall if riding else zones.guarded
    led_by_wounded = bool(party) and party[0].condition is Condition.WOUNDED
    exits = battle.board.home[side] if led_by_wounded else frozenset()
    return Ground(closed, zones.slow, enemy_wall, unclimbable, exits)


def _may_enter_primary_zones(party: Sequence[Hero]) -> bool:
    """An empty chariot may not, nor may a Panicked or Wounded hero without a Normal escort."""
    if not party:
        return False
    has_escort = any(hero.normal for hero in party)
    return has_escort or not any(hero.needs_escort for hero in party)


def cost_of_step(ground: Ground, start: Hex) -> int:
    return _ENTERING_A_HEX + (_LEAVING_A_ZONE if start in ground.slow else 0)


def search(battle: Battle, ground: Ground, start: Hex, points: int, goal: Hex = 0) -> Reach:
    """Spreads out from the start, cheapest hexes first. With a goal, it stops once the best way there is known."""
    return _search(battle.board, ground, start, points, goal)


# A move is suggested, checked and played, and a hero's reach is wanted for the report and for the order page.
@lru_cache(maxsize=512)
def _search(board: Board, ground: Ground, start: Hex, points: int, goal: Hex) -> Reach:
    closed, slow, enemy_wall, guarded, exits = ground
    neighbours = board.neighbours
    # What a way to each hex must cost less than. Most steps fail this test, and a list answers soonest.
    to_beat = [points + 1] * (board.last_hex + 1)
    for hex in (*closed, start):
        to_beat[hex] = 0
    cost = {start: 0}
    previous: dict[Hex, Hex] = {}
    hexes_costing: list[list[Hex]] = [[] for _ in range(points + 1)]
    hexes_costing[0].append(start)
    for spent, hexes in enumerate(hexes_costing[:points]):
        if goal in cost and cost[goal] <= spent:
            break
        for hex in hexes:
            if to_beat[hex] < spent:
                continue  # A cheaper way here was found after this one.
            after_step = spent + _ENTERING_A_HEX
            if hex in slow:
                after_step += _LEAVING_A_ZONE
            if after_step > points:
                continue
            for near in neighbours[hex]:
                if after_step >= to_beat[near]:
                    continue
                # This is `walls.climbs`, spelt out because the computer spends much of its time in this loop.
                climbs = near in enemy_wall and hex not in enemy_wall
                if climbs and near in guarded:
                    continue
                total = points if climbs or near in exits else after_step
                if total < to_beat[near]:
                    cost[near] = to_beat[near] = total
                    previous[near] = hex
                    hexes_costing[total].append(near)
    return Reach(cost, previous)

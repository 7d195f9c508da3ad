"""Turns what a player wants into the hex that does it best, without stacking heroes by accident."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem_trojan_war.rules.book.routes import Reach
from pbem_trojan_war.rules.box.terms import Hex, Side, illegal
from pbem_trojan_war.rules.position.battle import Battle, Turn
from pbem_trojan_war.rules.position.orders import Aim, Goal
from pbem_trojan_war.rules.position.state import Hero


class Landing(NamedTuple):
    """Lower is better."""

    crowded: bool
    short_by: int
    shared: bool
    cost: int
    hex: Hex


def wanted(battle: Battle, hero: Hero, goal: Goal) -> frozenset[Hex]:
    """The hexes that would wholly meet the goal."""
    board = battle.board
    match goal.aim:
        case Aim.STAY:
            return frozenset()
        case Aim.HOME:
            return board.home[hero.side]
        case Aim.SHIPS:
            return battle.ships() or board.ships
        case Aim.TROY:
            return board.behind[Side.TROJANS]
        case Aim.ADVANCE:
            return frozenset(hex for enemy in battle.in_play(hero.side.enemy) for hex in board.neighbours[enemy.hex])
        case Aim.FORWARD | Aim.BACK:
            column, row = divmod(hero.hex, 100)
            way = 1 if (goal.aim is Aim.FORWARD) == (hero.side is Side.GREEKS) else -1
            return frozenset({column * 100 + max(1, min(board.rows, row + way * (goal.steps or board.rows)))})
    centre = spot(battle, goal)
    if not centre:
        raise illegal(f"{battle.name(battle.heroes[goal.hero])} is not on the map.", "Name a hex or another hero.")
    return frozenset(board.neighbours[centre] if goal.aim is Aim.NEXT_TO else (centre,))


def spot(battle: Battle, goal: Goal) -> Hex:
    return battle.heroes[goal.hero].hex if goal.hero else goal.hex


def is_free(turn: Turn, hex: Hex, party: Sequence[Hero]) -> bool:
    here = turn.at(hex)
    return hex not in turn.spoken_for and (not here or all(any(hero is own for own in party) for hero in here))


def landing(turn: Turn, party: Sequence[Hero], goal: Goal, aims: frozenset[Hex], reach: Reach) -> Landing:
    """Only an exact hex, or getting home, matters more than having a hex to oneself."""
    may_share = goal.aim in (Aim.TO, Aim.HOME)
    hexes = [hex for hex in aims if hex in reach.cost and (may_share or is_free(turn, hex, party))]
    if hexes:
        return min(Landing(False, 0, not is_free(turn, hex, party), reach.cost[hex], hex) for hex in hexes)
    start, short_by = next(iter(reach.cost)), turn.board.distances(aims)
    nearest = sorted((short_by[hex], cost, hex) for hex, cost in reach.cost.items())
    for distance, cost, hex in nearest:
        if is_free(turn, hex, party) and (not goal.steps or turn.board.distance(start, hex) <= goal.steps):
            return Landing(False, distance, False, cost, hex)
    return Landing(True, short_by[start], True, 0, start)

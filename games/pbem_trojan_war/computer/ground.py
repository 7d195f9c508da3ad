"""What the ground itself is worth to a side: where its army is drawn, and the hexes to stand on."""

from collections.abc import Mapping, Set
from enum import Enum, auto
from statistics import median_low

from pbem_trojan_war.computer import aims
from pbem_trojan_war.computer.doctrine import Doctrine
from pbem_trojan_war.rules.book.points import ransom
from pbem_trojan_war.rules.book.routes import Zones
from pbem_trojan_war.rules.box.terms import Condition, Hex, Side
from pbem_trojan_war.rules.position.battle import Battle
from pbem_trojan_war.rules.scenarios.campaign import LAST_BATTLE

# Points for each hex nearer.
_TO_GAP = 0.5
_TO_WALL = 0.25
_TO_INTRUDER = 0.4
_TO_ARMY = 0.4

_ARMY_RADIUS = 5
_STORMS_AT = 1.25
_STORMS_IN_WAR_AT = {Side.GREEKS: 1.12, Side.TROJANS: 1.3}
_HOLDS_AT = 0.95
"""Its strength over the enemy's."""
_WALL_THREATENED_AT = 6

# Points for a threatened hex of its own wall, and then shares of what is at stake.
_ON_WALL = 4
_OVER_WALL = 0.3
_ON_SHIP = 0.5
_ON_BODY = 0.2


class Stance(Enum):
    FIGHT = auto()
    STORM = auto()
    HOLD = auto()
    WAIT = auto()
    STAND = auto()


def stance(battle: Battle, side: Side, doctrine: Doctrine) -> Stance:
    """Where both sides have something behind their walls to lose, only the clearly stronger goes for the other's."""
    prize, ward = aims.prize_for(battle, side), aims.prize_for(battle, side.enemy)
    own, theirs = aims.strength(battle, side), aims.strength(battle, side.enemy)
    last_chance = side is Side.GREEKS and battle.state.campaign and battle.state.number >= LAST_BATTLE - 1
    if doctrine.keeps_ranks and not (prize or ward) and aims.is_winning_without_a_fight(battle, side):
        return Stance.STAND
    if prize and (not ward or last_chance or own > _storms_at(battle, side) * theirs):
        return Stance.STORM
    if ward and (not prize or (doctrine.holds_wall and own < _HOLDS_AT * theirs)):
        return Stance.HOLD
    return Stance.WAIT if doctrine.keeps_ranks and aims.is_winning(battle, side) else Stance.FIGHT


def _storms_at(battle: Battle, side: Side) -> float:
    """Troy wins a war that nobody wins, so in the campaign it is for the Greeks to take risks."""
    if not battle.state.campaign:
        return _STORMS_AT
    return _STORMS_IN_WAR_AT[side]


def steps_to_enemy(battle: Battle, side: Side) -> Mapping[Hex, int]:
    hexes = frozenset(enemy.hex for enemy in battle.in_play(side.enemy))
    return battle.board.distances(hexes or battle.board.home[side.enemy])


def pull(battle: Battle, side: Side, posture: Stance, zones: Zones, to_enemy: float) -> dict[Hex, float]:
    """Draws the army together and toward the enemy; then on to a gap in his wall, or back to its own."""
    board = battle.board
    if posture in (Stance.STORM, Stance.WAIT):
        to_enemy /= 2
    elif posture is Stance.STAND:
        to_enemy = 0
    value = {hex: -to_enemy * max(2, steps) for hex, steps in steps_to_enemy(battle, side).items()}

    def draw(steps: Mapping[Hex, int], weight: float, near_enough: int = 0) -> None:
        for hex in value:
            value[hex] -= weight * max(near_enough, steps[hex])

    if posture is Stance.STORM and (prize := aims.prize_for(battle, side)):
        draw(_steps_by_way_of_a_gap(battle, side, prize.hexes, zones), _TO_GAP)
    elif posture is Stance.HOLD:
        draw(board.distances(board.within[side]), _TO_WALL)
    elif army := [hero.hex for hero in battle.in_play(side) if hero.normal]:
        centre = 100 * median_low(hex // 100 for hex in army) + median_low(hex % 100 for hex in army)
        draw(board.distances(frozenset({centre})), _TO_ARMY, _ARMY_RADIUS)
    able = (enemy for enemy in battle.in_play(side.enemy) if enemy.condition is not Condition.WOUNDED)
    intruders = board.within[side].intersection(enemy.hex for enemy in able)
    if intruders and aims.prize_for(battle, side.enemy):
        draw(board.distances(intruders), _TO_INTRUDER)
    return value


def _steps_by_way_of_a_gap(battle: Battle, side: Side, goal: frozenset[Hex], zones: Zones) -> dict[Hex, int]:
    board, wall = battle.board, battle.wall(side.enemy)
    gaps = frozenset(wall - zones.guarded - zones.held)
    to_gap, to_goal = board.distances(gaps or wall or goal), board.distances(goal)
    beyond = max((to_goal[hex] for hex in wall), default=0)
    return {hex: steps if hex in board.within[side.enemy] else to_gap[hex] + beyond for hex, steps in to_goal.items()}


def posts(battle: Battle, side: Side, in_enemy_reach: Set[Hex]) -> dict[Hex, float]:
    """What a Normal hero gains by guarding the slain, barring the enemy's way, or holding what his side plays for."""
    value: dict[Hex, float] = {}
    if aims.points_count(battle):
        value |= {body.hex: _ON_BODY * ransom(battle, body) for body in battle.bodies() if body.hex in in_enemy_reach}
    if ward := aims.prize_for(battle, side.enemy):
        to_enemy = steps_to_enemy(battle, side)
        value |= {hex: _ON_WALL for hex in battle.wall(side) if to_enemy[hex] <= _WALL_THREATENED_AT}
        value |= dict.fromkeys(_guarding(battle, side, ward.hexes, in_enemy_reach), _ON_SHIP * ward.value)
    if prize := aims.prize_for(battle, side):
        value |= dict.fromkeys(battle.board.within[side.enemy], _OVER_WALL * prize.value)
        value |= dict.fromkeys(prize.hexes, prize.value)
    return value


def _guarding(battle: Battle, side: Side, warded: Set[Hex], in_enemy_reach: Set[Hex]) -> set[Hex]:
    """A ship is guarded by standing on it, or beside the enemy who has got there first."""
    ships = set(warded & battle.ships())
    boarded = ships.intersection(enemy.hex for enemy in battle.in_play(side.enemy) if enemy.normal)
    return (ships & set(in_enemy_reach)).union(*(battle.board.neighbours[ship] for ship in boarded))

"""Walls: climbing them, defending them, and the fall of the Sea Wall."""

from collections.abc import Set

from pbem_trojan_war.rules.box.terms import Hex, Side
from pbem_trojan_war.rules.position.battle import Battle, Turn, exerts_zone
from pbem_trojan_war.rules.position.events import SeaWallFell
from pbem_trojan_war.rules.position.state import Mark

SEA_WALL_FALLS_TO = 4


def climbs(wall: Set[Hex], start: Hex, end: Hex) -> bool:
    """Whether the step goes from the ground onto the wall. If the wall is the enemy's, that ends a move."""
    return end in wall and start not in wall


def is_guarded(battle: Battle, hex: Hex, by: Side) -> bool:
    """A wall can't be climbed in the primary zone of a defender who is up on it."""
    wall = battle.wall(by)
    return any(defender.hex in wall and exerts_zone(defender) for defender in battle.around(hex, by))


def wall_bonus(battle: Battle, side: Side, hex: Hex, attacked_from: Hex) -> int:
    """What a hero's own wall adds to his defence against an enemy on the ground."""
    if hex not in battle.wall(side) or attacked_from in battle.walls():
        return 0
    return 3 if side is Side.TROJANS and Mark.PALLADIUM_STOLEN not in battle.state.marks else 2


def fell_sea_wall_if_overrun(turn: Turn) -> None:
    camp = turn.board.within[Side.GREEKS]
    invaders = [hero for hero in turn.in_play(Side.TROJANS) if hero.hex in camp]
    if turn.state.sea_wall and len(invaders) >= SEA_WALL_FALLS_TO:
        turn.state.sea_wall = False
        turn.record(SeaWallFell())

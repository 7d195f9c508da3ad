"""Words for where: behind a hero, on the wall, on the left flank. Left and right are as the board is drawn."""

from collections.abc import Collection

from pbem_trojan_war.rules.box.board import Board
from pbem_trojan_war.rules.box.terms import Hex, Side


def step(board: Board, side: Side, hex: Hex, way: str, steps: int = 1) -> Hex:
    """So many hexes that way, or as far as the edge."""
    column, row = divmod(hex, 100)
    ahead = steps if side is Side.GREEKS else -steps
    across = {"left": -steps, "right": steps}.get(way, 0)
    down = {"forward": ahead, "in front": ahead, "back": -ahead, "behind": -ahead}.get(way, 0)
    return min(max(column + across, 1), board.columns) * 100 + min(max(row + down, 1), board.rows)


def landmark(board: Board, side: Side, place: str, relation: str, enemy_wall: bool = False) -> frozenset[Hex]:
    """The hexes of something on the map, or none if the place is no such thing."""
    owner = side.enemy if enemy_wall else side
    if place in ("wall", "gate"):
        beside = frozenset(near for hex in board.wall[owner] for near in board.neighbours[hex])
        if relation == "behind":
            return beside & board.behind[owner]
        return beside - board.within[owner] if relation == "in front" else board.wall[owner]
    if place == "camp":
        return board.behind[Side.GREEKS]
    return {"ships": board.ships, "troy": board.behind[Side.TROJANS]}.get(place, frozenset())


def column_of(board: Board, places: Collection[str]) -> int:
    """The column that a word such as "left" or "middle" points to, or 0."""
    if "far left" in places:
        return 1
    if "far right" in places:
        return board.columns
    if "left of middle" in places:
        return board.columns // 3 + 1
    if "right of middle" in places:
        return board.columns - board.columns // 3
    if "left" in places:
        return 3
    if "right" in places:
        return board.columns - 2
    return (board.columns + 1) // 2 if "middle" in places or "gate" in places else 0

"""How deep in the enemy's army each hex lies. A hero hurt among his friends gets away; one cut off dies."""

from functools import lru_cache

from pbem_trojan_war.rules.box.board import Board
from pbem_trojan_war.rules.box.terms import Hex, Side
from pbem_trojan_war.rules.position.battle import Battle

DEEPEST = 4
"""Where the armies meet, the depth is half of this."""
CUT_OFF = (0, 0.25, 0.7, 0.95, 1)
"""At each depth, how far a hurt hero is from help."""
STRAYING = (0, 0.06, 0.25, 0.6, 0.9)
"""And what a common soldier can expect to lose by standing there, as a share of his worth."""
_SWAY = (1.0, 1.0, 0.8, 0.6, 0.4, 0.2)
"""How much a common soldier counts at each distance."""
_FIT = (1.0, 0.7, 0.3, 0.0)
"""And in each condition."""
_EMPTY_GROUND = 1.5
"""It is safe, as if this many friends stood there."""
_SAFE, _LOST = 0.2, 0.9
"""The enemy's share of the sway where depth begins, and where it is greatest."""


def depths(battle: Battle) -> dict[Side, dict[Hex, int]]:
    sway = {side: _sway(battle, side) for side in Side}
    return {side: _depths(sway[side], sway[side.enemy]) for side in Side}


def _depths(own: dict[Hex, float], enemy: dict[Hex, float]) -> dict[Hex, int]:
    shares = {hex: theirs / (theirs + own[hex] + _EMPTY_GROUND) for hex, theirs in enemy.items()}
    scale = DEEPEST / (_LOST - _SAFE)
    return {hex: min(DEEPEST, round((share - _SAFE) * scale)) if share > _SAFE else 0 for hex, share in shares.items()}


def _sway(battle: Battle, side: Side) -> dict[Hex, float]:
    sway = dict.fromkeys(battle.board.terrain, 0.0)
    for hero in battle.in_play(side):
        weight = _FIT[hero.condition] * (1 + battle.rank(hero)) / 2
        for hex, share in _surroundings(battle.board, hero.hex):
            sway[hex] += weight * share
    return sway


@lru_cache(1024)
def _surroundings(board: Board, centre: Hex) -> list[tuple[Hex, float]]:
    rings = board.rings(centre, len(_SWAY) - 1)
    return [(hex, share) for share, ring in zip(_SWAY, rings, strict=True) for hex in ring]

"""Sets of hexes as the bits of one number, so that a whole army's reach can be found many times in a turn."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from pbem_trojan_war.rules.box.board import Board
from pbem_trojan_war.rules.box.terms import Hex

HexSet = int

_STEP_OUT_OF_A_ZONE = 3


class Going(NamedTuple):
    """The ground as one side's movers find it."""

    open: HexSet
    """Not held by an enemy."""
    primary: HexSet
    slow: HexSet
    wall: HexSet
    """The enemy's."""
    gaps: HexSet
    """Where that wall can be climbed."""


class Grid:
    """Each row is slid half a hex along the one before, so that a step in any direction is a shift of the bits."""

    def __init__(self, board: Board) -> None:
        self._width = board.columns + 2
        places = {hex: hex % 100 * self._width + hex // 100 - (hex % 100 + 1) // 2 for hex in board.terrain}
        self._hexes = {place + 1: hex for hex, place in places.items()}
        self.bit = {hex: 1 << place for hex, place in places.items()}
        self.all = self.of(board.terrain)
        self.ring = {hex: self.of(near) for hex, near in board.neighbours.items()}

    def of(self, hexes: Iterable[Hex]) -> HexSet:
        found = 0
        for hex in hexes:
            found |= self.bit[hex]
        return found

    def hexes(self, hexes: HexSet) -> Iterator[Hex]:
        while hexes:
            hex = self._hexes[hexes.bit_length()]
            yield hex
            hexes ^= self.bit[hex]

    def spread(self, hexes: HexSet) -> HexSet:
        """The hexes and all their neighbours."""
        left, right = hexes | hexes >> 1, hexes | hexes << 1
        return (left | right | left << self._width | right >> self._width) & self.all

    def waves(self, start: HexSet, points: int, going: Going, riding: bool) -> list[HexSet]:
        """The hexes first reached at each cost, from nothing up to `points`, as `routes.search` finds them."""
        width, slow = self._width, going.slow
        climbs = not start & going.wall
        unseen = (going.open & ~going.wall if climbs or riding else going.open) | start
        waves = [start] + [0] * (points + _STEP_OUT_OF_A_ZONE)
        touched = 0
        for spent in range(points):
            wave = waves[spent] = waves[spent] & unseen
            if not wave:
                continue
            unseen ^= wave
            # `spread` is spelt out, because the master spends much of its time in this loop.
            if slowed := wave & slow:
                wave ^= slowed
                if spent + _STEP_OUT_OF_A_ZONE <= points:
                    left, right = slowed | slowed >> 1, slowed | slowed << 1
                    near = left | right | left << width | right >> width
                    waves[spent + _STEP_OUT_OF_A_ZONE] |= near
                    touched |= near
            if wave:
                left, right = wave | wave >> 1, wave | wave << 1
                near = left | right | left << width | right >> width
                waves[spent + 1] |= near
                touched |= near
        waves[points] &= unseen
        if climbs and not riding:
            waves[points] |= touched & going.gaps
        return waves[: points + 1]

    def reach(self, start: HexSet, points: int, going: Going, riding: bool) -> HexSet:
        return sum(self.waves(start, points, going, riding))

    def going(self, held: HexSet, able: HexSet, normal: HexSet, screens: HexSet, wall: HexSet, walls: HexSet) -> Going:
        """Against enemies in `held`, of whom the `able` have a primary zone and the `normal` a secondary one too."""
        primary = self.spread(able)
        through = self.spread(normal & ~walls) & ~walls | self.spread(normal & walls)
        slow = primary | self.spread(through & ~screens)
        return Going(self.all & ~held, primary, slow, wall, wall & ~held & ~self.spread(able & wall))


@lru_cache(4)
def grid_of(board: Board) -> Grid:
    return Grid(board)

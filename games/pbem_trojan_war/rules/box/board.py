"""The map: hexes that stand on a point, with even rows set half a hex to the right."""

from collections.abc import Collection, Iterable, Mapping
from enum import StrEnum
from functools import cached_property

from pbem_trojan_war.rules.box.terms import Hex, Side

_DIRECTIONS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


class Terrain(StrEnum):
    SHIP = "S"
    CAMP = "C"
    SEA_WALL = "W"
    LINE_G = "G"
    PLAIN = "."
    LINE_T = "T"
    TROY_WALL = "X"
    TROY = "I"


_MOST_DISTANCES_KEPT = 200
"""Each is as large as the map, and a listener keeps its board for months."""


def _axial(hex: Hex) -> tuple[int, int]:
    column, row = divmod(hex, 100)
    return column - (row + 1) // 2, row


def _nearest(q: float, r: float) -> tuple[int, int]:
    s = -q - r
    whole_q, whole_r, whole_s = round(q), round(r), round(s)
    off_q, off_r, off_s = abs(whole_q - q), abs(whole_r - r), abs(whole_s - s)
    if off_q > off_r and off_q > off_s:
        return -whole_r - whole_s, whole_r
    return (whole_q, -whole_q - whole_s) if off_r > off_s else (whole_q, whole_r)


class Board:
    def __init__(self, terrain: Mapping[Hex, Terrain]) -> None:
        self.terrain = terrain
        self.last_hex = max(terrain)
        self.columns, self.rows = divmod(self.last_hex, 100)
        self._axial = {hex: _axial(hex) for hex in terrain}
        self._hex = {axial: hex for hex, axial in self._axial.items()}
        self.neighbours = {
            hex: tuple(near for dq, dr in _DIRECTIONS if (near := self._hex.get((q + dq, r + dr))))
            for hex, (q, r) in self._axial.items()
        }
        self.ships = self._of(Terrain.SHIP)
        self.wall = {Side.GREEKS: self._of(Terrain.SEA_WALL), Side.TROJANS: self._of(Terrain.TROY_WALL)}
        self.both_walls = self.wall[Side.GREEKS] | self.wall[Side.TROJANS]
        self.behind = {Side.GREEKS: self.ships | self._of(Terrain.CAMP), Side.TROJANS: self._of(Terrain.TROY)}
        self.within = {side: self.wall[side] | self.behind[side] for side in Side}
        """On or behind the side's wall."""
        self.line = {Side.GREEKS: self._of(Terrain.LINE_G), Side.TROJANS: self._of(Terrain.LINE_T)}
        last_row = {Side.GREEKS: 1, Side.TROJANS: self.rows}
        self.home = {side: frozenset(h for h in self.behind[side] if h % 100 == last_row[side]) for side in Side}
        """The side's last row, behind its wall."""
        self._distances: dict[frozenset[Hex], dict[Hex, int]] = {}
        self._secondary: dict[Hex, tuple[tuple[Hex, Hex, Hex], ...]] = {}
        self._between: dict[tuple[Hex, Hex], tuple[tuple[Hex, Hex], ...]] = {}

    @cached_property
    def rear(self) -> dict[Side, frozenset[Hex]]:
        """On or behind line G for the Greeks, and line T for the Trojans."""
        return {side: self.line[side].union(self._spread(self.home[side], self.line[side])) for side in Side}

    def distance(self, one: Hex, other: Hex) -> int:
        (q, r), (other_q, other_r) = self._axial[one], self._axial[other]
        return (abs(q - other_q) + abs(r - other_r) + abs(q + r - other_q - other_r)) // 2

    def distances(self, hexes: frozenset[Hex]) -> Mapping[Hex, int]:
        """How far each hex is from the nearest of these, as the crow flies."""
        if hexes not in self._distances:
            if len(self._distances) > _MOST_DISTANCES_KEPT:
                self._distances.clear()
            self._distances[hexes] = self._spread(hexes)
        return self._distances[hexes]

    def rings(self, centre: Hex, farthest: int) -> list[set[Hex]]:
        """The hexes at each distance, from 0."""
        rings = [{centre}]
        for _ in range(farthest):
            rings.append({near for edge in rings[-1] for near in self.neighbours[edge]}.difference(*rings[-2:]))
        return rings

    def secondary(self, hex: Hex) -> tuple[tuple[Hex, Hex, Hex], ...]:
        """Each hex two away, with the two hexes between: the same one twice where there is only one."""
        if hex not in self._secondary:
            middles: dict[Hex, list[Hex]] = {}
            for near in self.neighbours[hex]:
                for far in self.neighbours[near]:
                    if far != hex and far not in self.neighbours[hex]:
                        middles.setdefault(far, []).append(near)
            self._secondary[hex] = tuple((far, between[0], between[-1]) for far, between in middles.items())
        return self._secondary[hex]

    def between(self, one: Hex, other: Hex) -> tuple[tuple[Hex, Hex], ...]:
        """What lies left and right of the line from centre to centre: the same hex, unless it runs along a side."""
        if (one, other) not in self._between:
            self._between[one, other] = self._trace(one, other)
        return self._between[one, other]

    def _trace(self, one: Hex, other: Hex) -> tuple[tuple[Hex, Hex], ...]:
        (q, r), (other_q, other_r) = self._axial[one], self._axial[other]
        steps = self.distance(one, other)

        def beside(step: int, nudge: float) -> Hex:
            part = step / steps
            return self._hex.get(_nearest(q + (other_q - q) * part + nudge, r + (other_r - r) * part + 2 * nudge), 0)

        return tuple((beside(step, 1e-4), beside(step, -1e-4)) for step in range(1, steps))

    def _of(self, kind: Terrain) -> frozenset[Hex]:
        return frozenset(hex for hex, terrain in self.terrain.items() if terrain is kind)

    def _spread(self, starts: Iterable[Hex], fence: Collection[Hex] = ()) -> dict[Hex, int]:
        steps = dict.fromkeys(starts, 0)
        queue = list(steps)
        for hex in queue:
            for near in self.neighbours[hex]:
                if near not in steps and near not in fence:
                    steps[near] = steps[hex] + 1
                    queue.append(near)
        return steps

"""Improves a whole turn's plan by one small change after another, keeping each that the sand table finds better."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Self

from pbem_trojan_war.computer.search.pieces import Station
from pbem_trojan_war.computer.search.sandtable import Layout, SandTable
from pbem_trojan_war.rules.box.terms import Hex

_WORTH_A_CHANGE = 0.1
"""In points. A smaller gain would only lengthen the orders."""
_ATTACKS_TRIED = (0, 1, 4, 7)
_HEXES_TRIED = (0, 1, 3, 4)
"""In each round, by Class."""
_VICTIMS_SCREENED = 5

Change = tuple[int, Station]
"""A piece, by its number, and his new station."""


class Evolution:
    def __init__(self, table: SandTable, layout: Layout, rng: Random) -> None:
        self._table, self._pieces, self._grid, self._rng = table, table.pieces, table.grid, rng
        self._movable = [n for n, piece in enumerate(self._pieces) if piece.movable]
        self.layout, self.weight = layout, table.weigh(layout)

    def run(self, trials: int) -> Self:
        for change in islice(self._changes(), trials):
            if layout := self._with(*change):
                self._try(layout)
        return self

    def _try(self, layout: Layout) -> None:
        weight = self._table.weigh(layout)
        if weight.value > self.weight.value + _WORTH_A_CHANGE:
            self.layout, self.weight = layout, weight

    def _changes(self) -> Iterator[Change]:
        """Round after round. Each change is thought of for the plan as it then stands."""
        while self._movable:
            for n in self._movable:
                yield from self._attacks(n)
                yield from self._moves(n)
            yield from self._screens()

    def _attacks(self, n: int) -> Iterator[Change]:
        piece = self._pieces[n]
        for number in {self._early(len(piece.attacks)) for _ in range(_ATTACKS_TRIED[piece.rank]) if piece.attacks}:
            yield n, piece.attacks[number]

    def _moves(self, n: int) -> Iterator[Change]:
        """To the best ground that is out of harm's way, and to good ground anywhere."""
        piece, bit = self._pieces[n], self._grid.bit
        taken = {station.hex for station in self.layout}
        free = [hex for hex in piece.hexes if hex not in taken] or [self.layout[n].hex]
        tries = _HEXES_TRIED[piece.rank]
        if piece.rank > 1 or not piece.hero.normal:
            safe = [hex for hex in piece.hexes if not bit[hex] & self.weight.struck]
            for _ in range((tries + 1) // 2 if safe else 0):
                yield n, Station(safe[self._early(len(safe))])
        if self.layout[n].blow:
            yield n, Station(self.layout[n].hex)
        for _ in range((tries + 1) // 2):
            yield n, Station(free[self._early(len(free))])

    def _screens(self) -> Iterator[Change]:
        """A common soldier steps between a leader and his attacker."""
        victims = sorted(self.weight.victims, key=lambda victim: -victim[1])
        soldiers = [n for n in self._movable if self._pieces[n].rank == 1 and self._pieces[n].hero.normal]
        for _, _, posts in victims[:_VICTIMS_SCREENED]:
            changes: list[Change] = []
            for hex in self._grid.hexes(posts):
                able = [n for n in soldiers if hex in self._pieces[n].hexes and all(n != m for m, _ in changes)]
                if able:
                    changes.append((self._rng.choice(able), Station(hex)))
            yield from changes
            if len(changes) > 1:
                self._try_together(changes)

    def _try_together(self, changes: list[Change]) -> None:
        layout = list(self.layout)
        for n, station in changes:
            if all(other.hex != station.hex for other in layout):
                layout[n] = station
        self._try(layout)

    def _early(self, count: int) -> int:
        """A place in a list that has the best first."""
        return int(count * self._rng.random() ** 3)

    def _with(self, n: int, station: Station) -> Layout | None:
        """Whoever is in the way gives up his hex."""
        layout = list(self.layout)
        if layout[n] == station:
            return None
        left, layout[n] = layout[n].hex, station
        for other in [m for m, theirs in enumerate(layout) if theirs.hex == station.hex and m != n]:
            if not (hex := self._refuge(other, layout, left)):
                return None
            layout[other] = Station(hex)
        return layout

    def _refuge(self, n: int, layout: Layout, left: Hex) -> Hex:
        piece, taken = self._pieces[n], {station.hex for station in layout}
        if left in piece.hexes and left not in taken:
            return left
        near = self._grid.ring[layout[n].hex]
        return next((hex for hex in piece.hexes if self._grid.bit[hex] & near and hex not in taken), 0)

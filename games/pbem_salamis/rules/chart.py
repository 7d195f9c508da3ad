"""The movement board: squares, coast and starting places, and distances by sea."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

COLUMNS = "DEFGHJKLMNQRTUVWYZ"
SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
CORNERS = ((1, -1), (1, 1), (-1, 1), (-1, -1))


def square_at(column: int, row: int) -> str:
    """The name of a square, from its column and row counted from 0."""
    return f"{COLUMNS[column]}{row + 1}"


def cell_of(square: str) -> tuple[int, int]:
    return COLUMNS.index(square[0]), int(square[1:]) - 1


@dataclass(frozen=True, eq=False)
class Chart:
    width: int
    height: int
    water: frozenset[str]
    starts: Mapping[str, str]
    """Each ship's starting square. Persians never leave theirs."""
    throne: str
    names: tuple[tuple[str, str], ...] = ()
    """Squares, and the place names written on them."""

    @cached_property
    def guard(self) -> str:
        return next(
            ship for ship, square in self.starts.items() if ship[0] == "P" and square in self.beside[self.throne]
        )

    @cached_property
    def beside(self) -> dict[str, tuple[str, ...]]:
        """The water that shares a side with each square: where a battle is fought from."""
        return self._neighbours(SIDES)

    @cached_property
    def around(self) -> dict[str, tuple[str, ...]]:
        """The water one move from each square."""
        return self._neighbours(SIDES + CORNERS)

    def _neighbours(self, steps: Iterable[tuple[int, int]]) -> dict[str, tuple[str, ...]]:
        cells = {(x, y): square_at(x, y) for x in range(self.width) for y in range(self.height)}
        return {
            square: tuple(near for dx, dy in steps if (near := cells.get((x + dx, y + dy), "")) in self.water)
            for (x, y), square in cells.items()
        }


@lru_cache(maxsize=256)
def distances(chart: Chart, origins: tuple[str, ...], blocked: frozenset[str]) -> Mapping[str, int]:
    """The moves from the nearest origin to each square that can be reached, nearest first."""
    found = dict.fromkeys(origins, 0)
    queue = list(origins)
    for square in queue:
        for near in chart.around[square]:
            if near not in found and near not in blocked:
                found[near] = found[square] + 1
                queue.append(near)
    return found


def route_to(chart: Chart, moves: Mapping[str, int], end: str) -> tuple[str, ...]:
    """A shortest route by the distances in `moves`, from their origin to `end`, both included."""
    route = [end]
    while left := moves[route[-1]]:
        route.append(next(near for near in chart.around[route[-1]] if moves.get(near) == left - 1))
    return tuple(reversed(route))

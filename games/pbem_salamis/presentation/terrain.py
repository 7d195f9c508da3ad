"""The empty board: sea, coast, grid, place names and the king."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, product

from pbem.engine import Stamp
from pbem.kit import art
from pbem.kit.art import CLAY, GLAZE, SLIP, label, meander
from pbem.kit.svg import Svg, join, tag
from pbem_salamis.rules.chart import COLUMNS, CORNERS, SIDES, Chart, cell_of

CELL = 52
MARGIN = 32
BAND = 26
LEFT, TOP = MARGIN, BAND + MARGIN
GRID = "#d8bf94"

Point = tuple[int, int]


def corner_of(square: str) -> Point:
    column, row = cell_of(square)
    return LEFT + CELL * column, TOP + CELL * row


@lru_cache(maxsize=8)
def terrain(chart: Chart) -> Stamp:
    across, down = CELL * chart.width, CELL * chart.height
    width, height = across + 2 * LEFT, down + 2 * TOP
    water = set(map(cell_of, chart.water))
    grid = "".join(f"M{CELL * column} 0v{down}" for column in range(chart.width))
    grid += "".join(f"M0 {CELL * row}h{across}" for row in range(chart.height))
    coast = "".join(map(_rounded, _shores(water)))
    sea = (
        tag("rect", width=across, height=down, fill=SLIP),
        art.line(grid, GRID, 1.5),
        tag("path", d=f"M0 0H{across}V{down}H0Z{coast}", fill=CLAY, fill_rule="evenodd"),
        art.line(coast, GLAZE, 3),
    )
    parts = (
        tag("rect", width=width, height=height, fill=GLAZE),
        art.placed(LEFT, TOP, *sea, *_groves(chart, water)),
        meander(0, 0, width, BAND),
        meander(0, height - BAND, width, BAND),
        *_coordinates(chart, width, height),
        *(_place_name(chart, square, name) for square, name in chart.names),
    )
    return Stamp(join(parts), width, height)


def _shores(water: set[Point]) -> Iterator[list[Point]]:
    """Each closed line between water and land, as the corners that it passes."""
    edges: set[tuple[Point, Point]] = set()
    for x, y in water:
        corners = ((x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y))
        sides = zip(SIDES, pairwise(corners), strict=True)
        edges.update(edge for (dx, dy), edge in sides if (x + dx, y + dy) not in water)
    onward: dict[Point, list[Point]] = {}
    for start, end in sorted(edges):
        onward.setdefault(start, []).append(end)
    for start in onward:
        shore = [start]
        while onward[shore[-1]]:
            shore.append(onward[shore[-1]].pop())
        if len(shore) > 1:
            yield shore[1:]


def _rounded(shore: list[Point]) -> str:
    """A curve from the middle of each side to the middle of the next."""
    middles = [f"{CELL * (x + u) // 2} {CELL * (y + v) // 2}" for (x, y), (u, v) in pairwise((*shore, shore[0]))]
    bends = (f"Q{CELL * x} {CELL * y} {middle}" for (x, y), middle in zip(shore, middles, strict=True))
    return f"M{middles[-1]}{''.join(bends)}Z"


def _groves(chart: Chart, water: set[Point]) -> Iterator[Svg]:
    """Olives fill the empty land, as a vase painter leaves no field bare."""
    taken = {cell_of(chart.throne)}
    for square, name in chart.names:
        (x, y), reach = cell_of(square), len(name) // 6 + name.isupper()
        taken.update((x + dx, y) for dx in range(-reach, reach + 1))
    for x, y in product(range(chart.width), range(chart.height)):
        inland = all((x + dx, y + dy) not in water for dx, dy in ((0, 0), *SIDES, *CORNERS))
        if inland and (x + y) % 2 == 0 and (x, y) not in taken:
            yield art.placed(CELL * x, CELL * y, art.sprig("#8f4a22"))


def _coordinates(chart: Chart, width: int, height: int) -> Iterator[Svg]:
    for column, y in product(range(chart.width), (TOP - 8, height - TOP + 24)):
        yield label(COLUMNS[column], LEFT + CELL * (column + 0.5), y, 22, SLIP, bold=True)
    for row, x in product(range(chart.height), (LEFT / 2, width - LEFT / 2)):
        yield label(str(row + 1), x, TOP + CELL * (row + 0.5) + 7, 20, SLIP, bold=True)


def _place_name(chart: Chart, square: str, name: str) -> Svg:
    x, y = corner_of(square)
    if name.isupper():
        return label("\u2009".join(name), x + CELL / 2, y + 36, 26, bold=True)
    return label(name, x + CELL / 2, y + 33, 20, "#8a6f45" if square in chart.water else GLAZE)

"""The empty field of any map: the sea, the camp, the plain, both walls and Troy."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache, lru_cache

from pbem.engine import Stamp
from pbem.kit import art
from pbem.kit.art import CLAY, GLAZE, SEA, SLIP, WHITE, WINE, label, line, meander, placed, shape
from pbem.kit.svg import Svg, join, tag
from pbem_trojan_war.presentation import figures
from pbem_trojan_war.presentation.grid import (
    CORNERS,
    RADIUS,
    SEA_BAND,
    TITLE_BAND,
    TOP,
    centre,
    field_size,
    outline,
    piece,
)
from pbem_trojan_war.rules.box.board import Board, Terrain
from pbem_trojan_war.rules.box.terms import Hex, Side, hex_name

KEY_BAND = 24
FILLS = {
    Terrain.SHIP: "#b4cfd0",
    Terrain.CAMP: "#dde2d0",
    Terrain.SEA_WALL: SEA,
    Terrain.LINE_G: "#e5e0c6",
    Terrain.PLAIN: SLIP,
    Terrain.LINE_T: "#f1d8b0",
    Terrain.TROY_WALL: WINE,
    Terrain.TROY: "#f0d29a",
}
_RUBBLE = "#cdd0c0"
_GRID, _NUMBERS = "#cdb285", "#57432d"
_WALLS = (Terrain.SEA_WALL, Terrain.TROY_WALL)


@lru_cache(maxsize=8)
def field(board: Board, sea_wall: bool) -> Stamp:
    width, height = field_size(board)
    kinds = {kind: [hex for hex, terrain in board.terrain.items() if terrain is kind] for kind in Terrain}
    fills = FILLS if sea_wall else FILLS | {Terrain.SEA_WALL: _RUBBLE}
    walls = {hex for kind in _WALLS for hex in kinds[kind] if sea_wall or kind is Terrain.TROY_WALL}
    parts = (
        tag("rect", width=width, height=height, fill=GLAZE),
        meander(0, 0, width, KEY_BAND),
        tag("rect", y=TITLE_BAND, width=width, height=SEA_BAND, fill=CLAY),
        placed(0, TOP - 24, art.waves(width + 44, 30)),
        *(shape(_outlines(hexes), fills[kind], _GRID, 1.2) for kind, hexes in kinds.items() if hexes),
        *(
            placed(*centre(hex), walling(Terrain.SEA_WALL) if sea_wall else _rubble())
            for hex in kinds[Terrain.SEA_WALL]
        ),
        *(placed(*centre(hex), walling(Terrain.TROY_WALL)) for hex in kinds[Terrain.TROY_WALL]),
        line(_border(walls), GLAZE, 2),
        *_ornaments(board, kinds),
        *_numbers(board, walls),
    )
    return Stamp(join(parts), width, height)


def _outlines(hexes: Collection[Hex]) -> str:
    return "".join(outline(*centre(hex)) for hex in hexes)


def _border(hexes: Collection[Hex]) -> str:
    """The sides that belong to only one of the hexes."""
    sides: set[tuple[tuple[int, int], ...]] = set()
    for x, y in map(centre, hexes):
        corners = [(x + dx, y + dy) for dx, dy in CORNERS]
        sides ^= {tuple(sorted((corners[at - 1], corners[at]))) for at in range(len(corners))}
    return "".join(f"M{x} {y}L{to_x} {to_y}" for (x, y), (to_x, to_y) in sorted(sides))


@cache
def walling(kind: Terrain) -> Svg:
    """Stakes for the Sea Wall, and dressed stone for Troy's."""
    if kind is Terrain.SEA_WALL:
        return shape("".join(f"M{x} 21V-11l4.5-8l4.5 8V21z" for x in range(-36, 36, 12)), "#7fa3a8")
    courses = "M-38-20H38M-38-6H38M-38 8H38M-38 22H38M-19-20v14M19-20v14M0-6v14M-19 8v14M19 8v14M0 22v20"
    return line(courses, "#c9765a", 1.4)


def _rubble() -> Svg:
    return line("M-28 18l5-13M-15 19l14-5M6 19l-3-15M15 12l13 7M-12 2l9 4M18 2l8-5", "#8fa39f", 4)


def _ornaments(board: Board, kinds: dict[Terrain, list[Hex]]) -> Iterator[Svg]:
    """Faint, so that nobody takes one for a counter."""
    for side in Side:
        for x, y in map(centre, sorted(board.line[side])):
            yield label(side.label[0], x, y + 14, 26, "#cfc8a6" if side is Side.GREEKS else "#e2bf8a", bold=True)
    huts = "".join(f"M{x - 15} {y + 15}l15-24l15 24h-11l-4-11l-4 11z" for x, y in _scattered(kinds[Terrain.CAMP]))
    temple = "l17-9l17 9zm2 2h30v2h-2v14h4v3h-34v-3h4v-14h-2zm6 2v14h3v-14zm7.500 0v14h3v-14zm7.500 0v14h3v-14z"
    houses = "".join(f"M{x - 17} {y - 3}{temple}" for x, y in _scattered(kinds[Terrain.TROY]))
    yield shape(huts, "#c0cab2")
    yield tag("path", d=houses, fill="#dcb571", fill_rule="evenodd")


def _scattered(hexes: list[Hex]) -> Iterator[tuple[int, int]]:
    """One in three, and no two side by side."""
    return (centre(hex) for hex in hexes if (hex // 100 + hex % 2) % 3 == 0)


def _numbers(board: Board, walls: Collection[Hex]) -> Iterator[Svg]:
    """In the peak of each hex, which counters leave clear."""
    for ink, on_wall in ((_NUMBERS, False), (WHITE, True)):
        rows: defaultdict[int, list[Svg]] = defaultdict(list)
        for hex in board.terrain:
            if (hex in walls) == on_wall:
                x, y = centre(hex)
                rows[y].append(tag("text", hex_name(hex), x=x))
        lines = (tag("g", *texts, transform=f"translate(0 {y - 24.5})") for y, texts in rows.items())
        yield tag("g", *lines, fill=ink, font_size=12.5, text_anchor="middle")


@lru_cache(maxsize=16)
def heading(title: str, width: int) -> Stamp:
    size = min(28, 1.05 * width / len(title))
    return Stamp(label(title.upper(), width / 2, 33, size, CLAY, bold=True), width, TITLE_BAND - KEY_BAND, 0, KEY_BAND)


@cache
def ship(burnt: bool) -> Stamp:
    """Once in its hex, and once on the sea above it, where no counter can hide it."""
    afloat = placed(-36, -RADIUS - SEA_BAND - 2, figures.ship(burnt), scale=1.36)
    return piece(afloat, placed(-26, -22, figures.ship(burnt)), reach=(38, RADIUS + SEA_BAND + 6))


@cache
def open_ground() -> Stamp:
    """Marks a hex in which the side may set up."""
    return piece(tag("circle", cy=3, r=21, fill="none", stroke=CLAY, stroke_width=2.5, stroke_dasharray="6 5"))

"""Where each hex lies in the picture."""

from pbem.engine import Stamp
from pbem.kit.svg import Svg, tag
from pbem_trojan_war.rules.box.board import Board
from pbem_trojan_war.rules.box.terms import Hex

ACROSS, DOWN = 76, 70
"""From one hex's centre to the next, along a row and between rows."""
RADIUS = 46
MARGIN = 10
TITLE_BAND, SEA_BAND = 70, 66
TOP = TITLE_BAND + SEA_BAND
CORNERS = ((0, -46), (38, -24), (38, 24), (0, 46), (-38, 24), (-38, -24))

Point = tuple[int, int]


def centre(hex: Hex) -> Point:
    column, row = divmod(hex, 100)
    return MARGIN + ACROSS * column - ACROSS // 2 * (row % 2), TOP + RADIUS + DOWN * (row - 1)


def field_size(board: Board) -> Point:
    """Of the picture, down to the foot of the last row."""
    return 2 * MARGIN + ACROSS * board.columns + ACROSS // 2, centre(board.rows)[1] + RADIUS + MARGIN


def outline(x: int = 0, y: int = 0) -> str:
    """The path round a hex with this centre."""
    return f"M{x} {y - RADIUS}l38 22v48l-38 22-38-22v-48z"


def piece(*parts: str, reach: Point = (42, 46), details: str = "") -> Stamp:
    """A stamp of shapes drawn about (0, 0), which `reach` no farther than this to either side."""
    x, y = reach
    return Stamp(tag("g", *parts, transform=f"translate({x} {y})"), 2 * x, 2 * y, -x, -y, details)


def put(stamp: Stamp, x: int, y: int, details: str = "") -> Stamp:
    """A piece, moved by this much."""
    return Stamp(stamp.svg, stamp.width, stamp.height, stamp.x + x, stamp.y + y, details)


def flattened(*stamps: Stamp) -> Svg:
    """Stamps as markup, to be part of a larger one."""
    return tag("g", *(tag("g", Svg(stamp.svg), transform=f"translate({stamp.x} {stamp.y})") for stamp in stamps))

"""The look that both boards share: black glaze and added white on red clay, as on a Greek vase."""

import math
from collections.abc import Sequence

from pbem.kit.svg import Svg, join, points, tag

GLAZE = "#1f1712"
CLAY = "#d9803f"
SLIP = "#f3e3c3"
WHITE = "#fffaf0"
WINE = "#8a2a1f"
OCHRE = "#d9a93f"
SEA = "#2f5d6b"


def label(
    text: str,
    x: float,
    y: float,
    size: float,
    fill: str = GLAZE,
    *,
    bold: bool = False,
    anchor: str = "middle",
    halo: str = "",
) -> Svg:
    """Text on the baseline y. The halo is an element of its own, because CairoSVG ignores paint-order."""

    def element(**paint: str | float) -> Svg:
        return tag(
            "text", text, x=x, y=y, font_size=size, font_weight="bold" if bold else None, text_anchor=anchor, **paint
        )

    under = element(fill=halo, stroke=halo, stroke_width=size / 4, stroke_linejoin="round") if halo else ""
    return join((under, element(fill=fill)))


def arrow(path: Sequence[tuple[float, float]], colour: str, width: float = 4, dashed: bool = False) -> Svg:
    """A line through two or more points, with a head on the last."""
    (from_x, from_y), (x, y) = path[-2:]
    angle = math.atan2(y - from_y, x - from_x)

    def behind(distance: float, turn: float = 0) -> tuple[float, float]:
        return x - distance * math.cos(angle + turn), y - distance * math.sin(angle + turn)

    shaft = tag(
        "polyline",
        points=points((*path[:-1], behind(2.5 * width))),
        fill="none",
        stroke=colour,
        stroke_width=width,
        stroke_linejoin="round",
        stroke_dasharray=f"{2 * width:g} {1.5 * width:g}" if dashed else None,
    )
    head = tag("polygon", points=points(((x, y), behind(4 * width, 0.45), behind(4 * width, -0.45))), fill=colour)
    return join((shaft, head))


def meander(x: float, y: float, width: float, height: float, colour: str = CLAY, ground: str = GLAZE) -> Svg:
    """A band of Greek key."""
    keys = max(1, round(width / height))
    across, down = width / keys / 5, height / 6
    key = f"v{-4 * down:.2f}h{4 * across:.2f}v{3 * down:.2f}h{-2 * across:.2f}v{-down:.2f}h{across:.2f}"
    key += f"v{-down:.2f}h{-2 * across:.2f}v{3 * down:.2f}h{4 * across:.2f}"
    return join(
        (
            tag("rect", x=x, y=y, width=width, height=height, fill=ground),
            tag(
                "path",
                d=f"M{x + across / 2:.2f} {y + 5 * down:.2f}{key * keys}",
                fill="none",
                stroke=colour,
                stroke_width=down / 2,
            ),
        )
    )

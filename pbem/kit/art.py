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


def shape(path: str, fill: str = GLAZE, edge: str | None = None, width: float = 1.5) -> Svg:
    return tag("path", d=path, fill=fill, stroke=edge, stroke_width=width if edge else None, stroke_linejoin="round")


def line(path: str, colour: str = GLAZE, width: float = 2) -> Svg:
    ends = {"stroke_linecap": "round", "stroke_linejoin": "round"}
    return tag("path", d=path, fill="none", stroke=colour, stroke_width=width, **ends)


def disc(x: float, y: float, radius: float, fill: str = GLAZE, edge: str | None = None) -> Svg:
    return tag("circle", cx=x, cy=y, r=radius, fill=fill, stroke=edge, stroke_width=1.5 if edge else None)


def placed(x: float, y: float, *parts: str, scale: float = 1) -> Svg:
    return tag("g", *parts, transform=f"translate({x:g} {y:g}) scale({scale:g})")


def mirrored(width: float, *parts: str) -> Svg:
    return tag("g", *parts, transform=f"translate({width:g} 0) scale(-1 1)")


def small_hull(paint: str) -> Svg:
    """Fits under a sail in a square of 52."""
    return join(
        (
            line("M16 43l-4 7M22 43l-4 7M28 43l-4 7M34 43l-4 7M40 43l-4 7", GLAZE, 1.2),
            shape("M4 29Q2 36 11 36H42Q45 36 46 31L47 41L51.5 44H16Q-2 42 1.5 31Z", paint, GLAZE, 0.8),
        )
    )


def flame() -> Svg:
    """44 by 100."""
    outer = "M10 99Q-3 78 7 56Q9 66 13 68Q8 42 23 20Q22 42 31 54Q35 48 35 41Q50 72 34 99Z"
    return join((shape(outer, WINE), shape("M16 99Q7 84 16 74Q18 79 20 79Q18 66 23 56Q38 80 28 99Z", OCHRE)))


def sprig(paint: str = GLAZE) -> Svg:
    """An olive twig, 52 by 52."""
    leaves = "".join(f"M{x} {y}q-7-5-3-13q6 5 3 13q5 7 13 3q-5-6-13-3" for x, y in ((16, 37), (23, 29), (30, 21)))
    return join((line("M9 45L33 18", paint, 1.5), shape(leaves + "M32 19q1-8 9-10q0 8-9 10", paint)))


def dolphin(paint: str = GLAZE) -> Svg:
    """90 by 40."""
    body = (
        "M14 26Q28 8 48 7L44 0Q54 1 58 8Q74 11 80 22L89 28L76 27Q68 25 62 25L54 33L54 24Q34 20 17 30L13 39L10 30L0 27Z"
    )
    return join((shape(body, paint), line("M26 22Q48 14 72 23", SLIP, 1.2), disc(72, 18, 1.5, SLIP)))


def waves(width: int, height: int, paint: str = GLAZE) -> Svg:
    """The running wave of a vase's border, solid below its crests."""
    crest = "c14 0 14-22 30-22c12 0 14 13 5 14c1-6-8-7-8 0c0 6 8 8 17 8"
    return shape(f"M0 24{crest * (width // 44)}V{height}H0Z", paint)


def man(paint: str = GLAZE, white: str = WHITE, red: str = WINE) -> Svg:
    """44 by 100, striding to the right. The hats and arms below are drawn to fit him."""
    body = (
        line("M17 66L13 82L7 97H13M22 66L28 81L27 97H34", paint, 5.5),
        shape("M11 39H29L24 56L29 72H10L15 56Z", paint),
        line("M12 68H27", red, 2.5),
        shape("M14 29A6.5 6.5 0 0 1 26.5 27L29 31L26.5 32L28 38L22 36V41H17V35Q14 33 14 29Z", paint),
        disc(23.5, 29, 1.2, white),
    )
    return join(body)


def crest(colour: str) -> Svg:
    return shape("M31 20Q27 7 15 11Q4 16 6 40Q10 32 12 25Q18 16 26 23Z", colour)


def cap(colour: str) -> Svg:
    """The soft cap that marks a man of the East."""
    return shape("M13 36Q10 22 19 14Q27 10 28 17Q24 16 23 19L27 27H17L17 38Z", colour)


def spear(paint: str) -> Svg:
    return join((line("M37 12V96", paint, 2), shape("M37 1L40 13H34Z", paint)))


def round_shield(face: str, rim: str, device: str) -> Svg:
    return join((disc(25, 53, 14, face, rim), disc(25, 53, 5, device)))


def wicker_shield(face: str, rim: str, device: str) -> Svg:
    weave = line("M25 49l5 5l5-5M25 58l5 5l5-5M25 67l5 5l5-5", device, 1.5)
    return join((shape("M22 43H38V78H22Z", face, rim), weave))

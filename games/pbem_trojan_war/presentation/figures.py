"""Heroes, horses and ships. Greeks wear a crest and have four spokes to a wheel; Trojans a cap, and eight."""

from pbem.kit import art
from pbem.kit.art import CLAY, GLAZE, WHITE, WINE, disc, line, placed, shape
from pbem.kit.svg import Svg, join, tag
from pbem_trojan_war.rules.box.terms import Side


def head(side: Side) -> Svg:
    """24 by 26: a red-figure helmet for a black counter, or a black-figure cap for a red one."""
    if side is Side.GREEKS:
        crest = shape("M1 22Q-1 4 10 1Q19-1 23 5L19 7Q14 3 9 7Q5 11 5 19Z", WHITE)
        helmet = "M7.5 15Q7.5 7 14.5 7Q20.5 7 21 13L21.5 18.5L19.5 14.5L14.5 14L18.5 17"
        helmet += "L22 26Q15 25 13 20L11 23H6Q8 19 7.5 15Z"
        return join((crest, shape(helmet, CLAY)))
    cap = shape("M4 25Q3 10 9 4Q15-2 20 3Q22 8 17 7Q18 9 19 11.5H11L10 25Z")
    face = shape("M12 12.7H19L22.5 18L19.5 19L21.5 26L11.5 22Z")
    return join((cap, face, disc(16.6, 15.6, 1.3, WHITE)))


def bow(paint: str) -> Svg:
    """8 by 24."""
    return join((line("M1 0Q10 6 6 12Q10 18 1 24", paint, 2), line("M1 0V24", paint, 0.8)))


def warrior(side: Side) -> Svg:
    """44 by 100, in black figure."""
    if side is Side.GREEKS:
        return join((art.man(), art.crest(WHITE), art.spear(GLAZE), art.round_shield(WINE, GLAZE, WHITE)))
    return join((art.man(), art.cap(WINE), art.spear(GLAZE), art.wicker_shield(WHITE, GLAZE, WINE)))


def fallen(side: Side) -> Svg:
    """On his back, 62 by 28 about (0, 0)."""
    greek = side is Side.GREEKS
    figure = (art.man(GLAZE if greek else WINE), art.crest(WINE) if greek else art.cap(GLAZE))
    return tag("g", *figure, transform="scale(0.68) rotate(-90) translate(-20 -54)")


def wheel(side: Side, radius: float) -> Svg:
    """About (0, 0)."""
    slant = round(radius * 0.71, 1)
    spokes = f"M{-radius} 0H{radius}M0 {-radius}V{radius}"
    if side is Side.TROJANS:
        spokes += f"M{-slant} {-slant}L{slant} {slant}M{-slant} {slant}L{slant} {-slant}"
    paint = GLAZE if side is Side.GREEKS else WINE
    rim = tag("circle", r=radius, fill=WHITE, stroke=paint, stroke_width=2.4)
    return join((rim, line(spokes, paint, 2 if side is Side.GREEKS else 1.3)))


def chariot(side: Side, paint: str) -> Svg:
    """64 by 40, with its horse."""
    horse = "M31 13Q38 14 45 12Q47 4 53 3L54 0L56 3L63 10L61 12.5L55.5 9.5Q55 14 54 18"
    horse += "Q53 23 48 23Q41 24 36 22Q29 24 28 18Q28 14 31 13Z"
    return join(
        (
            line("M32 21L29 29L24 37M35 21L37 29L34 38M51 20L58 22L61 29M48 22L52 30L51 38", paint, 2.4),
            line("M29 15Q23 14 22 22M18 28L32 20", paint, 2),
            line("M17 12L58 9", paint, 0.8),
            shape(horse, paint),
            shape("M2 29V21Q11 20 13 11H19V29Z", paint),
            placed(11, 30, wheel(side, 8)),
        )
    )


def ship(burnt: bool) -> Svg:
    """52 by 50."""
    if burnt:
        flames = (
            placed(x, 38 - 100 * scale, art.flame(), scale=scale) for x, scale in ((6, 0.3), (17, 0.42), (33, 0.3))
        )
        return join((*flames, art.small_hull(GLAZE)))
    sail = shape("M11 8H41Q45 18 41 29Q26 26 11 29Q14 18 11 8Z", WHITE, GLAZE, 1.2)
    rigging = line("M21 8.5Q24 18 21 27M31 8.5Q34 18 31 27", WINE, 2.5)
    return join((line("M26 3V37"), sail, rigging, line("M9 8H43"), art.small_hull(GLAZE), disc(42, 39.5, 1.4, WHITE)))

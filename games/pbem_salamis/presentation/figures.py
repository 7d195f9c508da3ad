"""Ships, soldiers and ornaments, drawn as black figures with added white and red. All face right."""

from pbem.kit.art import CLAY, GLAZE, OCHRE, SEA, SLIP, WHITE, WINE, label
from pbem.kit.svg import Svg, join, tag
from pbem_salamis.rules.forces import FORCE_OF, Force
from pbem_salamis.rules.soldiers import Fate, Rank

OLIVE = "#55682a"
SAILS = {Force.ATHENS1: SEA, Force.ATHENS2: OLIVE, Force.CORINTH: OCHRE, Force.SPARTA: WINE}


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


def sail_colours(ship: str) -> tuple[str, str]:
    """The cloth and the lettering on it."""
    cloth = SAILS[FORCE_OF[ship]] if ship in FORCE_OF else GLAZE
    return cloth, GLAZE if cloth == OCHRE else WHITE


def sail(ship: str, name: str = "", edge: str = GLAZE) -> Svg:
    """52 by 32, with the ship's name on it."""
    cloth, ink = sail_colours(ship)
    return join(
        (
            line("M26 1.5V33", edge),
            shape("M4 5H48Q51 17 48 30Q26 27 4 30Q1 17 4 5Z", cloth, edge, 1.2),
            line("M2.5 5H49.5", edge),
            label(name or ship, 26, 24, 19.5, ink, bold=True),
        )
    )


def small_hull(paint: str) -> Svg:
    """Fits under a sail in a square of 52."""
    return join(
        (
            line("M16 43l-4 7M22 43l-4 7M28 43l-4 7M34 43l-4 7M40 43l-4 7", GLAZE, 1.2),
            shape("M4 29Q2 36 11 36H42Q45 36 46 31L47 41L51.5 44H16Q-2 42 1.5 31Z", paint, GLAZE, 0.8),
        )
    )


def trireme() -> Svg:
    """390 by 150. The deck, at 76, runs from 48 to 340. The heads above the oars are the slaves."""
    benches = range(74, 304, 24)
    return join(
        (
            shape(
                "M52 76H338Q350 72 350 50Q350 36 360 30Q358 42 361 54Q364 84 360 106L386 114V123H92"
                "Q22 118 8 62Q0 26 30 12Q16 32 22 52Q30 74 52 76Z"
            ),
            line("M20 30Q22 10 42 6M19 36Q28 20 44 18", GLAZE, 3.5),
            line("M38 84Q46 86 54 86H318", WINE, 5),
            line("M62 110H352", CLAY, 1.2),
            *(disc(x, 98, 5, CLAY) for x in benches),
            line("".join(f"M{x - 2} 106l-20 42" for x in benches), WHITE, 2.5),
            line("M44 72L16 140", GLAZE, 4),
            shape("M324 94Q337 82 351 94Q337 104 324 94Z", WHITE),
            disc(339, 93.5, 4.2),
        )
    )


def soldier(rank: Rank, persian: bool, paint: str = GLAZE, white: str = WHITE, red: str = WINE) -> Svg:
    """44 by 100, standing on the bottom edge."""
    if persian:
        hat = shape("M14 27L13 13L17 17L20 11L23 17L27 13L26 27Z", white) if rank is Rank.CAPTAIN else ""
        hat = hat or shape("M13 36Q10 22 19 14Q27 10 28 17Q24 16 23 19L27 27H17L17 38Z", red)
    elif rank <= Rank.INFANTRY:
        crest = white if rank is Rank.CAPTAIN else red
        hat = shape("M31 20Q27 7 15 11Q4 16 6 40Q10 32 12 25Q18 16 26 23Z", crest)
    else:
        hat = line("M14 26L26 25", white, 2)
    body = (
        line("M17 66L13 82L7 97H13M22 66L28 81L27 97H34", paint, 5.5),
        shape("M11 39H29L24 56L29 72H10L15 56Z", paint),
        line("M12 68H27", red, 2.5),
        shape("M14 29A6.5 6.5 0 0 1 26.5 27L29 31L26.5 32L28 38L22 36V41H17V35Q14 33 14 29Z", paint),
        disc(23.5, 29, 1.2, white),
    )
    return join((*body, hat, _arms(rank, persian, paint, white, red)))


def _arms(rank: Rank, persian: bool, paint: str, white: str, red: str) -> Svg:
    if rank is Rank.ARCHER:
        bow = line("M32 24Q42 34 38 45Q42 56 32 66", paint, 2.5)
        return join(
            (line("M26 42L38 45M13 42L5 46L19 45", paint, 4), bow, line("M32 24L20 45L32 66M20 45H43", white, 1.2))
        )
    if rank is Rank.SLINGER:
        sling = line("M5 22Q8 6 27 7", white, 1.5)
        return join((line("M13 41L5 34L5 23M27 42L39 36", paint, 4), sling, disc(29, 7.5, 3.5, white)))
    face = white if rank is Rank.CAPTAIN else red
    spear = join((line("M37 12V96", paint, 2), shape("M37 1L40 13H34Z", paint)))
    if persian:
        weave = line("M25 49l5 5l5-5M25 58l5 5l5-5M25 67l5 5l5-5", red if rank is Rank.CAPTAIN else white, 1.5)
        return join((spear, shape("M22 43H38V78H22Z", face, paint), weave))
    return join((spear, disc(25, 53, 14, face, paint), disc(25, 53, 5, red if rank is Rank.CAPTAIN else white)))


def fate_mark(fate: Fate) -> Svg:
    """28 by 28: a cross, a drop of blood or a pair of fetters."""
    marks = {
        Fate.KILLED: line("M8 8L20 20M20 8L8 20", GLAZE, 4),
        Fate.WOUNDED: shape("M14 4Q21 14 20.5 17A6.5 6.5 0 0 1 7.5 17Q7 14 14 4Z", WINE),
        Fate.CAPTURED: join(
            tag("circle", cx=x, cy=14, r=5, fill="none", stroke=SEA, stroke_width=2.6) for x in (9.5, 18.5)
        ),
    }
    return join((disc(14, 14, 13, WHITE, GLAZE), marks[fate]))


def flame() -> Svg:
    """44 by 100."""
    outer = "M10 99Q-3 78 7 56Q9 66 13 68Q8 42 23 20Q22 42 31 54Q35 48 35 41Q50 72 34 99Z"
    return join((shape(outer, WINE), shape("M16 99Q7 84 16 74Q18 79 20 79Q18 66 23 56Q38 80 28 99Z", OCHRE)))


def xerxes() -> Svg:
    """The king on his throne, 52 by 52."""
    return join(
        (
            line("M12 14V50M12 39H31V50", GLAZE, 3),
            shape("M16 19H26L28 31H38L39 47H43V50H31L30 38H15Z", WINE, GLAZE, 1),
            shape("M17 10H26L28 14L26 15L28 22L21 19H17Z"),
            shape("M16 10L15 1L19 5L21.5 0.5L24 5L28 1L27 10Z", WHITE, GLAZE, 1),
            line("M23 24L33 27L41 23M42 8V49", GLAZE, 2.2),
            disc(42, 6, 3, WHITE, GLAZE),
        )
    )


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

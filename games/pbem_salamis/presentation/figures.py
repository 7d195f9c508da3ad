"""Ships, soldiers and ornaments, drawn as black figures with added white and red. All face right."""

from pbem.kit.art import (
    CLAY,
    GLAZE,
    OCHRE,
    SEA,
    WHITE,
    WINE,
    cap,
    crest,
    disc,
    label,
    line,
    man,
    round_shield,
    shape,
    spear,
    wicker_shield,
)
from pbem.kit.svg import Svg, join, tag
from pbem_salamis.rules.forces import FORCE_OF, Force
from pbem_salamis.rules.soldiers import Fate, Rank

OLIVE = "#55682a"
SAILS = {Force.ATHENS1: SEA, Force.ATHENS2: OLIVE, Force.CORINTH: OCHRE, Force.SPARTA: WINE}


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
        hat = hat or cap(red)
    elif rank <= Rank.INFANTRY:
        hat = crest(white if rank is Rank.CAPTAIN else red)
    else:
        hat = line("M14 26L26 25", white, 2)
    return join((man(paint, white, red), hat, _arms(rank, persian, paint, white, red)))


def _arms(rank: Rank, persian: bool, paint: str, white: str, red: str) -> Svg:
    if rank is Rank.ARCHER:
        bow = line("M32 24Q42 34 38 45Q42 56 32 66", paint, 2.5)
        return join(
            (line("M26 42L38 45M13 42L5 46L19 45", paint, 4), bow, line("M32 24L20 45L32 66M20 45H43", white, 1.2))
        )
    if rank is Rank.SLINGER:
        sling = line("M5 22Q8 6 27 7", white, 1.5)
        return join((line("M13 41L5 34L5 23M27 42L39 36", paint, 4), sling, disc(29, 7.5, 3.5, white)))
    face, device = (white, red) if rank is Rank.CAPTAIN else (red, white)
    return join((spear(paint), (wicker_shield if persian else round_shield)(face, paint, device)))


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

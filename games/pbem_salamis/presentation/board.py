"""The picture of the straits, with each captain's latest move."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise

from pbem.engine import Picture, Stamp
from pbem.kit import art
from pbem.kit.art import GLAZE, OCHRE, WHITE, WINE, arrow
from pbem.kit.svg import Svg, join, points, tag
from pbem_salamis.presentation import figures
from pbem_salamis.presentation.story import Turn, men, muster, tell_battle
from pbem_salamis.presentation.terrain import CELL, corner_of, terrain
from pbem_salamis.rules.chart import COLUMNS
from pbem_salamis.rules.forces import FORCE_OF, Force
from pbem_salamis.rules.movement import Course
from pbem_salamis.rules.position import Situation
from pbem_salamis.rules.soldiers import PERSIAN_CREW, Fate

ARROWS = figures.SAILS | {force: "#a87410" for force, cloth in figures.SAILS.items() if cloth == OCHRE}
"""A sail's colour, darkened where it would be lost on the sea."""


def board_picture(situation: Situation, turns: Sequence[Turn], marks: Iterable[Stamp] = ()) -> Picture:
    position, ground = situation.position, terrain(situation.scenario.chart)
    latest = {turn.began.force: turn for turn in turns}.values()
    stamps = (
        ground,
        *(stamp for turn in latest for stamp in _battle_marks(situation, turn)),
        *(stamp for turn in latest for stamp in _track(situation, turn)),
        *marks,
        *_king(situation),
        *(_persian(situation, ship) for ship in position.persians),
        *(_greek(situation, ship) for ship in position.greeks),
    )
    caption = f"The straits: {len(position.greeks)} Greek and {len(position.persians)} Persian ships."
    caption += f" Its columns are {' '.join(COLUMNS[: situation.scenario.chart.width])}."
    if any(turn.move or turn.battle for turn in latest):
        caption += " Arrows show the last moves, a star a victory and a cross a lost ship."
    return Picture("board", caption, ground.width, ground.height, stamps)


def _on(square: str, svg: Svg, details: str = "") -> Stamp:
    return Stamp(svg, CELL, CELL, *corner_of(square), details)


def _king(situation: Situation) -> Iterator[Stamp]:
    chart = situation.scenario.chart
    if situation.position.persians:
        yield _on(chart.throne, _enthroned(), f"King Xerxes. He is captured when {chart.guard} falls.")
    else:
        yield _on(chart.throne, art.placed(4, 4, figures.fate_mark(Fate.CAPTURED), scale=1.6), "Xerxes, a captive.")


_enthroned = cache(figures.xerxes)


def _persian(situation: Situation, ship: str) -> Stamp:
    square, guard = situation.square(ship), ship == situation.scenario.chart.guard
    details = f"{ship}, Persia, on {square}: {muster(PERSIAN_CREW)}.{' It guards Xerxes, and goes last.' * guard}"
    return _on(square, _persian_token(ship, guard), details)


def _greek(situation: Situation, ship: str) -> Stamp:
    square, crew = situation.square(ship), situation.crew(ship)
    details = f"{ship}, {FORCE_OF[ship].city}, on {square}, with {men(crew.men)}: {muster(crew)}."
    return _on(square, _greek_token(ship, crew.men), details)


@cache
def _persian_token(ship: str, guard: bool) -> Svg:
    hull = art.mirrored(CELL, art.small_hull(OCHRE if guard else GLAZE))
    return join((hull, figures.sail(ship, edge=OCHRE if guard else GLAZE)))


@cache
def _greek_token(ship: str, crew: int) -> Svg:
    """A white shield along the hull for each man left."""
    shields = (art.disc(12 + 3.9 * man, 39.8, 1.9, WHITE) for man in range(crew))
    return join((art.small_hull(GLAZE), *shields, figures.sail(ship)))


def _track(situation: Situation, turn: Turn) -> Iterator[Stamp]:
    route = turn.move.route if turn.move else ()
    if battle := turn.battle:
        route = (*(route or (battle.square,)), situation.square(battle.target))
    return _arrow(route, turn.began.force, attacks=bool(turn.battle))


def course_marks(situation: Situation, course: Course) -> Iterator[Stamp]:
    """For a move that is only planned."""
    route = course.route
    if course.target:
        route = (*route, situation.square(course.target))
        yield _on(route[-1], _target())
    yield from _arrow(route, FORCE_OF[course.ship], attacks=True)


@cache
def _target() -> Svg:
    return tag("rect", x=2, y=2, width=CELL - 4, height=CELL - 4, fill="#f0a596", stroke=WINE, stroke_width=4)


def _arrow(route: Sequence[str], force: Force, attacks: bool) -> Iterator[Stamp]:
    """It is laid one step at a time, so that the same few stamps make every route. A plain move's is thinner."""
    for start, end in pairwise(route):
        (x, y), (to_x, to_y) = corner_of(start), corner_of(end)
        step = _step(to_x - x, to_y - y, ARROWS[force], start == route[0], end == route[-1], 6 if attacks else 2.5)
        yield Stamp(step, CELL + abs(to_x - x), CELL + abs(to_y - y), min(x, to_x), min(y, to_y))


@cache
def _step(dx: int, dy: int, colour: str, first: bool, last: bool, width: float) -> Svg:
    x, y = CELL / 2 + max(0, -dx), CELL / 2 + max(0, -dy)
    anchor = art.disc(x, y, width + 2 if first else width / 2, colour)
    if last:
        # It stops short, or the ship on the last square would hide its head.
        return join((anchor, arrow(((x, y), (x + 0.6 * dx, y + 0.6 * dy)), colour, max(4, width))))
    return join((anchor, art.line(f"M{x:g} {y:g}l{dx} {dy}", colour, width)))


def _battle_marks(situation: Situation, turn: Turn) -> Iterator[Stamp]:
    if battle := turn.battle:
        x, y = corner_of(situation.square(battle.target) if battle.won else battle.square)
        mark = _star() if battle.won else _cross(ARROWS[battle.force])
        yield Stamp(mark, 2 * CELL, 2 * CELL, x - CELL // 2, y - CELL // 2, tell_battle(battle))


@cache
def _star() -> Svg:
    rays = ((24 + 17 * (ray % 2), math.tau * ray / 24) for ray in range(24))
    corners = ((CELL + reach * math.cos(angle), CELL + reach * math.sin(angle)) for reach, angle in rays)
    return tag("polygon", points=points(corners), fill=WHITE, stroke=WINE, stroke_width=2)


@cache
def _cross(colour: str) -> Svg:
    strokes = "M35 35L69 69M69 35L35 69"
    return join((art.line(strokes, GLAZE, 10), art.line(strokes, colour, 6)))

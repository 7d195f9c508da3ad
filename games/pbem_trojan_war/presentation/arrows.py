"""Moves and blows. They are laid from a few pieces that recur, so that no turn needs a raster of its own."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from pbem.engine import Event, Stamp
from pbem.kit.art import GLAZE, SEA, WHITE, arrow, disc, shape
from pbem.kit.svg import tag
from pbem_trojan_war.presentation.grid import Point, centre, piece, put
from pbem_trojan_war.presentation.log import Cards
from pbem_trojan_war.rules.events import Blow, Drove, Moved, Pace, Stroke
from pbem_trojan_war.rules.terms import Hex, Result, Side

BLOOD = "#c01f1f"

_TRACKS = {Side.GREEKS: "#5f8794", Side.TROJANS: "#c9824f"}
_FLIGHT_STEP = 11


def tracks(cards: Cards, events: Sequence[Event]) -> Iterator[Stamp]:
    """They lie under the counters."""
    for event in events:
        if isinstance(event, Moved):
            yield from _track(event.path, cards[event.hero].side, event.pace is Pace.RETREAT)
        elif isinstance(event, Drove):
            yield from _track(event.path, event.side, False)


def _track(path: Sequence[Hex], side: Side, retreat: bool) -> Iterator[Stamp]:
    points = list(map(centre, path))
    yield put(start(side), *points[0])
    for number, ((x, y), (to_x, to_y)) in enumerate(pairwise(points), 2):
        yield put(step(to_x - x, to_y - y, side, retreat, number == len(points)), (x + to_x) // 2, (y + to_y) // 2)


@cache
def start(side: Side) -> Stamp:
    """Round or square, like the side's counters."""
    rounding = 6 if side is Side.GREEKS else None
    return piece(tag("rect", x=-6, y=-6, width=12, height=12, rx=rounding, fill=_TRACKS[side]), reach=(7, 7))


@cache
def step(dx: int, dy: int, side: Side, retreat: bool, last: bool) -> Stamp:
    """About the middle of the step. The last one stops there, or the counter that it points to would hide its head."""
    colour, x, y = _TRACKS[side], dx / 2, dy / 2
    if last:
        return piece(arrow(((-x, -y), (x / 8, y / 8)), colour, 3.6, retreat), reach=(42, 38))
    dashes = "7 5" if retreat else None
    stroke = tag("path", d=f"M{-x:g} {-y:g}l{dx} {dy}", stroke=colour, stroke_width=3.6, stroke_dasharray=dashes)
    return piece(stroke, disc(x, y, 1.8, colour), reach=(42, 38))


def strikes(events: Sequence[Event], replies: bool) -> Iterator[Stamp]:
    """A spearhead on the edge of each hex that was struck. Counterattacks are shown only with `replies`."""
    hurt: dict[tuple[Hex, Hex], bool] = {}
    shots = set()
    for blow in events:
        if isinstance(blow, Blow) and (replies or blow.stroke is not Stroke.COUNTERATTACK):
            hexes = blow.origin, blow.target
            hurt[hexes] = hurt.get(hexes, False) or blow.result >= Result.STUN
            if blow.stroke in (Stroke.BOW, Stroke.APOLLO):
                shots.add(hexes)
    for hexes, hit in hurt.items():
        yield from strike(centre(hexes[0]), centre(hexes[1]), hit, hexes in shots)


def strike(origin: Point, target: Point, hit: bool, shot: bool) -> Iterator[Stamp]:
    length = math.dist(origin, target)
    dx, dy = (target[0] - origin[0]) / length, (target[1] - origin[1]) / length

    def short_by(distance: int) -> Point:
        return round(target[0] - dx * distance), round(target[1] - dy * distance)

    if shot:
        yield from (put(_dot(), *short_by(distance)) for distance in range(54, int(length) - 30, _FLIGHT_STEP))
    yield put(_spearhead(round(math.degrees(math.atan2(dy, dx)) / 30) % 12 * 30, hit), *short_by(38))


@cache
def _spearhead(degrees: int, hit: bool) -> Stamp:
    blade = shape("M10 0L-7-8L-3 0L-7 8Z", BLOOD if hit else WHITE, WHITE if hit else GLAZE)
    return piece(tag("g", blade, transform=f"rotate({degrees})"), reach=(13, 13))


@cache
def _dot() -> Stamp:
    return piece(disc(0, 0, 2.6, SEA, WHITE), reach=(4, 4))

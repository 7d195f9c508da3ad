"""Moves and blows. They are laid from a few pieces that recur, so that no turn needs a raster of its own."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from pbem.engine import Event, Stamp
from pbem.kit.art import GLAZE, SEA, WHITE, arrow, disc, shape
from pbem.kit.svg import tag
from pbem_trojan_war.presentation.counters import BLOOD
from pbem_trojan_war.presentation.grid import Point, centre, piece, put
from pbem_trojan_war.presentation.log import Cards
from pbem_trojan_war.rules.box.terms import Hex, Result, Side
from pbem_trojan_war.rules.position.battle import Battle
from pbem_trojan_war.rules.position.events import Blow, Drove, Moved, Pace, Stroke

_TRACKS = {Side.GREEKS: "#1f6d8a", Side.TROJANS: "#c4560f"}
_FAINT = 0.55
"""Hex numbers show through a track."""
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
    return piece(
        tag("rect", x=-6, y=-6, width=12, height=12, rx=rounding, fill=_TRACKS[side], opacity=_FAINT), reach=(7, 7)
    )


@cache
def step(dx: int, dy: int, side: Side, retreat: bool, last: bool) -> Stamp:
    """About the middle of the step. The last one stops there, or the counter that it points to would hide its head."""
    colour, x, y = _TRACKS[side], dx / 2, dy / 2
    dashes = "7 5" if retreat else None
    stroke = tag("path", d=f"M{-x:g} {-y:g}l{dx} {dy}", stroke=colour, stroke_width=3.6, stroke_dasharray=dashes)
    ink = arrow(((-x, -y), (x / 8, y / 8)), colour, 3.6, retreat) if last else stroke
    return piece(tag("g", ink, opacity=_FAINT), reach=(abs(dx) // 2 + 4, abs(dy) // 2 + 8))


def strikes(battle: Battle, events: Sequence[Event]) -> Iterator[Stamp]:
    """A spearhead at each hex that was struck. A counterattack is shown only by itself, in the replay."""
    blows = [event for event in events if isinstance(event, Blow)]
    hurt: dict[tuple[Hex, Hex], bool] = {}
    for blow in blows:
        # Where the attacker has advanced, the spear would seem to be aimed at him.
        overrun = battle.holds(blow.target, battle.heroes[blow.attacker].side)
        if not overrun and (blow.stroke is not Stroke.COUNTERATTACK or len(blows) == 1):
            hexes = blow.origin, blow.target
            hurt[hexes] = hurt.get(hexes, False) or blow.result >= Result.STUN
    for (origin, target), hit in hurt.items():
        draw = _thrust if target in battle.board.neighbours[origin] else shot
        yield from draw(centre(origin), centre(target), hit)


def _thrust(origin: Point, target: Point, hit: bool) -> Iterator[Stamp]:
    """Between the two counters, and clear of their factors and of the lower hex's number."""
    (upper_x, upper_y), (x, y) = sorted((origin, target), key=lambda point: point[1])
    place = ((x + upper_x) // 2, y + 21) if y == upper_y else (x + (24 if upper_x > x else -24), y - 33)
    yield put(spearhead(_bearing(origin, target), hit), *place)


def shot(origin: Point, target: Point, hit: bool) -> Iterator[Stamp]:
    length = math.dist(origin, target)

    def short_by(distance: int) -> Point:
        part = distance / length
        return round(target[0] + (origin[0] - target[0]) * part), round(target[1] + (origin[1] - target[1]) * part)

    yield from (put(dot(), *short_by(distance)) for distance in range(58, int(length) - 34, _FLIGHT_STEP))
    yield put(spearhead(_bearing(origin, target), hit), *short_by(44))


def _bearing(origin: Point, target: Point) -> int:
    """In degrees, to the nearest thirty."""
    return round(math.degrees(math.atan2(target[1] - origin[1], target[0] - origin[0])) / 30) % 12 * 30


@cache
def spearhead(degrees: int, hit: bool) -> Stamp:
    blade = shape("M10 0L-7-7L-3 0L-7 7Z", BLOOD if hit else WHITE, WHITE if hit else GLAZE)
    return piece(tag("g", blade, transform=f"rotate({degrees})"), reach=(13, 13))


@cache
def spotlight(struck: bool) -> Stamp:
    """Rings a hex in the replay, where the whole board is in view and a spearhead is easily missed."""
    strokes = ((WHITE, 11), (BLOOD if struck else SEA, 6))
    rings = (tag("circle", cy=2, r=52, fill="none", stroke=colour, stroke_width=width) for colour, width in strokes)
    return piece(*rings, reach=(58, 60))


@cache
def dot() -> Stamp:
    return piece(disc(0, 0, 2.6, SEA, WHITE), reach=(4, 4))

"""Moves and blows. They are laid from a few pieces that recur, so that no turn needs a raster of its own."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from pbem.engine import Event, Stamp
from pbem.kit.art import GLAZE, SEA, WHITE, arrow, disc, shape
from pbem.kit.svg import tag
from pbem_trojan_war.presentation.counters import BLOOD
from pbem_trojan_war.presentation.grid import Point, centre, outline, piece, put
from pbem_trojan_war.presentation.log import Cards
from pbem_trojan_war.rules.box.terms import Hex, Result, Side
from pbem_trojan_war.rules.position.battle import Battle
from pbem_trojan_war.rules.position.events import Blow, Drove, Harmed, Moved, Pace, Stroke

_TRACKS = {Side.GREEKS: "#1f6d8a", Side.TROJANS: "#c4560f"}
_FAINT, _PLAIN = 0.3, 0.85
"""A march that is over recedes behind the fighting. One that is only planned is what its picture is for."""
_FLIGHT_STEP = 11


def tracks(cards: Cards, events: Sequence[Event], planned: bool = False) -> Iterator[Stamp]:
    """They lie under the counters."""
    for event in events:
        if isinstance(event, Moved):
            yield from _track(event.path, cards[event.hero].side, event.pace is Pace.RETREAT, planned)
        elif isinstance(event, Drove):
            yield from _track(event.path, event.side, False, planned)


def _track(path: Sequence[Hex], side: Side, retreat: bool, planned: bool) -> Iterator[Stamp]:
    points = list(map(centre, path))
    yield put(start(side), *points[0])
    for number, ((x, y), (to_x, to_y)) in enumerate(pairwise(points), 2):
        stride = step(to_x - x, to_y - y, side, retreat, number == len(points), planned)
        yield put(stride, (x + to_x) // 2, (y + to_y) // 2)


@cache
def start(side: Side) -> Stamp:
    """Round or square, like the side's counters."""
    rounding = 6 if side is Side.GREEKS else None
    return piece(
        tag("rect", x=-6, y=-6, width=12, height=12, rx=rounding, fill=_TRACKS[side], opacity=_FAINT), reach=(7, 7)
    )


@cache
def step(dx: int, dy: int, side: Side, retreat: bool, last: bool, planned: bool = False) -> Stamp:
    """About the middle of the step. The last one stops there, or the counter that it points to would hide its head."""
    colour, x, y = _TRACKS[side], dx / 2, dy / 2
    dashes = "7 5" if retreat else None
    width, opacity = (4, _PLAIN) if planned or retreat else (2.4, _FAINT)
    stroke = tag("path", d=f"M{-x:g} {-y:g}l{dx} {dy}", stroke=colour, stroke_width=width, stroke_dasharray=dashes)
    ink = arrow(((-x, -y), (x / 8, y / 8)), colour, width, retreat) if last else stroke
    return piece(tag("g", ink, opacity=opacity), reach=(abs(dx) // 2 + 6, abs(dy) // 2 + 9))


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
        yield from strike(battle, origin, target, hit)


def strike(battle: Battle, origin: Hex, target: Hex, hit: bool) -> Iterator[Stamp]:
    draw = _thrust if target in battle.board.neighbours[origin] else shot
    return draw(centre(origin), centre(target), hit)


def battlegrounds(events: Sequence[Event]) -> Iterator[Stamp]:
    """Under the counters, so that the fighting shows even where the whole board is in view."""
    attacked = {
        event.target for event in events if isinstance(event, Blow) and event.stroke is not Stroke.COUNTERATTACK
    }
    harmed = {event.hex for event in events if isinstance(event, Harmed)}
    return (put(battleground(hex in harmed), *centre(hex)) for hex in sorted(attacked | harmed))


@cache
def battleground(bloody: bool) -> Stamp:
    """Thin enough for the hex's number to show."""
    paint = {"fill": BLOOD, "fill_opacity": 0.38} if bloody else {"fill": "none"}
    return piece(tag("path", d=outline(), stroke=BLOOD, stroke_width=5 if bloody else 3, **paint), reach=(42, 50))


def _thrust(origin: Point, target: Point, hit: bool) -> Iterator[Stamp]:
    """Between the two counters, and clear of their factors and of the lower hex's number."""
    (upper_x, upper_y), (x, y) = sorted((origin, target), key=lambda point: point[1])
    place = ((x + upper_x) // 2, y + 26) if y == upper_y else (x + (29 if upper_x > x else -29), y - 33)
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
    blade = shape("M14 0L-10-10L-5 0L-10 10Z", BLOOD if hit else WHITE, WHITE if hit else GLAZE, 2)
    return piece(tag("g", blade, transform=f"rotate({degrees})"), reach=(17, 17))


@cache
def spotlight(struck: bool) -> Stamp:
    """Rings a hex in the replay, where the whole board is in view and a spearhead is easily missed."""
    strokes = ((WHITE, 11), (BLOOD if struck else SEA, 6))
    rings = (tag("circle", cy=2, r=52, fill="none", stroke=colour, stroke_width=width) for colour, width in strokes)
    return piece(*rings, reach=(58, 60))


@cache
def choice_ring() -> Stamp:
    return piece(tag("path", d=outline(), fill="none", stroke=SEA, stroke_width=5), reach=(42, 50))


@cache
def dot() -> Stamp:
    return piece(disc(0, 0, 4, BLOOD, WHITE), reach=(6, 6))

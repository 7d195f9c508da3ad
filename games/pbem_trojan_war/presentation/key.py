"""The foot of the board: a frieze of the two armies, and the key."""

from collections.abc import Iterator
from functools import lru_cache

from pbem.engine import Stamp
from pbem.kit.art import CLAY, GLAZE, SLIP, label, meander, mirrored, placed, shape
from pbem.kit.svg import Svg, join, tag
from pbem_trojan_war.presentation import arrows, counters, figures
from pbem_trojan_war.presentation.grid import flattened, outline, piece, put
from pbem_trojan_war.presentation.terrain import FILLS, KEY_BAND, walling
from pbem_trojan_war.rules.box.board import Terrain
from pbem_trojan_war.rules.box.terms import Condition, God, Side

_FRIEZE = 84
_ENTRY_WIDTH, _ENTRY_HEIGHT = 222, 62
_GREEKS, _TROJANS = Side


@lru_cache(maxsize=8)
def foot(width: int, top: int) -> Stamp:
    entries = list(_entries())
    across = max(1, width // _ENTRY_WIDTH)
    panel = _ENTRY_HEIGHT * -(-len(entries) // across) + 12
    parts = [
        tag("rect", width=width, height=_FRIEZE, fill=CLAY),
        *_armies(width),
        tag("rect", y=_FRIEZE, width=width, height=panel, fill=SLIP),
        tag("rect", y=_FRIEZE - 2, width=width, height=5, fill=GLAZE),
        meander(0, _FRIEZE + panel, width, KEY_BAND),
    ]
    for number, (sample, words) in enumerate(entries):
        row, column = divmod(number, across)
        lines = words.splitlines()
        texts = (
            label(text, 46, 13 + 17 * at - 8 * len(lines), 14, bold=not at, anchor="start")
            for at, text in enumerate(lines)
        )
        x, y = 48 + column * width // across, _FRIEZE + 36 + _ENTRY_HEIGHT * row
        parts.append(placed(x, y, flattened(*sample), placed(0, 4, *texts)))
    return Stamp(join(parts), width, _FRIEZE + panel + KEY_BAND, 0, top)


def _armies(width: int) -> Iterator[Svg]:
    """They march to meet in the middle, with a chariot behind every four spears."""
    for side in Side:
        warrior, team = figures.warrior(side), figures.chariot(side, GLAZE)
        column: list[Svg] = []
        x = width / 2 - 12
        while x > (room := 128 if len(column) % 5 == 4 else 42):
            x -= room
            column.append(placed(x + 4, 10, team, scale=1.8) if room > 100 else placed(x, 5, warrior, scale=0.78))
        yield join(column) if side is _GREEKS else mirrored(width, *column)


def _entries() -> Iterator[tuple[tuple[Stamp, ...], str]]:
    def hero(side: Side, bow: int = 0) -> tuple[Stamp, ...]:
        return counters.plate(side, 2, 6, 5, 7, bow), put(counters.name("Name", side), 0, -13)

    def wall(kind: Terrain, x: int) -> Stamp:
        return piece(placed(x, 4, shape(outline(), FILLS[kind], GLAZE, 3), walling(kind), scale=0.5))

    def track(side: Side, y: int, retreat: bool) -> tuple[Stamp, ...]:
        return put(arrows.start(side), -26, y), put(arrows.step(104, 0, side, retreat, True), 26, y)

    yield hero(_GREEKS), "Greek\nattack, defence\nClass dots, move"
    yield hero(_TROJANS, 7), "Trojan\nwith a bow\nfactor of 7"
    states = (put(counters.badge(Condition(state)), 26 * state - 52, 4) for state in (1, 2, 3))
    yield tuple(states), "Stunned,\nPanicked,\nWounded"
    changed = put(counters.changed_factor(4, False), -14, 4), put(counters.changed_factor(9, True), 14, 4)
    yield changed, "Factor now\nlowered, raised"
    pair = (put(counters.name("Name", _GREEKS), 0, y) for y in (-9, 17))
    yield (counters.shelves(_GREEKS, 2), *pair), "Stack"
    body = counters.corpse(_TROJANS), put(counters.name("Name", _TROJANS), 0, 19)
    yield (*body, put(counters.body_mark(_TROJANS), 28, -16)), "Slain\nA cross if under\nanother counter"
    yield (counters.empty_chariot(_GREEKS),), "Empty chariot\nBlack is Greek"
    wheels = put(counters.wheel(_GREEKS), -14, 4), put(counters.wheel(_TROJANS), 14, 4)
    yield wheels, "In a chariot\nGreek, Trojan"
    yield (*hero(_GREEKS), counters.aura(God.FIGHTS)), "A god's aid\nDashed blue:\nStop Weapon"
    yield (*hero(_GREEKS), counters.aura(God.MIST)), "Mist"
    yield (wall(Terrain.SEA_WALL, -19), wall(Terrain.TROY_WALL, 19)), "Walls\nSea Wall, Troy's"
    ships = (piece(placed(x, -14, figures.ship(burnt), scale=0.7)) for x, burnt in ((-38, False), (2, True)))
    yield tuple(ships), "Ship\nwhole, burnt"
    yield (*track(_GREEKS, -6, False), *track(_TROJANS, 14, False)), "Move\nGreek, Trojan"
    yield track(_TROJANS, 4, True), "Retreat"
    spears = put(arrows.spearhead(0, True), -16, 4), put(arrows.spearhead(0, False), 16, 4)
    yield spears, "Attack hurts, fails\nA red hex:\nharm was done"
    yield tuple(arrows.shot((-70, 4), (66, 4), True)), "Bow shot"
    yield (
        (piece(*(label(letter, x, 13, 26, CLAY, bold=True) for x, letter in ((-14, "G"), (14, "T")))),),
        "Set-up lines",
    )
    yield (piece(label("0904", 0, 10, 16)),), "Hex number\ncolumn 9, row 4"

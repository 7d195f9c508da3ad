"""The pieces that a battle is likely to need.

They lie hidden under the board at set-up, so that their rasters are all made then. Otherwise nearly every turn of a
host's first games would meet one new piece, and pay for loading CairoSVG.
"""

from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace

from pbem.engine import Stamp
from pbem_trojan_war.presentation import arrows, counters, terrain
from pbem_trojan_war.presentation.grid import ACROSS, DOWN, put
from pbem_trojan_war.presentation.words import numeral
from pbem_trojan_war.rules.box.terms import Condition, God, Side, Where
from pbem_trojan_war.rules.position.battle import Battle

_BOTH = (False, True)
_STEPS = ((ACROSS, 0), (-ACROSS, 0), *product((ACROSS // 2, -ACROSS // 2), (DOWN, -DOWN)))
_FACTORS = range(13)
_CROWDS = range(2, 6)


def spares(battle: Battle) -> Iterator[Stamp]:
    for piece in dict.fromkeys((*_heroes(battle), *_markers(), *_by_side())):
        yield put(piece, -piece.x, -piece.y)


def _heroes(battle: Battle) -> Iterator[Stamp]:
    for hero in battle.heroes.values():
        if hero.alive and hero.where is not Where.ABSENT:
            yield counters.face(battle, hero)
            yield counters.face(battle, replace(hero, condition=Condition.STUNNED))
            yield counters.name(battle.name(hero), hero.side)


def _markers() -> Iterator[Stamp]:
    yield terrain.ship(True)
    yield arrows.dot()
    yield from map(counters.aura, God)
    yield from map(counters.tally, _CROWDS)
    for value, raised in product(_FACTORS, _BOTH):
        yield counters.changed_factor(value, raised)
    for condition, small in product((Condition.STUNNED, Condition.PANICKED, Condition.WOUNDED), _BOTH):
        yield counters.badge(condition, small)
        yield counters.ribbon(condition)
    yield from map(arrows.battleground, _BOTH)
    for degrees, hit in product(range(0, 360, 30), _BOTH):
        yield arrows.spearhead(degrees, hit)


def _by_side() -> Iterator[Stamp]:
    texts = (*map(str, _FACTORS), *map(numeral, (1, 2, 3)), *map(counters.more, _CROWDS))
    for side in Side:
        for draw in (counters.corpse, counters.body_mark, counters.wheel, counters.empty_chariot, arrows.start):
            yield draw(side)
        yield from (counters.shelves(side, rows) for rows in (2, 3))
        yield from (counters.small_text(text, side) for text in texts)
        for (dx, dy), retreat, last in product(_STEPS, _BOTH, _BOTH):
            yield arrows.step(dx, dy, side, retreat, last)

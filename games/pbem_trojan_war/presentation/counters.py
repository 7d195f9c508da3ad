"""What stands in a hex. A counter is built of layers that recur, so that a new state seldom needs a new raster."""

import textwrap
from collections.abc import Iterator
from functools import cache, lru_cache

from pbem.engine import Stamp
from pbem.kit.art import CLAY, GLAZE, OCHRE, SEA, SLIP, WHITE, WINE, disc, label, line, placed, shape
from pbem.kit.svg import Svg, tag
from pbem.kit.text import counted
from pbem_trojan_war.presentation import figures
from pbem_trojan_war.presentation.grid import centre, piece, put
from pbem_trojan_war.presentation.words import body_line, hero_notes, numeral, one_of
from pbem_trojan_war.rules.book.odds import attack_factor, defence_factor
from pbem_trojan_war.rules.book.routes import allowance
from pbem_trojan_war.rules.box.terms import Condition, God, Hex, Result, Side, hex_name
from pbem_trojan_war.rules.position.battle import Battle
from pbem_trojan_war.rules.position.state import Hero

BLOOD = "#c01f1f"
GROUND = {Side.GREEKS: GLAZE, Side.TROJANS: "#e8934e"}
INK = {Side.GREEKS: WHITE, Side.TROJANS: GLAZE}

# From the hex's centre. The hex's number is above the counter's head, and a wheel hangs under its foot.
_HEAD, _FOOT, _HALF_WIDTH = -22, 30, 35
_NAME_ROOM = 62
_MOST_ROWS = 3
_LONGEST_LINE = 12
_PAINTS = {
    Condition.STUNNED: ("#f5d76e", GLAZE),
    Condition.PANICKED: (SEA, WHITE),
    Condition.WOUNDED: (BLOOD, WHITE),
}
"""The ground and the ink of each condition's marks."""
_LETTER_WIDTHS = dict.fromkeys("iljI.' ", 0.35) | dict.fromkeys("ftr", 0.48) | dict.fromkeys("mwMW", 1.02)
"""In DejaVu Sans Bold, as parts of the font size. CairoSVG can't fit text to a width."""

Counters = dict[Hex, tuple[Stamp, ...]]


def counters_by_hex(battle: Battle) -> Counters:
    hexes = {hero.hex for hero in battle.heroes.values()}.union(*(army.chariots for army in battle.armies.values()))
    return {hex: stamps_at(battle, hex) for hex in sorted(hexes - {0})}


def stamps_at(battle: Battle, hex: Hex) -> tuple[Stamp, ...]:
    x, y = centre(hex)
    return tuple(put(layer, x, y, layer.details) for layer in _layers(battle, hex))


def _layers(battle: Battle, hex: Hex) -> Iterator[Stamp]:
    living = battle.best_first(battle.at(hex))
    dead = battle.best_first([hero for hero in battle.heroes.values() if hero.hex == hex and not hero.alive])
    slain = "\n".join(f"Slain: {body_line(battle, body)}" for body in dead)
    if len(living) == 1:
        yield from _counter(battle, living[0])
    elif living:
        yield from _stack(battle, living)
    elif dead:
        yield put(corpse(dead[0].side), 0, 0, slain)
        yield put(name(battle.name(dead[0]), dead[0].side), 0, 19)
    if marked := dead if living else dead[1:]:
        yield put(body_mark(marked[0].side), -18, 36, slain)
    teams = [(side, count) for side in Side if (count := battle.armies[side].chariots.count(hex))]
    for place, (side, count) in enumerate(teams):
        details = f"{counted(count, f'{one_of(side)} chariot')} at {hex_name(hex)}."
        if living or dead or place:
            yield put(wheel(side), 16 * place, 38 if living[1:] else 33, details)
        else:
            yield put(empty_chariot(side), 0, 0, details)
        if count > 1:
            yield put(tally(count), 15 + 12 * place, 37)


def _details(battle: Battle, hero: Hero) -> str:
    """In words, for one who has not learnt to read a counter."""
    riding = battle.riding(hero)
    who = f"{battle.name(hero)}, {one_of(hero.side)}, Class {numeral(battle.rank(hero))}, at {hex_name(hero.hex)}"
    bow = f", bow {attack_factor(battle, hero, bow=True)}" if battle.card(hero).bow else ""
    moves = f"moves {allowance(battle, hero, riding)} {'by chariot' if riding else 'on foot'}"
    factors = f"Attack {attack_factor(battle, hero)}{bow}, defence {defence_factor(battle, hero)}, {moves}"
    notes = [*([] if hero.normal else [hero.condition.label]), *hero_notes(battle, hero)]
    return " ".join(f"{sentence[0].upper()}{sentence[1:]}." for sentence in (who, factors, *notes))


def _counter(battle: Battle, hero: Hero) -> Iterator[Stamp]:
    card = battle.card(hero)
    attack, defence = attack_factor(battle, hero), defence_factor(battle, hero)
    yield put(face(battle, hero), 0, 0, _details(battle, hero))
    yield put(name(card.name, hero.side), 0, -13)
    for x, printed, current in ((-23, card.attack, attack), (23, card.defence, defence)):
        if current != printed:
            yield put(changed_factor(current, current > printed), x, 6)
    if not hero.normal:
        yield put(badge(hero.condition), 0, 9)
    yield from map(aura, hero.gods)


def _stack(battle: Battle, heroes: list[Hero]) -> Iterator[Stamp]:
    """Two have room for their factors, and three for their names. Of more, two are named."""
    side, rows = heroes[0].side, min(len(heroes), _MOST_ROWS)
    named = heroes if len(heroes) == rows else heroes[: rows - 1]
    height = (_FOOT - _HEAD) // rows
    yield put(shelves(side, rows), 0, 0, "\n".join(_details(battle, hero) for hero in heroes))
    for row, hero in enumerate(named):
        y = _HEAD + height * row + 8
        yield put(name(battle.name(hero), side), 0, y)
        if rows == 2:
            yield put(small_text(str(attack_factor(battle, hero)), side), -26, y + 11)
            yield put(small_text(str(defence_factor(battle, hero)), side), 26, y + 11)
            yield put(
                small_text(numeral(battle.rank(hero)), side) if hero.normal else ribbon(hero.condition), 0, y + 12
            )
        elif not hero.normal:
            yield put(badge(hero.condition, True), 38, y)
    if unnamed := len(heroes) - len(named):
        yield put(small_text(more(unnamed), side), 0, _FOOT - 10)
    yield from map(aura, sorted({god for hero in heroes for god in hero.gods}))


def more(count: int) -> str:
    return f"+{count} more"


def face(battle: Battle, hero: Hero) -> Stamp:
    card = battle.card(hero)
    bow = card.bow if hero.normal else 0  # A hurt hero can't shoot, and his badge lies there.
    return plate(hero.side, battle.rank(hero), card.attack, card.defence, card.move, bow)


def _tile(side: Side, top: float, bottom: float) -> Svg:
    """Greek counters are round at the corners, and Trojan ones square."""
    greek = side is Side.GREEKS
    box = {"x": -_HALF_WIDTH, "y": top, "width": 2 * _HALF_WIDTH, "height": bottom - top}
    rounding = min(11, (bottom - top) / 2.5) if greek else None
    return tag("rect", rx=rounding, fill=GROUND[side], stroke=WHITE if greek else GLAZE, stroke_width=1.4, **box)


@cache
def plate(side: Side, rank: int, attack: int, defence: int, move: int, bow: int) -> Stamp:
    """All that is printed on a counter but the name."""
    ink, trim = INK[side], CLAY if side is Side.GREEKS else GLAZE
    if bow:
        emblem = placed(-11, -3, figures.bow(trim), label(str(bow), 15, 16.5, 13 if bow < 10 else 9, trim, bold=True))
    else:
        emblem = placed(-11, -3, figures.head(side), scale=0.95)
    return piece(
        _tile(side, _HEAD, _FOOT),
        emblem,
        _factor(attack, -23, 13, ink),
        _factor(defence, 23, 13, ink),
        *(disc(x, 22, 2.4, OCHRE if side is Side.GREEKS else GLAZE) for x in (-27, -21, -15)[:rank]),
        label(str(move), 23, 26, 10.5, ink),
    )


def _factor(value: int, x: float, y: float, ink: str) -> Svg:
    return label(str(value), x, y, 19 if value < 10 else 15, ink, bold=True)


@lru_cache(maxsize=1024)
def name(text: str, side: Side) -> Stamp:
    """In full, as lists and orders have it. A long one takes two lines."""
    width = len(text) if len(text) <= _LONGEST_LINE else max(_LONGEST_LINE - 3, len(text) * 2 // 3)
    first, *others = textwrap.wrap(text, width)
    lines = (_lettering(first, -0.5, 9.5, side), _lettering(" ".join(others), 8, 9.5, side)) if others else ()
    return piece(*(lines or (_lettering(text, 4.5, 13, side),)), reach=(36, 11))


def _lettering(text: str, y: float, size: float, side: Side) -> Svg:
    squeeze = min(1, _NAME_ROOM / (size * sum(_LETTER_WIDTHS.get(letter, 0.69) for letter in text)))
    letters = label(text, 0, y, size, INK[side], bold=True)
    return tag("g", letters, transform=f"scale({squeeze:.2f} 1)") if squeeze < 1 else letters


@cache
def small_text(text: str, side: Side) -> Stamp:
    return piece(label(text, 0, 4.5, 11, INK[side], bold=True), reach=(30, 8))


@cache
def changed_factor(value: int, raised: bool) -> Stamp:
    patch = tag("rect", x=-10, y=-10, width=20, height=20, rx=3, fill=WHITE)
    return piece(patch, _factor(value, 0, 7, SEA if raised else WINE), reach=(12, 12))


@cache
def badge(condition: Condition, small: bool = False) -> Stamp:
    """Each has its own shape, colour and letter."""
    path = {
        Condition.STUNNED: "M0-12A12 12 0 1 1 0 12A12 12 0 1 1 0-12Z",
        Condition.PANICKED: "M0-14L13 0L0 14L-13 0Z",
        Condition.WOUNDED: "M0-15Q13-4 12 3A12 10.5 0 0 1-12 3Q-13-4 0-15Z",
    }[condition]
    fill, ink = _PAINTS[condition]
    edge = GLAZE if ink == GLAZE else WHITE
    mark = (shape(path, fill, edge), label(condition.name[0], 0, 6, 15, ink, bold=True))
    return piece(placed(0, 0, *mark, scale=0.58 if small else 0.92), reach=(16, 16))


@cache
def ribbon(condition: Condition) -> Stamp:
    """A condition, to lie between the factors of a hero in a stack."""
    fill, ink = _PAINTS[condition]
    band = tag("rect", x=-20, y=-6, width=40, height=11.5, rx=3, fill=fill)
    return piece(band, label(Result(condition).name, 0, 3.2, 9, ink, bold=True), reach=(21, 7))


@cache
def aura(god: God) -> Stamp:
    box = {"x": -36, "y": _HEAD, "width": 72, "height": _FOOT - _HEAD + 1, "rx": 8}
    if god is God.MIST:
        veil = tag("rect", fill=WHITE, fill_opacity=0.35, **box)
        return piece(veil, line("".join(f"M-36 {y}q6-5 12 0{'t12 0' * 5}" for y in (-4, 29)), WHITE, 2))
    if god is God.STOP:
        return piece(tag("rect", fill="none", stroke="#3d9bc0", stroke_width=3.5, stroke_dasharray="9 3", **box))
    return piece(tag("rect", fill="none", stroke="#f2b807", stroke_width=3.5, **box))


@cache
def shelves(side: Side, rows: int) -> Stamp:
    height = (_FOOT - _HEAD) // rows
    return piece(*(_tile(side, top, top + height) for top in range(_HEAD, _FOOT - rows, height)))


def _mat() -> Svg:
    """Bare figures would be lost on a wall or a ship."""
    return tag("rect", x=-_HALF_WIDTH, y=_HEAD + 2, width=2 * _HALF_WIDTH, height=46, rx=10, fill=SLIP, opacity=0.9)


@cache
def corpse(side: Side) -> Stamp:
    pool = tag("ellipse", cx=-6, cy=4, rx=22, ry=5, fill=BLOOD, fill_opacity=0.55)
    return piece(_mat(), pool, placed(0, -4, figures.fallen(side)), _tile(side, 11, 28))


@cache
def body_mark(side: Side) -> Stamp:
    cross = line("M-3.2-3.2L3.2 3.2M3.2-3.2L-3.2 3.2", INK[side], 2)
    return piece(disc(0, 0, 7, GROUND[side], BLOOD), cross, reach=(9, 9))


@cache
def wheel(side: Side) -> Stamp:
    return piece(figures.wheel(side, 8), reach=(10, 10))


@cache
def empty_chariot(side: Side) -> Stamp:
    return piece(_mat(), placed(-32, -17, figures.chariot(side, GLAZE if side is Side.GREEKS else "#b4561c")))


@cache
def tally(count: int) -> Stamp:
    return piece(label(str(count), 0, 5, 12, bold=True, halo=WHITE), reach=(11, 9))

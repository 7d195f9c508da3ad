"""The picture of one battle as it ended: both ships, the plank, the crews and the yellow dice."""

from collections.abc import Iterable, Iterator
from functools import cache

from pbem.engine import Picture, Stamp
from pbem.kit import art
from pbem.kit.art import CLAY, GLAZE, OCHRE, SLIP, WHITE, label, meander
from pbem.kit.svg import Svg, join, tag
from pbem_salamis.presentation import figures
from pbem_salamis.presentation.story import tell_battle
from pbem_salamis.rules.events import Battle, Result
from pbem_salamis.rules.soldiers import HIT, PERSIAN_CREW, Crew, Fate, Rank

WIDTH, HEIGHT = 792, 492
SHIP_TOP, DECK, SURF = 208, 284, 328
MAN_WIDTH, MAN_HEIGHT = 44, 100
FADED = "#b5642c"
BANNERS = {
    Result.ENEMY_SUNK: "THE PERSIAN IS RAMMED AND SUNK",
    Result.ENEMY_CAPTURED: "THE PERSIAN IS BOARDED AND TAKEN",
    Result.OWN_SUNK: "THE GREEK IS RAMMED AND SUNK",
    Result.OWN_CAPTURED: "THE GREEK IS OVERRUN AND TAKEN",
}


def battle_picture(battle: Battle) -> Picture:
    result = battle.result
    fallen_greeks = [(duel.greek, duel.fate) for duel in battle.duels if duel.greek_fell]
    fallen_persians = [(duel.persian, duel.fate) for duel in battle.duels if duel.persian_fell]
    stamps = [Stamp(_scene(result), WIDTH, HEIGHT), *_dice(battle)]
    if result is Result.OWN_SUNK:
        stamps.append(_sail(battle.ship, 190, 178))
    else:
        stamps += [_sail(battle.ship, 136, 84), *_greeks(battle.crew, fallen_greeks)]
    if result is Result.ENEMY_SUNK:
        stamps.append(_sail(battle.target, WIDTH - 294, 178))
    else:
        stamps += [_sail(battle.target, WIDTH - 240, 84), *_persians(battle.defenders, fallen_persians)]
    return Picture("battle", tell_battle(battle), WIDTH, HEIGHT, tuple(stamps))


@cache
def _scene(result: Result) -> Svg:
    """All that is the same in every battle with this result."""
    boarded = result in (Result.ENEMY_CAPTURED, Result.OWN_CAPTURED)
    return join(
        (
            tag("rect", width=WIDTH, height=HEIGHT, fill=CLAY),
            meander(0, 0, WIDTH, 26),
            label(BANNERS[result], WIDTH / 2, 64, 28, bold=True),
            _ship(sinking=result is Result.OWN_SUNK),
            art.mirrored(WIDTH, _ship(sinking=result is Result.ENEMY_SUNK)),
            art.shape(f"M338 {DECK - 9}H{WIDTH - 338}v9H338Z", WHITE, GLAZE, 2) if boarded else "",
            art.placed(0, SURF, art.waves(WIDTH, HEIGHT - SURF)),
            art.line(f"M0 {SURF + 46}H{WIDTH}", CLAY),
            _key() if boarded else _dolphins(),
        )
    )


def _ship(sinking: bool) -> Svg:
    if sinking:
        wreck = tag("g", figures.trireme(), transform="rotate(17 60 110)")
        return art.placed(4, SHIP_TOP - 38, art.line("M206 130L238 20", GLAZE, 5), wreck)
    rigging = art.line("M184-120V76M184-118L30 12M184-118L356 36", GLAZE, 1)
    return art.placed(4, SHIP_TOP, rigging, art.line("M184-120V-20", GLAZE, 4), figures.trireme())


def _key() -> Svg:
    fates = ((Fate.KILLED, 150), (Fate.WOUNDED, 310), (Fate.CAPTURED, 510))
    return join(
        art.placed(x, HEIGHT - 38, figures.fate_mark(fate), label(fate, 36, 22, 22, SLIP, anchor="start"))
        for fate, x in fates
    )


def _dolphins() -> Svg:
    return join(art.placed(x, HEIGHT - 42, art.dolphin(CLAY), scale=0.9) for x in range(60, WIDTH - 80, 148))


def _sail(ship: str, x: int, y: int) -> Stamp:
    return Stamp(_large_sail(ship), 104, 70, x, y)


@cache
def _large_sail(ship: str) -> Svg:
    return art.placed(0, 0, figures.sail(ship), scale=2)


def _greeks(crew: Crew, fallen: list[tuple[Rank, Fate]]) -> Iterator[Stamp]:
    """The captain leads, at the foot of the plank."""
    for place, (rank, fate) in enumerate(_roll_call(crew, Rank, fallen)):
        yield _man(rank, fate, False, 312 - 34 * place)


def _persians(defenders: Crew, fallen: list[tuple[Rank, Fate]]) -> Iterator[Stamp]:
    bow_to_stern = (Rank.INFANTRY, Rank.ARCHER, Rank.CAPTAIN)
    for place, (rank, fate) in enumerate(_roll_call(PERSIAN_CREW, bow_to_stern, fallen)):
        x = WIDTH - 356 + 38 * place
        if defenders[rank]:
            yield _man(rank, fate, True, x)
        else:
            yield Stamp(_flame(), MAN_WIDTH, MAN_HEIGHT, x, DECK - MAN_HEIGHT, f"Persian {rank.word}: killed by fire")


_flame = cache(art.flame)


def _roll_call(crew: Crew, ranks: Iterable[Rank], fallen: list[tuple[Rank, Fate]]) -> Iterator[tuple[Rank, Fate]]:
    for rank in ranks:
        fates = [fate for who, fate in fallen if who is rank]
        yield from ((rank, fate) for fate in fates + [Fate.FIT] * (crew[rank] - len(fates)))


def _man(rank: Rank, fate: Fate, persian: bool, x: int) -> Stamp:
    details = f"{'Persian' if persian else 'Greek'} {rank.word}: {fate}"
    return Stamp(_figure(rank, fate, persian), MAN_WIDTH, MAN_HEIGHT, x, DECK - MAN_HEIGHT, details)


@cache
def _figure(rank: Rank, fate: Fate, persian: bool) -> Svg:
    fit = fate is Fate.FIT
    man = figures.soldier(rank, persian) if fit else figures.soldier(rank, persian, FADED, FADED, FADED)
    mark = "" if fit else art.placed(8, 42, figures.fate_mark(fate))
    return join((art.mirrored(MAN_WIDTH, man) if persian else man, mark))


def _dice(battle: Battle) -> Iterator[Stamp]:
    throws = (("Fireball", battle.fireball), ("Ram", battle.ram), ("Counter-ram", battle.counter_ram))
    for x, (purpose, face) in zip((50, 300, 520), throws, strict=True):
        if face:
            yield Stamp(_yellow_die(purpose, face), 240, 58, x, SURF + 54)


@cache
def _yellow_die(purpose: str, face: int) -> Svg:
    hit = face == HIT
    return join(
        (
            art.shape("M31 3L60 53H2Z", OCHRE, OCHRE, 3),
            label(str(face), 31, 47, 28, bold=True),
            label(purpose, 72, 25, 22, SLIP, anchor="start"),
            label("HIT" if hit else "miss", 72, 52, 22, WHITE if hit else CLAY, bold=hit, anchor="start"),
        )
    )

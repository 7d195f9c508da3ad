"""The report's lists: each hero, the slain, loose chariots and those off the map."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from pbem.engine import Item, Section
from pbem.kit.text import counted
from pbem_trojan_war.presentation.targets import Prospects, Target, target
from pbem_trojan_war.presentation.words import (
    body_line,
    hero_line,
    hero_notes,
    names,
    one_of,
    short_lines,
    signed,
    when,
)
from pbem_trojan_war.rules.book.forecast import Chances
from pbem_trojan_war.rules.book.odds import why_not_attacker, why_not_target
from pbem_trojan_war.rules.book.points import ransom
from pbem_trojan_war.rules.book.replacements import replacements_due
from pbem_trojan_war.rules.book.routes import allowance, ground_for, reach, search, zones_against
from pbem_trojan_war.rules.box.terms import Condition, Result, Side, Where, hex_name
from pbem_trojan_war.rules.position.battle import Battle
from pbem_trojan_war.rules.position.state import Hero, Stage

_TARGETS_NAMED = {1: 2, 2: 4, 3: 6}
"""By Class."""
_COLUMNS_SHOWN = range(-2, 7)
_OFF_THE_MAP = {
    Where.ARRIVED: "about to enter",
    Where.LATE: "yet to come",
    Where.RETURNING: "free to return",
    Where.EVACUATED: "evacuated",
}


class Roll(NamedTuple):
    """One side's heroes, the best first."""

    engaged: tuple[Item, ...]
    others: tuple[Item, ...]
    mustered: tuple[Item, ...]

    def sections(self, whose: str) -> Iterator[Section]:
        yield Section(f"{whose} heroes in contact", self.engaged)
        yield Section(f"{whose} heroes{' not in contact' * bool(self.engaged)}", self.others)
        yield Section(f"{whose} heroes to set up", self.mustered)


def roll(battle: Battle, side: Side) -> Roll:
    """Targets in reach are named for all of the side to move, and for the other side's Class III."""
    heroes = battle.best_first(battle.in_play(side))
    fighting = battle.state.stage in (Stage.TURN, Stage.COMBAT)
    prospects = Prospects(battle, side) if fighting else None
    engaged: list[Item] = []
    others: list[Item] = []
    for hero in heroes:
        foes = battle.around(hero.hex, side.enemy) if fighting else []
        details = [*short_lines(_notes(battle, hero)), *_contact(battle, hero, foes)]
        if prospects and hero.normal and (side is battle.state.side or battle.rank(hero) == 3):
            details += _in_reach(battle, prospects, hero)
        (engaged if foes else others).append(Item(hero_line(battle, hero), tuple(details)))
    mustered = battle.best_first(battle.those(side, Where.MUSTERED))
    return Roll(tuple(engaged), tuple(others), tuple(Item(hero_line(battle, hero)) for hero in mustered))


def _notes(battle: Battle, hero: Hero) -> Iterator[str]:
    yield from hero_notes(battle, hero)
    if hero.attacks:
        yield f"{counted(battle.rank(hero) - hero.attacks, 'attack')} left"
    if hero.closed_by:
        yield f"open only to {battle.name(battle.heroes[hero.closed_by])}"
    if hero.condition is Condition.WOUNDED or hero.carrying:
        hexes = battle.board.distances(battle.board.home[hero.side])[hero.hex]
        yield f"home in {counted(max(1, -(-hexes // allowance(battle, hero, battle.riding(hero)))), 'turn')} at best"


def _contact(battle: Battle, hero: Hero, foes: list[Hero]) -> list[str]:
    """Odds are given once, with the side to move."""
    strikes = hero.side is battle.state.side and not why_not_attacker(battle, hero)
    open_to_him = [foe for foe in foes if strikes and not why_not_target(battle, hero, foe)]
    odds = _odds(battle, (target(battle, hero, foe, hero.hex) for foe in open_to_him))
    return short_lines((*odds, *(battle.name(foe) for foe in foes if foe not in open_to_him)), "beside")


def _in_reach(battle: Battle, prospects: Prospects, hero: Hero) -> Iterator[str]:
    most = _TARGETS_NAMED[battle.rank(hero)]
    shots = list(prospects.targets(hero, bow=True)) if battle.card(hero).bow else []
    ways = {
        "shoot": [shot for shot in shots if shot.origin == hero.hex],
        "move and shoot": [shot for shot in shots if shot.origin != hero.hex],
        "reach": list(islice(prospects.targets(hero), most + 1)),
    }
    for verb, found in ways.items():
        lines = short_lines(_odds(battle, found[:most]), verb)
        yield from lines[:-1]
        yield from (f"{line}{'…' * (len(found) > most)}" for line in lines[-1:])


def _odds(battle: Battle, targets: Iterable[Target]) -> Iterator[str]:
    """The chances are spelt out wherever the legend's table would be wrong."""
    for foe, _, (defender, blow, reply) in targets:
        notes = [] if defender is foe else [f"{battle.name(defender)} covers"]
        for whose, chances in (("", blow), ("reply ", reply)):
            if chances and chances != _by_the_table(battle, chances.column):
                notes.append(f"{whose}hurts {chances.hurts}, kills {chances.kills}")
        columns = "/".join(signed(chances.column) for chances in (blow, reply) if chances)
        yield f"{battle.name(foe)} {columns}" + (f" ({'; '.join(notes)})" if notes else "")


def _by_the_table(battle: Battle, column: int) -> Chances:
    """Against an unhurt hero, with nothing added to the die."""
    results = battle.components.results[column]
    return Chances(column, sum(result >= Result.STUN for result in results), results.count(Result.KILL))


def legend(battle: Battle) -> Section:
    title, form = "How to read the lists", Item("Name, hex, Class, attack/defence, move.")
    if battle.state.stage not in (Stage.TURN, Stage.COMBAT):
        return Section(title, (form,))
    odds = Item('"Paris +2/-1": odds of +2 on Paris, who strikes back at -1. "…": more are in reach.')
    columns = [_by_the_table(battle, column) for column in _COLUMNS_SHOWN]
    table = (
        ("Odds", *map(signed, _COLUMNS_SHOWN)),
        ("Hurts", *(str(chances.hurts) for chances in columns)),
        ("Kills", *(str(chances.kills) for chances in columns)),
    )
    return Section(title, (form, odds, Item("Chances in 6, unless others are given in brackets:")), table)


def captors(battle: Battle) -> dict[str, Hero]:
    """For each body that could be captured in its enemy's next Movement Phase, a hero who could do it."""
    found = {}
    for body in battle.bodies():
        side = body.side.enemy
        home = battle.board.home[side]
        from_home = battle.board.distances(home)[body.hex]
        for hero in battle.in_play(side):
            points = allowance(battle, hero, battle.riding(hero))
            if hero.normal and battle.board.distance(hero.hex, body.hex) + from_home <= points:
                spent = reach(battle, hero).cost.get(body.hex, points + 1)
                ground = ground_for(battle, side, [hero], battle.riding(hero), zones_against(battle, side, [hero]))
                if spent <= points and not home.isdisjoint(search(battle, ground, body.hex, points - spent).cost):
                    found[body.id] = hero
                    break
    return found


def the_slain(battle: Battle, threats: dict[str, Hero]) -> Section:
    items = (
        Item(
            f"{body_line(battle, body)}, worth {ransom(battle, body)}",
            (f"{battle.name(threats[body.id])} can capture it {when(battle, body.side.enemy)}",)
            if body.id in threats
            else (),
        )
        for body in battle.best_first(battle.bodies())
    )
    return Section("The slain", tuple(items))


def loose_chariots(battle: Battle, sides: Iterable[Side]) -> Section:
    items = []
    for side in sides:
        loose = Counter(sorted(hex for hex in battle.armies[side].chariots if not battle.holds(hex, side)))
        if places := [hex_name(hex) + f" ({count})" * (count > 1) for hex, count in loose.items()]:
            items.append(Item(f"{one_of(side)}: {', '.join(places)}"))
    return Section("Empty chariots", tuple(items))


def off_the_map(battle: Battle, sides: Iterable[Side], with_the_dead: bool = True) -> Section:
    return Section("Off the map", tuple(Item(line) for side in sides for line in _absent(battle, side, with_the_dead)))


def _absent(battle: Battle, side: Side, with_the_dead: bool) -> Iterator[str]:
    reserve = battle.best_first(battle.those(side, Where.RESERVE))
    if owed := min(len(battle.armies[side].credits), len(reserve)):
        due = replacements_due(battle, side)
        yield f"{one_of(side)} replacements: {owed} owed, {due} due now. Next: {names(battle, reserve[:3])}."
    for where, how in _OFF_THE_MAP.items():
        if living := [hero for hero in battle.those(side, where) if hero.alive]:
            yield f"{side.label} {how}: {names(battle, living)}."
    fallen = [battle.heroes[id] for id in battle.state.fallen]
    gone = [hero for hero in fallen if hero.side is side and not hero.hex]
    if gone and with_the_dead:
        yield f"{side.label} dead and gone: {names(battle, gone)}."

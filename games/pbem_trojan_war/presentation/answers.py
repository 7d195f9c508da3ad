"""Answers to a player's questions about the position: where a hero is, who can reach him, and at what odds."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from pbem.engine import Item, Page, Query, Section
from pbem.kit.names import Names
from pbem.kit.queries import named_in
from pbem.kit.text import listed
from pbem_trojan_war.presentation import muster
from pbem_trojan_war.presentation.sketches import located
from pbem_trojan_war.presentation.targets import Prospects, Target, target
from pbem_trojan_war.presentation.words import body_line, hero_notes, names, numeral, when
from pbem_trojan_war.rules.book.forecast import forecasts, in_words
from pbem_trojan_war.rules.book.gods import may_intervene
from pbem_trojan_war.rules.book.odds import (
    attack_factor,
    can_shoot,
    defence_factor,
    targets_from,
    why_not_attacker,
    why_not_target,
    why_unfit,
)
from pbem_trojan_war.rules.book.routes import allowance
from pbem_trojan_war.rules.box.components import Components
from pbem_trojan_war.rules.box.terms import Condition, Side, Where, hex_name
from pbem_trojan_war.rules.position.battle import Battle, View
from pbem_trojan_war.rules.position.state import Hero

_MOST_LISTED = 12
_MOST_RANKED = 5
_SIDES = {"greeks": Side.GREEKS, "greek": Side.GREEKS, "trojans": Side.TROJANS, "trojan": Side.TROJANS}
_KINDS: dict[str, tuple[str, Callable[[Battle, Hero], bool]]] = {
    "archers bows bow bowmen shoot": ("Archers", lambda battle, hero: bool(battle.card(hero).bow)),
    "chariots chariot": ("In chariots", lambda battle, hero: battle.riding(hero)),
    "hurt": ("Stunned, Panicked or Wounded", lambda battle, hero: not hero.normal),
    "wounded injured": ("Wounded", lambda battle, hero: hero.condition is Condition.WOUNDED),
    "panicked panicking scared": ("Panicked", lambda battle, hero: hero.condition is Condition.PANICKED),
    "stunned": ("Stunned", lambda battle, hero: hero.condition is Condition.STUNNED),
}
_GROUPS = {f"all {word}": kind for words, kind in _KINDS.items() for word in words.split()}
_WHEREABOUTS = {
    Where.ABSENT: "takes no part in this battle",
    Where.RESERVE: "is a replacement who has not been called on",
    Where.MUSTERED: "has yet to be set up",
    Where.LATE: "has yet to come",
    Where.ARRIVED: "is about to enter the map",
    Where.RETURNING: "is off the map, and free to return",
    Where.EVACUATED: "was evacuated",
    Where.REMOVED: "is dead",
    Where.CAPTURED: "is dead, and his body is captured",
}


def look_up(view: View, query: Query, words: str) -> Page | None:
    battle = view.battle()
    if words.casefold() in _SIDES or not words:
        sides = [_SIDES[words.casefold()]] if words else list(Side)
        return _about_armies(battle, query, sides, view.side)
    if words == "strongest" and query is Query.ODDS:
        return Page(
            sections=tuple(_strongest(battle, side) for side in sorted(Side, key=lambda side: side is not view.side))
        )
    if group := _GROUPS.get(words):
        return Page(sections=(_members(battle, *group),))
    found = named_in(words, _names(view.components))
    if not found:
        return None
    heroes = [hero for ids in found for hero in _meant(battle, ids)]
    if query is Query.ODDS:
        return Page(sections=tuple(_odds(battle, _opposed([_meant(battle, ids) for ids in found], view.side))))
    if query is Query.REACH:
        return Page(sections=tuple(_attackers(battle, hero) for hero in heroes))
    pictures = tuple(located(battle, hero.hex) for hero in heroes if hero.hex)[:1]
    return Page(sections=tuple(_where(battle, hero) for hero in heroes), pictures=pictures)


@lru_cache(maxsize=4)
def _names(components: Components) -> Names:
    return Names("hero", {card.id: (card.name, *card.spellings) for card in components.cards.values()})


def _meant(battle: Battle, ids: list[str]) -> list[Hero]:
    """Of those who share a name, the ones on the map."""
    heroes = [battle.heroes[id] for id in ids]
    return [hero for hero in heroes if hero.hex] or heroes


def _opposed(named: list[list[Hero]], reader: Side | None) -> list[Hero]:
    """Each side has an Eurypylus. The one who is meant fights the other hero named, or else is the reader's own."""
    side = next((heroes[0].side.enemy for heroes in named if len(heroes) == 1), reader)
    return [hero for heroes in named for hero in [hero for hero in heroes if hero.side is side] or heroes]


def _members(battle: Battle, title: str, belongs: Callable[[Battle, Hero], bool]) -> Section:
    armies = {side: [*battle.in_play(side), *battle.those(side, Where.MUSTERED)] for side in Side}
    members = {side: [hero for hero in army if belongs(battle, hero)] for side, army in armies.items()}
    return Section(title, tuple(Item(f"{side.label}: {names(battle, members[side]) or 'none'}.") for side in Side))


def _about_armies(battle: Battle, query: Query, sides: list[Side], reader: Side | None) -> Page:
    if query in (Query.ODDS, Query.REACH):
        fights = muster.fights(battle, reader or battle.state.side)
        nobody = Item("No hero can attack from where he stands. Name one, to see whom he can reach.")
        return Page(sections=(Section(fights.title, fights.items or (nobody,)),))
    sections = []
    for side in sides:
        placed = muster.positions(battle, side, reader)
        sections.append(Section(placed.title, (*placed.items, *map(Item, _off_the_map(battle, side)))))
    return Page(sections=tuple(sections))


def _off_the_map(battle: Battle, side: Side) -> Iterator[str]:
    away = [hero for hero in battle.heroes.values() if hero.side is side and not hero.hex]
    if living := [hero for hero in away if hero.alive and hero.where not in (Where.ABSENT, Where.RESERVE)]:
        yield f"Alive, off the map: {names(battle, living)}"
    if dead := [hero for hero in away if not hero.alive]:
        yield f"Dead and gone: {names(battle, dead)}"


def _where(battle: Battle, hero: Hero) -> Section:
    name = battle.name(hero)
    if hero.in_play:
        notes = [*hero_notes(battle, hero)]
        if foes := battle.around(hero.hex, hero.side.enemy):
            notes.append(f"beside {names(battle, foes)}")
        item = Item(f"{name} is at {hex_name(hero.hex)}, {hero.condition.label}.", (_factors(battle, hero), *notes))
    elif hero.hex:
        item = Item(f"{name} is dead. His body: {body_line(battle, hero)}.")
    elif hero.where is Where.EVACUATED and not hero.alive:
        item = Item(f"{name} is dead, and his body was brought home.")
    else:
        item = Item(f"{name} {_WHEREABOUTS[hero.where]}.", (_factors(battle, hero),) if hero.alive else ())
    return Section(f"Where {name} is", (item,))


def _factors(battle: Battle, hero: Hero) -> str:
    riding, rank = battle.riding(hero), battle.rank(hero)
    bow = f", bow {attack_factor(battle, hero, bow=True)}" if battle.card(hero).bow else ""
    moves = f"{allowance(battle, hero, riding)} movement points {'by chariot' if riding else 'on foot'}"
    fights = f"attack {attack_factor(battle, hero)}, defence {defence_factor(battle, hero)}{bow}"
    return f"Class {numeral(rank)}: {fights}; {moves}. Worth {battle.worth(hero)} points."


def _strongest(battle: Battle, side: Side) -> Section:
    army = battle.best_first([*battle.in_play(side), *battle.those(side, Where.MUSTERED)])
    items = [Item(battle.name(hero), (_factors(battle, hero),)) for hero in army[:_MOST_RANKED]]
    weakest = [Item(f"The weakest: {names(battle, army[-_MOST_RANKED:])}.")] if army[2 * _MOST_RANKED :] else []
    return Section(f"The strongest {side.label}", (*items, *weakest))


def _ways(battle: Battle, prospects: Prospects, hero: Hero, foe: Hero | None = None) -> Iterator[Target]:
    """Each attack that he could make, or each on the one foe: first those for which he need not move."""
    if why_unfit(battle, hero):
        return
    if not why_not_attacker(battle, hero):
        beside = [other for other in targets_from(battle, hero, hero.hex) if foe in (None, other)]
        yield from (target(battle, hero, other, hero.hex) for other in beside)
    for bow in (False, True) if battle.card(hero).bow else (False,):
        for way in prospects.targets(hero, bow, only=foe):
            if way.origin != hero.hex:
                yield way


def _item(battle: Battle, hero: Hero, way: Target) -> Item:
    verb = "shoots" if can_shoot(battle, hero, way.origin, way.foe.hex) else "attacks"
    how = f"{verb} from where he stands" if way.origin == hero.hex else f"moves, and {verb}"
    outlook = in_words(battle, way.foe, forecasts(battle, hero, way.foe, way.origin))
    return Item(f"{battle.name(hero)} ({hex_name(hero.hex)}) {how}", (outlook,))


def _attackers(battle: Battle, foe: Hero) -> Section:
    side = foe.side.enemy
    title = f"Who can reach {battle.name(foe)} {when(battle, side)}"
    if not foe.in_play:
        return Section(title, _where(battle, foe).items)
    prospects = Prospects(battle, side)
    found = [(hero, way) for hero in battle.in_play(side) if (way := next(_ways(battle, prospects, hero, foe), None))]
    found.sort(key=lambda pair: (-pair[1].forecast.blow.column, pair[0].id))
    if not found:
        return Section(title, (Item(f"Nobody, as things stand. {why_not_target(battle, foe, foe)}".strip()),))
    items = [_item(battle, hero, way) for hero, way in found[:_MOST_LISTED]]
    if others := [hero for hero, _ in found[_MOST_LISTED:]]:
        items.append(Item(f"At no better odds: {names(battle, others)}."))
    return Section(title, (*items, *_caveats(battle, side)))


def _odds(battle: Battle, heroes: list[Hero]) -> Iterator[Section]:
    """Those of the first hero's side attack the others. With no enemy named, each attacks whom he can."""
    side = heroes[0].side
    foes = [hero for hero in heroes if hero.side is not side]
    prospects = Prospects(battle, side)
    for hero in (hero for hero in heroes if hero.side is side):
        if foes:
            items = [item for foe in foes for item in _duel(battle, prospects, hero, foe)]
        else:
            items = [_item(battle, hero, way) for way in _ways(battle, prospects, hero)][:_MOST_LISTED]
        why = why_unfit(battle, hero) or f"{battle.name(hero)} can reach nobody {when(battle, side)}."
        nobody = Item(f"{why} Only a Normal hero can attack." if hero.in_play and not hero.normal else why)
        against = f" on {listed(map(battle.name, foes))}" if foes else ""
        yield Section(
            f"Odds of {battle.name(hero)}{against}", (*items, *_caveats(battle, side)) if items else (nobody,)
        )


def _duel(battle: Battle, prospects: Prospects, hero: Hero, foe: Hero) -> list[Item]:
    if reason := why_unfit(battle, hero) or why_not_target(battle, hero, foe):
        return [Item(f"There can be no attack. {reason}")]
    if ways := list(_ways(battle, prospects, hero, foe)):
        return [_item(battle, hero, way) for way in ways]
    walls = battle.walls()
    beside = min(battle.board.neighbours[foe.hex], key=lambda hex: (hex in walls, battle.board.distance(hero.hex, hex)))
    outlook = in_words(battle, foe, forecasts(battle, hero, foe, beside))
    return [Item(f"{battle.name(hero)} can't reach him {when(battle, hero.side)}. If he could:", (outlook,))]


def _caveats(battle: Battle, side: Side) -> Iterator[Item]:
    if side is not battle.state.side:
        yield Item(f"The {side.label} rally before they move, so more of them may be able to attack.")
    if may_intervene(battle, side.enemy):
        yield Item(f"The {side.enemy.label} may yet play a god counter, which these odds don't count.")

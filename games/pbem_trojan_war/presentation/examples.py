"""The table of orders as it applies to one game: none that its scenario lacks, and no hero who stays away."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from pbem.engine import Form
from pbem_trojan_war.rules.box.terms import Kind, Side, hex_name
from pbem_trojan_war.rules.position.battle import Battle
from pbem_trojan_war.rules.position.state import Hero
from pbem_trojan_war.rules.scenarios.army_rules import ZeusDecree, ZeusLightning
from pbem_trojan_war.rules.scenarios.hero_rules import ApollosAid

_OF_TROJAN_RULES = {"zeus": ZeusLightning, "decree": ZeusDecree, "apollo": ApollosAid}
_OF_GREEKS_AT_WAR = ("palladium", "horse")
_OF_GOD_COUNTERS = ("heal", "after", "between", "helpless", "COUNTER", "deflect", "rescue")


def forms_for(battle: Battle, forms: Sequence[Form], reader: Side | None) -> list[Form]:
    """Without a reader, the examples are for the Greeks wherever they may give the order."""
    readers = [reader] if reader else [Side.GREEKS, Side.TROJANS]
    fitted = []
    for form in forms:
        if side := next((side for side in readers if _applies(battle, form.usage.split()[0], side)), None):
            examples = (_moved(battle, _recast(battle, example, side), side) for example in form.examples)
            fitted.append(replace(form, examples=tuple(examples)))
    return fitted


def _applies(battle: Battle, word: str, side: Side) -> bool:
    at_war = battle.state.campaign is not None
    specials = battle.scenario.specials
    if word in _OF_TROJAN_RULES:
        return side is Side.TROJANS and (at_war or any(isinstance(rule, _OF_TROJAN_RULES[word]) for rule in specials))
    if word in _OF_GREEKS_AT_WAR:
        return side is Side.GREEKS and at_war
    if word in _OF_GOD_COUNTERS:
        return at_war or bool(battle.scenario.muster(side).gods)
    return word != "field" or at_war or bool(battle.scenario.muster(side).replacements)


def _moved(battle: Battle, example: str, side: Side) -> str:
    """The Trojans' hexes are at the other end of the board, and a set-up must be within the side's own ground."""
    board = battle.board
    ground = board.rear[side] if battle.scenario.muster(side).forward else board.within[side]

    def hex_for(digits: re.Match[str]) -> str:
        column, row = divmod(int(digits[0]), 100)
        row = row if side is Side.GREEKS else board.rows + 1 - row
        if example.startswith("place"):
            return hex_name(min(sorted(ground), key=lambda hex: abs(hex // 100 - column) + abs(hex % 100 - row)))
        return hex_name(100 * column + row)

    return re.sub(r"\b\d{4}\b", hex_for, example)


def _recast(battle: Battle, example: str, reader: Side) -> str:
    """The examples are written for the Greeks. For the Trojans, each hero gives way to his like in the other army."""
    heroes = {battle.components.call[id]: hero for id, hero in battle.heroes.items()}
    named = [heroes[word] for word in re.findall(r"\w+", example) if word in heroes]
    cast = list(named)

    def name_for(word: re.Match[str]) -> str:
        hero = heroes.get(word[0])
        if hero is None:
            return word[0]
        side = hero.side.enemy if reader is Side.TROJANS else hero.side
        if side is hero.side and _takes_part(battle, hero):
            return word[0]
        others = [other for other in heroes.values() if other.side is side and other not in cast]
        stand_in = _most_like(battle, hero, [other for other in others if _takes_part(battle, other)]) or hero
        cast.append(stand_in)
        return battle.components.call[stand_in.id]

    return re.sub(r"\w+", name_for, example)


def _takes_part(battle: Battle, hero: Hero) -> bool:
    muster = battle.scenario.muster(hero.side)
    is_called = battle.card(hero).kind in (Kind.REGULAR, Kind.REPLACEMENT) or hero.id in muster.plus
    return is_called and hero.id not in (*muster.without, *muster.late)


def _most_like(battle: Battle, hero: Hero, others: Sequence[Hero]) -> Hero | None:
    card = battle.card(hero)

    def unlikeness(other: Hero) -> tuple[bool, bool, int]:
        its = battle.card(other)
        is_reserve, was_reserve = its.kind is Kind.REPLACEMENT, card.kind is Kind.REPLACEMENT
        return is_reserve != was_reserve, bool(its.bow) != bool(card.bow), abs(its.attack - card.attack)

    return min(others, key=unlikeness, default=None)

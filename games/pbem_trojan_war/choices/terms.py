"""What the lists of actions share."""

from collections.abc import Iterable
from functools import cache

from pbem_trojan_war.rules.box.terms import Hex, hex_name
from pbem_trojan_war.rules.position.battle import Battle
from pbem_trojan_war.rules.position.state import Hero

# What orders use up. A hero has one of each of the first three.
MOVE, ATTACK, AID = "{piece}/move", "{piece}/attack", "{piece}/aid"
COUNTER = "counter"

IF_ABLE = " if able"

_hex_name = cache(hex_name)


def spots(hexes: Iterable[Hex]) -> tuple[str, ...]:
    return tuple(map(_hex_name, hexes))


def calls(battle: Battle, heroes: Iterable[Hero]) -> tuple[str, ...]:
    return tuple(battle.components.call[hero.id] for hero in heroes)


def call(battle: Battle, hero: Hero) -> str:
    return battle.components.call[hero.id]

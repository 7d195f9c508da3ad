"""What the lists of actions share."""

from collections.abc import Iterable

from pbem_trojan_war.rules.box.terms import Hex, Where, hex_name
from pbem_trojan_war.rules.position.battle import Battle
from pbem_trojan_war.rules.position.state import Hero

# What orders use up. A hero has one of each of the first three.
MOVE, ATTACK, AID = "{piece}/move", "{piece}/attack", "{piece}/aid"
COUNTER = "counter"

IF_ABLE = " if able"


def spots(hexes: Iterable[Hex]) -> tuple[str, ...]:
    return tuple(map(hex_name, hexes))


def calls(battle: Battle, heroes: Iterable[Hero]) -> tuple[str, ...]:
    return tuple(call(battle, hero) for hero in heroes)


def call(battle: Battle, hero: Hero) -> str:
    """The name on his counter, unless he is an enemy who shares it with one of the moving side's heroes."""
    plain, distinct = battle.components.plain_call, battle.components.call[hero.id]
    if plain[hero.id] == distinct or hero.side is battle.state.side:
        return plain[hero.id]
    present = (other for other in battle.heroes.values() if other.where is not Where.ABSENT and other.id != hero.id)
    return distinct if any(plain[other.id] == plain[hero.id] for other in present) else plain[hero.id]

"""Setting up, and coming on to the map later."""

from collections.abc import Iterator

from pbem.engine import Action
from pbem_trojan_war.choices.terms import MOVE, call, calls, spots
from pbem_trojan_war.rules.book.deployment import HORSE_HOLDS, has_horse, set_up_area
from pbem_trojan_war.rules.book.replacements import entry_hexes, replacements_due
from pbem_trojan_war.rules.box.components import CHARIOTS
from pbem_trojan_war.rules.box.terms import Kind, Side, Where
from pbem_trojan_war.rules.position.battle import Battle
from pbem_trojan_war.rules.position.state import Hero
from pbem_trojan_war.rules.scenarios.interlude import thieves

LIMITS = {"chariots": CHARIOTS, "horse": HORSE_HOLDS}
_MOST_RESERVES = 6


def set_up(battle: Battle, side: Side) -> Iterator[Action]:
    mustered = battle.best_first(battle.those(side, Where.MUSTERED))
    unbarred = [hero for hero in mustered if not battle.barred(hero)]
    for heroes in (unbarred, *([hero] for hero in mustered if battle.barred(hero))):
        if not heroes:
            continue
        who, area = calls(battle, heroes), spots(set_up_area(battle, side, heroes[0]))
        yield Action("Place", "place {piece} {spot}", (MOVE,), who, area)
        yield Action("In a chariot", "place {piece} {spot} chariot", (MOVE, "chariots"), who, area, menu="Place")
        yield Action("On foot", "place {piece} {spot} on foot", (MOVE,), who, area, menu="Place")
    if has_horse(battle, side):
        troy = spots(sorted(hex for hex in battle.board.behind[Side.TROJANS] if not battle.at(hex)))
        who = calls(battle, mustered)
        yield Action("From the Horse", "place {piece} {spot}", (MOVE, "horse"), who, troy, alone=True)
    if side is Side.GREEKS and (able := thieves(battle)):
        who = calls(battle, able)
        yield Action("Send him to steal it", "palladium {piece}", ("palladium",), who, menu="The Palladium")
    yield from _swaps(battle, side, mustered)


def _swaps(battle: Battle, side: Side, mustered: list[Hero]) -> Iterator[Action]:
    veterans = battle.armies[side].veterans
    leaving = [hero for hero in mustered if battle.card(hero).kind is Kind.REPLACEMENT and hero.id not in veterans]
    for name in calls(battle, battle.best_first(battle.those(side, Where.RESERVE))) if leaving else ():
        text, uses = f"field {name} for {{piece}}", (MOVE, f"{name}/field")
        yield Action(name, text, uses, calls(battle, leaving), menu="Field another instead")


def waiting(battle: Battle, side: Side) -> list[Hero]:
    """Those who may come on in this turn."""
    reserves = battle.best_first(battle.those(side, Where.RESERVE)) if replacements_due(battle, side) else []
    return [*battle.those(side, Where.ARRIVED), *battle.those(side, Where.RETURNING), *reserves[:_MOST_RESERVES]]


def entries(battle: Battle, side: Side) -> Iterator[Action]:
    for hero in waiting(battle, side):
        who = (call(battle, hero),)
        if hexes := entry_hexes(battle, hero):
            yield Action("Enter", "enter {piece} {spot}", ("{piece}/enter",), who, spots(hexes))
        yield Action("Later", "enter {piece} later", ("{piece}/enter",), who, menu="Enter")

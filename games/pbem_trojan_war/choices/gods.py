"""God counters. The list is public, so it has every counter that the side might hold."""

from collections.abc import Iterator

from pbem.engine import Action
from pbem_trojan_war.choices.terms import AID, ATTACK, COUNTER, MOVE, calls
from pbem_trojan_war.rules.book.gods import may_intervene, why_not_play
from pbem_trojan_war.rules.box.terms import Condition, God, Side
from pbem_trojan_war.rules.position.battle import Battle
from pbem_trojan_war.rules.position.state import Mark, Stage, copy_of
from pbem_trojan_war.rules.scenarios.army_rules import ZeusLightning

_MENU = "Gods"
_PLAYS = {
    God.HEAL: ("heal", (AID,)),
    God.STRENGTH: ("strength", ()),
    God.FIGHTS: ("god fights", ()),
    God.STOP: ("stop", ()),
    God.MIST: ("mist", (ATTACK, AID)),
    God.RESCUE: ("rescue", (MOVE, ATTACK, AID)),
    God.RESCUE_SLAIN: ("rescue body", (AID,)),
    God.HELPLESS: ("helpless", ()),
}
"""Each counter's verb, and what else of its hero's it uses up."""
_PLAYED_ON_THE_MAP = (God.STRENGTH, God.FIGHTS, God.STOP, God.MIST)


def plays(battle: Battle, side: Side) -> Iterator[Action]:
    supposed = Battle(battle.components, battle.scenario, copy_of(battle.state))
    supposed.armies[side].hand = list(God)
    own = [hero for hero in supposed.heroes.values() if hero.side is side and hero.hex]
    free = [hero for hero in own if hero.free_strength and not why_not_play(supposed, side, God.STRENGTH, hero)]
    if free:
        yield Action(
            f"{God.STRENGTH} (free)", "strength {piece}", ("{piece}/strength",), calls(battle, free), menu=_MENU
        )
    if misted := [hero for hero in own if God.MIST in hero.gods]:
        yield Action("Lift the Mist", "unmist {piece}", ("{piece}/unmist", AID), calls(battle, misted), menu=_MENU)
    if side is Side.TROJANS and battle.special(ZeusLightning) and Mark.ZEUS_SPENT not in battle.state.marks:
        yield Action(ZeusLightning.title, "zeus now", ("zeus",), menu=_MENU)
    if not may_intervene(battle, side):
        return
    for god, (verb, uses) in _PLAYS.items():
        if god is God.HEAL and battle.state.stage is Stage.COMBAT:
            continue
        heroes = supposed.in_play(side.enemy) if god is God.HELPLESS else own
        if god is God.STRENGTH:
            heroes = [hero for hero in heroes if not hero.free_strength]
        able = [hero for hero in heroes if not why_not_play(supposed, side, god, hero)]
        # A move may take the Wounded off the map before the counter is played. Only Heal is sure to come first.
        rooted = [hero for hero in able if god in _PLAYED_ON_THE_MAP and hero.condition is Condition.WOUNDED]
        for group, more in (([hero for hero in able if hero not in rooted], ()), (rooted, (MOVE, AID))):
            if group:
                text, who = f"{verb} {{piece}}", calls(battle, group)
                yield Action(
                    god.value, text, tuple(dict.fromkeys((COUNTER, *uses, *more))), who, menu=_MENU, needs=god.value
                )

"""What a scenario asks of a side, in words."""

from typing import NamedTuple

from pbem.kit.text import counted, listed
from pbem_trojan_war.rules.book.deployment import HORSE_HOLDS, has_horse
from pbem_trojan_war.rules.box.terms import Side
from pbem_trojan_war.rules.position.battle import Battle
from pbem_trojan_war.rules.position.state import Stage
from pbem_trojan_war.rules.scenarios.campaign import LAST_BATTLE
from pbem_trojan_war.rules.scenarios.interlude import thieves


class Briefing(NamedTuple):
    aim: str
    progress: str
    duties: tuple[str, ...]
    """What special rules demand or offer in this turn, with the orders for them."""


def briefing(battle: Battle, side: Side) -> Briefing:
    victory = battle.scenario.victory
    return Briefing(victory.text(battle), victory.progress(battle, side), tuple(filter(None, _duties(battle, side))))


def _duties(battle: Battle, side: Side) -> list[str]:
    state = battle.state
    if state.stage is Stage.OVER:
        return []
    duties = []
    if state.stage is not Stage.SET_UP:
        duties += [special.duty(battle, side) for special in battle.specials]
    elif has_horse(battle, side):
        duties.append(f'Up to {HORSE_HOLDS} heroes may start inside Troy: "horse Diomedes, Odysseus" names them.')
    if state.stage is Stage.COMBAT and side is state.side:
        duties.append("You paused, so your unplayed orders have lapsed. Write any more attacks and counters.")
    if side is Side.GREEKS and (able := thieves(battle)):
        duties.append(
            f'{listed(map(battle.name, able), "or")} may try for the Palladium: "palladium {battle.name(able[0])}". '
            "A 1 kills him; a 6 steals it, as does a 5 for Odysseus."
        )
    if state.campaign and state.number == LAST_BATTLE - 1 and side is Side.GREEKS:
        duties.append('If Odysseus lives, the Horse follows this battle, unless you write "horse no".')
    for banned in Side:
        if phases := battle.armies[banned].rally_ban:
            duties.append(f"Panicked {banned.label} can't rally in their next {counted(phases, 'Rally Phase')}.")
    return duties

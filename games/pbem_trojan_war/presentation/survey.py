"""The costly part of a page. It is all public, so it is worked out once for both seats and the archive."""

from functools import lru_cache
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from pbem.engine.turn import save
from pbem_trojan_war.presentation.armies import Roll, captors, roll
from pbem_trojan_war.presentation.counters import Counters, counters_by_hex
from pbem_trojan_war.rules.box.components import Components
from pbem_trojan_war.rules.box.terms import Side
from pbem_trojan_war.rules.position.battle import Battle, Scenario, View
from pbem_trojan_war.rules.position.state import Hero, State


class Survey(NamedTuple):
    rolls: dict[Side, Roll]
    captors: dict[str, Hero]
    counters: Counters


def survey(view: View) -> Survey:
    armies = {side: replace(army, hand=[]) for side, army in view.state.armies.items()}
    return _survey(view.components, view.scenario, save(replace(view.state, armies=armies)))


@lru_cache(maxsize=4)
def _survey(components: Components, scenario: Scenario, position: bytes) -> Survey:
    battle = Battle(components, scenario, msgspec.json.decode(position, type=State))
    threats = {} if battle.state.verdict else captors(battle)
    return Survey({side: roll(battle, side) for side in Side}, threats, counters_by_hex(battle))

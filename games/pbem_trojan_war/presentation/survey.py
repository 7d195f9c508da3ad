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
    return Survey(*_lists(view.components, view.scenario, _public(view)), counters_of(view))


def counters_of(view: View) -> Counters:
    """The order page and the next turn's replay want these too."""
    return dict(_counters(view.components, view.scenario, _public(view)))


def _public(view: View) -> bytes:
    armies = {side: replace(army, hand=[]) for side, army in view.state.armies.items()}
    return save(replace(view.state, armies=armies))


@lru_cache(maxsize=4)
def _lists(components: Components, scenario: Scenario, position: bytes) -> tuple[dict[Side, Roll], dict[str, Hero]]:
    battle = Battle(components, scenario, msgspec.json.decode(position, type=State))
    return {side: roll(battle, side) for side in Side}, {} if battle.state.verdict else captors(battle)


@lru_cache(maxsize=4)
def _counters(components: Components, scenario: Scenario, position: bytes) -> Counters:
    return counters_by_hex(Battle(components, scenario, msgspec.json.decode(position, type=State)))

"""Whole games. To stay quick, all but one are fought by small armies on a deadly table, unless PBEM_FUZZ is set."""

import os
import re

import pytest

from pbem.kit.setups import make_setup
from pbem.testing import check_ruleset
from pbem_trojan_war import TrojanWar
from pbem_trojan_war.rules.box.terms import God, Side
from pbem_trojan_war.rules.position.events import Blow, GodPlayed, Moved, Stroke
from tests.trojan_war.field import FILES, HEROES, map_file

FUZZ = int(os.environ.get("PBEM_FUZZ", "1"))
_SPARED = r".*,(Gr[d-m]|Tr[d-m]|Menelaus|Sinon|Thoas|Pirus|Asius|Coon),.*\n"
SMALL = FILES | {"map": map_file(12), "heroes": re.sub(_SPARED, "", HEROES)}


def disguise(state, seat, rng):
    army = state.armies[Side(seat)]
    army.hand = sorted(rng.choices(list(God), k=army.held))
    return state


def conforms(scenario, files, seeds):
    rules = TrojanWar(make_setup(TrojanWar.spec, options={"scenario": str(scenario)}, files=files))
    return check_ruleset(rules, map(str, seeds), disguise=disguise, pages_every=17)


@pytest.mark.parametrize("scenario", [*range(2, 12), pytest.param("campaign", marks=pytest.mark.long)])
def test_fuzz_conformance(scenario):
    steps = conforms(scenario, SMALL, [0]) + conforms(scenario, {}, range(1, 1 + FUZZ // 20))
    assert steps[-1].status.outcome


@pytest.mark.long
def test_fuzz_conformance_at_full_size_with_random_play_that_uses_the_rules():
    events = [entry.event for step in conforms(1, {}, range(1 + FUZZ // 10)) for entry in step.table.entries]
    moves = [event for event in events if isinstance(event, Moved)]
    assert all(any(getattr(move, load) for move in moves) for load in ("chariots", "passenger", "body"))
    assert any(isinstance(event, Blow) and event.stroke is Stroke.BOW for event in events)
    assert len({event.god for event in events if isinstance(event, GodPlayed)}) >= 3

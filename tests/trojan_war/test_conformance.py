"""Whole games. All but one use the tests' small armies, to stay quick."""

import os

import pytest

from pbem.testing import check_ruleset
from pbem_trojan_war.rules.events import Blow, GodPlayed, Moved, Stroke
from pbem_trojan_war.rules.terms import God, Side
from tests.trojan_war.field import FILES, ruleset

SEEDS = [str(seed) for seed in range(int(os.environ.get("PBEM_FUZZ", "1")))]


def disguise(state, seat, rng):
    army = state.armies[Side(seat)]
    army.hand = sorted(rng.choices(list(God), k=army.held))
    return state


@pytest.mark.parametrize("scenario", [*range(2, 12), "campaign"])
def test_fuzz_conformance(scenario):
    steps = check_ruleset(ruleset(scenario, ("combat",)), SEEDS, disguise=disguise, pages_every=23)
    assert steps[-1].status.outcome


def test_fuzz_conformance_at_full_size_with_random_play_that_uses_the_rules():
    steps = check_ruleset(ruleset(1, tuple(FILES)), SEEDS, disguise=disguise, pages_every=9)
    events = [entry.event for step in steps for entry in step.table.entries]
    moves = [event for event in events if isinstance(event, Moved)]
    assert all(any(getattr(move, load) for move in moves) for load in ("chariots", "passenger", "body"))
    assert any(isinstance(event, Blow) and event.stroke is Stroke.BOW for event in events)
    assert len({event.god for event in events if isinstance(event, GodPlayed)}) >= 3

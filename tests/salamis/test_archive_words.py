import itertools

import pytest

from pbem.engine.selfplay import self_play
from pbem.engine.turn import load
from pbem.testing import scripted_table
from pbem_salamis.presentation.story import tell_battle
from pbem_salamis.rules.events import Battle
from tests.salamis.games import SEATS, salamis


@pytest.mark.parametrize("seats", [("athens1",), ("athens2", "corinth"), SEATS])
def test_every_example_can_be_read_in_this_game(seats):
    rules = salamis(seats)
    state = rules.start(scripted_table(then=10))
    for seat in seats:
        for form in rules.forms(seat):
            assert all(rules.read(rules.view(state, seat), example) for example in form.examples)


def test_the_timeline_tells_every_battle_of_a_round():
    rules, told = salamis(), 0
    for step in itertools.islice(self_play(rules, "a"), 4):
        events = step.table.seen_by(None)
        headline = rules.present(rules.view(load(rules, step.saved), None), events).headline
        for battle in (event for event in events if isinstance(event, Battle)):
            assert tell_battle(battle) in headline
            told += 1
    assert told > 3


def test_the_settings_are_in_words():
    settings = salamis(("sparta",), white_die="d8").settings()
    assert settings[0] == "Sparta against 6 Persian ships"
    assert "Greek slingers and Persian archers throw a die of 8 sides" in settings

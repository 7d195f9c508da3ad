import re

import pytest
from msgspec.structs import replace

from pbem.kit.setups import make_setup
from pbem.testing import scripted_table
from pbem_trojan_war import TrojanWar
from pbem_trojan_war.rules.box.terms import Side, Where
from pbem_trojan_war.rules.position.events import BattleEnded
from pbem_trojan_war.rules.position.state import Record, Stage, copy_of
from pbem_trojan_war.rules.scenarios.printed import SCENARIOS


def begun(scenario):
    rules = TrojanWar(make_setup(TrojanWar.spec, options={"scenario": str(scenario)}))
    return rules, rules.start(scripted_table(then=1))


def ended(scenario, greeks, trojans):
    rules, state = begun(scenario)
    state.armies[Side.GREEKS].halves, state.armies[Side.TROJANS].halves = int(2 * greeks), int(2 * trojans)
    state.stage, state.verdict = Stage.OVER, SCENARIOS[scenario].victory.verdict(rules.view(state, None).battle())
    return rules, state


def test_a_win_with_fewer_points_is_explained_but_the_stored_verdict_is_unchanged():
    scenario = next(number for number, each in SCENARIOS.items() if type(each.victory).__name__ == "GreatLead")
    rules, state = ended(scenario, 149.5, 150.5)
    told = (
        "The Greeks win. The Trojans needed to end 100 points ahead, and they ended 1 ahead. "
        "Points: Greeks 149.5, Trojans 150.5."
    )
    event = BattleEnded(Record(scenario, "", 8, dict.fromkeys(Side, 0), (), 0), state.verdict)
    assert rules.status(state).outcome.text == told
    assert rules.present(rules.view(state, None), [event]).story == (told,)
    assert state.verdict.text == "The Greeks win. Points: Greeks 149.5, Trojans 150.5."


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_ending_has_a_reason(scenario):
    for points in ((10, 10), (11, 10), (10, 200), (200, 10)):
        rules, state = ended(scenario, *points)
        assert len(rules.status(state).outcome.text) > len(state.verdict.text)


def test_a_battle_s_replay_ends_on_its_own_field():
    rules, state = begun("campaign")
    event = BattleEnded(Record(1, "", 8, dict.fromkeys(Side, 0), (), 0), None, copy_of(state))
    assert rules.present(rules.view(replace(state, number=2), None), [event]).aftermath == "last-battle"


@pytest.mark.parametrize("scenario", [*SCENARIOS, "campaign"])
def test_the_examples_name_only_heroes_of_this_battle(scenario):
    rules, state = begun(scenario)
    present = (Where.MUSTERED, Where.RESERVE)
    absent = {rules.components.call[id] for id, hero in state.heroes.items() if hero.where not in present}
    for seat in (None, "greeks", "trojans"):
        examples = " ".join(example for form in rules.forms(seat) for example in form.examples)
        assert not absent & set(re.findall(r"[A-Z]\w+(?: the \w+| of \w+)?", examples))


@pytest.mark.parametrize("scenario", [*SCENARIOS, "campaign"])
def test_the_examples_of_a_set_up_are_legal(scenario):
    rules, state = begun(scenario)
    view = rules.view(state, state.side.value)
    (form,) = [form for form in rules.forms(state.side.value) if form.usage.startswith("place")]
    for example in form.examples:
        lines = [line.text for line in rules.read(view, example)]
        assert not rules.preview(view, rules.parse(view, lines, ())).faults


def test_an_order_that_the_scenario_lacks_is_left_out():
    def verbs(scenario, seat=None):
        return {form.usage.split()[0] for form in begun(scenario)[0].forms(seat)}

    assert not verbs(1) & {"zeus", "apollo", "decree", "palladium", "horse"}
    assert verbs(2) & {"zeus", "deflect"} == {"zeus"}
    assert verbs("campaign", "greeks") & {"zeus", "horse"} == {"horse"}

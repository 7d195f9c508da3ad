import os
from random import Random

import pytest

from pbem.engine.selfplay import self_play
from pbem.engine.turn import load
from pbem.kit.setups import make_setup
from pbem_trojan_war import TrojanWar
from pbem_trojan_war.computer import STYLES
from pbem_trojan_war.rules.box.terms import God
from pbem_trojan_war.rules.position.events import Blow, GodPlayed, Moved, Stroke
from tests.trojan_war.computer.council import Advice, position
from tests.trojan_war.field import GREEKS, TROJANS, ruleset

FUZZ = int(os.environ.get("PBEM_FUZZ", "1"))


def test_a_charger_makes_for_the_nearest_enemy_whoever_he_is():
    advice = Advice(position("sinon 0507; hector 0509; pirus 0907 wounded"), style="charge")
    assert advice.lines == ["Sinon advance", "Sinon attack"]
    assert advice.between("sinon", "hector") == 1


def test_random_play_uses_chariots_escorts_bodies_bows_and_gods():
    heroes = "teucer 0508; thoas 0607 chariot; ajax 0706; sinon 0605 wounded; pirus 0705 killed; asius 0511"
    events = []
    for seed in range(30):
        game = position(heroes, greeks=[God.HEAL, God.FIGHTS, God.HELPLESS])
        lines = game.rules.suggest(game.view, game.rules.parse(game.view, (), ()), "random", Random(seed))
        events += game.play("; ".join(lines)).events((Moved, Blow, GodPlayed))
    for load_borne in ("chariots", "passenger", "body"):
        assert any(getattr(event, load_borne) for event in events if isinstance(event, Moved))
    assert any(event.stroke is Stroke.BOW for event in events if isinstance(event, Blow))
    assert len({event.god for event in events if isinstance(event, GodPlayed)}) == 3


def test_auto_leaves_the_players_heroes_their_orders_and_attacks_for_one_he_only_moved():
    advice = Advice(position("ajax 0507; odysseus 0707; pirus 0509; asius 0709"), "Ajax 0508; Odysseus attack nobody")
    assert advice.lines == ["Ajax attack Pirus"]


@pytest.mark.parametrize("style", STYLES)
def test_nobody_steps_into_the_players_line_of_fire(style):
    game = position("teucer 0508; ajax 0607; pirus 0708; thoas 0507")
    advice = Advice(game, "Teucer stay; Teucer shoot Pirus", style)
    assert not advice.after.at(608)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("heroes", ["ajax 0508", "hector 0508", "ajax 0508 wounded; hector 0509 killed"])
def test_it_copes_with_an_army_that_is_gone(heroes, style):
    for side in (GREEKS, TROJANS):
        game = position(heroes, "campaign", side)
        assert game.play(Advice(game, style=style).orders).state.side is side.enemy


def test_the_other_hand_changes_nothing():
    games = [position("ajax 0507; hector 0510; pirus 0610", trojans=[god]) for god in (God.DEFLECT, God.MIST)]
    assert Advice(games[0]).lines == Advice(games[1]).lines


@pytest.mark.parametrize("scenario", [*range(1, 12), *["campaign"] * (FUZZ > 1)])
def test_fuzz_every_style_plays_legally_and_completes_any_orders(scenario):
    """The tests' small armies in a quick run, and the game's own as well in a long one."""
    for seed in range(1 + FUZZ // 20):
        rng = Random(f"{scenario}/{seed}")
        own = seed % 2 and TrojanWar(make_setup(TrojanWar.spec, options={"scenario": str(scenario)}))
        rules = own or ruleset(scenario, ("combat",), rng.choice([1, None]))
        styles = dict(zip(rng.sample([GREEKS, TROJANS], 2), ["computer", rng.choice(STYLES)], strict=True))
        saved = b""
        for step in self_play(rules, str(rng.random()), styles):
            if step.turn and (FUZZ > 1 or step.turn % 4 == 0):
                _complete_some(rules, load(rules, saved), step.sheets, rng)
            saved = step.saved
        assert step.status.outcome


def _complete_some(rules, state, sheets, rng):
    view, sheet = rules.view(state, state.side), sheets[state.side]

    def faults(lines):
        return rules.preview(view, rules.parse(view, lines, sheet.standing)).faults

    typed = [line for line in sheet.lines if rng.random() < 0.3]
    while faulty := {fault.line for fault in faults(typed)}:
        typed = [line for line in typed if line not in faulty]
    suggested = rules.suggest(view, rules.parse(view, typed, sheet.standing), rng.choice(STYLES), rng)
    assert not faults([*typed, *suggested])

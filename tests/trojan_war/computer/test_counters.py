import pytest

from pbem_trojan_war.rules.box.terms import God
from tests.trojan_war.computer.council import Advice, position
from tests.trojan_war.field import GREEKS, TROJANS


@pytest.mark.parametrize(
    ("god", "heroes", "line"),
    [
        (God.HEAL, "ajax 0507 wounded; thoas 0607 wounded; pirus 0510", "heal Ajax"),
        (God.FIGHTS, "ajax 0507; menelaus 0607; pirus 0510", "god fights Ajax"),
        (God.STRENGTH, "ajax 0507; pirus 0510", "strength Ajax"),
        (God.HELPLESS, "thoas 0502; hector 0512 panicked; pirus 0612", "helpless Hector"),
        (God.RESCUE_SLAIN, "thoas 0502; ajax 0512 killed; pirus 0512", "rescue body Ajax"),
    ],
)
def test_a_counter_is_played_where_it_does_most(god, heroes, line):
    assert Advice(position(heroes, greeks=[god])).has(line)


def test_a_healed_hero_fights_at_once():
    assert Advice(position("ajax 0507 wounded; pirus 0510", greeks=[God.HEAL])).has("Ajax attack Pirus")


def test_counters_are_kept_for_a_better_day():
    advice = Advice(position("ajax 0502; thoas 0602 stunned; pirus 0516", greeks=[God.FIGHTS, God.HEAL]))
    assert advice.after.armies[GREEKS].held == 2


def test_a_free_counter_comes_on_top_of_the_one_from_the_hand():
    advice = Advice(position("diomedes 0507; pirus 0510", greeks=[God.FIGHTS]))
    assert advice.lines[:2] == ["strength Diomedes", "god fights Diomedes"]


def test_the_players_own_counter_is_not_forestalled():
    game = position("ajax 0507; hector 0510", greeks=[God.FIGHTS, God.HELPLESS])
    assert not Advice(game, "helpless Hector").has("god fights")


def test_mist_hides_the_man_who_is_to_burn_a_ship():
    assert Advice(position("pirus 0402; ajax 0902 chariot", 8, TROJANS, trojans=[God.MIST])).has(
        "after combat mist Pirus"
    )


def test_mist_is_lifted_for_an_attack():
    advice = Advice(position("ajax 0508 mist; pirus 0509"))
    assert advice.lines == ["unmist Ajax", "Ajax attack Pirus"]


def test_standing_orders_are_offered_for_the_counters_held_and_only_once():
    game = position("ajax 0502; pirus 0516", greeks=[God.DEFLECT, God.RESCUE])
    offers = ["deflect wound on class III", "deflect kill on class II", "rescue Ajax if wounded and threatened"]
    assert Advice(game).lines[1:] == offers
    assert Advice(game.stand(GREEKS, "deflect never; rescue Ajax never")).lines[1:] == []


def test_no_standing_order_answers_what_the_player_wants_to_be_asked():
    game = position("ajax 0502; pirus 0516", greeks=[God.DEFLECT, God.RESCUE]).stand(GREEKS, "ask all")
    assert Advice(game).lines[1:] == []


def test_zeus_is_called_on_in_the_campaign_but_not_by_a_caretaker():
    game = position("hector 0517; thoas 0415; sinon 0615; ajax 0815", "campaign", TROJANS)
    assert {"zeus if 5 panicked", "decree always"} <= set(Advice(game).lines)
    advice = Advice(game, style="caretaker")
    assert not advice.has("zeus")
    assert not advice.has("decree")

import pytest

from pbem_trojan_war.rules.book.routes import zones_against
from pbem_trojan_war.rules.box.terms import God
from tests.trojan_war.computer.council import Advice, position, reserves
from tests.trojan_war.field import GREEKS, TROJANS


@pytest.mark.parametrize(("scenario", "goes"), [(3, True), (8, True), ("campaign", True), (1, False)])
def test_trojans_go_for_the_ships_where_those_win(scenario, goes):
    advice = Advice(position("pirus 0503; nireus 1312", scenario, TROJANS))
    assert (advice.hex("pirus") in advice.after.ships()) == goes


@pytest.mark.parametrize(("scenario", "goes"), [(11, True), (9, True), ("campaign", True), (10, False)])
def test_greeks_enter_troy_where_that_wins(scenario, goes):
    advice = Advice(position("thoas 0515; pirus 0502 wounded", scenario))
    assert (advice.hex("thoas") in advice.after.board.behind[TROJANS]) == goes


def test_a_charioteer_gets_down_to_climb_an_open_wall():
    advice = Advice(position("hector 0506 chariot; nireus 1314", 8, TROJANS))
    assert advice.hex("hector") in advice.after.wall(GREEKS)


def test_a_stormer_takes_the_wall_hex_that_he_clears():
    game = position("glaucus 0504; sinon 0503 wounded", 8, TROJANS)
    assert game.play(Advice(game).orders, 6)["glaucus"].hex == 503


def test_a_few_lesser_heroes_shut_a_wall_that_matters():
    advice = Advice(position(f"{reserves(2, 9, 3)}; hector 0710", 8))
    assert advice.after.wall(GREEKS) <= zones_against(advice.after, TROJANS).guarded | set(advice.after.occupants)


def test_the_man_on_a_ship_is_attacked_before_a_richer_prize():
    heroes = "menelaus 0602; asius 0401; paris 0802"
    assert Advice(position(heroes, 8)).has("Menelaus attack Asius")
    assert Advice(position(heroes, 2)).has("Menelaus attack Paris")


def test_achilles_hunts_hector_and_nobody_else_touches_him():
    advice = Advice(position("achilles 0506; ajax 0608; hector 0509 stunned; paris 0306 panicked", 4), "")
    assert advice.has("Achilles attack Hector")
    assert not any("Hector" in line for line in advice.lines if line.startswith("Ajax"))
    assert not Advice(position("ajax 0508; hector 0509 wounded", 4, greeks=[God.HELPLESS])).has("helpless")


def test_hector_keeps_out_of_achilles_reach():
    advice = Advice(position("achilles 0506; hector 0509 stunned; asius 0112", 4, TROJANS), "Asius stay")
    assert advice.between("hector", "achilles") >= 8


def test_agamemnon_takes_bad_odds_rather_than_a_sure_wound():
    heroes = "agamemnon 0508; hector 0509 strength"
    assert not Advice(position(heroes, 3, turn=2)).has("Agamemnon attack")
    assert Advice(position(heroes, 3, turn=3)).has("Agamemnon attack Hector")


def test_apollo_guides_paris_but_not_for_a_caretaker():
    game = position("paris 0513; achilles 0508", 6, TROJANS, turn=5)
    assert Advice(game).has("Paris shoot Achilles with Apollo")
    assert "Apollo" not in Advice(game, style="caretaker").orders

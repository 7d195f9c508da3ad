import pytest

from pbem_trojan_war.computer import aims
from pbem_trojan_war.computer.doctrine import Doctrine, masters_doctrine
from pbem_trojan_war.computer.ground import Stance, stance
from tests.trojan_war.computer.council import Advice, position, reserves
from tests.trojan_war.field import GREEKS, TROJANS

HOST = "; ".join(f"tr{letter} {hex:04d}" for letter, hex in zip("abcdefgh", range(412, 1200, 100), strict=True))


def test_a_lesser_leader_does_not_ride_alone_into_an_army_though_a_novice_does():
    game = position(f"menelaus 0704 chariot; thoas 0703; {HOST}; hector 0713; aeneas 0813")
    assert not Advice(game).has("Menelaus attack")
    assert Advice(game, style="novice").has("Menelaus attack")


@pytest.mark.parametrize(("lead", "expected"), [(10, Stance.WAIT), (0, Stance.FIGHT), (-10, Stance.FIGHT)])
def test_the_side_that_leads_on_points_can_wait(lead, expected):
    game = position("ajax 0506; hector 0514")
    game.army(GREEKS).halves, game.army(TROJANS).halves = 20 + lead, 20
    assert stance(game.battle, GREEKS, Doctrine()) is expected


def test_odysseus_is_dearer_than_a_better_fighter_until_the_horse_is_built():
    game = position("odysseus 0506; diomedes 0606", "campaign")
    assert aims.life(game.battle, game["odysseus"]) > aims.life(game.battle, game["diomedes"])
    game.state.number = 12
    assert aims.life(game.battle, game["odysseus"]) < aims.life(game.battle, game["diomedes"])


def test_the_greeks_storm_in_the_last_battles_however_weak_they_are():
    game = position("thoas 0506; hector 0514", "campaign")
    assert stance(game.battle, GREEKS, Doctrine()) is Stance.HOLD
    game.state.number = 11
    assert stance(game.battle, GREEKS, Doctrine()) is Stance.STORM


def test_where_both_may_raid_the_weaker_computer_holds_its_wall_and_the_master_fights_on():
    game = position("thoas 0506; hector 0514", 9)
    assert stance(game.battle, GREEKS, Doctrine()) is Stance.HOLD
    assert stance(game.battle, GREEKS, masters_doctrine(game.battle)) is Stance.FIGHT


def test_an_army_that_leads_without_a_fight_makes_the_enemy_come_to_it():
    game = position(f"{reserves(5, 12)}; hector 0916")
    assert Advice(game).has("rest forward")
    game.army(GREEKS).halves = 8
    assert stance(game.battle, GREEKS, Doctrine()) is Stance.STAND
    assert Advice(game).has("rest stay")


def test_it_first_comes_far_enough_out_to_lose_no_points_itself():
    game = position(f"{reserves(2, 12)}; hector 0916")
    game.army(GREEKS).halves = 8
    assert Advice(game).has("rest forward 3")

import pytest

from pbem_trojan_war.rules.position.events import Blow, Deed, SeaWallFell
from tests.trojan_war.field import GREEKS, KILL, TROJANS, Game

THREE_INSIDE = "paris 0102; coon 0103 wounded; asius 1403"


def test_friends_and_their_chariots_cross_their_wall_freely():
    assert Game("ajax 0502 chariot").play("Ajax 0514")["ajax"].hex == 514


def test_climbing_an_enemy_wall_ends_the_move():
    game = Game("ajax 0614")
    assert "ends the move" in game.fault("Ajax 0616")
    assert "ends the move" in game.fault("Ajax 0815 via 0615")
    assert game.play("Ajax 0615")["ajax"].hex == 615


def test_from_the_wall_he_moves_along_it_and_down_as_usual():
    assert Game("achilles 0615; hector 0915").play("Achilles 0816 via 0815")["achilles"].hex == 816


def test_a_wall_cannot_be_climbed_beside_a_defender_on_it_but_can_beside_one_on_the_ground():
    assert "away from its defenders" in Game("ajax 0614; hector 0515").fault("Ajax 0615")
    assert Game("ajax 0614; hector 0616").play("Ajax 0615")["ajax"].hex == 615


def test_a_chariot_stays_at_the_foot_of_an_enemy_wall():
    game = Game("ajax 0613 chariot")
    assert game.fault("chariot 0613 to 0615")
    game.play("Ajax toward Troy")
    assert game["ajax"].hex % 100 == 15 and game.army(GREEKS).chariots == [613]


@pytest.mark.parametrize(
    ("position", "defences"),
    [
        ("ajax 0614; hector 0615", [11, 9]),
        ("ajax 0616; hector 0615", [11, 9]),
        ("ajax 0515; hector 0615", [8, 9]),
        ("ajax 0603; hector 0604", [8, 11]),
        ("ajax 0604; hector 0603", [8, 9]),
        ("ajax 0614; hector 0615 wounded", [7]),
    ],
)
def test_his_own_wall_helps_against_a_foe_on_the_ground(position, defences):
    assert [blow.defence for blow in Game(position).play("Ajax attack Hector x1").events(Blow)] == defences


def test_a_chariot_taken_on_the_enemys_wall_can_only_be_driven_off_it():
    game = Game("ajax 0614")
    game.army(TROJANS).chariots = [615]
    game.play("Ajax 0615").play()
    assert game.army(GREEKS).chariots == [615] and game.play("Ajax 0605").army(GREEKS).chariots == [605]


def test_the_wall_helps_against_arrows():
    assert Game("teucer 0613; hector 0615").play("Teucer shoot Hector").events(Blow)[0].defence == 11


def test_an_advance_onto_a_wall_is_on_foot_and_not_beside_a_defender():
    game = Game("ajax 0614 chariot; hector 0615").play("Ajax attack Hector press", KILL)
    assert (game["ajax"].hex, game.army(GREEKS).chariots) == (615, [614])
    assert Game("ajax 0614; hector 0615; paris 0515").play("Ajax attack Hector press", KILL)["ajax"].hex == 614


def test_the_sea_wall_falls_to_a_fourth_living_trojan_and_is_then_plain_ground():
    game = Game(f"{THREE_INSIDE}; hector 0704; aeneas 0905 chariot; ajax 1103", side=TROJANS)
    assert game.fault("Aeneas 0902; Hector 0703")
    game.play("Hector 0703; Aeneas 0802")
    assert game.events(SeaWallFell) and game.army(TROJANS).chariots == [802]
    assert game.play().play("Aeneas 1002; Aeneas attack Ajax").events(Blow)[0].defence == 9


def test_three_and_a_body_do_not_bring_it_down():
    assert Game(f"{THREE_INSIDE}; hector 0703 killed", side=TROJANS).play("Paris 0202").state.sea_wall


def test_an_advance_can_bring_it_down():
    game = Game(f"{THREE_INSIDE}; hector 0704; ajax 0703", side=TROJANS).play("Hector attack Ajax press", KILL)
    assert not game.state.sea_wall


@pytest.mark.parametrize(("tenth", "points"), [("0504", 0), ("0504 wounded", 0), ("0503", 4), ("0504 killed", 4)])
def test_fewer_than_ten_outside_the_wall_gives_the_enemy_four_points(tenth, points):
    nine = "; ".join(f"gr{letter} 0508" for letter in "abcdefghi")
    assert Game(f"{nine}; ajax {tenth}", turn=1).play().scored(TROJANS, Deed.TIMIDITY) == points


@pytest.mark.parametrize("side", [GREEKS, TROJANS])
def test_aggressiveness_lapses_with_the_sea_wall(side):
    game = Game("ajax 0502; hector 0616", side=side)
    game.state.sea_wall = False
    assert game.play().scored(side.enemy, Deed.TIMIDITY) == 0


def test_a_normal_trojan_who_begins_his_movement_on_a_ship_burns_it():
    game = Game("hector 0202; paris 0401 stunned; coon 0601; asius 0601; aeneas 0701", side=TROJANS)
    assert game.play("Hector 0201").state.burnt == [601]
    assert sorted(game.play().state.burnt) == [201, 601]


def test_a_trojan_who_has_just_rallied_burns_his_ship():
    assert Game("paris 0401 stunned").play("", 4).state.burnt == [401]


def test_a_wounded_defender_on_the_wall_does_not_guard_it():
    assert Game("ajax 0614; hector 0515 wounded").play("Ajax 0615")["ajax"].hex == 615


def test_a_fallen_sea_wall_stays_down_and_falls_once():
    game = Game(f"{THREE_INSIDE}; hector 0704", side=TROJANS).play("Hector 0703").play()
    assert not game.play("Paris 0202; Hector 0706").events(SeaWallFell) and not game.state.sea_wall

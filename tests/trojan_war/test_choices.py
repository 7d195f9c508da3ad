"""What the order page is told of a position."""

from pbem_trojan_war.rules.position.state import Mark, Stage
from tests.trojan_war.field import TROJANS, Game


def actions(game, piece):
    choices = game.rules.choices(game.rules.view(game.state, None), game.state.side.value)
    return [action for action in choices.actions if piece in action.pieces]


def by_text(game, piece):
    return {action.text: action for action in actions(game, piece)}


def test_a_shared_chariot_s_reach_is_offered_only_as_toward():
    offered = by_text(Game("ajax 0502 chariot; thoas 0502; hector 1214"), "Ajax")
    assert "0508" in offered["{piece} to {spot}"].spots
    assert "0509" not in offered["{piece} to {spot}"].spots
    assert "0509" in offered["{piece} toward {spot}"].spots


def test_the_odds_are_given_apart_from_the_wall_and_from_the_ground():
    game = Game("ajax 0403; hector 0503", side=TROJANS)
    attacks = [action for action in actions(game, "Hector") if action.target == "Ajax"]
    assert attacks[0].posts[0] == "0503"
    assert [action.badge for action in attacks] == ["+0", "-2"]


def test_an_escort_goes_only_as_far_as_fetching_his_friend_leaves_him():
    ends = by_text(Game("thoas 0506; nireus 0510 wounded; hector 1214"), "Thoas")[
        "{piece} escort Nireus to {spot}"
    ].spots
    assert "0508" in ends
    assert "0507" not in ends


def test_after_a_pause_he_attacks_only_from_where_he_stands():
    game = Game("ajax 0508; hector 0509; paris 0511")
    game.state.stage = Stage.COMBAT
    offered = actions(game, "Ajax")
    assert not any(action.spots for action in offered)
    assert [(action.target, action.posts) for action in offered if action.target] == [("Hector", ("0508",))]


def test_the_horse_offers_troy_to_one_hero_a_hex():
    game = Game()
    game.state.marks.add(Mark.HORSE_INSIDE)
    (horse,) = (action for action in actions(game, "Ajax") if action.alone)
    assert not game.preview(f"place Ajax {horse.spots[0]}").faults
    assert {spot[2:] for spot in horse.spots} == {"16", "17"}


def test_namesakes_are_told_apart_and_his_own_has_the_name_on_its_counter():
    game = Game("eurypylus 0508; eurypylus-of-mysia 0509")
    (attack,) = (action for action in actions(game, "Eurypylus") if action.target)
    assert attack.target == "Eurypylus of Mysia"
    assert not game.preview(attack.text.format(piece="Eurypylus")).faults


def test_a_rider_is_offered_a_body_only_as_far_as_he_can_carry_it_on_foot():
    game = Game("ajax 0504 chariot; thoas 0507 killed; hector 1214")
    ends = by_text(game, "Ajax")["{piece} carry Thoas to {spot}"].spots
    assert ends
    assert not [end for end in ends if game.preview(f"Ajax carry Thoas to {end}").faults]


def test_two_are_not_offered_a_chariot_that_a_third_may_take():
    crowded = "ajax 0504 chariot; thoas 0504; sinon 0504; hector 1214"
    assert not [action for action in actions(Game(crowded), "Ajax") if action.target == "Thoas"]
    assert "{piece} escort Thoas home" in by_text(Game("ajax 0504 chariot; thoas 0504; hector 1214"), "Ajax")

import pytest

from pbem.engine import Context, EmptyOrder
from tests.trojan_war.field import Game

POSITION = "thoas 0505; sinon 0705; podarces 0905; teucer 1105; paris 0509"


@pytest.mark.parametrize("group", ["class I forward 2", "Thoas, Sinon, Podarces forward 2"])
@pytest.mark.parametrize("mail", ["{}; Thoas 0405", "Thoas 0405; {}"])
def test_a_heros_own_move_wins_over_his_groups(group, mail):
    game = Game(POSITION).play(mail.format(group))
    assert game["thoas"].hex == 405
    assert game["sinon"].hex % 100 == game["podarces"].hex % 100 == 7


def test_a_heros_own_attack_wins_over_his_groups():
    game = Game("thoas 0508; sinon 0908; paris 0509; pirus 0909").play("class I attack; Thoas attack nobody")
    assert game.blows[0] == ("sinon", "pirus") and ("thoas", "paris") not in game.blows


def test_he_leaves_his_group_to_make_an_attack_that_its_move_would_spoil():
    game = Game(POSITION).play("class I back 1; Thoas attack Paris")
    assert ("thoas", "paris") in game.blows and game["sinon"].hex % 100 == 4


def test_he_moves_with_his_group_if_he_can_attack_from_there():
    game = Game("teucer 0507; thoas 0907; paris 0509").play("Teucer, Thoas back 1; Teucer shoot Paris")
    assert game["teucer"].hex % 100 == 6 and ("teucer", "paris") in game.blows


def test_one_who_is_in_two_groups_moves_with_the_last():
    game = Game(POSITION).play("class II forward 2; archers back 1")
    assert game["teucer"].hex % 100 == 4


def test_an_attack_that_names_him_with_others_is_still_made():
    game = Game("ajax 0508; thoas 0609; paris 0509; pirus 0408")
    game.play("Ajax, Thoas attack Paris x1; Ajax attack Pirus")
    assert {("ajax", "paris"), ("ajax", "pirus")} <= set(game.blows)


def test_two_moves_of_his_own_are_still_an_error():
    assert "one move" in Game(POSITION).fault("Thoas 0405; Thoas 0605")


def test_it_is_no_error_that_some_of_a_class_cannot_reach_the_foe():
    assert not Game("thoas 0508; sinon 1301; paris 0509").preview("class I attack Paris").faults


@pytest.mark.parametrize("position", [POSITION, None])
def test_archers_can_be_given_a_standing_order(position):
    assert Game(position).read("all archers retreat always") == ["Teucer retreat always"]


def comments(text):
    game = Game(POSITION)
    return " ".join(game.rules.comment(game.view, text, game.rules.interpret(game.view, text, Context())))


@pytest.mark.parametrize("text", ["wounded home", "class III attack", "chariots forward 2", "send the wounded home"])
def test_an_order_to_a_group_with_nobody_in_it_is_empty(text):
    with pytest.raises(EmptyOrder):
        comments(text)


def test_an_empty_group_does_not_spoil_the_rest_of_its_line():
    text = "wounded home, rest forward 1"
    assert Game(POSITION).read(text) == ["rest forward 1"]
    assert "no such hero" in comments(text)


@pytest.mark.parametrize(
    ("text", "is_told"),
    [
        ("Thoas, Sinon to 0605", True),
        ("class I 0605", True),
        ("I would like Thoas and Sinon to head for 0605", True),
        ("Thoas, Sinon toward 0605", False),
        ("Thoas to 0605", False),
    ],
)
def test_one_hex_for_several_heroes_is_told_to_spread_them(text, is_told):
    assert ('a line of his own, like "' in comments(text)) == is_told


def test_a_line_for_each_stacks_them():
    game = Game(POSITION).play("Thoas to 0605; Sinon to 0605; Podarces to 0605")
    assert {game[id].hex for id in ("thoas", "sinon", "podarces")} == {605}


def test_words_that_a_newcomer_mistakes_are_explained():
    assert '"Thoas attack Hector"' in comments("Thoas go after Hector")
    assert '"stay"' in comments("Thoas hold")
    assert comments("Thoas go after Sinon") == comments("Thoas toward Hector") == comments("Thoas retreat never") == ""

"""Heroes who are described, or named with a title."""

import pytest

from tests.trojan_war.field import Game, ruleset
from tests.trojan_war.language.english.speaking import guessed, said


def position(text):
    return Game(text, rules=ruleset(1, ("heroes",)))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("heal the wounded chap", "heal Thoas"),
        ("Ajax attack their prince Hector", "Ajax attack Hector"),
        ("Teucer shoot the other archer guy Paris", "Teucer shoot Paris"),
        ("Sinon carry poor Nireus home", "Sinon carry Nireus home"),
        ("Teucer go protect your brother", "Teucer next to Ajax"),
        ("somebody grab Nireus's body, Sinon can do it", "Sinon carry Nireus home"),
        ("finish off Hector, use Sinon", "Sinon attack Hector"),
    ],
)
def test_a_description_that_fits_one_hero_is_read_for_sure(game, typed, meant):
    assert said(game, typed) == meant


def test_a_condition_that_several_share_names_none_of_them_for_sure():
    game = position("ajax 0508 stunned; thoas 0708 stunned; hector 0512")
    assert guessed(game, "the stunned one goes back 1") == "Ajax back 1; Thoas back 1"


def test_a_killer_is_only_guessed_at():
    game = position("ajax 0508; nireus 0708 killed; aeneas 0709; hector 0215")
    assert guessed(game, "Ajax attack the man who killed Nireus") == "Ajax attack Aeneas"


def test_an_attack_on_a_body_is_for_its_bearer():
    game = position("ajax 0508; nireus 0709 killed; aeneas 0709")
    game.state.heroes["aeneas"].carrying = "nireus"
    assert said(game, "Ajax vs whoever has Nireus's body") == "Ajax attack Aeneas"
    assert guessed(game, "send Ajax against Nireus") == "Ajax attack Aeneas"


def test_the_eurypylus_at_whom_he_is_sent_is_the_enemys():
    game = position("ajax 0508; eurypylus 0407; eurypylus-of-mysia 0510")
    assert said(game, "send Ajax at Eurypylus") == said(game, "Ajax vs the Mysian") == "Ajax attack Eurypylus of Mysia"

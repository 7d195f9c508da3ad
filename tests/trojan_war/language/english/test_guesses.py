import re

import pytest

from pbem.engine import Context, OrderError
from tests.trojan_war.field import Game, ruleset
from tests.trojan_war.language.english.speaking import POSITION, error, guessed, said, with_the_plan


@pytest.mark.parametrize(
    ("typed", "guess"),
    [
        ("Ajax atack Hectr x2", "Ajax attack Hector x2"),
        ("send Nester to 0705", "Nestor to 0705"),
        ("maybe ajax attack hector?", "Ajax attack Hector"),
        ("Ajax bamboozle Hector", "Ajax attack Hector"),
        ("sinon attacks hector if ajax misses", "Sinon attack Hector if able"),
        ("Kill Hector with Ajax and grab the body", "Ajax attack Hector"),
        ("ajax attack hector\nwait no, aeneas", "Ajax attack Aeneas"),
        ("the weak ones, Sinon and Thoas, go home", "Sinon home (group); Thoas home (group)"),
        ("kill Hector", "Ajax attack Hector"),
        ("strength on Ajax, not mist", "strength Ajax; mist nobody"),
        ("Thoas is to be healed and then go to the ships with the rest", "heal Thoas; Thoas home"),
        ("keep Nestor safe", "Nestor stay"),
        ("Ajax attack Hector\nSinon attack Aeneas\nswap them", "Ajax attack Aeneas; Sinon attack Hector"),
        ("send Nestor to 0705, no, 0706", "Nestor to 0706"),
        ("Sinon go help Ajax with Hector", "Ajax attack Hector; Sinon attack Hector"),
        ("i dont want ajax fighting hector, send sinon instead", "Ajax attack nobody; Sinon attack Hector"),
        ("Ajax should whack Hector and Aeneas", "Ajax attack Hector x1 then attack Aeneas"),
        ("Ajax against Hector is suicide, so pull him back two", "Ajax back 2; Ajax attack nobody"),
        ("Surround Hector with Ajax and Sinon", "Ajax attack Hector; Sinon attack Hector"),
        ("heel thoas", "heal Thoas"),
        ("teucer shot hector if able", "Teucer shoot Hector if able"),
        ("Ajax attack Hector and Sinon goes in with him", "Ajax attack Hector; Sinon attack Hector"),
        ("Ajax to 0509, Sinon into the spot he leaves", "Ajax to 0509; Sinon stay"),
        ("Teucer moves onto Coon's body", "Teucer to 0409"),
        ("send Ajax against Hector rather than Sinon", "Ajax attack Hector"),
        ("Teucer targets Hector", "Teucer shoot Hector"),
        ("Sinon is closest, so he can carry Nireus home", "Sinon carry Nireus home"),
        ("Ajax attack Hector, no sorry make that Sinon attack Hector", "Sinon attack Hector"),
        ("ajax jump hector", "Ajax attack Hector"),
        ("Thoas is wounded so he goes home", "Thoas home"),
        ("0809 looks weak, so Nestor falls back", "Nestor back"),
        ("Cast heal", "heal Thoas"),
        ("Save Thoas!", "rescue Thoas"),
        ("Thoas rescued", "rescue Thoas"),
        ("make hector helpless and pile on with ajax", "helpless Hector; Ajax attack Hector"),
    ],
)
def test_a_guess_is_asked_about_as_a_whole_line_that_works(game, typed, guess):
    assert error(game, typed).fix == f'Did you mean "{guess}"?'
    assert "; ".join(game.read(guess)) == guess
    assert not game.preview(guess).faults


@pytest.mark.parametrize(
    "typed", ["Ajax shoot Hector", "Nestor 1717", "Teucer next to Pandarus", "Sinon attack Pandarus"]
)
def test_the_fix_for_an_illegal_order_is_a_whole_line_that_works(typed):
    game = Game(f"{POSITION}; pandarus 1616", rules=ruleset(1, ("heroes", "map")))
    lines = re.findall(r'"([^"]+)"', game.fault(typed))
    assert lines and not any(game.preview(line).faults for line in lines)


@pytest.mark.parametrize(
    ("typed", "guess"),
    [("Blorp and Ajax attack Hector", "Ajax attack Hector"), ("Teucer has a pop at Hector", "Teucer shoot Hector")],
)
def test_a_list_with_an_unknown_name_or_an_archers_unnamed_weapon_is_a_guess(game, typed, guess):
    assert [line.text for line in error(game, typed).guess] == [guess]


@pytest.mark.parametrize(
    "typed",
    [
        "Ajax attacks Hector, and Sinon has another try at Aeneas",
        "heal Thoas before the rally if he needs it",
        "Only rescue Ajax if wounded, not now",
        "Sinon and Nestor move up to support Ajax, and he attacks Hector",
        "leave Ajax out of the attack on Hector",
        "apart from the rescue for Ajax",
        "Ajax can retreat after all, forget what I said about him",
        "Ajax attacks Hector and Sinon attacks Aeneas, both pressing",
        "block any hit that would kill Ajax",
        "The only thing I'd add is that Nestor should fall back two hexes until he's calmed down",
        "Hector: Ajax, Sinon",
        "Let Ajax stay and get his breath back",
        "Sinon has nothing to do, so he could escort Thoas home",
        "nestor is miles away bring him up to the front",
        "Nestor is quick on his feet, so I think he belongs on the flank at 0504",
    ],
)
def test_a_sentence_that_may_say_more_than_its_orders_is_asked_about(game, typed):
    with pytest.raises(OrderError):
        said(game, typed)


@pytest.mark.parametrize("typed", ["Achilles waits there and hits Hector", "Ajax should try to pick up Hector"])
def test_an_impossible_order_is_read_as_lines_that_the_rules_can_refuse(game, typed):
    for line in game.rules.interpret(game.view, typed, Context()):
        assert game.rules.read(game.view, line.text) == [line]


@pytest.mark.parametrize("suggested", ["", "Ajax attack Aeneas"])
def test_one_who_is_helped_attacks_before_his_helper(game, suggested):
    planned = tuple(game.rules.read(game.view, suggested))
    with pytest.raises(OrderError) as raised:
        game.rules.interpret(game.view, "Sinon helps Ajax attack Hector", Context(planned=planned))
    assert [line.text for line in raised.value.guess] == ["Ajax attack Hector", "Sinon attack Hector"]


@pytest.mark.parametrize(
    "typed",
    [
        "Ajax attack Hector and take the body",
        "Until I say otherwise, Nestor keeps out of trouble",
        "Deflect any wound on Aeneas",
        "everyone swings left",
        "Ajax on Aeneas, Sinon on Hector together with Nestor, all others remain in place",
    ],
)
def test_words_that_the_orders_do_not_account_for_make_a_guess(game, typed):
    assert error(game, typed).guess


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ajax takes the gap at 0509, and he attacks hector", "Ajax to 0509; Ajax attack Hector"),
        ("teucer get in range of paris and loose an arrow", "Teucer shoot Paris"),
        ("have Teucer stand over Coon's body", "Teucer to 0409"),
        ("Ajax attack Hector then move into 0510", "Ajax attack Hector press"),
        ("Give Thoas strength and get Sinon to drive him home", "strength Thoas; Sinon escort Thoas home"),
        ("don't attack aeneas, go for hector with ajax", "Ajax attack Hector"),
        ("Only use the body rescues for Class III", "rescue body class III if capture"),
    ],
)
def test_a_sentence_of_unusual_shape_is_read_back(game, typed, meant):
    assert guessed(game, typed) == meant


def test_a_short_name_or_a_k_for_a_c_is_a_guess(game):
    assert guessed(game, "Sin has a go at Hector") == "Sinon attack Hector"
    assert guessed(Game("ajax 0508; acamas 0509"), "ajax kill akamas") == "Ajax attack Acamas"


@pytest.mark.parametrize("typed", ["Save the deflect for Ajax only", "put both on Ajax, the strength too"])
def test_a_word_about_other_counters_makes_a_guess(game, typed):
    assert guessed(game, typed)


def test_to_speak_of_his_attack_is_not_to_order_it(game):
    assert error(game, "Pull Ajax's attack").guess


def test_one_who_is_to_follow_an_attacker_goes_after_him_and_not_behind_his_old_hex(game):
    assert (
        guessed(game, "Ajax takes on Hector, with Nestor right behind him") == "Ajax attack Hector; Nestor toward Ajax"
    )


def test_an_attack_that_he_calls_madness_is_called_off(game):
    assert guessed(game, "Ajax attacking Hector is suicide, skip that") == "Ajax attack nobody"


def test_a_bare_attack_does_not_take_his_target_away_unasked(game):
    assert guessed(game, "Ajax attack Hector\nAjax is to hit hard") == "Ajax attack Hector"


def test_a_slip_does_not_make_a_living_foe_a_body(game):
    assert guessed(game, "sinnon go get aeneas") == "Sinon attack Aeneas"


@pytest.mark.parametrize("more", ["and let the archers earn their keep", "and leave Ajax's orders as they are"])
def test_what_is_said_of_his_other_heroes_makes_a_guess(game, more):
    assert guessed(game, f"Nestor back 2 {more}").startswith("Nestor back 2")


@pytest.mark.parametrize("typed", ["have Nestor move up too", "move Nestor up with the others"])
def test_one_who_is_to_move_with_the_others_does_not_stay_with_the_rest(game, typed):
    assert with_the_plan(game, typed, "rest stay") == "Nestor advance"


def test_to_hold_the_wall_moves_nobody_unasked(game):
    assert {order.split()[-1] for order in guessed(game, "everyone hold the wall").split("; ")} == {"stay"}


def test_a_distance_in_a_remark_is_not_passed_over(game):
    assert error(game, "pull Teucer back, 2 forward is enough for him").guess


def test_he_is_asked_if_he_wants_helpless_before_his_attack(game):
    doubt = error(game, "Make Hector helpless and then Ajax attacks him")
    assert "after your attacks" in doubt.reason
    assert [line.text for line in doubt.guess] == ["helpless Hector", "Ajax attack Hector"]

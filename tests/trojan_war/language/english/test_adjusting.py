"""Words that change only a part of what is planned."""

import pytest

from tests.trojan_war.language.english.speaking import agreeing, guessed, said

ATTACK = "Ajax attack Hector else Aeneas"


@pytest.mark.parametrize(
    ("plan", "typed", "meant"),
    [
        ("Ajax attack Hector", "Ajax also attacks Aeneas", "Ajax attack Hector then attack Aeneas?"),
        ("Ajax attack Hector", "Ajax uses his second attack on Aeneas", "Ajax attack Hector then attack Aeneas?"),
        ("Ajax attack Hector", "Ajax attacks Aeneas, who is wounded too", "Ajax attack Aeneas"),
        ("Ajax attack Hector", "Ajax moves to 0509 first", "Ajax to 0509; Ajax attack Hector?"),
        ("Ajax attack Hector", "Ajax goes back 2 afterwards", "?"),
        (ATTACK, "Ajax is not to attack Hector", "Ajax attack Aeneas?"),
        ("Ajax attack Hector", "Sinon attacks Hector instead", "Sinon attack Hector; Ajax stay?"),
        (
            "Ajax attack Hector; Sinon attack Hector",
            "only Ajax attacks Hector",
            "Ajax attack Hector; Sinon attack nobody?",
        ),
        ("Teucer forward 1; Teucer shoot Hector", "Teucer shoots Aeneas", "Teucer forward 1; Teucer shoot Aeneas"),
        ("Nestor back 2; rest advance", "nobody moves", "Nestor stay; rest stay?"),
        ("Thoas home; Nestor forward 1", "don't send anyone home", "Thoas stay?"),
        ("Nestor back 2; rest advance", "back 1", "Nestor back 1?"),
    ],
)
def test_the_rest_of_the_plan_is_kept(game, plan, typed, meant):
    assert agreeing(game, typed, plan) == meant


@pytest.mark.parametrize("typed", ["save the mist for Ajax", "mist Ajax just in case"])
def test_a_counter_that_is_kept_for_a_hero_is_not_played_now(game, typed):
    assert guessed(game, typed) == "mist Ajax if threatened"


def test_a_polite_question_keeps_every_hero_in_it(game):
    typed = "Would it be possible for Ajax and Sinon to attack Hector?"
    assert guessed(game, typed) == "Ajax attack Hector; Sinon attack Hector"


def test_others_as_they_are_may_be_said_of_their_orders(game):
    assert guessed(game, "Ajax attack Hector, others as they are") == "Ajax attack Hector; rest stay"


@pytest.mark.parametrize("typed", ["on my way home now", "god help us"])
def test_an_everyday_phrase_orders_nobody(game, typed):
    assert said(game, typed) == ""


@pytest.mark.parametrize(
    ("plan", "typed", "meant"),
    [
        ("Ajax attack Hector", "Ajax presses too", "Ajax attack Hector press"),
        ("Ajax to 0509; Ajax attack Hector", "Ajax press", "Ajax to 0509; Ajax attack Hector press"),
        ("Ajax attack Hector press", "no pressing", "Ajax attack Hector stay"),
        ("Ajax attack Hector; Teucer shoot Aeneas", "everybody press", "Ajax attack Hector press"),
        ("Ajax attack Hector", "Ajax should never pursue", "Ajax pursue never"),
        ("Ajax attack Hector", "Sinon press", "Sinon pursue always"),
    ],
)
def test_to_press_is_for_this_turns_attack_if_he_has_one(game, plan, typed, meant):
    assert agreeing(game, typed, plan) == meant


def test_of_two_foes_who_are_as_near_the_second_is_the_fallback(game):
    assert said(game, "Ajax attacks whoever is nearest") == "Ajax attack Hector else Aeneas"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("pull Nestor and Sinon back from Hector", "Nestor back; Sinon back"),
        ("Nestor stay, every one else forward", "Nestor stay; rest forward"),
        ("Don't send Sinon in, he'll get killed", "Sinon stay"),
        ("Ajax attack Hector first, then Aeneas if that's not possible", "Ajax attack Hector else Aeneas"),
        ("take the mist off Ajax", "unmist Ajax"),
    ],
)
def test_words_that_were_taken_for_their_opposite(game, typed, meant):
    assert said(game, typed) == meant


def test_one_who_is_kept_in_the_mist_does_not_leave_it(game):
    assert agreeing(game, "keep Ajax in the mist", "unmist Ajax").rstrip("?") == "unmist nobody"


@pytest.mark.parametrize(
    ("plan", "typed", "meant"),
    [
        ("Ajax attack Hector", "Ajax presses on", "Ajax attack Hector press"),
        (ATTACK, "Ajax should hit Aeneas first since he is weaker", "Ajax attack Aeneas else Hector"),
        ("Teucer shoot Paris if able", "Teucer stays and shoots if able", "Teucer stay; Teucer shoot if able"),
        ("strength Ajax", "strength Sinon when he attacks", "strength Sinon"),
        ("mist Ajax", "mist Ajax if he is threatened", "mist Ajax if threatened; mist nobody?"),
        ("Thoas home", "Thoas home, escorted by Sinon", "Sinon escort Thoas home"),
        ("Thoas home", "Nestor takes Thoas's place", "Nestor toward 0708?"),
        ("rest stay", "stop Ajax every turn", "stop Ajax if threatened?"),
        ("rest stay", "0707 to 0706, 0608 to 0607", "Nestor to 0706; Sinon to 0607"),
        ("rest stay", "down 5 already", "rest forward 5?"),
    ],
)
def test_words_of_the_report_keep_their_sense_in_a_sentence(game, plan, typed, meant):
    assert agreeing(game, typed, plan) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Sinon up, Nestor back", "Sinon advance; Nestor back"),
        ("retreat Nestor and Sinon attacks Hector", "Nestor back; Sinon attack Hector"),
        ("attack Hector with Sinon, and Nestor stays", "Sinon attack Hector; Nestor stay"),
        ("Ajax ok, Sinon attacks Aeneas", "Ajax attack Hector; Sinon attack Aeneas"),
        ("Sinon stays, as does Nestor, and Ajax attacks Aeneas", "Sinon stay; Nestor stay; Ajax attack Aeneas"),
        ("Sinon stays, Aeneas would kill him", "Sinon stay?"),
        ("Sinon stays to protect Nestor", "Sinon stay"),
        ("Ajax stays and Sinon attacks instead", "Ajax stay; Sinon attack Hector?"),
        ("the rest advance but don't attack", "rest advance; rest attack nobody"),
        ("everyone advances except Ajax", "rest advance"),
        ("Teucer carries Nireus", "Teucer carry Nireus home; Nestor stay"),
        ("Teucer shoots before he moves", "?"),
    ],
)
def test_each_hero_gets_only_what_is_said_of_him(game, typed, meant):
    assert agreeing(game, typed, "Ajax attack Hector; Nestor carry Nireus home") == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("just Ajax on Hector", "Ajax attack Hector; Sinon attack nobody?"),
        ("Ajax could attack Hector alone", "Ajax attack Hector; Sinon attack nobody?"),
        ("I'd keep a deflect in hand", "strength nobody?"),
        ("Sinon attack Aeneas, save the mist for Ajax", "Sinon attack Aeneas; mist Ajax if threatened?"),
        ("Sinon attack Aeneas, panic Hector", "Sinon attack Aeneas; helpless Hector"),
        ("Ajax attack Hector, Sinon attack Aeneas, no pursuit", "Ajax attack Hector stay; Sinon attack Aeneas stay?"),
    ],
)
def test_a_change_may_be_about_more_than_it_names(game, typed, meant):
    assert agreeing(game, typed, "strength Ajax; Ajax attack Hector; Sinon attack Hector") == meant


def test_the_other_infantry_are_neither_the_whole_army_nor_one_who_has_an_order(game):
    orders = said(game, "Sinon attack Aeneas, all other infantry back 1")
    assert "Nestor back 1" in orders and "Ajax" not in orders and "Sinon back" not in orders


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("archers attack Aeneas", "Teucer shoot Aeneas if able"),
        ("Teucer should attack Aeneas instead", "Teucer shoot Aeneas?"),
        ("Teucer charges", "Teucer attack Hector"),
        ("forget Hector", "Teucer attack nobody; Ajax attack Aeneas"),
        ("if Ajax wounds Hector, Sinon finishes him", "Sinon attack if able?"),
        ("the mist will protect Ajax", "mist Ajax?"),
    ],
)
def test_a_sentence_is_fitted_to_what_each_hero_was_to_do(game, typed, meant):
    assert agreeing(game, typed, "Teucer shoot Hector; Ajax attack Hector else Aeneas; Thoas home") == meant


@pytest.mark.parametrize(
    ("plan", "typed", "meant"),
    [
        ("Ajax attack Hector", "Ajax falls back two hexes without attacking", "Ajax back 2; Ajax attack nobody"),
        ("Teucer stay; rest forward 3", "Teucer goes forward too", "Teucer forward 3"),
        ("Sinon toward Ajax", "Sinon should head for the ships rather than following Ajax", "Sinon to the ships"),
        ("rest forward 3", "the rest hold instead of going forward", "rest stay"),
        ("Ajax attack Hector", "Ajax shouldn't go in alone", ""),
        ("Ajax attack Hector", "Ajax to 0407, Sinon goes with him", "Ajax to 0407; Sinon toward 0407?"),
        ("rest stay", "Sinon advance 2 to cover Ajax", "Sinon forward 2"),
        ("rest stay", "heal Ajax if he needs it", "heal Ajax before rally if hurt"),
        ("rest stay", "if they try to take Ajax's body rescue it", "rescue body Ajax if capture"),
    ],
)
def test_a_change_is_not_read_as_more_than_it_says(game, plan, typed, meant):
    assert agreeing(game, typed, plan) == meant


def test_a_hero_with_a_clause_of_his_own_does_not_march_with_the_army(game):
    orders = agreeing(game, "all back behind the wall except Ajax, he attacks Hector", "rest stay")
    assert "Sinon toward" in orders and "Ajax toward" not in orders and "Ajax attack Hector" in orders


@pytest.mark.parametrize(
    ("plan", "typed", "meant"),
    [
        (
            "Ajax attack Hector else Paris press",
            "Ajax attacks Aeneas rather than Hector",
            "Ajax attack Aeneas else Paris press",
        ),
        (
            "Teucer forward 1; Teucer shoot Hector else Aeneas",
            "Teucer should aim at Aeneas first",
            "Teucer forward 1; Teucer shoot Aeneas else Hector",
        ),
        ("rest stay", "Ajax attacks Hector at even odds or better", "Ajax attack Hector if odds +0"),
        ("rest stay", "Ajax hits Hector without leaving the wall", "Ajax stay; Ajax attack Hector stay"),
    ],
)
def test_a_new_target_changes_no_more_than_he_says(game, plan, typed, meant):
    assert agreeing(game, typed, plan) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Nestor back 2, Sinon follow him", "Nestor back 2; Sinon toward Nestor"),
        ("Sinon move up to protect Thoas", "Sinon next to Thoas"),
        ("Teucer to shoot at Hector with Apollo's help", "Teucer shoot Hector with Apollo"),
    ],
)
def test_every_word_of_the_order_counts(game, typed, meant):
    assert agreeing(game, typed, "rest stay").rstrip("?") == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Also Sinon and Nestor move back one", "Sinon back 1; Nestor back 1"),
        ("Ajax and Sinon attack Hector and Aeneas, one each", "Ajax attack Hector; Sinon attack Aeneas"),
        ("Anyone within 2 hexes of Hector should retreat", "Ajax back; Sinon back"),
        ("rescue Ajax if he is wounded, don't wait until he is threatened", "rescue Ajax if wounded"),
    ],
)
def test_nobody_is_added_or_left_out(game, typed, meant):
    assert agreeing(game, typed, "rest stay").rstrip("?") == meant


def test_an_archer_with_no_shot_keeps_up_with_everyone(game):
    typed = "everyone back 2\nNestor takes a shot at Paris if he can"
    assert said(game, typed) == "rest back 2; Nestor shoot Paris if able; Nestor back 2"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Sinon joins Ajax's attack", "Sinon attack Hector"),
        ("Pull back Ajax, Sinon and Nestor by 2 each", "Ajax back 2; Sinon back 2; Nestor back 2"),
        ("Teucer fires on Hector, no movement", "Teucer stay; Teucer shoot Hector"),
        ("Sinon attacks Aeneas and keeps going if he wins", "Sinon attack Aeneas press"),
        ("Nestor is to go home rather than go to Ajax", "Nestor home"),
    ],
)
def test_the_end_of_a_sentence_counts_as_much_as_its_start(game, typed, meant):
    assert agreeing(game, typed, "Ajax attack Hector").rstrip("?") == meant


def test_a_standing_order_does_not_swallow_the_attack_before_it(game):
    typed = "Ajax try Hector again, if Nestor dies save his body"
    assert agreeing(game, typed, "rest stay").rstrip("?") == "Ajax attack Hector; rescue body Nestor if capture"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Sinon instead of Ajax", "Sinon attack Hector; Ajax stay?"),
        ("Sinon joins the attack", "Sinon attack Hector?"),
        ("Ajax and Nestor swap orders", "Nestor attack Hector; Ajax back 2?"),
        ("stop Ajax instead", "stop Ajax?"),
    ],
)
def test_a_brief_change_is_read_against_the_plan(game, typed, meant):
    assert agreeing(game, typed, "Ajax attack Hector; Nestor back 2") == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Sinon falls back a hex towards the ships", "Sinon back 1"),
        ("Sinon should follow Nestor", "Nestor back 2; Sinon toward Nestor"),
        ("Sinon move up to help Thoas", "Sinon toward Thoas"),
    ],
)
def test_a_move_goes_where_it_is_meant_to(game, typed, meant):
    assert agreeing(game, typed, "Nestor back 2").rstrip("?") == meant

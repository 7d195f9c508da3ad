"""Words that lean on the plan, or on the order before them. The reading may be sure or a guess."""

import pytest

from tests.trojan_war.language.english.speaking import with_the_plan


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("use the strength", "strength Sinon"),
        ("save the strength counter", "strength nobody"),
        ("Nestor should move up too", "Nestor forward 2"),
        ("I don't want Nestor going in alone, just move him up with the others", "Nestor forward 2"),
        ("Keep Nestor with the line and move everybody up three", "rest forward 3; Nestor forward 3"),
        ("everyone forward 1, no counters", "rest forward 1; strength nobody"),
        ("dont use any god stuff yet", "strength nobody"),
    ],
)
def test_the_plan_says_what_is_left_unsaid(game, typed, meant):
    assert with_the_plan(game, typed, "strength Sinon", "Nestor stay", "rest forward 2") == meant


def test_both_are_the_two_who_were_just_given_moves(game):
    orders = with_the_plan(game, "Ajax 0509, Sinon 0609, both attack Hector")
    assert orders == "Ajax to 0509; Sinon to 0609; Ajax attack Hector; Sinon attack Hector"


@pytest.mark.parametrize(
    "typed", ["Ajax hits Hector first, then Sinon", "Ajax attacks Hector, and if he misses Sinon has a try"]
)
def test_a_friend_who_is_named_next_makes_the_same_attack(game, typed):
    assert with_the_plan(game, typed) == "Ajax attack Hector; Sinon attack Hector"


@pytest.mark.parametrize(
    ("typed", "plan", "meant"),
    [
        ("Sinon goes with Nestor", "Nestor to 0705", "Sinon toward 0705"),
        ("I'd like Nestor to stick with Thoas", "Thoas home", "Nestor escort Thoas home"),
        ("Take Ajax and Sinon off Hector", "Ajax attack Hector", "Ajax attack nobody; Sinon attack nobody"),
        ("No attacks this turn except Ajax on Hector", "rest stay", "Ajax attack Hector; rest attack nobody"),
    ],
)
def test_one_hero_is_not_parted_from_the_plan_for_another(game, typed, plan, meant):
    assert with_the_plan(game, typed, plan) == meant

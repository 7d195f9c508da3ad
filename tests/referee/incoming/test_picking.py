"""Taking the suggested orders of some units only."""

import pytest


def test_one_units_suggested_order_may_be_taken_without_the_others(game):
    game.ann.reply("axe rest\ncheck")
    assert 'Did you mean "spear strike"?' in game.ann.reply("spear can do what you suggested")


@pytest.mark.parametrize(
    "answer",
    [
        "You guessed right. Use your suggestions for everybody else.",
        "Yes, and the remaining ones as you suggested.",
    ],
)
def test_the_suggestion_for_the_rest_may_be_asked_for_in_answer_to_a_guess(troy, answer):
    suggested = troy.ann.latest().section("Suggested orders")
    troy.ann.reply("Nestor forwrd 2")
    troy.ann.reply(answer)
    assert troy.last_played("greeks") == ["Nestor forward 2", *suggested]


def test_several_heroes_may_be_given_just_their_suggested_orders(troy, melee):
    attacks = [line for line in troy.ann.latest().section("Suggested orders") if " attack " in line][:2]
    names = " and ".join(line.partition(" attack ")[0] for line in attacks)
    answer = troy.ann.reply(f"{names} attack as you suggest.")
    assert set(attacks) <= set(answer.section("Your orders"))
    assert not answer.section("Added by the computer")


def test_one_heros_return_to_the_suggestion_leaves_his_other_orders(troy):
    troy.ann.reply("Nestor back 1\nAjax forward 1\ncheck")
    answer = troy.ann.reply("Put him back in the line like you suggested, and go ahead.")
    assert "Nestor back 1" in answer.section("Your orders")


def test_a_part_of_the_suggestion_is_never_taken_for_all_of_it(troy, melee):
    turn = troy.game().turn
    troy.ann.reply("Play the first three of your suggestions only, everybody else holds.")
    assert troy.game().turn == turn


def test_one_hero_who_does_as_proposed_leaves_the_others_as_ordered(troy, melee):
    hero = next(line for line in troy.ann.latest().section("Suggested orders") if " attack " in line).split(" attack ")[
        0
    ]
    troy.ann.reply("Nireus back 1\ncheck")
    assert "Nireus back 1" in troy.ann.reply(f"I see. Then {hero} moves as you proposed.").section("Your orders")


@pytest.mark.parametrize("typed", ["Do the attacks but nobody else moves", "Keep the attacks, everyone else back 2"])
def test_the_attacks_that_he_picks_are_not_lost_beside_an_order(troy, melee, typed):
    answer = troy.ann.reply(typed)
    assert any(" attack " in line for line in answer.section("Your orders"))


def test_a_hero_who_is_excepted_may_do_as_suggested(troy, melee):
    line = next(line for line in troy.ann.latest().section("Suggested orders") if line.split()[1] == "attack")
    orders = troy.ann.reply(f"Everyone back 2 except {line.split()[0]}, who attacks as suggested").section(
        "Your orders"
    )
    assert {line, "rest back 2"} <= set(orders)

"""Who strikes before whom."""

import pytest


def strikers(answer):
    return [line.split()[0] for line in answer.section("Your orders") if " attack " in line]


@pytest.mark.parametrize(
    "typed",
    [
        "Nestor attacks Hector before anyone else strikes.",
        "Nestor attacks Hector first.",
        "Nestor has to strike before Ajax goes in.",
        "Nestor goes first and Ajax after him.",
        "I mean Nestor attacks first. Then Ajax.",
        "Swap the order of Ajax and Nestor",
    ],
)
def test_an_attack_is_put_first_in_the_sentence_that_orders_it(troy, typed):
    assert strikers(troy.ann.reply("Ajax attack Hector if able\nNestor attack Hector if able\ncheck")) == [
        "Ajax",
        "Nestor",
    ]
    answer = troy.ann.reply(f"{typed.replace('attacks Hector', 'attacks Hector if he can')}\ncheck")
    assert strikers(answer) == ["Nestor", "Ajax"]


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        ("Ajax should strike last, and have Teucer go first after all", "Teucer Nestor Ajax"),
        ("Teucer should be the first to attack", "Teucer Ajax Nestor"),
        ("Nestor should strike before anybody else", "Nestor Ajax Teucer"),
        ("let Teucer strike before Nestor, and cancel Ajax", "Teucer Nestor"),
    ],
)
def test_each_hero_goes_where_his_own_words_put_him(troy, typed, order):
    troy.ann.reply("\n".join(f"{name} attack Hector if able" for name in ("Ajax", "Nestor", "Teucer")) + "\ncheck")
    assert strikers(troy.ann.reply(f"{typed}\n\ncheck")) == order.split()


@pytest.mark.parametrize("typed", ["Move Ajax to the top", "Ajax leads the way"])
def test_a_word_of_sequence_does_not_swallow_an_order(troy, typed):
    troy.ann.reply("Ajax back 2\nTeucer back 2\nrest stay\ncheck")
    turn = troy.game().turn
    answer = troy.ann.reply(f"{typed}\nok")
    assert troy.game().turn == turn
    assert "to mend" in answer.subject


def test_one_who_is_to_shoot_first_and_has_no_attack_is_given_one(troy):
    troy.ann.reply("Teucer back 2\nrest stay\ncheck")
    assert "Teucer shoot" in troy.ann.reply("Teucer shoots first\ncheck")


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        ("sword first\nok", "sword axe spear"),
        ("axe goes last\nok", "spear sword axe"),
        ("Let sword strike before spear.\nok", "axe sword spear"),
        ("axe after spear\nok", "spear axe sword"),
        ("sword should go first, then spear\nok", "sword spear axe"),
    ],
)
def test_a_unit_can_be_put_first_or_last(game, typed, order):
    game.ann.reply(typed)
    assert [line.split()[0] for line in game.played("north")] == order.split()


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        ("I want sword to strike before anyone else.", "sword axe spear"),
        ("Move sword to the top of the list.", "sword axe spear"),
        ("Strike in this order: sword, spear, axe.", "sword spear axe"),
        ("Sword first, spear second, axe third.", "sword spear axe"),
        ("Other way round: sword first, then axe.", "sword axe spear"),
        ("spear first, axe last", "spear sword axe"),
        ("axe after spear", "spear axe sword"),
        ("sword rest, and he goes first", "sword axe spear"),
    ],
)
def test_the_order_of_striking_may_be_given_in_any_words(game, typed, order):
    game.ann.reply(f"{typed}\nok")
    assert [line.split()[0] for line in game.played("north")] == order.split()


def test_an_attack_after_another_hero_leaves_his_as_it_was(troy):
    troy.ann.reply("Ajax attack Hector if able\ncheck")
    answer = troy.ann.reply("Nestor attacks Hector if he can, after Ajax.\ncheck")
    assert answer.section("Your orders") == ["Ajax attack Hector if able", "Nestor attack Hector if able"]

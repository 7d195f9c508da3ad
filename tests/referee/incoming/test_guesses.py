import pytest


def test_a_guess_for_a_whole_army_quotes_one_line(troy):
    assert "orders that follow it below?" in troy.ann.reply("everybody shuffle left")


def test_a_yes_says_what_it_leaves_out(sparta):
    assert "without the lines for which I have no guess" in sparta.ann.reply("S1 atack P4\nfire wibble")
    assert sparta.ann.reply("yes").section("Left out") == ["fire wibble"]


def test_yes_with_a_word_of_address_answers_a_guess(sparta):
    sparta.ann.reply("S1 atack P4")
    sparta.ann.reply("Yes please, dear.")
    assert sparta.played("sparta") == ["S1 attack P4"]


def test_a_new_guess_takes_the_place_of_an_old_one_in_the_question_too(troy):
    troy.ann.reply("everyone forwrd 2 but keep the archers where they are")
    answer = troy.ann.reply("actually make it 3")
    assert "rest forward 3" in answer.section("Your orders")
    assert "rest forward 2" not in answer


def test_no_needs_no_comma_before_a_name(troy):
    troy.ann.reply("Nestor forward 2\ncheck")
    assert troy.ann.reply("no nestor stays put").section("Your orders") == ["Nestor stay"]


def test_a_guess_that_is_turned_down_is_no_part_of_what_he_then_changes(troy, melee):
    hero, foe = melee
    troy.ann.reply(f"{hero} atack {foe}")
    answer = troy.ann.reply(f"No! Nobody is to attack {foe}.")
    assert f"{hero} attack nobody" not in answer


def test_a_no_with_an_order_keeps_the_guesses_that_it_does_not_touch(sparta):
    sparta.ann.reply("OK, last stand. S1 atack P4. Aim the firey stuff at the stern.")
    assert "fire stern" in sparta.ann.reply("No, S1 attack P3.")


def test_a_guess_shows_where_it_would_take_him(troy):
    (route,) = troy.ann.reply("Ajax bak 2\nok").section("If I guessed right")
    assert route.startswith("Ajax rides")


def test_a_correction_of_his_move_keeps_the_standing_order_that_was_guessed_with_it(sparta):
    sparta.ann.reply("Send the other full ship instead, and aim the fire at their captain.")
    assert sparta.ann.reply("No, S3.").section("Your orders") == ["fire stern", "S3 attack nearest"]


def test_a_no_with_a_new_target_keeps_the_ship_of_the_guess(sparta):
    sparta.ann.reply("S2 atack P4")
    sparta.ann.reply("no, P3")
    assert sparta.played("sparta") == ["S2 attack P3"]


@pytest.mark.parametrize(("answer", "meant"), [("no, back", "Ajax back"), ("No, 3.", "Ajax forward 3")])
def test_a_few_words_after_no_are_about_the_hero_of_the_guess(troy, answer, meant):
    troy.ann.reply("maybe Ajax forward 2")
    assert troy.ann.reply(answer).section("Your orders") == [meant]


def test_a_guess_that_the_rules_refuse_leaves_his_earlier_order_standing(troy):
    troy.ann.reply("Ajax forward 2\ncheck")
    assert troy.ann.reply("maybe Ajax to 0920").section("Your orders") == ["Ajax forward 2"]


def test_they_are_the_heroes_of_the_guess_that_he_turns_down(troy):
    troy.ann.reply("Ajax and Nestor bak off")
    assert "Ajax stay (group); Nestor stay (group)" in troy.ann.reply("No, I meant they stay where they are.")


def test_a_guess_that_he_turns_down_does_not_come_back_with_the_suggestion(troy):
    troy.ann.reply("ok but Ajax bak 2")
    answer = troy.ann.reply("No! Nestor bak 1. Your other ideas are not bad, the list is fine by and large.")
    assert "Ajax back 2" not in answer.section("Your orders")


def test_the_suggested_orders_are_not_our_guess_at_his_own(troy):
    suggested = troy.ann.latest().section("Suggested orders")
    troy.ann.reply("evryone frward 1")
    assert troy.ann.reply("Please play the suggested orders.").section("Your orders") == suggested
    assert troy.game().turn == 2


@pytest.mark.parametrize("verdict", ["No, neither. The rest as you suggested.", "no\nok", "ignore\nok"])
def test_suggested_lines_come_back_when_the_guesses_that_displaced_them_are_refused(troy, verdict):
    suggested = troy.ann.latest().section("Suggested orders")
    hero = suggested[0].split()[0]
    answer = troy.ann.reply(f"ok\n{hero} bak off")
    assert "Did you mean" in answer and suggested[0] not in answer.section("Added by the computer")
    answer = troy.ann.reply(f"{verdict}\ncheck")
    assert suggested[0] in answer.section("Your orders") + answer.section("Added by the computer")


def test_the_suggested_one_is_never_our_guess_at_another(sparta):
    suggested = sparta.ann.latest().section("Suggested orders")
    sparta.ann.reply("maybe S2 attack P3")
    assert sparta.ann.reply("oh its too far. nah do the suggested one").section("Your orders") == suggested


def test_a_no_with_an_order_keeps_a_guess_at_another_sentence(troy):
    troy.ann.reply("maybe Ajax forward 2. maybe Nestor back 1")
    assert "Nestor back 1" in troy.ann.reply("No. Ajax goes forward 1.").section("Your orders")


def test_only_narrows_a_guess_to_those_whom_he_names(troy):
    troy.ann.reply("maybe Ajax, Teucer and Nestor go back 1")
    assert troy.ann.reply("No. Only Ajax goes back 1.").section("Your orders") == ["Ajax back 1"]


def test_a_doubt_quotes_his_words_and_not_ours(sparta):
    sparta.ann.reply("maybe S1 attack nearest")
    answer = sparta.ann.reply("no, S2")
    assert '"no, S2" is in doubt' in answer and "make that" not in answer


def test_a_guess_for_everyone_outlasts_an_order_for_one_whom_it_names(troy):
    troy.ann.reply("Maybe everyone forward 2, and I worry about Nestor")
    assert "rest forward 2" in troy.ann.reply("Nestor stay").section("Your orders")


@pytest.mark.parametrize("typed", ["Close enough, play it.", "Yes, and the bit about the weather was only a joke."])
def test_a_guess_is_taken_with_a_remark(sparta, typed):
    sparta.ann.reply("S2 atack P4")
    sparta.ann.reply(typed)
    assert sparta.last_played("sparta") == ["S2 attack P4"]

"""A reply that quotes one suggested line, and answers it beneath."""

import re

import pytest


@pytest.fixture
def attack(troy, melee):
    """A suggested attack, and its hero."""
    line = next(line for line in troy.ann.latest().section("Suggested orders") if " attack " in line)
    return line, line.partition(" attack ")[0]


@pytest.mark.parametrize("remark", ["no", "Drop this.", "not this one, thanks", "Save it for later."])
def test_a_line_that_he_refuses_is_left_out(troy, attack, remark):
    line, _ = attack
    orders = troy.ann.reply(f"> {line}\n{remark}\n\nrest ok\ncheck").section("Your orders")
    assert orders and line not in orders


@pytest.mark.parametrize("remark", ["he should stay", "no, leave him"])
def test_a_pronoun_is_for_the_hero_in_the_line(troy, attack, remark):
    line, hero = attack
    answer = troy.ann.reply(f"> {line}\n{remark}\nrest ok\ncheck")
    assert f"{hero} stay" in answer.section("Your orders") and line not in answer.section("Your orders")


def test_a_quoted_line_is_no_doubt_once_he_has_agreed(sparta):
    (line,) = sparta.ann.latest().section("Suggested orders")
    sparta.ann.reply(f"Do it\n\n> {line}")
    assert sparta.played("sparta") == [line]


def test_a_bulleted_order_that_happens_to_be_the_suggested_one_is_not_lost(troy, attack):
    line, _ = attack
    turn = troy.game().turn
    assert line in troy.ann.reply(f"> {line}\nGood luck!").section("Your orders") and troy.game().turn == turn
    assert f'Did you mean "{line}"?' in troy.ann.reply(f"> {line}\nNestor back 1", troy.ann.latest("your move"))


@pytest.mark.parametrize("remark", ["Not on your life.", "Too risky with Hector about.", "I'd rather not."])
def test_an_objection_in_any_words_is_never_played_over(troy, attack, remark):
    line, _ = attack
    other, turn = troy.ann.latest().section("Suggested orders")[-1], troy.game().turn
    orders = troy.ann.reply(f"> {other}\nYes.\n\n> {line}\n{remark}").section("Your orders")
    assert other in orders and line not in orders and troy.game().turn == turn


@pytest.mark.parametrize(
    "typed", ["> axe strike\n> spear strike\nNeither.", "> axe strike\nNo.\n> spear strike\nDitto."]
)
def test_one_remark_may_be_for_several_lines(game, typed):
    assert game.ann.reply(f"{typed}\n\nrest ok").section("Your orders") == ["sword strike"]


def test_an_order_that_names_nobody_is_for_the_hero_in_the_line(troy, attack):
    line, hero = attack
    assert troy.ann.reply(f"> {line}\nNo, go back 1.\ncheck").section("Your orders") == [f"{hero} back 1"]


@pytest.mark.parametrize("remark", ["No, 2.", "Two is plenty.", "Make it 2"])
def test_a_number_alone_changes_how_far(troy, remark):
    assert troy.ann.reply(f"> rest forward 1\n{remark}\ncheck").section("Your orders") == ["rest forward 2"]


def test_why_is_a_question_about_the_line(troy, attack):
    line, hero = attack
    answer = troy.ann.reply(f"> {line}\nWhy?")
    assert f"Where {hero} is" in answer and "To put right" not in answer


def test_another_ship_may_take_over_the_line(sparta):
    (line,) = sparta.ann.latest().section("Suggested orders")
    assert sparta.ann.reply(f"> {line}\nno, S2\ncheck").section("Your orders") == [line.replace("S1", "S2")]


def test_a_no_within_the_whole_quote_takes_that_line_out_of_his_ok(game):
    game.deliver(bytes(game.ann.draft("ok")).replace(b"> spear strike", b"> spear strike\nno"))
    game.tick()
    assert game.played("north") == ["axe strike", "sword strike"]


def test_a_refusal_that_is_marked_like_our_own_text_is_asked_about(game):
    game.deliver(bytes(game.ann.draft("ok")).replace(b"> spear strike", b"> spear strike\n> not this one"))
    game.tick()
    assert game.game().turn == 0
    assert 'reply "ok without spear strike"' in game.ann.latest()


def test_k_before_an_order_is_not_the_letter_of_a_list(troy):
    assert troy.ann.reply("k. also have Nestor go back 2\ncheck").section("Added by the computer")


def test_the_lines_that_he_does_not_quote_are_shown_with_his_change(troy, attack):
    line, hero = attack
    answer = troy.ann.reply(f"> {line}\nNo, go back 1.")
    assert answer.section("Your orders") == [f"{hero} back 1"] and answer.section("Added by the computer")


def test_a_sign_off_below_a_trimmed_quote_is_no_remark_on_it(sparta):
    (line,) = sparta.ann.latest().section("Suggested orders")
    sparta.ann.reply(f"S2 attack P3\n\n> {line}\n\nCheers, Bill")
    assert sparta.played("sparta") == ["S2 attack P3"]


def test_remarks_in_a_mail_that_had_to_be_confirmed_play_nothing_unseen(game):
    game.ann.reply("> axe strike\nno\n> spear strike\nyes", From="ann@elsewhere.example.org")
    game.ann.reply("yes")
    assert game.game().turn == 0 and game.ann.latest().section("Your orders")


def test_yes_beneath_one_of_his_fights_is_for_that_fight(troy, melee):
    hero, foe = melee
    fight, turn = troy.ann.latest().section("Your fights")[1], troy.game().turn
    answer = troy.ann.reply(f"> {fight}\nYes please")
    assert re.search(f'Did you mean "{hero} (attack|shoot) {foe}"', answer.text) and troy.game().turn == turn


def test_yes_beneath_the_call_for_orders_plays_the_suggestion(sparta):
    sparta.ann.reply('> Your move. Reply "ok" to play the orders below, or write your own.\nYes please')
    assert sparta.game().turn == 1


def test_a_grudging_word_beneath_a_line_does_not_take_it_out(sparta):
    line = sparta.ann.latest().section("Suggested orders")[0]
    assert "Left out" not in sparta.ann.reply(f"> {line}\nWhy not.")

"""A reply that quotes one suggested line, and answers it beneath."""

import pytest


@pytest.fixture
def attack(troy, melee):
    """A suggested attack, and its hero."""
    line = next(line for line in troy.ann.latest().section("Suggested orders") if " attack " in line)
    return line, line.partition(" attack ")[0]


@pytest.mark.parametrize("remark", ["no", "Drop this.", "not this one, thanks"])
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
    assert f'Did you mean "{line}"?' in troy.ann.reply(f"> {line}\nGood luck!")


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

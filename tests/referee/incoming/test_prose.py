"""Orders within longer lines, among cries, reasons and other words."""

import re

import pytest


def test_a_long_sentence_is_read_back_before_it_plays(sparta):
    answer = sparta.ann.reply("I'll send S2 against P6 and hope for a bit more luck than we had last time")
    assert "That is a long sentence" in answer
    sparta.ann.reply("yes")
    assert sparta.played("sparta") == ["S2 attack P6"]


def test_within_a_longer_line_hold_has_its_everyday_sense(troy):
    assert troy.ann.reply("check, ok but Ajax holds").section("Your orders") == ["Ajax stay"]
    assert 'is the standing order "retreat never"' in troy.ann.reply("Ajax holds")


def test_toward_a_persian_is_an_attack_only_in_the_games_own_words(sparta):
    assert " to " in sparta.ann.reply("check, ok but S1 toward P6").section("Your orders")[0]
    assert "attacks him when she gets there" in sparta.ann.reply("S1 toward P6")
    assert sparta.played("sparta") == ["S1 attack P6"]


def test_a_target_in_a_later_sentence_is_for_the_ship_just_named(sparta):
    sparta.ann.reply("S2 attack P6\ncheck")
    assert 'Did you mean "S2 attack P4"?' in sparta.ann.reply("no, go for P4")


@pytest.mark.parametrize("first", ["S1 attack P4.", "S1 atack P4."])
def test_a_fallback_may_come_in_a_sentence_of_its_own(sparta, first):
    sparta.ann.reply(f"{first} If Athens gets her first then go for P6.")
    sparta.ann.reply("yes")
    assert sparta.played("sparta") == ["S1 attack P4 else P6"]


def test_a_wish_to_check_may_open_the_sentence_of_an_order(sparta):
    assert sparta.ann.reply("Can u check this before I commit: S1 attack P4").section("Your orders") == ["S1 attack P4"]
    assert sparta.game().turn == 0


def test_an_opening_cry_needs_no_guess_when_he_goes_on_to_say_who(troy, melee):
    hero, foe = melee
    answer = troy.ann.reply(f"Let us gang up on {foe}. {hero} attacks {foe}.\ncheck")
    assert answer.section("Your orders") == [f"{hero} attack {foe}"]
    assert "is in doubt" not in answer


def test_a_battle_cry_before_orders_is_no_order(troy):
    answer = troy.ann.reply("Charge! Nestor forward 1.\ncheck")
    assert (answer.section("Your orders"), answer.section("Ignored, as talk")) == (["Nestor forward 1"], ["Charge!"])


def test_whatever_go_adds_nothing_to_the_orders_shown(troy):
    troy.ann.reply("Nestor forward 1\ncheck")
    troy.ann.reply("whatever go")
    assert troy.last_played("greeks") == ["Nestor forward 1"]


def test_a_standing_order_in_other_words_is_read_back(troy):
    assert '"Ajax retreat never" is now a standing order' in troy.ann.reply("Ajax must never fall back")


def test_a_sentence_may_end_in_a_word_with_an_apostrophe(troy):
    answer = troy.ann.reply("Ajax back 2, or stay if he can't. Nestor back 1.\ncheck")
    assert "Nestor back 1" in answer.section("Your orders")


def test_go_ahead_after_a_remark_is_no_order_to_march(troy):
    troy.ann.reply("Ajax back 2\nrest stay\ncheck")
    troy.ann.reply("Right, that's what I meant by instead. Go ahead.")
    assert troy.last_played("greeks") == ["Ajax back 2", "rest stay"]


def test_his_initial_under_an_order_is_no_agreement(troy):
    turn = troy.game().turn
    troy.ann.reply("Ajax back 2\nK")
    assert troy.game().turn == turn


@pytest.mark.parametrize(
    "typed",
    ["Hello! New to this so Nestor goes back 2.", "Hmm. Say Nestor goes back 2.", "New to this so Nestor goes back 2"],
)
def test_an_order_is_not_lost_behind_a_word_that_is_also_a_command(troy, typed):
    turn = troy.game().turn
    troy.ann.reply(f"{typed}\nok")
    assert troy.game().turn == turn or "Nestor back 2" in troy.last_played("greeks")


def test_no_may_end_a_sentence(sparta):
    sparta.ann.reply("Good grief, no. S2 attack P3.")
    assert sparta.played("sparta") == ["S2 attack P3"]


def test_orders_may_go_on_after_a_reason(troy):
    answer = troy.ann.reply(
        "Move Nestor back 1, because he is a very old man who needs his rest, and send Ajax forward 2"
    )
    assert answer.section("Your orders") == ["Nestor back 1", "Ajax forward 2"]


def test_they_are_those_of_whom_the_reason_speaks(troy):
    answer = troy.ann.reply("Ajax and Nestor have no chance at all where they are, so pull them both back three hexes.")
    assert answer.section("Your orders") == ["Ajax back 3 (group)", "Nestor back 3 (group)"]


def test_headings_are_no_part_of_the_orders(troy):
    answer = troy.ann.reply("Orders for GT1:\nMOVEMENT: Nestor goes back 1\nEnd of orders.\ncheck")
    assert answer.section("Your orders") == ["Nestor back 1"] and "To put right" not in answer


def test_a_sentence_that_says_why_gives_no_order_of_its_own(troy):
    answer = troy.ann.reply("Nestor is an old man and shouldn't be so near the front. Move him back 2.")
    assert answer.section("Your orders") == ["Nestor back 2"]


@pytest.mark.parametrize("more", ["So do Teucer and Meriones.", "The same goes double for Teucer and Meriones."])
def test_heroes_who_are_named_after_an_order_are_never_passed_over(troy, more):
    turn = troy.game().turn
    troy.ann.reply(f"Nestor goes back 1. {more}\npass")
    assert troy.game().turn == turn or "Teucer back 1" in troy.last_played("greeks")


def test_to_tell_a_hero_something_may_end_with_a_request(troy):
    troy.ann.reply("Tell Nestor to go back 1, and let the computer sort out all the others.")
    played = troy.last_played("greeks")
    assert played[0] == "Nestor back 1" and played[1:]


def test_whether_a_hero_could_win_is_no_order(troy):
    answer = troy.ann.reply("could ajax actually beat hector")
    assert "Ajax attack" not in answer.section("Your orders") and "Ajax on Hector" in answer


def test_accept_before_a_request_is_not_passed_over(troy):
    assert 'Did you mean "ok"?' in troy.ann.reply("Accept. Call me Ann B please.")


@pytest.mark.parametrize("typed", ["auto play pls", "autoplay"])
def test_the_computer_plays_one_turn_unless_he_asks_for_more(troy, typed):
    turn = troy.game().turn
    assert "Your move" in troy.ann.reply(typed)
    assert troy.game().turn == turn + 2


@pytest.mark.parametrize("typed", ["Round 1 orders: S2 attacks P4", "No attack P4 instead"])
def test_what_opens_an_order_is_no_part_of_it(sparta, typed):
    sparta.ann.reply(typed)
    assert sparta.last_played("sparta")[0].endswith("attack P4")


def test_a_list_of_attackers_ends_at_the_full_stop(troy):
    answer = troy.ann.reply("Attack Hector with Ajax and Teucer. Diomedes takes Aeneas.\ncheck")
    assert "Teucer attack Aeneas" not in answer and "Diomedes attack Aeneas" in answer


@pytest.mark.parametrize("typed", ["Nestor back 1 and run the rest", "Nestor back 1! Then the usual"])
def test_words_for_the_rest_of_the_suggestion_are_no_order_and_no_talk(troy, typed):
    answer = troy.ann.reply(f"{typed}\ncheck")
    assert "rest back" not in answer and "Ignored" not in answer


def test_a_suggested_line_may_be_changed_by_quoting_it(troy):
    old = troy.ann.latest().section("Suggested orders")[-1]
    answer = troy.ann.reply(f"Same as suggested but change {old} to rest back 1.\ncheck")
    assert answer.section("Your orders") == ["rest back 1"]


@pytest.mark.parametrize(
    ("typed", "warning"),
    [
        ("Diomedes attack Hector and Aeneas", '"Diomedes attack Hector x1 then Aeneas"'),
        ("Nestor move up to {hex}", 'write "Nestor to {hex}"'),
    ],
)
def test_he_is_told_where_the_games_own_words_may_surprise_him(troy, typed, warning):
    hex = re.search(r"Ajax is at (\d{4})", troy.ann.reply("where Ajax").text)[1]
    assert warning.format(hex=hex) in troy.ann.reply(typed.format(hex=hex))


def test_a_bare_attack_is_on_the_foe_just_named(troy, melee):
    hero, foe = melee
    assert f"{hero} attack {foe}" in troy.ann.reply(f"Get {foe} while he's there! {hero} attack")


@pytest.mark.parametrize("typed", ["Orders: rest stay", "rest stay, that is the plan", "Run, the rest of you"])
def test_an_order_for_the_rest_is_no_agreement_with_the_suggestion(troy, typed):
    assert not troy.ann.reply(f"{typed}\ncheck").section("Added by the computer")


def test_whatever_you_do_hands_nothing_to_the_computer(troy):
    assert not troy.ann.reply("Whatever you do, keep Nestor where he is\ncheck").section("Added by the computer")


def test_to_want_the_army_to_hold_its_position_is_no_wish_to_see_it(troy):
    assert "rest stay" in troy.ann.reply(
        "I want the whole army to hold its position until I see what they do.\ncheck"
    ).section("Your orders")


def test_a_message_to_an_ally_at_the_end_of_a_sentence_reaches_him(host):
    host.new("salamis", "g", sparta="Ann <ann@example.org>", corinth="Bob <bob@example.org>")
    host.ann.reply("go with the suggestion, and tell Corinth to leave P3 for me")
    assert "leave P3 for me" in host.bob.latest()


def test_the_rulebook_may_be_asked_for_again(sparta):
    assert "rules" in sparta.ann.reply("I've lost the rulebook you sent, could you send it again?").subject

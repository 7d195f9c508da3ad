"""A mail that would play the turn, with a sign that he does not want that yet."""

import pytest


@pytest.mark.parametrize(
    "typed",
    [
        "OK, so how do I move a ship?",
        "Ok, I need a few more days",
        "ok, but tell me the odds first",
        "S2 attack P4, but send me the rules first",
        "S2 attack P4. Does that work?",
        "If I don't reply in time, let the computer play",
        "If you don't hear from me by Thursday, go with the suggestion",
        "Give me until Friday, otherwise play the suggested orders",
        "ok, and bring S3 to H10 as well",
        "Should I pass?",
        "Should I let the computer play?",
        "Please hold my move",
        "autopilot off",
        "What is autopilot?",
    ],
)
def test_no_die_falls(sparta, typed):
    sparta.ann.reply(typed)
    assert sparta.game().turn == 0


@pytest.mark.parametrize("typed", ["ok, and I'm away until Friday", "S2 attack P4 first", "ok\nWhat is a slinger?"])
def test_without_such_a_sign_the_turn_is_played(sparta, typed):
    sparta.ann.reply(typed)
    assert sparta.game().turn == 1


def test_a_plea_to_wait_is_answered(sparta):
    assert "away for 3 days" in sparta.ann.reply("Please wait for me")


def test_an_order_that_is_asked_about_and_then_wanted_is_our_guess(sparta):
    assert 'Did you mean "S2 attack P4"?' in sparta.ann.reply("Can S2 take P4? If so do it")


def test_a_standing_order_is_not_made_unasked_of_words_for_this_turn(troy):
    answer = troy.ann.reply("ok but nobody retreats this turn")
    assert "only by a standing order" in answer and "retreat never" not in troy.ann.reply("no").section("Your orders")


def test_all_standing_orders_but_one_heros_are_forgotten(troy):
    troy.ann.reply("Ajax retreat never; Sinon pursue never")
    forgotten = troy.ann.reply("drop all standing orders except Sinon's").text.partition("Forgotten:")[2].split("\n")[0]
    assert "Ajax retreat never" in forgotten and "Sinon" not in forgotten


@pytest.mark.parametrize(
    "typed",
    [
        "S2 attack P4? Too risky.\nok",
        "S2 attack P4? Not sure.",
        "S2 attack P4. Just kidding!",
        "ok\nS2 vs P4, yikes.",
        "Wait!\nHow many men does P4 have?",
        "Ok, thanks. I'll study it this evening.",
        "Sure. Give me a day.",
        "ok\nS1 should retreat at some point.",
    ],
)
def test_no_die_falls_for_an_order_that_he_only_thinks_about(sparta, typed):
    sparta.ann.reply(typed)
    assert sparta.game().turn == 0


def test_a_guess_at_a_remark_does_not_take_the_place_of_his_order(sparta):
    sparta.ann.reply("S2 attack P4\nS1 is too weak to attack P9.")
    sparta.ann.reply("yes")
    assert sparta.played("sparta") == ["S2 attack P4"]


def test_everyone_falling_back_is_shown_the_suggested_attacks_that_remain(troy, melee):
    turn = troy.game().turn
    assert '"only mine"' in troy.ann.reply("ok but everyone falls back") and troy.game().turn == turn


@pytest.mark.parametrize("talk", ["A slower start would be nice.", "S1 is a bit weak though.", "My preference is S4."])
def test_talk_after_ok_that_finds_fault_holds_the_dice(sparta, talk):
    assert f'I have waited, since you wrote "{talk}"' in sparta.ann.reply(f"ok. {talk}")
    assert sparta.game().turn == 0


def test_a_word_with_an_older_meaning_is_shown_first_to_one_who_writes_english(troy):
    turn = troy.game().turn
    assert "retreat never" in troy.ann.reply("Ajax hold\nSounds good otherwise") and troy.game().turn == turn
    troy.ann.reply("ok")
    troy.ann.reply("Sinon hold\nok")
    assert troy.game().turn == turn + 4


def test_an_order_at_the_end_of_a_message_is_asked_about(host):
    host.new("salamis", "g", sparta="Ann <ann@example.org>", corinth="Bob <bob@example.org>")
    assert 'Did you mean "S2 attack P4"?' in host.ann.reply("Tell Corinth I'll leave P2 to them. S2 attack P4.\nok")


def test_the_words_for_which_the_turn_waits_are_not_also_called_talk(sparta):
    answer = sparta.ann.reply("ok\nThat's a waste though")
    assert "I have waited" in answer and "Ignored" not in answer


@pytest.mark.parametrize("ending", [" and its good", ", then it's fine"])
def test_a_change_that_makes_it_good_takes_the_suggestion_too(host, ending):
    host.new("trojan-war", "g", greeks="ann@example.org", trojans="computer")
    report = host.ann.reply(f"move Idomeneus to 1403{ending}")
    assert "place Idomeneus 1403" in host.last_played("greeks") and "are not in force" not in report


def test_an_order_in_a_clause_with_who_is_not_taken_for_a_question(troy):
    turn = troy.game().turn
    troy.ann.reply("You seem to have forgotten Teucer, who could shoot Hector. ok")
    assert troy.game().turn == turn


def test_english_that_would_come_to_nothing_is_shown_first_but_the_games_own_words_are_played(sparta):
    while "None in reach" not in (report := sparta.ann.reply("hold")):
        pass
    ships = report.section("Your ships")
    at = next(at for at, line in enumerate(ships) if "None in reach" in line)
    ship, target, turn = ships[at - 1].split()[0], ships[at].partition("Nearest: ")[2].split()[0], sparta.game().turn
    assert "I have waited" in sparta.ann.reply(f"I would like {ship} to go for {target}") and sparta.game().turn == turn
    sparta.ann.reply(f"clear\n{ship} attack {target}")
    assert sparta.game().turn > turn


def test_a_question_beside_orders_that_he_wants_to_see_is_answered(sparta):
    assert "Ignored" not in sparta.ann.reply("Does losing the captain matter much? S2 attack P4\ncheck")

"""Questions in words that no command has."""

import pytest


@pytest.mark.parametrize(
    ("question", "answers"),
    [
        ("is hector stronger than ajax", ["Where Hector is", "Where Ajax is", "Class III: attack"]),
        ("how far can ajax move", ["movement points by chariot"]),
        ("how many points is Hector worth if i kill him", ["Worth 27 points"]),
        ("Sorry, new to this - how do I rally Ajax?", ["A Stunned hero rallies on 4 or more"]),
        ("How do I get my panicked guys to rally?", ["A Stunned hero rallies on 4 or more"]),
        ("who is my strongest guy", ["The strongest Greeks", "Diomedes"]),
        ("how far can a chariot go?", ["has 12 movement points"]),
        ("which of my guys have bows", ["Greeks: Meriones and Teucer."]),
        ("how many turns are left?", ["Game-Turn 1 of 8"]),
        ("am i losing?", ["Points:"]),
        ("how many goes are left", ["Game-Turn 1 of 8"]),
        ("why is Ajax going backwards", ["Who can reach Ajax"]),
        ("is ajax in danger where he is", ["Who can reach Ajax"]),
        ("if i rescue ajax when does he come back", ["returns as a replacement would"]),
        ("what happens if i miss the deadline", ["you are reminded"]),
        ("can i change my mind after i send it", ["until the dice fall"]),
        ("whats all that dice key gibberish at the bottom", ["dice were fair"]),
        ("am i playing a real person", ["the computer (Trojans)."]),
        ("Who am I playing against?", ["the computer (Trojans)."]),
        ("whats the difference between Mist and Stop Weapon", ["Mist: he can't", "Stop Weapon: he can't"]),
        ("can a stunned hero move?", ["can still move"]),
        ("how far can teucer shoot", ["A bow reaches"]),
        ("Why can't I heal Ajax?", ['"heal Ajax" is not allowed now.']),
        ("What happens if the Trojans get Ajax's body?", ["is captured"]),
        ("how do the god things work", ["Deflect Weapon: a result", "Heal: in your Rally Phase"]),
        ("Who should i attack", ["The master's reasons"]),
    ],
)
def test_a_loose_question_gets_all_that_bears_on_it(troy, question, answers):
    turn = troy.game().turn
    answer = troy.ann.reply(question)
    assert [text for text in answers if text not in answer] == []
    assert troy.game().turn == turn


def test_a_question_on_a_rule_is_not_answered_by_a_ship_alone(sparta):
    assert "Only one of your ships moves" in sparta.ann.reply("Can both S1 and S3 attack?")


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Does losing the captain matter?", "differ only in their dice"),
        ("does it matter that S1 lost her captain?", "differ only in their dice"),
        ("which ships are mine", "Where S1, S2, S3, S4 and S5 are"),
        ("can i get more men on s1", "never change ships"),
    ],
)
def test_a_question_on_his_ships_and_crews_is_answered(sparta, question, answer):
    assert answer in sparta.ann.reply(question)


def test_a_question_without_its_mark_is_not_played(troy):
    turn = troy.game().turn
    troy.ann.reply("can teucer shoot anybody from there\nok")
    assert troy.game().turn == turn


@pytest.mark.parametrize(
    "typed",
    [
        "Odds Ajax v Hector, and Ajax v Aeneas\nok",
        "I'll probably take your orders but who can reach Hector this turn?",
        "Your suggestion is probably right but I'm away till Monday, can I have 3 more days?",
        "Fine, but no god counters this turn please, I want to save them",
    ],
)
def test_a_second_question_or_a_hedged_agreement_plays_nothing(troy, typed):
    turn = troy.game().turn
    troy.ann.reply(typed)
    assert troy.game().turn == turn


def test_a_question_may_be_about_him(troy):
    assert "Hector" in troy.ann.reply("I'm worried about Hector. Where is he?").text.partition("Ignored")[0]
    assert "can't answer" not in troy.ann.reply("Who can reach him?")


def test_the_word_of_an_order_is_explained_by_its_help(troy):
    assert "Attack the easiest foe in reach" in troy.ann.reply('What does "engage" mean?')


def test_a_question_leaves_his_move_in_the_draft(sparta):
    sparta.ann.reply("S1 to L10\ncheck")
    answer = sparta.ann.reply("Can P6 attack me on L10, or the Persians never move?")
    assert answer.section("Your orders") == ["S1 to L10"]


def test_no_rule_stands_in_front_of_the_score(troy):
    assert "From the rules" not in troy.ann.reply("am i winning")


def test_an_order_that_speaks_of_odds_is_no_question(sparta):
    assert "From the rules" not in sparta.ann.reply("attack the one that looks to have the best odds")


@pytest.mark.parametrize(("hero", "orders"), [("Nestor", "Nestor back 1"), ("Ajax", "rest stay")])
def test_he_is_reminded_what_a_hero_was_ordered_to_do(troy, hero, orders):
    troy.ann.reply("Nestor back 1\nrest stay")
    assert f'those for {hero} were: "{orders}".' in troy.ann.reply(f"Why didn't {hero} advance?")


def test_to_take_the_best_odds_is_an_order(sparta):
    sparta.ann.reply("go with whatever has the best odds")
    assert sparta.last_played("sparta") == ["attack nearest"]


def test_a_question_on_one_rule_does_not_crowd_out_the_whole_rules(sparta):
    answer = sparta.ann.reply("How does boarding work exactly? Send me the rules please.")
    assert answer.section("From the rules") and answer.section("The aim")


@pytest.mark.parametrize("typed", ["Can I move more than one ship?", "Can ships move diagonally?"])
def test_a_question_on_sailing_is_answered_first_by_that_rule(sparta, typed):
    assert "ten-sided die" in sparta.ann.reply(typed).section("From the rules")[0]


def test_the_rules_for_a_game_by_any_name_are_sent_whole(sparta):
    assert sparta.ann.reply("Rules for the boat game pls").section("The aim")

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
        ("is ajax in danger where he is", ["Who can reach Ajax"]),
        ("if i rescue ajax when does he come back", ["returns as a replacement would"]),
        ("what happens if i miss the deadline", ["you are reminded"]),
        ("can i change my mind after i send it", ["until the dice fall"]),
        ("whats all that dice key gibberish at the bottom", ["dice were fair"]),
        ("am i playing a real person", ["the computer (Trojans)"]),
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
        "Play those. Ajax is stunned so I'd rather he didn't move at all.",
        "Fine, but no god counters this turn please, I want to save them",
    ],
)
def test_a_second_question_or_a_hedged_agreement_plays_nothing(troy, typed):
    turn = troy.game().turn
    troy.ann.reply(typed)
    assert troy.game().turn == turn

import pytest

from pbem.referee.incoming.english.absences import absence_in

COMMANDS = {
    "away until 20 March": ["on holiday until 20 March", "Sorry, I'll be away until 20 March."],
    "away until Saturday": ["Can I have until Saturday?", "Can you push the deadline to Saturday?"],
    "away until Friday, 18 January": ["I’m out of town till Friday, 18 January"],
    "away for 1 day": [
        "Need another day sorry",
        "one more day please",
        "need another 24 hours pls",
        "need another 24h sorry",
        "Can I get an extra 24 hours",
        "Need one more day to think about this one",
    ],
    "away for 2 days": ["Could I have a couple more days for this one"],
    "away for 3 days": ["Can I get an extension, 3 days would do"],
    "away for 10 days": ["We're away on a cruise for the next ten days."],
    "away for 15 days": ["Away for a fortnight from tomorrow, please mark me as on holiday"],
}


@pytest.mark.parametrize(("command", "typed"), [(word, typed) for word in COMMANDS for typed in COMMANDS[word]])
def test_a_holiday_or_a_plea_for_time_is_an_absence(command, typed):
    absence = absence_in(typed)
    assert (absence.command, absence.is_sure, absence.others) == (command, True, [])


@pytest.mark.parametrize(
    "typed",
    [
        "I was on holiday until 5 January",
        "Another day, another defeat",
        "Ajax is off to 0904",
        "Off to 12",
        "Away to 3",
    ],
)
def test_talk_and_orders_are_no_absence(typed):
    assert absence_in(typed) is None


def test_what_follows_an_absence_is_passed_over_only_if_it_asks_us_to_wait():
    assert absence_in("I'm away till Friday, so hold my ships").others == ["hold my ships"]
    assert absence_in("I'm away till Friday, so please hold my games").others == []


@pytest.mark.parametrize("typed", ["axe rest and I'm away until Friday", "I'm away until Friday, so axe rest"])
def test_an_order_in_the_same_sentence_is_kept(game, typed):
    assert "away until the end of Fri 11 Jan" in game.ann.reply(f"{typed}\npass")
    assert game.played("north") == ["axe rest"]


@pytest.mark.parametrize(
    ("typed", "command"),
    [
        ("More time please, kids are ill", "away for 3 days"),
        ("I'm on holiday from Friday until the 21st. Please hold my turns till I'm back.", "away until the 21st"),
        ("By the way, I will be away next week, can you extend the deadline?", "away for 2 weeks"),
        ("Holiday 14-21 January", "away until 21 January"),
        ("On hols from Jan 9 to Jan 15, don't time me out", "away until Jan 15"),
    ],
)
def test_a_vague_or_later_absence_is_asked_about_and_a_yes_plays_nothing(game, typed, command):
    assert f'Did you mean "{command}"?' in game.ann.reply(typed)
    answer = game.ann.reply("yes")
    assert "You are away until" in answer and "to mend" not in answer.subject
    assert game.game().turn == 0


@pytest.mark.parametrize(
    "typed",
    [
        "Sorry, I need more time.",
        "Need the weekend to think about this one, extension please",
        "can i have til the weekend to answer",
        "Would you mind giving me another 48 hours? Grandchildren visiting.",
    ],
)
def test_time_that_is_asked_for_outright_is_given_at_once(game, typed):
    assert "You are away until" in game.ann.reply(typed)
    assert game.game().turn == 0


def test_that_question_does_not_hold_up_the_orders_beside_it(game):
    assert 'reply "away until 19 Jan"' in game.ann.reply("I'm off skiing 12-19 Jan.\nok")
    assert game.game().turn == 1


def test_one_who_needs_no_time_is_offered_none(game):
    assert "away for" not in game.ann.reply("No need to extend the deadline, I will write tonight.")


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("Need more time sorry, back on the 12th", "Sat 12 Jan"),
        ("Can the deadline be pushed back 2 days", "Wed 9 Jan"),
        ("extension please, 48 hrs", "Wed 9 Jan"),
        ("I could do with another day", "Tue 8 Jan"),
        ("any chance of moving the deadline to Friday evening?", "Fri 11 Jan"),
        ("camping till sunday no signal, hold my turn", "Sun 13 Jan"),
    ],
)
def test_a_plea_in_other_words_gets_the_time_that_it_names(game, typed, day):
    assert f"You are away until the end of {day}" in game.ann.reply(typed)


def test_of_two_absences_in_one_breath_the_date_counts(game):
    answer = game.ann.reply("I need a couple more days, I'm travelling until Sunday.")
    assert answer.text.count("away until") == 1
    assert "Sun 13 Jan" in answer


def test_until_monday_on_a_monday_is_the_next(game):
    assert "away until the end of Mon 14 Jan" in game.ann.reply("away till Monday")


def test_on_autopilot_the_computer_plays_every_turn_until_he_writes(game):
    assert "Any reply takes it back" in game.ann.reply("autopilot")
    game.play(4)
    assert game.game().turn >= 5 and game.status()["waiting_for"] == ["south"]
    assert "Welcome back" in game.ann.reply("hello")
    game.play(1)
    assert game.status()["waiting_for"] == ["north"]


def test_autopilot_plays_nothing_beside_a_line_that_was_not_read(game):
    assert "has not taken your seat" in game.ann.reply("axe frobnicate\nautopilot")
    assert game.game().turn == 0 and game.status()["waiting_for"] == ["north"]


@pytest.mark.parametrize(
    "typed",
    [
        "On holiday for a week from tomorrow, play for me until im back",
        "Away until Friday. Please have the computer play for me till then.",
        "can the computer play for me for the next 2 turns",
        "Can the computer play for me until the 20th?",
    ],
)
def test_a_wish_for_a_stand_in_is_offered_autopilot_and_holds_up_no_turn(game, typed):
    answer = game.ann.reply(typed)
    assert 'Did you mean "autopilot"?' in answer and "You are away" not in answer
    assert game.game().turn == 0
    game.ann.reply("yes")
    game.play(2)
    assert game.game().turn >= 3


def test_one_who_wants_no_stand_in_is_offered_none(game):
    assert "autopilot" not in game.ann.reply("I'm away until Friday. Please don't let the computer play for me.")


@pytest.mark.parametrize(
    "typed",
    ["let the AI finish the game for me", "Put me on autopilot", "I'm away for a week, play for me until im back"],
)
def test_a_plain_wish_for_a_stand_in_needs_no_question(game, typed):
    assert "Any reply takes it back" in game.ann.reply(typed)


def test_a_remark_about_autopilot_hands_no_seat_over(game):
    game.ann.reply("My brain is on autopilot today")
    assert game.game().turn == 0


def test_a_report_on_autopilot_does_not_call_for_his_move_and_any_words_end_it(troy):
    report = troy.ann.reply("autopilot")
    assert "your move" not in (report.subject + report.text).lower()
    answer = troy.ann.reply("Back early. I'll take it from here, thanks.")
    assert answer.text.count("Welcome back") == 1 and "To put right" not in answer


def test_asking_us_to_wait_spends_no_turn(sparta):
    assert "You are away" in sparta.ann.reply("Away this weekend, back Tuesday. Please wait for me")
    assert sparta.game().turn == 0


def test_being_back_is_no_retreat(troy):
    troy.ann.reply("autopilot")
    assert "rest back" not in troy.ann.reply("Hello, I'm back now and would like to take over again.")


def test_a_slip_in_the_order_with_which_he_comes_back_is_still_asked_about(troy):
    troy.ann.reply("autopilot")
    troy.ann.post("everyone bakc 2")
    troy.tick()
    assert any('Did you mean "rest back 2"?' in mail for mail in troy.ann.news())


def test_one_turn_by_the_computer_beside_a_holiday_is_no_autopilot(game):
    answer = game.ann.reply("I'm away until Friday, so let the computer play this turn")
    assert "You are away" in answer and "autopilot" not in answer and "takes it back" not in answer


def test_of_two_lengths_of_time_the_exact_one_counts(game):
    assert "Sat 12 Jan" in game.ann.reply("I'm in hospital for a few days, so please hold the game for five days")


def test_being_back_home_sends_no_army_home(troy):
    troy.ann.reply("autopilot")
    assert "To put right" not in troy.ann.reply("Back home now. I'll take over again, thank you.")


def test_holding_his_turn_beside_an_absence_is_no_order_to_hold(sparta):
    sparta.ann.reply("In hospital for a small op, back in 5 days. Please hold my turn.")
    assert sparta.game().turn == 0


@pytest.mark.parametrize(("day", "end"), [("Wednesday", "Sat 12 Jan"), ("Sunday", "Sun 13 Jan")])
def test_of_two_absences_the_longer_counts(sparta, day, end):
    answer = sparta.ann.reply(f"I'm travelling until {day}. May I have five more days?")
    assert f"away until the end of {end}" in answer and answer.text.count("You are away") == 1


def test_a_vague_plea_gives_way_to_a_length(sparta):
    assert "end of Wed 9 Jan" in sparta.ann.reply("need more time sorry, can we push the deadline 2 days")


@pytest.mark.parametrize(
    "typed", ["Give me till the weekend to read the rules first please", "Can I start tomorrow instead? Busy tonight"]
)
def test_a_plea_for_time_is_not_answered_with_the_rules_alone(sparta, typed):
    assert "away until" in sparta.ann.reply(typed)


def test_the_monday_is_a_day_and_an_end_that_is_none_is_asked_about(game):
    assert "away until the end of Mon 14 Jan" in game.ann.reply("Could I have until the Monday?")
    assert "Did you mean" in game.ann.reply("Could I please have until my daughter has gone home?")


def test_a_reason_for_an_absence_is_no_date(game):
    assert "is no date" not in game.ann.reply("Can I have a couple more days? Away for work")

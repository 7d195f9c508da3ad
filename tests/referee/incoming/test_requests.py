import pytest

from pbem.referee.incoming.english.requests import request_in

ALL_STRIKE = ["axe strike", "spear strike", "sword strike"]

REQUESTS = {
    "ok": [
        "Sounds good",
        "ok cheers",
        "Other orders as listed",
        "Everything else as you've got it",
        "Looks fine to me, thanks!",
        "go with your suggestion",
        "Yes please!",
        "I'm in",
        "your setup is fine",
        "the rest as suggested",
        "go ahead",
        "Those will do nicely, thank you.",
        "ya do that",
        "Otherwise happy",
        "Yes to the rest",
        "The other four orders are good",
        "That line-up is fine by me",
        "I'll trust your judgement",
    ],
    "auto": ["let the computer do the rest", "you decide", "computer can handle everyone else"],
    "pass": ["I'll pass this turn", "nothing this turn"],
    "check": ["what are the odds?", "show me how it looks first", "don't play it yet", "let me think"],
    "clear": ["start again", "scrap all my orders"],
    "undo": ["scratch that", "please ignore my last mail"],
    "rules": ["can you send me the rules please", "What are the rules?"],
    "help": ["how do I play?", "I need help"],
    "page": ["can u send the page thing so i can tap"],
    "status": ["could you resend the report?", "whose turn is it?"],
    "": [
        "Do it this turn",
        "Good game!",
        "Sounds painful",
        "Is that ok?",
        "Those rules are odd",
        "My computer died",
        "let the computer take over my ships",
        "Cancel the standing order about misting Agamemnon",
        "I'm in Rome",
    ],
}


@pytest.mark.parametrize(("word", "typed"), [(word, typed) for word in REQUESTS for typed in REQUESTS[word]])
def test_a_plain_request_is_its_word(word, typed):
    assert request_in(typed) == word


@pytest.mark.parametrize("typed", ["Sounds good", "👍🏽", "Great!\nAnn", "What a day. Looks good to me. See you!"])
def test_plain_agreement_plays_the_suggestion(game, typed):
    game.ann.reply(typed)
    assert game.played("north") == ALL_STRIKE


@pytest.mark.parametrize(
    "typed",
    [
        "👍\nThat was a good fight",
        "Yes, that hurt",
        "Sounds good. Let me think about it.",
        "OK. Here are my orders:\naxe rest",
    ],
)
def test_what_only_looks_like_agreement_plays_nothing(game, typed):
    game.ann.reply(typed)
    assert game.game().turn == 0


@pytest.mark.parametrize(
    "typed",
    [
        "Looks good, but axe rest",
        "Sorry to be slow. Axe rest. Otherwise go with the suggestion.",
        "axe rest, and let the computer do the rest",
    ],
)
def test_an_order_may_share_its_line_with_talk_and_agreement(game, typed):
    game.ann.reply(typed)
    assert game.played("north") == ["axe rest", "spear strike", "sword strike"]


def test_an_invitation_is_accepted_in_plain_words(game):
    game.ann.post("new duel h cat@example.org")
    game.tick()
    game.cat.post("Yes please! I'm in")
    game.tick()
    assert game.game("h").phase == "running"


@pytest.mark.parametrize(
    ("word", "topic", "opening"),
    [("help", "help", "Playing a turn"), ("rules", "the rules", "Shields"), ("games", "your games", "Your games")],
)
def test_an_answer_opens_with_what_was_asked_for(game, word, topic, opening):
    answer = game.ann.reply(word)
    assert f": {topic} #" in answer.subject
    assert answer.text.split("=" * 28)[1].strip().startswith(opening)


def test_a_message_runs_to_the_end_of_its_paragraph_but_not_over_an_order(game):
    game.ann.reply("say Well fought.\nI did not see that coming\n\nHow is the dog\nsay Again\naxe rest\ncheck")
    assert game.bob.latest().section("Table talk")[0] == "Ann (North): Well fought. I did not see that coming"
    assert "How is the dog" not in game.bob.latest()
    assert game.ann.latest().section("Your orders") == ["axe rest"]


def test_say_in_the_middle_of_a_line_publishes_nothing(game):
    game.ann.reply("Good game. Say hello to your mother.")
    assert not game.bob.news()


def test_a_private_message_advises_a_private_answer(game):
    game.ann.reply("tell bob Truce?")
    assert '"say"' not in game.bob.latest()
    assert '"tell north"' in game.bob.latest()
    game.bob.reply("tell north Never")
    assert "Never" not in game.archive_text()


def test_a_plain_reply_to_a_private_message_is_passed_on_at_a_word(game):
    game.ann.reply("tell bob Truce?")
    assert "not been passed on" in game.bob.reply("Not a chance, my friend")
    game.bob.reply("yes")
    assert "to you alone: Not a chance, my friend" in game.ann.latest()
    assert "Not a chance" not in game.archive_text()


@pytest.mark.parametrize("typed", ["Fine, but axe rest", "Use your layout but axe rest", "As above except axe rest"])
def test_mild_agreement_counts_when_a_change_follows(game, typed):
    game.ann.reply(typed)
    assert game.played("north") == ["axe rest", "spear strike", "sword strike"]


def test_check_before_an_order_plays_nothing(game):
    assert game.ann.reply("check axe rest\nauto").section("Your orders") == ["axe rest"]
    assert game.game().turn == 0


@pytest.mark.parametrize("typed", ["Fine. Also axe rest", "axe rest, otherwise good", "axe rest. Same otherwise."])
def test_agreement_beside_a_change_keeps_the_rest_of_the_suggestion(game, typed):
    game.ann.reply(typed)
    assert sorted(game.played("north")) == ["axe rest", "spear strike", "sword strike"]


@pytest.mark.parametrize("typed", ["Ol", "axe rest. Everything else seems fine enough to a novice."])
def test_what_may_be_agreement_is_asked_about(game, typed):
    assert 'Did you mean "ok"?' in game.ann.reply(typed)
    assert game.game().turn == 0


@pytest.mark.parametrize(
    "typed",
    [
        "Those plus axe rest",
        "Same as you have it, only axe rest",
        "I'll take the suggested orders with one addition: axe rest",
        "Proposal is accepted, but axe rest",
        "Yeah go with that mate, but axe rest",
    ],
)
def test_agreement_in_a_players_own_words_counts_before_a_change(game, typed):
    game.ann.reply(typed)
    assert game.played("north") == ["axe rest", "spear strike", "sword strike"]


def test_a_suggestion_that_is_turned_down_is_not_played(game):
    game.ann.reply("I decline the suggestion. axe rest\npass")
    assert game.played("north") == ["axe rest"]


@pytest.mark.parametrize("typed", ["Can be like this", "Who am I to argue"])
def test_agreement_that_is_not_understood_plays_nothing_until_a_yes(game, typed):
    assert game.ann.reply(typed).section("Suggested orders") == ALL_STRIKE
    assert game.game().turn == 0
    game.ann.reply("yes")
    assert game.played("north") == ALL_STRIKE


@pytest.mark.parametrize("typed", ["axe rest\noj", "axe rest. Everything else seems fine enough to a novice."])
@pytest.mark.parametrize(("word", "others"), [("yes", ["spear strike", "sword strike"]), ("ignore\npass", [])])
def test_a_yes_to_our_doubt_adds_the_suggested_orders_to_his_own(game, typed, word, others):
    game.ann.reply(typed)
    game.ann.reply(word)
    assert game.played("north") == ["axe rest", *others]


def test_talk_that_hints_at_the_others_stops_orders_that_come_without_an_ok(game):
    assert 'Did you mean "ok"?' in game.ann.reply("axe rest\nAs for the others, whatever was there")
    assert game.game().turn == 0


def test_a_choice_among_the_suggested_orders_is_asked_about(game):
    assert 'Did you mean "axe strike; sword strike"?' in game.ann.reply("Just the axe and the sword, skip the rest")
    game.ann.reply("yes")
    assert game.played("north") == ["axe strike", "sword strike"]


def test_the_first_few_of_the_suggested_orders_may_be_chosen(game):
    assert 'Did you mean "axe strike; spear strike"?' in game.ann.reply("Just the first two of your suggestions")
    game.ann.reply("yes")
    assert game.played("north") == ["axe strike", "spear strike"]


def test_the_only_other_player_may_be_called_my_opponent(game):
    game.ann.reply("Tell my opponent: nice work")
    game.wait(1)
    assert "to you alone: nice work" in game.bob.latest()


@pytest.mark.parametrize("typed", ["[ok]", "ok pls", "go", "Ugh fine ok", "good to go"])
def test_a_quick_reply_may_be_typed_as_the_report_prints_it(game, typed):
    game.ann.reply(typed)
    assert game.played("north") == ALL_STRIKE


def test_a_wish_to_see_something_does_not_hide_an_agreement(game):
    game.ann.reply("ok, and send me the rules for this game")
    assert game.played("north") == ALL_STRIKE


def test_an_order_that_is_only_supposed_is_checked_and_not_played(game):
    assert game.ann.reply("Show me what happens if axe rest\nauto").section("Your orders") == ["axe rest"]
    assert game.game().turn == 0


@pytest.mark.parametrize(
    "typed",
    [
        "ok\nKeep the moves and drop the attacks",
        "ok, and add a third",
        "Fine, but make it quick",
    ],
)
def test_an_instruction_that_nobody_can_read_stops_the_dice(game, typed):
    assert "to mend" in game.ann.reply(typed).subject
    assert game.game().turn == 0


@pytest.mark.parametrize("talk", ["Take care", "Keep it up", "Give my love to Bob", "Don't worry about me"])
def test_a_pleasantry_is_no_instruction(game, talk):
    game.ann.reply(f"ok\n{talk}")
    assert game.played("north") == ALL_STRIKE


@pytest.mark.parametrize("typed", ["Accept", "I'm ready, let's start", "I'll do what it says", "Approved as drafted."])
def test_plain_acceptance_of_a_report_plays_its_suggestion(game, typed):
    game.ann.reply(typed)
    assert game.played("north") == ALL_STRIKE


def test_a_word_of_approval_is_asked_about(game):
    assert 'Did you mean "ok"?' in game.ann.reply("axe rest. With that added it is a yes from here.")
    assert game.game().turn == 0


@pytest.mark.parametrize("typed", ["axe rest. Do that.", "Was it my move? Oh yes, so it was", "I want to be sure."])
def test_these_do_not_take_the_suggestion(game, typed):
    game.ann.reply(typed)
    assert game.game().turn == 0 or game.played("north") == ["axe rest"]


def test_a_suggested_line_may_be_changed_into_another(game):
    game.ann.reply("ok but change axe strike to axe rest")
    assert game.played("north") == ["axe rest", "spear strike", "sword strike"]


def test_taking_the_rest_shows_that_the_talk_beside_it_is_a_change(game):
    assert "can't tell what" in game.ann.reply("The big fellow needs a lie down. Otherwise as suggested.")
    assert game.game().turn == 0


def test_talk_with_a_word_of_approval_is_offered_the_suggestion_and_stops_nothing(game):
    report = game.ann.latest()
    assert 'Did you mean "ok"?' in game.ann.reply("Mine came out worse than yours")
    game.ann.reply("axe rest\nauto", report)
    assert game.game().turn == 1


@pytest.mark.parametrize("wish", ["Let me see it before it goes.", "Run it by me first."])
def test_a_wish_to_see_the_draft_stops_the_dice(game, wish):
    assert game.ann.reply(f"axe rest. {wish}\nauto").section("Your orders") == ["axe rest"]
    assert game.game().turn == 0


def test_the_rest_as_suggested_means_the_suggestion_even_when_he_has_a_draft(game):
    game.ann.reply("axe rest\ncheck")
    game.ann.reply("Good. The rest as you suggested.")
    assert game.played("north") == ["axe rest", "spear strike", "sword strike"]


@pytest.mark.parametrize("typed", ["Changed my mind, go back to what you suggested originally.", "use your suggestion"])
@pytest.mark.parametrize(("words", "played"), [(["ok"], ALL_STRIKE), (["undo", "ok"], ["axe rest"])])
def test_he_may_go_back_to_the_suggestion_and_sees_it_first(game, typed, words, played):
    game.ann.reply("axe rest\ncheck")
    assert "taken the place of your own" in game.ann.reply(typed)
    assert game.game().turn == 0
    for word in words:
        game.ann.reply(word)
    assert game.played("north") == played


def test_as_you_suggest_may_answer_a_guess(game):
    assert "Did you mean" in game.ann.reply("axe rest\nspeer rest")
    game.ann.reply("Yes, as you suggest")
    assert game.played("north") == ["axe rest", "spear rest"]


@pytest.mark.parametrize("typed", ["ok, let me know how it goes", "Go ahead and tell me what happens"])
def test_to_await_the_outcome_is_not_to_ask_for_a_preview(sparta, typed):
    sparta.ann.reply(typed)
    assert sparta.game().turn == 1


def test_agreement_for_later_turns_plays_none_unasked(sparta):
    answer = sparta.ann.reply("play the suggested orders whenever I'm late")
    assert 'An "ok" is for this turn' in answer and sparta.game().turn == 0

import pytest

from pbem.engine import Choice, OrderError, Question
from pbem.referee.games.questions import named_by
from tests.harness import Host

SEED = "q"


@pytest.fixture
def asking(host):
    """Bob has asked to be asked, and Ann's first blow has wounded him."""
    host.duel("g", seed=SEED)
    host.bob.reply("ask me")
    assert "Your orders are in" in host.ann.reply("ok")
    return host


def rolls(host):
    return host.store.turns.numbered("g", 1).play.rolls


def test_the_question_shows_what_has_happened_and_no_more(asking):
    (question,) = asking.bob.news()
    assert "a question for you" in question.subject and "axe rolls" in question and "spear rolls" not in question
    assert question.section("Question 1") == ["a) Block it", "b) Take the wound"]
    assert "Dice key" not in question and asking.status()["waiting_for"] == ["south"]


@pytest.mark.parametrize(("reply", "choice"), [("a", "block"), ("1A", "block"), ("Block", "block"), ("ok", "take")])
def test_one_word_resumes_the_turn_with_no_die_changed(asking, tmp_path, reply, choice):
    asking.bob.reply(reply)
    asking.play(1)
    assert asking.store.turns.numbered("g", 1).play.answers[0].choice.id == choice
    with Host(tmp_path / "plain") as plain:
        plain.init()
        plain.duel("g", seed=SEED)
        plain.play(1)
        assert rolls(asking) == rolls(plain)
    asking.pbem("verify")


@pytest.mark.parametrize("reply", ["z", "7a", "yes"])
def test_an_unclear_answer_leaves_the_question_open(asking, reply):
    answer = asking.bob.reply(reply)
    assert "Reply with" in answer and "still open" in answer and answer.section("Question 1")


def test_always_makes_a_standing_order(asking):
    asking.bob.reply("a always")
    assert [line.text for line in asking.store.places.get("g", "south").standing] == ["ask me", "block always"]


def test_auto_finishes_the_turn_on_defaults(asking):
    asking.bob.reply("auto")
    assert asking.game().turn == 1


def test_an_answer_to_an_earlier_question_is_not_taken_for_the_next(asking):
    first = asking.bob.latest()
    assert asking.bob.reply("b").section("Question 2")
    assert "earlier position" in asking.bob.reply("a", first)
    assert len(asking.game().suspension.replies) == 1


def test_the_mover_cannot_change_his_orders_once_a_die_has_fallen(asking):
    assert asking.ann.reply("spear rest").section("Not played") == ["spear rest"]
    asking.play(1)
    assert "spear strike" in asking.played("north")


def test_a_mover_who_pauses_may_revise_only_what_has_not_happened(game):
    assert "Go on?" in game.ann.reply("pause\nok")
    assert "That would change what has happened" in game.ann.reply("axe rest\nok")
    assert "spear rolls" not in game.ann.reply("spear rest\nstatus")
    game.ann.reply("auto")
    assert game.played("north") == ["pause", "axe strike", "spear rest", "sword strike"]


def test_an_unanswered_question_takes_its_default_at_the_deadline(asking):
    asking.wait(84)
    assert asking.game().turn == 1
    assert {answer.source for answer in asking.store.turns.numbered("g", 1).play.answers} == {"default"}


def test_a_turn_that_no_longer_comes_out_as_shown_is_held(asking, duel, monkeypatch):
    monkeypatch.setattr(duel, "Blow", lambda seat, fighter, roll: duel.Blocked())
    asking.bob.post("a")
    asking.tick(troubled=True)
    assert asking.game().phase == "held" and "no longer comes out as it was shown" in asking.mod.latest()


def test_two_answers_are_an_error_but_his_initial_is_not(asking):
    assert "second answer" in asking.bob.reply("a\nb")
    asking.bob.reply("a\n\nB")
    assert list(asking.game().suspension.replies.values()) == ["block"]


def test_standing_orders_from_the_other_seat_wait_for_the_next_turn(asking):
    assert "counts from the next" in asking.ann.reply("block always")


def test_a_player_who_comes_back_in_mid_turn_is_not_asked_about_the_past(host):
    host.duel("g", seed=SEED)
    host.bob.reply("ask me\nstop all mail")
    host.ann.reply("pause\nauto")
    assert "Question 2" in host.ann.reply("ok")
    host.bob.reply("hello")
    host.ann.reply("ok", host.ann.latest("a question"))
    host.play(1)
    assert host.game().turn == 1


def asking_about(text, **choices):
    return Question("north", "topic", "", text, tuple(Choice(*pair) for pair in choices.items()), next(iter(choices)))


REPLY = asking_about("Ajax may strike back at Hector.", yes="Counterattack", no="Do not")
AGAIN = asking_about("Ajax may attack Hector again.", yes="Attack", no="Stop")
PAUSE = asking_about("You asked to pause here.", go="Go on with my orders", stop="Make no more attacks")
RETREAT = asking_about("Ajax may retreat.", hold="Hold his ground", left="Retreat to 0905", right="Retreat to 1005")


@pytest.mark.parametrize(
    ("question", "typed", "chosen"),
    [
        (REPLY, "strike back", "yes"),
        (REPLY, "Hit him back!", "yes"),
        (REPLY, "no, don't strike back", "no"),
        (AGAIN, "hit him again", "yes"),
        (AGAIN, "yes attack", "yes"),
        (AGAIN, "keep going", "yes"),
        (AGAIN, "that's enough", "no"),
        (AGAIN, "don't attack", "no"),
        (AGAIN, "don't stop", None),
        (AGAIN, "Hector", None),
        (AGAIN, "nice weather", None),
        (PAUSE, "go on", "go"),
        (PAUSE, "carry on please", "go"),
        (PAUSE, "no more attacks", "stop"),
        (RETREAT, "stand firm", "hold"),
        (RETREAT, "fall back to 1005", "right"),
        (RETREAT, "don't retreat", None),
    ],
)
def test_a_question_is_answered_in_its_own_words_or_others_like_them(question, typed, chosen):
    reply = named_by(question, typed)
    assert (reply and reply[0].id) == chosen


def test_words_that_fit_two_choices_are_asked_about():
    with pytest.raises(OrderError, match="more than one"):
        named_by(RETREAT, "fall back")


def test_an_answer_in_plain_words_resumes_the_turn(asking):
    asking.bob.reply("I'll take the wound, thanks")
    asking.bob.reply("auto")
    first = next(answer for answer in asking.store.turns.numbered("g", 1).play.answers if answer.seat == "south")
    assert (first.choice.id, first.source) == ("take", "person")

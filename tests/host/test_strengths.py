"""The computer's strengths and its advice, through the mail loop."""

import pytest

from pbem.engine import Picture, Stamp
from pbem.engine.orders import texts
from pbem.host.home import Home
from pbem.referee.incoming.commands.advice import ADVICE

ANN = "Ann <ann@example.org>"


def deeds(lines):
    return {line.split()[1] for line in lines}


def test_the_masters_turn_comes_in_the_same_report_as_the_players_own(host, master):
    host.duel("g", south="master")
    host.ann.reply("ok")
    assert host.game().turn == 2
    assert deeds(host.played("south")) == {"rest"}


def test_while_the_master_thinks_the_lock_is_free_and_other_mail_has_gone_out(host, master):
    host.duel("g", south="master")
    host.duel("other", north="Bob <bob@example.org>", south="computer")
    host.bob.news()
    answers = []

    def look():
        with Home(host.folder).locked(wait=False):
            answers.extend(host.bob.news())

    master.append(look)
    host.ann.post("ok")
    host.bob.post("ok")
    host.tick()
    assert len(answers) == 1


def test_a_tick_leaves_the_thinking_to_one_that_is_at_it(host, master):
    host.duel("g", south="master")
    host.ann.post("ok")
    with host.home.thinking():
        host.tick()
    assert host.game().turn == 0
    host.tick()
    assert host.game().turn == 2


def test_two_masters_play_on_from_tick_to_tick(host, master):
    host.duel("g", north="master", south="master")
    host.tick()
    host.tick()
    assert host.game().outcome


def test_a_crash_in_thinking_holds_that_game(host, master):
    host.duel("g", south="master")
    master.append(lambda: 1 / 0)
    host.ann.post("ok")
    host.tick(troubled=True)
    assert host.game().phase == "held"


@pytest.mark.parametrize(
    ("words", "strength"), [("south=novice", "novice"), ("against the master", "master"), ("", "computer")]
)
def test_a_strength_is_chosen_by_mail(game, master, words, strength):
    game.ann.post(f"new duel {words}")
    game.tick()
    assert game.store.places.get("duel-1", "south").strength == strength


def test_a_strength_that_the_game_lacks_is_refused_with_those_that_it_has(host):
    printed = host.pbem("new", "trojan-war", "g", f"--seat=greeks={ANN}", "--seat=trojans=expert", code=2)
    assert "novice, computer or master" in printed


def test_the_moderator_can_change_the_strength(host, master):
    host.duel("g", south="computer")
    assert "the novice (South)" in host.pbem("replace", "g", "south", "novice")


def test_advice_plays_nothing_until_it_is_accepted(host, master):
    host.duel("g", south="novice")
    assert "Rest is best." in host.ann.reply("advice")
    assert host.game().turn == 0
    host.ann.reply("ok")
    assert deeds(host.played("north", turn=1)) == {"rest"}


def test_a_later_mail_does_not_overtake_one_that_asks_for_advice(host, master):
    host.duel("g", south="novice")
    host.ann.post("axe strike\nadvice\ncheck")
    host.ann.post("axe rest\ncheck")
    host.tick()
    assert texts(host.store.drafts.get("g", "north").typed) == ("axe rest",)


def test_there_is_no_advice_against_a_person(game, master):
    assert "only for games against the computer" in game.ann.reply("advice")


def test_a_game_with_one_strength_has_no_better_advice(host):
    host.duel("g", south="computer")
    assert "knows no better than its suggestion" in host.ann.reply("advice")


def test_a_record_names_the_strength_that_was_played(host, master):
    host.duel("g", south="master")
    host.ann.reply("resign g")
    assert "Lost against the master" in host.ann.reply("record")


def test_the_lock_is_free_while_the_master_thinks_for_a_forced_turn(host, master):
    host.duel("g", south="master")
    was_free = []

    def look():
        with Home(host.folder).locked(wait=False):
            was_free.append(True)

    master.append(look)
    host.pbem("force", "g")
    assert was_free == [True]
    assert host.game().turn == 2


def test_advice_is_drawn_once(host, master, duel, monkeypatch):
    picture = Picture("draft", "Your draft.", 10, 10, (Stamp('<rect width="9" height="9"/>', 10, 10),))
    monkeypatch.setattr(duel.Duel, "sketch", lambda self, view, orders: [picture])
    host.duel("g", south="novice")
    answer = host.ann.reply("What do you advise?\nhint")
    assert "The advised orders." in answer.html
    assert [part.get_content_type() for part in answer.message.walk()].count("image/png") == 1


@pytest.mark.parametrize(
    ("words", "asks"),
    [
        ("what do you advise?", True),
        ("What would you do here?", True),
        ("what would the master play", True),
        ("Can you give me some advice please?", True),
        ("could I have a hint?", True),
        ("What's your advice?", True),
        ("any hints?", True),
        ("hint please", True),
        ("thanks for the advice", False),
        ("I take your advice", False),
    ],
)
def test_advice_is_asked_for_in_plain_words(words, asks):
    assert bool(ADVICE.find(words)) == asks

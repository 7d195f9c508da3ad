"""What members write to the club in their own words."""

import pytest

from pbem.referee.games.sitting import Sitting
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.received import Writing
from pbem.referee.incoming.understanding import parts_of_mail
from tests.harness import fresh_mail

MEANINGS = {
    "Call me Bob the Bold": "name Bob the Bold",
    "My name is Zoë Young.": "name Zoë Young",
    "Name: Bob": "name Bob",
    "What are the standings?": "standings",
    "ratings": "standings",
    "What's my rating?": "record",
    "Any open games?": "seeks",
    "Count me in!": "enter winter-cup",
    "Yes please": "enter winter-cup",
    "enter": "enter winter-cup",
    "I'd like to enter the Winter Cup, thanks": "enter winter-cup",
    "I have to drop out of the winter cup, sorry": "withdraw from winter-cup?",
    "join duel-1": "seek duel-1",
    "Anyone up for a game of Trojan War?": "seek trojan-war",
    "Start a game of trojan-war between Eve and Zed": "new trojan-war for Eve and Zed",
    "Can I play Salamis with Ann Lee please?": "new salamis with Ann Lee",
    "I challenge Dan to a game of duel!": "new duel with Dan",
}
TALK = (
    "Call me tomorrow",
    "Call me Tuesday",
    "I can't enter the winter cup",
    "I won't withdraw from the winter cup",
    "I will leave at ten",
    "That was a challenge for me",
    "I played Salamis with my son",
    "OK, I'll think about it",
)


@pytest.fixture
def club(host):
    host.pbem("members", "add", "Ann Lee <ann@example.org>", "bob@example.org", "Dan Roe dan@example.org")
    host.tick()
    return host


@pytest.fixture
def called(club):
    club.pbem("tournament", "new", "winter-cup", "--ruleset=duel", "--player=Ann", "--entries=1d")
    club.tick()
    return club


def test_requests_are_read_and_talk_is_left_alone(called):
    called.pbem("new", "duel", "duel-1", "--seat=north=open", "--seat=south=dan@example.org")
    ann = called.store.person_at("ann@example.org")
    exchange = Exchange(Sitting(called.home.desk()), ann, called.store.outbox.last(person=ann.id))
    read = {text: parts_of_mail(exchange, Writing([text]))[0].text for text in (*MEANINGS, *TALK)}
    assert {text: meaning for text, meaning in read.items() if meaning not in (text, "")} == MEANINGS


def test_a_yes_enters_once_unless_it_is_taken_back(called):
    assert called.bob.reply("Yes! Count me in.").text.count("You are entered") == 1
    assert "You are entered" not in called.dan.reply("Sounds good, but I have no time")


def test_a_withdrawal_in_loose_words_is_confirmed_first(called):
    called.pbem("tournament", "enter", "winter-cup", "bob")
    called.pbem("tournament", "start", "winter-cup")
    called.tick()
    assert "If you are sure" in called.bob.reply("I must quit the tournament", called.bob.latest("round 1"))
    assert len(called.store.games.running()) == 2
    called.bob.post("yes")
    called.tick()
    assert called.store.games.running() == []


def test_talk_in_reply_to_an_announcement_reaches_the_moderator(club):
    club.pbem("announce", "We meet on Friday.\nBring dice.", "--subject=Club night")
    club.tick()
    assert "\nBring dice." in club.bob.latest().text
    assert "sent to the moderator" in club.bob.reply("I'll be there. Can I bring a friend?")
    assert "writes: I'll be there. Can I bring a friend?" in club.mod.latest()
    assert 'in answer to "Club night"' in club.mod.latest()


def test_the_one_seat_that_was_listed_can_be_taken(club):
    assert "turns=400" in club.ann.reply("seek duel turns 400\nseeks")
    club.bob.reply("seeks")
    club.bob.reply("I'll take it")
    assert club.store.games.running() == ["duel-1"]


@pytest.mark.parametrize("words", ["new duel Ann", "New game of duel with Ann Lee", "new duel south=Ann Lee"])
def test_a_member_is_invited_by_his_whole_name_or_his_first(club, words):
    assert "I have invited Ann Lee" in club.bob.reply(words)
    assert "Waiting for south to accept" in club.pbem("status")


def test_a_challenge_that_names_no_game_is_told_the_choices(club):
    assert '"new duel with Dan"' in club.bob.reply("challenge Dan")


def test_a_stranger_may_ask_to_join_in_his_own_words(host):
    host.deliver(fresh_mail("dan@example.org", "Join our webinar today!"))
    host.cat.write("Hi, I'd like to join the club please. I met Olga at the con.")
    assert len(host.mod.mails) == 1
    host.mod.reply("Yes, let her in")
    assert "Welcome" in host.cat.latest().subject

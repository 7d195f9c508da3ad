"""No one sender can stall the host, or turn it on a stranger."""

import pytest

from pbem.host.steps import allowance
from pbem.referee.games import shares
from pbem.referee.incoming import bounds, peeling
from pbem.store.records import DAY
from tests.harness import fresh_mail

LIST = {"List_Id": "<relay.example.org>"}


def test_one_person_starts_ten_games_a_day(game):
    game.ann.post("new duel\n" * 12)
    game.tick()
    assert game.store.games.count() == 1 + 10


def test_invitations_are_capped_for_each_inviter(game, monkeypatch):
    monkeypatch.setattr(shares, "INVITATIONS", shares.Share("invitations", 2))
    assert "enough invitations" in game.ann.reply("\n".join(f"invite g{n}@example.org" for n in range(3)))
    assert "is invited" in game.bob.reply("invite g2@example.org")


def test_talk_is_capped_by_the_day(game):
    talk = f"say {'blah ' * 700}\n" * 3
    assert "enough characters" not in game.ann.reply(talk)
    assert "enough characters" in game.ann.reply(talk)
    game.now += DAY
    game.tick()
    assert "enough characters" not in game.ann.reply(talk)


def test_a_stranger_named_as_an_alias_gets_three_mails_at_most(game):
    for _ in range(4):
        game.ann.reply("alias dan@example.org")
        game.pbem("resend", "g")
        game.tick()
    assert len(game.dan.mails) == 3


@pytest.mark.parametrize("headers", [{}, {"In_Reply_To": None, "Subject": "stop"}])
def test_that_stranger_can_stop_all_mail(game, headers):
    game.ann.reply("alias dan@example.org")
    game.dan.post("stop all mail", **headers)
    game.tick()
    game.ann.reply("alias dan@example.org\ninvite dan@example.org")
    assert len(game.dan.mails) == 1


@pytest.mark.parametrize("text", ["help\nBuy pills", "new duel pills\nBuy pills"])
def test_a_strangers_words_never_go_back_to_the_address_that_he_gave(host, text):
    host.configure(may_start="anyone")
    host.deliver(fresh_mail("Pills <dan@example.org>", text, "pills"))
    host.tick()
    assert b"pills" not in host.dan.latest().raw.lower()


def test_answers_to_strangers_are_capped_for_the_host(host, monkeypatch):
    monkeypatch.setattr(shares, "STRANGERS", shares.Share("answers to strangers", 2))
    host.configure(may_start="anyone")
    for number in range(4):
        host.deliver(fresh_mail(f"s{number}@example.org", "help"))
    assert host.tick().done["sent"] == 2 + 1
    assert "limit of 2 answers to strangers" in host.mod.latest()


@pytest.mark.parametrize("line", ["handover dan@example.org", "address dan@example.org", "alias dan@example.org"])
def test_a_habitual_ok_gives_away_no_seat_or_address(game, line):
    game.ann.write(line)
    assert "was not done" in game.ann.reply("ok")
    assert not game.dan.mails
    game.ann.reply(line)
    assert game.dan.mails


def test_loose_sentences_are_counted_before_they_are_read(game, monkeypatch):
    monkeypatch.setattr(peeling, "request_in", lambda text: pytest.fail("it was read"))
    assert "more than 150 sentences" in game.ann.reply("Send the axe in. Then rest.\n" * 76)


def test_exact_orders_are_not_counted_as_sentences(game):
    assert "sentences" not in game.ann.reply("axe rest\n" * 200 + "check")


def test_a_mail_that_outruns_its_allowance_changes_nothing(game, monkeypatch):
    def for_ever(exchange):
        while exchange.change.lines:
            pass

    monkeypatch.setattr(allowance, "SECONDS", 0.2)
    monkeypatch.setattr(bounds, "limit_draft", for_ever)
    assert "took too long" in game.ann.reply("say Hello\naxe rest\nauto")
    assert game.game().turn == 0
    assert not game.bob.news()


def test_a_full_draft_takes_no_more_until_it_is_cleared(game, monkeypatch):
    monkeypatch.setattr(bounds, "_MOST_KEPT_LINES", 1)
    game.ann.reply("axe rest\ncheck")
    assert "were not taken" in game.ann.reply("spear rest\nauto")
    game.ann.reply("clear\nspear rest\nauto")
    assert game.played("north")[0] == "spear rest"


def test_a_loose_correction_through_a_list_is_answered(game):
    game.ann.reply("I think the axe should strike", **LIST)
    assert "rest the axe instead" in game.ann.reply("Sorry, rest the axe instead", **LIST)


def test_a_program_whose_words_change_is_answered_three_times(game):
    for ticket in range(5):
        game.ann.post(f"Your ticket is number {ticket}", **LIST)
        game.tick()
    assert ["I now answer only" in mail for mail in game.ann.news()] == [False, False, True]

"""Odd mail from end to end, and the real reports as every client quotes them."""

from html import escape

import pytest

from pbem.engine.orders import texts
from pbem.host.steps import fetching, sending
from pbem.mail.moving.maildir import LocalSender
from pbem.mail.moving.transport import Batch, Incoming
from pbem.mail.reading.typed import Typed, typed_lines
from pbem.store.records import Handling
from tests.harness import JUDGE, fresh_mail
from tests.mail.reading import clients

AWAY = "Thank you for your mail.\nI am out of the country, and will read it on my return."
MARKS = [{"List_Unsubscribe": "<mailto:off@example.net>"}, {"Precedence": "list"}, {"Precedence": "bulk"}]


def has_played(game):
    return "north" not in game.status()["waiting_for"]


@pytest.mark.parametrize(("ruleset", "seat"), [("salamis", "sparta"), ("trojan-war", "greeks")])
def test_nothing_in_a_real_report_is_taken_for_the_players(host, ruleset, seat):
    others = {"trojans": "computer"} if seat == "greeks" else {}
    host.new(ruleset, "g", **{seat: "ann@example.org"}, **others)
    host.ann.reply("ok")
    report = host.ann.latest()
    offered = texts(host.store.outbox.first(code=report.code).offer)
    in_html = [
        f"ok<div>{escape(clients.WROTE)}</div><blockquote>{report.html}</blockquote>",
        f"ok<hr>{clients.divs(clients.HEADER)}{report.html}",
    ]
    replies = {name: clients.reply(name, "ok", report.text) for name in clients.CLIENTS if name != "thunderbird"}
    replies |= {number: clients.mail(html=html) for number, html in enumerate(in_html)}
    for name, raw in replies.items():
        assert typed_lines(raw, report.text, offered, {"ok", *offered}.__contains__) == Typed(("ok",)), name


def test_ok_beside_an_unread_attachment_waits_for_a_yes(game):
    mail = game.ann.draft("ok")
    mail.add_attachment(b"{\\rtf1 axe rest}", "application", "rtf", filename="turn.rtf")
    game.deliver(mail)
    game.tick()
    assert not has_played(game)
    assert "turn.rtf" in game.ann.latest()
    game.ann.reply("yes")
    assert has_played(game)


def test_a_mail_cut_short_plays_nothing(game):
    mail = game.ann.draft("ok")
    mail.add_alternative("<p>ok</p>", subtype="html")
    game.deliver(bytes(mail)[:-60])
    game.tick()
    assert not has_played(game)
    assert "cut short" in game.ann.latest()


def test_a_reaction_plays_nothing(game):
    answer = game.ann.reply("👍", Content_Disposition="reaction")
    assert not has_played(game)
    assert "reaction" in answer


@pytest.mark.parametrize("mark", MARKS[:2], ids=str)
def test_orders_that_a_relay_marked_are_played(game, mark):
    game.ann.reply("ok", **mark)
    assert has_played(game)


def test_orders_marked_as_bulk_wait_for_a_yes(game):
    game.ann.reply("ok", Precedence="bulk")
    assert not has_played(game)
    game.ann.reply("yes", Precedence="bulk")
    assert has_played(game)


@pytest.mark.parametrize(("text", "mark"), [*((AWAY, mark) for mark in MARKS), ("ok", MARKS[2])], ids=range(4))
def test_an_autoresponder_with_no_other_mark_is_answered_once_and_plays_nothing(game, text, mark):
    game.ann.reply(text, **mark)
    game.ann.post(text, **mark)
    game.tick()
    assert game.ann.news() == []
    assert not has_played(game)


@pytest.mark.parametrize(
    "headers", [{"Auto_Submitted": "auto-replied"}, {"From": "bob@example.org"}, {"In_Reply_To": "", "Subject": "hi"}]
)
def test_list_mail_that_is_automatic_or_unproven_is_ignored(game, headers):
    game.ann.post("ok", List_Id="<games.example.org>", **headers)
    assert not game.tick().done["sent"]


def test_a_bounce_is_known_by_its_subject_if_the_id_was_rewritten(game):
    returned = f"Message-ID: <rewritten@example.net>\nSubject: {game.ann.latest().subject}"
    game.deliver(fresh_mail("MAILER-DAEMON@example.org", f"550 No such user\n\n{returned}", "Undelivered Mail"))
    game.tick()
    assert "No such user" in game.store.person_at("ann@example.org").bounced


def fetches(monkeypatch, *mails):
    class Mailbox:
        def fetch(self, cursor, since):
            yield Batch(mails, "")

    monkeypatch.setattr(fetching, "mailbox_of", lambda home: Mailbox())


def test_a_mail_moved_from_junk_to_the_inbox_is_heard_once(game, monkeypatch):
    raw, answers = bytes(fresh_mail("ann@example.org", "help")), []
    for junk in (True, True, False, False):
        fetches(monkeypatch, Incoming(raw, game.now, junk))
        game.tick()
        answers.append(len(game.ann.news()))
    assert answers == [0, 0, 1, 0]


def test_a_reply_played_from_junk_is_not_played_again_from_the_inbox(game, monkeypatch):
    raw = bytes(game.ann.draft("ok"))
    fetches(monkeypatch, Incoming(raw, game.now, junk=True))
    game.tick()
    assert game.store.inbox.get(1).state is Handling.DONE
    fetches(monkeypatch, Incoming(raw, game.now))
    assert not game.tick().done["fetched"]


def test_a_reply_to_our_login_is_not_a_copy_to_others(game, monkeypatch):
    report = game.ann.latest()
    raw = bytes(game.ann.draft("status", To=f"{JUDGE}, login@example.net"))
    login = {"imap": "imaps://login%40example.net@127.0.0.1", "smtp": "smtps://login%40example.net@127.0.0.1"}
    monkeypatch.setattr(sending, "sender_of", lambda home: LocalSender(home.folder / "mail"))
    fetches(monkeypatch, Incoming(raw, game.now))
    game.configure(**login)
    game.tick()
    assert len(game.ann.news()) == 1
    assert not game.store.outbox.first(code=report.code).retired

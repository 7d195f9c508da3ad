"""What the moderator is shown and told says why, and what to do."""

import os

from pbem.host.steps import handling
from pbem.referee.incoming.commands import starting
from pbem.store.records import HOUR


def test_status_says_that_a_deadline_waits_for_an_absence(game):
    game.ann.reply("away until 20 January")
    assert "waits for Ann, away until Mon 21 Jan" in game.pbem("status")


def test_pauses_with_different_dates_are_told_apart_and_the_agreed_one_is_shown(game):
    game.ann.reply("pause game until 20 January")
    assert "The dates differ" in game.bob.reply("pause game until 25 January")
    assert "The dates differ" in game.ann.latest()
    game.ann.reply("pause game")
    assert "PAUSED until Sat 26 Jan" in game.pbem("status")


def test_set_says_what_changed(game):
    said = game.pbem("set", "g", "--deadline", "5d", "--at", "18:00")
    assert said.split("\n")[:2] == ["g: deadline is now 5 days, and was 3 days.", "g: at is now 18:00, and was any."]


def test_a_handover_is_told_as_one(game):
    game.ann.reply("handover cat@example.org")
    game.cat.reply("accept")
    assert "has changed hands" in game.mod.latest().subject


def test_inbox_shows_a_refused_mail_as_refused(game, monkeypatch):
    monkeypatch.setattr(handling, "enforce", lambda size, most, what, real=handling.enforce: real(size + 1, most, what))
    game.ann.reply("ok")
    assert game.pbem("inbox").startswith("REFUSED: mail 1")


def test_the_cap_on_games_holds_and_the_moderator_hears_of_it_once(game, monkeypatch):
    monkeypatch.setattr(starting, "_MOST_GAMES", 2)
    for _ in range(2):
        game.ann.post("new duel\nnew duel")
        game.tick()
    assert game.store.games.count() == 2
    assert ["ann@example.org has reached the limit of 2 games" in mail for mail in game.mod.mails] == [True]
    assert "LIMIT reached today by ann@example.org" in game.pbem("status")


def test_a_lock_that_is_kept_is_blamed_on_its_process_and_not_on_cron(game):
    with game.home.locked():
        game.now += 2 * HOUR
        findings = game.pbem("doctor", code=1)
    assert f"MEND schedule: Process {os.getpid()} " in findings
    assert "crontab" not in findings
    assert "dismiss" not in findings

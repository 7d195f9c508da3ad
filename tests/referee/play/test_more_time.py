"""Deadlines move only for a reason, and the players are told it."""

import pytest

from pbem.referee.games.timing import shown
from pbem.store.records import DAY, HOUR


@pytest.mark.parametrize("hours", [66, 78])
def test_away_and_back_wins_no_time(game, hours):
    game.wait(hours, every=6)
    before = game.game()
    game.ann.reply("away until 1 March")
    game.ann.reply("back")
    assert (game.game().deadline, game.game().stage) == (before.deadline, before.stage)


def test_one_turn_does_not_wait_for_absence_after_absence(game):
    game.ann.reply("away until 1 April")
    game.wait(24 * 60, every=24 * 30)
    assert "90 days at most" in game.ann.reply("away until 1 June")


def test_a_handover_and_its_return_win_no_time(game):
    game.wait(66, every=6)
    deadline = game.game().deadline
    game.ann.reply("handover cat@example.org")
    game.cat.reply("accept")
    assert game.game().deadline == game.now + 3 * DAY
    assert "handed the seat" in game.mod.latest()
    game.cat.reply("handover ann@example.org")
    game.ann.reply("accept")
    assert game.game().deadline == deadline


def test_an_extension_keeps_its_hour_across_summer_time(host):
    host.now += 76 * DAY
    host.duel("g", "--at", "18:00", "--zone", "Europe/Paris")
    host.pbem("extend", "g", "1w")
    assert shown(host.game().deadline, "Europe/Paris") == "Wed 3 Apr 2030, 18:00 CEST"


def test_an_extension_outlasts_a_change_of_settings(game):
    game.pbem("extend", "g", "1w")
    deadline = game.game().deadline
    game.pbem("set", "g", "--missed", "pass")
    game.tick()
    assert game.game().deadline == deadline


def test_a_mail_says_why_an_outage_moved_the_deadline(game):
    game.now += 40 * HOUR
    game.tick()
    assert "out of touch for 40 hours" in game.ann.latest()


def test_a_pause_until_a_date_ends_by_itself(game):
    game.ann.reply("pause game until 9 January")
    game.bob.reply("pause game")
    game.wait(48, every=12)
    assert game.game().phase == "paused"
    game.wait(12, every=12)
    assert "The pause has ended" in game.ann.latest()
    assert game.game().deadline == game.now + 3 * DAY


def test_another_date_is_no_agreement_to_a_pause(game):
    game.ann.reply("pause game until 9 January")
    game.bob.reply("pause game until 9 March")
    assert game.game().phase == "running"


def test_the_awaited_report_follows_him_to_a_new_address(game):
    game.ann.reply("address dan@example.org")
    assert "Suggested orders" in game.dan.reply("yes")


def test_the_moderator_hears_when_the_computer_takes_a_seat(game):
    game.configure(misses_allowed=1)
    game.wait(84, every=12)
    assert "the computer plays for Ann" in game.mod.latest()


def test_back_ends_the_wait_in_every_game(game):
    game.duel("other")
    deadlines = [game.game(name).deadline for name in ("g", "other")]
    game.ann.reply("away until 1 March")
    game.ann.reply("back")
    assert [game.game(name).deadline for name in ("g", "other")] == deadlines

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from pbem.host.tick import Tick
from pbem.mail.moving.maildir import LocalMailbox, LocalSender
from pbem.mail.moving.transport import Deferred, TransportError
from pbem.referee.games.desk import Refusal
from pbem.referee.games.timing import amend, end_of_day, next_deadline, read_length, shown
from pbem.store.records import DAY, HOUR, Timing
from tests.harness import START


def subjects(player):
    return [mail.subject.split("] ")[1].split(" #")[0] for mail in player.news()]


def broken(error):
    def fail(*arguments):
        raise error

    return fail


def test_one_reminder_then_a_grace_that_names_who_is_late_then_the_computer(game):
    game.wait(47)
    assert not game.ann.news()
    game.wait(24)
    assert subjects(game.ann) == ["Reminder: Bout 1"] and not game.bob.news()
    game.wait(1)
    assert subjects(game.ann) == ["Late: Bout 1"] and "without orders from Ann (North)" in game.bob.news()[0]
    game.wait(11)
    assert game.game().turn == 0
    game.wait(1)
    (report,) = game.ann.news()
    assert "You missed the deadline" in report and len(game.played("north")) == 3


def test_ok_to_a_reminder_plays_the_turn(game):
    game.wait(48)
    game.ann.reply("ok")
    assert game.game().turn == 1


@pytest.mark.parametrize(("policy", "lines"), [("computer", 3), ("pass", 1)])
def test_at_the_deadline_the_valid_lines_play_and_the_policy_covers_the_rest(host, policy, lines):
    host.duel("g", "--missed", policy)
    host.ann.reply("spear rest\naxe strke")
    host.wait(84)
    assert host.played("north")[0] == "spear rest" and len(host.played("north")) == lines


@pytest.mark.parametrize(("setting", "mails"), [("--missed=wait", 3), ("--deadline=none", 1)])
def test_a_game_may_wait_for_ever(host, setting, mails):
    host.duel("g", setting)
    host.wait(1200, every=12)
    assert host.game().turn == 0 and len(host.ann.mails) == mails


def test_after_three_misses_the_computer_plays_until_he_writes(host):
    host.duel("g", "--set", "turns=400")
    for _ in range(3):
        host.wait(84, every=12)
        host.play(1)
    assert host.status()["waiting_for"] == ["south"] and "until you write again" in host.ann.latest()
    assert "Welcome back" in host.ann.reply("Sorry!")
    host.play(1)
    assert host.status()["waiting_for"] == ["north"]


def test_a_game_whose_only_player_is_absent_keeps_its_pace(host):
    host.duel("g", "--set", "turns=400", south="computer")
    host.wait(84 * 5, every=12)
    assert host.game().turn == 10


@pytest.mark.parametrize(("minutes", "played"), [(-1, "axe rest"), (1, "axe strike")])
def test_arrival_at_the_server_decides_lateness_not_the_poll_or_the_date(game, minutes, played):
    game.wait(83)
    game.now += HOUR + 60 * minutes
    game.ann.post("axe rest\nauto", Date="Mon, 07 Jan 2030 12:00:00 +0000")
    game.now += 600
    game.tick()
    assert game.played("north")[0] == played


def test_away_holds_the_deadline_until_he_is_back(game):
    assert "Deadline: Thu 24 Jan" in game.ann.reply("away until 20 January")
    assert "away until Sun 20 Jan 2030" in game.bob.latest() and "away" not in game.store.log.all().__repr__()
    game.wait(15 * 24, every=12)
    assert game.game().turn == 0 and not game.ann.news()
    assert "next 90 days" in game.ann.reply("away until 2031-01-01")


@pytest.mark.parametrize("stage_hours", [1, 50, 80])
@pytest.mark.parametrize("jump_days", [2, 400, -400])
def test_nobody_is_defaulted_after_an_outage_or_a_jump_of_the_clock(game, stage_hours, jump_days):
    game.wait(stage_hours)
    game.now += jump_days * DAY
    game.tick()
    game.wait(47)
    assert game.game().turn == 0
    game.wait(40)
    assert game.game().turn == 1


def test_a_host_that_ticks_once_a_day_still_keeps_deadlines(game):
    for _ in range(6):
        game.now += DAY
        game.tick()
    assert game.game().turn == 1


def test_while_mail_cannot_be_fetched_nobody_is_late_and_it_is_read_first(game, monkeypatch):
    game.wait(80)
    game.ann.post("axe rest\nauto")
    with monkeypatch.context() as patch:
        patch.setattr(LocalMailbox, "fetch", broken(TransportError("down")))
        for _ in range(30):
            game.now += HOUR
            game.tick(troubled=True)
    game.tick()
    assert game.played("north")[0] == "axe rest"


@pytest.mark.parametrize("error", [TransportError("quota"), Deferred("full")])
def test_no_deadline_runs_for_a_report_that_has_not_gone_out(game, monkeypatch, error):
    game.ann.post("ok")
    with monkeypatch.context() as patch:
        patch.setattr(LocalSender, "send", broken(error))
        for _ in range(24):
            game.now += 4 * HOUR
            Tick(game.home).run()
    game.wait(4, every=4)
    assert game.game().turn == 1 and f"Deadline: {shown(game.now + 3 * DAY)}" in game.bob.latest()


def test_grace_runs_from_when_the_late_notice_goes_out(game, monkeypatch):
    game.wait(71)
    with monkeypatch.context() as patch:
        patch.setattr(LocalSender, "send", broken(TransportError("down")))
        for _ in range(40):
            game.now += HOUR
            game.tick(troubled=True)
    game.wait(12)
    assert game.game().turn == 0


def moment(text, zone):
    return int(datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).timestamp())


@pytest.mark.parametrize(
    ("words", "start", "due"),
    [
        ({"deadline": "1d", "at": "18:00"}, "2030-03-30 18:05", "Sun 31 Mar 2030, 18:00 CEST"),
        ({"deadline": "1d", "at": "18:00"}, "2030-10-26 18:05", "Sun 27 Oct 2030, 18:00 CET"),
        ({"deadline": "1d", "at": "18:00"}, "2030-06-03 21:00", "Wed 5 Jun 2030, 18:00 CEST"),
        ({"deadline": "1d", "at": "02:30"}, "2030-03-30 01:00", "Sun 31 Mar 2030, 03:30 CEST"),
        ({"deadline": "2d", "at": "9:00", "days": "mon-fri"}, "2030-03-28 08:00", "Mon 1 Apr 2030, 09:00 CEST"),
        ({"deadline": "1h", "days": "Sat-Mon"}, "2030-01-08 10:00", "Sat 12 Jan 2030, 11:00 CET"),
        ({"deadline": "36h"}, "2030-03-30 12:00", "Mon 1 Apr 2030, 01:00 CEST"),
    ],
)
def test_deadlines_keep_their_hour_and_weekdays_across_summer_time(words, start, due):
    timing = amend(Timing(), {**words, "zone": "paris"})
    assert shown(next_deadline(timing, moment(start, "Europe/Paris")), timing.zone) == due


@pytest.mark.parametrize(("text", "hours"), [("3d", 72), ("1 Week", 168), ("1d 12h", 36), ("120 mins", 2), ("none", 0)])
def test_lengths(text, hours):
    assert read_length(text) == hours * HOUR


@pytest.mark.parametrize("text", ["", "3", "d", "3 months", "-1d", "1.5d", "9999d"])
def test_what_is_no_length_is_refused(text):
    with pytest.raises(Refusal):
        read_length(text)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("2030-02-03", "3 Feb 2030"),
        ("Feb 3rd", "3 Feb 2030"),
        ("5 January", "5 Jan 2031"),
        ("friday", "11 Jan 2030"),
        ("next Monday", "14 Jan 2030"),
        ("tomorrow", "8 Jan 2030"),
        ("25/1", "25 Jan 2030"),
        ("3rd", "3 Feb 2030"),
    ],
)
def test_dates(text, day):
    assert shown(end_of_day(text, "UTC", START) - 1)[4:] == f"{day}, 23:59 UTC"


@pytest.mark.parametrize("text", ["3/2", "Blursday", "31 February", "9" * 30])
def test_a_doubtful_date_is_refused(text):
    with pytest.raises(Refusal):
        end_of_day(text, "UTC", START)


def test_a_player_who_comes_back_gets_his_report_and_a_whole_period(host):
    host.new("salamis", "g", sparta="ann@example.org", corinth="bob@example.org")
    host.bob.reply("stop all mail")
    host.wait(83)
    host.bob.post("I have returned")
    host.tick()
    assert "Your ships" in host.bob.latest() and host.game().deadline == host.now + 3 * DAY


def test_the_grace_follows_the_deadline_unless_it_was_chosen():
    short = amend(Timing(), {"deadline": "1h"})
    assert (short.grace, amend(short, {"deadline": "7d"}).grace) == (HOUR / 4, 12 * HOUR)
    assert amend(amend(short, {"grace": "2d"}), {"deadline": "3d"}).grace == 2 * DAY


@pytest.mark.parametrize(
    "line", ["away for 2 weeks", "I'm away until 21 January.", "away 21 Jan", "Away till the 21st"]
)
def test_ways_to_say_away(game, line):
    assert "until the end of Mon 21 Jan 2030" in game.ann.reply(line)


@pytest.mark.parametrize("line", ["back", "ok"])
def test_an_absence_holds_the_table_only_while_he_is_away_and_awaited(host, line):
    host.new("salamis", "g", sparta="ann@example.org", corinth="bob@example.org")
    host.ann.reply("away until 1 March")
    host.ann.reply(line)
    assert host.game().deadline == host.now + 3 * DAY and "Its deadline is Thu 10 Jan" in host.bob.latest()


def test_the_end_of_an_absence_does_not_cut_the_moderators_extension(game):
    game.ann.reply("away until 1 March")
    game.pbem("extend", "g", "2d")
    game.tick()
    assert "Deadline: Thu 7 Mar" in game.ann.reply("back")


def test_grace_does_not_end_on_a_day_without_deadlines(host):
    host.duel("g", "--deadline", "4d", "--at", "18:00", "--days", "mon-fri")
    host.wait(24 * 5, every=6)
    assert "Deadline: Mon 14 Jan" in host.ann.latest("Late")

"""Whatever keeps a game from moving mends itself, or is told within the hour."""

import json
import os
import sqlite3
import subprocess
import sys

import pytest

from pbem.host.steps import handling
from pbem.host.tick import Tick
from pbem.kit import registry
from pbem.mail.moving.maildir import LocalMailbox
from pbem.mail.moving.transport import Batch, Deferred, Refused, Rejected, TransportError
from pbem.referee.play import turns
from pbem.reports import templating
from pbem.store.queries import Facts
from pbem.store.records import DAY, HOUR
from tests.harness import fresh_mail
from tests.host.test_tick import Killed, failing_for


def cron(host, hours=1, every=1 / 6):
    """Gives the warnings of all the ticks, some of which may die."""
    warnings = []
    host.store.facts.set("usual gap", int(every * HOUR))
    for _ in range(round(hours / every)):
        try:
            warnings += Tick(host.home).run().warnings
        except Killed:
            warnings.append("died")
        host.now += int(every * HOUR)
    return warnings


def raising(error):
    def fail(*arguments):
        raise error

    return fail


def troubles(host):
    return [stoppage["trouble"] for stoppage in json.loads(host.pbem("status", "--json"))["stoppages"]]


def alerts(host):
    return (host.folder / "alerts").read_text().splitlines()


@pytest.fixture
def game(game):
    game.configure(alert_command="cat >> alerts", heartbeat_command="echo beat >> beats")
    return game


def test_an_hour_of_refusals_at_data_is_alerted_and_mends_itself(game, monkeypatch):
    game.ann.post("ok")
    with monkeypatch.context() as patch:
        failing_for(patch, None, Rejected("554 No"))
        cron(game)
    assert "554 No" in alerts(game)[0]
    cron(game)
    (report,) = game.bob.news()
    assert "your move" in report.subject
    assert not game.store.person_at(game.bob.address).bounced
    assert troubles(game) == []


@pytest.mark.parametrize(("error", "alert"), [(Rejected("554 No"), "true"), (Deferred("451 Later"), "false")])
def test_a_tick_is_not_good_while_no_mail_reaches_the_moderator(game, monkeypatch, error, alert):
    game.configure(alert_command=alert)
    game.ann.post("ok")
    failing_for(monkeypatch, None, error)
    cron(game, 0.5)
    (game.folder / "beats").unlink()
    last_good = game.store.facts.time("good tick")
    assert "pbem retry" in game.pbem("tick", code=1)
    cron(game, 2, every=0.5)
    assert not (game.folder / "beats").exists()
    assert game.store.facts.time("good tick") == last_good
    assert "crontab" not in game.pbem("doctor", code=1)


@pytest.mark.parametrize(("alert", "code"), [("true", 0), ("false", 1), ("", 1)])
def test_without_a_moderators_address_only_an_alert_makes_the_tick_good(game, monkeypatch, alert, code):
    game.configure(moderator="", alert_command=alert)
    failing_for(monkeypatch, game.bob.address, Refused("550 no such user"))
    game.ann.post("ok")
    assert "550" in game.pbem("tick", code=code)


def test_a_mail_that_goes_through_brings_forward_those_put_off(game, monkeypatch):
    game.ann.post("ok")
    with monkeypatch.context() as patch:
        failing_for(patch, None, Deferred("451 Later"))
        cron(game, 1, every=1 / 12)
    assert "The next try is at Mon 7 Jan" in game.pbem("status")
    assert game.store.outbox.last(to=game.bob.address, purpose="report").next_try > game.now
    game.deliver(fresh_mail(game.mod.address, "help"))
    game.tick()
    assert ["your move" in mail.subject for mail in game.bob.news()] == [True]


@pytest.mark.parametrize("cure", ["replace g south cat@example.org", "resend g south", "retry"])
def test_the_week_that_a_dead_address_earned_ends_when_the_seat_is_reached(host, monkeypatch, cure):
    host.duel("g", "--deadline", "30m", south="gone@example.org")
    with monkeypatch.context() as patch:
        failing_for(patch, "gone@example.org", Refused("550 no such user"))
        host.ann.post("ok")
        host.tick(troubled=True)
    assert "does not reach the player of South" in host.ann.latest("held up")
    assert "pbem retry" not in host.pbem("status")
    assert host.game().deadline == host.now + 7 * DAY
    host.pbem(*cure.split())
    host.tick()
    assert host.game().deadline == host.now + HOUR // 2
    assert "gone@" not in host.pbem("status")


@pytest.mark.parametrize(("folder", "advice"), [(".", "a folder of its own"), ("pbem.toml/www", "Move it away")])
def test_an_unfit_archive_folder_is_refused_and_told_in_plain_words(game, folder, advice):
    game.configure(archive_folder=folder)
    game.ann.post("ok")
    cron(game, 0.5)
    assert not (game.folder / "index.html").exists()
    assert advice in game.mod.latest()
    assert ".py" not in game.mod.latest()
    assert advice in game.pbem("archive", code=1)
    assert advice in game.pbem("doctor", code=1)


HANGING_TICK = """
import faulthandler, sys, time
from pbem.cli import main
from pbem.mail.moving.maildir import LocalMailbox

arm, armed = faulthandler.dump_traceback_later, []
faulthandler.dump_traceback_later = lambda seconds, **how: armed.append((seconds, how))

def hang(*arguments):
    seconds, how = armed[-1]
    print(seconds, flush=True)
    arm(0.01, **how)
    time.sleep(60)

LocalMailbox.fetch = hang
main(["--home", sys.argv[1], "tick"])
"""


def test_the_watchdog_ends_a_tick_that_hangs_for_ten_minutes_and_the_next_counts_it(host):
    done = subprocess.run([sys.executable, "-c", HANGING_TICK, host.folder], capture_output=True, text=True)
    assert done.stdout == "600\n"
    assert done.returncode == 1
    host.tick()
    assert "fetching mail: the process died, or hung" in host.store.stoppages.last().text


def test_a_mailbox_that_cannot_be_read_is_told_once_to_all_and_stops_the_heartbeat(game, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(LocalMailbox, "fetch", raising(TransportError("No login.")))
        cron(game)
    assert alerts(game) == ["No login."]
    assert ["No login." in mail for mail in game.mod.mails] == [True]
    assert ["Your replies are safe" in mail for mail in game.bob.news()] == [True]
    assert not (game.folder / "beats").exists()
    game.tick()
    assert (game.folder / "beats").read_text() == "beat\n"


def test_a_junk_folder_warns_once_and_is_shown_until_it_is_dismissed(game, monkeypatch):
    monkeypatch.setattr(LocalMailbox, "fetch", lambda self, cursor, since: [Batch((), cursor, "Junk is shut.")])
    assert cron(game) == ["Junk is shut."]
    assert "Junk is shut." in game.pbem("doctor", code=1)
    game.pbem("dismiss", 1)
    assert cron(game) == []
    assert troubles(game) == []
    assert len(game.mod.mails) == 1
    assert "No stoppage" in game.pbem("dismiss", 1, code=1)


@pytest.mark.parametrize("notice", ["You have reached a limit for sending mail.", "550 5.7.236 Tenant limit"])
def test_a_report_that_comes_back_over_our_quota_is_sent_again(game, notice):
    game.wait(12, every=12)
    returned = f"Message-ID: {game.ann.latest().message['Message-ID']}"
    game.deliver(fresh_mail("mailer-daemon@example.org", f"{notice}\n\n{returned}", "Undelivered Mail"))
    cron(game, 3, every=1)
    (report,) = game.ann.news()
    assert "Suggested orders" in report
    assert game.game().deadline == game.now - 2 * HOUR + 3 * DAY
    assert not game.store.person_at(game.ann.address).bounced
    assert "quota" in alerts(game)[0]


def test_a_dead_address_is_explained_and_after_a_week_the_policy_applies(game, monkeypatch):
    failing_for(monkeypatch, game.bob.address, Refused("550 no such user"))
    game.ann.post("ok")
    cron(game, 7 * 24, every=12)
    assert "waits until Mon 14 Jan" in game.ann.latest("held up")
    assert game.game().turn == 1
    cron(game, 24, every=12)
    assert game.game().turn == 2


def test_a_dead_address_is_not_mailed_once_its_player_is_replaced(game, monkeypatch):
    tries = failing_for(monkeypatch, game.bob.address, Refused("550 no such user"))
    game.ann.post("ok")
    game.tick(troubled=True)
    game.pbem("replace", "g", "south", game.cat.address)
    game.pbem("retry")
    game.tick()
    assert len(tries) == 1
    assert troubles(game) == []


@pytest.mark.parametrize(("deadly", "deaths"), [("typed_lines", 3), ("read_headers", 4)])
def test_a_mail_that_kills_the_tick_is_set_aside_and_those_behind_it_are_read(game, monkeypatch, deadly, deaths):
    real = getattr(handling, deadly)
    monkeypatch.setattr(handling, deadly, lambda raw, *more: raising(Killed)() if b"Boom" in raw else real(raw, *more))
    game.ann.post("Boom")
    game.bob.post("rules")
    assert cron(game).count("died") == deaths
    assert game.bob.latest("the rules")
    assert troubles(game) == ["set aside"]
    assert "pbem retry" in game.mod.latest()


def test_a_game_that_kills_the_tick_is_rested_and_told_and_then_goes_on(game, monkeypatch):
    game.ann.post("ok")
    with monkeypatch.context() as patch:
        patch.setattr(turns, "play_on", raising(Killed))
        cron(game)
    assert "playing g" in game.mod.latest()
    assert game.bob.latest("held up")
    cron(game)
    assert game.game().turn == 1
    assert troubles(game) == []


def test_a_lock_that_is_never_let_go_raises_the_alarm(game):
    with game.home.locked():
        for _ in range(2):
            game.now += HOUR // 2
            assert "held the host's lock" in game.pbem("tick", code=1)
        assert "held the host's lock" in game.pbem("pause", "g", code=1)
        assert "held the host's lock" in game.pbem("status")
    assert len(alerts(game)) == 1
    assert "held the host's lock" in game.mod.latest()
    game.tick()
    assert "FAILED" not in game.pbem("status")


def test_a_command_says_that_it_waits_for_the_lock(game):
    game.configure(timeout=1)
    with game.home.locked():
        assert f"kill -KILL {os.getpid()}" in game.pbem("pause", "g", code=1)


def test_a_full_disk_alerts_once_and_mails_past_the_outbox(game, monkeypatch):
    monkeypatch.setattr(Facts, "set", raising(sqlite3.OperationalError("database or disk is full")))
    for _ in range(4):
        game.now += HOUR // 4
        game.tick(troubled=True)
    assert len(alerts(game)) == 1
    assert ["disk is full" in mail for mail in game.mod.mails] == [True]


def test_a_damaged_game_stops_no_other(game):
    game.duel("h")
    game.store.db.execute("update games set timing = '{' where name = 'g'")
    game.ann.post("ok\ngames", game.ann.latest("[h]"))
    game.now += DAY
    game.tick(troubled=True)
    assert game.game("h").turn == 1
    assert game.bob.latest("[g] The game is held up")
    assert troubles(game) == ["damaged game"]
    assert "DAMAGED" in game.pbem("status")


def test_an_unwritable_game_folder_freezes_no_other_and_is_tried_again(game):
    (blocked := game.home.archive / "games" / "a").write_text("")
    game.pbem("new", "duel", "a", "--seat=north=cat@example.org", "--seat=south=computer")
    game.ann.post("ok")
    game.tick(troubled=True)
    assert (game.home.archive / "games/g/turn-1.html").exists()
    assert troubles(game) == ["archive"]
    blocked.unlink()
    cron(game, 2, every=1)
    assert (blocked / "index.html").exists()
    assert troubles(game) == []


def test_altered_bytecode_is_not_run(tmp_path):
    cache = templating._Bytecode(tmp_path)
    environment = templating.jinja2.Environment(
        loader=templating.jinja2.DictLoader({"t": "Hector"}), bytecode_cache=cache, cache_size=0
    )
    environment.get_template("t")
    (file,) = tmp_path.iterdir()
    assert b"Hector" in file.read_bytes()
    file.write_bytes(file.read_bytes().replace(b"Hector", b"Nestor"))
    assert environment.get_template("t").render() == "Hector"


def test_a_game_without_its_ruleset_can_be_paused_exported_and_ended(game, monkeypatch, tmp_path):
    game.new("salamis", "s", sparta="ann@example.org")
    installed = registry.entry_points
    monkeypatch.setattr(registry, "entry_points", lambda **asked: installed(**asked).select(name="salamis"))
    registry.find_ruleset.cache_clear()
    game.configure()
    game.ann.post("games\naway until 20 January", game.ann.latest("[s]"))
    cron(game, every=1)
    assert "g (duel, North)" in game.ann.latest("[s]")
    assert "Games in play need duel" in game.pbem("doctor", code=1)
    game.pbem("pause", "g")
    assert "Install it again" in game.pbem("resume", "g", code=1)
    game.pbem("export", "g", tmp_path / "g.pbem")
    game.pbem("end", "g", "--yes")
    cron(game, every=1)
    assert any("ended the game" in mail for mail in game.bob.news())


def test_mail_stamped_while_the_clock_was_ahead_uses_up_no_limit(game):
    game.configure(daily_limit=2)
    game.store.db.execute("update outbox set sent = sent + ?", [400 * DAY])
    game.ann.post("ok")
    assert game.tick().done["sent"] == 2


def test_reports_go_before_all_else_and_the_moderator_hears_of_the_limit(game):
    game.configure(daily_limit=4)
    game.deliver(fresh_mail(game.mod.address, "help"))
    game.ann.post("ok")
    cron(game)
    assert ["your move" in mail.subject for mail in game.bob.news()] == [True]
    assert ["daily_limit" in mail for mail in game.mod.mails] == [True]


@pytest.mark.parametrize(
    ("settings", "finding"),
    [
        ({"archive_folder": "."}, "MEND archive"),
        ({"archive_folder": "backups"}, "MEND archive"),
        ({"alert_command": "cat | no-such-program -x"}, "runs no-such-program"),
        ({"heartbeat_command": "./pbem.toml"}, "runs ./pbem.toml"),
        ({"alert_command": "echo 'open"}, "can't read alert_command"),
    ],
)
def test_doctor_finds_what_would_fail_in_silence(host, settings, finding):
    host.configure(**settings)
    assert finding in host.pbem("doctor", code=1)


def test_doctor_doubts_an_address_that_is_not_the_login(host, monkeypatch):
    monkeypatch.delenv("PBEM_MAIL_PASSWORD", raising=False)  # With no password, nothing connects.
    host.configure(imap="imaps://other%40example.org@127.0.0.1", smtp="smtps://other%40example.org@127.0.0.1")
    assert "MEND address" in host.pbem("doctor", code=1)


def test_daily_backups_are_pruned_but_never_what_was_made_by_hand(host):
    daily = host.folder / "backups" / "daily"
    host.wait(48, every=24)
    overwritten = sorted(daily.iterdir())[1]
    by_hand = {overwritten, daily / "20200101-000000-daily.db"}
    for file in by_hand:
        host.pbem("backup", file)
    host.wait(40 * 24, every=24)
    days = sorted(file.name[4:8] for file in set(daily.iterdir()) - by_hand)
    assert days == ["0124", "0131", "0207", "0212", "0213", "0214", "0215", "0216", "0217", "0218"]
    assert all(file.exists() for file in by_hand)


def test_a_backup_that_fails_leaves_no_part_behind(host, tmp_path):
    (tmp_path / "taken.db" / "full").mkdir(parents=True)
    with pytest.raises(IsADirectoryError):
        host.store.back_up(tmp_path / "taken.db")
    assert not list(tmp_path.glob("*.partial*"))

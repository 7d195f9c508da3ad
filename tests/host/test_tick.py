import itertools
import json
import shutil
import subprocess
import sys

import pytest
from msgspec.structs import replace

from pbem.engine import dice
from pbem.host.tick import Tick
from pbem.mail.moving.maildir import LocalSender
from pbem.mail.moving.transport import Deferred, Refused, TransportError
from pbem.referee.incoming import answering
from pbem.store.records import DAY, HOUR
from tests.harness import Host


class Killed(BaseException):
    pass


@pytest.fixture
def busy(game):
    """Three mails wait: two that play a turn, and one with an error."""
    game.duel("h", north="cat@example.org", south="computer")
    game.ann.post("axe rest\nauto\nsay Hello")
    game.bob.post("spaer rest")
    game.cat.post("ok")
    game.home.close()
    return game


def outcome(host):
    """A mail that is sent again has the same Message-ID, and so counts once."""
    mails = {
        mail.message["Message-ID"]: (p.address, mail.text) for p in (host.ann, host.bob, host.cat) for mail in p.mails
    }
    return [host.status(name)["digest"] for name in "gh"], sorted(mails.values()), host.archive_text().count("Hello")


def copies(host, folder):
    for number in itertools.count():
        with Host(shutil.copytree(host.folder, folder / str(number))) as copy:
            copy.configure()
            yield number, copy


def test_a_tick_stopped_between_any_two_steps_is_finished_by_the_next(busy, tmp_path):
    hosts = copies(busy, tmp_path)
    _, undisturbed = next(hosts)
    steps = []
    Tick(undisturbed.home, after_step=steps.append).run()
    expected = outcome(undisturbed)
    assert set(steps) == {"fetched", "handled", "played", "composed", "delivered", "sent", "archived"}
    for (stop, host), step in zip(hosts, steps, strict=False):
        counter = itertools.count(1)

        def die(_, counter=counter, stop=stop):
            if next(counter) == stop:
                raise Killed

        with pytest.raises(Killed):
            Tick(host.home, after_step=die).run()
        host.tick()
        assert outcome(host) == expected, f"stopped after step {stop}, {step}"
        sent = sum(len(player.mails) for player in (host.ann, host.bob, host.cat))
        assert sent == len(expected[1]) + (step == "delivered")


def fill_disk(db, after_writes):
    """Every later write fails, until the list that this gives is emptied."""
    full, writes = [True], itertools.count()
    db.conn.create_function("is_full", 0, lambda: bool(full) and next(writes) >= after_writes)
    for table, deed in itertools.product(db.table_names(), ("insert", "update")):
        abort = "select raise(abort, 'database or disk is full')"
        db.execute(f"create temp trigger {table}_{deed} before {deed} on {table} when is_full() begin {abort}; end")
    return full


@pytest.mark.long
def test_when_the_disk_fills_at_any_write_nothing_is_lost(busy, tmp_path):
    hosts = copies(busy, tmp_path)
    _, undisturbed = next(hosts)
    undisturbed.tick()
    expected = outcome(undisturbed)
    for number, host in hosts:
        full = fill_disk(host.store.db, after_writes=number - 1)
        failures = Tick(host.home).run().failures
        full.clear()
        host.tick()
        assert outcome(host) == expected and not host.mod.mails
        if not failures:
            break
    assert number > 25


def test_a_second_tick_does_nothing_while_one_is_at_work(busy):
    with busy.home.locked():
        assert "Another tick" in busy.pbem("tick", "-v")
    assert busy.game().turn == 0 and busy.pbem("tick") == "" and busy.game().turn == 1


def test_a_crashing_game_is_held_with_its_clock_stopped_and_the_rest_go_on(game, duel, monkeypatch):
    game.new("salamis", "s", sparta="cat@example.org")
    with monkeypatch.context() as patch:
        patch.setattr(duel.Duel, "play", lambda *arguments: 1 / 0)
        game.ann.post("axe rest\nauto")
        game.cat.post("ok")
        game.tick(troubled=True)
        game.wait(24 * 5, every=12)
    assert game.game("s").turn and "ZeroDivisionError" in game.mod.latest() and "HELD" in game.pbem("status")
    assert "No order is lost" in game.bob.latest() and len(game.mod.mails) == 1
    game.pbem("resume", "g")
    game.tick()
    assert game.played("north")[0] == "axe rest"


def test_a_mail_that_crashes_is_set_aside_and_can_be_retried(game, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(answering, "answer", lambda *arguments, **thread: 1 / 0)
        game.ann.post("axe rest\nauto\nblock always")
        game.tick(troubled=True)
    assert "clock is stopped" in game.ann.latest() and "pbem retry" in game.mod.latest()
    assert not game.store.places.get("g", "north").standing and "FAILED: mail 1" in game.pbem("status")
    game.bob.reply("status")
    game.wait(24 * 5, every=12)
    game.pbem("retry")
    game.tick()
    assert game.played("north")[0] == "axe rest"


def test_the_clock_that_a_bad_mail_stopped_runs_again_after_a_good_one(host, monkeypatch):
    host.new("salamis", "g", sparta="ann@example.org", corinth="bob@example.org")
    with monkeypatch.context() as patch:
        patch.setattr(answering, "answer", lambda *arguments, **thread: 1 / 0)
        host.ann.post("ok")
        host.tick(troubled=True)
    host.ann.reply("ok", host.ann.mails[0])
    host.pbem("retry")
    host.tick()
    assert "you have written again since" in host.ann.latest()
    host.wait(84, every=12)
    assert host.game().turn == 1


def failing_for(monkeypatch, address, error):
    send, tries = LocalSender.send, []

    def spoilt(self, raw, to):
        if address in (to, None):
            tries.append(raw)
            raise error
        send(self, raw, to)

    monkeypatch.setattr(LocalSender, "send", spoilt)
    return tries


def test_one_refused_recipient_blocks_nobody_and_is_not_defaulted(game, monkeypatch):
    with monkeypatch.context() as patch:
        failing_for(patch, game.bob.address, Refused("550 no such user"))
        game.ann.post("ok")
        game.tick(troubled=True)
        game.wait(24 * 5, every=12)
    assert game.ann.news() and "550 no such user" in game.mod.latest() and game.game().turn == 1
    game.pbem("retry")
    game.tick()
    assert "your move" in game.bob.latest().subject and game.game().deadline


def test_a_temporary_failure_is_retried_ever_more_slowly_and_at_last_given_up(game, monkeypatch):
    tries = failing_for(monkeypatch, game.bob.address, Deferred("452 full"))
    game.ann.post("ok")
    game.wait(2, every=1 / 12)
    assert 4 <= len(tries) <= 7
    game.wait(118, every=2)
    game.now += 4 * HOUR
    game.tick(troubled=True)
    assert "FAILED: a mail to bob@example.org" in game.pbem("status")


def test_a_login_or_quota_error_holds_the_outbox_and_alerts_by_command_and_exit_status(game, monkeypatch):
    game.configure(alert_command="cat >> alerts.txt")
    with monkeypatch.context() as patch:
        tries = failing_for(patch, None, TransportError("Over quota."))
        game.ann.post("ok")
        assert all("Over quota." in game.pbem("tick", code=1) for _ in range(2)) and len(tries) == 2
    assert (game.folder / "alerts.txt").read_text() == "Over quota.\n"
    assert game.tick().done["sent"] == 2


def test_the_daily_limit_holds_mail_until_there_is_room(game):
    game.configure(daily_limit=3)
    game.ann.post("ok")
    assert game.tick(troubled=True).done["sent"] == 1
    game.now += DAY
    assert game.tick().done["sent"] == 1


def test_reports_link_to_their_page_and_thread_under_the_first(game):
    game.configure(archive_url="https://example.org/games/", archive_folder="www")
    game.play(1)
    report = game.bob.latest()
    assert (
        "https://example.org/games/games/g/turn-1.html" in report and (game.folder / "www/games/g/turn-1.html").exists()
    )
    assert report.message["References"] == game.bob.mails[0].message["Message-ID"]


def test_an_idle_tick_asks_the_same_of_the_database_however_many_games_there_are(game):
    def work():
        statements, steps = [], itertools.count()
        game.store.db.conn.set_trace_callback(statements.append)
        game.store.db.conn.set_progress_handler(lambda: next(steps) < 0, 1)
        game.tick()
        return len(statements), next(steps)

    work()
    few = work()
    for number in range(300):
        game.store.games.put(replace(game.game(), name=f"copy{number}"))
    assert work() == few


def test_an_idle_tick_imports_no_rendering_and_no_game(game):
    script = (
        "import sys, json, atexit; atexit.register(lambda: print(json.dumps(list(sys.modules)))); import pbem.__main__"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, "--home", game.folder, "tick"], capture_output=True, check=True
    )
    loaded = {name.partition(".")[0] for name in json.loads(done.stdout)}
    assert "sqlite_utils" in loaded and not loaded & {"cairosvg", "PIL", "jinja2", "pbem_salamis", "pbem_trojan_war"}


def test_a_game_outlasts_its_chain_of_dice(host, monkeypatch):
    monkeypatch.setattr(dice, "CHAIN_LENGTH", 4)
    host.duel("g", seed="short chains")
    host.play(3)
    assert host.game().chains[1].end.hex() in host.bob.latest()
    host.play(9)
    assert len(host.game().chains) == 4 and host.pbem("verify")
    dice._links.cache_clear()

"""The listener's choices, one wait at a time, on the simulated clock."""

import os
import re
import signal
import time
from contextlib import ExitStack, closing
from operator import attrgetter

import pytest

from pbem.host.home import Home
from pbem.host.listening import installation
from pbem.host.listening import listener as listener_module
from pbem.host.listening.backoff import CRON_GAP
from pbem.host.listening.listener import Listener, Upgraded
from pbem.host.listening.presence import listener_of, sole_listener
from pbem.host.tick import Tick
from pbem.mail.moving.maildir import LocalSender, _LocalWatch
from pbem.mail.moving.transport import Deferred
from pbem.referee.games.desk import Refusal
from pbem.store.records import HOUR
from tests.harness import JUDGE, Host, Mail, wait_until
from tests.remote import PLAYERS, USERS, connect
from tests.servers import fault_at, mail_servers


class Listening:
    def __init__(self, host):
        self.host, self.log = host, []
        self.listener = Listener(host.home, self.log.append)
        self.close = self.listener.close

    def step(self, after=0):
        """The tick that runs so many seconds later, if one does."""
        self.host.now += after
        return self.listener.tick() if self.listener.wait(0) else None


@pytest.fixture
def listen(monkeypatch):
    monkeypatch.setattr(listener_module, "_BETWEEN_TICKS", 0)
    with ExitStack() as stack:

        def start(host):
            listening = stack.enter_context(closing(Listening(host)))
            assert listening.step()
            return listening

        yield start


def test_an_idle_listener_ticks_as_often_as_cron_with_a_heartbeat(game, listen):
    game.configure(heartbeat_command="echo >> beats")
    listening = listen(game)
    assert not listening.step(after=CRON_GAP - 1)
    assert listening.step(after=1)
    assert (game.folder / "beats").read_text() == "\n\n"


def test_local_mail_is_played_at_once(game, listen):
    listening = listen(game)
    game.ann.post("ok")
    assert listening.step().done["played"]


def test_a_local_mail_that_is_written_over_is_heard_of(game, listen):
    (file := game.folder / "mail" / JUDGE / "new" / "reply.eml").touch()
    listening = listen(game)
    file.write_bytes(bytes(game.ann.draft("ok")))
    assert listening.step().done["played"]


def test_a_mail_that_comes_while_the_lock_is_held_is_played_once_it_is_free(game, listen):
    listening = listen(game)

    def meanwhile(step):
        if step == "handled":
            game.ann.post("ok")
            assert not listening.step()

    game.bob.post("status")
    Tick(game.home, after_step=meanwhile).run()
    assert listening.step().done["played"]


def test_a_mail_that_comes_during_its_own_tick_is_played_next(game, listen):
    listening = listen(game)
    game.bob.post("status")
    assert listening.listener.wait(0)
    listening.listener.tick(lambda step: step == "handled" and game.ann.post("ok"))
    assert listening.step().done["played"]


def test_a_commands_mail_goes_out_at_once_but_crons_tick_wakes_nobody(game, listen):
    listening = listen(game)
    game.tick()
    assert not listening.step()
    game.pbem("extend", "g", "1d")
    assert listening.step().done["sent"]


def test_a_deadline_falls_to_the_second(host, listen):
    host.duel("g", "--deadline", "1h", "--grace", "none")
    listening = listen(host)
    while host.game().deadline - host.now > CRON_GAP:
        listening.step(after=CRON_GAP + 7)
    assert not listening.step(after=host.game().deadline - host.now - 1)
    assert listening.step(after=1).done["played"]


def test_the_club_is_attended_to_when_its_date_comes(game, listen):
    game.store.club.rest_until(game.now + 100)
    listening = listen(game)
    assert not listening.step(after=99)
    assert listening.step(after=1)


def test_a_mail_that_is_put_off_is_tried_ever_more_slowly_and_told_in_time(game, listen, monkeypatch):
    tries, listening = [], listen(game)

    def send(sender, raw, to, send=LocalSender.send):
        if to == game.bob.address:
            tries.append(game.now - began)
            raise Deferred("450 Greylisted")
        send(sender, raw, to)

    monkeypatch.setattr(LocalSender, "send", send)
    game.bob.post("status")
    began = game.now
    game.mod.news()
    listening.step()
    while not game.mod.news():
        listening.step(after=5)
    assert tries[:4] == [0, 5, 15, 495]
    assert game.now - began == HOUR // 2


def test_work_that_cannot_be_done_does_not_keep_it_busy(game, listen):
    game.configure(daily_limit=1)
    listening = listen(game)
    game.ann.post("ok")
    ticks = [listening.step(after=1) for _ in range(60)]
    assert sum(map(bool, ticks)) == 4


def test_the_watch_is_offered_a_renewal_at_least_every_five_minutes(game, listen, monkeypatch):
    listening, renewals = listen(game), []
    monkeypatch.setattr(_LocalWatch, "renew", lambda watch: renewals.append(game.now))
    listening.step(after=CRON_GAP)
    assert renewals == [game.now]


@pytest.fixture
def thinking(host, master, listen):
    """A listener whose master is thinking about Ann's move, and goes on until the file "enough" is made."""
    master.append(lambda: (host.folder / f"thinker-{os.getpid()}").touch())
    master.append(lambda: wait_until((host.folder / "enough").exists))
    host.duel("g", south="master")
    host.duel("other", north="Bob <bob@example.org>", south="computer")
    listening = listen(host)
    host.ann.news(), host.bob.news()
    host.ann.post("ok")
    with sole_listener(host.home):
        listening.step()
    wait_until(lambda: thinkers(host))
    return listening


def thinkers(host):
    return [int(file.name.removeprefix("thinker-")) for file in host.folder.glob("thinker-*")]


def test_mail_that_comes_while_the_master_thinks_is_answered_meanwhile(host, thinking):
    host.bob.post("ok")
    thinking.step()
    assert len(host.bob.news()) == 1
    assert not host.ann.news()
    (host.folder / "enough").touch()
    wait_until(lambda: thinking.step() and host.game().turn == 2)
    assert len(host.ann.news()) == 1
    assert len(thinkers(host)) == 1


def test_crons_tick_leaves_the_thinking_to_the_listener(host, thinking):
    host.tick()
    assert os.getpid() not in thinkers(host)


def test_the_thinker_does_not_keep_the_listeners_lock(host, thinking):
    assert not listener_of(host.home)


def test_the_thinker_ends_with_the_listener(host, thinking):
    thinking.listener._thinker.close()
    with pytest.raises(ProcessLookupError):
        os.kill(thinkers(host)[0], 0)


def test_if_the_thinker_is_killed_the_tick_thinks_for_itself(host, thinking):
    os.kill(thinkers(host)[0], signal.SIGKILL)
    (host.folder / "enough").touch()
    wait_until(lambda: thinking.step() and host.game().turn == 2)
    assert os.getpid() in thinkers(host)


def test_a_crash_in_thinking_holds_that_game_as_under_cron(host, master, listen):
    host.duel("g", south="master")
    master.append(lambda: 1 / 0)
    listening = listen(host)
    host.ann.post("ok")
    wait_until(lambda: listening.step() and host.game().phase == "held")
    assert "ZeroDivisionError" in host.pbem("status")


def test_one_mail_may_need_several_thoughts(host, master, listen):
    host.duel("g", south="master")
    listening = listen(host)
    host.ann.news()
    host.ann.post("advice")
    wait_until(lambda: listening.step() and host.ann.news())
    assert "Rest is best." in host.ann.latest()


def test_a_clock_that_is_set_back_does_not_put_it_to_sleep(game, listen):
    assert listen(game).step(after=-HOUR)


def test_the_time_that_no_listener_ran_is_forgiven(game, listen):
    listening, deadline = listen(game), game.game().deadline
    listening.step(after=1 + deadline - game.now)
    assert "out of touch" in game.ann.latest()


def test_a_changed_config_is_picked_up(game, listen):
    listening = listen(game)
    game.configure(name="Themis")
    game.ann.post("ok")
    listening.step()
    assert "Themis" in game.bob.latest().message["From"]


def test_a_broken_config_is_told_and_play_goes_on(game, listen):
    listening, good = listen(game), game.home.config_file.read_text()
    game.home.config_file.write_text(f"{good}tiemout = 5\n")
    game.ann.post("ok")
    tick = listening.step()
    assert tick.done["played"]
    assert "Did you mean timeout?" in tick.warnings[0]
    listening.step(after=HOUR // 6)
    assert "keeps its earlier settings" in " ".join(game.mod.latest("pbem.toml").text.split())
    game.home.config_file.write_text(good)
    listening.step()
    assert "Stoppage" not in game.pbem("status")


def test_a_bug_in_the_tick_sounds_the_alarm_and_is_outlived(game, listen, monkeypatch):
    game.configure(alert_command="cat > alerts")
    listening = listen(game)
    with monkeypatch.context() as patch:
        patch.setattr(Tick, "_look", lambda tick: 1 / 0)
        listening.step(after=CRON_GAP)
    assert "ZeroDivisionError" in (game.folder / "alerts").read_text()
    assert not listening.step(after=5).failures


@pytest.mark.parametrize("change", ["templates/letter.txt", "site/library-2.0.dist-info"])
def test_no_tick_runs_on_code_that_has_changed(game, listen, tmp_path, monkeypatch, change):
    for folder in ("templates", "site"):
        (tmp_path / folder).mkdir()
    (tmp_path / "templates/letter.txt").touch()
    monkeypatch.setattr(installation, "TEMPLATES", tmp_path / "templates")
    monkeypatch.syspath_prepend(tmp_path / "site")
    listening = listen(game)
    (tmp_path / change).write_text("new")
    with pytest.raises(Upgraded):
        listening.step(after=CRON_GAP)


def test_a_database_from_a_newer_release_asks_for_a_restart(game, listen):
    listening = listen(game)
    migrations = game.store.db["_sqlite_migrations"]
    migrations.insert({"migration_set": next(migrations.rows)["migration_set"], "name": "from_the_future"})
    with pytest.raises(Upgraded, match="newer release"):
        listening.step(after=CRON_GAP)


def test_a_second_listener_is_refused(host):
    with sole_listener(host.home), pytest.raises(Refusal, match="One is enough"), sole_listener(host.home):
        pass


def test_it_plays_over_imap_and_reconnects_with_back_off(tmp_path, duel, listen, monkeypatch):
    monkeypatch.delenv("PBEM_MAIL_PASSWORD", raising=False)
    with mail_servers(USERS) as servers, Host(tmp_path / "host") as host:
        host.now = int(time.time())
        connect(host, servers)
        host.duel("g")
        listening = listen(host)
        servers.deliver(bytes(host.ann.draft("ok", Mail(servers.received(PLAYERS[0])[-1]))), JUDGE)
        wait_until(lambda: listening.step() and host.game().turn == 1)
        with servers.faults(fault_at("imap CONNECT")):
            servers.hang_up()
            wait_until(lambda: listening.step() or listening.log)
            for _ in range(7):
                listening.step(after=1)
        assert re.findall(r"again in (\d+) s", str(listening.log)) == ["1", "2", "4", "8"]
        servers.deliver(bytes(host.bob.draft("ok", Mail(servers.received(PLAYERS[1])[-1]))), JUDGE)
        assert listening.step(after=8).done["played"]


@pytest.mark.parametrize(
    ("ruleset", "seat", "board"),
    [("trojan-war", "greeks", "components"), ("salamis", "sparta", "scenario.chart")],
)
def test_a_game_that_is_opened_afresh_has_the_same_board_so_that_ticks_leave_no_copies(host, ruleset, seat, board):
    host.new(ruleset, "g", **{seat: "ann@example.org", "trojans" if seat == "greeks" else "corinth": "computer"})
    with closing(Home(host.folder)) as afresh:
        one, other = (store.ruleset(ruleset, host.game().setup) for store in (host.store, afresh.store))
        assert one is not other
        assert attrgetter(board)(one) is attrgetter(board)(other)

"""Kills ticks and listeners at random instants during games on real mail servers, with faults injected: `make soak`."""

import argparse
import itertools
import multiprocessing
import resource
import sys
import tempfile
import time
from collections import Counter
from contextlib import nullcontext, suppress
from pathlib import Path
from random import Random

from pbem.cli.listening import run_listener
from pbem.host import bell
from pbem.host.home import Busy, Home
from pbem.host.listening.presence import listener_of
from pbem.host.tick import Tick
from pbem.kit.registry import find_ruleset
from pbem.referee.games import stoppages
from pbem.store.database import StoreError
from pbem.store.records import HOUR, Delivery, Handling
from tests.harness import Host, wait_until
from tests.remote import PLAYERS, USERS, RemotePlayer, connect
from tests.servers import fault_at, mail_servers, random_faults

# With these loaded beforehand, the kills fall in the tick's work and not in its imports.
PRELOADED = [
    *("pbem.cli.listening", "tests.remote", "tests.servers", "pbem.mail.reading.markup", "pbem.reports.raster"),
    *(f"pbem.host.steps.{step}" for step in ("handling", "sending", "publishing")),
    *("pbem_salamis", "pbem_trojan_war", "cairosvg"),
]
MOST_TICKS_WITHOUT_PROGRESS = 300
# Each lasts for an hour: the step that fails, and the server's answer.
OUTAGES = [
    ("smtp MESSAGE", "554 5.7.1 Message refused"),
    ("imap LOGIN", "NO [UNAVAILABLE] Try again later"),
    ("smtp DATA", "451 4.3.0 Try again later"),
    ("smtp RCPT", "554 5.7.1 Relay access denied"),
]


def one_tick(folder, now, room):
    if room is not None:
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))  # Writes past it fail, as on a full disk.
    with suppress(Busy, StoreError):
        Tick(Home(folder, lambda: now)).run()


def one_listener(folder, now):
    with (folder / "listener.log").open("a") as sys.stderr:
        sys.exit(run_listener(Home(folder, lambda: now.value), verbose=False))


class Mischief:
    """Runs a tick in a process of its own. It may kill it, fill its disk, or start a second beside it."""

    def __init__(self, seed):
        self.rng = Random(seed)
        self.done = Counter()
        self._context = multiprocessing.get_context("forkserver")
        self._context.set_forkserver_preload(PRELOADED)
        self._span = 0.3
        self._outages = itertools.cycle(OUTAGES)

    def outage(self, host, servers):
        """A game's first reports wait to go out. The moderator must hear within the hour, and need do nothing."""
        step, answer = next(self._outages)
        (alerts := host.folder / "alerts").write_text("")
        with servers.faults(fault_at(step, answer)):
            for _ in range(6):
                host.now += HOUR // 6
                self.whole_tick(host)
        assert answer.split()[-1] in alerts.read_text(), f"nobody heard of an hour of {answer}"
        assert answer.split()[-1] in host.pbem("status")
        self.done["outages of an hour"] += 1

    def whole_tick(self, host):
        Tick(host.home).run()

    def rest(self):
        """No process is left running."""

    def tick(self, host, servers):
        rng = self.rng
        room = rng.randrange(200_000) if rng.random() < 0.05 else None
        ticks = [self._context.Process(target=one_tick, args=(host.folder, host.now, room))]
        if rng.random() < 0.1:
            ticks.append(self._context.Process(target=one_tick, args=(host.folder, host.now, None)))
        self.done.update({"full disks": room is not None, "pairs of ticks": len(ticks) - 1})
        with servers.faults(random_faults(Random(rng.random()), rate=0.02)):
            for tick in ticks:
                tick.start()
            ticks[0].join(rng.uniform(0, self._span))
            ticks[0].kill()
            for tick in ticks:
                tick.join()
        killed = ticks[0].exitcode < 0
        assert all(tick.exitcode <= 0 for tick in ticks), "a tick crashed"
        self.done["kills"] += killed
        # The span follows the length of a tick on this machine, so that about two in three are killed.
        # One that leaves a step to rest is short, and says nothing of that length.
        self._span *= 1.1 if killed else 1 if stoppages.standing(host.home.desk()) else 0.83


class ListenerMischief(Mischief):
    """Keeps a listener running. It may kill it, stop it, cut its connections, or run cron's tick beside it."""

    def __init__(self, seed):
        super().__init__(seed)
        self._now = self._context.Value("q", lock=False)
        self._listener = None

    def whole_tick(self, host):
        self._keep_listening(host)
        lock = host.folder / "pbem.lock"  # It bears the time at which it was last taken.
        wait_until(lambda: lock.stat().st_mtime == host.now and not host.home.lock_holder())

    def tick(self, host, servers):
        rng = self.rng
        deed = rng.choice(["kill", "kill", "stop", "hang up", "rival", "nothing"])
        with servers.faults(random_faults(Random(rng.random()), rate=0.02)):
            self._keep_listening(host)
            time.sleep(rng.uniform(0, 1))
            assert self._listener.is_alive(), f"the listener died:\n{(host.folder / 'listener.log').read_text()}"
            if deed == "kill":
                self._listener.kill()
                self._listener.join()
                self._listener = None
                self.done["kills"] += 1
            elif deed == "stop":
                self.rest()
            elif deed == "hang up":
                self.done["dropped connections"] += servers.hang_up()
            elif deed == "rival":
                rival = self._context.Process(target=one_tick, args=(host.folder, host.now, None))
                rival.start()
                rival.join()
                assert rival.exitcode == 0, "a tick crashed"
                self.done["rival ticks"] += 1

    def rest(self):
        if listener := self._listener:
            self._listener = None
            listener.terminate()
            listener.join(30)
            assert listener.exitcode == 0, "the listener did not stop cleanly"
            self.done["clean stops"] += 1

    def _keep_listening(self, host):
        self._now.value = host.now
        bell.ring(host.folder)  # It would see only at its next glance that the simulated clock has jumped.
        if not self._listener:
            self._listener = self._context.Process(target=one_listener, args=(host.folder, self._now), daemon=True)
            self._listener.start()
            wait_until(lambda: listener_of(host.home) == str(self._listener.pid))


def play(folder, rulesets, settings, more_games, mischief=None):
    """Plays one game of each ruleset, again and again while `more_games` says so. Gives the digests, and counts."""
    with mail_servers(USERS) as servers, Host(folder) as host:
        host.now = int(time.time())
        connect(host, servers)
        host.configure(alert_command="cat >> alerts")
        players = [RemotePlayer(servers, address) for address in PLAYERS]
        for round in itertools.takewhile(more_games, itertools.count()):
            for ruleset in rulesets:
                seats = zip(find_ruleset(ruleset).spec.seats, PLAYERS, strict=False)
                options = (f"--seat={seat.id}={address}" for seat, address in seats)
                host.pbem("new", ruleset, f"{ruleset}-{round}", *options, *settings, "--seed", round)
            if mischief:
                mischief.outage(host, servers)
            _play_out(host, servers, players, mischief)
        games = [host.game(name) for name in host.store.games.names()]
        for game, player in itertools.product(games, players):
            for turn in range(game.turn + 1):
                reports = player.reports_of(game, host.store.turns.numbered(game.name, turn))
                assert len(reports) == 1, f"{player.address}: {game.name}, turn {turn}"
        assert host.store.inbox.count(state=Handling.DONE) == sum(player.replies for player in players)
        host.pbem("verify")
        counts = {"games": len(games), "turns": sum(game.turn for game in games), "faults": len(servers.injected)}
        counts["mails resent with the same Message-ID"] = sum(player.duplicates for player in players)
        return {game.name: host.status(game.name)["digest"] for game in games}, counts


def _play_out(host, servers, players, mischief):
    store, idle = host.store, 0
    while (
        store.games.count(outcome=None)
        or store.outbox.count(state=Delivery.QUEUED)
        or stoppages.standing(host.home.desk())
    ):
        sent = store.outbox.count(state=Delivery.SENT)
        host.now += 600  # So that a mail's backoff runs out.
        mischief.tick(host, servers) if mischief else host.tick()
        if _is_told_to_retry(host):
            host.pbem("retry")
        for player in players:
            player.answer_all()
        idle = idle + 1 if store.outbox.count(state=Delivery.SENT) == sent else 0
        assert idle < MOST_TICKS_WITHOUT_PROGRESS, f"play has stalled:\n{host.pbem('status')}"
    if mischief:
        mischief.rest()
    for player in players:
        player.answer_all()


def _is_told_to_retry(host):
    """Three kills in a row may set a sound mail aside, or a step to rest. The moderator knows only his alerts."""
    alerts = host.folder / "alerts"
    told = alerts.exists() and "pbem retry" in alerts.read_text()
    if told:
        alerts.unlink()
    return told


def soak(folder, kills, rulesets, seed, kind=Mischief, options=()):
    mischief, games = kind(seed), (rulesets, ("--deadline", "none", *options))
    digests, counts = play(folder / "disturbed", *games, lambda round: mischief.done["kills"] < kills, mischief)
    expected, _ = play(folder / "undisturbed", *games, lambda round: round * len(rulesets) < len(digests))
    assert digests == expected
    return {**mischief.done, **counts}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000, help="of ticks")
    parser.add_argument("--listener-kills", type=int, default=300)
    parser.add_argument("--rulesets", nargs="+", default=["salamis", "trojan-war"])
    parser.add_argument("--seed", default="soak")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the hosts")
    given = parser.parse_args()
    parts = {"ticks": (given.kills, Mischief), "listener": (given.listener_kills, ListenerMischief)}
    with nullcontext(given.keep) if given.keep else tempfile.TemporaryDirectory() as folder:
        for name, (kills, kind) in parts.items():
            if kills:
                result = soak(Path(folder) / name, kills, given.rulesets, given.seed, kind)
                print(f"{name}: {', '.join(f'{count} {what}' for what, count in result.items())}", flush=True)
    print("The digests are those of an undisturbed run, and every report arrived, and every outage was told.")


if __name__ == "__main__":
    main()

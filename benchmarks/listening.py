"""Measures `pbem listen` against Dovecot. Run it alone as `python -m benchmarks.listening`; see docs/speed.md."""

import argparse
import ctypes
import itertools
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.speed import FOUR, TWO, Row, tick_process
from pbem.host.demo import reply
from pbem.host.listening.backoff import CRON_GAP
from pbem.store.records import HOUR, Delivery, Handling
from tests.harness import JUDGE, Host, Mail, wait_until
from tests.remote import PASSWORD, connect
from tests.servers import MailServers, mail_servers

USERS = dict.fromkeys((JUDGE, *FOUR.values()), PASSWORD)
_TURNS_TIMED = 40
_IDLE_GAPS = 2


class Club:
    """A host with a listener, and players who answer every report with `ok`."""

    def __init__(self, host: Host, servers: MailServers, pid: int) -> None:
        self.host, self.servers, self.pid = host, servers, pid
        self.replies = 0
        self._names = (f"g{number}" for number in itertools.count())

    def begin(self, ruleset: str, seats: dict[str, str]) -> str:
        name, self.host.now = next(self._names), int(time.time())
        self.host.pbem("new", ruleset, name, *(f"--seat={seat}={who}" for seat, who in seats.items()), "--seed", name)
        self.settle()
        return name

    def answers(self) -> list[bytes]:
        """To the mail that has come since the last call."""
        answers = []
        for address in FOUR.values():
            with self.servers.client(address) as client:
                client.select_folder("INBOX")
                for found in client.fetch(client.search(), ["BODY[]"]).values():
                    if re.search("your move|a question for you", Mail(found[b"BODY[]"]).subject):
                        answers.append(reply(found[b"BODY[]"], address, "ok").as_bytes())
                client.delete_messages(client.search())
                client.expunge()
        return answers

    def send(self, answer: bytes) -> None:
        self.servers.deliver(answer, JUDGE)
        self.replies += 1

    def settle(self) -> None:
        store = self.host.store
        wait_until(lambda: store.inbox.count(state=Handling.DONE) == self.replies)
        wait_until(lambda: not (store.games.due(0) or store.outbox.count(state=Delivery.QUEUED)))
        wait_until(lambda: not self.host.home.lock_holder())


@contextmanager
def listening() -> Iterator[Club]:
    with mail_servers(USERS) as servers, tempfile.TemporaryDirectory() as folder, Host(Path(folder)) as host:
        host.now = int(time.time())
        connect(host, servers)
        with subprocess.Popen([sys.executable, "-m", "pbem", "--home", folder, "listen"]) as listener:
            try:
                yield Club(host, servers, listener.pid)
            finally:
                listener.terminate()
        assert listener.returncode == 0


def answer() -> Iterator[Row]:
    waits, rng = [], Random(1)
    with listening() as club:
        while len(waits) < _TURNS_TIMED:
            for mail in club.answers() or (club.begin("trojan-war", TWO) and club.answers()):
                time.sleep(rng.uniform(1, 2))
                waits.append(_wait_for_report(club, mail))
    title = "From a reply's arrival in Dovecot to the report's, at the median"
    yield title, "2 s", f"{median(waits):.2f} s (the longest {max(waits):.2f})"


def _wait_for_report(club: Club, mail: bytes) -> float:
    """Until the last mail of that tick is in its player's inbox."""
    arrivals = []

    def note(step: str) -> None:
        if step == "smtp DELIVERED":
            arrivals.append(time.monotonic())

    with club.servers.faults(note):
        sent = time.monotonic()
        club.send(mail)
        club.settle()
    return arrivals[-1] - sent


def memory() -> Iterator[Row]:
    tables = [("trojan-war", TWO), ("salamis", FOUR)] * 2
    megabytes: dict[int, float] = {}
    with listening() as club:
        games = [club.begin(*table) for table in tables]
        while club.replies < 2000:
            for mail in club.answers():
                club.send(mail)
                if club.replies in (200, 2000):
                    club.settle()
                    megabytes[club.replies] = _resident_megabytes(club.pid)
            club.settle()
            for at, name in enumerate(games):
                if club.host.game(name).outcome:
                    games[at] = club.begin(*tables[at])
    late, early = megabytes[2000], megabytes[200]
    yield (
        "Memory after 2,000 mails, against after 200",
        "1.1",
        f"{late / early:.2f} ({late:.0f} MB against {early:.0f})",
    )


def _resident_megabytes(pid: int) -> float:
    kilobytes = re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]
    return int(kilobytes) * 1024 / 1e6


def idle() -> Iterator[Row]:
    """An idle listener does the same in each of cron's gaps, so a few whole gaps stand for the hour."""
    with listening() as club:
        club.begin("trojan-war", TWO)
        time.sleep(10)
        before, began = _cpu_seconds(club.pid), club.host.store.facts.time("good tick")
        time.sleep(_IDLE_GAPS * CRON_GAP)
        hour = (_cpu_seconds(club.pid) - before) * HOUR / (_IDLE_GAPS * CRON_GAP)
        assert club.host.store.facts.time("good tick") - began > (_IDLE_GAPS - 0.1) * CRON_GAP, "a tick was left out"
        ticks = sum(tick_process(club.host)[0] for _ in range(12))
    title = "The listener's CPU in an idle hour, against twelve idle ticks"
    yield title, "0.1", f"{hour / ticks:.3f} ({hour * 1000:.0f} ms against {ticks * 1000:.0f})"


def _cpu_seconds(pid: int) -> float:
    """/proc counts only hundredths."""
    clock = ctypes.c_int()
    assert ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)) == 0
    return time.clock_gettime(clock.value)


def main() -> None:
    parts = {part.__name__: part for part in (answer, memory, idle)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    for name in parser.parse_args().only:
        for row in parts[name]():
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()

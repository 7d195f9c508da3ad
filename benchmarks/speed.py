"""Measures each speed and size target in one run: `make benchmark`. docs/speed.md gives the method."""

import argparse
import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from msgspec.structs import replace

from pbem.host.tick import Tick
from pbem.kit.registry import find_ruleset
from pbem.kit.setups import make_setup
from pbem.referee.games.people import enrol
from pbem.referee.moderating import moderator
from pbem.referee.moderating.order_files import OrderFile, enter_orders
from pbem.referee.moderating.rewinding import roll_back
from pbem.referee.play import lobby
from tests.harness import Host
from tests.remote import USERS, connect
from tests.servers import mail_servers

HERE = Path(__file__).parent
PEER = HERE.parent / ".venv" / "peer" / "bin" / "python"
ARCHIVE_URL = "https://example.org/pbem"
TWO = {"greeks": "ann@example.org", "trojans": "bob@example.org"}
FOUR = {
    "athens1": "ann@example.org",
    "athens2": "bob@example.org",
    "corinth": "cat@example.org",
    "sparta": "dan@example.org",
}

GO_BETWEEN = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], input=b"\\n", stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss)
"""

Row = tuple[str, str, str]


def install_peer() -> None:
    if not PEER.exists() or subprocess.run([PEER, "-c", "import diplomacy"], capture_output=True).returncode:
        venv.create(PEER.parents[1], with_pip=True)
        pins = ("--constraint", HERE.parent / "requirements.txt")
        subprocess.run([PEER, "-m", "pip", "install", "-q", *pins, "diplomacy==1.1.2", "cairosvg"], check=True)


@contextmanager
def warm_peer() -> Iterator[Callable[[], float]]:
    with subprocess.Popen([PEER, HERE / "peer.py"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:

        def phase() -> float:
            assert peer.stdin and peer.stdout
            print(file=peer.stdin, flush=True)
            return float(peer.stdout.readline())

        phase()
        yield phase


def process(*command: object) -> tuple[float, float]:
    """The CPU seconds and peak megabytes of a process. A child inherits its parent's peak, hence the go-between."""
    done = subprocess.run([sys.executable, "-c", GO_BETWEEN, *map(str, command)], capture_output=True, check=True)
    seconds, kilobytes = map(float, done.stdout.split())
    return seconds, kilobytes * 1024 / 1e6


def tick_process(host: Host) -> tuple[float, float]:
    return process(sys.executable, "-m", "pbem", "--home", host.folder, "tick")


@contextmanager
def new_host() -> Iterator[Host]:
    with tempfile.TemporaryDirectory() as folder, Host(Path(folder) / "host") as host:
        host.now = int(time.time())
        host.init()
        yield host


def warm_turn(host: Host) -> tuple[float, float]:
    """CPU seconds from raw mail to the last report, and to the end of the tick with its archive."""
    host.post_ok()
    marks: dict[str, float] = {}
    began = time.process_time()
    done = Tick(host.home, after_step=lambda step: marks.update({step: time.process_time()})).run()
    assert done.done["played"] and not done.failures + done.warnings
    return marks["sent"] - began, time.process_time() - began


def ratio(ours: list[float], theirs: list[float]) -> str:
    return f"{median(ours) / median(theirs):.2f} ({median(ours) * 1000:.0f} ms against {median(theirs) * 1000:.0f})"


def turns_of(ruleset: str, seats: dict[str, str], **settings: str) -> Iterator[Host]:
    """Eight turns from the middle of each of three games, on hosts whose caches began empty."""
    for seed in "abc":
        with new_host() as host:
            host.configure(**settings)
            host.new(ruleset, "g", seed=seed, **seats)
            host.play(5)
            for _ in range(8):
                if not host.game().outcome:
                    yield host


def warm_turns(ruleset: str, seats: dict[str, str], **settings: str) -> tuple[str, str]:
    """Against the peer: until the last report, and with the archive."""
    with warm_peer() as peer:
        samples = [(*warm_turn(host), peer()) for host in turns_of(ruleset, seats, **settings)]
    mailed, archived, theirs = map(list, zip(*samples, strict=True))
    return ratio(mailed, theirs), ratio(archived, theirs)


def trojan_war() -> Iterator[Row]:
    mailed, archived = warm_turns("trojan-war", TWO, archive_url=ARCHIVE_URL)
    yield "A Trojan War turn, warm", "0.5 of the peer", mailed
    yield "The same with its archive pages and order page", "0.7 of the peer", archived


def salamis() -> Iterator[Row]:
    mailed, archived = warm_turns("salamis", FOUR)
    yield "A Salamis round for four, warm", "0.5 of the peer", mailed
    yield "The same with its archive pages", "", archived


def cold() -> Iterator[Row]:
    ours, theirs = [], []
    for host in turns_of("trojan-war", TWO):
        turn = host.game().turn
        host.post_ok()
        ours.append(tick_process(host)[0])
        theirs.append(process(PEER, HERE / "peer.py")[0])
        assert host.game().turn == turn + 1
    yield "A Trojan War turn as a whole `pbem tick`", "1 of the peer's process", ratio(ours, theirs)


def idle() -> Iterator[Row]:
    with mail_servers(USERS) as servers, tempfile.TemporaryDirectory() as folder, Host(Path(folder)) as host:
        host.now = int(time.time())
        connect(host, servers)
        host.new("trojan-war", "g", **TWO)
        game, statements = host.game(), []
        for games in (10, 10_000):
            with host.store.atomic():
                for number in range(1, games):
                    host.store.games.put(replace(game, name=f"g{number}"))
            sql: list[str] = []
            host.store.db.conn.set_trace_callback(sql.append)
            host.tick()
            statements.append(len(sql))
        imports = (sys.executable, "-c", "import typer, imapclient, sqlite_utils")
        ours, theirs = zip(*((tick_process(host)[0], process(*imports)[0]) for _ in range(21)), strict=True)
    yield "An idle tick over IMAP and TLS, 10,000 games", "1.5 of the three imports", ratio(list(ours), list(theirs))
    yield "Its SQL statements, with 10 games and with 10,000", "the same", f"{statements[0]} and {statements[1]}"


def reports() -> Iterator[Row]:
    """Every report that awaits a move, in three whole games of scenario 1."""
    mails = []
    for seed in "abc":
        with new_host() as host:
            host.new("trojan-war", "g", seed=seed, **TWO)
            host.play(1000)
            sent = (mail for player in (host.ann, host.bob) for mail in player.mails)
            mails += [mail for mail in sent if "Game-Turn" in mail.subject and "your move" in mail.subject]
    lines = [len(mail.text.splitlines()) for mail in mails]
    kilobytes = [len(mail.raw) / 1e3 for mail in mails]
    yield f"Lines in a report, the median of {len(mails)}", "150", f"{median(lines):.0f} (the longest {max(lines)})"
    yield "Its size", "400 KB", f"{median(kilobytes):.0f} KB (the largest {max(kilobytes):.0f})"


def campaign() -> Iterator[Row]:
    with new_host() as old, new_host() as young:
        for host in (old, young):
            host.new("trojan-war", "g", "--set", "scenario=campaign", **TWO)
            host.play(9)
        old.play(1000)
        old.pbem("verify")
        size = old.store.back_up().stat().st_size
        yield f"The database after a campaign of {old.game().turn} turns", "10 MB", f"{size / 1e6:.1f} MB"
        largest = max(len(mail.raw) for player in (old.ann, old.bob) for mail in player.mails)
        yield "Its largest mail", "600 KB", f"{largest / 1e3:.0f} KB"
        while old.game().outcome or old.game().turn != 239:
            put_back(old, young)
            old.play(239 - old.game().turn)
        put_back(old, young)
        late, early = zip(*((warm_turn(old)[1], warm_turn(young)[1]) for _ in range(12)), strict=True)
        size = old.store.back_up().stat().st_size
        yield (
            f"The database when that campaign is drawn out to {old.game().turn} turns",
            "10 MB",
            f"{size / 1e6:.1f} MB",
        )
        yield "Turns from 240 on against turns from 10 on, from the same position", "1", ratio(list(late), list(early))


def put_back(old: Host, young: Host) -> None:
    """Gives the old game the young one's position, and so its heroes."""
    with old.home.transaction() as desk:
        match = desk.open("g")
        if match.game.outcome:
            roll_back(match, min(239, match.game.turn - 1), "")
        moderator.adjust(match, young.store.turns.numbered("g", 9).state, "")
    old.tick()


def crowd() -> Iterator[Row]:
    costs = {}
    setup = make_setup(find_ruleset("salamis").spec, ["sparta"])
    for games in (250, 1000):
        with new_host() as host:
            for number in range(games):
                with host.home.transaction() as desk:
                    players = {"sparta": enrol(desk, f"p{number}@example.org")}
                    match = lobby.create(
                        desk, "salamis", f"g{number}", setup, players, desk.house.timing, seed=str(number)
                    )
                    enter_orders(desk, match, "sparta", OrderFile("", "ok"))
            costs[games] = tick_process(host)
            assert host.store.games.count(turn=1) == games
    each = ratio([costs[1000][0] / 1000], [costs[250][0] / 250])
    yield "A game's share of a tick with 1,000 due, against 250 due", "1", each
    yield "That tick's peak memory", "300 MB", f"{costs[1000][1]:.0f} MB"


def main() -> None:
    parts = {part.__name__: part for part in (trojan_war, salamis, cold, idle, reports, campaign, crowd)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    chosen = parser.parse_args().only
    if {"trojan_war", "salamis", "cold"} & set(chosen):
        install_peer()
    print("| Work | Target, at most | Measured |\n|---|---|---|")
    for name in chosen:
        for row in parts[name]():
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()

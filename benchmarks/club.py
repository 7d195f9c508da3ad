"""The club at 1,000 members and 10,000 finished games: `python -m benchmarks.club`. docs/speed.md gives the method."""

import random
import sys
import time
from collections.abc import Callable, Iterator
from statistics import median

import msgspec
from msgspec.structs import replace

from benchmarks.speed import new_host, process, tick_process
from pbem.engine import Outcome
from pbem.host.steps import club
from pbem.referee.games.people import enrol
from pbem.reports.archive.ledger import Card
from pbem.reports.links import CATALOGUE_FILE
from pbem.store.club import Member, Membership
from pbem.store.records import Ending
from tests.harness import Host

MEMBERS = 1_000
GAMES = 10_000
SEATS = {"greeks": "ann@example.org", "trojans": "bob@example.org"}


def cpu(work: Callable[..., object], *arguments: object) -> str:
    start = time.process_time()
    work(*arguments)
    return f"{time.process_time() - start:.1f} s"


def fill(host: Host) -> None:
    """Copies of one finished game, between members drawn by lot, and as yet without results."""
    store, desk, lots = host.store, host.home.desk(), random.Random(0)
    model, places = store.games.get("model"), store.places.all(game="model")
    assert model
    catalogue = host.home.archive / CATALOGUE_FILE
    cards = msgspec.json.decode(catalogue.read_bytes(), type=dict[str, Card])
    with store.atomic():
        people = [enrol(desk, f"member{number}@example.org", f"Member {number}").id for number in range(MEMBERS)]
        for id in people:
            store.club.members.put(Member(id, Membership.MEMBER, desk.now))
        for number in range(GAMES):
            name, outcome = f"game-{number}", Outcome(lots.choice(list(SEATS)), "It was resigned.")
            store.games.put(replace(model, name=name, outcome=outcome, ending=Ending.RESIGNATION))
            for place, id in zip(places, lots.sample(people, 2), strict=True):
                store.places.put(replace(place, game=name, person=id))
            cards[name] = replace(cards["model"], name=name)
    catalogue.write_bytes(msgspec.json.encode(cards))


def statements_of_idle_tick(host: Host) -> int:
    statements: list[str] = []
    host.store.db.conn.set_trace_callback(statements.append)
    host.tick()
    host.store.db.conn.set_trace_callback(None)
    return len(statements)


def measure() -> Iterator[tuple[str, str]]:
    with new_host() as small, new_host() as large:
        for host in (small, large):
            host.new("trojan-war", "model", seed=None, **SEATS)
            host.ann.reply("resign model")
        fill(large)
        yield "Recording the results of an earlier release's games, once", cpu(club.record_old_results, large.home)
        yield "Writing all the club's pages", cpu(club.publish, large.home)
        large.tick()
        seconds, megabytes = process(sys.executable, "-m", "pbem", "--home", large.folder, "standings", "--json")
        yield "`pbem standings --json`, as a process", f"{seconds:.1f} s, {megabytes:.0f} MB"
        yield "A tick that answers `standings`", cpu(large.ann.reply, "standings")
        for host in (small, large):
            host.new("trojan-war", "last", seed=None, **SEATS)
        endings = (cpu(host.ann.reply, "resign last") for host in (large, small))
        yield "A tick in which a game ends, against a host with two games", " against ".join(endings)
        sizes = ((large.home.archive / page).stat().st_size // 1000 for page in ("club/index.html", "index.html"))
        yield "The club's page, and the index of games", " and ".join(f"{size:,} KB" for size in sizes)
        samples = [[tick_process(host)[0] for host in (large, small)] for _ in range(11)]
        idle = (f"{median(column) * 1000:.0f} ms" for column in zip(*samples, strict=True))
        yield "An idle tick on local mail, against that host", " against ".join(idle)
        yield "Its SQL statements", f"{statements_of_idle_tick(large)} against {statements_of_idle_tick(small)}"


if __name__ == "__main__":
    for row in measure():
        print(f"| {' | '.join(row)} |", flush=True)

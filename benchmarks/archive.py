"""The archive's bytes, requests and time: `python -m benchmarks.archive`. docs/speed.md gives the method."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from playwright.sync_api import sync_playwright

from benchmarks.speed import TWO, Row, new_host, put_back
from tests.harness import Host

TURNS = 220
PAGES = ["index.html", "turn-9.html", "replay.html#9", "rules.html", "orders.html", "dice.html"]


def site_bytes(host: Host) -> int:
    return sum(path.stat().st_size for path in host.home.archive.rglob("*") if path.is_file())


def ending_tick(host: Host) -> float:
    """CPU seconds, with the last reports and all the secrets that the end publishes."""
    host.pbem("end", "g", "--yes")
    began = time.process_time()
    host.tick()
    return time.process_time() - began


def requests(host: Host, pages: list[str]) -> dict[str, int]:
    """What the server is asked for by a browser with an empty cache."""
    counts = {}
    with _served(host) as (address, asked), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name in pages:
            with browser.new_context() as context:
                asked.clear()
                page = context.new_page()
                response = page.goto(f"{address}/games/g/{name}", wait_until="networkidle")
                assert response and response.ok
                if name == "dice.html":
                    page.wait_for_selector("[data-verdict=holds]")
                counts[name] = len(asked)
    return counts


@contextmanager
def _served(host: Host) -> Iterator[tuple[str, list[str]]]:
    asked: list[str] = []

    class Counting(SimpleHTTPRequestHandler):
        def log_request(self, *_: object) -> None:
            asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Counting, directory=str(host.home.archive))) as server:
        Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", asked
        finally:
            server.shutdown()


def measure() -> Iterator[Row]:
    with new_host() as old, new_host() as young:
        for host in (old, young):
            host.configure(archive_url="https://example.org/pbem")
            host.new("trojan-war", "g", "--set", "scenario=campaign", **TWO)
            host.play(9)
        counts = requests(old, PAGES)
        besides_turns = counts.pop("dice.html") - (old.game().turn + 1)
        yield "Requests of a turn's page", "19", str(counts["turn-9.html"])
        yield "The most of any page but the Dice page", "19", str(max(counts.values()))
        yield "Those of the Dice page", "", f"{besides_turns}, and one for each turn"
        before = site_bytes(old)
        while (turn := old.game().turn) < TURNS or old.game().outcome:
            put_back(old, young)
            old.play(min(40, TURNS - old.game().turn))
        running = site_bytes(old)
        yield "What a campaign's turn adds to the archive", "77 KB", f"{(running - before) / (turn - 9) / 1e3:.0f} KB"
        yield f"The tick that ends a game of {turn} turns", "", f"{ending_tick(old):.1f} s"
        added = (site_bytes(old) - running) / turn
        yield "What the end adds for each turn, with `record.json`", "", f"{added / 1e3:.0f} KB"


if __name__ == "__main__":
    print("| Work | Target, at most | Measured |\n|---|---|---|")
    for row in measure():
        print(f"| {' | '.join(row)} |", flush=True)

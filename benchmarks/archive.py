"""What the archive costs: the bytes that a turn adds, the requests of a page, and the tick that ends a game."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from playwright.sync_api import sync_playwright

from tests.harness import Host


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

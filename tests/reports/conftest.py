import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import sync_playwright

from pbem.kit import registry
from tests.reports.hosting import Hosting
from tests.reports.race import Race


@pytest.fixture(scope="session")
def shared_cache(tmp_path_factory):
    """Saves each test from compiling the templates again."""
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def hosting(tmp_path, shared_cache, monkeypatch):
    installed = registry.find_ruleset
    monkeypatch.setattr(registry, "find_ruleset", lambda name: Race if name == "race" else installed(name))
    hosting = Hosting(tmp_path)
    hosting.cache = shared_cache
    yield hosting
    hosting.store.close()


@pytest.fixture
def served(hosting):
    """The archive's address on a web server."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=hosting.folder.parent)) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}/archive"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert program, "These tests need Chromium on the PATH. On Debian: apt install chromium."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)

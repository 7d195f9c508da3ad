import gc
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

import pytest
import typer.main
from msgspec.structs import replace

from pbem.reports import stamps, templating
from tests.harness import Host


def pytest_configure():
    """Hosts write many small files and sync them, which on a slow disk takes ten times as long as the tests."""
    with suppress(OSError):
        if shutil.disk_usage("/dev/shm").free > 2 * 10**9 and os.access("/dev/shm", os.W_OK):
            os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", "/dev/shm")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since some tests wait for a server or a browser."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish():
    """Thousands of tests are now in memory, and the search for garbage need not go through them again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def shared_work():
    """Every host would build the same command line, and draw the same terrain and counters."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(typer.main, "get_command", cache(typer.main.get_command))
        patch.setattr(stamps, "_draw", lru_cache(4096)(stamps._draw))
        yield


@pytest.fixture(scope="session")
def new_host(tmp_path_factory):
    """A folder as `pbem init` leaves it, which is quicker to copy than to make."""
    with Host(tmp_path_factory.mktemp("new") / "host") as host:
        host.init()
    return host.folder


@pytest.fixture(scope="session")
def plug_ins(tmp_path_factory):
    """A folder in which Duel is installed, as anyone's ruleset would be."""
    folder = tmp_path_factory.mktemp("plug-ins")
    source = Path(__file__).parent / "duel"
    install = ["install", "-q", "--no-index", "--no-deps", "--no-build-isolation", "--target", folder, source]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True, capture_output=True)
    return folder


@pytest.fixture
def duel(plug_ins, monkeypatch):
    monkeypatch.syspath_prepend(plug_ins)
    return __import__("pbem_duel")


@pytest.fixture
def master(duel, monkeypatch):
    """Gives Duel a novice, and a master who always rests. It calls all in this list as it thinks."""
    rules, meanwhile = duel.Duel, []
    suggest, strengths = rules.suggest, ("novice", "computer", "master")

    def think(self, view, so_far, style, rng):
        lines = suggest(self, view, so_far, style, rng)
        if style != "master":
            return lines
        for call in meanwhile:
            call()
        return [line.replace("strike", "rest") for line in lines]

    monkeypatch.setattr(rules, "suggest", think)
    monkeypatch.setattr(rules, "explain", lambda self, view, orders: ["Rest is best."])
    monkeypatch.setattr(
        rules, "spec", replace(rules.spec, styles=(*rules.spec.styles, *strengths), strengths=strengths)
    )
    return meanwhile


@pytest.fixture
def host(tmp_path, duel, new_host, monkeypatch):
    """A new host on local mail and a simulated clock. All share their compiled templates."""
    compiled = templating._environment(None)
    monkeypatch.setattr(templating, "_environment", lambda cache: compiled)
    with Host(shutil.copytree(new_host, tmp_path / "host")) as host:
        host.hurry()
        yield host


@pytest.fixture
def game(host):
    """Duel "g" has begun: Ann (north) is to move against Bob (south), and both have read their welcome."""
    host.duel("g")
    host.ann.news(), host.bob.news()
    return host

import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness import Host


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
def host(tmp_path, duel):
    """A new host on local mail and a simulated clock."""
    with Host(tmp_path / "host") as host:
        host.init()
        yield host


@pytest.fixture
def game(host):
    """Duel "g" has begun: Ann (north) is to move against Bob (south), and both have read their welcome."""
    host.duel("g")
    host.ann.news(), host.bob.news()
    return host

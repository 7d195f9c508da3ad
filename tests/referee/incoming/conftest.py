import shutil

import pytest

from pbem.host.home import Home
from tests.harness import Host


@pytest.fixture(scope="session")
def troy_begun(tmp_path_factory, new_host):
    """Hundreds of tests start here, and a folder is quicker to copy than a set-up is to play."""
    with Host(shutil.copytree(new_host, tmp_path_factory.mktemp("troy") / "host")) as host:
        host.new("trojan-war", "g", greeks="ann@example.org", trojans="computer")
        host.ann.reply("ok")
    return host.folder


@pytest.fixture
def troy(host, troy_begun):
    """The Greeks are to make their first move."""
    host.home.close()
    shutil.rmtree(host.folder)
    host.home = Home(shutil.copytree(troy_begun, host.folder), lambda: host.now)
    host.hurry()
    host.ann.news()
    return host


@pytest.fixture
def sparta(host):
    host.new("salamis", "g", sparta="Ann <ann@example.org>")
    return host


@pytest.fixture
def melee(troy):
    """The armies have met. Gives a Greek who can attack without moving, and his foe."""
    while "Without moving" not in (report := troy.ann.reply("ok")):
        pass
    hero, _, fight = report.section("Your fights")[1].partition(" on ")
    return hero.partition(" 0")[0].partition(" 1")[0], fight.partition(" at ")[0]

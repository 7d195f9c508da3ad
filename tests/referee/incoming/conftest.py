import pytest


@pytest.fixture
def troy(host):
    """The Greeks are to make their first move."""
    host.new("trojan-war", "g", greeks="ann@example.org", trojans="computer")
    host.ann.reply("ok")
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

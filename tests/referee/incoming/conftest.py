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

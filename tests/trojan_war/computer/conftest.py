import pytest

from pbem_trojan_war.computer.search import master


@pytest.fixture(autouse=True)
def hasty_master(monkeypatch):
    """A short search runs all the same code."""
    monkeypatch.setattr(master, "_TRIALS", 30)
    monkeypatch.setattr(master, "_TRIALS_FOR_EACH", 5)
    monkeypatch.setattr(master, "_REHEARSALS", 1)

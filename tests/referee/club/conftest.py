import pytest
from msgspec.structs import replace

from pbem.engine import Option


@pytest.fixture
def short(host, duel, monkeypatch):
    """A host on which Duel may last two turns, and nearly every blow wounds."""
    options = (Option("turns", ("12", "2"), "How long it lasts."),)
    monkeypatch.setattr(duel.Duel, "spec", replace(duel.Duel.spec, options=options))
    monkeypatch.setattr(duel, "WOUNDS_ON", 2)
    return host

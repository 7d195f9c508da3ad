import pytest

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

"""Finds rulesets through the `pbem.games` entry-point group."""

from functools import cache
from importlib.metadata import entry_points

from pbem.engine import SetupError
from pbem.engine.ruleset import AnyRuleset
from pbem.kit.text import listed

GROUP = "pbem.games"


def ruleset_names() -> list[str]:
    return sorted(entry_points(group=GROUP).names)


@cache
def find_ruleset(name: str) -> type[AnyRuleset]:
    for entry in entry_points(group=GROUP, name=name):
        found: type[AnyRuleset] = entry.load()
        return found
    raise SetupError(f'There is no ruleset "{name}". This host has {listed(ruleset_names()) or "none"}.')

import re
from pathlib import Path

import pytest

from pbem_trojan_war.language.commands import ASKABLE
from pbem_trojan_war.rules.scenarios.printed import SCENARIOS
from tests.trojan_war.field import GREEKS, TROJANS, Game, ruleset

GUIDE = (Path(__file__).parents[2] / "docs" / "trojan-war.md").read_text(encoding="utf-8")
ON_ORDERS = GUIDE.split("\n## Your own data files")[0]
BLOCKS = [line for block in re.findall(r"```text\n(.*?)```", ON_ORDERS, re.DOTALL) for line in block.splitlines()]
SPANS = re.findall(r"`([^`]+)`", re.sub(r"```.*?```", "", ON_ORDERS, flags=re.DOTALL))
THE_HOSTS = {"ok", "auto", "check", "rules", "handicap=on"}


@pytest.mark.parametrize("example", sorted({*BLOCKS, *SPANS} - THE_HOSTS))
def test_each_example_in_the_guide_is_an_order(example):
    game = Game("ajax 0508 chariot; teucer 0608", rules=ruleset(1, ("heroes", "map")))
    assert game.read(example, TROJANS if "apollo" in example.lower() else GREEKS)


def test_the_guide_lists_the_topics_and_scenarios_that_there_are():
    assert f"The topics are {', '.join(ASKABLE[:-1])} and {ASKABLE[-1]}." in " ".join(GUIDE.split())
    for scenario in SCENARIOS.values():
        assert f"| {scenario.number} | {scenario.title} | {scenario.length} | {scenario.first.label} |" in GUIDE

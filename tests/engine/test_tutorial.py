"""Towers, built from the code in docs/writing-a-ruleset.md and played by three rivals."""

import importlib
import re
import sys
import tomllib
from pathlib import Path

import msgspec
import pytest

from pbem import engine
from pbem.kit.registry import find_ruleset
from pbem.kit.setups import make_setup
from pbem.testing import scripted_table

TUTORIAL = (Path(__file__).parents[2] / "docs" / "writing-a-ruleset.md").read_text(encoding="utf-8")
SHAPES = re.findall(r"^\| `(\w+)` \| `([^`]+)` \|", TUTORIAL.split("### Shapes")[1].split("###")[0], re.MULTILINE)


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", TUTORIAL, re.DOTALL)


*PARTS, ITS_TESTS = blocks("python")
SOURCE = "\n".join(PARTS)


@pytest.fixture
def towers(tmp_path, monkeypatch):
    """Installed under the entry point that the tutorial gives."""
    ((name, target),) = tomllib.loads(*blocks("toml"))["project"]["entry-points"]["pbem.games"].items()
    record = tmp_path / "site" / "pbem_towers-1.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_text("Name: pbem-towers\nVersion: 1\n")
    (record / "entry_points.txt").write_text(f"[pbem.games]\n{name} = {target}\n")
    (record.parent / "pbem_towers.py").write_text(SOURCE)
    monkeypatch.syspath_prepend(record.parent)
    yield importlib.import_module("pbem_towers").Towers
    del sys.modules["pbem_towers"]
    find_ruleset.cache_clear()


@pytest.fixture
def rivals(host, towers):
    host.new("towers", "g", red="ann@example.org", green="bob@example.org", blue="cat@example.org")
    return host


@pytest.mark.parametrize("name", re.findall(r"def (test_\w+)", ITS_TESTS))
def test_its_own_tests_pass(towers, name):
    exec(ITS_TESTS, tests := {})
    tests[name]()


@pytest.mark.parametrize(("edition", "storeys"), [(1, 3), (2, 4)])
def test_its_erratum_changes_only_the_new_edition(edition, storeys):
    source = SOURCE
    for hunk in blocks("diff")[0].split("\n\n"):
        old, new = ("\n".join(line[1:] for line in hunk.splitlines() if line[0] == sign) for sign in "-+")
        source = source.replace(old, new)
    exec(source, module := {"__name__": "towers"})
    rules = module["Towers"](make_setup(module["Towers"].spec, ["red", "blue"], edition=edition))
    state = rules.play(rules.start(scripted_table()), {"red": ["shoot blue"], "blue": []}, scripted_table(3))
    assert state.storeys["blue"] == storeys


@pytest.mark.parametrize(("shape", "listed"), SHAPES)
def test_each_shape_is_given_with_its_fields(shape, listed):
    required, _, optional = (re.findall(r"\w+", part) for part in listed.partition("["))
    fields = msgspec.structs.fields(getattr(engine, shape))
    assert required == [field.name for field in fields if field.required]
    assert set(optional) <= {field.name for field in fields if not field.required}


def test_it_is_played_to_its_end_by_mail(rivals):
    rivals.play(20)
    assert rivals.game().outcome
    rivals.pbem("verify")


def test_one_of_three_resigns_and_the_ruleset_puts_him_out(rivals):
    rivals.cat.reply("resign g")
    rivals.play(1)
    assert rivals.game().status.awaited == ("red", "green")
    rivals.bob.reply("resign g")
    assert rivals.game().outcome.winner == "red"


def test_unless_the_ruleset_says_otherwise_the_computer_plays_on_for_him(rivals, towers, monkeypatch):
    monkeypatch.delattr(towers, "judge_resignation")
    rivals.cat.reply("resign g")
    rivals.play(1)
    assert rivals.played("blue")[0].startswith("shoot")


def test_a_game_ends_when_its_last_person_resigns(host, towers):
    host.new("towers", "g", red="ann@example.org", green="computer", blue="computer")
    host.ann.reply("resign g")
    assert host.game().outcome.winner is None


def test_a_seat_that_is_out_has_no_vote_on_a_draw(rivals):
    rivals.cat.reply("surrender")
    rivals.play(1)
    assert "out of the game" in rivals.cat.reply("draw")
    rivals.ann.reply("draw")
    rivals.bob.reply("draw")
    assert rivals.game().outcome.text == "The players agreed on a draw."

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
from pbem.testing import check_ruleset, scripted_table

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
    assert f"A {storeys} or more hits" in rules.rules()[0].items[0].text
    assert "or more" not in rules.forms()[0].help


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


def test_ok_still_shoots_for_one_who_has_a_standing_order(rivals):
    rivals.ann.reply("shield never")
    rivals.play(1)
    assert rivals.played("red")[0].startswith("shoot")


def test_a_suggestion_that_any_standing_order_empties_is_caught(towers, monkeypatch):
    suggest = towers.suggest
    monkeypatch.setattr(towers, "suggest", lambda *given: [] if given[2] else suggest(*given))
    exec(ITS_TESTS, tests := {})
    with pytest.raises(AssertionError, match="nothing is suggested"):
        check_ruleset(towers(make_setup(towers.spec)), disguise=tests["disguise"])


@pytest.mark.parametrize(("standing", "storeys"), [("shield always", 4), ("shield never", 3)])
def test_a_standing_order_decides_on_the_shield(towers, standing, storeys):
    rules = towers(make_setup(towers.spec, ["red", "blue"]))
    state = rules.start(scripted_table(draws=(1, 2)))
    assert rules.play(state, {"red": ["shoot blue"], "blue": [standing]}, scripted_table(3)).storeys["blue"] == storeys


@pytest.fixture
def hit(rivals):
    """Ann is asked about her shield."""
    rivals.ann.reply("shield ask")
    while not rivals.game().suspension:
        for player, order in ((rivals.ann, "build"), (rivals.bob, "shoot red"), (rivals.cat, "build")):
            player.reply(order)
    return rivals


def test_a_choices_own_standing_order_answers_the_question(hit):
    hit.ann.reply("shield never")
    assert not hit.game().suspension


def test_another_standing_order_leaves_the_question_open_and_says_so(hit):
    assert "the question is still open" in hit.ann.reply("surrender")


def test_check_shows_standing_orders(rivals):
    assert rivals.ann.reply("shield never\ncheck").section("Your standing orders") == ["shield never"]


def test_a_second_vote_for_a_draw_is_told_as_agreement(rivals):
    rivals.ann.reply("draw")
    rivals.bob.reply("draw")
    assert "agrees to the draw" in rivals.cat.latest()


def test_a_draw_that_lacked_only_his_vote_stands_when_he_resigns(rivals):
    rivals.ann.reply("draw")
    rivals.bob.reply("draw")
    rivals.cat.reply("resign g")
    assert rivals.game().outcome.text == "The players agreed on a draw."


def test_a_pause_that_lacked_only_his_vote_begins_when_he_resigns(rivals):
    rivals.ann.reply("pause game")
    rivals.bob.reply("pause game")
    rivals.cat.reply("resign g")
    assert rivals.game().phase == "paused"


def test_one_who_resigned_is_told_how_the_game_ends(rivals):
    rivals.cat.reply("resign g")
    rivals.bob.reply("resign g")
    assert "The game is over" in rivals.cat.latest()

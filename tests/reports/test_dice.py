import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from pbem.cli.dice import dice
from pbem.engine.dice import Chain
from tests.reports.hosting import FIRST_RELEASE
from tests.reports.tampering import alter_a_die, alter_the_story, remove_a_turn, remove_rolls

CHAIN = Chain.from_text("derby")
END, KEY = CHAIN.end.hex(), CHAIN.key(2).hex()
OTHER = "ab" * 32


def run(*arguments):
    app = typer.Typer()
    app.command()(dice)
    result = CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)
    return result.exit_code, result.output


def run_script(file):
    (script,) = re.findall(r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs/dice.md").read_text(), re.DOTALL)
    result = subprocess.run([sys.executable, "-I", "-S", "-c", script, file], capture_output=True, text=True)
    return result.returncode, result.stdout + result.stderr


@pytest.fixture
def file(hosting):
    hosting.new(turns=5)
    hosting.update()
    return hosting.folder / "games/derby/dice.json"


def test_a_game_checks_from_its_file_folder_or_address(file, hosting, served, tmp_path):
    saved = tmp_path / "dice (1).txt"
    saved.write_bytes(file.read_bytes())
    local = (file, saved, file.parent, file.with_name("turn-2.html"), hosting.folder, file.parent.as_uri())
    pages = ("", "/index.html", "/games/derby", "/games/derby/turn-2.html#dice", "/games/derby/dice.json")
    for source in (*local, *(served + page for page in pages)):
        code, output = run(source, "--commitment", END)
        assert code == 0 and "6 keys, 21 rolls and 10 hidden draws" in output, source


def test_the_script_in_the_docs_checks_a_game(file):
    assert run_script(file) == (0, f"Commitment from turn 0: {END}\nAll 31 dice are right.\n")


def test_a_running_game_with_a_second_chain_checks(hosting):
    hosting.new(turns=4)
    hosting.roll_back(to=2)
    hosting.play_again()
    hosting.update()
    file = hosting.folder / "games/derby/dice.json"
    assert [turn["chain"] for turn in json.loads(file.read_text())["turns"]] == [0, 0, 0, 1]
    for code, output in (run(file), run_script(file)):
        assert code == 0 and "from turn 3" in output


def change_face(die):
    die[3] = die[3] % die[2] + 1


@pytest.mark.parametrize(
    ("tamper", "complaint"),
    [
        (lambda game: change_face(game["turns"][2]["rolls"][1]), "Turn 2: the d6 for 'drive/red' shows"),
        (lambda game: change_face(game["turns"][3]["draws"][0]), "Turn 3: the d20"),
        (lambda game: game["turns"][2]["rolls"].pop(0), "was skipped"),
        (lambda game: game["turns"][2]["rolls"].clear(), "dice were removed"),
        (lambda game: game["turns"][2].update(game["turns"][3], number=2, draws=[]), "Turn 2: its key"),
        (lambda game: game["turns"].pop(1), "Turns are missing"),
        (lambda game: game["chains"][0].update(end=OTHER), "Turn 0: its key"),
        (lambda game: game["chains"][0].update(hidden_commitment=OTHER), "The hidden key"),
    ],
)
def test_the_command_and_the_script_both_catch_tampering(file, tamper, complaint):
    game = json.loads(file.read_text())
    tamper(game)
    file.write_text(json.dumps(game))
    code, output = run(file)
    assert code == 1 and complaint in output
    code, output = run_script(file)
    assert code == 1 and output.startswith("WRONG")


def test_an_altered_die_on_a_turn_s_page_is_caught_in_a_running_game(hosting, served):
    hosting.new()
    hosting.update()
    page = alter_a_die(hosting)
    for source in (page, page.parent, page.with_name("dice.json"), f"{served}/games/derby/turn-1.html"):
        code, output = run(source)
        assert code == 1
        assert "Turn 2: for die 1 of 'drive/red' its page shows 7 on a d6" in output


def test_a_page_saved_under_another_name_is_checked_too(file, hosting):
    whole = hosting.read("turn-2.html")
    page = alter_a_die(hosting)
    saved = page.rename(page.with_name("saved.html"))
    page.write_text(whole)
    assert "its page shows 7" in run(saved)[1]


def test_a_die_quoted_above_the_board_is_sealed_too(file, hosting):
    alter_the_story(hosting)
    assert "Turn 2: the log on its page, or the story above it" in run(file)[1]


def test_a_missing_turn_is_named(file, hosting):
    remove_a_turn(hosting)
    assert "turn 1 is not in its place" in run(file)[1]


def test_many_wrong_dice_of_one_turn_are_summed_up(file, hosting):
    output = run(remove_rolls(hosting))[1]
    assert output.count("has nothing") == 3
    assert "Turn 1: in all, 4 dice differ" in output


def test_a_commitment_is_not_taken_to_vouch_for_a_later_chain(hosting):
    hosting.new()
    hosting.update()
    assert "does not vouch" not in run(hosting.folder, "--commitment", END)[1]
    hosting.roll_back(to=1)
    hosting.play_again()
    hosting.update()
    assert "does not vouch for 1 turn, from turn 2 (Lap 2)" in run(hosting.folder, "--commitment", END)[1]


def test_a_file_saved_by_a_windows_editor_is_read(file):
    file.write_text(file.read_text(), "utf-8-sig")
    assert run(file)[0] == 0


def test_an_altered_log_is_caught(file):
    page = file.with_name("turn-2.html")
    page.write_text(page.read_text().replace("<li>red reaches ", "<li>red reaches 1"))
    assert "Turn 2: the log on its page" in run(page)[1]


@pytest.mark.parametrize("turns", [2, 5], ids=["running", "finished"])
def test_removed_rolls_are_caught_with_or_without_the_pages(hosting, tmp_path, turns):
    hosting.new(turns=turns)
    hosting.update()
    file = remove_rolls(hosting)
    for source in (file, shutil.copy(file, tmp_path)):
        code, output = run(source)
        assert code == 1
        assert "Turn 1: dice were removed" in output


def test_a_list_that_stops_short_or_a_missing_page_is_caught(file):
    game = json.loads(file.read_text())
    game["turns"].pop()
    file.write_text(json.dumps(game))
    file.with_name("turn-1.html").unlink()
    output = run(file)[1]
    assert "The pages go on after turn 4" in output
    assert "turn-1.html, is missing" in output


def test_a_file_by_itself_vouches_for_no_page(file, tmp_path):
    code, output = run(shutil.copy(file, tmp_path))
    assert code == 0
    assert "all is in order" not in output
    assert "No turn page was seen" in output


def test_the_first_release_s_archive_is_still_checked(hosting, tmp_path):
    shutil.unpack_archive(FIRST_RELEASE, hosting.folder)
    assert "all is in order" in run(hosting.folder, "--commitment", END)[1]
    file = remove_rolls(hosting)
    assert "but dice.json has nothing" in run(file)[1]
    assert "can't show whether rolls were left out" in run(shutil.copy(file, tmp_path))[1]


def test_the_commitment_in_a_link_is_held_against_the_archive(file, served):
    assert "as in your mail" in run(f"{served}/games/derby/dice.html#{END}")[1]
    assert run(f"{served}/games/derby/dice.html#{OTHER}")[0] == 1


def test_a_report_links_to_the_dice_with_its_commitment(host):
    host.configure(archive_url="https://example.org/pbem")
    host.duel("g")
    link = f"https://example.org/pbem/games/g/dice.html#{host.game().chains[0].end.hex()}"
    assert f"Check the dice: {link}" in host.ann.latest()
    assert f'href="{link}"' in host.ann.latest().html


def test_an_archive_that_agrees_with_itself_but_not_with_the_mail_fails(file):
    assert "turn 2 (Lap 2) of derby" in run(file, "--key", KEY)[1]
    assert "the hidden draws of derby" in run(file, "--key", CHAIN.hidden_key.hex())[1]
    for option in ("--commitment", "--key"):
        code, output = run(file, option, OTHER)
        assert code == 1 and "that you gave is not" in output


def test_one_key_checks_against_the_commitment_however_the_mail_broke_it():
    code, output = run("--key", f"{KEY[:40].upper()}\n> {KEY[40:]}.", "--commitment", END)
    assert code == 0 and "key 2" in output
    assert run("--key", OTHER, "--commitment", END)[0] == 1


def test_one_roll_is_worked_out_from_its_key(file, hosting):
    for roll in hosting.store.turns.numbered("derby", 2).play.rolls:
        code, output = run("--key", KEY, "--roll", roll.label, "--count", roll.count)
        assert code == 0 and output.endswith(f"is {roll.face}.\n")


@pytest.mark.parametrize("arguments", [(), ("--key", KEY), ("--roll", "x"), ("--key", "abc", "--roll", "x")])
def test_a_wrong_call_says_what_to_give(arguments):
    code, output = run(*arguments)
    assert code == 2 and "--key" in output


def test_a_source_without_dice_says_what_to_do(file, served, tmp_path):
    file.write_text(file.read_text()[:99])
    for source, advice in (
        (file, "Download dice.json again"),
        (tmp_path / "nothing", "There is no file"),
        (tmp_path, "No dice were found"),
        (f"{served}/games/nothing/", "No dice were found"),
        ("gopher://", "must begin with https://"),
        ("http://[", "is not an address"),
    ):
        code, output = run(source)
        assert code == 1 and advice in output

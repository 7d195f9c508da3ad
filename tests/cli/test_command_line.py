import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from pbem.cli.app import app
from tests.harness import Host, fresh_mail, wait_until

ROOT = Path(__file__).parents[2]
PBEM = Path(sys.executable).with_name("pbem")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_every_command_has_help_and_is_in_the_manual(host):
    manual = (ROOT / "docs" / "moderating.md").read_text()
    for command in app.registered_commands:
        assert command.callback.__doc__.split()[0] in host.pbem(command.name, "--help")
        assert f"`pbem {command.name}" in manual


@pytest.mark.parametrize(
    ("call", "code", "advice"),
    [
        ("new chess c --seat a=computer", 2, "This host has duel, salamis and trojan-war"),
        ("new duel d --seat north", 2, "SEAT=PLAYER"),
        ("new duel d --seat north=computer", 2, "at least 2 seats"),
        ("new duel d --seat north=computer --seat north=computer", 2, "given twice"),
        ("new duel d --seat north=computer --seat west=computer", 2, "north and south"),
        ("new duel d --seat north=computer --seat south=ann", 2, "no mail address"),
        ("new duel d --seat north=computer --seat south=judge@example.org", 2, "own address"),
        ("new duel d --seat north=computer --seat south=computer --deadline 3", 2, "like 3d"),
        ("new duel g --seat north=computer --seat south=computer", 1, "already"),
        ("new duel ../d --seat north=computer --seat south=computer", 2, "letters, digits and hyphens"),
        ("new salamis d --seat sparta=computer --set crews=big", 2, "ship, fresh or literal"),
        ("new salamis d --seat sparta=computer --data board=nowhere.txt", 1, "nowhere.txt: No such file"),
        ("status nosuch", 1, "This host has g"),
        ("orders g west -", 2, "north and south"),
        ("orders g north -", 1, "holds no orders"),
        ("end g --winner west", 2, "north or south"),
        ("rerun g 7", 1, "no turn 7"),
        ("rerun g seven", 2, "TURN"),
        ("simulate duel --seat north=clever", 2, "computer, caretaker or random"),
        ("init --address nobody", 2, "no mail address"),
        ("init --address a@example.org --imap imaps://a@example.org", 2, "both imap and smtp"),
    ],
)
def test_a_bad_call_says_what_to_do_and_changes_nothing(game, call, code, advice):
    assert advice in game.pbem(*call.split(), code=code) and game.store.games.names() == ["g"]


def test_a_bad_data_file_is_named_with_its_line(host):
    said = host.pbem(
        "new", "salamis", "d", "--seat", "sparta=computer", "--data", f"board={host.file('?', 'b.txt')}", code=1
    )
    assert "b.txt" in said and "line 1" in said


def test_outside_a_host_folder_nothing_is_made(tmp_path):
    assert "pbem init" in Host(tmp_path).pbem("tick", code=1) and not list(tmp_path.iterdir())


def test_what_a_player_typed_cannot_steer_the_terminal(game):
    game.ann.reply("say \x1b[2J\x9b boo")
    assert not set(game.pbem("status", "g") + game.pbem("inbox", 1)) & {"\x1b", "\x9b"}
    assert game.ann.mails[0].code not in game.pbem("inbox", 1)


def test_status_as_json(game):
    game.play(1)
    status = game.status()
    assert (status["turn"], status["over"], status["waiting_for"], len(status["digest"])) == (1, False, ["south"], 64)
    assert json.loads(game.pbem("status", "--json"))["games"] == [status]


def test_simulate_gives_the_same_games_for_the_same_seed(duel, tmp_path):
    def simulate(seed):
        said = Host(tmp_path).pbem(
            "simulate", "duel", "--games", 30, "--seed", seed, "--seat", "south=random", "--json"
        )
        return json.loads(said.splitlines()[-1])

    result = simulate("a")
    assert result == simulate("a") != simulate("b")
    assert sum(result["wins"].values()) + result["draws"] == result["games"] == 30 and result["turns"] == 12
    low, high = result["intervals"]["north"]
    assert low < result["wins"]["north"] / 30 < high and result["losses"]["south"] > result["losses"]["north"]


@pytest.mark.long
def test_the_digest_is_the_same_in_another_process_with_another_hash_seed(tmp_path):
    script = """
import sys
from pathlib import Path
from tests.harness import Host
host = Host(Path(sys.argv[1]))
host.init()
host.configure(turns_per_tick=5)
host.new("salamis", "s", sparta="computer", corinth="computer")
host.new("trojan-war", "t", greeks="computer", trojans="computer")
print([(host.status(name)["turn"], host.status(name)["digest"]) for name in "st"])
"""
    one, other = (
        run(sys.executable, "-c", script, tmp_path / seed, cwd=ROOT, env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert one == other and "(5, '" in one


@pytest.mark.parametrize("unit", ["crontab", "pbem.service"])
def test_the_shipped_schedule_ticks_in_an_empty_environment(tmp_path, unit):
    (tmp_path / "pbem").mkdir()
    (tmp_path / "pbem" / ".venv").symlink_to(PBEM.parents[1])
    home = tmp_path / "pbem-host"
    run(PBEM, "init", "--address", "judge@example.org", "--home", home)
    run(PBEM, "new", "salamis", "g", "--seat", "sparta=ann@example.org", env={"PBEM_HOME": str(home)})
    (line,) = (line for line in (ROOT / "cron" / unit).read_text().splitlines() if line.endswith(" tick"))
    command = line.split(maxsplit=5)[5] if unit == "crontab" else line.partition("=")[2].replace("%h", str(tmp_path))
    assert run("/bin/sh", "-c", command, env={"HOME": str(tmp_path), "PATH": "/usr/bin:/bin"}, cwd="/") == ""
    assert b"image/png" in Host(home).ann.latest().raw


def test_the_shipped_listener_plays_in_an_empty_environment_and_stops_on_sigterm(tmp_path):
    (tmp_path / "pbem").mkdir()
    (tmp_path / "pbem" / ".venv").symlink_to(PBEM.parents[1])
    (line,) = (line for line in (ROOT / "cron/pbem-listen.service").read_text().splitlines() if "ExecStart" in line)
    command = line.partition("=")[2].replace("%h", str(tmp_path)).split()
    with Host(tmp_path / "pbem-host") as host:
        host.now = int(time.time())
        host.init()
        assert "No listener runs" in host.pbem("status")
        with subprocess.Popen(command, env={"PYTHONPATH": f"{ROOT}:{ROOT / 'games'}"}, cwd="/") as listener:
            try:
                wait_until(lambda: host.store.facts.time("good tick"))
                host.deliver(fresh_mail(host.mod.address, "help"))
                wait_until(lambda: host.mod.mails)
                assert f"A listener runs (process {listener.pid})" in host.pbem("doctor")
                assert json.loads(host.pbem("status", "--json"))["listening"]
            finally:
                listener.terminate()
    assert listener.returncode == 0


@pytest.mark.long
def test_the_demo_runs_when_installed_from_a_git_url(tmp_path):
    source, target = tmp_path / "source", tmp_path / "target"
    for name in ("pbem", "games", "templates"):
        shutil.copytree(ROOT / name, source / name)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, source)
    for git in (("init",), ("add", "."), ("commit", "-m", "All")):
        run(
            "git", "-c", "user.name=A", "-c", "user.email=a@example.org", "-c", "commit.gpgsign=false", *git, cwd=source
        )
    pip = (sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--no-build-isolation")
    run(*pip, "--target", target, f"git+{source.as_uri()}")
    shutil.rmtree(source)

    said = run(sys.executable, "-m", "pbem", "demo", "--dir", "d", cwd=tmp_path, env={"PYTHONPATH": str(target)})
    assert (target / "pbem" / "templates").is_dir() and str(tmp_path / "d" / "archive" / "index.html") in said
    assert "/orders.html#" in said
    assert "salamis-1, turn 1: Round 1\n" in said
    with Host(tmp_path / "d") as host:
        assert [game["over"] for game in json.loads(host.pbem("status", "--json"))["games"]] == [True, True, False]
        assert len(host.player("ann@demo.example").mails) > 20 and host.pbem("verify")

import gzip
import shutil
from pathlib import Path

import pytest

from pbem.store.club import Fate, Finish, Result
from pbem.store.records import Ending
from tests.harness import Host
from tests.referee.club.season import standings, table

STORED = Path(__file__).parents[2] / "store" / "finished" / "0.1.0"


def ratings(host):
    return {row["name"]: row["rating"] for row in standings(host)["rows"]}


@pytest.fixture
def resigned(host):
    """Ann has resigned a rated game against Bob."""
    host.duel("g", seed=None)
    host.ann.reply("resign g")
    return host


def test_an_ending_is_recorded_with_its_reason_and_rated(resigned):
    assert resigned.status()["ending"] == "resignation"
    assert table(resigned) == [("bob", 1, 0, 0), ("ann", 0, 0, 1)]
    assert ratings(resigned) == {"Bob": 1605, "Ann": 1395}


def test_an_undone_ending_corrects_the_ratings_and_the_pages(resigned):
    resigned.pbem("rollback", "g", 0, "--yes")
    resigned.tick()
    assert table(resigned) == []
    assert not list(resigned.home.archive.glob("club/player-*"))


@pytest.mark.parametrize("unrated", [{"seed": "s"}, {"seed": None, "south": "computer"}])
def test_a_game_with_a_seed_or_the_computer_is_unrated(host, unrated):
    host.duel("g", **unrated)
    host.ann.reply("resign g")
    assert ratings(host)["Ann"] is None


def test_a_game_counts_for_whoever_held_the_seat_longest(game):
    game.play(2)
    game.pbem("replace", "g", "north", "cat@example.org")
    game.pbem("end", "g", "--winner=south", "--yes")
    assert table(game) == [("bob", 1, 0, 0), ("ann", 0, 0, 1)]
    assert "north from turn 3" in game.pbem("status", "g")


def test_standings_and_records_come_by_mail(resigned):
    top = resigned.ann.reply("standings").section("The standings")[1]
    assert top.split() == ["1", "Bob", "1", "1", "0", "0", "1605"]
    assert "Won against Ann" in resigned.ann.reply("record Bob")


def test_an_unlisted_game_is_named_to_nobody_else(host):
    host.duel("hush", "--unlisted")
    host.ann.reply("resign hush")
    host.duel("g", north="cat@example.org", south="dan@example.org")
    assert "hush" not in host.cat.reply("record Bob")
    assert not any("hush" in page.read_text() for page in host.home.archive.glob("club/*"))


def test_the_roll_has_each_captains_best_score(game):
    for name, scores in {"a": (3, 7), "b": (9, 2)}.items():
        finishes = tuple(Finish(f"s{id}", "greeks", id, Fate.WON, score) for id, score in enumerate(scores, 1))
        facts = {"ended": 0, "ending": Ending.RULES, "rated": False, "for_the_roll": True, "listed": True}
        game.store.club.results.put(Result(game=name, title="Salamis", finishes=finishes, **facts))
    best = [{"player": "ann@example.org", "score": 9}, {"player": "bob@example.org", "score": 7}]
    assert standings(game)["captains"] == {"Salamis": best}


def test_games_that_the_first_release_finished_get_their_results(tmp_path, duel):
    folder = shutil.copytree(STORED, tmp_path / "host")
    (folder / "pbem.db").write_bytes(gzip.decompress((folder / "pbem.db.gz").read_bytes()))
    with Host(folder) as host:
        assert table(host) == [("bob", 2, 1, 0), ("ann", 0, 1, 2), ("dan", 0, 0, 1)]
        assert {result.game: result.ending for result in host.store.club.results.all()} == {
            "resigned": "resignation",
            "drawn": "agreement",
            "replaced": "moderator",
            "sea": "rules",
        }
        assert host.store.club.results.get("sea").for_the_roll
        assert "north: mail" in host.pbem("show", "replaced", 1)

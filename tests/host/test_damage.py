"""A damaged record is told within the hour, spoils no backup, and has a way out."""

import re

import pytest

from pbem.store.records import DAY
from tests.host.test_stoppages import cron, troubles


def damage(host, change="games set status = substr(status, 1, 10) where name = 'g'"):
    host.store.db.execute(f"update {change}")


def advised_file(text):
    return re.search(r"pbem\s+restore\s+(\S+\.db)", text)[1]


@pytest.mark.parametrize("change", ["games set status = '{'", "seats set votes = '{'", "turns set play = '{'"])
def test_it_is_told_within_the_hour_with_a_backup_of_the_first_day_that_mends_it(game, change):
    damage(game, change)
    cron(game)
    assert troubles(game) == ["damaged game"]
    assert "The game g is held up" in game.bob.latest()
    game.pbem("restore", advised_file(game.mod.latest().text), "--yes")
    game.tick()
    game.play(1)
    assert troubles(game) == []


def test_every_command_names_the_backup_and_none_advises_verify(game):
    damage(game)
    (backup,) = (game.folder / "backups" / "daily").iterdir()
    assert advised_file(game.pbem("status")) == str(backup)
    for command in ("doctor", "verify", "verify g", "resume g", "status g"):
        said = game.pbem(*command.split(), code=1)
        assert advised_file(said) == str(backup)
        assert "pbem verify" not in said


def test_damaged_copies_are_marked_push_out_no_whole_one_and_are_not_restored(game):
    (whole,) = (daily := game.folder / "backups" / "daily").iterdir()
    damage(game)
    cron(game, 40 * 24, every=4 * 24)
    marked = sorted(daily.glob("*-damaged.db"))
    assert sorted(daily.iterdir()) == [whole, *marked]
    assert len(marked) == 2
    refusal = game.pbem("restore", marked[-1], "--yes", code=1)
    assert "is itself damaged" in refusal
    assert advised_file(refusal) == str(whole)


def test_a_damaged_game_can_be_ended_and_whole_backups_follow(game):
    damage(game)
    cron(game)
    game.pbem("end", "g", "--yes")
    game.now += DAY
    game.tick()
    assert "ended g with no winner" in game.bob.latest()
    assert troubles(game) == []
    assert len(list(game.folder.glob("backups/daily/*-daily.db"))) == 2

import pytest


@pytest.fixture
def backed_up(game, tmp_path):
    """A backup was made after turn 2, with a tick's lock held, and two more turns followed."""
    game.play(2)
    with game.home.locked():
        game.pbem("backup", tmp_path / "b.db")
    game.digest = game.status()["digest"]
    game.ann.reply("say Said once")
    game.play(2)
    game.ann.news(), game.bob.news()
    return game


def test_a_restored_game_goes_on_from_the_backup_with_new_dice(backed_up, tmp_path):
    host, revealed = backed_up, backed_up.game().chains[0].key(3)
    before = (tmp_path / "b.db").read_bytes()
    assert "The old database is" in host.pbem("restore", tmp_path / "b.db", "--yes")
    host.tick()
    (told,), _ = host.ann.news(), host.bob.news()
    assert host.status()["digest"] == host.digest and host.game().chains[-1].key(3) != revealed
    assert "restored from a backup" in told and host.game().chains[-1].end.hex() in told
    assert not (host.home.archive / "games/g/turn-3.html").exists() and (tmp_path / "b.db").read_bytes() == before
    host.play(2)
    host.pbem("verify")


def test_a_ruined_database_is_put_aside_and_restored(backed_up, tmp_path):
    backed_up.home.close()
    backed_up.home.database.write_bytes(b"ruined" * 1000)
    assert "pbem restore" in backed_up.pbem("tick", code=1)
    backed_up.pbem("restore", tmp_path / "b.db", "--yes")
    backed_up.tick()
    assert backed_up.status()["digest"] == backed_up.digest and list(backed_up.folder.glob("pbem-damaged-*.db"))


@pytest.mark.parametrize("length", [0, 10, 5000])
def test_a_bad_backup_changes_nothing(backed_up, tmp_path, length):
    backed_up.pbem("restore", backed_up.file((tmp_path / "b.db").read_bytes()[:length]), "--yes", code=1)
    assert backed_up.game().turn == 4


def test_a_game_that_had_not_begun_is_restored_with_new_dice(game, tmp_path):
    game.ann.post("new duel one cat@example.org")
    game.tick()
    game.pbem("backup", tmp_path / "b.db")
    invitation, revealed = game.cat.latest(), game.game("one").chains[0].key(0).hex()
    assert revealed in game.cat.reply("accept")
    game.pbem("restore", tmp_path / "b.db", "--yes")
    assert revealed not in game.cat.reply("accept", invitation) and game.game("one").phase == "running"


def test_a_backup_overwrites_only_an_earlier_backup(backed_up, tmp_path):
    backed_up.pbem("backup", tmp_path / "b.db")
    for file in (backed_up.file("precious"), backed_up.home.database):
        assert "no earlier backup" in backed_up.pbem("backup", file, code=2)


def test_a_game_younger_than_the_backup_is_gone_and_its_replies_play_nowhere(backed_up, tmp_path):
    host = backed_up
    host.duel("later")
    report = host.ann.latest("[later]")
    host.pbem("restore", tmp_path / "b.db", "--yes")
    host.tick()
    assert host.ann.latest("later is gone") and "games/later" not in host.archive_text()
    assert "no record of" in host.ann.reply("pass", report) and not (host.home.archive / "games/later").exists()

"""What one release stored, every later one must open and play on."""

import gzip
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from pbem.store import database
from pbem.store.migrations import migrations
from pbem.testing import check_export
from pbem_trojan_war import TrojanWar
from tests.harness import Host

HERE = Path(__file__).parent


@pytest.mark.parametrize("stored", sorted((HERE / "hosts").iterdir()), ids=lambda path: path.name)
def test_a_stored_host_opens_and_plays_on(stored, tmp_path):
    folder = shutil.copytree(stored, tmp_path / "host")
    (folder / "pbem.db").write_bytes(gzip.decompress((folder / "pbem.db.gz").read_bytes()))
    with Host(folder) as host:
        host.pbem("verify")
        host.tick()
        before = {name: host.status(name)["turn"] for name in ("salamis", "troy")}
        for reply in sorted(folder.glob("*.eml")):
            host.deliver(reply.read_bytes())
        host.tick()
        for name, turn in before.items():
            assert host.game(name).turn == turn + 1
            host.play(1, name)
        host.pbem("archive")
        host.pbem("verify")


def test_a_game_of_the_first_release_keeps_its_edition_until_it_is_upgraded(tmp_path):
    folder = shutil.copytree(HERE / "hosts" / "0.1.0", tmp_path / "host")
    (folder / "pbem.db").write_bytes(gzip.decompress((folder / "pbem.db.gz").read_bytes()))
    with Host(folder) as host:
        host.tick()
        host.deliver((folder / "troy.eml").read_bytes())
        host.tick()
        host.pbem("upgrade", "troy", "--yes")
        host.tick()
        host.play(1, "troy")
        turns = host.store.turns.all(game="troy")
        assert [turn.version for turn in turns[-2:]] == [1, TrojanWar.spec.version]
        assert f"{len(turns)} records reproduced" in host.pbem("verify", "troy")


@pytest.mark.parametrize("file", sorted((HERE / "games").iterdir()), ids=lambda path: path.name)
def test_an_exported_game_still_replays(file):
    assert check_export(file) > 1


def test_the_upgrade_requeues_only_the_failed_reports_that_a_game_waits_for(tmp_path):
    path = tmp_path / "pbem.db"
    path.write_bytes(gzip.decompress((min((HERE / "hosts").iterdir()) / "pbem.db.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as old, old:
        (awaited,) = old.execute("select max(id) from outbox where purpose = 'report' and seat not null").fetchone()
        old.execute("update outbox set state = 'failed' where id = ?", [awaited])
        for change in ("position = position - 1", "person = person + 100", "purpose = 'answer'"):
            old.execute("create temp table twin as select * from outbox where id = ?", [awaited])
            old.execute(f"update twin set id = null, code = ?, {change}", [change])
            old.execute("insert into outbox select * from twin")
            old.execute("drop table twin")
    with closing(database.Store(path)) as store:
        assert store.outbox.count(id=awaited, state="queued") == 1
        assert store.outbox.count(state="failed") == 3


@pytest.fixture
def next_release(monkeypatch):
    def add(migration):
        monkeypatch.setattr(migrations, "_migrations", list(migrations._migrations))
        migrations()(migration)

    return add


def test_a_migration_backs_the_database_up_first(game, next_release):
    def add_column(db):
        db.table("games").add_column("motto", str)

    next_release(add_column)
    game.pbem("status")
    (backup,) = (game.folder / "backups").glob("*.db")
    with closing(sqlite3.connect(backup)) as old:
        assert [column[0] for column in old.execute("select * from games").description][-1] != "motto"
    assert "motto" in game.store.db.table("games").columns_dict and backup.stat().st_mode & 0o077 == 0


def test_a_database_from_a_newer_release_is_refused_untouched(game, next_release, monkeypatch):
    def from_the_future(db):
        db.table("future").insert({"a": 1})

    next_release(from_the_future)
    game.home.close()
    database.Store(game.home.database).close()
    monkeypatch.undo()
    before = game.home.database.read_bytes()
    for command in ("tick", "status"):
        assert "newer release" in game.pbem(command, code=1)
    assert game.home.database.read_bytes() == before

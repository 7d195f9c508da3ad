"""Opens, migrates and backs up a host's database."""

import sqlite3
import time
from contextlib import AbstractContextManager, closing
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from sqlite_utils import Database

from pbem.engine import Setup
from pbem.engine.ruleset import AnyRuleset
from pbem.engine.turn import digest, save
from pbem.store.migrations import migrations
from pbem.store.queries import Facts, Games, Inbox, Outbox, Places, Turns
from pbem.store.records import (
    Address,
    Arrival,
    Draft,
    Fact,
    Filing,
    Game,
    Mail,
    Note,
    Person,
    Place,
    Revision,
    Stoppage,
    StoredSetup,
    Tally,
    Turn,
    Watcher,
)
from pbem.store.rows import Damaged, Rows

if TYPE_CHECKING:
    from pbem.store.club import Club

StoreError = sqlite3.Error
"""The database itself failed, as when the disk is full. No mail or game is to blame."""

_KEPT_RULESETS = 16


class Unusable(Exception):
    """The file is not a database that this release can open."""


def is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def setup_id(setup: Setup) -> str:
    return digest(save(setup))


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        path.touch(0o600)
        self.db = db = Database(path, execute_plugins=False)
        try:
            self._migrate()
        except BaseException:
            self.close()
            raise
        self.facts = Facts(db, "facts", Fact, "name")
        self.people = Rows(db, "people", Person)
        self.addresses = Rows(db, "addresses", Address, "address")
        self.setups = Rows(db, "setups", StoredSetup)
        self.games = Games(db, "games", Game, "name")
        self.places = Places(db, "seats", Place, "game", "seat")
        self.watchers = Rows(db, "watchers", Watcher, "game", "person")
        self.drafts = Rows(db, "orders", Draft, "game", "seat")
        self.turns = Turns(db, "turns", Turn)
        self.log = Rows(db, "log", Note)
        self.inbox = Inbox(db, "inbox", Arrival)
        self.outbox = Outbox(db, "outbox", Mail)
        self.stoppages = Rows(db, "stoppages", Stoppage)
        self.tallies = Rows(db, "tallies", Tally, "what", "person")
        self.revisions = Rows(db, "revisions", Revision)
        self.filings = Rows(db, "filings", Filing, "arrival")
        self._rulesets: dict[tuple[str, str], AnyRuleset] = {}

    @cached_property
    def club(self) -> "Club":
        from pbem.store.club import Club  # An idle tick has no use for it.

        return Club(self.db, self.facts)

    def close(self) -> None:
        self.db.close()

    def atomic(self) -> AbstractContextManager[object]:
        """A transaction, or a savepoint within one. Writers keep out of each other's way by the host's lock."""
        return self.db.atomic()

    def person_at(self, address: str) -> Person | None:
        found = self.addresses.get(address)
        return self.people.get(found.person) if found else None

    def delete_game(self, name: str) -> None:
        """With all that hangs from it, but for its mail."""
        parts = (self.places, self.watchers, self.drafts, self.turns, self.log, self.revisions, self.filings)
        for rows in (*parts, self.club.seeks, self.club.tenures, self.club.results):
            rows.delete(game=name)
        self.games.delete(name=name)

    def keep_setup(self, setup: Setup) -> str:
        """Its id. Games that are set up alike share one copy."""
        id = setup_id(setup)
        if not self.setups.count(id=id):
            self.setups.put(StoredSetup(id, setup))
        return id

    def setup(self, id: str) -> Setup:
        stored = self.setups.get(id)
        if stored is None or setup_id(stored.setup) != id:
            raise Damaged("the game's copy of its options and data files is missing or altered")
        return stored.setup

    def ruleset(self, name: str, setup: str) -> AnyRuleset:
        from pbem.kit.registry import find_ruleset  # An idle tick has no use for package metadata.
        from pbem.kit.setups import bind

        if (name, setup) not in self._rulesets:
            if len(self._rulesets) >= _KEPT_RULESETS:
                del self._rulesets[next(iter(self._rulesets))]
            self._rulesets[name, setup] = bind(find_ruleset(name), self.setup(setup))
        return self._rulesets[name, setup]

    def back_up(self, target: Path | None = None, occasion: str = "backup") -> Path:
        """A consistent copy, even while a tick writes. By default it goes to backups/ beside the database."""
        if target is None:
            folder = self.path.parent / "backups"
            folder.mkdir(0o700, exist_ok=True)
            stem = f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}-{occasion}"
            target = folder / f"{stem}-{len(list(folder.glob(stem + '*'))) + 1}.db"
        partial = target.with_name(target.name + ".partial")
        partial.unlink(missing_ok=True)
        partial.touch(0o600)
        try:
            with closing(sqlite3.connect(partial)) as copy:
                self.db.conn.backup(copy)
                copy.execute("pragma journal_mode = delete")
            return partial.replace(target)
        finally:
            for ending in ("", "-journal", "-wal", "-shm"):
                Path(f"{partial}{ending}").unlink(missing_ok=True)

    def overwrite_with(self, other: "Store") -> None:
        other.db.conn.backup(self.db.conn)

    def is_sound(self) -> bool:
        return bool(self.db.execute("pragma quick_check").fetchone()[0] == "ok")

    def _migrate(self) -> None:
        try:
            applied = {migration.name for migration in migrations.applied(self.db)}
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname not in ("SQLITE_NOTADB", "SQLITE_CORRUPT"):
                raise
            raise Unusable(
                f"{self.path} is damaged, or is no database. Put a backup in its place with `pbem restore`."
            ) from error
        # Nothing is applied to an empty database, so there all are pending.
        with closing(Database(memory=True, execute_plugins=False)) as empty:
            known = {migration.name for migration in migrations.pending(empty)}
        if applied - known:
            raise Unusable(f"{self.path} was written by a newer release of pbem, and is untouched. Upgrade pbem.")
        if known - applied:
            if applied:
                self.back_up(occasion="upgrade")
            migrations.apply(self.db)
        if self.db.journal_mode != "wal":
            self.db.enable_wal()

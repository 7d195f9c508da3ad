"""A host folder: its config, database, lock and clock."""

import fcntl
import os
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pbem.host import bell
from pbem.host.config import Config, config_text, read_config
from pbem.referee.games.desk import Desk, House, Refusal
from pbem.referee.games.thoughts import Thoughts
from pbem.referee.games.timing import in_words
from pbem.store.database import Store
from pbem.store.records import DAY, HOUR

if TYPE_CHECKING:
    from pbem.referee.games.sitting import Sitting

Clock = Callable[[], float]

_LONGEST_HOLD = HOUR // 2


class Busy(Exception):
    """Another process holds the lock."""


class Home:
    def __init__(self, folder: Path, clock: Clock = time.time) -> None:
        self.folder = folder.expanduser().absolute()
        self.config_file = self.folder / "pbem.toml"
        self.database = self.folder / "pbem.db"
        self.clock = clock
        self.on_wait: Callable[[str], None] = lambda message: None
        self.thoughts: Thoughts | None = None
        """Set while a tick runs."""

    def create(self, config: Config) -> None:
        if self.config_file.exists():
            raise Refusal(f"{self.folder} is a host already. Edit {self.config_file}, or choose another --home.")
        self.folder.mkdir(parents=True, exist_ok=True)
        write_private(self.config_file, config_text(config).encode())
        self.since()

    @cached_property
    def config(self) -> Config:
        if not self.config_file.is_file():
            raise Refusal(
                f"{self.folder} is no host folder. Name one with --home or PBEM_HOME, or make one with: pbem init"
            )
        return read_config(self.config_file)

    @cached_property
    def house(self) -> House:
        return self.config.house

    @cached_property
    def store(self) -> Store:
        _ = self.config  # No database is made in a folder that is no host.
        return Store(self.database)

    @cached_property
    def cache(self) -> Path:
        """Private, for it holds pictures made for one player's eyes."""
        (folder := self.folder / "cache").mkdir(0o700, exist_ok=True)
        return folder

    @property
    def archive(self) -> Path:
        return self.path(self.config.archive_folder or "archive")

    def path(self, setting: str) -> Path:
        return self.folder / Path(setting).expanduser()

    def now(self) -> int:
        return int(self.clock())

    def since(self) -> int:
        """Mail older than the host is never read. The day's margin is for a server whose clock is behind."""
        since = self.store.facts.time("since")
        # One that lies in the future was set while the clock was ahead.
        if not 0 < since <= self.now() + HOUR:
            self.store.facts.set("since", since := self.now() - DAY)
        return since

    def desk(self, store: Store | None = None) -> Desk:
        return Desk(store or self.store, self.house, self.now(), self.thoughts)

    def transaction(self, store: Store | None = None) -> "AbstractContextManager[Sitting]":
        from pbem.referee.play.saving import transaction  # An idle tick changes no game.

        return transaction(self.desk(store))

    @contextmanager
    def locked(self, *, wait: bool = True) -> Iterator[None]:
        """All who write hold it. The system lets it go when a process dies."""
        _ = self.config
        lock = os.open(self.folder / "pbem.lock", os.O_RDWR | os.O_CREAT, 0o600)
        try:
            if not _take(lock):
                if not wait:
                    raise Busy
                self._wait_for(lock)
            with suppress(OSError):
                os.pwrite(lock, b"%-10d" % os.getpid(), 0)
            os.utime(lock, (self.now(), self.now()))
            yield
        finally:
            os.close(lock)
            is_command = self.thoughts is None
            if is_command:
                bell.ring(self.folder)

    @contextmanager
    def thinking(self) -> Iterator[bool]:
        """Whether no other tick is at its slow thinking, which goes on without the lock that writers hold."""
        lock = os.open(self.folder / "thinking.lock", os.O_RDWR | os.O_CREAT, 0o600)
        try:
            yield _take(lock)
        finally:
            os.close(lock)

    def stuck(self) -> str:
        """Says so if some process has held the lock for too long."""
        return self.lock_holder(_LONGEST_HOLD)

    def lock_holder(self, at_least: int = 0) -> str:
        """Who has held the lock for so long, and how to end that."""
        with suppress(FileNotFoundError), (self.folder / "pbem.lock").open() as lock:
            held = max(0, self.now() - int(os.fstat(lock.fileno()).st_mtime))
            if held >= at_least and not _take(lock.fileno()):
                pid = lock.read().strip()
                holds = f"{f'Process {pid}' if pid else 'A process'} has held the host's lock for {in_words(held)}"
                how = f" with `kill -KILL {pid}`" if pid else ""
                return f"{holds}, and no tick runs meanwhile. If it has stopped, end it{how}, which loses nothing."
        return ""

    def _wait_for(self, lock: int) -> None:
        if stuck := self.stuck():
            raise Refusal(stuck)
        pid = os.pread(lock, 10, 0).decode(errors="replace").strip() or "unknown"
        patience = self.config.timeout
        self.on_wait(f"A tick or another command is at work (process {pid}). Waiting for it, up to {patience} s...")
        until = time.monotonic() + patience
        while time.monotonic() < until:
            time.sleep(0.1)
            if _take(lock):
                return
        raise Refusal(f"Nothing was changed. {self.lock_holder() or 'Try again.'}")

    def close(self) -> None:
        if "store" in vars(self):
            vars(self).pop("store").close()


def _take(lock: int) -> bool:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def write_private(path: Path, data: bytes) -> None:
    path.touch(0o600)
    path.chmod(0o600)
    path.write_bytes(data)

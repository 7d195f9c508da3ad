"""A host has at most one listener. It holds a lock of its own, which the system lets go when it dies."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pbem.host.home import Home
from pbem.referee.games.desk import Refusal

_LOCK = "listener.lock"
# `status` and `doctor` hold the lock for an instant when they look.
_TRIES = 5


@contextmanager
def sole_listener(home: Home) -> Iterator[None]:
    _ = home.config  # Nothing is made in a folder that is no host.
    lock = os.open(home.folder / _LOCK, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        for _ in range(_TRIES):
            with suppress(BlockingIOError):
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            time.sleep(0.05)
        else:
            raise Refusal(f"{in_words(home)} One is enough, so stop that one first.")
        with suppress(OSError):  # A full disk is for the tick to tell of.
            os.pwrite(lock, b"%-10d" % os.getpid(), 0)
        yield
    finally:
        os.close(lock)


def listener_of(home: Home) -> str | None:
    """Its process id, if one runs."""
    with suppress(FileNotFoundError), (home.folder / _LOCK).open() as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return lock.read().strip() or "unknown"
    return None


def in_words(home: Home) -> str:
    if process := listener_of(home):
        return f"A listener runs (process {process})."
    return "No listener runs (pbem listen), so mail waits for the next `pbem tick`."

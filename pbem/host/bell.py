"""A command that has changed something wakes the listener through a named pipe, so that its mail goes out at once."""

import os
from contextlib import suppress
from pathlib import Path

_PIPE = "listener.bell"


def ring(folder: Path) -> None:
    """Nothing happens if nobody listens."""
    with suppress(OSError):
        pipe = os.open(folder / _PIPE, os.O_WRONLY | os.O_NONBLOCK)
        try:
            os.write(pipe, b"!")
        finally:
            os.close(pipe)


class Bell:
    def __init__(self, folder: Path) -> None:
        self._path = folder / _PIPE
        self._path.unlink(missing_ok=True)
        os.mkfifo(self._path, 0o600)
        # Opened for writing too, or it would seem to ring for ever once a ringer had gone.
        self.pipe = os.open(self._path, os.O_RDWR | os.O_NONBLOCK)

    def has_rung(self) -> bool:
        """Since the last call."""
        try:
            return bool(os.read(self.pipe, 1 << 16))
        except BlockingIOError:
            return False

    def close(self) -> None:
        self._path.unlink(missing_ok=True)
        os.close(self.pipe)

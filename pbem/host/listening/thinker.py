"""Has a child process do the listener's slow thinking, so that mail is answered meanwhile.

The child writes nothing to the host. It hands back its thoughts and rings the bell, and the next tick finds them known.
A thread would not do: it would take turns with the tick for the interpreter.
"""

import os
import pickle
import select
import signal
from collections.abc import Hashable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, NoReturn

from pbem.host import bell
from pbem.host.garbage import seldom_collected
from pbem.host.home import Home
from pbem.referee.games.thoughts import Thought, Thoughts

_LONGEST_THINKING = 600
_STANDARD_STREAMS = (0, 1, 2)


class _Child(NamedTuple):
    process: int
    answer: int
    """The pipe from it."""


class Thinker:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._known: dict[Hashable, Sequence[str]] = {}
        self._child: _Child | None = None
        self._has_failed = False

    def thoughts(self) -> Thoughts | None:
        """For the next tick. None if the child failed: that tick thinks for itself, and so meets the fault."""
        return None if self._has_failed else Thoughts(self._known)

    def take_on(self, thoughts: Thoughts | None) -> None:
        """What a tick has left unthought. While the child is busy, a later tick will ask again."""
        self._has_failed = False
        if not (thoughts and thoughts.wanted):
            self._known.clear()
        elif not self._child:
            try:
                self._child = _start(self._home, thoughts.wanted)
            except OSError:
                self._has_failed = True

    def has_finished(self) -> bool:
        """Since the last call."""
        child = self._child
        if not (child and select.select([child.answer], [], [], 0)[0]):
            return False
        self._child = None
        with os.fdopen(child.answer, "rb") as pipe:
            answer = pipe.read()
        _, status = os.waitpid(child.process, 0)
        self._has_failed = status != 0
        if not self._has_failed:
            self._known |= pickle.loads(answer)
        return True

    def close(self) -> None:
        if child := self._child:
            self._child = None
            os.kill(child.process, signal.SIGKILL)
            os.waitpid(child.process, 0)
            os.close(child.answer)


def _start(home: Home, wanted: dict[Hashable, Thought]) -> _Child:
    reading, writing = os.pipe()
    try:
        if (process := os.fork()) == 0:
            _think(home, wanted, writing)
    except OSError:
        os.close(reading)
        raise
    finally:
        os.close(writing)
    return _Child(process, reading)


def _think(home: Home, wanted: dict[Hashable, Thought], answer: int) -> NoReturn:
    status = 1
    try:
        _leave_the_listener(keep=answer)
        signal.alarm(_LONGEST_THINKING)
        with home.thinking(), seldom_collected():  # Cron's tick then leaves the thinking to us.
            known = {key: thought() for key, thought in wanted.items()}
        with os.fdopen(answer, "wb") as pipe:
            pickle.dump(known, pipe)
        status = 0
    finally:
        bell.ring(home.folder)
        os._exit(status)


def _leave_the_listener(keep: int) -> None:
    """Its lock and connections must end with it, even if it is killed and the child lives on."""
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGALRM):
        signal.signal(number, signal.SIG_DFL)
    for file in {int(path.name) for path in Path("/dev/fd").iterdir()} - {*_STANDARD_STREAMS, keep}:
        with suppress(OSError):  # The listing's own file is closed already.
            os.close(file)

"""Keeps a watch on the mailbox, and connects again whenever it is cut off."""

import select
from collections.abc import Callable

from pbem.host.home import Home
from pbem.host.listening.backoff import CRON_GAP, Backoff
from pbem.host.transports import mailbox_of
from pbem.mail.moving.transport import TransportError, Watch

_FIRST_WAIT = 1
# A server that lets us in and hangs up at once must be given ever more time too.
_STEADY_AFTER = 60


class Ear:
    def __init__(self, home: Home, say: Callable[[str], None]) -> None:
        self._home, self._say = home, say
        self._watch: Watch | None = None
        self._backoff = Backoff(_FIRST_WAIT)
        self._tried = self._next_try = home.clock()
        self._was_cut_off = False

    def wait(self, seconds: float, bell: int) -> bool:
        """True if mail may have come, as it may have while there was no connection."""
        try:
            if self._watch:
                return self._watch.wait(seconds, bell)
            if 0 < (left := self._next_try - self._home.clock()) <= CRON_GAP:
                select.select([bell], [], [], min(seconds, left))
                return False
            self._connect()
        except (TransportError, OSError) as error:
            self._cut_off(error)
            return False
        return True

    def renew(self) -> None:
        try:
            if self._watch:
                self._watch.renew()
        except TransportError as error:
            self._cut_off(error)

    def close(self) -> None:
        if self._watch:
            self._watch.close()
        self._watch = None

    def _connect(self) -> None:
        self._tried = self._home.clock()
        self._watch = mailbox_of(self._home).watch()
        if self._was_cut_off:
            self._say("Listening again.")

    def _cut_off(self, error: Exception) -> None:
        now = self._home.clock()
        if self._watch and now - self._tried >= _STEADY_AFTER:
            self._backoff.reset()
        self.close()
        wait = self._backoff.longer()
        self._next_try, self._was_cut_off = now + wait, True
        self._say(f"Not listening, and trying again in {wait:.0f} s. {error}")

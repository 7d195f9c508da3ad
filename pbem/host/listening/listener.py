"""When the listener ticks: on mail, when work falls due, after a command, and as often as cron.

Each tick opens the host afresh, just as cron's does, so that it sees a restored or upgraded database.
"""

import time
from collections.abc import Callable
from contextlib import closing

from pbem.host.bell import Bell
from pbem.host.home import Busy, Home
from pbem.host.listening import agenda, memory
from pbem.host.listening.backoff import CRON_GAP, Backoff
from pbem.host.listening.ear import Ear
from pbem.host.listening.installation import Installation
from pbem.host.listening.thinker import Thinker
from pbem.host.steps import alarm
from pbem.host.tick import Tick
from pbem.mail.moving.files import file_stamp
from pbem.referee.games.desk import Refusal
from pbem.store.database import StoreError, Unusable
from pbem.store.rows import Damaged

# Between looks at the config and the clock. Waking much more often would cost more than all the idle ticks.
_GLANCE = 15
_FIRST_RETRY = 5
# Longer than a waiting command sleeps between its tries for the lock, so that a flood of mail can't shut it out.
_BETWEEN_TICKS = 0.25


class Upgraded(Exception):
    """Only a new process can go on."""


class Listener:
    def __init__(self, home: Home, say: Callable[[str], None]) -> None:
        """Raises Refusal if the config is broken, as there are no earlier settings to go on with."""
        self._home, self._say = home, say
        self._config_seen = file_stamp(home.config_file)
        self.config = home.config
        self._config_fault = ""
        self._installation = Installation()
        self._ear = Ear(home, say)
        self._bell = Bell(home.folder)
        self._thinker = Thinker(home)
        self._retries = Backoff(_FIRST_RETRY)
        self._is_wanted = True
        self._ticked = self._due = home.clock()
        self._lock_is_left_until = 0.0

    def wait(self, seconds: float = _GLANCE) -> bool:
        """Waits for at most about that long. True if it is time to tick."""
        home = self._home
        seconds = 0 if self._is_wanted else max(0, min(seconds, self._due - home.clock()))
        has_mail = self._ear.wait(seconds, self._bell.pipe)
        if file_stamp(home.config_file) != self._config_seen:
            self._read_config()
        is_due = not self._ticked <= home.clock() < self._due  # The clock may also have been set back.
        has_rung = self._bell.has_rung()  # Before asking the thinker, who rings once its answer is there.
        if self._thinker.has_finished() or has_rung or has_mail or is_due:
            self._is_wanted = True
        if self._is_wanted:
            time.sleep(max(0, self._lock_is_left_until - time.monotonic()))
            if self._installation.has_changed():
                raise Upgraded("pbem, a ruleset or a library has changed on the disk.")
            self._ear.renew()
        return self._is_wanted

    def tick(self, after_step: Callable[[str], None] = lambda step: None) -> Tick | None:
        """None if someone else holds the lock. He may have fetched before our mail came, so the tick stays wanted."""
        with closing(self._opened()) as home:
            tick = Tick(home, after_step=after_step, config_fault=self._config_fault)
            began, thoughts = home.now(), self._thinker.thoughts()
            try:
                tick.run(thoughts)
            except Busy:
                return None
            except Exception as error:  # Cron would mail this, but nobody reads a service's log.
                alarm.sound(tick, f"The tick met a bug ({type(error).__name__}: {error}). To see where, run: pbem tick")
            finally:
                self._lock_is_left_until = time.monotonic() + _BETWEEN_TICKS
            self._is_wanted, self._ticked = False, began
            self._due = self._next_tick(tick, began)
        if tick.done["sent"]:
            memory.give_back()
        self._thinker.take_on(thoughts)  # Only now, as an open database must not cross a fork.
        return tick

    def close(self) -> None:
        self._thinker.close()
        self._ear.close()
        self._bell.close()

    def _opened(self) -> Home:
        home = Home(self._home.folder, self._home.clock)
        home.config = self.config
        return home

    def _read_config(self) -> None:
        file = self._home.config_file
        self._config_seen, self._is_wanted = file_stamp(file), True
        try:
            self.config = Home(self._home.folder).config
        except (Refusal, OSError) as error:
            reason = str(error).rstrip(".") if file.exists() else f"{file} is gone"
            reason += "" if reason.endswith("?") else "."
            self._config_fault = f"{reason} The listener keeps its earlier settings, but no other command can run."
            return
        self._config_fault = ""
        self._ear.close()
        self._ear = Ear(self._opened(), self._say)
        self._ear.wait(0, self._bell.pipe)
        self._say(f"Read {file} again.")

    def _next_tick(self, tick: Tick, began: int) -> float:
        home, due, is_unfinished = tick.home, float(began + CRON_GAP), bool(tick.failures)
        try:
            due = min(due, agenda.next_work(home, began))
            is_unfinished |= agenda.is_work_left(home, began)
        except (Unusable, StoreError, Damaged, OSError) as error:  # The tick has met it too, and sounded the alarm.
            if isinstance(error, Unusable) and not error.__cause__:
                raise Upgraded(str(error)) from error
        if not is_unfinished or tick.done["played"] or tick.done["sent"]:
            self._retries.reset()
        return min(due, home.clock() + self._retries.longer()) if is_unfinished else due

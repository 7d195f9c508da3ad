"""The tick: fetch, handle, play, look, club, send, archive, back up, tell, think.

Any step may be the last, and the next tick goes on.
Each step imports what it needs only when it has work, which keeps an idle tick cheap.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from pbem.host.garbage import seldom_collected
from pbem.host.home import Busy
from pbem.host.steps import alarm
from pbem.host.steps.attempts import attempt, count_death
from pbem.host.steps.fetching import fetch
from pbem.host.steps.progress import Progress
from pbem.referee.games import stoppages
from pbem.referee.games.desk import Refusal
from pbem.referee.games.thoughts import Thoughts
from pbem.store.database import StoreError, Unusable
from pbem.store.queries import CLUB_DUE
from pbem.store.records import DAY, HOUR, Trouble
from pbem.store.rows import Damaged

_ROUNDS_OF_THOUGHT = 6
"""Enough for advice and its reasons, and then the computer's turn."""

# Short of an hour, so that what a look finds is told within one.
_BETWEEN_LOOKS = HOUR * 3 // 4


class Tick(Progress):
    @seldom_collected()
    def run(self, callers_thoughts: Thoughts | None = None) -> "Tick":
        """Raises Busy while another tick is at work. A caller who brings thoughts works out those that are wanted."""
        home = self.home
        config = home.config
        home.thoughts = thoughts = callers_thoughts or Thoughts()
        try:
            with home.locked(wait=False):
                count_death(self)
                if self.config_fault:
                    self.stopped(Trouble.CONFIG, "", self.config_fault)
                for step in (self._fetch, self._handle, self._play, self._look):
                    step()
                self._give_out()
                self._back_up()
                self._tell()
                if not self.failures:
                    home.store.facts.set("good tick", home.now())
                alarm.clear(home)
            if not callers_thoughts:
                self._think(thoughts)
        except Busy:
            if not (stuck := home.stuck()):
                raise
            alarm.sound(self, stuck)
        except (Unusable, Damaged) as error:
            from pbem.host.damage import explained

            alarm.sound(self, explained(home, error))
        except (StoreError, OSError) as error:
            alarm.sound(self, f"The tick stopped ({error}). Nothing is lost. Check the disk and its free space.")
        finally:
            home.thoughts = None
        if config.heartbeat_command and not self.failures:
            alarm.run_setting(self, "heartbeat_command", config.heartbeat_command)
        return self

    def _think(self, thoughts: Thoughts) -> None:
        """All other mail has gone out. What is left undone here is found again by the next tick."""
        for _ in range(_ROUNDS_OF_THOUGHT):
            if not thoughts.games:
                return
            with self.home.thinking() as alone:
                if not alone:
                    return
                thoughts.work_out()
            try:
                with self.home.locked():
                    count_death(self)
                    self._handle()
                    self._play()
                    self._give_out()
                    self._tell()
            except Refusal:  # Another tick or a command has kept the lock.
                return

    def _is_put_off(self, game: str | None) -> bool:
        return bool(self.home.thoughts and game in self.home.thoughts.games)

    def _fetch(self) -> None:
        attempt(self, "fetching mail", partial(fetch, self), stoppages.EVERY_GAME)
        if self.read_until is None and not self.failures:
            self.failures.append("No mail could be fetched. For the reason, run: pbem status")

    def _handle(self) -> None:
        for id in self.home.store.inbox.waiting():
            from pbem.host.steps.handling import handle

            handle(self, id)
            if not self._waits(id):
                self.did("handled")

    def _waits(self, id: int) -> bool:
        thoughts = self.home.thoughts
        return bool(thoughts and thoughts.games) and id in self.home.store.inbox.waiting()

    def _play(self) -> None:
        for name in self.home.store.games.due(self.read_until or 0):
            from pbem.host.steps.playing import advance

            if not self._is_put_off(name):
                attempt(self, f"playing {name}", partial(advance, self, name, self.read_until), name)

    def _give_out(self) -> None:
        with self._club():
            self._send()
            self._archive()

    def _look(self) -> None:
        """Nothing else reads a game until it is due, which may be days away."""
        store, now = self.home.store, self.home.now()
        if not 0 <= now - store.facts.time("looked") < _BETWEEN_LOOKS:
            attempt(self, "looking for damage", self._look_for_damage)
            store.facts.set("looked", now)

    def _look_for_damage(self) -> None:
        for name in self.home.store.games.unfinished():
            if stoppages.is_damaged(self.home.store, name):
                self.found_damaged(name)

    @contextmanager
    def _club(self) -> Iterator[None]:
        """Its mails go out with the rest, and its pages are written last."""
        if not 0 < self.home.store.facts.time(CLUB_DUE) <= self.home.now():
            yield
            return
        from pbem.host.steps import club

        club.run(self)
        yield
        club.finish(self)

    def _send(self, only: list[int] | None = None) -> None:
        queue = self.home.store.outbox.sendable(self.home.now())
        # The report that is being thought about will take the place of these.
        queue = [mail for mail in queue if not (mail.folds and self._is_put_off(mail.game))]
        if queue := [mail for mail in queue if only is None or mail.id in only]:
            from pbem.host.steps.sending import send_all

            send_all(self, queue)

    def _archive(self) -> None:
        store = self.home.store
        marked = store.games.unarchived()
        for stoppage in store.stoppages.all(ended=None, trouble=Trouble.ARCHIVE):
            if stoppage.about in marked or not stoppages.resting(self.home.desk(), stoppage):
                store.games.mark(stoppage.about)
                marked.append(stoppage.about)
        if marked:
            from pbem.host.steps.publishing import publish

            attempt(self, "writing the archive", lambda: self.warnings.extend(publish(self.home)))
            self.did("archived")

    def _back_up(self) -> None:
        home = self.home
        last = home.store.facts.time("backed up")
        has_first_game = not last and home.store.games.count()
        if has_first_game or (last or home.since() + DAY) // DAY != home.now() // DAY:
            from pbem.host.steps.backups import back_up

            attempt(self, "the daily backup", partial(back_up, self))

    def _tell(self) -> None:
        if unended := self.home.store.stoppages.all(ended=None):
            from pbem.host.steps import telling

            standing = telling.review(self, unended)
            mails = telling.write(self.home.desk(), standing)
            if mails and not stoppages.find(self.home.store, Trouble.SENDING, ""):
                self._send(only=mails)
            telling.alert(self, standing)
            telling.fail_if_untold(self, standing)

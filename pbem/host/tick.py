"""The tick: fetch, handle, play, send, archive. Any step may be the last, and the next tick goes on from there.

Each step imports what it needs only when it has work, which keeps an idle tick cheap.
"""

import subprocess
from contextlib import suppress

from pbem.host.steps.fetching import fetch
from pbem.host.steps.progress import Progress
from pbem.host.transports import run_command
from pbem.store.database import StoreError
from pbem.store.records import HOUR

_BETWEEN_ALERTS = 6 * HOUR


class Tick(Progress):
    def run(self) -> "Tick":
        """Raises Busy while another tick is at work."""
        with self.home.locked(wait=False):
            try:
                for step in (self._fetch, self._handle, self._play, self._send, self._archive):
                    step()
                self.home.store.facts.set("failure", " ".join(self.failures))
                if not self.failures:
                    self.home.store.facts.set("good tick", self.home.now())
            except (StoreError, OSError) as error:
                self.failures.append(f"The tick stopped ({error}). Nothing is lost. Check the disk and its free space.")
            self._alert()
        return self

    def _fetch(self) -> None:
        fetch(self)

    def _handle(self) -> None:
        for id in self.home.store.inbox.waiting():
            from pbem.host.steps.handling import handle

            handle(self, id)
            self.did("handled")

    def _play(self) -> None:
        for name in self.home.store.games.due(self.read_until or 0):
            from pbem.host.steps.playing import advance

            advance(self, name, self.read_until)

    def _send(self) -> None:
        if ids := self.home.store.outbox.sendable(self.home.now()):
            from pbem.host.steps.sending import send_all

            send_all(self, ids)

    def _archive(self) -> None:
        if self.home.store.games.unarchived():
            from pbem.host.steps.publishing import publish

            self.warnings += publish(self.home)
            self.did("archived")

    def _alert(self) -> None:
        """The time of the last alert is kept in a file, because the database may be what failed."""
        home, mark = self.home, self.home.folder / "alerted"
        if not self.failures:
            mark.unlink(missing_ok=True)
            return
        with suppress(OSError, ValueError):
            if 0 <= home.now() - int(mark.read_text()) < _BETWEEN_ALERTS:
                return
        if home.config.alert_command:
            try:
                run_command(home, home.config.alert_command, "\n".join(self.failures) + "\n").check_returncode()
                mark.write_text(str(home.now()))
            except (subprocess.SubprocessError, OSError):
                self.warnings.append("alert_command failed too. Try it by hand in a shell.")

"""The tick: fetch, handle, play, send, archive. Any step may be the last, and the next tick goes on from there.

Each step imports what it needs only when it has work, which keeps an idle tick cheap.
"""

import subprocess
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from pbem.host.home import Home
from pbem.host.transports import mailbox_of, run_command
from pbem.mail.moving.transport import Batch, TransportError
from pbem.store.database import StoreError
from pbem.store.records import HOUR, Arrival

_SHORTEST_OUTAGE = HOUR // 2
_BETWEEN_ALERTS = 6 * HOUR


@dataclass
class Tick:
    home: Home
    done: Counter[str] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)
    """Mail or the disk is broken, so the moderator can't be told by mail."""
    warnings: list[str] = field(default_factory=list)
    read_until: int | None = None
    """All mail that arrived by this time is in the inbox. None if the fetch failed."""
    after_step: Callable[[str], None] = lambda step: None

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

    def did(self, step: str, count: int = 1) -> None:
        self.done[step] += count
        self.after_step(step)

    def _fetch(self) -> None:
        home, facts = self.home, self.home.store.facts
        began = home.now()
        try:
            for batch in mailbox_of(home).fetch(facts.text("cursor"), home.since()):
                self._store(batch)
        except TransportError as error:
            self.failures.append(str(error))
            facts.set("usual gap", 0)
            return
        self.read_until = began
        gap = began - (facts.time("fetched") or began)
        # Measured against the gap before, so that a host which ticks once a day is not always in an outage.
        if gap > max(_SHORTEST_OUTAGE, 3 * facts.time("usual gap")) or gap < -_SHORTEST_OUTAGE:
            from pbem.referee.play.clock import forgive_outage

            forgive_outage(home.desk(), gap)
            home.store.outbox.retry_now()
        with home.store.atomic():
            facts.set("fetched", began)
            facts.set("usual gap", max(gap, 0))

    def _store(self, batch: Batch) -> None:
        from pbem.mail.reading.headers import fingerprint

        inbox, stored = self.home.store.inbox, 0
        with self.home.store.atomic():
            for mail in batch.mails:
                if not inbox.count(fingerprint=(mark := fingerprint(mail.raw))):
                    stored += 1
                    arrived = min(mail.arrived, self.home.now())
                    inbox.put(
                        Arrival(fingerprint=mark, arrived=arrived, raw=mail.raw, junk=mail.junk, too_big=mail.too_big)
                    )
            self.home.store.facts.set("cursor", batch.cursor)
        self.did("fetched", stored)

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

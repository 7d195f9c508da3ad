"""The tables that are asked more than equalities. Each query of an idle tick is answered from an index."""

from pbem.store.records import Arrival, Delivery, Fact, Game, Handling, Mail, Purpose, Turn
from pbem.store.rows import Rows


class Facts(Rows[Fact]):
    def text(self, name: str) -> str:
        fact = self.get(name)
        return fact.value if fact else ""

    def time(self, name: str) -> int:
        return int(self.text(name) or 0)

    def set(self, name: str, value: str | int) -> None:
        self.put(Fact(name, str(value)))


class Games(Rows[Game]):
    def names(self) -> list[str]:
        return self._column("name", "1", order="name")

    def due(self, now: int) -> list[str]:
        return self._column("name", "due <= ?", now, order="due")

    def timed(self) -> list[str]:
        return self._column("name", "deadline is not null")

    def unmark(self, name: str) -> None:
        self._db.execute("update games set archive_from = null where name = ?", [name])

    def unarchived(self) -> list[str]:
        return self._column("name", "archive_from >= 0", order="archive_from")


class Turns(Rows[Turn]):
    def numbered(self, game: str, number: int) -> Turn | None:
        return self.first(game=game, superseded=False, number=number)

    def supersede(self, game: str, first: int) -> None:
        self._db.execute("update turns set superseded = 1 where game = ? and number >= ?", [game, first])


class Inbox(Rows[Arrival]):
    def waiting(self) -> list[int]:
        return self._column("id", "state = ?", Handling.NEW.value, order="arrived, id")

    def overtaken(self, arrival: Arrival) -> bool:
        """A later mail from the same sender has been handled, as can happen when one is retried."""
        later = "state = ? and arrived >= ? and id > ? and sender = ?"
        return bool(self._column("id", later, Handling.DONE.value, arrival.arrived, arrival.id, arrival.sender))


class Outbox(Rows[Mail]):
    def sendable(self, now: int) -> list[int]:
        """Oldest first, but one that keeps breaking the connection must not block the rest."""
        return self._column("id", "state = ? and next_try <= ?", Delivery.QUEUED.value, now, order="attempts > 2, id")

    def sent_since(self, time: int) -> int:
        return len(self._column("id", "sent > ?", time, order="sent"))

    def written_since(self, purpose: Purpose, time: int) -> int:
        return len(self._column("id", "purpose = ? and created > ?", purpose.value, time))

    def since_last_report(self, person: int, purpose: Purpose, time: int) -> int:
        """How many mails of this purpose he has been written since `time` and since his last report."""
        recent = self._column("purpose", "person = ? and created > ? and state != 'cancelled'", person, time)
        recent.reverse()
        end = recent.index(Purpose.REPORT) if Purpose.REPORT in recent else len(recent)
        return recent[:end].count(purpose)

    def retry_now(self) -> None:
        self._db.execute("update outbox set next_try = 0 where state = ?", [Delivery.QUEUED.value])

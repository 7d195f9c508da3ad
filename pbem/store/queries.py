"""The tables that are asked more than equalities. Each query of an idle tick is answered from an index."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from pbem.store.letter import packed, unpacked
from pbem.store.records import DAY, HOUR, Arrival, Delivery, Fact, Game, Handling, Mail, Phase, Place, Purpose, Turn
from pbem.store.rows import Rows

CLUB_DUE = "club due"
"""The fact that says when a tick must next attend to the club. 0 is never."""


class Facts(Rows[Fact]):
    def text(self, name: str) -> str:
        return "".join(self._column("coalesce(value, '')", "name = ?", name))

    def time(self, name: str) -> int:
        return int(self.text(name) or 0)

    def set(self, name: str, value: str | int) -> None:
        """Not by `put`, which would cost an idle tick the reading of the record's types."""
        self._db.execute("insert or replace into facts (name, value) values (?, ?)", [name, str(value)])


class Games(Rows[Game]):
    def names(self) -> list[str]:
        return self._column("name", "1", order="name")

    def due(self, now: int) -> list[str]:
        return self._column("name", "due <= ?", now, order="due")

    def next_due(self, after: int) -> int | None:
        time: int | None = self._db.execute("select min(due) from games where due > ?", [after]).fetchone()[0]
        return time

    def timed(self) -> list[str]:
        return self._column("name", "deadline is not null")

    def running(self) -> list[str]:
        return self._column("name", "phase = ?", Phase.RUNNING.value)

    def unfinished(self) -> list[str]:
        return self._column("name", "phase is not ?", Phase.OVER.value)

    def people_in(self, name: str) -> list[int]:
        """Its players and watchers, without reading rows that may be damaged."""
        players = "select person from seats where game = ? and accepted and not resigned and person is not null"
        sql = f"{players} union select person from watchers where game = ?"
        return [id for (id,) in self._db.execute(sql, [name, name])]

    def unfinished_of(self, person: int) -> list[str]:
        """Those that he plays or watches."""
        played = "select game from seats where person = ? and not resigned"
        his = f"name in ({played} union select game from watchers where person = ?) and phase != ?"
        return self._column("name", his, person, person, Phase.OVER.value)

    def players(self) -> list[int]:
        """Those who have a seat in a game that is not over."""
        seated = "select distinct person from seats join games on name = game where accepted and not resigned"
        return [id for (id,) in self._db.execute(f"{seated} and person is not null and phase != ?", [Phase.OVER.value])]

    def refresh_pages_of(self, person: int) -> None:
        """Marks the front page of each of his games."""
        his = "name in (select game from seats where person = ?) and archive_from is null and phase != ?"
        self._db.execute(f"update games set archive_from = turn + 1 where {his}", [person, Phase.FORMING.value])

    def rulesets_in_play(self) -> list[str]:
        return self._column("distinct ruleset", "phase != ?", Phase.OVER.value, order="ruleset")

    def mark(self, name: str) -> None:
        self._db.execute("update games set archive_from = 0 where name = ?", [name])

    def unmark(self, name: str) -> None:
        self._db.execute("update games set archive_from = null where name = ?", [name])

    def unarchived(self) -> list[str]:
        return self._column("name", "archive_from >= 0", order="archive_from")


class Turns(Rows[Turn]):
    def numbered(self, game: str, number: int) -> Turn | None:
        return self.first(game=game, superseded=False, number=number)

    def standing(self, game: str) -> list[int]:
        """The ids of those that are not superseded."""
        return self._column("id", "game = ? and not superseded", game, order="number")

    def reinstate(self, game: str, ids: Sequence[int]) -> None:
        self.supersede(game, 0)
        for id in ids:
            self._db.execute("update turns set superseded = 0 where id = ?", [id])

    def played_by(self, game: str, time: int) -> int:
        """The number of the last turn to have been played by then."""
        return max(self._column("number", "game = ? and played <= ?", game, time, order="id")[-1:], default=0)

    def last_played(self, game: str) -> int:
        return max(self._column("played", "game = ? and not superseded", game), default=0)

    def supersede(self, game: str, first: int) -> None:
        self._db.execute("update turns set superseded = 1 where game = ? and number >= ?", [game, first])


class Inbox(Rows[Arrival]):
    def waiting(self) -> list[int]:
        return self._column("id", "state = ?", Handling.NEW.value, order="arrived, id")

    def matching(self, game: str | None, turn: int | None, senders: Sequence[str]) -> list[int]:
        """The ids of those about that game and turn, and from those addresses. What is not given may be anything."""
        filed = "id in (select arrival from filings where game = ? and turn = coalesce(?, turn))"
        where = [filed] if game else ["1"]
        where += [f"sender in ({', '.join('?' * len(senders))})"] if senders else []
        return self._column("id", " and ".join(where), *((game, turn) if game else ()), *senders)

    def set_aside(self, id: int, sender: str, remark: str) -> None:
        """Without reading the row, which may be what is wrong."""
        self._db.table("inbox").update(id, {"state": Handling.FAILED.value, "sender": sender, "remark": remark})

    def sender_of(self, id: int) -> str:
        return "".join(self._column("sender", "id = ?", id))

    def overtaken(self, arrival: Arrival) -> bool:
        """A later mail from the same sender has been handled, as can happen when one is retried."""
        later = "state = ? and arrived >= ? and id > ? and sender = ?"
        return bool(self._column("id", later, Handling.DONE.value, arrival.arrived, arrival.id, arrival.sender))


class Queued(NamedTuple):
    id: int
    purpose: str
    person: int | None
    game: str | None
    folds: bool


_QUEUED_COLUMNS = ", ".join(Queued._fields)


def _past_day(now: int) -> tuple[int, int]:
    """A time far past `now` was stamped while the clock was ahead, and does not count."""
    return now - DAY + 1, now + HOUR


class Places(Rows[Place]):
    def seats_by_person(self, game: str) -> dict[int, str]:
        """Of those who play. It reads plain columns alone, so that they can be told when the rest is damaged."""
        sql = "select person, seat from seats where game = ? and person and accepted and not resigned order by rowid"
        return dict(self._db.execute(sql, [game]).fetchall())


class Outbox(Rows[Mail]):
    def _row(self, record: Mail, fields: Iterable[str]) -> dict[str, Any]:
        return super()._row(replace(record, letter=record.letter and packed(record.letter)), fields)

    def _record(self, row: Sequence[Any]) -> Mail:
        mail = super()._record(row)
        mail.letter = mail.letter and unpacked(mail.letter)
        return mail

    def sendable(self, now: int) -> list[Queued]:
        """Oldest first, but one that keeps breaking the connection must not block the rest."""
        sql = f"select {_QUEUED_COLUMNS} from outbox where state = ? and next_try <= ? order by attempts > 2, id"
        return [Queued(*row) for row in self._db.execute(sql, [Delivery.QUEUED.value, now])]

    def next_try(self, after: int) -> int | None:
        return min(self._column("next_try", "state = ? and next_try > ?", Delivery.QUEUED.value, after), default=None)

    def put_off(self) -> list[Queued]:
        """Those that a server has refused for the time being."""
        sql = f"select {_QUEUED_COLUMNS} from outbox where state = ? and error != '' order by id"
        return [Queued(*row) for row in self._db.execute(sql, [Delivery.QUEUED.value])]

    def reported_to(self, game: str, seat: str) -> list[tuple[int, int]]:
        """To whom each of a seat's reports was written, and when."""
        sql = "select person, created from outbox where game = ? and seat = ? and purpose = ? order by id"
        return list(self._db.execute(sql, [game, seat, Purpose.REPORT.value]))

    def stuck(self, address: str) -> bool:
        """A mail to the address was put off, or could not be written."""
        unsent = "state in ('queued', 'failed') and error != '' and not refused and purpose != ? and [to] = ?"
        return bool(self._column("id", unsent, Purpose.STOPPAGE.value, address))

    def sent_today(self, now: int) -> int:
        return len(self._column("id", "sent between ? and ?", *_past_day(now), order="sent"))

    def written_today(self, purpose: Purpose, now: int) -> int:
        return len(self._column("id", "purpose = ? and created between ? and ?", purpose.value, *_past_day(now)))

    def since_last_report(self, person: int, purpose: Purpose, now: int) -> int:
        """How many mails of this purpose he has been written in the past day, and since his last report."""
        his = "person = ? and created between ? and ? and state != 'cancelled'"
        recent = self._column("purpose", his, person, *_past_day(now))
        recent.reverse()
        end = recent.index(Purpose.REPORT) if Purpose.REPORT in recent else len(recent)
        return recent[:end].count(purpose)

    def retry_now(self) -> None:
        self._db.execute("update outbox set next_try = 0 where state = ?", [Delivery.QUEUED.value])

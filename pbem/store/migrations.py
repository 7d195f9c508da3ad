"""The schema. A released migration is never edited: add another."""

from typing import Any

from sqlite_utils import Database, Migrations

migrations = Migrations("pbem")


def _create(
    db: Database, name: str, pk: str | tuple[str, ...], *, text: str, numbers: str = "", blobs: str = ""
) -> None:
    kinds = ((text, str), (numbers, int), (blobs, bytes))
    columns: dict[str, Any] = {column: kind for names, kind in kinds for column in names.split()}
    db.table(name).create(columns, pk=pk)


@migrations()
def first_tables(db: Database) -> None:
    _create(db, "facts", "name", text="name value")
    _create(db, "people", "id", text="address name zone bounced", numbers="id known away_until stopped")
    _create(db, "addresses", "address", text="address", numbers="person")
    _create(db, "setups", "id", text="id", blobs="setup")
    _create(
        db,
        "games",
        "name",
        text="name ruleset setup phase stage trouble",
        numbers="created listed predictable turn news_from position deadline due archive_from",
        blobs="timing chains status outcome suspension",
    )
    _create(
        db,
        "seats",
        ("game", "seat"),
        text="game seat",
        numbers="person accepted misses autopilot resigned",
        blobs="standing votes",
    )
    _create(db, "watchers", ("game", "person"), text="game", numbers="person")
    _create(
        db,
        "orders",
        ("game", "seat"),
        text="game seat rest idle",
        numbers="submitted covered told_in version",
        blobs="typed offered unread planned illegal",
    )
    _create(
        db,
        "turns",
        "id",
        text="game label chapter setup seal",
        numbers="id number superseded played version chain",
        blobs="status play state adjusted",
    )
    _create(db, "log", "id", text="game text", numbers="id turn at")
    _create(db, "inbox", "id", text="fingerprint state sender remark", numbers="id arrived junk too_big", blobs="raw")
    _create(
        db,
        "outbox",
        "id",
        text="code purpose to game seat in_reply_to state error",
        numbers="id person position retired folds created attempts next_try sent",
        blobs="offer pending references letter text",
    )
    db.table("inbox").create_index(["fingerprint"], unique=True)
    db.table("outbox").create_index(["code"], unique=True)
    for table, *columns in (
        ("addresses", "person"),
        ("games", "due"),
        ("games", "archive_from"),
        ("seats", "person"),
        ("turns", "game", "superseded", "number"),
        ("log", "game"),
        ("inbox", "state", "arrived"),
        ("outbox", "state", "next_try"),
        ("outbox", "game", "state"),
        ("outbox", "game", "seat"),
        ("outbox", "person", "created"),
        ("outbox", "sent"),
    ):
        db.table(table).create_index(columns)


@migrations()
def undo_and_confirm(db: Database) -> None:
    db.table("seats").add_column("undo", bytes)
    db.table("people").add_column("confirms", int, not_null_default=0)


@migrations()
def full_reports(db: Database) -> None:
    db.table("people").add_column("full_reports", int, not_null_default=0)


@migrations()
def stoppages_and_shares(db: Database) -> None:
    _create(
        db,
        "stoppages",
        "id",
        text="trouble about text",
        numbers="id began met times rest mail alerted dismissed ended",
        blobs="games told_games",
    )
    db.table("stoppages").create_index(["ended"])
    _create(db, "tallies", ("what", "person"), text="what", numbers="person day used")
    db.table("games").add_column("extended", int, not_null_default=0)
    db.table("games").add_column("postponed", bytes)
    db.table("games").add_column("paused_until", int)
    db.table("outbox").add_column("refused", int, not_null_default=0)
    # A game that waits for a failed report has no stoppage yet. Trying again mends it or begins one.
    db.execute(
        "update outbox set state = 'queued' where state = 'failed' and purpose = 'report' and exists ("
        "select 1 from games join seats on seats.game = games.name where games.name = outbox.game "
        "and games.position = outbox.position and seats.seat = outbox.seat and seats.person = outbox.person)"
    )


@migrations()
def club_and_disputes(db: Database) -> None:
    _create(db, "members", "person", text="state", numbers="person since")
    _create(db, "seeks", "game", text="game", numbers="lapses")
    _create(db, "tenures", "id", text="game seat", numbers="id person since turn")
    _create(
        db, "results", "game", text="game title ending", numbers="ended rated for_the_roll listed", blobs="finishes"
    )
    _create(
        db,
        "tournaments",
        "name",
        text="name ruleset setup format seed told",
        numbers="starts over",
        blobs="timing entrants withdrawn rounds",
    )
    _create(db, "revisions", "id", text="game what ending", numbers="id made", blobs="turns outcome standing")
    _create(db, "filings", "arrival", text="game seat", numbers="arrival turn ordered")
    for table in ("tenures", "revisions", "filings"):
        db.table(table).create_index(["game"])
    db.table("people").add_column("chose_name", int, not_null_default=0)
    db.table("games").add_column("ending", str)
    db.table("games").add_column("tournament", str)
    db.execute("update games set tournament = ''")
    # Results need the games' rules, and filings the mails' headers, so these only mark the work for later.
    db.execute("insert into facts select 'club due', '1' where exists (select 1 from games)")
    db.execute("insert into facts select 'unfiled up to', id from inbox order by id desc limit 1")


@migrations()
def archive_anew(db: Database) -> None:
    """The next tick then finds that the pages are of an earlier release, even if no game has moved."""
    db.execute("update games set archive_from = turn + 1 where archive_from is null")


@migrations()
def strengths(db: Database) -> None:
    db.table("seats").add_column("strength", str, not_null_default="computer")

"""Getting back on one's feet: retrying what failed, and restoring a backup."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from pbem.engine import Section
from pbem.host import damage
from pbem.host.home import Home
from pbem.host.losses import Dropped, Losses, compare
from pbem.kit.text import listed
from pbem.referee.games import stoppages
from pbem.referee.games.desk import Desk, Refusal
from pbem.referee.games.match import Match
from pbem.referee.games.people import enrol
from pbem.referee.moderating.transfer import replant
from pbem.referee.outgoing import post
from pbem.referee.outgoing.prompts import section
from pbem.reports.archive import withdraw_games
from pbem.store.database import Store, StoreError, Unusable
from pbem.store.letter import Letter
from pbem.store.records import Delivery, Handling, Person, Purpose, Trouble
from pbem.store.rows import Damaged


def retry(home: Home) -> tuple[int, int]:
    """How many mails, coming in and going out, the next tick will try again."""
    store = home.store
    with store.atomic():
        arrivals, mails = store.inbox.all(state=Handling.FAILED), store.outbox.all(state=Delivery.FAILED)
        put_off = store.outbox.put_off()
        for arrival in arrivals:
            arrival.state = Handling.NEW
            store.inbox.put(arrival)
        for mail in mails:
            if mail.refused and (person := store.people.get(mail.person)):
                person.bounced = ""
                store.people.put(person)
            mail.state, mail.created, mail.refused, mail.error = Delivery.QUEUED, home.now(), False, ""
            store.outbox.put(mail)
        for stoppage in store.stoppages.all(ended=None, trouble=Trouble.WORK):
            stoppage.rest = 0
            store.stoppages.put(stoppage)
        store.outbox.retry_now()
    return len(arrivals), len(mails) + len(put_off)


def would_lose(home: Home, backup: Path) -> list[str]:
    with _opened(home, backup) as restored:
        try:
            return compare(home.store, restored).lines
        except (Unusable, StoreError, Damaged):
            return ["All that happened after the backup. The present database is damaged, so I can't list it."]


def restore(home: Home, backup: Path) -> Path | None:
    """Gives the place where the database that it replaces is kept. All is made ready in a copy first."""
    losses = Losses()
    with _opened(home, backup) as restored:
        try:
            cursor, kept = home.store.facts.text("cursor"), home.store.back_up(occasion="restore")
            losses = compare(home.store, restored)
        except (Unusable, StoreError, Damaged):
            cursor, kept = restored.facts.text("cursor"), None
        _take_up(home, restored, cursor, losses)
        kept = kept or _move_aside(home)
        home.store.overwrite_with(restored)
    withdraw_games(home.archive, losses.gone)
    return kept


@contextmanager
def _opened(home: Home, backup: Path) -> Iterator[Store]:
    """One with a damaged game is taken only in place of a database that is ruined as a whole."""
    with damage.opened(home, backup) as restored:
        if (damaged := stoppages.damaged_games(restored)) and _is_sound(home):
            raise Refusal(
                f"The backup {backup} is itself damaged: its record of {listed(damaged)} can't be read. "
                f"Nothing was changed. {damage.remedy(home, damaged[0])}"
            )
        yield restored


def _is_sound(home: Home) -> bool:
    try:
        return home.store.is_sound()
    except (Unusable, StoreError):
        return False


def _take_up(home: Home, restored: Store, cursor: str, losses: Losses) -> None:
    """Mail since the backup answers positions that are gone, and mail queued in it has been sent long ago."""
    restored.facts.set("cursor", cursor)
    restored.facts.set("since", home.now())
    restored.club.wake()
    with home.transaction(restored) as desk:
        for mail in restored.outbox.all(state=Delivery.QUEUED):
            post.cancel(desk, mail)
        for person in {person.id: person for people in losses.gone.values() for person in people}.values():
            his = [name for name, people in losses.gone.items() if person in people]
            title, those = (f"{his[0]} is", "that game is") if len(his) == 1 else (f"{len(his)} games are", "they are")
            notice = f"The host was restored from a backup made before {listed(his)} began, so {those} gone."
            _tell(desk, person, f"{title} gone", notice)
        for person in losses.unread:
            notice = "The host was restored from a backup, and a mail of yours that it held is lost. Send it again."
            _tell(desk, person, "A mail of yours is lost", notice)
    for name in restored.games.names():
        if stoppages.is_damaged(restored, name):
            continue
        with home.transaction(restored) as desk:
            match = desk.open(name)
            replant(match, "The host was restored from a backup, and any later turns are undone.")
            for dropped in losses.dropped:
                if dropped.game == name:
                    _tell_of_dropped(match, dropped)


def _tell_of_dropped(match: Match, dropped: Dropped) -> None:
    """In his report, if the restored game owes him one."""
    notice = f"Your orders below were dropped from {dropped.game} by the restore. Send again any that you still mean."
    orders = section("Your orders that were dropped", dropped.lines)
    for at, owed in enumerate(match.owed):
        if (owed.seat, owed.person.address) == (dropped.seat, dropped.person.address):
            match.owed[at] = replace(owed, notices=(*owed.notices, notice), echo=owed.echo + orders)
            return
    _tell(match.desk, dropped.person, f"Your orders in {dropped.game} were dropped", notice, orders)


def _tell(desk: Desk, person: Person, title: str, notice: str, echo: tuple[Section, ...] = ()) -> None:
    """`person` is from the database that is being replaced, where he may have another id."""
    if not person.stopped:
        letter = Letter(subject=title, title=title, notices=(notice,), echo=echo)
        post.send(desk, enrol(desk, person.address, person.name), Purpose.NOTICE, letter)


def _move_aside(home: Home) -> Path | None:
    home.close()
    kept = home.database.with_name(f"pbem-damaged-{home.now()}.db")
    for ending in ("", "-wal", "-shm"):
        if (file := Path(f"{home.database}{ending}")).exists():
            file.rename(f"{kept}{ending}")
    return kept if kept.exists() else None

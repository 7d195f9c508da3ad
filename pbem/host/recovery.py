"""Getting back on one's feet: retrying what failed, and restoring a backup."""

import shutil
import tempfile
from contextlib import closing
from pathlib import Path

from pbem.host.home import Home
from pbem.referee.games.desk import Refusal
from pbem.referee.games.match import Match
from pbem.referee.games.people import enrol
from pbem.referee.moderating.transfer import replant
from pbem.referee.outgoing import post
from pbem.reports.archive import withdraw_games
from pbem.store.database import Store, StoreError, Unusable, is_database
from pbem.store.letter import Letter
from pbem.store.records import Delivery, Handling, Person, Purpose, Trouble
from pbem.store.rows import Damaged


def retry(home: Home) -> tuple[int, int]:
    """How many mails, coming in and going out, the next tick will try again."""
    store = home.store
    with store.atomic():
        arrivals, mails = store.inbox.all(state=Handling.FAILED), store.outbox.all(state=Delivery.FAILED)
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
    return len(arrivals), len(mails)


def restore(home: Home, backup: Path) -> Path | None:
    """Gives the place where the database that it replaces is kept. All is made ready in a copy first."""
    undone: dict[str, list[Person]] = {}
    if not is_database(backup):
        raise Refusal(f"{backup} is no backup. Name a file that `pbem backup` wrote, or one from backups/.")
    with tempfile.TemporaryDirectory(dir=home.folder) as folder:
        copy = Path(shutil.copyfile(backup, Path(folder) / backup.name))
        copy.chmod(0o600)
        with closing(Store(copy)) as restored:
            if not restored.is_sound() or not restored.facts.time("since"):
                raise Refusal(f"{backup} is damaged, or is not a pbem host's. Try an earlier backup.")
            try:
                cursor, kept = home.store.facts.text("cursor"), home.store.back_up(occasion="restore")
                for name in set(home.store.games.names()) - set(restored.games.names()):
                    undone[name] = [person for person, _ in Match.read(home.desk(), name).readers()]
            except (Unusable, StoreError, Damaged):
                cursor, kept = restored.facts.text("cursor"), None
            _take_up(home, restored, cursor, undone)
            kept = kept or _move_aside(home)
            home.store.overwrite_with(restored)
    withdraw_games(home.archive, undone)
    return kept


def _take_up(home: Home, restored: Store, cursor: str, undone: dict[str, list[Person]]) -> None:
    """Mail since the backup answers positions that are gone, and mail queued in it has been sent long ago."""
    restored.facts.set("cursor", cursor)
    restored.facts.set("since", home.now())
    with home.transaction(restored) as desk:
        for mail in restored.outbox.all(state=Delivery.QUEUED):
            post.cancel(desk, mail)
        for name, people in undone.items():
            notice = f"The host was restored from a backup made before {name} began, so that game is gone."
            letter = Letter(subject=f"{name} is gone", title=f"{name} is gone", notices=(notice,))
            for person in {person.address: person for person in people if not person.stopped}.values():
                post.send(desk, enrol(desk, person.address, person.name), Purpose.NOTICE, letter)
    for name in restored.games.names():
        with home.transaction(restored) as desk:
            replant(desk.open(name), "The host was restored from a backup, and any later turns are undone.")


def _move_aside(home: Home) -> Path | None:
    home.close()
    kept = home.database.with_name(f"pbem-damaged-{home.now()}.db")
    for ending in ("", "-wal", "-shm"):
        if (file := Path(f"{home.database}{ending}")).exists():
            file.rename(f"{kept}{ending}")
    return kept if kept.exists() else None

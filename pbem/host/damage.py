"""What to do about a damaged record: which backup is whole, and how to end a game that can't be opened."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from shlex import quote

from pbem.host.home import Home
from pbem.referee.games import stoppages
from pbem.referee.games.desk import Refusal
from pbem.store.database import Store, StoreError, Unusable, is_database
from pbem.store.letter import Letter
from pbem.store.records import Purpose, Stoppage, Trouble
from pbem.store.rows import Damaged

_MOST_BACKUPS_TRIED = 20
_FOR_PLAYERS = "The host's record of the game is damaged, and play waits until the moderator has mended it."


def record(home: Home, name: str) -> Stoppage:
    return stoppages.begin(home.desk(), Trouble.DAMAGED_GAME, name, advice(home, name), [name], _FOR_PLAYERS)


def advice(home: Home, name: str) -> str:
    return f"The record of {name} is damaged. {remedy(home, name)} To give up that game instead, run: pbem end {name}"


def explained(home: Home, error: Unusable | Damaged) -> str:
    """For a fault in the database as a whole. One from a newer release has no cause, and needs no backup."""
    if isinstance(error, Damaged):
        return f"The database is damaged: {error}. {remedy(home)}"
    return f"{home.database} is damaged, or is no database. {remedy(home)}" if error.__cause__ else str(error)


def remedy(home: Home, game: str | None = None) -> str:
    """Names the newest backup that is whole, and has the game."""
    files = sorted((home.folder / "backups").rglob("*.db"), key=lambda file: file.stat().st_mtime_ns, reverse=True)
    for file in [file for file in files if not file.stem.endswith("-damaged")][:_MOST_BACKUPS_TRIED]:
        with suppress(Refusal, OSError), opened(home, file) as backup:
            if (not game or backup.games.count(name=game)) and not stoppages.damaged_games(backup):
                return f"To go back to the newest whole backup, run `pbem restore {quote(str(file))}`."
    lacking = f"is whole and has {game}" if game else "is whole"
    return f"No file in backups/ {lacking}. If you have a backup elsewhere, run `pbem restore FILE`."


@contextmanager
def opened(home: Home, backup: Path) -> Iterator[Store]:
    """A copy of it, since opening a database may upgrade it."""
    if not is_database(backup):
        raise Refusal(f"{backup} is no backup. Name a file that `pbem backup` wrote, or one from backups/.")
    ruined = Refusal(f"The backup {backup} is itself damaged, or is not a pbem host's. Try an earlier one.")
    with tempfile.TemporaryDirectory(dir=home.folder) as folder:
        copy = Path(shutil.copyfile(backup, Path(folder) / backup.name))
        copy.chmod(0o600)
        try:
            store = Store(copy)
        except Unusable as error:
            raise (ruined if error.__cause__ else Refusal(str(error).replace(str(copy), str(backup)))) from error
        with closing(store):
            if not _is_a_sound_host(store):
                raise ruined
            yield store


def check_ending(home: Home, name: str) -> None:
    if not home.store.games.count(name=name, tournament=""):
        raise Refusal(f"A tournament's table needs {name}, whose record is damaged. {remedy(home, name)}")


def end_game(home: Home, name: str, reason: str) -> Path:
    """It can't be opened, so it is removed, without a result. Gives the backup that still has it."""
    from pbem.referee.outgoing import post
    from pbem.referee.play import lobby
    from pbem.reports.archive import withdraw_games

    store = home.store
    backup = store.back_up(occasion=f"{name}-before-its-end")
    title = f"{name} is ended"
    notice = post.because(f"The moderator ended {name} with no winner, since its record is damaged.", reason)
    with home.transaction() as desk:
        for id in store.games.people_in(name):
            if person := store.people.get(id):
                post.send(desk, person, Purpose.NOTICE, Letter(subject=title, title=title, notices=(notice,)))
        lobby.remove(store, name)
        store.club.wake()
    withdraw_games(home.archive, [name])
    return backup


def _is_a_sound_host(store: Store) -> bool:
    try:
        return store.is_sound() and bool(store.facts.time("since"))
    except (StoreError, Damaged):
        return False

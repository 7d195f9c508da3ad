"""The daily backup. Only the files that it wrote itself, and that nobody has touched since, are ever pruned."""

import shutil
import time
from contextlib import suppress

import msgspec

from pbem.host import damage
from pbem.host.steps.progress import Progress
from pbem.referee.games import stoppages
from pbem.referee.games.desk import Refusal
from pbem.store.records import DAY

_DAYS_KEPT = 7
_WEEKS_KEPT = 4
_DAMAGED_KEPT = 2
_DAMAGED = "-damaged.db"
"""Such copies never push out a whole one."""
_ROOM_TO_PLAY = 50_000_000


class _Copy(msgspec.Struct, frozen=True, array_like=True):
    name: str
    made: int
    modified: int


def back_up(tick: Progress) -> None:
    home = tick.home
    store, folder, now = home.store, home.folder / "backups" / "daily", home.now()
    if not store.is_sound():
        raise Refusal(f"The database is damaged. {damage.remedy(home)}")
    if shutil.disk_usage(home.folder).free < home.database.stat().st_size + _ROOM_TO_PLAY:
        raise Refusal("The disk is nearly full. Make room, in backups/ first")
    folder.parent.mkdir(0o700, exist_ok=True)
    folder.mkdir(0o700, exist_ok=True)
    for left_by_a_dead_tick in folder.glob("*-daily*.db.partial*"):
        left_by_a_dead_tick.unlink()
    for name in (damaged := stoppages.damaged_games(store)):
        tick.found_damaged(name)
    # The other games still need their copy.
    stem = time.strftime("%Y%m%d-%H%M%S-daily", time.gmtime(now))
    file = store.back_up(folder / f"{stem}{_DAMAGED if damaged else '.db'}")
    copies = msgspec.json.decode(store.facts.text("daily backups") or "[]", type=list[_Copy])
    copies.append(_Copy(file.name, now, file.stat().st_mtime_ns))
    kept = _worth_keeping([copy for copy in copies if not copy.name.endswith(_DAMAGED)])
    kept += [copy for copy in copies[-_DAYS_KEPT:] if copy.name.endswith(_DAMAGED)][-_DAMAGED_KEPT:]
    kept.sort(key=copies.index)
    for copy in set(copies) - set(kept):
        with suppress(FileNotFoundError):
            if (folder / copy.name).stat().st_mtime_ns == copy.modified:
                (folder / copy.name).unlink()
    with store.atomic():
        store.facts.set("daily backups", msgspec.json.encode(kept).decode())
        store.facts.set("backed up", now)


def _worth_keeping(copies: list[_Copy]) -> list[_Copy]:
    first_of_week: dict[int, _Copy] = {}
    for copy in copies:
        first_of_week.setdefault(copy.made // (7 * DAY), copy)
    weekly = list(first_of_week.values())[-_WEEKS_KEPT:]
    return [copy for copy in copies if copy in weekly or copy in copies[-_DAYS_KEPT:]]

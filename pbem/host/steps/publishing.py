"""Brings the archive up to date."""

import re

from pbem.host import archive_folder
from pbem.host.home import Home
from pbem.host.steps import club
from pbem.referee.games import stoppages
from pbem.referee.incoming.commands import guide
from pbem.reports.archive import update_archive
from pbem.reports.links import CLUB_PAGE, game_path
from pbem.store.records import HOUR, Trouble

_SYSTEM_ERROR = re.compile(r"^\w+: \[Errno \d+\] ")


def publish(home: Home, everything: bool = False) -> list[str]:
    """Says which games failed: all of them if `everything` was asked for, or else those that had not before."""
    store, desk = home.store, home.desk()
    tried = store.games.names() if everything else store.games.unarchived()
    linked = bool(home.config.archive_url)
    failures = update_archive(store, archive_folder.checked(home), home.cache, guide(), everything, linked)
    if everything or not (home.archive / CLUB_PAGE).exists():
        club.publish(home)
    texts = []
    with store.atomic():
        for stoppage in store.stoppages.all(ended=None, trouble=Trouble.ARCHIVE):
            if stoppage.about in tried and stoppage.about not in failures:
                stoppages.end(desk, stoppage)
        for name, crash in failures.items():
            store.games.unmark(name)
            if stoppages.is_damaged(store, name):
                cause = "its record is damaged"
            else:
                cause = archive_folder.obstacle(home.archive / game_path(name)) or _SYSTEM_ERROR.sub("", crash)
            text = f"The archive of {name} could not be written: {cause}. To try again at once, run: pbem archive"
            if stoppages.begin(desk, Trouble.ARCHIVE, name, text, rest=HOUR).times == 1 or everything:
                texts.append(text)
    return texts

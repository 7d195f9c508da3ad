"""Brings the archive up to date."""

from pbem.host.home import Home
from pbem.referee.incoming.commands import guide
from pbem.referee.outgoing import post
from pbem.reports.archive import update_archive


def publish(home: Home, everything: bool = False) -> list[str]:
    """Says which games failed. Each is told to the moderator once, and tried again at its next turn."""
    linked = bool(home.config.archive_url)
    failures = update_archive(home.store, home.archive, home.cache, guide(), everything, linked)
    texts = []
    for name, crash in failures.items():
        texts.append(f"The archive of {name} could not be written: {crash}. Once that is mended, run: pbem archive")
        with home.transaction() as desk:
            desk.store.games.unmark(name)
            post.tell_moderator(desk, f"The archive of {name} is out of date", texts[-1])
    return texts

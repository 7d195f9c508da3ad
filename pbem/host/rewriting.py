"""The safeguards around a change to a game's past or position: the lock, a check for a race, and a backup."""

from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

from pbem.host.home import Home
from pbem.host.steps.publishing import publish
from pbem.referee.games.match import Match
from pbem.referee.moderating import moderator
from pbem.referee.moderating.rewinding import require_unmoved
from pbem.referee.moderating.undoing import undoable
from pbem.reports.archive import withdraw_games


def rewrite(home: Home, seen: Match, change: Callable[[Match], None], what: str = "") -> tuple[Match, Path]:
    """`seen` is the game as the moderator saw it when he decided. Gives the game as it is now, and the backup.

    `what` names a change that `pbem undo` can take back.
    """
    name = seen.game.name
    with home.locked():
        require_unmoved(Match.read(home.desk(), name), seen)
        backup = home.store.back_up(occasion=name)
        with home.transaction() as desk:
            match = desk.open(name)
            with undoable(match, what) if what else nullcontext():
                change(match)
    return match, backup


def delete(home: Home, seen: Match, reason: str) -> Path:
    """Gives the backup."""
    _, backup = rewrite(home, seen, lambda match: moderator.delete(match, reason))
    with home.locked():
        withdraw_games(home.archive, [seen.game.name])
        publish(home)
    return backup

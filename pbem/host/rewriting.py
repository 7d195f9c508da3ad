"""The safeguards around a change to a game's past or position: the lock, a check for a race, and a backup."""

from collections.abc import Callable
from pathlib import Path

from pbem.host.home import Home
from pbem.referee.games.match import Match
from pbem.referee.moderating.rewinding import require_unmoved


def rewrite(home: Home, seen: Match, change: Callable[[Match], None]) -> tuple[Match, Path]:
    """`seen` is the game as the moderator saw it when he decided. Gives the game as it is now, and the backup."""
    name = seen.game.name
    with home.locked():
        require_unmoved(Match.read(home.desk(), name), seen)
        backup = home.store.back_up(occasion=name)
        with home.transaction() as desk:
            match = desk.open(name)
            change(match)
    return match, backup

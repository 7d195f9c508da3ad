"""Moves one game on, in a transaction of its own."""

from collections.abc import Callable

from pbem.host.steps.faults import described
from pbem.host.steps.progress import Progress
from pbem.referee.games.match import Match
from pbem.referee.games.thoughts import MustThink
from pbem.referee.play import clock, lifecycle, turns
from pbem.store.database import StoreError
from pbem.store.rows import Damaged


def advance(tick: Progress, name: str, read_until: int | None) -> None:
    """Nobody is late unless the mail has been read."""

    def play(match: Match) -> int:
        lifecycle.end_pause_if_due(match)
        if read_until is not None:
            clock.keep_time(match, read_until)
        return turns.play_on(match)

    tick.did("played", change(tick, name, play) or 0)


def change(tick: Progress, name: str, deed: Callable[[Match], int | None]) -> int | None:
    """Gives what the deed gives, or None if it is put off, or crashed and the game is held."""
    home = tick.home
    try:
        with home.transaction() as desk:
            return deed(desk.open(name))
    except MustThink:
        return None
    except StoreError:
        raise
    except Exception as error:  # One game's crash must not stop the others.
        crash = described(home.store, error)
    try:
        with home.transaction() as desk:
            tick.warnings.append(lifecycle.hold(desk.open(name), crash))
    except Damaged:
        tick.found_damaged(name)
    return None

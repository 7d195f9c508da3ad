"""Moves one game on, in a transaction of its own."""

from pbem.host.steps.faults import described
from pbem.host.steps.progress import Progress
from pbem.referee.play import clock, lifecycle, turns
from pbem.store.database import StoreError
from pbem.store.rows import Damaged


def advance(tick: Progress, name: str, read_until: int | None) -> None:
    """Nobody is late unless the mail has been read."""
    home = tick.home
    try:
        with home.transaction() as desk:
            match = desk.open(name)
            if read_until is not None:
                clock.keep_time(match, read_until)
            played = turns.play_on(match)
    except StoreError:
        raise
    except Exception as error:  # One game's crash must not stop the others.
        crash = described(home.store, error)
        tick.warnings.append(f"{name} is held: {crash}. Once it is mended, run: pbem resume {name}")
        try:
            with home.transaction() as desk:
                lifecycle.hold(desk.open(name), crash)
        except Damaged:
            tick.failures.append(f"The record of {name} is damaged. Put a backup in its place with: pbem restore")
    else:
        tick.did("played", played)

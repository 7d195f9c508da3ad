"""One piece of work that crashes, hangs or kills the process must not stop the rest, in this tick or the next.

A file names the work in hand. If a tick finds it there, the tick before died at that work.
"""

from collections.abc import Callable
from contextlib import suppress

from pbem.host.steps.progress import Progress
from pbem.mail.moving.transport import TransportError
from pbem.referee.games import stoppages
from pbem.store.database import StoreError
from pbem.store.records import HOUR, Trouble

MOST_TRIES = 3

_IN_HAND = "in-hand"
_LONGEST_REST = 6 * HOUR
_FOR_PLAYERS = "A fault in the host is holding up the game. No order is lost, and you need do nothing."


class Stopped(BaseException):
    """The process was asked to stop, which is no fault of the work in hand."""


def attempt(tick: Progress, work: str, do: Callable[[], None], game: str | None = None, *, rests: bool = True) -> None:
    """`work` names it for the moderator, and `game` is the one that waits for it."""
    home = tick.home
    before = stoppages.find(home.store, Trouble.WORK, work)
    if rests and before and stoppages.resting(home.desk(), before):
        return
    in_hand = home.folder / _IN_HAND
    with suppress(OSError):
        in_hand.write_text(f"{work}\n{game or ''}")
    try:
        do()
    except Stopped:
        in_hand.unlink(missing_ok=True)
        raise
    except Exception as error:
        in_hand.unlink(missing_ok=True)
        if isinstance(error, StoreError | TransportError):
            raise
        from pbem.host.steps.faults import described

        tick.stopped(Trouble.WORK, work, *_failure(tick, work, game, described(home.store, error)))
    else:
        in_hand.unlink(missing_ok=True)
        if before:
            stoppages.end(home.desk(), before)


def count_death(tick: Progress) -> None:
    in_hand = tick.home.folder / _IN_HAND
    with suppress(FileNotFoundError):
        work, _, game = in_hand.read_text(errors="replace").partition("\n")
        if work:
            failure = _failure(tick, work, game, "the process died, or hung and was ended")
            stoppages.begin(tick.home.desk(), Trouble.WORK, work, *failure)
        in_hand.unlink()


def failures_at(tick: Progress, work: str) -> int:
    stoppage = stoppages.find(tick.home.store, Trouble.WORK, work)
    return stoppage.times if stoppage else 0


def _failure(tick: Progress, work: str, game: str | None, cause: str) -> tuple[str, list[str], str, int]:
    """The stoppage's text, games, words for the players, and rest."""
    tries_too_many = max(0, failures_at(tick, work) + 2 - MOST_TRIES)
    text = f"The tick failed at {work}: {cause}. It tries again, ever more slowly. To have it try now: pbem retry"
    return text, [game] if game else [], _FOR_PLAYERS, min(_LONGEST_REST, tries_too_many * HOUR // 2)

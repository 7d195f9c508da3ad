"""A pause of every game at once. While it lasts, no round of a tournament begins."""

from pbem.referee.games import stoppages
from pbem.referee.games.desk import Desk, Refusal
from pbem.referee.games.sitting import Sitting
from pbem.referee.games.timing import day_shown
from pbem.referee.outgoing import post
from pbem.referee.play import lifecycle
from pbem.store.records import Phase

_ENDS = "holiday ends"
_NO_DATE = 2**40
_PAUSED = "The moderator paused all games for a holiday"


def ends(desk: Desk) -> int | None:
    return desk.store.facts.time(_ENDS) or None


def is_on(desk: Desk) -> bool:
    return ends(desk) is not None


def begin(desk: Sitting, until: int | None, reason: str) -> int:
    """Gives the number of games that it paused. To begin it again changes its date."""
    last_day = f", until the end of {day_shown(until - 1, desk.house.timing.zone)}" if until else ""
    names = [*desk.store.games.running(), *_paused(desk)]
    names = [name for name in names if not stoppages.is_damaged(desk.store, name)]
    for name in names:
        lifecycle.pause_by_moderator(desk.open(name), post.because(f"{_PAUSED}{last_day}.", reason))
    desk.store.facts.set(_ENDS, until or _NO_DATE)
    desk.store.club.wake()
    return len(names)


def end(desk: Sitting) -> int:
    """Gives the number of games that it resumed. One that was paused for another reason stays so."""
    if not is_on(desk):
        raise Refusal("There is no holiday to end. To resume one game, name it.")
    names = _paused(desk)
    for name in names:
        lifecycle.resume(desk.open(name), "The holiday is over.")
    desk.store.facts.set(_ENDS, 0)
    desk.store.club.wake()
    return len(names)


def end_if_due(desk: Sitting) -> None:
    if (until := ends(desk)) and until <= desk.now:
        end(desk)


def _paused(desk: Desk) -> list[str]:
    paused = desk.store.games.all(phase=Phase.PAUSED)
    return [game.name for game in paused if game.waits_for_moderator.startswith(_PAUSED)]

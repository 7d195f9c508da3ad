"""When a tick will next have work, if no mail comes."""

from pbem.host.home import Home
from pbem.referee.games import stoppages
from pbem.store.queries import CLUB_DUE
from pbem.store.records import DAY


def is_work_left(home: Home, ticked: int) -> bool:
    """The tick that began at `ticked` did not do all that was due."""
    store = home.store
    club_is_due = 0 < store.facts.time(CLUB_DUE) <= ticked
    return bool(club_is_due or store.games.due(ticked) or store.inbox.waiting() or store.outbox.sendable(home.now()))


def next_work(home: Home, ticked: int) -> int:
    """Only what falls after `ticked`, or work that can't be done would be tried without a pause."""
    store = home.store
    times = [
        store.games.next_due(ticked),
        store.facts.time(CLUB_DUE),
        store.outbox.next_try(home.now()),
        (ticked // DAY + 1) * DAY,  # The daily backup.
    ]
    for stoppage in store.stoppages.all(ended=None):
        if patience := stoppages.PATIENCE.get(stoppage.trouble):
            times.append(stoppage.began + patience)
        if stoppage.rest:
            times.append(stoppage.met + stoppage.rest)
    return min(time for time in times if time and time > ticked)

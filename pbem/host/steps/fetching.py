"""Stores the mail that has come, before any of it is understood."""

from functools import partial

from pbem.host.steps.progress import Progress
from pbem.host.transports import mailbox_of
from pbem.mail.moving.transport import Batch, TransportError
from pbem.referee.games.stoppages import EVERY_GAME
from pbem.store.records import HOUR, Arrival, Handling, Trouble

_SHORTEST_OUTAGE = HOUR // 2
_FOR_PLAYERS = (
    "The host can't read its mail just now. Your replies are safe, and nobody is late until it has read them."
)


def fetch(tick: Progress) -> None:
    home, facts = tick.home, tick.home.store.facts
    began = home.now()
    try:
        for batch in mailbox_of(home).fetch(facts.text("cursor"), home.since()):
            _store(tick, batch)
    except TransportError as error:
        tick.stopped(Trouble.FETCHING, "", str(error), [EVERY_GAME], _FOR_PLAYERS)
        facts.set("usual gap", 0)
        return
    gap = began - (facts.time("fetched") or began)
    # Measured against the gap before, so that a host which ticks once a day is not always in an outage.
    if gap > max(_SHORTEST_OUTAGE, 3 * facts.time("usual gap")) or gap < -_SHORTEST_OUTAGE:
        _forgive_outage(tick, gap)
    with home.store.atomic():
        facts.set("fetched", began)
        facts.set("usual gap", max(gap, 0))
    tick.read_until = began


def _store(tick: Progress, batch: Batch) -> None:
    from pbem.mail.reading.headers import fingerprint

    store, stored = tick.home.store, 0
    with store.atomic():
        for mail in batch.mails:
            known = store.inbox.first(fingerprint=(mark := fingerprint(mail.raw)))
            if not known:
                stored += 1
                arrived = min(mail.arrived, tick.home.now())
                store.inbox.put(
                    Arrival(fingerprint=mark, arrived=arrived, raw=mail.raw, junk=mail.junk, too_big=mail.too_big)
                )
            elif known.junk and not mail.junk and known.state in (Handling.NEW, Handling.IGNORED):
                # Someone has moved it to the inbox, so it deserves the hearing that junk doesn't get.
                stored += 1
                known.raw, known.junk, known.state = mail.raw, False, Handling.NEW
                store.inbox.put(known)
        store.facts.set("cursor", batch.cursor)
    tick.did("fetched", stored)
    if batch.warning:
        tick.stopped(Trouble.JUNK_FOLDER, "", batch.warning)


def _forgive_outage(tick: Progress, gap: int) -> None:
    from pbem.host.steps.playing import change
    from pbem.referee.play.clock import forgive_outage

    tick.home.store.outbox.retry_now()
    for name in tick.home.store.games.timed():
        change(tick, name, partial(forgive_outage, gap=gap))

"""A reply with a live code and a bulk or list header, which may be a person's or an out-of-office program's."""

import re
from collections.abc import Callable

from pbem.mail.reading.automatic import Bulk
from pbem.referee.incoming.received import Writing
from pbem.store.database import Store
from pbem.store.records import Mail, Purpose

_YES = re.compile(r"yes\b.{0,20}|no\W?", re.IGNORECASE)
_DOUBT = "Your mail came marked as bulk or list mail, as an automatic reply would."
_LAST_TIME = 'In this thread I now answer only "yes" or "no". To write anything else, reply to your report.'
_MOST_ASKED = 3


class NoPerson(Exception):
    """To answer this mail might start a loop."""


def judged(store: Store, writing: Writing, bulk: Bulk, answered: Mail, is_order: Callable[[str], bool]) -> Writing:
    """A program's mail plays nothing, and gets no second answer unless its words change. Raises NoPerson."""
    held = answered.pending.lines if answered.pending else ()
    new = [line for line in writing.lines if line not in held]
    if answered.pending and new and _YES.fullmatch(new[0]):
        return writing
    orders = [line for line in new if is_order(line)]
    if bulk is Bulk.LIST and orders and 2 * len(orders) >= len(new):
        return writing
    asked = _times_asked(store, answered)
    if asked >= _MOST_ASKED or (asked and not new):
        raise NoPerson
    doubts = (_DOUBT, _LAST_TIME) if asked == _MOST_ASKED - 1 else (_DOUBT,)
    return writing._replace(doubts=(*writing.doubts, *doubts), unconfirmed=True)


def _times_asked(store: Store, answered: Mail) -> int:
    """How many notices that a mail is held lead up to this one, each answering a reply to the one before."""
    times = 0
    mail: Mail | None = answered
    while mail and mail.purpose is Purpose.CONFIRM and times < _MOST_ASKED:
        times += 1
        mail = store.outbox.get(mail.pending.answers) if mail.pending else None
    return times

"""A reply with a live code and a bulk or list header, which may be a person's or an out-of-office program's."""

import re
from collections.abc import Callable

from pbem.mail.reading.automatic import Bulk
from pbem.referee.incoming.received import Writing
from pbem.store.records import Mail, Purpose

_YES = re.compile(r"yes\b.{0,20}|no\W?", re.IGNORECASE)
_DOUBT = "Your mail came marked as bulk or list mail, as an automatic reply would."


class NoPerson(Exception):
    """To answer this mail might start a loop."""


def judged(writing: Writing, bulk: Bulk, answered: Mail, is_order: Callable[[str], bool]) -> Writing:
    """A program's mail plays nothing, and is answered once at most. Raises NoPerson."""
    held = answered.pending.lines if answered.pending else ()
    new = [line for line in writing.lines if line not in held]
    if answered.pending and new and _YES.fullmatch(new[0]):
        return writing
    orders = [line for line in new if is_order(line)]
    mostly_orders = bool(orders) and 2 * len(orders) >= len(new)
    if bulk is Bulk.LIST and mostly_orders:
        return writing
    if answered.purpose is Purpose.CONFIRM and not mostly_orders:
        raise NoPerson
    return writing._replace(doubts=(*writing.doubts, _DOUBT))

"""Finding which rows are the quote of our mail, and which only look like it."""

from collections.abc import Iterator
from itertools import takewhile

from pbem.mail.marker import MARKER
from pbem.mail.reading.alignment import Sent
from pbem.mail.reading.quotes import is_marker
from pbem.mail.reading.rows import Orders, Role, Row, wording


def pasted_copy(rows: list[Row], sent: Sent, orders: Orders) -> list[Row]:
    """Our text may come back with no marks, no introduction and no marker."""
    keys = {at: wording(row.text) for at, row in enumerate(rows) if row.role is Role.TYPED}
    ours = [at for at, key in keys.items() if len(key) > 3 and key in sent.wording and not orders.any_in(rows[at].text)]
    if not any(map(is_marker, rows)):
        is_copy = sum(len(keys[at]) >= 12 for at in ours) >= 3
        return [row for row in rows[ours[0] :] if row.role is Role.TYPED] if is_copy else []
    # The unmarked tails of a marked quote are ours too, but they start in the middle of our lines.
    openings = [at for at in ours if sent.wording.find(keys[at]) in sent.breaks and not _is_tail(rows, at)]
    if sum(len(keys[at]) >= 12 for at in openings) < 3:
        return []
    return list(takewhile(lambda row: row.role is Role.TYPED, rows[openings[0] :]))


def _is_tail(rows: list[Row], at: int) -> bool:
    return bool(at and rows[at - 1].depth and rows[at - 1].text) and not is_marker(rows[at - 1])


def mark_indented(rows: list[Row], quote: list[Row], sent: Sent, orders: Orders) -> None:
    """Above every introduction and above our mail, ">" and blockquotes may be only his way of setting things off."""
    for row in rows:
        if row.role is Role.INTRODUCTION or is_marker(row) or (quote and row is quote[0]):
            return
        if row.role is Role.QUOTED and not is_fragment(row, sent, orders):
            row.role = Role.INDENTED


def is_fragment(row: Row, sent: Sent, orders: Orders) -> bool:
    key = wording(row.text)
    is_in_ours = (bool(key) and key in sent.wording) or row.text in sent.text
    return is_in_ours and not orders.any_in(row.text)


def beside(quote: list[Row], rows: list[Row]) -> Iterator[Row]:
    """The rows that are marked more or less deeply than our mail, with nothing to introduce them as another."""
    inside = set(map(id, quote))
    has_begun = False
    for row in rows:
        has_begun = has_begun or row is quote[0]
        if id(row) in inside or not row.text:
            continue
        if has_begun and (row.role is Role.INTRODUCTION or is_marker(row)):
            return
        if row.role is Role.QUOTED:
            yield row


def our_quote(rows: list[Row], sent: Sent) -> list[Row]:
    """The first mail quoted, without the mails that it quotes, and with any unmarked tails of its lines."""
    first = next((at for at, row in enumerate(rows) if row.role is Role.QUOTED and row.text), len(rows))
    start = next((at for at, row in enumerate(rows) if is_marker(row)), first)
    if start == len(rows):
        return []
    depth = rows[start].depth
    while start and rows[start - 1].role is Role.QUOTED and rows[start - 1].depth == depth:
        start -= 1
    markers = max(1, sent.wording.count(wording(MARKER)))
    quote: list[Row] = []
    may_continue = False
    for row in rows[start:]:
        markers -= is_marker(row)
        if row.role is Role.INTRODUCTION or markers < 0:
            break
        is_tail = may_continue and row.role is Role.TYPED
        may_continue = bool(row.text) and (is_tail or row.depth > 0)
        if is_tail or (row.role is Role.QUOTED and row.depth <= depth):
            quote.append(row)
    return quote

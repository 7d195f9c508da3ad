"""Sorting rows by their look: typed, or quoted."""

import re
from collections.abc import Iterator

from pbem.mail.marker import MARKER
from pbem.mail.reading.introductions import LOOK_AHEAD, Form, introduction
from pbem.mail.reading.rows import Orders, Role, Row, wording

# Its first words are enough, since a client may wrap it.
MARKER_START = re.compile(r"(?:== ?)?" + re.escape(" ".join(MARKER.split()[1:5])), re.IGNORECASE)


def is_marker(row: Row) -> bool:
    return bool(MARKER_START.match(row.text))


def mark_quotes(rows: list[Row], orders: Orders, sent: str) -> int:
    """Returns how many mails are introduced above our own. `sent` is the wording of ours."""
    marker = next((at for at, row in enumerate(rows) if is_marker(row)), len(rows))
    introductions = list(_introductions(rows, orders, marker, sent))
    for start, end, _ in introductions:
        for row in rows[start:end]:
            row.role = Role.INTRODUCTION
    unmarked = [end for _, end, form in introductions if _opens_unmarked_quote(rows, end, form)]
    unmarked += [at for at, row in enumerate(rows) if not row.depth and is_marker(row)]
    first = min(unmarked, default=len(rows))
    for at, row in enumerate(rows):
        if row.role is Role.TYPED and (row.depth or at >= first):
            row.role = Role.QUOTED
    return (
        sum(start < marker and form is not Form.RULE for start, _, form in introductions) if marker < len(rows) else 1
    )


def _introductions(rows: list[Row], orders: Orders, marker: int, sent: str) -> Iterator[tuple[int, int, Form]]:
    at = 0
    while at < len(rows):
        # Table talk in our own mail can look like anything.
        is_ours = at >= marker and (key := wording(rows[at].text)) and key in sent
        if rows[at].text and not is_ours and (found := introduction(rows[at : at + LOOK_AHEAD], orders)):
            form, length = found
            yield at, at + length, form
            at += length
        else:
            at += 1


def _opens_unmarked_quote(rows: list[Row], end: int, form: Form) -> bool:
    if rows[end - 1].depth:
        return False
    for at in range(end, len(rows)):
        row = rows[at]
        if row.depth:
            return False
        if row.role is Role.INTRODUCTION:
            return any(between.text for between in rows[end:at])
        # People do type between "On ... wrote:" and a marked quote.
        if row.text and form is not Form.ATTRIBUTION:
            break
    return True

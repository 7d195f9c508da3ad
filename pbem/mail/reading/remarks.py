"""What a player writes directly beneath the suggested orders that he quotes, such as "no, leave him"."""

from typing import NamedTuple

from pbem.mail.reading.alignment import Sent
from pbem.mail.reading.asides import untagged
from pbem.mail.reading.rows import Role, Row, is_blank, wording

_MOST_LINES = 3
"""Beneath more, he is replying to the whole mail."""


class Remark(NamedTuple):
    ours: tuple[str, ...]
    his: str
    """The first row of it."""


def remarks_in(rows: list[Row], notes: list[str], offered: tuple[str, ...]) -> list[Remark]:
    """`notes` are the rows within the quote that are not ours."""
    lines = {wording(text): line for line in offered for text in (line, f'Did you mean "{line}"?')}
    found: list[Remark] = []
    above: list[str] = []
    is_trimmed = True
    for row in (row for row in rows if not is_blank(row.text)):
        is_his = row.role is Role.TYPED or row.text in notes
        if not is_his and (line := lines.get(wording(row.text))):
            above.append(line)
            continue
        if is_his and above and (subject := _subject(above, is_trimmed, offered)):
            found.append(Remark(subject, untagged(row.text)))
        above, is_trimmed = [], is_his or row.role is Role.INTRODUCTION
    return found


def _subject(above: list[str], is_trimmed: bool, offered: tuple[str, ...]) -> tuple[str, ...]:
    """All the lines if he has cut the quote down to a few. Within the whole list, just the last."""
    if above[1:] and tuple(above) == offered:
        return ()
    if is_trimmed and len(above) <= _MOST_LINES:
        return tuple(above)
    return () if above[1:] and above[-1] == offered[-1] else (above[-1],)


def beneath_other_lines(rows: list[Row], sent: Sent) -> list[tuple[str, str]]:
    """Where he has cut the quote down to a few lines that are no suggested orders: those, and his row beneath."""
    orders = set(map(wording, sent.offered.values()))
    found: list[tuple[str, str]] = []
    above: list[str] = []
    for row in (row for row in rows if not is_blank(row.text) and row.role is not Role.INTRODUCTION):
        if row.role is not Role.TYPED:
            above.append(row.text.strip())
            continue
        is_ours = 0 < len(above) <= _MOST_LINES and wording(" ".join(above)) in sent.wording
        if is_ours and orders.isdisjoint(map(wording, above)):
            found.append((" ".join(above), row.text.strip()))
        above = []
    return found

"""What a player writes directly beneath one of the suggested orders that he quotes, such as "no, leave him"."""

from itertools import pairwise

from pbem.mail.reading.alignment import Sent
from pbem.mail.reading.asides import untagged
from pbem.mail.reading.rows import Role, Row, is_blank, wording

Remark = tuple[str, str]
"""Our line, and the row of his that follows it."""


def remarks_in(rows: list[Row], sent: Sent, notes: list[str]) -> list[Remark]:
    """`notes` are the rows within the quote that are not ours."""
    offered = {wording(line): line for line in sent.offered.values()}
    written = [row for row in rows if not is_blank(row.text)]
    found: list[Remark] = []
    for at, (ours, his) in enumerate(pairwise(written)):
        line = offered.get(wording(ours.text)) if ours.role in (Role.QUOTED, Role.INDENTED) else None
        if not line or not (his.role is Role.TYPED or his.text in notes):
            continue
        # Under the end of the list he may only be replying to it all.
        ends_the_list = line == next(reversed(offered.values())) and at and wording(written[at - 1].text) in offered
        if not ends_the_list:
            found.append((line, untagged(his.text)))
    return found

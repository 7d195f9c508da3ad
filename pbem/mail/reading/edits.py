"""Finding what a player typed, changed or deleted inside the quote of our mail."""

import msgspec

from pbem.kit.text import listed
from pbem.mail.marker import MARKER
from pbem.mail.reading.alignment import Alignment, Sent
from pbem.mail.reading.quotes import is_marker
from pbem.mail.reading.rows import FREE_TEXT, Orders, Role, Row, first_word, pieces, wording

_AGREES = {"ok", "okay", "yes"}
_TITLE_LINES = 3


class Findings(msgspec.Struct):
    doubts: list[str] = []
    strays: list[str] = []
    """Orders that are neither ours nor clearly typed just now."""
    kept: list[str] = []


def compare(rows: list[Row], sent: Sent, orders: Orders) -> Findings:
    """Corrects the role of each row that our own text shows to be his, or ours."""
    _find_bare_quote(rows, sent, orders)
    quote = _our_quote(rows, sent)
    return _Comparison(quote, sent, orders).findings(rows) if quote else Findings()


def _find_bare_quote(rows: list[Row], sent: Sent, orders: Orders) -> None:
    """Our text may come back with no marks, no introduction and no marker."""
    if any(map(is_marker, rows)):
        return
    keys = {at: wording(row.text) for at, row in enumerate(rows) if row.role is Role.TYPED}
    ours = [at for at, key in keys.items() if len(key) > 3 and key in sent.wording and not orders.any_in(rows[at].text)]
    if sum(len(keys[at]) >= 12 for at in ours) >= 3:
        for row in rows[ours[0] :]:
            if row.role is Role.TYPED:
                row.role = Role.QUOTED


def _our_quote(rows: list[Row], sent: Sent) -> list[Row]:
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


class _Comparison:
    def __init__(self, quote: list[Row], sent: Sent, orders: Orders) -> None:
        self._quote, self._sent, self._orders = quote, sent, orders
        self._alignment = Alignment(quote, sent, orders)
        self._neighbours = self._alignment.neighbours()
        self._new = [
            at
            for at, row in enumerate(quote)
            if row.role is Role.QUOTED and self._alignment.keys[at] and at not in self._alignment.places
        ]
        self._intact = [line for line in sent.offered if self._alignment.covered(line) == len(line)]
        self._missing = [text for line, text in sent.offered.items() if line not in self._intact]

    def findings(self, rows: list[Row]) -> Findings:
        for at in self._alignment.places:
            self._quote[at].role = Role.QUOTED
        found = Findings()
        if self._is_another_mail() or self._may_be_his_old_orders(rows):
            found.strays = [self._quote[at].text for at in self._new if self._is_order(at)]
            return found
        edits = self._claim_new_rows(found)
        for at, row in enumerate(self._quote):
            # Blank rows go with the row above, so that they don't seem to end a signature.
            if not row.depth and not self._alignment.keys[at] and at and self._quote[at - 1].role is Role.TYPED:
                row.role = Role.TYPED
        if deleted := self._deleted_in_doubt(_typed(rows), edits):
            found.doubts.append(
                f"You took {quoted(deleted)} out of the suggested orders that you quoted, so I can't tell which of "
                'them you want. Write the orders that you want above the quote, or reply "ok" for them all.'
            )
        elif self._changed_a_line(edits):
            found.kept = [self._sent.offered[line] for line in self._intact]
        return found

    def _claim_new_rows(self, found: Findings) -> list[str]:
        """Marks those that he typed, and returns the ones that stand in the suggestion."""
        edits: list[str] = []
        buried: list[str] = []
        for at in self._new:
            row, (above, below) = self._quote[at], self._neighbours[at]
            is_order = self._is_order(at)
            is_fragment = self._alignment.keys[at] in self._sent.wording or row.text in self._sent.text
            if is_fragment and not is_order and not self._continues_typing(at):
                continue
            may_be_order = is_order or self._orders.resemble(row.text) or self._continues_typing(at)
            if self._in_suggestion(at) and (may_be_order or self._missing):
                row.role = Role.TYPED
                edits.append(row.text)
            elif not row.depth and self._alignment.places:
                if may_be_order or above == len(self._sent.wording):
                    row.role = Role.TYPED
            elif is_order:
                (found.strays if above is None or below is None else buried).append(row.text)
        if buried:
            found.doubts.append(
                f"{quoted(buried)} stands in the middle of the quote of my mail, so I can't tell whether you mean it. "
                "Write your orders above the quote."
            )
        return edits

    def _is_order(self, at: int) -> bool:
        return self._orders.any_in(self._quote[at].text)

    def _continues_typing(self, at: int) -> bool:
        above = self._quote[at - 1]
        return bool(at and above.text) and above.role is Role.TYPED and above.depth == self._quote[at].depth

    def _in_suggestion(self, at: int) -> bool:
        lines = list(self._sent.offered)
        edges = [edge for edge in self._neighbours[at] if edge is not None]
        return bool(lines) and any(lines[0].start <= edge <= lines[-1].stop for edge in edges)

    def _is_another_mail(self) -> bool:
        """An older report has much the same words, but other words in place of the title or of much else."""
        rewritten: dict[range, int] = {}
        for at in self._new:
            above, below = self._neighbours[at]
            if above is not None and below is not None and not self._in_suggestion(at) and not self._is_order(at):
                gap = range(above, below)
                rewritten[gap] = min(len(gap), rewritten.get(gap, 0) + len(self._alignment.keys[at]))
        title = self._sent.lines[:_TITLE_LINES][-1].stop
        if any(size and gap.start < title for gap, size in rewritten.items()):
            return True
        return sum(rewritten.values()) * 10 > self._alignment.covered(range(len(self._sent.wording)))

    def _may_be_his_old_orders(self, rows: list[Row]) -> bool:
        """A quote of nothing but orders, under new ones, is his earlier mail as likely as our suggestion."""
        is_terse = all(self._is_order(at) for at in self._alignment.places)
        return is_terse and any(self._orders.any_in(line) and wording(line) not in _AGREES for line in _typed(rows))

    def _deleted_in_doubt(self, typed: list[str], edits: list[str]) -> list[str]:
        """Trimming a quote is only good manners, unless it may have been his way of giving orders."""
        retyped = {first_word(piece) for piece in typed}
        deleted = [line for line in self._missing if first_word(line) not in retyped]
        if not deleted or self._alignment.is_cut_short():
            return []
        if not self._intact:
            lines = list(self._sent.offered)
            frame = self._alignment.covered(range(lines[0].start - 1, lines[-1].stop + 1))
            if (edits and len(edits) >= len(self._missing)) or not (edits or frame == 2):
                return []
        if any(wording(piece) in _AGREES for piece in typed):
            return deleted
        typed_elsewhere = sum(map(self._orders.any_in, typed)) > len(edits)
        return deleted if self._intact and not typed_elsewhere and len(self._missing) > len(edits) else []

    def _changed_a_line(self, edits: list[str]) -> bool:
        """Writing between the suggested lines doesn't adopt them, as changing one of them does."""
        orders = [line for line in edits if " " in line and not FREE_TEXT.match(line) and self._orders.fill(line)]
        return bool(self._missing) and (bool(orders) or any(map(self._orders.resemble, edits)))


def _typed(rows: list[Row]) -> list[str]:
    return [piece for row in rows if row.role is Role.TYPED for piece in pieces(row.text)]


def quoted(lines: list[str]) -> str:
    shown = [f'"{line[:80]}"' for line in lines[:3]]
    return listed([*shown, f"{len(lines) - 3} more"] if lines[3:] else shown)

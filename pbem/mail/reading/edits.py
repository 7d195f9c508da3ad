"""Finding what a player typed, changed or deleted inside the quote of our mail."""

import msgspec

from pbem.kit.text import listed
from pbem.mail.reading.alignment import Alignment, Sent
from pbem.mail.reading.introductions import writer
from pbem.mail.reading.locating import beside, is_fragment, mark_indented, our_quote, pasted_copy
from pbem.mail.reading.quotes import is_marker
from pbem.mail.reading.rows import FREE_TEXT, Orders, Role, Row, first_word, is_blank, pieces, wording

_AGREES = {"ok", "okay", "yes"}
_TITLE_LINES = 3


class Findings(msgspec.Struct):
    doubts: list[str] = []
    strays: list[str] = []
    """Orders in the quote of some earlier mail."""
    kept: list[str] = []
    notes: list[str] = []
    """Words in the quote of our mail that are not ours, nor clearly typed as orders."""


def compare(rows: list[Row], sent: Sent, orders: Orders) -> Findings:
    """Corrects the role of each row that our own text shows to be his, or ours."""
    found = Findings()
    pasted = pasted_copy(rows, sent, orders)
    for row in pasted:
        row.role = Role.QUOTED
    if pasted and any(map(is_marker, rows)):
        _Comparison(pasted, sent, orders).add_findings(found, rows)
        settled = set(map(id, pasted))
        rows = [row for row in rows if id(row) not in settled]
    quote = our_quote(rows, sent)
    mark_indented(rows, quote, sent, orders)
    if quote:
        _Comparison(quote, sent, orders).add_findings(found, rows)
        found.notes += [row.text for row in beside(quote, rows) if not is_fragment(row, sent, orders)]
    return found


def unmatched(rows: list[Row], sent: Sent, orders: Orders, quotes_one_mail: bool) -> Findings:
    """Without a quote to match, only what stands above our first line can be told from old text."""
    mark_indented(rows, [], sent, orders)
    marker = next((at for at, row in enumerate(rows) if is_marker(row)), 0) if quotes_one_mail else 0
    return Findings(notes=[row.text for row in rows[:marker] if row.role is Role.QUOTED])


class _Comparison:
    def __init__(self, quote: list[Row], sent: Sent, orders: Orders) -> None:
        self._quote, self._sent, self._orders = quote, sent, orders
        self._alignment = Alignment(quote, sent, orders)
        self._neighbours = self._alignment.neighbours()
        self._new = [
            at
            for at, row in enumerate(quote)
            if row.role is Role.QUOTED and not is_blank(row.text) and at not in self._alignment.places
        ]
        self._intact = [line for line in sent.offered if self._alignment.covered(line) == len(line)]
        self._missing = [text for line, text in sent.offered.items() if line not in self._intact]

    def add_findings(self, found: Findings, rows: list[Row]) -> None:
        for at in self._alignment.places:
            self._quote[at].role = Role.QUOTED
        if self._is_another_mail() or self._may_be_his_old_orders(rows):
            self._sort_other_mail(found, rows)
            return
        edits = self._claim_new_rows(found)
        for at, row in enumerate(self._quote):
            # Blank rows go with the row above, so that they don't seem to end a signature.
            if not row.depth and is_blank(row.text) and at and self._quote[at - 1].role is Role.TYPED:
                row.role = Role.TYPED
        if deleted := self._deleted_in_doubt(_typed(rows), edits):
            found.doubts.append(
                f"You took {quoted(deleted)} out of the suggested orders that you quoted, so I can't tell which of "
                'them you want. Write the orders that you want above the quote, or reply "ok" for them all.'
            )
        elif self._changed_a_line(edits):
            found.kept = [self._sent.offered[line] for line in self._intact]

    def _sort_other_mail(self, found: Findings, rows: list[Row]) -> None:
        """Its orders are old, but what stands round it may be new, and so may a quote that nothing introduces."""
        is_introduced = any(row.role is Role.INTRODUCTION or is_marker(row) for row in rows)
        is_bare = not is_introduced and not self._is_another_mail()
        is_ours = writer(rows) in self._sent.addresses and not self._is_another_mail()
        marker = next((at for at, row in enumerate(self._quote) if is_marker(row)), 0)
        for at in self._new:
            row = self._quote[at]
            if is_bare:
                row.role = Role.INDENTED
            elif is_ours or at < marker or self._neighbours[at][0] == len(self._sent.wording):
                found.notes.append(row.text)
            elif self._is_order(at):
                found.strays.append(row.text)

    def _claim_new_rows(self, found: Findings) -> list[str]:
        """Marks those that he typed, and returns the ones that stand in the suggestion."""
        edits: list[str] = []
        for at in self._new:
            row, above = self._quote[at], self._neighbours[at][0]
            is_order = self._is_order(at)
            if is_fragment(row, self._sent, self._orders) and not self._continues_typing(at):
                continue
            may_be_order = is_order or self._orders.resemble(row.text) or self._continues_typing(at)
            note = row.text if is_order else self._alignment.without_ours(at)
            is_unmarked = not row.depth and bool(self._alignment.places) and note == row.text
            if self._in_suggestion(at) and (may_be_order or self._missing):
                row.role = Role.TYPED
                edits.append(row.text)
            elif is_unmarked and (may_be_order or above == len(self._sent.wording)):
                row.role = Role.TYPED
            else:
                found.notes.append(note)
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
                if self._sent.wording[above:below] in self._alignment.keys[at]:
                    continue  # He has only added to our line.
                rewritten[gap] = min(len(gap), rewritten.get(gap, 0) + len(self._alignment.keys[at]))
        title = self._sent.lines[:_TITLE_LINES][-1].stop
        if any(size and gap.start < title for gap, size in rewritten.items()):
            return True
        return sum(rewritten.values()) * 10 > self._alignment.covered(range(len(self._sent.wording)))

    def _may_be_his_old_orders(self, rows: list[Row]) -> bool:
        """A quote of nothing but orders, under new ones, is his earlier mail as likely as our suggestion."""
        if not self._alignment.places and writer(rows) not in ("", *self._sent.addresses):
            return True
        his = [line for line in _typed(rows) if wording(line) not in _AGREES]
        return bool(his) and all(map(self._is_order, self._alignment.places)) and any(map(self._orders.any_in, his))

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

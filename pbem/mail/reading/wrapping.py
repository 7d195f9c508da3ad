"""Putting typed lines together again after a client has wrapped them or set them in a table."""

import re

from pbem.kit.grammar import sounds_like_talk
from pbem.mail.reading.rows import FREE_TEXT, Orders, Role, Row, is_blank

# Clients wrap at 65 to 80 columns, so a mail with no line near that has not been wrapped.
_NARROWEST, _WIDEST = 60, 80
_MOST_ROWS_IN_AN_ORDER = 8
_SENTENCE_END = (".", "!", "?", '"', ")")
_LETTERED = re.compile(r"(?:\(?(?:[a-z]|[ivx]{1,4})[.)]|o|\d{1,3}) ", re.IGNORECASE)


def join_lines(rows: list[Row], orders: Orders) -> tuple[list[list[str]], list[str]]:
    """The typed lines by paragraph, and the doubts that their wrapping leaves."""
    joiner = _Joiner(rows, orders)
    paragraphs: list[list[str]] = []
    at = 0
    while at < len(rows):
        end = at + 1
        if _is_typed(rows[at]):
            end = joiner.end_of_line(at)
            if not at or rows[at].spaced or not _is_typed(rows[at - 1]):
                paragraphs.append([])
            lines = _from_table(_joined(rows[at:end]), orders)
            paragraphs[-1] += lines if _opens_with_ok(rows, at) else [_without_letter(line, orders) for line in lines]
        at = end
    return paragraphs, joiner.doubts


class _Joiner:
    def __init__(self, rows: list[Row], orders: Orders) -> None:
        self.doubts: list[str] = []
        self._rows, self._orders = rows, orders
        widths = [row.width for row in rows if row.role is Role.TYPED and " " in row.text]
        self._margin = max([_NARROWEST, *(width for width in widths if width <= _WIDEST)])

    def end_of_line(self, start: int) -> int:
        if not FREE_TEXT.search(self._rows[start].text):
            end = self._end_of_order(start)
            if end > start + 1 or self._orders.any_in(self._rows[start].text):
                return end
        return self._end_of_prose(start)

    def _end_of_order(self, start: int) -> int:
        """The grammar decides: the longest run of rows that reads as an order, unless each row reads as one."""
        rows, fill = self._rows, self._orders.fill
        end = start + 1
        while end - start < _MOST_ROWS_IN_AN_ORDER and self._adjoins(end) and self._is_full(end, _NARROWEST // 2):
            end += 1
        for stop in range(end, start + 1, -1):
            last = rows[stop - 1].text
            wrapped = all(self._is_full(at, self._margin) for at in range(start + 1, stop))
            if FREE_TEXT.match(last) or (fill(last) and not wrapped) or not fill(_joined(rows[start:stop])):
                continue
            if not fill(last) or not fill(_joined(rows[start : stop - 1])):
                return stop
        return start + 1

    def _end_of_prose(self, start: int) -> int:
        rows, end = self._rows, start + 1
        is_message = FREE_TEXT.search(rows[start].text)
        while self._adjoins(end) and self._is_full(end, self._margin):
            text, finished = rows[end].text, rows[end - 1].text.endswith(_SENTENCE_END)
            if self._orders.any_in(text) and not finished and text.isalpha() and text.islower():
                # A word such as "pass" or "resign" may be only the end of his sentence.
                self.doubts.append(
                    f'I can\'t tell whether "{text[:80]}" is an order or the end of the long line above it.'
                )
            elif self._may_be_order(text) or not (is_message or text[0].islower()):
                break
            end += 1
        return end

    def _may_be_order(self, text: str) -> bool:
        """A mistyped order must come back as an error, not go out to the table as talk."""
        if self._orders.any_in(text) or FREE_TEXT.match(text):
            return True
        is_curt = len(text) < _NARROWEST and not text.endswith(_SENTENCE_END) and not sounds_like_talk(text)
        return is_curt and (self._orders.resemble(text) or (text[0].isupper() and any(map(str.isdigit, text))))

    def _adjoins(self, at: int) -> bool:
        return at < len(self._rows) and _is_typed(self._rows[at]) and not self._rows[at].bulleted

    def _is_full(self, at: int, margin: int) -> bool:
        """Whether this row's first word would not have fitted on the row above."""
        width = self._rows[at - 1].width
        return 0 < width <= _WIDEST and width + 1 + len(self._rows[at].text.partition(" ")[0]) > margin


def _is_typed(row: Row) -> bool:
    return row.role is Role.TYPED and not is_blank(row.text)


def _joined(rows: list[Row]) -> str:
    return " ".join(row.text for row in rows)


def _from_table(line: str, orders: Orders) -> list[str]:
    """The cells of a row are the words of one order, or an order each."""
    if "|" not in line or FREE_TEXT.match(line):
        return [line]
    cells = [cell.strip() for cell in line.split("|") if cell.strip()]
    whole = " ".join(cells)
    return cells if not orders.fill(whole) and all(map(orders.fill, cells)) else [whole]


def _opens_with_ok(rows: list[Row], at: int) -> bool:
    """A "k." is short for "ok", unless it follows the "j." of a list."""
    return rows[at].text.lower().startswith("k. ") and not any(row.text.lower().startswith("j. ") for row in rows[:at])


def _without_letter(line: str, orders: Orders) -> str:
    """A letter or a bare number is numbering only before an order: it may be the answer to a question."""
    mark = _LETTERED.match(line)
    return line[mark.end() :] if mark and not orders.any_in(line) and orders.any_in(line[mark.end() :]) else line

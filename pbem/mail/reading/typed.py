"""What a player typed in a mail."""

from collections.abc import Callable, Sequence
from email.message import Message
from itertools import accumulate, chain

import msgspec

from pbem.mail import limits
from pbem.mail.limits import Unreadable
from pbem.mail.reading import mime
from pbem.mail.reading.alignment import Sent
from pbem.mail.reading.edits import Findings, compare, quoted
from pbem.mail.reading.quotes import mark_quotes, mark_signatures, unglued
from pbem.mail.reading.rows import Orders, Role, Row, plain_rows, wording
from pbem.mail.reading.slimming import slim
from pbem.mail.reading.wrapping import join_lines

__all__ = ["Aside", "Typed", "Unreadable", "slim", "typed_lines"]


class Aside(msgspec.Struct, frozen=True):
    """Words that may be his and new, but that stand where orders are not read. The referee judges them."""

    text: str
    place: str
    """Completes "I found this ...", as "below your signature" does."""


class Typed(msgspec.Struct, frozen=True):
    lines: tuple[str, ...] = ()
    """Each line typed, order or not."""
    doubts: tuple[str, ...] = ()
    """Why the meaning is in doubt, in words for the player."""
    unread: tuple[str, ...] = ()
    """Orders in a signature or in a quote of some other mail. Tell him that they were ignored."""
    kept: tuple[str, ...] = ()
    """If he changed a line of the quoted suggestion, the lines that he left as they were."""
    asides: tuple[Aside, ...] = ()
    paragraph_starts: tuple[int, ...] = ()
    """Indexes of the lines that a blank line or a quote parts from the line before. Never 0."""


def typed_lines(
    raw: bytes, sent: str = "", offered: Sequence[str] = (), is_order: Callable[[str], bool] | None = None
) -> Typed:
    """`sent` is the text of our mail that he answers, and `offered` the suggested orders in it. Raises Unreadable."""
    texts = mime.texts(mime.parse(raw))
    reader = _Reader(Sent(sent, offered), Orders(is_order, offered))
    typed = _together(reader.body(texts), reader.plain(texts.attached))
    lines, doubts, unread = typed.lines, typed.doubts, typed.unread
    limits.enforce(len(lines), limits.MAX_TYPED_LINES, "typed lines")
    limits.enforce(max(map(len, lines), default=0), limits.MAX_LINE_CHARS, "characters in one line")
    if not doubts and not any(map(reader.orders.any_in, lines)):
        if unread:
            doubts = (
                f"I found {quoted(list(unread))} only in a quote or a signature, so I can't tell whether you mean it. "
                "Write your orders at the top of your reply.",
            )
        elif texts.documents:
            doubts = (f"I can't open {quoted(texts.documents)}. Write your orders in the mail, or attach a .txt file.",)
    return msgspec.structs.replace(typed, doubts=doubts)


def _together(first: Typed, second: Typed) -> Typed:
    seam = [0] if first.lines and second.lines else []
    later_starts = [len(first.lines) + at for at in (*seam, *second.paragraph_starts)]
    return Typed(
        lines=first.lines + second.lines,
        doubts=first.doubts + second.doubts,
        unread=first.unread + second.unread,
        kept=first.kept + second.kept,
        asides=first.asides + second.asides,
        paragraph_starts=(*first.paragraph_starts, *later_starts),
    )


class _Reader:
    def __init__(self, sent: Sent, orders: Orders) -> None:
        self.sent, self.orders = sent, orders

    def body(self, texts: mime.Texts) -> Typed:
        plain = self.plain(texts.plain)
        if not texts.html:
            return plain
        try:
            return self._better(plain, self._html(texts.html))
        except Unreadable:
            if plain.lines:
                return plain
            raise

    def plain(self, parts: list[Message]) -> Typed:
        rows: list[Row] = []
        for part, text in zip(parts, _decoded(parts), strict=True):
            flowed, delete_space = (mime.parameter(part, name).lower() for name in ("format", "delsp"))
            rows += plain_rows(text, self.orders, flowed == "flowed", delete_space == "yes")
            limits.enforce(len(rows), limits.MAX_TEXT_LINES, "lines of text")
        return self._read(rows)

    def _html(self, parts: list[Message]) -> Typed:
        from pbem.mail.reading.markup import html_rows

        return self._read(html_rows("<br>".join(_decoded(parts))))

    def _read(self, rows: list[Row]) -> Typed:
        rows = unglued(rows)
        mails_quoted = mark_quotes(rows, self.orders, self.sent.wording)
        # If he answers a reply of his own, whatever he wrote in its quote is old.
        found = compare(rows, self.sent, self.orders) if self.sent.wording and mails_quoted <= 1 else Findings()
        mark_signatures(rows, self.orders)
        limits.enforce(sum(row.role is Role.TYPED for row in rows if row.text), limits.MAX_TYPED_LINES, "typed lines")
        signed = [row.text for row in rows if row.role is Role.SIGNATURE and self.orders.any_in(row.text)]
        paragraphs, doubts = join_lines(rows, self.orders)
        return Typed(
            lines=tuple(chain(*paragraphs)),
            doubts=(*found.doubts, *doubts),
            unread=(*found.strays, *signed),
            kept=tuple(found.kept),
            paragraph_starts=tuple(accumulate(map(len, paragraphs[:-1]))),
        )

    def _better(self, plain: Typed, html: Typed) -> Typed:
        """The plain text has the surer words; the HTML knows which line breaks were his."""
        in_plain, in_html = (list(filter(self.orders.any_in, typed.lines)) for typed in (plain, html))
        words_of_html = wording(" ".join(html.lines))
        if not in_html:
            same = words_of_html == wording(" ".join(plain.lines))
            if in_plain or plain.doubts:
                return html if same and plain.doubts else plain
            return html if not plain.lines or html.doubts or (same and len(html.lines) > len(plain.lines)) else plain
        keys = [wording(line) for line in html.lines]
        absent = [line for line in in_plain if wording(line) not in words_of_html]
        # A line of the plain text that holds several of the HTML was only run together.
        if differing := [line for line in absent if sum(key in wording(line) for key in keys) < 2]:
            doubt = (
                f"Your mail program sent {quoted(differing)} in the plain copy of your mail but not in the formatted "
                "one. Send your orders again, with nothing struck out."
            )
            return msgspec.structs.replace(html, doubts=(*html.doubts, doubt))
        run_together = len(in_plain) > len(in_html) and not all(map(self.orders.fill, html.lines))
        return plain if run_together and not plain.doubts and len(plain.lines) > len(html.lines) else html


def _decoded(parts: list[Message]) -> list[str]:
    contents = [mime.content(part) for part in parts]
    limits.enforce(sum(map(len, contents)), limits.MAX_TEXT_BYTES, "bytes of text")
    return [mime.text_of(part) for part in parts]

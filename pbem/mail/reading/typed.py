"""What a player typed in a mail."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from email.message import Message
from itertools import accumulate, chain

import msgspec

from pbem.mail import limits
from pbem.mail.limits import Unreadable
from pbem.mail.reading import asides, mime
from pbem.mail.reading.alignment import Sent
from pbem.mail.reading.asides import Aside
from pbem.mail.reading.boilerplate import mark_boilerplate
from pbem.mail.reading.edits import compare, quoted, unmatched
from pbem.mail.reading.glue import unglued
from pbem.mail.reading.headers import read_headers
from pbem.mail.reading.quotes import is_marker, mark_quotes
from pbem.mail.reading.remarks import Remark, beneath_other_lines, remarks_in
from pbem.mail.reading.rows import Orders, Role, Row, plain_rows, wording
from pbem.mail.reading.signed import without_pgp_armour
from pbem.mail.reading.slimming import slim
from pbem.mail.reading.wrapping import join_lines

__all__ = ["Aside", "Typed", "Unreadable", "slim", "typed_lines"]

_OUTLOOK_REACTION = re.compile(
    rb"\A\s*\[\w+\]\s[^\n]{1,100}reacted to your message"
    rb"|\A(?:(?!pbem: write).)*?cdn\.office\.net/assets/reaction/",
    re.DOTALL,
)
_REACTION_BYTES = 8_000


class Typed(msgspec.Struct, frozen=True):
    lines: tuple[str, ...] = ()
    """Each line typed, order or not."""
    doubts: tuple[str, ...] = ()
    """Why the meaning is in doubt, in words for the player."""
    unread: tuple[str, ...] = ()
    """Orders in the quote of an earlier mail. Tell him that they were ignored."""
    kept: tuple[str, ...] = ()
    """If he changed a line of the quoted suggestion, the lines that he left as they were."""
    asides: tuple[Aside, ...] = ()
    """Whatever else may be his and new, order or not."""
    paragraph_starts: tuple[int, ...] = ()
    """Indexes of the lines that a blank line or a quote parts from the line before. Never 0."""
    has_photo: bool = False
    remarks: tuple[Remark, ...] = ()
    """The lines and asides that stand directly beneath a suggested order in the quote."""
    beneath: tuple[tuple[str, str], ...] = ()
    """A short quote of other words of ours, and the typed line directly beneath it."""


def typed_lines(
    raw: bytes, sent: str = "", offered: Sequence[str] = (), is_order: Callable[[str], bool] | None = None
) -> Typed:
    """`sent` is the text of our mail that he answers, and `offered` the suggested orders in it. Raises Unreadable."""
    texts = mime.texts(mime.parse(raw))
    if _is_reaction(texts):
        return Typed(doubts=("An emoji reaction plays nothing, as one is so easily sent by mistake.",))
    if texts.sealed:
        return Typed(doubts=("I can't read your mail, as it is encrypted or its S/MIME wrapping won't open.",))
    reader = _Reader(Sent(sent, offered, read_headers(raw).recipients), Orders(is_order, offered))
    typed = _together(reader.body(texts), reader.plain(texts.attached))
    limits.enforce(len(typed.lines), limits.MAX_TYPED_LINES, "typed lines")
    limits.enforce(max(map(len, typed.lines), default=0), limits.MAX_LINE_CHARS, "characters in one line")
    if "BEGIN PGP MESSAGE" in "".join(typed.lines):
        return Typed(doubts=("I can't read your mail, as it is encrypted.",))
    found, too_many = asides.bounded(typed.asides)
    doubts = (*typed.doubts, *_doubts(texts, typed), *too_many)
    return msgspec.structs.replace(typed, doubts=doubts, asides=found, has_photo=texts.photo)


def _is_reaction(texts: mime.Texts) -> bool:
    """Outlook's has no header or part of its own, so it is known by its first words or its picture."""
    openings = (mime.content(part)[:_REACTION_BYTES] for part in (*texts.plain[:1], *texts.html[:1]))
    return texts.reaction or any(map(_OUTLOOK_REACTION.search, openings))


def _doubts(texts: mime.Texts, typed: Typed) -> Iterator[str]:
    if texts.cut_short:
        yield "Your mail was cut short on its way, so some of it may be missing."
    if texts.documents:
        yield f"I can't open {quoted(texts.documents)}, which may hold orders: I read only the mail and .txt files."
    elif texts.winmail and not typed.lines:
        yield "Outlook packed your text into winmail.dat, which I can't open: set it to HTML or plain text."
    if typed.unread and not typed.lines:
        yield f"I found {quoted(list(typed.unread))} only in the quote of an earlier mail."


def _together(first: Typed, second: Typed) -> Typed:
    seam = [0] if first.lines and second.lines else []
    later_starts = [len(first.lines) + at for at in (*seam, *second.paragraph_starts)]
    return Typed(
        lines=first.lines + second.lines,
        doubts=first.doubts + second.doubts,
        unread=first.unread + second.unread,
        kept=first.kept + second.kept,
        remarks=first.remarks + second.remarks,
        beneath=first.beneath + second.beneath,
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
        from pbem.mail.reading.markup import html_rows

        try:
            rows = html_rows("<br>".join(_decoded(texts.html)))
            shows_our_mail = any(map(is_marker, rows))
            html = self._read(rows)
        except Unreadable:
            if plain.lines:
                return plain
            raise
        if shows_our_mail:
            # The plain copy of a quote is the client's rendering of our HTML, with words of its own in it.
            surest = tuple(aside for aside in plain.asides if self.orders.any_in(aside.text))
            plain = msgspec.structs.replace(plain, asides=surest)
        return _with_the_rest(self._better(plain, html), plain, html)

    def plain(self, parts: list[Message]) -> Typed:
        rows: list[Row] = []
        for part, text in zip(parts, _decoded(parts), strict=True):
            flowed, delete_space = (mime.parameter(part, name).lower() for name in ("format", "delsp"))
            rows += plain_rows(without_pgp_armour(text), self.orders, flowed == "flowed", delete_space == "yes")
            limits.enforce(len(rows), limits.MAX_TEXT_LINES, "lines of text")
        return self._read(rows)

    def _read(self, rows: list[Row]) -> Typed:
        rows = unglued(rows, self.orders)
        # If he answers a reply of his own, whatever he wrote in its quote is old.
        quotes_one_mail = mark_quotes(rows, self.orders, self.sent.wording) <= 1
        if self.sent.wording and quotes_one_mail:
            found = compare(rows, self.sent, self.orders)
        else:
            found = unmatched(rows, self.sent, self.orders, quotes_one_mail)
        mark_boilerplate(rows, self.orders)
        limits.enforce(sum(row.role is Role.TYPED for row in rows if row.text), limits.MAX_TYPED_LINES, "typed lines")
        paragraphs, doubts = join_lines(rows, self.orders)
        return Typed(
            lines=tuple(chain(*paragraphs)),
            doubts=(*found.doubts, *doubts),
            unread=tuple(found.strays),
            asides=(*asides.outside_our_mail(rows, self.orders), *asides.in_the_quote(found.notes, self.orders)),
            kept=tuple(found.kept),
            remarks=tuple(remarks_in(rows, found.notes, tuple(self.sent.offered.values()))),
            beneath=tuple(beneath_other_lines(rows, self.sent)),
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
        set_aside = {wording(aside.text) for aside in html.asides}
        absent = [line for line in in_plain if wording(line) not in words_of_html and wording(line) not in set_aside]
        if differing := [line for line in absent if not _runs_together(line, keys)]:
            doubt = (
                f"Your mail program sent {quoted(differing)} in the plain copy of your mail but not in the formatted "
                "one, as if you had struck it out."
            )
            return msgspec.structs.replace(html, doubts=(*html.doubts, doubt))
        run_together = len(in_plain) > len(in_html) and not all(map(self.orders.fill, html.lines))
        return plain if run_together and not plain.doubts and len(plain.lines) > len(html.lines) else html


def _with_the_rest(chosen: Typed, plain: Typed, html: Typed) -> Typed:
    """Whatever either copy has that the chosen lines lack is an aside."""
    whole = {wording(line) for line in chosen.lines} - {""}
    words = wording(" ".join(chosen.lines))
    set_aside = [aside for aside in (*html.asides, *plain.asides) if wording(aside.text) not in whole]
    known = words + wording(" ".join(aside.text for aside in set_aside))
    parts = [*filter(None, map(wording, (*html.lines, *(aside.text for aside in html.asides[: limits.MAX_ASIDES]))))]
    lacking = [line for line in plain.lines if wording(line) not in known and not _runs_together(line, parts)]
    lacking += [line for line in html.lines if wording(line) not in known]
    return msgspec.structs.replace(chosen, asides=(*set_aside, *(Aside(line, asides.IN_ONE_COPY) for line in lacking)))


def _runs_together(line: str, parts: Iterable[str]) -> bool:
    """A line of the plain text that holds several of the HTML was only run together."""
    key = wording(line)
    return sum(part in key for part in parts) >= 2


def _decoded(parts: list[Message]) -> list[str]:
    contents = [mime.content(part) for part in parts]
    limits.enforce(sum(map(len, contents)), limits.MAX_TEXT_BYTES, "bytes of text")
    return [mime.text_of(part) for part in parts]

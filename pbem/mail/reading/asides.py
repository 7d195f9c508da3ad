"""Gathering the words that may be a player's, and new, but that stand where orders are not read."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

import msgspec

from pbem.mail import limits
from pbem.mail.reading.boilerplate import is_banner, own_words
from pbem.mail.reading.introductions import foreign_words
from pbem.mail.reading.rows import Orders, Role, Row, is_blank

INDENTED = "indented like a quote"
IN_THE_QUOTE = "inside the quote of my mail"
IN_THE_SIGNATURE = "in or below your signature"
IN_A_BANNER = "in the notice above your text"
BY_THE_QUOTE = "on the line that introduces the quote"
IN_ONE_COPY = "in only one of the two copies that your mail program sent"

_TAG = re.compile(r"^(?:\[[^\W\d][\w .'-]{0,24}\]|[A-Z]{2,3}>+|<?-+>?|<+|=+>)[ :]*(?=\S)")
_WRAPPED = re.compile(r"[\[(](.*)[\])]")


class Aside(msgspec.Struct, frozen=True):
    """Words that may be his and new, but that stand where orders are not read. The referee judges them."""

    text: str
    place: str
    """Completes "I found this ...", as "below your signature" does."""


def untagged(note: str) -> str:
    """People mark their notes in a quote with a name, an arrow or brackets."""
    note = _TAG.sub("", note)
    return wrapped[1] if (wrapped := _WRAPPED.fullmatch(note)) else note


def outside_our_mail(rows: list[Row], orders: Orders) -> Iterator[Aside]:
    has_written = has_quoted = False
    # A blank row doesn't end a signature, whatever its role.
    for role, group in groupby((row for row in rows if row.text), key=lambda row: row.role):
        run = list(group)
        if role is Role.SIGNATURE:
            place = IN_A_BANNER if not has_written and is_banner(run[0].text) else IN_THE_SIGNATURE
            yield from (Aside(text, place) for text in own_words(run, orders))
        elif role is Role.INDENTED:
            yield from (Aside(untagged(row.text), INDENTED) for row in run)
        elif role is Role.INTRODUCTION and not has_quoted:
            has_quoted = True
            yield from (Aside(text, BY_THE_QUOTE) for text in foreign_words(run))
        has_written = True


def in_the_quote(notes: list[str], orders: Orders) -> Iterator[Aside]:
    """The server that brought him our mail may have put its banner in it."""
    for text in own_words([Row(note, width=len(note)) for note in notes], orders):
        yield Aside(untagged(text), IN_THE_QUOTE)


def bounded(asides: Iterable[Aside]) -> tuple[tuple[Aside, ...], tuple[str, ...]]:
    """The asides, each once, and a doubt if there is too much to hand over."""
    found = list({aside.text: aside for aside in asides if not is_blank(aside.text)}.values())
    kept = [aside for aside in found if len(aside.text) <= limits.MAX_ASIDE_CHARS][: limits.MAX_ASIDES]
    if len(kept) == len(found):
        return tuple(kept), ()
    return tuple(kept), ("Your mail has too much text in its quote or signature for me to search it for orders.",)

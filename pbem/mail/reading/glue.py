"""Parting what a client has run together: the last typed line, a sign-off, "On ... wrote:" and the quote."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from pbem.mail.limits import MAX_TYPED_LINES
from pbem.mail.reading.boilerplate import round_sign_off
from pbem.mail.reading.introductions import LOOK_AHEAD, OPENING_WORDS, WHEN, Form, introduction
from pbem.mail.reading.quotes import MARKER_START
from pbem.mail.reading.rows import Orders, Row

_RULE = re.compile(r"(?<!-)-{3,20} ?[^\W\d][\w ']{3,40}-{3,20}|_{20,80}")
# Where an introduction may begin. The surer kinds come first, since one of them holds the others.
_STARTS = (
    re.compile(r"(?:From|Von|De|Da|Van|Från|Fra) ?: "),
    re.compile(rf"(?:-{{2,9}} ?)?(?:{OPENING_WORDS}) (?=(?:[^\W\d]{{2,12}}(?:-feira)?\.?,? ){{0,2}}\d)"),
    re.compile(r"pbem \(?<"),
    re.compile(
        r"20\d\d ?[年년]|20\d\d-\d\d-\d\d|\d\d[./]\d\d[./]20\d\d|(?:пн|вт|ср|чт|пт|сб|вс), \d"
        r"|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) \d\d?, 20\d\d"
    ),
)
_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@\w")
_LONGEST_INTRODUCTION = 400
_MOST_WORDS_IN_A_DATE = 2
_MOST_ROWS = 2 * MAX_TYPED_LINES


def unglued(rows: list[Row], orders: Orders) -> list[Row]:
    parted: list[Row] = []
    above_our_mail = True
    for at, row in enumerate(rows):
        marker = MARKER_START.search(row.text)
        cut = marker.start() if marker else len(row.text)
        texts = [row.text[:cut].rstrip()]
        if above_our_mail and at < _MOST_ROWS and not row.depth and texts[0]:
            following = [] if marker else rows[at + 1 : at + LOOK_AHEAD]
            halves = [replace(row, text=text) for text in _round_rule(texts[0])]
            texts = [part for half in halves for part in _parts(half, following, orders)]
        if not row.depth:
            texts = [part for text in texts for part in round_sign_off(text, orders)]
        texts = [text for text in (*texts, row.text[cut:]) if text]
        parted += [replace(row, text=text) for text in texts] if len(texts) > 1 else [row]
        above_our_mail = above_our_mail and not marker
    return parted


def _round_rule(text: str) -> list[str]:
    rule = _RULE.search(text)
    if rule and (rule[0].startswith("_") or introduction([Row(rule[0])], Orders())):
        return [text[: rule.start()].rstrip(), rule[0], text[rule.end() :].lstrip()]
    return [text]


def _parts(row: Row, following: list[Row], orders: Orders) -> list[str]:
    """What was typed, if anything, and the introduction that ends the row."""
    text = row.text
    if ":" not in text and "@" not in text:
        return [text]
    for cut in _likely_cuts(text):
        if introduction([replace(row, text=text[cut:]), *following], orders):
            if not cut:
                return [text]
            if not _is_quoting(text[:cut], text, orders) and not _is_part_of_it(text[:cut], text[cut:], orders):
                return [text[:cut].rstrip(), text[cut:]]
    found = introduction([row, *following], orders)
    return _by_grammar(text, orders) if found and found[0] is Form.ATTRIBUTION else [text]


def _likely_cuts(text: str) -> Iterator[int]:
    for pattern in _STARTS:
        cuts = [found.start() for found in pattern.finditer(text, max(0, len(text) - _LONGEST_INTRODUCTION))]
        yield from cuts[-1:]


def _is_quoting(before: str, text: str, orders: Orders) -> bool:
    """A bare "say" before it is a message that speaks of some mail."""
    return " " not in before.strip() and not orders.any_in(before) and orders.any_in(text)


def _is_part_of_it(before: str, rest: str, orders: Orders) -> bool:
    """A name or a date may stand in the middle of an introduction, after a weekday or the other of the two."""
    if _STARTS[0].match(rest) or _STARTS[1].match(rest) or orders.any_in(before):
        return False
    if WHEN.search(before) or _ADDRESS.search(before):
        return True
    return len(before.split()) <= _MOST_WORDS_IN_A_DATE and before.endswith(" ") and not any(map(str.isdigit, before))


def _by_grammar(text: str, orders: Orders) -> list[str]:
    """In a language that we don't list, his words are those before the date and the address."""
    end = min((found.start() for pattern in (WHEN, _ADDRESS) if (found := pattern.search(text))), default=0)
    for cut in range(end, 0, -1):
        is_edge = text[cut - 1] == " " or (text[cut].isupper() and not text[cut - 1].isupper())
        if is_edge and orders.fill(text[:cut]):
            return [text[:cut].rstrip(), text[cut:]]
    return [text]

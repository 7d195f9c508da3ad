"""A mail's text as rows, cleaned of what mail programs do to it."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from functools import cache

import msgspec

from pbem.mail import limits

FREE_TEXT = re.compile(r"(?:^|; ?)(?:say|tell)\b|#", re.IGNORECASE)
"""Where a message or a comment begins. No grammar can tell where it ends."""

_PLAIN = str.maketrans(
    dict.fromkeys("‘’‚‛′`´ʼ", "'")
    | dict.fromkeys("“”„‟″«»", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("×✕✖", "x")
    | dict.fromkeys("\ufffc\ufe0f", "")
)
_ADDED_BY_CLIENT = re.compile(
    r" ?<(?:(?:https?|mailto|tel|callto|sms|x-apple-data-detectors):[^<>]{0,2000}|[+(\d][\d()%+.-]{6,60})>"
    r"|\[(?:cid|image|mailto):[^\[\]]{0,300}\]"
)
_LINKED_NUMBER = re.compile(r"\[([^\[\]]{1,60})\]\((?:tel|callto):[^()]{0,60}\)")
_BOLD = re.compile(r"(?<![\w*])\*{1,2}([^\s*](?:[^*]{0,200}[^\s*])?)\*{1,2}(?![\w*])")
_BULLET = re.compile(
    r"(?:[•·◦▪▫‣●○■□►▶➢➤→✓✔☐☑§] ?|[-*+](?: |(?=[^\W\d_]))|\(?\d{1,3}[.)](?: |(?=[^\W\d_]))|\d{1,2} ?[:-] (?=\D)){1,2}"
)
_TICKS = ("✓", "✔", "☑")
_QUOTE_MARKS = re.compile(r"(?:[ \t\xa0]{0,8}>)++")
_MOJIBAKE = re.compile("[ÂÃ][\xa0-\xbf—]|â€|ï»¿")
_LINK_OR_HYPHEN = re.compile(r"https?://\S+|[+-](?:(?!\d)|(?<=\w.))")
_NOT_WORDING = bytes(byte for byte in range(128) if not chr(byte).isalnum() and byte not in b"#+-")
_RULE = re.compile(r"[-_=*~+|:. ]*")
_LINE_BREAK = re.compile("[\n\x0b\x0c\x85\u2028\u2029]")


class Role(Enum):
    TYPED = auto()
    SIGNATURE = auto()
    INTRODUCTION = auto()
    """What a client writes above a quote: "On ... wrote:", or From, To and Subject."""
    QUOTED = auto()
    INDENTED = auto()
    """Marked as a quote, but with nothing to show that it is one."""


class Row(msgspec.Struct):
    text: str
    depth: int = 0
    """How many quotes it is marked as being in. Outlook marks none."""
    width: int = 0
    """Its length as it came, if the client may have wrapped it."""
    bulleted: bool = False
    signs_off: bool = False
    """It is exactly the standard "-- " that opens a signature."""
    role: Role = Role.TYPED
    spaced: bool = False
    """HTML shows a gap above it, though no row is blank."""


class Orders:
    """Asks the host's grammar about a row, which may hold several orders and a comment."""

    def __init__(self, is_order: Callable[[str], bool] | None = None, examples: Sequence[str] = ()) -> None:
        self._subjects = {_subject(line) for line in examples} - {""}
        self._is_order = cache(is_order or (lambda line: False))
        self._phrases: set[str] = set()
        self._characters = 0

    def any_in(self, text: str) -> bool:
        return any(map(self._is_order, self._counted(text)))

    def fill(self, text: str) -> bool:
        return bool(found := self._counted(text)) and all(map(self._is_order, found))

    def _counted(self, text: str) -> list[str]:
        """The grammar is slow, so a mail is refused before it is asked too much."""
        found = pieces(text)
        new = set(found) - self._phrases
        self._phrases |= new
        self._characters += sum(map(len, new))
        limits.enforce(len(self._phrases), limits.MAX_PHRASES, "phrases that might be orders")
        limits.enforce(self._characters, limits.MAX_PHRASE_CHARS, "characters that might be orders")
        return found

    def resemble(self, text: str) -> bool:
        """Whether it starts as an example does, and so may be a mistyped order."""
        return _subject(text) in self._subjects


def is_blank(text: str) -> bool:
    """A rule of dashes says no more than an empty line."""
    return bool(_RULE.fullmatch(text))


def first_word(text: str) -> str:
    return wording(text.partition(" ")[0])


def _subject(text: str) -> str:
    return re.sub(r"\d+", "0", first_word(text))


def pieces(text: str) -> list[str]:
    if len(text) > limits.MAX_LINE_CHARS:
        return []
    return [piece.strip() for piece in text.partition("#")[0].split(";") if piece.strip()]


def make_row(raw: str, depth: int = 0, width: int = 0) -> Row:
    text = normalise(raw)
    bullet = None if text in _TICKS else _BULLET.match(text)
    return Row(text[bullet.end() :] if bullet else text, depth, width, bool(bullet), raw in ("-- ", "--\xa0"))


def normalise(text: str) -> str:
    if not text.isascii():
        if _MOJIBAKE.search(text):
            with suppress(UnicodeError):
                text = text.encode("cp1252").decode()
        # The cut bounds the time taken over a heap of accents. A typed line that long is refused anyway.
        text = unicodedata.normalize("NFKC", text[: 2 * limits.MAX_LINE_CHARS].translate(_PLAIN))
    text = " ".join(text.split())
    if not text.isprintable():
        text = "".join(filter(_shows, text))
    if "<" in text or "[" in text or "*" in text:
        text = _BOLD.sub(r"\1", _LINKED_NUMBER.sub(r"\1", _ADDED_BY_CLIENT.sub("", text)))
    return " ".join(text.split())


def _shows(character: str) -> bool:
    # Unassigned characters stay, since they are mostly emoji newer than Python.
    return unicodedata.category(character) not in ("Cc", "Cf", "Co", "Cs")


def wording(text: str) -> str:
    """What is left of a text however it is wrapped, laid out, linked or re-encoded."""
    return _LINK_OR_HYPHEN.sub("", text.lower()).encode("ascii", "ignore").translate(None, _NOT_WORDING).decode()


def marked_row(line: str, depth: int = 0, wrapped: bool = False) -> Row:
    """A line that may start with quote marks."""
    marks, text = _unquote(line)
    return make_row(text, depth + marks, len(line.rstrip()) if wrapped else 0)


def plain_rows(text: str, orders: Orders, flowed: bool = False, delete_space: bool = False) -> list[Row]:
    lines = _LINE_BREAK.split(text)
    limits.enforce(len(lines), limits.MAX_TEXT_LINES, "lines of text")
    if flowed:
        return [make_row(line, depth) for depth, line in _unflow(lines, orders, delete_space)]
    return [marked_row(line, wrapped=True) for line in lines]


def _unquote(line: str) -> tuple[int, str]:
    end = marks.end() if (marks := _QUOTE_MARKS.match(line)) else 0
    return line.count(">", 0, end), line[end:].removeprefix(" ")


def _unflow(lines: list[str], orders: Orders, delete_space: bool) -> Iterator[tuple[int, str]]:
    """RFC 3676: a line that ends in a space goes on in the next."""
    rows = [_unquote(line) for line in lines]
    held = ""
    for (depth, text), (next_depth, following) in zip(rows, [*rows[1:], (-1, "")], strict=True):
        soft = text.endswith(" ") and depth == next_depth and "-- " not in (text, following)
        if soft and (depth or not _stray_space(held + text, following, orders)):
            held += text[:-1] if delete_space else text
        else:
            yield depth, held + text
            held = ""


def _stray_space(text: str, following: str, orders: Orders) -> bool:
    """Phones leave a space after a word, and not every client removes it. No client wraps a short line."""
    if len(text) > 200 or not orders.any_in(make_row(following).text):
        return False
    short = len(text) + len(following.partition(" ")[0]) < 30
    return short or (orders.fill(make_row(text).text) and not orders.fill(make_row(text + following).text))

"""Text as people and their programs save it, and as we write it back."""

import codecs
from collections.abc import Iterable


def decode(data: bytes) -> str:
    """A text file from any common editor or spreadsheet, with its line endings made plain."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def listed(words: Iterable[str], last: str = "and") -> str:
    """Joins as in "a, b and c"."""
    *others, final = list(words) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def victory(side: str | None) -> str:
    """As in "The Greeks win" and "North wins"."""
    if side is None:
        return "Nobody wins"
    return f"The {side.title()} win" if side.endswith("s") else f"{side.title()} wins"

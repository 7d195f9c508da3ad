"""Hexes, rows and counts."""

import re

from pbem.kit.english import with_numerals
from pbem_trojan_war.language.english.rewording.table import Table

UP = "upby"
_SO_FAR = r"(?:by )?(?:[0-9]{1,2}|one|two|three|four|five|a couple|a few)\b"
_TWO_DIGITS = r"(?:(?:oh|zero) \w+|ten|eleven|twelve|\w+teen|twenty)"


def _as_hex(found: re.Match[str]) -> str:
    """As dictation writes one: "oh nine ten"."""
    digits = with_numerals(found[0]).replace(" ", "")
    return digits if digits.isdigit() else found[0]


REWORDINGS: Table = (
    (rf"\b(move|push|bring) (\w+) up (?={_SO_FAR})", r"\1 \2 forward "),
    (r"\bback ((?:\w+ )?)up (?=[0-9]|one|two|three|a )", r"\1back "),
    (rf"\b{_TWO_DIGITS} {_TWO_DIGITS}\b", _as_hex),
    # As copied from a report: "Ajax III 12/10 on Hector at +2"
    (r"(?<=[a-z]) I{1,3} [0-9]{1,2}/[0-9]{1,2}\b|(?<!odds)(?<!only)(?<=[a-z]) at (?:[+-][0-9]|0)(?=[,.]|$)", ""),
    (r"\bcol(?:umn)? ?([0-9]{1,2}),? row ?([0-9]{1,2})\b", lambda found: f"{found[1]:0>2}{found[2]:0>2}"),
    (r"\ba (?:single )?(?:hex|row|step|space|square)\b(?! (?:next|beside|behind|near|that|in))", "1"),
    (r"\brow ([0-9]{1,2})\b", r"row\1"),
    (r"(?<=rest )f([1-9])\b", r"forward \1"),
    (r"\ba (?:little|bit|touch) (?:further |more )?(?:to the )?(left|right)\b", r"\1 2"),
    (r"\b([0-9]{2})[., ]([0-9]{2})\b", r"\1\2"),
    (
        rf"(?<!move )(?<!moves )(?<!push )(?<!step )\bup (?={_SO_FAR})",
        f"{UP} ",
    ),
    (rf"\bdown (?={_SO_FAR})", "south "),
    (r"\b(back|forward|off|up) (?:a bit|a little|slightly)\b(?!.*[0-9])", r"\1 2"),
    (r"(?<=[0-9]{4})-(?=[0-9]{4}\b)", " to "),
    (r"\b([0-9]{4}),? or (?:so|thereabouts)\b", r"near \1"),
    (r"(?<=[0-9]) or so\b", ""),
    (r"\bwithin (\w+) (?:hexes |spaces )?of\b", lambda found: f"within{with_numerals(found[1])}"),
    (r"\blet'?s say (?=[0-9]{4})", "make that "),
    (r"\b(?:until|till) (?=[0-9]{4}\b)", "to "),
    (r"\badvance no further than (?=[0-9]{4})", "go toward "),
)

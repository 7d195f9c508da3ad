"""Places in the set-up, where some words have a sense of their own."""

import re

from pbem_trojan_war.language.english.rewording.table import Table

_HERO = r"(?:big |little )?\w+"


def _same_standing_orders(found: re.Match[str]) -> str:
    """For "give Ajax the same stop and mist orders". With none named, it is all three."""
    gods = re.findall("stop|mist|rescue", found["gods"].lower()) or ["stop", "mist", "rescue"]
    return ", ".join(f"{god.replace('stop', 'stop weapon')} {found['to'] or found['for']}" for god in gods)


REWORDINGS: Table = (
    (
        rf"^({_HERO}) (?:(?:should |to )?(?:be|go|goes|stand)s? )?between ({_HERO}) and ({_HERO})\W*$",
        r"\2 left of \1, \3 right of \1",
    ),
    (
        rf",? with ({_HERO}) and ({_HERO}) (?:on )?(?:either|each) side(?: of him)?",
        r", \1 left of him, \2 right of him",
    ),
    (r"\b(\w+) (?:goes )?where (\w+) (?:is|was),? and \2 (?:goes )?where \1 (?:is|was)\b", r"swap \1 and \2"),
    (r"(?<=[0-9]{4}) with (?=\w+ (?:at|on|in) [0-9]{4})", ", "),
    (
        r"^(?:give (?P<to>\w+) |add |use )?(?:the )?same (?P<gods>[a-z, ]*?)orders(?(to)| (?:for|to|on) (?P<for>\w+))"
        r"(?: too| as .*)?\W*$",
        _same_standing_orders,
    ),
    (r"\b(?:facing|to face)\b", "opposite"),
    (r"\b(?:the )?weakest\b(?! ones| heroes)", ", weak ones"),
    (r"\b(?:just |right )?(?:behind|off|out of) the front(?: line| row| rank)?", "in the second row"),
    (r"\bgo(?:es)? at (?=[0-9]{4})", "at "),
    (r"\bneed chariots\b", "need a chariot"),
    (r"\boff the wall\b", "behind the wall"),
    (r"\b(?:share a|in the same|in one) chariot\b|\b(?=closer to the )", "maybe "),
    (r"^((?:front|second|third|back) row|row [0-9]+|left|right|cent(?:re|er)): (.+?)\W*$", r"\2 in the \1"),
    (r"(?<=left|ight) (?:instead of|rather than) the (?:left|right)\b", ""),
    (r"\bas far back as (?:possible|\w+ can(?: go)?)", "in the last row"),
    (
        r"\b(?:a (?:little|bit) )?(?:slightly|more|further) (?:to the )?(left|right)\b"
        r"|\bto the (left|right) a (?:little|bit)\b",
        r"\1\2 2",
    ),
    (r"\ba (?:little|bit) (?:further )?back\b", "back 1"),
    (r"(?<=\w) close(?: by)?\W*$", " beside him"),
    (r", (?:both|all) (?=in chariots|on foot)", ", they "),
)

"""Tells a question from an order by its form, with or without a question mark."""

import re

from pbem.referee.incoming.english.gist import Aim, Gist, can_judge

QUESTIONS = (Aim.WHERE, Aim.REACH, Aim.ODDS)
_MAY_ORDER = 0.3
"""A chance, as the gist gives it."""
_ASKS = re.compile(
    r"(?i)(?:[\w', ]{1,24}(?:,| -) |(?:and|but|so|wait|ok) )?"
    r"(?:wh(?:at|y|o|ich|ere|en)|how|wh(?:at|o|ere)s|(?:can|could|should|do|will|am) i"
    r"|is (?:it|there)|(?:can|could|is|are|does|will)(?=.*[?]))\b(?! an? | about )"
)
_NEVER_ORDERS = re.compile(
    r"(?i)^(?:should i|(?:\w+,? )?why (?:should|is|are|does|did)"
    r"|(?:who|what) (?:should|can|happens|has)|can any(?:one|body) (?:reach|get)|does it)\b"
    r"|\bodds\b.*[?]$|^can \w+ (?:reach|get to)\b|^can i .* yet\W*$|^do i (?:have|need) to\b"
    r"|^do (?:the )?\w+ (?:guys|heroes|men|ships) (?:get|come|recover)\b"
    r"|^(?:[cw]ould|will|does|can(?= \w+ (?:\w+ly|even) )) (?!you |u )(?:\w+ ){1,3}(?:beat|win|survive)\b"
    r"|^if .* (?:(?:when|what|how) (?:does|do|happens|will)|(?:can|do|will) i)\b"
    r"|, (?:does s?he|(?:but |so )?(?:why|where) (?:is|are)|(?:but |so )?what happens) [^,]*[?]$"
)
_MAY_ASK = re.compile(
    r"(?i)(?:can|could|is|are|does|do|will|would|should) (?!you |u |not |the same|it again|that again)"
)
_ASKS_OF_A_PIECE = re.compile(
    r"(?i)(?:can|should|will|does|[cw]ould(?=.*\b(?:kill|actually|really|even|ever)\b)) (?!you |u |i |we )"
    r"(?!.*\b(?:please|pls|plz)\b)"
)


def is_a_question(text: str) -> bool:
    return bool(_ASKS.match(text) or _NEVER_ORDERS.search(text))


def may_be_a_question(text: str) -> bool:
    """As "can all my ships attack" may be, if it has been read as nothing else."""
    return is_a_question(text) or bool(_MAY_ASK.match(text))


def may_only_ask(order: str, gist: Gist) -> bool:
    """Of words that the game reads as an order, as it does "can Ajax hit Hector"."""
    asks_for_odds = order.endswith("?") and gist.aim in (Aim.ODDS, Aim.REACH)
    return bool(asks_for_odds or _ASKS_OF_A_PIECE.match(order) or _NEVER_ORDERS.search(order))


def only_asks(text: str, gist: Gist) -> bool:
    """A question must not put a guess in his draft, where it would take the place of a real order."""
    if _NEVER_ORDERS.search(text):
        return True
    asks = is_a_question(text) or (text.endswith("?") and text.lower().startswith("if "))
    return asks and can_judge(text) and gist.chance(Aim.ORDER, Aim.OK, Aim.CHECK) < _MAY_ORDER

"""What a player should be told of a line that is played otherwise than he may expect."""

import re
from collections.abc import Sequence

from pbem.engine import Line

_TOWARD_A_PERSIAN = re.compile(r"\btowards? p[0-9]+\b", re.IGNORECASE)


def false_friends(text: str, lines: Sequence[Line]) -> list[str]:
    """In the game's own words, to sail toward a Persian is to attack him."""
    is_unasked = "attack" not in text.lower() and any(" attack " in line.text for line in lines)
    if is_unasked and _TOWARD_A_PERSIAN.search(text):
        return ["A ship that is sent toward a Persian attacks him when she gets there. To stop short, name a square."]
    return []

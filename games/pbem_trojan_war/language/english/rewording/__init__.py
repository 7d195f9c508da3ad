"""Turns of phrase with a name or number inside them, put into words that the lexicon lists.

Each sees the result of those before it. One that puts in "maybe" or a question mark makes the reading a guess.
"""

import re
from functools import cache

from pbem_trojan_war.language.english.rewording import (
    attacks,
    bans,
    chariots,
    counters,
    heroes,
    hexes,
    joints,
    moves,
    remarks,
    set_up,
)
from pbem_trojan_war.language.english.rewording.table import Table

_IN_ORDER = (hexes, heroes, remarks, joints, bans, chariots, counters, attacks, moves)


def reworded(text: str) -> str:
    for topic in _IN_ORDER:
        text = _by_the_table(topic.REWORDINGS, text)
    return text


def reworded_for_the_set_up(text: str) -> str:
    return _by_the_table(set_up.REWORDINGS, text)


def _by_the_table(table: Table, text: str) -> str:
    for pattern, plain in table:
        text = _compiled(pattern).sub(plain, text)
    return text


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """There are too many for the cache of `re`, and a run that reads no English should not pay for them."""
    return re.compile(pattern, re.IGNORECASE)

"""What a sentence is probably for, judged by its words and pairs of words. docs/wording.md says how it was learnt.

It is a second opinion, and never writes an order.
"""

import re
from collections.abc import Container
from enum import StrEnum
from functools import cache, lru_cache
from itertools import pairwise
from math import exp, sqrt
from pathlib import Path
from typing import NamedTuple

import msgspec

from pbem.kit.english import tokens

WEIGHTS = Path(__file__).with_name("gist.json")
_ALWAYS = "(always)"
"""The feature that every sentence has."""
_SCALE = 4
_FEWEST_WORDS = 3


class Aim(StrEnum):
    """Most are the word that he could have written."""

    ORDER = "order"
    CHAT = "chat"
    OK = "ok"
    NO = "no"
    CHECK = "check"
    MINE = "mine"
    IGNORE = "ignore"
    UNDO = "undo"
    CLEAR = "clear"
    AUTO = "auto"
    PASS = "pass"
    RULES = "rules"
    HELP = "help"
    PAGE = "page"
    FULL = "full"
    STATUS = "status"
    WHERE = "where"
    REACH = "reach"
    ODDS = "odds"
    AWAY = "away"
    RESIGN = "resign"
    DRAW = "draw"


class Gist(NamedTuple):
    chances: dict[Aim, float]

    @property
    def aim(self) -> Aim:
        """The likeliest."""
        return max(self.chances, key=self.chances.__getitem__)

    def chance(self, *aims: Aim) -> float:
        return sum(self.chances[aim] for aim in aims)


@lru_cache(256)
def gist_of(sentence: str) -> Gist:
    weights = _weights()
    scores = dict.fromkeys(Aim, 0.0)
    for feature, amount in features(sentence, weights).items():
        for aim, weight in weights.get(feature, {}).items():
            scores[aim] += amount * weight
    best = max(scores.values())
    odds = {aim: exp(score - best) for aim, score in scores.items()}
    return Gist({aim: each / sum(odds.values()) for aim, each in odds.items()})


def can_judge(sentence: str) -> bool:
    """It knows nothing of names and slips, so its view of "A4 attak P6" counts for nothing."""
    words = [word for word in tokens(sentence) if word.isalnum()]
    common = sum(map(is_common, words))
    return common >= _FEWEST_WORDS and 2 * common > len(words)


def is_common(word: str) -> bool:
    """As no piece's name is."""
    return all(stem in _weights() and not stem.startswith("(") for stem in stems(word))


def features(sentence: str, known: Container[str]) -> dict[str, float]:
    """Each word and each pair. They count for less in a long sentence, which would otherwise seem too certain."""
    words = [word if word in known else "(other)" for word in stems(sentence)]
    found = dict.fromkeys((*words, *map(" ".join, pairwise(("(start)", *words, "(end)")))))
    return {_ALWAYS: 1.0} | dict.fromkeys(found, _SCALE / sqrt(len(found)))


def stems(sentence: str) -> list[str]:
    def stem(word: str) -> str:
        if re.search("[0-9]", word):
            return "(piece)" if word[0].isalpha() else "(number)"
        return word.removesuffix("s") if len(word) > 3 else word

    return list(map(stem, tokens(sentence)))


@cache
def _weights() -> dict[str, dict[Aim, float]]:
    return msgspec.json.decode(WEIGHTS.read_bytes(), type=dict[str, dict[Aim, float]])

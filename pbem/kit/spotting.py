"""Spots what matters in a sentence, in whatever order it comes: the pieces, the places and the deeds.

A game lists its words in a Lexicon, turns the spots into the readings that they allow, and keeps the one that is legal.
"""

import difflib
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import islice, product
from typing import NamedTuple

from pbem.engine import Flaw, Line, OrderError
from pbem.kit import english
from pbem.kit.english import JOINTS, Small

HAD_TO_GUESS = "I had to guess."

_SHORTEST_SLIP = 4
_LIKENESS = 0.8
_MOST_RESPELLINGS = 4
_MOST_WORDS_QUOTED = 2
"""More, taken from all over a sentence, make no sense together."""
_MOST_LINES_QUOTED = 6
"""An order to a whole army would fill a phone's screen."""
_VOWEL = re.compile("(?<=[aeiou])[aeiou]")
"""The second of two, which dictation mistakes: "heel" for "heal"."""
_SMALL_KINDS = frozenset(Small)
_SAY_NOTHING = frozenset(english.tokens("if is are has had was no not and then with you your"))
"""To be told that we are not sure about one of these would not help him."""


class Spot(NamedTuple):
    kind: str
    value: str
    typed: str
    meant: str = ""
    """The right spelling, if what was typed is taken for a slip of the thumb."""
    or_else: tuple[str, ...] = ()
    """Less likely spellings."""
    after: str = ""
    """The filler just before it, such as "on the"."""
    before: str = ""
    """The filler just after it."""


class Lexicon:
    """Words and phrases, each with a kind and a value. One that is added later takes the place of an earlier one."""

    def __init__(self) -> None:
        self._meanings: dict[tuple[str, ...], tuple[str, str]] = {}
        self._longest: dict[str, int] = {}
        self._respellable: dict[str, list[str]] = {}
        for kind, words in english.SMALL_WORDS.items():
            self.add(kind, "", words, slips=kind == Small.INSTEAD)
        for number, word in enumerate(english.NUMBERS, 1):
            self.add(Small.NUMBER, str(number), word, slips=False)

    def add(self, kind: str, value: str, phrases: str, *, slips: bool = True) -> None:
        """`phrases` have commas between them. With `slips`, a misspelling of one is spotted too."""
        for phrase in english.phrases(phrases):
            words = tuple(english.tokens(phrase))
            self._meanings[words] = kind, value
            self._longest[words[0]] = max(len(words), self._longest.get(words[0], 0))
            if slips and len(words) == 1 and len(words[0]) >= _SHORTEST_SLIP:
                self._respellable.setdefault(words[0][0], []).append(words[0])

    def add_verbs(self, kind: str, value: str, phrases: str) -> None:
        """Each in all its present forms. Its past is a sign of talk, unless it has a meaning of its own."""
        for phrase in english.phrases(phrases):
            verb, _, rest = phrase.partition(" ")
            for past in english.past_forms(verb):
                self._meanings.setdefault((past,), (Small.TALK, ""))
                self._longest.setdefault(past, 1)
            self.add(kind, value, ", ".join(f"{form} {rest}" for form in english.present_forms(verb)), slips=False)
            self.add(kind, value, f"{phrase}, {verb}s {rest}")

    def spot(self, text: str, other: Callable[[str], Spot | None] = lambda word: None) -> list[Spot]:
        """Filler is left out. `other` is asked about each word that is not listed, such as the name of a hex."""
        words, spots, at = english.tokens(text), list[Spot](), 0
        asks_politely = "you" in words[1:6] or "could" in words[:2] or "please" in words
        filler: list[str] = []
        while at < len(words):
            spot, length = self._listed(words, at) or (other(words[at]) or self._unlisted(words[at]), 1)
            opens_with_right = at == 0 and words[:2] == ["right", ","]
            if spot.kind == Small.FILLER or opens_with_right or (spot.typed == "?" and asks_politely):
                filler.append(spot.typed)
            elif not (spot.kind == Small.THEN and _ends_with_else(spots)):  # "if not, then"
                spots.append(spot._replace(after=" ".join(filler)))
                filler.clear()
            at += length
        following = [*(spot.after for spot in spots[1:]), " ".join(filler)]
        return [spot._replace(before=filled) for spot, filled in zip(spots, following, strict=False)]

    def _listed(self, words: list[str], at: int) -> tuple[Spot, int] | None:
        for length in range(min(self._longest.get(words[at], 0), len(words) - at), 0, -1):
            if meaning := self._meanings.get(phrase := tuple(words[at : at + length])):
                return Spot(*meaning, " ".join(phrase)), length
        return None

    def _unlisted(self, word: str) -> Spot:
        if word in ",?":
            return Spot(Small.COMMA if word == "," else Small.MAYBE, "", word)
        if re.fullmatch(r"[+-]?[0-9]{1,9}", word):
            return Spot(Small.NUMBER, str(int(word)), word)
        if spellings := self._spellings(word):
            return Spot(*self._meanings[spellings[0],], word, spellings[0], tuple(spellings[1:]))
        if len(word) > 5 and word.endswith("ly"):
            return Spot(Small.FILLER, "", word)
        return Spot(Small.TALK if len(word) > 5 and word.endswith("ed") else Small.UNKNOWN, "", word)

    def _spellings(self, word: str) -> list[str]:
        """A thumb seldom misses the first letter. Jumbled letters, then one wrong letter, are likeliest."""
        if len(word) < _SHORTEST_SLIP - 1:
            return []
        known = self._respellable.get(word[0], [])
        jumbled = [each for each in known if sorted(each) == sorted(word)]
        close = difflib.get_close_matches(word, known, cutoff=_LIKENESS)
        close.sort(key=lambda each: not (len(each) == len(word) and _differ(each, word) == 1))
        by_ear = [each for each in known if _VOWEL.sub("*", each) == _VOWEL.sub("*", word) and _differ(each, word) == 1]
        return list(dict.fromkeys(jumbled + close + by_ear))


def _ends_with_else(spots: list[Spot]) -> bool:
    return [spot.kind for spot in spots[-2:] if spot.kind != Small.COMMA][-1:] == [Small.ELSE]


def _differ(one: str, other: str) -> int:
    return sum(map(str.__ne__, one, other))


def has(spots: Iterable[Spot], *kinds: str) -> bool:
    return any(spot.kind in kinds for spot in spots)


def values(spots: Iterable[Spot], *kinds: str) -> list[str]:
    return list(dict.fromkeys(spot.value for spot in spots if spot.kind in kinds))


def filler_of(spots: Iterable[Spot]) -> set[str]:
    return {word for spot in spots for word in f"{spot.after} {spot.before}".split()}


def has_game_word(spots: Iterable[Spot]) -> bool:
    return any(spot.kind not in _SMALL_KINDS for spot in spots)


def segments(spots: Iterable[Spot]) -> list[list[Spot]]:
    """Cut before each comma, "and", "then" and the like. Each but the first begins with the joints before it."""
    found: list[list[Spot]] = [[]]
    for spot in spots:
        if spot.kind == Small.IS and found[-1][1:] and found[-1][-1].kind in (Small.HE, Small.THEY):
            if (
                not has(found[-1], Small.IF, Small.BECAUSE)
                and found[-1][-2].kind not in JOINTS
                and found[-1][-2].typed not in ("until", "till")
            ):
                found.append([found[-1].pop()])  # "get him out he's dying"
        elif spot.kind in JOINTS and any(earlier.kind not in JOINTS for earlier in found[-1]):
            found.append([])
        found[-1].append(spot)
    return [segment for segment in found if any(spot.kind not in JOINTS for spot in segment)]


def shape_of(kinds: Iterable[str]) -> str:
    """For a pattern to match. Each kind is one word, with a space after it. Commas, "and" and "but" are left out."""
    return "".join(f"{kind.replace(' ', '_')} " for kind in kinds if kind not in (Small.COMMA, Small.AND, Small.BUT))


def respelling(text: str, spots: Iterable[Spot], read: Callable[[str], Sequence[Line]]) -> OrderError | None:
    """The question to ask, if the game's exact grammar reads the text once its slips are mended."""
    slips = [spot for spot in spots if spot.meant]
    choices = product(*((spot.meant, *spot.or_else) for spot in slips)) if slips else ()
    for spellings in islice(choices, _MOST_RESPELLINGS):
        mended = text
        for spot, spelling in zip(slips, spellings, strict=True):
            mended = re.sub(rf"\b{re.escape(spot.typed)}\b", spelling, mended, flags=re.IGNORECASE)
        with suppress(OrderError):
            if lines := read(mended):
                return did_you_mean(lines, [spot.typed for spot in slips])
    return None


def doubts(spots: Iterable[Spot]) -> list[str]:
    """The words that make any reading of these spots a guess."""
    unsure = (Small.UNKNOWN, Small.MAYBE, Small.TALK, Small.IS, Small.EXCEPT, Small.CANCEL)
    return [spot.typed for spot in spots if spot.meant or spot.kind in unsure]


def as_typed(words: Iterable[str], text: str) -> list[str]:
    """Those of the words that stand in his text, as he wrote them. One that we had put for his would puzzle him."""
    found = (re.search(rf"(?i)(?<!\w){re.escape(word)}(?!\w)", text) for word in words if word)
    return [each[0] for each in found if each]


def did_you_mean(lines: Sequence[Line], unsure: Sequence[str] = ()) -> OrderError:
    """Asks about a whole line that can be sent back as it stands. `unsure` are the words that left it a guess."""
    words = [f'"{word}"' for word in dict.fromkeys(unsure) if word not in ("", "?", ",")]
    reason = f"I am not sure about {' or '.join(words)}." if words else HAD_TO_GUESS
    if len(words) > _MOST_WORDS_QUOTED or not _SAY_NOTHING.isdisjoint(map(str.lower, unsure)):
        reason = "I could read only a part of it."
    fix = f'Did you mean "{"; ".join(line.text for line in lines)}"?'
    if len(lines) > _MOST_LINES_QUOTED:
        fix = f'Did you mean "{lines[0].text}" and the {len(lines) - 1} orders that follow it below?'
    return OrderError(reason, fix, Flaw.DOUBTFUL, guess=lines)

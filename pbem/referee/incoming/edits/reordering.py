"""Who strikes before whom: "Ajax first", "Teucer before Ajax", "strike in this order: Ajax, Teucer, Nestor"."""

import re
from collections.abc import Sequence
from itertools import dropwhile, pairwise, product, takewhile
from typing import NamedTuple

from pbem.engine import Line
from pbem.kit.english import present_forms, tokens
from pbem.referee.games.drafts import with_guesses
from pbem.referee.incoming.exchange import Exchange

_PLACES = ("first", "second", "third", "fourth", "fifth")
_MEANS = {
    **dict.fromkeys(("top", "opens", "leads"), "first"),
    **dict.fromkeys(("bottom", "end"), "last"),
    **dict.fromkeys(("swap", "switch", "reverse"), "swap"),
    **{word: word for word in (*_PLACES, "last", "before", "after", "ahead", "order")},
}
_VERBS = "go come swing strike attack fight shoot fire move put want let have make do"
_AROUND = frozenset(tokens("""
    , and then but no yes oh so actually sorry please also i would like to will should must can the of in this that with
    be is has mean off anybody everybody list blows fighting other way round around anyone everyone else others rest all
    hmm case two three four five
""")).union(*map(present_forms, _VERBS.split()))  # fmt: skip
_ONLY_WITH = {word: {"list", "order"} for word in ("top", "bottom", "end")} | {"leads": {"off"}, "opens": {"fighting"}}
"""Alone, these may be about the board."""
_STRIKES = ("attack", "shoot", "strike")
_OF_STRIKING = frozenset().union(*map(present_forms, (*_STRIKES, "fight", "fire"))) - {"fighting"}
_ITS_PLACE = re.compile(r"(?i)(?P<order>.+?),? (?P<place>first|(?:before|after) (?!s?he mov)(?:\w+ ?){1,5})[.!]*")
_PRONOUNS = ("he", "his", "him", "she", "her")
_MOST_WORDS_IN_A_NAME = 3
_MOST_WORDS = 40


class Reordering(NamedTuple):
    first: Sequence[str] = ()
    last: Sequence[str] = ()
    before: Sequence[tuple[str, str]] = ()


class _Word(NamedTuple):
    text: str
    is_a_unit: bool = False


def reordering_in(exchange: Exchange, text: str) -> Reordering | None:
    """Nothing, unless the text has only names and words of sequence: "Ajax attack Hector first" is an order."""
    typed = tokens(re.sub("(?i) after all", "", text))
    goes_on = bool(exchange.change.first) and typed[:1] == ["then"]  # "Ajax first. Then Teucer."
    if (_MEANS.keys().isdisjoint(typed) and not goes_on) or len(typed) > _MOST_WORDS:
        return None
    if any(verb in _OF_STRIKING and word in ("him", "her") for verb, word in pairwise(typed)):
        return None  # That gives him a target.
    words = _words(exchange, typed)
    units = [word.text for word in words if word.is_a_unit]
    signs = [word.text for word in words if not word.is_a_unit]
    strikers = list(dict.fromkeys(line.unit for line in _lines(exchange) if _strikes(line)))
    orders_an_attack = not _OF_STRIKING.isdisjoint(typed) and not set(units) <= set(strikers)
    is_on_the_map = any(word in typed and _ONLY_WITH[word].isdisjoint(typed) for word in _ONLY_WITH)
    if not units or len(set(units)) < len(units) or orders_an_attack or is_on_the_map:
        return None
    if "swap" in signs:
        is_a_pair = "order" in signs and len(units) == 2 and set(units) <= set(strikers)
        earlier, later = sorted(units, key=strikers.index) if is_a_pair else ("", "")
        return Reordering(before=[(later, earlier)]) if is_a_pair else None
    if "first" not in signs and (link := next((sign for sign in signs if sign in ("before", "after", "ahead")), "")):
        is_a_position = link == "ahead" and not ("in" in typed and set(units) <= set(strikers))
        return None if is_a_position else _on_either_side(words, link)
    if len(units) == 1 and len(signs) == 1 and signs[0] in _PLACES[1:]:
        return Reordering([*[unit for unit in strikers if unit not in units][: _PLACES.index(signs[0])], *units])
    if signs == ["order"] and not units[1:]:
        return None
    return _by_their_signs(words)


def _by_their_signs(words: list[_Word]) -> Reordering:
    """A sign is about the units just before it, unless the sentence begins with one."""
    first, last = list[str](), list[str]()
    sign = "first"
    for word in reversed(words) if words[0].is_a_unit else words:
        if word.is_a_unit:
            (last if sign == "last" else first).append(word.text)
        else:
            sign = word.text
    units = [word.text for word in words if word.is_a_unit]
    return Reordering(sorted(first, key=units.index), sorted(last, key=units.index))


def is_about_his_place(clause: str) -> bool:
    """As "and he goes first" is, which follows an order and is no part of it."""
    words = set(tokens(clause))
    says_where = not {"first", "last"}.isdisjoint(map(_MEANS.get, words))
    return says_where and not words.isdisjoint(("he", "his")) and words <= {*_AROUND, *_MEANS, *_PRONOUNS}


def attack_and_its_place(exchange: Exchange, sentence: str) -> tuple[str, str] | None:
    """As in "Teucer shoots Paris before anyone else": the order, and the words that then put it in its place."""
    if not (exchange.playing and (found := _ITS_PLACE.fullmatch(sentence))) or reordering_in(exchange, sentence):
        return None
    match, seat = exchange.in_play()
    trial, place = match.trial(seat), found["place"].lower()
    last = next(reversed(trial.best_reading(found["order"])), None)
    if not (last and _strikes(last) and last.unit.startswith(tokens(last.text)[0])):
        return None  # Where a whole fleet is one unit, "first" can only be about its targets.
    if place == "first":
        return sentence, "he first"
    words = _words(exchange, tokens(place))
    is_a_place = any(word.is_a_unit for word in words) if place.startswith("after") else bool(words)  # "after all"
    return (found["order"], f"he {place}") if is_a_place else None


def _strikes(line: Line) -> bool:
    return not set(_STRIKES).isdisjoint(tokens(line.text))


def _on_either_side(words: list[_Word], link: str) -> Reordering | None:
    at = words.index(_Word(link))
    ones, others = ([word.text for word in side if word.is_a_unit] for side in (words[:at], words[at:]))
    if not ones:
        return None
    if not others:  # "before anyone else"
        return Reordering(last=ones) if link == "after" else Reordering(ones)
    return Reordering(before=list(product(others, ones) if link == "after" else product(ones, others)))


def _words(exchange: Exchange, typed: list[str]) -> list[_Word]:
    """The units and the signs of sequence. None at all if any other word may matter."""
    found: list[_Word] = []
    while typed:
        length, unit = _unit_at(exchange, typed)
        if unit:
            found.append(_Word(unit, is_a_unit=True))
        elif typed[0] in _PRONOUNS:
            is_named = any(word.is_a_unit for word in found)  # "Ajax first, and Teucer after him"
            found += [] if is_named else [_Word(unit, is_a_unit=True) for unit in _last_ordered(exchange)]
        elif typed[0] in _MEANS:
            found.append(_Word(_MEANS[typed[0]]))
        elif group := _strikers_among(exchange, typed[0]):
            found += (_Word(unit, is_a_unit=True) for unit in group)
        elif typed[0] not in _AROUND:
            return []
        typed = typed[length:]
    return found


def _strikers_among(exchange: Exchange, group: str) -> list[str]:
    """Of "the archers", say."""
    match, seat = exchange.in_play()
    lines = match.trial(seat).read_for_sure(f"the {group} stay") if group.endswith("s") and group not in _AROUND else ()
    members = {line.unit for line in lines if lines[1:]}
    return list(dict.fromkeys(line.unit for line in _lines(exchange) if _strikes(line) and line.unit in members))


def _unit_at(exchange: Exchange, typed: list[str]) -> tuple[int, str]:
    """How many words its name has, and the unit. It must be the name with which one of his lines begins."""
    lines = [line for line in _lines(exchange) if line.unit]
    match, seat = exchange.in_play()
    for length in range(min(_MOST_WORDS_IN_A_NAME, len(typed)), 0, -1):
        name = typed[:length]
        if {name[0], name[-1]}.isdisjoint({*_AROUND, *_MEANS}) and not match.trial(seat).is_order(" ".join(name)):
            units = set(match.trial(seat).units(" ".join(name))) or {" ".join(name)}
            named = {line.unit for line in lines if tokens(line.text)[:length] == name and line.unit in units}
            if len(named) == 1:
                return length, named.pop()
    return 1, ""


def _last_ordered(exchange: Exchange) -> list[str]:
    """The unit of his last order, with any that were given the same just before it."""
    change = exchange.change
    lines = next((lines for text in reversed(change.written) if (lines := change.lines_or_guess(text))), ())
    said = [line for line in lines or exchange.context.said[-1:] if line.unit]
    alike = takewhile(lambda line: _deed(line) == _deed(said[-1]), reversed(said))
    return list(dict.fromkeys(line.unit for line in reversed(list(alike))))


def _deed(line: Line) -> list[str]:
    return list(dropwhile(lambda word: word not in _STRIKES, tokens(line.text))) or tokens(line.text)


def _lines(exchange: Exchange) -> list[Line]:
    """His orders as they now run, with our guesses, and then the suggested ones."""
    match, seat = exchange.in_play()
    return [*with_guesses(match.draft(seat)), *exchange.change.said(), *exchange.offer]

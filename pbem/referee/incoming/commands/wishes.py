"""Sorts the words of a "new" or a "seek" into seats, settings, players and a name."""

import re
from dataclasses import dataclass
from itertools import pairwise, takewhile

from pbem.engine import COMPUTER, SetupError, Spec
from pbem.kit.registry import find_ruleset, ruleset_names
from pbem.kit.text import listed
from pbem.referee.club import members
from pbem.referee.games.desk import Desk, Refusal
from pbem.referee.games.people import answering_to

ME, OPEN = "me", "open"
BEFORE_A_PLAYER = ("with", "against", "and", "vs", "v", "versus")

_STRENGTH = ("strength", "level", "difficulty")
_LIKE_A_STRENGTH = {
    *("novice", "beginner", "easy", "easiest", "weak", "weakest", "medium", "normal"),
    *("master", "expert", "hard", "hardest", "difficult", "strong", "strongest"),
}
_FIRST_PERSON = {"i", "i'll", "i'd", "i'm", ME}
_CLAIMING = {*_FIRST_PERSON, "as", "play", "playing"}
_BEFORE_A_SEAT = {*_CLAIMING, "the", "will", "would", "like", "want", "to", "take", "be", "am", "let"}


@dataclass
class Wish:
    ruleset: str
    spec: Spec
    seats: dict[str, str]
    """Who is to have each seat that was named."""
    settings: dict[str, str]
    words: list[str]
    strength: str = ""
    """Of every seat that falls to the computer."""


def read_wish(desk: Desk, ruleset: str, rest: str) -> Wish:
    words = _words_of(desk, rest)
    ruleset = ruleset.lower()
    if words and f"{ruleset}-{words[0]}" in ruleset_names():
        ruleset = f"{ruleset}-{words.pop(0)}"
    try:
        spec = find_ruleset(ruleset).spec
    except SetupError as error:
        raise Refusal(str(error)) from error
    strengths = {*spec.strengths, "novice", "master"}
    words = [word for word, after in pairwise([*words, ""]) if word != "the" or after not in strengths]
    words = _with_equals_signs(spec, words)
    settings = dict(word.split("=", 1) for word in words if "=" in word)
    seats = {seat.id: settings.pop(seat.id) for seat in spec.seats if seat.id in settings}
    options = {option.name for option in spec.options}
    asked = [settings.pop(word) for word in _STRENGTH if word in settings and word not in options]
    words = [word for word in words if "=" not in word and word != "please"]
    return Wish(ruleset, spec, seats, settings, words, asked[-1] if asked else "")


def _words_of(desk: Desk, text: str) -> list[str]:
    """A player's name counts as one word, however many it has."""
    text = re.sub(" ?= ?", "=", text.lower().replace(", ", " "))
    names = (person.called.lower() for person in desk.store.people.all(known=True))
    long_names = sorted((name for name in names if " " in name and name in text), key=len, reverse=True)
    long_name = "".join(f"{re.escape(name)}|" for name in long_names)
    # A phone completes an address as "Bob <bob@example.org>".
    text = re.sub(rf"(?:\b(?:{long_name}\w+) )?<(\S+)>", r"\1", text)
    return re.findall(rf"(?:[\w-]+=)?(?:{long_name}\S+)(?!\S)", text.replace("i’", "i'"))


def _with_equals_signs(spec: Spec, words: list[str]) -> list[str]:
    """People write "scenario 2" for scenario=2."""
    values = dict.fromkeys(_STRENGTH, spec.strengths) | {option.name: option.values for option in spec.options}
    joined: list[str] = []
    for word in words:
        before = joined[-1] if joined else ""
        if word in values.get(before, ()) or (before == "deadline" and word[0].isdigit()):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def guests_and_name(desk: Desk, wish: Wish) -> tuple[list[str], list[str]]:
    """The players who have no seat yet, and the words of the name. None of those may be a player's name."""
    spec, own_seat = wish.spec, _take_own_seat(desk, wish)
    guests = [word for word in wish.words if _is_exact_player(spec, word)]
    is_alone = not guests and not wish.seats
    name: list[str] = []
    for before, word in zip(["", *wish.words], wish.words, strict=False):
        if _is_exact_player(spec, word) or word in (*BEFORE_A_PLAYER, "for"):
            continue
        is_somebody = bool(answering_to(desk, word)) and (is_alone or bool(name))
        if is_somebody or before in (*BEFORE_A_PLAYER, "for") or (is_alone and name):
            guests.append(word)
        else:
            name.append(word)
    if own_seat and wish.seats.setdefault(own_seat, ME) != ME:
        raise Refusal(f"You name two players for {own_seat}, so no game was started. Name one.")
    strengths = {*guests, *wish.seats.values()} & set(spec.strengths) - {COMPUTER}
    _check_name(spec, name, is_plain=not (own_seat or wish.strength or strengths))
    return guests, name


def _take_own_seat(desk: Desk, wish: Wish) -> str:
    """Takes "I play the Trojans" or "as Trojans" out of the words."""
    for at, word in enumerate(wish.words):
        lead = list(takewhile(_BEFORE_A_SEAT.__contains__, reversed(wish.words[:at])))
        if not (seat := _seat_called(wish.spec, word)) or _CLAIMING.isdisjoint(lead):
            continue
        start = at - len(lead)
        before = wish.words[start - 1] if start else ""
        if _FIRST_PERSON.isdisjoint(lead) and ("@" in before or answering_to(desk, before)):
            raise Refusal(f"Who is to have {seat}? No game was started. Write {seat}=me or {seat}={before}.")
        del wish.words[start : at + 1]
        return seat
    return ""


def _seat_called(spec: Spec, word: str) -> str:
    return next((seat.id for seat in spec.seats if seat.id in (word, f"{word}s") or seat.title.lower() == word), "")


def _check_name(spec: Spec, name: list[str], is_plain: bool) -> None:
    """Several words make one name only in a plain line, as they always have, and if none seems to ask for something."""
    unnumbered = name[:-1] if name[-1:] == ["i"] else name  # As in "Troy I".
    hints = [hint for word in unnumbered if (hint := hint_for(spec, word))]
    if name[1:] and (hints or not is_plain):
        reason = f"I can't make out \"{' '.join(name)}\", so no game was started. A game's name is one word."
        raise Refusal(" ".join((reason, *dict.fromkeys(hints))))


def hint_for(spec: Spec, word: str) -> str:
    """How to ask for what the word seems to ask for, or ""."""
    if word in (*_LIKE_A_STRENGTH, *_STRENGTH):
        return _strengths(spec)
    seat = _seat_called(spec, word)
    if seat or word in (*_CLAIMING, "side", "seat"):
        choices = [f"{each.id}=me" for each in spec.seats if seat in ("", each.id)]
        return f"To choose your seat, write {listed(choices, 'or')}."
    for option in spec.options:
        if word == option.name:
            return f"Write {option.name}= and one of {listed(option.values, 'or')}."
        if word in option.values and word.isalpha() and word not in ("on", "off"):
            return f"To choose that, write {option.name}={word}."
    return "Write terms like deadline=3d and listed=no." if word in ("deadline", "listed", "unlisted") else ""


def _strengths(spec: Spec) -> str:
    if spec.strengths == (COMPUTER,):
        return f"{spec.title} has no strengths to choose from: its computer plays in one way."
    return f"The computer's strengths are {listed(spec.strengths)}, as in strength={spec.strengths[0]}."


def with_strength(wish: Wish, wanted: dict[str, str]) -> dict[str, str]:
    if not wish.strength:
        return wanted
    if wish.strength not in wish.spec.strengths:
        raise Refusal(f'There is no strength "{wish.strength}", so no game was started. {_strengths(wish.spec)}')
    wanted = {seat: wish.strength if player == COMPUTER else player for seat, player in wanted.items()}
    if wish.strength not in wanted.values():
        raise Refusal(f"No seat is left for the {wish.strength}, so no game was started. Leave out the strength.")
    return wanted


def _is_exact_player(spec: Spec, word: str) -> bool:
    return "@" in word or word in (ME, OPEN, *spec.strengths)


def address_of(desk: Desk, spec: Spec, word: str) -> str:
    if _is_exact_player(spec, word):
        return word
    member = members.called(desk, word)
    if member and not member.stopped:
        return member.address
    if hint := hint_for(spec, word):
        raise Refusal(f'I can\'t place "{word}", so no game was started. {hint}')
    strengths = _strengths(spec) if spec.strengths[1:] else ""
    raise Refusal(
        f'"{word}" is no mail address or member\'s name, so no game was started. Give an address, or "open". '
        f"A game's own name is one word. {strengths}".strip()
    )


def seat_sought(wish: Wish) -> str | None:
    ids = [seat.id for seat in wish.spec.seats]
    words = [*(word for word in wish.words if word not in ("as", "the", "with")), *wish.seats]
    has_other_terms = "listed" in wish.settings or wish.strength
    if len(words) > 1 or not set(words) <= set(ids) or set(wish.seats.values()) - {ME} or has_other_terms:
        raise Refusal(f"After the ruleset, name at most one seat ({listed(ids, 'or')}), and terms like deadline=3d.")
    return words[0] if words else None

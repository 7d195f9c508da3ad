"""The signs that a player does not want the turn played yet, though his mail would play it. He is shown it first."""

import re
from collections.abc import Sequence
from itertools import pairwise

from pbem.kit.english import tokens
from pbem.referee.incoming.english.questions import is_a_question
from pbem.referee.incoming.english.second_thoughts import hesitates
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.peeling import Part

_PLAYS = ("ok", "auto", "pass")
_ONLY_FOR_LATER = re.compile(
    r"\b(?:whenever|always|from now on|in future|every (?:turn|round|time)|rest of the game|(?:if|when) i\b)"
)
_IF_HE_IS_LATE = re.compile(
    r"(?:if|should|when|in case) (?:i|you|that|this)\b.*\b(?:not|miss|late|forget)\b"
    r"(?:.*\b(?:reply|replied|answer\w*|hear\w*|writ\w+|back|deadline|time|possible)\b|$)"
)
_COMES_FIRST = re.compile(r"\b(?:first(?: please)?$|before (?:you|i|we|it|that|play\w*|anything)\b)")
_ASKS_IF_IT_WORKS = re.compile(r"(?:does|will|would|is) (?:that|this|it) (?:work|ok|okay|right|correct|valid)\b")
_MORE_TO_COME = re.compile(r"^(?:so far|(?:here is )?(?:the )?first (?:part|half))\b|\bmore to (?:come|follow)\b")


_PLAYS_LATER = re.compile(
    r"\bi will (?:\w+ )?(?:study|look|play|send|reply|decide|think|do (?:it|this|my)|have it|get back)\b"
    r".*\b(?:tonight|later|tomorrow|this (?:evening|afternoon)|by then|weekend|after work)\b"
)
_MISGIVING = re.compile(r"\b(?:do not like|not keen on|(?:better|easier) target|is easier|too (?:strong|risky) for)\b")


def heed_reservations(exchange: Exchange, parts: Sequence[Part]) -> None:
    if not (exchange.playing and exchange.change.moves):
        return
    if _is_for_later_turns(exchange, parts):
        exchange.shows_first = True
        exchange.notice('An "ok" is for this turn, and plays it now. To leave later turns to me, reply "autopilot".')
    exchange.shows_first |= _wants_something_first(exchange, parts) or _only_opens_with_ok(exchange, parts)
    exchange.shows_first |= _has_misgivings(exchange) or (
        bool(exchange.change.lines) and _ends_in_doubt(exchange, parts)
    )


def _plain(part: Part) -> str:
    return " ".join(tokens(part.typed))


def _plays(exchange: Exchange, part: Part) -> bool:
    return exchange.taken.get(part.typed, "").lower().rstrip(".!") in _PLAYS


def _is_for_later_turns(exchange: Exchange, parts: Sequence[Part]) -> bool:
    """As "play the suggested orders whenever I am late" and "if you don't hear from me, ok" are."""
    if any(_plays(exchange, part) and _ONLY_FOR_LATER.search(_plain(part)) for part in parts):
        return True
    is_a_fallback = any(_plays(exchange, part) and _plain(part).startswith(("otherwise", "or ")) for part in parts)
    if is_a_fallback and not exchange.change.lines and any(part.text.startswith("away ") for part in parts):
        return True
    return any(_plays(exchange, part) and _IF_HE_IS_LATE.match(_plain(before)) for before, part in pairwise(parts))


def _wants_something_first(exchange: Exchange, parts: Sequence[Part]) -> bool:
    """As in "S4 attack P12, but tell me the odds first"."""
    others = [_plain(part) for part in parts if part.text not in exchange.change.for_this_turn]
    wants_to_see = bool(exchange.topics) and any(map(_COMES_FIRST.search, others))
    is_unfinished = any(_MORE_TO_COME.search(_plain(part)) for part in parts)
    only_stalls = bool(exchange.topics) and _plain(parts[0]) == "wait"
    return wants_to_see or is_unfinished or only_stalls or any(map(_ASKS_IF_IT_WORKS.match, others))


def _only_opens_with_ok(exchange: Exchange, parts: Sequence[Part]) -> bool:
    """As "OK, so how do I move?" and "Ok, I need a few more days" do."""
    if len(parts) != 2 or parts[0].typed.lower().rstrip(".") not in ("ok", "okay", "sure") or not parts[0].in_prose:
        return False
    pleads = parts[1].text.startswith("away ") and bool(
        re.search(r"\b(?:need|more|extra|longer|give me)\b", _plain(parts[1]))
    )
    return pleads or (bool(exchange.topics) and is_a_question(parts[1].typed))


def _has_misgivings(exchange: Exchange) -> bool:
    """Beside a bare "ok", talk may put the turn off, or find fault with a piece of what he agrees to."""
    if exchange.change.lines:
        return False
    talk = [" ".join(tokens(typed)) for typed in (*exchange.ignored, *exchange.taken)]
    names = {word.lower() for line in exchange.offer for word in line.text.split() if not word.islower()}
    return any(
        _PLAYS_LATER.search(text) or (_MISGIVING.search(text) and not names.isdisjoint(text.split())) for text in talk
    )


def _ends_in_doubt(exchange: Exchange, parts: Sequence[Part]) -> bool:
    """As "Just kidding" does, which alone would only wave a doubt away."""
    has_no_draft = exchange.in_play()[1] not in exchange.game().drafts
    return has_no_draft and hesitates(parts[-1].typed) and parts[-1].text not in exchange.change.written

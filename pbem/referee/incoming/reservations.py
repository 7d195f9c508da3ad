"""The signs that a player does not want the turn played yet, though his mail would play it. He is shown it first."""

import re
from collections.abc import Sequence
from itertools import pairwise

from pbem.engine import Context
from pbem.kit.english import tokens
from pbem.referee.incoming.english.questions import is_a_question
from pbem.referee.incoming.english.second_thoughts import hesitates
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.kinds import names_his_own, orders_in
from pbem.referee.incoming.leftovers import is_in_plain_words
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
_FINDS_FAULT = re.compile(
    r"\b(?:too \w+|is (?:better|nearer|closer|plenty)|a bit|wast(?:e|ed)|unnecessary|not worth|no \w+ needed"
    r"|deserves a rest|can wait)\b"
)
_WANTS_OTHERWISE = re.compile(r"\b(?:though$|tho$|would be (?:nice|good|better)$|my (?:one )?(?:preference|quibble))")
_IN_ANY_ORDER = frozenset(tokens("to the of on if and else able then rest back home near"))
_ANY_PLAN = frozenset(("counter", "counters", "fallback", "body", "pressing", "orders"))


def heed_reservations(exchange: Exchange, parts: Sequence[Part]) -> None:
    if not (exchange.playing and exchange.change.moves):
        return
    if _is_for_later_turns(exchange, parts):
        exchange.shows_first = True
        exchange.notice('An "ok" is for this turn, and plays it now. To leave later turns to me, reply "autopilot".')
    exchange.shows_first |= _wants_something_first(exchange, parts) or _only_opens_with_ok(exchange, parts)
    exchange.shows_first |= _uses_a_false_friend(exchange)
    exchange.shows_first |= _has_misgivings(exchange, parts) or (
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


def _has_misgivings(exchange: Exchange, parts: Sequence[Part]) -> bool:
    """Beside a bare "ok", talk may put the turn off or find fault with the plan. It is likelier to if it follows."""
    if exchange.change.lines or not exchange.change.ok:
        return False
    agreed = next((at for at, part in enumerate(parts) if _plays(exchange, part)), len(parts))
    planned = {word for line in exchange.offer for word in tokens(line.text)} - _IN_ANY_ORDER
    for at, part in enumerate(parts):
        text, is_talk = _plain(part), part.typed in exchange.ignored
        names_a_part = not planned.isdisjoint(text.split())
        if _PLAYS_LATER.search(text) or (names_a_part and _MISGIVING.search(text)):
            return True
        is_on_the_plan = names_a_part or not _ANY_PLAN.isdisjoint(text.split()) or names_his_own(exchange, part.typed)
        if (
            is_talk
            and at > agreed
            and (_WANTS_OTHERWISE.search(text) or (is_on_the_plan and _FINDS_FAULT.search(text)))
        ):
            return True
    return False


def _ends_in_doubt(exchange: Exchange, parts: Sequence[Part]) -> bool:
    """As "Just kidding" does, which alone would only wave a doubt away."""
    has_no_draft = exchange.in_play()[1] not in exchange.game().drafts
    return has_no_draft and hesitates(parts[-1].typed) and parts[-1].text not in exchange.change.written


def _uses_a_false_friend(exchange: Exchange) -> bool:
    """One who writes English elsewhere in the mail may not mean a word as the game's own orders do."""
    match, seat = exchange.in_play()
    trial, exact = match.trial(seat), {text: orders_in(exchange, text) for text in exchange.change.written}
    warned = [text for text, lines in exact.items() if lines and trial.comment(text, lines)]
    is_otherwise_meant = any(trial.best_reading(text, Context(in_prose=True)) != exact[text] for text in warned)
    return is_otherwise_meant and is_in_plain_words(exchange)

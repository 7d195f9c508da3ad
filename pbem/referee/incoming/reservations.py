"""The signs that a player does not want the turn played yet, though his mail would play it. He is shown it first."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from pbem.engine import Context
from pbem.kit.english import tokens
from pbem.referee.games.drafts import not_overridden
from pbem.referee.incoming.english.questions import is_a_question
from pbem.referee.incoming.english.second_thoughts import hesitates, says_also
from pbem.referee.incoming.english.spelling import spelt_out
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
    """Each sign gives the words that show it, so that he can be told why the turn waits."""
    if not (exchange.playing and exchange.change.moves):
        return
    for_later = next(_for_later_turns(exchange, parts), "")
    signs = (_wanted_first, _after_an_idle_ok, _misgivings, _last_doubt, _second_moves, _false_friends)
    words = for_later or next((typed for sign in signs for typed in sign(exchange, parts)), "")
    exchange.shows_first |= bool(words)
    if words and not (exchange.change.unread or exchange.change.check):
        exchange.notice(f'I have waited, since you wrote "{words}".')
        exchange.ignored = [typed for typed in exchange.ignored if typed != words]
    if for_later:
        exchange.notice('An "ok" is for this turn, and plays it now. To leave later turns to me, reply "autopilot".')


def _plays(exchange: Exchange, part: Part) -> bool:
    return exchange.taken.get(part.typed, "").lower().rstrip(".!") in _PLAYS


def _for_later_turns(exchange: Exchange, parts: Sequence[Part]) -> Iterator[str]:
    """As "play the suggested orders whenever I am late" and "if you don't hear from me, ok" are."""
    only_pleads = not exchange.change.lines and any(part.text.startswith("away ") for part in parts)
    for part in (part for part in parts if _plays(exchange, part)):
        if _ONLY_FOR_LATER.search(spelt_out(part.typed)) or (
            only_pleads and spelt_out(part.typed).startswith(("otherwise", "or "))
        ):
            yield part.typed
    for before, part in pairwise(parts):
        if _plays(exchange, part) and _IF_HE_IS_LATE.match(spelt_out(before.typed)):
            yield before.typed


def _wanted_first(exchange: Exchange, parts: Sequence[Part]) -> Iterator[str]:
    """As in "S4 attack P12, but send me the rules first"."""
    for part in parts:
        text, is_an_order = spelt_out(part.typed), part.text in exchange.change.for_this_turn
        wants_to_see = exchange.topics and (text == "wait" or (_COMES_FIRST.search(text) and not is_an_order))
        if wants_to_see or _MORE_TO_COME.search(text) or (_ASKS_IF_IT_WORKS.match(text) and not is_an_order):
            yield part.typed


def _after_an_idle_ok(exchange: Exchange, parts: Sequence[Part]) -> Iterator[str]:
    """The "ok" of "OK, so how do I move?" and "Ok, I need a few more days" only opens the sentence."""
    if len(parts) != 2 or spelt_out(parts[0].typed) not in ("ok", "okay", "sure") or not parts[0].in_prose:
        return
    rest = parts[1]
    pleads = rest.text.startswith("away ") and re.search(
        r"\b(?:need|more|extra|longer|give me)\b", spelt_out(rest.typed)
    )
    if pleads or (exchange.topics and is_a_question(rest.typed)):
        yield rest.typed


def _misgivings(exchange: Exchange, parts: Sequence[Part]) -> Iterator[str]:
    """Beside a bare "ok", talk may put the turn off or find fault with the plan. It is likelier to if it follows."""
    if exchange.change.lines or not exchange.change.ok:
        return
    agreed = next((at for at, part in enumerate(parts) if _plays(exchange, part)), len(parts))
    planned = {word for line in exchange.offer for word in tokens(line.text)} - _IN_ANY_ORDER
    for at, part in enumerate(parts):
        text, follows = spelt_out(part.typed), at > agreed and part.typed in exchange.ignored
        names_a_part = not planned.isdisjoint(text.split())
        is_on_the_plan = names_a_part or not _ANY_PLAN.isdisjoint(text.split()) or names_his_own(exchange, part.typed)
        objects = follows and (_WANTS_OTHERWISE.search(text) or (is_on_the_plan and _FINDS_FAULT.search(text)))
        if objects or _PLAYS_LATER.search(text) or (names_a_part and _MISGIVING.search(text)):
            yield part.typed


def _last_doubt(exchange: Exchange, parts: Sequence[Part]) -> Iterator[str]:
    """As "Just kidding" is after an order. Alone, it would only wave a doubt of ours away."""
    change, last = exchange.change, parts[-1]
    has_no_draft = exchange.in_play()[1] not in exchange.game().drafts
    if change.lines and has_no_draft and hesitates(last.typed) and last.text not in change.written:
        yield last.typed


def _second_moves(exchange: Exchange, parts: Sequence[Part]) -> Iterator[str]:
    """He means to add to the suggestion, but where one piece moves in a turn his line takes the place of all of it."""
    change, suggested = exchange.change, [line for line in exchange.offer if not line.standing]
    others = {line.text.split()[0] for line in change.lines} - {line.text.split()[0] for line in suggested}
    if change.ok and others and suggested and not not_overridden(suggested, change.lines):
        orders = (part.typed for part in parts[1:] if change.written.get(part.text))
        yield from (typed for typed in orders if says_also(typed) or tokens(typed)[:1] == ["and"])


def _false_friends(exchange: Exchange, parts: Sequence[Part]) -> Iterator[str]:
    """One who writes English elsewhere in the mail may not mean a word as the game's own orders do."""
    match, seat = exchange.in_play()
    trial = match.trial(seat)
    for part in parts if is_in_plain_words(exchange) else ():
        lines = () if part.in_prose else orders_in(exchange, part.text)
        if lines and trial.comment(part.text, lines) and trial.best_reading(part.text, Context(in_prose=True)) != lines:
            yield part.typed

"""Settles the parts of a line whose sense depends on what stands beside them, or on his draft."""

import re
from contextlib import suppress

from pbem.engine import OrderError
from pbem.referee.games.desk import Refusal
from pbem.referee.games.timing import end_of_day
from pbem.referee.incoming.club_requests import club_request_in
from pbem.referee.incoming.edits.forgetting import forgetting
from pbem.referee.incoming.edits.taking import is_an_edit
from pbem.referee.incoming.english.absences import has_a_date, only_asks_us_to_wait
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.kinds import (
    command_in,
    is_a_person,
    is_harmless,
    is_mere_talk,
    names_his_own,
    orders_meant,
    sure_orders,
    tells_a_unit,
)
from pbem.referee.incoming.peeling import Part, as_agreement_and_change
from pbem.referee.incoming.words import YES, whole

_THE_REST_STANDS = (
    "(?:(?:the )?rest|everything else|all else) (?:stands|(?:can|may) stand)(?: as (?:written|is))?"
    "|everything else (?:can|may) stay|(?:and )?leave the rest(?: alone| be)?"
)
_DO_THAT = re.compile(r"(?:please |just |so |let['’]?s )*(?:do|play) (?:it|that)(?: now| please)?[.!]*", re.IGNORECASE)
_CHEER = re.compile(r"(?:yes|yeah)!+", re.IGNORECASE)
_ORDERS_FOLLOW = re.compile(r"\b(?:here (?:are|is|goes)|here's|as follows|below)\b|:$", re.IGNORECASE)
_EVERYDAY_VERB = re.compile(
    r"(?:say|tell(?! me\b)|new|forget(?! the | everything| all that)|watch|begin|join|accept(?= \w)|decline)\b",
    re.IGNORECASE,
)


def in_their_company(exchange: Exchange, statement: str, found: list[Part]) -> list[Part]:
    found = [_unless_it_takes_the_rest(part) for part in found]
    if found[1:] and whole("accept", found[0].typed) and _has_an_order(exchange, found[1:]):
        found[0] = Part(found[0].typed, "ok")  # Before orders, it is about no invitation.
    if len(found) == 2 and not command_in(found[1].text):
        found = as_agreement_and_change(exchange, found[0].typed, found[1].typed) or found
    if any(part.text.startswith("away ") for part in found):
        found = [part for part in found if part.text.startswith("away ") or not only_asks_us_to_wait(part.typed)]
    found = _with_one_absence(exchange, found)
    if len(found) > 1:
        # In "Good game. Say hello to Bob." there is no message to publish.
        found = [_without_its_verb(exchange, part) if _is_everyday(exchange, part) else part for part in found]
    found = [_unless_about_his_own(exchange, part, found[:at]) for at, part in enumerate(found)]
    found = [
        part._replace(text="") if found[1:] and whole("(?:oh |ah )?right(?: then)?", part.typed) else part
        for part in found
    ]
    found = [_unless_he_has_none(exchange, _if_he_has_a_draft(exchange, part)) for part in found]
    cheers = len(found) > 1 and _CHEER.fullmatch(found[0].typed)
    answers_himself = len(found) > 2 and found[0].typed.endswith("?") and found[1].typed.lower().startswith("yes")
    only_cheers = cheers and all(is_mere_talk(exchange, part.text) for part in found[1:])
    if answers_himself or only_cheers or _ORDERS_FOLLOW.search(statement):
        found = [part._replace(text="") if whole(YES, part.typed) else part for part in found]
    return found


def _has_an_order(exchange: Exchange, found: list[Part]) -> bool:
    return any(names_his_own(exchange, part.text) or sure_orders(exchange, part.text) for part in found)


def _with_one_absence(exchange: Exchange, found: list[Part]) -> list[Part]:
    """Of "I'm away until Monday. May I have five more days?", the longer counts. A vague plea gives way."""

    def end(part: Part) -> int:
        with suppress(Refusal):
            return end_of_day(part.text.split(" ", 2)[-1], "UTC", exchange.desk.now) if has_a_date(part.typed) else 0
        return 0

    absences = [part for part in found if whole("away (?:until|for) .+", part.text) and not part.is_guess]
    shorter = sorted(absences, key=end)[:-1] if absences[1:] else []
    return [part for part in found if not any(part is other for other in shorter)]


def _unless_it_takes_the_rest(part: Part) -> Part:
    """After a change, "The rest stands" is more likely said of the suggestion than of his army."""
    return Part(part.typed, "ok", is_doubtful=True) if whole(_THE_REST_STANDS, part.typed) else part


def _if_he_has_a_draft(exchange: Exchange, part: Part) -> Part:
    """After a change to it, "Go" plays it."""
    has_one = exchange.playing and exchange.in_play()[1] in exchange.game().drafts
    return part._replace(text="ok") if has_one and whole("(?:now |then )?(?:go|send it)(?: now)?", part.text) else part


def _unless_he_has_none(exchange: Exchange, part: Part) -> Part:
    """One who has no standing orders to forget can only mean those that are suggested."""
    if part.text != "forget all" or not (exchange.playing and any(line.standing for line in exchange.offer)):
        return part
    match, seat = exchange.in_play()
    return part if match.places[seat].standing else part._replace(text="without the standing orders")


def _unless_about_his_own(exchange: Exchange, part: Part, earlier: list[Part]) -> Part:
    """After an order of his own, "Do that" is no agreement with ours."""
    if not (exchange.playing and _DO_THAT.fullmatch(part.typed)):
        return part
    match, seat = exchange.in_play()
    is_his_own = any(not is_harmless(exchange, other.text) or match.trial(seat).units(other.text) for other in earlier)
    return part._replace(text="") if is_his_own else part


def _is_everyday(exchange: Exchange, part: Part) -> bool:
    if exchange.invitation or club_request_in(exchange, part.typed) or tells_a_unit(exchange, part.text):
        return False
    if (told := re.match(r"(?i)tell (\w+) (?:to|that) ", part.text)) and is_a_person(exchange, told[1]):
        return False
    if (
        exchange.playing
        and part.text.lower().startswith("forget")
        and (_is_order(exchange, part.text) or is_an_edit(exchange, part.text))
    ):
        return False
    return bool(_EVERYDAY_VERB.match(part.text) and command_in(part.text) and not forgetting(exchange, part.typed))


def _without_its_verb(exchange: Exchange, part: Part) -> Part:
    """Talk, unless an order follows it, as in "Say Ajax attacks Hector"."""
    rest = part.text.partition(" ")[2]
    if part.text.lower().startswith("say ") and re.fullmatch(r"\w?[0-9]+\W*", rest):
        return part._replace(text=f"make that {rest}")  # "Put him at the back. Say 0902."
    may_order = exchange.playing and names_his_own(exchange, rest) and _is_order(exchange, rest)
    return part._replace(text=rest, is_doubtful=True) if may_order else part._replace(text="")


def _is_order(exchange: Exchange, text: str) -> bool:
    try:
        return bool(orders_meant(exchange, text))
    except OrderError:
        return True

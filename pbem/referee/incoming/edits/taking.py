"""Tries each kind of edit on a text, and makes the one that fits."""

import re

from pbem.engine import Item, Line
from pbem.kit.spotting import did_you_mean
from pbem.referee.incoming.edits.cancelling import LEAD, cancelled_in
from pbem.referee.incoming.edits.correcting import ask_about_a_correction, surely_corrected, takes_our_fix
from pbem.referee.incoming.edits.omitting import chosen, leave_out, struck_out
from pbem.referee.incoming.edits.picking import takes_one_suggestion
from pbem.referee.incoming.edits.reordering import reordering_in
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.ordering import take_lines

GUIDE = (
    Item("cancel NAME", ("Withdraw the orders of one hero or ship.",)),
    Item("NAME first", ('Run its orders before the others. Or "NAME last", or "NAME before NAME".',)),
)

_DROPS_A_TARGET = re.compile(
    rf"{LEAD}(?:without|skip|drop|scrap|forget(?: about)?|never mind|remove|leave out|no) (?:the )?"
    r"(?:(?:fallback|backup|second choice|else)|(?P<target>\w+))(?: (?:part|bit|fallback|backup|option))?[.!]*",
    re.IGNORECASE,
)


def is_an_edit(exchange: Exchange, text: str) -> bool:
    return any(edit(exchange, text) for edit in (cancelled_in, reordering_in, struck_out, _without_a_fallback))


def take_edit(exchange: Exchange, text: str) -> bool:
    if picked := chosen(exchange, text):
        raise did_you_mean(picked)
    if corrected := surely_corrected(exchange, text) or takes_our_fix(exchange, text):
        match, seat = exchange.in_play()
        take_lines(exchange.change, match.trial(seat), text, corrected)
        return True
    ask_about_a_correction(exchange, text)
    if suggested := takes_one_suggestion(exchange, text):
        raise did_you_mean(suggested)
    if trimmed := _without_a_fallback(exchange, text):
        raise did_you_mean(trimmed)
    if struck := struck_out(exchange, text):
        leave_out(exchange, struck)
        return True
    change = exchange.change
    if units := cancelled_in(exchange, text):
        change.cancel(units)
    elif reordering := reordering_in(exchange, text):
        change.first += reordering.first
        change.last += reordering.last
        change.before += reordering.before
    else:
        return False
    change.for_this_turn.append(text)
    return True


def _without_a_fallback(exchange: Exchange, text: str) -> list[Line]:
    """As in "drop the P6 part", where P6 is the second target of one order."""
    if not (found := _DROPS_A_TARGET.fullmatch(text)):
        return []
    match, seat = exchange.in_play()
    target = re.escape(found["target"]) if found["target"] else r"\w.*?(?= if |$)"
    fallback = re.compile(rf" else {target}\b", re.IGNORECASE)
    lines = [line for line in exchange.offer if fallback.search(line.text)]
    lines = lines if found["target"] or not lines[1:] else []
    return [new for line in lines for new in match.trial(seat).read(fallback.sub("", line.text))]

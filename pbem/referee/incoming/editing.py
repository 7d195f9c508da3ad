"""Orders about a unit's other orders: "cancel Ajax", "Ajax first" and "Ajax last"."""

import re
from typing import NamedTuple

from pbem.engine import Item
from pbem.kit.english import tokens
from pbem.referee.incoming.exchange import Exchange

GUIDE = (
    Item("cancel NAME", ("Withdraw the orders of one hero or ship.",)),
    Item("NAME first", ('Run its orders before the others. Or "NAME last".',)),
)

_LEAD = r"(?:(?:and|but|actually|please|also|oh|sorry|no|let|have|make),? )*"
_CANCEL = re.compile(
    rf"{_LEAD}(?:cancel|scratch|scrap|undo|delete|take back|never mind|disregard) "
    r"(?:(?:that|the|my|all|last|orders?|lines?|moves?|for|about|to|of) )*"
    r"(?P<who>.{1,60}?)(?:'s?)?(?: (?:orders?|lines?|move|attack))?(?:,? please)?[.!]*",
    re.IGNORECASE,
)
_RANK = re.compile(
    rf"{_LEAD}(?P<who>.{{1,60}}?)(?:'s)?(?: (?:should|must|to|will))?(?: (?:go(?:es)?|attacks?|strikes?|fights?))*"
    r" (?P<rank>first|last)(?:,? please)?[.!]*",
    re.IGNORECASE,
)


class Edit(NamedTuple):
    how: str
    """One of "cancel", "first" and "last"."""
    units: tuple[str, ...]


def edit_in(exchange: Exchange, text: str) -> Edit | None:
    found = _CANCEL.fullmatch(text) or _RANK.fullmatch(text)
    if not found or not (units := _units_named(exchange, found["who"])):
        return None
    return Edit(found.groupdict().get("rank", "cancel").lower(), units)


def take_edit(exchange: Exchange, text: str) -> bool:
    if not (edit := edit_in(exchange, text)):
        return False
    change = exchange.change
    change.for_this_turn.append(text)
    if edit.how == "cancel":
        change.cancelled += edit.units
        change.lines = [line for line in change.lines if line.unit not in edit.units]
        for written, lines in change.written.items():
            change.written[written] = [line for line in lines if line.unit not in edit.units]
    else:
        (change.first if edit.how == "first" else change.last).extend(edit.units)
    return True


def _units_named(exchange: Exchange, names: str) -> tuple[str, ...]:
    """Nothing, unless the text is names alone: "Ajax attack Hector first" is an order of its own."""
    match, seat = exchange.in_play()
    trial = match.trial(seat)
    offer = (exchange.answered and exchange.answered.offer) or ()
    draft = match.draft(seat)
    known = {line.unit for line in (*offer, *draft.typed, *exchange.change.lines) if line.unit}
    known.update(unit for fault in draft.unread for unit in fault.units)
    found: list[str] = []
    for name in re.split(r",? and |, ?", names):
        words = tokens(name)
        units = trial.units(name) or tuple(known & {" ".join(words)})
        more_than_a_name = len(words) > 1 and trial.is_order(name)
        if not units or more_than_a_name:
            return ()
        found += units
    return tuple(found)

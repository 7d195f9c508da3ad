"""Withdraws all the orders of a unit: "cancel Ajax", "Ajax goes with the rest"."""

import re

from pbem.kit.english import tokens
from pbem.referee.incoming.exchange import Exchange

LEAD = r"(?:(?:and|but|actually|please|also|oh|sorry|no|let|have|make),? )*"
LIST = re.compile(r",? (?:and then|and|then) |, ?")

_CANCEL = re.compile(
    rf"{LEAD}(?:cancel|scratch|scrap|undo|delete|take back|never mind|disregard|forget(?: about)?"
    r"|(?:remove|drop|withdraw|pull|take out)(?=.*\b(?:orders?|lines?)\b|.*'s (?:move|attack))) "
    r"(?:(?:that|the|my|all|last|orders?|lines?|moves?|for|about|to|of) )*"
    r"(?P<who>.{1,60}?)(?:'s?)?(?: (?:orders?|lines?|move|attack))?(?:,? (?:please|then|after all))?[.!]*",
    re.IGNORECASE,
)
_WITH_THE_REST = re.compile(
    rf"{LEAD}(?P<who>.{{1,40}}?),?(?: (?:do(?:es)?|should) ?n[o'’]?t attack,?(?: he| and| just)*)?"
    r"(?: (?:should|can|just))* (?:go(?:es)?|moves?|march(?:es)?|advances?)(?: along)? "
    r"with (?:the (?:rest|others)|everyone else)(?: instead)?[.!]*",
    re.IGNORECASE,
)


def cancelled_in(exchange: Exchange, text: str) -> tuple[str, ...]:
    """The units whose orders the text withdraws."""
    if found := _CANCEL.fullmatch(text):
        return _units_named(exchange, found["who"])
    found = _WITH_THE_REST.fullmatch(text)
    return _units_named(exchange, found["who"], as_in_orders=True) if found else ()


def _units_named(exchange: Exchange, names: str, as_in_orders: bool = False) -> tuple[str, ...]:
    """Nothing, unless the text is names alone: "Ajax attack Hector first" is an order of its own.

    With `as_in_orders`, it must be the name with which a line begins, for "Nestor look after Ajax" is no name.
    """
    match, seat = exchange.in_play()
    trial, draft = match.trial(seat), match.draft(seat)
    lines = (*exchange.offer, *draft.typed, *exchange.change.lines)
    known = {line.unit for line in lines if line.unit} | {unit for fault in draft.unread for unit in fault.units}
    found: list[str] = []
    for name in LIST.split(names):
        words = tokens(name)
        units = trial.units(name) or tuple(known & {" ".join(words)})
        begins_a_line = any(tokens(line.text)[: len(words)] == words for line in lines)
        names_its_unit = any(unit.startswith(word[:3]) for unit in units for word in words[:1])
        more_than_a_name = len(words) > 1 and trial.is_order(name)
        if as_in_orders and not (begins_a_line or (names_its_unit and len(words) == 1)):
            return ()
        is_only_a_thing = name.islower() and not any(word in tokens(line.text) for word in words for line in lines)
        if not units or more_than_a_name or (is_only_a_thing and not names_its_unit and name.isalpha()):
            return ()
        found += units
    return tuple(found)

"""Finds the `forget` command in "drop my standing order for Ajax"."""

import re

from pbem.kit.english import present_forms, tokens
from pbem.referee.incoming.edits.omitting import AROUND_ORDERS, NO_STANDING_ORDERS
from pbem.referee.incoming.english.spelling import spelt_out
from pbem.referee.incoming.exchange import Exchange

_FORGETS = re.compile(
    r"(?:(?:and|but|also|please|can you|could you|i meant?) )*"
    r"(?:(?:cancel|clear|drop|remove|scrap|forget|delete|take (?:away|off|out)) (?=.*\b(?:orders?|rule|standing)\b)"
    r"|(?:turn|switch) off )(?P<words>.+)"
)
_WHY = re.compile(r"(?: ,)? (?:(?:as|since|because) )?he is (?:dead|gone)(?: now)?$")


def forgetting(exchange: Exchange, text: str) -> str:
    """The command for "cancel my standing order about misting Ajax", if all its other words are in such orders."""
    if not (exchange.playing and (found := _FORGETS.fullmatch(_WHY.sub("", spelt_out(text))))):
        return ""
    match, seat = exchange.in_play()
    known = {word for line in match.places[seat].standing for word in tokens(line.text)}
    spellings = {form: word for word in sorted(known) for form in present_forms(word)} | {word: word for word in known}
    words = [word for word in found["words"].split() if word not in AROUND_ORDERS]
    is_standing = "standing" in found["words"]
    if not words:
        return "forget all" if is_standing and "orders" in found["words"] else ""
    names_a_unit_alone = match.trial(seat).units(" ".join(words)) and not spellings.keys() & set(words[1:])
    is_known = all(word in spellings for word in words) and (is_standing or not names_a_unit_alone)
    is_clear = is_known or (len(words) == 1 and is_standing and not NO_STANDING_ORDERS.fullmatch(found[0]))
    return f"forget {' '.join(spellings.get(word, word) for word in words)}" if is_clear else ""

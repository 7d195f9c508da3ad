"""Finds the planned lines that a player wants left out: "without the mist orders", "less the Ajax move"."""

import re

from pbem.engine import Line
from pbem.kit.english import present_forms, tokens, with_numerals
from pbem.referee.incoming.exchange import Exchange

LEAD = r"(?:(?:and|but|actually|please|also|oh|sorry|no|let|have|make),? )*"
_STRIKES = re.compile(
    r"(?:(?:and|but|also|please|just) )*"
    r"(?:without|minus|skip|drop|scrap|cancel|leave out|take off|call off|apart from|except(?: for)?|not|forget) "
    r"(?P<words>the [\w ]+?)(?: bit| lines?| thing| stuff| business| card)?(?: then)?"
)
_QUOTES_A_LINE = re.compile(
    rf"{LEAD}(?:just )?(?:without|minus|skip|drop|scrap|cancel|remove|delete|(?:leave|cross|strike) out|not) "
    r"(?P<line>.+)",
    re.IGNORECASE,
)
_LEAVES_OUT = re.compile(
    r"(?:(?:and|but|just) )*"
    r"(?:everything but|without|with o|minus|less|bar|save(?= the )|except|apart from|leav(?:e|ing) out"
    r"|no(?= sho| arr)) (?P<words>.+)"
)
NO_STANDING_ORDERS = re.compile(
    r"(?:(?:and|but|just|i) )*(?:no|none of|drop|scrap|without|minus|skip|do not (?:want|use))(?: \w+){0,4} "
    r"(?:standing orders(?: for the \w+)?|god stuff|counter orders|(?:cards|counters|powers) automatically)"
    r"(?: though| please)?(?: , i will \w+ (?:\w+ )?myself)?|i will \w+ (?:the|my) (?:god )?(?:counters|cards) myself"
)
_NAMES_A_LINE = re.compile(rf"{LEAD}(?:just )?(?:take out|remove|delete|drop|scrap|cancel) (?P<words>.+) line")
_SPARES = re.compile(
    r"(?:(?:and|but|also|please) )*(?:do not (?:use|play|spend) |(?:save|keep) (?=.* for later$))(?P<words>.+)"
)
_FOR_NOW = re.compile(r"(?i),? (?:this (?:turn|time|round|go)|for now|today|please)(?=\W*$)|, i(?:'ll| will) .* myself")
_OF_A_FIGHT = frozenset(("attack", "attacks", "shoot", "shooting"))
AROUND_ORDERS = frozenset(
    tokens("the my his her all both that of for on by about to standing order orders rule please pls")
)
_ANY_DEED = frozenset(tokens("and , one move moves moving attack attacks shot bit bits line lines part"))


def struck_out(exchange: Exchange, text: str) -> list[Line]:
    """The planned lines that "without the mist orders" or "call off the attack on Hector" names.

    A unit's own orders are for the game to change, as in "without the Ajax attack".
    """
    text = _FOR_NOW.sub("", text)
    spaced = " ".join(tokens(text))
    if found := _NAMES_A_LINE.fullmatch(spaced):
        words = set(found["words"].split()) - AROUND_ORDERS
        named = [line for line in exchange.offer if words and words <= set(tokens(line.text))]
        if len({line.unit for line in named}) == 1:
            return named
    if (found := _QUOTES_A_LINE.fullmatch(text)) and (lines := _offered_as(exchange, found["line"])):
        return lines
    if NO_STANDING_ORDERS.fullmatch(spaced) and any(line.standing for line in exchange.offer):
        return [line for line in exchange.offer if line.standing]
    if lines := _left_out_by_unit(exchange, spaced):
        return lines
    plain = re.sub(r"\bshots?\b", "shoot", " ".join(tokens(with_numerals(text))))
    if not (exchange.offer and (found := _STRIKES.fullmatch(plain) or _SPARES.fullmatch(plain))):
        return []
    words = {word for word in found["words"].split() if not word.isdigit()} - AROUND_ORDERS - {"counter", "later"}
    return [line for line in dict.fromkeys((*exchange.offer, *exchange.context.said)) if _is_named(line, words)]


def _left_out_by_unit(exchange: Exchange, spaced: str) -> list[Line]:
    """As in "less the Ajax and Teucer moves" and "no shooting", which name offered lines by their units or deeds."""
    if not (exchange.playing and (found := _LEAVES_OUT.fullmatch(spaced))):
        return []
    words = [word for word in found["words"].split() if word not in AROUND_ORDERS | _ANY_DEED]
    lines = [line for line in exchange.offer if line.unit and not line.standing]
    if words in (["shooting"], ["shots"], ["arrows"]):
        return [line for line in lines if "shoot" in tokens(line.text)]
    match, seat = exchange.in_play()
    units = {unit for word in words for unit in match.trial(seat).units(word) or (word,)}
    named = [line for line in lines if line.unit in units and tokens(line.text)[0] in words]
    if {tokens(line.text)[0] for line in named} != set(words):
        return []
    attacks = [line for line in named if not _OF_A_FIGHT.isdisjoint(tokens(line.text))]
    if re.search(r"\bmov", found["words"]):
        return [line for line in named if line not in attacks]
    return attacks if re.search(r"\b(?:attack|shot)", found["words"]) else named


def _offered_as(exchange: Exchange, words: str) -> list[Line]:
    match, seat = exchange.in_play()
    lines = dict.fromkeys((*exchange.offer, *match.places[seat].standing))
    return [line for line in lines if tokens(line.text) == tokens(words)]


def _is_named(line: Line, words: set[str]) -> bool:
    """By its verb, and by any other words that it has. A fallback does not name the whole line."""
    first, *others = (present_forms(word) for word in tokens(line.text.partition(" else ")[0]))
    if not words <= first.union(*others):
        return False
    if line.unit:
        return words.isdisjoint(first) and not words.isdisjoint(_OF_A_FIGHT)
    return not words.isdisjoint(first)

"""Orders about other orders: "cancel Ajax", "Ajax first", "Ajax last" and "drop my standing order for Ajax"."""

import re

from pbem.engine import Item, Line
from pbem.kit.english import present_forms, tokens
from pbem.kit.spotting import did_you_mean
from pbem.referee.incoming.correcting import ask_about_a_correction
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.omitting import AROUND_ORDERS, LEAD, NO_STANDING_ORDERS, chosen, struck_out
from pbem.referee.incoming.reordering import reordering_in

GUIDE = (
    Item("cancel NAME", ("Withdraw the orders of one hero or ship.",)),
    Item("NAME first", ('Run its orders before the others. Or "NAME last", or "NAME before NAME".',)),
)

_CANCEL = re.compile(
    rf"{LEAD}(?:cancel|scratch|scrap|undo|delete|take back|never mind|disregard|forget(?: about)?"
    r"|(?:remove|drop|withdraw|pull|take out)(?=.*\b(?:orders?|lines?)\b|.*'s (?:move|attack))"
    r"|strike(?= the \w+ (?:order|line))|(?:except(?: for)?|apart from|minus)(?= the )) "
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
_FORGETS = re.compile(
    r"(?:(?:and|but|also|please|can you|could you|i meant?) )*"
    r"(?:(?:cancel|clear|drop|remove|scrap|forget|delete|take (?:away|off)) (?=.*\b(?:orders?|rule|standing)\b)"
    r"|(?:turn|switch) off )(?P<words>.+)"
)
_DROPS_A_TARGET = re.compile(
    rf"{LEAD}(?:without|skip|drop|scrap|forget|remove|leave out|no) (?:the )?"
    r"(?:(?:fallback|backup|second choice|else)|(?P<target>\w+))(?: (?:part|bit|fallback|backup|option))?[.!]*",
    re.IGNORECASE,
)
_DEEDS = "attacks?|shoots?|moves?|fights?|retreats?|stays?|withdraws?|advances?"
_AS_SUGGESTED = re.compile(
    r"(?i)\b(?:what|as|like|where|how|the way) (?:you )?(?:first |originally )?"
    r"(?:suggest(?:ed)?|said|had(?: it| him| planned)?|planned|proposed?)(?: at first| for him)?[.!]*$"
)
_AS_BEFORE = re.compile(r"(?i)\b(?:his|her|the|your) (?:suggested|original) (?:orders?|move|target|attack)[.!]*$")
_YOUR_SUGGESTION = re.compile(
    r"(?i)(?:\w+ ){0,3}your (?:original |first )?suggestion for (?P<who>[^,]{1,40}?)(?:, not the (?:others|rest))?[.!]*"
)
_AROUND_A_SUGGESTION = re.compile(
    r"(?i)\b(?:but|actually|please|also|oh|sorry|no|let|have|make|then|only|just|can|should|may|still|put|back|on|to|leave"
    rf"|keep|after all|do|does|go|goes|moving|{_DEEDS})\b"
)
_LIST = re.compile(r",? (?:and then|and|then) |, ?")


def cancelled_in(exchange: Exchange, text: str) -> tuple[str, ...]:
    """The units whose orders the text withdraws."""
    if found := _CANCEL.fullmatch(text):
        is_an_exception = bool(re.search(r"(?i)except|apart from|minus", text))
        return _units_named(exchange, found["who"], as_in_orders=is_an_exception)
    found = _WITH_THE_REST.fullmatch(text)
    return _units_named(exchange, found["who"], as_in_orders=True) if found else ()


def is_an_edit(exchange: Exchange, text: str) -> bool:
    return bool(cancelled_in(exchange, text) or reordering_in(exchange, text) or struck_out(exchange, text))


def forgetting(exchange: Exchange, text: str) -> str:
    """The command for "cancel my standing order about misting Ajax", if all its other words are in such orders."""
    if not (exchange.playing and (found := _FORGETS.fullmatch(" ".join(tokens(text))))):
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


def _ask_about_a_fallback(exchange: Exchange, text: str) -> None:
    """As in "drop the P6 part", where P6 is the second target of one order."""
    match, seat = exchange.in_play()
    if not (found := _DROPS_A_TARGET.fullmatch(text)):
        return
    target = re.escape(found["target"]) if found["target"] else r"\w.*?(?= if |$)"
    fallback = re.compile(rf" else {target}\b", re.IGNORECASE)
    lines = [line for line in exchange.offer if fallback.search(line.text)]
    if len(lines) == 1:
        raise did_you_mean(match.trial(seat).read(fallback.sub("", lines[0].text)))


def takes_one_suggestion(exchange: Exchange, text: str) -> list[Line]:
    """The lines for "Diomedes can do what you suggested", which takes none of the other suggested orders."""
    if found := _YOUR_SUGGESTION.fullmatch(text):
        name = found["who"]
    elif found := _AS_SUGGESTED.search(text) or _AS_BEFORE.search(text):
        name = " ".join(_AROUND_A_SUGGESTION.sub("", text[: found.start()]).split()).removeprefix("and ")
    else:
        return []
    match, seat = exchange.in_play()
    trial, name = match.trial(seat), name.strip(", ")
    if name.lower() in ("he", "him", "she", "her"):
        said = exchange.talk or next(reversed(exchange.change.written), "")
        name = ", ".join(word for word in re.findall(r"\w+", said) if trial.units(word))
    suggested = [line for line in trial.suggest() if line.unit] if name else []
    named = [
        [line for line in suggested if line.unit in (*trial.units(each), each.lower()) and _is_its_name(each, line)]
        for each in _LIST.split(name)
    ]
    return [line for lines in named for line in lines] if all(named) else []


def _is_its_name(words: str, line: Line) -> bool:
    """And no more than that, as "Ajax 3" is."""
    name = tokens(words)
    return not name[1:] or name == tokens(line.text)[: len(name)]


def _so_that_it_stays_out(exchange: Exchange, line: Line) -> list[Line]:
    """A unit's standing order would be suggested again next turn, and his "ok" would bring it back."""
    match, seat = exchange.in_play()
    trial, (order, _, condition) = match.trial(seat), line.text.partition(" if ")
    if not (line.standing and line in exchange.offer and condition and trial.units(order.split()[-1])):
        return []
    return [never for never in trial.read_for_sure(f"{order} never") if never.key == line.key]


def take_edit(exchange: Exchange, text: str) -> bool:
    if picked := chosen(exchange, text):
        raise did_you_mean(picked)
    ask_about_a_correction(exchange, text)
    if suggested := takes_one_suggestion(exchange, text):
        raise did_you_mean(suggested)
    _ask_about_a_fallback(exchange, text)
    if struck := struck_out(exchange, text):
        exchange.change.struck += struck
        planned = (*exchange.offer, *exchange.change.lines)
        takes_them_along = any(line.text.startswith("rest ") and "stay" not in line.text for line in planned)
        exchange.shows_first |= takes_them_along and any(line.unit for line in struck)
        exchange.change.forgotten += (line for line in struck if line.standing)
        exchange.change.standing += (never for line in struck for never in _so_that_it_stays_out(exchange, line))
        exchange.change.comments.append(f"Left out: {'; '.join(line.text for line in struck)}.")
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


def _units_named(exchange: Exchange, names: str, as_in_orders: bool = False) -> tuple[str, ...]:
    """Nothing, unless the text is names alone: "Ajax attack Hector first" is an order of its own.

    With `as_in_orders`, it must be the name with which a line begins, for "Nestor look after Ajax" is no name.
    """
    match, seat = exchange.in_play()
    trial, draft = match.trial(seat), match.draft(seat)
    lines = (*exchange.offer, *draft.typed, *exchange.change.lines)
    known = {line.unit for line in lines if line.unit} | {unit for fault in draft.unread for unit in fault.units}
    found: list[str] = []
    for name in _LIST.split(names):
        words = tokens(name)
        units = trial.units(name) or tuple(known & {" ".join(words)})
        begins_a_line = any(tokens(line.text)[: len(words)] == words for line in lines)
        names_its_unit = any(unit.startswith(word[:3]) for unit in units for word in words[:1])
        more_than_a_name = len(words) > 1 and trial.is_order(name)
        if as_in_orders and not (begins_a_line or (names_its_unit and len(words) == 1)):
            return ()
        if not units or more_than_a_name:
            return ()
        found += units
    return tuple(found)

"""Takes the suggested lines of some units and no others: "Diomedes can do what you suggested"."""

import re

from pbem.engine import Line
from pbem.kit.english import tokens
from pbem.referee.incoming.edits.cancelling import LIST
from pbem.referee.incoming.english.spelling import spelt_out
from pbem.referee.incoming.exchange import Exchange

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

_THOSE_STANDING_ORDERS = re.compile(
    r"(?:(?:and|also|please|yes|,) )*(?:(?:yes|ok) to|add|keep|use|i want|i will take) "
    r"(?:all )?(?:those|your|the suggested)(?: \w+)? standing orders(?: too| as well| please)?"
)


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
        for each in LIST.split(name)
    ]
    return [line for lines in named for line in lines] if all(named) else []


def _is_its_name(words: str, line: Line) -> bool:
    """And no more than that, as "Ajax 3" is."""
    name = tokens(words)
    return not name[1:] or name == tokens(line.text)[: len(name)]


def wants_standing_orders(exchange: Exchange, text: str) -> list[Line]:
    """The suggested ones, of which our answer said that they are not in force."""
    match, seat = exchange.in_play()
    is_wanted = seat in match.drafts and _THOSE_STANDING_ORDERS.fullmatch(spelt_out(text))
    return [line for line in match.trial(seat).suggest() if line.standing] if is_wanted else []

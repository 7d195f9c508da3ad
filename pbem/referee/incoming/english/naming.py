"""Finds in a sentence the name by which a player wants to be shown."""

import re
from typing import NamedTuple

_ASKS = (
    r"(?:(?:please|pls|you can|can you|could you|would you|just) )*"
    r"(?:call me|mind calling me|my name['’]?s|my name is(?:n['’]?t \w+,? it['’]?s)?|name ?[:=]"
    r"|(?:change|set) my name (?:[io]n the \w+ )?to|(?:show me|list me|put me down) (?:[io]n the \w+ )?as"
    r"|i(?:'d| would) like to be shown as) "
)
_NAME = r"[\"“]?(?!\w+day\b|asap\b)(?P<name>(?-i:[^\W_a-z])[\w.'’ -]*?)[\"”]?"
_AFTER_IT = (
    r"(?:,? (?:not|instead of|rather than) \w+| instead| [io]n the \w+| from now on|,? (?:please|thanks|btw)"
    r"|,? can you change it|, (?:as|since|because) .*)*"
)
_NAMING = re.compile(
    rf"(?:^(?:(?:oh|and|also),? )*|,? and |, (?:so )?){_ASKS}{_NAME}{_AFTER_IT}(?:[.!?]*$|,? and |, )", re.IGNORECASE
)
_JESTS = ("Nobody", "Ishmael", "Crazy", "Mad", "Paranoid", "Lucky", "Coward")


class Naming(NamedTuple):
    name: str
    typed: str
    is_sure: bool
    """In a game, "Call me Nobody" may be a jest."""
    others: list[str]
    """What else the sentence says."""


def naming_in(sentence: str) -> Naming | None:
    if not (found := _NAMING.search(sentence)):
        return None
    others = [text for text in (sentence[: found.start()], sentence[found.end() :]) if text]
    typed = re.sub(r"^,? ?(?:and )?|,?(?: and)? $", "", found[0]) if others else sentence
    is_sure = bool(re.search(r"(?i)\b(?:please|pls|archive|change|can you|could you|instead|not)\b", found[0]))
    is_sure = is_sure or not (" " in found["name"] or found["name"] in _JESTS)
    is_a_phrase = any(word.islower() and word not in ("of", "the") for word in found["name"].split())
    return Naming(found["name"], typed, is_sure and not is_a_phrase, others)

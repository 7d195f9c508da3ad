"""The many ways to name a second target, put into one: "A else B"."""

import re
from collections.abc import Callable

_NAME = r"\w+(?: (?:the|of) (?-i:[A-Z])\w+)?"
_REACH = r"(?: (?:reach|hit|get to|get at|get|see)(?: \w+)?| get there)?"
_IS_GONE = (
    rf"(?:{_NAME}(?:['’]?s| is| has| have| be| gets)(?: been)? )?(?:already )?"
    r"(?:gone|dead|down|sunk|taken|blocked|fallen|impossible|out of (?:reach|range)"
    r"|(?:not|no longer)(?: be)? (?:there|possible|available|reachable|on))(?: already| by then| first)?"
    rf"|(?:for some reason )?\w+ can(?:['’]?t| ?not){_REACH}|that (?:fails|(?:is|does)n['’]?t (?:possible|work))"
    r"|\w+(?: somehow)? (?:(?:beats|has beaten) \w+ to it|(?:gets|sinks|kills) (?:there|her|him|it) first"
    r"|has (?:already )?(?:sunk|taken|killed) (?:her|him|it)(?: already)?)"
)
_IS_THERE = (
    rf"{_NAME}(?:['’]?s| is) still (?:there|afloat|alive|standing|about|around)|\w+ can{_REACH}|possible"
    r"|\w+ (?:does|has) ?n[o'’]?t (?:get|got|sink|sunk|take|taken|kill|killed) (?:her|him|it)(?: first)?"
)
_TURNS_TO = r"(?:s?he (?:can|should) )?(?:(?:attack|go for|try|take|hit) )?"
_ENDS = r"(?: instead| will do)?\)?(?=\W*$|, | as (?:you|suggested))"
_GONE_AT_THE_END = re.compile(
    rf"(?i),? \(?(?:or|else|otherwise)(?: else)?,? {_TURNS_TO}(?P<name>{_NAME}),? "
    rf"(?:if|should|in case) (?:{_IS_GONE}){_ENDS}"
)
_GONE_FIRST = re.compile(
    rf"(?i)(?:^|,? )(?:and |or |but )?if (?:{_IS_GONE}),? (?:then )?{_TURNS_TO}(?P<name>{_NAME}){_ENDS}"
)
_STILL_THERE = re.compile(
    rf"(?i),? if (?:{_IS_THERE}),? (?:and |or )?(?:otherwise|else|if not|failing that),? (?:then )?"
    rf"{_TURNS_TO}(?P<name>{_NAME}){_ENDS}"
)
_ANYONE = ("he", "she", "it", "that", "somebody", "someone")
_PREFERENCE = re.compile(r"(?i),? in (?:that )?order of preference\b")
_NEXT_IN_A_LIST = re.compile(rf"(?i)(?:,? (?:and )?then|,? and|,) (?P<name>{_NAME})")


def with_plain_fallbacks(text: str, is_target: Callable[[str], bool]) -> str:
    """`is_target` says whether a word names an enemy. Only one who follows another can be a fallback."""

    def as_a_fallback(found: re.Match[str]) -> str:
        before = re.findall(r"\w+", found.string[: found.start()])
        if not is_target(found["name"].split()[0]) or (before and not any(map(is_target, before))):
            return found[0]
        if not before:  # It goes on from the sentence before, unless it names an attacker of its own.
            subject = re.findall(r"\w+", found[0].lower().partition("if ")[2])[0]
            return f"else {found['name']}" if subject in _ANYONE or is_target(subject) else found[0]
        return f"{'' if is_target(before[-1]) else ','} else {found['name']}"  # The comma ends any reason.

    if _PREFERENCE.search(text):
        text = _NEXT_IN_A_LIST.sub(as_a_fallback, _PREFERENCE.sub("", text))
    for pattern in (_GONE_AT_THE_END, _STILL_THERE, _GONE_FIRST):
        text = pattern.sub(as_a_fallback, text)
    return text

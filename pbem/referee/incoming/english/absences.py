"""Finds a holiday or a plea for time in a sentence. Both come to `away`, unless he asks for a stand-in."""

import re
from math import ceil
from typing import NamedTuple

from pbem.kit.english import tokens, with_numerals
from pbem.kit.text import counted
from pbem.referee.incoming.english.gist import Aim, gist_of
from pbem.referee.incoming.english.spelling import spelt_out

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
_WEEKDAY = r"(?:next |the )?(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
_DAY = r"(?:the )?[0-9]{1,2}(?:st|nd|rd|th)?"
_DATE = (
    rf"(?:(?:{_WEEKDAY},? )?(?:{_DAY}(?: of)? {_MONTH}|{_MONTH} {_DAY})(?:,? [0-9]{{4}})?"
    rf"|(?:{_WEEKDAY} )?{_DAY}|{_WEEKDAY}|tomorrow)"
)
_COUNT = (
    r"[0-9]{1,2}|an?|one|two|three|four|five|six|seven|eight|nine|ten|twelve"
    r"|(?:a |(?<=another )|(?<=extra ))couple(?: of)?|a few"
)
_LENGTH = (
    rf"(?:the next |another |an extra )?(?:(?P<count>{_COUNT}) ?)?"
    r"(?:more |extra )?(?P<unit>hour|hr|(?<=[0-9])h|day|week|fortnight)s?(?: more)?"
)
_UNTIL = r"(?:until|['’]?till?|to)"
_WHEN = (
    rf"(?:(?P<start>(?:from )?{_DATE})(?: ?[-–] ?| {_UNTIL} )|(?!to [0-9]+\W*$){_UNTIL} )(?P<date>{_DATE})"
    rf"|(?:for |by |of )?{_LENGTH}(?P<soon> (?:from|starting) tomorrow)?"
)

_ABSENT = (
    r"(?:(?:i|we)(?: a|['’])?(?:m|re) |(?:i|we)(?: wi|['’])ll be )?(?:going )?"
    r"(?:away|off|skiing|abroad|(?:on )?(?:hols|holiday|vacation)|on leave|out of town|travell?ing|offline)"
    r"(?: (?:\w+ing|(?:to|on|at|in|with|visiting) [a-z ]{1,40}?))?"
)
_PLEADS = (
    r"any chance of|would you mind giving me"
    r"|(?:(?:please )?(?:can|could|may|might) (?:i|we|you) (?:please )?|(?:i )?(?=need |gi[vm])|please )"
    r"(?:have|get|need|give me|gimme|(?:push|move|extend) the deadline(?: back)?)(?: an extension,?)?"
)
_CLAUSE_BEGINS = r"(?:^(?:(?:sorry|oh|also|btw|by the way|ps),? )?|,? (?:and|but|so) |, )"
_CLAUSE_ENDS = (
    r"(?: night| evening)?(?: (?:for|on) (?:this(?: one| turn| move)?|the \w+)| would do"
    r"| with no \w+| to (?:think|do my|do this|read|decide|study)[a-z -]{0,30})?"
    r"(?:,? (?:please|pls|sorry))?"
    r"(?=[.!?]*$|,| (?:so|and|but|(?:can|could) (?:you|u|i|we)) )"
)
_REQUEST = re.compile(
    rf"{_CLAUSE_BEGINS}(?:{_ABSENT} |(?:{_PLEADS}) |(?=\w+ more days? (?:please|pls)))(?:{_WHEN}){_CLAUSE_ENDS}",
    re.IGNORECASE,
)
_SOME_WEEK = re.compile(
    rf"{_CLAUSE_BEGINS}(?=i|we){_ABSENT} (?:all |for )?(?P<which>next|this|the) week(?:end)?{_CLAUSE_ENDS}",
    re.IGNORECASE,
)
_JOINT = re.compile(r"^,? (?:(?:so|and|but) )?", re.IGNORECASE)
_VAGUE_PLEA = re.compile(
    r"\b(?:extension|(?<=need )(?:more time|(?:un)?till? |(?:a (?:bit|little) )?longer)"
    r"|hold off (?:un)?till?|(?:do (?:this|it)|answer|reply|(?<=can i )start) (?:tomorrow|tmrw)"
    r"|(?:(?<=have )|(?<=give me ))(?:un)?till? "
    r"|(?:push|mov|extend)(?:e|ing)? (?:back )?the deadline"
    r"|(?:few|couple) more days"
    r"|(?:give me|gimme|do with|could use) (?:another|\w+ more|an extra)(?: \w+)? days?|(?:be|am|are|['’]re) away\b"
    r"|on holiday (?:un)?till?|(?:can|could) (?:you|u|the game) wait|(?:hold|pause) (?:my turn|my move|the game for me)"
    r"|(?:^|please )wait for me|send (?:my|the) (?:orders|moves?) (?:on|by) \w+day"
    r"|deadline (?:be|get) (?:pushed|moved|extended|put back)|me (?:down )?as away|^away (?:this|next|for|from|till?)"
    r"|i(?:['’]| a)?m (?:away|on holiday))\b"
    r"|\b(?:more time|another day|(?:more|extra) days?)\b(?=.*[?]|.*\b(?:please|pls|sorry)\b)",
    re.IGNORECASE,
)
_PLEA_WITH_A_DATE = re.compile(
    r"\b(?:deadline|give me|can i have|extra|travell?ing|back in|wait for me|on (?:vacation|holiday)"
    r"|pause|hold the game)\b",
    re.IGNORECASE,
)
_WAITING = frozenset(("pause", "hold", "wait", "deadline", "deadlines", "holiday", "vacation", "out", "back"))
_WITH_WAITING = """
    can could we you u please pls the my game games turn turns things would for me till until i am at it then put mark
    down as on do not time extend clock
"""
_COUNTS = {"a": 1, "an": 1, "a couple": 2, "a couple of": 2, "couple": 2, "couple of": 2, "a few": 3}
_DAYS_IN = {"hour": 1 / 24, "h": 1 / 24, "hr": 1 / 24, "day": 1, "week": 7, "fortnight": 14}

_ANY_END = re.compile(
    rf"(?:\b(?:{_UNTIL}|back(?: on)?|(?:orders|moves?) (?:on|by)) |[0-9] ?[-–] ?)"
    rf"(?P<date>{_DATE})\b(?! (?:more|day|hour|week))",
    re.IGNORECASE,
)
_ANY_LENGTH = re.compile(
    rf"\b(?=(?:{_COUNT}|another) ){_LENGTH}(?P<soon> (?:from|starting) tomorrow)?\b(?! before)", re.IGNORECASE
)
_AUTOPILOT = re.compile(r"(?i)\bauto ?pilot\b(?! (?:for )?(?:this|the rest\W*$))")
_AUTOPILOT_OFF = re.compile(
    r"(?:please |(?:can|could) you )*(?:(?:turn |switch )?(?:the )?auto ?pilot off"
    r"|(?:(?:turn|switch|take me) off|cancel|stop|end|no(?: more)?) (?:the )?auto ?pilot)(?: ,)?(?: please| now| [?])*"
)
_STAND_IN = re.compile(
    r"(?i)\b(?:(?:computer|ai|(?:ro)?bot) (?:can |to |could |had better )?"
    r"(?:play|finish|take|have|cover|stand in|run|captain|command|sail|carry on|do)"
    r"|(?:you|u) (?:\w+ )?(?:play|finish|take over)|auto(?= ?play| (?:for|un|till?|while|from|the rest of the game))"
    r"|(?:play(?:ing)?|cover|stand in|finish the game) for me|play my turns|(?:hand|turn) (?:\w+ ){1,3}to the computer)"
)
_MANY_TURNS = re.compile(
    r"(?i)\b(?:(?:rest of|finish|play(?: out)?) (?:the|this|my) (?:game|battle)|whole game|finish (?:this|it)|play out"
    r"|from (?:now|here)|next week|(?:un)?till? (?:i|im|you hear|further|the end)|while i|for a (?:while|bit)"
    r"|takes? over(?! (?:for )?(?:this|the rest))"
    rf"|(?:{_COUNT}|few|couple of|next) (?:more )?(?:turns|rounds|moves|goes))\b"
)
_OF_TIME = re.compile(
    r"(?i)day|week|month|time|late|long|deadline|exten|away|back|hol|vacation|wait|pause|till?\b|trip|travel|busy|tomorrow"
)
_ASKS_OUTRIGHT = re.compile(r"(?i)\b(?:need|please|pls|(?:can|could|may|would) (?:i|we|you|u))\b")
_BEYOND_DOUBT = 0.9
"""A chance, as the gist gives it."""
_BEGINS_LATER = re.compile(
    rf"(?i)\b(?:(?<!back )from(?! now| here)|starting|(?<!back )next week)\b|{_DATE}(?: ?[-–] ?| to ){_DATE}"
)


class Absence(NamedTuple):
    command: str
    typed: str
    is_sure: bool
    """It is not if it has no date or begins later, for `away` counts from now."""
    others: list[str]
    """What else the sentence says."""


def absence_in(sentence: str) -> Absence | None:
    if found := _REQUEST.search(sentence):
        command = _away_until(found) if found["date"] else f"away for {counted(_days(found), 'day')}"
        is_sure = not found["start"]
    elif found := _SOME_WEEK.search(sentence):
        command, is_sure = "away for 2 weeks" if found["which"].lower() == "next" else "away for 1 week", False
    else:
        return None
    before, after = sentence[: found.start()], _JOINT.sub("", sentence[found.end() :]).rstrip(".!?")
    after = re.sub(r"(?i)^(?:is|if) that\b.{0,16}$", "", after)  # "..., is that all right?" agrees with nothing.
    if "away for" in command and _ANY_LENGTH.search(after) and time_wanted(after):
        return Absence(time_for(after), sentence, False, [])  # He names two lengths of time.
    if only_asks_us_to_wait(after):
        return Absence(command, sentence[found.start() :].lstrip(", "), is_sure, [before] if before else [])
    return Absence(command, found[0].lstrip(", "), is_sure, [text for text in (before, after) if text])


def time_wanted(text: str) -> str:
    """The command that he may mean by a plea in which `absence_in` finds none, or ""."""
    pleads = _VAGUE_PLEA.search(text) or (_PLEA_WITH_A_DATE.search(text) and has_a_date(text))
    if not pleads or declines_time(text):
        return ""
    return time_for(text)


def names_its_time(plea: str) -> bool:
    """It gives one end or one length, which count from now, so there is nothing to guess."""
    times = (*_ANY_END.finditer(plea), *(each for each in _ANY_LENGTH.finditer(plea) if each["count"] != "a few"))
    is_named = (len(times) == 1 and has_a_date(plea)) or (not times and re.search(r"(?i)till? the weekend", plea))
    return bool(is_named) and not _BEGINS_LATER.search(plea)


def plainly_pleads(text: str) -> bool:
    """It asks outright for time from now on. If we misjudge how much, he is told and can ask again."""
    wonders = re.search(r"(?i)\b(?:if|what|how|when|might|maybe|next week|(?:un)?till?)\b", text)
    is_asked = _ASKS_OUTRIGHT.search(text) and gist_of(text).chance(Aim.AWAY) >= _BEYOND_DOUBT
    return bool(is_asked) and not (wonders or _BEGINS_LATER.search(text))


def begins_later(text: str) -> bool:
    return bool(_BEGINS_LATER.search(text))


def has_an_end(text: str) -> bool:
    return bool(_ANY_END.search(text))


def wants_a_stand_in(text: str) -> bool:
    """Whether the computer is asked to play for him, and for more than this turn."""
    is_for_long = _MANY_TURNS.search(text) or (has_a_date(text) and not re.search(r"(?i)\bthis (?:one|turn|go)", text))
    is_denied = re.search(r"(?i)(?:\bnot|n['’]t|\bdont|\bnever) (?:\w+ ){0,3}(?:computer|ai|auto|play)", text)
    is_wanted = not (is_denied or ends_autopilot(text) or re.match(r"(?i)what|why", text))
    return bool(_AUTOPILOT.search(text) or (_STAND_IN.search(text) and is_for_long)) and is_wanted


def ends_autopilot(text: str) -> bool:
    return bool(_AUTOPILOT_OFF.fullmatch(spelt_out(text)))


def speaks_of_time(text: str) -> bool:
    return bool(_OF_TIME.search(text)) or has_a_date(text)


def declines_time(text: str) -> bool:
    return bool(
        re.search(
            r"(?i)\bno need\b|\bremind me\b|n[o'’]t need\b|\bi(?: was| have been|['’]ve been) (?:away|on)\b", text
        )
    )


def time_for(text: str) -> str:
    """The command that best fits a plea for time."""
    if found := _ANY_END.search(text):
        return _away_until(found)
    if found := min(_ANY_LENGTH.finditer(text), key=lambda each: each["count"] == "a few", default=None):
        return f"away for {counted(_days(found), 'day')}"
    if re.search(r"(?i)\b(?:tomorrow|tmrw)\b", text):
        return "away until tomorrow"
    if "weekend" in text.lower():
        return "away until Monday"
    return "away for 2 weeks" if "next week" in text.lower() else "away for 3 days"


def has_a_date(text: str) -> bool:
    found = _ANY_END.search(text)
    return bool(_ANY_LENGTH.search(text) or (found and not found["date"].isdigit()))


def _away_until(found: re.Match[str]) -> str:
    return f"away until {re.sub(r'(?i)^the (?![0-9])', '', found['date'])}"


def _days(found: re.Match[str]) -> int:
    words = (found["count"] or "a").lower()
    count = _COUNTS.get(words) or int(with_numerals(words))
    return ceil(count * _DAYS_IN[found["unit"].lower()]) + bool(found["soon"])


def only_asks_us_to_wait(text: str) -> bool:
    """As "please hold the game" does. Any other word may be part of an order, and so may "hold" alone."""
    words = set(tokens(text))
    return not words or (len(words) > 2 and bool(words & _WAITING) and words - _WAITING <= set(_WITH_WAITING.split()))

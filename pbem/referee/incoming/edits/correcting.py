"""A correction that names only what is to change in an order: "Not Hector, Aeneas", or "I meant Teucer"."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from pbem.engine import Flaw, Line, OrderError
from pbem.kit.english import tokens
from pbem.kit.spotting import did_you_mean
from pbem.referee.games.trial import Trial
from pbem.referee.incoming.english.agreement import UNREAD_CHANGE
from pbem.referee.incoming.exchange import Exchange

_LEAD = r"(?:(?:and|but|actually|please|oh|oops|sorry|no|wait|wrong \w+)[,!]? (?:- )?)*"
_MEANT = (
    r"(?:i meant?|make (?:it|that)|(?:it|that) should (?:be|have been)|should be|use|try|do|send"
    r"|give it to|(?:it|that) was|(?:him|her|he|she) (?:=|means)|by \w+ i meant?)"
)
_OLD, _NEW = r"(?P<old>\w+(?: \w+){0,2}?)", r"(?P<new>\w+(?: \w+){0,3}?)"
_REASON = r"(?:,? (?:as|since|because) (?:s?he|his|her|it)\b[^,]*|, s?he(?:['’]s| is) [^,]*)"
_END = rf"(?: (?:should|can) (?:do it|go))?(?: instead| then)?(?:,? (?:please|sorry))?{_REASON}?[.!]*"
_SWAPS = (
    re.compile(rf"{_LEAD}not {_OLD}(?:,|,? but| -) (?:{_MEANT} )?{_NEW}{_END}", re.IGNORECASE),
    re.compile(rf"{_LEAD}(?:{_MEANT} )?{_NEW},? not {_OLD}{_END}", re.IGNORECASE),
    re.compile(rf"{_LEAD}(?P<new>\w+) (?:instead of|rather than) (?P<old>\w+){_END}", re.IGNORECASE),
    re.compile(rf"{_LEAD}(?:just )?(?:change|replace|swap) {_OLD} (?:to|with|for) {_NEW}{_END}", re.IGNORECASE),
)
_ANOTHER = re.compile(rf"{_LEAD}(?:{_MEANT} |(?<=no, )|(?=.* instead\W*$)){_NEW}{_END}", re.IGNORECASE)
_MOST_WORDS_IN_A_NAME = 3
_A_FIX = re.compile(r'To (?P<purpose>[^".,]+), write "(?P<line>[^"]+)"')
_AN_ECHO = 4
"""In words."""


def surely_corrected(exchange: Exchange, text: str) -> Sequence[Line]:
    """Where one target or place is put for another, in the only line that has it, nothing is left to guess."""
    match, seat = exchange.in_play()
    trial = match.trial(seat)
    swap = _swap_in(text)
    if not swap or match.draft(seat).illegal or exchange.change.unread or trial.read_for_sure(text):
        return ()
    old, new = swap["old"], swap["new"]
    lines = _lines_that_name(exchange, old)
    if len(lines) != 1 or lines[0].standing or " " in old + new or trial.units(old) != trial.units(new):
        return ()
    mended = _name(old).sub(new, lines[0].text)
    found = trial.read_for_sure(mended) if trial.is_exact(mended) else ()
    is_the_same_order = [line.key for line in found] == [lines[0].key] and new.lower() in found[0].text.lower()
    return found if is_the_same_order else ()


def takes_our_fix(exchange: Exchange, text: str) -> Sequence[Line]:
    """The line that we offered "to get as near as he can", if he answers with those words."""
    match, seat = exchange.in_play()
    trial, words = match.trial(seat), tokens(text)
    fixes = [found for fault in match.draft(seat).illegal if (found := _A_FIX.search(fault.fix))]
    if len(fixes) != 1 or "not" in words or trial.units(text):
        return ()
    echo = SequenceMatcher(None, words, tokens(fixes[0]["purpose"])).find_longest_match()
    return trial.read_for_sure(fixes[0]["line"]) if echo.size >= max(_AN_ECHO, len(words) - _AN_ECHO) else ()


def _swap_in(text: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(text) for pattern in _SWAPS)), None)


def _name(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b{re.escape(words)}\b", re.IGNORECASE)


def _lines_that_name(exchange: Exchange, words: str) -> list[Line]:
    lines = dict.fromkeys((*exchange.context.planned, *_his_own(exchange)))
    return [line for line in lines if _name(words).search(line.text)]


def ask_about_a_correction(exchange: Exchange, text: str) -> None:
    """The corrected order is raised as a guess."""
    match, seat = exchange.in_play()
    trial = match.trial(seat)
    if swap := _swap_in(text):
        is_left_to_the_game = trial.is_order(text) and trial.is_order(swap["new"])
        if not (trial.read_for_sure(text) or is_left_to_the_game):
            _ask_about_a_swap(exchange, text, swap["old"], swap["new"])
    elif (another := _ANOTHER.fullmatch(text)) and not trial.is_order(text):
        _ask_about_his_last_line(exchange, another["new"])


def _his_own(exchange: Exchange) -> list[Line]:
    return [*exchange.context.said, *exchange.change.lines, *exchange.change.answered]


def _ask_about_his_last_line(exchange: Exchange, name: str) -> None:
    """Where it names two of his units, the correction is taken to be for the second."""
    match, seat = exchange.in_play()
    trial = match.trial(seat)
    for fault in match.draft(seat).unread[-1:]:
        if fault.units and not fault.guess and (guess := trial.best_reading(f"{fault.line.rstrip('.!')} {name}")):
            raise did_you_mean(guess)  # It is the name that we could not make out.
    if not (trial.units(name) and (lines := _his_own(exchange))):
        return
    for word in reversed(lines[-1].text.split()[1:]):
        names_another = set(trial.units(word)) - {lines[-1].unit, *trial.units(name)}
        if names_another and (guess := trial.read_for_sure(lines[-1].text.replace(word, name))):
            raise did_you_mean(guess)
    _ask_about_another_unit(exchange, lines[-1].unit, name)


def _ask_about_a_swap(exchange: Exchange, text: str, old: str, new: str) -> None:
    match, seat = exchange.in_play()
    trial = match.trial(seat)
    for unit in trial.units(old)[:1]:
        if unit in [line.unit for line in _his_own(exchange)]:
            _ask_about_another_unit(exchange, unit, new)
    is_one_unit = trial.units(old) == trial.units(new)  # As a fleet is, whose line may begin with any ship.
    named = re.compile(rf"{'' if is_one_unit else '(?<=. )'}\b{re.escape(old)}\b", re.IGNORECASE)
    if lines := [line for line in (*exchange.context.planned, *_his_own(exchange)) if named.search(line.text)]:
        if guess := trial.best_reading(named.sub(new, lines[-1].text)):
            raise did_you_mean(guess)
        if not trial.is_order(text):
            raise OrderError(UNREAD_CHANGE, "Write the order anew.", Flaw.DOUBTFUL)


def _ask_about_another_unit(exchange: Exchange, unit: str, name: str) -> None:
    """The one who was named by mistake loses his orders at once, since that much is no guess."""
    match, seat = exchange.in_play()
    trial = match.trial(seat)
    others = trial.units(name)
    if not unit or len(others) != 1 or others[0] == unit or trial.is_order(name):
        return
    lines = [line for line in _his_own(exchange) if line.unit == unit]
    if guess := [new for line in lines for new in _given_to(trial, line, name, others[0])]:
        exchange.change.cancel((unit,))
        raise did_you_mean(guess)


def _given_to(trial: Trial, line: Line, name: str, unit: str) -> Sequence[Line]:
    """A line begins with its unit's name, but only the game knows how many words that has."""
    words = line.text.split()
    for length in range(1, _MOST_WORDS_IN_A_NAME + 1):
        found = trial.read_for_sure(" ".join((name, *words[length:])))
        if [new.unit for new in found] == [unit]:
            return found
    return ()

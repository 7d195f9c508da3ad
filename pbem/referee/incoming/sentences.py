"""Cuts one sentence into parts that each mean one thing."""

import re
from collections.abc import Callable

from pbem.engine import COMPUTER
from pbem.kit.english import sentences
from pbem.referee.incoming.club_requests import club_request_in
from pbem.referee.incoming.edits.omitting import chosen
from pbem.referee.incoming.edits.picking import takes_one_suggestion, wants_standing_orders
from pbem.referee.incoming.edits.reordering import attack_and_its_place
from pbem.referee.incoming.english.absences import absence_in, has_a_date, names_its_time, plainly_pleads, time_wanted
from pbem.referee.incoming.english.formalities import is_a_heading
from pbem.referee.incoming.english.gist import Aim, gist_of
from pbem.referee.incoming.english.joints import JOINT
from pbem.referee.incoming.english.naming import naming_in
from pbem.referee.incoming.english.topics import supposed_order, wish_to_see
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.kinds import (
    answers_question,
    command_in,
    is_exact,
    is_mere_talk,
    only_confirms_a_part,
    orders_in,
)
from pbem.referee.incoming.peeling import Part, likely_request_in, peeled, turn_word

_SURELY_HIS_OWN = 0.8
_OK_AND = re.compile(r"(?:ok|okay|yes),? and\b", re.IGNORECASE)
_OK_THEN = re.compile(r"ok(?:ay)? then,? (.+)", re.IGNORECASE)
"""It may also mean the suggestion now, and this order afterwards."""
_AFTER_CHECK = re.compile(r"((?:please |just |(?:can|could) you )*(?:check|test|preview))(?: if| whether)? (.+)", re.I)
_RULES_AGAIN = re.compile(r"(?i)[^,]*\brule(?:s| ?book)\b[^,]*, [^,]*\b(?:re)?send (?:it|them)\b[^,]*")
_NO_AUTO = re.compile(
    r"(?:(?:actually|oh|sorry|and|but),? )*(?:no|not|without(?: the)?|cancel(?: the)?|drop the|turn off) auto"
    r"(?:,? (?:please|thanks|after all))?\W*",
    re.IGNORECASE,
)
_VERDICT = re.compile(
    r"(?i)^(?:no(?:,? no)*|nope)(?:[,!]+ (?:just )?| just )| is (?:right|correct|what i (?:want|meant))\W*$"
)
_EXCEPT_AS_SUGGESTED = re.compile(
    r"(?i)(?P<order>.+?),? except (?P<names>[\w, ]+?), (?:who|he|they) "
    r"(?:can |should )?\w+ as (?:you )?suggest(?:ed)?\W*"
)
_AFTER_A_CHOICE = re.compile(",? (?:and|but) |, ")
_NO_AND_AN_ORDER = re.compile(
    r"(?i)no (?P<order>(?:(?P<verb>move|send|put|use|bring|keep|make|let|have|do ?n[o'’]?t"
    r"|attack(?= \w+ instead)|go(?= to ))|(?P<first>\w+)) .+)"
)
"""Without a comma, "no" may also belong to the order, as in "no attack"."""


def parts_of_sentence(exchange: Exchange, sentence: str) -> list[Part]:
    """An absence, the game's own words, a request, or else clauses."""
    if (absence := absence_in(sentence)) and (runs_on_from_an_absence(sentence) or not is_exact(exchange, sentence)):
        others = (part for text in absence.others for part in parts_of_sentence(exchange, text))
        return [*others, Part(absence.typed, absence.command, is_guess=not absence.is_sure)]
    if is_exact(exchange, sentence) or answers_question(exchange, sentence):
        return [Part(sentence, sentence)]
    if is_a_heading(sentence):
        return [Part(sentence, "")]
    if exchange.playing and (naming := naming_in(sentence)):
        others = (part for text in naming.others for part in parts_of_sentence(exchange, text))
        return [*others, Part(naming.typed, f"name {naming.name}" if naming.is_sure else naming.typed)]
    for reading in (_as_an_order_and_a_choice, _as_a_request, _as_a_correction, _as_a_choice_and_an_order):
        if parts := reading(exchange, sentence):
            return parts
    parts = peeled(exchange, sentence)
    if parts and (placed := attack_and_its_place(exchange, parts[-1].text)):
        order, place = placed
        return [*parts[:-1], parts[-1]._replace(text=order), Part(f"...{place.removeprefix('he')}", place)]
    return parts


def _as_a_choice_and_an_order(exchange: Exchange, sentence: str) -> list[Part]:
    """As "Do the first four, but leave Ajax where he is" is."""
    for joint in () if chosen(exchange, sentence) else reversed(list(_AFTER_A_CHOICE.finditer(sentence))):
        if chosen(exchange, picks := sentence[: joint.start()]):
            return [Part(picks, picks), *parts_of_sentence(exchange, sentence[joint.end() :])]
    return []


def _as_an_order_and_a_choice(exchange: Exchange, sentence: str) -> list[Part]:
    """As "Everyone back 2 except Ajax, who does as suggested" is."""
    found = _EXCEPT_AS_SUGGESTED.fullmatch(sentence) if exchange.playing else None
    if not (found and takes_one_suggestion(exchange, picks := f"{found['names']} as suggested")):
        return []
    return [Part(picks, picks), *parts_of_sentence(exchange, found["order"])]


def _as_a_correction(exchange: Exchange, sentence: str) -> list[Part]:
    """In "no, chariots forward 3" and "Nestor forward 2 is right", the order is plain without his verdict on ours."""
    if not exchange.playing:
        return []
    match, seat = exchange.in_play()
    if only_confirms_a_part(exchange, sentence):
        return [Part(sentence, "")]
    order = _VERDICT.sub("", sentence)
    if (
        seat in match.drafts
        and (no := re.fullmatch(r"(?i)no+ (the .+)", sentence))
        and match.trial(seat).is_order(no[1])
    ):
        return [Part(sentence, no[1])]  # It can't be "no" that goes with "the".
    if (no := _NO_AND_AN_ORDER.fullmatch(sentence)) and (no["verb"] or match.trial(seat).units(no["first"])):
        order = no["order"]
    if order == sentence:
        return []
    if no and no["verb"] and "instead" in order:
        return [Part(sentence, order)]
    return [Part(sentence, order)] if seat in match.drafts and match.trial(seat).read_for_sure(order) else []


def _as_a_request(exchange: Exchange, sentence: str) -> list[Part]:
    """Nothing, unless the whole sentence is one."""
    if exchange.playing and (command := time_wanted(sentence)) and _says_no_more(exchange, sentence, _is_about_time):
        wishes = [Part(f"... {word}", word) for clause in JOINT.split(sentence) if (word := wish_to_see(clause))]
        return [Part(sentence, command, is_guess=not (names_its_time(sentence) or plainly_pleads(sentence))), *wishes]
    if exchange.playing and takes_one_suggestion(exchange, sentence):
        return [Part(sentence, sentence)]
    if exchange.playing and (wanted := wants_standing_orders(exchange, sentence)):
        return [Part(line.text, line.text) for line in wanted]
    if _RULES_AGAIN.fullmatch(sentence):
        return [Part(sentence, "rules")]
    if _NO_AUTO.fullmatch(sentence):
        return [Part(sentence, "pass"), Part(sentence, "check")]
    if exchange.playing and _wants_only_his_own(exchange, sentence):
        return [Part(sentence, "only mine"), Part(sentence, "check")]
    word = club_request_in(exchange, sentence) or likely_request_in(sentence)
    also_agrees = _OK_AND.match(sentence) or (word.startswith("forget") and re.match(r"(?i)ok(?:ay)?,", sentence))
    if word == "ok" or (word and not also_agrees):
        return [Part(sentence, word)]
    if (order := supposed_order(sentence)) and not is_mere_talk(exchange, order):
        return [Part(sentence.replace(order, "..."), "check"), Part(order, order)]
    if (checked := _AFTER_CHECK.fullmatch(sentence)) and not is_mere_talk(exchange, checked[2]):
        return [Part(checked[1], "check"), Part(checked[2], checked[2])]
    if exchange.match and (word := wish_to_see(sentence)) and _says_no_more(exchange, sentence, _is_about_seeing):
        return [Part(sentence, word)]
    if (then := _OK_THEN.fullmatch(sentence)) and orders_in(exchange, then[1]):
        return [Part(sentence, then[1], is_doubtful=True)]
    return []


def _wants_only_his_own(exchange: Exchange, sentence: str) -> bool:
    """Cut into clauses, such a sentence may seem to ask for the suggestion that it turns down."""
    match, seat = exchange.in_play()
    has_any = match.draft(seat).offered or match.draft(seat).rest == COMPUTER
    is_said = gist_of(sentence).chance(Aim.MINE) >= _SURELY_HIS_OWN
    return bool(has_any) and is_said and not match.trial(seat).units(sentence)


def _says_no_more(exchange: Exchange, sentence: str, belongs: Callable[[str], bool]) -> bool:
    """Than its request. That is taken before the game can see an order in it, as in "back on the 12th"."""
    others = [clause for clause in JOINT.split(sentence)[::2] if not belongs(clause)]
    if any(turn_word(exchange, clause) or not is_mere_talk(exchange, clause) for clause in others):
        return False
    if not exchange.playing:
        return True
    match, seat = exchange.in_play()
    return not match.trial(seat).units(sentence)


def _is_about_time(clause: str) -> bool:
    return bool(time_wanted(clause)) or has_a_date(clause)


def _is_about_seeing(clause: str) -> bool:
    return bool(wish_to_see(clause))


def runs_on_from_an_absence(text: str) -> bool:
    """The command would take all that follows "away until" for a date."""
    command = command_in(text)
    return bool(command and command.usage.startswith("away") and absence_in(sentences(text)[0]))

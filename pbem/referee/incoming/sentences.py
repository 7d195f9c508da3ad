"""Cuts one sentence into parts that each mean one thing."""

import re
from collections.abc import Callable
from typing import NamedTuple

from pbem.engine import COMPUTER
from pbem.kit.english import sentences
from pbem.referee.incoming.club_requests import club_request_in
from pbem.referee.incoming.commands.asking import ASKING
from pbem.referee.incoming.editing import forgetting, takes_one_suggestion
from pbem.referee.incoming.english.absences import absence_in, has_a_date, time_wanted
from pbem.referee.incoming.english.agreement import (
    agrees_before_a_change,
    approves,
    hints_at_agreement,
    is_for_the_rest,
    may_agree,
)
from pbem.referee.incoming.english.gist import Aim, can_judge, gist_of
from pbem.referee.incoming.english.naming import naming_in
from pbem.referee.incoming.english.requests import request_in
from pbem.referee.incoming.english.topics import supposed_order, wish_to_see
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.kinds import (
    answers_question,
    command_in,
    is_exact,
    is_mere_talk,
    is_signature,
    names_his_own,
    orders_in,
)
from pbem.referee.incoming.reordering import attack_and_its_place, is_about_his_place
from pbem.referee.incoming.words import TURN_WORDS, YES, whole

_SURELY_NO_REQUEST = 0.75
_SURELY_CHECK = 0.9
_SURELY_HIS_OWN = 0.8
_SURELY_AGREES, _MAY_AGREE = 0.9, 0.5
_WORDS_OF_ADDRESS = 2
_JOINT = re.compile(
    r"( ?[,:] | - |(?:(?<=fine)|(?<=good)) (?=just )"
    r"|,? (?=(?:but|and|except|apart from|minus|without the|otherwise|though|so|only|plus|then"
    r"|save that|save the|less the|bar the|w/o)\b))",
    re.IGNORECASE,
)
_CONJUNCTION = re.compile(
    r"^(?:(?:but|and|with(?= .*ing\b)|also|additionally|in addition|save that|then|so|only|plus|otherwise|though"
    r"|however|except(?: that)?(?! for| the )),? "
    r"|(?:apart from|except for) (?=[^,]+, ))+",
    re.I,
)
_CONTRAST = re.compile(r"(?:but|except|apart from|however|though|only|save that)\b", re.IGNORECASE)
_RESERVATION = re.compile(
    r"(?:just|minus|without|w/o|less|bar|save the|not|no|skip|drop|scrap|forget|leav(?:e|ing) out)\b"
    r"|.*\btho(?:ugh)?\W*$",
    re.IGNORECASE,
)
"""These take something back only in the same sentence as the agreement."""
_AFTER_OK = re.compile(r"(ok(?:ay)?)\b[ .!]+(.+)", re.IGNORECASE)
_OK_AND = re.compile(r"(?:ok|okay|yes),? and\b", re.IGNORECASE)
_OK_THEN = re.compile(r"ok(?:ay)? then,? (.+)", re.IGNORECASE)
"""It may also mean the suggestion now, and this order afterwards."""
_AFTER_CHECK = re.compile(r"((?:please |just |(?:can|could) you )*(?:check|test|preview))(?: if| whether)? (.+)", re.I)
_BY_YOUR_LEAVE = re.compile(r",? if (?:that(?:['’]?s| is) (?:allowed|ok|okay|all ?right)|i may)\W*$", re.I)
_WITH_A_CHANGE = re.compile(
    r",? with (?:just )?(?:one|two|an?|this|these) (?:\w+ )?(?:change|addition|exception|tweak)s? ?[:,-] ",
    re.I,
)
_INTERJECTION = re.compile(r"(?i)^(?:(?:actually|oh|ah|hmm),? )?(?:wait(?:, (?!no\b)| (?=make ))|never mind, )")
"""Alone, the word may be an order."""
_AND_THE_REST = re.compile(r"(?i)(?<=\w)(?<!the)(?<!and)(?<!but) (?=(?:the )?rest (?:is|looks) (?:fine|ok|good)\W*$)")
_ON_CONDITION = re.compile(
    r"(?i)^((?:i(?:['’]| a)?m )?(?:fine|ok|happy)(?: (?:with|by) (?:me|it|that|this))?),? (?:provided|as long as|if) "
)
_ALL_BUT = re.compile(r"(?:(?<=\ball)|(?<=\beverything)) but the ", re.IGNORECASE)
_NO_AUTO = re.compile(
    r"(?:(?:actually|oh|sorry|and|but),? )*(?:no|not|without(?: the)?|cancel(?: the)?|drop the|turn off) auto"
    r"(?:,? (?:please|thanks|after all))?\W*",
    re.IGNORECASE,
)
_VERDICT = re.compile(r"(?i)^(?:no|nope)(?:[,!]+ (?:just )?| just )| is (?:right|correct|what i (?:want|meant))\W*$")
_NO_AND_AN_ORDER = re.compile(
    r"(?i)no (?P<order>(?:(?P<verb>move|send|put|use|bring|keep|make|let|have|do ?n[o'’]?t)|(?P<first>\w+)) .+)"
)
"""Without a comma, "no" may also belong to the order, as in "no attack"."""
_LOOKING = re.compile(r"(?i)\b(?:see|show|check|look|preview|test|try|before|first|yet|commit)")
_CHANGES = re.compile("change|replace", re.IGNORECASE)
_THEN = re.compile(r"(?:and )?then\b", re.IGNORECASE)


class Part(NamedTuple):
    typed: str
    text: str
    """What is to be read: the command for which a request stands, or else the words as typed."""
    contrast: bool = False
    """It begins with "but", and so takes something back from an agreement before it."""
    is_guess: bool = False
    """It is an absence that he may mean, and is only offered to him."""
    is_doubtful: bool = False
    """The words around it may change its sense, so he is asked about any order in it."""
    in_prose: bool = False
    """Its line as a whole is not in the game's own words."""


def parts_of_sentence(exchange: Exchange, sentence: str) -> list[Part]:
    """An absence, the game's own words, a request, or else clauses."""
    if (absence := absence_in(sentence)) and (runs_on_from_an_absence(sentence) or not is_exact(exchange, sentence)):
        others = (part for text in absence.others for part in parts_of_sentence(exchange, text))
        return [*others, Part(absence.typed, absence.command, is_guess=not absence.is_sure)]
    if is_exact(exchange, sentence) or answers_question(exchange, sentence):
        return [Part(sentence, sentence)]
    if exchange.playing and (naming := naming_in(sentence)):
        others = (part for text in naming.others for part in parts_of_sentence(exchange, text))
        return [*others, Part(naming.typed, f"name {naming.name}" if naming.is_sure else naming.typed)]
    if parts := _as_a_request(exchange, sentence) or _as_a_correction(exchange, sentence):
        return parts
    parts = _peeled(exchange, sentence)
    if parts and (placed := attack_and_its_place(exchange, parts[-1].text)):
        order, place = placed
        return [*parts[:-1], parts[-1]._replace(text=order), Part(f"...{place.removeprefix('he')}", place)]
    return parts


def _as_a_correction(exchange: Exchange, sentence: str) -> list[Part]:
    """In "no, chariots forward 3" and "Nestor forward 2 is right", the order is plain without his verdict on ours."""
    if not exchange.playing:
        return []
    match, seat = exchange.in_play()
    order = _VERDICT.sub("", sentence)
    if (no := _NO_AND_AN_ORDER.fullmatch(sentence)) and (no["verb"] or match.trial(seat).units(no["first"])):
        order = no["order"]
    if order == sentence:
        return []
    return [Part(sentence, order)] if seat in match.drafts and match.trial(seat).read_for_sure(order) else []


def _as_a_request(exchange: Exchange, sentence: str) -> list[Part]:
    """Nothing, unless the whole sentence is one."""
    if exchange.playing and (command := time_wanted(sentence)) and _says_no_more(exchange, sentence, _is_about_time):
        wishes = [Part(clause, word) for clause in _JOINT.split(sentence) if (word := wish_to_see(clause))]
        return [Part(sentence, command, is_guess=True), *wishes]
    if exchange.playing and takes_one_suggestion(exchange, sentence):
        return [Part(sentence, sentence)]
    if _NO_AUTO.fullmatch(sentence):
        return [Part(sentence, "pass"), Part(sentence, "check")]
    if exchange.playing and _wants_only_his_own(exchange, sentence):
        return [Part(sentence, "only mine"), Part(sentence, "check")]
    word = club_request_in(exchange, sentence) or _request_in(sentence)
    if word == "ok" or (word and not _OK_AND.match(sentence)):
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


def _peeled(exchange: Exchange, sentence: str) -> list[Part]:
    """Takes such clauses as "Sounds good, but" and "and the computer does the rest" off either end."""
    pieces = _JOINT.split(_with_plain_joints(sentence))
    if (ok := _AFTER_OK.fullmatch(pieces[0])) and not request_in(pieces[0]):
        pieces[:1] = ok[1], " ", ok[2]
    before, after = list[Part](), list[Part]()
    if agreement := _agreement_before_a_change(exchange, pieces):
        before.append(agreement)
        del pieces[:2]
    while pieces and (word := _turn_word(exchange, pieces[0]) or forgetting(exchange, pieces[0])):
        before.append(Part(pieces[0], word))
        del pieces[:2]
        while pieces and word.startswith("forget ") and (name := _a_name_alone(exchange, pieces[0])):
            before.append(Part(pieces[0], f"{word.rpartition(' ')[0]} {name}"))  # "... for Ajax and Teucer"
            del pieces[:2]
    if pieces[2:] and is_about_his_place(pieces[-1]):
        after.append(Part(pieces[-1], pieces[-1]))
        del pieces[-2:]
    while pieces and (word := _turn_word(exchange, pieces[-1])):
        after.insert(0, Part(pieces[-1], word))
        del pieces[-2:]
    if pieces[2:] and _may_take_the_rest(exchange, pieces[-1]):
        after.insert(0, Part(pieces[-1], pieces[-1]))  # Left with the order, it would pass for a remark on it.
        del pieces[-2:]
    if not pieces:
        return [*before, *after]
    rest = "".join(pieces)
    text = _CONJUNCTION.sub("", rest) if before and not _THEN.match(rest) else rest
    text = _in_place_of_an_offered_line(exchange, text) or text
    middle = Part(
        rest if before or after else sentence,
        text,
        bool(_CONTRAST.match(rest) or (before and _RESERVATION.match(rest))),
        is_doubtful=any(ASKING.find(part.text) for part in before),  # It may go on with the question.
    )
    only_a_preamble = len(before) == 1 and whole(f"(?:oh |ah )?{YES}", before[0].typed) and not middle.contrast
    if only_a_preamble and _was_asked(exchange) and len(rest.split()) <= _WORDS_OF_ADDRESS:
        only_a_preamble = False  # "Yes please, dear"
    may_be_talk = not (is_signature(exchange, rest) or _asks_for_something(rest))
    if only_a_preamble and may_be_talk and is_mere_talk(exchange, middle.text):
        return [Part(sentence, ""), *after]  # As in "OK, that hurt".
    return [*before, middle, *after]


def _a_name_alone(exchange: Exchange, clause: str) -> str:
    name = _CONJUNCTION.sub("", clause).rstrip(".!")
    return name if " " not in name and names_his_own(exchange, name) else ""


def _may_take_the_rest(exchange: Exchange, clause: str) -> bool:
    is_likely = is_for_the_rest(clause) and gist_of(clause).chance(Aim.OK) >= _SURELY_AGREES
    if is_likely and exchange.playing and not names_his_own(exchange, clause):
        return not exchange.game().trial(exchange.in_play()[1]).read_for_sure(clause)
    return may_agree(clause) and is_mere_talk(exchange, clause)


def _was_asked(exchange: Exchange) -> bool:
    return bool(exchange.match and exchange.seat and exchange.match.draft(exchange.seat).faults)


def as_agreement_and_change(exchange: Exchange, first: str, second: str) -> list[Part]:
    """For two sentences such as "Fine. But Ajax stays." Nothing, if they are otherwise."""
    if not (agreement := _agreement_before_a_change(exchange, [first.rstrip(".!"), " ", second])):
        return []
    return [agreement._replace(typed=first), Part(second, _CONJUNCTION.sub("", second), bool(_CONTRAST.match(second)))]


def _with_plain_joints(sentence: str) -> str:
    sentence = _WITH_A_CHANGE.sub(", but ", _BY_YOUR_LEAVE.sub("", _INTERJECTION.sub("", sentence)))
    sentence = _ON_CONDITION.sub(r"\1, but ", _AND_THE_REST.sub(", ", sentence))
    sentence = re.sub(r"(?i)\b(ok|fine) otherwise\W*$", r"otherwise \1", sentence)
    return _ALL_BUT.sub(" except the ", sentence).replace(" + ", " plus ").replace(" o/w ", " otherwise ")


def _in_place_of_an_offered_line(exchange: Exchange, text: str) -> str:
    """The new line of "change OLD to NEW", where the old one is in the mail that he answers."""
    if not _CHANGES.search(text):
        return ""
    for line in exchange.offer:
        pattern = rf"(?:just )?(?:change|replace) \W?{re.escape(line.text)}\W? (?:to|with|into) (.+)"
        if (found := whole(pattern, text)) and orders_in(exchange, found[1]):
            return found[1]
    return ""


def _says_no_more(exchange: Exchange, sentence: str, belongs: Callable[[str], bool]) -> bool:
    """Than its request. That is taken before the game can see an order in it, as in "back on the 12th"."""
    others = [clause for clause in _JOINT.split(sentence)[::2] if not belongs(clause)]
    if any(_turn_word(exchange, clause) or not is_mere_talk(exchange, clause) for clause in others):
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


def _agreement_before_a_change(exchange: Exchange, pieces: list[str]) -> Part | None:
    """As in "Fine, but ..." and "Your orders, and also ...". Words that only the gist takes so are asked about."""
    first, rest = pieces[0], "".join(pieces[2:])
    is_joined = _CONJUNCTION.match(rest) or _CONTRAST.match(rest) or _RESERVATION.match(rest)
    chance = (
        gist_of(first).chance(Aim.OK)
        if rest and not (names_his_own(exchange, first) or _turn_word(exchange, first))
        else 0
    )
    has_a_sign = is_joined or approves(first) or hints_at_agreement(first) or may_agree(first)
    is_sure = (is_joined and agrees_before_a_change(first)) or (has_a_sign and chance >= _SURELY_AGREES)
    if not ((is_sure or chance >= _MAY_AGREE) and is_mere_talk(exchange, first)):
        return None
    has_a_change = (is_sure and is_joined and _asks_for_something(rest)) or not is_mere_talk(
        exchange, _CONJUNCTION.sub("", rest)
    )
    return Part(first, "ok", is_doubtful=not is_sure) if has_a_change else None


def _asks_for_something(text: str) -> bool:
    return gist_of(text).aim not in (Aim.CHAT, Aim.NO)


def _request_in(text: str) -> str:
    """Unless its words only happen to be those of one, as in "We have them on the run"."""
    word = request_in(text)
    if not word or text.count(" ") <= 2:
        return word
    gist = gist_of(text)
    is_too_bold = word == "ok" and gist.chance(Aim.OK, Aim.AUTO, Aim.ORDER) < _MAY_AGREE  # It would let the dice fall.
    return "" if is_too_bold or gist.chance(Aim.CHAT, Aim.MINE) > _SURELY_NO_REQUEST else word


def _turn_word(exchange: Exchange, clause: str) -> str:
    bare = _CONJUNCTION.sub("", clause)
    command = command_in(bare)
    word = bare if command and (command.harmless or command in TURN_WORDS.rows) else _request_in(bare)
    word = word or (request_in(clause) if clause.lower().startswith("otherwise") else "")
    if not word and _may_ask_to_check(bare) and is_mere_talk(exchange, bare) and not names_his_own(exchange, bare):
        word = "check"
    return "" if word.lower().strip(".!") in ("no", "back", "orders", "end", "board") else word


def _may_ask_to_check(clause: str) -> bool:
    is_about_looking = bool(_LOOKING.search(clause)) and can_judge(clause)
    return is_about_looking and gist_of(clause).chance(Aim.CHECK) >= _SURELY_CHECK

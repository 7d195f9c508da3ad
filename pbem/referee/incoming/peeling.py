"""Takes agreement and requests off either end of a sentence, and leaves the order in the middle."""

import re
from typing import NamedTuple

from pbem.referee.incoming.commands.asking import ASKING
from pbem.referee.incoming.edits.forgetting import forgetting
from pbem.referee.incoming.edits.reordering import is_about_his_place, reordering_in
from pbem.referee.incoming.edits.taking import is_an_edit
from pbem.referee.incoming.english.absences import wants_a_stand_in
from pbem.referee.incoming.english.agreement import (
    agrees_before_a_change,
    approves,
    hints_at_agreement,
    is_for_the_rest,
    may_agree,
)
from pbem.referee.incoming.english.gist import Aim, can_judge, gist_of
from pbem.referee.incoming.english.joints import CONJUNCTION, JOINT, with_plain_joints
from pbem.referee.incoming.english.requests import request_in
from pbem.referee.incoming.english.topics import awaits_the_outcome
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.kinds import (
    command_in,
    is_mere_talk,
    is_signature,
    names_his_own,
    orders_in,
    singles_out_a_line,
    sure_orders,
)
from pbem.referee.incoming.words import TURN_WORDS, YES, whole

_SURELY_NO_REQUEST = 0.75
_SURELY_CHECK = 0.9
_SURELY_AGREES = 0.9
_MAY_AGREE = 0.5
_WORDS_OF_ADDRESS = 2
_CONTRAST = re.compile(r"(?:but|exc?ept|apart from|however|though|only|save that)\b", re.IGNORECASE)
_RESERVATION = re.compile(
    r"(?:just|minus|without|w/o|less|bar|save the|not|no|skip|drop|scrap|forget|leav(?:e|ing) out)\b"
    r"|.*\btho(?:ugh)?\W*$",
    re.IGNORECASE,
)
"""These take something back only in the same sentence as the agreement."""
_AFTER_OK = re.compile(r"(ok(?:ay)?)\b[ .!]+(?!with (?:the|your)\b)(.+)", re.IGNORECASE)
_LOOKING = re.compile(r"(?i)\b(?:see|show|check|look|preview|test|try|before|first|yet|commit)")
_CHANGES = re.compile("change|replace|instead of|rather than", re.IGNORECASE)
_ANOTHER_EDIT = re.compile(r"(?i)(?:and|but) (?:drop|skip|cancel|scrap|call off|leave out|let|have) ")
_EXCEPTS_A_DEED = re.compile(r"(?i)(?:except(?: for)?|apart from) \w+ \w+ing\b")
_REASON = re.compile(r"(?i)since |because |as (?!you |planned|suggested)")
_YES_AND = re.compile(r"yes,? and\b", re.IGNORECASE)
_ALL_EXCEPT = re.compile(r"(?i)(?:except(?: for)?|but|apart from) (?:the one for )?([\w ]+?)(?:['’]s)?\W*")
_THEN = re.compile(r"(?:and )?then\b", re.IGNORECASE)


class Part(NamedTuple):
    typed: str
    text: str
    """What is to be read: the command for which a request stands, or else the words as typed."""
    contrast: bool = False
    """It begins with "but", and so takes something back from an agreement before it."""
    is_guess: bool = False
    """It is a command that he may mean, and is only offered to him."""
    is_doubtful: bool = False
    """The words around it may change its sense, so he is asked about any order in it."""
    in_prose: bool = False
    """Its line as a whole is not in the game's own words."""
    answers: tuple[str, ...] = ()
    """The lines of ours that it is about: those that he quoted just above it, or a guess to which it says no."""
    beneath: str = ""
    """Other words of ours that he quoted just above it, to which its "him" may go back."""


def peeled(exchange: Exchange, sentence: str) -> list[Part]:
    """Takes such clauses as "Sounds good, but" and "and the computer does the rest" off either end."""
    pieces = JOINT.split(with_plain_joints(sentence))
    if (ok := _AFTER_OK.fullmatch(pieces[0])) and not request_in(pieces[0]):
        pieces[:1] = ok[1], " ", ok[2]
    before, after = list[Part](), list[Part]()
    if agreement := _agreement_before_a_change(exchange, pieces):
        before.append(agreement)
        del pieces[:2]
    while pieces and (word := turn_word(exchange, pieces[0]) or forgetting(exchange, pieces[0])):
        if word == "forget all" and pieces[2:] and (kept := _ALL_EXCEPT.fullmatch(pieces[2])):
            word, pieces[:3] = f"forget all except {kept[1]}", ["".join(pieces[:3])]
        before.append(Part(pieces[0], word))
        del pieces[:2]
        while pieces and word.startswith("forget ") and (name := _a_name_alone(exchange, pieces[0])):
            before.append(Part(pieces[0], f"{word.rpartition(' ')[0]} {name}"))  # "... for Ajax and Teucer"
            del pieces[:2]
    if pieces[1:] and "," in pieces[1] and _is_an_edit_by_itself(exchange, pieces[0], "".join(pieces)):
        before.append(Part(pieces[0], CONJUNCTION.sub("", pieces[0])))
        del pieces[:2]
    while pieces[2:] and _is_an_edit_by_itself(exchange, pieces[-1], "".join(pieces)):
        after.insert(0, Part(pieces[-1], CONJUNCTION.sub("", pieces[-1])))
        del pieces[-2:]
    if pieces[2:] and wants_a_stand_in(pieces[-1]) and not sure_orders(exchange, pieces[-1]):
        after.append(Part(pieces[-1], "autopilot", is_guess=True))
        del pieces[-2:]
    if pieces[2:] and is_about_his_place(pieces[-1]):
        after.append(Part(pieces[-1], pieces[-1]))
        del pieces[-2:]
    ends_with_a_reason = pieces[4:] and _is_a_reason(exchange, pieces[-1]) and is_for_the_rest(pieces[-3])
    if ends_with_a_reason and (word := turn_word(exchange, pieces[-3])):
        after.insert(0, Part("".join(pieces[-3:]), word))
        del pieces[-4:]
    while pieces and (word := turn_word(exchange, pieces[-1])) and not _only_goes_on(exchange, word, pieces):
        after.insert(0, Part(pieces[-1], word))
        del pieces[-2:]
    if pieces[2:] and _may_take_the_rest(exchange, pieces[-1]):
        after.insert(0, Part(pieces[-1], pieces[-1]))  # Left with the order, it would pass for a remark on it.
        del pieces[-2:]
    if not pieces:
        return [*before, *after]
    rest = "".join(pieces)
    excepts_a_line = bool(_EXCEPTS_A_DEED.match(rest)) and exchange.playing and is_an_edit(exchange, rest)
    text = CONJUNCTION.sub("", rest) if before and not (_THEN.match(rest) or excepts_a_line) else rest
    if (
        rest.lower().startswith("only ")
        and (lines := sure_orders(exchange, text))
        and set(lines) <= set(exchange.offer)
    ):
        text = rest  # Without it he would only repeat a line.
    text = _in_place_of_an_offered_line(exchange, text) or text
    middle = Part(
        rest if before or after else sentence,
        text,
        bool(_CONTRAST.match(rest) or (before and _RESERVATION.match(rest))),
        is_doubtful=any(ASKING.find(part.text) for part in before),  # It may go on with the question.
    )
    only_a_preamble = len(before) == 1 and whole(f"(?:oh |ah )?{YES}", before[0].typed) and not middle.contrast
    if (
        only_a_preamble
        and _was_asked(exchange)
        and (len(rest.split()) <= _WORDS_OF_ADDRESS or _YES_AND.match(sentence))
    ):
        only_a_preamble = False  # "Yes please, dear"
    may_be_talk = not (is_signature(exchange, rest) or _asks_for_something(rest))
    if only_a_preamble and may_be_talk and is_mere_talk(exchange, middle.text):
        return [Part(sentence, ""), *after]  # As in "OK, that hurt".
    return [*before, middle, *after]


def _is_a_reason(exchange: Exchange, clause: str) -> bool:
    return bool(_REASON.match(clause)) and not names_his_own(exchange, clause)


def _only_goes_on(exchange: Exchange, word: str, pieces: list[str]) -> bool:
    """As the ends of "I thought him useless, but I take it all back" and "... Teucer, who can shoot Paris" do."""
    if pieces[2:] and pieces[-1].startswith("who ") and not pieces[-1].endswith("?"):
        return names_his_own(exchange, pieces[-3].rpartition(" ")[2])
    return word == "undo" and pieces[-1].startswith("but ") and is_mere_talk(exchange, "".join(pieces[:-1]))


def _is_an_edit_by_itself(exchange: Exchange, clause: str, sentence: str) -> bool:
    """As the end of "Ajax goes for Hector, and drop the attacks on Coon" is."""
    if not (exchange.playing and _ANOTHER_EDIT.match(clause)) or reordering_in(exchange, sentence):
        return False
    return is_an_edit(exchange, CONJUNCTION.sub("", clause).rstrip(".!"))


def _a_name_alone(exchange: Exchange, clause: str) -> str:
    name = CONJUNCTION.sub("", clause).rstrip(".!")
    return name if " " not in name and names_his_own(exchange, name) else ""


def _may_take_the_rest(exchange: Exchange, clause: str) -> bool:
    if whole("and leave the rest(?: alone| be)?", clause):
        return True
    is_likely = is_for_the_rest(clause) and gist_of(clause).chance(Aim.OK) >= _SURELY_AGREES
    if is_likely and "stay" not in clause.split()[:2] and exchange.playing and not names_his_own(exchange, clause):
        return not exchange.game().trial(exchange.in_play()[1]).read_for_sure(clause)
    return may_agree(clause) and is_mere_talk(exchange, clause)


def _was_asked(exchange: Exchange) -> bool:
    return bool(exchange.match and exchange.seat and exchange.match.draft(exchange.seat).faults)


def as_agreement_and_change(exchange: Exchange, first: str, second: str) -> list[Part]:
    """For two sentences such as "Fine. But Ajax stays." Nothing, if they are otherwise."""
    if not (agreement := _agreement_before_a_change(exchange, [first.rstrip(".!"), " ", second])):
        return []
    change = CONJUNCTION.sub("", second)
    change = _in_place_of_an_offered_line(exchange, change) or change
    return [agreement._replace(typed=first), Part(second, change, bool(_CONTRAST.match(second)))]


def _in_place_of_an_offered_line(exchange: Exchange, text: str) -> str:
    """The new line of "change OLD to NEW" or "NEW instead of OLD", where the old one is in the mail that he answers."""
    if not _CHANGES.search(text):
        return ""
    for line in exchange.offer:
        old = rf"\W?{re.escape(line.text)}\W?"
        found = whole(rf"(?:just )?(?:change|replace) {old} (?:to|with|into) (.+)", text)
        if found and orders_in(exchange, found[1]):
            return found[1]
        found = whole(rf"(.+?),? (?:instead of|rather than) {old}", text)
        if found and line.key in (new.key for new in orders_in(exchange, found[1])):
            return found[1]
    return ""


def _agreement_before_a_change(exchange: Exchange, pieces: list[str]) -> Part | None:
    """As in "Fine, but ..." and "Your orders, and also ...". Words that only the gist takes so are asked about."""
    first, rest = pieces[0], "".join(pieces[2:])
    is_joined = CONJUNCTION.match(rest) or _CONTRAST.match(rest) or _RESERVATION.match(rest)
    may_be_one = rest and not (singles_out_a_line(exchange, first) or turn_word(exchange, first))
    chance = gist_of(first).chance(Aim.OK) if may_be_one else 0
    has_a_sign = is_joined or approves(first) or hints_at_agreement(first) or may_agree(first)
    is_sure = (is_joined and agrees_before_a_change(first)) or (has_a_sign and chance >= _SURELY_AGREES)
    if not ((is_sure or chance >= _MAY_AGREE) and is_mere_talk(exchange, first)) or sure_orders(exchange, first):
        return None
    is_an_order = not is_mere_talk(exchange, CONJUNCTION.sub("", rest))
    has_a_change = is_an_order or (is_sure and is_joined and _asks_for_something(rest))
    return Part(first, "ok", is_doubtful=not is_sure) if has_a_change else None


def _asks_for_something(text: str) -> bool:
    return gist_of(text).aim not in (Aim.CHAT, Aim.NO)


def likely_request_in(text: str) -> str:
    """Unless its words only happen to be those of one, as in "We have them on the run"."""
    word = request_in(text)
    if word in ("", "clear") or text.count(" ") <= 2 or text.lower().startswith("no changes"):
        return word
    gist = gist_of(text)
    is_too_bold = word == "ok" and gist.chance(Aim.OK, Aim.AUTO, Aim.ORDER) < _MAY_AGREE  # It would let the dice fall.
    return "" if is_too_bold or gist.chance(Aim.CHAT, Aim.MINE) > _SURELY_NO_REQUEST else word


def turn_word(exchange: Exchange, clause: str) -> str:
    bare = CONJUNCTION.sub("", clause)
    command = None if whole("where (?:he|she|they) (?:is|are)", bare) else command_in(bare)
    word = bare if command and (command.harmless or command in TURN_WORDS.rows) else likely_request_in(bare)
    word = word or (request_in(clause) if clause.lower().startswith("otherwise") else "")
    if not word and _may_ask_to_check(bare) and is_mere_talk(exchange, bare) and not names_his_own(exchange, bare):
        word = "check"
    return "" if word.lower().strip(".!") in ("no", "back", "orders", "end", "board") else word


def _may_ask_to_check(clause: str) -> bool:
    is_about_looking = bool(_LOOKING.search(clause)) and can_judge(clause) and not awaits_the_outcome(clause)
    return is_about_looking and gist_of(clause).chance(Aim.CHECK) >= _SURELY_CHECK

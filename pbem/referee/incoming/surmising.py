"""What is done with words that neither the game nor any command reads for certain. Their gist decides."""

import re
from collections.abc import Sequence

from pbem.engine import Fault, Flaw, Line
from pbem.kit.spotting import did_you_mean
from pbem.referee.incoming.commands import TABLES
from pbem.referee.incoming.english.absences import declines_time, speaks_of_time, time_for, time_wanted
from pbem.referee.incoming.english.agreement import (
    ASK_FOR_OK,
    MAY_AGREE,
    WANTS_SOMETHING,
    approves,
    hints_at_agreement,
    may_agree,
    rejects,
)
from pbem.referee.incoming.english.gist import Aim, Gist, can_judge, gist_of, is_common
from pbem.referee.incoming.english.naming import naming_in
from pbem.referee.incoming.english.questions import QUESTIONS, is_a_question, may_be_a_question, only_asks
from pbem.referee.incoming.english.spelling import spelt_out
from pbem.referee.incoming.english.topics import awaits_the_outcome, wish_to_see
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.kinds import is_signature, names_his_own, singles_out_a_line, sure_orders
from pbem.referee.incoming.peeling import Part
from pbem.referee.incoming.questioning import answer_somehow, give_up
from pbem.referee.incoming.rethinking import is_a_second_thought
from pbem.referee.incoming.review import unread_change
from pbem.referee.incoming.words import TURN_WORDS

# Chances, as the gist gives them.
_PROBABLY = 0.5
_SURELY = 0.8
_BEYOND_DOUBT = 0.9
_TALK = 0.65
"""Words that nobody could read stop the dice unless they are this likely to be talk."""
_MAY_BE_AN_ORDER = 0.15

_SHOWS = (Aim.RULES, Aim.HELP, Aim.PAGE, Aim.FULL, Aim.STATUS)
_ABOUT_A_DRAFT = (Aim.MINE, Aim.UNDO, Aim.CLEAR, Aim.IGNORE, Aim.NO)
_LEADS_TO_AN_ORDER = frozenset(("so", "but", "and", "except", "then", "for", "think", "that", "anyway", "-"))
_MOST_WORDS_TRIED = 25
_WORDS_OF_A_LEAD = 4
"""As in "can you please just ..."."""
_A_QUESTION = re.compile(r"(?i)(?:\w+,? )?(?:can|could|would|will|is|are|does|do|wh\w+|how)\b.*\?")
_ASKS_FOR_A_CHANGE = re.compile(
    r"(?i)(?:\b(?:instead|please)|^(?!do |does |is |can i ).* (?:also|as well))\b(?!.*\b(?:odds|chances?|tell|know)\b)"
)
_FOR_A_COMMAND = re.compile(r"(?i)\b(?:commands?|orders?|instructions|full|details?|report|rolls?|see|check|map)\b")
_BIDS = re.compile(r"(?i)(?:just |please )*(?:go|take|use|pick|play|attack|move)\b[^?]*$")
_LOOKS = re.compile(r"(?i)\b(?:(?<!until i )see|show|check|look|preview|test|try|(?<!until i see )what|explain|list)")
_WISHES = re.compile(
    r"(?i)\b(?:i(?:['’]?d| would) (?:rather|prefer|like)|i (?:do ?n[o'’]?t )?want|instead|please"
    r"|(?:use|send|try) (?:that|him|her|it))\b"
)
_ASKS_OUTRIGHT = re.compile(
    r"(?i)\b(?:please (?!be |bear |forgive|excuse|note|lol|do ?n)\w|i(?:['’]d| would)(?: also)? like \w|make sure)"
)
_WONDERS = re.compile(r"(?i)[?]|\b(?:know|tell me|wonder\w*|(?<!best )(?<!better )(?:odds|chances))\b")
_DELEGATES = re.compile(
    r"(?i)\b(?:(?:play|do|take|pick|make|set)"
    r"(?: it| this(?: one)?(?: turn| go| move)?| my (?:turn|go)| the (?:best )?moves?| them up)? for me"
    r"|autopilot (?:for )?this|set (?:them|the army) up (?:however|as) you"
    r"|(?:computer|bot) (?:do|play|take|make) (?:my moves? for )?this|fill (?:in )?the rest"
    r"|(?:computer|bot) (?:can )?(?:do|play|take|make) (?:my (?:go|turn|move)|the set[\w -]*up)"
    r"|^(?:you|u) (?:(?:play|do|take) this (?:one|turn)|set them up)|do whatever you think)\b"
)
_RESIGNS = re.compile(
    r"(?i)\bi(?:['’]ll| will)? (?:have to |must |want to |need to )?(?:resign|concede|surrender)\b(?! myself)"
)
_RESERVES = re.compile(r"(?i)\b(?:not|never|if|when|how|what|why|sh(?:ould|all) i|next|but|except|dont)\b|n['’]t\b")
_OWNS_UP = re.compile(
    r"(?:i )?(?:do not (?:really )?know|have no idea|have not a clue) (?:what|who) "
    r"(?:i am doing|any(?:one is| of (?:it|this) means))(?: yet)?"
)
_A_NAME_ALONE = re.compile(r"[A-Z][a-z]+\.?")


def overrules(exchange: Exchange, part: Part, fault: Fault) -> bool:
    """Whether the words are so plainly for something else that the game's doubt about them may be dropped."""
    match, seat = exchange.in_play()
    gist = gist_of(part.text)
    asks = bool(_A_QUESTION.fullmatch(part.text)) and gist.aim in QUESTIONS
    if fault.guess and _ASKS_FOR_A_CHANGE.search(part.text):
        return False  # "Can Ajax attack Hector instead?" asks for a change.
    if only_asks(part.text, gist) and match.trial(seat).reads_english:
        return True
    may_be_an_order = gist.chance(Aim.ORDER) >= (_PROBABLY if asks else _MAY_BE_AN_ORDER)
    if may_be_an_order or not (match.trial(seat).reads_english and (asks or can_judge(part.text))):
        return False
    if gist.aim is Aim.CHAT:
        # Talk lets the dice fall, so the gist alone never makes talk of what the game could read as an order.
        is_an_idiom = fault.flaw is Flaw.INVALID and not fault.units and gist.chance(Aim.CHAT) >= _BEYOND_DOUBT
        return (fault.flaw is Flaw.DOUBTFUL or is_an_idiom) and not fault.guess and gist.chance(Aim.CHAT) >= _SURELY
    commands = fault.guess or fault.flaw is Flaw.INVALID
    if commands and gist.aim in QUESTIONS and not (may_be_a_question(part.text) or _WONDERS.search(part.text)):
        return False  # "Attack with my best chance"
    if fault.guess and gist.aim is Aim.OK and not (may_agree(part.text) or approves(part.text) or seat in match.drafts):
        return False  # "Use the Zeus thing"
    if fault.guess and gist.aim is Aim.CHECK and not _LOOKS.search(part.text):
        return False  # "Not Zeus until I say so"
    if fault.guess and seat in match.drafts and gist.aim is not Aim.IGNORE and gist.chance(gist.aim) < _SURELY:
        return False  # As with "what about P3?", a few words may change his draft.
    return gist.aim is not Aim.PASS and _is_clear(gist) and _fits(exchange, gist.aim)


def signs_off(parts: Sequence[Part], part: Part, fault: Fault) -> bool:
    """As "Harold" does under a letter, though it is close to "hold"."""
    return bool(fault.guess) and _stands_last(parts, part)


def is_only_a_name(parts: Sequence[Part], part: Part) -> bool:
    """Under a letter. The gist knows no names, and so would only toss a coin."""
    return _stands_last(parts, part) and not is_common(part.typed)


def _stands_last(parts: Sequence[Part], part: Part) -> bool:
    return bool(parts[1:] and part is parts[-1] and _A_NAME_ALONE.fullmatch(part.typed))


def surmise(exchange: Exchange, part: Part) -> None:
    change, typed, gist = exchange.change, part.typed, gist_of(part.text)
    is_a_courtesy = change.moves and awaits_the_outcome(part.text)
    if not (part.text and exchange.match) or is_signature(exchange, part.text) or is_a_courtesy:
        exchange.ignored.append(typed)
    elif exchange.playing and (naming := naming_in(part.text)):
        exchange.word_offered = typed, f"name {naming.name}"
    elif exchange.playing and (command := time_wanted(part.text)):
        exchange.time_offered = exchange.time_offered or command
    elif exchange.playing and is_a_second_thought(exchange, typed):
        exchange.ignored.append(typed)  # It is judged with the rest of the mail.
    elif _wants_a_preview(part.text, gist) and names_his_own(exchange, part.text):
        _preview(exchange, part)
    elif exchange.playing and _RESIGNS.search(part.text):
        _obey(exchange, part, "resign")  # That asks him first.
    elif exchange.playing and (words := _delegation_in(exchange, part.text)):
        _take_delegation(exchange, part, words)
    elif word := wish_to_see(part.text):
        _obey(exchange, part, word)
    elif _is_clear(gist) and _fits(exchange, gist.aim) and _take(exchange, part, gist):
        exchange.shows_first |= gist.chance(Aim.ORDER) >= _MAY_BE_AN_ORDER or part.contrast
    elif not exchange.playing:
        exchange.ignored.append(typed)
    elif part.contrast and change.ok:
        change.doubt(unread_change(typed))
    elif may_agree(part.text) and not (change.ok or is_a_question(typed)):
        change.doubt(Fault(typed, Flaw.DOUBTFUL, MAY_AGREE, ASK_FOR_OK))
    elif lines := _order_at_its_end(exchange, part.text):
        change.doubt(did_you_mean(lines).at(typed))
    elif _is_harmless(exchange, part.text, gist):
        exchange.ignored.append(typed)
    elif _asks(typed, gist) and answer_somehow(exchange, part):
        exchange.shows_first = True
    elif typed.endswith("?") and gist.chance(Aim.ORDER, Aim.OK) < _MAY_BE_AN_ORDER:
        if not answer_somehow(exchange, part):
            give_up(exchange, typed)
        exchange.shows_first |= bool(change.lines)
    else:
        fix = 'If it is an order, name the piece and say what it is to do. "help" lists all that I understand.'
        change.doubt(Fault(typed, Flaw.DOUBTFUL, WANTS_SOMETHING, fix))


def _is_harmless(exchange: Exchange, text: str, gist: Gist) -> bool:
    if exchange.change.moves and _OWNS_UP.fullmatch(spelt_out(text)):
        return True
    return _harmless_chance(exchange, gist) >= _TALK and not _has_a_wish(exchange, text)


def _has_a_wish(exchange: Exchange, talk: str) -> bool:
    """However like talk it sounds, it says what he would have: outright, or of one of his own."""
    if _ASKS_OUTRIGHT.search(talk):
        return True
    words = talk.split()[:_MOST_WORDS_TRIED] if _WISHES.search(talk) else []
    return any(names_his_own(exchange, word) for word in words)


def _asks(text: str, gist: Gist) -> bool:
    return only_asks(text, gist) or (may_be_a_question(text) and gist.chance(Aim.ORDER, Aim.OK) < _BEYOND_DOUBT)


def _wants_a_preview(text: str, gist: Gist) -> bool:
    return wish_to_see(text) == Aim.CHECK or (gist.aim is Aim.CHECK and not only_asks(text, gist))


def _preview(exchange: Exchange, part: Part) -> None:
    """He wants to see something that one of his own would do, but we could not find the order."""
    exchange.change.check = True
    fix = 'Write it on one line, and "check" on the next.'
    exchange.change.doubt(Fault(part.typed, Flaw.DOUBTFUL, "I can't tell which order you want to try.", fix))


def _is_clear(gist: Gist) -> bool:
    alike = next((aims for aims in (QUESTIONS, (Aim.IGNORE, Aim.NO)) if gist.aim in aims), (gist.aim,))
    return gist.chance(*alike) >= _PROBABLY


def _fits(exchange: Exchange, aim: Aim) -> bool:
    """Nobody takes back what he has not sent, or turns down a guess that was never made."""
    if aim in (*QUESTIONS, *_SHOWS):
        return True
    if not exchange.playing:
        return False
    match, seat = exchange.in_play()
    if aim in (Aim.IGNORE, Aim.NO):
        return bool(match.draft(seat).faults)
    if aim in (Aim.UNDO, Aim.CLEAR):
        return seat in match.drafts and not exchange.change.written
    return aim not in (Aim.ORDER, Aim.CHAT)


def _has_a_draft(exchange: Exchange) -> bool:
    match, seat = exchange.in_play()
    return seat in match.drafts or exchange.change.ok


def _harmless_chance(exchange: Exchange, gist: Gist) -> float:
    """That the words ask for nothing, or for nothing that there is to do."""
    idle = [gist.aim] if gist.aim in (Aim.IGNORE, Aim.NO) and not _fits(exchange, gist.aim) else []
    return gist.chance(Aim.CHAT, *idle, *([Aim.OK] if exchange.change.ok else []))


def _take(exchange: Exchange, part: Part, gist: Gist) -> bool:
    """Whatever would play the turn or end the game is only offered. The rest is done, and he sees the result."""
    aim = gist.aim
    is_worded_so = may_be_a_question(part.text) or _LOOKS.search(part.text) or _WONDERS.search(part.text)
    if aim in _SHOWS and exchange.playing and gist.chance(aim) < _SURELY and not is_worded_so:
        return False
    if aim in QUESTIONS and _BIDS.match(part.text):
        return False
    if _has_a_topic(part.text, aim) and answer_somehow(exchange, part):
        return True
    if aim in _SHOWS and names_his_own(exchange, part.text):
        return False
    if aim in QUESTIONS:
        _obey(exchange, part, "check" if aim is Aim.ODDS and exchange.playing else "full")
    elif aim is Aim.AWAY:
        if declines_time(part.text) or not speaks_of_time(part.text):
            return False
        exchange.time_offered = exchange.time_offered or time_for(part.text)
        return True
    elif aim is Aim.OK:
        return _take_agreement(exchange, part, gist)
    elif aim in (Aim.AUTO, Aim.PASS, Aim.DRAW):
        exchange.word_offered = part.typed, aim.value
        return True
    elif aim is Aim.RESIGN and gist.chance(aim) < _SURELY:
        return False
    elif aim is Aim.MINE and is_a_question(part.text):
        return False  # "Which ones are mine?"
    elif aim in _ABOUT_A_DRAFT and names_his_own(exchange, part.text):
        return False  # It is about some of his orders, and the word is about all.
    else:
        _obey(exchange, part, "only mine" if aim is Aim.MINE else aim.value)
        exchange.shows_first |= aim in _ABOUT_A_DRAFT and _has_a_draft(exchange)
    exchange.taken.setdefault(part.typed, aim.value)
    return True


def _delegation_in(exchange: Exchange, text: str) -> str:
    """The words that hand this turn to the computer, without any talk that leads up to them."""
    if not (found := _DELEGATES.search(text)) or names_his_own(exchange, text):
        return ""
    words = " ".join((*text[: found.start()].split()[-_WORDS_OF_A_LEAD:], text[found.start() :]))
    return "" if _RESERVES.search(words) or _RESERVES.match(text) else words


def _take_delegation(exchange: Exchange, part: Part, words: str) -> None:
    if gist_of(words).chance(Aim.AUTO, Aim.OK) >= _SURELY:
        _obey(exchange, part, "auto")
    else:
        exchange.word_offered = part.typed, "auto"


def _has_a_topic(text: str, aim: Aim) -> bool:
    """Whether it may want less than all that the aim's command would send."""
    if aim is Aim.RULES:
        return not re.search(r"(?i)\brule(?:s| ?book)\b(?! (?:for|on|about) (?!this|the (?:\w+ )?game))", text)
    is_loose = is_a_question(text) and not _FOR_A_COMMAND.search(text)
    return aim in QUESTIONS or (is_loose and aim in (Aim.HELP, Aim.FULL, Aim.STATUS, Aim.CHECK, Aim.OK))


def _take_agreement(exchange: Exchange, part: Part, gist: Gist) -> bool:
    """It is asked about, unless it is beyond doubt or he has been shown a draft of his own to agree to."""
    match, seat = exchange.in_play()
    change = exchange.change
    has_seen_his_own = bool(match.draft(seat).planned) and not may_agree(part.text)
    has_a_sign = may_agree(part.text) or approves(part.text) or hints_at_agreement(part.text)
    is_plain = gist.chance(Aim.OK) >= _BEYOND_DOUBT and has_a_sign and all(map(is_common, part.text.split()))
    names_none = not (singles_out_a_line(exchange, part.text) or part.text.endswith("?"))
    if change.ok or (names_none and (is_plain or (has_seen_his_own and gist.chance(Aim.OK) >= _SURELY))):
        _obey(exchange, part, "ok")
    elif part.contrast or rejects(part.text):
        return False
    else:
        change.doubt(Fault(part.typed, Flaw.DOUBTFUL, MAY_AGREE, ASK_FOR_OK))
    return True


def _obey(exchange: Exchange, part: Part, word: str) -> None:
    if not any(table.obey(exchange, word) for table in TABLES):
        exchange.in_play()
        TURN_WORDS.obey(exchange.change, word)
        exchange.change.for_this_turn.append(word)
    exchange.taken[part.typed] = word


def _order_at_its_end(exchange: Exchange, talk: str) -> Sequence[Line]:
    """Talk may run on into an order, with nothing to show where. It counts if it is plain by itself."""
    words = talk.split()[-_MOST_WORDS_TRIED:]
    for at, word in enumerate(words[:-2], 1):
        may_lead = word.endswith((",", ":")) or word.lower() in _LEADS_TO_AN_ORDER
        if may_lead and (lines := sure_orders(exchange, " ".join(words[at:]))):
            return lines
    return ()

"""Takes the parts of a player's mail one by one: each is a command, an answer, an order or talk."""

import re
from collections.abc import Sequence

from pbem.engine import Fault, Flaw, OrderError
from pbem.kit.grammar import sounds_like_talk
from pbem.kit.spotting import did_you_mean
from pbem.referee.games import questions
from pbem.referee.games.desk import Refusal
from pbem.referee.games.people import seats_of
from pbem.referee.incoming.commands import TABLES
from pbem.referee.incoming.commands.joining import accept, decline
from pbem.referee.incoming.edits.taking import take_edit
from pbem.referee.incoming.english.agreement import ASK_FOR_OK, MAY_AGREE, is_about_one_unit
from pbem.referee.incoming.english.gist import Aim, gist_of
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.kinds import is_signature, names_his_own, orders_in, sure_orders, tells_a_unit
from pbem.referee.incoming.ordering import take_order
from pbem.referee.incoming.peeling import Part
from pbem.referee.incoming.questioning import answer_a_lone_question
from pbem.referee.incoming.redrafting import redraft
from pbem.referee.incoming.remarking import lines_answered, take_as_a_remark
from pbem.referee.incoming.reservations import heed_reservations
from pbem.referee.incoming.rethinking import rethink
from pbem.referee.incoming.review import review
from pbem.referee.incoming.surmising import is_only_a_name, overrules, signs_off, surmise
from pbem.referee.incoming.words import TURN_WORDS, YES, slip_for, whole
from pbem.referee.outgoing import post, reporting
from pbem.store.records import Purpose

_NO = re.compile(r"(?:\w+, )?(?:no|nope|not (?:the \w+|that|those))[,.!]", re.IGNORECASE)


def take_all(exchange: Exchange, parts: Sequence[Part]) -> None:
    exchange.change.no = _opens_with_no(exchange, parts)
    exchange.agrees = any(whole(YES, part.text) for part in parts)
    exchange.talk = exchange.asked_before.asked_about
    for part in parts:
        exchange.change.answered = lines_answered(exchange, part.answers)
        exchange.talk = part.beneath or exchange.talk
        take(exchange, part, parts)
        if part.answers:
            take_as_a_remark(exchange, part, parts)
        exchange.change.answered = ()
        gave_orders = part.typed in exchange.taken and not exchange.asked and not _only_lasts(exchange, part)
        exchange.talk = "" if gave_orders else _talk_after(exchange, part)
    answer_a_lone_question(exchange, parts)
    rethink(exchange, parts)
    redraft(exchange, parts)
    heed_reservations(exchange, parts)
    review(exchange)


def _talk_after(exchange: Exchange, part: Part) -> str:
    """If its own "him" goes back to the talk before it, so may the next part's."""
    goes_on = is_about_one_unit(part.text) and not names_his_own(exchange, part.text)
    return exchange.talk if goes_on and names_his_own(exchange, exchange.talk) else part.text


def _only_lasts(exchange: Exchange, part: Part) -> bool:
    """It gave standing orders alone, so a "he" after it can only be found in its words."""
    return bool(exchange.change.standing) and exchange.change.written.get(part.text) == []


def _opens_with_no(exchange: Exchange, parts: Sequence[Part]) -> bool:
    """As "No, the opposite!" does, in answer to a guess."""
    if not (exchange.playing and parts and _NO.match(parts[0].typed)):
        return False
    match, seat = exchange.in_play()
    return any(fault.guess for fault in match.draft(seat).unread)


def take(exchange: Exchange, part: Part, among: Sequence[Part] = ()) -> None:
    typed, exchange.in_prose = part.typed, part.in_prose
    if part.is_guess and part.text.startswith("away "):
        exchange.time_offered = exchange.time_offered or part.text
        return
    if part.is_guess:
        exchange.word_offered = typed, part.text
        return
    try:
        if part.is_doubtful and part.text == "ok":
            raise OrderError(MAY_AGREE, ASK_FOR_OK, Flaw.DOUBTFUL)
        if part.is_doubtful and (lines := sure_orders(exchange, part.text)):
            raise did_you_mean(lines)
        _take_or_surmise(exchange, part, among)
    except OrderError as error:
        exchange.change.doubt(error.at(typed))
    except Refusal as refusal:
        if typed.lower().startswith("new ") and sounds_like_talk(typed):
            exchange.ignored.append(typed)
        elif exchange.playing and "," in typed and names_his_own(exchange, typed.rpartition(",")[2]):
            exchange.change.doubt(Fault(typed, Flaw.DOUBTFUL, str(refusal), "Put an order on a line of its own."))
        else:
            exchange.letter.faults += (Fault(typed, Flaw.ILLEGAL, str(refusal), ""),)


def _take_or_surmise(exchange: Exchange, part: Part, among: Sequence[Part]) -> None:
    change = exchange.change
    known_faults = len(change.unread)
    if not (part.text and _take(exchange, part.text)):
        surmise(exchange, part._replace(text="") if is_only_a_name(among, part) else part)
    elif len(change.unread) <= known_faults:
        exchange.taken[part.typed] = part.text
    elif signs_off(among, part, change.unread[-1]):
        change.drop_last_doubt()
        exchange.ignored.append(part.typed)
    elif overrules(exchange, part, change.unread[-1]):
        exchange.shows_first |= bool(change.unread[-1].guess) or gist_of(part.text).aim is not Aim.CHAT
        change.drop_last_doubt()
        surmise(exchange, part)


def _take(exchange: Exchange, text: str) -> bool:
    if exchange.invitation and whole(f"{YES}|no", text):
        (accept if whole(YES, text) else decline)(exchange)
        return True
    if whole(YES, text) and exchange.answered and exchange.answered.purpose is Purpose.INVITATION:
        return False  # As in "Yes please! I'm in", which accepts once.
    if exchange.playing and whole("(?:i )?accept", text):
        raise OrderError("You have no invitation to accept.", ASK_FOR_OK, Flaw.DOUBTFUL)
    if tells_a_unit(exchange, text):
        match, seat = exchange.in_play()
        return take_order(exchange.change, match.trial(seat), text, exchange.context)
    if _takes_reply(exchange, text) or any(table.obey(exchange, text) for table in TABLES):
        return True
    if is_signature(exchange, text):
        return False
    if not exchange.playing:
        if TURN_WORDS.find(text) and not whole(f"{YES}|no", text):
            exchange.in_play()
        return False
    match, seat = exchange.in_play()
    if whole("no", text) and not match.draft(seat).faults:
        return False
    is_in_doubt = seat in match.drafts and any(fault.units for fault in exchange.change.unread)
    if whole("undo", text) and (exchange.change.lines or is_in_doubt):
        raise OrderError("I can't tell how much you take back.", 'To take back this whole mail, reply "undo" alone.')
    if not orders_in(exchange, text) and (_takes_slip(exchange, text) or take_edit(exchange, text)):
        return True
    return take_order(exchange.change, match.trial(seat), text, exchange.context)


def _takes_slip(exchange: Exchange, text: str) -> bool:
    word = slip_for(text)
    if word == "check":
        exchange.change.check = True
        exchange.notice(f'I took "{text}" for "check".')
    elif word:
        exchange.if_yes = (word,)
        raise OrderError(f'I can\'t make out "{text}".', f'Did you mean "{word}"?')
    return bool(word)


def _takes_reply(exchange: Exchange, text: str) -> bool:
    match, seat = exchange.match, exchange.seat
    if not (match and seat and match.game.suspension and (question := questions.asked(match, seat))):
        return False
    if exchange.change.choice and text.rstrip(".") == exchange.person.called[0].upper():
        return False  # He signs with his initial.
    reply = questions.read_reply(match.game.suspension, question, text)
    if not reply and not (TURN_WORDS.find(text) or orders_in(exchange, text)):
        reply = questions.named_by(question, text)
    if reply:
        if exchange.change.choice not in (None, reply[0]):
            raise OrderError("That is a second answer.", "Reply with one letter.", Flaw.AMBIGUOUS)
        exchange.change.choice, always = reply
        exchange.change.for_this_turn.append(text)
        if always and reply[0].always and exchange.current:
            exchange.change.standing += match.trial(seat).read(reply[0].always)
        elif always:
            exchange.notice("No standing order can make that choice, so it holds for this once.")
    return bool(reply)


def welcome_back(exchange: Exchange) -> None:
    """Any proven mail ends an absence."""
    desk, person = exchange.desk, exchange.person
    seats = seats_of(desk, person) if person.stopped else [exchange.in_play()] if exchange.playing else []
    if person.stopped or person.bounced:
        person.stopped, person.bounced = False, ""
        desk.store.people.put(person)
    for match, seat in seats:
        place = match.places[seat]
        place.misses = 0
        if place.autopilot:
            place.autopilot, exchange.has_returned = False, True
            exchange.notice(f"Welcome back. You play your own seat in {match.game.name} again.")
            post.announce(match, f"{match.who(seat)} is back.", but=person)
            if seat in match.waiting_for:
                reporting.owe_report(match, person, seat)

"""Takes the parts of a player's mail one by one: each is a command, an answer, an order or talk."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain

from msgspec.structs import replace

from pbem.engine import Fault, Flaw, Line, OrderError
from pbem.kit.grammar import sounds_like_talk
from pbem.kit.names import fold
from pbem.kit.spotting import did_you_mean
from pbem.referee.games import questions
from pbem.referee.games.desk import Refusal
from pbem.referee.games.drafts import not_overridden
from pbem.referee.games.people import seats_of
from pbem.referee.incoming.absences import time_wanted
from pbem.referee.incoming.agreement import (
    ASK_FOR_OK,
    agreement_beside_orders,
    approves,
    hints_at_agreement,
    is_for_the_rest,
    may_agree,
    may_be_all_agreement,
)
from pbem.referee.incoming.commands import TABLES
from pbem.referee.incoming.commands.joining import accept, decline
from pbem.referee.incoming.editing import is_a_choice, take_edit
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.instructions import is_an_instruction
from pbem.referee.incoming.topics import question_in
from pbem.referee.incoming.understanding import Part, is_signature, orders_in
from pbem.referee.incoming.words import TURN_WORDS, YES, slip_for, take_order, whole
from pbem.referee.outgoing import post, reporting
from pbem.store.records import Purpose

_STANDING_IN = (
    'Reply "auto" to have the computer play this turn. If others play on, "stop all mail" has it play until you write.'
)
_LEADS_TO_AN_ORDER = frozenset(("so", "but", "and", "except", "then", "for", "think", "that", "anyway", "-"))
_MOST_WORDS_TRIED = 25
_RETRACTS = re.compile(r"(?:no,? wait|wait,? no|actually,? no|no,? actually|on second thoughts?)\b", re.IGNORECASE)


def take_all(exchange: Exchange, parts: Iterable[Part]) -> None:
    for part in parts:
        take(exchange, part)
        exchange.talk = "" if part.typed in exchange.taken else part.text
    _doubt_unread_agreement(exchange)
    _doubt_unread_change(exchange)
    _guess_at_the_suggestion(exchange)
    _offer_time(exchange)
    _offer_the_suggestion(exchange)


def _doubt_unread_change(exchange: Exchange) -> None:
    """He takes the rest of the suggestion, so he has changed a part. If we found none, it is in the talk."""
    change = exchange.change
    has_changed = change.written or change.edits or change.forgotten or change.struck or change.unread
    agreements = (typed for typed, text in exchange.taken.items() if text == "ok")
    if exchange.ignored and not has_changed and any(map(is_for_the_rest, agreements)):
        reason = "You want something changed, but I can't tell what."
        change.doubt(Fault(exchange.ignored.pop(0), Flaw.DOUBTFUL, reason, "Write the change as an order."))


def _offer_the_suggestion(exchange: Exchange) -> None:
    """With no order in the mail, no die falls in any case, and a "yes" to our answer plays the suggestion."""
    answered, change = exchange.answered, exchange.change
    is_all_talk = not (exchange.taken or change.unread or exchange.letter.faults or exchange.time_offered)
    if is_all_talk and exchange.current and answered and answered.offer and answered.purpose is Purpose.REPORT:
        exchange.may_agree = any(map(may_be_all_agreement, exchange.ignored))


def _offer_time(exchange: Exchange) -> None:
    """This doubt is about no order, so it stops no dice. Beside orders, "yes" is needed for those."""
    if any(text.startswith("away ") for text in exchange.taken.values()):
        exchange.time_offered = ""
    change, command = exchange.change, exchange.time_offered
    if not command:
        return
    if change.moves or change.unread:
        exchange.notice(f'If you want your deadlines to wait from now on, reply "{command}".')
    else:
        exchange.if_yes = (command,)
        exchange.notice(f'Did you mean "{command}"? Reply "yes", and your deadlines will wait from now on.')


def _doubt_unread_agreement(exchange: Exchange) -> None:
    """Were it passed over, his changes would be played without the orders that they change."""
    change = exchange.change
    if change.ok or change.rest or any(fault.fix == ASK_FOR_OK for fault in change.unread):
        return
    sentences = (text for text in change.written if not is_a_choice(text))
    within = (f"... {words} ..." for words in map(agreement_beside_orders, sentences) if words)
    gives_orders = change.lines or any(fault.guess for fault in change.unread)
    beside = [typed for typed in exchange.ignored if gives_orders and hints_at_agreement(typed)]
    approving = (text for text in (*change.written, *exchange.ignored) if approves(text))
    if words := next(chain(within, beside, approving if _leaves_some_suggested(exchange) else ()), ""):
        exchange.ignored = [typed for typed in exchange.ignored if typed != words]
        quoted = f"... {approves(words)} ..." if words in change.written else words
        change.doubt(Fault(quoted, Flaw.DOUBTFUL, "You may want the suggested orders too.", ASK_FOR_OK))


def _leaves_some_suggested(exchange: Exchange) -> bool:
    """He gives orders, and an "ok" would add to them."""
    change, answered = exchange.change, exchange.answered
    his_own = [*change.lines, *(line for fault in change.unread for line in fault.guess if not line.standing)]
    offer = (answered and answered.offer) or ()
    return bool(his_own) and any(not line.standing for line in not_overridden(offer, his_own))


def _guess_at_the_suggestion(exchange: Exchange) -> None:
    """Our answer will offer his own orders, so a "yes" to it takes the suggested ones only as our guess."""
    change, answered = exchange.change, exchange.answered
    asked = next((at for at, fault in enumerate(change.unread) if fault.fix == ASK_FOR_OK), None)
    his_own = [*change.lines, *(line for fault in change.unread for line in fault.guess)]
    if asked is not None and his_own and answered and answered.offer and exchange.current:
        guess = tuple(not_overridden(answered.offer, [*his_own, *change.standing]))
        change.unread[asked] = replace(change.unread[asked], guess=guess)


def take(exchange: Exchange, part: Part) -> None:
    change, typed = exchange.change, part.typed
    known_faults = len(change.unread)
    if part.is_guess:
        exchange.time_offered = part.text
        return
    try:
        if part.is_doubtful and (lines := _orders_meant(exchange, part.text)):
            raise did_you_mean(lines)
        understood = bool(part.text) and _take(exchange, part.text)
    except OrderError as error:
        change.doubt(error.at(typed))
    except Refusal as refusal:
        if typed.lower().startswith("new ") and sounds_like_talk(typed):
            exchange.ignored.append(typed)
        else:
            exchange.letter.faults += (Fault(typed, Flaw.ILLEGAL, str(refusal), ""),)
    else:
        if not understood:
            _take_talk(exchange, part)
        elif len(change.unread) <= known_faults:
            exchange.taken[typed] = part.text


def _orders_meant(exchange: Exchange, text: str) -> Sequence[Line]:
    match, seat = exchange.in_play()
    return match.trial(seat).interpret(text, exchange.context)


def _take_talk(exchange: Exchange, part: Part) -> None:
    """Neither the game nor any command knows these words, but their form may still show that they are meant."""
    change, typed = exchange.change, part.typed
    if part.contrast and change.ok:
        fix = "Write the change as an order."
        change.doubt(Fault(typed, Flaw.DOUBTFUL, "You want something changed, but I can't tell what.", fix))
    elif change.lines and _RETRACTS.match(part.text):
        fix = 'Write the order as you now want it, or "cancel" and the name.'
        change.doubt(Fault(typed, Flaw.DOUBTFUL, "You may be taking an order back.", fix))
    elif exchange.playing and (command := time_wanted(part.text)):
        exchange.time_offered = exchange.time_offered or command
    elif exchange.match and (word := question_in(part.text)):
        take(exchange, Part(typed, word))
    elif exchange.playing and may_agree(part.text) and not change.ok:
        change.doubt(Fault(typed, Flaw.DOUBTFUL, "That may be agreement.", ASK_FOR_OK))
    elif exchange.playing and (lines := _order_at_its_end(exchange, part.text)):
        change.doubt(did_you_mean(lines).at(typed))
    elif exchange.playing and is_an_instruction(part.text):
        fix = _STANDING_IN if "computer" in part.text.lower() else 'Reply "help" for all that I can do.'
        change.doubt(Fault(typed, Flaw.DOUBTFUL, "It reads like an instruction, but not one that I know.", fix))
    else:
        exchange.ignored.append(typed)


def _order_at_its_end(exchange: Exchange, talk: str) -> Sequence[Line]:
    """Talk may run on into an order, with nothing to show where. It counts if it is plain by itself."""
    words = talk.split()[-_MOST_WORDS_TRIED:]
    for at, word in enumerate(words[:-2], 1):
        if word.endswith((",", ":")) or word.lower() in _LEADS_TO_AN_ORDER:
            with suppress(OrderError):
                if lines := _orders_meant(exchange, " ".join(words[at:])):
                    return lines
    return ()


def _take(exchange: Exchange, text: str) -> bool:
    if exchange.invitation and whole(f"{YES}|no", text):
        (accept if whole(YES, text) else decline)(exchange)
        return True
    if whole(YES, text) and exchange.answered and exchange.answered.purpose is Purpose.INVITATION:
        return False  # As in "Yes please! I'm in", which accepts once.
    if exchange.playing and whole("(?:i )?accept", text):
        raise OrderError("You have no invitation to accept.", ASK_FOR_OK, Flaw.DOUBTFUL)
    if _tells_a_unit(exchange, text):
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
    if whole("undo", text) and exchange.change.written:
        raise OrderError("I can't tell how much you take back.", 'Reply "undo" to take back this whole mail.')
    if not orders_in(exchange, text) and (_takes_slip(exchange, text) or take_edit(exchange, text)):
        return True
    return take_order(exchange.change, match.trial(seat), text, exchange.context)


def _tells_a_unit(exchange: Exchange, text: str) -> bool:
    """As in "tell Ajax to attack", unless a player is called Ajax."""
    found = re.match(r"(?i)tell (\w+) to ", text)
    if not (found and exchange.playing):
        return False
    match, seat = exchange.in_play()
    players = {fold(name) for person, other in match.readers() for name in (person.called.split()[0], other or "")}
    return fold(found[1]) not in players and bool(match.trial(seat).units(found[1]))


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
            place.autopilot = False
            exchange.notice(f"Welcome back. You play your own seat in {match.game.name} again.")
            post.announce(match, f"{match.who(seat)} is back.", but=person)
            if seat in match.waiting_for:
                reporting.owe_report(match, person, seat)

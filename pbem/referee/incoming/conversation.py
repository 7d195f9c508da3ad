"""Reads a player's lines, one by one, and writes his one answer."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from pbem.engine import Fault, Flaw, Line, OrderError
from pbem.kit.grammar import sounds_like_talk
from pbem.kit.names import fold
from pbem.referee.games import questions
from pbem.referee.games.desk import Refusal
from pbem.referee.games.people import seats_of
from pbem.referee.incoming.commands import TABLES
from pbem.referee.incoming.commands.joining import accept, decline
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.settling import settle
from pbem.referee.incoming.words import TURN_WORDS, YES, Command, statements, take_order, whole
from pbem.referee.outgoing import post, reporting
from pbem.referee.outgoing.prompts import section, send_prompted
from pbem.store.records import Pending, Phase, Purpose

_NO_SERIAL = -1
_MOST_IGNORED = 12


def converse(exchange: Exchange, lines: Iterable[str]) -> None:
    for text in statements(lines):
        take(exchange, text)
    settle(exchange)


def take(exchange: Exchange, text: str) -> None:
    if rest := _after_ok(exchange, text):
        take(exchange, "ok")
        text = rest
    try:
        understood = _take(exchange, text)
    except OrderError as error:
        exchange.change.unread.append(error.at(text))
    except Refusal as refusal:
        if text.lower().startswith(("new ", "forget ")) and sounds_like_talk(text):
            exchange.ignored.append(text)
        else:
            exchange.letter.faults += (Fault(text, Flaw.ILLEGAL, str(refusal), ""),)
    else:
        (exchange.taken if understood else exchange.ignored).append(text)


def _take(exchange: Exchange, text: str) -> bool:
    if _answers_invitation(exchange, text):
        (accept if whole(YES, text) else decline)(exchange)
        return True
    if _takes_reply(exchange, text) or any(table.obey(exchange, text) for table in TABLES):
        return True
    if _is_signature(exchange, text):
        return False
    if not exchange.playing:
        if TURN_WORDS.find(text) and not whole(YES, text):
            exchange.in_play()
        return False
    match, seat = exchange.in_play()
    return take_order(exchange.change, match.trial(seat), text)


def _answers_invitation(exchange: Exchange, text: str) -> bool:
    return bool(exchange.invitation and whole(f"{YES}|no", text))


def _takes_reply(exchange: Exchange, text: str) -> bool:
    match, seat = exchange.match, exchange.seat
    if not (match and seat and match.game.suspension and (question := questions.asked(match, seat))):
        return False
    if exchange.change.choice and text.rstrip(".") == exchange.person.called[0].upper():
        return False  # He signs with his initial.
    if reply := questions.read_reply(match.game.suspension, question, text):
        if exchange.change.choice not in (None, reply[0]):
            raise OrderError("That is a second answer.", "Reply with one letter.", Flaw.AMBIGUOUS)
        exchange.change.choice, always = reply
        exchange.change.for_this_turn.append(text)
        if always and reply[0].always and exchange.current:
            exchange.change.standing += match.trial(seat).read(reply[0].always)
        elif always:
            exchange.notice("No standing order can make that choice, so it holds for this once.")
    return bool(reply)


def _is_signature(exchange: Exchange, text: str) -> bool:
    """A player may be called Hector."""
    name = exchange.person.called
    return fold(text) in (fold(name), fold(name.split()[0])) and not _command(text)


def _after_ok(exchange: Exchange, text: str) -> str:
    """What follows in "ok, check" or "OK - Ann". In "OK let me think" the word is only talk."""
    found = re.fullmatch(r"ok(?:ay)?\b[ ,.:!-]+(?:(?:but|and|except) )?(.+)", text, re.IGNORECASE)
    if not found or _command(text):
        return ""
    if _command(found[1]) or _is_signature(exchange, found[1]):
        return found[1]
    return found[1] if _looks_like_order(exchange, found[1]) else ""


def _looks_like_order(exchange: Exchange, text: str) -> bool:
    if not exchange.playing or _is_signature(exchange, text):
        return False
    match, seat = exchange.in_play()
    try:
        return bool(match.trial(seat).read(text))
    except OrderError:
        return True


def _command(text: str) -> Command | None:
    return next((found[0] for table in (TURN_WORDS, *TABLES) if (found := table.find(text))), None)


def is_command(text: str) -> bool:
    return _command(text) is not None


def orders_in(exchange: Exchange, text: str) -> Sequence[Line]:
    """The game's orders in a statement, if it parses. Nothing is done."""
    with suppress(OrderError, Refusal):
        match, seat = exchange.in_play()
        return () if _command(text) else match.trial(seat).read(text)
    return ()


def reads_as_order(exchange: Exchange, line: str) -> bool:
    return any(_command(text) or orders_in(exchange, text) for text in statements([line]))


def is_harmless(exchange: Exchange, text: str) -> bool:
    """Whether the statement only asks to see something, or is only talk."""
    if command := _command(text):
        return command.harmless
    asked = exchange.match and questions.asked(exchange.match, exchange.seat)
    return not (asked or any(test(exchange, text) for test in (_answers_invitation, _after_ok, _looks_like_order)))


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


def answer(exchange: Exchange, purpose: Purpose = Purpose.ANSWER, **thread: Any) -> None:
    desk, person, match, letter = exchange.desk, exchange.person, exchange.match, exchange.letter
    limit = desk.house.answers_per_day if purpose is Purpose.ANSWER else post.UNPROVEN_PER_DAY
    written = post.written_today(desk, person, purpose)
    if written >= limit:
        return
    if written == limit - 1:
        exchange.notice("This is my last such answer today. Orders in replies to your reports still count.")
    _echo(exchange)
    if not match or person.stopped:
        letter.call = "" if person.stopped else 'Reply "help" for what I understand, or "games" for your games.'
        post.send(desk, person, purpose, letter, **thread)
        return
    letter.subject = reporting.title(match)
    if exchange.invitation:
        letter.call = 'The invitation is still open. Reply "accept" or "decline".'
        post.send_in(match, person, None, purpose, letter, pending=exchange.invitation, **thread)
    elif exchange.if_yes is not None and not exchange.change.moves:
        pending = Pending(lines=exchange.if_yes) if exchange.if_yes else None
        post.send_in(match, person, exchange.seat, purpose, letter, pending=pending, **thread)
    elif exchange.shows_past:
        letter.call = 'This is an earlier position. To give orders, reply "status", or answer your latest report.'
        post.send_in(match, person, exchange.seat, purpose, letter, serial=_NO_SERIAL, **thread)
    else:
        letter.title = letter.subject
        if exchange.shows_present and match.game.phase is not Phase.FORMING:
            reporting.show_position(match, exchange.seat, letter)
        faulty = bool(exchange.seat and match.draft(exchange.seat).faults)
        send_prompted(match, person, exchange.seat, purpose, letter, folds=not faulty, **thread)


def _echo(exchange: Exchange) -> None:
    letter, ignored = exchange.letter, exchange.ignored
    change = exchange.change
    if not (exchange.taken or letter.faults or letter.notices or letter.echo or change.unread or change.written):
        exchange.notice(f"{_why_nothing(exchange)}, so nothing has changed.")
    if len(ignored) > _MOST_IGNORED:
        ignored = [*ignored[:_MOST_IGNORED], f"(and {len(ignored) - _MOST_IGNORED} lines more)"]
    letter.echo = section("Taken from your mail", exchange.taken) + letter.echo + section("Ignored, as talk", ignored)


def _why_nothing(exchange: Exchange) -> str:
    if exchange.playing or not exchange.match:
        return 'I found no line that is an order, or a word such as "ok" or "help"'
    return "The game is not in play" if exchange.seat else f"You have no seat in {exchange.match.game.name}"

"""Writes the one answer that a player's mail gets."""

import re
from typing import Any

from pbem.kit.text import counted, listed
from pbem.referee.incoming.english.agreement import ASK_FOR_OK
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.outgoing import post, reporting
from pbem.referee.outgoing.prompts import section, send_prompted
from pbem.store.records import Pending, Phase, Purpose

_NO_SERIAL = -1
_MOST_IGNORED = 12
_TIMES_FOR_MODERATOR = 10
"""He answers for the whole club, and must see what each command did."""
_PRIVATE_ADVICE = re.compile(r'privately, reply with "(tell [\w-]+)"')


def answer(exchange: Exchange, purpose: Purpose = Purpose.ANSWER, **thread: Any) -> None:
    desk, person, match, letter = exchange.desk, exchange.person, exchange.match, exchange.letter
    limit = desk.house.answers_per_day if purpose is Purpose.ANSWER else post.UNPROVEN_PER_DAY
    if exchange.moderates:
        limit *= _TIMES_FOR_MODERATOR
    written = post.written_today(desk, person, purpose)
    if written >= limit:
        return
    if written == limit - 1:
        exchange.notice("This is my last such answer today. Orders in replies to your reports still count.")
    _offer_to_pass_on(exchange)
    _echo(exchange)
    if not match or person.stopped:
        letter.subject = _subject(exchange, letter.subject)
        letter.call = "" if person.stopped else 'Reply "help" for what I understand, or "games" for your games.'
        if letter.call and exchange.ignored and desk.house.moderator and not exchange.moderates:
            letter.call += ' To reach a person, begin a line with "tell moderator".'
        pending = Pending(lines=exchange.if_yes) if exchange.if_yes else None
        post.send(desk, person, purpose, letter, pending=pending, **thread)
        return
    letter.subject = _subject(exchange, reporting.title(match))
    if exchange.invitation:
        letter.call = 'The invitation is still open. Reply "accept" or "decline".'
        post.send_in(match, person, None, purpose, letter, pending=exchange.invitation, **thread)
    elif exchange.if_yes is not None and not (exchange.change.moves or exchange.change.unread):
        pending = Pending(lines=exchange.if_yes) if exchange.if_yes else None
        post.send_in(match, person, exchange.seat, purpose, letter, pending=pending, **thread)
    elif exchange.shows_past:
        letter.call = 'This is an earlier position. To give orders, reply "status", or answer your latest report.'
        post.send_in(match, person, exchange.seat, purpose, letter, serial=_NO_SERIAL, **thread)
    else:
        letter.title = reporting.title(match)
        if exchange.shows_present and match.game.phase is not Phase.FORMING:
            reporting.show_position(match, exchange.seat, letter, exchange.shows_all or person.full_reports)
        faulty = bool(exchange.seat and match.draft(exchange.seat).faults)
        pending = Pending(lines=exchange.if_yes) if exchange.if_yes and exchange.change.unread else exchange.asked
        send_prompted(
            match,
            person,
            exchange.seat,
            purpose,
            letter,
            advice=exchange.advice,
            folds=not faulty,
            pending=pending,
            **thread,
        )


def _offer_to_pass_on(exchange: Exchange) -> None:
    """Whoever answers a private message by Reply means it for its writer."""
    answered = exchange.answered
    if not (answered and answered.purpose is Purpose.TALK and exchange.seat and exchange.ignored):
        return
    if not (advice := _PRIVATE_ADVICE.search(answered.text.decode())):
        return
    exchange.warn_of_photo()
    if exchange.taken or exchange.change.unread:
        exchange.notice(f'Your words were not passed on. To send them, put "{advice[1]}" before them.')
    else:
        exchange.if_yes = (f"{advice[1]} {' '.join(exchange.ignored)}",)
        exchange.notice(
            f'Your words have not been passed on. Reply "yes" to send them privately, as "{advice[1]} ...".'
        )


def _subject(exchange: Exchange, title: str) -> str:
    """A phone shows little more than the subject, so it says when the answer needs another."""
    match, seat = exchange.match, exchange.seat
    in_draft = match.draft(seat).faults if match and seat and not match.game.suspension else ()
    if faults := len(exchange.letter.faults) + len(in_draft):
        return f"{title}: {counted(faults, 'line')} to mend"
    return f"{title}: {listed(exchange.topics)}" if exchange.topics else title


def _echo(exchange: Exchange) -> None:
    letter, ignored = exchange.letter, exchange.ignored
    change = exchange.change
    if not (exchange.taken or letter.faults or letter.notices or letter.echo or change.unread or change.written):
        exchange.notice(f"{_why_nothing(exchange)}, so nothing has changed.")
    if exchange.may_agree:
        exchange.notice(f'{ASK_FOR_OK} If so, reply "yes".')
    if len(ignored) > _MOST_IGNORED:
        ignored = [*ignored[:_MOST_IGNORED], f"(and {len(ignored) - _MOST_IGNORED} lines more)"]
    letter.echo = section("Taken from your mail", _taken(exchange)) + letter.echo + section("Ignored, as talk", ignored)


def _taken(exchange: Exchange) -> list[str]:
    """Without any line that was then refused, in whole or in part."""
    match, seat = exchange.match, exchange.seat
    faults = (*exchange.letter.faults, *(match.draft(seat).faults if match and seat else ()))
    refused = {fault.line for fault in faults}
    return [
        typed
        for typed, text in exchange.taken.items()
        if refused.isdisjoint((typed, text, *(line.text for line in exchange.change.written.get(text, ()))))
    ]


def _why_nothing(exchange: Exchange) -> str:
    if exchange.moderates and not exchange.seat:
        return 'I found none of the commands that "help" lists'
    if exchange.playing or not exchange.match:
        return 'I found no line that is an order, or a word such as "ok" or "help"'
    return "The game is not in play" if exchange.seat else f"You have no seat in {exchange.match.game.name}"

"""Who wrote a mail, and whether it may act for him.

It may if it comes from his address and brings back one of his codes. With only one of the two it waits,
and his registered address is asked to confirm it.
"""

import re
from functools import partial

from pbem.engine.orders import texts
from pbem.referee.games import shares
from pbem.referee.games.desk import Desk
from pbem.referee.games.merging import merged
from pbem.referee.games.people import enrol, seats_of
from pbem.referee.games.sitting import Sitting
from pbem.referee.incoming import (
    answering,
    applying,
    bounds,
    chair,
    confirming,
    conversation,
    filing,
    kinds,
    standing_in,
    understanding,
)
from pbem.referee.incoming.commands.club import CLUB, talk_for_moderator
from pbem.referee.incoming.commands.joining import JOINING
from pbem.referee.incoming.commands.personal import PERSONAL, STOP, add_address, leave_alone
from pbem.referee.incoming.commands.starting import STARTING
from pbem.referee.incoming.doubts import raise_doubts
from pbem.referee.incoming.english.requests import request_in
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.peeling import Part
from pbem.referee.incoming.received import NOT_READ, Received, Verdict, Writing
from pbem.referee.incoming.settling import settle
from pbem.referee.incoming.words import YES, statements, whole
from pbem.referee.outgoing import codes, post
from pbem.referee.outgoing.prompts import section
from pbem.referee.play import clock
from pbem.store.letter import Letter
from pbem.store.records import Delivery, Handling, Mail, Person, Purpose

_OPEN_TO_ALL = r"help|seeks|(?:new|watch|seek) \w.*"
_NOT_PLAYED = "A mail was not played"


def answered_by(desk: Desk, in_reply_to: str, subject: str) -> Mail | None:
    return next(iter(codes.mails_named(desk.store, in_reply_to, subject)), None)


def receive(desk: Sitting, mail: Received) -> Verdict:
    answered = answered_by(desk, mail.in_reply_to, mail.subject)
    sender = desk.store.person_at(mail.sender)
    owner = desk.store.people.get(answered.person) if answered else None
    if not (answered and owner) or answered.retired:
        if mail.junk or not mail.vouched:
            return Handling.IGNORED, "junk, or not vouched for, and no reply code"
        if sender and not answered and codes.has_code(mail.in_reply_to, mail.subject):
            notice = "Your mail answers one that this host has no record of, as after a restore from a backup."
            confirming.warn(desk, sender, _NOT_PLAYED, notice, **mail.thread)
            return Handling.UNCONFIRMED, "an unknown reply code"
        return _without_code(desk, mail, sender, answered if owner and owner == sender else None)
    if not mail.vouched:
        confirming.warn(
            desk, owner, _NOT_PLAYED, "A mail brought back your reply code but failed this host's DMARC check."
        )
        return Handling.UNCONFIRMED, "failed the DMARC check"
    if answered.purpose is Purpose.NEW_ADDRESS:
        return _new_address(desk, mail, owner, answered)
    # The code of a confirmation went to his registered address alone, so whoever brings it back reads that mailbox.
    if owner == sender or (answered.pending and answered.pending.sender == mail.sender and not sender):
        return _proven(desk, mail, owner, answered)
    if sender and answered.game and desk.store.places.count(game=answered.game, person=sender.id):
        confirming.warn(desk, owner, _NOT_PLAYED, "Another player's mail brought back your reply code.")
        confirming.warn(desk, sender, _NOT_PLAYED, "Your mail brought back a reply code that is not yours.")
        return Handling.UNCONFIRMED, "another player's reply code"
    exchange = Exchange(desk, owner, answered)
    return confirming.ask_first(
        exchange, mail, _read(exchange, mail), f"It came from {mail.sender}, which is not your address."
    )


def _read(exchange: Exchange, mail: Received) -> Writing:
    answered = exchange.answered
    sent, offer = (answered.text.decode(), answered.offer or ()) if answered else ("", ())
    writing = mail.read(sent, texts(offer), partial(_reads_as_order, exchange))
    exchange.has_photo = writing.has_photo
    if too_much := bounds.excess(exchange, writing):
        return Writing(doubts=(too_much,), unconfirmed=writing.unconfirmed)
    if not writing.kept:
        return writing
    # Whoever changes one line of the suggestion means the others, in their places.
    orders = {text: kinds.orders_in(exchange, text) for text in statements(writing.lines)}
    his = [line for lines in orders.values() for line in lines]
    meant = (line.text for line in merged(offer, his) if line in his or line.text in writing.kept)
    others = (text for text, lines in orders.items() if not lines)
    return writing._replace(lines=(*meant, *others), paragraph_starts=())


def _reads_as_order(exchange: Exchange, line: str) -> bool:
    return kinds.reads_as_order(exchange, line) or chair.is_command(exchange, line)


def _proven(desk: Sitting, mail: Received, person: Person, answered: Mail) -> Verdict:
    exchange = Exchange(desk, person, answered)
    writing = _read(exchange, mail)
    if writing.overtaken:
        writing = writing._replace(doubts=("It met a fault when it came, and you have written again since.",))
    if writing.overtaken or writing.unconfirmed or (writing.doubts and not _may_order(exchange)):
        _retire_if_copied(exchange, mail)
        return confirming.ask_first(exchange, mail, writing)
    filing.file(exchange, mail.arrival)
    if chair.is_proven(exchange, mail):
        exchange.moderates = True
        writing = chair.take_commands(exchange, writing)
    parts = understanding.parts_of_mail(exchange, writing)
    confirmed_mail = 0
    if answered.pending and answered.pending.lines and (parts or not exchange.taken):
        held = answered.pending.arrival
        if not (confirmed := confirming.confirm(exchange, mail, answered, parts)):
            return Handling.DONE, ""
        confirmed_mail = 0 if confirmed[0] is exchange else held
        exchange, parts = confirmed
    away_until = person.away_until
    conversation.welcome_back(exchange)
    _retire_if_copied(exchange, mail)
    conversation.take_all(exchange, parts)
    if talk := talk_for_moderator(exchange):
        exchange.ignored.clear()
        conversation.take(exchange, Part(talk, f"tell moderator {talk}"))
    passed_over = (*writing.passed_over, *(raise_doubts(exchange, writing) if exchange.playing else ()))
    if exchange.playing:
        bounds.limit_draft(exchange)
    settle(exchange)
    standing_in.hand_over(exchange)
    filing.note_orders(exchange, mail.arrival, confirmed_mail)
    if exchange.match and exchange.playing:
        clock.start_if_stopped(exchange.match, person)
    _end_absence(exchange, away_until)
    exchange.letter.echo += section("Ignored, as part of a quote or signature", passed_over)
    answering.answer(exchange, **mail.thread)
    return Handling.DONE, NOT_READ + " ".join(writing.doubts) if writing.doubts and not writing.lines else ""


def _end_absence(exchange: Exchange, away_until: int) -> None:
    """In the game that he writes about, and in all his games once he is back."""
    person = exchange.person
    seats = [exchange.in_play()] if exchange.playing else []
    if away_until and not person.away_until:
        seats = list(seats_of(exchange.desk, person))
    for match, _ in seats:
        clock.end_absence(match, away_until, but=person)


def _may_order(exchange: Exchange) -> bool:
    """Only then can his draft keep a doubt. Otherwise the whole mail waits for his word."""
    if not (exchange.playing and exchange.current):
        return False
    match, seat = exchange.in_play()
    return seat in match.game.status.awaited and not match.game.suspension


def _without_code(desk: Sitting, mail: Received, person: Person | None, retired: Mail | None) -> Verdict:
    if applying.asks_to_join(desk, mail, person):
        return applying.put_to_moderator(desk, mail, person)
    if not person:
        asked = desk.store.outbox.last(to=mail.sender, purpose=Purpose.NEW_ADDRESS)
        if asked and _wants_no_mail(desk, mail, asked):
            return Handling.DONE, ""
        if desk.house.may_start != "anyone" and mail.sender != desk.house.moderator:
            return Handling.IGNORED, "from a stranger"
        lines = mail.read("", (), lambda text: bool(whole(_OPEN_TO_ALL, text))).lines
        steers = mail.sender == desk.house.moderator and any(map(chair.CHAIR.find, statements(lines)))
        if not steers and not any(whole(_OPEN_TO_ALL, text) for text in statements(lines)):
            return Handling.IGNORED, "from a stranger"
    is_moderator = mail.sender == desk.house.moderator
    is_stranger = not (is_moderator or (person and person.known))
    if is_stranger and not _may_answer_stranger(desk, person):
        return Handling.IGNORED, "from a stranger, and enough have been answered today"
    person = person or enrol(desk, mail.sender, known=is_moderator)
    exchange = Exchange(desk, person, retired or _likely_answered(desk, mail, person))
    writing = _read(exchange, mail)
    parts = understanding.parts_of_mail(exchange, writing)
    acts = [part.text for part in parts if not kinds.is_harmless(exchange, part.text)]
    if not exchange.match:
        acts = [text for text in acts if any(table.find(text) for table in (PERSONAL, CLUB, STARTING, JOINING))]
    acts += [text for text in statements(writing.lines) if chair.is_command(exchange, text)]
    if is_stranger:
        # Anyone can put his address in From, so none of the mail's own words may go back to it.
        writing = Writing(acts, doubts=("I could not read all of it.",) if writing.doubts else ())
        parts = [Part(part.text, part.text) for part in parts if _only_looks(part)]
    if acts or writing.doubts:
        unproven = "It had no live reply code, so anyone could have sent it."
        return confirming.ask_first(exchange, mail, writing, unproven, quoting=not is_stranger)
    filing.file(exchange, mail.arrival)
    for part in parts:
        if kinds.is_harmless(exchange, part.text):
            conversation.take(exchange, part)
        else:
            exchange.ignored.append(part.typed)
    if not exchange.match and not exchange.taken:
        exchange.notice("I can't tell which game or seat you mean, so nothing has changed. Reply to its report.")
    answering.answer(exchange, Purpose.CONFIRM, **mail.thread)
    return Handling.DONE, ""


def _may_answer_stranger(desk: Desk, person: Person | None) -> bool:
    had_enough = person and post.written_today(desk, person, Purpose.CONFIRM) >= post.UNPROVEN_PER_DAY
    return not had_enough and shares.take(desk, shares.STRANGERS)


def _only_looks(part: Part) -> bool:
    command = kinds.command_in(part.text)
    return bool(command and command.harmless and command not in CLUB.rows)


def _wants_no_mail(desk: Desk, mail: Received, asked: Mail) -> bool:
    """Obeys the stranger whom a player named as his new address."""
    if mail.sender != asked.to or desk.store.person_at(asked.to):
        return False
    lines = mail.read(asked.text.decode(), (), lambda text: bool(whole(STOP, text))).lines
    if stops := any(whole(f"{STOP}|stop|unsubscribe", text) for text in statements(lines)):
        leave_alone(desk, asked.to)
    return stops


def _likely_answered(desk: Sitting, mail: Received, person: Person) -> Mail | None:
    """His latest report in the game that the subject names, or in the only game that he can mean."""
    seats = seats_of(desk, person)
    words = re.findall(r"[\w-]+", mail.subject.lower())
    seats = [(match, seat) for match, seat in seats if match.game.name in words] or seats
    seats = [(match, seat) for match, seat in seats if seat in match.waiting_for] or seats
    if len(seats) != 1:
        return None
    match, seat = seats[0]
    his = {"game": match.game.name, "seat": seat, "person": person.id, "state": Delivery.SENT}
    outbox = desk.store.outbox
    return outbox.last(**his, purpose=Purpose.REPORT) or outbox.last(**his, purpose=Purpose.INVITATION)


def _new_address(desk: Sitting, mail: Received, person: Person, asked: Mail) -> Verdict:
    """This code went to an unproven address, so it is good for nothing else."""
    if _wants_no_mail(desk, mail, asked):
        return Handling.DONE, ""
    lines = mail.read(asked.text.decode(), (), lambda text: bool(whole(YES, text))).lines
    if mail.sender != asked.to or not asked.pending or not any(map(_agrees, statements(lines))):
        return Handling.IGNORED, "does not confirm the new address"
    before = person.address
    done = add_address(desk, person, asked.to, replaces=asked.pending.replaces_address)
    asked.pending, asked.retired = None, True
    desk.store.outbox.put(asked)
    letter = Letter(subject="Your address", title="Your address", notices=(done,))
    if person.address != before:
        post.send(desk, person, Purpose.NOTICE, letter, to=before, retired=True)
    if not any(match.owed for match in desk.matches.values()):  # Or else his report says it.
        post.send(desk, person, Purpose.ANSWER, letter, **mail.thread)
    return Handling.DONE, ""


def _agrees(text: str) -> bool:
    return bool(whole(YES, request_in(text) or text))


def _retire_if_copied(exchange: Exchange, mail: Received) -> None:
    """Any recipient but us and himself has seen the codes."""
    store, host = exchange.desk.store, exchange.desk.house.address
    if all(address == host or store.person_at(address) == exchange.person for address in mail.recipients):
        return
    for seen in codes.mails_named(store, mail.in_reply_to, mail.subject, *mail.references[-50:]):
        if seen.person == exchange.person.id:
            seen.retired = True
            store.outbox.put(seen)
    exchange.notice("You copied your mail to others, so its reply code is retired. Reply to this mail from now on.")

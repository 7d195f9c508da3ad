"""Who wrote a mail, and whether it may act for him.

It may if it comes from his address and brings back one of his codes. With only one of the two it is held,
and his registered address is asked.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from pbem.engine.orders import texts
from pbem.referee import clock, codes, conversation, post
from pbem.referee.commands.personal import add_address
from pbem.referee.desk import Desk
from pbem.referee.drafts import merged
from pbem.referee.exchange import Exchange
from pbem.referee.people import enrol, public_name, seats_of
from pbem.referee.prompts import section
from pbem.referee.words import YES, statements, whole
from pbem.store.letter import Letter
from pbem.store.records import Delivery, Handling, Mail, Pending, Person, Purpose


class Writing(NamedTuple):
    lines: Sequence[str] = ()
    doubts: Sequence[str] = ()
    passed_over: Sequence[str] = ()
    """Orders in a signature, or in the quote of some other mail."""
    kept: Sequence[str] = ()
    """If he edited the quoted suggestion, the lines of it that he left standing."""


Reader = Callable[[str, Sequence[str], Callable[[str], bool]], Writing]
"""It is given the text that we sent, the orders offered in it, and a test for orders."""

Verdict = tuple[Handling, str]

_MOST_REFERENCES = 8
_OPEN_TO_ALL = r"help|(?:new|watch) \w.*"


@dataclass(frozen=True, kw_only=True)
class Received:
    arrival: int
    sender: str
    sender_name: str
    recipients: Sequence[str]
    subject: str
    message_id: str
    in_reply_to: str
    references: Sequence[str]
    junk: bool
    vouched: bool
    """It passed whatever check of the sender's domain the host requires."""
    read: Reader

    @property
    def thread(self) -> dict[str, Any]:
        references = (*self.references[-_MOST_REFERENCES:], self.message_id)
        return {"in_reply_to": self.message_id, "references": tuple(filter(None, references))}


def answered_by(desk: Desk, in_reply_to: str, subject: str) -> Mail | None:
    return next(iter(codes.mails_named(desk.store, in_reply_to, subject)), None)


def receive(desk: Desk, mail: Received) -> Verdict:
    answered = answered_by(desk, mail.in_reply_to, mail.subject)
    sender = desk.store.person_at(mail.sender)
    owner = desk.store.people.get(answered.person) if answered else None
    if not (answered and owner) or answered.retired:
        if mail.junk or not mail.vouched:
            return Handling.IGNORED, "junk, or not vouched for, and no reply code"
        return _without_code(desk, mail, sender, answered if owner and owner == sender else None)
    if not mail.vouched:
        _warn(desk, owner, "A mail brought back your reply code but failed this host's DMARC check")
        return Handling.HELD, "failed the DMARC check"
    if answered.purpose is Purpose.NEW_ADDRESS:
        return _new_address(desk, mail, owner, answered)
    # The code of a confirmation went to his registered address alone, so whoever brings it back reads that mailbox.
    if owner == sender or (answered.pending and answered.pending.sender == mail.sender and not sender):
        return _proven(desk, mail, owner, answered)
    if sender and answered.game and desk.store.places.count(game=answered.game, person=sender.id):
        _warn(desk, owner, "Another player's mail brought back your reply code")
        _warn(desk, sender, "Your mail brought back a reply code that is not yours")
        return Handling.HELD, "another player's reply code"
    exchange = Exchange(desk, owner, answered)
    return _hold(exchange, mail, _read(exchange, mail), f"It came from {mail.sender}, which is not your address.")


def bounced(desk: Desk, headers: Sequence[str], reason: str) -> None:
    for mail in codes.mails_named(desk.store, *headers)[:1]:
        undeliverable(desk, mail, codes.without_codes(desk.store, reason))


def undeliverable(desk: Desk, mail: Mail, reason: str) -> None:
    person = desk.store.people.get(mail.person)
    if person and person.address == mail.to and not person.bounced:
        person.bounced = reason or "no reason was given"
        desk.store.people.put(person)
        if person.address != desk.house.moderator:
            mend = "Once the address works, run: pbem resend NAME. To change it: pbem replace NAME SEAT ADDRESS"
            about = f"A mail about {mail.game}" if mail.game else "A mail"
            post.tell_moderator(desk, f"Mail to {mail.to} bounces", f"{about} came back: {person.bounced}", mend)


def _read(exchange: Exchange, mail: Received) -> Writing:
    answered = exchange.answered
    sent, offer = (answered.text.decode(), answered.offer or ()) if answered else ("", ())
    writing = mail.read(sent, texts(offer), partial(conversation.reads_as_order, exchange))
    if not writing.kept:
        return writing
    # Whoever changes one line of the suggestion means the others, in their places.
    orders = {text: conversation.orders_in(exchange, text) for text in statements(writing.lines)}
    typed = [line for lines in orders.values() for line in lines]
    meant = (line.text for line in merged(offer, typed) if line in typed or line.text in writing.kept)
    return writing._replace(lines=(*meant, *(text for text, lines in orders.items() if not lines)))


def _proven(desk: Desk, mail: Received, person: Person, answered: Mail) -> Verdict:
    if not person.name and mail.sender_name:
        person.name = public_name(mail.sender_name)
        desk.store.people.put(person)
    exchange = Exchange(desk, person, answered)
    writing = _read(exchange, mail)
    lines = writing.lines
    if writing.doubts:
        _retire_if_copied(exchange, mail)
        return _hold(exchange, mail, writing, "")
    if answered.purpose is Purpose.CONFIRM and answered.pending:
        exchange, lines = _confirmed(exchange, answered, answered.pending, list(statements(lines)))
    conversation.welcome_back(exchange)
    _retire_if_copied(exchange, mail)
    conversation.converse(exchange, lines)
    if exchange.match and exchange.playing:
        clock.start_if_stopped(exchange.match)
    exchange.letter.echo += section("Ignored, as part of a quote or signature", writing.passed_over)
    conversation.answer(exchange, **mail.thread)
    return Handling.DONE, ""


def _confirmed(exchange: Exchange, asked: Mail, pending: Pending, lines: list[str]) -> tuple[Exchange, list[str]]:
    """His "yes" brings in the held lines, as a reply to the mail that they first answered."""
    desk, person = exchange.desk, exchange.person
    word = next((text for text in lines if whole(rf"(?:{YES})(?:,? always)?|no", text)), None)
    if word is None:
        return exchange, lines
    lines.remove(word)
    asked.pending = None
    desk.store.outbox.put(asked)
    if held := desk.store.inbox.get(pending.arrival):
        held.state = Handling.IGNORED if whole("no", word) else Handling.DONE
        desk.store.inbox.put(held)
    if whole("no", word):
        exchange.notice("The held mail is dropped.")
        return exchange, lines
    exchange = Exchange(desk, person, desk.store.outbox.get(pending.answers) or asked)
    if "always" in word.lower() and pending.sender:
        exchange.notice(add_address(desk, person, pending.sender))
    return exchange, [*pending.lines, *lines]


def _without_code(desk: Desk, mail: Received, person: Person | None, retired: Mail | None) -> Verdict:
    if not person:
        if desk.house.may_start != "anyone" and mail.sender != desk.house.moderator:
            return Handling.IGNORED, "from a stranger"
        lines = mail.read("", (), lambda text: bool(whole(_OPEN_TO_ALL, text))).lines
        if not any(whole(_OPEN_TO_ALL, text) for text in statements(lines)):
            return Handling.IGNORED, "from a stranger"
        person = enrol(desk, mail.sender, mail.sender_name, known=mail.sender == desk.house.moderator)
    exchange = Exchange(desk, person, retired or _likely_answered(desk, mail, person))
    writing = _read(exchange, mail)
    if writing.doubts or not all(conversation.is_harmless(exchange, text) for text in statements(writing.lines)):
        return _hold(exchange, mail, writing, "It had no live reply code, so anyone could have sent it.")
    for text in statements(writing.lines):
        conversation.take(exchange, text)
    if not exchange.match and not exchange.taken:
        exchange.notice("I can't tell which game you mean, so nothing has changed. Reply to one of its reports.")
    conversation.answer(exchange, Purpose.CONFIRM, **mail.thread)
    return Handling.DONE, ""


def _likely_answered(desk: Desk, mail: Received, person: Person) -> Mail | None:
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


def _hold(exchange: Exchange, mail: Received, writing: Writing, why: str) -> Verdict:
    desk, person, answered, lines = exchange.desk, exchange.person, exchange.answered, writing.lines
    reason = " ".join(filter(None, (why, *writing.doubts)))
    purpose = Purpose.CONFIRM if why or lines else Purpose.ANSWER
    limit = post.UNPROVEN_PER_DAY if why else desk.house.answers_per_day
    if post.written_today(desk, person, purpose) >= limit:
        return Handling.HELD, reason
    elsewhere = desk.store.person_at(mail.sender) != person
    letter = Letter(subject="Your mail is held", title="Your mail is held", notices=exchange.letter.notices)
    letter.notices += (f"Nothing was done. {reason}",)
    fields = {} if elsewhere else mail.thread
    if lines:
        letter.call = 'If the lines below are what you meant, reply "yes". If not, reply "no", or ignore this.'
        letter.call += ' "yes always" also lets you write from that address in future.' if elsewhere else ""
        letter.echo = section("Held lines", lines)
        fields["pending"] = Pending(
            arrival=mail.arrival,
            sender=mail.sender if elsewhere else "",
            lines=tuple(lines),
            answers=answered.id if answered else 0,
        )
    else:
        letter.call = "To give orders, reply to this mail with each on a line of its own."
    if exchange.match and answered:
        post.send_in(exchange.match, person, exchange.seat, purpose, letter, position=answered.position, **fields)
    else:
        post.send(desk, person, purpose, letter, **fields)
    return Handling.HELD, reason


def _warn(desk: Desk, person: Person, what: str) -> None:
    if post.written_today(desk, person, Purpose.CONFIRM) < post.UNPROVEN_PER_DAY:
        letter = Letter(subject="A mail was not played", title="A mail was not played")
        letter.notices = (f"{what}, so nothing was done.",)
        letter.call = "To give orders, reply to your own report, from the address to which it was sent."
        post.send(desk, person, Purpose.CONFIRM, letter)


def _new_address(desk: Desk, mail: Received, person: Person, asked: Mail) -> Verdict:
    """This code went to an unproven address, so it is good for nothing else."""
    lines = mail.read(asked.text.decode(), (), lambda text: bool(whole(YES, text))).lines
    if mail.sender != asked.to or not asked.pending or not any(whole(YES, text) for text in statements(lines)):
        return Handling.IGNORED, "does not confirm the new address"
    before = person.address
    done = add_address(desk, person, asked.to, replaces=asked.pending.replaces_address)
    asked.pending, asked.retired = None, True
    desk.store.outbox.put(asked)
    letter = Letter(subject="Your address", title="Your address", notices=(done,))
    if person.address != before:
        post.send(desk, person, Purpose.NOTICE, letter, to=before, retired=True)
    post.send(desk, person, Purpose.ANSWER, letter, **mail.thread)
    return Handling.DONE, ""


def _retire_if_copied(exchange: Exchange, mail: Received) -> None:
    """One recipient is us, under whatever name. Any other, unless it is himself, has seen the codes."""
    store = exchange.desk.store
    if sum(store.person_at(address) != exchange.person for address in set(mail.recipients)) < 2:
        return
    for seen in codes.mails_named(store, mail.in_reply_to, mail.subject, *mail.references[-50:]):
        if seen.person == exchange.person.id:
            seen.retired = True
            store.outbox.put(seen)
    exchange.notice("You copied your mail to others, so its reply code is retired. Reply to this mail from now on.")

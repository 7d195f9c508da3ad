"""A mail that can't be trusted, or whose meaning is in doubt, waits for a "yes" from the registered address."""

from typing import Any

from pbem.referee.games.desk import Desk
from pbem.referee.incoming import chair, filing, kinds, understanding
from pbem.referee.incoming.commands.personal import add_address
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.peeling import Part
from pbem.referee.incoming.received import Received, Verdict, Writing
from pbem.referee.incoming.words import CONFIRMATION, statements, whole
from pbem.referee.outgoing import post, reporting
from pbem.referee.outgoing.prompts import section
from pbem.store.letter import Letter
from pbem.store.records import Handling, Mail, Pending, Person, Purpose

_TITLE = "Your mail is held"
_GRAVE = ("handover", "address", "alias", "resign", "withdraw")
_OWN_WORD = 'A "yes" never gives away a seat or an address. If you mean such a line, type it again in your reply.'


def ask_first(
    exchange: Exchange, mail: Received, writing: Writing, unproven: str = "", quoting: bool = True
) -> Verdict:
    """`unproven` says why the sender is in doubt, if he is. Without `quoting`, the lines are only named."""
    desk, answered = exchange.desk, exchange.answered
    reason = " ".join(filter(None, (unproven, *writing.doubts)))
    elsewhere = desk.store.person_at(mail.sender) != exchange.person
    filing.file(exchange, mail.arrival)
    lines = chair.without_commands(exchange, writing.lines)
    if len(lines) < len(writing.lines):
        reason += f" {chair.NOT_BY_YES}"
    if writing.remarks:
        lines.append("check")  # The lines that they were about are not kept, so he must see the result.
    pending = Pending(
        arrival=mail.arrival,
        sender=mail.sender if elsewhere else "",
        lines=tuple(lines),
        answers=answered.id if answered else 0,
    )
    exchange.notice(f"Nothing was done. {reason}")
    if any(_word_of(text) in ("say", "tell") for text in statements(lines)):
        exchange.warn_of_photo()
    limit = post.UNPROVEN_PER_DAY if unproven else desk.house.answers_per_day
    _ask(exchange, pending, limit, {} if elsewhere else mail.thread, quoting)
    return Handling.UNCONFIRMED, reason


def confirm(exchange: Exchange, mail: Received, asked: Mail, parts: list[Part]) -> tuple[Exchange, list[Part]] | None:
    """What his reply to a confirmation sets going, and the parts to be taken. None if he has been asked again."""
    desk, person, pending = exchange.desk, exchange.person, asked.pending
    assert pending
    words = [part for part in parts if whole(CONFIRMATION, part.text)]
    if not words and not all(understanding.is_talk(exchange, part.text) for part in parts):
        return exchange, parts
    asked.pending = None
    desk.store.outbox.put(asked)
    if not words:
        exchange.notice("I could not tell whether that was a yes.")
        _ask(exchange, pending, desk.house.answers_per_day, mail.thread)
        return None
    others = [part for part in parts if part not in words]
    refused = any(whole("no", word.text) for word in words)
    if arrival := desk.store.inbox.get(pending.arrival):
        arrival.state = Handling.IGNORED if refused else Handling.DONE
        desk.store.inbox.put(arrival)
    if refused:
        exchange.notice("Very well: nothing was done.")
        return exchange, others
    # The confirmed lines are read as a reply to the mail that they first answered.
    exchange = Exchange(desk, person, desk.store.outbox.get(pending.answers) or asked)
    if pending.sender and any("always" in word.typed.lower() for word in words):
        exchange.notice(add_address(desk, person, pending.sender))
    each_line = range(len(pending.lines))
    held = understanding.parts_of_mail(exchange, Writing(pending.lines, paragraph_starts=each_line))
    grave = [part for part in held if pending.arrival and _word_of(part.text) in _GRAVE]
    for part in grave:
        exchange.notice(f'"{part.typed}" was not done. {_OWN_WORD}')
    return exchange, [*(part for part in held if part not in grave), *others]


def warn(desk: Desk, person: Person, title: str, notice: str, **thread: Any) -> None:
    if post.written_today(desk, person, Purpose.CONFIRM) < post.UNPROVEN_PER_DAY:
        call = "To give orders, reply to your own report, from the address to which it was sent."
        post.send(
            desk, person, Purpose.CONFIRM, Letter(subject=title, title=title, notices=(notice,), call=call), **thread
        )


def _word_of(text: str) -> str:
    """The first word of the command that it is, if it is one."""
    command = kinds.command_in(text)
    return command.usage.partition(" ")[0] if command else ""


def _ask(exchange: Exchange, pending: Pending, limit: int, fields: dict[str, Any], quoting: bool = True) -> None:
    desk, person, match, answered = exchange.desk, exchange.person, exchange.match, exchange.answered
    if post.written_today(desk, person, Purpose.CONFIRM) >= limit:
        return
    shown = pending.lines if quoting else dict.fromkeys(f"{_word_of(line) or 'orders'} ..." for line in pending.lines)
    letter = Letter(subject=_TITLE, title=_TITLE, notices=exchange.letter.notices, echo=section("Held lines", shown))
    letter.call = "To give orders, reply to this mail with each on a line of its own."
    if pending.lines:
        turn = f" for {reporting.title(match)}" if match and exchange.playing and exchange.current else ""
        letter.call = f'If the lines below are what you mean{turn}, reply "yes". If not, reply "no", or ignore this.'
        letter.call += ' "yes always" also lets you write from that address in future.' if pending.sender else ""
        if any(_word_of(text) in _GRAVE for text in statements(pending.lines)):
            letter.call += f" {_OWN_WORD}"
        fields = {**fields, "pending": pending}
    if match and answered:
        post.send_in(match, person, exchange.seat, Purpose.CONFIRM, letter, serial=answered.serial, **fields)
    else:
        post.send(desk, person, Purpose.CONFIRM, letter, **fields)

"""Puts mails in the outbox."""

from typing import Any

from msgspec.structs import replace

from pbem.referee.games.desk import Desk
from pbem.referee.games.match import Match
from pbem.referee.games.people import enrol
from pbem.referee.outgoing.codes import new_code
from pbem.store.letter import Letter
from pbem.store.records import DAY, Delivery, Mail, Person, Purpose

# Mail that a forger or a deaf autoresponder can provoke is held to this many a day.
UNPROVEN_PER_DAY = 5


def send(desk: Desk, person: Person, purpose: Purpose, letter: Letter, **fields: Any) -> Mail | None:
    """`fields` are those of Mail. Someone who has stopped all mail hears only in answer to his own."""
    if person.stopped and purpose not in (Purpose.ANSWER, Purpose.CONFIRM, Purpose.MODERATOR):
        return None
    fields = {"to": person.address, **fields}
    mail = Mail(code=new_code(), purpose=purpose, person=person.id, letter=letter, created=desk.now, **fields)
    return desk.store.outbox.put(mail)


def send_in(
    match: Match, person: Person, seat: str | None, purpose: Purpose, letter: Letter, **fields: Any
) -> Mail | None:
    """A mail about a game, whose code is bound to the seat and the present position."""
    game, spec = match.game, match.ruleset.spec
    letter = replace(
        letter,
        subject=f"{'Re: ' if purpose is Purpose.ANSWER else ''}[{game.name}] {letter.subject}",
        banner=f"{spec.title} · {game.name} · {spec.seat(seat).title if seat else 'Observer'}",
    )
    return send(match.desk, person, purpose, letter, game=game.name, seat=seat, **{"serial": game.serial, **fields})


def written_today(desk: Desk, person: Person, purpose: Purpose) -> int:
    return desk.store.outbox.since_last_report(person.id, purpose, desk.now - DAY)


def untried(match: Match, person: Person, seat: str | None) -> list[Mail]:
    """His queued mails that a report may take the place of. One that was tried may have arrived, so it stays."""
    return match.store.outbox.all(
        game=match.game.name, state=Delivery.QUEUED, person=person.id, seat=seat, folds=True, attempts=0
    )


def cancel(desk: Desk, mail: Mail) -> None:
    mail.state, mail.letter, mail.offer = Delivery.CANCELLED, None, None
    desk.store.outbox.put(mail)


def tell(
    match: Match, person: Person, seat: str | None, *, notice: str = "", talk: str = "", private_talk: str = ""
) -> None:
    """News for one reader. It joins any that waits for him, and rides with his report if one is made in time."""
    waiting = next((mail for mail in untried(match, person, seat) if mail.purpose is Purpose.TALK), None)
    letter = (waiting and waiting.letter) or Letter(subject="A message", title="A message")
    letter.notices += (notice,) if notice and notice not in letter.notices else ()
    letter.talk += tuple(filter(None, (talk, private_talk)))
    if waiting:
        match.store.outbox.put(waiting)
        return
    letter.call = 'To answer the whole table, in public, reply with "say" and your message.' if talk and seat else ""
    flooded = written_today(match.desk, person, Purpose.TALK) >= match.desk.house.answers_per_day
    send_in(match, person, seat, Purpose.TALK, letter, folds=True, next_try=match.desk.now + DAY if flooded else 0)


def tell_table(match: Match, *, but: Person | None = None, notice: str = "", talk: str = "") -> None:
    told = {but.id} if but else set()
    for person, seat in match.readers():
        if person.id not in told:
            told.add(person.id)
            tell(match, person, seat, notice=notice, talk=talk)


def tell_plainly(match: Match, title: str, notice: str) -> None:
    """To all at the table, without the help of the game's rules."""
    name, serial = match.game.name, match.game.serial
    for person, seat in match.readers():
        letter = Letter(subject=f"[{name}] {title}", title=title, notices=(notice,))
        send(match.desk, person, Purpose.NOTICE, letter, game=name, seat=seat, serial=serial)


def announce(match: Match, text: str, but: Person | None = None) -> None:
    """To the public log and to all at the table."""
    match.note(text)
    tell_table(match, but=but, notice=text)


def tell_moderator(desk: Desk, title: str, *paragraphs: str) -> None:
    if desk.house.moderator:
        letter = Letter(subject=f"[pbem] {title}", title=title, notices=paragraphs)
        send(desk, enrol(desk, desk.house.moderator), Purpose.MODERATOR, letter)


def because(text: str, reason: str) -> str:
    return f"{text.strip()} The reason: {reason.strip().rstrip('.')}." if reason.strip() else text.strip()

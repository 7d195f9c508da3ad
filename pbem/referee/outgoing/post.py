"""Puts mails in the outbox."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from pbem.referee.games.desk import Desk
from pbem.referee.games.match import Match
from pbem.referee.games.people import enrol
from pbem.referee.outgoing.codes import new_code
from pbem.store.letter import Letter
from pbem.store.records import DAY, Delivery, Mail, Person, Purpose
from pbem.store.rows import Damaged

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
    game = match.game
    letter = replace(
        letter,
        subject=f"{'Re: ' if purpose is Purpose.ANSWER else ''}[{game.name}] {letter.subject}",
        banner=f"{match.title} · {game.name} · {match.seat_title(seat) if seat else 'Observer'}",
    )
    return send(match.desk, person, purpose, letter, game=game.name, seat=seat, **{"serial": game.serial, **fields})


def written_today(desk: Desk, person: Person, purpose: Purpose) -> int:
    return desk.store.outbox.since_last_report(person.id, purpose, desk.now)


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


def tell_of_stoppage(desk: Desk, name: str, notice: str, but: Person | None) -> list[Mail]:
    """To the players of a game whose rules may not load, and whose record may be damaged."""
    store, serial = desk.store, -1
    seats = store.places.seats_by_person(name)
    with suppress(Damaged):
        serial = game.serial if (game := store.games.get(name)) else serial
    letter = Letter(subject=f"[{name}] The game is held up", title=f"The game {name} is held up", notices=(notice,))
    people = (person for id in seats if (person := store.people.get(id)) and person != but)
    mails = (
        send(desk, person, Purpose.STOPPAGE, letter, game=name, seat=seats[person.id], serial=serial)
        for person in people
        if not store.outbox.stuck(person.address)
    )
    return list(filter(None, mails))


def announce(match: Match, text: str, but: Person | None = None) -> None:
    """To the public log and to all at the table."""
    match.note(text)
    tell_table(match, but=but, notice=text)


def tell_moderator(desk: Desk, title: str, *paragraphs: str) -> Mail | None:
    """For news. Whatever stops play is a stoppage, and is told as one."""
    if not desk.house.moderator:
        return None
    return write_to_moderator(desk, Letter(subject=f"[pbem] {title}", title=title, notices=paragraphs))


def write_to_moderator(desk: Desk, letter: Letter, **fields: Any) -> Mail | None:
    """To the address in the settings, even if he has made that an alias of another."""
    address = desk.house.moderator
    return send(desk, enrol(desk, address), Purpose.MODERATOR, letter, to=address, **fields)


def tell_of_lost_seat(match: Match, text: str) -> None:
    name = match.game.name
    tell_moderator(match.desk, f"A seat in {name} has lost its player", text, f"To see it, run: pbem status {name}")


def because(text: str, reason: str) -> str:
    return f"{text.strip()} The reason: {reason.strip().rstrip('.')}." if reason.strip() else text.strip()

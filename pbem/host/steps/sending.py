"""Sends the outbox. A mail is marked as sent only afterwards, so a crash may repeat it but never loses it."""

from pbem.host.home import Home
from pbem.host.steps.faults import described
from pbem.host.steps.progress import Progress
from pbem.host.steps.tapping import way_to_page
from pbem.host.transports import sender_of
from pbem.mail.marker import MARKER
from pbem.mail.moving.compose import File, Outgoing, compose
from pbem.mail.moving.transport import Deferred, Refused, Sender, TransportError
from pbem.referee.games.match import Match
from pbem.referee.games.timing import shown
from pbem.referee.outgoing import codes, post
from pbem.referee.outgoing.undelivered import undeliverable
from pbem.referee.play import clock
from pbem.reports.letters import Press
from pbem.reports.links import reply_link, turn_path
from pbem.store.database import StoreError
from pbem.store.records import DAY, HOUR, Delivery, Mail, Purpose

_PROMPT_RETRIES = 2
_LONGEST_WAIT = 4 * HOUR
_GIVE_UP_AFTER = 5 * DAY


def send_all(tick: Progress, ids: list[int]) -> None:
    home, limit = tick.home, tick.home.config.daily_limit
    allowed = max(0, limit - home.store.outbox.sent_since(home.now() - DAY)) if limit else len(ids)
    press = Press(home.cache)
    try:
        with sender_of(home) as sender:
            for id in ids[:allowed]:
                _send(tick, sender, press, id)
    except TransportError as error:
        tick.failures.append(str(error))
    if len(ids) > allowed:
        tick.warnings.append(f"The daily_limit of {limit} is reached, so {len(ids) - allowed} of the mails must wait.")


def _send(tick: Progress, sender: Sender, press: Press, id: int) -> None:
    home, outbox = tick.home, tick.home.store.outbox
    mail = outbox.get(id)
    assert mail
    try:
        match = Match.read(home.desk(), mail.game) if mail.game else None
        deadline = clock.deadline_on_sending(match, mail) if match else None
        raw = _composed(tick, press, mail, match, deadline)
    except StoreError:
        raise
    except Exception as error:  # One mail that can't be written must not block the rest.
        _give_up(tick, mail, described(home.store, error), refused=False)
        return
    mail.attempts += 1
    outbox.update(mail, "attempts", "text")
    tick.did("composed")
    try:
        sender.send(raw, mail.to)
    except Deferred as error:
        _defer(tick, mail, codes.without_codes(home.store, str(error)))
        return
    except Refused as error:
        _give_up(tick, mail, codes.without_codes(home.store, str(error)), refused=True)
        return
    tick.did("delivered")
    with home.transaction() as desk:
        mail.state, mail.sent, mail.letter, mail.error = Delivery.SENT, desk.now, None, ""
        outbox.put(mail)
        if match and deadline != match.game.deadline:
            clock.mail_sent(desk.open(match.game.name), mail, deadline)
    tick.did("sent")


def _composed(tick: Progress, press: Press, mail: Mail, match: Match | None, deadline: int | None) -> bytes:
    """Also keeps the mail's text, by which a quote of it is known."""
    home, letter, person = tick.home, mail.letter, tick.home.store.people.get(mail.person)
    assert letter and person
    due = shown(deadline, person.zone or match.game.timing.zone) if match and deadline else ""
    subject = codes.subject_with(mail.code, letter.subject)
    tapping = way_to_page(home, match, mail) if match else None
    rendered = press.render(letter, due, _link(home, mail), MARKER, tapping, reply_link(home.house.address, subject))
    if rendered.warning and rendered.warning not in tick.warnings:
        tick.warnings.append(rendered.warning)
    mail.text = rendered.text.encode()
    outgoing = Outgoing(
        sender=home.house.address,
        sender_name=home.config.name,
        to=mail.to,
        to_name=person.name,
        subject=subject,
        message_id=codes.message_id(mail.code, home.house.address),
        date=home.now(),
        in_reply_to=mail.in_reply_to,
        references=mail.references or _thread(home, mail),
        text=rendered.text,
        html=rendered.html,
        images=tuple(File(part.name, part.content_type, part.data) for part in rendered.images),
        attachments=tuple(File(part.name, part.content_type, part.data) for part in rendered.attachments),
        is_answer=bool(mail.in_reply_to) and mail.purpose is not Purpose.REPORT,
    )
    return compose(outgoing)


def _link(home: Home, mail: Mail) -> str:
    if home.config.archive_url and mail.game and mail.letter and mail.letter.turn is not None:
        return f"{home.config.archive_url.rstrip('/')}/{turn_path(mail.game, mail.letter.turn)}"
    return ""


def _thread(home: Home, mail: Mail) -> tuple[str, ...]:
    """A mail that answers none hangs from the seat's first mail of the game."""
    first = mail.game and home.store.outbox.first(
        game=mail.game, seat=mail.seat, person=mail.person, state=Delivery.SENT
    )
    return (codes.message_id(first.code, home.house.address),) if first else ()


def _defer(tick: Progress, mail: Mail, reason: str) -> None:
    now = tick.home.now()
    wait = 0 if mail.attempts <= _PROMPT_RETRIES else min(60 * 2 ** min(mail.attempts, 20), _LONGEST_WAIT)
    if mail.error and wait == _LONGEST_WAIT and now - mail.created > _GIVE_UP_AFTER:
        _give_up(tick, mail, reason, refused=True)
        return
    mail.error, mail.next_try = reason, now + wait
    tick.home.store.outbox.put(mail)


def _give_up(tick: Progress, mail: Mail, reason: str, *, refused: bool) -> None:
    text = f"A mail to {mail.to} could not be sent: {reason.rstrip('.')}. Once that is mended, run: pbem retry"
    tick.warnings.append(text)
    with tick.home.transaction() as desk:
        mail.state, mail.error = Delivery.FAILED, reason
        desk.store.outbox.put(mail)
        if refused:
            undeliverable(desk, mail, reason)
        elif mail.purpose is not Purpose.MODERATOR:
            post.tell_moderator(desk, "A mail could not be written", text)

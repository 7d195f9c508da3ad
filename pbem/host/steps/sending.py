"""Sends the outbox. A mail is marked as sent only afterwards, so a crash may repeat it but never loses it."""

from functools import partial

from pbem.host.home import Home
from pbem.host.steps.attempts import attempt
from pbem.host.steps.faults import described
from pbem.host.steps.progress import Progress
from pbem.host.steps.tapping import way_to_page
from pbem.host.transports import sender_of
from pbem.mail.marker import MARKER
from pbem.mail.moving.compose import File, Outgoing, compose
from pbem.mail.moving.transport import Deferred, Refused, Rejected, Sender, TransportError
from pbem.referee.games import stoppages
from pbem.referee.games.match import Match
from pbem.referee.games.sitting import Sitting
from pbem.referee.games.timing import shown
from pbem.referee.outgoing import codes, post
from pbem.referee.outgoing.undelivered import undeliverable, waited_for_until
from pbem.referee.play import clock
from pbem.reports.letters import Press
from pbem.reports.links import dice_path, reply_link, turn_path
from pbem.store.database import StoreError
from pbem.store.queries import Queued
from pbem.store.records import DAY, HOUR, Delivery, Mail, Purpose, Trouble

_PROMPT_RETRIES = 2
_LONGEST_WAIT = 4 * HOUR
_GIVE_UP_AFTER = 5 * DAY
# The moderator must hear that the daily limit is reached, so this many mails to him may go beyond it.
_BEYOND_THE_LIMIT = 5


def send_all(tick: Progress, queue: list[Queued]) -> None:
    home, sent_before = tick.home, tick.done["sent"]
    # A mail that goes through shows that the server may have mended, so those put off wait no longer.
    waiting = [mail for mail in home.store.outbox.put_off() if mail not in queue and mail.id not in tick.tried]
    queue = _in_order(tick, queue)
    press = Press(home.cache)
    try:
        with sender_of(home) as sender:
            while queue:
                mail = queue.pop(0)
                tick.tried.add(mail.id)
                attempt(tick, f"sending mail {mail.id}", partial(_send, tick, sender, press, mail.id), mail.game)
                if waiting and tick.done["sent"] > sent_before:
                    queue, waiting = _in_order(tick, sorted((*waiting, *queue))), []
    except TransportError as error:
        tick.stopped(Trouble.SENDING, "", str(error))


def _in_order(tick: Progress, queue: list[Queued]) -> list[Queued]:
    """Reports go first, but each player's mails keep their order, so that his last is the one to answer."""
    queue = _within_limit(tick, queue)
    reported_to = {mail.person for mail in queue if mail.purpose == Purpose.REPORT}
    return sorted(queue, key=lambda mail: mail.purpose == Purpose.STOPPAGE or mail.person not in reported_to)


def _within_limit(tick: Progress, queue: list[Queued]) -> list[Queued]:
    home, limit = tick.home, tick.home.config.daily_limit
    room = limit - home.store.outbox.sent_today(home.now()) if limit else len(queue)
    reports_first = sorted(queue, key=lambda mail: mail.purpose != Purpose.REPORT)
    left_over = reports_first[max(0, room) :]
    for_moderator = [mail for mail in left_over if mail.purpose == Purpose.MODERATOR]
    waiting = set(left_over) - set(for_moderator[: max(0, _BEYOND_THE_LIMIT + min(0, room))])
    if waiting:
        text = f"The daily_limit of {limit} is reached, so mail must wait. No clock runs for those who wait for it."
        tick.stopped(Trouble.DAILY_LIMIT, "", text)
    return [mail for mail in queue if mail not in waiting]


def _send(tick: Progress, sender: Sender, press: Press, id: int) -> None:
    home, outbox = tick.home, tick.home.store.outbox
    mail = outbox.get(id)
    assert mail
    if mail.purpose is Purpose.STOPPAGE and not _is_held_up(home, mail.game):
        post.cancel(home.desk(), mail)
        return
    try:
        match = Match.read(home.desk(), mail.game) if mail.game and mail.purpose is not Purpose.STOPPAGE else None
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
        _defer(tick, mail, codes.without_codes(home.store, str(error)), ours=isinstance(error, Rejected))
        return
    except Refused as error:
        _give_up(tick, mail, codes.without_codes(home.store, str(error)), refused=True)
        return
    tick.did("delivered")
    with home.transaction() as desk:
        mail.state, mail.sent, mail.error = Delivery.SENT, desk.now, ""
        # A small letter is kept, in case it comes back and must be sent again.
        if mail.purpose is Purpose.REPORT or (mail.letter and mail.letter.page.pictures):
            mail.letter = None
        outbox.update(mail, "state", "sent", "error", "letter")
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
    reply = reply_link(home.house.address, subject)
    rendered = press.render(letter, due, _link(home, mail), MARKER, tapping, reply, _dice_link(home, mail, match))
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


def _dice_link(home: Home, mail: Mail, match: Match | None) -> str:
    """A chain that has just begun covers no turn yet, so the one before goes with it."""
    if not (home.config.archive_url and match and _link(home, mail)):
        return ""
    commitments = [chain.end for chain in match.game.chains[-2:]]
    return f"{home.config.archive_url.rstrip('/')}/{dice_path(match.game.name, commitments)}"


def _thread(home: Home, mail: Mail) -> tuple[str, ...]:
    """A mail that answers none hangs from the seat's first mail of the game."""
    first = mail.game and home.store.outbox.first(
        game=mail.game, seat=mail.seat, person=mail.person, state=Delivery.SENT
    )
    return (codes.message_id(first.code, home.house.address),) if first else ()


def _is_held_up(home: Home, game: str | None) -> bool:
    desk = home.desk()
    return any(stoppages.holds_up(desk, stoppage, game or "") for stoppage in stoppages.unmended(desk))


def _defer(tick: Progress, mail: Mail, reason: str, *, ours: bool) -> None:
    now = tick.home.now()
    age = now - mail.created
    hopeless = mail.error and mail.attempts > _PROMPT_RETRIES and age > _GIVE_UP_AFTER
    if hopeless and not (ours and mail.purpose is Purpose.REPORT):
        _give_up(tick, mail, reason, refused=not ours)
        return
    longest = min(_LONGEST_WAIT, max(HOUR // 2, age // 6))
    wait = 0 if mail.attempts <= _PROMPT_RETRIES else min(60 * 2 ** min(mail.attempts, 20), longest)
    with tick.home.transaction() as desk:
        mail.error, mail.next_try = reason, now + wait
        desk.store.outbox.put(mail)
        when = f"{shown(mail.next_try, desk.house.timing.zone)}, or once other mail goes" if wait else "the next tick"
        text = f"Mail to {mail.to} is put off: {reason.rstrip('.')}. The next try is at {when}."
        _record_unsent(desk, mail, f"{text} To try now, run: pbem retry")


def _give_up(tick: Progress, mail: Mail, reason: str, *, refused: bool) -> None:
    failure = f"A mail to {mail.to} could not be sent: {reason.rstrip('.')}."
    with tick.home.transaction() as desk:
        mail.state, mail.error, mail.refused = Delivery.FAILED, reason, refused
        desk.store.outbox.put(mail)
        if not refused:
            text = f"{failure} Once that is mended, run: pbem retry"
            tick.warnings.append(text)
            _record_unsent(desk, mail, text)
            return
        undeliverable(desk, mail, reason)
        stoppage = stoppages.find(desk.store, Trouble.DEAD_ADDRESS, mail.to)
        if not stoppage or stoppage.times == 1:
            tick.warnings.append(stoppage.text if stoppage else failure)
        if mail.game and mail.purpose is Purpose.REPORT:
            clock.report_refused(desk.open(mail.game), mail, waited_for_until(desk, mail.to))


def _record_unsent(desk: Sitting, mail: Mail, text: str) -> None:
    person = desk.store.people.get(mail.person)
    if person and mail.purpose is not Purpose.STOPPAGE:
        games = [mail.game] if mail.game and mail.seat and mail.purpose is Purpose.REPORT else []
        for_players = f"The report for {person.called} has not gone out yet. No clock runs for them until it has."
        stoppages.begin(desk, Trouble.UNSENT, mail.to, text, games, for_players)

"""Hands one stored mail to the referee, in a transaction of its own."""

from collections.abc import Callable, Sequence
from functools import partial
from urllib.parse import unquote, urlsplit

from pbem.host.config import Config
from pbem.host.steps.allowance import Spent, allowance
from pbem.host.steps.attempts import MOST_TRIES, attempt, failures_at
from pbem.host.steps.bulk import NoPerson, judged
from pbem.host.steps.faults import described
from pbem.host.steps.playing import advance
from pbem.host.steps.progress import Progress
from pbem.mail.limits import MAX_MESSAGE_BYTES, Unreadable, enforce
from pbem.mail.reading.automatic import Bulk
from pbem.mail.reading.headers import Headers, dmarc_passed, read_headers
from pbem.mail.reading.slimming import slim
from pbem.mail.reading.typed import typed_lines
from pbem.referee.games import stoppages
from pbem.referee.games.desk import Desk
from pbem.referee.games.sitting import Sitting
from pbem.referee.games.thoughts import MustThink
from pbem.referee.incoming import confirming, reception
from pbem.referee.incoming.received import Reader, Received, Verdict, Writing
from pbem.referee.outgoing import post
from pbem.referee.outgoing.undelivered import bounced
from pbem.referee.play import clock
from pbem.store.database import StoreError
from pbem.store.records import Arrival, Handling, Mail, Stage, Trouble


def handle(tick: Progress, id: int) -> None:
    work = f"reading mail {id}"
    failures = failures_at(tick, work)
    if failures < MOST_TRIES:
        attempt(tick, work, partial(_handle, tick, id))
    else:
        attempt(tick, work, partial(_give_up, tick, id, failures), rests=False)


def _give_up(tick: Progress, id: int, failures: int) -> None:
    """If even this has failed, its headers are what is deadly."""
    arrival = tick.home.store.inbox.get(id) if failures == MOST_TRIES else None
    headers = read_headers(arrival.raw if arrival else b"")
    with tick.home.transaction() as desk:
        tick.warnings.append(_set_aside(desk, id, headers, f"{failures} ticks died or failed in reading it"))


def _handle(tick: Progress, id: int) -> None:
    home = tick.home
    arrival = home.store.inbox.get(id)
    assert arrival
    headers = read_headers(arrival.raw)
    arrival.sender = headers.sender
    try:
        _keep_time_first(tick, arrival, headers)
        read = partial(_read, arrival, bool(arrival.remark) and home.store.inbox.overtaken(arrival))
        try:
            with home.transaction() as desk:
                with allowance():
                    verdict = _judge(desk, arrival, headers, home.config, read)
                _file(desk, arrival, *verdict)
        except Spent:
            with home.transaction() as desk:
                _file(desk, arrival, *_judge(desk, arrival, headers, home.config, _not_read))
    except MustThink:
        return  # It stays in the inbox, and is read again when the thinking is done.
    except StoreError:
        raise
    except Exception as error:  # One bad mail must not stop the others.
        with home.transaction() as desk:
            tick.warnings.append(_set_aside(desk, id, headers, described(home.store, error)))


def _keep_time_first(tick: Progress, arrival: Arrival, headers: Headers) -> None:
    """A mail that reached the server too late is late, however soon afterwards we polled."""
    answered = reception.answered_by(tick.home.desk(), headers.in_reply_to, headers.subject)
    game = tick.home.store.games.get(answered.game) if answered else None
    if not (game and game.deadline and tick.read_until):
        return
    if game.deadline < arrival.arrived and (game.stage is Stage.GRACE or not game.timing.grace):
        advance(tick, game.name, arrival.arrived)


def _judge(desk: Sitting, arrival: Arrival, headers: Headers, config: Config, read: Reader) -> Verdict:
    sender = desk.store.person_at(headers.sender)
    if headers.bulk:
        answered = reception.answered_by(desk, headers.in_reply_to, headers.subject)
        if not (answered and sender and answered.person == sender.id) or answered.retired:
            return Handling.IGNORED, headers.automatic
        read = partial(_read_bulk, desk, read, headers.bulk, answered)
    elif headers.automatic:
        from pbem.mail.reading.bounces import read_bounce

        if bounce := read_bounce(arrival.raw):
            bounced(desk, (*bounce.message_ids, *bounce.subjects), bounce.reason, our_quota=bounce.our_quota)
        return Handling.IGNORED, "a bounce" if bounce else headers.automatic
    ours, logins, provider = desk.house.address, _logins(config), config.require_dmarc
    # A person may lend the host his own account, and play from it.
    from_our_login = headers.sender in logins and not sender and headers.sender != desk.house.moderator
    if headers.sender in ("", ours) or from_our_login:
        return Handling.IGNORED, "our own mail" if headers.sender else "no usable sender"
    mail = Received(
        arrival=arrival.id,
        sender=headers.sender,
        recipients=[ours if address in logins else address for address in headers.recipients],
        subject=headers.subject,
        message_id=headers.message_id,
        in_reply_to=headers.in_reply_to,
        references=headers.references,
        junk=arrival.junk,
        vouched=not provider or dmarc_passed(arrival.raw, provider),
        read=read,
    )
    try:
        return reception.receive(desk, mail)
    except NoPerson:
        return Handling.IGNORED, headers.automatic


def _logins(config: Config) -> set[str]:
    """Gmail sends from the login, whatever address we ask for, so players may answer to that."""
    urls = (config.imap, config.smtp)
    return {unquote(urlsplit(url).username or "").lower() for url in urls if url}


def _read_bulk(
    desk: Desk,
    read: Reader,
    bulk: Bulk,
    answered: Mail,
    sent: str,
    offered: Sequence[str],
    is_order: Callable[[str], bool],
) -> Writing:
    return judged(desk.store, read(sent, offered, is_order), bulk, answered, is_order)


def _read(
    arrival: Arrival, overtaken: bool, sent: str, offered: Sequence[str], is_order: Callable[[str], bool]
) -> Writing:
    try:
        enforce(MAX_MESSAGE_BYTES + arrival.too_big, MAX_MESSAGE_BYTES, "bytes")
        typed = typed_lines(arrival.raw, sent, offered, is_order)
    except Unreadable as refusal:
        return Writing(doubts=(str(refusal),))
    asides = [(aside.text, aside.place) for aside in typed.asides]
    return Writing(
        typed.lines,
        typed.doubts,
        typed.unread,
        typed.kept,
        asides,
        overtaken,
        paragraph_starts=typed.paragraph_starts,
        has_photo=typed.has_photo,
        remarks=typed.remarks,
        beneath=typed.beneath,
    )


def _not_read(sent: str, offered: Sequence[str], is_order: Callable[[str], bool]) -> Writing:
    return Writing(doubts=("Your mail took too long to read, so none of it was taken. Send fewer lines at a time.",))


def _file(desk: Desk, arrival: Arrival, state: Handling, remark: str) -> None:
    """Other people's mail in a shared mailbox is none of our business, and is not kept."""
    arrival.state, arrival.remark = state, remark
    stranger = state is Handling.IGNORED and not desk.store.person_at(arrival.sender)
    arrival.raw = b"" if stranger else slim(arrival.raw)
    desk.store.inbox.put(arrival)
    if desk.limits_reached:
        post.tell_moderator(
            desk, "A limit is reached", *desk.limits_reached, f"To see the mail: pbem inbox {arrival.id}"
        )


def _set_aside(desk: Sitting, id: int, headers: Headers, crash: str) -> str:
    store = desk.store
    store.inbox.set_aside(id, headers.sender, crash)
    answered = reception.answered_by(desk, headers.in_reply_to, headers.subject)
    person = store.person_at(headers.sender)
    games, for_players = [], ""
    if answered and person and answered.person == person.id:
        name = answered.game
        if name and not stoppages.is_damaged(store, name) and answered.seat in desk.open(name).waiting_for:
            clock.stop(desk.open(name))
            games.append(name)
        for_players = f"A mail from {person.called} met a fault in the host. It is kept, and the clock is stopped."
        notice = "Your mail met a fault in the host. It is kept, the moderator is told, and your clock is stopped."
        confirming.warn(desk, person, "Your mail is held", notice, in_reply_to=headers.message_id)
    text = f"Mail {id}, from {headers.sender or 'nobody'}, is set aside: {crash}. Once that is mended, run: pbem retry"
    return stoppages.begin(desk, Trouble.SET_ASIDE, str(id), text, games, for_players).text

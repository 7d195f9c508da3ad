"""Mail of ours that came back, or that a server refused."""

from collections.abc import Sequence
from contextlib import suppress

from pbem.referee.games import stoppages
from pbem.referee.games.sitting import Sitting
from pbem.referee.games.timing import shown
from pbem.referee.outgoing import codes, reporting
from pbem.store.records import DAY, HOUR, Delivery, Mail, Person, Phase, Policy, Purpose, Trouble
from pbem.store.rows import Damaged

_TIME_TO_MEND = 7 * DAY


def bounced(desk: Sitting, headers: Sequence[str], reason: str, *, our_quota: bool) -> None:
    for mail in codes.mails_named(desk.store, *headers)[:1]:
        (_send_again if our_quota else undeliverable)(desk, mail, codes.without_codes(desk.store, reason))


def undeliverable(desk: Sitting, mail: Mail, reason: str) -> None:
    person = desk.store.people.get(mail.person)
    if not person or person.address != mail.to:
        return
    person.bounced = person.bounced or reason or "no reason was given"
    desk.store.people.put(person)
    where = f", in {mail.game}" if mail.game else ""
    text = f"Mail to {mail.to} bounces{where}: {person.bounced.rstrip('.')}. {_cure(mail)}"
    for_players = _for_the_others(desk, mail, person)
    stoppages.begin(desk, Trouble.DEAD_ADDRESS, mail.to, text, [mail.game or ""] if for_players else [], for_players)


def waited_for_until(desk: Sitting, address: str) -> int:
    """A player whose reports are refused is not late before this."""
    stoppage = stoppages.find(desk.store, Trouble.DEAD_ADDRESS, address)
    return min(desk.now, stoppage.began if stoppage else desk.now) + _TIME_TO_MEND


def _cure(mail: Mail) -> str:
    if mail.game and mail.seat:
        seat = f"{mail.game} {mail.seat}"
        return f"Once the address works, run `pbem resend {seat}`. To change it, run: pbem replace {seat} ADDRESS"
    if mail.refused:
        return "Once the address works, run: pbem retry"
    return "Once the address works, a reply from it to any mail of the host's clears this."


def _for_the_others(desk: Sitting, mail: Mail, person: Person) -> str:
    if not (mail.game and mail.seat) or stoppages.is_damaged(desk.store, mail.game):
        return ""
    match = desk.open(mail.game)
    game, named = match.game, f"{person.name}, " if person.name else ""
    text = (
        f"The host's mail does not reach {named}the player of {match.seat_title(mail.seat)}. "
        "If you have another way to reach them, please pass this on."
    )
    if game.phase is Phase.OVER:
        return ""
    if game.phase is Phase.FORMING:
        return text
    if not game.timing.length or game.timing.policy is Policy.WAIT:
        return f"{text} This game waits for late players, but the moderator can give the seat to another."
    if not mail.refused:
        return f"{text} Deadlines run as usual."
    until = shown(waited_for_until(desk, mail.to), game.timing.zone)
    return f"{text} The game waits until {until} at least. After that, its rule for missed turns applies."


def _send_again(desk: Sitting, mail: Mail, reason: str) -> None:
    """Only this mail waits, for a player could forge such a bounce."""
    if mail.state is not Delivery.SENT:
        return
    outbox = desk.store.outbox
    text = (
        f"Our provider sent mail back, as over this account's quota: {reason.rstrip('.')}. "
        "It is sent again every hour. Set daily_limit below the quota."
    )
    stoppages.begin(desk, Trouble.QUOTA, "", text, rest=2 * HOUR)
    mail.state = Delivery.QUEUED if mail.letter else Delivery.CANCELLED
    mail.next_try = desk.now + HOUR
    outbox.put(mail)
    if mail.game and not mail.letter:
        with suppress(Damaged):
            _report_again(desk, mail, mail.game)


def _report_again(desk: Sitting, mail: Mail, name: str) -> None:
    """A report's letter is not kept, so the present report takes its place."""
    match, outbox = desk.open(name), desk.store.outbox
    if match.game.phase is Phase.FORMING or not match.has_rules:
        return
    for person, seat in match.readers():
        if (person.id, seat) == (mail.person, mail.seat):
            reporting.owe_report(match, person, seat, welcome=bool(seat) and not match.game.turn)
    reporting.write_owed_reports(match)
    for report in outbox.all(game=name, state=Delivery.QUEUED, person=mail.person, purpose=Purpose.REPORT):
        report.next_try = mail.next_try
        outbox.update(report, "next_try")

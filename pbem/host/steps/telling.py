"""Ends the stoppages that have mended, and tells the moderator and the players of the others."""

from pbem.host.steps import alarm
from pbem.host.steps.progress import MAIL_IS_DOWN, Progress
from pbem.referee.games import stoppages
from pbem.referee.games.desk import Desk
from pbem.referee.games.timing import shown
from pbem.store.records import Delivery, Person, Stoppage, Trouble

_TITLES = {
    Trouble.FETCHING: "Mail can't be fetched",
    Trouble.JUNK_FOLDER: "A junk folder can't be opened",
    Trouble.SENDING: "Mail could not be sent",
    Trouble.DAILY_LIMIT: "The daily limit is reached",
    Trouble.QUOTA: "The account is over its quota",
    Trouble.UNSENT: "Mail to {} has not gone out",
    Trouble.DEAD_ADDRESS: "Mail to {} bounces",
    Trouble.SET_ASIDE: "A mail is set aside",
    Trouble.HELD_GAME: "{} is held",
    Trouble.DAMAGED_GAME: "{} is damaged",
    Trouble.ARCHIVE: "The archive of {} is out of date",
    Trouble.CONFIG: "pbem.toml can't be read",
    Trouble.WORK: "The tick fails at {}",
}


def review(tick: Progress, unended: list[Stoppage]) -> list[Stoppage]:
    """Gives those that stand."""
    desk = tick.home.desk()
    for stoppage in unended:
        if _has_mended(tick, desk, stoppage):
            stoppages.end(desk, stoppage)
    return [stoppage for stoppage in unended if not (stoppage.ended or stoppage.dismissed)]


def write(desk: Desk, standing: list[Stoppage]) -> list[int]:
    """Mails those who have not been told, the moderator once for all that is new. Gives the mails."""
    ripe = [stoppage for stoppage in standing if _is_ripe(desk, stoppage)]
    new = [stoppage for stoppage in ripe if desk.house.moderator and not _has_mail(desk, stoppage)]
    news = [(stoppage, game) for stoppage in ripe for game in stoppage.games if game not in stoppage.told_games]
    if not (new or news):
        return []
    from pbem.referee.outgoing import post

    mails = []
    with desk.store.atomic():
        for stoppage, game in news:
            for name in desk.store.games.running() if game == stoppages.EVERY_GAME else [game]:
                mails += post.tell_of_stoppage(desk, name, stoppage.games[game], but=_concerned(desk, stoppage))
            stoppage.told_games += (game,)
        if new:
            title = _TITLES[new[0].trouble].format(new[0].about) + (f", and {len(new) - 1} more" if new[1:] else "")
            lines = (line(stoppage, desk.house.timing.zone) for stoppage in new)
            mail = post.tell_moderator(desk, title, *lines, "To see whether it lasts, run: pbem status")
            assert mail
            mails.append(mail)
            for stoppage in new:
                stoppage.mail = mail.id
        for stoppage in ripe:
            desk.store.stoppages.put(stoppage)
    return [mail.id for mail in mails]


def alert(tick: Progress, standing: list[Stoppage]) -> None:
    """Where mail can't be trusted to reach the moderator, alert_command and the tick's output must."""
    desk = tick.home.desk()
    due = [
        stoppage
        for stoppage in standing
        if not 0 <= desk.now - stoppage.alerted < alarm.BETWEEN_ALERTS and _needs_alert(desk, stoppage)
    ]
    texts = [stoppage.text for stoppage in due]
    tick.warnings += [text for text in texts if text not in (*tick.warnings, *tick.failures)]
    if due and alarm.run_alert_command(tick, texts):
        for stoppage in due:
            stoppage.alerted = desk.now
            desk.store.stoppages.update(stoppage, "alerted")


def fail_if_untold(tick: Progress, standing: list[Stoppage]) -> None:
    """Then the exit status and the missing heartbeat are the only ways left."""
    desk, can_alert = tick.home.desk(), bool(tick.home.config.alert_command)
    if tick.failures:
        return
    mail_is_down = desk.store.outbox.stuck(desk.house.moderator)
    for stoppage in standing:
        if _is_ripe(desk, stoppage) and not _is_mailed(desk, stoppage):
            if not (can_alert and stoppage.alerted):
                tick.failures.append(f"Neither mail nor alert_command has told the moderator of this: {stoppage.text}")
            elif mail_is_down:
                tick.failures.append(f"No mail goes out to tell the moderator of this: {stoppage.text}")


def line(stoppage: Stoppage, zone: str) -> str:
    return f"Stoppage {stoppage.id}, since {shown(stoppage.began, zone)}: {stoppage.text}"


def _concerned(desk: Desk, stoppage: Stoppage) -> Person | None:
    """The player whose own mail it is about. He knows already, or can't be reached."""
    set_aside = stoppage.trouble is Trouble.SET_ASIDE
    return desk.store.person_at(desk.store.inbox.sender_of(int(stoppage.about)) if set_aside else stoppage.about)


def _has_mended(tick: Progress, desk: Desk, stoppage: Stoppage) -> bool:
    if stoppage.trouble not in stoppages.MET_BY_EVERY_TICK:
        return not stoppages.lasts(desk, stoppage)
    not_tried = stoppages.resting(desk, stoppage) or (stoppage.trouble is Trouble.JUNK_FOLDER and not tick.read_until)
    return stoppage.id not in tick.met and not not_tried


def _is_ripe(desk: Desk, stoppage: Stoppage) -> bool:
    return abs(desk.now - stoppage.began) >= stoppages.PATIENCE.get(stoppage.trouble, 0)


def _needs_alert(desk: Desk, stoppage: Stoppage) -> bool:
    if stoppage.trouble in (*MAIL_IS_DOWN, Trouble.QUOTA):
        return True
    return _is_ripe(desk, stoppage) and not _is_mailed(desk, stoppage)


def _has_mail(desk: Desk, stoppage: Stoppage) -> bool:
    """A restore cancels what was queued."""
    return bool(stoppage.mail) and not desk.store.outbox.count(id=stoppage.mail, state=Delivery.CANCELLED)


def _is_mailed(desk: Desk, stoppage: Stoppage) -> bool:
    moderator = desk.store.person_at(desk.house.moderator)
    sent = desk.store.outbox.count(id=stoppage.mail, state=Delivery.SENT)
    return bool(sent) and not (moderator and moderator.bounced)

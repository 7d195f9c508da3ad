"""Deadlines: one reminder, a grace period that names who is late, then the game's policy.

Nothing else sets `game.deadline` or `game.stage`.
"""

from msgspec.structs import replace

from pbem.engine import CARETAKER
from pbem.kit.text import counted, listed
from pbem.referee.games import questions
from pbem.referee.games.drafts import PASS, drop_unread
from pbem.referee.games.match import Match
from pbem.referee.games.timing import in_words, later_by, next_deadline, on_schedule, reminder_lead, shown
from pbem.referee.outgoing import post, reporting
from pbem.referee.outgoing.prompts import send_prompted
from pbem.store.letter import Letter
from pbem.store.records import HOUR, Delivery, Handling, Mail, Person, Phase, Policy, Postponement, Purpose, Stage

_PROMPTS = (Purpose.REPORT, Purpose.NOTICE, Purpose.ANSWER, Purpose.CONFIRM)
# The first report of a position starts a period, and one more may start it again, as after a handover.
_PERIODS_FOR_A_POSITION = 2
_FOR_THE_CLOCK_TO_SETTLE = 60


def full_deadline(match: Match) -> int:
    """A whole period from now, or from the return of the last awaited player who is away."""
    returns = (person.away_until for seat in match.waiting_for if (person := match.player(seat)))
    return next_deadline(match.game.timing, max((match.desk.now, *returns)))


def next_due(match: Match) -> int | None:
    """When a tick must next look at the game."""
    game = match.game
    if game.phase is not Phase.RUNNING:
        return game.paused_until if game.phase is Phase.PAUSED else None
    if not match.waiting_for:
        return 0
    if game.deadline is None or (game.stage is Stage.GRACE and game.timing.policy is Policy.WAIT):
        return None
    return game.deadline - (reminder_lead(game.timing) if game.stage is Stage.FRESH else 0)


def stop(match: Match) -> None:
    """It starts again when the next report has gone out."""
    game = match.game
    game.deadline, game.stage, game.extended, game.postponed = None, Stage.FRESH, False, None


def extend(match: Match, length: int) -> int:
    game = match.game
    assert game.deadline is not None
    game.deadline = later_by(max(game.deadline, match.desk.now), length, game.timing.zone)
    game.stage, game.extended, game.postponed = Stage.FRESH, True, None
    return game.deadline


def renew(match: Match) -> None:
    """A whole period from now, unless there is more left."""
    game = match.game
    if game.deadline and game.deadline < (fair := full_deadline(match)):
        game.deadline, game.stage = fair, Stage.FRESH


def wait_for_absence(match: Match, until: int) -> None:
    _postpone(match, until)
    renew(match)


def hand_over(match: Match, seat: str, person: Person) -> None:
    """A new player's report starts a new period. One who takes back his own seat gains none."""
    game = match.game
    if seat not in match.waiting_for or not game.deadline:
        return
    his = {"game": game.name, "seat": seat, "serial": game.serial, "person": person.id}
    if not match.store.outbox.count(**his, purpose=Purpose.REPORT, state=Delivery.SENT):
        _postpone(match, full_deadline(match))
    elif game.postponed:
        _take_back_postponement(match)


def deadline_on_sending(match: Match, mail: Mail) -> int | None:
    """The game's deadline if this mail goes out now. No time runs against a player until he has been told."""
    game = match.game
    running = game.phase is Phase.RUNNING and game.timing.length
    if not running or mail.serial != game.serial or mail.seat not in match.waiting_for:
        return game.deadline
    # The mails of one tick go out seconds apart, and should all name the same time.
    slack = min(HOUR, game.timing.length // 10)
    if mail.purpose is Purpose.REPORT and (sooner := _deadline_once_all_are_reached(match)):
        return sooner
    if mail.purpose is Purpose.REPORT and (game.deadline is None or _periods(match, mail) < _PERIODS_FOR_A_POSITION):
        fair = full_deadline(match)
    elif game.deadline and mail.purpose in _PROMPTS and match.desk.now - mail.created > slack:
        fair = on_schedule(game.timing, match.desk.now, max(game.timing.grace, reminder_lead(game.timing)))
    else:
        return game.deadline
    return fair if game.deadline is None or fair > game.deadline + slack else game.deadline


def mail_sent(match: Match, mail: Mail, deadline: int | None) -> None:
    if mail.purpose is Purpose.REPORT and mail.seat:
        end_wait_for_address(match, mail.seat)
    if deadline != match.game.deadline:
        match.game.deadline = deadline
        if mail.purpose is Purpose.REPORT:
            match.game.stage = Stage.FRESH


def report_refused(match: Match, mail: Mail, not_before: int) -> None:
    """He can't be told, but the others must not wait for ever."""
    game = match.game
    if deadline_on_sending(match, mail) and mail.serial == game.serial and mail.seat in match.waiting_for:
        game.deadline, game.stage = max(game.deadline or 0, full_deadline(match)), Stage.FRESH
        if not_before > game.deadline:
            _postpone(match, not_before)
            game.deadline = not_before


def end_wait_for_address(match: Match, seat: str) -> None:
    """Takes back the time that a refused report earned, now that the seat can be reached."""
    if sooner := _deadline_once_all_are_reached(match):
        match.game.deadline, match.game.stage = sooner, Stage.FRESH
        _tell_of_earlier_deadline(match, sooner, "an address to be mended", but=match.player(seat))


def start_if_stopped(match: Match, writer: Person) -> None:
    """A mail that is set aside stops the clock, until no other awaited player has one."""
    game, store = match.game, match.store
    if game.phase is Phase.RUNNING and game.timing.length and game.deadline is None:
        stuck = (store.person_at(arrival.sender) for arrival in store.inbox.all(state=Handling.FAILED))
        awaited = {match.places[seat].person for seat in match.waiting_for}
        if awaited and not any(person and person.id in awaited - {writer.id} for person in stuck):
            game.deadline = full_deadline(match)


def end_absence(match: Match, away_until: int, but: Person | None) -> None:
    """Takes back a deadline that was set by an absence, if the game no longer waits for that."""
    game = match.game
    if not match.waiting_for or game.deadline != next_deadline(game.timing, away_until):
        return
    if fair := _take_back_postponement(match):
        _tell_of_earlier_deadline(match, fair, "an absence", but)


def keep_time(match: Match, read_until: int) -> None:
    """Takes the next step against those who are late. All mail that arrived by `read_until` has been read."""
    game, late = match.game, match.waiting_for
    if game.phase is not Phase.RUNNING or game.deadline is None or not late or not all_told(match):
        return
    if read_until < game.deadline:
        if game.stage is Stage.FRESH and read_until >= game.deadline - reminder_lead(game.timing):
            game.stage = Stage.REMINDED
            _nudge(match, "Reminder", "The deadline is near, and your orders are not in yet.")
    elif game.stage is not Stage.GRACE and (game.timing.grace or game.timing.policy is Policy.WAIT):
        _begin_grace(match, late)
    elif game.timing.policy is not Policy.WAIT:
        for seat in late:
            _default(match, seat)


def cover(match: Match, seat: str) -> None:
    """The draft's valid lines stand, and the game's policy covers the rest."""
    if match.game.suspension:
        questions.silence(match.game.suspension, seat)
        return
    match.lapse_offers(seat)
    draft = match.drafts[seat] = match.draft(seat)
    passes = match.game.timing.policy is Policy.PASS and not match.places[seat].autopilot
    draft.rest = draft.rest or (PASS if passes else CARETAKER)
    drop_unread(draft)  # A guess is never played without his word.
    match.trial(seat).assess(draft)
    draft.illegal, draft.submitted, draft.covered = (), True, True


def forgive_outage(match: Match, gap: int) -> None:
    """After `gap` seconds out of touch everyone has as long again, up to a whole period. Below 0, time ran back."""
    game = match.game
    assert game.deadline is not None
    fair = on_schedule(game.timing, match.desk.now, min(gap, game.timing.length))
    if gap < 0:
        reason = "The host's clock was set back, so the deadline was set afresh."
        _move(match, full_deadline(match), reason, tell_at=match.desk.now + _FOR_THE_CLOCK_TO_SETTLE)
    elif game.deadline < fair and not (game.stage is Stage.GRACE and game.timing.policy is Policy.WAIT):
        reason = f"The host was out of touch for {in_words(gap)}, so the deadline was put back."
        match.note(reason)
        _move(match, fair, reason)


def all_told(match: Match) -> bool:
    outbox, name, late = match.store.outbox, match.game.name, match.waiting_for
    return not any(
        outbox.count(game=name, seat=seat, state=Delivery.QUEUED, purpose=purpose)
        for seat in late
        for purpose in _PROMPTS
    ) and all(
        (last := outbox.last(game=name, seat=seat, purpose=Purpose.REPORT)) and _is_past_trying(last) for seat in late
    )


def _is_past_trying(report: Mail) -> bool:
    return report.state is Delivery.SENT or (report.state is Delivery.FAILED and report.refused)


def _periods(match: Match, report: Mail) -> int:
    alike = {"game": report.game, "seat": report.seat, "serial": report.serial}
    return match.store.outbox.count(**alike, purpose=Purpose.REPORT, state=Delivery.SENT)


def _postpone(match: Match, until: int) -> None:
    game, now = match.game, match.desk.now
    before = game.postponed
    if before and now < before.until:
        game.postponed = replace(before, until=max(until, before.until))
    elif game.deadline:
        game.postponed = Postponement(now, until, game.deadline, game.stage)


def _take_back_postponement(match: Match) -> int | None:
    """Gives the deadline if it is now earlier: the old one, or as long again as the postponement lasted."""
    game, now, before = match.game, match.desk.now, match.game.postponed
    fair = full_deadline(match)
    if before and not any(person.away_until > now for seat in match.waiting_for if (person := match.player(seat))):
        fair = max(before.deadline, on_schedule(game.timing, now, min(now - before.since, game.timing.length)))
        game.postponed = None
    if game.deadline is None or fair >= game.deadline:
        return None
    game.deadline, game.stage = fair, before.stage if before and fair == before.deadline else Stage.FRESH
    return fair


def _deadline_once_all_are_reached(match: Match) -> int | None:
    """None unless the game waits for a dead address that no awaited player has any more."""
    game, wait = match.game, match.game.postponed
    if not wait or wait.until != game.deadline or not match.waiting_for:
        return None
    if any(person.bounced for seat in match.waiting_for if (person := match.player(seat))):
        return None
    sooner = max(wait.deadline, full_deadline(match))
    return sooner if sooner < wait.until else None


def _tell_of_earlier_deadline(match: Match, deadline: int, cause: str, but: Person | None) -> None:
    for seat in match.waiting_for:
        if (person := match.player(seat)) and not (but and person.id == but.id):
            due = shown(deadline, person.zone or match.game.timing.zone)
            post.tell(match, person, seat, notice=f"The game no longer waits for {cause}. Its deadline is {due}.")


def _move(match: Match, deadline: int, reason: str, tell_at: int = 0) -> None:
    game = match.game
    game.deadline, game.stage, game.postponed = deadline, Stage.FRESH, None
    if match.has_rules:
        _nudge(match, "A new deadline", reason, tell_at)


def _nudge(match: Match, title: str, notice: str, tell_at: int = 0) -> None:
    for seat in match.waiting_for:
        if (person := match.player(seat)) and not match.places[seat].autopilot:
            letter = Letter(subject=f"{title}: {reporting.title(match)}", title=title, notices=(notice,))
            send_prompted(match, person, seat, Purpose.NOTICE, letter, folds=True, next_try=tell_at)


def _begin_grace(match: Match, late: list[str]) -> None:
    game = match.game
    game.stage = Stage.GRACE
    notice = f"The deadline has passed without orders from {listed(map(match.who, late))}."
    if game.timing.policy is not Policy.WAIT:
        game.deadline = on_schedule(replace(game.timing, at=None), match.desk.now, game.timing.grace)
        notice += f" There is a grace of {in_words(game.deadline - match.desk.now)}."
    _nudge(match, "Late", notice)
    late_people = {match.places[seat].person for seat in late}
    for person, seat in match.readers():
        if seat and person.id not in late_people and match.attended(seat):
            post.tell(match, person, seat, notice=notice)


def _default(match: Match, seat: str) -> None:
    place, person = match.places[seat], match.player(seat)
    wrote = match.draft(seat).submitted and not match.game.suspension
    cover(match, seat)
    if place.autopilot or not person:
        return
    place.misses += not wrote
    match.note(f"{match.who(seat)} missed the deadline.")
    post.tell(
        match, person, seat, notice="You missed the deadline, so the turn went on without the rest of your orders."
    )
    if place.misses >= match.desk.house.misses_allowed:
        place.autopilot = True
        missed = counted(place.misses, "missed deadline")
        text = f"After {missed}, the computer plays for {match.who(seat)}, until a mail comes."
        post.announce(match, text)
        post.tell_of_lost_seat(match, text)

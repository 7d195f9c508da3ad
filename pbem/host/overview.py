"""What the moderator is shown of the host, a game, a turn and a mail."""

import calendar
from collections.abc import Iterator
from typing import Any

from pbem.engine.turn import digest
from pbem.host import damage
from pbem.host.home import Home
from pbem.host.listening import presence
from pbem.host.steps import alarm, telling
from pbem.kit.text import counted, listed
from pbem.referee.games import shares, stoppages
from pbem.referee.games.match import Match
from pbem.referee.games.timing import in_words, shown
from pbem.referee.incoming.received import NOT_READ
from pbem.referee.play.clock import all_told
from pbem.referee.play.results import ending_of
from pbem.store.records import DAY, Arrival, Delivery, Game, Handling, Phase, Place, Stage, Turn

_MOST_LISTED = 20


def game_facts(match: Match) -> dict[str, Any]:
    game = match.game
    return {
        "turn": game.turn,
        "over": game.phase is Phase.OVER,
        "waiting_for": match.waiting_for,
        "digest": "" if game.phase is Phase.FORMING else digest(match.head.position),
        "name": game.name,
        "ruleset": game.ruleset,
        "label": game.status.label,
        "phase": game.phase.value,
        "deadline": game.deadline,
        "winner": game.outcome.winner if game.outcome else None,
        "ending": ending_of(game),
        "players": {seat: _player(match, place) for seat, place in match.places.items()},
        "scores": game.status.scores,
        "tournament": game.tournament or None,
    }


def _player(match: Match, place: Place) -> str:
    """As `pbem new` names him."""
    person = match.store.people.get(place.person)
    return person.address if person else "computer" if place.accepted else "open"


def host_facts(home: Home) -> dict[str, Any]:
    store, names = home.store, home.store.games.names()
    return {
        "games": [game_facts(Match.read(home.desk(), name)) for name in names if not stoppages.is_damaged(store, name)],
        "stoppages": [
            {"number": each.id, "trouble": each.trouble.value, "since": each.began, "text": each.text}
            for each in stoppages.standing(home.desk())
        ],
        "alarm": alarm.sounding(home) or None,
        "held_mail": len(_unconfirmed(home)),
        "failed_mail": store.inbox.count(state=Handling.FAILED) + store.outbox.count(state=Delivery.FAILED),
        "queued_mail": store.outbox.count(state=Delivery.QUEUED),
        "last_good_tick": store.facts.time("good tick") or None,
        "listening": bool(presence.listener_of(home)),
    }


def game_line(match: Match) -> str:
    """It needs no rules, which may be what is broken."""
    game = match.game
    text = f"{game.name} ({game.ruleset}), {counted(game.turn, 'turn')} played: "
    if game.outcome:
        return f"{text}over. {game.outcome.text}"
    text += f"{game.status.label}."
    if game.phase in (Phase.PAUSED, Phase.HELD):
        ends = f" until {shown(game.paused_until, game.timing.zone)}" if game.paused_until else ""
        return f"{text} {game.phase.upper()}{ends}. {game.waits_for_moderator}".strip()
    if game.phase is Phase.FORMING:
        seats = (f"{seat} to {'accept' if match.places[seat].person else 'be taken'}" for seat in match.waiting_for)
        return f"{text} Waiting for {listed(seats)}."
    if not match.waiting_for:
        return f"{text} The next tick plays on."
    if not all_told(match):
        return f"{text} Waiting for {listed(match.waiting_for)}; the clock is stopped until their mail has gone out."
    until = f" until {shown(game.deadline, game.timing.zone)}" if game.deadline else "; no deadline is running"
    text += f" Waiting for {listed(match.waiting_for)}{until}{' (LATE)' if game.stage is Stage.GRACE else ''}."
    return " ".join((text, *_why_far_off(match)))


def _why_far_off(match: Match) -> Iterator[str]:
    game = match.game
    for seat in match.waiting_for if game.deadline else ():
        person = match.player(seat)
        if person and person.away_until > match.desk.now:
            yield f"The deadline waits for {person.called}, away until {shown(person.away_until, game.timing.zone)}."
        elif person and person.bounced and game.postponed:
            yield f"The deadline waits for the address of {seat} to be mended."
    if game.deadline and game.extended:
        yield "The deadline was extended."


def settings_in_words(game: Game) -> dict[str, str]:
    """By the options of `pbem set`."""
    timing = game.timing
    return {
        "deadline": in_words(timing.length) if timing.length else "none",
        "at": "any" if timing.at is None else f"{timing.at // 60:02}:{timing.at % 60:02}",
        "days": ",".join(calendar.day_abbr[day].lower() for day in timing.weekdays) or "any",
        "zone": timing.zone,
        "grace": in_words(timing.grace) if timing.grace else "none",
        "missed": timing.policy.value,
        "listed": "yes" if game.listed else "no",
    }


def game_lines(match: Match) -> Iterator[str]:
    game = match.game
    yield game_line(match)
    for seat, place in match.places.items():
        person = match.store.people.get(place.person)
        marks = {
            "not accepted": not place.accepted,
            "resigned": place.resigned,
            "played by the computer until he writes": place.autopilot,
            "orders are in": seat in match.drafts and match.drafts[seat].ready,
            "orders have errors": seat in match.drafts and match.drafts[seat].faults,
            counted(place.misses, "miss", "misses"): place.misses,
        }
        if person:
            marks[f"away until {shown(person.away_until, game.timing.zone)}"] = person.away_until > match.desk.now
            marks["mail bounces"] = bool(person.bounced)
        who = f"{person.called} <{person.address}>" if person else "computer" if place.accepted else "open"
        yield f"  {seat}: {', '.join((who, *(mark for mark, holds in marks.items() if holds)))}"
    yield from _changes_of_hands(match)
    for stoppage in stoppages.standing(match.desk):
        if stoppages.holds_up(match.desk, stoppage, game.name):
            yield f"  {telling.line(stoppage, game.timing.zone)}"
    for note in match.store.log.all(game=game.name)[-5:]:
        yield f"  {shown(note.at, game.timing.zone)}: {note.text}"


def _changes_of_hands(match: Match) -> Iterator[str]:
    for seat in match.places:
        tenures = match.store.club.tenures.all(game=match.game.name, seat=seat)
        for tenure in tenures if len(tenures) > 1 else ():
            person, since = match.store.people.get(tenure.person), shown(tenure.since, match.game.timing.zone)
            yield f"  {seat} from turn {tenure.turn + 1}, {since}: {person.address if person else 'computer'}"


def host_lines(home: Home) -> Iterator[str]:
    store, zone = home.store, home.house.timing.zone
    names = store.games.names()
    for name in names:
        if stoppages.is_damaged(store, name):
            yield f"{name}: DAMAGED. {damage.advice(home, name)}"
        else:
            yield game_line(Match.read(home.desk(), name))
    if not names:
        yield "There are no games. Start one with: pbem new"
    for arrival in (*_unconfirmed(home), *store.inbox.latest(_MOST_LISTED, state=Handling.FAILED)):
        yield arrival_line(arrival, zone)
    for mail in store.outbox.latest(_MOST_LISTED, state=Delivery.FAILED):
        if not mail.refused:
            yield f"FAILED: a mail to {mail.to}: {mail.error} To try again: pbem retry"
        elif stoppages.is_dead_and_needed(home.desk(), mail.to):  # Its stoppage gives the cure.
            yield f"FAILED: a mail to {mail.to}: {mail.error}"
    for person in store.people.all():
        if person.bounced and stoppages.is_dead_and_needed(home.desk(), person.address):
            yield f"BOUNCES: {person.address}: {person.bounced}"
    yield from (f"LIMIT reached today by {line}." for line in shares.reached_today(home.desk()))
    if queued := store.outbox.count(state=Delivery.QUEUED):
        yield f"In the outbox: {counted(queued, 'mail')}."
    yield from stoppage_lines(home)
    yield presence.in_words(home)
    last = store.facts.time("good tick")
    yield f"Last good tick: {f'{shown(last, zone)}, {in_words(max(0, home.now() - last))} ago' if last else 'none'}."


def stoppage_lines(home: Home) -> list[str]:
    lines = [f"The last tick FAILED: {failure}"] if (failure := alarm.sounding(home)) else []
    return lines + [telling.line(each, home.house.timing.zone) for each in stoppages.standing(home.desk())]


def _unconfirmed(home: Home) -> list[Arrival]:
    """A mail that nobody has confirmed in a fortnight is no longer news."""
    waiting = home.store.inbox.latest(_MOST_LISTED, state=Handling.UNCONFIRMED)
    return [arrival for arrival in waiting if arrival.arrived > home.now() - 14 * DAY]


def arrival_line(arrival: Arrival, zone: str) -> str:
    came = f"mail {arrival.id} from {arrival.sender or 'nobody'}, {shown(arrival.arrived, zone)}"
    state = "REFUSED" if arrival.remark.startswith(NOT_READ) else arrival.state.upper()
    return f"{state}: {came}{f': {arrival.remark}' if arrival.remark else ''}"


def turn_lines(match: Match, turn: Turn) -> Iterator[str]:
    from pbem.referee.outgoing.reporting import earlier_page
    from pbem.reports.letters import page_text

    yield f"{turn.game}, turn {turn.number}: {turn.label}. Played {shown(turn.played, match.game.timing.zone)}."
    if superseded := match.store.turns.count(game=turn.game, superseded=True, number=turn.number):
        yield f"It takes the place of {counted(superseded, 'superseded version')}."
    for seat, sheet in turn.play.sheets.items():
        if sheet.lines:
            yield "\n  ".join((f"\nOrders of {seat}:", *sheet.lines))
    yield f"\n{page_text(earlier_page(match, turn, None))}"

"""Setting a tournament up, entering it and leaving it. `rounds` runs it."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from pbem.kit.registry import find_ruleset
from pbem.kit.setups import make_setup
from pbem.kit.text import listed
from pbem.referee.club import members
from pbem.referee.club.scoring import Scoring
from pbem.referee.games.desk import Desk, Refusal, WrongCall
from pbem.referee.games.people import name_notice
from pbem.referee.games.sitting import Sitting
from pbem.referee.games.timing import shown
from pbem.referee.outgoing import post
from pbem.store.club import Format, Tournament
from pbem.store.letter import Button, Letter
from pbem.store.records import DAY, Pending, Person, Policy, Purpose, Timing

USUAL_ENTRIES = 7 * DAY
FEWEST_ENTRANTS = 2


def find(desk: Desk, name: str) -> Tournament:
    tournaments = desk.store.club.tournaments
    if tournament := tournaments.get(name.lower()):
        return tournament
    names = listed(each.name for each in tournaments.latest(20))
    raise Refusal(f'There is no tournament "{name}". This club has {names or "none"}.')


def create(
    desk: Desk,
    name: str,
    ruleset: str,
    format: Format,
    options: Mapping[str, str],
    timing: Timing,
    players: Sequence[Person],
    entries: int | None = None,
    seed: str | None = None,
) -> Tournament:
    """`entries` is how long members may enter. By default they may only if too few players are given."""
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,23}", name.lower()):
        raise WrongCall(f'A tournament can\'t be called "{name}". Use up to 24 letters, digits and hyphens.')
    if desk.store.club.tournaments.get(name.lower()):
        raise Refusal(f"There is a tournament called {name.lower()} already. Choose another name.")
    if not timing.length:
        raise WrongCall("Without deadlines one player could stop a tournament for good. Add one, like --deadline 3d.")
    if entries is None:
        entries = 0 if len(players) >= FEWEST_ENTRANTS else USUAL_ENTRIES
    tournament = Tournament(
        name=name.lower(),
        ruleset=ruleset,
        setup=_two_sided_setup(desk, ruleset, options),
        format=format,
        timing=replace(timing, policy=Policy.COMPUTER) if timing.policy is Policy.WAIT else timing,
        seed=seed,
        starts=desk.now + entries,
    )
    for person in players:
        members.add(desk, person.address)
        enter(desk, tournament, person)
    _save(desk, tournament)
    if entries:
        _call_for_entries(desk, tournament)
    return tournament


def enter(desk: Desk, tournament: Tournament, person: Person) -> None:
    if person.id in tournament.entrants:
        raise Refusal(f"{person.called} is entered in {tournament.name} already.")
    if tournament.rounds:
        raise Refusal(f"{tournament.name} has begun, and takes no more entries.")
    if not members.is_member(desk, person):
        raise Refusal('Only members may enter. To ask to become one, reply "join".')
    tournament.entrants += (person.id,)
    _save(desk, tournament)


def withdraw(desk: Desk, tournament: Tournament, person: Person) -> str:
    """Says what comes of his games, which the tick forfeits."""
    name = tournament.name
    if person.id not in tournament.entrants or person.id in tournament.withdrawn:
        raise Refusal(f"{person.called} is not playing in {name}.")
    if tournament.over:
        raise Refusal(f"{name} is over, and its results stand.")
    if tournament.rounds:
        tournament.withdrawn += (person.id,)
    else:
        tournament.entrants = tuple(id for id in tournament.entrants if id != person.id)
    _save(desk, tournament)
    return "Finished games stand, and the rest are forfeited." if tournament.rounds else ""


def close_entries(desk: Desk, tournament: Tournament) -> None:
    if tournament.rounds:
        raise Refusal(f"{tournament.name} has begun already. See: pbem standings {tournament.name}")
    if len(tournament.entrants) < FEWEST_ENTRANTS:
        raise Refusal(f"{tournament.name} needs two players. Add them with: pbem tournament enter")
    tournament.starts = desk.now
    _save(desk, tournament)


def cancel(desk: Sitting, tournament: Tournament, reason: str) -> None:
    """Its games stay, as friendly ones."""
    for game in desk.store.games.all(tournament=tournament.name):
        desk.open(game.name).game.tournament = ""
    desk.store.club.tournaments.delete(name=tournament.name)
    desk.store.club.wake()
    title = f"{tournament.name} is called off"
    text = post.because("The tournament is called off, and any of its games in play go on as friendly ones.", reason)
    for id in () if tournament.over else tournament.entrants:
        if person := desk.store.people.get(id):
            post.send(desk, person, Purpose.CLUB, Letter(subject=title, title=title, notices=(text,)))


def _two_sided_setup(desk: Desk, ruleset: str, options: Mapping[str, str]) -> str:
    spec = find_ruleset(ruleset).spec
    first_of_each_side = {seat.side: seat.id for seat in reversed(spec.seats)}
    seats = [seat.id for seat in spec.seats if seat.id in first_of_each_side.values()][:2]
    if len(seats) < 2 or spec.fewest_seats > 2:
        raise WrongCall(f"{spec.title} can't be played by one against another, so it can have no tournament.")
    setup = desk.store.keep_setup(make_setup(spec, seats, options))
    desk.store.ruleset(ruleset, setup)  # A bad set-up must be refused now, and not by the tick.
    return setup


def _call_for_entries(desk: Desk, tournament: Tournament) -> None:
    table, name = Scoring(desk, tournament).table(), tournament.name
    for person in members.roster(desk):
        closing = shown(tournament.starts, person.zone or tournament.timing.zone)
        title = f"Entries are open for {name}"
        letter = Letter(subject=title, title=title, notices=(table.about, *table.rules, name_notice(person)))
        if person.id in tournament.entrants:
            letter.call = f'You are entered, and it begins on {closing}. To stay out, reply "withdraw from {name}".'
        else:
            letter.call = f'To play, reply "yes" or "enter {name}" by {closing}.'
            letter.buttons = (Button(f"enter {name}", f"enter {name}"),)
        if not person.bounced:
            post.send(desk, person, Purpose.CLUB, letter, pending=Pending(tournament=name))


def _save(desk: Desk, tournament: Tournament) -> None:
    desk.store.club.tournaments.put(tournament)
    desk.store.club.wake()

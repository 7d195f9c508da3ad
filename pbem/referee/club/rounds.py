"""Runs a tournament: forfeits, each new round, and the table by mail. Every step may safely be taken again."""

import itertools

from pbem.engine import Outcome
from pbem.engine.turn import digest, save
from pbem.kit.text import listed
from pbem.referee.club import holiday, pairing, standings, tournaments
from pbem.referee.club.scoring import Scoring, seatings
from pbem.referee.games.desk import Desk
from pbem.referee.games.match import Match
from pbem.referee.games.sitting import Sitting
from pbem.referee.outgoing import post
from pbem.referee.outgoing.prompts import section
from pbem.referee.play import lifecycle, lobby, results
from pbem.store.club import Format, Pairing, Tournament
from pbem.store.letter import Letter
from pbem.store.records import Ending, Phase, Purpose

_MOST_ROWS_MAILED = 32


def run(desk: Sitting, tournament: Tournament) -> None:
    if not tournament.rounds and desk.now < tournament.starts:
        return
    if len(tournament.entrants) < tournaments.FEWEST_ENTRANTS:
        tournaments.cancel(desk, tournament, "too few entered")
        post.tell_moderator(desk, f"{tournament.name} is called off", "Fewer than two players entered.")
        return
    _forfeit_games(desk, tournament)
    scoring = Scoring(desk, tournament)
    if scoring.unfinished:
        return
    _withdraw_the_missing(desk, scoring)
    if tournament.over:
        if tournament.told != _fingerprint(scoring):
            _mail_table(scoring, "the corrected table")
    elif not holiday.is_on(desk):
        _go_on(desk, tournament)
    desk.store.club.tournaments.put(tournament)


def _go_on(desk: Sitting, tournament: Tournament) -> None:
    """Past any round that has only byes and walkovers."""
    while len(tournament.rounds) < pairing.number_of_rounds(tournament.format, len(tournament.entrants)):
        _begin_round(desk, tournament)
        if any(each.games for each in tournament.rounds[-1]):
            _mail_table(Scoring(desk, tournament), f"round {len(tournament.rounds)}")
            return
    tournament.over = True
    _mail_table(Scoring(desk, tournament), "the final table")


def _forfeit_games(desk: Sitting, tournament: Tournament) -> None:
    unfinished = Scoring(desk, tournament).unfinished
    for each in itertools.chain(*tournament.rounds):
        for name, entrants in seatings(each).items():
            if name in unfinished:
                match = desk.open(name)
                seats = dict(zip(match.places, entrants, strict=True))
                if withdrawn := [seat for seat, entrant in seats.items() if entrant in tournament.withdrawn]:
                    _forfeit(match, withdrawn, "withdrawing from the tournament")
                elif absent := [seat for seat, place in match.places.items() if place.autopilot]:
                    _forfeit(match, absent, "absence")


def _forfeit(match: Match, seats: list[str], cause: str) -> None:
    if match.game.phase is Phase.HELD or not match.has_rules:
        return
    text = f"{listed(map(match.who, seats))} forfeited by {cause}."
    winner = next((seat for seat in match.places if seat not in seats), None)
    side = match.ruleset.spec.seat(winner).side if winner else None
    lifecycle.end(match, Outcome(side, f"{text} {match.who(winner)} wins." if winner else text), Ending.FORFEIT)
    # Should the moderator undo the ending, it must not come straight back.
    for place in match.places.values():
        place.autopilot, place.misses = False, 0
    results.keep_up(match)


def _withdraw_the_missing(desk: Desk, scoring: Scoring) -> None:
    tournament = scoring.tournament
    if tournament.over:
        return
    missing = [id for id in tournament.entrants if (person := desk.store.people.get(id)) and person.stopped]
    for each in tournament.rounds[-1] if tournament.rounds else ():
        missing += [id for id in (each.first, each.second) if id and scoring.forfeited_both(each, id)]
    tournament.withdrawn = tuple(dict.fromkeys((*tournament.withdrawn, *missing)))


def _begin_round(desk: Sitting, tournament: Tournament) -> None:
    if tournament.format is Format.ROUND_ROBIN:
        pairs = pairing.round_robin(tournament.entrants, len(tournament.rounds))
    elif not tournament.rounds:
        pairs = pairing.bracket(tournament.entrants)
    else:
        pairs = pairing.paired(list(map(Scoring(desk, tournament).goes_through, tournament.rounds[-1])))
    pairings = []
    for board, (first, second) in enumerate(pairs, 1):
        absent = tuple(id for id in (first, second) if id and id in tournament.withdrawn)
        if second is None or absent:
            pairings.append(Pairing(first, second, absent=absent))
        else:
            stem = f"{tournament.name}-{len(tournament.rounds) + 1}-{board}"
            games = (
                _start_game(desk, tournament, f"{stem}a", first, second),
                _start_game(desk, tournament, f"{stem}b", second, first),
            )
            pairings.append(Pairing(first, second, games))
    tournament.rounds += (tuple(pairings),)


def _start_game(desk: Sitting, tournament: Tournament, name: str, *entrants: int) -> str:
    name = lobby.free_name(desk, name) if desk.store.games.count(name=name) else name
    setup = desk.store.setup(tournament.setup)
    players = {seat: desk.store.people.get(id) for seat, id in zip(setup.seats, entrants, strict=True)}
    seed = None if tournament.seed is None else f"{tournament.seed}/{name}"
    match = lobby.create(desk, tournament.ruleset, name, setup, players, tournament.timing, seed=seed)
    match.game.tournament = tournament.name
    return name


def _fingerprint(scoring: Scoring) -> str:
    return digest(save([(row.person, row.won, row.drawn, row.margin) for row in scoring.rows()]))


def _mail_table(scoring: Scoring, occasion: str) -> None:
    desk, tournament, table = scoring.desk, scoring.tournament, scoring.table()
    tournament.told = _fingerprint(scoring)
    title = f"{tournament.name}: {occasion}"
    is_first = len(tournament.rounds) == 1 and not tournament.over
    moderator = desk.store.person_at(desk.house.moderator)
    for id in tournament.entrants:
        person = desk.store.people.get(id)
        if not person or (id in tournament.withdrawn and not tournament.over):
            continue
        rows = [row for at, row in enumerate(table.rows) if at < _MOST_ROWS_MAILED or row.person == id]
        his = [each for each in tournament.rounds[-1] if id in (each.first, each.second) and not tournament.over]
        letter = Letter(subject=title, title=title, notices=table.story)
        letter.sections = (
            *section("Your pairing", (scoring.fixture(each).text for each in his)),
            standings.table("The table", rows, of_tournament=True),
            *section("The rules", table.rules if is_first else ()),
        )
        if games := [game for each in his for game in each.games]:
            letter.call = f"Your games are {listed(games)}. Each has its own mail: reply to that to play."
        post.send(desk, person, Purpose.CLUB, letter)
    if desk.house.moderator and not (moderator and moderator.id in tournament.entrants):
        whole = standings.table("The table", table.rows[:_MOST_ROWS_MAILED], of_tournament=True)
        post.write_to_moderator(
            desk, Letter(subject=f"[pbem] {title}", title=title, notices=table.story, sections=(whole,))
        )

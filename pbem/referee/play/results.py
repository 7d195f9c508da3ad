"""Keeps the record of who held each seat, and of how each game ended. It follows the game whenever that is saved."""

from collections import Counter

from pbem.referee.games.match import Match
from pbem.store.club import Fate, Finish, Result, Tenure
from pbem.store.records import Ending, Game, Phase, Place


def keep_up(match: Match) -> None:
    game, club = match.game, match.store.club
    if game.phase is Phase.FORMING:
        return
    _record_tenures(match)
    before = club.results.get(game.name)
    result = _result(match, before) if game.outcome else None
    if result != before:
        club.results.delete(game=game.name)
        if result:
            club.results.put(result)
        club.wake()
    elif game.tournament and not result and any(place.autopilot for place in match.places.values()):
        club.wake()


def ending_of(game: Game) -> Ending | None:
    if not game.outcome:
        return None
    if game.outcome == game.status.outcome:
        return Ending.RULES
    if game.ending:
        return game.ending
    # The first release kept only its own words for an ending.
    if game.outcome.text.startswith("The moderator ended the game"):
        return Ending.MODERATOR
    return Ending.RESIGNATION if game.outcome.text.endswith("resigned.") else Ending.AGREEMENT


def _record_tenures(match: Match) -> None:
    game, tenures = match.game, match.store.club.tenures
    known = tenures.all(game=game.name) or [tenures.put(tenure) for tenure in _tenures_from_reports(match)]
    latest = {tenure.seat: tenure for tenure in known}
    for seat, place in match.places.items():
        holder = None if place.resigned else place.person
        if seat not in latest or latest[seat].person != holder:
            # With no earlier holder on record, he is taken to have had the seat from the start.
            since, turn = (match.desk.now, game.turn) if seat in latest else (_start(match), 0)
            tenures.put(Tenure(game=game.name, seat=seat, person=holder, since=since, turn=turn))


def _start(match: Match) -> int:
    return match.game.created if match.game.turn else match.desk.now


def _tenures_from_reports(match: Match) -> list[Tenure]:
    """A game that is older than these records still shows, by its reports, who had each seat."""
    store, name, found = match.store, match.game.name, list[Tenure]()
    for seat, place in match.places.items():
        reports = store.outbox.reported_to(name, seat)
        for at, (person, written) in enumerate(reports):
            if at == 0 or person != reports[at - 1][0]:
                turn = store.turns.played_by(name, written) if at else 0
                found.append(Tenure(game=name, seat=seat, person=person, since=written, turn=turn))
        if reports and (place.person is None or place.resigned):
            last = reports[-1][1]
            found.append(Tenure(game=name, seat=seat, person=None, since=last, turn=store.turns.played_by(name, last)))
    return found


def _result(match: Match, before: Result | None) -> Result:
    game, ending = match.game, ending_of(match.game)
    assert game.outcome and ending
    sides = _sides(match, before)
    finishes = tuple(_finish(match, place, sides) for place in match.places.values())
    people = {finish.person for finish in finishes}
    are_allies = len(set(sides.values())) == 1
    is_abandoned = game.outcome.winner is None and ending in (Ending.MODERATOR, Ending.FORFEIT)
    is_contest = not are_allies and None not in people and len(people) == len(finishes)
    return Result(
        game=game.name,
        title=before.title if before else match.title,
        # A corrected result keeps its place among the others, by which ratings are worked out.
        ended=before.ended if before else _ended(match, ending),
        ending=ending,
        finishes=finishes,
        rated=is_contest and not is_abandoned and not game.predictable,
        for_the_roll=are_allies and not game.predictable and set(sides) <= set(game.status.scores),
        listed=game.listed,
    )


def _finish(match: Match, place: Place, sides: dict[str, str]) -> Finish:
    game, seat = match.game, place.seat
    fate, points = _fate(game, place, sides[seat]), _points(game, seat, sides)
    return Finish(seat, sides[seat], _credited(match, place), fate, points, place.strength)


def _sides(match: Match, before: Result | None) -> dict[str, str]:
    if match.has_rules:
        return {seat: match.ruleset.spec.seat(seat).side for seat in match.places}
    return {finish.seat: finish.side for finish in before.finishes} if before else {seat: seat for seat in match.places}


def _credited(match: Match, place: Place) -> int | None:
    """Nobody sheds a defeat, or gains a victory, by a change of hands near the end."""
    last_turn, tenures = match.game.turn, match.store.club.tenures.all(game=place.game, seat=place.seat)
    ends = [*(tenure.turn for tenure in tenures[1:]), last_turn]
    turns_held = Counter[int | None]()
    for tenure, end in reversed(list(zip(tenures, ends, strict=True))):
        turns_held[tenure.person] += max(0, min(end, last_turn) - tenure.turn)
    return place.person if place.resigned else turns_held.most_common(1)[0][0]


def _fate(game: Game, place: Place, side: str) -> Fate:
    assert game.outcome
    if game.outcome.winner == side and not place.resigned:
        return Fate.WON
    if game.outcome.winner or place.resigned or ending_of(game) is Ending.FORFEIT:
        return Fate.LOST
    return Fate.DRAWN


def _points(game: Game, seat: str, sides: dict[str, str]) -> float:
    """In a game that keeps no score, the losses of the other sides."""
    scores, side = game.status.scores, sides[seat]
    if scores:
        return scores.get(seat, scores.get(side, 0))
    return sum(lost for loser, lost in game.status.losses.items() if sides.get(loser, loser) != side)


def _ended(match: Match, ending: Ending) -> int:
    game = match.game
    assert game.outcome
    note = None if ending is Ending.RULES else match.store.log.last(game=game.name, text=game.outcome.text)
    return note.at if note else match.store.turns.last_played(game.name) or match.desk.now

"""The club's table, each player's record and the rolls of best captains, all from the results."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from pbem.engine import Item, Section
from pbem.referee.games.desk import Desk
from pbem.referee.games.timing import day_shown
from pbem.store.club import Finish, Membership, Result
from pbem.store.standings import Honour, Outing, Row, Standings

_ROLL_LENGTH = 10
_NAME_WIDTH = 14


def work_out(desk: Desk) -> Standings:
    """It has a row for every member, and for everyone else who has finished a game."""
    from pbem.referee.club.ratings import Ratings  # Slow to import, and most mail has no use for it.

    club = desk.store.club
    names = {person.id: person.called for person in desk.store.people.all()}
    members = club.members.all(state=Membership.MEMBER)
    rows = {member.person: Row(person=member.person, name=names[member.person]) for member in members}
    ratings, outings = Ratings(), defaultdict[int, list[Outing]](list)
    results = sorted(club.results.all(), key=lambda result: (result.ended, result.game))
    for result in results:
        if result.rated:
            ratings.add(result)
        for person, finish in _finishes(result).items():
            row = rows.get(person) or rows.setdefault(person, Row(person=person, name=names[person]))
            row.count(finish.fate)
            row.rating = ratings.of(person)
            outings[person].append(_outing(result, finish, names, row.rating))
    in_order = ranked(rows.values(), lambda row: (row.rating is not None, row.rating or 0, row.score, row.played > 0))
    return Standings(in_order, dict(outings), _rolls(results, names))


def ranked(rows: Iterable[Row], merit: Callable[[Row], tuple[float, ...]]) -> list[Row]:
    """Equals share a rank, and keep their order."""
    in_order = sorted(rows, key=merit, reverse=True)
    for at, row in enumerate(in_order):
        is_level = at > 0 and merit(row) == merit(in_order[at - 1])
        row.rank = in_order[at - 1].rank if is_level else at + 1
    return in_order


def _finishes(result: Result) -> dict[int, Finish]:
    """One for each person, however many seats he had. A game against himself is not counted."""
    finishes = {finish.person: finish for finish in result.finishes if finish.person}
    on_both_sides = {each.person for each in result.finishes if each.person and each.side != finishes[each.person].side}
    return {person: finish for person, finish in finishes.items() if person not in on_both_sides}


def _outing(result: Result, finish: Finish, names: dict[int, str], rating: int | None) -> Outing:
    rivals = (other for other in result.finishes if other.side != finish.side)
    return Outing(
        game=result.game,
        listed=result.listed,
        title=result.title,
        ended=result.ended,
        ending=result.ending,
        seat=finish.seat,
        fate=finish.fate,
        opponents=tuple(names[rival.person] if rival.person else f"the {rival.strength}" for rival in rivals),
        rating=rating if result.rated else None,
    )


def _rolls(results: list[Result], names: dict[int, str]) -> dict[str, list[Honour]]:
    """Each captain's best score. Of two that are equal, the earlier stands higher."""
    scores = [
        (result.title, Honour(finish.person, names[finish.person], finish.points))
        for result in results
        if result.for_the_roll
        for finish in result.finishes
        if finish.person and finish.points > 0
    ]
    best = defaultdict[str, dict[int, Honour]](dict)
    for title, honour in sorted(scores, key=lambda score: -score[1].points):
        best[title].setdefault(honour.person, honour)
    return {title: list(roll.values())[:_ROLL_LENGTH] for title, roll in best.items()}


def table(title: str, rows: Iterable[Row], *, of_tournament: bool) -> Section:
    """Narrow enough for a phone."""

    def cells(row: Row) -> tuple[str, ...]:
        name = row.name if len(row.name) <= _NAME_WIDTH else f"{row.name[: _NAME_WIDTH - 1]}…"
        merits = (f"{row.score:g}", row.margin_shown) if of_tournament else (str(row.rating or "-"),)
        return str(row.rank), name, *map(str, (row.played, row.won, row.drawn, row.lost)), *merits

    headings = ("#", "Player", "P", "W", "D", "L", *(("Score", "+/-") if of_tournament else ("Rating",)))
    return Section(title, table=(headings, *map(cells, rows)))


def roll_sections(standings: Standings) -> list[Section]:
    return [
        Section(f"Best captains: {title}", table=(("Captain", "Score"), *((h.name, f"{h.points:g}") for h in roll)))
        for title, roll in standings.rolls.items()
    ]


def outing_item(outing: Outing, zone: str) -> Item:
    against = f" against {', '.join(outing.opponents)}" if outing.opponents else ""
    rating = f"rating {outing.rating}" if outing.rating else "unrated"
    details = f"{outing.game}, {day_shown(outing.ended, zone)}, {outing.ending.in_words}, {rating}"
    return Item(f"{outing.fate.title()}{against}", (details,))

"""A tournament's table and winners, from its games' results as they stand now."""

from pbem.kit.text import counted, listed
from pbem.referee.club.pairing import number_of_rounds
from pbem.referee.club.standings import ranked
from pbem.referee.games.desk import Desk
from pbem.referee.games.timing import in_words, shown
from pbem.store.club import Fate, Format, Pairing, Tournament
from pbem.store.records import Ending
from pbem.store.standings import Fixture, Row, TournamentTable

GAMES_IN_A_PAIRING = 2
_GIVEN_UP = (Ending.RESIGNATION, Ending.FORFEIT)


class Scoring:
    def __init__(self, desk: Desk, tournament: Tournament) -> None:
        self.desk = desk
        self.tournament = tournament
        self.names = {id: person.called for id in tournament.entrants if (person := desk.store.people.get(id))}
        games = (game for round in tournament.rounds for pairing in round for game in pairing.games)
        self.results = {game: desk.store.club.results.get(game) for game in games}

    @property
    def unfinished(self) -> list[str]:
        return [game for game, result in self.results.items() if not result]

    def goes_through(self, pairing: Pairing) -> int:
        """In a knockout. If both have withdrawn, one still fills the place, and his next opponent has a walkover."""
        if pairing.second is None:
            return pairing.first
        entrants, rows = self.tournament.entrants, self._blank_rows(pairing.first, pairing.second)
        self._add(pairing, rows)

        def merit(row: Row) -> tuple[float, ...]:
            return row.score, not self._gave_up(pairing, row.person), row.margin, -entrants.index(row.person)

        return max(rows.values(), key=merit).person

    def forfeited_both(self, pairing: Pairing, person: int) -> bool:
        return self._losses_by(pairing, person, Ending.FORFEIT) == GAMES_IN_A_PAIRING

    def rows(self) -> list[Row]:
        tournament, rows = self.tournament, self._blank_rows(*self.tournament.entrants)
        reached, out = dict.fromkeys(rows, 0), set[int | None]()
        for number, round in enumerate(tournament.rounds):
            for pairing in round:
                self._add(pairing, rows)
                if tournament.format is Format.KNOCKOUT:
                    reached |= {person: number for person in (pairing.first, pairing.second) if person}
                    if all(self.results[game] for game in pairing.games):
                        winner = self.goes_through(pairing)
                        reached[winner] += 1
                        out |= {pairing.first, pairing.second} - {winner}
        return ranked(rows.values(), lambda row: (reached[row.person], row.person not in out, row.score, row.margin))

    def table(self) -> TournamentTable:
        tournament, rows = self.tournament, self.rows()
        pace = in_words(tournament.timing.length)
        return TournamentTable(
            name=tournament.name,
            about=f"A {tournament.format} of {self._title()}, with {pace} for a turn.",
            state=self._state(rows),
            rules=self._rules(),
            rows=rows,
            rounds=[list(map(self.fixture, round)) for round in tournament.rounds],
        )

    def fixture(self, pairing: Pairing) -> Fixture:
        first = self.names[pairing.first]
        if pairing.second is None:
            return Fixture(f"{first} has withdrawn" if pairing.absent else f"{first} has a bye")
        second = self.names[pairing.second]
        if pairing.absent:
            return Fixture(
                f"{first} v {second}: not played, as {listed(self.names[id] for id in pairing.absent)} withdrew"
            )
        rows = self._blank_rows(pairing.first, pairing.second)
        self._add(pairing, rows)
        his, theirs = rows.values()
        score = f": {his.score:g} to {theirs.score:g}" if his.played else ""
        in_play = ", in play" if his.played < GAMES_IN_A_PAIRING else ""
        return Fixture(f"{first} v {second}{score}{in_play}", pairing.games)

    def _blank_rows(self, *people: int) -> dict[int, Row]:
        withdrawn = self.tournament.withdrawn
        return {id: Row(person=id, name=self.names[id], withdrawn=id in withdrawn) for id in people}

    def _add(self, pairing: Pairing, rows: dict[int, Row]) -> None:
        if pairing.second is None:
            return
        for person in (pairing.first, pairing.second) * GAMES_IN_A_PAIRING if pairing.absent else ():
            rows[person].count(Fate.LOST if person in pairing.absent else Fate.WON)
        for game, seated in seatings(pairing).items():
            if result := self.results[game]:
                for person, rival, finish in zip(seated, reversed(seated), result.finishes, strict=True):
                    # Or he could give up while ahead, and keep his lead for the tie-break.
                    points = 0 if finish.fate is Fate.LOST and result.ending in _GIVEN_UP else finish.points
                    rows[person].count(finish.fate)
                    rows[person].points += points
                    rows[rival].conceded += points

    def _gave_up(self, pairing: Pairing, person: int) -> bool:
        return self._losses_by(pairing, person, *_GIVEN_UP) > 0

    def _losses_by(self, pairing: Pairing, person: int, *endings: Ending) -> int:
        results = ((self.results[game], seated.index(person)) for game, seated in seatings(pairing).items())
        return sum(1 for each, at in results if each and each.ending in endings and each.finishes[at].fate is Fate.LOST)

    def _title(self) -> str:
        tournament = self.tournament
        try:
            ruleset = self.desk.store.ruleset(tournament.ruleset, tournament.setup)
        except Exception:  # The table outlives an uninstalled ruleset, whose import can raise anything.
            return tournament.ruleset
        chosen, spec = ruleset.setup.options, ruleset.spec
        options = [f"{each.name} {chosen[each.name]}" for each in spec.options if chosen[each.name] != each.values[0]]
        return f"{spec.title} ({', '.join(options)})" if options else spec.title

    def _state(self, rows: list[Row]) -> str:
        tournament = self.tournament
        if not tournament.rounds:
            closing = shown(tournament.starts, tournament.timing.zone)
            return f"{counted(len(rows), 'player has', 'players have')} entered. Entries close on {closing}."
        if tournament.over and not self.unfinished:
            winners = [row.name for row in rows if row.rank == 1]
            return f"It is over, and {listed(winners)} {'wins' if len(winners) == 1 else 'share first place'}."
        return f"Round {len(tournament.rounds)} of {number_of_rounds(tournament.format, len(rows))} is in play."

    def _rules(self) -> tuple[str, ...]:
        misses = counted(self.desk.house.misses_allowed, "deadline")
        ties = "A tie is broken by the game's own points (+/-): those scored, less those conceded."
        if self.tournament.format is Format.KNOCKOUT:
            ties = "A level pairing goes against whoever gave up a game, then by game points (+/-), then by seed."
        return (
            f"Each pairing plays two games at once, one from each side. A win counts 1, and a draw a half. {ties}",
            f"Whoever misses {misses} in a row forfeits that game. Whoever forfeits both games of a round is "
            "withdrawn. A game that is resigned or forfeited earns its loser no points.",
            "Whoever withdraws keeps his finished games, forfeits those in play, and loses both games of each later "
            "pairing.",
        )


def seatings(pairing: Pairing) -> dict[str, tuple[int, int]]:
    """The entrants in each game, in the order of its seats. A game counts for them, whoever stands in."""
    if pairing.second is None:
        return {}
    return dict(zip(pairing.games, ((pairing.first, pairing.second), (pairing.second, pairing.first)), strict=False))

"""The club's pages: its table, each player's record and each tournament. They show names, and never an address."""

from pathlib import Path

from pbem.reports.archive.site import Site
from pbem.reports.files import write
from pbem.reports.links import CLUB_PAGE, game_path
from pbem.store.standings import Standings, TournamentTable


def write_club(archive: Path, cache: Path, standings: Standings, tournaments: list[TournamentTable]) -> None:
    """A member who has neither finished a game nor entered a tournament is not shown."""
    site, folder = Site(archive, cache, mending=False), (archive / CLUB_PAGE).parent
    entered = {row.person for table in tournaments for row in table.rows}
    rows = [row for row in standings.rows if row.played]
    written = set()

    def page(file: str, template: str, **values: object) -> None:
        links = {"game_path": game_path, "player_file": _player_file, "tournament_file": _tournament_file}
        write(folder / file, site.render(f"club/{template}", root="../", **links, **values))
        written.add(file)

    site.write_assets()
    page("index.html", "index.html", rows=rows, rolls=standings.rolls, tournaments=tournaments[::-1])
    for table in tournaments:
        page(_tournament_file(table.name), "tournament.html", table=table)
    known = {row.person: row for table in tournaments for row in table.rows if not row.played}
    for person, row in (known | {row.person: row for row in standings.rows}).items():
        if row.played or person in entered:
            outings = [outing for outing in reversed(standings.outings.get(person, ())) if outing.listed]
            his = [(table, each) for table in tournaments for each in table.rows if each.person == person]
            page(_player_file(person), "player.html", row=row, outings=outings, tournaments=his[::-1])
    for path in folder.glob("*.html"):
        if path.name not in written:
            path.unlink()


def _player_file(person: int) -> str:
    """By number, so that the address outlasts a change of name."""
    return f"player-{person}.html"


def _tournament_file(name: str) -> str:
    return f"tournament-{name}.html"

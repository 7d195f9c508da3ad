"""The club's part of a tick. It runs only when something has woken the club, or a date has come."""

from collections.abc import Callable
from functools import partial

from pbem.host import archive_folder
from pbem.host.home import Home
from pbem.host.steps.attempts import attempt
from pbem.host.steps.playing import advance
from pbem.host.steps.progress import Progress
from pbem.referee.club import holiday, rounds, seeks, standings
from pbem.referee.club.scoring import Scoring
from pbem.referee.games import stoppages
from pbem.referee.games.match import Match
from pbem.referee.games.sitting import Sitting
from pbem.referee.play import results
from pbem.store.records import Trouble

_PAGES = "writing the club's pages"
_GAMES_AT_ONCE = 200


def record_old_results(home: Home) -> None:
    """Those of the games that an earlier release finished."""
    names = [name for name in home.store.club.results.missing() if not stoppages.is_damaged(home.store, name)]
    for at in range(0, len(names), _GAMES_AT_ONCE):
        with home.store.atomic():
            for name in names[at : at + _GAMES_AT_ONCE]:
                results.keep_up(Match.read(home.desk(), name))


def run(tick: Progress) -> None:
    """Nobody forfeits, and no entry or seek is too late, unless the mail has been read."""
    home = tick.home
    attempt(tick, "the club's results", partial(record_old_results, home))
    if tick.read_until is None:
        return
    due_before = set(home.store.games.due(tick.read_until))
    attempt(tick, "the club's holiday", partial(_in_transaction, home, holiday.end_if_due))
    for name in set(home.store.games.due(tick.read_until)) - due_before:  # Their orders came in the holiday.
        attempt(tick, f"playing {name}", partial(advance, tick, name, tick.read_until), name)
    attempt(tick, "the club's open seats", partial(_in_transaction, home, seeks.lapse))
    for tournament in home.store.club.tournaments.all():
        deed = partial(rounds.run, tournament=tournament)
        attempt(tick, f"the club's tournament {tournament.name}", partial(_in_transaction, home, deed))


def finish(tick: Progress) -> None:
    """The club stays due until all its work is done, so a tick that dies leaves it to the next."""
    home, club = tick.home, tick.home.store.club
    attempt(tick, _PAGES, partial(publish, home))
    troubles = home.store.stoppages.all(ended=None, trouble=Trouble.WORK)
    if tick.read_until is None or any("the club's" in stoppage.about for stoppage in troubles):
        return
    desk = home.desk()
    dates = [seek.lapses for seek in club.seeks.all()]
    dates += [each.starts for each in club.tournaments.all() if not each.rounds and not holiday.is_on(desk)]
    club.rest_until(min(filter(None, (*dates, holiday.ends(desk))), default=None))


def publish(home: Home) -> None:
    from pbem.reports.archive.club import write_club

    desk = home.desk()
    tables = [Scoring(desk, tournament).table() for tournament in home.store.club.tournaments.all()]
    write_club(archive_folder.checked(home), home.cache, standings.work_out(desk), tables)


def _in_transaction(home: Home, deed: Callable[[Sitting], None]) -> None:
    with home.transaction() as desk:
        deed(desk)

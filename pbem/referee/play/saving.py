"""One transaction: all that it changes, and all the mail that tells of it, is stored together or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager

from pbem.referee.games.desk import Desk
from pbem.referee.games.sitting import Sitting
from pbem.referee.outgoing.reporting import write_owed_reports
from pbem.referee.play import results
from pbem.referee.play.clock import next_due
from pbem.referee.play.lifecycle import do_without_reports


@contextmanager
def transaction(desk: Desk) -> Iterator[Sitting]:
    sitting = Sitting(desk)
    with desk.store.atomic():
        yield sitting
        for match in sitting.matches.values():
            if match.discarded:
                continue
            if match.owed and not match.has_rules:
                do_without_reports(match)
            write_owed_reports(match)
            match.game.due = next_due(match)
            match.save()
            results.keep_up(match)

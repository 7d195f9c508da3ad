"""The archive: a static site of every game, as an observer may know it."""

from pbem.reports.archive.update import update_archive, withdraw_games

__all__ = ["update_archive", "withdraw_games"]

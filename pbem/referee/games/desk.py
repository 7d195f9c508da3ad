"""The referee's desk: the store, the host's house rules and the time, for one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from pbem.store.database import Store
from pbem.store.records import Timing

if TYPE_CHECKING:
    from pbem.referee.games.match import Match

Starters = Literal["moderator", "players", "anyone"]


class Refusal(Exception):
    """What was asked can't be done. The message says why, and what to do instead."""


class WrongCall(Refusal):
    """It names something that can't exist."""


class House(Struct, frozen=True, kw_only=True):
    address: str
    moderator: str
    may_start: Starters
    timing: Timing
    turns_per_tick: int
    misses_allowed: int
    answers_per_day: int


class Desk:
    def __init__(self, store: Store, house: House, now: int) -> None:
        self.store = store
        self.house = house
        self.now = now
        self.matches: dict[str, Match] = {}

    @contextmanager
    def transaction(self) -> Iterator["Desk"]:
        """Every game that is opened within it is saved at its end, together with the mails that it owes."""
        self.matches = {}
        try:
            with self.store.atomic():
                yield self
                for match in self.matches.values():
                    match.save()
        finally:
            self.matches = {}

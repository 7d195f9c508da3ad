"""The referee's desk: the store, the host's house rules and the time."""

from typing import Literal

from msgspec import Struct

from pbem.referee.games.thoughts import Thoughts
from pbem.store.database import Store
from pbem.store.records import Timing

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
    def __init__(self, store: Store, house: House, now: int, thoughts: Thoughts | None = None) -> None:
        self.store = store
        self.house = house
        self.now = now
        self.limits_reached: list[str] = []
        """News for the moderator, which the host posts when it has handled the mail."""
        self.thoughts = thoughts
        """Only a tick has any."""

"""The rulebook's words."""

from enum import IntEnum, StrEnum
from functools import lru_cache

from pbem.engine import Flaw, OrderError

Hex = int
"""The number printed on it: column times 100, plus row. 0 is off the map."""


class Side(StrEnum):
    GREEKS = "greeks"
    TROJANS = "trojans"

    @property
    def enemy(self) -> "Side":
        return Side.TROJANS if self is Side.GREEKS else Side.GREEKS

    @property
    def label(self) -> str:
        return self.value.capitalize()


class Kind(StrEnum):
    REGULAR = "regular"
    STARRED = "starred"
    REPLACEMENT = "replacement"


class Condition(IntEnum):
    NORMAL = 0
    STUNNED = 1
    PANICKED = 2
    WOUNDED = 3
    KILLED = 4

    @property
    def label(self) -> str:
        return self.name.capitalize()


class Result(IntEnum):
    """From Stun up, a result has the number of the condition that it causes."""

    MISS = -1
    CHARIOT = 0
    STUN = 1
    PANIC = 2
    WOUND = 3
    KILL = 4

    @property
    def label(self) -> str:
        return "Chariot Hit" if self is Result.CHARIOT else self.name.capitalize()


class God(StrEnum):
    FIGHTS = "A God Fights"
    STRENGTH = "Strength & Courage"
    HELPLESS = "Render an Enemy Helpless"
    DEFLECT = "Deflect Weapon"
    STOP = "Stop Weapon"
    MIST = "Mist"
    RESCUE = "Rescue a Hero"
    RESCUE_SLAIN = "Rescue a Slain Hero"
    HEAL = "Heal"


class Where(StrEnum):
    ABSENT = "absent"
    """Takes no part in this battle."""
    RESERVE = "reserve"
    """A replacement not yet called on."""
    MUSTERED = "mustered"
    """About to be set up."""
    MAP = "map"
    LATE = "late"
    """Kept off the map until a special rule lets him in."""
    ARRIVED = "arrived"
    """A latecomer who may enter as his Movement Phase begins."""
    RETURNING = "returning"
    """Rescued, or healed off the map: he may enter in a Joint Replacement Phase."""
    EVACUATED = "evacuated"
    REMOVED = "removed"
    """Dead, with no body on the map."""
    CAPTURED = "captured"


@lru_cache(maxsize=4096)
def hex_name(hex: Hex) -> str:
    return f"{hex:04d}"


def points_text(halves: int) -> str:
    return f"{halves / 2:g}"


def illegal(reason: str, fix: str = "Leave the line out.") -> OrderError:
    return OrderError(reason, fix, Flaw.ILLEGAL)

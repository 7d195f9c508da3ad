"""How each side's dice have fallen, against what fair dice give."""

import math
from collections.abc import Iterable, Mapping

from msgspec import Struct

from pbem.engine.table import Roll


class Luck(Struct, frozen=True, array_like=True):
    dice: int = 0
    pips: int = 0
    """Each die counts its face if its side hoped for a high number, and the opposite face if for a low one."""
    expected: float = 0
    variance: float = 0

    def __add__(self, other: "Luck") -> "Luck":
        return Luck(
            self.dice + other.dice,
            self.pips + other.pips,
            self.expected + other.expected,
            self.variance + other.variance,
        )

    @property
    def percentile(self) -> int:
        """Of a hundred runs of fair dice, how many would go worse, by the normal approximation."""
        spread = math.sqrt(2 * self.variance) or 1
        return min(99, max(1, round(50 + 50 * math.erf((self.pips - self.expected) / spread))))


def by_label(rolls: Iterable[Roll]) -> dict[str, list[Roll]]:
    groups: dict[str, list[Roll]] = {}
    for roll in rolls:
        groups.setdefault(roll.label, []).append(roll)
    return groups


def luck_of(rolls: Iterable[Roll]) -> dict[str, Luck]:
    return total({roll.by: _luck(roll)} for roll in rolls if roll.by)


def total(parts: Iterable[Mapping[str, Luck]]) -> dict[str, Luck]:
    sums: dict[str, Luck] = {}
    for part in parts:
        for side, luck in part.items():
            sums[side] = sums[side] + luck if side in sums else luck
    return sums


def _luck(roll: Roll) -> Luck:
    pips = roll.sides + 1 - roll.face if roll.low else roll.face
    return Luck(1, pips, (roll.sides + 1) / 2, (roll.sides**2 - 1) / 12)

"""What one hero can expect from attacking another, in points."""

from collections.abc import Mapping
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from msgspec import Struct

from pbem_trojan_war.rules.book.odds import escalated
from pbem_trojan_war.rules.box.components import HIGHEST_COLUMN, LOWEST_COLUMN, Components
from pbem_trojan_war.rules.box.terms import Condition, Result

_AFTER = [
    {result: max(condition.value, escalated(condition, result).value) for result in Result if result >= Result.STUN}
    for condition in Condition
    if condition is not Condition.KILLED
]
"""For each condition, the one in which each effective result leaves him."""
_REMEMBERED = 5_000

_Reply = tuple[int, int] | None
"""The odds and the die modifier of the counterattack, if there can be one."""


class Fighter(Struct, frozen=True, cache_hash=True):
    """All that matters of a hero in a fight. Many heroes are alike in this, and so share their sums."""

    attack: int
    bow: int
    modifier: int
    attacks: int
    condition: int
    defences: tuple[int, ...]
    """In each living condition."""
    stakes: tuple[float, ...]
    """What each condition costs his side."""

    @property
    def shoots(self) -> bool:
        return self.bow >= self.attack


class Bout(NamedTuple):
    gain: float
    """The harm done, less the harm taken from counterattacks."""
    untouched: float
    """The chance that the defender is left open to another attacker."""
    spare: float
    """The attacks left over for another enemy."""
    fates: tuple[float, ...]
    """The chance that the defender ends in each condition."""
    risks: tuple[float, ...]
    """The same for the attacker."""


class Bouts:
    def __init__(self, table: Mapping[int, tuple[Result, ...]]) -> None:
        self._table = table
        self._bouts: dict[tuple[Fighter, Fighter, bool, int, int], Bout] = {}
        self._courses: dict[tuple[object, ...], Bout] = {}
        self._blows: dict[tuple[int, int, int], list[int]] = {}

    def between(self, attacker: Fighter, defender: Fighter, shot: bool, wall: int = 0, own_wall: int = 0) -> Bout:
        """He attacks for as long as he can. `wall` is the defender's bonus, and `own_wall` his own."""
        key = attacker, defender, shot, wall, own_wall
        if (bout := self._bouts.get(key)) is None:
            if len(self._bouts) > _REMEMBERED:
                self._bouts.clear()
            bout = self._bouts[key] = self._fight(*key)
        return bout

    def _hits(self, differential: int, modifier: int, condition: int) -> list[int]:
        """The condition in which each effective face of the die leaves the victim."""
        key = differential, modifier, condition
        if key not in self._blows:
            column = self._table[max(LOWEST_COLUMN, min(HIGHEST_COLUMN, differential))]
            results = (column[max(0, min(5, face + modifier))] for face in range(6))
            self._blows[key] = [_AFTER[condition][result] for result in results if result >= Result.STUN]
        return self._blows[key]

    def _fight(self, attacker: Fighter, defender: Fighter, shot: bool, wall: int, own_wall: int) -> Bout:
        factor = (attacker.bow if shot else attacker.attack) - wall
        reply = None if shot else (defender.attack - attacker.defences[0] - own_wall, defender.modifier)
        key = factor, attacker.modifier, attacker.attacks, defender.defences, defender.condition, reply
        if key not in self._courses:
            if len(self._courses) > _REMEMBERED:
                self._courses.clear()
            self._courses[key] = self._course(*key)
        _, untouched, spare, fates, risks = self._courses[key]
        harm = sum(map(mul, fates, defender.stakes)) - defender.stakes[defender.condition]
        return Bout(harm - sum(map(mul, risks, attacker.stakes)), untouched, spare, fates, risks)

    def _course(
        self, factor: int, modifier: int, attacks: int, defences: tuple[int, ...], start: int, reply: _Reply
    ) -> Bout:
        """With nothing at stake. The stakes change from turn to turn and from hex to hex, but the chances don't."""
        answers = self._hits(*reply, 0) if reply else []
        fates, risks, spare = [0.0] * len(Condition), [0.0] * len(Condition), 0.0
        going_on = {start: 1.0}
        for left in reversed(range(attacks)):
            before, going_on = going_on, {}
            for condition, chance in before.items():
                hits = self._hits(factor - defences[condition], modifier, condition)
                suffered = [] if condition else answers
                for answer in suffered:
                    risks[answer] += chance / 6
                stopped = len(suffered) / 6
                for after in hits + [condition] * (6 - len(hits)):
                    fates[after] += chance / 6 * stopped
                    going_on[after] = going_on.get(after, 0) + chance / 6 * (1 - stopped)
            killed = going_on.pop(Condition.KILLED, 0)
            fates[Condition.KILLED] += killed
            spare += left * killed
        for condition, chance in going_on.items():
            fates[condition] += chance
        risks[Condition.NORMAL] = 1 - sum(risks)
        first = self._hits(factor - defences[start], modifier, start)
        untouched = (1 - len(first) / 6) ** attacks
        return Bout(0, untouched, spare, tuple(fates), tuple(risks))


@lru_cache(4)
def bouts_of(components: Components) -> Bouts:
    """The same sums come up turn after turn."""
    return Bouts(components.results)

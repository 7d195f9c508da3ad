"""The points at which a scenario can change the standard rules, and what a scenario is."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, NamedTuple

import msgspec

from pbem_trojan_war.rules.state import Hero, Verdict
from pbem_trojan_war.rules.terms import Condition, God, Hex, Side

if TYPE_CHECKING:
    from pbem_trojan_war.rules.battle import Battle
    from pbem_trojan_war.rules.turn import Turn


class Hit(NamedTuple):
    """A hero's condition has just got worse."""

    victim: Hero
    by: Hero | None
    before: Condition


class BattleOver(Exception):
    """Ends the battle at once. Without a verdict, it is judged as if its last turn had been played."""

    def __init__(self, verdict: Verdict | None = None) -> None:
        self.verdict = verdict


class Special(msgspec.Struct, frozen=True):
    """A special rule overrides the few methods that it needs."""

    title: ClassVar[str]

    def text(self, battle: Battle) -> str:
        """The rule, in a sentence or two."""
        raise NotImplementedError

    def duty(self, battle: Battle, side: Side) -> str:
        """What the side must know of it in this turn."""
        return ""

    def rank(self, hero: Hero) -> int:
        """His Class, if it is not the printed one."""
        return 0

    def barred(self, battle: Battle, hero: Hero) -> frozenset[Hex]:
        return frozenset()

    def bars_rally(self, battle: Battle, hero: Hero) -> bool:
        return False

    def compels_rally(self, hero: Hero) -> bool:
        return False

    def bars_god(self, god: God, hero: Hero) -> bool:
        return False

    def die_modifier(self, battle: Battle, hero: Hero) -> int:
        return 0

    def guides_arrow(self, battle: Battle, archer: Hero, target: Hero) -> bool:
        return False

    def spares(self, hero: Hero, target: Hero) -> bool:
        """Whether, unless ordered to, he had better not strike the target."""
        return False

    def compels_attack(self, battle: Battle, hero: Hero) -> bool:
        return False

    def ransom(self, body: Hero) -> int:
        """Victory Points for capturing him, if not the usual number."""
        return 0

    def at_muster(self, battle: Battle) -> None: ...

    def at_game_turn_start(self, turn: Turn) -> None: ...

    def before_rally(self, turn: Turn) -> None: ...

    def after_burning(self, turn: Turn) -> None: ...

    def after_step(self, turn: Turn, hero: Hero) -> None: ...

    def after_hit(self, turn: Turn, hit: Hit) -> None: ...

    def after_score(self, turn: Turn) -> None: ...

    def after_combat(self, turn: Turn) -> None: ...

    def before_replacements(self, turn: Turn, side: Side) -> None: ...

    def after_arrival(self, turn: Turn, hero: Hero) -> None: ...

    def after_replacements(self, turn: Turn) -> None: ...

    def at_game_turn_end(self, turn: Turn) -> None: ...


class Victory(Special, frozen=True):
    """A scenario's victory conditions. Its numbers tell the computer what to play for."""

    title = "Victory"
    ships: ClassVar[int] = 0
    """How many the Trojans need to burn."""
    inside: ClassVar[int] = 0
    """How many Normal heroes the Greeks need inside Troy."""

    def verdict(self, battle: Battle) -> Verdict | None:
        """When the battle has run its length. None if the war goes on."""
        raise NotImplementedError

    def progress(self, battle: Battle, side: Side) -> str:
        """How far the side is from winning."""
        raise NotImplementedError


class Muster(msgspec.Struct, frozen=True):
    """A side's regular heroes, with these changes."""

    gods: int
    forward: bool = False
    without: tuple[str, ...] = ()
    plus: tuple[str, ...] = ()
    late: tuple[str, ...] = ()
    replacements: int = 0


class Scenario(msgspec.Struct, frozen=True):
    number: int
    title: str
    trojans: Muster
    greeks: Muster
    first: Side
    length: int
    victory: Victory
    specials: tuple[Special, ...] = ()

    def muster(self, side: Side) -> Muster:
        return self.greeks if side is Side.GREEKS else self.trojans

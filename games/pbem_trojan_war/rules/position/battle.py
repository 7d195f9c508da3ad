"""A battle, a turn of it, and the hooks by which its scenario changes the standard rules.

They share a file because each names the others: a battle calls its special rules, which are handed the battle or turn.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from typing import ClassVar, NamedTuple, TypeVar

import msgspec

from pbem.engine import Choice, Event, Fault, OrderError, Question, Table
from pbem_trojan_war.rules.box.components import Card, Components
from pbem_trojan_war.rules.box.terms import Condition, God, Hex, Side, Where
from pbem_trojan_war.rules.position.events import Explained, Omen, Skipped
from pbem_trojan_war.rules.position.orders import Order, Orders, Policy, Topic
from pbem_trojan_war.rules.position.state import Hero, State, Verdict

Rule = TypeVar("Rule", bound="Special")

YES, NO = "yes", "no"
NOTHING_TO_PLAY = "You have no counter for this. You are asked all the same, or the enemy could tell from the wait."


class Battle:
    """A position, with its map and scenario: what stands where."""

    def __init__(self, components: Components, scenario: Scenario, state: State) -> None:
        self.components = components
        self.scenario = scenario
        self.state = state
        self.board = components.board
        self.errata = components.errata
        self.heroes = state.heroes
        self.armies = state.armies
        self.specials = (*scenario.specials, scenario.victory)
        self.occupants: dict[Hex, list[Hero]] = {}
        """The living heroes in each hex that has any."""
        self._ranks: dict[str, int] = {}
        for hero in self.heroes.values():
            if hero.in_play:
                self.occupants.setdefault(hero.hex, []).append(hero)

    def card(self, hero: Hero) -> Card:
        return self.components.cards[hero.id]

    def name(self, hero: Hero) -> str:
        return self.components.cards[hero.id].name

    def rank(self, hero: Hero) -> int:
        """His Class."""
        if hero.id not in self._ranks:
            self._ranks[hero.id] = max(self.card(hero).rank, *(special.rank(hero) for special in self.specials))
        return self._ranks[hero.id]

    def worth(self, hero: Hero) -> int:
        """The Victory Points for killing him."""
        return self.rank(hero) * self.card(hero).attack

    def best_first(self, heroes: list[Hero]) -> list[Hero]:
        return sorted(heroes, key=lambda hero: (-self.worth(hero), -self.card(hero).defence, hero.id))

    def special(self, kind: type[Rule]) -> Rule | None:
        return next((special for special in self.specials if isinstance(special, kind)), None)

    def in_play(self, side: Side) -> list[Hero]:
        """Its living heroes on the map."""
        return [hero for hero in self.heroes.values() if hero.side is side and hero.in_play]

    def those(self, side: Side, where: Where) -> list[Hero]:
        return [hero for hero in self.heroes.values() if hero.where is where and hero.side is side]

    def bodies(self) -> list[Hero]:
        return [hero for hero in self.heroes.values() if hero.hex and not hero.alive]

    def bearer(self, body: Hero) -> Hero | None:
        return next((hero for hero in self.at(body.hex) if hero.carrying == body.id), None)

    def at(self, hex: Hex) -> list[Hero]:
        return self.occupants.get(hex) or []

    def holds(self, hex: Hex, side: Side) -> bool:
        return hex in self.occupants and self.occupants[hex][0].side is side

    def around(self, hex: Hex, side: Side) -> list[Hero]:
        """The side's living heroes next to the hex."""
        occupants, beside = self.occupants, self.board.neighbours[hex]
        return [hero for near in beside if near in occupants for hero in occupants[near] if hero.side is side]

    def in_primary_zone(self, hex: Hex, of: Side) -> bool:
        return any(map(exerts_zone, self.around(hex, of)))

    def riding(self, hero: Hero) -> bool:
        return hero.hex in self.armies[hero.side].chariots

    def wall(self, side: Side) -> frozenset[Hex]:
        """Its wall, while that stands."""
        return self.board.wall[side] if side is Side.TROJANS or self.state.sea_wall else frozenset()

    def walls(self) -> frozenset[Hex]:
        return self.board.both_walls if self.state.sea_wall else self.board.wall[Side.TROJANS]

    def ships(self) -> frozenset[Hex]:
        """Those not burnt."""
        return self.board.ships.difference(self.state.burnt)

    def barred(self, hero: Hero) -> frozenset[Hex]:
        """Where special rules forbid him to go."""
        return frozenset().union(*(special.barred(self, hero) for special in self.specials))

    def open_to(self, hero: Hero, hexes: Set[Hex]) -> Set[Hex]:
        """Those of the hexes where he may be placed. If all are barred to him, those just outside his wall."""
        barred = self.barred(hero)
        if not barred or not hexes <= barred:
            return hexes - barred
        return {near for hex in self.board.wall[hero.side] for near in self.board.neighbours[hex]} - barred

    def lead(self, side: Side) -> int:
        """In half points."""
        return self.armies[side].halves - self.armies[side.enemy].halves

    def put(self, hero: Hero, hex: Hex) -> None:
        """Move his counter, and any body that he bears. Hex 0 is off the map."""
        if others := [other for other in self.occupants.pop(hero.hex, ()) if other is not hero]:
            self.occupants[hero.hex] = others
        hero.hex = hex
        if hero.in_play:
            self.occupants.setdefault(hex, []).append(hero)
        if hero.carrying:
            self.heroes[hero.carrying].hex = hex


def exerts_zone(hero: Hero) -> bool:
    return has_zone(hero.condition, hero.gods)


def has_zone(condition: Condition, gods: tuple[God, ...]) -> bool:
    return condition < Condition.WOUNDED and God.MIST not in gods


class View(msgspec.Struct, frozen=True):
    """What a side, or an observer, may know: the state without the hands that are not his."""

    side: Side | None
    components: Components
    scenario: Scenario
    state: State

    def battle(self) -> Battle:
        """For looking only. A `Plan` has a copy that may be changed."""
        return Battle(self.components, self.scenario, self.state)


class Turn(Battle):
    """A battle being played: the position, both sides' orders, and the table on which dice fall."""

    def __init__(
        self, components: Components, scenario: Scenario, state: State, orders: Mapping[Side, Orders], table: Table
    ) -> None:
        super().__init__(components, scenario, state)
        self.orders = {side: orders.get(side) or Orders() for side in Side}
        self.table = table
        self.faults: list[Fault] = []
        self.moved: set[str] = set()
        """Heroes and bodies that have had their move."""
        self.parked = Counter(self.armies[state.side].chariots)
        """The moving side's chariots that have not."""
        self.spoken_for: set[Hex] = set()
        """Hexes that orders name, which others therefore leave free."""
        self.declined: set[tuple[str, str]] = set()
        """Attacks, as attacker and target, that the player was asked about and did not want."""
        self.wants_no_offers: set[Side] = set()
        """The sides that have asked to be offered no more counters between the blows of this turn."""

    @property
    def side(self) -> Side:
        """Whose turn it is."""
        return self.state.side

    def record(self, event: Event) -> None:
        self.table.record(event)

    def roll(self, side: Side, *label: str | int) -> int:
        return self.table.roll(6, *label, by=side.value)

    def omen(self, rule: Special, text: str, roll: int = 0) -> None:
        self.record(Omen(rule.title, text, roll))

    def skip(self, order: Order, reason: str) -> None:
        self.table.record(Skipped(order.line, reason), only_for=self.side.value)

    def explain(self, hero: Hero, text: str, unbidden: bool = False, together: str = "") -> None:
        """Only his own side is told. The text may rest on that side's secrets, but never on the enemy's."""
        self.table.record(Explained(hero.id, text, unbidden, together), only_for=hero.side.value)

    @contextmanager
    def attempt(self, order: Order) -> Iterator[None]:
        """An illegal order is a fault when orders are checked, and is skipped once dice have fallen."""
        try:
            yield
        except OrderError as error:
            self.faults.append(error.at(order.line))
            self.skip(order, error.reason)

    def policy(self, side: Side, topic: Topic, hero: Hero | None = None) -> Policy | None:
        """The standing order for the hero, else for his Class, else for the army."""
        policies = self.orders[side].policies
        whom: tuple[str | int, ...] = (hero.id, self.rank(hero), "") if hero else ("",)
        return next((policies[topic, who] for who in whom if (topic, who) in policies), None)

    def wants_asking(self, side: Side, topic: Topic, hero: Hero | None = None, critical: bool = False) -> bool:
        """A standing order that names the hero has answered already."""
        orders = self.orders[side]
        if hero and (topic, hero.id) in orders.policies:
            return False
        named = hero is not None and hero.id in orders.ask.heroes
        return named or topic in orders.ask.topics or (critical and orders.ask.critical)

    def ask(
        self,
        side: Side,
        topic: Topic,
        hero: Hero | None,
        text: str,
        choices: Iterable[Choice],
        default: str,
        *,
        ordered: str | None = None,
        standing: str | None = None,
        critical: bool = False,
        secret: bool = False,
    ) -> str:
        """Where the choices are `secret`, even one is put to the player, lest the lack of a pause give him away."""
        choices = tuple(choices)
        pause = ordered is None and (secret or len(choices) > 1) and self.wants_asking(side, topic, hero, critical)
        if secret and len(choices) == 1:
            text = f"{text} {NOTHING_TO_PLAY}"
        subject = hero.id if hero else ""
        return self.table.ask(Question(side.value, topic, subject, text, choices, default, ordered, standing, pause))

    def call(self, hero: Hero) -> str:
        return self.components.call[hero.id]


def yes_or_no(policy: Policy | None, condition: bool = True) -> str | None:
    """A standing order's answer, if there is one."""
    return None if policy is None else YES if policy.holds(condition) else NO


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

    def reason(self, battle: Battle, winner: Side | None) -> str:
        """Why the game ended so, where its verdict doesn't say."""
        return ""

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

"""A position, with its map and scenario: what stands where."""

from collections.abc import Set
from typing import TypeVar

import msgspec

from pbem_trojan_war.rules.components import Card, Components
from pbem_trojan_war.rules.special import Scenario, Special
from pbem_trojan_war.rules.state import Hero, State
from pbem_trojan_war.rules.terms import Condition, God, Hex, Side, Where

Rule = TypeVar("Rule", bound=Special)


class Battle:
    def __init__(self, components: Components, scenario: Scenario, state: State) -> None:
        self.components = components
        self.scenario = scenario
        self.state = state
        self.board = components.board
        self.heroes = state.heroes
        self.armies = state.armies
        self.specials = (*scenario.specials, scenario.victory)
        self.occupants: dict[Hex, list[Hero]] = {}
        """The living heroes in each hex that has any."""
        self._ranks: dict[str, int] = {}
        for hero in self.heroes.values():
            if hero.standing:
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

    def standing(self, side: Side) -> list[Hero]:
        """Its living heroes on the map."""
        return [hero for hero in self.heroes.values() if hero.side is side and hero.standing]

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
        return [hero for near in self.board.neighbours[hex] for hero in self.at(near) if hero.side is side]

    def in_primary_zone(self, hex: Hex, of: Side) -> bool:
        return any(map(exerts_zone, self.around(hex, of)))

    def riding(self, hero: Hero) -> bool:
        return hero.hex in self.armies[hero.side].chariots

    def wall(self, side: Side) -> frozenset[Hex]:
        """Its wall, while that stands."""
        return self.board.wall[side] if side is Side.TROJANS or self.state.sea_wall else frozenset()

    def walls(self) -> frozenset[Hex]:
        return self.wall(Side.GREEKS) | self.wall(Side.TROJANS)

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
        if hero.standing:
            self.occupants.setdefault(hex, []).append(hero)
        if hero.carrying:
            self.heroes[hero.carrying].hex = hex


def exerts_zone(hero: Hero) -> bool:
    return hero.condition < Condition.WOUNDED and God.MIST not in hero.gods


class View(msgspec.Struct, frozen=True):
    """What a side, or an observer, may know: the state without the hands that are not his."""

    side: Side | None
    components: Components
    scenario: Scenario
    state: State

    def battle(self) -> Battle:
        """For looking only. A `Plan` has a copy that may be changed."""
        return Battle(self.components, self.scenario, self.state)

"""Moves: alone, as an escort or a bearer, and of empty chariots.

A hero's reach depends on the friends who move before him, since they screen zones and take chariots. An exact hex
is offered only where he gets there whatever they do, and elsewhere he goes "toward" it.
"""

from collections.abc import Iterator, Mapping

from pbem.engine import Action
from pbem_trojan_war.choices.terms import AID, ATTACK, MOVE, call, calls, spots
from pbem_trojan_war.rules.book.routes import allowance, ground_for, reach, search, zones_against
from pbem_trojan_war.rules.box.errata import Mend
from pbem_trojan_war.rules.box.terms import Hex, Side, hex_name
from pbem_trojan_war.rules.position.battle import Battle
from pbem_trojan_war.rules.position.state import Hero

_MENU = "Move"


class Moves:
    def __init__(self, battle: Battle, side: Side) -> None:
        self._battle, self._side = battle, side
        self._heroes = battle.best_first(battle.in_play(side))
        self._zones = zones_against(battle, side)
        self._unscreened = zones_against(battle, side, self._heroes)
        self._searched: dict[tuple[Hex, bool, int, frozenset[Hex]], Mapping[Hex, int]] = {}
        self._hurt = [hero for hero in self._heroes if hero.needs_escort]
        self._bodies = [body for body in battle.bodies() if not battle.bearer(body)]
        self._on_foot = {hero.id: reach(battle, hero, False, self._unscreened).cost for hero in self._heroes}
        self.sure = {hero.id: self._sure(hero) for hero in self._heroes}
        """Where each hero can go whatever his friends do, with the costs."""
        self.likely = {hero.id: self._likely(hero) for hero in self._heroes}
        """Where else he can go if he is the first to move."""

    def actions(self) -> Iterator[Action]:
        for hero in self._heroes:
            yield from self._alone(hero)
        yield from self._without_a_hex()
        for hero in self._heroes:
            if hero.normal:
                yield from self._errands(hero)
        yield from self._drives()

    def _has_own_chariot(self, hex: Hex) -> bool:
        return self._battle.armies[self._side].chariots.count(hex) >= len(self._battle.at(hex))

    def _sure(self, hero: Hero) -> Mapping[Hex, int]:
        on_foot = self._on_foot[hero.id]
        if not self._has_own_chariot(hero.hex):
            return on_foot
        return {**on_foot, **reach(self._battle, hero, True, self._unscreened).cost}

    def _likely(self, hero: Hero) -> list[Hex]:
        battle = self._battle
        if self._zones.slow == self._unscreened.slow and battle.riding(hero) == self._has_own_chariot(hero.hex):
            return []
        # Next to an enemy he screens a zone himself, but only until he moves.
        zones = None if hero.hex in self._zones.primary else self._zones
        return [hex for hex in reach(battle, hero, zones=zones).cost if hex not in self.sure[hero.id]]

    def _alone(self, hero: Hero) -> Iterator[Action]:
        battle, who = self._battle, (call(self._battle, hero),)
        if sure := [hex for hex in self.sure[hero.id] if hex != hero.hex]:
            yield Action("Move", "{piece} to {spot}", (MOVE,), who, spots(sure))
        if likely := self.likely[hero.id]:
            note = "He may stop short, if a friend moves first."
            yield Action(
                "Move, if the way is open", "{piece} toward {spot}", (MOVE,), who, spots(likely), note=note, loose=True
            )
        if battle.riding(hero):
            on_foot = [hex for hex in self._on_foot[hero.id] if hex != hero.hex]
            if on_foot:
                yield Action("Leave the chariot", "{piece} to {spot} on foot", (MOVE,), who, spots(on_foot), menu=_MENU)

    def _without_a_hex(self) -> Iterator[Action]:
        everyone = calls(self._battle, self._heroes)
        for goal in ("stay", "advance", "home"):
            yield Action(goal.capitalize(), f"{{piece}} {goal}", (MOVE,), everyone, menu=_MENU)
        bearers = calls(self._battle, (hero for hero in self._heroes if hero.carrying))
        if bearers:
            yield Action("Drop the body", "{piece} stay drop", (MOVE,), bearers, menu=_MENU)

    def _errands(self, hero: Hero) -> Iterator[Action]:
        battle = self._battle
        rides = self._has_own_chariot(hero.hex)
        # Any third hero in the hex may move first, and take a chariot with him.
        two_can_ride = battle.armies[self._side].chariots.count(hero.hex) > max(0, len(battle.at(hero.hex)) - 2)
        for friend in self._hurt:
            if friend.hex != hero.hex or not two_can_ride:
                yield from self._errand(hero, "escort", friend, rides and self._has_own_chariot(friend.hex))
        if two_can_ride:
            for friend in battle.at(hero.hex):
                if friend is not hero and not friend.carrying:
                    yield from self._errand(hero, "escort", friend, riding=True)
        for body in self._bodies:
            body_rides = body.hex == hero.hex or Mend.BODY_ON_FOOT not in battle.errata
            yield from self._errand(hero, "carry", body, rides and body_rides)

    def _errand(self, hero: Hero, verb: str, other: Hero, riding: bool) -> Iterator[Action]:
        battle = self._battle
        if other.hex not in self.sure[hero.id]:
            return
        points, barred = allowance(battle, hero, riding), battle.barred(hero)
        if other.alive:
            barred |= battle.barred(other)
        spent = self._costs(hero, hero.hex, riding, points, barred).get(other.hex)
        if spent is None:
            return
        onward = self._costs(hero, other.hex, riding, points, barred)
        ends = spots(hex for hex, cost in onward.items() if spent + cost <= points)
        name = call(battle, other)
        uses = (MOVE, ATTACK, *(use.format(piece=name) for use in (MOVE, ATTACK, AID)))
        # A body may be of either side.
        written = name if other.alive else battle.components.call[other.id]
        who, text, menu = (call(battle, hero),), f"{{piece}} {verb} {written}", verb.capitalize()
        yield Action(f"{name} home", f"{text} home", uses, who, target=name, menu=menu)
        yield Action(f"{name} to…", f"{text} to {{spot}}", uses, who, ends, target=name, menu=menu)

    def _costs(self, hero: Hero, start: Hex, riding: bool, points: int, barred: frozenset[Hex]) -> Mapping[Hex, int]:
        """The ground is the same for all Normal heroes who are barred from the same hexes."""
        key = start, riding, points, barred
        if key not in self._searched:
            ground = ground_for(self._battle, self._side, [hero], riding, self._unscreened)
            ground = ground._replace(closed=ground.closed | barred)
            self._searched[key] = search(self._battle, ground, start, points).cost
        return self._searched[key]

    def _drives(self) -> Iterator[Action]:
        battle = self._battle
        ground = ground_for(battle, self._side, [], True, self._unscreened)
        for start in empty_chariots(battle, self._side):
            costs = search(battle, ground, start, battle.components.chariot_move).cost
            if ends := spots(hex for hex in costs if hex != start):
                yield Action("Drive", "{piece} to {spot}", (MOVE,), (chariot_name(start),), ends)


def empty_chariots(battle: Battle, side: Side) -> list[Hex]:
    return sorted({hex for hex in battle.armies[side].chariots if not battle.at(hex)})


def chariot_name(hex: Hex) -> str:
    return f"chariot {hex_name(hex)}"

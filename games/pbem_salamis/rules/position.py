"""What lies on the table for all to see, and how a move or a battle changes it."""

from collections import Counter

import msgspec
from msgspec.structs import replace

from pbem_salamis.rules.events import Battle, Result, Sailed
from pbem_salamis.rules.forces import Force
from pbem_salamis.rules.scenario import Crews, Scenario
from pbem_salamis.rules.soldiers import GREEK_CREW, PERSIAN_CREW, Crew, Fate


class Casualties(msgspec.Struct, frozen=True, array_like=True):
    dead: int = 0
    wounded: int = 0
    captured: int = 0

    def plus(self, fates: Counter[Fate]) -> "Casualties":
        return Casualties(
            self.dead + fates[Fate.KILLED], self.wounded + fates[Fate.WOUNDED], self.captured + fates[Fate.CAPTURED]
        )


class BattleBoard(msgspec.Struct, frozen=True, omit_defaults=True):
    """One captain's record. His live soldiers are the position's crews."""

    ships: dict[Result, tuple[str, ...]] = {}
    greeks: Casualties = Casualties()
    persians: Casualties = Casualties()

    def box(self, result: Result) -> tuple[str, ...]:
        return self.ships.get(result, ())

    @property
    def taken(self) -> tuple[str, ...]:
        return self.box(Result.ENEMY_SUNK) + self.box(Result.ENEMY_CAPTURED)

    @property
    def lost(self) -> tuple[str, ...]:
        return self.box(Result.OWN_SUNK) + self.box(Result.OWN_CAPTURED)

    @property
    def score(self) -> int:
        return len(self.taken) - len(self.lost)

    def after(self, battle: Battle) -> "BattleBoard":
        greeks = Counter(duel.fate for duel in battle.duels if duel.greek_fell)
        greeks[Fate.WOUNDED] -= len(battle.recovered)
        persians = Counter(duel.fate for duel in battle.duels if duel.persian_fell)
        persians[Fate.KILLED] += PERSIAN_CREW.men - battle.defenders.men
        box = (*self.box(battle.result), battle.target if battle.won else battle.ship)
        return BattleBoard(self.ships | {battle.result: box}, self.greeks.plus(greeks), self.persians.plus(persians))


class Position(msgspec.Struct, frozen=True):
    round: int
    rolls: dict[Force, int]
    """The green die of each force that is to move."""
    greeks: dict[str, str]
    """The square of each Greek ship afloat."""
    persians: tuple[str, ...]
    crews: dict[str, Crew]
    boards: dict[Force, BattleBoard]

    @property
    def over(self) -> bool:
        return not (self.greeks and self.persians)

    @property
    def to_move(self) -> tuple[Force, ...]:
        return tuple(force for force in Force if force in self.rolls)

    def next_round(self, force: Force) -> int:
        """The round in which the force's green die is next rolled."""
        order = list(Force).index
        return self.round + (not self.rolls or order(force) <= order(self.to_move[-1]))

    def fleet(self, force: Force) -> tuple[str, ...]:
        return tuple(ship for ship in force.ships if ship in self.greeks)


class Situation(msgspec.Struct, frozen=True):
    """A position, with the scenario that gives it meaning."""

    scenario: Scenario
    position: Position

    @classmethod
    def opening(cls, scenario: Scenario) -> "Situation":
        greeks = {ship: scenario.chart.starts[ship] for ship in scenario.greeks}
        crews = {scenario.crew_id(ship): GREEK_CREW for ship in greeks}
        boards = dict.fromkeys(scenario.forces, BattleBoard())
        return cls(scenario, Position(0, {}, greeks, scenario.persians, crews, boards))

    def changed(self, **fields: object) -> "Situation":
        return Situation(self.scenario, replace(self.position, **fields))

    def crew(self, ship: str) -> Crew:
        return self.position.crews[self.scenario.crew_id(ship)]

    def live_men(self, force: Force) -> int:
        crews = {self.scenario.crew_id(ship) for ship in self.position.fleet(force)}
        return sum(self.position.crews[id].men for id in crews)

    def square(self, ship: str) -> str:
        return self.position.greeks.get(ship) or self.scenario.chart.starts[ship]

    @property
    def occupied(self) -> frozenset[str]:
        starts = self.scenario.chart.starts
        return frozenset((*self.position.greeks.values(), *(starts[ship] for ship in self.position.persians)))

    @property
    def targets(self) -> tuple[str, ...]:
        """The Persians that may be attacked: the king's guard only when it is the last."""
        persians, guard = self.position.persians, self.scenario.chart.guard
        return tuple(ship for ship in persians if ship != guard) or persians

    def with_crew(self, ship: str, crew: Crew) -> "Situation":
        return self.changed(crews=self.position.crews | {self.scenario.crew_id(ship): crew})

    def after_move(self, move: Sailed) -> "Situation":
        return self.changed(greeks=self.position.greeks | {move.ship: move.route[-1]})

    def after_battle(self, battle: Battle) -> "Situation":
        """The loser's token goes to the battle board, and a Greek victor takes its square."""
        position, scenario = self.position, self.scenario
        greeks, crews = dict(position.greeks), dict(position.crews)
        if scenario.crews is not Crews.FRESH:
            crews[scenario.crew_id(battle.ship)] = battle.crew_left
        if battle.won:
            greeks[battle.ship] = self.square(battle.target)
        else:
            del greeks[battle.ship]
        return self.changed(
            greeks=greeks,
            persians=tuple(ship for ship in position.persians if not (battle.won and ship == battle.target)),
            crews={id: crews[id] for id in map(scenario.crew_id, greeks)},
            boards=position.boards | {battle.force: position.boards[battle.force].after(battle)},
        )

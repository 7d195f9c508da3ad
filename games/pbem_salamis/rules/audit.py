"""What no position may hold, whatever a moderator has adjusted."""

from collections import Counter
from collections.abc import Iterator

from pbem_salamis.rules.legality import objection
from pbem_salamis.rules.orders import Auto, Sail
from pbem_salamis.rules.position import Situation
from pbem_salamis.rules.scenario import Crews, Pace, Scenario
from pbem_salamis.rules.soldiers import GREEK_CREW, GREEN
from pbem_salamis.rules.state import State


def audit(scenario: Scenario, state: State) -> list[str]:
    situation = Situation(scenario, state.position)
    # The other checks look ships up, so they need the right ships.
    return list(_tokens(situation)) or [
        *_squares(situation),
        *_crews(situation),
        *_rolls(situation),
        *_plans(situation, state),
    ]


def _tokens(situation: Situation) -> Iterator[str]:
    scenario, position = situation.scenario, situation.position
    if set(position.boards) != set(scenario.forces):
        yield "Each force in the game needs one battle board."
    boards = position.boards.values()
    greeks = Counter([*position.greeks, *(ship for board in boards for ship in board.lost)])
    persians = Counter([*position.persians, *(ship for board in boards for ship in board.taken)])
    for found, ships in ((greeks, scenario.greeks), (persians, scenario.persians)):
        yield from (f"{ship} is not a ship of that side in this game." for ship in found if ship not in ships)
        yield from (f"{ship} must be either afloat or on one battle board." for ship in ships if found[ship] != 1)
    if position.persians and scenario.chart.guard not in position.persians:
        yield f"{scenario.chart.guard} guards Xerxes, and must be the last Persian to go."


def _squares(situation: Situation) -> Iterator[str]:
    squares = Counter(map(situation.square, (*situation.position.greeks, *situation.position.persians)))
    for square, ships in squares.items():
        if square not in situation.scenario.chart.water:
            yield f"A ship is on {square}, which is not water."
        if ships > 1:
            yield f"{ships} ships share {square}."


def _crews(situation: Situation) -> Iterator[str]:
    scenario, position = situation.scenario, situation.position
    if set(position.crews) != set(map(scenario.crew_id, position.greeks)):
        yield "The crews are not those of the ships afloat."
    for id, crew in position.crews.items():
        if not all(0 <= men <= most for men, most in zip(crew, GREEK_CREW, strict=True)):
            yield f"The crew of {id} must lie between nobody and 1 captain, 4 infantry, 2 archers and 2 slingers."
        elif not crew.men and scenario.crews is not Crews.LITERAL:
            yield f"{id} is afloat with no crew."


def _rolls(situation: Situation) -> Iterator[str]:
    position = situation.position
    if position.over == bool(position.rolls):
        yield "Some force must be to move until the game is over, and none after."
    if situation.scenario.pace is Pace.STRICT and len(position.rolls) > 1:
        yield "At the strict pace only one force is to move."
    for force, roll in position.rolls.items():
        if not (1 <= roll <= GREEN.sides and position.fleet(force)):
            yield f"{force.city} can't move with a roll of {roll} and {len(position.fleet(force))} ships."


def _plans(situation: Situation, state: State) -> Iterator[str]:
    for force, plan in state.plans.items():
        for index, step in enumerate(plan):
            ships = () if isinstance(step, Auto) else (step.ship, step.target if isinstance(step, Sail) else "")
            unknown = any(ship and ship not in situation.scenario.chart.starts for ship in ships)
            spent = isinstance(step, Auto) and step.rounds < 1
            if unknown or spent or objection(situation, force, step, now=index == 0):
                yield f'{force.city} has ordered "{step}" ahead, which is impossible.'

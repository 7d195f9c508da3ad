"""The order of movement: roll, sail one ship, fight if it ends beside a Persian, and on to the next captain."""

from collections.abc import Mapping

from pbem.engine import Table
from pbem_salamis.rules.battle import fight
from pbem_salamis.rules.events import Dropped, Explained, Sailed, TurnBegan
from pbem_salamis.rules.forces import GREEKS, Force
from pbem_salamis.rules.movement import Helm
from pbem_salamis.rules.orders import Doctrine, Orders, Step, spelt
from pbem_salamis.rules.plans import insists, overtaken, still_possible, unfinished
from pbem_salamis.rules.position import Situation
from pbem_salamis.rules.scenario import Pace, Scenario
from pbem_salamis.rules.shortfalls import shortfall
from pbem_salamis.rules.soldiers import GREEN
from pbem_salamis.rules.state import State


def start(scenario: Scenario, table: Table) -> State:
    return State(_roll_ahead(Situation.opening(scenario), table).position)


def play(scenario: Scenario, state: State, orders: Mapping[str, Orders], table: Table) -> State:
    opening = situation = Situation(scenario, state.position)
    plans = dict(state.plans)
    for force in opening.position.to_move:
        if not situation.position.over:
            situation, plans[force] = _take_turn(opening, situation, force, orders[force], table)
    plans = {force: still_possible(situation, force, plans.get(force, ()), table) for force in scenario.forces}
    position = _roll_ahead(situation, table).position
    for force in position.to_move:
        if plans[force] and orders[force].doctrine.stop_round == position.round:
            table.record(Dropped(spelt(plans.pop(force)), f"You stopped at round {position.round}."), only_for=force)
    return State(
        position,
        {force: plan for force, plan in plans.items() if plan},
        {force: orders[force].doctrine for force in scenario.forces if orders[force].doctrine != Doctrine()},
    )


def _take_turn(
    opening: Situation, situation: Situation, force: Force, orders: Orders, table: Table
) -> tuple[Situation, tuple[Step, ...]]:
    """The situation afterwards, and the captain's orders for later rounds. He wrote them with `opening` before him."""
    goal, roll = orders.goal, opening.position.rolls[force]
    table.record(TurnBegan(opening.position.round, force, roll))
    meant = Helm(opening, force, roll, orders.doctrine).course(goal)
    helm = Helm(situation, force, roll, orders.doctrine)
    course = helm.course(goal)
    if diversion := overtaken(situation, force, goal, meant, course):
        table.record(diversion)
    if reason := shortfall(helm, goal, course):
        table.record(Explained(reason), only_for=force)
    plan = (*unfinished(goal, meant, course), *orders.then)
    if course is None:
        if meant is None and insists(goal):
            table.record(Dropped(str(goal), f"It could move no ship with a roll of {roll}."), only_for=force)
        return situation, plan

    if len(course.route) > 1:
        move = Sailed(course.ship, course.route)
        table.record(move)
        situation = situation.after_move(move)

    if course.target:
        battle = fight(situation, course.ship, course.target, orders.doctrine, table)
        table.record(battle)
        situation = situation.after_battle(battle)
        if plan and not battle.won and orders.doctrine.stop_on_loss:
            table.record(Dropped(spelt(plan), "You lost a ship."), only_for=force)
            plan = ()
    return situation, plan


def _roll_ahead(situation: Situation, table: Table) -> Situation:
    """The green die opens a captain's turn, so it is rolled before he is asked for orders."""
    position = situation.position
    if position.over:
        return situation.changed(rolls={})
    afloat = [force for force in Force if position.fleet(force)]
    yet_to_move = [force for force in afloat if position.next_round(force) == position.round]
    movers = yet_to_move or afloat
    if situation.scenario.pace is Pace.STRICT:
        movers = movers[:1]
    rolls = {force: table.roll(GREEN.sides, "move", force, by=GREEKS) for force in movers}
    return situation.changed(round=position.round + (not yet_to_move), rolls=rolls)

"""A whole game: one scenario, or the campaign."""

from collections.abc import Mapping

from pbem.engine import Outcome, Status, Table
from pbem_trojan_war.rules import sequence
from pbem_trojan_war.rules.book.deployment import muster
from pbem_trojan_war.rules.box.components import Components
from pbem_trojan_war.rules.box.terms import Side
from pbem_trojan_war.rules.position.battle import Battle, BattleOver, Scenario, Turn, View
from pbem_trojan_war.rules.position.events import BattleEnded
from pbem_trojan_war.rules.position.orders import Orders
from pbem_trojan_war.rules.position.state import Army, Campaign, Hero, Record, Stage, State, Verdict, copy_of
from pbem_trojan_war.rules.scenarios import interlude
from pbem_trojan_war.rules.scenarios.campaign import battle_of
from pbem_trojan_war.rules.scenarios.endings import ending
from pbem_trojan_war.rules.scenarios.printed import SCENARIOS

CAMPAIGN = "campaign"


def blank_state(components: Components, choice: str) -> State:
    """Before anyone is mustered. `choice` is a scenario's number, or "campaign"."""
    heroes = {card.id: Hero(card.id, card.side) for card in components.cards.values()}
    state = State(1, heroes, {side: Army(forward=True) for side in Side}, Side.GREEKS, Side.GREEKS)
    if choice == CAMPAIGN:
        state.campaign = Campaign()
    else:
        state.number = int(choice)
    return state


def scenario_of(components: Components, state: State) -> Scenario:
    return battle_of(components, state) if state.campaign else SCENARIOS[state.number]


def start(components: Components, choice: str, table: Table, head_start: int = 0) -> State:
    state = blank_state(components, choice)
    state.armies[Side.TROJANS].halves = 2 * head_start
    turn = Turn(components, scenario_of(components, state), state, {}, table)
    if state.campaign:
        interlude.open_battle(turn)
    else:
        muster(turn)
    return state


def play(components: Components, state: State, orders: Mapping[Side, Orders], table: Table) -> State:
    turn = Turn(components, scenario_of(components, state), state, orders, table)
    try:
        if state.stage is not Stage.SET_UP:
            sequence.player_turn(turn)
        elif not interlude.try_for_palladium(turn):
            sequence.set_up(turn)
    except BattleOver as over:
        _end_battle(turn, over.verdict or turn.scenario.victory.verdict(turn))
    return state


def _end_battle(turn: Turn, verdict: Verdict | None) -> None:
    state, campaign = turn.state, turn.state.campaign
    last = view(turn.components, state, None).state
    if campaign and not verdict:
        verdict = interlude.close_battle(turn, campaign)
    halves = {side: turn.armies[side].halves for side in Side}
    record = Record(state.number, turn.scenario.title, state.game_turn, halves, tuple(state.fallen), len(state.burnt))
    turn.record(BattleEnded(record, verdict, None if verdict else last))
    if campaign:
        campaign.chronicle.append(record)
    if verdict:
        state.stage, state.verdict = Stage.OVER, verdict
    else:
        interlude.next_battle(turn)


def view(components: Components, state: State, side: Side | None) -> View:
    seen = copy_of(state)
    for owner, army in seen.armies.items():
        if owner is not side:
            army.hand = []
    return View(side, components, scenario_of(components, state), seen)


def status(components: Components, state: State) -> Status:
    """A campaign's scores and losses are those of the whole war."""
    earlier = [record for record in state.campaign.chronicle if record.number < state.number] if state.campaign else []
    dead = [*state.fallen, *(id for record in earlier for id in record.slain)]
    verdict = state.verdict
    battle = Battle(components, scenario_of(components, state), state)
    return Status(
        label=_label(state),
        awaited=() if verdict else (state.side.value,),
        outcome=Outcome(verdict.winner and verdict.winner.value, ending(battle)) if verdict else None,
        chapter=f"Battle {state.number}: {battle.scenario.title}" if state.campaign else "",
        scores={
            side.value: (state.armies[side].halves + sum(past.halves[side] for past in earlier)) / 2 for side in Side
        },
        losses={side.value: sum(state.heroes[id].side is side for id in dead) for side in Side},
    )


def _label(state: State) -> str:
    label = {
        Stage.SET_UP: f"Set-up, {state.side.label}",
        Stage.TURN: f"Game-Turn {state.game_turn}, {state.side.label}",
        Stage.COMBAT: f"Game-Turn {state.game_turn}, {state.side.label} fight on",
        Stage.OVER: "The end",
    }[state.stage]
    return f"Battle {state.number}, {label}" if state.campaign else label

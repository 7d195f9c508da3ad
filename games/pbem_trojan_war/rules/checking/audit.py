"""Whatever makes a position impossible."""

from collections.abc import Iterator

from pbem_trojan_war.rules.box.components import CHARIOTS, Components
from pbem_trojan_war.rules.box.terms import Side, Where, hex_name
from pbem_trojan_war.rules.position.state import Hero, Stage, State
from pbem_trojan_war.rules.scenarios.campaign import LAST_BATTLE
from pbem_trojan_war.rules.scenarios.printed import SCENARIOS

_ONLY_THE_DEAD = (Where.REMOVED, Where.CAPTURED)


def audit(components: Components, state: State) -> Iterator[str]:
    if set(state.heroes) != set(components.cards) or set(state.armies) != set(Side):
        yield "The heroes and armies must be those of the game's data files."
        return
    if state.number not in SCENARIOS and not (state.campaign and state.number == LAST_BATTLE):
        yield f"There is no battle {state.number}."
    if (state.stage is Stage.OVER) != (state.verdict is not None):
        yield "A game has a verdict when it is over, and only then."
    if len(set(state.burnt)) != len(state.burnt) or not components.board.ships.issuperset(state.burnt):
        yield "Only ships can be burnt, and each only once."
    if not set(state.fallen) <= set(state.heroes):
        yield "Only the game's heroes can have fallen."
    for id, hero in state.heroes.items():
        yield from (f"{components.cards[id].name} {fault}." for fault in _hero_faults(components, state, id, hero))
    held = [{hero.hex for hero in state.heroes.values() if hero.in_play and hero.side is side} for side in Side]
    yield from (f"Both sides have a hero at {hex_name(hex)}." for hex in sorted(held[0] & held[1]))
    yield from _army_faults(components, state)


def _hero_faults(components: Components, state: State, id: str, hero: Hero) -> Iterator[str]:
    if (hero.id, hero.side) != (id, components.cards[id].side):
        yield "has another's id or side"
    if hero.hex not in (components.board.terrain if hero.where is Where.MAP else (0,)):
        yield "must have a hex of the map if he is on it, and hex 0 if not"
    if (
        hero.alive
        if hero.where in _ONLY_THE_DEAD
        else not hero.alive and hero.where not in (Where.MAP, Where.EVACUATED)
    ):
        yield f"can't be both {hero.condition.label} and {hero.where}"
    if hero.gods and not hero.in_play:
        yield "has a god counter, but is not alive on the map"
    if hero.closed_by and hero.closed_by not in state.heroes:
        yield "was hit by nobody known"
    if hero.carrying:
        body = state.heroes.get(hero.carrying)
        bearers = sum(other.carrying == hero.carrying for other in state.heroes.values())
        if not (body and not body.alive and hero.normal and 0 != hero.hex == body.hex and bearers == 1):
            yield "can carry only a body in his own hex, alone, and while he is Normal"


def _army_faults(components: Components, state: State) -> Iterator[str]:
    for side, army in state.armies.items():
        if army.held != len(army.hand):
            yield f"The {side.label} hold {len(army.hand)} counters, not {army.held}."
        for hex in army.chariots:
            if hex not in components.board.terrain:
                yield f"The {side.label} can't have a chariot at {hex_name(hex)}."
    if sum(len(army.chariots) for army in state.armies.values()) > 2 * CHARIOTS:
        yield f"There are only {2 * CHARIOTS} chariots."

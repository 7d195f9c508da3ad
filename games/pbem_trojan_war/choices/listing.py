"""The board, the pieces and all their actions, from what an observer knows."""

from collections.abc import Iterator

from pbem.engine import Action, Choices, Piece, Spot
from pbem_trojan_war.choices import gods, placing
from pbem_trojan_war.choices.attacks import Attacks
from pbem_trojan_war.choices.habits import habits
from pbem_trojan_war.choices.moves import Moves, chariot_name, empty_chariots
from pbem_trojan_war.choices.terms import call, calls, spots
from pbem_trojan_war.presentation.board import board_picture
from pbem_trojan_war.presentation.grid import CORNERS, centre
from pbem_trojan_war.presentation.survey import counters_of
from pbem_trojan_war.presentation.words import body_line, hero_line, hero_notes
from pbem_trojan_war.rules.book.odds import attack_factor, defence_factor
from pbem_trojan_war.rules.book.routes import reach, zones_against
from pbem_trojan_war.rules.box.terms import Side, Where, hex_name
from pbem_trojan_war.rules.position.battle import Battle, View, exerts_zone
from pbem_trojan_war.rules.position.state import Hero, Stage

_PROMPTS = {
    Stage.SET_UP: "Tap a name, then his hex. Those that you leave out take stock places.",
    Stage.TURN: "Tap a hero, then a hex or a foe.",
    Stage.COMBAT: "Tap a hero, then a foe. Nobody can move.",
}
_REST = ("attack", "advance", "forward 1", "forward 3", "stay", "back 2")


def choices(view: View, side: Side) -> Choices:
    battle = view.battle()
    actions = (*_actions(battle, side), *habits(calls(battle, _present(battle, side))))
    return Choices(
        prompt=_PROMPTS[battle.state.stage],
        stamps=board_picture(battle, counters_of(view), ()).stamps,
        outline=CORNERS,
        spots=tuple(Spot(hex_name(hex), *centre(hex)) for hex in battle.board.terrain),
        pieces=(*_own(battle, side), *_enemies(battle, side), *_bodies(battle)),
        # A side may have nobody left to give an order to.
        actions=tuple(action for action in actions if action.pieces or "{piece}" not in action.text),
        limits=placing.LIMITS,
        rest="rest" if battle.state.stage is Stage.TURN else "",
    )


def hand(view: View) -> list[str]:
    return [god.value for god in view.state.armies[view.side].hand] if view.side else []


def _actions(battle: Battle, side: Side) -> Iterator[Action]:
    if battle.state.stage is Stage.SET_UP:
        yield from placing.set_up(battle, side)
        return
    moves = Moves(battle, side) if battle.state.stage is Stage.TURN else None
    if moves:
        yield from moves.actions()
    yield from Attacks(battle, side, moves).actions()
    yield from placing.entries(battle, side)
    for order in _REST if moves else _REST[:1]:
        yield Action(order.capitalize(), f"rest {order}", ("rest",), menu="All who have no order")
    yield from gods.plays(battle, side)


def _present(battle: Battle, side: Side) -> list[Hero]:
    return battle.best_first([*battle.in_play(side), *battle.those(side, Where.MUSTERED)])


def _piece(
    battle: Battle, hero: Hero, own: bool, hexes: tuple[str, ...] = (), zones: tuple[tuple[str, ...], ...] = ()
) -> Piece:
    details = ", ".join((hero_line(battle, hero), *hero_notes(battle, hero)))
    factors = f"{attack_factor(battle, hero)}/{defence_factor(battle, hero)}"
    spot, plight = hex_name(hero.hex) if hero.hex else "", "" if hero.normal else hero.condition.label
    return Piece(call(battle, hero), spot, details, factors, own, reach=hexes, zones=zones, plight=plight)


def _own(battle: Battle, side: Side) -> Iterator[Piece]:
    waiting = [] if battle.state.stage is Stage.SET_UP else placing.waiting(battle, side)
    for hero in (*_present(battle, side), *waiting):
        yield _piece(battle, hero, own=True)
    for hex in empty_chariots(battle, side) if battle.state.stage is Stage.TURN else ():
        yield Piece(chariot_name(hex), hex_name(hex), f"An empty chariot at {hex_name(hex)}", own=True, solid=False)


def _enemies(battle: Battle, side: Side) -> Iterator[Piece]:
    board, ours, theirs = battle.board, zones_against(battle, side.enemy), zones_against(battle, side)
    for foe in battle.best_first(battle.in_play(side.enemy)):
        primary = board.neighbours[foe.hex] if exerts_zone(foe) else ()
        secondary = [far for far, _, _ in board.secondary(foe.hex) if primary and foe.normal and far in theirs.slow]
        hexes = spots(reach(battle, foe, zones=ours).cost)
        yield _piece(battle, foe, False, hexes, (spots(primary), spots(secondary)))


def _bodies(battle: Battle) -> Iterator[Piece]:
    for body in battle.bodies():
        yield Piece(call(battle, body), hex_name(body.hex), f"Slain: {body_line(battle, body)}")

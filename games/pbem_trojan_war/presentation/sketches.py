"""Pictures of what has yet to happen: a draft of orders, and the hexes that a question is about."""

from collections.abc import Sequence

from msgspec.structs import replace

from pbem.engine import Event, Picture, Question
from pbem_trojan_war.presentation import arrows
from pbem_trojan_war.presentation.board import board_picture
from pbem_trojan_war.presentation.counters import counters_by_hex
from pbem_trojan_war.presentation.frames import position_after
from pbem_trojan_war.presentation.grid import centre, put
from pbem_trojan_war.presentation.windows import COLUMNS, MINOR, Window, close_up, close_ups, cropped, seen_through
from pbem_trojan_war.rules.box.terms import Hex
from pbem_trojan_war.rules.checking.plan import Plan
from pbem_trojan_war.rules.checking.preview import first_attacks
from pbem_trojan_war.rules.position.battle import Battle, View
from pbem_trojan_war.rules.position.events import Blow, Moved
from pbem_trojan_war.rules.position.orders import Orders
from pbem_trojan_war.rules.position.state import Stage

_MOST_CLOSE_UPS = 3
_MOST_MOVES_UP_CLOSE = 12


def draft(view: View, orders: Orders) -> tuple[Picture, ...]:
    if view.side is not view.state.side or view.state.stage is Stage.OVER:
        return ()
    plan = Plan(view, orders)
    return _set_up(plan) if plan.deployment else _turn(plan)


def _set_up(plan: Plan) -> tuple[Picture, ...]:
    assert plan.deployment
    plan.deployment.finish()
    plan.armies[plan.side].chariots = list(plan.deployment.chariots)
    board = board_picture(plan, counters_by_hex(plan), ())
    whole = replace(cropped(plan, board), name="draft", caption="Your army, as these orders would set it up.")
    return whole, *close_ups(plan, board, {hero.hex: MINOR + plan.worth(hero) for hero in plan.in_play(plan.side)})


def _turn(plan: Plan) -> tuple[Picture, ...]:
    events = plan.table.seen_by(None)
    moves = [event for event in events if isinstance(event, Moved)]
    attacks = [(hero.hex, target.hex) for hero, target, _ in first_attacks(plan)]
    board = board_picture(plan, counters_by_hex(plan), events, planned=True)
    targets = [put(arrows.battleground(False), *centre(hex)) for hex in sorted({target for _, target in attacks})]
    spears = [stamp for origin, target in attacks for stamp in arrows.strike(plan, origin, target, True)]
    field, *rest = board.stamps
    board = replace(board, stamps=(field, *targets, *rest, *spears))
    fought = {hex for attack in attacks for hex in attack}
    # A whole army's march is best seen whole.
    hexes = fought or {move.path[-1] for move in moves if len(moves) <= _MOST_MOVES_UP_CLOSE}
    heat = {hex: MINOR + sum(map(plan.worth, plan.at(hex))) for hex in hexes}
    caption = "Your draft: where your heroes would stand, and whom they would attack."
    whole = replace(cropped(plan, board, [move.path[0] for move in moves]), name="draft", caption=caption)
    return whole, *close_ups(plan, board, heat, _MOST_CLOSE_UPS)


def question(before: View, events: Sequence[Event], asked: Question) -> tuple[Picture, ...]:
    """The hero whom it is about, and any hexes or heroes that are its choices. Without those, the whole field."""
    battle = position_after(before, events)
    last_blow = [event for event in events if isinstance(event, Blow)][-1:]
    board = board_picture(battle, counters_by_hex(battle), last_blow)
    subject = battle.heroes[asked.subject].hex if asked.subject in battle.heroes else 0
    offered = sorted({_hex_of(battle, choice.id) for choice in asked.choices} - {0, subject})
    if not subject and not offered:
        return (replace(cropped(battle, board), name="so-far", caption="The turn so far."),)
    rings = [put(arrows.choice_ring(), *centre(hex)) for hex in offered]
    rings += [put(arrows.spotlight(True), *centre(subject))] if subject else []
    board = replace(board, stamps=(*board.stamps, *rings))
    heat = dict.fromkeys(offered, 1) | ({subject: 2} if subject else {})
    window = Window.around(heat)
    margin = 2 if window.columns <= 2 else 1
    window = window.grown(battle.board, margin, margin, margin, margin)
    if window.columns > COLUMNS + 1:
        return (replace(seen_through(battle.board, board, window), name="close-up", caption="Your choices, ringed."),)
    return (close_up(battle, board, window, heat),)


def _hex_of(battle: Battle, choice: str) -> Hex:
    """A choice's id is a hex, or ends with a hero's id, or is a plain word."""
    if choice.isdigit():
        return int(choice)
    hero = battle.heroes.get(choice.rpartition("/")[2])
    return hero.hex if hero else 0


def located(battle: Battle, hex: Hex) -> Picture:
    board = board_picture(battle, counters_by_hex(battle), ())
    board = replace(board, stamps=(*board.stamps, put(arrows.spotlight(False), *centre(hex))))
    return close_up(battle, board, Window.around([hex]).grown(battle.board, 2, 2, 2, 2), {hex: 1})

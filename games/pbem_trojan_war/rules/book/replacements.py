"""The Joint Replacement Phase, and all who enter the map as replacements do."""

from pbem.engine import Choice
from pbem.kit.text import listed
from pbem_trojan_war.rules.book.results import evacuate
from pbem_trojan_war.rules.book.retreat import danger
from pbem_trojan_war.rules.box.terms import Condition, God, Hex, Kind, Side, Where, hex_name, illegal
from pbem_trojan_war.rules.position.battle import Battle, Turn
from pbem_trojan_war.rules.position.events import Entered
from pbem_trojan_war.rules.position.orders import Enter, Play, Reserves, Topic
from pbem_trojan_war.rules.position.state import Hero

MOST_REPLACEMENTS = 12
_WAIT, _EVACUATE = "wait", "evacuate"


def entry_hexes(battle: Battle, hero: Hero) -> list[Hex]:
    """Where he may be placed, the safest first."""
    board, side = battle.board, hero.side
    hexes = battle.open_to(hero, battle.ships() if side is Side.GREEKS else board.home[side])
    free = [hex for hex in hexes if not battle.holds(hex, side.enemy) and not battle.in_primary_zone(hex, side.enemy)]
    middle = (board.columns + 1) / 2
    return sorted(free, key=lambda hex: (danger(battle, hero, hex), len(battle.at(hex)), abs(hex // 100 - middle), hex))


def replacements_due(battle: Battle, side: Side) -> int:
    """How many it could take in a Joint Replacement Phase of this Game-Turn."""
    credits = sum(due <= battle.state.game_turn for due in battle.armies[side].credits)
    return min(credits, _room(battle, side), len(battle.those(side, Where.RESERVE)))


def _room(battle: Battle, side: Side) -> int:
    fielded = sum(battle.card(hero).kind is Kind.REPLACEMENT for hero in battle.in_play(side))
    return max(0, MOST_REPLACEMENTS - fielded)


def check_entry(turn: Turn, order: Enter) -> None:
    hero = turn.heroes[order.hero]
    name = turn.name(hero)
    rescued = any((play.god, play.hero) == (God.RESCUE, hero.id) for play in turn.orders[hero.side].of(Play))
    if not rescued and hero.where not in (Where.ARRIVED, Where.RETURNING, Where.RESERVE, Where.LATE):
        raise illegal(f"{name} is not waiting to enter the map.")
    if hero.where is Where.RESERVE and not order.wait and not replacements_due(turn, hero.side):
        raise illegal("No replacement is due in this Game-Turn.", f'"reserves {name}" makes him the next to come.')
    hexes = entry_hexes(turn, hero)
    if order.hex and order.hex not in hexes:
        fix = f"Use {listed(map(hex_name, sorted(hexes)), 'or')}." if hexes else "No hex is open to him."
        raise illegal(f"{name} can't enter at {hex_name(order.hex)}.", fix)


def admit_latecomers(turn: Turn) -> None:
    for hero in turn.best_first(turn.those(turn.side, Where.ARRIVED)):
        order = _order_for(turn, hero)
        hexes = entry_hexes(turn, hero)
        if hexes and not (order and order.wait):
            _place(turn, hero, order.hex if order and order.hex in hexes else hexes[0])
            for special in turn.specials:
                special.after_arrival(turn, hero)
        elif not hexes:
            _explain_shut_out(turn, hero)


def _explain_shut_out(turn: Turn, hero: Hero) -> None:
    turn.explain(hero, f"{turn.name(hero)} can't enter: every hex where he might is held by an enemy, or next to one.")


def joint_replacement_phase(turn: Turn) -> None:
    for side in (turn.side, turn.side.enemy):
        for special in turn.specials:
            special.before_replacements(turn, side)
        for hero in turn.best_first(turn.those(side, Where.RETURNING)):
            if turn.card(hero).kind is not Kind.REPLACEMENT or _room(turn, side):
                enter(turn, hero)
        while replacements_due(turn, side) and enter(turn, _next_replacement(turn, side)):
            turn.armies[side].credits.pop(0)
        for order in turn.orders[side].of(Enter):
            hero = turn.heroes[order.hero]
            if hero.where is Where.RESERVE and not order.wait and not replacements_due(turn, side):
                turn.explain(hero, f"{turn.name(hero)} does not enter: no more replacements are due.")
    for special in turn.specials:
        special.after_replacements(turn)


def _order_for(turn: Turn, hero: Hero) -> Enter | None:
    return next((order for order in turn.orders[hero.side].of(Enter) if order.hero == hero.id), None)


def _next_replacement(turn: Turn, side: Side) -> Hero:
    pool = {hero.id: hero for hero in turn.best_first(turn.those(side, Where.RESERVE))}
    orders = turn.orders[side]
    ordered = next((order.hero for order in orders.of(Enter) if order.hero in pool and not order.wait), None)
    listed_first = next((id for id in (orders.reserves or Reserves()).heroes if id in pool), None)
    cards = [turn.card(hero) for hero in pool.values()]
    choices = [Choice(card.id, f"{card.name} {card.attack}/{card.defence}") for card in cards]
    text = "A replacement is due. Who comes?"
    return pool[
        turn.ask(side, Topic.RESERVES, None, text, choices, cards[0].id, ordered=ordered, standing=listed_first)
    ]


def enter(turn: Turn, hero: Hero, must: bool = False) -> bool:
    """Whether he is now on the map. A Wounded hero who was rescued may count as evacuated instead."""
    hexes, order, reserves = entry_hexes(turn, hero), _order_for(turn, hero), turn.orders[hero.side].reserves
    wounded = hero.condition is Condition.WOUNDED and not turn.barred(hero)
    if not hexes and not wounded:
        _explain_shut_out(turn, hero)
        return False
    near = (order.hex if order else 0) or (reserves.near if reserves else 0)
    if near:
        hexes.sort(
            key=lambda hex: (hex != near or not order) * (len(turn.at(hex)) * 100 + turn.board.distance(near, hex))
        )
    choices = [Choice(hex_name(hex), f"Enter at {hex_name(hex)}") for hex in hexes]
    if wounded:
        choices.append(Choice(_EVACUATE, "Count him as evacuated"))
    if not must:
        choices.append(Choice(_WAIT, "Wait", "reserves hold"))
    first = choices[0].id
    default = _EVACUATE if wounded else first
    ordered = (_WAIT if order.wait else first) if order else None
    standing = (_WAIT if reserves.hold else first if hero.id in reserves.heroes else default) if reserves else None
    text = f"{turn.name(hero)} may enter the map."
    answer = turn.ask(hero.side, Topic.RESERVES, hero, text, choices, default, ordered=ordered, standing=standing)
    if answer == _EVACUATE:
        evacuate(turn, hero)
    elif answer != _WAIT:
        _place(turn, hero, int(answer))
        if order and order.hex and order.hex not in hexes:
            turn.explain(hero, f"{turn.name(hero)} enters at {answer}, since {hex_name(order.hex)} is no longer open.")
    return hero.where is Where.MAP


def _place(turn: Turn, hero: Hero, hex: Hex) -> None:
    turn.record(Entered(hero.id, hex, hero.where))
    hero.where = Where.MAP
    turn.put(hero, hex)

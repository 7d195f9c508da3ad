"""An order to a group gives way to a hero's own."""

from collections.abc import Collection, Sequence

from pbem_trojan_war.rules.checking.plan import Plan
from pbem_trojan_war.rules.position.battle import View
from pbem_trojan_war.rules.position.orders import Attack, Move, Order, Orders, Place

MARK = " (group)"
"""Ends each hero's share of a group's order, since the host keeps only the lines that it is spelt out in."""


def without_overruled(view: View, orders: Sequence[Order], shares: Collection[Order]) -> list[Order]:
    """A share is dropped for a hero's own order of that kind, and a move also for an attack that it would spoil.

    One who is in two groups moves with the last, and one who is given two places takes the last.
    """
    own_attacks = {order.hero: order for order in orders if isinstance(order, Attack) and order not in shares}
    moves = sorted((order for order in orders if isinstance(order, Move)), key=lambda move: move not in shares)
    last_moves = {move.hero: move for move in moves}

    places = sorted((order for order in orders if isinstance(order, Place)), key=lambda place: place not in shares)
    last_places = {place.hero: place for place in places}

    def stands(share: Order) -> bool:
        return share.hero not in own_attacks if isinstance(share, Attack) else share in last_moves.values()

    def is_kept(order: Order) -> bool:
        return order is last_places[order.hero] if isinstance(order, Place) else order not in shares or stands(order)

    kept = [order for order in orders if is_kept(order)]
    doubtful = [move for move in last_moves.values() if move in shares and move.hero in own_attacks]
    faulty = {fault.line for fault in Plan(view, Orders(*kept)).faults} if doubtful else set()
    spoiling = [move for move in doubtful if own_attacks[move.hero].line in faulty]
    return [order for order in kept if order not in spoiling]

"""The computer general. It sees only its seat's view, and its plan is ordinary orders."""

from bisect import bisect_left
from random import Random

from pbem.engine import CARETAKER, COMPUTER, RANDOM
from pbem_trojan_war.computer.chance import random_orders
from pbem_trojan_war.computer.charge import charge
from pbem_trojan_war.computer.doctrine import Doctrine, masters_doctrine
from pbem_trojan_war.computer.general import command
from pbem_trojan_war.computer.search.master import improve
from pbem_trojan_war.computer.search.reasons import reasons
from pbem_trojan_war.rules.book.odds import why_not_attacker
from pbem_trojan_war.rules.checking.plan import Plan
from pbem_trojan_war.rules.position.battle import View
from pbem_trojan_war.rules.position.orders import Attack, NoAttacks, Order, Orders
from pbem_trojan_war.rules.position.state import Stage

NOVICE, MASTER, CHARGE = "novice", "master", "charge"
STRENGTHS = (NOVICE, COMPUTER, MASTER)
STYLES = (COMPUTER, CARETAKER, RANDOM, CHARGE, NOVICE, MASTER)
_DOCTRINES = {
    NOVICE: Doctrine(caution=0.2, keeps_ranks=False, thrifty=True),
    CARETAKER: Doctrine(thrifty=True),
}


def suggest(view: View, so_far: Orders, style: str, rng: Random) -> list[Order]:
    """Orders to follow those so far, for all that they leave unordered."""
    if view.side is not view.state.side or view.state.stage is Stage.OVER:
        return []
    plan = Plan(view, so_far)
    if style == RANDOM:
        random_orders(plan, rng)
    elif style == CHARGE:
        charge(plan)
    elif style == MASTER:
        command(plan, masters_doctrine(plan))
    else:
        command(plan, _DOCTRINES.get(style, Doctrine()))
    orders = plan.added
    if so_far.written or any(why_not_attacker(plan, plan.heroes[order.hero]) for order in plan.own.of(Attack)):
        orders = _without_clashes(view, so_far, orders, len(plan.faults))
    if so_far.of(NoAttacks):
        return [order for order in orders if not isinstance(order, Attack)]
    if style == MASTER and view.state.stage is Stage.TURN:
        orders = improve(view, so_far, orders, rng)
        return _without_clashes(view, so_far, orders, len(plan.faults)) if so_far.written else orders
    return orders


def explain(view: View, orders: Orders) -> list[str]:
    return reasons(view, orders, suggest(view, Orders(*orders.standing), COMPUTER, Random(0)))


def _without_clashes(view: View, so_far: Orders, added: list[Order], known_faults: int) -> list[Order]:
    """An order that is legal when given can still spoil an earlier one, as by stacking or by blocking a shot."""

    def clash(count: int) -> bool:
        return len(Plan(view, Orders(*so_far.written, *added[:count], *so_far.standing)).faults) > known_faults

    while added and clash(len(added)):
        del added[bisect_left(range(1, len(added)), True, key=clash)]
    return added

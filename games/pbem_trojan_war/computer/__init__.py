"""The computer general. It sees only its seat's view, and its plan is ordinary orders."""

from random import Random

from pbem_trojan_war.computer.chance import random_orders
from pbem_trojan_war.rules.battle import View
from pbem_trojan_war.rules.orders import Order, Orders
from pbem_trojan_war.rules.plan import Plan


def suggest(view: View, so_far: Orders, style: str, rng: Random) -> list[Order]:
    """Orders to follow those so far, for all that they leave unordered."""
    plan = Plan(view, so_far)
    random_orders(plan, rng)
    return plan.added

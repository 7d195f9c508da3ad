"""Plays a plan's Combat Phase by the real rules, with made-up dice and a guess at the enemy's hand."""

from collections import Counter
from contextlib import suppress
from random import Random

from pbem.engine import Table
from pbem_trojan_war.computer.field import Field
from pbem_trojan_war.rules import sequence
from pbem_trojan_war.rules.box.terms import God, Result
from pbem_trojan_war.rules.checking.plan import Plan
from pbem_trojan_war.rules.position.battle import BattleOver, Turn
from pbem_trojan_war.rules.position.events import Harmed
from pbem_trojan_war.rules.position.orders import Attack, Orders, Policy, Topic, When
from pbem_trojan_war.rules.position.state import Stage, copy_of

_GUESSED_ORDERS = Orders(
    Policy(Topic.DEFLECT, When.IF, 3, Result.WOUND), Policy(Topic.DEFLECT, When.IF, 2, Result.KILL)
)


def rehearse(field: Field, seed: str) -> float:
    """The harm done less the harm taken, once the field's plan has moved. Plans given one seed meet the same luck."""
    plan, side = field.plan, field.side
    state = copy_of(plan.state)
    state.stage = Stage.COMBAT
    state.armies[side.enemy].hand = guess_hand(plan, Random(seed))

    def dice(label: str, count: int, sides: int) -> int:
        return Random(f"{seed}/{label}/{count}").randint(1, sides)

    orders = {side: Orders(*plan.own.of(Attack), *plan.own.standing), side.enemy: _GUESSED_ORDERS}
    table = Table(dice, dice)
    with suppress(BattleOver):
        sequence.player_turn(Turn(plan.components, plan.scenario, state, orders, table))
    gain = 0.0
    for entry in table.entries:
        if isinstance(harm := entry.event, Harmed) and plan.heroes[harm.hero].hex:
            hero = plan.heroes[harm.hero]
            stakes = field.fighter(hero).stakes
            gain += (stakes[harm.after] - stakes[harm.before]) * (-1 if hero.side is side else 1)
    return gain


def guess_hand(plan: Plan, rng: Random) -> list[God]:
    """As many counters as the enemy is known to hold, from those that are not in the side's own hand."""
    unseen = list((Counter(plan.components.pool) - Counter(plan.armies[plan.side].hand)).elements())
    return sorted(rng.sample(unseen, min(len(unseen), plan.armies[plan.side.enemy].held)))

"""The general's turn, from top to bottom."""

import heapq

from pbem_trojan_war.computer import aims, counters, jobs, lineup, marches
from pbem_trojan_war.computer.field import Field
from pbem_trojan_war.rules.attacks import choose_target
from pbem_trojan_war.rules.odds import why_not_attacker
from pbem_trojan_war.rules.orders import Attack, Rest
from pbem_trojan_war.rules.plan import Plan
from pbem_trojan_war.rules.state import Hero, Stage
from pbem_trojan_war.rules.terms import Condition

_SAFE_ENOUGH = 2.0
"""A hurt hero in more danger than this waits to see whether a friend can escort him."""


def command(plan: Plan, thrifty: bool) -> None:
    """A thrifty general spends no power that comes only once."""
    if plan.deployment:
        if not thrifty:
            lineup.send_for_palladium(plan)
        lineup.draw_up(plan, plan.deployment)
    elif plan.state.stage is Stage.COMBAT:
        _attack_from_where_they_stand(_survey(plan, thrifty))
    else:
        _take_turn(_survey(plan, thrifty))
    counters.offer_standing_orders(plan, thrifty)


def _survey(plan: Plan, thrifty: bool) -> Field:
    field = Field(plan, apollo=not thrifty)
    for order in plan.own.of(Attack):
        hero = plan.heroes[order.hero]
        if order.strikes and (target := choose_target(plan, hero, order.strikes[0])):
            jobs.claim(field, hero, target)
    return field


def _take_turn(field: Field) -> None:
    plan = field.plan
    # One order for all the rest might put a man in the line of a shot that the player has ordered.
    together = not field.lanes
    counters.before_moving(field)
    for hero in _waiting(plan, fit=False):
        if hero.condition is Condition.WOUNDED and field.danger(hero, field.best_hex(hero)) < _SAFE_ENOUGH:
            marches.march(field, hero)
    marches.man_the_wall(field, _waiting(plan, fit=True))
    _give_jobs(field)
    _regroup(field)
    marches.sally(field, _waiting(plan, fit=True))
    rest = marches.march_the_rest(field, _waiting(plan, fit=True), together)
    marches.fetch_chariots(field)
    _attack_from_where_they_stand(field)
    if rest:
        plan.add(rest)
    counters.after_moving(field)


def _waiting(plan: Plan, fit: bool) -> list[Hero]:
    return plan.best_first([hero for hero in plan.unordered() if hero.normal == fit])


def _give_jobs(field: Field) -> None:
    """The job that gains most over idleness goes first. Each that is given can only lower the value of the others."""
    plan = field.plan
    bodies = plan.bodies() if aims.points_count(plan) else []
    hurt = [hero for hero in _waiting(plan, fit=False) if hero.needs_escort]
    hurt = [hero for hero in hurt if field.danger(hero, field.best_hex(hero)) >= _SAFE_ENOUGH]
    offered: list[jobs.Job] = []
    for hero in _waiting(plan, fit=True):
        field.idle[hero.id] = field.values(hero)[field.best_hex(hero)]
        offered += [*jobs.assaults(field, hero), *jobs.errands(field, hero, bodies, hurt)]
    queue = [(field.idle[job.hero.id] - job.value(), number) for number, job in enumerate(offered)]
    heapq.heapify(queue)
    while queue and queue[0][0] < 0:
        known, number = heapq.heappop(queue)
        job = offered[number]
        if job.hero.id in plan.moved:
            continue
        if (now := field.idle[job.hero.id] - job.value()) > known:
            heapq.heappush(queue, (now, number))
        else:
            job.give()


def _regroup(field: Field) -> None:
    """The shaken fall back, beside a leader if they can."""
    plan = field.plan
    placed = [hero for hero in plan.standing(field.side) if hero.normal and hero.id in plan.moved]
    helpers = sorted((hero for hero in placed if plan.rank(hero) > 1), key=lambda hero: -plan.rank(hero))
    for hero in _waiting(plan, fit=False):
        if hero.condition is not Condition.WOUNDED:
            field.seek_helpers(hero, helpers)
        marches.march(field, hero)


def _attack_from_where_they_stand(field: Field) -> None:
    plan = field.plan
    ordered = {order.hero for order in plan.own.of(Attack)}
    all_out = any(rest.goal is None for rest in plan.own.of(Rest))
    for hero in [] if all_out else plan.best_first(plan.standing(field.side)):
        if hero.id in plan.moved and hero.id not in ordered and not why_not_attacker(plan, hero):
            jobs.order_attack(field, hero, hero.hex)

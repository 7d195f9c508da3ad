"""The general's turn, from top to bottom."""

import heapq

from pbem_trojan_war.computer import aims, counters, lineup, marches, walls
from pbem_trojan_war.computer.assaults import assaults, order_attack
from pbem_trojan_war.computer.doctrine import Doctrine
from pbem_trojan_war.computer.field import Field
from pbem_trojan_war.computer.jobs import errands
from pbem_trojan_war.rules.book.attacks import choose_target
from pbem_trojan_war.rules.book.odds import why_not_attacker
from pbem_trojan_war.rules.box.terms import Condition
from pbem_trojan_war.rules.checking.plan import Plan
from pbem_trojan_war.rules.position.orders import Attack, Move, Order, Rest
from pbem_trojan_war.rules.position.state import Hero, Stage


def command(plan: Plan, doctrine: Doctrine) -> None:
    if plan.deployment:
        if not doctrine.thrifty:
            lineup.send_for_palladium(plan)
        lineup.draw_up(plan)
    else:
        field = _survey(plan, doctrine)
        if plan.state.stage is Stage.TURN:
            _manoeuvre(field)
        else:
            _attack_where_they_stand(field)
        counters.after_moving(field)
        plan.added = without_needless_stays(plan.added)
    counters.offer_standing_orders(plan, doctrine.thrifty)


def _survey(plan: Plan, doctrine: Doctrine) -> Field:
    field = Field(plan, doctrine)
    for order in plan.own.of(Attack):
        hero = plan.heroes[order.hero]
        if order.strikes and (target := choose_target(plan, hero, order.strikes[0])):
            field.claim(hero, target)
    return field


def _manoeuvre(field: Field) -> None:
    plan = field.plan
    # One order for all the rest might put a man in the line of a shot that the player has ordered.
    together = not field.lanes
    if together and (march := marches.approach(field)) and not plan.own.of(Rest):
        walls.man_the_wall(field, _waiting(plan, fit=True))
        plan.add(march)
        return
    counters.before_moving(field)
    for hero in _waiting(plan, fit=False):
        if hero.condition is Condition.WOUNDED and not _in_peril(field, hero):
            marches.march(field, hero)
    walls.man_the_wall(field, _waiting(plan, fit=True))
    _give_jobs(field)
    walls.sally(field, _waiting(plan, fit=True))
    common, ends = marches.form_ranks(field, _waiting(plan, fit=True)) if together else (None, {})
    marches.leave_the_ranks(field, _waiting(plan, fit=True), ends)
    _regroup(field, common == marches.STAY)
    marches.fetch_chariots(field)
    _attack_where_they_stand(field)
    if _waiting(plan, fit=True) and common:
        plan.add(Rest(common))


def _waiting(plan: Plan, fit: bool) -> list[Hero]:
    return plan.best_first([hero for hero in plan.unordered() if hero.normal == fit])


def _in_peril(field: Field, hero: Hero) -> bool:
    return hero.needs_escort and field.danger(hero, field.best_hex(hero)) > field.doctrine.safe_enough


def _give_jobs(field: Field) -> None:
    """The job that gains most goes first. Giving one can only spoil others, so each is judged again as it comes up."""
    plan = field.plan
    bodies = plan.bodies() if aims.points_count(plan) else []
    hurt = [hero for hero in _waiting(plan, fit=False) if _in_peril(field, hero)]
    heroes = _waiting(plan, fit=True)
    idle = {hero.id: field.best_value(hero) for hero in heroes}
    jobs = [job for hero in heroes for job in (*assaults(field, hero), *errands(field, hero, bodies, hurt))]
    queue = sorted((-job.hope(idle[job.hero.id]), number) for number, job in enumerate(jobs))
    while queue and queue[0][0] < 0:
        hoped, number = heapq.heappop(queue)
        job = jobs[number]
        if job.hero.id in plan.moved:
            continue
        if (now := -job.gain(idle[job.hero.id])) > hoped:
            heapq.heappush(queue, (now, number))
        else:
            job.give()


def _regroup(field: Field, rest_stay: bool) -> None:
    """The hurt fall back, and the shaken beside a leader if they can."""
    plan = field.plan
    helpers = [hero for hero in plan.in_play(field.side) if hero.normal and (rest_stay or hero.id in plan.moved)]
    for hero in _waiting(plan, fit=False):
        if hero.condition is not Condition.WOUNDED:
            field.seek_helpers(hero, helpers)
        marches.march(field, hero)


def _attack_where_they_stand(field: Field) -> None:
    """For those who have moved for some other reason."""
    plan = field.plan
    if any(rest.goal is None for rest in plan.own.of(Rest)):
        return
    ordered = {order.hero for order in plan.own.of(Attack)}
    for hero in plan.best_first(plan.in_play(field.side)):
        if hero.id in plan.moved and hero.id not in ordered and not why_not_attacker(plan, hero):
            order_attack(field, hero, hero.hex)


def without_needless_stays(orders: list[Order]) -> list[Order]:
    """A hero stays unbidden if he is to attack his neighbour, or if he has no order and the rest stay too."""
    attacks = {order.hero: order for order in orders if isinstance(order, Attack)}

    def needless(order: Order) -> bool:
        if not isinstance(order, Move) or order != Move(order.hero, marches.STAY):
            return False
        return not attacks[order.hero].if_able if order.hero in attacks else Rest(marches.STAY) in orders

    return [order for order in orders if not needless(order)]

"""A yardstick for the general: every fit hero makes for the nearest enemy and attacks."""

from pbem_trojan_war.rules.book.odds import targets_from
from pbem_trojan_war.rules.checking.plan import Plan
from pbem_trojan_war.rules.position.orders import Aim, Attack, Goal, Move


def charge(plan: Plan) -> None:
    if plan.deployment:
        return
    fit = plan.best_first([hero for hero in plan.unordered() if hero.normal])
    for hero in fit:
        plan.add(Move(hero.id, Goal(Aim.ADVANCE)))
    for hero in fit:
        if targets_from(plan, hero, hero.hex):
            plan.add(Attack(hero.id))

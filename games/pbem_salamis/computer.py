"""The computer captain, and random play.

Persians are all alike and never move, so a captain's skill lies in sending the right crew, in not racing an ally
to the same prize, and in not wasting a roll. A played "auto 1 round" is worked out again on replay, so a change to
`best_goal` needs a new version of the ruleset.
"""

from collections.abc import Collection
from random import Random

from pbem.engine import RANDOM
from pbem_salamis.rules.forces import Force
from pbem_salamis.rules.movement import Helm
from pbem_salamis.rules.orders import Attack, Auto, Doctrine, Goal, Hold, Orders, Sail, Step
from pbem_salamis.rules.position import Situation
from pbem_salamis.rules.state import View

EVEN_ODDS = 0.5
"""Below this an attack is expected to cost its captain more than it scores."""


def suggest(view: View, so_far: Orders, style: str, rng: Random) -> list[str]:
    """Orders given ahead come back as the suggestion, which is how the host plays them."""
    force, situation = view.force, view.situation
    if force not in situation.position.rolls or so_far.goal:
        return []
    helm = Helm(situation, force, situation.position.rolls[force], so_far.doctrine)
    if view.plan:
        goal, then = _follow(helm, view.plan)
    elif style == RANDOM:
        goal, then = _random_goal(helm, rng), (Auto(rng.randint(1, 3)),) if rng.random() < 0.05 else ()
    else:
        goal, then = best_goal(helm, claims(situation, force)), ()
    return [str(goal), *(f"then {step}" for step in then if not so_far.then)]


def claims(situation: Situation, force: Force) -> dict[str, Force]:
    """The targets that allies who move earlier in the round are advised to attack."""
    claimed: dict[str, Force] = {}
    for ally in situation.position.to_move:
        if ally is force:
            break
        goal = best_goal(Helm(situation, ally, situation.position.rolls[ally], Doctrine()), claimed)
        if isinstance(goal, Attack):
            claimed.setdefault(goal.targets[0], ally)
    return claimed


def best_goal(helm: Helm, claimed: Collection[str]) -> Goal:
    """Attack with a crew that is worth the risk; else bring up one that is; else fight with whatever can."""
    ships = helm.fighters()
    enough = min(EVEN_ODDS, helm.odds(ships[0]).win)
    strong = [ship for ship in ships if helm.odds(ship).win >= enough]
    fleet = list(helm.situation.position.fleet(helm.force))
    for choice in (strong, ships, fleet):
        if goal := _attack(helm, choice, claimed) or _advance(helm, choice, claimed):
            return goal
    return Hold()


def _attack(helm: Helm, ships: list[str], claimed: Collection[str]) -> Attack | None:
    """An unclaimed target if there is one. A claimed one is still worth naming, because the ally may lose."""
    reach = {ship: _wanted(helm, helm.in_reach(ship), claimed) for ship in ships}
    firsts = [targets[0] for targets in reach.values() if targets]
    if not firsts:
        return None
    target = _wanted(helm, firsts, claimed)[0]
    ship = next(ship for ship in ships if target in reach[ship])
    return Attack(ship, tuple(dict.fromkeys((target, *reach[ship])))[:2])


def _advance(helm: Helm, ships: list[str], claimed: Collection[str]) -> Sail | None:
    """To a square within the roll, so that agreeing to it never commits a later round."""
    for ship in ships:
        for target in _wanted(helm, list(helm.ranges(ship)) or helm.situation.targets, claimed):
            if course := helm.approach(ship, target):
                return Sail(ship, course.route[-1])
    return None


def _wanted(helm: Helm, targets: Collection[str], claimed: Collection[str]) -> list[str]:
    return helm.by_preference(sorted(targets, key=lambda target: target in claimed))


def _follow(helm: Helm, plan: tuple[Step, ...]) -> tuple[Goal, tuple[Step, ...]]:
    step, rest = plan[0], plan[1:]
    if not isinstance(step, Auto):
        return step, rest
    goal = best_goal(helm, claims(helm.situation, helm.force))
    return goal, (Auto(step.rounds - 1), *rest) if step.rounds > 1 else rest


def _random_goal(helm: Helm, rng: Random) -> Goal:
    ship = rng.choice(helm.situation.position.fleet(helm.force))
    targets = helm.in_reach(ship) or helm.situation.targets
    attack = Attack(rng.choice((ship, ship, "")), tuple(rng.sample(targets, min(2, len(targets)))), rng.random() < 0.1)
    goals: tuple[Goal, ...] = (attack, Sail(ship, rng.choice(helm.within_roll(ship))), Hold())
    return rng.choices(goals, weights=(14, 5, 1))[0]

"""Tells a captain what his orders will do, before any die falls."""

from pbem.engine import Preview
from pbem.kit.text import counted
from pbem_salamis.language.reader import MOVE
from pbem_salamis.rules.legality import objection
from pbem_salamis.rules.movement import Course, Helm
from pbem_salamis.rules.orders import Attack, Orders
from pbem_salamis.rules.plans import insists, is_voyage
from pbem_salamis.rules.shortfalls import shortfall
from pbem_salamis.rules.state import View


def preview(view: View, orders: Orders) -> Preview:
    situation, force, goal = view.situation, view.force, orders.goal
    if force is None:
        return Preview()
    steps = [(goal, True)] * bool(goal) + [(step, False) for step in orders.then]
    faults = tuple(
        error.at(line)
        for (step, now), line in zip(steps, orders.typed, strict=True)
        if step and (error := objection(situation, force, step, now=now))
    )
    if faults or force not in situation.position.rolls:
        return Preview(faults)
    if goal is None:
        return Preview(idle="You have given no ship an order for this round.")
    helm = Helm(situation, force, situation.position.rolls[force], orders.doctrine)
    course = helm.course(goal)
    if course is None:
        idle = f'As the ships lie, "{goal}" moves nothing with your roll of {helm.roll}.' if insists(goal) else ""
        return Preview(notes=("No ship moves this round.",), warnings=_warnings(helm, orders, None), idle=idle)
    in_vain = (MOVE,) if isinstance(goal, Attack) and goal.targets and not course.target else ()
    return Preview(notes=_notes(helm, course), warnings=_warnings(helm, orders, course), in_vain=in_vain)


def _notes(helm: Helm, course: Course) -> tuple[str, ...]:
    start, *route = course.route
    move = f"sails {counted(len(route), 'square')}: {' '.join(course.route)}" if route else f"stays on {start}"
    if not course.target:
        return (f"{course.ship} {move}.",)
    odds = helm.odds(course.ship)
    return (
        f"{course.ship} {move}.",
        f"It attacks {course.target} with {counted(helm.situation.crew(course.ship).men, 'man', 'men')}: {odds}.",
    )


def _warnings(helm: Helm, orders: Orders, course: Course | None) -> tuple[str, ...]:
    goal = orders.goal
    if course and is_voyage(goal, course):
        return (
            f'"{goal}" takes more than your roll of {helm.roll}. {course.ship} gets as far as {course.route[-1]}, '
            "and carries on in later rounds without waiting for you. A new move replaces it.",
        )
    reason = shortfall(helm, goal, course)
    return (reason,) if reason else ()

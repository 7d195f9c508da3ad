"""Why a course is not all that its order asks. The preview and the report give the same reasons."""

from pbem.kit.text import counted
from pbem_salamis.rules.movement import Course, Helm
from pbem_salamis.rules.orders import Attack, Goal, Sail


def shortfall(helm: Helm, goal: Goal | None, course: Course | None) -> str:
    """A sentence, or "" if the order is carried out as it stands."""
    if isinstance(goal, Sail):
        return _of_sailing(helm, goal, course)
    return _of_attack(helm, goal, course) if isinstance(goal, Attack) else ""


def _of_sailing(helm: Helm, goal: Sail, course: Course | None) -> str:
    if course is None:
        if helm.situation.square(goal.ship) == goal.square:
            return f"{goal.ship} is on {goal.square} already."
        return _why_still(helm, goal.ship, goal.square)
    if not course.arrives:
        return f"{goal.ship} can't reach {goal.square} with a roll of {helm.roll}, and stops on {course.route[-1]}."
    if course.target and course.target != goal.target:
        return f"{goal.square} is beside {course.target}, so {course.ship} must fight it."
    return ""


def _of_attack(helm: Helm, goal: Attack, course: Course | None) -> str:
    wanted = goal.targets[0] if goal.targets else ""
    if course and course.target:
        if wanted in ("", course.target):
            return ""
        return f"{_why_not_reached(helm, course.ship, wanted)}, so {course.ship} goes for {course.target}."
    ship = course.ship if course else goal.ship or helm.fighters(wanted)[0]
    reason = _why_not_reached(helm, ship, wanted)
    if course:
        return f"{reason}, so {ship} only draws nearer, to {course.route[-1]}."
    return f"{reason}, so no ship moves." if goal.or_hold else f"{reason}. {_why_still(helm, ship, wanted or 'one')}"


def _why_not_reached(helm: Helm, ship: str, target: str) -> str:
    if not target:
        return f"No Persian is in reach of {ship} with a roll of {helm.roll}"
    if target not in helm.situation.position.persians:
        return f"{target} is gone"
    if target not in helm.situation.targets:
        return f"{target} must be attacked last"
    if target not in helm.ranges(ship):
        return f"Ships bar the way from {ship} to {target}"
    return f"{target} is {counted(helm.ranges(ship)[target], 'square')} from {ship} on a roll of {helm.roll}"


def _why_still(helm: Helm, ship: str, goal: str) -> str:
    if len(helm.within_roll(ship)) == 1:
        return f"{ship} is boxed in."
    return f"{ship} can get no nearer to {goal} without a battle that was not ordered, or a clear way."

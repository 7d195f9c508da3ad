"""Orders and time: goals that outlast their round, and those that an ally's move overtakes."""

from msgspec.structs import replace

from pbem.engine import Table
from pbem_salamis.rules.events import Diverted, Dropped
from pbem_salamis.rules.forces import Force
from pbem_salamis.rules.legality import objection
from pbem_salamis.rules.movement import Course
from pbem_salamis.rules.orders import Attack, Goal, Sail, Step
from pbem_salamis.rules.position import Situation


def is_voyage(goal: Goal | None, course: Course | None) -> bool:
    """Whether the goal is a named one that this course only draws nearer to."""
    named = isinstance(goal, Sail) or (isinstance(goal, Attack) and bool(goal.targets))
    return named and course is not None and not course.arrives


def insists(goal: Goal | None) -> bool:
    """Whether a round with no move would disappoint the captain who ordered this."""
    return isinstance(goal, Sail) or (isinstance(goal, Attack) and not goal.or_hold)


def unfinished(goal: Goal | None, meant: Course | None, course: Course | None) -> tuple[Step, ...]:
    """A goal carries over only if its captain could see that it would: `meant` is the course that he was shown."""
    if goal and course and is_voyage(goal, meant) and is_voyage(goal, course):
        return (replace(goal, ship=course.ship),)
    return ()


def overtaken(
    situation: Situation, force: Force, goal: Goal | None, meant: Course | None, course: Course | None
) -> Diverted | None:
    """Why the course is not the one that was meant, if it isn't."""
    if meant is None:
        return None
    named = goal.targets if isinstance(goal, Attack) else ()
    wanted = meant.target or next(iter(named), "")
    if wanted and wanted not in situation.position.persians:
        return Diverted(force, wanted)
    falls_short = meant.arrives and not (course and course.arrives)
    turned_aside = course and meant.target in named and course.target not in named[: named.index(meant.target) + 1]
    return Diverted(force) if falls_short or turned_aside else None


def still_possible(situation: Situation, force: Force, plan: tuple[Step, ...], table: Table) -> tuple[Step, ...]:
    """The plan without the steps that events have overtaken. Its captain is told of each."""
    if situation.position.over or not situation.position.fleet(force):
        return ()
    kept: list[Step] = []
    for step in plan:
        if isinstance(step, Attack):
            afloat = tuple(target for target in step.targets if target in situation.position.persians)
            step = replace(step, targets=afloat or step.targets)
        if error := objection(situation, force, step, now=not kept):
            table.record(Dropped(str(step), error.reason), only_for=force)
        else:
            kept.append(step)
    return tuple(kept)

"""Orders that outlast their round: a goal not yet reached, and the steps given with "then"."""

from msgspec.structs import replace

from pbem.engine import Table
from pbem_salamis.rules.events import Dropped
from pbem_salamis.rules.forces import Force
from pbem_salamis.rules.legality import objection
from pbem_salamis.rules.movement import Course
from pbem_salamis.rules.orders import Attack, Goal, Sail, Step
from pbem_salamis.rules.position import Situation


def is_voyage(goal: Goal | None, course: Course | None) -> bool:
    """Whether the goal is a named one that this course only draws nearer to."""
    named = isinstance(goal, Sail) or (isinstance(goal, Attack) and bool(goal.targets))
    return named and course is not None and not course.arrives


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

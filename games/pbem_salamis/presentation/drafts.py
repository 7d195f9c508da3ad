"""Orders that have yet to be played: the picture of a captain's draft, and what his allies are told of it."""

from collections.abc import Iterator

from msgspec.structs import replace

from pbem.engine import Picture
from pbem_salamis.presentation.board import board_picture, course_marks
from pbem_salamis.rules.forces import Force
from pbem_salamis.rules.movement import Course, Helm
from pbem_salamis.rules.orders import Attack, Orders
from pbem_salamis.rules.position import Situation
from pbem_salamis.rules.state import View


def _course(situation: Situation, force: Force | None, orders: Orders) -> Course | None:
    if force not in situation.position.rolls:
        return None
    return Helm(situation, force, situation.position.rolls[force], orders.doctrine).course(orders.goal)


def sketch(view: View, orders: Orders) -> tuple[Picture, ...]:
    course = _course(view.situation, view.force, orders)
    if course is None:
        return ()
    situation = view.situation.changed(greeks=view.situation.position.greeks | {course.ship: course.route[-1]})
    board = board_picture(situation, (), course_marks(situation, course))
    return (replace(board, name="draft", caption=f"Your draft: {_in_words(orders, course)}"),)


def _quarry(orders: Orders, course: Course) -> str:
    """The Persian that the ship attacks, or is on its way to."""
    named = orders.goal.targets if isinstance(orders.goal, Attack) else ()
    return course.target or next(iter(named), "")


def _in_words(orders: Orders, course: Course) -> str:
    if course.target:
        return f"{course.ship} attacks {course.target} from {course.route[-1]}."
    bound = f", on its way to {quarry}" if (quarry := _quarry(orders, course)) else ""
    return f"{course.ship} sails to {course.route[-1]}{bound}."


def confer(view: View, own: Orders, ally: Force, theirs: Orders) -> Iterator[str]:
    """Only this round's move is shared. What he has ordered for later rounds stays his own."""
    if theirs.goal is None:
        yield "No orders yet."
        return
    course = _course(view.situation, ally, theirs)
    yield _in_words(theirs, course) if course else "No ship moves."
    mine = _course(view.situation, view.force, own)
    if not (course and mine and view.force):
        return
    order = view.situation.position.to_move
    ally_first = order.index(ally) < order.index(view.force)
    first, second = (course, mine) if ally_first else (mine, course)
    target = _quarry(own, mine)
    if target and target == _quarry(theirs, course):
        race = f"{first.ship} moves first, and may leave nothing for {second.ship}"
        yield f"Clash: your {mine.ship} goes for {target} too. {race}."
    elif not first.target and first.route[-1] in second.route:
        yield f"Clash: {first.ship} moves first and stops on {first.route[-1]}, in the way of {second.ship}."

"""Reads typed lines, tells talk from broken orders, and gathers a turn's orders."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from pbem.engine import BadOrders, Fault, Flaw, Line, OrderError
from pbem.kit.grammar import sounds_like_talk
from pbem.kit.spotting import did_you_mean
from pbem_salamis.computer import best_goal, claims
from pbem_salamis.language.forms import GRAMMAR, Order, Standing, Then, read_order
from pbem_salamis.language.vocabulary import PERSIAN, SHIP, SQUARE, ship_for_slip, words_of
from pbem_salamis.rules.legality import objection
from pbem_salamis.rules.movement import Helm
from pbem_salamis.rules.orders import Auto, Doctrine, Goal, Hold, Orders, Step, spelt
from pbem_salamis.rules.state import View

MOVE, THEN = "move", "then"
_OPENING_VERBS = frozenset(("attack", "auto", "duel", "fire", "fireball", "hold", "prefer", "spare", "stop", "then"))
_MOVING_VERBS = frozenset(("attack", "board", "move", "ram", "sail", "send", "to", "x"))
_ORDER_WORDS = frozenset(("auto", "bow", "first", "last", "nearest", "rounds", "stern", "under", "xerxes"))


def read(view: View, text: str) -> list[Line]:
    """One ship moves in a round, so the whole fleet is one unit, and all that follows "then" is another."""
    number, _, rest = text.partition(" ")
    if (ship := ship_for_slip(number, view)) and rest and not SHIP.match(rest.lower()):
        guess = []
        with suppress(OrderError):
            guess = read(view, f"{ship} {rest}")
        if guess:
            raise did_you_mean(guess, [number])
    orders = _orders_in(view, text)
    later = tuple(order.step for order in orders if isinstance(order, Then))
    return [
        *(Line(str(order), MOVE, MOVE) for order in orders if isinstance(order, Step)),
        *([Line(f"then {spelt(later)}", THEN, THEN)] if later else []),
        *(Line(order.text, order.field, order.field, True) for order in orders if isinstance(order, Standing)),
    ]


def parse(view: View, lines: Sequence[str], standing: Sequence[str]) -> Orders:
    found: list[tuple[str, Order]] = []
    faults: list[Fault] = []
    for text in standing:
        with suppress(OrderError):
            found += [(text, order) for order in _orders_in(view, text) if isinstance(order, Standing)]
    for text in lines:
        try:
            found += [(text, order) for order in _orders_in(view, text)]
        except OrderError as error:
            faults.append(error.at(text))
    doctrine = replace(Doctrine(), **{order.field: order.value for _, order in found if isinstance(order, Standing)})
    goals = _without_idle_ships(
        [(text, _goal(view, order, doctrine)) for text, order in found if isinstance(order, Step)]
    )
    faults += _clashes(view, goals)
    if faults:
        raise BadOrders(faults)
    later: list[tuple[str, Step]] = [(text, order.step) for text, order in found if isinstance(order, Then)]
    typed = tuple(text for text, _ in (*goals[:1], *later))
    return Orders(goals[0][1] if goals else None, tuple(step for _, step in later), doctrine, typed)


def _goal(view: View, step: Step, doctrine: Doctrine) -> Goal:
    """This round's "auto" is the move that the computer captain would make."""
    situation, force = view.situation, view.force
    if not isinstance(step, Auto):
        return step
    if force not in situation.position.rolls:
        return Hold()
    return best_goal(Helm(situation, force, situation.position.rolls[force], doctrine), claims(situation, force))


def _without_idle_ships(goals: list[tuple[str, Goal]]) -> list[tuple[str, Goal]]:
    """A line such as "S1 hold" beside "S2 attack P14" is no second move."""
    busy = {goal.ship for _, goal in goals if not isinstance(goal, Hold)}
    if not busy:
        return goals[:1]
    return [(text, goal) for text, goal in goals if not isinstance(goal, Hold) or goal.ship in ("", *busy)]


def _clashes(view: View, goals: list[tuple[str, Goal]]) -> Iterator[Fault]:
    """Of several moves the first that is legal stands."""
    if view.force is None or len({goal for _, goal in goals}) < 2:
        return
    first: Goal | None = None
    for text, goal in goals:
        if error := objection(view.situation, view.force, goal, now=True):
            yield error.at(text)
        elif goal != (first := first or goal):
            fix = f'Send one of them again, or both as "{first} then {goal}".'
            yield Fault(text, Flaw.ILLEGAL, "Only one ship moves in a round.", fix)


def _orders_in(view: View, text: str) -> list[Order]:
    words = words_of(text)
    orders: list[Order] = []
    ship, later = "", False
    try:
        while words:
            for order in read_order(words, view, ship):
                step = order.step if isinstance(order, Then) else order
                ship = step.ship if isinstance(step, Goal) else ship
                later = later or isinstance(order, Then)
                orders.append(Then(order) if later and isinstance(order, Step) else order)
            while words.take(",", "and", "thanks", "thank you", "cheers", "good luck all", "good luck"):
                pass
    except OrderError:
        if _meant_as_order(text):
            raise
        return []
    return orders


def _meant_as_order(text: str) -> bool:
    """For a line that didn't parse. "P9 will burn" is talk, but "I'll send S2 against P9" must not be lost."""
    words = words_of(text)
    first = words.peek()
    ship, persian, square = (any(map(name.fullmatch, words.all)) for name in (SHIP, PERSIAN, SQUARE))
    commands = not _MOVING_VERBS.isdisjoint(words.all)
    verb = not _OPENING_VERBS.isdisjoint(words.all)
    detail = not _ORDER_WORDS.isdisjoint(words.all[1:])
    if first in ("ok", "okay", "yes") and verb and detail:
        return True
    if sounds_like_talk(text):
        stop_rule = first == "stop" and words.peek(1) in ("if", "when")
        return stop_rule or ((persian or square) and (first in _OPENING_VERBS or (ship and commands)))
    if (
        persian
        or SHIP.fullmatch(first)
        or (square and SQUARE.fullmatch(words.peek(1)))
        or first in _OPENING_VERBS
        or sum((ship, square, commands)) > 1
    ):
        return True
    return GRAMMAR.near_verb(first) in _OPENING_VERBS and (ship or detail)

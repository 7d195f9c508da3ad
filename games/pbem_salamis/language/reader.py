"""Reads typed lines, tells talk from broken orders, and gathers a turn's orders."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from pbem.engine import BadOrders, Fault, Flaw, Line, OrderError
from pbem.kit.grammar import Words, sounds_like_talk
from pbem_salamis.language.forms import GRAMMAR, Order, Standing, Then, read_order
from pbem_salamis.language.vocabulary import PERSIAN, SHIP, SQUARE, words_of
from pbem_salamis.rules.orders import Doctrine, Goal, Orders, Step
from pbem_salamis.rules.state import View

MOVE, THEN = "move", "then"
_TELLING_VERBS = frozenset(("attack", "auto", "duel", "fire", "fireball", "hold", "prefer", "spare", "stop", "then"))


def read(view: View, text: str) -> list[Line]:
    return [_line(order) for order in _orders_in(view, text)]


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
    goals: list[tuple[str, Goal]] = [(text, order) for text, order in found if isinstance(order, Goal)]
    faults += [_second_move(goals[0][1], goal).at(text) for text, goal in goals[1:] if goal != goals[0][1]]
    if faults:
        raise BadOrders(faults)
    later: list[tuple[str, Step]] = [(text, order.step) for text, order in found if isinstance(order, Then)]
    doctrine = replace(Doctrine(), **{order.field: order.value for _, order in found if isinstance(order, Standing)})
    typed = tuple(text for text, _ in (*goals[:1], *later))
    return Orders(goals[0][1] if goals else None, tuple(step for _, step in later), doctrine, typed)


def _second_move(first: Goal, second: Goal) -> OrderError:
    fix = f'Send one of them again, or both as "{first} then {second}".'
    return OrderError("Only one ship moves in a round.", fix, Flaw.ILLEGAL)


def _line(order: Order) -> Line:
    if isinstance(order, Standing):
        return Line(order.text, order.field, order.field, standing=True)
    # One ship moves in a round, so the whole fleet is one unit.
    return Line(f"then {order.step}", THEN, THEN) if isinstance(order, Then) else Line(str(order), MOVE, MOVE)


def _orders_in(view: View, text: str) -> list[Order]:
    words = words_of(text)
    orders: list[Order] = []
    try:
        while words:
            orders += read_order(words, view)
            while words.take(",", "and", "thanks", "thank you"):
                pass
    except OrderError:
        if _meant_as_order(words_of(text), text):
            raise
        return []
    return orders


def _meant_as_order(words: Words, text: str) -> bool:
    """For a line that didn't parse. "P9 will burn" is talk, but "I'll send S2 against P9" must not be lost."""
    ships, persians, squares = (any(map(name.fullmatch, words.all)) for name in (SHIP, PERSIAN, SQUARE))
    first = words.peek()
    opens_with_verb = first in _TELLING_VERBS
    if sounds_like_talk(text):
        wishes = not {"attack", "send", "move", "sail", "x", "to"}.isdisjoint(words.all)
        stop_rule = first == "stop" and words.peek(1) in ("if", "when")
        return stop_rule or ((opens_with_verb or (ships and wishes)) and (persians or squares))
    mistyped = GRAMMAR.near_verb(first) in _TELLING_VERBS
    return ships or persians or opens_with_verb or (mistyped and _has_order_word(words))


def _has_order_word(words: Words) -> bool:
    telling = {"bow", "stern", "first", "last", "rounds", "under", "nearest", "xerxes", "auto"}
    return not telling.isdisjoint(words.all[1:])

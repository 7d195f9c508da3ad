"""One turn, from a saved state and order sheets to the next saved state."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import msgspec

from pbem.engine.dice import Chain, keyed
from pbem.engine.orders import BadOrders, Sheet
from pbem.engine.ruleset import AnyRuleset
from pbem.engine.table import Event, Question, Table


def save(value: object) -> bytes:
    return msgspec.json.encode(value, order="deterministic")


def load(ruleset: AnyRuleset, saved: bytes) -> Any:
    return msgspec.json.decode(saved, type=ruleset.state_type)


def load_events(ruleset: AnyRuleset, saved: Iterable[bytes | msgspec.Raw]) -> list[Event]:
    kinds: Any = ruleset.spec.events[0]
    for kind in ruleset.spec.events[1:]:
        kinds |= kind
    decoder = msgspec.json.Decoder(kinds)
    return [decoder.decode(event) for event in saved]


def digest(saved: bytes) -> str:
    return hashlib.sha256(saved).hexdigest()


def table_for(
    chain: Chain,
    turn: int,
    replies: Mapping[str, str] | None = None,
    waits_for: Callable[[Question], bool] = lambda question: False,
) -> Table:
    return Table(keyed(chain.key(turn)), chain.hidden_dice(turn), replies, waits_for)


def play_turn(
    ruleset: AnyRuleset, saved: bytes, sheets: Mapping[str, Sheet], table: Table, *, checked: bool = False
) -> bytes:
    """Raises BadOrders before any die falls, or Suspended when a person must answer.

    `checked` says that these very sheets have passed these very rules' preview.
    """
    state = load(ruleset, saved)
    orders = {}
    for seat in ruleset.setup.seats:
        sheet = sheets.get(seat, Sheet())
        view = ruleset.view(state, seat)
        orders[seat] = ruleset.parse(view, sheet.lines, sheet.standing)
        if sheet.lines and not checked and (faults := ruleset.preview(view, orders[seat]).faults):
            raise BadOrders(faults)
    return save(ruleset.play(state, orders, table))

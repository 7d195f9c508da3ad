"""Checks that a secret shows neither in another seat's view nor in the events that he is told."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from pbem.engine.dice import keyed
from pbem.engine.orders import BadOrders
from pbem.engine.ruleset import AnyRuleset
from pbem.engine.selfplay import Step
from pbem.engine.table import Roll, Table
from pbem.engine.turn import load, play_turn, save, table_for
from pbem.testing.requiring import require

Disguise = Callable[[Any, str, Random], Any]
"""Changes one seat's secrets in a state, leaving all that is public, and returns the state."""

_MOST_DRAWS_CHANGED = 4


class _Twin(NamedTuple):
    """A turn played again with one secret changed."""

    secret: str
    owner: str | None
    table: Table
    saved: bytes


def check_views(ruleset: AnyRuleset, step: Step, disguise: Disguise | None) -> None:
    if disguise is None:
        require(not step.table.draws, "the game draws in secret, so the suite needs a disguise")
        return
    state = load(ruleset, step.saved)
    for owner in ruleset.setup.seats:
        other = disguise(load(ruleset, step.saved), owner, Random(step.turn))
        require(ruleset.status(other) == step.status, f"the status holds a secret of {owner}")
        for seat in (None, *ruleset.setup.seats):
            if seat != owner:
                same = ruleset.view(other, seat) == ruleset.view(state, seat)
                require(same, f"the view for {seat or 'an observer'} holds a secret of {owner}")


def check_events(ruleset: AnyRuleset, before: Step | None, step: Step, disguise: Disguise | None) -> None:
    """A secret may change what happens, as when a hidden card is played.

    But if the dice, the choices and a reader's view all come out the same, he must be told the same.
    """
    if disguise is None or step.status.outcome:
        return
    state = load(ruleset, step.saved)
    for twin in _twins(ruleset, before, step, disguise):
        if (twin.table.rolls, twin.table.answers) != (step.table.rolls, step.table.answers):
            continue
        other = load(ruleset, twin.saved)
        for seat in (None, *ruleset.setup.seats):
            if (seat is None or seat != twin.owner) and ruleset.view(other, seat) == ruleset.view(state, seat):
                same = sorted(map(save, twin.table.seen_by(seat))) == sorted(map(save, step.table.seen_by(seat)))
                require(same, f"the events for {seat or 'an observer'} hold {twin.secret}")


def _twins(ruleset: AnyRuleset, before: Step | None, step: Step, disguise: Disguise) -> Iterator[_Twin]:
    draws = step.table.draws
    for draw in Random(step.turn).sample(draws, min(len(draws), _MOST_DRAWS_CHANGED)):
        table = _with_other_draw(step, draw)
        saved = play_turn(ruleset, before.saved, step.sheets, table) if before else save(ruleset.start(table))
        yield _Twin(f'the secret draw "{draw.label}"', None, table, saved)
    if not before:
        return
    for owner in ruleset.setup.seats:
        opening = save(disguise(load(ruleset, before.saved), owner, Random(step.turn)))
        if opening != before.saved:
            table = table_for(step.chain, step.turn)
            with suppress(BadOrders):  # His orders may need the very secret that was changed.
                yield _Twin(f"a secret of {owner}", owner, table, play_turn(ruleset, opening, step.sheets, table))


def _with_other_draw(step: Step, draw: Roll) -> Table:
    true_dice = step.chain.hidden_dice(step.turn)

    def hidden_dice(label: str, count: int, sides: int) -> int:
        face = true_dice(label, count, sides)
        return face % sides + 1 if (label, count) == (draw.label, draw.count) else face

    return Table(keyed(step.chain.key(step.turn)), hidden_dice)

"""Games that the computer plays against itself, with no host."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pbem.engine.dice import Chain
from pbem.engine.orders import Line, Sheet, texts, with_standing
from pbem.engine.ruleset import AnyRuleset, Status
from pbem.engine.spec import COMPUTER
from pbem.engine.table import Table
from pbem.engine.turn import load, play_turn, save, table_for


class Step(NamedTuple):
    """A turn played, and the state and status after it. Turn 0 is the start."""

    turn: int
    chain: Chain
    sheets: dict[str, Sheet]
    table: Table
    saved: bytes
    status: Status


def self_play(ruleset: AnyRuleset, seed: str, styles: Mapping[str, str] | None = None) -> Iterator[Step]:
    chain = Chain.from_text(seed)
    standing: dict[str, tuple[Line, ...]] = dict.fromkeys(ruleset.setup.seats, ())
    turn = 0
    sheets: dict[str, Sheet] = {}
    table = table_for(chain, turn)
    saved = save(ruleset.start(table))
    while True:
        state = load(ruleset, saved)
        status = ruleset.status(state)
        yield Step(turn, chain, sheets, table, saved, status)
        if status.outcome:
            return
        turn += 1
        if turn > chain.last_turn:
            chain = chain.successor()
        sheets = {seat: Sheet((), texts(kept)) for seat, kept in standing.items()}
        for seat in status.awaited:
            view = ruleset.view(state, seat)
            so_far = ruleset.parse(view, (), sheets[seat].standing)
            suggestion = ruleset.suggest(view, so_far, (styles or {}).get(seat, COMPUTER), chain.rng(turn, seat))
            lines = [line for text in suggestion for line in ruleset.read(view, text)]
            standing[seat] = with_standing(standing[seat], lines)
            sheets[seat] = Sheet(texts(line for line in lines if not line.standing), texts(standing[seat]))
        table = table_for(chain, turn)
        saved = play_turn(ruleset, saved, sheets, table)

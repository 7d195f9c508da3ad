"""Runs a recorded turn again."""

from pbem.engine import Table
from pbem.engine.dice import Chain
from pbem.engine.orders import Sheet
from pbem.engine.ruleset import AnyRuleset
from pbem.engine.table import Source
from pbem.engine.turn import load, load_events, play_turn, save, table_for
from pbem.store.records import Turn


def replay(
    ruleset: AnyRuleset, chain: Chain, before: Turn | None, turn: Turn, sheets: dict[str, Sheet]
) -> tuple[Table, bytes]:
    """With the answers that people gave. Raises BadOrders."""
    replies = {answer.id: answer.choice.id for answer in turn.play.answers if answer.source is Source.PERSON}
    table = table_for(chain, turn.number, replies)
    return table, play_turn(ruleset, before.position, sheets, table) if before else save(ruleset.start(table))


def difference(ruleset: AnyRuleset, turn: Turn, table: Table, state: bytes) -> str:
    """What came out otherwise than the record says, or "". Stored values are read afresh, as they may be old."""
    play = turn.play
    if (table.rolls, table.draws) != (play.rolls, play.draws):
        return "the dice"
    if [entry.event for entry in table.entries] != load_events(ruleset, (entry.event for entry in play.entries)):
        return "the events"
    return "" if state == save(load(ruleset, turn.state)) else "the position"

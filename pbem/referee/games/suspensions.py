"""A turn that stops to ask a person. No call stack is stored: it runs again from its opening state."""

from contextlib import suppress

from msgspec.structs import replace

from pbem.engine import BadOrders, Fault, Flaw, Line, OrderError, Question, Table
from pbem.engine.orders import Sheet, texts
from pbem.engine.table import Suspended
from pbem.engine.turn import digest, play_turn, save, table_for
from pbem.referee.games.desk import Refusal
from pbem.referee.games.match import Match
from pbem.referee.games.merging import merged
from pbem.store.records import Suspension


class NotReproduced(Refusal):
    """Run again, a suspended turn differs from what a player was already shown."""


def next_table(match: Match, suspension: Suspension) -> Table:
    """The table for the turn to come. It knows the answers given so far, and stops at the next question."""

    def waits_for(question: Question) -> bool:
        # A player who comes back in mid-turn is not asked about what has been shown already.
        behind = suspension.shown and (len(table.entries), len(table.rolls)) < suspension.shown[:2]
        return (
            question.pause and not behind and question.seat not in suspension.silent and match.attended(question.seat)
        )

    table = table_for(match.game.chains[-1], match.game.turn + 1, suspension.replies, waits_for)
    return table


def require_as_shown(match: Match, suspension: Suspension, table: Table) -> None:
    if suspension.shown and suspension.shown != _shown(table, *suspension.shown[:2]):
        raise NotReproduced(
            "The suspended turn no longer comes out as it was shown. To have it played afresh, the moderator runs: "
            f"pbem rollback {match.game.name} {match.game.turn}"
        )


def suspended(suspension: Suspension, table: Table, stop: Suspended) -> Suspension:
    shown = _shown(table, len(table.entries), len(table.rolls))
    return replace(suspension, question_id=stop.id, question=stop.question, fallback=stop.fallback, shown=shown)


def table_so_far(match: Match) -> Table:
    """Up to the open question and no further, even if revised orders would now run past it."""
    suspension = match.game.suspension
    assert suspension and suspension.shown
    table = _rehearse(match, suspension)
    table.forget_after(suspension.shown[0])
    return table


def revise(match: Match, suspension: Suspension, seat: str, lines: list[Line]) -> tuple[Fault, ...]:
    """Changes his orders in mid-turn, unless that would change what has already happened."""
    trial = match.trial(seat)
    written = [line for text in suspension.sheets[seat].lines for line in trial.read(text)]
    sheet = Sheet(texts(merged(written, lines)), texts(trial.standing))
    revised = replace(suspension, sheets={**suspension.sheets, seat: sheet})
    try:
        _rehearse(match, revised)
    except BadOrders as bad:
        return bad.faults
    except NotReproduced:
        late = OrderError("That would change what has happened.", "Change only orders yet to run.", Flaw.ILLEGAL)
        return tuple(late.at(line.text) for line in lines)
    suspension.sheets = revised.sheets
    return ()


def _rehearse(match: Match, suspension: Suspension) -> Table:
    """Runs the turn as far as it goes, and keeps nothing."""
    table = next_table(match, suspension)
    with suppress(Suspended):
        play_turn(match.ruleset, match.head.position, suspension.sheets, table)
    require_as_shown(match, suspension, table)
    return table


def _shown(table: Table, entries: int, rolls: int) -> tuple[int, int, str]:
    return entries, rolls, digest(save((table.entries[:entries], table.rolls[:rolls])))

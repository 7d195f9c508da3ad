"""A turn that stops to ask a person. No call stack is stored: it runs again from its opening state."""

import re
from string import ascii_lowercase

from msgspec.structs import replace

from pbem.engine import BadOrders, Choice, Fault, Flaw, Line, OrderError, Question, Table
from pbem.engine.orders import Sheet, texts
from pbem.engine.table import Suspended
from pbem.engine.turn import digest, play_turn, save, table_for
from pbem.kit.names import fold
from pbem.referee.games.desk import Refusal
from pbem.referee.games.drafts import merged
from pbem.referee.games.match import Match
from pbem.store.records import Suspension


class NotReproduced(Refusal):
    """Run again, a suspended turn differs from what a player was already shown."""


def run(match: Match, suspension: Suspension, *, checked: bool = False) -> tuple[Table, bytes | Suspended]:
    """The next turn as far as it goes: to the next state, or to a question."""

    def waits_for(question: Question) -> bool:
        # A player who comes back in mid-turn is not asked about what has been shown already.
        behind = suspension.shown and (len(table.entries), len(table.rolls)) < suspension.shown[:2]
        return (
            question.pause and not behind and question.seat not in suspension.silent and match.attended(question.seat)
        )

    table = table_for(match.game.chains[-1], match.game.turn + 1, suspension.replies, waits_for)
    result: bytes | Suspended
    try:
        result = play_turn(match.ruleset, match.head.position, suspension.sheets, table, checked=checked)
    except Suspended as question:
        result = question
    if suspension.shown and suspension.shown != _shown(table, *suspension.shown[:2]):
        raise NotReproduced(
            "The suspended turn no longer comes out as it was shown. To have it played afresh, the moderator runs: "
            f"pbem rollback {match.game.name} {match.game.turn}"
        )
    return table, result


def suspended(suspension: Suspension, table: Table, stop: Suspended) -> Suspension:
    shown = _shown(table, len(table.entries), len(table.rolls))
    return replace(suspension, question_id=stop.id, question=stop.question, fallback=stop.fallback, shown=shown)


def table_so_far(match: Match) -> Table:
    """Up to the open question and no further, even if revised orders would now run past it."""
    suspension = match.game.suspension
    assert suspension and suspension.shown
    table, _ = run(match, suspension)
    del table.entries[suspension.shown[0] :]
    return table


def _shown(table: Table, entries: int, rolls: int) -> tuple[int, int, str]:
    return entries, rolls, digest(save((table.entries[:entries], table.rolls[:rolls])))


def asked(match: Match, seat: str | None) -> Question | None:
    question = match.game.suspension and match.game.suspension.question
    return question if question and question.seat == seat else None


def number(suspension: Suspension) -> int:
    return len(suspension.replies) + 1


def lettered(question: Question) -> dict[str, Choice]:
    return {ascii_lowercase[at % 26] * (at // 26 + 1): choice for at, choice in enumerate(question.choices)}


def read_reply(suspension: Suspension, question: Question, text: str) -> tuple[Choice, bool] | None:
    """The choice that a line makes, by letter or by name, and whether it is for always."""
    plain, always = re.subn(r"[ ,]+always$", "", re.sub(r"[ ,]+(please|thanks)$", "", text.casefold().strip(" .!")))
    choices = lettered(question)
    if found := re.fullmatch(r"(?:q?([0-9]{1,4}))? ?\(?(([a-z])\3*)(?:\).*)?", plain):
        if found[1] and int(found[1]) != number(suspension):
            raise OrderError(f"The open question is number {number(suspension)}.", "Reply with a letter alone.")
        if found[2] not in choices:
            raise OrderError(f'There is no choice "{found[2]}".', f"Reply with a letter from a to {[*choices][-1]}.")
        return choices[found[2]], bool(always)
    named = [choice for choice in question.choices if fold(plain) in (fold(choice.id), fold(choice.text))]
    named = named or [choice for choice in question.choices if fold(plain) == fold(choice.text.partition(" ")[0])]
    # "Yes" to "Deflect the blow?" must not take a default that lets the blow fall.
    if len(named) > 1 or (not named and plain == "yes" and suspension.fallback != question.choices[0].id):
        raise OrderError("That could mean more than one choice.", "Reply with its letter.", Flaw.AMBIGUOUS)
    return (named[0], bool(always)) if named and plain else None


def answer(suspension: Suspension, choice: str) -> None:
    suspension.replies[suspension.question_id] = choice
    suspension.question = None


def silence(suspension: Suspension, seat: str) -> None:
    """His orders, standing orders and the defaults answer for him until the turn ends."""
    suspension.silent += (seat,)
    suspension.question = None


def revise(match: Match, suspension: Suspension, seat: str, lines: list[Line]) -> tuple[Fault, ...]:
    """Changes his orders in mid-turn, unless that would change what has already happened."""
    vantage = match.vantage(seat)
    written = [line for text in suspension.sheets[seat].lines for line in vantage.read(text)]
    sheet = Sheet(texts(merged(written, lines)), texts(vantage.standing))
    revised = replace(suspension, sheets={**suspension.sheets, seat: sheet})
    try:
        run(match, revised)
    except BadOrders as bad:
        return bad.faults
    except NotReproduced:
        late = OrderError("That would change what has happened.", "Change only orders yet to run.", Flaw.ILLEGAL)
        return tuple(late.at(line.text) for line in lines)
    suspension.sheets = revised.sheets
    return ()

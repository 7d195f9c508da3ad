"""Commands that check a game's past, mend it, and move it."""

import difflib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pbem.cli.common import (
    Data,
    Name,
    Reason,
    Yes,
    confirm,
    data_files,
    fail,
    home_of,
    looking_at,
    naming_files,
    pairs,
    text_of,
)
from pbem.cli.terminal import show
from pbem.kit.text import counted, listed

if TYPE_CHECKING:
    from pbem.referee.games.match import Match
    from pbem.referee.moderating.verify import Findings

TurnNumber = Annotated[int, typer.Argument(metavar="TURN", help="The turn's number. 0 is the start.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Say what would happen, and change nothing.")]


def verify(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="By default, every game.")] = None,
    file: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="An exported game or a record.json instead.")
    ] = None,
) -> None:
    """Replay every turn, and compare it with its record."""
    from pbem.host import damage
    from pbem.referee.games.desk import Refusal
    from pbem.referee.games.stoppages import is_damaged
    from pbem.referee.moderating import transfer
    from pbem.referee.moderating.verify import verify as verify_game

    if file:
        from pbem.cli.record import verify_record
        from pbem.reports.record import is_record

        data = file.read_bytes()
        if is_record(data):
            verify_record(data)
            return
        try:
            exported = transfer.read_export(data)
        except Refusal as refusal:
            fail(f"{refusal}\nOr give a finished game's record.json. To check a dice.json, use: pbem dice FILE")
        sound = [_tell(exported.game.name, transfer.verify_export(exported))]
    else:
        store, sound = home_of(context).store, []
        for each in [name.lower()] if name else store.games.names():
            if is_damaged(store, each):
                show(f"{each}: {damage.advice(home_of(context), each)}")
                sound.append(False)
                continue
            with store.atomic():  # One snapshot, though a tick may be writing.
                game = looking_at(context, each).game
                turn_at, ruleset_for = partial(store.turns.numbered, game.name), partial(store.ruleset, game.ruleset)
                sound.append(_tell(game.name, verify_game(game, turn_at, ruleset_for)))
    if not sound:
        show("There are no games.")
    if not all(sound):
        fail("Not every turn is as it was played. Mend damage with `pbem restore`, and a turn with `pbem rerun`.")


def _tell(name: str, findings: "Findings") -> bool:
    show(f"{name}: {counted(findings.reproduced, 'record')} reproduced, counting the start.")
    if findings.older:
        show(f"{name}: whole, but played under older rules and now different: turn {listed(map(str, findings.older))}.")
    for failure in findings.failures:
        show(f"{name}: {failure}.")
    return not findings.failures


def _rewrite(
    context: typer.Context, seen: "Match", yes: bool, change: Callable[["Match"], None], what: str = ""
) -> None:
    from pbem.host.rewriting import rewrite

    confirm(yes)
    match, backup = rewrite(home_of(context), seen, change, what)
    show(f"Backed up to {backup}")
    show(f"Done. The game stands after turn {match.game.turn}, and the next tick tells the players.")


def rerun(
    context: typer.Context,
    name: Name,
    number: TurnNumber,
    orders: Annotated[list[str] | None, typer.Option(metavar="SEAT=FILE", help="All his orders, corrected.")] = None,
    data: Data = None,
    reroll: Annotated[bool, typer.Option("--reroll", help="Roll new dice, from this turn on.")] = False,
    dry_run: DryRun = False,
    reason: Reason = "",
    yes: Yes = False,
) -> None:
    """Run a turn again: as it was, or with corrected orders or data. Later turns follow while they hold."""
    from pbem.referee.moderating.order_files import OrderFile
    from pbem.referee.moderating.rerun import carry_out, work_out

    seen = looking_at(context, name)
    files = {seen.seat_named(seat): OrderFile(f, text_of(f)) for seat, f in pairs("--orders SEAT=FILE", orders).items()}
    with naming_files(data):
        plan = work_out(seen, number, files, data_files(data), reroll)
    if plan.reproduces:
        show(f"Turn {number} reproduces exactly: the same dice, events and position. Nothing was changed.")
        return
    later = seen.game.turn - number
    outcome = [
        *(plan.differences or ["Nothing that an observer sees differs."]),
        f"Of {counted(later, 'later turn')}, {later - plan.lost} replayed and {plan.lost} lost.",
        *plan.warnings,
    ]
    # To see new dice before agreeing to them would be to fish for better.
    show(*[f"New dice can't be seen beforehand. Later turns that may be lost: {later}."] if reroll else outcome)
    if dry_run:
        show("This was a dry run, and nothing was changed.")
        return
    _rewrite(
        context, seen, yes, lambda match: carry_out(match, plan, reason), f"the rerun of {seen.turn(number).label}"
    )
    if reroll:
        show(*outcome)


def rollback(
    context: typer.Context,
    name: Name,
    number: TurnNumber,
    dry_run: DryRun = False,
    reason: Reason = "",
    yes: Yes = False,
) -> None:
    """Go back to the position after a turn. Play goes on from there with new dice."""
    from pbem.referee.moderating.rewinding import also_undone, roll_back

    seen = looking_at(context, name)
    label = seen.turn(number).status.label
    show(f"{counted(seen.game.turn - number, 'turn')} would be lost, and play would go on with {label}.")
    if warning := also_undone(seen):
        show(warning)
    if not dry_run:
        _rewrite(context, seen, yes, lambda match: roll_back(match, number, reason), f"the rollback to {label}")


def adjust(
    context: typer.Context,
    name: Name,
    file: Annotated[str, typer.Argument(metavar="FILE", help="What `pbem show NAME --state` printed, mended.")],
    reason: Reason,
    dry_run: DryRun = False,
    yes: Yes = False,
) -> None:
    """Fix forward: mend the present position, and let the past stand."""
    import msgspec

    from pbem.referee.moderating import moderator

    seen = looking_at(context, name)
    position = moderator.checked_position(seen, text_of(file))
    old, new = (msgspec.json.format(saved).decode().split("\n") for saved in (seen.head.position, position))
    show(*difflib.unified_diff(old, new, "now", "adjusted", n=4, lineterm=""))
    if not dry_run:
        _rewrite(context, seen, yes, lambda match: moderator.adjust(match, position, reason), "the adjustment")


def undo(context: typer.Context, name: Name, dry_run: DryRun = False, reason: Reason = "", yes: Yes = False) -> None:
    """Take back this game's latest rerun, rollback or adjustment. No other game is touched."""
    from pbem.referee.moderating import undoing

    seen = looking_at(context, name)
    show(*undoing.consequences(seen))
    if not dry_run:
        _rewrite(context, seen, yes, lambda match: undoing.undo(match, reason))


def upgrade(context: typer.Context, name: Name, dry_run: DryRun = False, reason: Reason = "", yes: Yes = False) -> None:
    """Move a game on to the latest edition of its rules. The turns already played stand."""
    from pbem.referee.play import upgrading

    seen = looking_at(context, name)
    latest = seen.ruleset.spec.version
    if seen.edition == latest:
        show(f"{seen.game.name} follows edition {latest} of the rules, which is the latest. Nothing was changed.")
        return
    upgrading.require_between_turns(seen)
    plan = upgrading.work_out(seen, latest)
    show(f"From edition {seen.edition} to edition {latest}:", *(f"- {change}" for change in plan.changes))
    for seat in plan.returned:
        show(f"The draft of {seen.who(seat)} no longer holds, and goes back to its author.")
    if dry_run:
        show("This was a dry run, and nothing was changed.")
        return
    _rewrite(context, seen, yes, lambda match: upgrading.carry_out(match, latest, reason))


def delete(context: typer.Context, name: Name, reason: Reason = "", yes: Yes = False) -> None:
    """Delete a game with its result and its archive pages. A backup is made first."""
    from pbem.host import rewriting
    from pbem.referee.moderating.moderator import check_deletion

    seen = looking_at(context, name)
    check_deletion(seen)
    show(f"This deletes {seen.game.name}, with {counted(seen.game.turn, 'turn')}, any result and its archive pages.")
    confirm(yes)
    show(f"Deleted. A backup that still has it is {rewriting.delete(home_of(context), seen, reason)}")


def export(context: typer.Context, name: Name, file: Annotated[Path, typer.Argument(dir_okay=False)]) -> None:
    """Write one game to a file, with its players' addresses and its secrets."""
    from pbem.host.home import write_private
    from pbem.referee.moderating import transfer

    if file.exists():
        fail(f"{file} exists. Name a new file.")
    with home_of(context).store.atomic():
        write_private(file, transfer.export(looking_at(context, name)))
    show(f"Exported to {file}. Keep it from the players while the game lasts.")


def import_(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="Another name for it.")] = None,
) -> None:
    """Take over an exported game. If it is in play, it goes on here with new dice."""
    from pbem.referee.moderating import transfer

    home, exported = home_of(context), transfer.read_export(file.read_bytes())
    with home.locked(), home.transaction() as desk:
        game = transfer.import_game(desk, exported, name).game
    show(f"Imported {game.name}, with {counted(game.turn, 'turn')}.")
    show("Pause it on the host that it came from. Don't end it there, which would publish its secrets.")

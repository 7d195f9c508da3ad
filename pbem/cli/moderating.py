"""Commands that steer a game in play. The next tick sends the mails that they cause."""

from typing import Annotated

import typer

from pbem.cli.common import Name, Reason, SeatName, Yes, changing, confirm, fail, home_of, looking_at, wrong_call
from pbem.cli.terminal import show
from pbem.kit.text import counted, listed
from pbem.referee.games.timing import end_of_day, read_length, shown

NameOrAll = Annotated[str | None, typer.Argument(metavar="[NAME]", help="The game.")]
All = Annotated[bool, typer.Option("--all", help="Every game, for a holiday.")]


def extend(
    context: typer.Context, name: Name, length: Annotated[str, typer.Argument(help="How much longer, like 2d.")]
) -> None:
    """Put back the present deadline."""
    from pbem.referee.play import steering

    with wrong_call():
        seconds = read_length(length)
    if not seconds:
        fail("That is no extension. To stop the clock, run: pbem pause", 2)
    with changing(context, name) as match:
        deadline = steering.extend(match, seconds)
    show(f"The deadline is now {shown(deadline, match.game.timing.zone)}.")


def pause(
    context: typer.Context,
    name: NameOrAll = None,
    every_game: All = False,
    until: Annotated[str, typer.Option(metavar="DATE", help="With --all: the holiday's last day.")] = "",
    reason: Reason = "",
) -> None:
    """Stop a game's clock, or with --all every game's, for a holiday. Orders are still taken, but no turn is played."""
    from pbem.referee.club import holiday
    from pbem.referee.play import steering

    _require_one(name, every_game)
    if name:
        if until:
            fail("--until goes with --all. To give one game more time, run: pbem extend", 2)
        with changing(context, name) as match:
            steering.pause(match, reason)
        show(f"Paused. To go on, run: pbem resume {name}")
        return
    home = home_of(context)
    with wrong_call():
        end = end_of_day(until, home.house.timing.zone, home.now()) if until else None
    with home.locked(), home.transaction() as desk:
        count = holiday.begin(desk, end, reason)
    ending = f" until {shown(end, home.house.timing.zone)}. To go on sooner" if end else ". To go on"
    show(f"Paused {counted(count, 'game')}{ending}, run: pbem resume --all")


def resume(context: typer.Context, name: NameOrAll = None, every_game: All = False) -> None:
    """Go on with a paused or held game, with a fresh deadline. --all ends a holiday."""
    from pbem.referee.club import holiday
    from pbem.referee.play import steering

    _require_one(name, every_game)
    if name:
        with changing(context, name) as match:
            steering.resume(match)
        show("Resumed.")
        return
    home = home_of(context)
    with home.locked(), home.transaction() as desk:
        count = holiday.end(desk)
    show(f"Resumed {counted(count, 'game')}.")


def _require_one(name: str | None, every_game: bool) -> None:
    if bool(name) == every_game:
        fail("Name one game, or give --all.", 2)


def force(context: typer.Context, name: Name) -> None:
    """Play the turn now, as if its deadline had passed."""
    from pbem.host.overview import game_line
    from pbem.referee.games.thoughts import MustThink, Thoughts
    from pbem.referee.play import steering, turns

    with changing(context, name) as match:
        steering.stop_waiting(match)
    thoughts = Thoughts()
    while True:
        try:
            with changing(context, name) as match:
                match.desk.thoughts = thoughts
                turns.play_on(match)
            break
        except MustThink:
            thoughts.work_out()  # With the lock let go, so that no mail waits for the master.
    show(game_line(match))


def replace(
    context: typer.Context,
    name: Name,
    seat: SeatName,
    player: Annotated[str, typer.Argument(help='An address, "Ann <ann@example.org>", computer, or a strength.')],
) -> None:
    """Give a seat to another player."""
    from pbem.referee.games.people import read_player
    from pbem.referee.games.strengths import strength_named
    from pbem.referee.play import steering

    with changing(context, name) as match:
        with wrong_call():
            seat = match.seat_named(seat)
            if not strength_named(match.ruleset.spec, player):
                read_player(match.desk, player)  # A bad address is a wrong call, and not a refusal.
        steering.replace_with(match, seat, player)
    show(f"The seat is now played by {match.who(seat)}.")


def resend(
    context: typer.Context,
    name: Name,
    seat: Annotated[str | None, typer.Argument(metavar="[SEAT]", help="By default, everyone.")] = None,
) -> None:
    """Send the current report again. An awaited player gets a fresh deadline with it."""
    from pbem.referee.moderating import moderator

    with changing(context, name) as match:
        people = moderator.resend(match, match.seat_named(seat) if seat else None)
    show(f"The next tick sends it to {listed(person.address for person in people)}.")


def end(
    context: typer.Context,
    name: Name,
    winner: Annotated[str, typer.Option(metavar="SIDE", help="By default nobody wins.")] = "",
    reason: Reason = "",
    yes: Yes = False,
) -> None:
    """End a game now."""
    from pbem.referee.games.stoppages import is_damaged
    from pbem.referee.moderating import moderator

    if is_damaged(home_of(context).store, name.lower()):
        _end_damaged(context, name.lower(), winner, reason, yes)
        return
    moderator.check_ending(looking_at(context, name), winner.lower() or None)
    show(f"This ends {name}, and publishes any secrets that it has.")
    confirm(yes)
    with changing(context, name) as match:
        moderator.end(match, winner.lower() or None, reason)
    show("Ended.")


def _end_damaged(context: typer.Context, name: str, winner: str, reason: str, yes: bool) -> None:
    from pbem.host import damage

    home = home_of(context)
    damage.check_ending(home, name)
    if winner:
        fail(f"The record of {name} is damaged, so no winner can be recorded. Leave out --winner.", 2)
    show(f"The record of {name} is damaged. To end it removes it, with its archive pages, and tells its players.")
    confirm(yes)
    with home.locked():
        backup = damage.end_game(home, name, reason)
    show(f"Ended. What was left of it is in {backup}")

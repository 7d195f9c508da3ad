"""Commands that steer a game in play. The next tick sends the mails that they cause."""

from typing import Annotated

import typer

from pbem.cli.common import Name, Reason, SeatName, Yes, changing, confirm, fail, looking_at, wrong_call
from pbem.cli.terminal import show
from pbem.kit.text import listed
from pbem.referee.games.timing import read_length, shown


def extend(
    context: typer.Context, name: Name, length: Annotated[str, typer.Argument(help="How much longer, like 2d.")]
) -> None:
    """Put back the present deadline."""
    from pbem.referee.moderating import moderator

    with wrong_call():
        seconds = read_length(length)
    if not seconds:
        fail("That is no extension. To stop the clock, run: pbem pause", 2)
    with changing(context, name) as match:
        deadline = moderator.extend(match, seconds)
    show(f"The deadline is now {shown(deadline, match.game.timing.zone)}.")


def pause(context: typer.Context, name: Name, reason: Reason = "") -> None:
    """Stop a game's clock. Orders are still taken, but no turn is played."""
    from pbem.referee.moderating import moderator

    with changing(context, name) as match:
        moderator.pause(match, reason)
    show(f"Paused. To go on, run: pbem resume {name}")


def resume(context: typer.Context, name: Name) -> None:
    """Go on with a paused or held game, with a fresh deadline."""
    from pbem.referee.moderating import moderator

    with changing(context, name) as match:
        moderator.resume(match)
    show("Resumed.")


def force(context: typer.Context, name: Name) -> None:
    """Play the turn now, as if its deadline had passed."""
    from pbem.host.overview import game_line
    from pbem.referee.moderating import moderator

    with changing(context, name) as match:
        moderator.force(match)
    show(game_line(match))


def replace(
    context: typer.Context,
    name: Name,
    seat: SeatName,
    player: Annotated[str, typer.Argument(help='An address, "Ann <ann@example.org>" or computer.')],
) -> None:
    """Give a seat to another player."""
    from pbem.referee.games.people import read_player
    from pbem.referee.moderating import moderator

    with changing(context, name) as match:
        with wrong_call():
            seat, person = match.seat_named(seat), read_player(match.desk, player)
        moderator.replace_player(match, seat, person)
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
    from pbem.referee.moderating import moderator

    moderator.check_ending(looking_at(context, name), winner.lower() or None)
    show(f"This ends {name}, and publishes any secrets that it has.")
    confirm(yes)
    with changing(context, name) as match:
        moderator.end(match, winner.lower() or None, reason)
    show("Ended.")

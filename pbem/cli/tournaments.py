"""Commands that set tournaments up. The tick runs them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from pbem.cli.common import Options, Reason, Yes, confirm, home_of, pairs, wrong_call
from pbem.cli.games import At, Days, Deadline, Grace, Zone, timing_from
from pbem.cli.terminal import show
from pbem.referee.games.desk import Desk, Refusal
from pbem.referee.games.timing import read_length, shown
from pbem.store.club import Format, Tournament
from pbem.store.records import Person

if TYPE_CHECKING:
    from pbem.referee.games.sitting import Sitting

tournament_app = typer.Typer(no_args_is_help=True, help="Run a tournament: new, list, enter, withdraw, start, cancel.")

Name = Annotated[str, typer.Argument(metavar="NAME", help="The tournament.")]
Address = Annotated[str, typer.Argument(metavar="ADDRESS", help="The player's address, or a member's name.")]


@tournament_app.command()
def new(
    context: typer.Context,
    name: Name,
    ruleset: Annotated[str, typer.Option("--ruleset", metavar="RULESET", help="One with two sides.")],
    format: Annotated[Format, typer.Option(help="Everyone meets everyone, or losers drop out.")] = Format.ROUND_ROBIN,
    player: Annotated[list[str] | None, typer.Option(metavar="ADDRESS", help="An entrant, the top seed first.")] = None,
    options: Options = None,
    entries: Annotated[str, typer.Option(metavar="LENGTH", help="How long members may enter by mail, like 7d.")] = "",
    seed: Annotated[str | None, typer.Option(metavar="TEXT", help="Make the dice predictable, for tests.")] = None,
    deadline: Deadline = "",
    at: At = "",
    days: Days = "",
    zone: Zone = "",
    grace: Grace = "",
) -> None:
    """Set up a tournament. With two players or more and no --entries, the next tick begins it."""
    from pbem.referee.club import tournaments

    home = home_of(context)
    timing = timing_from(home.house.timing, deadline, at, days, zone, grace, "")
    chosen = pairs("--set OPTION=VALUE", options)
    with home.locked(), wrong_call(), home.transaction() as desk:
        players = [_entrant(desk, text) for text in player or ()]
        length = read_length(entries) if entries else None
        tournament = tournaments.create(desk, name, ruleset.lower(), format, chosen, timing, players, length, seed)
    if tournament.starts > desk.now:
        closing = shown(tournament.starts, timing.zone)
        show(f"Set up {tournament.name}. The next tick tells the members, who may enter until {closing}.")
    else:
        show(f"Set up {tournament.name}. The next tick begins its first round.")


@tournament_app.command("list")
def list_(context: typer.Context) -> None:
    """List the tournaments, and how each stands."""
    from pbem.referee.club.scoring import Scoring

    desk = home_of(context).desk()
    tables = (Scoring(desk, tournament).table() for tournament in desk.store.club.tournaments.all())
    show(*[f"{table.name}: {table.about} {table.state}" for table in tables] or ["There are no tournaments."])


@tournament_app.command()
def enter(context: typer.Context, name: Name, address: Address) -> None:
    """Enter a player, before it has begun. He becomes a member."""
    from pbem.referee.club import members, tournaments

    with _changing(context, name) as (desk, tournament):
        person = _entrant(desk, address)
        members.add(desk, person.address)
        tournaments.enter(desk, tournament, person)
    show(f"Entered {person.address}.")


@tournament_app.command()
def withdraw(context: typer.Context, name: Name, address: Address) -> None:
    """Withdraw a player. His finished games stand, and the rest are forfeited."""
    from pbem.referee.club import members, tournaments

    with _changing(context, name) as (desk, tournament):
        person = desk.store.person_at(members.address_of(desk, address))
        if not person:
            raise Refusal(f"{address} is not playing in {tournament.name}. Check the address.")
        games = tournaments.withdraw(desk, tournament, person)
    show(f"{person.called} has withdrawn from {tournament.name}. {games}".strip())


@tournament_app.command()
def start(context: typer.Context, name: Name) -> None:
    """Close the entries now."""
    from pbem.referee.club import tournaments

    with _changing(context, name) as (desk, tournament):
        tournaments.close_entries(desk, tournament)
    show("The next tick begins its first round.")


@tournament_app.command()
def cancel(context: typer.Context, name: Name, reason: Reason = "", yes: Yes = False) -> None:
    """Drop a tournament and its table. Its games stay, as friendly ones."""
    from pbem.referee.club import tournaments

    show(f"This drops {tournaments.find(home_of(context).desk(), name).name} and its table.")
    confirm(yes)
    with _changing(context, name) as (desk, tournament):
        tournaments.cancel(desk, tournament, reason)
    show("Cancelled.")


@contextmanager
def _changing(context: typer.Context, name: str) -> Iterator[tuple["Sitting", Tournament]]:
    from pbem.referee.club import tournaments

    home = home_of(context)
    with home.locked(), home.transaction() as desk:
        yield desk, tournaments.find(desk, name)


def _entrant(desk: Desk, text: str) -> Person:
    from pbem.referee.club import members
    from pbem.referee.games.people import read_player

    person = members.called(desk, text) or read_player(desk, text)
    if not person:
        raise Refusal("The computer can't enter a tournament. With an odd number of players, there are byes.")
    return person

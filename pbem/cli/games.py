"""Commands that start a game, look at it and enter orders."""

import json
from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.common import (
    Data,
    Json,
    Name,
    Options,
    RulesetName,
    SeatName,
    changing,
    data_files,
    fail,
    home_of,
    looking_at,
    naming_files,
    pairs,
    text_of,
    wrong_call,
)
from pbem.cli.terminal import show
from pbem.referee.games.timing import TIMING_WORDS, amend
from pbem.store.records import Phase, Timing

Deadline = Annotated[str, typer.Option(metavar="LENGTH", help="The time for a turn, like 3d or 36h, or none.")]
At = Annotated[str, typer.Option(metavar="HH:MM", help="The time of day at which deadlines fall, or any.")]
Days = Annotated[str, typer.Option(metavar="DAYS", help="The days on which they fall, like mon-fri, or any.")]
Zone = Annotated[str, typer.Option(metavar="ZONE", help="The game's time zone, like Europe/Athens.")]
Grace = Annotated[str, typer.Option(metavar="LENGTH", help="How long a late player has after being named.")]
Missed = Annotated[str, typer.Option(metavar="POLICY", help="What covers a missed turn: computer, pass or wait.")]


def timing_from(timing: Timing, *given: str) -> Timing:
    with wrong_call():
        return amend(timing, {word: text for word, text in zip(TIMING_WORDS, given, strict=True) if text})


def new(
    context: typer.Context,
    ruleset: RulesetName,
    name: Annotated[str, typer.Argument(metavar="NAME", help="Letters, digits and hyphens, like troy-17.")],
    seat: Annotated[
        list[str],
        typer.Option(
            metavar="SEAT=PLAYER",
            help='An address, "Ann <ann@example.org>", open, computer, or a strength like master.',
        ),
    ],
    options: Options = None,
    data: Data = None,
    seed: Annotated[str | None, typer.Option(metavar="TEXT", help="Make the dice predictable, for tests.")] = None,
    deadline: Deadline = "",
    at: At = "",
    days: Days = "",
    zone: Zone = "",
    grace: Grace = "",
    missed: Missed = "",
    unlisted: Annotated[bool, typer.Option("--unlisted", help="Keep it out of the archive's index.")] = False,
) -> None:
    """Start a game. The next tick sends its opening mails."""
    from pbem.kit.registry import find_ruleset
    from pbem.kit.setups import make_setup
    from pbem.referee.club import seeks
    from pbem.referee.games.people import read_player
    from pbem.referee.games.strengths import strength_named
    from pbem.referee.play import lobby

    home, seats, ruleset = home_of(context), pairs("--seat SEAT=PLAYER", seat), ruleset.lower()
    open_seats = [seat for seat, player in seats.items() if player.lower() == "open"]
    timing = timing_from(home.house.timing, deadline, at, days, zone, grace, missed)
    with wrong_call():
        spec = find_ruleset(ruleset).spec
        setup = make_setup(spec, seats, pairs("--set OPTION=VALUE", options), data_files(data))
    with home.locked(), naming_files(data), home.transaction() as desk:
        with wrong_call():
            taken = {seat: player for seat, player in seats.items() if seat not in open_seats}
            computers = {seat: strength for seat, text in taken.items() if (strength := strength_named(spec, text))}
            players = {seat: read_player(desk, text) for seat, text in taken.items() if seat not in computers}
        match = lobby.create(
            desk,
            ruleset,
            name,
            setup,
            players,
            timing,
            seed=seed,
            listed=not unlisted,
            open_seats=open_seats,
            strengths=computers,
        )
        if open_seats:
            seeks.post_seats(match)
    if open_seats:
        show(f'Set up {match.game.name}. It begins when its open seats are taken, by mailing "seek {match.game.name}".')
    else:
        show(f"Started {match.game.name}. The next tick sends its opening mails.")


def status(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="One game, in more detail.")] = None,
    as_json: Json = False,
) -> None:
    """Show every game, who is awaited and until when, held and failed mail, and the last good tick."""
    from pbem.host import overview

    if name is None:
        home = home_of(context)
        show(*[json.dumps(overview.host_facts(home))] if as_json else overview.host_lines(home))
    else:
        match = looking_at(context, name)
        show(*[json.dumps(overview.game_facts(match))] if as_json else overview.game_lines(match))


def show_turn(
    context: typer.Context,
    name: Name,
    number: Annotated[int | None, typer.Argument(metavar="[TURN]", help="By default the last. 0 is the start.")] = None,
    board: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the board to a .png or .svg file.")] = None,
    state: Annotated[bool, typer.Option("--state", help="Print the position as JSON, secrets and all.")] = False,
) -> None:
    """Show a turn: its orders and the mails behind them, what happened and its board."""
    import msgspec

    from pbem.host.overview import turn_lines
    from pbem.host.tracing import mails_behind
    from pbem.kit.svg import picture_svg
    from pbem.referee.outgoing.reporting import earlier_page
    from pbem.reports.boards import BOARD
    from pbem.reports.raster import picture_png

    if board and board.suffix.lower() not in (".png", ".svg"):
        fail(f"{board} must end in .png or .svg.", 2)
    match = looking_at(context, name)
    turn = match.turn(match.game.turn if number is None else number)
    if state:
        show(msgspec.json.format(turn.position).decode())
    else:
        show(*turn_lines(match, turn), *mails_behind(home_of(context), match, turn.number))
    if board:
        picture = next((each for each in earlier_page(match, turn, None).pictures if each.name == BOARD), None)
        if not picture:
            fail("This game draws no board. Leave out --board.")
        is_svg = board.suffix.lower() == ".svg"
        board.write_bytes(picture_svg(picture).encode() if is_svg else picture_png(picture, home_of(context).cache))
        show(f"The board is in {board}", err=True)


def orders(
    context: typer.Context,
    name: Name,
    seat: SeatName,
    file: Annotated[str, typer.Argument(metavar="FILE", help="Lines as he would mail them. - is the standard input.")],
) -> None:
    """Enter orders for a player. The next tick plays them."""
    from pbem.referee.moderating.order_files import OrderFile, enter_orders

    entered = OrderFile(file, text_of(file))
    home = home_of(context)
    with home.locked(), home.transaction() as desk:
        match = desk.open(name)
        said = enter_orders(desk, match, match.seat_named(seat), entered)
    show(said)


def set_(
    context: typer.Context,
    name: Name,
    deadline: Deadline = "",
    at: At = "",
    days: Days = "",
    zone: Zone = "",
    grace: Grace = "",
    missed: Missed = "",
    listed: Annotated[bool | None, typer.Option("--listed/--unlisted", help="In the archive's index or not.")] = None,
) -> None:
    """Change a game's deadlines, or whether it is listed."""
    from pbem.host.overview import settings_in_words
    from pbem.referee.moderating import moderator

    with changing(context, name) as match:
        game = match.game
        settings = (
            timing_from(game.timing, deadline, at, days, zone, grace, missed),
            game.listed if listed is None else listed,
        )
        if settings == (game.timing, game.listed):
            fail("That changes nothing. For what can be set, run: pbem set --help", 2)
        before = settings_in_words(game)
        moderator.change_settings(match, *settings)
    now = settings_in_words(game)
    show(*(f"{game.name}: {key} is now {now[key]}, and was {was}." for key, was in before.items() if now[key] != was))
    if game.phase is Phase.RUNNING and game.timing.length and game.deadline is None:
        show("The next tick sends the players their reports again, and the new deadline runs from then.")

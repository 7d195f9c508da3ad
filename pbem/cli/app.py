"""The commands, in the order of the help. Each imports what it needs when it runs."""

from importlib import metadata
from pathlib import Path
from typing import Annotated

import typer

from pbem.cli import club, games, history, hosting, moderating, tournaments, trying
from pbem.cli.dice import dice
from pbem.cli.read import read
from pbem.cli.terminal import show
from pbem.host.home import Home

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

_PANELS = {
    "Try it": (trying.demo, trying.rulesets, trying.simulate, read, dice),
    "Run a host": (
        hosting.init, hosting.tick, hosting.listen, hosting.doctor, hosting.archive, hosting.inbox, hosting.retry,
        hosting.dismiss,
    ),
    "Games": (games.new, games.status, games.show_turn, games.orders, games.set_),
    "Moderate": (
        moderating.extend, moderating.pause, moderating.resume, moderating.force, moderating.replace,
        moderating.resend, moderating.end,
    ),
    "The club": (club.standings, club.seeks, club.announce),
    "Check and mend the past": (
        history.verify, history.rerun, history.rollback, history.adjust, history.undo, history.upgrade,
    ),
    "Keep and move": (hosting.backup, hosting.restore, history.export, history.import_, history.delete),
}  # fmt: skip
for _panel, _commands in _PANELS.items():
    for _command in _commands:
        app.command(_command.__name__.partition("_")[0], rich_help_panel=_panel)(_command)
app.add_typer(club.members_app, name="members", rich_help_panel="The club")
app.add_typer(tournaments.tournament_app, name="tournament", rich_help_panel="The club")


def _show_version(wanted: bool) -> None:
    if wanted:
        show(f"pbem {metadata.version('pbem')}")
        raise typer.Exit


@app.callback()
def _choose_home(
    context: typer.Context,
    home: Annotated[Path, typer.Option(envvar="PBEM_HOME", metavar="DIR", help="The host folder.")] = Path(),
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """A referee that lives in a mailbox. To see it play, run: pbem demo"""
    context.obj = Home(home, clock=context.obj)
    context.call_on_close(context.obj.close)

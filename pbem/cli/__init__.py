"""The command line: parse, call, print. Commands import what they need when they run, to keep an idle tick quick."""

import os
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from pbem.cli import games, history, hosting, moderating, trying
from pbem.cli.common import show
from pbem.cli.dice import dice
from pbem.cli.read import read
from pbem.engine import SetupError
from pbem.host.home import Clock, Home
from pbem.mail.transport import TransportError
from pbem.referee.desk import Refusal
from pbem.store.database import StoreError, Unusable
from pbem.store.rows import Damaged

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

_PANELS = {
    "Try it": (trying.demo, trying.rulesets, trying.simulate, read, dice),
    "Run a host": (hosting.init, hosting.tick, hosting.doctor, hosting.archive, hosting.inbox, hosting.retry),
    "Games": (games.new, games.status, games.show_turn, games.orders, games.set_),
    "Moderate": (
        moderating.extend, moderating.pause, moderating.resume, moderating.force, moderating.replace,
        moderating.resend, moderating.end,
    ),
    "Check and mend the past": (history.verify, history.rerun, history.rollback, history.adjust),
    "Keep and move": (hosting.backup, hosting.restore, history.export, history.import_),
}  # fmt: skip
for _panel, _commands in _PANELS.items():
    for _command in _commands:
        app.command(_command.__name__.partition("_")[0], rich_help_panel=_panel)(_command)


@app.callback()
def _choose_home(
    context: typer.Context,
    home: Annotated[Path, typer.Option(envvar="PBEM_HOME", metavar="DIR", help="The host folder.")] = Path(),
) -> None:
    """A referee that lives in a mailbox. To see it play, run: pbem demo"""
    context.obj = Home(home, clock=context.obj or time.time)
    context.call_on_close(context.obj.close)


def main(arguments: Sequence[str] | None = None, clock: Clock = time.time) -> None:
    try:
        app(_home_first(list(sys.argv[1:] if arguments is None else arguments)), prog_name="pbem", obj=clock)
    except Exception as error:
        if os.environ.get("PBEM_DEBUG"):
            raise
        show(f"pbem: {_explained(error)}", err=True)
        sys.exit(1)


def _home_first(arguments: list[str]) -> list[str]:
    """--home may stand before the command or after it."""
    for at, word in enumerate(arguments):
        if word.partition("=")[0] == "--home":
            end = at + (1 if "=" in word else 2)
            return [*arguments[at:end], *arguments[:at], *arguments[end:]] if end <= len(arguments) else arguments
    return arguments


def _explained(error: Exception) -> str:
    if isinstance(error, Refusal | SetupError | TransportError | Unusable):
        return str(error)
    if isinstance(error, Damaged):
        return f"The database is damaged: {error}. See how far with `pbem verify`, and mend it with `pbem restore`."
    if isinstance(error, StoreError):
        return f"The database can't be used ({error}). Check the disk's free space, then run: pbem doctor"
    if isinstance(error, OSError):
        return f"{error.filename or 'A file'}: {error.strerror or error}. Check the path, and its permissions."
    return f"This is a bug ({type(error).__name__}: {error}). To see where, run it again with PBEM_DEBUG=1."

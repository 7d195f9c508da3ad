"""The command line: parse, call, print."""

import os
import sys
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from pbem.cli.terminal import show
from pbem.cli.ticking import run_tick
from pbem.engine import SetupError
from pbem.host.home import Clock, Home
from pbem.mail.moving.transport import TransportError
from pbem.referee.games.desk import Refusal, WrongCall
from pbem.store.database import StoreError, Unusable
from pbem.store.rows import Damaged


def main(arguments: Sequence[str] | None = None, clock: Clock = time.time) -> None:
    words = _home_first(list(sys.argv[1:] if arguments is None else arguments))
    try:
        # Cron's call skips typer, whose imports would cost more than all the rest of an idle tick.
        match words:
            case ["tick"] | ["--home", _, "tick"]:
                folder = words[1] if len(words) > 1 else os.environ.get("PBEM_HOME", "")
                with closing(Home(Path(folder), clock)) as home:
                    sys.exit(run_tick(home, verbose=False))
        from pbem.cli.app import app

        app(words, prog_name="pbem", obj=clock)
    except Exception as error:
        if os.environ.get("PBEM_DEBUG"):
            raise
        show(f"pbem: {_explained(error)}", err=True)
        sys.exit(2 if isinstance(error, WrongCall) else 1)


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
        return f"The database is damaged: {error}. To see what to restore, run: pbem doctor"
    if isinstance(error, StoreError):
        return f"The database can't be used ({error}). Check the disk's free space, then run: pbem doctor"
    if isinstance(error, OSError):
        return f"{error.filename or 'A file'}: {error.strerror or error}. Check the path, and its permissions."
    return f"This is a bug ({type(error).__name__}: {error}). To see where, run it again with PBEM_DEBUG=1."

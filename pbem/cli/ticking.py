"""`pbem tick`, with or without typer."""

from pbem.cli.terminal import show
from pbem.host.home import Busy, Home
from pbem.host.tick import Tick
from pbem.kit.text import counted


def run_tick(home: Home, verbose: bool) -> int:
    """Gives the exit status."""
    try:
        tick = Tick(home).run()
    except Busy:
        if verbose:
            show("Another tick is at work, so this one did nothing.")
        return 0
    if verbose:
        mails, turns = counted(tick.done["handled"], "mail"), counted(tick.done["played"], "turn")
        show(f"Read {mails}, played {turns}, sent {counted(tick.done['sent'], 'mail')}.")
    for problem in dict.fromkeys((*tick.warnings, *tick.failures)):
        show(f"pbem: {problem}", err=True)
    return 1 if tick.failures else 0

"""`pbem tick`, with or without typer."""

import faulthandler

from pbem.cli.terminal import show
from pbem.host.home import Busy, Home
from pbem.host.tick import Tick
from pbem.kit.text import counted

_LONGEST_STEP = 600
_STANDARD_ERROR = 2


def run_tick(home: Home, verbose: bool) -> int:
    """Gives the exit status."""

    def watch(step: str = "") -> None:
        """A step that hangs ends the process, which frees the lock. The next tick counts that against the step."""
        patience = max(_LONGEST_STEP, 3 * home.config.timeout)
        faulthandler.dump_traceback_later(patience, exit=True, file=_STANDARD_ERROR)

    try:
        watch()
        tick = Tick(home, after_step=watch).run()
    except Busy:
        if verbose:
            show("Another tick is at work, so this one did nothing.")
        return 0
    finally:
        faulthandler.cancel_dump_traceback_later()
    if verbose:
        mails, turns = counted(tick.done["handled"], "mail"), counted(tick.done["played"], "turn")
        show(f"Read {mails}, played {turns}, sent {counted(tick.done['sent'], 'mail')}.")
    for problem in dict.fromkeys((*tick.warnings, *tick.failures)):
        show(f"pbem: {problem}", err=True)
    return 1 if tick.failures else 0

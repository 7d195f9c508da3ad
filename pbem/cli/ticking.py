"""`pbem tick`, with or without typer."""

import faulthandler

from pbem.cli.terminal import show
from pbem.host.config import Config
from pbem.host.home import Busy, Home
from pbem.host.tick import Tick
from pbem.kit.text import counted

_LONGEST_STEP = 600
_STANDARD_ERROR = 2


def run_tick(home: Home, verbose: bool) -> int:
    """Gives the exit status."""
    try:
        arm_watchdog(home.config)
        tick = Tick(home, after_step=lambda step: arm_watchdog(home.config)).run()
    except Busy:
        if verbose:
            show("Another tick is at work, so this one did nothing.")
        return 0
    finally:
        faulthandler.cancel_dump_traceback_later()
    show_outcome(tick, verbose)
    return 1 if tick.failures else 0


def arm_watchdog(config: Config) -> None:
    """A step that hangs ends the process, which frees the lock. The next tick counts that against the step."""
    faulthandler.dump_traceback_later(max(_LONGEST_STEP, 3 * config.timeout), exit=True, file=_STANDARD_ERROR)


def show_outcome(tick: Tick, verbose: bool) -> None:
    if verbose:
        mails, turns = counted(tick.done["handled"], "mail"), counted(tick.done["played"], "turn")
        show(f"Read {mails}, played {turns}, sent {counted(tick.done['sent'], 'mail')}.")
    for problem in dict.fromkeys((*tick.warnings, *tick.failures)):
        show(f"pbem: {problem}", err=True)

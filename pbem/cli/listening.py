"""`pbem listen` as a process: its signals, its watchdog and its log."""

import faulthandler
import os
import signal
from contextlib import closing

from pbem.cli.terminal import show
from pbem.cli.ticking import arm_watchdog, show_outcome
from pbem.host.home import Home
from pbem.host.listening.listener import Listener, Upgraded
from pbem.host.listening.presence import sole_listener
from pbem.host.steps.attempts import Stopped

_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGALRM)
_SECONDS_TO_FINISH_A_STEP = 5


class _Stopping:
    """A tick is stopped between two steps, so that no mail goes out twice. One that takes too long is broken off."""

    def __init__(self) -> None:
        self.is_ticking = self.is_asked = False

    def on_signal(self, number: int, frame: object) -> None:
        if not self.is_asked:
            self.is_asked = True
            # Again and again, since saying goodbye to a dead server blocks too.
            signal.setitimer(signal.ITIMER_REAL, _SECONDS_TO_FINISH_A_STEP, 1)
        if number == signal.SIGALRM or not self.is_ticking:
            raise Stopped

    def stop_if_asked(self) -> None:
        if self.is_asked:
            raise Stopped


def run_listener(home: Home, verbose: bool) -> int:
    """Gives the exit status."""
    stopping = _Stopping()
    try:
        try:
            for number in _SIGNALS:
                signal.signal(number, stopping.on_signal)
            with sole_listener(home), closing(Listener(home, _log)) as listener:
                _log(f"Listening for mail to {home.house.address}.")
                _listen(listener, stopping, verbose)
        finally:
            for number in _SIGNALS:
                signal.signal(number, signal.SIG_IGN)
            signal.setitimer(signal.ITIMER_REAL, 0)
            faulthandler.cancel_dump_traceback_later()
    except Upgraded as upgrade:
        _log(f"{upgrade} The listener exits. Unless systemd starts it again, run: pbem listen")
        return os.EX_TEMPFAIL
    except Stopped:
        _log("Stopped.")
    return 0


def _listen(listener: Listener, stopping: _Stopping, verbose: bool) -> None:
    def after_step(step: str) -> None:
        arm_watchdog(listener.config)
        if step != "delivered":  # That mail is not yet marked as sent.
            stopping.stop_if_asked()

    while True:
        # Ticks are at most five minutes apart, so this guards the waiting too.
        arm_watchdog(listener.config)
        while not listener.wait():
            pass
        arm_watchdog(listener.config)
        stopping.is_ticking = True
        if tick := listener.tick(after_step):
            show_outcome(tick, verbose and any(tick.done.values()))
        stopping.is_ticking = False
        stopping.stop_if_asked()


def _log(text: str) -> None:
    show(f"pbem: {text}", err=True)

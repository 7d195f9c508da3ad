"""A bound on the CPU that one mail may take, for whatever slips past the counts."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

SECONDS = 1.8
"""With the refusal that follows, a mail then costs about 2."""


class Spent(BaseException):
    """Not an Exception, so that no ruleset takes it for a fault of its own."""


@contextmanager
def allowance() -> Iterator[None]:
    """Raises Spent. Time spent waiting, or behind other processes, does not count."""

    def interrupt(*_: object) -> None:
        raise Spent

    before = signal.signal(signal.SIGVTALRM, interrupt)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)

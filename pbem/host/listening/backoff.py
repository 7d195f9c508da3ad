"""Waits that double."""

CRON_GAP = 300
"""Nothing waits longer under a listener than it would under cron."""


class Backoff:
    def __init__(self, first: float) -> None:
        self._first = self._next = first

    def longer(self) -> float:
        wait, self._next = self._next, min(2 * self._next, CRON_GAP)
        return wait

    def reset(self) -> None:
        self._next = self._first

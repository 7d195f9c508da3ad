"""What one tick has done so far, and what has gone wrong. Each step adds to it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from pbem.host.home import Home


@dataclass
class Progress:
    home: Home
    done: Counter[str] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)
    """Mail or the disk is broken, so the moderator can't be told by mail."""
    warnings: list[str] = field(default_factory=list)
    read_until: int | None = None
    """All mail that arrived by this time is in the inbox. None if the fetch failed."""
    after_step: Callable[[str], None] = lambda step: None

    def did(self, step: str, count: int = 1) -> None:
        self.done[step] += count
        self.after_step(step)

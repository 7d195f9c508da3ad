"""What one tick has done so far, and what has gone wrong. Each step adds to it."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from pbem.host.home import Home
from pbem.referee.games import stoppages
from pbem.store.records import Trouble

MAIL_IS_DOWN = (Trouble.FETCHING, Trouble.SENDING)


@dataclass
class Progress:
    home: Home
    done: Counter[str] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)
    """Mail or the disk is broken. Every tick that meets one prints it, and exits with 1."""
    warnings: list[str] = field(default_factory=list)
    met: set[int] = field(default_factory=set)
    """The stoppages that this tick has run into."""
    tried: set[int] = field(default_factory=set)
    """The mails that it has tried to send."""
    read_until: int | None = None
    """All mail that arrived by this time is in the inbox. None if the fetch failed."""
    after_step: Callable[[str], None] = lambda step: None
    config_fault: str = ""
    """Why a listener has kept its earlier settings, if it has."""

    def did(self, step: str, count: int = 1) -> None:
        self.done[step] += count
        self.after_step(step)

    def found_damaged(self, game: str) -> None:
        """Only the first time, since the advice takes a search of the backups."""
        if not stoppages.find(self.home.store, Trouble.DAMAGED_GAME, game):
            from pbem.host import damage

            self.warnings.append(damage.record(self.home, game).text)

    def stopped(
        self, trouble: Trouble, about: str, text: str, games: Iterable[str] = (), for_players: str = "", rest: int = 0
    ) -> None:
        stoppage = stoppages.begin(self.home.desk(), trouble, about, text, games, for_players, rest)
        self.met.add(stoppage.id)
        if trouble in MAIL_IS_DOWN:
            self.failures.append(text)
        elif stoppage.times == 1:
            self.warnings.append(text)

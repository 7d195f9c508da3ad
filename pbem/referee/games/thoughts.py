"""Slow thinking is done outside any transaction, so that nobody's mail waits for it.

Work that needs a thought which is not yet known raises `MustThink`, and so is undone. The tick lets go of the host's
lock, has the thought worked out, and does the work again. The same dice fall, and this time the thought is there.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence

Thought = Callable[[], Sequence[str]]
"""It touches nothing that is stored."""


class MustThink(Exception):
    """No fault: the work is only put off."""


class Thoughts:
    def __init__(self, known: Mapping[Hashable, Sequence[str]] | None = None) -> None:
        self._known: dict[Hashable, Sequence[str] | Exception] = dict(known or {})
        self.wanted: dict[Hashable, Thought] = {}
        self.games: set[str] = set()
        """Those that wait for a thought. Nothing else is done in them meanwhile, so that their mail keeps its order."""

    def recall(self, game: str, key: Hashable, thought: Thought) -> Sequence[str]:
        """`key` holds all that the thought depends on."""
        if (game, key) not in self._known:
            self.wanted[game, key] = thought
            self.games.add(game)
            raise MustThink
        known = self._known[game, key]
        if isinstance(known, Exception):
            raise known
        return known

    def require_none_for(self, game: str) -> None:
        if game in self.games:
            raise MustThink

    def work_out(self) -> None:
        for key, thought in self.wanted.items():
            try:
                self._known[key] = thought()
            except Exception as error:  # It is raised again where it is recalled, and so stops only that game or mail.
                self._known[key] = error
        self.wanted.clear()
        self.games.clear()

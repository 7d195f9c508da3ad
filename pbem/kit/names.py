"""Finds what a typed name means: in any case, by known spelling or unique prefix, and never by a guess."""

import difflib
import unicodedata
from collections.abc import Iterable, Mapping

from pbem.engine import Flaw, OrderError
from pbem.kit.text import listed


def fold(text: str) -> str:
    """Letters and digits alone, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text))).casefold()


class Slip(OrderError):
    """A name that is probably a misspelling of one other. The host tries the line again with that."""

    def __init__(self, reason: str, typed: str, meant: str) -> None:
        super().__init__(reason, f"Did you mean {meant}?")
        self.typed = typed
        self.meant = meant


class Names:
    """`spellings` gives each id's names, the one to show first. `kind` is what they are, such as "hero"."""

    def __init__(self, kind: str, spellings: Mapping[str, Iterable[str]], shortest_prefix: int = 3) -> None:
        self.kind = kind
        self._shown: dict[str, str] = {}
        self._exact: dict[str, list[str]] = {}
        self._prefixes: dict[str, list[str]] = {}
        self.most_words = 1
        for id, names in spellings.items():
            for name in names:
                self._shown.setdefault(id, name)
                self.most_words = max(self.most_words, len(name.split()))
                folded = fold(name)
                _add(self._exact, folded, id)
                for length in range(shortest_prefix, len(folded)):
                    _add(self._prefixes, folded[:length], id)

    def matches(self, typed: str) -> list[str]:
        """The ids that it could mean. An exact name wins over those that it begins."""
        folded = fold(typed)
        return self._exact.get(folded) or self._prefixes.get(folded, [])

    def near(self, typed: str) -> list[str]:
        """The ids for which it may be a slip of the thumb."""
        close = difflib.get_close_matches(fold(typed), self._exact, n=3, cutoff=0.72)
        return list(dict.fromkeys(id for name in close for id in self._exact[name]))

    def find(self, typed: str) -> str:
        ids = self.matches(typed)
        if len(ids) == 1:
            return ids[0]
        if ids:
            raise OrderError(f'"{typed}" could be {self._either(ids)}.', "Write more of the name.", Flaw.AMBIGUOUS)
        near, reason = self.near(typed), f'There is no {self.kind} called "{typed}".'
        if len(near) == 1:
            raise Slip(reason, typed, self._shown[near[0]])
        fix = f"Did you mean {self._either(near)}?" if near else "Use a name from the report."
        raise OrderError(reason, fix)

    def _either(self, ids: Iterable[str]) -> str:
        return listed((self._shown[id] for id in ids), "or")


def _add(index: dict[str, list[str]], spelling: str, id: str) -> None:
    ids = index.setdefault(spelling, [])
    if id not in ids:
        ids.append(id)

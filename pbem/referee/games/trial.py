"""Orders tried out from one seat's view of one position. No die falls here."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from pbem.engine import COMPUTER, BadOrders, Fault, Line, Preview
from pbem.engine.orders import Sheet, texts, with_standing
from pbem.engine.ruleset import AnyRuleset
from pbem.store.records import Draft

PASS = "pass"


@dataclass(frozen=True)
class Trial:
    ruleset: AnyRuleset
    view: Any
    standing: tuple[Line, ...]
    rng: Random

    def read(self, text: str) -> Sequence[Line]:
        return self.ruleset.read(self.view, text)

    def sheet(self, lines: Sequence[Line]) -> Sheet:
        return Sheet(texts(line for line in lines if not line.standing), texts(with_standing(self.standing, lines)))

    def preview(self, lines: Sequence[Line]) -> Preview:
        try:
            return self.ruleset.preview(self.view, self._parse(lines))
        except BadOrders as bad:
            return Preview(bad.faults)

    def suggest(self, so_far: Sequence[Line] = (), style: str = COMPUTER) -> tuple[Line, ...]:
        """The same whenever it is asked, so that asking again shows nothing new."""
        suggestion = self.ruleset.suggest(self.view, self._parse(so_far), style, copy.copy(self.rng))
        return tuple(line for text in suggestion for line in self.read(text))

    def assess(self, draft: Draft) -> Preview:
        """Works out what the draft would play and what is wrong with it."""
        unread = {fault.line for fault in draft.unread}
        typed, illegal = [line for line in draft.typed if line.text not in unread], list[Fault]()
        while True:
            lines, preview = self._followed_by(typed, self._not_overridden(draft.offered, typed))
            illegal += preview.faults
            if not (preview.faults and typed):
                break
            typed = _without_faulty(typed, preview)
        if draft.rest not in ("", PASS) and (rest := self.suggest(lines, draft.rest)):
            lines, preview = self._followed_by(lines, rest)
        draft.planned, draft.illegal, draft.idle = tuple(lines), tuple(illegal), preview.idle
        draft.version = self.ruleset.spec.version
        return preview

    def _followed_by(self, his: list[Line], suggested: Sequence[Line]) -> tuple[list[Line], Preview]:
        """A suggested line that clashes with his own is no error of his, and is dropped."""
        while True:
            preview = self.preview([*his, *suggested])
            faulty = {fault.line for fault in preview.faults}
            if not suggested or faulty <= set(texts(his)):
                return [*his, *suggested], preview
            suggested = _without_faulty(suggested, preview)

    def _parse(self, lines: Sequence[Line]) -> Any:
        sheet = self.sheet(lines)
        return self.ruleset.parse(self.view, sheet.lines, sheet.standing)

    def _not_overridden(self, offered: Sequence[Line], typed: Sequence[Line]) -> list[Line]:
        keys = {line.key for line in (*typed, *self.standing)}
        units = {line.unit for line in typed if line.unit}
        return [line for line in offered if line.key not in keys and (line.standing or line.unit not in units)]


def _without_faulty(lines: Sequence[Line], preview: Preview) -> list[Line]:
    """If the faults name none of the lines, none can be trusted."""
    faulty = {fault.line for fault in preview.faults}
    sound = [line for line in lines if line.text not in faulty]
    return sound if len(sound) < len(lines) else []

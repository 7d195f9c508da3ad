"""Orders tried out from one seat's view of one position. No die falls here."""

import copy
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any

from msgspec.structs import replace

from pbem.engine import COMPUTER, BadOrders, Context, Fault, Line, OrderError, Preview
from pbem.engine.orders import Sheet, texts, with_standing
from pbem.engine.ruleset import AnyRuleset, Ruleset
from pbem.kit.names import Slip
from pbem.kit.spotting import did_you_mean
from pbem.referee.games.drafts import PASS, not_overridden, with_guesses
from pbem.store.records import Draft


@dataclass(frozen=True)
class Trial:
    ruleset: AnyRuleset
    view: Any
    standing: tuple[Line, ...]
    rng: Random

    def read(self, text: str) -> Sequence[Line]:
        return self.ruleset.read(self.view, text)

    def interpret(self, text: str, context: Context) -> Sequence[Line]:
        """As `read`, for a person's own words."""
        try:
            return self.ruleset.interpret(self.view, text, context)
        except Slip as slip:
            guess: Sequence[Line] = ()
            with suppress(OrderError):
                guess = self.read(text.replace(slip.typed, slip.meant))
            raise did_you_mean(guess, [slip.typed]) if guess else slip from None

    def comment(self, text: str, lines: Sequence[Line]) -> Sequence[str]:
        return self.ruleset.comment(self.view, text, lines)

    @property
    def reads_english(self) -> bool:
        return type(self.ruleset).interpret is not Ruleset.interpret

    def is_exact(self, text: str) -> bool:
        """Whether it is an order in the game's own words."""
        try:
            return bool(self.read(text))
        except OrderError:
            return False

    def read_for_sure(self, text: str) -> Sequence[Line]:
        """In any words, but with no guess and nothing to lean on."""
        with suppress(OrderError):
            return self.interpret(text, Context())
        return ()

    def best_reading(self, text: str, context: Context | None = None) -> Sequence[Line]:
        """For sure or by a guess, and by default with nothing to lean on."""
        try:
            return self.interpret(text, context or Context())
        except OrderError as error:
            return error.guess

    def is_order(self, text: str) -> bool:
        return bool(self.best_reading(text))

    def units(self, text: str) -> tuple[str, ...]:
        return tuple(self.ruleset.units(self.view, text))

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

    def explain(self, lines: Sequence[Line]) -> Sequence[str]:
        return self.ruleset.explain(self.view, self._parse(lines))

    def assess(self, draft: Draft) -> Preview:
        """Works out what the draft would play and what is wrong with it."""
        typed, illegal = with_guesses(draft), list[Fault]()
        while True:
            lines, preview = self._followed_by(typed, not_overridden(draft.offered, (*typed, *self.standing)))
            illegal += preview.faults
            if not (preview.faults and typed):
                break
            typed = _without_faulty(typed, preview)
        if draft.rest not in ("", PASS) and (rest := self.suggest(lines, draft.rest)):
            lines, preview = self._followed_by(lines, rest)
        lines = [line for line in lines if line.text not in preview.overruled]
        draft.planned, draft.illegal, draft.idle = tuple(lines), tuple(illegal), preview.idle
        if _withdraw_illegal_guesses(draft):
            return self.assess(draft)  # His earlier lines, whose place they took, count again.
        draft.version = self.ruleset.spec.edition_of(self.ruleset.setup)
        return preview

    def _followed_by(self, his: list[Line], suggested: Sequence[Line]) -> tuple[list[Line], Preview]:
        """A suggested line that clashes with his own is no error of his, and is dropped."""
        while True:
            preview = self.preview([*his, *suggested])
            faulty = {fault.line for fault in preview.faults}
            if suggested and not faulty <= set(texts(his)):
                if mended := self._with_room_made(his, suggested, faulty):
                    return mended
                suggested = _without_faulty(suggested, preview)
            elif faulty and (rivals := self._rivals(his, suggested, faulty)):
                suggested = [line for line in suggested if line not in rivals]
            else:
                return [*his, *suggested], preview

    def _with_room_made(
        self, his: list[Line], suggested: Sequence[Line], faulty: set[str]
    ) -> tuple[list[Line], Preview] | None:
        """His attacker may take the very hex that a suggested one needs, though another would serve him as well."""
        spoilt = {line.unit for line in suggested if line.unit and line.text in faulty}
        ahead = [line for line in suggested if line.unit in spoilt and line.text not in faulty]
        if not (his and ahead):
            return None
        lines = [*ahead, *his, *(line for line in suggested if line not in ahead)]
        preview = self.preview(lines)
        return None if preview.faults else (lines, preview)

    def _rivals(self, his: list[Line], suggested: Sequence[Line], faulty: set[str]) -> list[Line]:
        """Suggested lines that spoil one of his, as by spending the turn's only counter or moving the one it is for.

        The order for most of his side is never given up for the sake of one line.
        """
        sound = [*(line for line in his if line.text not in faulty), *suggested]
        spoilt = [line for line in his if line.text in faulty and not line.unit]
        named = {unit for line in spoilt for unit in self.units(line.text.partition(" ")[2])}
        theirs = [line for line in suggested if line.unit in named and not line.standing]
        singles = [[line] for line in suggested if not (line.unit or line.standing)]
        for rivals in (*singles, *([*each, *theirs] for each in ([], *singles) if theirs)):
            preview = self.preview([*his, *(line for line in suggested if line not in rivals)])
            mends = {fault.line for fault in preview.faults}.intersection(texts(his)) < faulty
            if mends and (not preview.idle or self.preview(sound).idle):
                return rivals
        return []

    def _parse(self, lines: Sequence[Line]) -> Any:
        sheet = self.sheet(lines)
        return self.ruleset.parse(self.view, sheet.lines, sheet.standing)


def _without_faulty(lines: Sequence[Line], preview: Preview) -> list[Line]:
    """If the faults name none of the lines, none can be trusted."""
    faulty = {fault.line for fault in preview.faults}
    sound = [line for line in lines if line.text not in faulty]
    return sound if len(sound) < len(lines) else []


def _withdraw_illegal_guesses(draft: Draft) -> bool:
    """He must not be asked for a "yes" that would play something else. False if there were none."""
    illegal = {fault.line: fault for fault in draft.illegal}
    unread = []
    for fault in draft.unread:
        if fault.guess and all(line.text in illegal for line in fault.guess):
            why = illegal[fault.guess[0].text]
            fault = replace(why, line=fault.line, reason=f'I read it as "{why.line}". {why.reason}', units=fault.units)
        unread.append(fault)
    before, draft.unread = draft.unread, tuple(unread)
    return draft.unread != before

"""How a mail's orders join those that came before."""

import difflib
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from pbem.engine import Choice, Fault, Flaw, Line
from pbem.kit.spotting import did_you_mean
from pbem.referee.games.merging import merged
from pbem.store.records import Draft

PASS = "pass"
ASK_TO_KEEP = "Did you mean to keep"
"""It begins a question about a suggested line. After a "no" to that, he has nothing to write again."""

_UNREAD = "unread/"
# Letters of a line, and lines. Comparing is quadratic in both.
_COMPARED = 60
_MOST_WORDS_IN_A_LINE = 6
_FOR_EVERYONE = re.compile(r"(?i)\b(?:every(?:one|body)|rest|others)\b")
"""Without such a word, a guess at an order for the rest may be a misreading of one for the unit."""
_REFERS_BACK = re.compile(r"(?i)^no\b|\b(?:it|that|them|him|her)\b")


@dataclass
class Amendment:
    """All that one mail says about the turn."""

    lines: list[Line] = field(default_factory=list)
    standing: list[Line] = field(default_factory=list)
    unread: list[Fault] = field(default_factory=list)
    written: dict[str, Sequence[Line]] = field(default_factory=dict)
    """Each line that was an order or looked like one, and the orders for this turn that it gave."""
    for_this_turn: list[str] = field(default_factory=list)
    """The lines that mean nothing in another position."""
    answered: Sequence[Line] = ()
    """The lines of ours to which the words that are being read reply."""
    comments: list[str] = field(default_factory=list)
    """What he is to be told of how his lines were read. They stop nothing."""
    choice: Choice | None = None
    """The answer to the question at which the turn has stopped."""
    ok: bool = False
    no: bool = False
    """Our guesses were wrong."""
    ignore: bool = False
    """What we could not read was no order."""
    rest: str = ""
    forgotten: list[Line] = field(default_factory=list)
    check: bool = False
    clear: bool = False
    undo: bool = False
    forbids: bool = False
    """Something that nobody was to do."""
    only_his_own: bool = False
    """He wants none of the computer's lines."""
    cancelled: list[str] = field(default_factory=list)
    """Units whose earlier orders are withdrawn."""
    struck: list[Line] = field(default_factory=list)
    """Lines of the suggestion or the draft that he wants left out."""
    first: list[str] = field(default_factory=list)
    last: list[str] = field(default_factory=list)
    """Units whose orders are to run before all others, or after them."""
    before: list[tuple[str, str]] = field(default_factory=list)
    """Pairs of units, of which the first is to act before the second."""

    @property
    def moves(self) -> bool:
        """It gives orders for this turn."""
        return bool(self.lines or self.choice or self.ok or self.rest)

    @property
    def edits(self) -> bool:
        """It rearranges orders that are there already."""
        return bool(self.cancelled or self.struck or self.only_his_own or self.first or self.last or self.before)

    def doubt(self, fault: Fault) -> None:
        self.unread.append(fault)
        self.written[fault.line] = ()

    def lines_or_guess(self, text: str) -> Sequence[Line]:
        """What one line of this mail gave, or else our guess at it."""
        return self.written[text] or {fault.line: fault.guess for fault in self.unread}.get(text, ())

    def own_lines(self) -> list[Line]:
        """The mail's orders for this turn, and our guesses."""
        return [*self.lines, *guesses_in(self.unread)]

    def said(self) -> list[Line]:
        """All that this mail has given so far, with our guesses, and then the lines that he is answering."""
        return [*(line for text in self.written for line in self.lines_or_guess(text)), *self.answered]

    def cancel(self, units: Collection[str]) -> None:
        """Their orders in the draft, and those so far in this mail."""
        self.cancelled += units
        self.lines = [line for line in self.lines if line.unit not in units]
        for text, lines in self.written.items():
            self.written[text] = [line for line in lines if line.unit not in units]

    def withdraw(self, text: str) -> None:
        """What one line of this mail gave, be it orders or a doubt."""
        given = self.written.pop(text, ())
        self.lines = [line for lines in self.written.values() for line in lines] if given else self.lines
        self.unread = [fault for fault in self.unread if fault.line != text]

    def requote(self, text: str, typed: str) -> None:
        """A doubt about words that we had put for his must quote his own."""
        if any(fault.line == text for fault in self.unread):
            self.unread = [replace(fault, line=typed) if fault.line == text else fault for fault in self.unread]
            self.written = {typed if each == text else each: lines for each, lines in self.written.items()}

    def drop_last_doubt(self) -> None:
        del self.written[self.unread.pop().line]


def amend(draft: Draft, change: Amendment, offer: Sequence[Line], told: bool) -> None:
    """`offer` is what the answered mail offered. `told` says that it listed the draft's faults.

    Only a player who was told of a fault can wave it away. An "ok" in the same mail never does.
    """
    # Were the computer's lines accepted as a suggestion, it would then add more that he has not seen.
    is_left_to_computer = draft.rest not in ("", PASS)
    # The offer lacks the suggested lines that our guesses displaced, and he still wants those.
    refuses_guesses = (change.no or change.ignore) and draft.offered and any(fault.guess for fault in draft.unread)
    keeps_his_draft = (is_left_to_computer or refuses_guesses) and tuple(offer) == draft.planned
    if is_left_to_computer and keeps_his_draft and change.ok and change.lines and not (change.rest or refuses_guesses):
        # He agrees to the lines that he was shown. Asked again after his change, the computer might give others.
        draft.rest, keeps_his_draft = "", False
    has_his_own = draft.typed or draft.offered or change.lines or any(fault.guess for fault in change.unread)
    if (change.ok and not keeps_his_draft) or (change.edits and not has_his_own):
        draft.offered = tuple(offer)
    draft.offered = tuple(line for line in draft.offered if line not in change.struck)
    if change.only_his_own:
        draft.offered, draft.rest = (), PASS if draft.rest else ""
    if told:
        _take_verdict(draft, change)
    draft.typed = tuple(line for line in draft.typed if line not in change.struck)
    _cancel(draft, change.cancelled)
    _add(draft, change, offer, told)
    if change.first or change.last or change.before:
        _reorder(draft, change)
    draft.rest = change.rest or draft.rest or (PASS if change.ok and not change.check else "")
    if change.moves or (change.check and (change.written or change.edits)):
        draft.submitted = not change.check


def guesses_in(faults: Iterable[Fault]) -> list[Line]:
    return [line for fault in faults for line in fault.guess]


def with_guesses(draft: Draft) -> list[Line]:
    """The typed lines as they would run if our guesses are right, without those that nobody could read."""
    guesses = {fault.line: fault.guess for fault in draft.unread}
    guessed = {line.key for lines in guesses.values() for line in lines}
    found: list[Line] = []
    for line in draft.typed:
        if _is_unread(line):
            found += guesses.get(line.text, ())
        elif line.key not in guessed:
            found.append(line)
    return list(dict.fromkeys(found))


def not_overridden(offered: Sequence[Line], typed: Sequence[Line]) -> list[Line]:
    keys = {line.key for line in typed}
    units = {line.unit for line in typed if line.unit and not line.standing}
    return [line for line in offered if line.key not in keys and (line.standing or line.unit not in units)]


def drop_unread(draft: Draft) -> None:
    draft.unread = ()
    draft.typed = tuple(line for line in draft.typed if not _is_unread(line))


def _is_unread(line: Line) -> bool:
    """An unread line stands among the typed ones, so that its correction can take its place."""
    return line.key.startswith(_UNREAD)


def _take_verdict(draft: Draft, change: Amendment) -> None:
    """His word on the faults that he was shown."""
    shown_guesses = set(guesses_in(draft.unread))
    draft.offered = tuple(line for line in draft.offered if line not in shown_guesses)
    if change.no or change.ignore:
        draft.unread = tuple(_without_guess(fault) for fault in draft.unread if not fault.fix.startswith(ASK_TO_KEEP))
    if change.ok or change.rest or change.ignore:
        illegal = {fault.line for fault in draft.illegal}
        draft.typed = tuple(line for line in with_guesses(draft) if line.text not in illegal)
        draft.unread = ()


def _without_guess(fault: Fault) -> Fault:
    if not fault.guess:
        return fault
    return replace(fault, reason="My guess was wrong.", fix="Write it again in other words.", guess=())


def _cancel(draft: Draft, units: Collection[str]) -> None:
    faults = (_without_units(fault, units) for fault in draft.unread)
    draft.unread = tuple(fault for fault in faults if fault)
    unread, illegal = {fault.line for fault in draft.unread}, {fault.line for fault in draft.illegal}
    # Whoever gives up a line that was refused has been shown the suggested one in its place, and keeps that.
    given_up = {line.unit for line in draft.typed if line.text in illegal}
    typed = (line for line in draft.typed if line.unit not in units)
    draft.typed = tuple(line for line in typed if line.text in unread or not _is_unread(line))
    draft.offered = tuple(line for line in draft.offered if line.unit not in units or line.unit in given_up)


def _without_units(fault: Fault, units: Collection[str]) -> Fault | None:
    """What is left of a fault once those units are seen to. None if they were all that it concerned."""
    left = tuple(unit for unit in fault.units if unit not in units)
    if left == fault.units:
        return fault
    guess = tuple(line for line in fault.guess if line.unit not in units)
    return replace(_with_guess(fault, guess), units=left) if left or _has_a_separate_part(fault) else None


def _has_a_separate_part(fault: Fault) -> bool:
    """Such as a standing order in its guess, which a new line for its units does not correct."""
    others = [line for line in fault.guess if line.unit not in fault.units]
    return any(_FOR_EVERYONE.search(fault.line) or not line.text.startswith("rest ") for line in others)


def _without_keys(fault: Fault, keys: Collection[str]) -> Fault | None:
    """A later order, such as for a counter, takes the place of our guess. None if that was the whole guess."""
    guess = tuple(line for line in fault.guess if line.key not in keys)
    return _with_guess(fault, guess) if guess or not fault.guess else None


def _with_guess(fault: Fault, guess: tuple[Line, ...]) -> Fault:
    """He is asked only about what is left of it."""
    asks_about_it = guess and fault.fix == did_you_mean(fault.guess).fix
    return replace(fault, guess=guess, fix=did_you_mean(guess).fix if asks_about_it else fault.fix)


def _without_what_follows(fault: Fault, change: Amendment) -> Fault:
    """A guess never overrules an order that comes after it in the same mail. He is still shown its words."""
    texts = list(change.written)
    later = texts[texts.index(fault.line) + 1 :] if fault.line in texts else []
    left = _without_keys(fault, {line.key for text in later for line in change.lines_or_guess(text)})
    return left or replace(
        fault, reason="A later line takes its place.", fix="If you want it, send it again.", guess=()
    )


def _add(draft: Draft, change: Amendment, offer: Sequence[Line], told: bool) -> None:
    known = {line.unit for line in (*offer, *draft.typed, *change.lines) if line.unit}
    faults = [_with_units(_without_what_follows(fault, change), known) for fault in change.unread]
    units_of = {text: {line.unit for line in lines if line.unit} for text, lines in change.written.items()}
    units_of |= {fault.line: set(fault.units) for fault in faults}
    corrections = _corrections(draft, units_of, told and bool(change.lines or change.unread))
    seen_to = {unit for units in units_of.values() for unit in units}
    left = (_without_units(fault, seen_to) for fault in draft.unread if fault.line not in corrections)
    guessed = guesses_in(faults)
    given = {line.key for line in (*change.lines, *change.standing, *change.struck, *guessed)}
    left = (_without_keys(fault, given) for fault in left if fault)
    draft.unread = (*(fault for fault in left if fault), *faults)

    unread = {fault.line for fault in draft.unread}
    new = {text: [Line(text, _UNREAD + text)] if text in unread else lines for text, lines in change.written.items()}
    old: list[Line] = []
    for line in draft.typed:
        if line.text in corrections and _is_unread(line):
            old += (replace(line, key=mended.key) for mended in new[corrections[line.text]])
        else:
            old.append(line)
    wrong = {*corrections, *(fault.line for fault in draft.illegal)}
    lines = merged(old, [line for lines in new.values() for line in lines], wrong)
    draft.typed = tuple(line for line in lines if line.text in unread or not _is_unread(line))


def _with_units(fault: Fault, known: Collection[str]) -> Fault:
    """Where the ruleset can't say whose order it is, the guess or the first word may."""
    guessed = tuple(dict.fromkeys(line.unit for line in fault.guess if line.unit and not line.standing))
    first_word = fault.line.casefold().partition(" ")[0]
    alike = difflib.get_close_matches(first_word, known, n=1, cutoff=0.75) if not fault.guess else ()
    return replace(fault, units=guessed or fault.units or tuple(alike))


def _corrections(draft: Draft, units_of: dict[str, set[str]], answers_doubts: bool) -> dict[str, str]:
    """Each unread line that this mail corrects, and the line that does so.

    A line for a unit corrects that unit's faults and no other's. Where either names no unit, likeness decides.
    """
    seen_to = {unit for units in units_of.values() for unit in units}
    found: dict[str, str] = {}
    for fault in draft.unread[:_COMPARED]:
        if fault.units and seen_to.issuperset(fault.units):
            if not _has_a_separate_part(fault):
                found[fault.line] = next(text for text, units in units_of.items() if fault.units[0] in units)
            continue
        free = [text for text, units in units_of.items() if not (units and fault.units) and text not in found.values()]
        words = set() if fault.guess else {word for word in fault.line.split() if word not in ("the", "a", "my")}
        named = (text for text in free if not units_of[text] and text.split()[0] in words)  # A counter's name, say.
        if alike := _most_like(fault.line, free[:_COMPARED]) or next(named, ""):
            found[fault.line] = alike
    spare = [text for text in units_of if text not in found.values()]
    for fault in draft.unread if answers_doubts else ():
        if fault.line not in found and _is_answered_by_any_order(draft, fault, bool(spare)):
            found[fault.line] = next(iter(spare or units_of))
    return found


def _is_answered_by_any_order(draft: Draft, fault: Fault, has_a_spare_line: bool) -> bool:
    """He was asked whether there was an order in it, or it was all that he had written, or it was in prose.

    The correction of a sentence is seldom like it, so a line that corrects nothing else is taken for that.
    """
    if fault.units or fault.guess:
        return False
    is_a_sentence = len(fault.line.split()) > _MOST_WORDS_IN_A_LINE or _REFERS_BACK.search(fault.line)
    return fault.flaw is Flaw.DOUBTFUL or len(draft.typed) == 1 or bool(is_a_sentence and has_a_spare_line)


def _most_like(line: str, others: Sequence[str]) -> str:
    by_start = {other.casefold()[:_COMPARED]: other for other in others}
    close = difflib.get_close_matches(line.casefold()[:_COMPARED], by_start, n=1, cutoff=0.6)
    return by_start[close[0]] if close else ""


def _reorder(draft: Draft, change: Amendment) -> None:
    """A line that is still a guess goes where the unit that he names in it belongs."""
    draft.unread = tuple(replace(fault, guess=tuple(_in_order(fault.guess, change, {}))) for fault in draft.unread)
    named = {*change.first, *change.last, *(unit for pair in change.before for unit in pair)}
    guessed = {fault.line: line.unit for fault in draft.unread for line in reversed(fault.guess) if line.unit in named}
    lines = (*draft.typed, *not_overridden(draft.offered, with_guesses(draft)))
    draft.typed = tuple(_in_order(lines, change, guessed))


def _in_order(lines: Sequence[Line], change: Amendment, guessed: dict[str, str]) -> list[Line]:
    def unit(line: Line) -> str:
        return guessed.get(line.text, "") if _is_unread(line) else line.unit

    def rank(line: Line) -> int:
        if unit(line) in change.first:
            return change.first.index(unit(line)) - len(change.first)
        return change.last.index(unit(line)) + 1 if unit(line) in change.last else 0

    ordered = sorted(lines, key=rank)
    for earlier, later in change.before:
        at = next((at for at, line in enumerate(ordered) if unit(line) == later), len(ordered))
        ordered[at:] = sorted(ordered[at:], key=lambda line: unit(line) != earlier)
    return ordered

"""Typed lines, and the tables of words that every game understands. The help comes from the same tables."""

import difflib
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from pbem.engine import COMPUTER, Item, Section
from pbem.referee.games.drafts import PASS, Amendment

Subject = TypeVar("Subject")
Action = Callable[..., None]

YES = r"(?:ok|okay|o\.k|yes|yep|yeah|yup)(?:[ ,.!-]+(?:go ahead|looks good|play it))?"
CONFIRMATION = rf"(?:{YES})(?:,? always|,? (?:that|it) (?:was|is) me)?|no"
MESSAGE = re.compile(r"(?:say|tell)\b", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-*•]|[0-9]{1,2}[.)]) +")


class NotMeant(Exception):
    """The words have a command's form, but name nothing that it could act on, so they are read on as any others."""


@dataclass(frozen=True)
class Command:
    pattern: str
    usage: str
    help: str
    action: Action
    harmless: bool
    """It changes nothing, so it is answered even without a reply code."""


class Commands(Generic[Subject]):
    """An action is given the subject, and then the groups of its pattern."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.rows: list[Command] = []

    def add(self, pattern: str, usage: str, help: str, *, harmless: bool = False) -> Callable[[Action], Action]:
        def register(action: Action) -> Action:
            self.rows.append(Command(pattern, usage, help, action, harmless))
            return action

        return register

    def find(self, text: str) -> tuple[Command, tuple[str, ...]] | None:
        return next(((row, found.groups("")) for row in self.rows if (found := whole(row.pattern, text))), None)

    def obey(self, subject: Subject, text: str) -> bool:
        if found := self.find(text):
            try:
                found[0].action(subject, *found[1])
            except NotMeant:
                return False
        return bool(found)

    def guide(self) -> Section:
        return Section(self.title, tuple(Item(row.usage, (row.help,)) for row in self.rows if row.usage))


def whole(pattern: str, text: str) -> re.Match[str] | None:
    """In any case, and with the courtesies, punctuation and smileys that people add, or a quick reply's brackets."""
    courtesy = r"(?:[ ,.!-]+(?:please|pls|plz|thanks|thank you))?"
    return re.fullmatch(rf"[\"'\[]?(?:please )?(?:{pattern}){courtesy}[^\w?]{{0,12}}", text, re.IGNORECASE)


def statements(lines: Iterable[str]) -> Iterator[str]:
    """Lines split at semicolons and without comments. A message runs to the end of its line."""
    for line in lines:
        rest = _BULLET.sub("", " ".join(line.split()))
        while rest and not MESSAGE.match(rest):
            statement, end, rest = (*re.split(r"(;|(?:^| )#)", rest, maxsplit=1), "", "")[:3]
            rest = rest.strip() if end == ";" else ""
            if statement.strip():
                yield statement.strip()
        if rest:
            yield rest


TURN_WORDS = Commands[Amendment]("Playing a turn")


@TURN_WORDS.add(YES, "ok", 'Play the orders in the mail that you answer. Orders that you type amend them. Or "yes".')
def _ok(change: Amendment) -> None:
    change.ok = True


@TURN_WORDS.add("(?:rest |then )?auto", "auto", "The computer plays whatever you don't order.")
def _auto(change: Amendment) -> None:
    change.rest = COMPUTER


@TURN_WORDS.add("(?:rest )?pass", "pass", "Whatever you don't order does nothing.")
def _pass(change: Amendment) -> None:
    change.rest = PASS


@TURN_WORDS.add(
    r"(?:just )?check(?: first| only| this| these| it| them|(?: my| the)? orders)?\??",
    "check",
    "Test your orders and see routes and odds. Nothing is played or rolled.",
)
def _check(change: Amendment) -> None:
    change.check = True


@TURN_WORDS.add("clear", "clear", "Withdraw all your orders for this turn.")
def _clear(change: Amendment) -> None:
    change.clear, change.ok, change.rest = True, False, ""
    change.lines.clear()
    change.unread.clear()
    change.written.clear()


@TURN_WORDS.add("only mine|mine only", "only mine", "Leave out the suggested orders, and any that the computer added.")
def _only_mine(change: Amendment) -> None:
    change.only_his_own = True


@TURN_WORDS.add("undo", "undo", "Take back the orders in your last mail.")
def _undo(change: Amendment) -> None:
    change.undo = True


@TURN_WORDS.add("ignore", "ignore", "Go on without the lines that I could not read, and without my guesses at them.")
def _ignore(change: Amendment) -> None:
    change.ignore = True


@TURN_WORDS.add("no", "", "")
def _no(change: Amendment) -> None:
    change.no = True


@TURN_WORDS.add("(?:standing(?: orders)?|(?:my )?orders|my moves|ends?):?", "", "")
def _heading(change: Amendment) -> None:
    """Players of other judges write these out of habit."""


def slip_for(text: str) -> str:
    """The word for which this may be a slip. Were "chek" ignored as talk, the orders above it would be played."""
    typed = text.casefold().rstrip(".!")
    if typed in ("ol", "oj", "pk", "ik", "0k", "ko") and not text.isupper():  # Capitals may be his initials.
        return "ok"
    for word in ("auto", "pass", "check", "clear", "undo") if typed.isalpha() else ():
        may_be_a_name = text.istitle() and len(typed) == len(word)  # Such as Chuck.
        alike = difflib.get_close_matches(typed, [word], cutoff=0.8) and not may_be_a_name
        if typed != word and (alike or sorted(typed) == sorted(word)):
            return word
    return ""

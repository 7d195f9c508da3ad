"""The words of an order line, and a table of orders that serves parser, help and docs alike."""

import difflib
import re
from collections.abc import Callable
from typing import Generic, TypeVar

from pbem.engine import Form, OrderError
from pbem.kit.names import Names
from pbem.kit.text import listed

Reader = TypeVar("Reader")

_WORD = re.compile(r"(?<![^\W_])[+-]\d+|[^\W_]+(?:'[^\W_]+)?|,")
_TALK = frozenset(
    re.findall(
        r"\S+",
        """am are is was were be been has had have does did didn't isn't won't can't will would shall could must might
        i i'm i'll i've you you're you'll your yours we we're we'll they it's that's let's what why how who
        hi hello hey dear thanks thank cheers regards sorry luck nice good great well lol sent""",
    )
)


def sounds_like_talk(text: str) -> bool:
    """Tells "Hector will pay!" from a broken order. Ask only about a line that didn't parse."""
    return not _TALK.isdisjoint(_WORD.findall(text.casefold()))


class Words:
    """A cursor over one line. Case and punctuation, other than commas, don't count."""

    def __init__(self, text: str) -> None:
        self._typed = _WORD.findall(text)
        self.all = [word.casefold() for word in self._typed]
        self.at = 0

    def __bool__(self) -> bool:
        return self.at < len(self.all)

    def peek(self, ahead: int = 0) -> str:
        return self.all[self.at + ahead] if self.at + ahead < len(self.all) else ""

    def next(self) -> str:
        word = self.peek()
        self.at += bool(word)
        return word

    def take(self, *phrases: str) -> str:
        """The first of the phrases that comes next, now passed over; or ""."""
        for phrase in phrases:
            parts = phrase.split()
            if self.all[self.at : self.at + len(parts)] == parts:
                self.at += len(parts)
                return phrase
        return ""

    def expect(self, *phrases: str) -> str:
        if phrase := self.take(*phrases):
            return phrase
        raise self.unexpected(listed((f'"{phrase}"' for phrase in phrases), "or"))

    def number(self, what: str, lowest: int, highest: int) -> int:
        if re.fullmatch(r"[+-]?[0-9]{1,9}", self.peek()) and lowest <= int(self.peek()) <= highest:
            return int(self.next())
        raise self.unexpected(f"{what} from {lowest} to {highest}")

    def at_name(self, names: Names) -> bool:
        return self._name_length(names) > 0

    def name(self, names: Names) -> str:
        """The id for the longest name that comes next."""
        if not self or self.peek() == ",":
            raise self.unexpected(f"the name of a {names.kind}")
        length = self._name_length(names) or 1
        id = names.find(" ".join(self._typed[self.at : self.at + length]))
        self.at += length
        return id

    def end(self) -> None:
        while self.take(",", "please"):
            pass
        if self:
            rest = " ".join(self._typed[self.at :])
            raise OrderError(f'I can\'t make out "{rest}".', 'Leave it out, or reply "help" for the orders.')

    def unexpected(self, wanted: str) -> OrderError:
        found = f'I can\'t make out "{self._typed[self.at]}".' if self else "The order stops short."
        return OrderError(found, f"Write {wanted} there.")

    def _name_length(self, names: Names) -> int:
        for length in range(min(names.most_words, len(self.all) - self.at), 0, -1):
            words = self.all[self.at : self.at + length]
            if "," not in words and names.matches("".join(words)):
                return length
        return 0


class Grammar(Generic[Reader]):
    """Each order's verbs, help and reading function, declared together."""

    def __init__(self) -> None:
        self.forms: list[Form] = []
        self._readers: dict[str, Reader] = {}

    def order(
        self, verbs: tuple[str, ...], usage: str, help: str, *examples: str, standing: bool = False
    ) -> Callable[[Reader], Reader]:
        def register(reader: Reader) -> Reader:
            self.forms.append(Form(usage, help, examples, standing))
            self._readers.update(dict.fromkeys(verbs, reader))
            self._readers = dict(sorted(self._readers.items(), key=lambda pair: -pair[0].count(" ")))
            return reader

        return register

    def take_verb(self, words: Words) -> Reader | None:
        """The reader for the longest verb that comes next, now passed over."""
        return self._readers.get(words.take(*self._readers))

    def near_verb(self, word: str) -> str:
        """The verb for which the word may be a slip of the thumb, or ""."""
        return next(iter(difflib.get_close_matches(word, self._readers, n=1, cutoff=0.75)), "")

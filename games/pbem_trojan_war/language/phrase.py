"""A line being read: its heroes, hexes and conditions."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import TypeVar

from pbem.engine import Flaw, OrderError
from pbem.kit.grammar import Words
from pbem.kit.names import Names
from pbem.kit.text import listed
from pbem_trojan_war.rules.box.components import Components
from pbem_trojan_war.rules.box.terms import Condition, Hex, Side, hex_name, illegal
from pbem_trojan_war.rules.position.battle import View
from pbem_trojan_war.rules.position.orders import Order, Test

Item = TypeVar("Item")

CONDITIONS = {
    "stunned": Condition.STUNNED,
    "stun": Condition.STUNNED,
    "hurt": Condition.STUNNED,
    "panicked": Condition.PANICKED,
    "panic": Condition.PANICKED,
    "wounded": Condition.WOUNDED,
    "wound": Condition.WOUNDED,
}
NOBODY = ("nobody", "no one", "none", "cancel")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_CLASSES = {"i": 1, "ii": 2, "iii": 3, "1": 1, "2": 2, "3": 3}


@lru_cache(maxsize=8)
def _names(components: Components) -> tuple[Names, frozenset[str]]:
    """With the words that can begin a name of several words."""
    spellings = {card.id: (card.name, *card.spellings) for card in components.cards.values()}
    words = [Words(name).all for names in spellings.values() for name in names]
    return Names("hero", spellings), frozenset(name[0] for name in words if len(name) > 1)


@cache
def _by_first_word(phrases: tuple[str, ...]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for phrase in phrases:
        found.setdefault(phrase.split()[0], []).append(phrase)
    return found


class Phrase(Words):
    def __init__(self, view: View, text: str) -> None:
        super().__init__(text.replace("×", " x ").replace("’", "'"))
        self.all = [word.removesuffix("'s") for word in self.all]
        self.view = view
        self.side = view.side or view.state.side
        self.names, self._first_words = _names(view.components)
        self.sure = False
        """It has gone far enough to be an order, whatever else it sounds like."""
        self.shares: list[Order] = []
        """The orders that heroes were given as part of a group."""
        self.empty_groups = 0
        """How many of its orders were for a group that has nobody in it."""

    def take(self, *phrases: str) -> str:
        # Most lines try a hundred phrases, and nearly all fail on their first word.
        likely = _by_first_word(phrases).get(self.peek())
        return super().take(*likely) if likely else ""

    def skip(self, *phrases: str) -> None:
        while self.take(*phrases):
            pass

    def sees(self, *phrases: str) -> bool:
        at = self.at
        found = self.take(*phrases)
        self.at = at
        return bool(found)

    def _name(self) -> tuple[int, list[str]]:
        """How many words the next name has, and whom it could mean."""
        longest = self.names.most_words if self.peek() in self._first_words else 1
        for length in range(min(longest, len(self.all) - self.at), 0, -1):
            words = self.all[self.at : self.at + length]
            if "," not in words and (ids := self.names.matches("".join(words))):
                return length, ids
        return 1, []

    def at_hero(self, side: Side | None = None) -> bool:
        return any(side in (None, self.view.state.heroes[id].side) for id in self._name()[1])

    def hero(self, side: Side | None = None) -> str:
        """The id of the hero named next. Only a name that two heroes share is settled by who is on the map."""
        if not self or self.peek() == "," or self.peek()[0] in "+-0123456789":
            raise self.unexpected("the name of a hero")
        heroes, call = self.view.state.heroes, self.view.components.call
        length, found = self._name()
        typed = " ".join(self.all[self.at : self.at + length]).capitalize()
        ids = [id for id in found if side in (None, heroes[id].side)]
        if len(ids) > 1 and all(self.spells(id, typed) for id in ids):
            ids = [id for id in ids if heroes[id].hex] or ids
        if len(ids) == 1:
            self.at += length
            return ids[0]
        if ids:
            either = listed((call[id] for id in ids), "or")
            raise OrderError(f'"{typed}" could be {either}.', "Write more of the name.", Flaw.AMBIGUOUS)
        if len(found) == 1:
            whose = "an enemy" if side is self.side else "on your side"
            raise illegal(f"{call[found[0]]} is {whose}.", f"Name one of the {heroes[found[0]].side.enemy.label}.")
        near = [call[id] for id in self.names.near(typed) if side in (None, heroes[id].side)]
        fix = f"Did you mean {listed(near, 'or')}?" if near else "Use a name from the report."
        raise OrderError(f'No hero {f"of the {side.label} " if side else ""}is called "{typed}".', fix)

    def spells(self, id: str, typed: str) -> bool:
        """Whether it is a whole name of his."""
        card = self.view.components.cards[id]
        return typed.casefold() in map(str.casefold, (card.name, *card.spellings))

    def friend(self) -> str:
        return self.hero(self.side)

    def foe(self) -> str:
        return self.hero(self.side.enemy)

    def several(self, one: Callable[[], Item], at_one: Callable[[], bool]) -> list[Item]:
        """A list, with or without commas and "and"."""
        items = [one()]
        while True:
            at = self.at
            self.skip(",", "and")
            if not at_one():
                self.at = at
                return list(dict.fromkeys(items))
            items.append(one())

    def at_misspelt_hero(self) -> bool:
        return self.peek().isalpha() and len(self.peek()) > 3 and bool(self.names.near(self.peek()))

    def friends(self) -> list[str]:
        return self.several(self.friend, self._at_listed_hero)

    def _at_listed_hero(self) -> bool:
        """After a comma, a slip of the thumb or an enemy is still meant as one of the list."""
        listing = self.all[self.at - 1] in (",", "and")
        return self.at_hero(self.side) or (listing and (self.at_hero() or self.at_misspelt_hero()))

    def whom(self) -> list[str | int]:
        """For a standing order: heroes, a Class, or "" for all."""
        if self.take("class"):
            return [_CLASSES[self.expect(*_CLASSES)]]
        return [""] if self.take("all", "everyone", "everybody", "anyone") else [*self.friends()]

    def steps(self) -> int:
        """A number of hexes, if one comes next; or 0."""
        if word := self.take(*_NUMBERS):
            return _NUMBERS.index(word) + 1
        return self.number("a number of hexes", 1, 30) if re.fullmatch(r"[+-]?\d+", self.peek()) else 0

    def at_hex(self) -> bool:
        return bool(re.fullmatch("[0-9]{3,4}", self.peek()))

    def hex(self) -> Hex:
        self.take("hex")
        board = self.view.components.board
        if not self.at_hex():
            raise self.unexpected("a hex, such as 0904,")
        if int(self.peek()) not in board.terrain:
            raise illegal(f"There is no hex {self.peek()}.", f"They run from 0101 to {hex_name(max(board.terrain))}.")
        return int(self.next())

    def hexes(self) -> list[Hex]:
        found = [self.hex()]
        while self.at_hex() or (self.peek() in (",", "and") and re.fullmatch("[0-9]{3,4}", self.peek(1))):
            self.take(",", "and")
            found.append(self.hex())
        return found

    def test(self) -> Test:
        """What follows "if"."""
        at_least, threatened, by = Condition.NORMAL, None, ""
        while True:
            self.skip("he is", "he", "is")
            if self.sees("attacked"):
                raise illegal("No counter can be played once an attack is declared.", 'Write "if threatened".')
            word = self.expect("threatened", "safe", *CONDITIONS)
            if word in CONDITIONS:
                at_least = CONDITIONS[word]
            else:
                threatened = word == "threatened"
                by = self.foe() if self.take("by", "from") else ""
            if not self.take("and"):
                return Test(at_least, threatened, by)

    def rearrange(self, places: list[int]) -> None:
        self.all = [self.all[place] for place in places]
        self._typed = [self._typed[place] for place in places]

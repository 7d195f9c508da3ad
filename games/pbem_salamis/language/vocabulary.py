"""The names in an order: ships, targets, squares and ranks."""

import re
import unicodedata
from collections.abc import Callable
from typing import TypeVar

from pbem.engine import OrderError
from pbem.kit.grammar import Words
from pbem.kit.names import Names
from pbem.kit.text import listed
from pbem_salamis.rules.chart import COLUMNS, square_at
from pbem_salamis.rules.forces import FORCE_OF, PERSIAN_SHIPS
from pbem_salamis.rules.soldiers import Rank
from pbem_salamis.rules.state import View

Item = TypeVar("Item")

SHIP = re.compile(r"[abcs][0-9]{1,2}")
PERSIAN = re.compile(r"p[0-9]{1,3}")
SQUARE = re.compile(r"[d-oq-rt-z][0-9]{1,2}")
RANKS = Names("soldier", {rank.word: (rank.word, rank.plural, f"{rank.word}s") for rank in Rank})

_DIGITS_FOR_LETTERS = {"5": "S", "8": "B"}
_NAME_SPELLINGS = (
    (r"×|(?<=[0-9])x(?=p?[0-9])|\bx(?=p?[0-9])", " x "),
    (r"-+>|=>|→", " to "),
    (r"’", "'"),
    (r"(?<!['\w])([a-hj-wyz])[ -]?0*([0-9]{1,3})\b", r"\1\2"),
)
_SPELLINGS = (
    (r"\b(?:the|my|please|pls|instead)\b|\((?:[0-9]+ away|alongside)\)", " "),
    # These words are common in talk, so they count only where an order plainly follows.
    (r"^(?:ok|okay|yes|actually|(?:no|wait|hi)[,.!])[,.!]? +(?:but +)?(?=[abcs][0-9]|attack\b)", ""),
    (r"^i(?:'ll| will| want to|'d like to)? +(?=(?:attack|move|pass|ram|sail|send|use)\b)", ""),
    (r"(?<=\b[abcs][0-9]) +(?:takes?|at|vs?\.?|against|go(?:es)? (?:for|after)) +(?=p[0-9])", " attack "),
)


def evened_names(text: str) -> str:
    """Evens out "S2xP14", "s-2 -> K 07" and the like."""
    text = unicodedata.normalize("NFKC", text)
    for pattern, plain in _NAME_SPELLINGS:
        text = re.sub(pattern, plain, text, flags=re.IGNORECASE)
    return text


def words_of(text: str) -> Words:
    text = evened_names(text)
    for pattern, plain in _SPELLINGS:
        text = re.sub(pattern, plain, text, flags=re.IGNORECASE)
    return Words(text)


def own_fleet(view: View) -> tuple[str, ...]:
    """His ships that are afloat. An observer has none."""
    return tuple(view.situation.position.fleet(view.force)) if view.force else ()


def ship_for_slip(word: str, view: View) -> str:
    """His own ship for which a number such as 52 is a slip, or ""."""
    meant = _DIGITS_FOR_LETTERS.get(word[:1], "") + word[1:]
    return meant if word.isalnum() and view.force and meant in view.force.ships else ""


def ship(words: Words, view: View) -> str:
    if words.peek().upper() in FORCE_OF:
        return words.next().upper()
    yours = listed(view.situation.position.fleet(view.force), "or") if view.force else ""
    if SHIP.fullmatch(words.peek()):
        raise OrderError(f"There is no ship {words.peek().upper()}.", f"Use {yours or 'a ship from the report'}.")
    raise words.unexpected(yours or "a ship")


def at_target(words: Words) -> bool:
    return bool(PERSIAN.fullmatch(words.peek())) or words.peek() in ("xerxes", "guard", "king")


def target(words: Words, view: View) -> str:
    if words.take("king xerxes", "xerxes", "guard", "king"):
        return view.situation.scenario.chart.guard
    words.take("persian")
    words.take("ship")
    word = words.peek().upper()
    for name in (word, f"P{word}"):
        if name in PERSIAN_SHIPS:
            words.next()
            return name
    if PERSIAN.fullmatch(words.peek()):
        raise OrderError(f"There is no Persian ship {word}.", "Pick one from your report.")
    there = [ship for ship in view.situation.position.persians if view.situation.square(ship) == word]
    if there:
        words.next()
        return there[0]
    raise words.unexpected("a Persian ship, such as P14,")


def at_square(words: Words) -> bool:
    return bool(SQUARE.fullmatch(words.peek()))


def square(words: Words, view: View) -> str:
    chart = view.situation.scenario.chart
    word = words.peek().upper()
    if word in chart.around:
        return words.next().upper()
    if at_square(words) or SHIP.fullmatch(words.peek()):
        columns, last = " ".join(COLUMNS[: chart.width]), square_at(chart.width - 1, chart.height - 1)
        raise OrderError(f"There is no square {word}.", f"Squares run from D1 to {last}, in columns {columns}.")
    raise words.unexpected("a square, such as K7,")


def ranks(words: Words) -> tuple[Rank, ...]:
    return several(words, lambda: Rank[words.name(RANKS).upper()], lambda: words.at_name(RANKS))


def several(words: Words, read: Callable[[], Item], at_item: Callable[[], bool]) -> tuple[Item, ...]:
    """A list without repeats. A joining word that no item follows is left for the next order."""
    items = [read()]
    while True:
        mark = words.at
        while words.take(",", "and", "or", "else"):
            pass
        if not at_item():
            words.at = mark
            return tuple(dict.fromkeys(items))
        items.append(read())

"""The dice that a turn's page shows its reader, held against the published list. shown-dice.js reads them alike."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pbem.reports.links import DICE_FILE, turn_file
from pbem.reports.proof import Die, TurnProof, located
from pbem.reports.sources import Published, turn_page

_MOST_NAMED = 3
"""Of the wrong dice of one turn."""

Faces = dict[tuple[str, int], str]
"""As in "5 on a d6", by label and count."""


class Shown(NamedTuple):
    key: str
    rolls: Faces
    draws: Faces
    log: str
    has_next: bool


def log_digest(html: str) -> str:
    return _log_of(LexborHTMLParser(html))


def page_discrepancies(game: Published, given: bytes | None) -> Iterator[str]:
    """`given` is a page that the reader named, which he may have saved under any name."""
    turns = game.proof.turns
    if game.is_saved:
        return
    pages = [turn_page(game, turn.number) for turn in turns]
    for turn, page in zip(turns, pages, strict=True):
        shown = _read(page) if page else None
        if shown is None:
            yield located(turn, f"its page, {turn_file(turn.number)}, is missing or shows no key")
            continue
        yield from (located(turn, fault) for fault in _faults(turn, shown))
        if turn is turns[-1] and shown.has_next:
            yield f"The pages go on after turn {turn.number}, but {DICE_FILE} ends there."
    if not turns and turn_page(game, 0):
        yield f"There are turn pages, but {DICE_FILE} has no turns."
    if given and given not in pages and (shown := _read(given)):
        own = next((turn for turn in turns if turn.key == shown.key), None)
        if own:
            yield from (located(own, fault) for fault in _faults(own, shown))
        else:
            yield f"The key on the page that you gave is not in {DICE_FILE}."


def _faults(turn: TurnProof, shown: Shown) -> Iterator[str]:
    if shown.key != turn.key:
        yield "its page shows another key"
    for dice, faces in ((turn.rolls, shown.rolls), (turn.draws, shown.draws)):
        due = _listed(dice)
        wrong = [die for die in due | faces if faces.get(die) != due.get(die)]
        for label, count in wrong[:_MOST_NAMED]:
            on_page, in_list = faces.get((label, count), "nothing"), due.get((label, count), "nothing")
            yield f"for die {count + 1} of {label!r} its page shows {on_page}, but {DICE_FILE} has {in_list}"
        if len(wrong) > _MOST_NAMED:
            yield f"in all, {len(wrong)} dice differ between its page and {DICE_FILE}"
    if turn.log and shown.log != turn.log:
        yield "the log on its page, or the story above it, is not the one that was published with its dice"


def _listed(dice: list[Die]) -> Faces:
    return {(die.label, die.repeat): f"{die.face} on a d{die.sides}" for die in dice}


def _read(html: bytes) -> Shown | None:
    page = LexborHTMLParser(html.decode(errors="replace"))
    key = page.css_first("#dice ~ p .key")
    if key is None:
        return None
    rolls, draws = (_faces(page.css(f"{lists} > li")) for lists in (".dice:not(h3 + .dice)", "h3 + .dice"))
    return Shown(key.text().strip(), rolls, draws, _log_of(page), bool(page.css("a[rel=next][href]")))


def _faces(groups: list[LexborNode]) -> Faces:
    faces = {}
    counts: Counter[str] = Counter()
    for group in groups:
        label = "".join(code.text() for code in group.css("code"))
        for die in group.css(".die"):
            faces[label, counts[label]] = f"{die.text()} on a {die.next.text() if die.next else 'die'}"
            counts[label] += 1
    return faces


def _log_of(page: LexborHTMLParser) -> str:
    words = re.sub(r"[ \t\r\n]", "", "".join(log.text() for log in page.css(".told, .blows")))
    return hashlib.sha256(words.encode()).hexdigest()

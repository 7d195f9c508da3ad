"""What a seat is shown of orders that have yet to be played: his own draft, and those of his allies."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from pbem.engine import BadOrders, Item, Line, Picture, Section
from pbem.referee.games import strengths
from pbem.referee.games.match import Match
from pbem.store.records import Draft

_A_CROWD = 5
_NAME_AND_DEED = re.compile(r"([A-Z]\w*(?: (?:the|of) [A-Z]\w*)?) (.+)")


def folded(lines: Sequence[Line], mark: str) -> list[str]:
    """Many who have the same order from a group share one line, since dozens would bury the rest on a phone."""
    shares = (_NAME_AND_DEED.fullmatch(line.text) for line in lines if mark and line.text.endswith(mark))
    crowds: dict[str, list[str]] = defaultdict(list)
    for share in filter(None, shares):
        crowds[share[2]].append(share[1])
    together = {
        f"{name} {deed}": f"{', '.join(names)} {deed}"
        for deed, names in crowds.items()
        if len(names) >= _A_CROWD
        for name in names
    }
    return list(dict.fromkeys(together.get(line.text, line.text) for line in lines))


def sketches(match: Match, seat: str, lines: Sequence[Line]) -> tuple[Picture, ...]:
    pictures = match.ruleset.sketch(match.view(seat), _orders(match, seat, lines))
    return tuple(replace(picture, name=f"draft-{number}") for number, picture in enumerate(pictures, 1))


def standing_not_taken(match: Match, draft: Draft, offer: Sequence[Line]) -> tuple[Section, ...]:
    """Suggested standing orders go with the rest of the suggestion when he writes his own orders instead."""
    taken = {line.key for line in (*match.places[draft.seat].standing, *draft.planned)}
    lost = [line.text for line in offer if line.standing and line.key not in taken]
    if not lost:
        return ()
    text = (
        f'You wrote your own orders without "ok", so these are not in force. Send any that you want: {"; ".join(lost)}'
    )
    return (Section("Suggested standing orders", (Item(text),)),)


def allies_orders(match: Match, seat: str, own: Sequence[Line]) -> Section | None:
    """Of the seats on his side that move in the same turn. The ruleset says how much of each he may know."""
    spec, ruleset = match.ruleset.spec, match.ruleset
    allies = [
        other for other in match.game.status.awaited if other != seat and spec.seat(other).side == spec.seat(seat).side
    ]
    items = []
    for ally in allies:
        theirs = _orders(match, ally, _intended(match, ally))
        if told := ruleset.confer(match.view(seat), _orders(match, seat, own), ally, theirs):
            who = match.who(ally)
            is_open = ally in match.drafts and ally in match.waiting_for
            name = who if match.player(ally) else who.replace("the", "The", 1)
            items.append(Item(f"{name}{', not yet final' if is_open else ''}: {told[0]}", tuple(told[1:])))
    return Section("Your allies' orders", tuple(items)) if items else None


def _intended(match: Match, seat: str) -> Sequence[Line]:
    """His draft, or else what will be played for him if he is not waited for and that is quickly known."""
    if seat in match.drafts:
        return match.drafts[seat].planned
    if seat in match.waiting_for:
        return ()
    style = strengths.style_for(match, seat)
    return () if strengths.is_slow(match.ruleset.spec, style) else match.trial(seat).suggest(style=style)


def _orders(match: Match, seat: str, lines: Sequence[Line]) -> Any:
    """A draft that was written under older rules may no longer parse."""
    sheet, view = match.trial(seat).sheet(lines), match.view(seat)
    try:
        return match.ruleset.parse(view, sheet.lines, sheet.standing)
    except BadOrders:
        return match.ruleset.parse(view, (), ())

"""Suggested lines that a player's changes take out, though he has said nothing against them."""

from collections.abc import Sequence
from itertools import takewhile

from pbem.engine import Fault, Flaw, Line, Preview
from pbem.engine.orders import texts
from pbem.referee.games.drafts import guesses_in, not_overridden, with_guesses
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.kinds import is_exact
from pbem.store.records import Draft

_WITHDRAWS = frozenset(("back", "home"))


def is_in_plain_words(exchange: Exchange) -> bool:
    """A mail in the game's own words may come from a program, which can't be asked what it meant."""
    return not all(is_exact(exchange, typed) for typed in exchange.taken)


def ask_about_other_halves(exchange: Exchange) -> None:
    """A line for a unit takes the place of all its suggested ones, but he may have meant to change only one of two."""
    change = exchange.change
    match, seat = exchange.in_play()
    if not exchange.current or match.game.suspension or change.clear or change.undo:
        return
    draft = match.draft(seat)
    earlier = with_guesses(draft)
    offer = not_overridden(draft.offered or (exchange.offer if change.ok else ()), earlier)
    his = [*change.lines, *guesses_in(change.unread)]
    others = [*not_overridden(earlier, his), *not_overridden(offer, his)]
    for line in _other_halves(his, offer):
        if line in change.struck or line.unit in change.cancelled:
            continue
        faulty = {fault.line for fault in match.trial(seat).preview([*his, line, *others]).faults}
        if not faulty.isdisjoint(texts((*his, line))):
            continue
        if change.unread or is_in_plain_words(exchange):
            reason, fix = (
                "Your order would take the place of all that was suggested.",
                f'Did you mean to keep "{line.text}"?',
            )
            change.doubt(Fault(f"... {_name_in(line, his)} ...", Flaw.DOUBTFUL, reason, fix, guess=(line,)))
        else:
            change.comments.append(f'Your order takes the place of the suggested "{line.text}" too.')


def _name_in(line: Line, his: Sequence[Line]) -> str:
    """Two lines for one unit begin with its name, of however many words."""
    own = next(other for other in his if other.unit == line.unit)
    pairs = zip(line.text.split(), own.text.split(), strict=False)
    return " ".join(word for word, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def _other_halves(his: Sequence[Line], offer: Sequence[Line]) -> list[Line]:
    """A new target needs a new move, and one who withdraws is done with fighting."""
    found = []
    for changed in his:
        pair = [line for line in offer if line.unit and line.unit == changed.unit and not line.standing]
        halves = [line for line in pair if line.key not in {own.key for own in his}]
        is_the_first = pair[:1] != halves[:1] and _WITHDRAWS.isdisjoint(changed.text.split())
        is_one_of_two = len(pair) == 2 and (is_the_first or changed.text.endswith(" nobody"))
        may_shoot_from_there = changed.text.endswith(" stay") and any(" shoot " in line.text for line in pair)
        if len(halves) == 1 and (is_one_of_two or may_shoot_from_there):
            found += halves
    return list(dict.fromkeys(found))


def crowded_out(draft: Draft, his: Sequence[Line], preview: Preview) -> list[str]:
    """Those that are illegal beside his own. He expects that of the units that he names, but not of others."""
    kept = (*texts(draft.planned), *preview.overruled)
    wanted = not_overridden(draft.offered, (*draft.typed, *with_guesses(draft), *his))
    named = {word for line in his for word in line.text.split()}
    return [line.text for line in wanted if line.unit and line.text not in kept and line.text.split()[0] not in named]

"""What a player's changes take out or leave in force, though he has said nothing of it."""

import re
from collections.abc import Sequence
from itertools import takewhile

from pbem.engine import Fault, Flaw, Line, Preview
from pbem.engine.orders import texts, with_standing
from pbem.kit.text import listed
from pbem.referee.games.drafts import ASK_TO_KEEP, not_overridden, with_guesses
from pbem.referee.games.trial import Trial
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.kinds import is_exact
from pbem.store.records import Draft

_PULLS_OUT = re.compile(r"(?i)\b(?:out of there|fall back|retreat|withdraw)")
_WITHDRAWS = frozenset(("back", "home"))


def is_in_plain_words(exchange: Exchange) -> bool:
    """A mail in the game's own words may come from a program, which can't be asked what it meant."""
    return not all(is_exact(exchange, typed) for typed in exchange.taken)


def is_in_vain(exchange: Exchange, preview: Preview) -> bool:
    """What we read into his English would come to nothing, so it is hardly what he meant."""
    written = exchange.change.written
    in_vain = (text for text, lines in written.items() if any(line.unit in preview.in_vain for line in lines))
    return any(not is_exact(exchange, text) for text in in_vain)


def ask_about_other_halves(exchange: Exchange) -> None:
    """A line for a unit takes the place of all its suggested ones, but he may have meant to change only one of two."""
    change = exchange.change
    match, seat = exchange.in_play()
    if not exchange.current or match.game.suspension or change.clear or change.undo:
        return
    draft = match.draft(seat)
    earlier = with_guesses(draft)
    offer = not_overridden(draft.offered or (exchange.offer if change.ok else ()), earlier)
    his = change.own_lines()
    others = [*not_overridden(earlier, his), *not_overridden(offer, his)]
    withdrawing = [line for text in change.written if _PULLS_OUT.search(text) for line in change.lines_or_guess(text)]
    staying = [line for line in his if line not in withdrawing or line.text.endswith(" stay")]
    halves = [
        line
        for line in _other_halves(his, staying, offer)
        if not (line in change.struck or line.unit in change.cancelled)
    ]
    halves = [line for line in halves if _goes_with(match.trial(seat), his, line, others)]
    quoted = "; ".join(texts(halves))
    if halves and (change.unread or is_in_plain_words(exchange)):
        names = listed(_name_in(line, his) for line in halves)
        reason = f"What you wrote would take the place of all that was suggested for {names}."
        fix = f'{ASK_TO_KEEP} "{quoted}"?'
        change.doubt(Fault(f"... {names} ...", Flaw.DOUBTFUL, reason, fix, guess=tuple(halves)))
    elif halves:
        change.comments.append(f'Your order takes the place of the suggested "{quoted}" too.')


def tell_of_standing_orders(exchange: Exchange) -> None:
    """A line such as "mist nobody" calls off what was suggested, but a standing order may still play that counter."""
    change = exchange.change
    match, seat = exchange.in_play()
    kinds = {line.text.split()[0] for line in change.own_lines() if line.text.endswith(" nobody") and not line.unit}
    in_force = with_standing(
        (line for line in match.places[seat].standing if line not in change.forgotten), change.standing
    )
    for kind in sorted(kinds & {line.text.split()[0] for line in in_force if " if " in line.text}):
        exchange.notice(f'Your standing orders for "{kind}" still hold. To drop them, reply "forget {kind}".')
        exchange.shows_first |= is_in_plain_words(exchange)


def _goes_with(trial: Trial, his: Sequence[Line], half: Line, others: Sequence[Line]) -> bool:
    faulty = {fault.line for fault in trial.preview([*his, half, *others]).faults}
    return faulty.isdisjoint(texts((*his, half)))


def _name_in(line: Line, his: Sequence[Line]) -> str:
    """Two lines for one unit begin with its name, of however many words."""
    own = next(other for other in his if other.unit == line.unit)
    pairs = zip(line.text.split(), own.text.split(), strict=False)
    return " ".join(word for word, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def _other_halves(his: Sequence[Line], staying: Sequence[Line], offer: Sequence[Line]) -> list[Line]:
    """A new target needs a new move, and one who withdraws is done with fighting."""
    found = []
    for changed in staying:
        pair = [line for line in offer if line.unit and line.unit == changed.unit and not line.standing]
        halves = [line for line in pair if line.key not in {own.key for own in his}]
        is_the_first = pair[:1] != halves[:1] and _WITHDRAWS.isdisjoint(changed.text.split())
        is_one_of_two = len(pair) == 2 and is_the_first
        may_fight_from_there = changed.text.split()[-2:-1] == ["to"] and len(pair) == 1
        may_shoot_from_there = changed.text.endswith(" stay") and any(" shoot " in line.text for line in pair)
        is_a_ban = "nobody" in changed.text.split()
        if len(halves) == 1 and (is_one_of_two or may_fight_from_there or may_shoot_from_there or is_a_ban):
            found += halves
    return list(dict.fromkeys(found))


def crowded_out(draft: Draft, his: Sequence[Line], preview: Preview, adds: bool) -> list[str]:
    """Those that are illegal beside his own. He expects that of units he names, and of a counter unless he `adds`."""
    kept = (*texts(draft.planned), *preview.overruled)
    wanted = not_overridden(draft.offered, (*draft.typed, *with_guesses(draft), *his))
    named = {word for line in his for word in line.text.split()}
    lost = (
        line.text
        for line in wanted
        if (line.unit or line.text.startswith("rest ") or (adds and not line.standing)) and line.text not in kept
    )
    return [text for text in lost if text.split()[0] not in named]

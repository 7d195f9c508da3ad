"""A player's second thoughts about an order earlier in the same mail."""

import re
from collections.abc import Collection, Sequence
from itertools import combinations, pairwise

from msgspec.structs import replace

from pbem.engine import Fault, Flaw, Line
from pbem.engine.orders import texts
from pbem.kit.english import tokens
from pbem.kit.spotting import did_you_mean
from pbem.referee.games.drafts import Amendment
from pbem.referee.games.trial import Trial
from pbem.referee.incoming.english import second_thoughts as signs
from pbem.referee.incoming.english.gist import Aim, gist_of
from pbem.referee.incoming.english.remarks import may_object, signs_off
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.kinds import is_exact
from pbem.referee.incoming.peeling import Part

_BRIEF = 4
"""In words."""
_DESCRIBES = re.compile(r"(?i)(?:\w+ ){1,3}(?:is|has|are|have)\b(?! to\b)")
_ONLY_TELLS = re.compile(r"(?i)\b(?:too \w+ to|leaves|later|so we|you take|could have)\b|^\w+, (?:please|can you) ")
_SEND_IT = "If you want it, send it as an order."
_SURELY_CHAT = 0.9
_MERE_CHAT = 0.995
"""The gist knows no names, so it takes almost any few words about one for chat."""


def rethink(exchange: Exchange, parts: Sequence[Part]) -> None:
    if not exchange.playing:
        return
    _withdraw_what_is_retracted(exchange, parts)
    _say_if_it_is_too_late(exchange, parts)
    _doubt_what_he_only_remarks_on(exchange, parts)
    _doubt_hesitation(exchange, parts)
    _doubt_afterthoughts(exchange, parts)
    _doubt_names_before_an_order(exchange, parts)
    _drop_preambles(exchange, parts)
    _drop_guesses_at_reasons(exchange, parts)
    _keep_orders_against_guesses(exchange)
    _withdraw_what_is_restated(exchange)
    _withdraw_what_is_overtaken(exchange)
    _keep_the_rest_of_a_guess(exchange, parts)


def is_a_second_thought(exchange: Exchange, talk: str) -> bool:
    """Whether `rethink` or `redraft` will see to it."""
    match, seat = exchange.in_play()
    change = exchange.change
    if change.moves and signs.hesitates(talk):
        return True
    is_about_the_draft = signs.returns_to_earlier_orders(talk) or (change.moves and signs.refers_back(talk))
    return seat in match.drafts and bool(is_about_the_draft)


def _withdraw_what_is_retracted(exchange: Exchange, parts: Sequence[Part]) -> None:
    """After "No, wait", a new order for the same unit takes the old one's place. If none comes, he is told."""
    change = exchange.change
    match, seat = exchange.in_play()
    parts = [part for part in parts if not signs.only_falters(part.typed)]
    for at, part in enumerate(parts[1:], 1):
        last = change.written.get(parts[at - 1].text)
        if not (last and (signs.retracts(part.typed) or signs.corrects(part.typed))) or is_exact(exchange, part.typed):
            continue
        later = [line for other in parts[at:] for line in _lines_or_guess(change, other)]
        units = {line.unit for line in later if line.unit}
        withdrawn = [line for line in last if line.unit in units]
        if not withdrawn and (about := _earlier_part_about(change, parts[:at], units)):
            _take_out(change, about, [line for line in change.written[about] if line.unit in units], later)
            continue
        is_about_the_draft = units and seat in match.drafts and signs.may_be_about_the_draft(part.typed)
        if not withdrawn and (is_about_the_draft or not signs.retracts(part.typed)):
            continue
        if not withdrawn:
            withdrawn = [line for line in last if line.unit == last[-1].unit]
            quoted = "; ".join(texts(withdrawn))
            exchange.notice(f'You seem to take back "{quoted}", so it is left out. If you want it, send it again.')
            change.check = True
        _take_out(change, parts[at - 1].text, withdrawn, given_again=later)
        exchange.ignored = [typed for typed in exchange.ignored if typed != part.typed]


def _earlier_part_about(change: Amendment, parts: Sequence[Part], units: Collection[str]) -> str:
    ordering = (part.text for part in reversed(parts))
    return next((text for text in ordering if any(line.unit in units for line in change.written.get(text, ()))), "")


def _withdraw_what_is_restated(exchange: Exchange) -> None:
    """In "Ajax attacks Hector. Press", the second sentence gives the first order again, with more to it."""
    change = exchange.change
    for (text, _), (later_text, later) in combinations(list(change.written.items()), 2):
        lines = change.written[text]
        restated = [old for old in lines for new in later if new.key == old.key and new.text.startswith(f"{old.text} ")]
        if restated and not is_exact(exchange, later_text):
            _take_out(change, text, restated)


def _withdraw_what_is_overtaken(exchange: Exchange) -> None:
    """In "Sink P2. Use S4", the second sentence completes the first, and the two orders can't both be played."""
    change = exchange.change
    match, seat = exchange.in_play()
    trial = match.trial(seat)
    for (text, lines), (later_text, later) in pairwise(list(change.written.items())):
        rivals = [line for line in lines if line.key in {other.key for other in later}]
        only_forbid = all(line.text.endswith(" nobody") for line in rivals)  # "Don't chase Paris. Hit Hector."
        if rivals and not is_exact(exchange, later_text) and (only_forbid or stand_in_the_way(trial, rivals, later)):
            _take_out(change, text, rivals, given_again=later)
            change.check |= not only_forbid


def _take_out(change: Amendment, text: str, unwanted: Sequence[Line], given_again: Sequence[Line] = ()) -> None:
    """Some of the orders that one line of his mail gave."""
    change.written[text] = [line for line in change.written[text] if line not in unwanted]
    change.lines = [line for line in change.lines if line not in unwanted or line in given_again]


def stand_in_the_way(trial: Trial, earlier: Sequence[Line], later: Sequence[Line]) -> bool:
    """The later lines are legal alone, but not after the earlier ones."""
    return bool(trial.preview([*earlier, *later]).faults) and not trial.preview(later).faults


def _say_if_it_is_too_late(exchange: Exchange, parts: Sequence[Part]) -> None:
    """A mail that opens with "Wait, I meant ..." is about the turn that has just been played."""
    match, seat = exchange.in_play()
    is_a_correction = parts and signs.corrects(parts[0].typed) and {"mean", "meant"} & set(tokens(parts[0].typed))
    if is_a_correction and match.game.turn and seat not in match.drafts and exchange.change.said():
        exchange.notice("Your last orders have been played, and can't be changed. These would be for the next turn.")
        exchange.change.check = True


def _lines_or_guess(change: Amendment, part: Part) -> Sequence[Line]:
    guesses = (fault.guess for fault in change.unread if fault.line in (part.typed, part.text))
    return change.written.get(part.text) or next(guesses, ())


def _drop_preambles(exchange: Exchange, parts: Sequence[Part]) -> None:
    """An opening that names none of his own, such as "Charge!" or "Let's get Hector", gives way to what follows."""
    change = exchange.change
    match, seat = exchange.in_play()
    for at, part in enumerate(parts[:-1]):
        lines, is_a_guess = _lines_or_guess(change, part), not change.written.get(part.text)
        deeds = {tuple(line.text.partition(" if ")[0].split()[-2:]) for line in lines}
        if (
            len(deeds) != 1
            or part.answers
            or (lines[1:] and not is_a_guess)
            or is_exact(exchange, part.text)
            or match.trial(seat).units(part.text)
        ):
            continue
        line, (deed,) = lines[0], deeds
        later = [other for each in parts[at + 1 :] for other in _lines_or_guess(change, each)]
        says_who = any(match.trial(seat).units(each.text) for each in parts[at + 1 :])
        is_taken_up = says_who and any(" ".join(deed) in other.text for other in later)
        asks_who = bool(exchange.asked and exchange.asked.asked_about == deed[-1])
        is_a_cry = bool(later) and signs.is_a_cry(part.typed) and not parts[at + 1].typed.lower().startswith("but")
        restates_it = not says_who and any(other.text.startswith(f"{line.text} ") for other in later)
        is_overruled = (is_a_guess or len(deed) == 1) and _all_give_way(lines, later)
        is_overruled = is_overruled and not restates_it
        is_for_all = part.typed.lower().startswith(("every", "any", "all ")) or signs.is_for_everyone(part.typed)
        if not is_for_all and (is_overruled or (is_a_guess and (is_taken_up or asks_who or is_a_cry))):
            change.withdraw(part.text)
            exchange.taken.pop(part.typed, None)
            exchange.ignored.append(part.typed)


def _all_give_way(lines: Sequence[Line], later: Sequence[Line]) -> bool:
    """An order for the whole army counts for any lines that came with it."""
    keys = {line.key for line in later}
    return all(line.key in keys for line in lines) or (not lines[0].unit and lines[0].key in keys)


def _drop_guesses_at_reasons(exchange: Exchange, parts: Sequence[Part]) -> None:
    """In "Nestor shouldn't be so near the front. Move him back 2", the first sentence only says why."""
    change = exchange.change
    match, seat = exchange.in_play()
    for part, following in pairwise(parts):
        guess = () if change.written.get(part.text) else _lines_or_guess(change, part)
        if not (guess and _DESCRIBES.match(part.text)):
            continue
        ordered = {line.unit for line in _lines_or_guess(change, following) if line.unit}
        names_only_them = ordered >= {line.unit for line in guess}
        says_what_to_do = any(word in tokens(part.text) for line in guess for word in tokens(line.text)[-2:][1:])
        is_about_the_same = not match.trial(seat).units(following.text) and not signs.adds(following.text)
        if names_only_them and is_about_the_same and not says_what_to_do:
            change.withdraw(part.text)
            exchange.ignored.append(part.typed)
            change.check = True


def _keep_the_rest_of_a_guess(exchange: Exchange, parts: Sequence[Part]) -> None:
    """A reply such as "No, Teucer stays too" mends one line of a guess. He is asked again about the others."""
    change = exchange.change
    match, seat = exchange.in_play()
    mended = {line.unit for part in parts for line in _lines_or_guess(change, part)} if change.no else set()
    guesses = [{line.unit for line in fault.guess} for fault in match.draft(seat).unread if fault.guess]
    touched = [units for units in guesses if mended & units]
    change.no = change.no and not touched
    if any(signs.narrows(part.typed) for part in parts):
        change.cancelled += sorted({unit for units in touched for unit in units - mended if unit})


def _doubt_what_he_only_remarks_on(exchange: Exchange, parts: Sequence[Part]) -> None:
    """As in "A2 attack P8? Too risky" and "Paris hit Ajax! Great", where the talk is about the words before it."""
    change = exchange.change
    for part, following in pairwise(parts):
        lines = change.written.get(part.text)
        is_remarked_on = following.typed in exchange.ignored and not signs_off(following.typed)
        is_a_cheer = signs.may_be_a_cheer(part.text) and change.ok and part.in_prose
        if lines and is_remarked_on and (signs.only_wonders(part.typed) or is_a_cheer):
            is_turned_down = signs.hesitates(following.typed) or may_object(following.typed)
            change.withdraw(part.text)
            exchange.taken.pop(part.typed, None)
            doubt = did_you_mean(lines).at(part.typed)
            change.doubt(
                replace(doubt, reason="You seem not to want that.", fix=_SEND_IT, guess=()) if is_turned_down else doubt
            )


def _keep_orders_against_guesses(exchange: Exchange) -> None:
    """In "S2 attack P4. S1 is too weak to attack P5", our guess at the remark must not take the order's place."""
    change = exchange.change
    texts_in_order = list(change.written)
    for at, fault in enumerate(change.unread):
        earlier = texts_in_order[: texts_in_order.index(fault.line)] if fault.line in texts_in_order else []
        sure = {line.key: line.text.split()[0] for text in earlier for line in change.written[text] if line.unit}
        ousts_another = any(sure.get(line.key, first := line.text.split()[0]) != first for line in fault.guess)
        if ousts_another and _ONLY_TELLS.search(fault.line) and not signs.replaces(fault.line):
            change.unread[at] = replace(fault, reason="That may be a second order.", fix=_SEND_IT, guess=(), units=())


def _doubt_hesitation(exchange: Exchange, parts: Sequence[Part]) -> None:
    change = exchange.change
    if not change.moves or change.check or change.unread:
        return
    first = next((at for at, part in enumerate(parts) if part.text in change.for_this_turn), len(parts))
    for part in parts[first:]:
        if part.typed in exchange.ignored and signs.hesitates(part.typed):
            doubt_talk(exchange, part.typed, "You may be having second thoughts.")


def _doubt_afterthoughts(exchange: Exchange, parts: Sequence[Part]) -> None:
    """Words after an order may give it to another, if they name one of his who has none."""
    match, seat = exchange.in_play()
    change = exchange.change
    ordered = {line.unit for line in change.said()}
    for before, part in pairwise(parts):
        if not (part.typed in exchange.ignored and change.written.get(before.text)):
            continue
        is_brief = len(part.typed.split()) <= _BRIEF and "!" not in part.typed
        may_order = gist_of(part.text).chance(Aim.CHAT) < (_MERE_CHAT if is_brief else _SURELY_CHAT)
        if may_order and set(match.trial(seat).units(part.text)) - ordered:
            doubt_talk(exchange, part.typed, "That may be an order too.")


def _doubt_names_before_an_order(exchange: Exchange, parts: Sequence[Part]) -> None:
    """A list of names may be broken by full stops or new lines."""
    match, seat = exchange.in_play()
    change, trial = exchange.change, match.trial(seat)
    mark, order = match.ruleset.spec.group_mark, ""
    ordered = {line.unit for line in change.said() if not (mark and line.text.endswith(mark))}
    for part in reversed(parts):
        name = part.text.rstrip(". ")
        is_a_name = part.typed in exchange.ignored and name.isalpha() and set(trial.units(name)) - ordered
        if is_a_name and order:
            exchange.ignored.remove(part.typed)
            lines = [line for line in trial.best_reading(f"{name}, {order}") if line.unit in trial.units(name)]
            fix = did_you_mean(lines).fix if lines else "If so, write his order."
            reason = "The order that follows may be for him too."
            change.doubt(Fault(part.typed, Flaw.DOUBTFUL, reason, fix, trial.units(name), tuple(lines)))
        else:
            order = part.text if change.written.get(part.text) else ""


def doubt_talk(exchange: Exchange, typed: str, reason: str) -> None:
    exchange.ignored.remove(typed)
    exchange.change.doubt(Fault(typed, Flaw.DOUBTFUL, reason, "If so, write the order as you now want it."))

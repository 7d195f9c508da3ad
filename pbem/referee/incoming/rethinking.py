"""A player's second thoughts: about an order earlier in the same mail, or about one in his draft."""

import re
from collections.abc import Sequence
from itertools import combinations, pairwise

from pbem.engine import Fault, Flaw, Line
from pbem.engine.orders import texts
from pbem.kit.english import tokens
from pbem.kit.spotting import did_you_mean
from pbem.referee.games.drafts import Amendment, not_overridden, with_guesses
from pbem.referee.games.merging import merged
from pbem.referee.games.trial import Trial
from pbem.referee.incoming.english import second_thoughts as signs
from pbem.referee.incoming.english.gist import Aim, gist_of
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.kinds import is_exact, orders_in
from pbem.referee.incoming.peeling import Part

_BRIEF = 4
"""In words."""
_DESCRIBES = re.compile(r"(?i)(?:\w+ ){1,3}(?:is|has|are|have)\b(?! to\b)")
_SURELY_CHAT = 0.9
_MERE_CHAT = 0.995
"""The gist knows no names, so it takes almost any few words about one for chat."""


def rethink(exchange: Exchange, parts: Sequence[Part]) -> None:
    if not exchange.playing:
        return
    _withdraw_what_is_retracted(exchange, parts)
    _say_if_it_is_too_late(exchange, parts)
    _doubt_hesitation(exchange, parts)
    _doubt_afterthoughts(exchange, parts)
    _drop_preambles(exchange, parts)
    _drop_guesses_at_reasons(exchange, parts)
    _withdraw_what_is_restated(exchange)
    _withdraw_what_is_overtaken(exchange)
    _keep_the_rest_of_a_guess(exchange, parts)
    change = exchange.change
    if exchange.current and not (exchange.game().game.suspension or change.clear or change.undo):
        _return_to_earlier_orders(exchange)
        _doubt_talk_about_the_draft(exchange)
        _doubt_agreement_after_a_question(exchange)
        _settle_earlier_lines(exchange)
        _settle_earlier_counters(exchange)
        _settle_everyone_else(exchange, parts)
        _keep_showing(exchange)


def is_a_second_thought(exchange: Exchange, talk: str) -> bool:
    """Whether `rethink` will see to it."""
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
    for at, part in enumerate(parts[1:], 1):
        last = change.written.get(parts[at - 1].text)
        if not (last and (signs.retracts(part.typed) or signs.corrects(part.typed))) or is_exact(exchange, part.typed):
            continue
        later = [line for other in parts[at:] for line in _lines_or_guess(change, other)]
        units = {line.unit for line in later if line.unit}
        withdrawn = [line for line in last if line.unit in units]
        is_about_the_draft = units and seat in match.drafts and signs.may_be_about_the_draft(part.typed)
        if not withdrawn and (is_about_the_draft or not signs.retracts(part.typed)):
            continue
        if not withdrawn:
            withdrawn = [line for line in last if line.unit == last[-1].unit]
            quoted = "; ".join(texts(withdrawn))
            exchange.notice(f'You seem to take back "{quoted}", so it is left out. If you want it, send it again.')
            change.check = True
        change.written[parts[at - 1].text] = [line for line in last if line not in withdrawn]
        change.lines = [line for line in change.lines if line not in withdrawn or line in later]
        exchange.ignored = [typed for typed in exchange.ignored if typed != part.typed]


def _withdraw_what_is_restated(exchange: Exchange) -> None:
    """In "Ajax attacks Hector. Press", the second sentence gives the first order again, with more to it."""
    change = exchange.change
    for (text, _), (later_text, later) in combinations(list(change.written.items()), 2):
        lines = change.written[text]
        restated = [old for old in lines for new in later if new.key == old.key and new.text.startswith(f"{old.text} ")]
        if restated and not is_exact(exchange, later_text):
            change.written[text] = [line for line in lines if line not in restated]
            change.lines = [line for line in change.lines if line not in restated]


def _withdraw_what_is_overtaken(exchange: Exchange) -> None:
    """In "Sink P2. Use S4", the second sentence completes the first, and the two orders can't both be played."""
    change = exchange.change
    match, seat = exchange.in_play()
    trial = match.trial(seat)
    for (text, lines), (later_text, later) in pairwise(list(change.written.items())):
        rivals = [line for line in lines if line.key in {other.key for other in later}]
        only_forbid = all(line.text.endswith(" nobody") for line in rivals)  # "Don't chase Paris. Hit Hector."
        if rivals and not is_exact(exchange, later_text) and (only_forbid or _stand_in_the_way(trial, rivals, later)):
            change.written[text] = [line for line in lines if line not in rivals]
            change.lines = [line for line in change.lines if line not in rivals or line in later]
            change.check |= not only_forbid


def _stand_in_the_way(trial: Trial, earlier: Sequence[Line], later: Sequence[Line]) -> bool:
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
        is_taken_up = any(" ".join(deed) in other.text for other in later)
        asks_who = bool(exchange.asked and exchange.asked.asked_about == deed[-1])
        is_a_cry = bool(later) and signs.is_a_cry(part.typed) and not parts[at + 1].typed.lower().startswith("but")
        is_overruled = (is_a_guess or len(deed) == 1) and any(other.key == line.key for other in later)
        is_for_all = part.typed.lower().startswith(("every", "any", "all "))
        if not is_for_all and (is_overruled or (is_a_guess and (is_taken_up or asks_who or is_a_cry))):
            change.withdraw(part.text)
            exchange.taken.pop(part.typed, None)
            exchange.ignored.append(part.typed)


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


def _doubt_hesitation(exchange: Exchange, parts: Sequence[Part]) -> None:
    change = exchange.change
    if not change.moves or change.check or change.unread:
        return
    first = next((at for at, part in enumerate(parts) if part.text in change.for_this_turn), len(parts))
    for part in parts[first:]:
        if part.typed in exchange.ignored and signs.hesitates(part.typed):
            _doubt_talk(exchange, part.typed, "You may be having second thoughts.")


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
            _doubt_talk(exchange, part.typed, "That may be an order too.")


def _doubt_talk(exchange: Exchange, typed: str, reason: str) -> None:
    exchange.ignored.remove(typed)
    exchange.change.doubt(Fault(typed, Flaw.DOUBTFUL, reason, "If so, write the order as you now want it."))


def _return_to_earlier_orders(exchange: Exchange) -> None:
    """Only one mail can be taken back, which may not be far enough, so he is shown the result."""
    match, seat = exchange.in_play()
    change, undo = exchange.change, match.places[seat].undo
    typed = next(filter(signs.returns_to_earlier_orders, exchange.ignored), "")
    if not (typed and seat in match.drafts):
        return
    if not (undo and undo.serial == match.game.serial and undo.draft) or change.written or change.edits:
        _doubt_talk(exchange, typed, "That may be a change to your orders.")
    else:
        exchange.ignored.remove(typed)
        exchange.taken[typed] = "undo"
        change.undo, change.check, change.ok, change.rest = True, True, False, ""


def _doubt_talk_about_the_draft(exchange: Exchange) -> None:
    match, seat = exchange.in_play()
    change = exchange.change
    if seat in match.drafts and change.moves and not change.check:
        for typed in list(filter(signs.refers_back, exchange.ignored)):
            _doubt_talk(exchange, typed, "That may be a change to your orders.")


def _doubt_agreement_after_a_question(exchange: Exchange) -> None:
    """He asked for the odds of an attack, and now says "do it"."""
    change = exchange.change
    typed = next((typed for typed, text in exchange.taken.items() if text == "ok"), "")
    if not (change.ok and not change.written and signs.points_at_something(typed)):
        return
    lines = orders_in(exchange, exchange.asked_before.asked_attack)
    if lines and not set(lines) <= set(exchange.offer):
        change.ok = False
        del exchange.taken[typed]
        change.doubt(did_you_mean(lines).at(typed))


def _settle_earlier_lines(exchange: Exchange) -> None:
    """A unit may have two lines, such as a move and an attack. A new one may add to the old, or take its place."""
    match, seat = exchange.in_play()
    change, draft, trial = exchange.change, match.draft(seat), match.trial(seat)
    given = {line.key for line in change.lines}
    for text, lines in change.written.items():
        units = {line.unit for line in lines if line.unit} - set(change.cancelled)
        theirs = [line for line in draft.typed if line.unit in units and line in draft.planned]
        earlier = [line for line in theirs if line.key not in given and line not in change.struck]
        if not earlier or any(line.key in given for line in theirs):
            continue
        typed = next((typed for typed, read in exchange.taken.items() if read == text), text)
        quoted = "; ".join(texts(earlier))
        his = merged([line for line in with_guesses(draft) if line not in change.struck], change.lines)
        together, alone = (
            {fault.line for fault in trial.preview(tried).faults}.intersection(texts((*earlier, *lines)))
            for tried in (his, [line for line in his if line not in earlier])
        )
        if signs.replaces(typed) and not is_exact(exchange, typed):
            change.struck += earlier
            exchange.notice(f'"{quoted}" is withdrawn.')
            change.check = change.check or not together
        elif together - alone and (together.intersection(texts(lines)) or not is_exact(exchange, typed)):
            change.struck += earlier
            exchange.notice(f'"{quoted}" is withdrawn, since it does not go with your new order.')
            change.check = True
        elif not (together or signs.adds(typed)):
            holds = not is_exact(exchange, typed)
            advice = f' To play without it, reply "ok without {earlier[0].text}".' if holds else ""
            exchange.notice(f'Your earlier "{quoted}" still stands.{advice}')
            change.check = change.check or holds


def _settle_earlier_counters(exchange: Exchange) -> None:
    """A line for no unit may be "instead of" an earlier one, with which it can't be played."""
    match, seat = exchange.in_play()
    change, draft, trial = exchange.change, match.draft(seat), match.trial(seat)
    for text, lines in change.written.items():
        if not (lines and signs.replaces(text)) or any(line.unit for line in lines):
            continue
        for earlier in (line for line in draft.planned if line in draft.typed and not line.unit):
            if earlier.key != lines[0].key and _stand_in_the_way(trial, [earlier], lines):
                change.struck.append(earlier)
                exchange.notice(f'"{earlier.text}" is withdrawn.')


def _settle_everyone_else(exchange: Exchange, parts: Sequence[Part]) -> None:
    """An order for "everyone else" leaves out those who have a suggested line, which he may have forgotten."""
    match, seat = exchange.in_play()
    change = exchange.change
    said = [part.typed for part in parts if signs.is_for_everyone_else(part.typed) and change.written.get(part.text)]
    said += [fault.line for fault in change.unread if signs.is_for_everyone_else(fault.line) and fault.guess]
    opens_with_ok = parts[:1] and signs.may_only_open(parts[0].typed) and not any(part.contrast for part in parts)
    offered = match.draft(seat).offered if not change.ok else exchange.offer if opens_with_ok else ()
    units = {line.unit for line in not_overridden(offered, (*match.draft(seat).typed, *change.lines)) if line.unit}
    if not (said and units) or change.only_his_own or is_exact(exchange, said[0]):
        return
    change.check = True
    if signs.is_for_nobody_else(said[0]):
        change.only_his_own = True
        exchange.notice("The suggested orders are left out, since nobody else is to move.")
    else:
        exchange.notice(f'"{said[0]}" leaves out those with a suggested order. To drop those, reply "only mine".')


def _keep_showing(exchange: Exchange) -> None:
    """One who asked to see his orders, and then changes them in plain words, may have more to change."""
    match, seat = exchange.in_play()
    change, draft = exchange.change, match.draft(seat)
    is_looking = draft.typed and not draft.submitted and (change.no or not draft.faults)
    in_plain_words = any(
        not is_exact(exchange, typed) for typed, text in exchange.taken.items() if text in change.written
    )
    if is_looking and in_plain_words and not (change.ok or change.rest):
        change.check = True

"""What can be judged only once every part of a mail has been taken: agreement, unread changes and pleas for time."""

import re
from itertools import chain

from msgspec.structs import replace

from pbem.engine import Fault, Flaw
from pbem.kit.english import tokens
from pbem.kit.spotting import HAD_TO_GUESS
from pbem.referee.games.drafts import PASS, Amendment, guesses_in, not_overridden, with_guesses
from pbem.referee.incoming.edits.omitting import chosen
from pbem.referee.incoming.edits.picking import takes_one_suggestion
from pbem.referee.incoming.english.agreement import (
    ASK_FOR_OK,
    MAY_AGREE,
    UNREAD_CHANGE,
    WANTS_SOMETHING,
    agreement_beside_orders,
    approves,
    goes_back,
    hedges,
    hints_at_agreement,
    is_about_one_unit,
    is_for_the_rest,
    may_be_all_agreement,
    names_the_suggested_orders,
    names_the_suggestion,
    takes_only_most,
)
from pbem.referee.incoming.english.gist import Aim, can_judge, gist_of
from pbem.referee.incoming.english.spelling import spelt_out
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.kinds import command_in, is_exact, names_his_own, only_confirms_a_part
from pbem.referee.incoming.leftovers import ask_about_other_halves, tell_of_standing_orders
from pbem.store.records import Purpose

_LIKELY, _SURELY = 0.6, 0.8
"""Chances, as the gist gives them."""
_BRIEF = 4
"""In words. More may hold a change as well."""
_A_CUE = 2
"""In words."""
_DENIES_A_NAME = re.compile(
    r"(?:not|leave|forget|do not (?:risk|use|send|attack|bother with)) (?P<name>\w+)"
    r"(?: again| this (?:time|turn|round)| yet| alone| (?:to|for) (?:my |the )?\w+)?"
)
_AMENDS = re.compile(
    r"(?i)\binstead(?=\W*$)|^(?:make (?:it|that)|add|also|in addition|change|replace|switch|\w+ changes?(?=:| is))\b"
)
_NARROWS = re.compile(r"(?i)\b(?:only|alone|but just)\b")
_IS_BACK = re.compile(r"(?i)\b(?:i.?m|am) |^(?:back|home)\b(?! [0-9])")


def review(exchange: Exchange) -> None:
    if not exchange.playing:
        return  # The mail itself may have ended the game.
    _return_to_the_suggestion(exchange)
    _show_what_he_may_not_expect(exchange)
    _doubt_unread_agreement(exchange)
    _doubt_unread_change(exchange)
    _drop_needless_doubts(exchange)
    _drop_denials_that_are_met(exchange)
    _pass_over_what_leads_to_a_request(exchange)
    ask_about_other_halves(exchange)
    tell_of_standing_orders(exchange)
    _guess_at_the_suggestion(exchange)
    _offer_word(exchange)
    _offer_time(exchange)
    _offer_the_suggestion(exchange)
    exchange.shows_first |= any(map(hedges, _agreements(exchange)))
    exchange.change.check |= exchange.shows_first and exchange.change.moves


def unread_change(typed: str) -> Fault:
    return Fault(typed, Flaw.DOUBTFUL, UNREAD_CHANGE, "Write the change as an order.")


def _agreements(exchange: Exchange) -> list[str]:
    """As he typed them."""
    return [typed for typed, text in exchange.taken.items() if text == "ok"]


def _return_to_the_suggestion(exchange: Exchange) -> None:
    """Once he has a draft, "ok" means that draft. But words such as "as you suggested" still mean ours."""
    change = exchange.change
    if not exchange.current:
        return
    match, seat = exchange.in_play()
    draft = match.draft(seat)
    doubted = [fault.line for fault in change.unread if fault.fix == ASK_FOR_OK]
    named = [typed for typed in (*_agreements(exchange), *doubted) if names_the_suggestion(typed)]
    is_idle = bool(draft.idle) and draft.rest in ("", PASS)
    drafted = {line.unit for line in with_guesses(draft) if line.unit}
    mends_his_draft = any(line.unit in drafted for line in change.own_lines()) or bool(change.unread and draft.unread)
    if is_idle and not mends_his_draft:
        named += filter(is_for_the_rest, _agreements(exchange))  # His draft has no "rest" to which it could refer.
    if match.game.suspension or not (named and draft.typed) or any(map(is_about_one_unit, named)):
        return
    if not change.lines and any(names_his_own(exchange, typed) for typed in named):
        return  # It is about that unit, and must not sweep his other orders away.
    if change.clear:
        exchange.takes_suggestion = True
        change.check = change.check or any(map(goes_back, named))
    elif change.lines or any(map(is_for_the_rest, named)):
        exchange.takes_suggestion = is_idle or not draft.offered
        change.check = change.check or (exchange.takes_suggestion and bool(doubted or draft.offered))
    elif any(fault.guess for fault in draft.unread) and not _wants_more_than_our_guess(exchange, named):
        # He agrees with our guess. If that would leave most of his side idle, he may want more.
        exchange.takes_suggestion = is_idle
        change.check = change.check or is_idle
    else:
        exchange.takes_suggestion = change.clear = change.check = True
        exchange.notice('The suggested orders have taken the place of your own. Reply "undo" to have yours back.')
    if exchange.takes_suggestion:
        change.ok, change.unread = True, [fault for fault in change.unread if fault.fix != ASK_FOR_OK]


def _wants_more_than_our_guess(exchange: Exchange, named: list[str]) -> bool:
    """Where the guess leaves nothing of the suggestion, to name that can't be agreement with both."""
    match, seat = exchange.in_play()
    guesses = guesses_in(match.draft(seat).unread)
    suggested = match.trial(seat).suggest()
    ousts_it = not not_overridden(suggested, guesses) and not set(suggested) <= set(guesses)
    return ousts_it or any(map(goes_back, (*named, *exchange.ignored))) or any(map(names_the_suggested_orders, named))


def _show_what_he_may_not_expect(exchange: Exchange) -> None:
    change = exchange.change
    match, seat = exchange.in_play()
    draft = match.draft(seat)
    if exchange.remarked_on and not (change.ok or change.rest or seat in match.drafts):
        # Whoever changes a quoted line most likely wants the others.
        change.ok = bool(change.written) and bool(
            not_overridden(exchange.offer, [*change.own_lines(), *change.standing])
        )
        exchange.shows_first |= change.ok
    has_taken_out = change.cancelled or any(line.unit for line in change.struck)
    exchange.shows_first |= bool(has_taken_out) and change.rest not in ("", PASS)  # The computer may put it back.
    # Or it may do the very thing that he forbids, though no line did so far.
    exchange.shows_first |= change.forbids and (change.rest or draft.rest) not in ("", PASS)
    ordered = {line.unit for line in change.own_lines()}
    is_left_unread = any(not fault.guess and set(fault.units) - ordered for fault in draft.unread)
    # By "the rest" he may mean the rest of a sentence that we could not read.
    exchange.shows_first |= bool(ordered) and is_left_unread and any(map(is_for_the_rest, _agreements(exchange)))


def _doubt_unread_change(exchange: Exchange) -> None:
    """He takes the rest of the suggestion, so he has changed a part. If we found none, it is in the talk."""
    change = exchange.change
    has_changed = change.written or change.edits or change.forgotten or change.unread
    takes_the_rest = any(is_for_the_rest(typed) or takes_only_most(typed) for typed in _agreements(exchange))
    if exchange.ignored and not (has_changed or exchange.takes_suggestion) and takes_the_rest:
        change.doubt(unread_change(exchange.ignored.pop(0)))
    narrowing = [typed for typed, text in exchange.taken.items() if change.written.get(text) and _NARROWS.search(typed)]
    if narrowing and change.ok and not (change.unread or change.edits) and set(change.lines) <= set(exchange.offer):
        change.doubt(unread_change(narrowing[0]))  # His words only repeat a line, so their "only" is about the others.


def _offer_the_suggestion(exchange: Exchange) -> None:
    """With no order in the mail, no die falls in any case, and a "yes" to our answer plays the suggestion."""
    answered, change = exchange.answered, exchange.change
    is_all_talk = not (exchange.taken or change.unread or exchange.letter.faults or exchange.if_yes)
    if is_all_talk and exchange.current and answered and answered.offer and answered.purpose is Purpose.REPORT:
        exchange.may_agree = any(map(may_be_all_agreement, exchange.ignored))


def _offer_word(exchange: Exchange) -> None:
    """Beside orders, "yes" is needed for those."""
    if not exchange.word_offered:
        return
    typed, word = exchange.word_offered
    change = exchange.change
    match, seat = exchange.in_play()
    if change.moves or change.unread or seat in match.drafts:
        change.doubt(Fault(typed, Flaw.DOUBTFUL, f'That may mean "{word}".', f'If so, reply "{word}".'))
    else:
        exchange.if_yes = (word,)
        command = command_in(word)
        exchange.notice(f'Did you mean "{word}"? {command.help if command else ""} If so, reply "yes".')


def _offer_time(exchange: Exchange) -> None:
    """This doubt is about no order, so it stops no dice. Beside orders, "yes" is needed for those."""
    if any(text.startswith("away ") for text in exchange.taken.values()):
        exchange.time_offered = ""
    change, command = exchange.change, exchange.time_offered
    if not command:
        return
    if change.moves or change.unread:
        exchange.notice(f'If you want your deadlines to wait from now on, reply "{command}".')
    else:
        exchange.if_yes = (command,)
        exchange.notice(f'Did you mean "{command}"? Reply "yes", and your deadlines will wait from now on.')


def _doubt_unread_agreement(exchange: Exchange) -> None:
    """Were it passed over, his changes would be played without the orders that they change."""
    change = exchange.change
    if change.ok or change.rest or any(fault.fix == ASK_FOR_OK for fault in change.unread):
        return
    if exchange.game().draft(exchange.in_play()[1]).offered:
        return  # He has taken them already.
    sentences = (
        text for text in change.written if not (chosen(exchange, text) or takes_one_suggestion(exchange, text))
    )
    within = (f"... {words} ..." for words in map(agreement_beside_orders, sentences) if words)
    gives_orders = bool(change.own_lines())
    beside = [typed for typed in exchange.ignored if gives_orders and hints_at_agreement(typed)]
    approving = chain(
        (f"... {words} ..." for text in change.written if (words := _approval_in(exchange, text))),
        (typed for typed in exchange.ignored if approves(typed) and not only_confirms_a_part(exchange, typed)),
    )
    if words := next(chain(within, beside, approving if _leaves_some_suggested(exchange) else ()), ""):
        exchange.ignored = [typed for typed in exchange.ignored if typed != words]
        change.doubt(Fault(words, Flaw.DOUBTFUL, "You may want the suggested orders too.", ASK_FOR_OK))


def _approval_in(exchange: Exchange, orders: str) -> str:
    """Words among his orders that may take ours. So may an "instead", if he has none of his own to change."""
    match, seat = exchange.in_play()
    if is_exact(exchange, orders):
        return ""
    is_his_first = seat not in match.drafts and orders == next(iter(exchange.change.written))
    if is_his_first and exchange.change.own_lines() and (found := _AMENDS.search(orders)):
        return found[0]
    clauses = re.split(r",| (?:so|but|except|just) ", orders)
    agreeing = (text for text in clauses if clauses[1:] and can_judge(text) and gist_of(text).chance(Aim.OK) > _LIKELY)
    # "The rest stands" is also an order, but is more often said of the suggestion.
    no_orders = (text for text in agreeing if "stands" in text or not match.trial(seat).read_for_sure(text))
    return approves(orders) or next(no_orders, "").strip()


def _leaves_some_suggested(exchange: Exchange) -> bool:
    """He gives orders, and an "ok" would add to them."""
    his_own = [*exchange.change.own_lines(), *exchange.change.standing]
    return bool(his_own) and any(not line.standing for line in not_overridden(exchange.offer, his_own))


def _drop_needless_doubts(exchange: Exchange) -> None:
    """It does not matter whether words agree, if he has agreed anyway or has replaced all that was offered."""
    change = exchange.change
    replaces_all = bool(change.lines and exchange.offer) and not not_overridden(exchange.offer, change.lines)
    harmless = [fault for fault in change.unread if fault.reason == MAY_AGREE and _says_no_more(fault.line)]
    for fault in harmless if change.ok or replaces_all else ():
        change.withdraw(fault.line)
        exchange.ignored.append(fault.line)
    for fault in list(change.unread):
        if (
            fault.reason == WANTS_SOMETHING
            and (change.lines or change.clear)
            and "changed my mind" in fault.line.lower()
        ):
            change.withdraw(fault.line)  # His orders say how.
        if len(fault.guess) == 1 and _goes_without_saying(change, fault):
            change.withdraw(fault.line)
        elif fault.reason == HAD_TO_GUESS and fault.guess and set(fault.guess) <= set(change.lines):
            change.withdraw(fault.line)  # He has given those very orders in other words.


def _goes_without_saying(change: Amendment, fault: Fault) -> bool:
    """Where one piece moves in a turn: that another holds, or a bare "S2's turn" before her order."""
    (guess,), written = fault.guess, list(change.written)
    name, *deed = guess.text.split()
    later = written[written.index(fault.line) + 1 :] if fault.line in written else []
    movers = {line.text.split()[0] for text in later for line in change.lines_or_guess(text) if line.key == guess.key}
    others_move = any(line.key == guess.key and not line.text.startswith(name) for line in change.lines)
    return (deed == ["hold"] and others_move) or (name in movers and len(fault.line.split()) <= _A_CUE)


def _drop_denials_that_are_met(exchange: Exchange) -> None:
    """As "Not P3" is, if none of the orders that he then gives has P3 in it."""
    change = exchange.change
    match, seat = exchange.in_play()
    if not change.lines or seat in match.drafts:
        return
    lines = [*change.lines, *(not_overridden(exchange.offer, change.lines) if change.ok else ())]
    named = {word for line in lines for word in tokens(line.text)}
    for fault in list(change.unread):
        found = None if fault.guess or change.rest else _DENIES_A_NAME.fullmatch(spelt_out(fault.line))
        is_among_the_rest = found and "rest" in named and names_his_own(exchange, found["name"])
        if found and not is_among_the_rest and found["name"] not in named and _is_a_name(exchange, found["name"]):
            change.withdraw(fault.line)
            exchange.ignored.append(fault.line)


def _is_a_name(exchange: Exchange, word: str) -> bool:
    offered = {word for line in exchange.offer for word in line.text.split() if not word.islower()}
    return word in map(str.lower, offered) or names_his_own(exchange, word)


def _pass_over_what_leads_to_a_request(exchange: Exchange) -> None:
    """As "I don't follow the boarding" does before "Send me the rules". No die falls after such a mail.

    Nor does one after the words with which he takes his seat back.
    """
    change = exchange.change
    if change.moves or change.edits or change.standing:
        return
    for fault in list(change.unread):
        is_vague = fault.reason == WANTS_SOMETHING and gist_of(fault.line).chance(Aim.ORDER, Aim.OK) < _LIKELY
        is_vague = is_vague or (fault.reason == MAY_AGREE and bool(exchange.topics) and "send" in fault.line.lower())
        is_vague = is_vague and not change.own_lines()
        says_he_is_back = exchange.has_returned and (not fault.guess or _IS_BACK.search(fault.line))
        if (says_he_is_back or (exchange.taken and is_vague)) and not names_his_own(exchange, fault.line):
            change.withdraw(fault.line)
            exchange.ignored.append(fault.line)


def _says_no_more(agreement: str) -> bool:
    return len(agreement.split()) <= _BRIEF or gist_of(agreement).chance(Aim.CHAT) >= _SURELY


def _guess_at_the_suggestion(exchange: Exchange) -> None:
    """Our answer will offer his own orders, so a "yes" to it takes the suggested ones only as our guess."""
    change = exchange.change
    asked = next((at for at, fault in enumerate(change.unread) if fault.fix == ASK_FOR_OK), None)
    his_own = change.own_lines()
    if asked is not None and his_own and exchange.offer and exchange.current:
        match, seat = exchange.in_play()
        rejected = set(guesses_in(match.draft(seat).unread)) if change.no else set()
        offer = [line for line in exchange.offer if line not in rejected]
        guess = tuple(not_overridden(offer, [*his_own, *change.standing]))
        change.unread[asked] = replace(change.unread[asked], guess=guess)

"""Applies all that a mail says about the turn: to the draft, to an open question, or to neither."""

from copy import copy

from msgspec.structs import replace

from pbem.engine import Line, Preview
from pbem.engine.orders import texts, with_standing
from pbem.referee.games import drafts, questions, suspensions
from pbem.referee.games.drafts import guesses_in
from pbem.referee.games.match import Match
from pbem.referee.incoming.english.second_thoughts import says_also
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.leftovers import crowded_out, is_in_plain_words, is_in_vain
from pbem.referee.outgoing.drafting import sketches, standing_not_taken
from pbem.referee.outgoing.prompts import section
from pbem.store.records import Draft, Suspension, Undo

_MOST_NOTES = 8
"""More would bury the question."""


def settle(exchange: Exchange) -> None:
    if not exchange.playing:
        return
    match, seat = exchange.in_play()
    game, change, place = match.game, exchange.change, match.places[seat]
    exchange.letter.notices += tuple(dict.fromkeys(change.comments))
    if change.undo:
        _undo(exchange, match, seat)
    elif change.written or change.edits or change.clear or change.forgotten or change.moves:
        place.undo = Undo(game.serial, copy(match.drafts.get(seat)), place.standing)
    kept = (line for line in place.standing if line not in change.forgotten)
    place.standing = with_standing(kept, change.standing)
    if not exchange.current:
        _set_aside(exchange, match, seat, "Your mail answers an earlier position, and this is the present one.")
        exchange.shows_present |= change.moves
    elif game.suspension and questions.asked(match, seat):
        _answer_question(exchange, match, seat, game.suspension)
    elif game.suspension or seat not in game.status.awaited:
        _set_aside(exchange, match, seat, "It is not your move. Only standing orders can be given now.")
    elif seat not in match.drafts and _only_guesses_at_standing_orders(change):
        _offer_guesses(exchange)
    else:
        _amend_draft(exchange, match, seat)
    if (
        (change.standing or change.forgotten)
        and game.suspension
        and game.suspension.sheets[seat].standing != texts(place.standing)
    ):
        exchange.notice("A turn is under way, so this change to your standing orders counts from the next.")
    _show_standing_orders(exchange, match, seat)


def _show_standing_orders(exchange: Exchange, match: Match, seat: str) -> None:
    """A warning about a new one is made a notice, since it still matters once the turn has been played."""
    change, letter = exchange.change, exchange.letter
    if change.check and not exchange.shows_present:
        letter.sections += section("Your standing orders", texts(match.places[seat].standing))
    if change.standing and not match.game.suspension:
        quoted = tuple(f'"{line.text}"' for line in change.standing)
        warnings = letter.warnings or match.trial(seat).preview(match.draft(seat).planned).warnings
        letter.notices += tuple(warning for warning in warnings if warning.startswith(quoted))
        letter.warnings = tuple(warning for warning in letter.warnings if not warning.startswith(quoted))


def _undo(exchange: Exchange, match: Match, seat: str) -> None:
    place = match.places[seat]
    undo, place.undo = place.undo, None
    if not undo or undo.serial != match.game.serial:
        exchange.notice("There is nothing to take back. Once a die has fallen, only the moderator can undo a turn.")
        return
    place.standing = undo.standing
    match.drafts.pop(seat, None)
    if undo.draft:
        match.drafts[seat] = undo.draft
    played = "" if undo.draft or not match.game.turn else " Turns that have been played stay as they are."
    exchange.notice(f"The orders in your last mail are taken back.{played}")


def _offer_guesses(exchange: Exchange) -> None:
    """With no draft to hold our guesses, the answer's reply code holds them, and the rest of what he said."""
    change = exchange.change
    exchange.letter.faults += tuple(change.unread)
    if guesses := guesses_in(change.unread):
        the_rest = change.for_this_turn if exchange.current else []
        exchange.if_yes = (*the_rest, *texts(guesses))
        exchange.notice('If I guessed right, reply "yes".')


def _only_guesses_at_standing_orders(change: drafts.Amendment) -> bool:
    """A "yes" to those must not play the turn."""
    guesses = [fault.guess for fault in change.unread]
    return (
        not change.moves and bool(guesses) and all(guess and all(line.standing for line in guess) for guess in guesses)
    )


def _set_aside(exchange: Exchange, match: Match, seat: str, reason: str) -> None:
    change = exchange.change
    _offer_guesses(exchange)
    if change.moves or change.clear or change.check or change.edits:
        unplayed = [typed for typed, text in exchange.taken.items() if text in change.for_this_turn]
        exchange.taken = {typed: text for typed, text in exchange.taken.items() if typed not in unplayed}
        exchange.notice(f"{reason} Your orders were not played.")
        exchange.letter.echo += section("Not played", unplayed)
    if seat in match.drafts and not match.game.suspension:
        match.trial(seat).assess(match.drafts[seat])  # His standing orders may have changed.


def _offer(exchange: Exchange) -> tuple[Line, ...]:
    """An "ok" to a message is agreement with the message, and plays nothing."""
    offer = exchange.answered.offer if exchange.answered else None
    if offer is None and exchange.change.ok:
        exchange.change.ok = False
        exchange.notice('The mail that you answered offered no orders, so your "ok" was not taken for any.')
    return offer or ()


def _amend_draft(exchange: Exchange, match: Match, seat: str) -> None:
    change, trial = exchange.change, match.trial(seat)
    if change.clear:
        match.drafts.pop(seat, None)
    draft = match.draft(seat)
    known_faults, is_new, was_idle = draft.faults, seat not in match.drafts, bool(draft.idle)
    offer = trial.suggest() if exchange.takes_suggestion else _offer(exchange)
    drafts.amend(draft, change, offer, _was_told(exchange, draft))
    if draft.typed or draft.offered or draft.rest:
        match.drafts[seat] = draft
        preview = trial.assess(draft)
        if change.edits and draft.idle and not (was_idle or change.rest) and draft.rest == drafts.PASS:
            draft.rest = ""  # He has not seen that what he took out leaves most of his side idle.
        if draft.faults and not (draft.planned or draft.rest):
            preview = Preview()  # The answer offers the suggestion, and warnings about no orders at all would mislead.
        adds = any(map(says_also, change.written))
        if change.lines and (lost := "; ".join(crowded_out(draft, change.lines, preview, adds))):
            exchange.notice(f'The suggested "{lost}" is left out, since it does not go with your orders.')
            if is_in_plain_words(exchange):
                draft.submitted, change.check = False, True
        if change.moves and not change.check and is_in_vain(exchange, preview):
            exchange.notice("I have waited, since one of your orders would not do what it says.")
            draft.submitted, change.check = False, True
        if is_new and not draft.offered:
            exchange.letter.echo += standing_not_taken(match, draft, offer)
        if exchange.person.confirms and not exchange.by_moderator and change.moves and set(draft.planned) != set(offer):
            draft.submitted, change.check = False, True
    else:
        match.drafts.pop(seat, None)
        if not change.check:
            return
        preview = trial.preview(trial.suggest())
    if not set(known_faults).issuperset(draft.faults):
        draft.told_in = 0
    remaining = {*(fault.line for fault in draft.faults), *texts(draft.planned)}
    remaining |= {fault.line for fault in known_faults if fault.guess and set(draft.planned) >= set(fault.guess)}
    is_waved_away = not (change.written or change.edits)
    exchange.letter.echo += section(
        "Left out" if is_waved_away else "Corrected or withdrawn",
        (fault.line for fault in known_faults if fault.line not in remaining),
    )
    exchange.letter.warnings = preview.warnings
    if change.check or not (draft.ready or draft.faults):
        exchange.letter.echo += section("Routes and odds", preview.notes)
        exchange.letter.figures += sketches(match, seat, draft.planned if seat in match.drafts else trial.suggest())
    else:
        exchange.letter.echo += section("If I guessed right", _notes_on_guesses(draft, change, preview))
    if change.moves and draft.ready:
        match.lapse_offers(seat)


def _notes_on_guesses(draft: Draft, change: drafts.Amendment, preview: Preview) -> list[str]:
    """Where each guess would take its unit. A line such as "Teucer shoot" does not show that he must ride first.

    If there is room, the mail's other orders are shown too.
    """
    guesses = guesses_in(draft.unread)
    for lines in ([*guesses, *change.lines], guesses) if guesses else ():
        names = {line.text.split()[0] for line in lines if line.unit}
        if len(notes := [note for note in preview.notes if note.split()[0] in names]) <= _MOST_NOTES:
            return notes
    return []


def _was_told(exchange: Exchange, draft: Draft) -> bool:
    """He answers a mail that listed the draft's faults. One that was only sent he may not have read."""
    answered = exchange.answered
    return exchange.by_moderator or bool(answered and 0 < draft.told_in <= answered.id)


def _answer_question(exchange: Exchange, match: Match, seat: str, suspension: Suspension) -> None:
    change, letter = exchange.change, exchange.letter
    _offer(exchange)
    _offer_guesses(exchange)
    if change.lines and seat not in match.game.status.awaited:
        exchange.notice("It is not your move, so only your answer and your standing orders count.")
        change.lines.clear()
    if change.clear:
        exchange.notice("The turn is under way, so its orders can be changed but not cleared.")
    if suspension.question and not change.choice:
        change.choice = questions.made_standing(suspension.question, match.trial(seat), change.standing)
    revised = replace(suspension) if change.check else suspension
    faults = suspensions.revise(match, revised, seat, change.lines) if change.lines or change.standing else ()
    letter.faults += faults
    if faults or change.unread or change.check:
        exchange.notice("The question is still open.")
    elif change.choice or change.ok:
        questions.answer(suspension, change.choice.id if change.choice else suspension.fallback)
    elif change.standing and not change.rest:
        exchange.notice("Your standing order is kept, but the question is still open. Reply with a letter.")
    if change.rest and not (faults or change.unread or change.check):
        questions.silence(suspension, seat)

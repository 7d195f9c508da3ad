"""Applies all that a mail says about the turn: to the draft, to an open question, or to neither."""

from msgspec.structs import replace

from pbem.engine import Line
from pbem.engine.orders import texts, with_standing
from pbem.referee.games import drafts, questions, suspensions
from pbem.referee.games.match import Match
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.outgoing.prompts import section
from pbem.store.records import Delivery, Suspension


def settle(exchange: Exchange) -> None:
    if not exchange.playing:
        return
    match, seat = exchange.in_play()
    game, change, place = match.game, exchange.change, match.places[seat]
    place.standing = with_standing(place.standing, change.standing)
    unread = {fault.line for fault in change.unread}
    exchange.taken = [text for text in exchange.taken if text not in unread]
    if not exchange.current:
        _set_aside(exchange, match, seat, "Your mail answers an earlier position, and this is the present one.")
        exchange.shows_present |= change.moves
    elif game.suspension and questions.asked(match, seat):
        _answer_question(exchange, match, seat, game.suspension)
    elif game.suspension or seat not in game.status.awaited:
        _set_aside(exchange, match, seat, "It is not your move. Only standing orders can be given now.")
    else:
        _amend_draft(exchange, match, seat)
    if (
        (change.standing or change.forgot)
        and game.suspension
        and game.suspension.sheets[seat].standing != texts(place.standing)
    ):
        exchange.notice("A turn is under way, so this change to your standing orders counts from the next.")


def _set_aside(exchange: Exchange, match: Match, seat: str, reason: str) -> None:
    change = exchange.change
    exchange.letter.faults += tuple(change.unread)
    if change.moves or change.clear or change.check:
        unplayed = [text for text in exchange.taken if text in change.for_this_turn]
        exchange.taken = [text for text in exchange.taken if text not in unplayed]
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
    known_faults = draft.faults
    told = exchange.by_moderator or bool(match.store.outbox.count(id=draft.told_in, state=Delivery.SENT))
    drafts.amend(draft, change, _offer(exchange), told)
    if draft.typed or draft.offered or draft.rest:
        match.drafts[seat] = draft
        preview = trial.assess(draft)
    else:
        match.drafts.pop(seat, None)
        if not change.check:
            return
        preview = trial.preview(trial.suggest())
    if not set(known_faults).issuperset(draft.faults):
        draft.told_in = 0
    illegal = {fault.line for fault in draft.illegal}
    exchange.taken = [text for text in exchange.taken if text not in illegal]
    remaining = {*(fault.line for fault in draft.faults), *texts(draft.planned)}
    exchange.letter.echo += section(
        "Corrected or withdrawn", (fault.line for fault in known_faults if fault.line not in remaining)
    )
    exchange.letter.echo += section("Take care", preview.warnings)
    if change.check or not draft.ready:
        exchange.letter.echo += section("Routes and odds", preview.notes)
    if change.moves and draft.ready:
        match.lapse_offers(seat)


def _answer_question(exchange: Exchange, match: Match, seat: str, suspension: Suspension) -> None:
    change, letter = exchange.change, exchange.letter
    _offer(exchange)
    letter.faults += tuple(change.unread)
    if change.lines and seat not in match.game.status.awaited:
        exchange.notice("It is not your move, so only your answer and your standing orders count.")
        change.lines.clear()
    if change.clear:
        exchange.notice("The turn is under way, so its orders can be changed but not cleared.")
    revised = replace(suspension) if change.check else suspension
    faults = suspensions.revise(match, revised, seat, change.lines) if change.lines or change.standing else ()
    letter.faults += faults
    if faults or change.unread or change.check:
        exchange.notice("The question is still open.")
    elif change.choice or change.ok:
        questions.answer(suspension, change.choice.id if change.choice else suspension.fallback)
    if change.rest and not (faults or change.unread or change.check):
        questions.silence(suspension, seat)

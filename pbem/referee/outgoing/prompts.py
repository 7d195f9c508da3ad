"""What a seat must do now, and what "ok" would do. Reports, answers and reminders all end up here."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from pbem.engine import Flaw, Item, Line, Question, Section
from pbem.engine.orders import texts
from pbem.kit.text import counted, listed
from pbem.referee.games import questions
from pbem.referee.games.drafts import PASS, with_guesses
from pbem.referee.games.match import Match
from pbem.referee.outgoing import post
from pbem.referee.outgoing.drafting import allies_orders, folded
from pbem.store.letter import Button, Letter
from pbem.store.records import Draft, Mail, Person, Phase, Policy, Purpose, Suspension

_IF_MISSED = {
    Policy.COMPUTER: "After that the computer gives any orders that are missing.",
    Policy.PASS: "After that, whatever has no order does nothing.",
    Policy.WAIT: "The game waits for you, but so do the others.",
}


def section(title: str, lines: Iterable[str]) -> tuple[Section, ...]:
    """One section, or none if there are no lines."""
    items = tuple(map(Item, lines))
    return (Section(title, items),) if items else ()


def send_prompted(
    match: Match,
    person: Person,
    seat: str | None,
    purpose: Purpose,
    letter: Letter,
    *,
    advice: tuple[Line, ...] | None = None,
    **fields: Any,
) -> Mail | None:
    """Completes the letter with what its reader must do, and binds its code to the orders that it offers."""
    offer = prompt(match, seat, letter)
    if advice is not None and seat in match.waiting_for:
        offer = _offer_advice(advice, letter, has_draft=seat in match.drafts)
    mail = post.send_in(match, person, seat, purpose, letter, offer=offer, **fields)
    if mail and seat in match.drafts and not match.drafts[seat].told_in:
        match.drafts[seat].told_in = mail.id
    return mail


def prompt(match: Match, seat: str | None, letter: Letter) -> tuple[Line, ...] | None:
    game = match.game
    offer: tuple[Line, ...] | None = None
    if game.outcome:
        verdict = _with_players(match, game.outcome.text)
        is_told = letter.page is not None and verdict in letter.page.story
        letter.call = "The game is over." if is_told else f"The game is over. {verdict}"
    elif game.phase is Phase.FORMING:
        letter.call = f"The game begins when there is a player for {listed(map(match.seat_title, match.waiting_for))}."
        if seat and match.player(seat):
            letter.call += ' Reply "begin" to start now, with the computer in those seats, or "decline" to leave.'
    elif game.suspension and (question := questions.asked(match, seat)):
        _put_question(game.suspension, question, letter)
        offer = ()
    elif seat in game.status.awaited and not game.suspension:
        offer = _offer_orders(match, match.draft(seat), letter)
    else:
        letter.call = f"Nothing to do for now. {_waiting(match)}" if seat else _waiting(match)
    if game.phase is Phase.PAUSED and game.waits_for_moderator:
        letter.call = f"{game.waits_for_moderator} {letter.call}"
    elif game.phase is Phase.PAUSED:
        letter.call = f'The game is paused until a player replies "resume game". {letter.call}'
    elif game.phase is Phase.HELD:
        letter.call = f"The game is held until the moderator has looked at it. {letter.call}"
    elif game.phase is Phase.RUNNING and game.timing.length and seat in match.waiting_for:
        letter.if_missed = letter.if_missed or _IF_MISSED[game.timing.policy]
    return offer


def _with_players(match: Match, verdict: str) -> str:
    """Where allies share a side, a seat that the verdict singles out is given its player's name."""
    seats = [match.ruleset.spec.seat(seat) for seat in match.places]
    if len({seat.side for seat in seats}) == len(seats):
        return verdict
    players = {seat.title: match.who(seat.id) for seat in seats}
    return re.sub(rf"\b(?:{'|'.join(map(re.escape, players))})\b", lambda title: players[title[0]], verdict)


def _waiting(match: Match) -> str:
    others = listed(map(match.who, match.waiting_for))
    return f"Waiting for {others}." if others else "The next report follows when the turn has been played."


def _put_question(suspension: Suspension, question: Question, letter: Letter) -> None:
    choices = questions.lettered(question)
    default = next(key for key, choice in choices.items() if choice.id == suspension.fallback)
    always = ' Add "always" to make it a standing order.' if any(choice.always for choice in question.choices) else ""
    letter.call = (
        f'{question.text} Reply with a letter.{always} "ok" takes {default}, and "auto" asks no more this turn.'
    )
    letter.if_missed = f"After that, {default} is taken."
    items = tuple(Item(f"{key}) {choice.text}") for key, choice in choices.items())
    letter.offer = Section(f"Question {questions.number(suspension)}", items)
    letter.buttons = tuple(Button(key, key) for key in choices)


def _offer_advice(advice: tuple[Line, ...], letter: Letter, has_draft: bool) -> tuple[Line, ...]:
    letter.offer = Section("Advised orders", tuple(map(Item, texts(advice) or ("(do nothing)",))))
    letter.call = 'Nothing has been played. Reply "ok" to play the advice below, or write your own orders.'
    if has_draft:
        letter.call += ' The orders that you wrote earlier come before it, unless you begin with "clear".'
    return advice


def _offer_orders(match: Match, draft: Draft, letter: Letter) -> tuple[Line, ...]:
    his_own = bool(draft.planned or draft.rest)
    offer = draft.planned if his_own else match.trial(draft.seat).suggest()
    letter.faults += draft.faults
    _list_orders(match, draft, offer, "Your orders" if his_own else "Suggested orders", letter)
    letter.allies = allies_orders(match, draft.seat, offer)
    letter.buttons = _buttons(match, draft, letter)
    if draft.faults:
        letter.call = _call_to_mend(draft)
    elif draft.ready:
        letter.call = f"Your orders are in. {_waiting(match)}"
        letter.call += " Until then, a reply can change them." if match.waiting_for else ""
    elif draft.submitted:
        letter.call = (
            f'{draft.idle} Reply "ok" to play these orders alone, "auto" to let the computer order the rest, '
            "or with more orders."
        )
    elif his_own:
        letter.call = 'Nothing has been played. Reply "ok" to play the orders below, or with changes.'
    elif draft.seat not in match.waiting_for:
        letter.call = "Your seat is played for you this turn. To play it yourself, reply with orders."
    elif match.places[draft.seat].autopilot:
        letter.call = 'The computer will play this turn at the deadline. To play it now, reply "ok" or with orders.'
    else:
        letter.call = 'Your move. Reply "ok" to play the orders below, or write your own.'
    if _leaves_most_idle(draft) and draft.idle not in letter.call and match.waiting_for:
        letter.call += f' {draft.idle} Reply "auto" to play with the computer\'s orders for them.'
    return offer


def _leaves_most_idle(draft: Draft) -> bool:
    """With no order of his that could be read, he is offered the suggestion, which leaves nobody idle."""
    return bool(draft.idle and (draft.planned or draft.rest)) and draft.rest in ("", PASS)


def _list_orders(match: Match, draft: Draft, offer: Sequence[Line], title: str, letter: Letter) -> None:
    """His own lines run first, so the computer's can follow under a heading of their own."""
    typed = set(with_guesses(draft))
    added = [line for line in offer if line not in typed] if typed.intersection(offer) else []
    his = [line for line in offer if line not in added]
    letter.offer = Section(title, tuple(map(Item, folded(his, match.ruleset.spec.group_mark) or ("(do nothing)",))))
    letter.added = Section("Added by the computer", tuple(map(Item, texts(added)))) if added else None
    mark = match.ruleset.spec.group_mark
    if mark and any(line.text.endswith(mark) for line in offer):
        letter.legend = (
            f"{mark.strip()} marks a line that came from your order to a group. An order by name overrules it."
        )


def _buttons(match: Match, draft: Draft, letter: Letter) -> tuple[Button, ...]:
    if any(fault.guess for fault in draft.faults):
        words = ["yes", *(["auto"] if draft.idle and not draft.rest else []), "ignore"]
    elif draft.ready or draft.seat not in match.waiting_for:
        words = []
    else:
        words = ["ok", "auto"] if _leaves_most_idle(draft) else ["ok"]
        words += [] if letter.figures and not letter.asked else ["check"]
    words += ["full"] if letter.is_short else []
    return tuple(Button(word, word) for word in words)


def _call_to_mend(draft: Draft) -> str:
    if any(fault.guess for fault in draft.faults):
        agree = 'If I guessed right, reply "yes" to play the orders below.'
        if draft.idle and not draft.rest:
            agree = (
                f'{draft.idle} If I guessed right, reply "auto" to have the computer order them, '
                'or "yes" to play the orders below alone.'
            )
        if not all(fault.guess for fault in draft.faults):
            agree = f"{agree.removesuffix('.')}, without the lines for which I have no guess."
        return f'Nothing has been played yet. {agree} If not, send the right line, or "ignore" to go on without it.'
    if all(fault.flaw is Flaw.DOUBTFUL for fault in draft.faults):
        return (
            "Nothing has been played, in case I have missed an order. "
            'Reply with that order, or "ok" to play the orders below as they are.'
        )
    return (
        f"Nothing has been played: {counted(len(draft.faults), 'line needs', 'lines need')} mending. "
        'Reply with just the corrections, or "ok" to drop what is wrong and play the orders below.'
    )

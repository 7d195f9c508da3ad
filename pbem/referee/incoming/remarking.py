"""Words that answer one of our lines: beneath a quote of it, or after a "no" to our guess."""

import re
from collections.abc import Iterable, Sequence

from pbem.engine import Line
from pbem.referee.games.drafts import guesses_in
from pbem.referee.incoming.edits.omitting import leave_out
from pbem.referee.incoming.english import remarks as signs
from pbem.referee.incoming.english.agreement import is_for_the_rest
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.kinds import is_signature, names_his_own, orders_in
from pbem.referee.incoming.peeling import Part
from pbem.referee.incoming.words import TURN_WORDS, YES, whole

_BRIEF = 5
"""In words."""


def with_subjects(lines: Iterable[str], remarks: Sequence[tuple[Sequence[str], str]]) -> list[tuple[str, list[str]]]:
    """Each of his lines, with those of ours that it stands beneath. One that he repeats is for them all at once."""
    found: list[tuple[str, list[str]]] = []
    waiting, subjects, last = list(remarks), dict[str, list[str]](), ""
    for line in lines:
        if not (remark := next((each for each in waiting if line.startswith(each[1])), None)):
            found.append((line, []))
            continue
        waiting.remove(remark)
        last = last if last and signs.repeats_the_last(line) else line
        found.append(("", []) if last in subjects else (line, subjects.setdefault(line, [])))
        subjects[last] += remark[0]
    return found


def beneath_a_quote(exchange: Exchange, part: Part, quotes: Sequence[tuple[str, str]]) -> Part:
    """A "yes" to one of his fights or to an example of an order is no agreement with the suggested orders."""
    quote = next((ours for ours, his in quotes if part.typed and his.startswith(part.typed)), "")
    if not quote or '"ok"' in quote or exchange.game().game.suspension:
        return part
    is_about_his_own = names_his_own(exchange, quote.replace('"', "").partition(" ")[2]) or names_his_own(
        exchange, quote
    )
    if not whole(YES, part.text) or whole("ok", part.typed) or is_for_the_rest(part.typed):
        return part._replace(beneath=quote) if is_about_his_own else part
    if invited := re.search(r'(?i)\breply "(page|full|rules|help)"', quote):
        return part._replace(text=invited[1])
    order = re.split(r" at [+-]?[0-9]|[:,]", quote.strip('"'))[0]
    if is_about_his_own and exchange.game().trial(exchange.in_play()[1]).is_order(order):
        return part._replace(text=order, is_doubtful=True)
    return part._replace(text="ok", is_doubtful=True) if is_about_his_own or quote.startswith("Deadline") else part


def guess_refused_by(exchange: Exchange, opening: str) -> tuple[str, ...]:
    """Our guess, if the mail opens like "no, back 2" and that can only be about one unit."""
    if not (exchange.playing and exchange.current) or signs.after_no(opening) == opening:
        return ()
    match, seat = exchange.in_play()
    guesses = guesses_in(match.draft(seat).unread)
    return tuple(line.text for line in guesses) if len({line.unit for line in guesses}) == 1 else ()


def lines_answered(exchange: Exchange, texts: Sequence[str]) -> list[Line]:
    return [line for line in exchange.offer if line.text in texts]


def only_approves(exchange: Exchange, remark: str) -> bool:
    match, seat = exchange.in_play()
    trial = match.trial(seat)
    is_brief = (
        len(remark.split()) <= _BRIEF and not TURN_WORDS.find(remark.split()[-1]) and not re.search("[0-9,]", remark)
    )
    return is_brief and signs.approves_of_it(remark) and not (trial.units(remark) or trial.is_order(remark))


def as_meant(exchange: Exchange, remark: str, ours: str) -> str:
    """A name, a hex or a number alone takes the place of one in our line."""
    match, seat = exchange.in_play()
    words = signs.after_no(remark)
    if whole("why(?: (?:is )?that)?[?]*", words):
        return f"why is {ours}?"
    if whole("back", words):
        return "go back"  # Alone, the word would end an absence.
    words = signs.count_in(words) or words
    is_an_order = match.trial(seat).is_order(words) or signs.approves_of_it(words) or signs.may_object(words)
    changes = words != remark or words[:1].isdigit() or "instead" in words
    return f"make that {words}" if signs.is_one_word(words) and changes and not is_an_order else words


def take_as_a_remark(exchange: Exchange, part: Part, among: Sequence[Part]) -> None:
    """Once it has been taken as any other part. Beneath a quoted line of ours, no words are mere talk."""
    change = exchange.change
    change.requote(part.text, part.typed)
    answers_a_guess = change.no and part.answers == among[0].answers
    if answers_a_guess or not change.answered or is_signature(exchange, part.typed) or signs.signs_off(part.typed):
        return
    exchange.remarked_on += [] if orders_in(exchange, part.typed) else change.answered
    others = [each for each in among if each.answers == part.answers and not is_for_the_rest(each.typed)]
    is_settled = any(each.typed in exchange.taken for each in others)
    names_nothing = any(fault.line == part.typed and not (fault.guess or fault.units) for fault in change.unread)
    if names_nothing and not (is_settled or re.search("[0-9]", part.typed)):
        change.withdraw(part.typed)
        exchange.ignored.append(part.typed)
    is_his_last_word = part in others[-1:] or signs.refuses(part.typed)
    if part.typed in exchange.ignored and is_his_last_word and not is_settled:
        exchange.ignored.remove(part.typed)
        _take_for_or_against(exchange, part.typed)


def _take_for_or_against(exchange: Exchange, remark: str) -> None:
    """Unless it is plain which, he sees the result before it is played."""
    change = exchange.change
    if signs.refuses(remark) or signs.may_object(remark):
        leave_out(exchange, change.answered)
        exchange.taken[remark] = f"without {'; '.join(line.text for line in change.answered)}"
    else:
        change.ok = True
        exchange.taken[remark] = "ok"
    exchange.shows_first |= not (signs.refuses(remark) or signs.approves_of_it(remark))

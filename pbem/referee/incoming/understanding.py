"""Cuts a mail's lines into parts that each mean one thing. Nothing is done here."""

import re
from collections.abc import Iterator
from itertools import pairwise

from pbem.kit.english import sentences, tokens
from pbem.referee.games.drafts import guesses_in
from pbem.referee.incoming.club_requests import called_to
from pbem.referee.incoming.english.absences import begins_later, ends_autopilot, has_an_end, wants_a_stand_in
from pbem.referee.incoming.english.agreement import agrees_as_whole_reply
from pbem.referee.incoming.english.formalities import is_a_close, is_a_heading, is_a_name, signed, without_courtesies
from pbem.referee.incoming.english.gist import Aim, gist_of
from pbem.referee.incoming.english.remarks import refuses
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.kinds import (
    answers_question,
    command_in,
    is_exact,
    is_mere_talk,
    is_signature,
    names_his_own,
    orders_in,
    sure_orders,
)
from pbem.referee.incoming.neighbours import in_their_company
from pbem.referee.incoming.peeling import Part
from pbem.referee.incoming.received import Writing
from pbem.referee.incoming.remarking import as_meant, beneath_a_quote, guess_refused_by, only_approves, with_subjects
from pbem.referee.incoming.sentences import parts_of_sentence, runs_on_from_an_absence
from pbem.referee.incoming.words import MESSAGE, YES, statements, whole
from pbem.store.records import Purpose

_Statement = tuple[str, tuple[str, ...]]
"""His words, and any lines of ours that they stand beneath."""

_SURELY = 0.8
_PLAINLY_ASKS = re.compile(
    r"(?i)^(?:just |please |can you )*(?:auto ?(?:pilot|play)(?! is| was)|play for me|finish the game)|put me on auto"
    r"|^(?:(?:can|could|let|have) the computer|(?:the )?computer can) .* from (?:now|here) on"
)
_WONDERS = re.compile(r"(?i)\b(?:if|when|what|how|why|does|is there|(?<!my )turns?|rounds?)\b")
"""With one of these he may only ask about autopilot, or want less than it gives."""
_IF_SO = re.compile(
    r"(?i)can (?:i )?(?P<order>[^?.]+)[?,] if so,? (?:do (?:it|that|so)|go (?:ahead|for it))[.!]*(?: |$)"
)
_AROUND_A_YES = frozenset(tokens(", to the on for with please of course that is what I meant"))


def parts_of_mail(exchange: Exchange, writing: Writing) -> list[Part]:
    found = [
        part
        for at, (text, quoted) in enumerate(_without_his_name(exchange, _with_whole_messages(exchange, writing)))
        for part in _answering(exchange, text, quoted or (() if at else guess_refused_by(exchange, text)))
    ]
    found = [beneath_a_quote(exchange, part, writing.beneath) for part in found] if exchange.playing else found
    said = [part for part in found if not is_signature(exchange, part.text)]
    if len(said) == 1 and _agrees(exchange, said[0].text) and not answers_question(exchange, said[0].text):
        return [Part(said[0].typed, "yes")]
    if (tournament := called_to(exchange)) and not any(part.contrast for part in found):
        return [part._replace(text=f"enter {tournament}") if whole(YES, part.text) else part for part in found]
    return found


def _without_his_name(exchange: Exchange, found: list[_Statement]) -> list[_Statement]:
    """Beneath "Yours sincerely", "Geoffrey Hale" is no slip for "heal"."""
    names = [each for (close, _), each in pairwise(found) if is_a_close(close) and _only_names(exchange, each[0])]
    return [each for each in found if each not in names]


def _only_names(exchange: Exchange, text: str) -> bool:
    if not is_a_name(text):
        return False
    return not (is_exact(exchange, text) or names_his_own(exchange, text) or sure_orders(exchange, text))


def _agrees(exchange: Exchange, whole_reply: str) -> bool:
    answers_a_report = exchange.playing and exchange.answered and exchange.answered.purpose is Purpose.REPORT
    return agrees_as_whole_reply(whole_reply) or bool(answers_a_report and whole("(?:i )?accept", whole_reply))


def _with_whole_messages(exchange: Exchange, writing: Writing) -> list[_Statement]:
    """A message runs on to the end of its paragraph, but never over anything that may be an order."""
    found: list[_Statement] = []
    in_message = False
    for number, (line, quoted) in enumerate(with_subjects(writing.lines, writing.remarks)):
        if line and in_message and number not in writing.paragraph_starts and is_talk(exchange, line):
            found[-1] = found[-1][0] + ("" if is_signature(exchange, line) else f" {line}"), ()
            continue
        texts = list(statements([line]))
        found += ((text, tuple(quoted)) for text in texts)
        in_message = bool(texts and MESSAGE.match(texts[-1]) and command_in(f"{texts[-1]} ..."))
    return found


def _answering(exchange: Exchange, statement: str, ours: tuple[str, ...]) -> list[Part]:
    if not (ours and exchange.playing):
        return parts(exchange, statement)
    first, *others = sentences(statement)
    if refuses(first) or only_approves(exchange, first):
        found = [Part(first, ""), *(parts(exchange, " ".join(others)) if others else ())]
    else:
        found = parts(exchange, " ".join((as_meant(exchange, first, ours[0]), *others)))
        found[0] = found[0]._replace(typed=first) if len(found) == len(others) + 1 else found[0]
    return [part._replace(answers=ours) for part in found]


def parts(exchange: Exchange, statement: str) -> list[Part]:
    if statement.lower().startswith("ready") and agrees_as_whole_reply(statement):
        return [Part(statement, statement)]
    if (
        MESSAGE.match(statement)
        and (last := sentences(statement)[1:][-1:])
        and orders_in(exchange, last[0].rstrip(".!"))
    ):
        # The last sentence may be no part of the message.
        return [Part(statement, statement), Part(last[0], last[0], is_doubtful=True)]
    if ends_autopilot(statement):
        return [Part(statement, "back")]  # Any mail gives him his seat again.
    if is_exact(exchange, statement) and not (runs_on_from_an_absence(statement) or _runs_on(exchange, statement)):
        return [Part(statement, statement)]
    if is_a_heading(statement) or is_a_close(statement):
        return [Part(statement, "")]
    if (close := signed(statement)) and _only_names(exchange, close.rpartition(", ")[2]):
        letter = statement.removesuffix(close).strip()
        return [*(parts(exchange, letter) if letter else ()), Part(close, "")]
    if " / " in statement and all(is_exact(exchange, text) for text in statement.split(" / ")):
        return [Part(text, text) for text in statement.split(" / ")]
    if _asks_for_a_stand_in(exchange, statement):
        is_asked = gist_of(statement).chance(Aim.AUTO, Aim.AWAY) >= _SURELY or _PLAINLY_ASKS.search(statement)
        is_sure = is_asked and not (_WONDERS.search(statement) or _has_a_term(statement))
        return [Part(statement, "autopilot", is_guess=not is_sure)]
    found: list[Part] = []
    if (asked := _IF_SO.match(statement)) and exchange.playing and not is_mere_talk(exchange, asked["order"]):
        found, statement = [Part(asked[0].strip(), asked["order"], is_doubtful=True)], statement[asked.end() :]
    for sentence in map(without_courtesies, sentences(statement)) if statement else ():
        is_a_yes = _repeats_our_guess(exchange, sentence)
        found += [Part(sentence, "yes")] if is_a_yes else parts_of_sentence(exchange, sentence)
    return [part._replace(in_prose=True) for part in in_their_company(exchange, statement, found)]


def _has_a_term(statement: str) -> bool:
    """Autopilot begins now and ends when he writes, which is all that "until I am back" asks for."""
    ends_on_his_return = re.search(r"(?i)\b(?:un)?till? i['’]?(?:m| am| get| write)\b(?!.* on )", statement)
    return begins_later(statement) or (has_an_end(statement) and not ends_on_his_return)


def _runs_on(exchange: Exchange, statement: str) -> bool:
    """The game's own words know no full stop. Where the game sets that reading aside, each sentence stands alone."""
    exact = orders_in(exchange, statement) if sentences(statement)[1:] else ()
    return bool(exact) and not set(exact) <= set(sure_orders(exchange, statement))


def _asks_for_a_stand_in(exchange: Exchange, statement: str) -> bool:
    """Unless the game has an order of its own for that. A holiday beside it only says why, and holds up no turn."""
    if not (exchange.playing and wants_a_stand_in(statement)) or re.search(r"(?i)\b(?:but|except)\b", statement):
        return False  # The computer can't be given conditions.
    return not any(names_his_own(exchange, each) or sure_orders(exchange, each) for each in sentences(statement))


def _repeats_our_guess(exchange: Exchange, statement: str) -> bool:
    """As "Yes, Deiphobus" does."""
    words = [word for word in tokens(statement) if word not in _AROUND_A_YES]
    if not (exchange.playing and words[1:] and whole(YES, words[0])):
        return False
    match, seat = exchange.in_play()
    guessed = {word for line in guesses_in(match.draft(seat).unread) for word in tokens(line.text)}
    return guessed.issuperset(words[1:])


def _parts_of_line(exchange: Exchange, line: str) -> Iterator[Part]:
    return (part for text in statements([line]) for part in parts(exchange, text))


def is_talk(exchange: Exchange, line: str) -> bool:
    return all(is_mere_talk(exchange, part.text) for part in _parts_of_line(exchange, line))

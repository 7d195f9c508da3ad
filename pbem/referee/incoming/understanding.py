"""Cuts a mail's lines into parts that each mean one thing, and says what kind of thing. Nothing is done here."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from pbem.engine import Context, Line, OrderError
from pbem.kit.english import sentences, tokens
from pbem.kit.names import fold
from pbem.referee.games import questions
from pbem.referee.games.desk import Refusal
from pbem.referee.incoming.absences import absence_in, only_asks_us_to_wait
from pbem.referee.incoming.agreement import agrees_as_whole_reply, agrees_before_a_change, may_agree
from pbem.referee.incoming.club_requests import called_to, club_request_in
from pbem.referee.incoming.commands import TABLES
from pbem.referee.incoming.editing import edit_in
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.requests import request_in
from pbem.referee.incoming.words import CONFIRMATION, MESSAGE, TURN_WORDS, YES, Command, slip_for, statements, whole

_JOINT = re.compile(
    r"( ?[,:] | - |,? (?=(?:but|and|except|apart from|minus|without the|otherwise|though|so|only|plus|then"
    r"|save that)\b))",
    re.IGNORECASE,
)
_CONJUNCTION = re.compile(
    r"^(?:(?:but|and|also|additionally|in addition|save that|then|so|only|plus|otherwise|though|however"
    r"|except(?: that)?(?! for| the )),? "
    r"|(?:apart from|except for) (?=[^,]+, ))+",
    re.I,
)
_CONTRAST = re.compile(r"(?:but|except|apart from|however|though|only|save that)\b", re.IGNORECASE)
_RESERVATION = re.compile(
    r"(?:just|minus|without|not|no|skip|drop|forget|leave out)\b|.*\btho(?:ugh)?\W*$", re.IGNORECASE
)
"""These take something back only in the same sentence as the agreement."""
_AFTER_OK = re.compile(r"(ok(?:ay)?)\b[ .!]+(.+)", re.IGNORECASE)
_AFTER_CHECK = re.compile(r"((?:please |just |(?:can|could) you )*(?:check|test|preview))(?: if| whether)? (.+)", re.I)
_BY_YOUR_LEAVE = re.compile(r",? if (?:that(?:['’]?s| is) (?:allowed|ok|okay|all ?right)|i may)\W*$", re.I)
_WITH_A_CHANGE = re.compile(
    r",? with (?:just )?(?:one|two|an?|this|these) (?:\w+ )?(?:change|addition|exception|tweak)s? ?[:,-] ",
    re.I,
)
_THEN = re.compile(r"(?:and )?then\b", re.IGNORECASE)
_CHEER = re.compile(r"(?:yes|yeah)!+", re.IGNORECASE)
_ORDERS_FOLLOW = re.compile(r"\b(?:here (?:are|is|goes)|here's|as follows|below)\b|:$", re.IGNORECASE)
_EVERYDAY_VERB = re.compile(r"(?:say|tell|new|forget(?! the )|watch|begin|join|accept|decline)\b", re.IGNORECASE)


class Part(NamedTuple):
    typed: str
    text: str
    """What is to be read: the command for which a request stands, or else the words as typed."""
    contrast: bool = False
    """It begins with "but", and so takes something back from an agreement before it."""
    is_guess: bool = False
    """It is an absence that he may mean, and is only offered to him."""


def parts_of_mail(exchange: Exchange, lines: Sequence[str], paragraph_starts: Collection[int] = ()) -> list[Part]:
    found = [part for text in _with_whole_messages(exchange, lines, paragraph_starts) for part in parts(exchange, text)]
    said = [part for part in found if not is_signature(exchange, part.text)]
    if len(said) == 1 and agrees_as_whole_reply(said[0].text) and not _answers_question(exchange, said[0].text):
        return [Part(said[0].typed, "yes")]
    if (tournament := called_to(exchange)) and not any(part.contrast for part in found):
        return [part._replace(text=f"enter {tournament}") if whole(YES, part.text) else part for part in found]
    return found


def _with_whole_messages(exchange: Exchange, lines: Sequence[str], paragraph_starts: Collection[int]) -> list[str]:
    """A message runs on to the end of its paragraph, but never over anything that may be an order."""
    found: list[str] = []
    in_message = False
    for number, line in enumerate(lines):
        if in_message and number not in paragraph_starts and is_talk(exchange, line):
            found[-1] += "" if is_signature(exchange, line) else f" {line}"
            continue
        texts = list(statements([line]))
        found += texts
        in_message = bool(texts and MESSAGE.match(texts[-1]) and command_in(f"{texts[-1]} ..."))
    return found


def parts(exchange: Exchange, statement: str) -> list[Part]:
    if _is_exact(exchange, statement) and not _runs_on_from_an_absence(statement):
        return [Part(statement, statement)]
    if _repeats_our_guess(exchange, statement):
        return [Part(statement, "yes")]
    found = [part for sentence in sentences(statement) for part in _parts_of_sentence(exchange, sentence)]
    if len(found) == 2 and _agrees_with_a_change(exchange, [found[0].typed.rstrip(".!"), " ", found[1].typed]):
        change = found[1].typed
        found[:2] = (
            Part(found[0].typed, "ok"),
            Part(change, _CONJUNCTION.sub("", change), bool(_CONTRAST.match(change))),
        )
    if any(absence_in(part.typed) for part in found):
        found = [part for part in found if not only_asks_us_to_wait(part.typed)]
    if len(found) > 1:
        # In "Good game. Say hello to Bob." there is no message to publish.
        found = [part._replace(text="") if _is_everyday(exchange, part) else part for part in found]
    cheers = len(found) > 1 and _CHEER.fullmatch(found[0].typed)
    answers_himself = len(found) > 2 and found[0].typed.endswith("?") and found[1].typed.lower().startswith("yes")
    only_cheers = cheers and all(_is_mere_talk(exchange, part.text) for part in found[1:])
    if answers_himself or only_cheers or _ORDERS_FOLLOW.search(statement):
        found = [part._replace(text="") if whole(YES, part.typed) else part for part in found]
    return found


def _parts_of_sentence(exchange: Exchange, sentence: str) -> list[Part]:
    """Peels such clauses as "Sounds good, but" and "and the computer does the rest" off either end."""
    if (absence := absence_in(sentence)) and (_runs_on_from_an_absence(sentence) or not _is_exact(exchange, sentence)):
        others = (part for text in absence.others for part in _parts_of_sentence(exchange, text))
        return [*others, Part(absence.typed, absence.command, is_guess=not absence.is_sure)]
    if _is_exact(exchange, sentence) or _answers_question(exchange, sentence):
        return [Part(sentence, sentence)]
    if word := club_request_in(exchange, sentence) or request_in(sentence):
        return [Part(sentence, word)]
    if (checked := _AFTER_CHECK.fullmatch(sentence)) and not _is_mere_talk(exchange, checked[2]):
        return [Part(checked[1], "check"), Part(checked[2], checked[2])]
    pieces = _JOINT.split(_WITH_A_CHANGE.sub(", but ", _BY_YOUR_LEAVE.sub("", sentence)).replace(" + ", " plus "))
    if (ok := _AFTER_OK.fullmatch(pieces[0])) and not request_in(pieces[0]):
        pieces[:1] = ok[1], " ", ok[2]
    before, after = list[Part](), list[Part]()
    if _agrees_with_a_change(exchange, pieces):
        before.append(Part(pieces[0], "ok"))
        del pieces[:2]
    while pieces and (word := _turn_word(pieces[0])):
        before.append(Part(pieces[0], word))
        del pieces[:2]
    while pieces and (word := _turn_word(pieces[-1])):
        after.insert(0, Part(pieces[-1], word))
        del pieces[-2:]
    if pieces[2:] and may_agree(pieces[-1]) and _is_mere_talk(exchange, pieces[-1]):
        after.insert(0, Part(pieces[-1], pieces[-1]))  # Left with the order, it would pass for a remark on it.
        del pieces[-2:]
    if not pieces:
        return [*before, *after]
    rest = "".join(pieces)
    text = _CONJUNCTION.sub("", rest) if before and not _THEN.match(rest) else rest
    middle = Part(rest, text, bool(_CONTRAST.match(rest) or (before and _RESERVATION.match(rest))))
    only_a_preamble = len(before) == 1 and whole(YES, before[0].typed) and not middle.contrast
    if only_a_preamble and not is_signature(exchange, rest) and _is_mere_talk(exchange, middle.text):
        return [Part(sentence, ""), *after]  # As in "OK, that hurt".
    return [*before, middle, *after]


def _runs_on_from_an_absence(text: str) -> bool:
    """The command would take all that follows "away until" for a date."""
    command = command_in(text)
    return bool(command and command.usage.startswith("away") and absence_in(sentences(text)[0]))


def _agrees_with_a_change(exchange: Exchange, pieces: list[str]) -> bool:
    """As in "Fine, but ..." and "Your orders, and also ..."."""
    rest = "".join(pieces[2:])
    if not (
        agrees_before_a_change(pieces[0])
        and _is_mere_talk(exchange, pieces[0])
        and (_CONJUNCTION.match(rest) or _CONTRAST.match(rest) or _RESERVATION.match(rest))
    ):
        return False
    return not _is_mere_talk(exchange, _CONJUNCTION.sub("", rest))


def _repeats_our_guess(exchange: Exchange, statement: str) -> bool:
    """As "Yes, Deiphobus" does."""
    words = [word for word in tokens(statement) if word != ","]
    if not (exchange.playing and words[1:] and whole(YES, words[0])):
        return False
    match, seat = exchange.in_play()
    guessed = {word for fault in match.draft(seat).unread for line in fault.guess for word in tokens(line.text)}
    return guessed.issuperset(words[1:])


def _turn_word(clause: str) -> str:
    bare = _CONJUNCTION.sub("", clause)
    command = command_in(bare)
    word = bare if command and (command.harmless or command in TURN_WORDS.rows) else request_in(bare)
    word = word or (request_in(clause) if clause.lower().startswith("otherwise") else "")
    return "" if word.lower().strip(".!") in ("no", "back", "orders", "end", "board") else word


def _is_exact(exchange: Exchange, text: str) -> bool:
    return bool(
        command_in(text) or whole(CONFIRMATION, text) or is_signature(exchange, text) or orders_in(exchange, text)
    )


def _is_everyday(exchange: Exchange, part: Part) -> bool:
    if exchange.invitation or club_request_in(exchange, part.typed):
        return False
    return bool(_EVERYDAY_VERB.match(part.text) and command_in(part.text))


def _answers_question(exchange: Exchange, text: str) -> bool:
    match = exchange.match
    if not (match and match.game.suspension and (question := questions.asked(match, exchange.seat))):
        return False
    try:
        return bool(questions.read_reply(match.game.suspension, question, text) or questions.named_by(question, text))
    except OrderError:
        return True


def is_signature(exchange: Exchange, text: str) -> bool:
    """A player may be called Hector."""
    name = exchange.person.called
    return fold(text) in (fold(name), fold(name.split()[0])) and not command_in(text)


def command_in(text: str) -> Command | None:
    return next((found[0] for table in (TURN_WORDS, *TABLES) if (found := table.find(text))), None)


def orders_in(exchange: Exchange, text: str) -> Sequence[Line]:
    """The game's orders in a statement, if it is in the game's own words."""
    with suppress(OrderError, Refusal):
        match, seat = exchange.in_play()
        return () if command_in(text) else match.trial(seat).read(text)
    return ()


def reads_as_order(exchange: Exchange, line: str) -> bool:
    """For the mail reader, which needs to know where an order begins and ends, and so asks only of exact ones."""
    return any(command_in(text) or _is_order_or_slip(exchange, text) for text in statements([line]))


def _is_order_or_slip(exchange: Exchange, text: str) -> bool:
    """The "52" of "52 attack P4" must not be dropped as the number of its line."""
    try:
        match, seat = exchange.in_play()
        return bool(match.trial(seat).read(text))
    except OrderError as error:
        return bool(error.guess)
    except Refusal:
        return False


def _is_mere_talk(exchange: Exchange, text: str) -> bool:
    if not text or is_signature(exchange, text):
        return True
    if command_in(text) or slip_for(text) or _answers_question(exchange, text):
        return False
    if not exchange.playing:
        return True
    match, seat = exchange.in_play()
    try:
        return not (edit_in(exchange, text) or match.trial(seat).interpret(text, Context()))
    except OrderError:
        return False


def _parts_of_line(exchange: Exchange, line: str) -> Iterator[Part]:
    return (part for text in statements([line]) for part in parts(exchange, text))


def is_talk(exchange: Exchange, line: str) -> bool:
    return all(_is_mere_talk(exchange, part.text) for part in _parts_of_line(exchange, line))


def is_harmless(exchange: Exchange, part: Part) -> bool:
    """Whether it only asks to see something, or is only talk."""
    command = command_in(part.text)
    return command.harmless if command else _is_mere_talk(exchange, part.text)

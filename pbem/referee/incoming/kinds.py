"""What kind of thing a text is: a command, an answer, an order or talk. Nothing is done here."""

import re
from collections.abc import Sequence
from contextlib import suppress

from pbem.engine import Context, Line, OrderError
from pbem.kit.english import tokens
from pbem.kit.names import fold
from pbem.referee.games import questions
from pbem.referee.games.desk import Refusal
from pbem.referee.incoming.commands import TABLES
from pbem.referee.incoming.edits.taking import is_an_edit
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.words import CONFIRMATION, TURN_WORDS, Command, slip_for, statements, whole

_CONFIRMS_A_PART = re.compile(
    r"(?i)(?:(?:the|that) (?:\w+ )?(?:bit|part|guess|one)|(?P<names>\w+(?:,? \w+){0,4}?)) (?:is|are|was) "
    r"(?:right|correct|fine)[.!]*|yes to (?P<name>\w+)[.!]*"
)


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


def orders_meant(exchange: Exchange, text: str) -> Sequence[Line]:
    """In any words. A guess is raised."""
    match, seat = exchange.in_play()
    return match.trial(seat).interpret(text, exchange.context)


def sure_orders(exchange: Exchange, text: str) -> Sequence[Line]:
    """In any words, if they need no guess."""
    with suppress(OrderError, Refusal):
        return orders_meant(exchange, text)
    return ()


def names_his_own(exchange: Exchange, text: str) -> bool:
    """One of his units, be it only after an "if"."""
    if not exchange.playing:
        return False
    match, seat = exchange.in_play()
    return any(map(match.trial(seat).units, text.split(" if ")))


def singles_out_a_line(exchange: Exchange, text: str) -> bool:
    """As "use the strength thing" does, which is then no agreement with all that was offered."""
    kinds = {line.text.split()[0] for line in exchange.offer if not (line.unit or line.text.startswith("rest "))}
    return names_his_own(exchange, text) or not kinds.isdisjoint(tokens(text))


def only_confirms_a_part(exchange: Exchange, sentence: str) -> bool:
    """As "Odysseus is right" does, of a line in his draft."""
    match, seat = exchange.in_play()
    if not (seat in match.drafts and (found := _CONFIRMS_A_PART.fullmatch(sentence))):
        return False
    names = set(tokens(found["names"] or found["name"] or "")) - {",", "and"}
    drafted = {word.lower() for line in match.draft(seat).planned for word in line.text.split() if word[0].isupper()}
    return names <= drafted


def is_a_person(exchange: Exchange, word: str) -> bool:
    """One who can be told something in this game, by his name or his seat's."""
    readers = exchange.match.readers() if exchange.match else ()
    names = (name for person, seat in readers for name in (person.called.split()[0], seat or ""))
    return fold(word) in {"moderator", *map(fold, names)}


def tells_a_unit(exchange: Exchange, text: str) -> bool:
    """As in "tell Ajax to attack", unless a player is called Ajax."""
    found = re.match(r"(?i)tell ((?:the|my|all) [\w ]+?|(?:\w+,? )+and \w+|\w+) to ", text)
    if not (found and exchange.playing):
        return False
    match, seat = exchange.in_play()
    trial = match.trial(seat)
    is_to_a_person = any(is_a_person(exchange, word) for word in found[1].split())
    return not is_to_a_person and bool(trial.units(found[1]) or (" " in found[1] and trial.is_order(text)))


def is_exact(exchange: Exchange, text: str) -> bool:
    is_a_command = command_in(text) and not tells_a_unit(exchange, text)
    return bool(is_a_command or whole(CONFIRMATION, text) or is_signature(exchange, text) or orders_in(exchange, text))


def answers_question(exchange: Exchange, text: str) -> bool:
    match = exchange.match
    if not (match and match.game.suspension and (question := questions.asked(match, exchange.seat))):
        return False
    try:
        return bool(questions.read_reply(match.game.suspension, question, text) or questions.named_by(question, text))
    except OrderError:
        return True


def is_mere_talk(exchange: Exchange, text: str) -> bool:
    if not text or is_signature(exchange, text):
        return True
    if command_in(text) or slip_for(text) or answers_question(exchange, text):
        return False
    if not exchange.playing:
        return True
    match, seat = exchange.in_play()
    try:
        return not (is_an_edit(exchange, text) or match.trial(seat).interpret(text, Context()))
    except OrderError:
        return False


def is_harmless(exchange: Exchange, text: str) -> bool:
    """Whether it only asks to see something, or is only talk."""
    command = command_in(text)
    return command.harmless if command else is_mere_talk(exchange, text)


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

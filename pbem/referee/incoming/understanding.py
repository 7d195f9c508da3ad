"""Cuts a mail's lines into parts that each mean one thing, and says what kind of thing. Nothing is done here."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from pbem.engine import Context, Line, OrderError
from pbem.kit.english import sentences, tokens
from pbem.kit.names import fold
from pbem.referee.games import questions
from pbem.referee.games.desk import Refusal
from pbem.referee.incoming.absences import absence_in, has_a_date, only_asks_us_to_wait, time_wanted
from pbem.referee.incoming.agreement import agrees_as_whole_reply, agrees_before_a_change, may_agree
from pbem.referee.incoming.club_requests import called_to, club_request_in
from pbem.referee.incoming.commands import TABLES
from pbem.referee.incoming.editing import edit_in, forgetting, struck_out
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.instructions import is_an_instruction
from pbem.referee.incoming.requests import request_in
from pbem.referee.incoming.topics import supposed_order, wish_to_see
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
_OK_AND = re.compile(r"(?:ok|okay|yes),? and\b", re.IGNORECASE)
_OK_THEN = re.compile(r"ok(?:ay)? then,? (.+)", re.IGNORECASE)
"""It may also mean the suggestion now, and this order afterwards."""
_AFTER_CHECK = re.compile(r"((?:please |just |(?:can|could) you )*(?:check|test|preview))(?: if| whether)? (.+)", re.I)
_BY_YOUR_LEAVE = re.compile(r",? if (?:that(?:['’]?s| is) (?:allowed|ok|okay|all ?right)|i may)\W*$", re.I)
_WITH_A_CHANGE = re.compile(
    r",? with (?:just )?(?:one|two|an?|this|these) (?:\w+ )?(?:change|addition|exception|tweak)s? ?[:,-] ",
    re.I,
)
_THEN = re.compile(r"(?:and )?then\b", re.IGNORECASE)
_DO_THAT = re.compile(r"(?:please |just |so )?(?:do|play) (?:it|that)(?: now| please)?[.!]*", re.IGNORECASE)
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
    is_doubtful: bool = False
    """The words around it may change its sense, so he is asked about any order in it."""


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
    found = [_unless_about_his_own(exchange, part, found[:at]) for at, part in enumerate(found)]
    cheers = len(found) > 1 and _CHEER.fullmatch(found[0].typed)
    answers_himself = len(found) > 2 and found[0].typed.endswith("?") and found[1].typed.lower().startswith("yes")
    only_cheers = cheers and all(_is_mere_talk(exchange, part.text) for part in found[1:])
    if answers_himself or only_cheers or _ORDERS_FOLLOW.search(statement):
        found = [part._replace(text="") if whole(YES, part.typed) else part for part in found]
    return found


def _unless_about_his_own(exchange: Exchange, part: Part, earlier: list[Part]) -> Part:
    """After an order of his own, "Do that" is no agreement with ours."""
    if _DO_THAT.fullmatch(part.typed) and not all(is_harmless(exchange, other) for other in earlier):
        return part._replace(text="")
    return part


def _parts_of_sentence(exchange: Exchange, sentence: str) -> list[Part]:
    """Peels such clauses as "Sounds good, but" and "and the computer does the rest" off either end."""
    if (absence := absence_in(sentence)) and (_runs_on_from_an_absence(sentence) or not _is_exact(exchange, sentence)):
        others = (part for text in absence.others for part in _parts_of_sentence(exchange, text))
        return [*others, Part(absence.typed, absence.command, is_guess=not absence.is_sure)]
    if _is_exact(exchange, sentence) or _answers_question(exchange, sentence):
        return [Part(sentence, sentence)]
    if exchange.playing and (command := time_wanted(sentence)) and _says_no_more(exchange, sentence, _is_about_time):
        return [Part(sentence, command, is_guess=True)]
    word = club_request_in(exchange, sentence) or request_in(sentence)
    if word == "ok" or (word and not _OK_AND.match(sentence)):
        return [Part(sentence, word)]
    if (order := supposed_order(sentence)) and not _is_mere_talk(exchange, order):
        return [Part(sentence.partition(" if ")[0], "check"), Part(order, order)]
    if (checked := _AFTER_CHECK.fullmatch(sentence)) and not _is_mere_talk(exchange, checked[2]):
        return [Part(checked[1], "check"), Part(checked[2], checked[2])]
    if exchange.match and (word := wish_to_see(sentence)) and _says_no_more(exchange, sentence, _is_about_seeing):
        return [Part(sentence, word)]
    if (then := _OK_THEN.fullmatch(sentence)) and orders_in(exchange, then[1]):
        return [Part(sentence, then[1], is_doubtful=True)]
    pieces = _JOINT.split(_WITH_A_CHANGE.sub(", but ", _BY_YOUR_LEAVE.sub("", sentence)).replace(" + ", " plus "))
    if (ok := _AFTER_OK.fullmatch(pieces[0])) and not request_in(pieces[0]):
        pieces[:1] = ok[1], " ", ok[2]
    before, after = list[Part](), list[Part]()
    if _agrees_with_a_change(exchange, pieces):
        before.append(Part(pieces[0], "ok"))
        del pieces[:2]
    while pieces and (word := _turn_word(pieces[0]) or forgetting(exchange, pieces[0])):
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
    text = _in_place_of_an_offered_line(exchange, text) or text
    middle = Part(rest, text, bool(_CONTRAST.match(rest) or (before and _RESERVATION.match(rest))))
    only_a_preamble = len(before) == 1 and whole(f"(?:oh |ah )?{YES}", before[0].typed) and not middle.contrast
    may_be_talk = not (is_signature(exchange, rest) or is_an_instruction(rest))
    if only_a_preamble and may_be_talk and _is_mere_talk(exchange, middle.text):
        return [Part(sentence, ""), *after]  # As in "OK, that hurt".
    return [*before, middle, *after]


def _in_place_of_an_offered_line(exchange: Exchange, text: str) -> str:
    """The new line of "change OLD to NEW", where the old one is in the mail that he answers."""
    for line in (exchange.answered and exchange.answered.offer) or ():
        pattern = rf"(?:just )?(?:change|replace) \W?{re.escape(line.text)}\W? (?:to|with|into) (.+)"
        if (found := whole(pattern, text)) and orders_in(exchange, found[1]):
            return found[1]
    return ""


def _says_no_more(exchange: Exchange, sentence: str, belongs: Callable[[str], bool]) -> bool:
    """Than its request. That is taken before the game can see an order in it, as in "back on the 12th"."""
    others = [clause for clause in _JOINT.split(sentence)[::2] if not belongs(clause)]
    if any(_turn_word(clause) or not _is_mere_talk(exchange, clause) for clause in others):
        return False
    if not exchange.playing:
        return True
    match, seat = exchange.in_play()
    return not match.trial(seat).units(sentence)


def _is_about_time(clause: str) -> bool:
    return bool(time_wanted(clause)) or has_a_date(clause)


def _is_about_seeing(clause: str) -> bool:
    return bool(wish_to_see(clause))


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
    return is_an_instruction(rest) or not _is_mere_talk(exchange, _CONJUNCTION.sub("", rest))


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
    return bool(_EVERYDAY_VERB.match(part.text) and command_in(part.text) and not forgetting(exchange, part.typed))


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
        return not (
            edit_in(exchange, text) or struck_out(exchange, text) or match.trial(seat).interpret(text, Context())
        )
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

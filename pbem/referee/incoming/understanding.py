"""Cuts a mail's lines into parts that each mean one thing. Nothing is done here."""

import re
from collections.abc import Iterator

from pbem.engine import OrderError
from pbem.kit.english import sentences, tokens
from pbem.referee.incoming.club_requests import called_to, club_request_in
from pbem.referee.incoming.edits.forgetting import forgetting
from pbem.referee.incoming.edits.remarking import as_meant, guess_refused_by, only_approves, with_subjects
from pbem.referee.incoming.english.absences import has_a_term, only_asks_us_to_wait, wants_a_stand_in
from pbem.referee.incoming.english.agreement import agrees_as_whole_reply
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
    orders_meant,
    sure_orders,
)
from pbem.referee.incoming.peeling import Part, as_agreement_and_change
from pbem.referee.incoming.received import Writing
from pbem.referee.incoming.sentences import parts_of_sentence, runs_on_from_an_absence
from pbem.referee.incoming.words import MESSAGE, YES, statements, whole
from pbem.store.records import Purpose

_SURELY = 0.8
_PLAINLY_ASKS = re.compile(
    r"(?i)^(?:just |please |can you )*(?:auto ?(?:pilot|play)(?! is| was)|play for me|finish the game)|put me on auto"
    r"|^(?:can|could|let|have) the computer .* from now on"
)
_WONDERS = re.compile(r"(?i)\b(?:if|when|what|how|why|does|is there|turns?|rounds?)\b")
"""With one of these he may only ask about autopilot, or want less than it gives."""
_THE_REST_STANDS = "(?:(?:the )?rest|everything else|all else) stands(?: as (?:written|is))?"
_DO_THAT = re.compile(r"(?:please |just |so |let['’]?s )*(?:do|play) (?:it|that)(?: now| please)?[.!]*", re.IGNORECASE)
_AROUND_A_YES = frozenset(tokens(", to the on for with please of course that is what I meant"))
_CHEER = re.compile(r"(?:yes|yeah)!+", re.IGNORECASE)
_ORDERS_FOLLOW = re.compile(r"\b(?:here (?:are|is|goes)|here's|as follows|below)\b|:$", re.IGNORECASE)
_EVERYDAY_VERB = re.compile(
    r"(?:say|tell|new|forget(?! the | everything| all that)|watch|begin|join|accept|decline)\b", re.IGNORECASE
)


def parts_of_mail(exchange: Exchange, writing: Writing) -> list[Part]:
    found = [
        part
        for at, (text, quoted) in enumerate(_with_whole_messages(exchange, writing))
        for part in _answering(exchange, text, quoted or (() if at else guess_refused_by(exchange, text)))
    ]
    said = [part for part in found if not is_signature(exchange, part.text)]
    if len(said) == 1 and _agrees(exchange, said[0].text) and not answers_question(exchange, said[0].text):
        return [Part(said[0].typed, "yes")]
    if (tournament := called_to(exchange)) and not any(part.contrast for part in found):
        return [part._replace(text=f"enter {tournament}") if whole(YES, part.text) else part for part in found]
    return found


def _agrees(exchange: Exchange, whole_reply: str) -> bool:
    answers_a_report = exchange.playing and exchange.answered and exchange.answered.purpose is Purpose.REPORT
    return agrees_as_whole_reply(whole_reply) or bool(answers_a_report and whole("(?:i )?accept", whole_reply))


def _with_whole_messages(exchange: Exchange, writing: Writing) -> list[tuple[str, tuple[str, ...]]]:
    """Each statement, with any lines of ours that it stands beneath.

    A message runs on to the end of its paragraph, but never over anything that may be an order.
    """
    found: list[tuple[str, tuple[str, ...]]] = []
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
    if is_exact(exchange, statement) and not runs_on_from_an_absence(statement):
        return [Part(statement, statement)]
    if " / " in statement and all(is_exact(exchange, text) for text in statement.split(" / ")):
        return [Part(text, text) for text in statement.split(" / ")]
    if _asks_for_a_stand_in(exchange, statement):
        is_asked = gist_of(statement).chance(Aim.AUTO, Aim.AWAY) >= _SURELY or _PLAINLY_ASKS.search(statement)
        is_sure = is_asked and not (_WONDERS.search(statement) or has_a_term(statement))
        return [Part(statement, "autopilot", is_guess=not is_sure)]
    found: list[Part] = []
    for sentence in sentences(statement):
        is_a_yes = _repeats_our_guess(exchange, sentence)
        found += [Part(sentence, "yes")] if is_a_yes else parts_of_sentence(exchange, sentence)
    found = [_unless_it_takes_the_rest(part) for part in found] if found[1:] else found
    if len(found) == 2 and not command_in(found[1].text):
        found = as_agreement_and_change(exchange, found[0].typed, found[1].typed) or found
    if any(part.text.startswith("away ") for part in found):
        found = [part for part in found if not only_asks_us_to_wait(part.typed)]
    if any(part.text.startswith("away until") and not part.is_guess for part in found):
        found = [part for part in found if not part.text.startswith("away for")]  # The date is the more exact.
    if len(found) > 1:
        # In "Good game. Say hello to Bob." there is no message to publish.
        found = [_without_its_verb(exchange, part) if _is_everyday(exchange, part) else part for part in found]
    found = [_unless_about_his_own(exchange, part, found[:at]) for at, part in enumerate(found)]
    found = [part._replace(text="") if found[1:] and whole("right(?: then)?", part.typed) else part for part in found]
    found = [_unless_he_has_none(exchange, _if_he_has_a_draft(exchange, part)) for part in found]
    cheers = len(found) > 1 and _CHEER.fullmatch(found[0].typed)
    answers_himself = len(found) > 2 and found[0].typed.endswith("?") and found[1].typed.lower().startswith("yes")
    only_cheers = cheers and all(is_mere_talk(exchange, part.text) for part in found[1:])
    if answers_himself or only_cheers or _ORDERS_FOLLOW.search(statement):
        found = [part._replace(text="") if whole(YES, part.typed) else part for part in found]
    return [part._replace(in_prose=True) for part in found]


def _asks_for_a_stand_in(exchange: Exchange, statement: str) -> bool:
    """Unless the game has an order of its own for that. A holiday beside it only says why, and holds up no turn."""
    if not (exchange.playing and wants_a_stand_in(statement)) or re.search(r"(?i)\b(?:but|except)\b", statement):
        return False  # The computer can't be given conditions.
    return not any(names_his_own(exchange, each) or sure_orders(exchange, each) for each in sentences(statement))


def _unless_it_takes_the_rest(part: Part) -> Part:
    """After a change, "The rest stands" is more likely said of the suggestion than of his army."""
    return Part(part.typed, "ok", is_doubtful=True) if whole(_THE_REST_STANDS, part.typed) else part


def _if_he_has_a_draft(exchange: Exchange, part: Part) -> Part:
    """After a change to it, "Go" plays it."""
    has_one = exchange.playing and exchange.in_play()[1] in exchange.game().drafts
    return part._replace(text="ok") if has_one and whole("(?:now |then )?go(?: now)?", part.text) else part


def _unless_he_has_none(exchange: Exchange, part: Part) -> Part:
    """One who has no standing orders to forget can only mean those that are suggested."""
    if part.text != "forget all" or not (exchange.playing and any(line.standing for line in exchange.offer)):
        return part
    match, seat = exchange.in_play()
    return part if match.places[seat].standing else part._replace(text="without the standing orders")


def _unless_about_his_own(exchange: Exchange, part: Part, earlier: list[Part]) -> Part:
    """After an order of his own, "Do that" is no agreement with ours."""
    if not (exchange.playing and _DO_THAT.fullmatch(part.typed)):
        return part
    match, seat = exchange.in_play()
    is_his_own = any(not is_harmless(exchange, other) or match.trial(seat).units(other.text) for other in earlier)
    return part._replace(text="") if is_his_own else part


def _repeats_our_guess(exchange: Exchange, statement: str) -> bool:
    """As "Yes, Deiphobus" does."""
    words = [word for word in tokens(statement) if word not in _AROUND_A_YES]
    if not (exchange.playing and words[1:] and whole(YES, words[0])):
        return False
    match, seat = exchange.in_play()
    guessed = {word for fault in match.draft(seat).unread for line in fault.guess for word in tokens(line.text)}
    return guessed.issuperset(words[1:])


def _is_everyday(exchange: Exchange, part: Part) -> bool:
    if exchange.invitation or club_request_in(exchange, part.typed):
        return False
    if exchange.playing and part.text.lower().startswith("forget") and _is_order(exchange, part.text):
        return False
    return bool(_EVERYDAY_VERB.match(part.text) and command_in(part.text) and not forgetting(exchange, part.typed))


def _without_its_verb(exchange: Exchange, part: Part) -> Part:
    """Talk, unless an order follows it, as in "Say Ajax attacks Hector"."""
    rest = part.text.partition(" ")[2]
    may_order = exchange.playing and names_his_own(exchange, rest) and _is_order(exchange, rest)
    return part._replace(text=rest, is_doubtful=True) if may_order else part._replace(text="")


def _is_order(exchange: Exchange, text: str) -> bool:
    try:
        return bool(orders_meant(exchange, text))
    except OrderError:
        return True


def _parts_of_line(exchange: Exchange, line: str) -> Iterator[Part]:
    return (part for text in statements([line]) for part in parts(exchange, text))


def is_talk(exchange: Exchange, line: str) -> bool:
    return all(is_mere_talk(exchange, part.text) for part in _parts_of_line(exchange, line))


def is_harmless(exchange: Exchange, part: Part) -> bool:
    """Whether it only asks to see something, or is only talk."""
    command = command_in(part.text)
    return command.harmless if command else is_mere_talk(exchange, part.text)

"""The question at which a turn has stopped, and how a reply to it is read."""

import re
from string import ascii_lowercase

from pbem.engine import Choice, Flaw, OrderError, Question
from pbem.kit.names import fold
from pbem.referee.games.match import Match
from pbem.store.records import Suspension


def asked(match: Match, seat: str | None) -> Question | None:
    question = match.game.suspension and match.game.suspension.question
    return question if question and question.seat == seat else None


def number(suspension: Suspension) -> int:
    return len(suspension.replies) + 1


def lettered(question: Question) -> dict[str, Choice]:
    return {ascii_lowercase[at % 26] * (at // 26 + 1): choice for at, choice in enumerate(question.choices)}


def read_reply(suspension: Suspension, question: Question, text: str) -> tuple[Choice, bool] | None:
    """The choice that a line makes, by letter or by name, and whether it is for always."""
    plain, always = re.subn(r"[ ,]+always$", "", re.sub(r"[ ,]+(please|thanks)$", "", text.casefold().strip(" .!")))
    choices = lettered(question)
    if found := re.fullmatch(r"(?:q?([0-9]{1,4}))? ?\(?(([a-z])\3*)(?:\).*)?", plain):
        if found[1] and int(found[1]) != number(suspension):
            raise OrderError(f"The open question is number {number(suspension)}.", "Reply with a letter alone.")
        if found[2] not in choices:
            raise OrderError(f'There is no choice "{found[2]}".', f"Reply with a letter from a to {[*choices][-1]}.")
        return choices[found[2]], bool(always)
    named = [choice for choice in question.choices if fold(plain) in (fold(choice.id), fold(choice.text))]
    named = named or [choice for choice in question.choices if fold(plain) == fold(choice.text.partition(" ")[0])]
    # "Yes" to "Deflect the blow?" must not take a default that lets the blow fall.
    if len(named) > 1 or (not named and plain == "yes" and suspension.fallback != question.choices[0].id):
        raise OrderError("That could mean more than one choice.", "Reply with its letter.", Flaw.AMBIGUOUS)
    return (named[0], bool(always)) if named and plain else None


def answer(suspension: Suspension, choice: str) -> None:
    suspension.replies[suspension.question_id] = choice
    suspension.question = None


def silence(suspension: Suspension, seat: str) -> None:
    """His orders, standing orders and the defaults answer for him until the turn ends."""
    suspension.silent += (seat,)
    suspension.question = None

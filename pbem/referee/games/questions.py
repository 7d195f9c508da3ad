"""The question at which a turn has stopped, and how a reply to it is read."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from string import ascii_lowercase

from pbem.engine import Choice, Flaw, Line, OrderError, Question
from pbem.engine.orders import texts
from pbem.kit.english import Small
from pbem.kit.names import fold
from pbem.kit.spotting import Lexicon
from pbem.referee.games.match import Match
from pbem.referee.games.trial import Trial
from pbem.store.records import Suspension

_SYNONYMS = {
    "attack": "attack, hit, strike, fight, counter, counterattack, retaliate, swing, kill, finish, shoot",
    "go on": "go on, go ahead, carry on, keep going, continue, proceed, press on, do it, do so, go for it, resume",
    "stop": "stop, enough, halt, cease, break off, leave it",
    "hold": "hold, stay, stand, remain, ground, stay put, stand firm, stand fast",
    "retreat": "retreat, withdraw, fall back, pull back, run, back off, give ground",
    "advance": "advance, pursue, follow, follow up, chase",
    "accept": "accept, take, suffer",
    "use": "use, play, spend",
}
_LOOSE_IDEAS = {"attack", "go on", "stop", "use"}
"""They can answer any question of yes or no, even one that doesn't use them."""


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
    named = [choice for choice in question.choices if fold(plain) in map(fold, _names(choice))]
    named = named or [choice for choice in question.choices if fold(plain) == fold(choice.text.partition(" ")[0])]
    # "Yes" to "Deflect the blow?" must not take a default that lets the blow fall.
    if len(named) > 1 or (not named and plain == "yes" and suspension.fallback != question.choices[0].id):
        raise OrderError("That could mean more than one choice.", "Reply with its letter.", Flaw.AMBIGUOUS)
    return (named[0], bool(always)) if named and plain else None


def _names(choice: Choice) -> tuple[str, ...]:
    """What is said of it in brackets need not be typed."""
    return choice.id, choice.text, choice.text.partition(" (")[0]


def made_standing(question: Question, trial: Trial, standing: Sequence[Line]) -> Choice | None:
    """The one choice whose own standing order is among these."""
    made = []
    for choice in question.choices:
        with suppress(OrderError):
            if choice.always and (own := set(texts(trial.read(choice.always)))) and own <= set(texts(standing)):
                made.append(choice)
    return made[0] if len(made) == 1 else None


def named_by(question: Question, text: str) -> tuple[Choice, bool] | None:
    """The choice that a sentence makes in the question's own words, or in others like them: "strike back", "go on"."""
    said = _ideas(text)
    ideas = {choice: _ideas(choice.text) for choice in question.choices}
    always, denied = Small.ALWAYS in said, Small.NOT in said
    topic = said - {Small.ALWAYS, Small.NOT, Small.COMMA, Small.AND, Small.HIM, Small.HE, Small.WITH}
    if not topic or not topic <= _ideas(question.text).union(*ideas.values(), _LOOSE_IDEAS):
        return None
    by_id = {choice.id: choice for choice in question.choices}
    shared = {choice: len(topic & its) for choice, its in ideas.items() if denied == (Small.NOT in its)}
    best = [choice for choice, count in shared.items() if count == max(shared.values()) > 0]
    if len(best) == 1 and not (denied and "no" in by_id):
        return best[0], always
    if len(best) > 1 and not denied:
        raise OrderError("That could mean more than one choice.", "Reply with its letter.", Flaw.AMBIGUOUS)
    is_yes_or_no = by_id.keys() == {"yes", "no"}
    if denied and "no" in by_id and "stop" not in topic and not topic & ideas[by_id["no"]]:
        return by_id["no"], always
    if is_yes_or_no and not denied and topic <= _LOOSE_IDEAS:
        return by_id["no" if "stop" in topic else "yes"], always
    return None


def _ideas(text: str) -> set[str]:
    return {spot.value or (spot.typed if spot.kind == Small.UNKNOWN else spot.kind) for spot in _lexicon().spot(text)}


@cache
def _lexicon() -> Lexicon:
    lexicon = Lexicon()
    for idea, verbs in _SYNONYMS.items():
        lexicon.add_verbs("idea", idea, verbs)
    lexicon.add(Small.FILLER, "", "you, your, may, is, are, he, him, us, get, one more, another, once more, back")
    return lexicon


def answer(suspension: Suspension, choice: str) -> None:
    suspension.replies[suspension.question_id] = choice
    suspension.question = None


def silence(suspension: Suspension, seat: str) -> None:
    """His orders, standing orders and the defaults answer for him until the turn ends."""
    suspension.silent += (seat,)
    suspension.question = None

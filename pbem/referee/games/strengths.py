"""How well the computer plays a seat, and its orders at a strength that takes time."""

from collections.abc import Callable, Sequence
from functools import partial

from pbem.engine import CARETAKER, COMPUTER, Line, Spec
from pbem.kit.text import listed
from pbem.referee.games.desk import WrongCall
from pbem.referee.games.match import Match
from pbem.referee.games.trial import Trial


def strength_named(spec: Spec, text: str) -> str | None:
    """None if the text is meant for a person's address."""
    word = text.strip().lower()
    if word in spec.strengths:
        return word
    if word.isalpha():
        choices = listed(spec.strengths, "or")
        raise WrongCall(f'"{text}" is no mail address. Give one like ann@example.org, or {choices}.')
    return None


def style_for(match: Match, seat: str) -> str:
    """In which a seat is played when nobody writes its orders."""
    place = match.places[seat]
    if place.person is None and place.strength in match.ruleset.spec.strengths:
        return place.strength
    return CARETAKER if place.autopilot else COMPUTER


def is_slow(spec: Spec, style: str) -> bool:
    return style in spec.strengths[spec.strengths.index(COMPUTER) + 1 :]


def orders_of(match: Match, seat: str, style: str) -> tuple[Line, ...]:
    """A whole turn's. In a tick, a slow style may raise MustThink."""
    trial = match.trial(seat)
    if not is_slow(match.ruleset.spec, style):
        return trial.suggest(style=style)
    lines = thought(match, seat, style, partial(_texts, trial, style))
    return tuple(line for text in lines for line in trial.read(text))


def thought(match: Match, seat: str, about: str, think: Callable[[], Sequence[str]]) -> Sequence[str]:
    """Outside a tick there is nobody to keep waiting but the moderator who asked."""
    game, thoughts = match.game, match.desk.thoughts
    if thoughts is None:
        return think()
    key = (game.setup, game.turn, len(game.chains), match.head.position, seat, match.places[seat].standing, about)
    return thoughts.recall(game.name, repr(key), think)


def _texts(trial: Trial, style: str) -> list[str]:
    return [line.text for line in trial.suggest(style=style)]

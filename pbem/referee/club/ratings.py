"""Ratings, by the Plackett-Luce model of the openskill library. They are worked out afresh from the results."""

from collections import defaultdict

from openskill.models import PlackettLuce, PlackettLuceRating

from pbem.store.club import Fate, Result

_START = 1500
_SCALE = 40
"""Points of rating for one of the model's skill, which starts at 25."""
_PLACES = {Fate.WON: 0, Fate.DRAWN: 1, Fate.LOST: 2}


class Ratings:
    def __init__(self) -> None:
        self._model = PlackettLuce()
        self._skills: dict[int | None, PlackettLuceRating] = {}

    def of(self, person: int) -> int | None:
        skill = self._skills.get(person)
        return round(_START + _SCALE * (skill.mu - self._model.mu)) if skill else None

    def add(self, result: Result) -> None:
        """A rated result, later than all before it."""
        sides, places = defaultdict[str, list[int | None]](list), dict[str, float]()
        for finish in result.finishes:
            sides[finish.side].append(finish.person)
            places[finish.side] = min(_PLACES[finish.fate], places.get(finish.side, _PLACES[Fate.LOST]))
        teams = [[self._skills.get(person) or self._model.rating() for person in side] for side in sides.values()]
        for side, team in zip(sides.values(), self._model.rate(teams, ranks=list(places.values())), strict=True):
            self._skills.update(zip(side, team, strict=True))

"""The desk during one transaction, with the games that lie open on it."""

from pbem.referee.games.desk import Desk
from pbem.referee.games.match import Match
from pbem.store.records import Game


class Sitting(Desk):
    """`play.saving` begins one, and at its end saves every game in `matches`."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.store, desk.house, desk.now, desk.thoughts)
        self.matches: dict[str, Match] = {}

    def open(self, name: str) -> Match:
        """The game, to be changed and saved. Opening it twice gives the same one."""
        name = name.lower()
        if name not in self.matches or self.matches[name].discarded:
            self.matches[name] = Match.read(self, name)
        return self.matches[name]

    def add(self, game: Game) -> Match:
        self.store.games.put(game)
        return self.open(game.name)

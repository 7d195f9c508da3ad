"""Asks the computer for its orders on a small position, fought on the game's own Combat Results Table."""

from random import Random

from pbem_trojan_war.rules.checking.plan import Plan
from tests.trojan_war.field import GREEK_RESERVES, GREEKS, Game, ruleset


def position(heroes=None, scenario=1, side=GREEKS, turn=2, **hands):
    return Game(heroes, side=side, turn=turn, rules=ruleset(scenario, ("combat",)), **hands)


def reserves(row, count, first_column=2):
    return "; ".join(f"{id} {column:02d}{row:02d}" for column, id in enumerate(GREEK_RESERVES[:count], first_column))


class Advice:
    """The suggested lines, which must be legal, and the position once they have been carried out up to combat."""

    def __init__(self, game, typed="", style="computer"):
        rules, view = game.rules, game.view
        standing = game.standing[view.side]
        self.lines = list(rules.suggest(view, rules.parse(view, game.read(typed), standing), style, Random(1)))
        self.orders = "; ".join([typed, *self.lines])
        self.after = Plan(view, rules.parse(view, game.read(self.orders), standing))
        assert not self.after.faults

    def has(self, start):
        return any(line.startswith(start) for line in self.lines)

    def hex(self, id):
        return self.after.heroes[id].hex

    def between(self, one, other):
        return self.after.board.distance(self.hex(one), self.hex(other))

"""Small positions on the real board, played through typed orders with scripted dice."""

from functools import cache
from random import Random

from msgspec.structs import replace

from pbem.engine import COMPUTER
from pbem.engine.orders import Sheet
from pbem.engine.turn import load, play_turn, save
from pbem.kit.setups import make_setup
from pbem.testing import scripted_table
from pbem_salamis import Salamis
from pbem_salamis.rules.events import Battle
from pbem_salamis.rules.forces import Force

SEATS = tuple(seat.id for seat in Salamis.spec.seats)

# The yellow dice of a battle: fireball, ram and counter-ram.
RAMS = (2, 1)
IS_RAMMED = (2, 2, 1)
BOARDS = (2, 2, 2)
BURNS_AND_BOARDS = (1, 2, 2)
# The throws of one duel, the Greek's first.
KILLS, WOUNDS, CAPTURES = (6, 1), (6, 3), (6, 5)
IS_KILLED, IS_WOUNDED, IS_CAPTURED = (1, 6), (3, 6), (5, 6)


@cache
def salamis(seats=SEATS, **options):
    return Salamis(make_setup(Salamis.spec, seats, options))


class Game:
    """Only Sparta is at sea unless `ships` says otherwise. `men` gives the crews that are not whole."""

    def __init__(self, ships=None, *, persians=None, men=None, roll=10, **options):
        self.rules = salamis(**options)
        state = self.rules.start(scripted_table(then=roll))
        position, scenario = state.position, self.rules.scenario
        greeks = ships or {ship: position.greeks[ship] for ship in Force.SPARTA.ships}
        movers = [force for force in Force if set(force.ships) & set(greeks)]
        position = replace(
            position,
            greeks=greeks,
            persians=persians or position.persians,
            crews={id: position.crews[id] for id in map(scenario.crew_id, greeks)} | (men or {}),
            rolls=dict.fromkeys(movers[:1] if options.get("pace") == "strict" else movers, roll),
        )
        self.state = replace(state, position=position)
        self.table = scripted_table()

    @property
    def position(self):
        return self.state.position

    @property
    def status(self):
        return self.rules.status(self.state)

    @property
    def board(self):
        return self.position.boards[Force.SPARTA]

    @property
    def battle(self):
        (battle,) = self.events(Battle)
        return battle

    def view(self, seat="sparta"):
        return self.rules.view(self.state, seat)

    def events(self, kind, seat="sparta"):
        return [event for event in self.table.seen_by(seat) if isinstance(event, kind)]

    def read(self, text):
        return [line.text for line in self.rules.read(self.view(), text)]

    def preview(self, *lines, standing=()):
        return self.rules.preview(self.view(), self.rules.parse(self.view(), lines, standing))

    def suggest(self, *lines, seat="sparta", standing=()):
        view = self.view(seat)
        return self.rules.suggest(view, self.rules.parse(view, lines, standing), COMPUTER, Random(0))

    def page(self, seat="sparta"):
        return self.rules.present(self.view(seat), self.table.seen_by(seat))

    def play(self, orders, *dice, standing=(), next_roll=10):
        """`orders` are Sparta's, parted by semicolons, or a dict of those of several seats. Every die must be used."""
        orders = orders if isinstance(orders, dict) else {"sparta": orders}
        sheets = {seat: Sheet(tuple(filter(None, text.split(";"))), standing) for seat, text in orders.items()}
        self.table = scripted_table(*dice, then=next_roll)
        self.state = load(self.rules, play_turn(self.rules, save(self.state), sheets, self.table))
        assert len([roll for roll in self.table.rolls if not roll.label.startswith("move")]) == len(dice)
        return self

    def play_ahead(self, *dice, **rest):
        """The round as the host plays it for a captain who ordered ahead."""
        assert self.status.delegated == ("sparta",)
        return self.play(";".join(self.suggest()), *dice, **rest)

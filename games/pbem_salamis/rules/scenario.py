"""All that is fixed when a game is set up: the board, the forces and the options."""

from enum import StrEnum

import msgspec

from pbem.engine import Option, Setup
from pbem_salamis.rules.chart import Chart
from pbem_salamis.rules.chart_file import read_chart
from pbem_salamis.rules.forces import FORCE_OF, PERSIAN_SHIPS, PERSIANS_PER_FORCE, Force
from pbem_salamis.rules.soldiers import WHITE, Die


class Crews(StrEnum):
    SHIP = "ship"
    FRESH = "fresh"
    LITERAL = "literal"


class Pace(StrEnum):
    ROUND = "round"
    STRICT = "strict"


OPTIONS = (
    Option(
        "crews",
        tuple(crews.value for crews in Crews),
        "Nine men to each ship, nine fresh men for every battle, or nine to a whole force.",
    ),
    Option("white_die", tuple(WHITE), "The die of Greek slingers and Persian archers."),
    Option("recovery", ("off", "on"), "Whether Greeks wounded in a battle return to duty when it is won."),
    Option("pace", tuple(pace.value for pace in Pace), "All captains write at once, or strictly in turn."),
)


class Scenario(msgspec.Struct, frozen=True):
    chart: Chart
    forces: tuple[Force, ...]
    crews: Crews
    white: Die
    recovery: bool
    pace: Pace

    @classmethod
    def of(cls, setup: Setup) -> "Scenario":
        return cls(
            read_chart(setup.files["board"]),
            tuple(force for force in Force if force in setup.seats),
            Crews(setup.options["crews"]),
            WHITE[setup.options["white_die"]],
            setup.options["recovery"] == "on",
            Pace(setup.options["pace"]),
        )

    @property
    def greeks(self) -> tuple[str, ...]:
        return tuple(ship for force in self.forces for ship in force.ships)

    @property
    def persians(self) -> tuple[str, ...]:
        """The short game sends away eight for each force that stays home."""
        absent = PERSIANS_PER_FORCE * (len(Force) - len(self.forces))
        gone = [ship for ship in reversed(PERSIAN_SHIPS) if ship != self.chart.guard][:absent]
        return tuple(ship for ship in PERSIAN_SHIPS if ship not in gone)

    def crew_id(self, ship: str) -> str:
        """Whose crew fights for this ship: its own, or its force's."""
        return FORCE_OF[ship].value if self.crews is Crews.LITERAL else ship

"""What a ruleset says about itself, and the choices with which one game of it is set up."""

from pathlib import Path

import msgspec

from pbem.engine.table import Event

COMPUTER = "computer"
CARETAKER = "caretaker"
"""The computer standing in for a player who missed a deadline: it spends nothing that can't be had again."""
RANDOM = "random"


class SetupError(Exception):
    """The seats, options or data files can't make a game. The message says what to change."""


class Seat(msgspec.Struct, frozen=True):
    id: str
    title: str
    side: str


class Option(msgspec.Struct, frozen=True):
    name: str
    values: tuple[str, ...]
    """The first is the default."""
    help: str


class DataFile(msgspec.Struct, frozen=True):
    name: str
    default: Path
    help: str


class Form(msgspec.Struct, frozen=True):
    """One row of the table of orders."""

    usage: str
    help: str
    examples: tuple[str, ...]
    standing: bool = False


class Erratum(msgspec.Struct, frozen=True):
    """One change of rules. Games of earlier editions are played without it."""

    name: str
    edition: int
    """The `version` that brought it."""
    text: str
    """One sentence for players."""


class Spec(msgspec.Struct, frozen=True, kw_only=True):
    title: str
    version: int
    """The latest edition. It is raised whenever the same orders and dice could give another result."""
    credit: str
    seats: tuple[Seat, ...]
    fewest_seats: int
    sides: tuple[str, ...]
    """All who can win, whether or not they have a seat."""
    forms: tuple[Form, ...]
    events: tuple[type[Event], ...]
    options: tuple[Option, ...] = ()
    files: tuple[DataFile, ...] = ()
    styles: tuple[str, ...] = (COMPUTER, CARETAKER, RANDOM)
    strengths: tuple[str, ...] = (COMPUTER,)
    """The styles that a game's maker can give a seat, the weakest first. Those after COMPUTER may think for seconds."""
    errata: tuple[Erratum, ...] = ()
    """With none, only the latest edition can be played."""
    transcripts: Path | None = None
    """A folder of games written out by `pbem.testing.write_transcript`. The host notices changed rules by them."""
    group_mark: str = ""
    """Ends each line that is one unit's share of an order to a group. The host explains it wherever it is shown."""

    def __post_init__(self) -> None:
        if COMPUTER not in self.strengths or not {*self.styles, COMPUTER}.issuperset(self.strengths):
            raise ValueError(f'The strengths must include "{COMPUTER}", and each must be one of the styles.')
        for erratum in self.errata:
            if erratum.edition > self.version:
                raise ValueError(f'The erratum "{erratum.name}" is of edition {erratum.edition}. Raise the version.')

    @property
    def oldest_edition(self) -> int:
        """Of those that can still be played."""
        return min((erratum.edition - 1 for erratum in self.errata), default=self.version)

    def edition_of(self, setup: "Setup") -> int:
        """The game's own edition, or the oldest that these rules can still play."""
        return max(setup.edition, self.oldest_edition)

    def errata_in(self, setup: "Setup") -> tuple[Erratum, ...]:
        """Those in force in the game."""
        return tuple(erratum for erratum in self.errata if erratum.edition <= self.edition_of(setup))

    def seat(self, id: str) -> Seat:
        return next(seat for seat in self.seats if seat.id == id)


class Setup(msgspec.Struct, frozen=True, omit_defaults=True):
    """Stored with each game, so that it keeps the rules, map and tables that it started with."""

    seats: tuple[str, ...]
    options: dict[str, str]
    files: dict[str, str]
    edition: int = 0
    """0 in a game from before there were editions. Ask `Spec.edition_of` for the one that is played."""

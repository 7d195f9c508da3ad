"""Summaries that the archive keeps in its own folder, so that a tick reads no old turn and no other game.

They hold only what the pages show. One that is missing or damaged is made again from the database.
"""

from msgspec import Struct

from pbem.reports.archive.luck import Luck

LEDGER_FILE = "turns.json"
LAYOUT_FILE = "layout.json"
LAYOUT = 2
"""Raise it when old pages would not work with new assets. Every game's pages are then written again."""


class Milestone(Struct, frozen=True):
    """A turn's part in its game's pages. Its lines are kept as markup, so that a long game costs little more."""

    chapter: str
    label: str
    played_again: bool
    replay_version: str
    timeline_entry: str
    key_entry: str
    scores: dict[str, float]
    luck: dict[str, Luck]


class Ledger(Struct):
    layout: int
    open: bool
    """Whether the pages tell the game's secrets."""
    setup: str
    milestones: list[Milestone] = []
    board: str = ""
    """The latest position, as markup."""


class Player(Struct, frozen=True):
    seat: str
    name: str
    remark: str = ""


class Card(Struct, frozen=True):
    """A game, as the index shows it."""

    name: str
    title: str
    created: int
    over: bool
    state: str
    players: list[Player]
    scenario: str = ""

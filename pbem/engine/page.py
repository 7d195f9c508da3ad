"""What a game shows: words and pictures, with nothing in them of mail or HTML."""

from enum import StrEnum

import msgspec


class Stamp(msgspec.Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """An SVG fragment drawn within (0, 0, width, height), placed with its corner at (x, y).

    The raster of a stamp is kept between ticks and found again by its SVG, so terrain is one stamp and each
    counter another, with no position in it. One that will not recur, such as a turn's arrows, sets `once`.
    """

    svg: str
    width: int
    height: int
    x: int = 0
    y: int = 0
    details: str = ""
    """Shown when the stamp is tapped in the archive."""
    once: bool = False


class Picture(msgspec.Struct, frozen=True, omit_defaults=True):
    """Stamps, bottom first, seen through a window at (x, y). A close-up is the board with a smaller window."""

    name: str
    """A file name without its ending. The whole board is "board"."""
    caption: str
    width: int
    height: int
    stamps: tuple[Stamp, ...]
    x: int = 0
    y: int = 0


class Item(msgspec.Struct, frozen=True, omit_defaults=True):
    """A line or paragraph, and the lines indented under it."""

    text: str
    details: tuple[str, ...] = ()


class Section(msgspec.Struct, frozen=True, omit_defaults=True):
    title: str
    items: tuple[Item, ...] = ()
    table: tuple[tuple[str, ...], ...] = ()
    """Rows under the items, headings first. Keep it within 40 characters for phones."""


class Page(msgspec.Struct, frozen=True, omit_defaults=True):
    story: tuple[str, ...] = ()
    """What happened, in five lines or so."""
    brief: tuple[str, ...] = ()
    """What the reader must know before he orders: the score, his roll, his duties."""
    pictures: tuple[Picture, ...] = ()
    sections: tuple[Section, ...] = ()
    """Most urgent first. Those that would make a mail too long are attached to it."""
    log: tuple[Section, ...] = ()
    """Everything that happened, with every die."""
    short: "Page | None" = None
    """The same cut down for a phone, and mailed unless the reader asks for all. It must be enough to play from."""
    headline: str = ""
    """The turn in the archive's timeline, if the story's first line won't do."""
    aftermath: str = "board"
    """The name of the picture on which the replay of these events ends."""


class Frame(msgspec.Struct, frozen=True):
    """One step of the archive's blow-by-blow replay."""

    caption: str
    board: Picture
    focus: tuple[tuple[int, int], ...] = ()
    """The points of the board at which it happens, which a zoomed replay keeps in sight."""


class Query(StrEnum):
    """What a player may ask about the position."""

    WHERE = "where"
    REACH = "reach"
    """Who can attack a piece."""
    ODDS = "odds"
    ALIVE = "alive"

"""What a seat may order, as data. The order page shows it, and knows no game."""

import msgspec

from pbem.engine.page import Stamp


class Spot(msgspec.Struct, frozen=True, array_like=True):
    """A hex or square, named as in orders, and its centre among the stamps."""

    name: str
    x: int
    y: int


class Piece(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str
    """As in orders."""
    spot: str = ""
    """Empty while it is off the board."""
    details: str = ""
    badge: str = ""
    """A few characters to show with its name, such as its factors."""
    own: bool = False
    solid: bool = True
    """False for one that others may stand on, such as an empty chariot."""
    reach: tuple[str, ...] = ()
    """Where a piece that is not the seat's own could move."""
    zones: tuple[tuple[str, ...], ...] = ()
    """The spots that it controls, the strongest zone first."""
    plight: str = ""
    """A word such as "Wounded", for one that its owner must not forget."""


class Action(msgspec.Struct, frozen=True, omit_defaults=True):
    """An order that can be tapped. Any that are compatible by `uses` and `alone` should make a legal turn."""

    label: str
    text: str
    """The line. "{piece}" stands for one of `pieces`, and "{spot}" for one of `spots`."""
    uses: tuple[str, ...]
    """What it uses up, such as "{piece}/move". It replaces an earlier order that uses the same."""
    pieces: tuple[str, ...] = ()
    """Each of these can be given it. With none, it is an order for the whole side."""
    spots: tuple[str, ...] = ()
    """Where it can take the piece."""
    target: str = ""
    """The other piece that it concerns. Unless it has a `menu`, it is given by a tap on that piece."""
    posts: tuple[str, ...] = ()
    """Where the piece must stand for it, best first. The page adds the move, if one is needed."""
    badge: str = ""
    """The odds in a few characters, shown on the target."""
    note: str = ""
    """The odds in full, or a caution."""
    menu: str = ""
    """The heading that it is listed under. Without one it is offered on the board, the earlier action first."""
    needs: str = ""
    """It is offered only if this is in the seat's `hand`. One with the same `label` is the way to play it."""
    alone: bool = False
    """No other piece may end the turn's moves on the same spot."""
    loose: bool = False
    """The piece may stop short of its spot."""
    hedge: str = ""
    """An ending that makes such a line harmless if it can't be obeyed. Suggested lines get it once others change."""
    standing: bool = False


class Choices(msgspec.Struct, frozen=True, omit_defaults=True):
    prompt: str
    """What to do now, in a sentence."""
    stamps: tuple[Stamp, ...]
    """The board as it stands, bottom first."""
    outline: tuple[tuple[int, int], ...]
    """The corners of a spot, about its centre."""
    spots: tuple[Spot, ...]
    pieces: tuple[Piece, ...]
    actions: tuple[Action, ...]
    limits: dict[str, int] = {}
    """What can be used more than once, and how often."""
    rest: str = ""
    """Where every piece moves in a turn, the first word of an order for all that have none. The page counts those."""


def filled(text: str, piece: str = "", spot: str = "") -> str:
    return text.replace("{piece}", piece).replace("{spot}", spot)

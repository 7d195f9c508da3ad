"""What a mail says, as it waits in the outbox. It becomes text, HTML and PNG only when it is sent."""

import msgspec
from msgspec.structs import replace

from pbem.engine import Fault, Page, Picture, Section


class Button(msgspec.Struct, frozen=True):
    """A link that writes a whole reply."""

    label: str
    reply: str


class Letter(msgspec.Struct, kw_only=True, omit_defaults=True):
    """The fields stand in the order in which they are read, except that the page is dealt out among them."""

    subject: str
    """Without the reply code."""
    banner: str = ""
    """Which game this is, and the reader's part in it."""
    title: str
    asked: tuple[Section, ...] = ()
    """What the reader asked to see, such as the help."""
    notices: tuple[str, ...] = ()
    """Paragraphs that come before the game: a welcome, the answer to a command, a word from the moderator."""
    call: str = ""
    """What the reader must do. It follows the page's story, and the deadline and the page's brief follow it."""
    if_missed: str = ""
    """What happens at the deadline, which is shown only when this is set."""
    faults: tuple[Fault, ...] = ()
    allies: Section | None = None
    """What his allies mean to do in this turn."""
    warnings: tuple[str, ...] = ()
    """Of his draft. Like the figures, they are out of date once the turn is played."""
    figures: tuple[Picture, ...] = ()
    """Pictures of his draft, or of what he asked about."""
    offer: Section | None = None
    """The orders that "ok" plays, or the choices of a question. Each item stands alone on its line."""
    legend: str = ""
    """Explains a mark in those orders."""
    added: Section | None = None
    """The rest of those orders, where he wrote some and the computer the others."""
    buttons: tuple[Button, ...] = ()
    talk: tuple[str, ...] = ()
    """What other players said."""
    echo: tuple[Section, ...] = ()
    """What was taken from the reader's mail and what was ignored. It follows the page's pictures."""
    page: Page = Page()
    is_short: bool = False
    """The page is in its short form."""
    sections: tuple[Section, ...] = ()
    """Between the page's sections and its log: standing orders, and orders as played."""
    small_print: tuple[str, ...] = ()
    order_page: bool = False
    """The reader has asked for the order page as a file."""
    turn: int | None = None
    """The turn whose archive page this mail links to."""
    windows: tuple[int, ...] = ()
    """Only while it is stored: which of the page's pictures have the same stamps as the first."""


def packed(letter: Letter) -> Letter:
    """Each close-up holds all the stamps of the board, and they would be most of what is stored."""
    pictures = list(letter.page.pictures)
    windows = tuple(at for at in range(1, len(pictures)) if pictures[at].stamps == pictures[0].stamps)
    for at in windows:
        pictures[at] = replace(pictures[at], stamps=())
    return replace(letter, page=replace(letter.page, pictures=tuple(pictures)), windows=windows)


def unpacked(letter: Letter) -> Letter:
    pictures = list(letter.page.pictures)
    for at in letter.windows:
        pictures[at] = replace(pictures[at], stamps=pictures[0].stamps)
    return replace(letter, page=replace(letter.page, pictures=tuple(pictures)), windows=())

"""Where things are in the archive, relative to its root. A tick imports this without any rendering."""

from collections.abc import Iterable
from urllib.parse import quote

DICE_FILE = "dice.json"
DICE_PAGE = "dice.html"
RECORD_FILE = "record.json"
ORDERS_FILE = "orders.html"
CLUB_PAGE = "club/index.html"
CATALOGUE_FILE = "games.json"


def game_path(game: str) -> str:
    return f"games/{game}"


def turn_file(number: int, ending: str = "html") -> str:
    return f"turn-{number}.{ending}"


def turn_path(game: str, number: int) -> str:
    return f"{game_path(game)}/{turn_file(number)}"


def dice_path(game: str, commitments: Iterable[bytes]) -> str:
    """A fragment is not sent to the server, so the page checks itself against what the mail says."""
    return f"{game_path(game)}/{DICE_PAGE}#{'-'.join(commitment.hex() for commitment in commitments)}"


def reply_link(address: str, subject: str) -> str:
    """Opens a new mail. Such a mail answers none, so the subject must hold the reply code."""
    return f"mailto:{quote(address, safe='@')}?subject={quote(subject, safe='')}"

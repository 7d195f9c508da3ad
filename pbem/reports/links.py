"""Where things are in the archive, relative to its root. A tick imports this without any rendering."""

from urllib.parse import quote

DICE_FILE = "dice.json"
ORDERS_FILE = "orders.html"
CLUB_PAGE = "club/index.html"
CATALOGUE_FILE = "games.json"


def game_path(game: str) -> str:
    return f"games/{game}"


def turn_file(number: int, ending: str = "html") -> str:
    return f"turn-{number}.{ending}"


def turn_path(game: str, number: int) -> str:
    return f"{game_path(game)}/{turn_file(number)}"


def reply_link(address: str, subject: str) -> str:
    """Opens a new mail. Such a mail answers none, so the subject must hold the reply code."""
    return f"mailto:{quote(address, safe='@')}?subject={quote(subject, safe='')}"

"""Writes the page. It is the same for the archive and for a mail, except for where its pictures are."""

import base64
import hashlib
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from urllib.parse import quote

import msgspec
from msgspec.structs import replace

from pbem.engine import Choices, Picture, Spec, Stamp
from pbem.reports.order_page.ticket import packed
from pbem.reports.templating import TEMPLATES, Templates
from pbem.reports.vector import picture_file
from pbem.store.records import Game

Image = tuple[str, int, int, int, int]
"""An address, and then x, y, width and height."""
Images = Callable[[Sequence[Stamp]], list[Image]]

_QUICKEST = 1
"""Of zlib's levels."""
_SCRIPTS = (
    *("dom", "ticket", "storage", "mail", "catalogue", "plan", "selection"),
    *("board", "marks", "panels", "page", "start"),
)


def order_page(
    templates: Templates, game: Game, spec: Spec, choices: Mapping[str, Choices], images: Images, ticket: str = ""
) -> str:
    """`choices` is by seat. Only a page that is mailed to its player may hold his `ticket`."""
    seats = {
        seat: {"title": spec.seat(seat).title, "stamps": images(listed.stamps), "choices": replace(listed, stamps=())}
        for seat, listed in choices.items()
    }
    label = "The game is over" if game.outcome else game.status.label
    closed = "" if seats else _why_closed(game)
    position = {"game": game.name, "label": label, "serial": game.serial, "closed": closed, "seats": seats}
    data = packed(msgspec.json.encode({**position, "mark": spec.group_mark, "ticket": ticket}), _QUICKEST)
    return templates.render("orders/page.html", game=game.name, label=label, position=data, **_assets())


def embedded(stamps: Sequence[Stamp]) -> list[Image]:
    """The whole board as one image that needs no other file."""
    width, height = max(stamp.x + stamp.width for stamp in stamps), max(stamp.y + stamp.height for stamp in stamps)
    bare = tuple(replace(stamp, details="") for stamp in stamps)
    file = _quoted(picture_file(Picture("board", "", width, height, bare)).decode())
    return [(f"data:image/svg+xml,{file}", 0, 0, width, height)]


def _quoted(svg: str) -> str:
    """As `quote` would give it, which is slow over a long text with few kinds of character to escape."""
    for character in ("%", *set(svg) - {"%"}):
        if (escaped := quote(character, safe=" =:/,<>()")) != character:
            svg = svg.replace(character, escaped)
    return svg


def _why_closed(game: Game) -> str:
    if game.outcome:
        return f"The game is over. {game.outcome.text}"
    return (
        "The turn has stopped for a question, which is answered by mail."
        if game.suspension
        else "No player is awaited."
    )


@cache
def _assets() -> dict[str, str]:
    """They stand in the page itself, so that it works as one file. No other script is allowed to run."""
    folder = TEMPLATES / "orders"
    script = "\n".join((folder / f"{name}.js").read_text("utf-8") for name in _SCRIPTS)
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return {"script": script, "script_hash": f"sha256-{digest}", "style": (folder / "style.css").read_text("utf-8")}

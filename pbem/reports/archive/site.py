"""The archive's folder: its pages, and the assets that all games share."""

import time
from pathlib import Path
from urllib.parse import quote

from msgspec import Struct

from pbem.engine import Picture, Stamp
from pbem.kit.svg import document
from pbem.reports.boards import fingerprint, in_view
from pbem.reports.files import write
from pbem.reports.links import turn_file
from pbem.reports.templating import TEMPLATES, Templates


class Placed(Struct, frozen=True, array_like=True):
    """A stamp as a page shows it: an image, with an address relative to a game's folder."""

    href: str
    x: int
    y: int
    width: int
    height: int
    details: str


class Site:
    def __init__(self, folder: Path, cache: Path) -> None:
        self.folder = folder
        self._templates = Templates(cache)
        self._written: set[str] = set()

    def render(self, template: str, **values: object) -> str:
        return self._templates.render(f"archive/{template}", turn_file=turn_file, day=_day, **values)

    def write_assets(self) -> None:
        for asset in (TEMPLATES / "archive" / "assets").iterdir():
            write(self.folder / "assets" / asset.name, asset.read_bytes())

    def board(self, picture: Picture) -> list[Placed]:
        return [self.place(stamp) for stamp in in_view(picture)]

    def place(self, stamp: Stamp) -> Placed:
        """A stamp that recurs is one file for all turns and games, so a page is small and needs no rasterising."""
        if stamp.once:
            href = "data:image/svg+xml," + quote(_file(stamp), safe=" =:/,<>()")
        else:
            name = f"stamps/{fingerprint(stamp)}.svg"
            if name not in self._written:
                write(self.folder / name, _file(stamp))
                self._written.add(name)
            href = f"../../{name}"
        return Placed(href, stamp.x, stamp.y, stamp.width, stamp.height, stamp.details)


def _file(stamp: Stamp) -> str:
    return document(stamp.svg, stamp.width, stamp.height)


def _day(seconds: int) -> str:
    return time.strftime("%d %b %Y", time.gmtime(seconds)).lstrip("0")

"""The archive's folder: its pages, and the assets that all games share."""

import time
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from msgspec import Struct

from pbem.engine import Picture, Stamp
from pbem.kit.svg import document
from pbem.reports.boards import fingerprint, in_view
from pbem.reports.files import write
from pbem.reports.links import turn_file
from pbem.reports.order_page.writing import Image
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
    def __init__(self, folder: Path, cache: Path, mending: bool, linked: bool = False) -> None:
        """Unless it is `mending`, a stamp's file that exists is taken to be whole.

        Order pages take time to make, so only a site that is `linked` from the mail has them.
        """
        self.linked = linked
        self.folder = folder
        self.templates = Templates(cache)
        self._mending = mending
        self._addresses: dict[tuple[str, int, int], str] = {}

    def render(self, template: str, **values: object) -> str:
        return self.templates.render(f"archive/{template}", turn_file=turn_file, day=_day, **values)

    def write_assets(self) -> None:
        for asset in (TEMPLATES / "archive" / "assets").iterdir():
            write(self.folder / "assets" / asset.name, asset.read_bytes())

    def board(self, picture: Picture) -> list[Placed]:
        return [self.place(stamp) for stamp in in_view(picture)]

    def images(self, stamps: Sequence[Stamp]) -> list[Image]:
        return [(self.place(stamp).href, stamp.x, stamp.y, stamp.width, stamp.height) for stamp in stamps]

    def place(self, stamp: Stamp) -> Placed:
        key = stamp.svg, stamp.width, stamp.height
        if stamp.once:
            href = "data:image/svg+xml," + quote(document(*key), safe=" =:/,<>()")
        else:
            href = self._addresses.get(key) or self._addresses.setdefault(key, self._publish(stamp))
        return Placed(href, stamp.x, stamp.y, stamp.width, stamp.height, stamp.details)

    def _publish(self, stamp: Stamp) -> str:
        """A stamp that recurs is one file for all turns and games, so a page is small and needs no rasterising."""
        name = f"stamps/{fingerprint(stamp)}.svg"
        path = self.folder / name
        if self._mending or not path.exists():
            write(path, document(stamp.svg, stamp.width, stamp.height))
        return f"../../{name}"


def _day(seconds: int) -> str:
    return time.strftime("%d %b %Y", time.gmtime(seconds)).lstrip("0")

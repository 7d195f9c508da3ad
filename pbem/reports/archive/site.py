"""The archive's folder: its pages, and the assets that all games share."""

import hashlib
import time
from collections.abc import Sequence
from functools import cache
from itertools import takewhile
from pathlib import Path

from pbem.engine import Stamp
from pbem.kit.svg import document
from pbem.reports.boards import fingerprint
from pbem.reports.files import write
from pbem.reports.links import turn_file
from pbem.reports.order_page.writing import Image, embedded
from pbem.reports.templating import TEMPLATES, Templates

_MOST_FILES = 6
"""Of stamps, to one page."""
_WORTH_A_FILE = 1500
"""The length of a stamp's SVG."""


class Site:
    def __init__(self, folder: Path, cache: Path, mending: bool, linked: bool = False) -> None:
        """Unless it is `mending`, a stamp's file that exists is taken to be whole.

        Order pages take time to make, so only a site that is `linked` from the mail has them.
        """
        self.linked = linked
        self.folder = folder
        self.templates = Templates(cache)
        self._mending = mending
        self._addresses: dict[str, str] = {}

    def render(self, template: str, **values: object) -> str:
        return self.templates.render(f"archive/{template}", turn_file=turn_file, day=_day, asset=_asset, **values)

    def write_assets(self) -> None:
        for asset in (TEMPLATES / "archive" / "assets").iterdir():
            write(self.folder / "assets" / asset.name, asset.read_bytes())

    def files_for(self, stamps: Sequence[Stamp]) -> dict[str, str]:
        """Addresses for the few largest stamps that recur, such as the terrain, by their SVG. A page holds the rest."""
        large = {stamp.svg: stamp for stamp in stamps if len(stamp.svg) >= _WORTH_A_FILE and not stamp.once}
        largest = sorted(large, key=len, reverse=True)[:_MOST_FILES]
        for svg in largest:
            if svg not in self._addresses:
                self._addresses[svg] = self._publish(large[svg])
        return {svg: self._addresses[svg] for svg in largest}

    def images(self, stamps: Sequence[Stamp]) -> list[Image]:
        """For the order page: the terrain from its file, and all that stands on it as one image."""
        files = self.files_for(stamps)
        ground = list(takewhile(lambda stamp: stamp.svg in files, stamps))
        rest = stamps[len(ground) :]
        images = [(files[stamp.svg], stamp.x, stamp.y, stamp.width, stamp.height) for stamp in ground]
        return images + (embedded(rest) if rest else [])

    def _publish(self, stamp: Stamp) -> str:
        """A stamp that recurs is one file for all turns and games."""
        name = f"stamps/{fingerprint(stamp)}.svg"
        path = self.folder / name
        if self._mending or not path.exists():
            write(path, document(stamp.svg, stamp.width, stamp.height))
        return f"../../{name}"


def version_of(content: bytes) -> str:
    """Added to a file's address, it keeps a browser from using an older copy."""
    return hashlib.sha256(content).hexdigest()[:10]


@cache
def _asset(name: str) -> str:
    return f"assets/{name}?v={version_of((TEMPLATES / 'archive' / 'assets' / name).read_bytes())}"


def _day(seconds: int) -> str:
    return time.strftime("%d %b %Y", time.gmtime(seconds)).lstrip("0")

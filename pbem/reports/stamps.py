"""Rasters of stamps: drawn once by CairoSVG, then kept in memory and on disk."""

import os
import struct
import zlib
from collections import OrderedDict
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from pbem.engine import Stamp
from pbem.kit.svg import document
from pbem.reports.boards import fingerprint
from pbem.reports.files import read_json, write

MEMORY_BYTES = 30_000_000
DISK_BYTES = 128_000_000

_HEADER = struct.Struct("<5p4I")
_CHECK_BYTES = 4


class Raster(NamedTuple):
    """The part of a stamp that has ink on it, and where that lies within the stamp."""

    image: Image.Image
    """RGB if it is opaque, since that is quicker to paste, and otherwise RGBa."""
    x: int
    y: int

    @property
    def weight(self) -> int:
        return 4 * self.image.width * self.image.height


class StampCache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._memory: OrderedDict[tuple[str, int, int], Raster] = OrderedDict()
        self._in_memory = 0

    def raster(self, stamp: Stamp) -> Raster:
        key = stamp.svg, stamp.width, stamp.height
        if key in self._memory:
            self._memory.move_to_end(key)
            return self._memory[key]
        raster = self._memory[key] = _draw(stamp) if stamp.once else self._from_disk(stamp)
        self._in_memory += raster.weight
        while self._in_memory > MEMORY_BYTES:
            self._in_memory -= self._memory.popitem(last=False)[1].weight
        return raster

    def _from_disk(self, stamp: Stamp) -> Raster:
        path = self._folder / fingerprint(stamp)
        with suppress(OSError, ValueError):
            raster = _unpack(path.read_bytes())
            os.utime(path)
            return raster
        raster = _draw(stamp)
        with suppress(OSError):
            self._keep(path, _pack(raster))
        return raster

    def _keep(self, path: Path, data: bytes) -> None:
        """A running total saves each tick from measuring thousands of files."""
        tally = self._folder.with_suffix(".size")
        size = read_json(tally, int)
        write(path, data)
        write(tally, str(self._sweep() if size is None or size + len(data) > DISK_BYTES else size + len(data)))

    def _sweep(self) -> int:
        """Keeps those used last, up to half of the limit, and returns their size."""
        size = 0
        for entry in sorted(os.scandir(self._folder), key=lambda entry: -entry.stat().st_mtime_ns):
            if size + entry.stat().st_size > DISK_BYTES // 2:
                Path(entry).unlink()
            else:
                size += entry.stat().st_size
        return size


def _draw(stamp: Stamp) -> Raster:
    # Importing CairoSVG takes longer than all the rest of a turn's drawing.
    from cairosvg.parser import Tree
    from cairosvg.surface import PNGSurface

    svg = document(stamp.svg, stamp.width, stamp.height)
    surface = PNGSurface(Tree(bytestring=svg.encode()), None, 96).cairo
    surface.flush()
    size = stamp.width, stamp.height
    # Cairo's pixels are read where they lie, and only the inked part is copied and put in order.
    whole = Image.frombuffer("RGBA", size, surface.get_data(), "raw", "RGBA", surface.get_stride(), 1)
    box = whole.getbbox() or (0, 0, 1, 1)
    blue, green, red, alpha = whole.crop(box).split()
    if alpha.getextrema() == (255, 255):
        return Raster(Image.merge("RGB", (red, green, blue)), *box[:2])
    return Raster(Image.merge("RGBa", (red, green, blue, alpha)), *box[:2])


def _pack(raster: Raster) -> bytes:
    image = raster.image
    body = _HEADER.pack(image.mode.encode(), raster.x, raster.y, *image.size) + image.tobytes()
    return zlib.crc32(body).to_bytes(_CHECK_BYTES) + body


def _unpack(data: bytes) -> Raster:
    body = memoryview(data)[_CHECK_BYTES:]
    if len(body) < _HEADER.size or zlib.crc32(body) != int.from_bytes(data[:_CHECK_BYTES]):
        raise ValueError("the file is damaged")
    mode, x, y, width, height = _HEADER.unpack_from(body)
    return Raster(Image.frombytes(mode.decode(), (width, height), body[_HEADER.size :]), x, y)

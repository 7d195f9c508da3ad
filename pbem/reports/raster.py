"""A picture as a palette PNG, put together from the rasters of its stamps."""

import io
from functools import lru_cache
from pathlib import Path

from PIL import Image

from pbem.engine import Picture
from pbem.kit.art import SLIP
from pbem.reports.boards import in_view
from pbem.reports.stamps import StampCache

_COLOURS = 64


@lru_cache(maxsize=16)
def picture_png(picture: Picture, cache: Path) -> bytes:
    canvas = Image.new("RGB", (picture.width, picture.height), SLIP)
    for stamp in in_view(picture):
        image, x, y = _stamps(cache).raster(stamp)
        canvas.paste(image, (stamp.x + x - picture.x, stamp.y + y - picture.y), None if image.mode == "RGB" else image)
    return _encode(canvas)


@lru_cache(maxsize=8)
def packed(png: bytes) -> bytes:
    """The same pixels in fewer bytes, for more time."""
    file = io.BytesIO()
    Image.open(io.BytesIO(png)).save(file, "PNG", compress_level=7)
    return file.getvalue()


def shrunk(png: bytes) -> bytes:
    """The picture at two thirds of its width."""
    image = Image.open(io.BytesIO(png)).convert("RGB")
    return _encode(image.resize((image.width * 2 // 3 or 1, image.height * 2 // 3 or 1)))


@lru_cache(maxsize=1)
def _stamps(cache: Path) -> StampCache:
    return StampCache(cache / "stamps")


def _encode(image: Image.Image) -> bytes:
    """Choosing the palette from a sample of the pixels takes a fraction of the time.

    So does zlib's level 3 against its default, for a fifth more bytes.
    """
    sample = image.resize((image.width // 4 + 1, image.height // 4 + 1), Image.Resampling.NEAREST)
    palette = sample.quantize(_COLOURS, Image.Quantize.FASTOCTREE)
    file = io.BytesIO()
    image.quantize(palette=palette, dither=Image.Dither.NONE).save(file, "PNG", compress_level=3)
    return file.getvalue()

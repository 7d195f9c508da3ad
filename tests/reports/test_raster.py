import io
import subprocess
import sys

import pytest
from PIL import Image

from pbem.engine import Picture, Stamp
from pbem.kit.svg import tag
from pbem.reports import stamps
from pbem.reports.raster import picture_png
from pbem.reports.stamps import StampCache


def square(fill, size=20, x=0, y=0, once=False, **attributes):
    return Stamp(tag("rect", width=size, height=size, fill=fill, **attributes), size, size, x, y, once=once)


def colour_at(png, *point):
    return pytest.approx(Image.open(io.BytesIO(png)).convert("RGB").getpixel(point), abs=3)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "stamps"


@pytest.fixture
def drawn(monkeypatch):
    calls, draw = [], stamps._draw
    monkeypatch.setattr(stamps, "_draw", lambda stamp: calls.append(stamp) or draw(stamp))
    return calls


def test_stamps_are_laid_bottom_first_and_seen_through_the_window(tmp_path):
    dot = Stamp(tag("circle", cx=70, cy=70, r=5, fill="#00ff00"), 100, 100)
    layers = (square("#0000ff", 100), square("#ff0000", x=30, y=30), square("#ffffff", x=45, y=45, opacity=0.5), dot)
    png = picture_png(Picture("close-up", "", 50, 40, layers, x=40, y=40), tmp_path)
    image = Image.open(io.BytesIO(png))
    assert (image.mode, image.size) == ("P", (50, 40))
    assert colour_at(png, 1, 1) == (255, 0, 0)
    assert colour_at(png, 7, 7) == (255, 128, 128)
    assert colour_at(png, 15, 15) == (128, 128, 255)
    assert colour_at(png, 30, 30) == (0, 255, 0)
    assert colour_at(png, 45, 5) == (0, 0, 255)


def test_a_stamp_is_drawn_once_wherever_it_stands_and_not_at_all_outside_the_window(tmp_path, drawn):
    layers = (square("#ff0000"), square("#ff0000", x=25), square("#00ff00", x=50), Stamp("", 5, 5))
    first = picture_png(Picture("board", "", 50, 20, layers), tmp_path)
    assert drawn == [layers[0], layers[3]]
    assert picture_png(Picture("board", "", 50, 20, (*layers,)), tmp_path) is first


def test_a_later_process_draws_known_stamps_without_importing_cairosvg(tmp_path):
    picture = Picture("board", "", 30, 30, (square("#ff0000"), square("#0000ff", x=9, opacity=0.5)))
    script = f"""
import pathlib, sys
from pbem.engine import Picture, Stamp
from pbem.reports.raster import picture_png
sys.stdout.buffer.write(picture_png({picture!r}, pathlib.Path({str(tmp_path)!r})))
sys.exit("cairosvg" in sys.modules)
"""
    first = picture_png(picture, tmp_path)
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout == first


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-9], lambda data: data[:-1] + b"\x07"])
def test_a_damaged_raster_is_drawn_again(folder, drawn, damage):
    good = StampCache(folder).raster(square("#ff0000"))
    (file,) = folder.glob("*")
    file.write_bytes(damage(file.read_bytes()))
    assert StampCache(folder).raster(square("#ff0000")) == good == StampCache(folder).raster(square("#ff0000"))
    assert len(drawn) == 2


def test_a_stamp_that_will_not_recur_is_not_kept_on_disk(folder):
    StampCache(folder).raster(square("#ff0000", once=True))
    assert not list(folder.glob("*"))


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path):
    (tmp_path / "file").touch()
    assert StampCache(tmp_path / "file" / "stamps").raster(square("#ff0000")).image.getpixel((0, 0)) == (255, 0, 0)


def test_disk_and_memory_are_bounded(folder, drawn, monkeypatch):
    monkeypatch.setattr(stamps, "DISK_BYTES", 10_000)
    monkeypatch.setattr(stamps, "MEMORY_BYTES", 10_000)
    cache, favourite = StampCache(folder), square("#ffffff")
    for shade in range(40):
        cache.raster(favourite)
        cache.raster(square(f"#0000{shade:02x}"))
        assert sum(file.stat().st_size for file in folder.glob("*")) <= 10_000
    cache.raster(square("#000000"))
    assert (drawn.count(favourite), drawn.count(square("#000000"))) == (1, 2)

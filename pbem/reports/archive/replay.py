"""A turn's replay as a script, since a page opened from a folder may load scripts but not fetch data."""

import base64
import zlib
from collections.abc import Iterable, Sequence

import msgspec

from pbem.engine import Frame, Stamp
from pbem.reports.archive.site import Site


def replay_script(site: Site, number: int, frames: Iterable[Frame]) -> bytes:
    """Each stamp is listed once, and a frame names runs of them: most of a board is as it was a blow ago."""
    stamps: dict[Stamp, int] = {}
    steps = []
    for frame in frames:
        board = frame.board
        shown = [stamps.setdefault(stamp, len(stamps)) for stamp in board.stamps]
        window = board.x, board.y, board.width, board.height
        steps.append({"caption": frame.caption, "window": window, "focus": frame.focus, "runs": _runs(shown)})
    files = site.files_for(list(stamps))
    shapes: dict[str, int] = {}
    placed = [
        (shapes.setdefault(_markup(stamp, files), len(shapes)), stamp.x, stamp.y, stamp.details) for stamp in stamps
    ]
    turn = msgspec.json.encode({"shapes": list(shapes), "stamps": placed, "frames": steps})
    return b'replayTurn(%d, "%b");\n' % (number, base64.b64encode(zlib.compress(turn)))


def _markup(stamp: Stamp, files: dict[str, str]) -> str:
    if stamp.svg in files:
        return f'<image href="{files[stamp.svg]}" width="{stamp.width}" height="{stamp.height}"/>'
    return str(stamp.svg)


def _runs(numbers: Sequence[int]) -> list[list[int]]:
    """Half-open ranges."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number:
            runs[-1][1] += 1
        else:
            runs.append([number, number + 1])
    return runs

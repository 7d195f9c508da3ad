"""A turn's replay as a script, since a page opened from a folder may load scripts but not fetch data."""

from collections.abc import Iterable, Sequence

import msgspec

from pbem.engine import Frame, Stamp
from pbem.reports.archive.site import Site


def replay_script(site: Site, number: int, label: str, frames: Iterable[Frame]) -> bytes:
    """Each stamp is listed once, and a frame names runs of them: most of a board is as it was a blow ago."""
    stamps: dict[Stamp, int] = {}
    steps = []
    for frame in frames:
        board = frame.board
        shown = [stamps.setdefault(stamp, len(stamps)) for stamp in board.stamps]
        window = board.x, board.y, board.width, board.height
        steps.append({"caption": frame.caption, "window": window, "runs": _runs(shown)})
    turn = {"number": number, "label": label, "stamps": [site.place(stamp) for stamp in stamps], "frames": steps}
    return b"replayTurn(%b);\n" % msgspec.json.encode(turn)


def _runs(numbers: Sequence[int]) -> list[list[int]]:
    """Half-open ranges."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number:
            runs[-1][1] += 1
        else:
            runs.append([number, number + 1])
    return runs

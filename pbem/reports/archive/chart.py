"""The geometry of the score chart."""

import math
from collections.abc import Mapping, Sequence

from msgspec import Struct

WIDTH = 420
HEIGHT = 180

_MOST_TICKS = 5


class Chart(Struct, frozen=True):
    lines: dict[str, str]
    """Each side's points, for an SVG polyline."""
    levels: list[tuple[float, float]]
    """Round scores, and the y of each."""
    width: int = WIDTH
    height: int = HEIGHT


def score_chart(scores: Sequence[Mapping[str, float]]) -> Chart | None:
    """`scores` has an entry for each turn from 0. None if there is nothing yet to draw."""
    values = {value for entry in scores for value in entry.values()}
    last = len(scores) - 1
    if not values or not last:
        return None
    step = _round_step(max(0, *values) - min(0, *values))
    low, high = math.floor(min(0, *values) / step), max(1, math.ceil(max(values) / step))

    def y(score: float) -> float:
        return round(HEIGHT * (high - score / step) / (high - low), 1)

    ys = {value: y(value) for value in values}
    lines: dict[str, list[str]] = {}
    for turn, entry in enumerate(scores):
        for side, score in entry.items():
            lines.setdefault(side, []).append(f"{WIDTH * turn // last},{ys[score]}")
    return Chart(
        {side: " ".join(points) for side, points in lines.items()},
        [(level * step, y(level * step)) for level in range(low, high + 1)],
    )


def _round_step(span: float) -> int:
    """The least of 1, 2, 5, 10, 20 and so on that crosses the span in a few steps."""
    power: int = 10 ** math.floor(math.log10(max(1, span / _MOST_TICKS)))
    return next(step * power for step in (1, 2, 5, 10) if step * power * _MOST_TICKS >= span)

"""Many games of computer play, on all cores."""

import math
import os
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from statistics import NormalDist, fmean
from typing import Any

from pbem.engine import Setup, Status
from pbem.engine.ruleset import AnyRuleset
from pbem.engine.selfplay import self_play
from pbem.kit.registry import find_ruleset

Ending = tuple[int, Status]
"""How many turns a game took, and how it stood at the end."""

_worker: tuple[AnyRuleset, Mapping[str, str]]


def play_many(name: str, setup: Setup, styles: Mapping[str, str], seed: str, games: int) -> Iterator[Ending]:
    """Each game has its own seed, so the number of cores changes nothing."""
    find_ruleset(name)(setup)  # A bad set-up is better refused here than in a worker.
    workers = min(games, os.cpu_count() or 1)
    with ProcessPoolExecutor(workers, initializer=_prepare, initargs=(name, setup, styles)) as pool:
        yield from pool.map(_play, (f"{seed}/{number}" for number in range(games)))


def _prepare(name: str, setup: Setup, styles: Mapping[str, str]) -> None:
    global _worker
    _worker = find_ruleset(name)(setup), styles


def _play(seed: str) -> Ending:
    last = deque(self_play(_worker[0], seed, _worker[1]), maxlen=1)[0]
    return last.turn, last.status


def summary(sides: Sequence[str], endings: Sequence[Ending]) -> dict[str, Any]:
    winners = [status.outcome.winner if status.outcome else None for _, status in endings]
    return {
        "games": len(endings),
        "wins": {side: winners.count(side) for side in sides},
        "draws": winners.count(None),
        "intervals": {side: wilson(winners.count(side), len(endings)) for side in sides},
        "points": _means([status.scores for _, status in endings]),
        "losses": _means([status.losses for _, status in endings]),
        "turns": round(fmean(turns for turns, _ in endings), 2),
    }


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The 95% confidence interval of a share of wins."""
    z = NormalDist().inv_cdf(0.975)
    middle = (wins + z * z / 2) / (games + z * z)
    half = z * math.sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return round(max(0.0, middle - half), 3), round(min(1.0, middle + half), 3)


def _means(rows: Sequence[Mapping[str, float]]) -> dict[str, float]:
    keys = dict.fromkeys(key for row in rows for key in row)
    return {key: round(fmean(row.get(key, 0) for row in rows), 2) for key in keys}

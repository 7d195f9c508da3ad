"""The master's long matches: `python -m benchmarks.mastery [SHARE]`.

Prints a table for docs/opponent.md, and fails if a target is missed. SHARE, such as 0.25, scales the games played.
"""

import sys
from collections.abc import Callable, Iterator
from statistics import median

from benchmarks.matches import (
    RELEASED,
    Game,
    Pairing,
    Results,
    Target,
    pairing_for,
    play_all,
    rate,
    rating,
    report,
    thinking_times,
)
from pbem.engine import COMPUTER
from pbem_trojan_war.computer import MASTER
from pbem_trojan_war.rules.box.terms import Side

TASKS: dict[str, tuple[str, Side, Callable[[Game], int]]] = {
    "burns more ships": ("8", Side.TROJANS, lambda game: game.ships),
    "takes Troy more often": ("11", Side.GREEKS, lambda game: game.winner == Side.GREEKS),
    "wins the hunt for Hector more often": ("4", Side.GREEKS, lambda game: game.winner == Side.GREEKS),
}
"""Each is tried by the master and by the computer, on the same seeds and against the computer."""


def schedule() -> Iterator[tuple[Pairing, int]]:
    yield from rating(MASTER, RELEASED, 10)
    yield from rating(MASTER, COMPUTER, 10)
    for scenario, side, _ in TASKS.values():
        yield from ((pairing_for(scenario, side, style, COMPUTER), 40) for style in (MASTER, COMPUTER))


def targets(results: Results) -> Iterator[Target]:
    yield "`master` wins 80% against the released general", *rate(results, MASTER, RELEASED, 0.8)
    yield "It wins 65% against `computer`", *rate(results, MASTER, COMPUTER, 0.65)
    for task, (scenario, side, count) in TASKS.items():
        own, usual = (results[pairing_for(scenario, side, style, COMPUTER)] for style in (MASTER, COMPUTER))
        pairs = list(zip(own, usual, strict=False))
        more, fewer = sum(count(game) for game, _ in pairs), sum(count(game) for _, game in pairs)
        measured = f"{more} to {fewer}, in {len(pairs)} games each"
        yield f"It {task} than `computer` (scenario {scenario})", measured, more > fewer
    seconds = thinking_times(results, MASTER)
    yield "It takes 5 s a turn", f"{median(seconds):.2f} s at the median, {seconds[-1]:.2f} s at most", seconds[-1] <= 5


def main(share: str = "1") -> int:
    results = play_all(schedule(), float(share))
    return report(results, targets(results))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

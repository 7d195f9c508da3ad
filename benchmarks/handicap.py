"""How even the handicap makes each battle: `python -m benchmarks.handicap [SHARE]`.

Prints a table for docs/opponent.md, and fails if a target is missed. SHARE, such as 0.25, scales the games played.
"""

import sys
from collections.abc import Iterator

from benchmarks.matches import Pairing, Results, Target, play_all, report, wins
from pbem_trojan_war.rules.box.terms import Side
from pbem_trojan_war.rules.scenarios.handicap import HEAD_START

GAMES = 20


def targets(results: Results) -> Iterator[Target]:
    for pairing, games in results.items():
        greeks, trojans = (wins(games, side) for side in Side)
        measured = f"{greeks}-{trojans}-{len(games) - greeks - trojans}"
        yield (
            f"Each side wins a quarter of scenario {pairing.scenario}",
            measured,
            4 * min(greeks, trojans) >= len(games),
        )


def main(share: str = "1") -> int:
    results = play_all(((Pairing(str(number), handicap="on"), GAMES) for number in HEAD_START), float(share))
    return report(results, targets(results))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

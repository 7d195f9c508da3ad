"""How even the handicap makes each battle: `python -m benchmarks.handicap [SHARE]`.

Prints a table for docs/opponent.md, and fails if a target is missed. SHARE, such as 0.25, scales the games played.
"""

import sys

from benchmarks.calibration import evenness, tally
from benchmarks.matches import Pairing, play_all, print_table, report
from pbem_trojan_war.rules.scenarios.handicap import HEAD_START

GAMES = 40


def main(share: str = "1") -> int:
    results = play_all(((Pairing(str(number), handicap="on"), GAMES) for number in HEAD_START), float(share))
    battles = {pairing.scenario: games for pairing, games in results.items()}
    print_table(("Scenario", "Greeks-Trojans-drawn"), *((name, tally(games)) for name, games in battles.items()))
    return report(results, evenness(battles))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

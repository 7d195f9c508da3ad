"""The computer, the novice and our data in self-play: `python -m benchmarks.calibration [SHARE]`.

Prints tables for docs/opponent.md, and fails if a target is missed. SHARE, such as 0.25, scales the games played.
"""

import sys
from collections.abc import Iterator, Sequence
from statistics import fmean, median, quantiles

from benchmarks.matches import (
    RELEASED,
    Game,
    Pairing,
    Results,
    Target,
    arena,
    interval,
    play_all,
    print_table,
    rate,
    rating,
    report,
    thinking_times,
    wins,
)
from benchmarks.recipes import RECIPES
from pbem.engine import COMPUTER, RANDOM
from pbem_trojan_war.computer import NOVICE
from pbem_trojan_war.rules.box.terms import Kind, Side
from pbem_trojan_war.rules.game import CAMPAIGN
from pbem_trojan_war.rules.scenarios.campaign import LAST_BATTLE
from pbem_trojan_war.rules.scenarios.printed import SCENARIOS

BATTLES = tuple(map(str, SCENARIOS))


def schedule() -> Iterator[tuple[Pairing, int]]:
    yield Pairing(CAMPAIGN), 60
    yield from rating(COMPUTER, RELEASED, 25)
    for recipe in RECIPES:
        # The waiter is nearly an even match, so it takes more games to tell.
        yield from rating(COMPUTER, recipe, 100 if recipe == "wait" else 25)
    yield from rating(COMPUTER, NOVICE, 25)
    yield from rating(NOVICE, RANDOM, 25)
    yield from ((Pairing(scenario), 40) for scenario in BATTLES)


def strengths(results: Results) -> Iterator[Target]:
    yield "`computer` wins 60% against the released general", *rate(results, COMPUTER, RELEASED, 0.6)
    for recipe in RECIPES:
        for side in Side:
            yield f'As {side.label}, it wins 50% against "{recipe}"', *rate(results, COMPUTER, recipe, 0.5, [side])
    yield "It beats `novice`", *rate(results, COMPUTER, NOVICE, 0.55)
    yield "`novice` beats `random`", *rate(results, NOVICE, RANDOM, 0.55)
    seconds = thinking_times(results, COMPUTER)
    measured = f"{median(seconds):.3f} s at the median; 9 in 10 within {quantiles(seconds, n=10)[-1]:.3f} s"
    yield "`computer` takes 0.1 s a turn", measured, median(seconds) <= 0.1


def war(wars: list[Game]) -> Iterator[Target]:
    def share(count: int) -> str:
        return f"{count} of {len(wars)} ({interval(count, len(wars))})"

    lengths = sorted(game.battles for game in wars)
    yield "The median war lasts 8 battles", f"{median(lengths):g}; {lengths[0]} to {lengths[-1]}", median(lengths) >= 8
    horses = lengths.count(LAST_BATTLE)
    yield "15% of wars reach the Horse", share(horses), horses >= 0.15 * len(wars)
    for side in Side:
        yield f"The {side.label} win 30% of wars", share(wins(wars, side)), wins(wars, side) >= 0.3 * len(wars)


def tally(games: list[Game]) -> str:
    greeks, trojans = (wins(games, side) for side in Side)
    return f"{greeks}-{trojans}-{len(games) - greeks - trojans}"


def evenness(by_scenario: dict[str, list[Game]]) -> Iterator[Target]:
    def is_open(games: list[Game]) -> bool:
        return all(4 * wins(games, side) >= len(games) for side in Side)

    open_ones = [scenario for scenario, games in by_scenario.items() if is_open(games)]
    yield "Each side wins a quarter of eight scenarios", f"of {', '.join(open_ones) or 'none'}", len(open_ones) >= 8
    hunts = by_scenario["4"]
    decided = sum(game.winner is not None for game in hunts)
    yield "Scenario 4 is usually decided", f"{decided} of {len(hunts)}", 2 * decided > len(hunts)


def battles(results: Results) -> Iterator[Target]:
    yield from evenness({scenario: results[Pairing(scenario)] for scenario in BATTLES})
    cards = arena("1").components.cards
    games = [game for scenario in BATTLES for game in results[Pairing(scenario)]]
    tragic = sum(any(cards[id].rank == 3 for id in game.slain) for game in games)
    yield "A Class III hero dies in a quarter of battles", f"{tragic} of {len(games)}", 4 * tragic >= len(games)
    early = results[Pairing("1")] + results[Pairing("2")]
    diomedes, aeneas = (fmean(game.felled[id] for game in early) for id in ("diomedes", "aeneas"))
    measured = f"{diomedes:.1f} to {aeneas:.1f}"
    yield "Diomedes outdoes Aeneas (wounds and kills, scenarios 1 and 2)", measured, diomedes > aeneas
    regulars = [card for card in cards.values() if card.kind is Kind.REGULAR]
    felled = [
        fmean(game.felled[card.id] for game in early for card in regulars if card.rank == rank) for rank in (3, 2, 1)
    ]
    measured = "Class III {:.1f}, II {:.1f}, I {:.1f}".format(*felled)
    yield "Great heroes matter (the same, a head)", measured, felled[0] > felled[1] > felled[2]


def balance(results: Results) -> Iterator[Sequence[object]]:
    yield "Scenario", "Greeks-Trojans-drawn", "Points", "The Greeks' median lead", "Deaths", "Ships burnt"
    for scenario in (*BATTLES, CAMPAIGN):
        games = results[Pairing(scenario)]
        yield (
            scenario,
            tally(games),
            " : ".join(f"{fmean(game.status.scores[side] for game in games):.0f}" for side in Side),
            f"{median(game.status.scores[Side.GREEKS] - game.status.scores[Side.TROJANS] for game in games):.0f}",
            " : ".join(f"{fmean(game.status.losses[side] for game in games):.0f}" for side in Side),
            f"{fmean(game.ships for game in games):.1f}",
        )


def main(share: str = "1") -> int:
    results = play_all(schedule(), float(share))
    print_table(*balance(results))
    return report(results, [*strengths(results), *war(results[Pairing(CAMPAIGN)]), *battles(results)])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

"""The Trojan War in self-play: `python -m benchmarks.calibration [SHARE]`.

Prints the tables of docs/opponent.md, and fails if a target is missed. SHARE, such as 0.25, scales the games played.
"""

import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from math import ceil
from random import Random
from statistics import fmean, median, quantiles
from typing import NamedTuple

from pbem.engine import COMPUTER, RANDOM, Status
from pbem.engine.selfplay import self_play
from pbem.host.simulate import wilson
from pbem.kit.setups import make_setup
from pbem_trojan_war import TrojanWar
from pbem_trojan_war.computer import CHARGE
from pbem_trojan_war.rules.box.terms import Condition, Kind, Side
from pbem_trojan_war.rules.game import CAMPAIGN
from pbem_trojan_war.rules.position.battle import View
from pbem_trojan_war.rules.position.events import BattleBegan, Blow, Harmed, ShipBurnt, TurnBegan
from pbem_trojan_war.rules.position.orders import Orders
from pbem_trojan_war.rules.position.state import Stage
from pbem_trojan_war.rules.scenarios.printed import SCENARIOS

BATTLES = tuple(map(str, SCENARIOS))
ON_POINTS = ("1", "2", "5", "6", "7", "9", "10")
FULL_STRENGTH = 33
"""Heroes a side on the map."""
YARDSTICKS = {RANDOM: 0.9, CHARGE: 0.7}
"""The share of decided games that the computer should win against each."""


class Pairing(NamedTuple):
    scenario: str
    greeks: str = COMPUTER
    trojans: str = COMPUTER


class Game(NamedTuple):
    status: Status
    winner: str | None
    seconds: float
    turns: list[tuple[float, int]]
    """The CPU seconds and the lines of each suggestion made at full strength."""
    battles: int
    first_blow: int
    ships: int
    felled: Counter[str]
    """By each hero: enemies wounded or killed."""


Results = dict[Pairing, list[Game]]


class Timed(TrojanWar):
    """Times the computer at full strength. The opening march, one line that costs next to nothing, is left out."""

    turns: list[tuple[float, int]]

    def suggest(self, view: View, so_far: Orders, style: str, rng: Random) -> Sequence[str]:
        began = time.process_time()
        lines = super().suggest(view, so_far, style, rng)
        on_map = min(len(view.battle().in_play(side)) for side in Side)
        if style == COMPUTER and view.state.stage is Stage.TURN and on_map >= FULL_STRENGTH and len(lines) > 1:
            self.turns.append((time.process_time() - began, len(lines)))
        return lines


def play(pairing: Pairing, number: int) -> Game:
    began = time.process_time()
    ruleset = Timed(make_setup(TrojanWar.spec, options={"scenario": pairing.scenario}))
    ruleset.turns = []
    steps = list(self_play(ruleset, f"{'/'.join(pairing)}/{number}", dict(zip(Side, pairing[1:], strict=True))))
    events = [entry.event for step in steps for entry in step.table.entries]
    opening = next((events[:at] for at, event in enumerate(events) if isinstance(event, Blow)), events)
    status = steps[-1].status
    return Game(
        status,
        status.outcome and status.outcome.winner,
        time.process_time() - began,
        ruleset.turns,
        sum(isinstance(event, BattleBegan) for event in events),
        max(event.game_turn for event in opening if isinstance(event, TurnBegan)),
        sum(isinstance(event, ShipBurnt) for event in events),
        Counter(event.by for event in events if isinstance(event, Harmed) and event.after >= Condition.WOUNDED),
    )


def both_ways(scenario: str, style: str) -> dict[Side, Pairing]:
    """By the side that the computer takes."""
    return {Side.GREEKS: Pairing(scenario, trojans=style), Side.TROJANS: Pairing(scenario, greeks=style)}


def schedule() -> Iterator[tuple[Pairing, int]]:
    yield Pairing(CAMPAIGN), 12
    yield from ((pairing, 2) for style in YARDSTICKS for pairing in both_ways(CAMPAIGN, style).values())
    for scenario in BATTLES:
        yield Pairing(scenario), 50 if scenario in ("1", "2") else 16
        for style in YARDSTICKS:
            yield from (
                (pairing, 10 if scenario in ON_POINTS else 5) for pairing in both_ways(scenario, style).values()
            )


def play_all(share: float) -> Results:
    games = [(pairing, number) for pairing, count in schedule() for number in range(ceil(count * share))]
    results: Results = defaultdict(list)
    with ProcessPoolExecutor() as pool:
        for done, game in enumerate(pool.map(play, *zip(*games, strict=True))):
            results[games[done][0]].append(game)
            if done % 50 == 0:
                print(f"{done} of {len(games)} games", file=sys.stderr)
    return results


def wins(games: list[Game], side: Side) -> int:
    return sum(game.winner == side for game in games)


def record(games: list[Game], side: Side) -> str:
    won, lost = wins(games, side), wins(games, side.enemy)
    return f"{won}-{lost}-{len(games) - won - lost}"


def interval(won: int, games: int) -> str:
    return "{:.0%} to {:.0%}".format(*wilson(won, games))


def balance(results: Results) -> Iterator[Sequence[object]]:
    yield "Scenario", "Greeks-Trojans-drawn", "Greek wins, 95% interval", "Points", "Deaths", "Ships burnt"
    for scenario in (*BATTLES, CAMPAIGN):
        games = results[Pairing(scenario)]
        yield (
            scenario,
            record(games, Side.GREEKS),
            interval(wins(games, Side.GREEKS), len(games)),
            " : ".join(f"{fmean(game.status.scores[side] for game in games):.0f}" for side in Side),
            " : ".join(f"{fmean(game.status.losses[side] for game in games):.0f}" for side in Side),
            f"{fmean(game.ships for game in games):.1f}",
        )


def against_yardsticks(results: Results) -> Iterator[Sequence[object]]:
    yield "Scenario", *(f"As {side.label} against {style}" for style in YARDSTICKS for side in Side)
    for scenario in (*BATTLES, CAMPAIGN):
        pairings = [item for style in YARDSTICKS for item in both_ways(scenario, style).items()]
        yield scenario, *(record(results[pairing], side) for side, pairing in pairings)


def targets(results: Results) -> Iterator[tuple[str, str, bool]]:
    for style, least in YARDSTICKS.items():
        for side in Side:
            games = [game for scenario in ON_POINTS for game in results[both_ways(scenario, style)[side]]]
            won, decided = wins(games, side), sum(game.winner is not None for game in games)
            measured = f"{won} of {decided} ({interval(won, decided)})"
            yield f"As {side.label}, wins {least:.0%} against {style} on points", measured, won >= least * decided
    for scenario in ("1", "2"):
        games = results[Pairing(scenario)]
        least = min(wins(games, side) for side in Side) / len(games)
        yield f"Each side wins a quarter of scenario {scenario}", f"the weaker wins {least:.0%}", least >= 0.25
    winners = {(pairing.scenario, game.winner) for pairing, games in results.items() for game in games}
    never = [f"{side.label} in {name}" for name in (*BATTLES, CAMPAIGN) for side in Side if (name, side) not in winners]
    yield "Each side wins every scenario in some pairing", f"not {', '.join(never)}" if never else "yes", not never
    yield from _character(results)


def _character(results: Results) -> Iterator[tuple[str, str, bool]]:
    battles = [game for scenario in BATTLES for game in results[Pairing(scenario)]]
    wars = results[Pairing(CAMPAIGN)]
    met = sum(game.first_blow <= 2 for game in battles)
    yield "Armies meet by Game-Turn 2", f"in {met} of {len(battles)}", met >= 0.9 * len(battles)
    felled = _felled_by_class(results[Pairing("2")])
    measured = ", ".join(f"Class {'I' * rank} {mean:.1f}" for rank, mean in felled.items())
    yield "Great heroes matter (wounds and kills a head, scenario 2)", measured, felled[3] > felled[2] > felled[1]
    raids = results[Pairing("3")] + results[Pairing("8")]
    burnt = sum(game.ships > 0 for game in raids)
    yield "Ships can burn (scenarios 3 and 8)", f"in {burnt} of {len(raids)}", burnt > 0
    sieges = results[Pairing("11")] + wars
    fell = wins(sieges, Side.GREEKS)
    yield "Troy can fall (scenario 11 and the campaign)", f"in {fell} of {len(sieges)}", fell > 0
    seconds, lines = zip(*(turn for game in battles for turn in game.turns), strict=True)
    measured = f"{median(seconds):.3f} s (9 in 10 within {quantiles(seconds, n=10)[-1]:.3f} s), {median(lines):g} lines"
    yield "A turn at full strength takes 0.15 s at the median", measured, median(seconds) <= 0.15
    longest, lengths = max(wars, key=lambda war: war.seconds), sorted(war.battles for war in wars)
    measured = f"{longest.seconds:.0f} s at most; wars last {lengths[0]} to {lengths[-1]} battles"
    yield "A campaign takes under 120 s", f"{measured}, {median(lengths):g} at the median", longest.seconds < 120


def _felled_by_class(games: list[Game]) -> dict[int, float]:
    cards = TrojanWar(make_setup(TrojanWar.spec)).components.cards.values()
    regulars = [card for card in cards if card.kind is Kind.REGULAR]
    return {
        rank: fmean(game.felled[card.id] for game in games for card in regulars if card.rank == rank)
        for rank in (3, 2, 1)
    }


def print_table(heading: Sequence[object], *rows: Sequence[object]) -> None:
    for row in (heading, ["---"] * len(heading), *rows):
        print("|", " | ".join(map(str, row)), "|")
    print()


def main(share: str = "1") -> int:
    results = play_all(float(share))
    found = list(targets(results))
    print_table(("Target", "Measured", "Met"), *((aim, got, "yes" if met else "NO") for aim, got, met in found))
    print_table(*balance(results))
    print_table(*against_yardsticks(results))
    games = [game for games in results.values() for game in games]
    print(f"{len(games)} games in {sum(game.seconds for game in games) / 60:.1f} minutes of CPU.")
    return not all(met for _, _, met in found)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

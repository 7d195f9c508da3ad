"""Seeded games of The Trojan War between the product's styles, the released general and the recipes."""

import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, cached_property
from math import ceil
from random import Random
from typing import NamedTuple

from benchmarks.recipes import RECIPES, SET_UP_TOO
from benchmarks.released import ReleasedGeneral
from pbem.engine import COMPUTER, Preview, Status
from pbem.engine.selfplay import self_play
from pbem.host.simulate import wilson
from pbem.kit.setups import make_setup
from pbem_trojan_war import TrojanWar, language
from pbem_trojan_war.rules.box.terms import Condition, Side
from pbem_trojan_war.rules.checking.plan import Plan
from pbem_trojan_war.rules.position.battle import View
from pbem_trojan_war.rules.position.events import BattleBegan, Harmed, ShipBurnt
from pbem_trojan_war.rules.position.orders import Orders
from pbem_trojan_war.rules.position.state import Stage

RELEASED = "released"
RATED = ("1", "2", "9", "10")
"""The scenarios over which one style is rated against another."""

Target = tuple[str, str, bool]
"""What is asked, what was measured, and whether that meets it."""


class Pairing(NamedTuple):
    scenario: str
    greeks: str = COMPUTER
    trojans: str = COMPUTER
    handicap: str = "off"


class Game(NamedTuple):
    status: Status
    winner: str | None
    seconds: float
    turns: list[tuple[str, float]]
    """The style and the CPU seconds of each turn's thinking."""
    battles: int
    ships: int
    slain: list[str]
    felled: Counter[str]
    """By each hero: enemies wounded or killed."""


Results = dict[Pairing, list[Game]]
Schedule = Iterable[tuple[Pairing, int]]


class Arena(TrojanWar):
    """Knows the benchmark's own players, and times every turn."""

    seconds: list[tuple[str, float]]

    def suggest(self, view: View, so_far: Orders, style: str, rng: Random) -> Sequence[str]:
        if style == RELEASED:
            return self._legal(view, self._released.suggest(view, [order.line for order in so_far.standing]))
        if style in RECIPES:
            plan = Plan(view, so_far)
            if view.state.stage is Stage.TURN or (plan.deployment and style in SET_UP_TOO):
                RECIPES[style](plan)
            rest = super().suggest(view, Orders(*plan.added, *so_far.standing), COMPUTER, rng)
            return [*(language.spell(view, order) for order in plan.added), *rest]
        began = time.process_time()
        lines = super().suggest(view, so_far, style, rng)
        if view.state.stage is Stage.TURN:
            self.seconds.append((style, time.process_time() - began))
        return lines

    def preview(self, view: View, orders: Orders) -> Preview:
        """Checking would add a sixth to a game's cost, and play skips an illegal order in any case."""
        return Preview()

    @cached_property
    def _released(self) -> ReleasedGeneral:
        return ReleasedGeneral(self.setup)

    def _legal(self, view: View, lines: list[str]) -> list[str]:
        """Of the released general's lines, the errata can spoil only those that carry a body or play Stop Weapon."""
        if not any(" carry " in line or "combat stop " in line for line in lines):
            return lines
        read = [line.text for text in lines for line in self.read(view, text) if not line.standing]
        faulty = {fault.line for fault in Plan(view, self.parse(view, read, ())).faults}
        return [text for text in lines if not any(line.text in faulty for line in self.read(view, text))]


@cache
def arena(scenario: str, handicap: str = "off") -> Arena:
    return Arena(make_setup(TrojanWar.spec, options={"scenario": scenario, "handicap": handicap}))


def play(pairing: Pairing, number: int) -> Game:
    """The seed leaves out who plays, so each is played from both sides. No seed of this form was tuned on."""
    began = time.process_time()
    ruleset = arena(pairing.scenario, pairing.handicap)
    ruleset.seconds = []
    styles = {Side.GREEKS.value: pairing.greeks, Side.TROJANS.value: pairing.trojans}
    series = "handicap" if pairing.handicap == "on" else "report"  # The handicap was set by the other series.
    steps = list(self_play(ruleset, f"{series}/{pairing.scenario}/{number}", styles))
    events = [entry.event for step in steps for entry in step.table.entries]
    harms = [event for event in events if isinstance(event, Harmed)]
    status = steps[-1].status
    return Game(
        status,
        status.outcome and status.outcome.winner,
        time.process_time() - began,
        ruleset.seconds,
        sum(isinstance(event, BattleBegan) for event in events),
        sum(isinstance(event, ShipBurnt) for event in events),
        [harm.hero for harm in harms if harm.after is Condition.KILLED],
        Counter(harm.by for harm in harms if harm.after >= Condition.WOUNDED),
    )


def play_all(schedule: Schedule, share: float) -> Results:
    games = [(pairing, number) for pairing, count in schedule for number in range(ceil(count * share))]
    results: Results = defaultdict(list)
    with ProcessPoolExecutor() as pool:
        for done, game in enumerate(pool.map(play, *zip(*games, strict=True))):
            results[games[done][0]].append(game)
            if done % 50 == 0:
                print(f"{done} of {len(games)} games", file=sys.stderr)
    return results


def pairing_for(scenario: str, side: Side, style: str, rival: str) -> Pairing:
    return Pairing(scenario, style, rival) if side is Side.GREEKS else Pairing(scenario, rival, style)


def rating(style: str, rival: str, seeds: int) -> Iterator[tuple[Pairing, int]]:
    """Eight games for each seed."""
    return ((pairing_for(scenario, side, style, rival), seeds) for scenario in RATED for side in Side)


def wins(games: list[Game], side: Side) -> int:
    return sum(game.winner == side for game in games)


def interval(won: int, games: int) -> str:
    return "{:.0%} to {:.0%}".format(*wilson(won, games))


def rate(
    results: Results, style: str, rival: str, least: float, sides: Iterable[Side] = tuple(Side)
) -> tuple[str, bool]:
    """A draw counts as a game not won."""
    played = [
        (game, side) for side in sides for name in RATED for game in results[pairing_for(name, side, style, rival)]
    ]
    won = sum(game.winner == side for game, side in played)
    drawn = sum(game.winner is None for game, _ in played)
    text = f"{won} of {len(played)}, {won / len(played):.0%} ({interval(won, len(played))}); {drawn} drawn"
    return text, won >= least * len(played)


def thinking_times(results: Results, style: str) -> list[float]:
    games = [game for games in results.values() for game in games]
    return sorted(seconds for game in games for thinker, seconds in game.turns if thinker == style)


def print_table(heading: Sequence[object], *rows: Sequence[object]) -> None:
    for row in (heading, ["---"] * len(heading), *rows):
        print("|", " | ".join(map(str, row)), "|")
    print()


def report(results: Results, targets: Iterable[Target]) -> int:
    """The exit status."""
    found = list(targets)
    print_table(("Target", "Measured", "Met"), *((aim, got, "yes" if met else "NO") for aim, got, met in found))
    games = [game for games in results.values() for game in games]
    print(f"{len(games)} games in {sum(game.seconds for game in games) / 60:.1f} minutes of CPU.")
    return not all(met for _, _, met in found)

"""The welcome, and the rules as this game is set up."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from string import Template

from msgspec.structs import replace

from pbem.engine import Form, Section
from pbem.kit.guide import sections
from pbem.kit.text import listed
from pbem_salamis.rules.forces import Force
from pbem_salamis.rules.scenario import Crews, Pace, Scenario
from pbem_salamis.rules.soldiers import WHITE
from pbem_salamis.rules.state import View

_CREWS = {
    Crews.SHIP: "Each ship has its own nine men, and those who fall are not replaced. Men never change ships. "
    "This is a house rule: the printed game gives nine to a whole force, which can hardly win.",
    Crews.FRESH: "Every battle begins with nine fresh men. This is a house rule, and makes for an easy game.",
    Crews.LITERAL: "Your force has nine men for all five ships, and those who fall are not replaced. A ramming "
    "drowns none of them. With no men left you can still fire and ram, but a boarding takes the ship.",
}
_PACE = {
    Pace.ROUND: "All captains write at once. The moves are then played in the order Athens 1, Athens 2, Corinth, "
    "Sparta, so an ally may get to your target first.",
    Pace.STRICT: "Captains write one at a time, in the order Athens 1, Athens 2, Corinth, Sparta.",
}
_RECOVERY = {
    False: "A wounded or captured man is as lost as a dead one.",
    True: "Greeks wounded in a battle return to duty if it is won. The dead and the captured do not.",
}


def rules(scenario: Scenario) -> list[Section]:
    text = Template((Path(__file__).parents[1] / "rules.md").read_text(encoding="utf-8")).substitute(
        persians=len(scenario.persians),
        guard=scenario.chart.guard,
        white=f"d{scenario.white.sides}",
        pace=_PACE[scenario.pace],
        crews=_CREWS[scenario.crews],
        recovery=_RECOVERY[scenario.recovery],
    )
    return sections(text)


def settings(scenario: Scenario) -> list[str]:
    forces = listed(force.city for force in scenario.forces)
    crews = {
        Crews.SHIP: "Each ship has its own nine men",
        Crews.FRESH: "Every battle begins with nine fresh men",
        Crews.LITERAL: "Each force has nine men for all its ships",
    }
    pace = "All captains write at once" if scenario.pace is Pace.ROUND else "Captains write in turn"
    return [
        f"{forces} against {len(scenario.persians)} Persian ships",
        crews[scenario.crews],
        f"Greek slingers and Persian archers throw a die of {scenario.white.sides} sides",
        "The wounded return after a victory" if scenario.recovery else "The wounded don't return",
        *([pace] if len(scenario.forces) > 1 else []),
    ]


def forms_for(scenario: Scenario, forms: Sequence[Form], force: Force) -> list[Form]:
    """The examples are written for Sparta, against the whole fleet. They are given ships that are in this game."""
    chart = scenario.chart
    foes = [ship for ship in scenario.persians if ship != chart.guard]
    taken = {chart.starts[ship] for ship in (*scenario.greeks, *scenario.persians)}
    berths = {foe: sorted(set(chart.beside[chart.starts[foe]]) - taken) for foe in foes}
    foes.sort(key=lambda foe: not berths[foe])
    sea = [square for foe in foes for square in berths[foe]]

    def recast(example: str) -> str:
        named = dict(zip(dict.fromkeys(re.findall(r"\bP\d+", example)), foes, strict=False))
        named |= dict(zip(Force.SPARTA.ships, force.ships, strict=True))
        return re.sub(r"\b[A-Z]\d+", lambda name: named.get(name[0]) or next(iter(sea), name[0]), example)

    return [replace(form, examples=tuple(map(recast, form.examples))) for form in forms]


def welcome(view: View) -> list[str]:
    scenario = view.situation.scenario
    force = view.force or scenario.forces[0]
    ships, target = force.ships, next(iter(view.situation.targets), scenario.chart.guard)
    together = "The Greeks win or lose together: sink" if len(scenario.forces) > 1 else "To win, sink"
    return [
        f"It is 480 BC, and you command {force.city}: ships {ships[0]} to {ships[-1]}. {together} or capture all "
        f"{len(scenario.persians)} Persian ships, leaving {scenario.chart.guard}, which guards King Xerxes, for last.",
        "Each round you move one ship, as far as your die allows. If it ends beside a Persian they fight, with "
        "fireball, ram and boarding, until one is lost. The referee finds the route and rolls the dice.",
        f'An order looks like "{ships[1]} attack {target}". To play further with one mail, add the line '
        '"then auto 3 rounds".',
        *_house_rules(scenario),
    ]


def _house_rules(scenario: Scenario) -> Iterator[str]:
    """Each by the name under which a game is set up with it."""
    if scenario.crews is Crews.LITERAL:
        yield _CREWS[scenario.crews]
    else:
        yield f"House rule crews={scenario.crews}. {_CREWS[scenario.crews]}"
    if scenario.recovery:
        yield f"House rule recovery=on. {_RECOVERY[True]}"
    if scenario.pace is Pace.ROUND and len(scenario.forces) > 1:
        yield f"House rule pace={scenario.pace}. {_PACE[scenario.pace]}"
    if (white := f"d{scenario.white.sides}") != next(iter(WHITE)):
        yield f"House rule white_die={white}. Greek slingers and Persian archers throw a {white}."

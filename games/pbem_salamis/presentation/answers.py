"""Answers to a captain's questions about the position: where a ship is, who can reach it, and at what odds."""

from collections.abc import Iterator

from pbem.engine import Item, Page, Query, Section
from pbem.kit.names import Names
from pbem.kit.queries import named_in
from pbem.kit.text import counted, listed
from pbem_salamis.presentation import story
from pbem_salamis.presentation.report import fleets
from pbem_salamis.rules.forces import FORCE_OF, PERSIAN_SHIPS, Force
from pbem_salamis.rules.movement import Helm
from pbem_salamis.rules.orders import Doctrine
from pbem_salamis.rules.position import Situation
from pbem_salamis.rules.soldiers import PERSIAN_CREW
from pbem_salamis.rules.state import View

_KING = "xerxes"
_MOST_TARGETS = 3
_SHIPS = Names("ship", {ship: (ship,) for ship in (*FORCE_OF, *PERSIAN_SHIPS)} | {_KING: (_KING, "king", "guard")})


def look_up(view: View, doctrine: Doctrine, query: Query, words: str) -> Page | None:
    situation = view.situation
    everyone = words.casefold() in ("", "ships", "greeks", "persians")
    if everyone and query in (Query.WHERE, Query.ALIVE):
        return Page(sections=(fleets(View(situation, None)),))
    guard = situation.scenario.chart.guard
    named = [guard if ids[0] == _KING else ids[0] for ids in named_in(words, _SHIPS)]
    if not named and words.casefold() in tuple(Force):
        named = list(Force(words.casefold()).ships)
    if not (named or everyone):
        return None
    if query in (Query.WHERE, Query.ALIVE):
        title = f"Where {listed(named)} {'are' if named[1:] else 'is'}"
        return Page(sections=(Section(title, tuple(Item(_where(situation, ship)) for ship in named)),))
    afloat = (*situation.position.greeks, *situation.position.persians)
    gone = [Item(_where(situation, ship)) for ship in named if ship not in afloat]
    own = situation.position.fleet(view.force) if view.force and query is Query.ODDS else ()
    ships = [ship for ship in named if ship in FORCE_OF] or list(own or situation.position.greeks)
    targets = [ship for ship in named if ship not in FORCE_OF]
    items = gone or list(_attacks(view, doctrine, query, ships, targets))
    pairing = " on ".join(listed(side) for side in ([ship for ship in named if ship in FORCE_OF], targets) if side)
    title = f"Odds of {pairing or 'your ships'}" if query is Query.ODDS else f"Who can reach {words}".strip()
    return Page(sections=(Section(title, tuple(items)),))


def _where(situation: Situation, ship: str) -> str:
    position, scenario = situation.position, situation.scenario
    if ship in position.greeks:
        crew = story.muster(situation.crew(ship))
        return f"{ship} ({FORCE_OF[ship].city}) is on {situation.square(ship)}, with {crew}."
    if ship in position.persians:
        duty = " It guards Xerxes, and must be attacked last." if ship == scenario.chart.guard else ""
        return f"{ship} is on {situation.square(ship)}, with {PERSIAN_CREW.men} men.{duty}"
    for force, board in position.boards.items():
        if ship in board.taken:
            return f"{ship} was sunk or captured by {force.city}."
        if ship in board.lost:
            return f"{ship} has been lost."
    return f"{ship} is not in this game."


def _attacks(view: View, doctrine: Doctrine, query: Query, ships: list[str], targets: list[str]) -> Iterator[Item]:
    """An ally's standing orders are secret, so his odds are given as if he had none."""
    situation = view.situation
    if query is Query.REACH and not targets:
        yield Item("Persian ships never move or attack. Name one, to see who can reach it.")
        return
    items = []
    for ship in ships:
        force = FORCE_OF[ship]
        roll = situation.position.rolls.get(force, 0)
        helm = Helm(situation, force, roll, doctrine if force is view.force else Doctrine())
        if query is Query.ODDS or set(targets) & set(helm.in_reach(ship)):
            ranges = (_range(helm, ship, target) for target in targets or list(helm.ranges(ship))[:_MOST_TARGETS])
            items.append(Item(f"{ship} ({force.city}): {helm.odds(ship)}.", tuple(ranges)))
    barred = [Item(_where(situation, target)) for target in targets if target not in situation.targets]
    yield from items or barred or [Item("No ship can, with the rolls of this round.")]


def _range(helm: Helm, ship: str, target: str) -> str:
    if target not in helm.ranges(ship):
        return f"It has no way to attack {target} now."
    squares = helm.ranges(ship)[target]
    verdict = "in reach" if squares <= helm.roll else "out of reach this round"
    return f"{target} is {counted(squares, 'square')} away: {verdict}." if squares else f"{target} is alongside."

"""The square that is meant by "toward P4", "next to S2" or "away". It is "" where none will do."""

from collections.abc import Collection, Iterable

from pbem_salamis.language.vocabulary import own_fleet
from pbem_salamis.rules.chart import distances
from pbem_salamis.rules.movement import Helm
from pbem_salamis.rules.state import View


def can_fight(view: View, ship: str) -> bool:
    """In this round, as far as can be told."""
    reach = _reach(view, ship)
    return reach is None or not _berths(view).isdisjoint(reach)


def can_attack(view: View, ship: str, targets: Iterable[str]) -> bool:
    """Any of them, in this round."""
    situation, reach = view.situation, _reach(view, ship) or ()
    afloat = (target for target in targets if target in situation.position.persians)
    return any(square in reach for each in afloat for square in situation.scenario.chart.beside[situation.square(each)])


def beside_ally(view: View, ship: str, ally: str) -> str:
    situation = view.situation
    if ship == ally or not {ship, ally} <= set(situation.position.greeks):
        return ""
    moves = distances(situation.scenario.chart, (situation.square(ship),), situation.occupied)
    free = [square for square in situation.scenario.chart.around[situation.square(ally)] if moves.get(square)]
    berths = _berths(view)
    free = [square for square in free if square not in berths] or free
    return min(free, key=moves.__getitem__, default="")


def foremost(view: View) -> str:
    """His ship that is nearest to any Persian."""
    return "".join(by_distance(view, *map(view.situation.square, view.situation.position.persians))[:1])


def by_distance(view: View, *squares: str) -> list[str]:
    """His own ships, the nearest to any of the squares first."""
    situation = view.situation
    to_square = distances(situation.scenario.chart, squares, frozenset())
    fleet = situation.position.fleet(view.force) if view.force else ()
    return sorted(fleet, key=lambda ship: to_square.get(situation.square(ship), 0))


def nearest_to(view: View, persian: str) -> str:
    """His ship that has the shortest way to him."""
    return "".join(_by_distance_to(view, persian)[:1])


def _by_distance_to(view: View, persian: str) -> list[str]:
    situation = view.situation
    return by_distance(view, *situation.scenario.chart.beside[situation.square(persian)])


def strongest_near(view: View, persian: str) -> str:
    """Of his ships with the most men, the one that has the shortest way to him."""
    situation = view.situation
    if persian not in situation.position.persians:
        return ""
    return max(_by_distance_to(view, persian), key=lambda ship: situation.crew(ship).men, default="")


def next_behind(view: View, ship: str) -> str:
    """The nearest of his other ships that is further from the Persians, or else just the nearest."""
    if ship not in own_fleet(view):
        return ""
    fleet = by_distance(view, *map(view.situation.square, view.situation.position.persians))
    return min(_others(view, ship), key=lambda other: fleet.index(other) < fleet.index(ship), default="")


def strongest_other(view: View, ship: str) -> str:
    """Of those that are equally strong, the nearest to this one."""
    others = _others(view, ship) if ship in view.situation.position.greeks else []
    return max(others, key=lambda other: view.situation.crew(other).men, default="")


def short_of(view: View, ship: str, targets: Collection[str], at_most: int) -> str:
    """As near as the roll allows, or in `at_most` squares if that is not 0."""
    if not set(targets) <= set(view.situation.position.persians):
        return ""
    safe = _safe_squares(view, ship, targets, at_most)
    return min(safe, key=safe.__getitem__, default="")


def out_of_reach(view: View, ship: str, at_most: int) -> str:
    """As far from every Persian as the roll allows, or in `at_most` squares if that is not 0."""
    safe = _safe_squares(view, ship, view.situation.position.persians, at_most)
    return max(safe, key=safe.__getitem__, default="")


def _others(view: View, ship: str) -> list[str]:
    return [other for other in by_distance(view, view.situation.square(ship)) if other != ship]


def _safe_squares(view: View, ship: str, targets: Iterable[str], at_most: int) -> dict[str, int]:
    """Those that she can reach without a battle, and how far each is from the targets."""
    situation, berths = view.situation, _berths(view)
    to_target = distances(situation.scenario.chart, tuple(map(situation.square, targets)), frozenset())
    reach = _reach(view, ship) or ()
    if reach and at_most:
        moves = distances(situation.scenario.chart, (situation.square(ship),), situation.occupied)
        reach = [square for square in reach if moves.get(square, 0) <= at_most]
    return {square: to_target[square] for square in reach if square not in berths and square in to_target}


def _reach(view: View, ship: str) -> Collection[str] | None:
    """None if she is not his, or he has not rolled."""
    situation, force = view.situation, view.force
    if not (force in situation.position.rolls and ship in situation.position.fleet(force)):
        return None
    return Helm(situation, force, situation.position.rolls[force], view.doctrine).within_roll(ship)


def _berths(view: View) -> set[str]:
    """The squares on which a ship must fight."""
    situation = view.situation
    beside = situation.scenario.chart.beside
    return {square for persian in situation.position.persians for square in beside[situation.square(persian)]}

"""A second look at a whole sentence once it has been read: whatever matters in it must be found in its order."""

from itertools import pairwise

from pbem.kit.english import Small
from pbem.kit.spotting import Spot, has, segments, values
from pbem_salamis.language.english.lexicon import Word
from pbem_salamis.language.vocabulary import own_fleet
from pbem_salamis.rules.state import View


def left_out(view: View, spots: list[Spot], order: str) -> list[str]:
    """The words that make the reading a guess. `order` is that reading, in the game's own words."""
    ordered = order.replace(",", " ").split()
    names = [*_squares(view, spots, ordered), *_ships(view, spots, ordered), *_targets(spots, ordered)]
    names += [spot.typed for spot in spots[-1:] if spot.kind == Small.ELSE and "else" not in ordered]
    names += [spot.typed for spot in spots[-1:] if spot.kind == Small.ELSE and spot.before.startswith(("any", "ok"))]
    return [*names, *_not_meant_as_targets(spots, ordered), *_passed_over(view, spots, ordered)]


def is_ruled_out(spots: list[Spot], order: str) -> bool:
    """As "A1 attack P5" is by "rather than P5" or by "don't send A1". No guess is better than the opposite."""
    names = [spot for spot in spots if spot.kind != Word.SAIL]
    denied = [other for one, other in pairwise(names) if one.kind in (Small.NOT, Small.EXCEPT)]
    wanted = {spot.value for spot in spots if not any(spot is other for other in denied)}
    ship, _, targets = order.partition(" attack ")
    chosen = {ship, targets.partition(" ")[0]} if targets else set()
    return not chosen.isdisjoint(set(values(denied, Word.SHIP, Word.TARGET)) - wanted)


def _ships(view: View, spots: list[Spot], ordered: list[str]) -> list[str]:
    """An attack with any ship is wrong if he has named one."""
    fleet = own_fleet(view)
    leaves_it_open = "attack" in ordered and set(ordered).isdisjoint(fleet)
    return [ship for ship in values(spots, Word.SHIP) if ship in fleet] if leaves_it_open else []


def _squares(view: View, spots: list[Spot], ordered: list[str]) -> list[str]:
    """A square that he took the trouble to type is in his order, is on its way, or says where a ship lies."""
    on_the_way = any(spot.typed in ("via", "through") for spot in spots)
    known = {*ordered, *view.situation.occupied}
    return [] if on_the_way else [square for square in values(spots, Word.SQUARE) if square not in known]


def _targets(spots: list[Spot], ordered: list[str]) -> list[str]:
    """A Persian who is named right after "then", "else", "and" or "toward" is meant for an order."""
    leading = (Small.THEN, Small.ELSE, Small.AND, Word.NEAR) if "attack" in ordered else (Small.THEN, Small.ELSE)
    following = [other for one, other in pairwise(spots) if one.kind in leading]
    named = values(following, Word.TARGET)
    return [target for target in named if target not in ordered or ("then" in ordered and ordered.count(target) > 1)]


def _not_meant_as_targets(spots: list[Spot], ordered: list[str]) -> list[str]:
    """A second Persian is a fallback only if nothing but a joint or a verb of attack comes before him."""
    first = next((at for at, spot in enumerate(spots) if spot.kind == Word.TARGET), len(spots))
    others = (Small.BUT, Word.FROM, Word.NEAR, Word.SAIL, Word.WAY)
    doubted = [part for part in segments(spots[first + 1 :]) if has(part, *others) and not has(part, Word.ATTACK)]
    targets = values((spot for part in doubted for spot in part), Word.TARGET)
    return [target for target in targets if target in ordered and target != spots[first].value]


def _passed_over(view: View, spots: list[Spot], ordered: list[str]) -> list[str]:
    """He names one Persian, but the order goes for another whom it took from the plan."""
    named, persians = values(spots, Word.TARGET), view.situation.position.persians
    is_borrowed = any(word in persians and word not in named for word in ordered)
    spared = values((other for one, other in pairwise(spots) if one.kind in (Small.NOT, Small.EXCEPT)), Word.TARGET)
    return [target for target in named if target not in (*ordered, *spared)] if is_borrowed else []

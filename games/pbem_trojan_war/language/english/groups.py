"""Groups that are named by a count or by where they stand: "my three best", "the left flank", "those at the back"."""

from itertools import pairwise
from statistics import median_low

from pbem.kit.english import JOINTS, Small
from pbem.kit.spotting import Spot, has
from pbem_trojan_war.language.english.lexicon import DEEDS, Word
from pbem_trojan_war.rules.box.board import Board
from pbem_trojan_war.rules.box.terms import Side
from pbem_trojan_war.rules.position.state import Hero

WINGS = ("left", "right", "middle", "front", "rear")
BEST = "best "
"""With a count after it."""

_THOSE = frozenset(("guys", "ones", "those", "lads", "boys", "chaps"))
_HALF_THE_MIDDLE = 2
"""In columns."""


def with_groups_settled(spots: list[Spot]) -> list[Spot]:
    settled: list[Spot] = []
    edge = Spot(Small.COMMA, "", "")
    for spot, following in pairwise([*spots, edge]):
        before = settled[-1] if settled else edge
        if spot.value == "last row" and following.kind in DEEDS:
            spot = spot._replace(value="rear")
        if before.kind == Small.NUMBER and _counts_heroes(settled, spot):
            is_the_best = spot.kind == Word.GROUP and (spot.value == "3" or before.after.endswith("best"))
            if is_the_best or before.after.endswith(("the", "my")):
                settled.pop()  # "The two wounded men" are just the wounded.
            if is_the_best and not spot.typed.startswith("class"):
                spot = spot._replace(value=BEST + before.value)
        elif spot.kind == Word.PLACE and spot.value in WINGS and _stands_for_heroes(before, spot, following):
            spot = spot._replace(kind=Word.GROUP)
        settled.append(spot)
    return settled


def _counts_heroes(earlier: list[Spot], spot: Spot) -> bool:
    """Of the number that ends `earlier`. After "forward" it counts hexes."""
    number = earlier[-1]
    is_a_count = number.after.endswith(("the", "my", "best")) or not has(earlier[-2:-1], Word.WAY, Word.GO, Word.BESIDE)
    is_a_group = spot.kind == Word.GROUP and (spot.value != "all" or number.after.endswith("best"))
    return is_a_count and (is_a_group or spot.kind == Word.CONDITION)


def _stands_for_heroes(before: Spot, place: Spot, following: Spot) -> bool:
    """As in "left flank forward", but not in "Ajax to the left flank"."""
    if _THOSE.intersection(place.after.split()):
        return following.kind in (*DEEDS, Word.PLACE)
    opens_an_order = before.kind in (*JOINTS, Word.WAY, Word.STAY, Small.NUMBER, Word.FETCH)
    return opens_an_order and place.after in ("", "the", "my") and following.kind in DEEDS


def on_the_wing(board: Board, side: Side, heroes: list[Hero], wing: str) -> list[Hero]:
    """Left and right are as the board is drawn, and the rear is all that is behind the main line."""
    placed = [hero for hero in heroes if hero.hex]
    if wing in ("front", "rear"):
        to_enemy = board.distances(board.home[side.enemy])
        line = median_low([to_enemy[hero.hex] for hero in placed] or [0])
        return [hero for hero in placed if (to_enemy[hero.hex] > line) == (wing == "rear")]
    middle = (board.columns + 1) // 2
    if wing == "middle":
        return [hero for hero in placed if abs(hero.hex // 100 - middle) <= _HALF_THE_MIDDLE]
    return [hero for hero in placed if (hero.hex // 100 < middle) == (wing == "left")]

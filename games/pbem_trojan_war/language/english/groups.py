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
        is_a_count = before.kind == Small.NUMBER and not has(settled[-2:-1], Word.WAY, Word.GO, Word.BESIDE)
        is_a_count = is_a_count or (before.kind == Small.NUMBER and before.after.endswith(("the", "my", "best")))
        if is_a_count and spot.kind == Word.GROUP and (spot.value == "3" or before.after.endswith("best")):
            settled.pop()
            spot = spot if spot.typed.startswith("class") else spot._replace(value=BEST + before.value)
        elif is_a_count and (spot.kind == Word.CONDITION or (spot.kind == Word.GROUP and spot.value != "all")):
            del settled[len(settled) - before.after.endswith(("the", "my")) :]  # "the two wounded men"
        elif spot.kind == Word.PLACE and spot.value in WINGS and following.kind in (*DEEDS, Word.PLACE):
            opens_an_order = before.kind in (*JOINTS, Word.WAY, Word.STAY, Small.NUMBER, Word.FETCH) and spot.after in (
                "",
                "the",
                "my",
            )
            if (opens_an_order and following.kind in DEEDS) or _THOSE.intersection(spot.after.split()):
                spot = spot._replace(kind=Word.GROUP)
        settled.append(spot)
    return settled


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

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from pbem.engine import Table
from pbem.engine.dice import keyed
from pbem_salamis.rules.battle import fight
from pbem_salamis.rules.events import Result
from pbem_salamis.rules.odds import battle_odds
from pbem_salamis.rules.orders import Doctrine, Tactic
from pbem_salamis.rules.soldiers import GREEK_CREW, WHITE, Area, Crew, Rank
from tests.salamis.games import Game

LOWEST_FIT = {20: 8, 12: 7, 10: 7, 8: 6, 6: 6}


@cache
def falls(ours, theirs):
    """How many pairs of throws fell the Persian, and how many the Greek."""
    throws = list(product(range(1, ours + 1), range(1, theirs + 1)))
    return (
        sum(b < a and b < LOWEST_FIT[theirs] for a, b in throws),
        sum(a < b and a < LOWEST_FIT[ours] for a, b in throws),
    )


@cache
def best_chance(greeks, persians):
    """An independent calculation in whole fractions. A crew is the sorted sides of its men's dice."""
    if not (greeks and persians):
        return Fraction(bool(greeks))

    def less(crew, die):
        return crew[: crew.index(die)] + crew[crew.index(die) + 1 :]

    def chance(ours, theirs):
        wins, losses = falls(ours, theirs)
        after = wins * best_chance(greeks, less(persians, theirs)) + losses * best_chance(less(greeks, ours), persians)
        return after / (wins + losses)

    return max(chance(*pair) for pair in product(set(greeks), set(persians)))


@pytest.mark.parametrize(
    ("crew", "white", "area"),
    [
        (GREEK_CREW, 6, Area.BOW),
        (GREEK_CREW, 6, Area.STERN),
        (Crew(0, 2, 1, 2), 6, Area.BOW),
        (Crew(1, 1, 0, 1), 8, Area.STERN),
        (Crew(), 6, Area.BOW),
    ],
)
def test_the_odds_equal_an_independent_calculation(crew, white, area):
    greeks = tuple(die for die, men in zip((20, 12, 10, white), crew, strict=True) for _ in range(men))
    bow, stern = (10,) * 4, (12, white, white, white)
    unburned = stern if area is Area.BOW else bow
    boarding = best_chance(greeks, unburned) / 4 + 3 * best_chance(greeks, bow + stern) / 4
    expected = (1 / 4, 9 * boarding / 16, 3 / 16, 9 * (1 - boarding) / 16)
    assert battle_odds(crew, WHITE[f"d{white}"], Doctrine(area)) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    "tactic", [Tactic(), Tactic(first=(Rank.SLINGER,), last=(Rank.CAPTAIN,), against=(Rank.ARCHER,))]
)
def test_seeded_battles_come_out_as_the_odds_say(tactic):
    crew, doctrine, battles = Crew(1, 2, 0, 1), Doctrine(tactic=tactic), 1500
    situation = Game(men={"S2": crew}).view().situation
    table = Table(keyed(b"odds"), keyed(b""))
    results = Counter(fight(situation, "S2", "P14", doctrine, table).result for _ in range(battles))
    for result, chance in zip(Result, battle_odds(crew, WHITE["d6"], doctrine), strict=True):
        assert results[result] / battles == pytest.approx(chance, abs=3 * (chance * (1 - chance) / battles) ** 0.5)


@pytest.mark.parametrize("white", WHITE.values())
def test_the_bow_is_never_the_worse_aim(white):
    for crew in map(Crew._make, product(range(2), range(5), range(3), range(3))):
        assert battle_odds(crew, white, Doctrine(Area.BOW)).win >= battle_odds(crew, white, Doctrine(Area.STERN)).win

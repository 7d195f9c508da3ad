from random import Random

import pytest

from pbem_trojan_war.computer.hexsets import grid_of
from pbem_trojan_war.computer.reaches import Reaches
from pbem_trojan_war.rules.book.routes import reach, zones_against
from tests.trojan_war.computer.council import position
from tests.trojan_war.field import GREEKS


def test_a_hex_spreads_to_its_neighbours_and_never_round_the_edge():
    board = position("ajax 0508").battle.board
    grid = grid_of(board)
    for hex, neighbours in board.neighbours.items():
        assert set(grid.hexes(grid.spread(grid.bit[hex]))) == {hex, *neighbours}


@pytest.mark.parametrize("seed", range(20))
def test_the_quick_reach_is_that_of_the_rules(seed):
    rng = Random(seed)
    hexes = rng.sample([100 * column + row for column in range(3, 12) for row in range(9, 15)], 7)
    names = ("ajax", "thoas", "sinon panicked", "hector", "pirus stunned", "asius wounded", "coon")
    heroes = [
        name.replace(" ", f" {hex} ") if " " in name else f"{name} {hex}"
        for name, hex in zip(names, hexes, strict=True)
    ]
    battle = position("; ".join([*heroes, f"paris {rng.randint(4, 11)}15"])).battle
    for hero in battle.in_play(GREEKS):
        by_the_rules = reach(battle, hero, False, zones_against(battle, GREEKS)).cost
        assert Reaches(battle, GREEKS).costs(hero, riding=False).cost == by_the_rules

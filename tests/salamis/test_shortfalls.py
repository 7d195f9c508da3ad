import pytest

from pbem_salamis.rules.events import Explained
from tests.salamis.games import RAMS, Game


@pytest.mark.parametrize(
    ("order", "roll", "dice", "reason"),
    [
        ("S1 attack P14 else hold", 1, (), "on a roll of 1, so no ship moves."),
        ("S1 attack nearest", 1, (), "No Persian is in reach of S1 with a roll of 1, so S1 only draws nearer"),
        ("S2 attack P30 else P14", 10, RAMS, "Ships bar the way from S2 to P30, so S2 goes for P14."),
        ("S2 to M10", 10, RAMS, "M10 is beside P14, so S2 must fight it."),
    ],
)
def test_the_preview_and_the_report_give_one_reason(order, roll, dice, reason):
    game = Game(roll=roll)
    (warning,) = game.preview(order).warnings
    assert reason in warning
    assert warning in [item.text for item in game.play(order, *dice).page().sections[0].items]


def test_a_ship_with_no_way_out_is_boxed_in():
    game = Game()
    chart = game.rules.scenario.chart
    near_persians = {near for ship in game.position.persians for near in chart.around[chart.starts[ship]]}
    corner = min(
        set(chart.water) - near_persians - set(chart.starts.values()), key=lambda at: (len(chart.around[at]), at)
    )
    ships = dict(zip(("S1", "S2", "S3", "S4", "S5"), (corner, *chart.around[corner]), strict=False))
    assert Game(ships).preview("S1 attack nearest").warnings[0].endswith("S1 is boxed in.")


def test_allies_are_not_told_the_reason():
    game = Game(roll=1).play("S1 attack P14 else hold")
    assert game.events(Explained)
    assert not game.events(Explained, "corinth")

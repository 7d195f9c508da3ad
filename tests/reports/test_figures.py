import pytest

from pbem.engine.table import Roll
from pbem.reports.archive.chart import HEIGHT, WIDTH, score_chart
from pbem.reports.archive.luck import luck_of, total


def test_luck_counts_a_low_roll_in_favour_of_a_side_that_wanted_one():
    rolls = [Roll("a", 0, 6, 6, "greeks"), Roll("b", 0, 10, 1, "greeks", low=True), Roll("weather", 0, 6, 1)]
    ((side, luck),) = luck_of(rolls).items()
    assert (side, luck.dice, luck.pips, luck.expected) == ("greeks", 2, 16, 9)


def test_one_standard_deviation_of_good_luck_beats_84_runs_in_100():
    turn = luck_of([Roll("coin", 0, 2, face, "greeks") for face in (2, 2, 2, 1)])
    assert turn["greeks"].percentile == 84
    assert total([turn] * 4)["greeks"].percentile == 98


def test_a_die_of_one_side_is_no_luck_at_all():
    assert luck_of([Roll("a", 0, 1, 1, "greeks")])["greeks"].percentile == 50


@pytest.mark.parametrize("scores", [(0, 0), (0, 0.5), (-7, -3), (-12, 0, 1234.5), (5,) * 240])
def test_every_score_falls_within_the_chart(scores):
    chart = score_chart([{"greeks": score} for score in scores])
    points = [tuple(map(float, point.split(","))) for point in chart.lines["greeks"].split()]
    assert (points[0][0], points[-1][0]) == (0, WIDTH)
    assert all(0 <= y <= HEIGHT for _, y in points)
    assert 2 <= len(chart.levels) <= 8


def test_there_is_no_chart_without_scores_or_before_a_turn_is_played():
    assert score_chart([{}, {}]) is score_chart([{"greeks": 0}]) is score_chart([]) is None

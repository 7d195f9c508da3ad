import pytest
from msgspec.structs import replace

from pbem.testing import scripted_table
from pbem_salamis.rules.forces import Force
from pbem_salamis.rules.orders import Attack, Auto, Sail
from pbem_salamis.rules.soldiers import Crew
from tests.salamis.games import SEATS, salamis


def opening(seats=SEATS, **options):
    return salamis(seats, **options).start(scripted_table(then=5))


@pytest.mark.parametrize(("forces", "persians"), [(4, 30), (3, 22), (2, 14), (1, 6)])
def test_eight_persians_go_for_each_force_that_stays_home(forces, persians):
    position = opening(SEATS[:forces]).position
    assert position.persians == tuple(f"P{number}" for number in range(1, persians + 1))
    assert len(position.greeks) == 5 * forces


def test_a_force_without_a_seat_stays_home():
    assert set(opening(("corinth",)).position.greeks) == {"C1", "C2", "C3", "C4", "C5"}


def test_each_ship_has_a_captain_four_infantry_two_archers_and_two_slingers():
    assert list(opening().position.crews.values()) == [Crew(1, 4, 2, 2)] * 20


def test_literal_crews_are_nine_men_to_a_force():
    assert opening(crews="literal").position.crews == dict.fromkeys(SEATS, Crew(1, 4, 2, 2))


def test_the_game_opens_with_a_green_die_for_each_force():
    table = scripted_table(1, 4, 7, 10)
    assert salamis().start(table).position.rolls == dict(zip(SEATS, (1, 4, 7, 10), strict=True))
    assert {roll.sides for roll in table.rolls} == {10}


@pytest.mark.parametrize(
    ("field", "change", "complaint"),
    [
        ("greeks", {"S1": "D15"}, "D15, which is not water"),
        ("greeks", {"S1": "N10"}, "2 ships share N10"),
        ("greeks", {"Z9": "K7"}, "Z9 is not a ship"),
        ("crews", {"S1": Crew(2, 4, 2, 2)}, "The crew of S1"),
        ("crews", {"S1": Crew(1, -1)}, "The crew of S1"),
        ("crews", {"S1": Crew()}, "S1 is afloat with no crew"),
        ("crews", {"sparta": Crew(1)}, "not those of the ships afloat"),
        ("rolls", {Force.SPARTA: 11}, "a roll of 11"),
    ],
)
def test_the_audit_refuses_an_impossible_adjustment(field, change, complaint):
    state = opening()
    position = replace(state.position, **{field: getattr(state.position, field) | change})
    (found,) = salamis().audit(replace(state, position=position))
    assert complaint in found


def test_the_audit_misses_a_ship_that_is_nowhere():
    state = opening()
    found = salamis().audit(replace(state, position=replace(state.position, persians=state.position.persians[1:])))
    assert found == [
        "P1 must be either afloat or on one battle board.",
        "P1 guards Xerxes, and must be the last Persian to go.",
    ]


@pytest.mark.parametrize("step", [Auto(0), Attack("A1"), Attack("Z9"), Sail("S1", "Z99"), Sail("S1", "K7", "P99")])
def test_the_audit_refuses_an_impossible_plan(step):
    (found,) = salamis().audit(replace(opening(), plans={Force.SPARTA: (step,)}))
    assert "impossible" in found

import pytest

from pbem.engine import Flaw
from pbem_salamis.rules.events import Battle, Sailed
from pbem_salamis.rules.soldiers import Crew
from tests.salamis.games import IS_RAMMED, RAMS, Game


def test_a_ship_sails_up_to_its_roll_and_diagonals_cost_one():
    game = Game({"S1": "G10"}, roll=3).play("S1 to K7")
    assert game.events(Sailed) == [Sailed("S1", ("G10", "H9", "J8", "K7"))]


def test_a_ship_may_sail_less_than_its_roll():
    assert Game({"S1": "G9"}, roll=9).play("S1 to H9").position.greeks == {"S1": "H9"}


def test_a_ship_never_sails_more_than_its_roll():
    assert Game({"S1": "G9"}, roll=2).play("S1 to K9").position.greeks == {"S1": "J9"}


@pytest.mark.parametrize("orders", ["", "hold", "S1 to G9"])
def test_a_captain_may_pass(orders):
    game = Game({"S1": "G9"}).play(orders)
    assert (game.position.greeks, game.position.round) == ({"S1": "G9"}, 2)


def test_a_route_goes_round_land():
    (move,) = Game({"S1": "L10"}, persians=("P1", "P2"), roll=10).play("S1 to L13").events(Sailed)
    assert len(move.route) - 1 == 6
    assert "Q12" in move.route


def test_a_route_never_passes_through_a_ship():
    game = Game({"S1": "D6", "S2": "E5", "S3": "E6", "S4": "E7"})
    assert "moves nothing" in game.preview("S1 to G6").idle
    assert game.play("S1 to G6").position.greeks["S1"] == "D6"


def test_a_ship_may_slip_diagonally_between_two():
    game = Game({"S1": "G9", "S2": "H9", "S3": "G8"}, roll=1).play("S1 to H8")
    assert game.position.greeks["S1"] == "H8"


def test_passing_a_persian_starts_no_battle():
    game = Game({"S1": "N11"}, persians=("P1", "P20"), roll=2).play("S1 to N13")
    assert game.events(Sailed)[0].route == ("N11", "Q12", "N13")
    assert not game.events(Battle)


def test_a_diagonal_neighbour_starts_no_battle():
    assert not Game().play("S2 to M11").events(Battle)


def test_ending_beside_a_persian_makes_a_battle_compulsory():
    game = Game()
    assert game.preview("S2 to M10").warnings == ("M10 is beside P14, so S2 must fight it.",)
    assert game.play("S2 to M10", *RAMS).battle.target == "P14"


@pytest.mark.parametrize("target", ["P12", "P13", "P14"])
def test_beside_several_persians_the_captain_picks_one(target):
    game = Game().play(f"S2 to N9 attack {target}", *RAMS)
    assert (game.battle.square, game.battle.target, len(game.position.persians)) == ("N9", target, 29)


def test_a_ship_alongside_attacks_with_a_move_of_nought():
    game = Game({"S1": "M10"}, roll=1).play("S1 attack P14", *RAMS)
    assert not game.events(Sailed)
    assert game.battle.square == "M10"


def test_an_idle_ship_beside_a_persian_does_not_fight():
    assert not Game({"S1": "M10", "S2": "G9"}).play("S2 to H9").events(Battle)


def test_a_victor_that_lands_beside_another_persian_fights_no_second_battle():
    game = Game().play("S2 attack P13", *RAMS)
    assert game.position.greeks["S2"] == "Q9"
    assert "P18" in game.position.persians


def test_a_ship_that_falls_short_never_stops_beside_a_persian_unordered():
    game = Game({"S1": "J10"}, roll=3).play("S1 attack P19")
    assert game.position.greeks["S1"] in ("M9", "M11")


def test_the_first_target_in_reach_is_attacked():
    game = Game(roll=3)
    assert "goes for P14" in game.preview("S2 attack P30 else P14 else P11").warnings[0]
    assert game.play("S2 attack P30 else P14 else P11", *RAMS).battle.target == "P14"


def test_else_hold_keeps_the_ship_in_place():
    assert not Game(roll=3).play("S2 attack P30 else hold").events(Sailed)


def test_with_no_ship_named_the_strongest_that_can_reach_goes():
    game = Game({"S1": "M10", "S2": "K10", "S3": "D1"}, men={"S1": Crew(1), "S2": Crew(1, 3)}, roll=3)
    assert game.play("attack P14", *IS_RAMMED).battle.ship == "S2"


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("S1 to H6", "H6 is land."),
        ("S1 to N3", "N3 is land."),
        ("S1 to N10", "P14 is on N10."),
        ("S1 to H9", "S2 is on H9."),
        ("S3 to K7", "S3 has been lost."),
        ("A1 to K7", "A1 belongs to Athens 1."),
        ("A1 hold", "A1 belongs to Athens 1."),
        ("S1 attack P9", "P9 is already sunk or captured."),
        ("then S1 attack P14 else P9", "P9 is already sunk or captured."),
        ("S1 to M9 attack P14", "M9 shares no side with P14 on N10."),
    ],
)
def test_an_illegal_order_is_a_fault_before_any_die(order, reason):
    (fault,) = Game({"S1": "G9", "S2": "H9"}, persians=("P1", "P14")).preview(order).faults
    assert (fault.line, fault.flaw, fault.reason) == (order, Flaw.ILLEGAL, reason)

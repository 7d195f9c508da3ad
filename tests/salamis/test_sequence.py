from pbem_salamis.rules.events import Battle, Diverted, Result, TurnBegan
from pbem_salamis.rules.forces import Force
from pbem_salamis.rules.position import BattleBoard
from pbem_salamis.rules.victory import ranking
from tests.salamis.games import IS_RAMMED, RAMS, SEATS, Game

ALLIES = {"A1": "L9", "S1": "L10"}
RACE = {"athens1": "A1 attack P14"}


def test_captains_move_in_the_order_of_set_up():
    game = Game({"S1": "G9", "C1": "G8", "B1": "G7", "A1": "G6"}).play("")
    assert tuple(event.force for event in game.events(TurnBegan)) == SEATS


def test_the_next_green_die_is_rolled_as_the_round_ends():
    game = Game(ALLIES).play("", next_roll=4)
    assert game.position.rolls == {"athens1": 4, "sparta": 4}
    assert (game.status.label, game.status.awaited) == ("Round 2", ("athens1", "sparta"))


def test_at_the_strict_pace_one_captain_writes_at_a_time():
    game = Game(ALLIES, pace="strict")
    turns = [(game.play("").status.label, game.status.awaited) for _ in range(3)]
    assert turns == [
        ("Round 1, Sparta", ("sparta",)),
        ("Round 2, Athens 1", ("athens1",)),
        ("Round 2, Sparta", ("sparta",)),
    ]


def test_a_force_with_no_ships_is_skipped():
    assert Game(ALLIES).play(RACE, *IS_RAMMED).status.awaited == ("sparta",)


def test_else_covers_a_target_that_an_ally_takes_first():
    game = Game(ALLIES).play(RACE | {"sparta": "S1 attack P14 else P10"}, *RAMS, *RAMS)
    assert game.board.taken == ("P10",)
    assert game.events(Diverted) == [Diverted(Force.SPARTA, "P14")]


def test_with_no_else_the_nearest_replaces_a_target_that_an_ally_takes():
    game = Game(ALLIES, persians=("P1", "P2", "P14", "P20")).play(RACE | {"sparta": "S1 attack P14"}, *RAMS, *RAMS)
    assert game.board.taken == ("P20",)


def test_else_hold_declines_a_replacement():
    game = Game(ALLIES).play(RACE | {"sparta": "S1 attack P14 else hold"}, *RAMS)
    assert game.position.greeks["S1"] == "L10"


def test_a_target_that_beats_an_ally_is_still_attacked():
    game = Game(ALLIES).play(RACE | {"sparta": "S1 attack P14 else P10"}, *IS_RAMMED, *RAMS)
    assert game.board.taken == ("P14",)
    assert not game.events(Diverted)


def test_a_ship_stops_short_of_a_square_that_an_ally_takes_first():
    game = Game({"A1": "J7", "S1": "G10"}).play({"athens1": "A1 to K7", "sparta": "S1 to K7"})
    assert game.position.greeks == {"A1": "K7", "S1": "J7"}
    assert game.events(Diverted) == [Diverted(Force.SPARTA)]
    assert not game.status.delegated


def test_the_guard_cannot_be_attacked_while_another_persian_floats():
    (fault,) = Game(persians=("P1", "P30")).preview("S2 attack Xerxes").faults
    assert fault.reason == "P1 guards Xerxes, and must be attacked last."


def test_the_guard_starts_no_battle_before_its_time():
    assert not Game(persians=("P1", "P30")).play("S2 to M4").events(Battle)


def test_taking_the_guard_captures_xerxes_and_ends_the_game_at_once():
    game = Game(ALLIES, persians=("P1",)).play({"athens1": "A1 attack P1", "sparta": "S1 to K7"}, *RAMS)
    assert (game.status.outcome.winner, game.status.awaited) == ("greeks", ())
    assert game.status.outcome.text.endswith("Best captain: Athens 1.")
    assert game.position.greeks["S1"] == "L10"


def test_the_guard_may_fall_in_the_round_that_leaves_it_alone():
    game = Game(ALLIES, persians=("P1", "P14")).play(RACE | {"sparta": "S1 attack P14 else P1"}, *RAMS, *RAMS)
    assert game.status.outcome.text.endswith("Best captains: Athens 1 and Sparta.")


def test_the_persians_win_when_no_greek_ship_is_left():
    status = Game({"S1": "M10"}).play("S1 attack P14", *IS_RAMMED).status
    assert (status.outcome.winner, status.scores["sparta"]) == ("persians", -1)


def test_captains_rank_by_ships_taken_less_lost_then_by_ships_taken():
    def board(sunk, captured, lost):
        boxes = {Result.ENEMY_SUNK: sunk, Result.ENEMY_CAPTURED: captured, Result.OWN_SUNK: lost}
        return BattleBoard({result: ("ship",) * ships for result, ships in boxes.items()})

    position = Game().position
    position.boards.update(zip(Force, (board(2, 0, 0), board(4, 2, 5), board(0, 2, 0), board(1, 2, 1)), strict=True))
    assert ranking(position) == [(1, "sparta"), (2, "athens1"), (2, "corinth"), (4, "athens2")]

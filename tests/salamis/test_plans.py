from pbem_salamis.rules.events import Dropped
from pbem_salamis.rules.soldiers import Crew
from tests.salamis.games import IS_RAMMED, RAMS, Game


def test_a_goal_beyond_the_roll_is_pursued_until_it_is_reached():
    game = Game({"S1": "G10"}, roll=2)
    assert "carries on in later rounds" in game.preview("S1 attack P14").warnings[0]
    game.play("S1 attack P14", next_roll=2).play_ahead(next_roll=2).play_ahead(*RAMS)
    assert game.board.taken == ("P14",)
    assert not game.status.delegated


def test_a_voyage_keeps_the_ship_that_began_it():
    assert Game(roll=1).play("attack P19").suggest() == ["S2 attack P19"]


def test_steps_are_played_one_to_a_round():
    game = Game().play("S2 attack P14 then S1 to K7; then hold then S5 attack P11", *RAMS)
    assert game.play_ahead().position.greeks["S1"] == "K7"
    assert game.play_ahead().play_ahead(*RAMS).board.taken == ("P14", "P11")
    assert not game.status.delegated


def test_auto_covers_just_the_rounds_given():
    game = Game().play("auto 3 rounds", *RAMS).play_ahead(*RAMS).play_ahead(*RAMS)
    assert len(game.board.taken) == 3
    assert not game.status.delegated


def test_auto_spares_a_weak_crew_from_its_first_round():
    game = Game({"S1": "M10", "S2": "D1"}, men={"S1": Crew(slingers=2)}, roll=2)
    assert game.play("auto 2 rounds").position.greeks == {"S1": "M10", "S2": "F3"}


def test_auto_heeds_standing_orders_from_its_first_round():
    assert Game().play("auto 2 rounds", *RAMS, standing=("prefer P24",)).board.taken == ("P24",)


def test_stop_at_a_round_hands_back_the_helm_then_and_only_then():
    stop = ("stop at round 3",)
    game = Game().play("hold 9 rounds", standing=stop).play_ahead(standing=stop)
    assert not game.status.delegated
    assert game.events(Dropped)[0].reason == "You stopped at round 3."
    assert game.play("hold 9 rounds", standing=stop).status.delegated


def test_a_new_move_replaces_what_was_ordered_ahead():
    game = Game().play("hold then auto 9 rounds")
    assert game.suggest("S1 to K7") == []
    assert not game.play("S1 to K7").status.delegated


def test_steps_for_a_lost_ship_are_dropped_and_only_its_captain_is_told():
    game = Game().play("S2 attack P14 then S2 attack P11 then S1 to K7", *IS_RAMMED)
    assert game.events(Dropped) == [Dropped("S2 attack P11", "S2 has been lost.")]
    assert not game.events(Dropped, seat=None)
    assert game.suggest() == ["S1 to K7"]


def test_a_later_step_sheds_the_targets_that_are_gone():
    assert Game().play("S2 attack P14 then S1 attack P14 else P11", *RAMS).suggest() == ["S1 attack P11"]


def test_the_guard_may_be_ordered_ahead_for_when_its_turn_has_come():
    orders = "S2 attack P14 then S1 attack P1"
    assert Game(persians=("P1", "P14")).play(orders, *RAMS).suggest() == ["S1 attack P1"]
    assert not Game(persians=("P1", "P14")).play(orders, *IS_RAMMED).status.delegated


def test_a_voyage_that_can_get_no_nearer_ends_and_says_so():
    game = Game({"S1": "D6", "S2": "E5", "S3": "E6", "S4": "E7"}, roll=3).play("S1 attack P14")
    assert game.events(Dropped) == [Dropped("S1 attack P14", "It could move no ship with a roll of 3.")]
    assert not game.status.delegated


def test_stop_if_i_lose_a_ship_hands_back_the_helm():
    orders, stop = "S2 attack P14 then auto 5 rounds", ("stop if I lose a ship",)
    assert Game().play(orders, *IS_RAMMED).status.delegated
    assert Game().play(orders, *RAMS, standing=stop).status.delegated
    assert not Game().play(orders, *IS_RAMMED, standing=stop).status.delegated


def test_orders_ahead_with_no_move_for_this_round_are_queried():
    assert Game().preview("then auto 2 rounds").idle
    assert not Game().preview("hold", "then auto 2 rounds").idle


def test_orders_ahead_are_not_disclosed():
    game = Game()
    assert game.rules.disclose(game.view(), ["S2 attack P14", "then S1 to K7"]) == ["S2 attack P14"]
    game.play("hold then S1 attack P22 else P21")
    assert "P22 else" in repr(game.page())
    assert "P22 else" not in repr((game.page(None), game.page("corinth")))

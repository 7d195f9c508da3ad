from pbem.engine import COMPUTER, RANDOM
from pbem.engine.selfplay import self_play
from pbem_salamis.rules.soldiers import Crew
from tests.salamis.games import Game, salamis

WEAK = Crew(slingers=2)


def test_the_strongest_crew_in_reach_attacks_with_a_second_choice():
    game = Game({"S1": "M10", "S2": "K6"}, men={"S1": Crew(1, 3, 2, 2)}, roll=2)
    assert game.suggest() == ["S2 attack P10 else P8"]


def test_a_weak_crew_waits_while_a_strong_one_comes_up():
    game = Game({"S1": "M10", "S2": "D1"}, men={"S1": WEAK}, roll=2)
    assert game.suggest() == ["S2 to F3"]


def test_a_weak_crew_fights_when_there_is_no_better():
    assert Game({"S1": "M10"}, men={"S1": WEAK}, roll=1).suggest()[0].startswith("S1 attack P14")


def test_weak_ships_make_way_for_a_strong_one_that_they_hem_in():
    ships = {"S1": "D6", "S2": "E5", "S3": "E6", "S4": "E7"}
    game = Game(ships, men=dict.fromkeys(("S2", "S3", "S4"), WEAK), roll=2)
    (move,) = game.suggest()
    assert game.play(move).suggest()[0].startswith("S1 attack")


def test_the_target_of_an_ally_who_moves_first_is_left_to_him():
    game = Game({"A1": "M10", "S1": "N11"}, persians=("P1", "P14", "P21"), roll=2)
    assert game.suggest(seat="athens1") == ["A1 attack P14"]
    assert game.suggest() == ["S1 attack P21 else P14"]


def test_preferred_targets_come_first():
    assert Game().suggest(standing=("prefer P24, P7",))[0].split()[2] == "P24"
    assert Game(roll=6).suggest(standing=("prefer P24, P7",))[0].split()[2] == "P7"


def test_a_preferred_target_that_is_gone_is_passed_over():
    assert Game(persians=("P1", "P14")).suggest(standing=("prefer P15",)) == ["S2 attack P14"]


def test_spared_ships_stay_out_while_a_stronger_one_can_sail():
    game = Game({"S1": "M10", "S2": "D1"}, men={"S1": Crew(1, 4, 2)}, roll=2)
    assert game.suggest()[0].startswith("S1 attack")
    assert game.suggest(standing=("spare ships under 8 men",)) == ["S2 to F3"]


def test_a_seat_that_is_not_to_move_gets_no_suggestion():
    assert Game().suggest(seat="corinth") == []


def test_the_computer_ends_its_games_sooner_than_random_play():
    def rounds(style):
        return sum(len(list(self_play(salamis(("sparta",)), str(seed), {"sparta": style}))) for seed in range(20))

    assert rounds(COMPUTER) < 0.8 * rounds(RANDOM)

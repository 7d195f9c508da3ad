import pytest

from pbem_salamis.rules.events import Result
from pbem_salamis.rules.position import Casualties
from pbem_salamis.rules.soldiers import BLUE, GREEN, PURPLE, WHITE, Crew, Fate, Rank
from tests.salamis.games import (
    BOARDS,
    BURNS_AND_BOARDS,
    CAPTURES,
    IS_CAPTURED,
    IS_KILLED,
    IS_RAMMED,
    IS_WOUNDED,
    KILLS,
    RAMS,
    WOUNDS,
    Game,
)

ATTACK = "S2 attack P14"
FULL = Crew(1, 4, 2, 2)
COSTLY_WIN = (*BURNS_AND_BOARDS, *IS_KILLED, *IS_WOUNDED, *IS_CAPTURED, *KILLS * 4)
INFANTRY_FIRST = ("duel infantry first",)


def test_fireball_ram_and_counter_ram_are_thrown_in_order_on_the_yellow_die():
    rolls = Game().play(ATTACK, *IS_RAMMED).table.rolls[:3]
    assert [(roll.label, roll.sides, roll.by) for roll in rolls] == [
        ("fireball/sparta", 4, "greeks"),
        ("ram/sparta", 4, "greeks"),
        ("counter-ram/sparta", 4, "persians"),
    ]


@pytest.mark.parametrize(
    ("standing", "left"), [((), Crew(captain=1, archers=3)), (("fire stern",), Crew(infantry=4))], ids=["bow", "stern"]
)
def test_a_fireball_on_a_one_kills_the_four_in_the_chosen_end(standing, left):
    game = Game().play(ATTACK, 1, 2, 1, standing=standing)
    assert game.battle.defenders == left
    assert game.board.persians == Casualties(dead=4)


@pytest.mark.parametrize("face", [2, 3, 4])
def test_any_other_yellow_face_misses(face):
    assert len(Game().play(ATTACK, face, face, face, *KILLS * 8).battle.duels) == 8


def test_a_ram_sinks_the_persian_and_the_victor_takes_its_square():
    game = Game().play(ATTACK, *RAMS)
    assert "P14" not in game.position.persians
    assert (game.position.greeks["S2"], game.position.crews["S2"]) == ("N10", FULL)
    assert game.board.ships == {Result.ENEMY_SUNK: ("P14",)}


def test_a_counter_ram_sinks_the_greek_with_its_crew():
    game = Game().play(ATTACK, *IS_RAMMED)
    assert "S2" not in game.position.greeks
    assert "S2" not in game.position.crews
    assert "P14" in game.position.persians
    assert game.board.ships == {Result.OWN_SUNK: ("S2",)}


def test_a_boarding_is_won_when_no_persian_is_fit():
    game = Game().play(ATTACK, *BOARDS, *KILLS * 5, *WOUNDS * 2, *CAPTURES)
    assert game.position.greeks["S2"] == "N10"
    assert game.board.ships == {Result.ENEMY_CAPTURED: ("P14",)}
    assert game.board.persians == Casualties(dead=5, wounded=2, captured=1)


def test_a_boarding_is_lost_only_when_all_nine_greeks_are_out():
    game = Game().play(ATTACK, *BOARDS, *IS_KILLED * 4, *IS_WOUNDED * 3, *IS_CAPTURED * 2)
    assert "S2" not in game.position.greeks
    assert game.board.ships == {Result.OWN_CAPTURED: ("S2",)}
    assert game.board.greeks == Casualties(dead=4, wounded=3, captured=2)


@pytest.mark.parametrize(
    ("die", "chart"),
    [(BLUE, "kkwwccc" + "f" * 13), (PURPLE, "kkwwccffffff"), (GREEN, "kkwwccffff"), (WHITE["d8"], "kkwwcfff")],
)
def test_the_dice_number_chart(die, chart):
    assert "".join(die.fate(throw)[0] for throw in range(1, die.sides + 1)) == chart


@pytest.mark.parametrize(
    ("pairing", "white", "sides"),
    [
        ("captain against captain", "d6", [20, 12]),
        ("infantry against infantry", "d6", [12, 10]),
        ("archers against archers", "d6", [10, 6]),
        ("slingers against archers", "d6", [6, 6]),
        ("slingers against archers", "d8", [8, 8]),
    ],
)
def test_each_soldier_throws_his_own_die(pairing, white, sides):
    game = Game(white_die=white).play(ATTACK, *BOARDS, *KILLS * 8, standing=(f"duel {pairing}",))
    assert [roll.sides for roll in game.table.rolls[3:5]] == sides


@pytest.mark.parametrize(
    ("throws", "fate", "greeks", "persians"),
    [
        ((7, 12), Fate.CAPTURED, 1, 0),
        ((8, 12), Fate.FIT, 0, 0),
        ((20, 7), Fate.FIT, 0, 0),
        ((2, 1), Fate.KILLED, 0, 1),
        ((1, 1), Fate.FIT, 0, 0),
    ],
    ids=["blue 7 is captured", "blue 8 is fit", "purple 7 is fit", "the higher throw is safe", "a tie hurts nobody"],
)
def test_the_loser_reads_his_own_throw_on_his_own_row(throws, fate, greeks, persians):
    game = Game().play(ATTACK, *BOARDS, *throws, *KILLS * (8 - persians), standing=("duel captain against captain",))
    assert game.battle.duels[0].fate is fate
    assert game.position.crews["S2"].men == 9 - greeks


def test_men_fight_in_the_order_given():
    standing = ("duel slingers, archers first, captain last",)
    duels = Game().play(ATTACK, *BOARDS, *IS_KILLED * 9, standing=standing).battle.duels
    assert [duel.greek for duel in duels] == [Rank.SLINGER] * 2 + [Rank.ARCHER] * 2 + [Rank.INFANTRY] * 4 + [
        Rank.CAPTAIN
    ]


def test_a_ship_keeps_its_losses_and_other_ships_keep_their_men():
    crews = Game().play(ATTACK, *COSTLY_WIN, standing=INFANTRY_FIRST).position.crews
    assert (crews["S2"], crews["S1"]) == (Crew(1, 1, 2, 2), FULL)


def test_fresh_crews_begin_every_battle_whole():
    game = Game(crews="fresh").play(ATTACK, *COSTLY_WIN)
    assert game.position.crews["S2"] == FULL
    assert game.board.greeks == Casualties(1, 1, 1)


def test_a_literal_crew_carries_its_losses_to_every_ship():
    game = Game(crews="literal").play(ATTACK, *COSTLY_WIN, standing=INFANTRY_FIRST)
    assert game.play("S1 attack P11", *RAMS).battle.crew == Crew(1, 1, 2, 2)


def test_a_ramming_drowns_none_of_a_literal_crew():
    assert Game(crews="literal").play(ATTACK, *IS_RAMMED).position.crews == {"sparta": FULL}


def test_a_ship_with_no_men_may_ram_but_is_taken_if_boarded():
    game = Game(crews="literal", men={"sparta": Crew()})
    assert game.play(ATTACK, *RAMS).battle.won
    assert game.play("S1 attack P11", *BOARDS).battle.result is Result.OWN_CAPTURED


def test_with_recovery_only_the_wounded_return_after_a_victory():
    game = Game(recovery="on").play(ATTACK, *COSTLY_WIN, standing=INFANTRY_FIRST)
    assert game.position.crews["S2"] == Crew(1, 2, 2, 2)
    assert game.board.greeks == Casualties(dead=1, captured=1)


def test_nobody_recovers_after_a_defeat():
    game = Game(recovery="on", crews="literal").play(ATTACK, *BOARDS, *IS_WOUNDED * 9)
    assert game.position.crews == {"sparta": Crew()}


def test_a_persian_that_survives_is_back_to_eight_men():
    game = Game().play(ATTACK, *BURNS_AND_BOARDS, *KILLS * 3, *IS_KILLED * 9)
    game.play("S1 attack P14", *BOARDS, *KILLS * 8)
    assert game.board.persians.dead == 4 + 3 + 8


def test_no_choice_of_ship_or_target_changes_the_labels_of_the_dice():
    one = Game().play(ATTACK, *BOARDS, *KILLS * 8)
    other = Game().play("S1 attack P11", *BOARDS, *KILLS * 8, standing=("duel slingers first", "fire stern"))
    assert [(roll.label, roll.count) for roll in one.table.rolls] == [
        (roll.label, roll.count) for roll in other.table.rolls
    ]

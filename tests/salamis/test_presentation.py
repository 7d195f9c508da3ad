from collections import Counter

import pytest

from pbem.engine.selfplay import self_play
from pbem.engine.turn import load
from pbem_salamis.presentation.terrain import corner_of
from pbem_salamis.rules.soldiers import Crew
from tests.salamis.games import (
    BOARDS,
    BURNS_AND_BOARDS,
    IS_KILLED,
    IS_RAMMED,
    IS_WOUNDED,
    KILLS,
    RAMS,
    WOUNDS,
    Game,
    salamis,
)

ATTACK = "S2 attack P14"


def section(page, title):
    return next(section for section in page.sections if section.title == title)


def picture(page, name):
    return next(picture for picture in page.pictures if picture.name == name)


@pytest.mark.parametrize(
    ("dice", "told"),
    [
        (RAMS, "S2 rams P14 and sinks her."),
        ((1, 1), "S2 sets the bow of P14 ablaze, then rams and sinks her."),
        (IS_RAMMED, "S2 misses P14, which rams and sinks her."),
        ((*BOARDS, *KILLS * 8), "S2 boards P14 and takes her without losing a man."),
        ((*BOARDS, *IS_KILLED * 8, *KILLS * 8), "S2 boards P14 and takes her with the last man standing."),
        (
            (*BOARDS, *KILLS * 7, *IS_KILLED * 9),
            "S2 boards P14, but is overrun and taken, with 1 Persian left standing. P14 gets a full crew again.",
        ),
    ],
)
def test_the_story_tells_each_battle_in_a_line(dice, told):
    assert Game().play(ATTACK, *dice).page().story == (f"Sparta: {told}",)


def test_the_story_ends_with_the_capture_of_xerxes():
    assert "Xerxes is dragged" in Game(persians=("P1",)).play("S2 attack P1", *RAMS).page().story[-1]


def test_many_rounds_make_a_short_story_and_a_full_log():
    rules = salamis()
    steps = list(self_play(rules, "story"))
    events = [event for step in steps for event in step.table.seen_by(None)]
    page = rules.present(rules.view(load(rules, steps[-1].saved), None), events)
    assert len(page.story) == 5
    assert [part.title for part in page.log] == [f"Round {step.turn}" for step in steps[1:]]


def test_the_report_shows_the_roll_and_the_targets_in_reach_with_their_odds():
    page = Game({"S1": "L10", "S2": "D1"}, men={"S2": Crew()}, roll=1).page()
    assert page.brief[0].startswith("You rolled 1")
    near, far = section(page, "Your ships").items
    assert near.text == "S1 on L10, 9 men: win 73.1%, lose the ship 26.9%"
    assert near.details[0] == "In reach: P14 (1 away)"
    assert far.text == "S2 on D1, 0 men: win 25.0%, lose the ship 75.0%"
    assert far.details[0] == "None in reach. Nearest: P7 (4 away)"


def test_the_report_names_every_target_in_reach():
    page = Game({"S1": "L10"}, persians=tuple(f"P{n}" for n in (*range(1, 9), 11, 12, 14, 20, 21))).page()
    (ship,) = section(page, "Your ships").items
    assert ship.details == ("In reach: P14 (1 away), P11 (2 away), P12 (2 away); also P2-P8, P20, P21",)


def test_the_odds_follow_the_readers_standing_orders():
    game = Game({"S1": "L10"})
    assert "win 72.5%" in game.preview("S1 attack P14", standing=("fire stern",)).notes[1]
    assert "win 72.5%" in section(game.play("hold", standing=("fire stern",)).page(), "Your ships").items[0].text


def test_the_report_names_what_an_ally_took():
    game = Game({"A1": "M10", "S1": "L10"})
    game.play({"athens1": "A1 attack P14", "sparta": "S1 attack P14 else hold"}, *RAMS)
    assert section(game.page(), "Not as ordered").items[0].text == "An ally took P14 first."


def test_the_log_has_every_die():
    game = Game().play(ATTACK, 1, 3, 4, 5, 5, 3, 6, *KILLS * 4, standing=("duel infantry against archers",))
    (entry,) = game.page().log[0].items
    assert entry.text == "Sparta rolled 10."
    assert entry.details[2:8] == (
        "Fireball 1: kills the four infantry in the bow.",
        "Ram 3: a miss.",
        "Counter-ram 4: a miss.",
        "Infantry 5 v archer 5: a tie.",
        "Infantry 3 v archer 6: Greek wounded.",
        "Infantry 6 v archer 1: Persian killed.",
    )


def test_the_tables_fit_a_phone_and_hold_the_battle_board():
    page = Game().play(ATTACK, *BOARDS, *IS_WOUNDED, *KILLS * 6, *WOUNDS * 2).page()
    captains, soldiers = (part.table for part in page.sections if part.table)
    assert captains[1] == ("1. Sparta", "0", "1", "0", "1")
    assert soldiers[-1] == ("Sparta", "44", "0/6", "1/2", "0/0")
    for table in (captains, soldiers):
        assert sum(max(map(len, column)) + 2 for column in zip(*table, strict=True)) - 2 <= 40


def test_the_board_shows_each_ship_on_its_square_with_details():
    board = picture(Game().play(ATTACK, *RAMS).page(), "board")
    ships = {stamp.details.split(",")[0]: (stamp.x, stamp.y) for stamp in board.stamps}
    assert (ships["S2"], ships["P30"]) == (corner_of("N10"), corner_of("U15"))
    assert "P14" not in ships


def test_the_sea_battle_shows_every_man_and_his_fate():
    page = Game().play(ATTACK, *BURNS_AND_BOARDS, *IS_WOUNDED, *KILLS * 4).page()
    men = [stamp.details.split() for stamp in picture(page, "battle").stamps if stamp.details]
    assert Counter((side, " ".join(fate)) for side, _, *fate in men) == {
        ("Greek", "fit"): 8,
        ("Greek", "wounded"): 1,
        ("Persian", "killed"): 4,
        ("Persian", "killed by fire"): 4,
    }


def test_each_captain_sees_his_own_battle_and_the_same_board():
    game = Game({"A1": "K6", "S1": "L10"}).play({"athens1": "A1 attack P10", "sparta": "S1 attack P14"}, *RAMS, *RAMS)
    athens, sparta = game.page("athens1"), game.page()
    assert [picture(page, "battle").caption[:2] for page in (athens, sparta)] == ["A1", "S1"]
    assert picture(athens, "board") == picture(sparta, "board")


def test_stamps_recur_from_round_to_round():
    rules = salamis()
    stamps = Counter(
        stamp.svg
        for step in self_play(rules, "stamps")
        for shown in rules.present(rules.view(load(rules, step.saved), None), step.table.seen_by(None)).pictures
        for stamp in shown.stamps
    )
    assert len(stamps) < stamps.total() / 5


def test_the_replay_steps_from_the_move_through_each_blow_to_the_new_board():
    game = Game()
    before = game.view(None)
    game.play(ATTACK, *BURNS_AND_BOARDS, 4, 4, *IS_KILLED, *KILLS * 4)
    frames = list(game.rules.replay(before, game.table.seen_by(None)))
    assert frames[0].caption == "Sparta rolled 10. S2 sails to M10."
    assert [frame.caption[-21:] for frame in frames[2:-1]] == [f"Greeks 8, Persians {men}." for men in (4, 3, 2, 1, 0)]
    assert frames[-1].board == picture(game.page(None), "board")


def test_the_welcome_owns_up_to_the_house_rule():
    game = Game()
    assert any(line.startswith("House rule crews=ship. ") for line in game.rules.welcome(game.view()))


def test_the_printed_game_s_welcome_names_no_house_rule():
    game = Game(crews="literal", pace="strict")
    assert "House rule" not in " ".join(game.rules.welcome(game.view()))


def test_the_rules_are_those_of_this_game():
    text = repr(salamis(("sparta",), white_die="d8", crews="literal", pace="strict", recovery="on").rules())
    for fact in ("all 6 Persian ships", "'d8'", "nine men for all five ships", "one at a time", "return to duty"):
        assert fact in text

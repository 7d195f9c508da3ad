import pytest

from pbem_trojan_war.rules.box.terms import God, Kind, Result, Where
from pbem_trojan_war.rules.position.events import Blow, Deed, Entered, Omen, RallyBarred, RallyRolled
from pbem_trojan_war.rules.scenarios.briefing import briefing
from tests.trojan_war.field import (
    GREEKS,
    KILL,
    MISS,
    PANIC,
    STUN,
    TROJANS,
    Game,
)

FOUR = "-hector -sarpedon -asteropaeus -glaucus"
FIVE = "-ajax -antilochus -podarces -nireus -penelos"
OUTLINES = {
    # The side's changes to its regulars, replacements, god counters and set-up; then first move and length.
    1: (("pandarus", 0, 6, "line"), ("", 0, 5, "line"), GREEKS, 8),
    2: (("", 0, 0, "wall"), ("", 0, 0, "wall"), TROJANS, 8),
    3: (("", 0, 10, "line"), ("late:patroclus", 0, 0, "wall"), TROJANS, 12),
    4: (("-sarpedon", 1, 6, "line"), ("-agamemnon -diomedes -odysseus -eurypylus achilles", 4, 6, "wall"), GREEKS, 8),
    5: ((f"{FOUR} penthesilea", 3, 6, "wall"), ("late:achilles late:ajax", 0, 6, "wall"), TROJANS, 10),
    6: (("-hector -sarpedon -asteropaeus memnon", 3, 6, "wall"), ("-podarces achilles", 1, 6, "wall"), TROJANS, 8),
    7: (
        (f"{FOUR} eurypylus-of-mysia", 4, 6, "wall"),
        ("-ajax -antilochus -podarces -odysseus -diomedes", 6, 6, "wall"),
        TROJANS,
        8,
    ),
    8: (
        (f"{FOUR} eurypylus-of-mysia", 4, 8, "line"),
        (f"{FIVE} late:odysseus late:diomedes late:neoptolemus", 6, 8, "wall"),
        TROJANS,
        11,
    ),
    9: ((f"{FOUR} eurypylus-of-mysia", 4, 6, "line"), (f"{FIVE} neoptolemus", 6, 6, "wall"), GREEKS, 10),
    10: ((FOUR, 4, 9, "wall"), (f"{FIVE} neoptolemus philoctetes", 6, 9, "wall"), GREEKS, 8),
    11: (
        (f"{FOUR} -paris -acamas -helenus", 7, 10, "wall"),
        (f"{FIVE} neoptolemus philoctetes", 6, 10, "wall"),
        GREEKS,
        12,
    ),
}
SIX_INSIDE = "; ".join(f"gr{letter} 0{column}16" for column, letter in enumerate("abcdef", 4))


def outline(game, side):
    battle, marks = game.battle, {Where.LATE: "late:", Where.MUSTERED: "", Where.ABSENT: "-"}
    usual = {Kind.REGULAR: Where.MUSTERED, Kind.STARRED: Where.ABSENT}
    own = [(hero, battle.card(hero).kind) for hero in battle.heroes.values() if hero.side is side]
    changes = {marks[hero.where] + hero.id for hero, kind in own if kind in usual and hero.where is not usual[kind]}
    replacements = sum(kind is Kind.REPLACEMENT and hero.where is Where.MUSTERED for hero, kind in own)
    return changes, replacements, game.army(side).held, "line" if game.army(side).forward else "wall"


def winner(scenario, greeks=0, trojans=0, game=None, burnt=0):
    """Plays out the last turn with these points."""
    game = game or Game("", scenario)
    state = game.state
    state.game_turn, state.side, state.sea_wall = game.view.scenario.length, state.first.enemy, False
    state.burnt = [201, 401, 601][:burnt]
    game.army(GREEKS).halves, game.army(TROJANS).halves = int(2 * greeks), int(2 * trojans)
    return game.play().outcome.winner


def barred_phases(game, side, turns=6):
    """For each of the side's Rally Phases, the one just rolled included, whether its Panicked hero was barred."""
    found = []
    for _ in range(turns):
        if game.state.side is side:
            found.append(bool(game.events(RallyBarred)))
        game.play()
    return found


@pytest.mark.parametrize("number", OUTLINES)
def test_armies_counters_set_up_first_move_and_length_are_as_printed(number):
    game, (*sides, first, length) = Game(scenario=number), OUTLINES[number]
    for side, (changes, *rest) in zip((TROJANS, GREEKS), sides, strict=True):
        assert outline(game, side) == (set(changes.split()), *rest)
    assert (game.state.side, game.view.scenario.length) == (first, length)


@pytest.mark.parametrize(
    ("scenario", "greeks", "trojans", "burnt", "side"),
    [
        *(
            (number, *case)
            for number in (1, 2, 5, 6, 9)
            for case in ((1, 0.5, 0, GREEKS), (0, 0.5, 0, TROJANS), (7, 7, 0, None))
        ),
        (3, 0, 50, 3, TROJANS),
        (3, 0, 49.5, 3, GREEKS),
        (3, 0, 200, 2, GREEKS),
        (3, -5, 45, 3, TROJANS),
        (4, 0, 1, 0, TROJANS),
        (4, 90, 0, 0, None),
        (7, 10, 110, 0, TROJANS),
        (7, 10, 109.5, 0, GREEKS),
        (8, 0, 100, 0, TROJANS),
        (8, 0, 99.5, 2, GREEKS),
        (10, 20, 20.5, 0, TROJANS),
        (10, 30, 20, 0, GREEKS),
        (10, 29.5, 20, 0, None),
        (10, 0, 0, 0, None),
        (10, 0.5, 0, 0, GREEKS),
        (11, 500, 0, 0, TROJANS),
    ],
)
def test_victory_at_the_end(scenario, greeks, trojans, burnt, side):
    assert winner(scenario, greeks, trojans, burnt=burnt) == side


@pytest.mark.parametrize(
    ("scenario", "trojans", "progress"),
    [
        (1, 0, "Points are level."),
        (1, 7.5, "The Greeks trail by 7.5."),
        (3, 49.5, "Ships burnt: 0 of 3. The Trojans are 0.5 short of a lead of 50."),
        (7, 100, "The Trojans have their lead of 100, with 0 to spare."),
        (10, 20, "The Greeks trail by 20. The Greeks are 30 short of a win."),
    ],
)
def test_the_briefing_says_how_far_off_victory_is(scenario, trojans, progress):
    game = Game("", scenario)
    game.army(TROJANS).halves = int(2 * trojans)
    assert briefing(game.battle, GREEKS).progress == progress


@pytest.mark.parametrize(
    ("scenario", "hero", "counters"),
    [(1, "diomedes", 2), (3, "ajax", 1), (3, "ajax-the-lesser", 1), (5, "penthesilea", 2)],
)
def test_free_strength_counters(scenario, hero, counters):
    assert Game(scenario=scenario)[hero].free_strength == counters


def test_free_counters_are_extra_for_that_hero_alone_and_one_at_a_time():
    game = Game("diomedes 0508; ajax 0708", greeks=[God.FIGHTS])
    assert "hold no Strength" in game.fault("strength Ajax")
    game.play("strength Dio; god fights Ajax").play(then=6)
    assert "already has" in game.fault("strength Dio")
    game.play().play().play("strength Dio").play()
    assert "hold no Strength" in game.fault("strength Dio")


def test_2_zeus_bans_two_greek_rally_phases_once():
    game = Game("ajax 0508 panicked; thoas 0908 stunned", 2, TROJANS).play("zeus now")
    assert [event.hero for event in game.events(RallyRolled)] == ["thoas"]
    assert barred_phases(game, GREEKS, 5) == [True, True, False]
    assert "already" in game.fault("zeus now")


@pytest.mark.parametrize(
    ("panicked", "standing", "acts"),
    [
        (2, "", False),
        (3, "", True),
        (3, "zeus never", False),
        (1, "zeus if 1 panicked", True),
        (3, "zeus if 4 panicked", False),
    ],
)
def test_2_unordered_zeus_waits_for_three_panicked(panicked, standing, acts):
    game = Game("; ".join(f"gr{letter} 0508 panicked" for letter in "abc"[:panicked]), 2, TROJANS)
    assert bool(game.stand(TROJANS, standing).play().events(RallyBarred)) is acts


def test_2_zeus_may_be_called_before_anyone_has_panicked():
    game = Game("ajax 0508; hector 0608", 2, TROJANS).play("zeus now").play().play("Hector attack Ajax x1 stay", PANIC)
    assert "no Panicked Greeks" in game.events(RallyBarred)[0].reason


def test_2_zeus_acts_in_a_greek_rally_phase_and_only_once():
    game = Game("ajax 0508 panicked", 2).stand(TROJANS, "zeus if 1 panicked").play()
    assert not game.events(Omen) and barred_phases(game, GREEKS, 8) == [True, True, False, False]


def test_zeus_is_only_for_trojans_who_have_him():
    assert "can't call on Zeus" in Game("", 2).fault("zeus now") and Game("", 1, TROJANS).fault("zeus now")


def test_5_latecomers_are_rolled_for_from_turn_one_until_a_six_and_may_move_at_once():
    game = Game(scenario=5).play().play("", 5)
    assert game["ajax"].where is Where.LATE and "not on the map" in game.play().fault("Ajax 0203")
    game.play("", 6).play().play("enter Ajax 0201; Ajax 0204; enter Achilles later")
    assert (game["ajax"].hex, game["achilles"].where) == (204, Where.ARRIVED) and not game.table.rolls
    assert game.play().play()["achilles"].hex in game.battle.ships()


@pytest.mark.parametrize("scenario", [7, 8])
def test_demoralized_greeks_take_one_from_the_die_down_to_one(scenario):
    game = (
        Game("menelaus 0508; paris 0608", scenario).stand(TROJANS, "hold").play("Menelaus attack Paris", 1, MISS, PANIC)
    )
    assert [(blow.modifier, blow.result) for blow in game.events(Blow)[:3]] == [
        (-1, Result.MISS),
        (0, Result.MISS),
        (-1, Result.STUN),
    ]


def test_8_a_six_restores_morale_and_brings_three_heroes():
    game = Game("menelaus 0508; paris 0608", 8).play("", 6).play("Paris attack Menelaus x1")
    assert game.events(Blow)[1].modifier == 0
    assert {event.hero for event in game.play().events(Entered)} == {"odysseus", "diomedes", "neoptolemus"}


def test_8_two_ships_give_forty_points_and_the_third_wins_at_once():
    game = Game("hector 0201; paris 0401; coon 0602", 8).play()
    assert game.scored(TROJANS, Deed.SHIP) == 40 and not game.outcome
    assert game.play("Coon 0601").play().outcome.winner == TROJANS and game.scored(TROJANS, Deed.SHIP) == 0


class TestTriumph:
    def test_passing_behind_the_wall_scores_once_a_game_turn_for_a_normal_hero(self):
        game = Game("ajax 0515; thoas 0715 stunned; sinon 0915", 9).play(
            "Ajax 0615 via 0516 0616; Thoas 0716; Sinon 1015"
        )
        assert game.scored(GREEKS, Deed.RAID) == 10 and game.play().scored(GREEKS, Deed.RAID) == 0

    def test_staying_behind_it_scores_in_each_game_turn_for_either_side(self):
        game = Game("paris 0502", 9)
        assert [game.play().scored(TROJANS, Deed.RAID) for _ in range(4)] == [0, 10, 0, 10]

    @pytest.mark.parametrize(
        ("ajax", "lead", "standing", "roll", "over"),
        [
            ("0615", 9, "", 5, True),
            ("0615", 9, "", 4, False),
            ("0615", 4, "", 6, False),
            ("0614", 9, "", 6, False),
            ("0615 wounded", 9, "", 6, False),
            ("0615", -9, "decree always", 6, True),
            ("0615", 9, "decree never", 6, False),
            ("0616", 9, "", 6, False),
        ],
    )
    def test_zeus_may_end_the_battle_when_greeks_reach_the_wall(self, ajax, lead, standing, roll, over):
        game = Game(f"ajax {ajax}", 9, TROJANS).stand(TROJANS, standing)
        game.army(TROJANS).halves = 2 * lead
        assert bool(game.play(then=roll).outcome) is over

    def test_a_failed_roll_can_be_tried_again(self):
        game = Game("ajax 0615", 9, TROJANS).stand(TROJANS, "decree always").play("", 1).play().play("", 2)
        assert [omen.roll for omen in game.events(Omen)] == [2]


@pytest.mark.parametrize(("scenario", "rank"), [(9, 2), (10, 3), (11, 3)])
def test_deiphobus_matures_in_attacks_and_in_worth(scenario, rank):
    game = Game("thoas 0508; deiphobus 0608", scenario, TROJANS).play("Deiphobus attack Thoas")
    assert len(game.blows) == 2 * rank
    assert game.play("Thoas attack Deiphobus", KILL).scored(GREEKS, Deed.KILL) == 7 * rank


def test_11_the_wall_of_troy_adds_only_two():
    assert Game("thoas 0614; aeneas 0615", 11).play("Thoas attack Aeneas").events(Blow)[0].defence == 10


def test_11_six_normal_greeks_must_still_be_inside_after_the_trojan_combat_phase():
    game = Game(f"{SIX_INSIDE}; aeneas 0617", 11).play()
    assert not game.outcome and "6 of 6" in briefing(game.battle, GREEKS).progress
    assert game.play().outcome.winner == GREEKS
    assert not Game(f"{SIX_INSIDE}; aeneas 0617", 11, TROJANS).play("Aeneas attack Grc x1", STUN).outcome
    assert not Game(SIX_INSIDE.replace("0416", "0415"), 11, TROJANS).play().outcome

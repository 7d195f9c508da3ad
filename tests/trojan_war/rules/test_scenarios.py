import pytest

from pbem_trojan_war.rules.briefing import briefing
from pbem_trojan_war.rules.events import Blow, Deed, Entered, Omen, RallyBarred, RallyRolled
from pbem_trojan_war.rules.terms import God, Kind, Result, Where
from tests.trojan_war.field import (
    GREEKS,
    KILL,
    MISS,
    PANIC,
    STUN,
    TROJANS,
    WOUND,
    WOUNDED,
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
    [(2, "", False), (3, "", True), (3, "zeus never", False), (1, "zeus if 1 panicked", True)],
)
def test_2_unordered_zeus_waits_for_three_panicked(panicked, standing, acts):
    game = Game("; ".join(f"gr{letter} 0508 panicked" for letter in "abc"[:panicked]), 2, TROJANS)
    assert bool(game.stand(TROJANS, standing).play().events(RallyBarred)) is acts


def test_zeus_is_only_for_trojans_who_have_him():
    assert "can't call on Zeus" in Game("", 2).fault("zeus now") and Game("", 1, TROJANS).fault("zeus now")


class TestShips:
    def test_agamemnon_is_free_until_turn_three(self):
        assert Game("agamemnon 0508", 3, turn=2).play()["agamemnon"].normal

    @pytest.mark.parametrize("position", ["agamemnon 0508", "agamemnon 0508 stunned; hector 0608"])
    def test_agamemnon_is_wounded_if_he_makes_no_attack_but_only_once(self, position):
        game = Game(position, 3, turn=3)
        assert "Agamemnon must attack" in " ".join(briefing(game.battle, GREEKS).duties)
        assert game.play()["agamemnon"].condition is WOUNDED and game.scored(TROJANS, Deed.WOUND) == 10.5
        assert game.play().play()["agamemnon"].condition is WOUNDED

    def test_agamemnon_attacks_unordered_if_he_can(self):
        game = Game("agamemnon 0508; hector 0608", 3, turn=3).play()
        assert game.blows[0] == ("agamemnon", "hector") and game["agamemnon"].normal

    @pytest.mark.parametrize("roll", [WOUND, KILL])
    def test_the_loss_of_agamemnon_bans_two_rally_phases(self, roll):
        game = Game("agamemnon 0508; hector 0608; thoas 1204 panicked", 3, TROJANS).play("Hector attack Aga x1", roll)
        assert barred_phases(game, GREEKS, 5) == [True, True, False]

    @pytest.mark.parametrize(("hector", "comes"), [("0403", True), ("0403 stunned", False)])
    def test_patroclus_enters_when_a_normal_trojan_passes_a_ship(self, hector, comes):
        game = Game(f"hector {hector}", 3, TROJANS).stand(GREEKS, "reserves hold").play("Hector 0403 via 0402")
        assert (game["patroclus"].hex in game.battle.ships()) is comes

    @pytest.mark.parametrize(("lead", "comes"), [(36, True), (35.5, False)])
    def test_patroclus_enters_at_a_trojan_lead_of_forty_and_daunts_the_trojans(self, lead, comes):
        game = Game("hector 0912 panicked", 3)
        game.army(TROJANS).halves = int(2 * lead)
        assert bool(game.play().events(Entered)) is comes
        assert not comes or barred_phases(game, TROJANS, 5) == [True, True, False]

    @pytest.mark.parametrize(
        ("state", "orders", "points"), [("", "", -5), ("", "Patroclus attack", 0), ("stunned", "", 0)]
    )
    def test_an_idle_patroclus_costs_five_points(self, state, orders, points):
        assert Game(f"patroclus 0508 {state}; hector 0608", 3).play(orders).scored(GREEKS, Deed.IDLENESS) == points

    @pytest.mark.parametrize(("scenario", "points"), [(3, 50), (2, 21)])
    def test_patroclus_body_is_worth_fifty(self, scenario, points):
        game = Game("patroclus 0614 killed; hector 0614", scenario, TROJANS).play("Hector carry Patroclus")
        assert game.scored(TROJANS, Deed.CAPTURE) == points

    def test_three_ships_do_not_end_this_battle(self):
        assert not Game("hector 0201; paris 0401; coon 0601", 3).play().outcome


class TestVengeance:
    DUEL = "achilles 0508; hector 0608; ajax 0708"

    def duel(self, **hands):
        return Game(self.DUEL, 4, **hands).stand(TROJANS, "hold")

    def test_the_greeks_win_if_achilles_alone_kills_hector_and_draw_if_troy_has_its_aim_too(self):
        def avenged():
            return self.duel().play("Achilles attack Hector", STUN, MISS, KILL)

        assert not avenged().outcome and winner(4, game=avenged()) == GREEKS
        assert winner(4, 0, 1, game=avenged()) is None

    def test_his_counterattack_counts(self):
        assert winner(4, game=self.duel().play().play("Hector attack Achilles", MISS, KILL)) == GREEKS

    def test_the_trojans_win_if_achilles_dies(self):
        assert winner(4, 99, 0, game=self.duel().play("Achilles attack Hector", MISS, KILL)) == TROJANS

    def test_another_greeks_kill_is_no_vengeance(self):
        assert winner(4, game=self.duel().play("Ajax attack Hector", KILL)) is None

    @pytest.mark.parametrize(
        ("rally", "blows", "side"),
        [(1, (KILL,), None), (6, (KILL,), GREEKS), (1, (STUN, KILL), None), (1, (WOUND, KILL), None)],
    )
    def test_the_kill_is_spoilt_while_hectors_state_owes_anything_to_another(self, rally, blows, side):
        game = self.duel().play("Ajax attack Hector x1", STUN, MISS, rally).play()
        assert winner(4, game=game.play("Achilles attack Hector", *blows)) == side

    def test_helpless_spoils_it_too(self):
        game = self.duel(greeks=[God.HELPLESS]).play("helpless Hector").play()
        assert winner(4, game=game.play("Achilles attack Hector", KILL)) is None

    def test_unordered_other_greeks_spare_hector(self):
        assert self.duel().play().play("Hector attack Ajax x1").blows == [("hector", "ajax")]
        assert ("ajax", "hector") not in self.duel().play("rest attack").blows

    def test_after_achilles_kills_only_class_three_rally_from_panic_until_he_is_wounded(self):
        game = Game("achilles 0508; coon 0608; hector 0408; paris 0912 panicked; aeneas 1212 panicked", 4)
        game.play("Achilles attack Coon", KILL)
        assert [event.hero for event in game.events(RallyBarred)] == ["paris"]
        assert not game.play("Hector attack Achilles x1", WOUND).play().events(RallyBarred)

    def test_hector_never_goes_or_retreats_onto_his_wall_and_must_rally(self):
        assert Game("hector 0614", 4, TROJANS).fault("Hector 0615")
        assert "may not go" in Game(scenario=4).play().fault("place Hector 0616")
        game = Game("achilles 0613; hector 0614", 4).stand(TROJANS, "rally never; retreat toward 0617")
        game.play("Achilles attack Hector x1", PANIC)
        assert game["hector"].hex == 714 and game.events(RallyRolled)

    def test_hectors_body_may_pass_the_wall(self):
        game = Game("hector 0614 killed; paris 0614", 4, TROJANS).play("Paris carry Hector")
        assert game["hector"].where is Where.EVACUATED

    def test_only_a_rescue_helps_hector_and_he_returns_outside_the_wall(self):
        game = Game("hector 0608 wounded", 4, TROJANS, trojans=[God.HEAL, God.RESCUE])
        assert "God's Fate" in game.fault("heal Hector")
        board = game.play("rescue Hector").battle.board
        assert board.distances(board.within[TROJANS])[game["hector"].hex] == 1
        assert not self.duel(trojans=[God.DEFLECT]).play("Achilles attack Hector", KILL)["hector"].alive


def test_5_latecomers_are_rolled_for_from_turn_one_until_a_six_and_may_move_at_once():
    game = Game(scenario=5).play().play("", 5)
    assert game["ajax"].where is Where.LATE and "not on the map" in game.play().fault("Ajax 0203")
    game.play("", 6).play().play("enter Ajax 0201; Ajax 0204; enter Achilles later")
    assert (game["ajax"].hex, game["achilles"].where) == (204, Where.ARRIVED) and not game.table.rolls
    assert game.play().play()["achilles"].hex in game.battle.ships()


class TestDeathOfAchilles:
    @pytest.mark.parametrize(
        ("turn", "state", "orders", "points"),
        [(1, "", "", 0), (2, "", "", 10), (2, "stunned", "", 0), (2, "", "Achilles attack", 0)],
    )
    def test_an_idle_achilles_gives_troy_ten_points(self, turn, state, orders, points):
        game = Game(f"achilles 0508 {state}; paris 0608", 6, turn=turn).play(orders)
        assert game.scored(TROJANS, Deed.IDLENESS) == points

    def test_apollo_guides_one_arrow_from_turn_five(self):
        position = "achilles 0508; paris 0808; ajax 0810"
        assert "Apollo will not" in Game(position, 6, TROJANS, turn=4).fault("apollo")
        game = Game(position, 6, TROJANS, turn=5)
        assert "Apollo will not" in game.fault("Paris shoot Ajax with Apollo")
        game.play("Paris shoot Achilles with Apollo then Achilles")
        assert [blow.column for blow in game.events(Blow)] == [7, -2]
        assert "Apollo will not" in game.play().fault("apollo")

    def test_no_counter_but_the_rescue_of_his_body_touches_achilles(self):
        position = "achilles 0508; paris 0608"
        assert "God's Fate" in Game(position, 6, greeks=[God.RESCUE]).fault("rescue Achilles")
        assert "God's Fate" in Game(position, 6, TROJANS, trojans=[God.HELPLESS]).fault("helpless Achilles")
        assert not Game("achilles 0508 killed", 6, greeks=[God.RESCUE_SLAIN]).preview("rescue Achilles").faults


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
            ("0615", -9, "", 6, False),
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

import pytest

from pbem.engine.table import Suspended
from pbem_trojan_war.rules.box.terms import God, Where
from pbem_trojan_war.rules.position.events import BattleEnded, Blow, Deed, Entered, Omen, RallyBarred
from pbem_trojan_war.rules.position.state import Mark, Stage
from tests.trojan_war.field import GREEK_RESERVES, GREEKS, KILL, KILLED, TROJANS, WOUND, Game, ruleset
from tests.trojan_war.rules.scenarios.test_printed import SIX_INSIDE


def war(battle=1, position="", side=GREEKS, turn=2, dead=(), achilles_fell=0, edition=None, **hands):
    """In that battle of a campaign."""
    game = Game(rules=ruleset("campaign", edition=edition))
    game.state.campaign.achilles_fell = achilles_fell
    for id in (*dead, *["achilles"] * bool(achilles_fell)):
        game[id].condition, game[id].where = KILLED, Where.REMOVED
    if battle > 1:
        game.state.number = battle - 1
        finish(game.arrange(""))
    return game if position is None else game.arrange(position, side, turn, **hands)


def finish(game, orders="", *dice, **more):
    """Plays the battle's last turn."""
    game.state.game_turn, game.state.side = 10, game.state.first.enemy
    return game.play(orders, *dice, **more)


def mustered(game, side=GREEKS):
    return {hero.id for hero in game.battle.those(side, Where.MUSTERED)}


def substitutes(game):
    return sorted(mustered(game).intersection(GREEK_RESERVES))


def greek_modifier(game):
    return game.arrange("thoas 0508; coon 0608").play("Thoas attack Coon").events(Blow)[0].modifier


def achilles_dies(roll, dead=()):
    game = war(6, "achilles 0508; memnon 0608", TROJANS, dead=dead).play("Memnon attack Achilles", KILL)
    return finish(game, then=roll)


def test_a_a_battle_lasts_ten_turns_and_ends_with_its_chronicle():
    game = war(1, "ajax 0508; hector 0608", turn=9).play("Ajax attack Hector", KILL).play().play()
    assert game.state.number == 1
    (ended,) = game.play().events(BattleEnded)
    assert (ended.record.slain, ended.record.game_turns, ended.verdict) == (("hector",), 10, None)
    status = game.rules.status(game.state)
    assert (status.chapter, status.label) == ("Battle 2: The Short Battle", "Battle 2, Set-up, Greeks")
    assert status.losses["trojans"] == 1 and status.scores["greeks"] == 27 + 8 and game.army(GREEKS).halves == 0


def test_b_ending_the_trojans_burn_six_ships_over_several_battles():
    game = finish(war(1, "hector 0201; paris 0401; coon 0601; asius 0801; aeneas 1001"))
    assert len(game.state.burnt) == 5 and not game.outcome
    assert game.arrange("hector 1201").play().outcome.text == "The Trojans win the war: six ships are burnt."


def test_b_ending_six_normal_greeks_hold_troy_through_a_trojan_turn():
    game = war(5, SIX_INSIDE).play()
    assert not game.outcome and game.play().outcome.text == "The Greeks win the war: Troy has fallen."


def test_c_the_dead_stay_dead_and_all_else_is_restored():
    game = war(1, "ajax 0508 wounded fights; thoas 0608 panicked chariot; sinon 0708 killed", greeks=[God.MIST])
    game.state.sea_wall = False
    finish(game)
    assert {"ajax", "thoas"} <= mustered(game) and game["sinon"].where is Where.REMOVED
    assert game["ajax"].normal and not game["ajax"].gods and game["thoas"].normal and not game.army(GREEKS).hand
    assert game.state.sea_wall and len(game.play().play().army(GREEKS).chariots) == 15


def test_c_i_the_wounded_of_battle_three_miss_battle_four():
    game = war(3, "ajax 0502 wounded; hector 0912 wounded; thoas 0508 stunned").play("Ajax home")
    finish(game.stand(GREEKS, "reserves hold"))
    assert "ajax" not in mustered(game) and "hector" not in mustered(game, TROJANS) and len(substitutes(game)) == 1
    assert game.arrange("", greeks=[God.HEAL]).fault("heal Ajax")
    assert "hector" in mustered(finish(game.arrange("gra 0508")), TROJANS)
    assert len(substitutes(game)) == 2  # For Achilles and Ajax, who are late for battle 5.


@pytest.mark.parametrize(
    ("position", "forward"),
    [
        ("ajax 0507; thoas 0502; hector 0511; paris 0616", True),
        ("ajax 0506; thoas 0502; hector 0512; paris 0616", False),
        ("ajax 0507; thoas 0502; sinon 0503; hector 0511 killed; paris 0616", False),
    ],
)
def test_d_half_beyond_the_line_earns_a_set_up_on_it(position, forward):
    game = finish(war(1, position))
    assert game.army(GREEKS).forward is game.army(TROJANS).forward is forward


def test_d_an_evacuee_is_counted_and_is_not_beyond_the_line():
    game = war(1, "ajax 0507; thoas 0502; sinon 0702 wounded").play("Sinon home")
    assert not finish(game.stand(GREEKS, "reserves hold")).army(GREEKS).forward


def test_d_the_first_battle_is_set_up_on_the_lines():
    assert all(army.forward for army in war(position=None).state.armies.values())


@pytest.mark.parametrize(("dead", "first"), [((), GREEKS), (("sinon",), TROJANS), (("sinon", "coon"), GREEKS)])
def test_e_the_side_with_more_heroes_moves_first_and_troy_wins_a_tie(dead, first):
    assert war(2, None, dead=dead).state.side is first


def test_e_the_absent_are_not_counted():
    assert war(7, None, achilles_fell=6, dead=("coon", "asius", "pirus", "paris")).state.side is TROJANS
    assert war(9, None, achilles_fell=6, dead=("coon", "asius", "pirus", "paris")).state.side is GREEKS


@pytest.mark.parametrize(
    ("battle", "held"), [(1, (6, 5)), (2, (0, 0)), (3, (6, 0)), (4, (6, 6)), (11, (6, 6)), (12, (0, 0))]
)
def test_f_god_counters(battle, held):
    game = war(battle, None)
    assert (game.army(TROJANS).held, game.army(GREEKS).held) == held


@pytest.mark.parametrize(
    ("hero", "battles"),
    [("pandarus", (1, 12)), ("achilles", (4, 12)), ("penthesilea", (5, 12)), ("memnon", (6, 12)),
     ("eurypylus-of-mysia", (7, 12)), ("patroclus", (3, 3)), ("philoctetes", (10, 12))],
)  # fmt: skip
def test_g_starred_heroes(hero, battles):
    first, last = battles
    for battle in {max(1, first - 1), first, min(12, first + 1), last}:
        assert (war(battle, None)[hero].where in (Where.MUSTERED, Where.LATE)) is (first <= battle <= last)


def test_g_patroclus_has_no_special_rules_and_leaves_no_substitute():
    game = war(3, "patroclus 0508").play()
    assert game.scored(GREEKS, Deed.IDLENESS) == 0 and not substitutes(finish(game))


def test_h_each_dead_regular_has_a_replacement_up_to_twelve():
    assert len(substitutes(war(2, None, dead=("ajax", "thoas")))) == 2
    assert len(substitutes(war(2, None, dead=mustered(war(position=None))))) == 12


def test_h_survivors_stay_and_dead_replacements_are_used_again():
    game = finish(war(1, "grk 0508", dead=("ajax", "thoas", "gra")))
    assert substitutes(game) == ["gra", "grk"]
    game.state.side = GREEKS
    assert "stays" in game.fault("field Grb for Grk") and not game.preview("field Grb for Gra").faults


@pytest.mark.parametrize(
    ("roll", "dead"),
    [(1, ["ajax"]), (2, ["ajax"]), (3, ["odysseus"]), (4, ["ajax", "odysseus"]), (5, ["ajax", "odysseus"]), (6, [])],
)
def test_j_the_quarrel(roll, dead):
    game = achilles_dies(roll)
    assert [id for id in ("ajax", "odysseus") if not game[id].alive] == dead
    assert game.state.campaign.chronicle[-1].slain == ("achilles", *dead)


def test_j_there_is_no_quarrel_unless_both_live():
    assert achilles_dies(3, dead=("ajax",))["odysseus"].alive
    assert achilles_dies(1, dead=("odysseus",))["ajax"].alive


def test_k_the_battle_after_achilles_death_is_demoralized_without_a_roll():
    game = achilles_dies(6)
    assert not mustered(game) & {"ajax", "odysseus", "diomedes", "neoptolemus"} and len(substitutes(game)) == 4
    assert not game.play().play().table.rolls and greek_modifier(game) == -1


def test_k_h_in_the_second_a_six_brings_back_the_absent_and_their_stand_ins_leave():
    game = war(8, None, achilles_fell=6, dead=("ajax",))
    assert len(substitutes(game)) == 4
    game.play().play("", 6)
    if game.state.side is TROJANS:
        game.play()
    assert {event.hero for event in game.play().events(Entered)} == {"odysseus", "diomedes", "neoptolemus"}
    assert sum(game[id].in_play for id in GREEK_RESERVES) == 2 and greek_modifier(game) == 0


@pytest.mark.parametrize(("state", "where"), [("", Where.RESERVE), ("stunned", Where.ABSENT)])
def test_h_a_stand_in_who_leaves_unhurt_can_be_called_on_again(state, where):
    game = war(8, f"grb 0508 {state}", achilles_fell=6)
    game["diomedes"].where = Where.ARRIVED
    assert game.play()["grb"].where is where


@pytest.mark.parametrize(("stand_ins", "left"), [(3, 1), (1, 2)])
def test_h_one_stand_in_leaves_for_each_regular_who_had_one(stand_ins, left):
    game = war(8, "gra 0508; grb 0608; grc 0708", achilles_fell=6)
    game.army(GREEKS).stand_ins = stand_ins
    game["diomedes"].where = game["odysseus"].where = game["neoptolemus"].where = Where.ARRIVED
    game.play()
    assert sum(game[id].in_play for id in GREEK_RESERVES) == left


def test_k_without_a_six_morale_returns_for_the_third():
    game = war(8, achilles_fell=6)
    assert greek_modifier(game) == -1
    assert {"ajax", "odysseus", "diomedes", "neoptolemus"} <= mustered(finish(game)) and greek_modifier(game) == 0


@pytest.mark.parametrize("battle", [7, 8, 11])
def test_k_while_achilles_lives_there_is_no_demoralization_neoptolemus_or_theft(battle):
    game = war(battle, None)
    assert game["neoptolemus"].where is Where.ABSENT and Mark.PALLADIUM_STOLEN not in game.state.marks
    assert greek_modifier(game) == 0


def test_m_zeus_lightning_comes_only_when_ordered_and_once_in_the_war():
    panicked = "gra 0508 panicked; grb 0508 panicked; grc 0508 panicked"
    game = war(2, panicked, TROJANS).play()
    assert not game.events(RallyBarred) and game.play().play("zeus now").events(RallyBarred)
    assert "already" in finish(game).arrange(panicked, TROJANS).fault("zeus now")


def test_m_zeus_decree_ends_one_battle_and_failed_rolls_are_free():
    game = war(1, "ajax 0615", TROJANS)
    game.army(TROJANS).halves = 99
    assert not game.play(then=6).table.rolls
    game.stand(TROJANS, "decree always").play().play("", 4).play().play("", 5)
    assert (game.state.number, game.state.stage) == (2, Stage.SET_UP)
    assert not game.arrange("ajax 0615", TROJANS).play(then=6).table.rolls


@pytest.mark.parametrize(("battle", "turn", "allowed"), [(5, 9, False), (6, 4, False), (6, 5, True), (7, 1, True)])
def test_n_apollo(battle, turn, allowed):
    assert (not war(battle, "achilles 0508; paris 0808", TROJANS, turn).preview("apollo").faults) is allowed


def test_n_apollo_helps_once_in_the_war():
    game = finish(war(7, "achilles 0508; paris 0808", TROJANS).play("apollo"))
    assert game.arrange("achilles 0508; paris 0808", TROJANS).fault("apollo")


class TestPalladium:
    def set_up(self, dead=("coon", "asius", "pirus")):
        game = war(9, None, achilles_fell=6, dead=dead)
        assert game.state.side is GREEKS
        return game

    @pytest.mark.parametrize(
        ("thief", "roll", "stolen"),
        [("ajax", 5, False), ("ajax", 6, True), ("odysseus", 4, False), ("odysseus", 5, True)],
    )
    def test_a_six_steals_it_for_good_and_so_does_a_five_for_odysseus(self, thief, roll, stolen):
        game = finish(self.set_up().play(f"palladium {thief}", roll).arrange(""))
        game.arrange("thoas 0614; aeneas 0615").play("Thoas attack Aeneas")
        assert game.events(Blow)[0].defence == (10 if stolen else 11)

    def test_a_one_kills_him_and_a_replacement_sets_up_in_the_same_mail(self):
        game = self.set_up(("coon", "asius", "pirus", "paris")).play("place Ajax 0502; palladium Ajax", 1)
        assert not game["ajax"].alive and game["gra"].in_play and game.state.first is GREEKS

    def test_a_death_that_costs_the_first_move_makes_the_trojans_set_up_first(self):
        game = self.set_up(("coon", "asius")).play("palladium Ajax", 1)
        assert game.state.first is game.state.side is TROJANS and not game.battle.in_play(GREEKS)
        assert game.play().fault("palladium Odysseus")

    def test_a_dead_thief_brings_no_thirteenth_replacement(self):
        dead = mustered(war(position=None)) - {"agamemnon", "diomedes"}
        game = war(9, None, achilles_fell=6, dead=dead).play().play("palladium Aga", 1)
        assert sum(game[id].in_play for id in GREEK_RESERVES) == 12

    def test_nobody_goes_unordered_or_unless_he_is_of_class_three(self):
        assert not self.set_up().play().table.rolls
        assert not self.set_up().play("palladium nobody").table.rolls
        assert "Class III" in self.set_up().fault("palladium Thoas")


class TestHorse:
    def test_on_one_to_three_six_greeks_start_inside_and_must_last_a_trojan_turn(self):
        game = finish(war(11, dead=("thoas", "sinon", "nireus")), "", 3)
        assert game.state.side is GREEKS
        game.play()
        inside = [hero for hero in game.battle.in_play(GREEKS) if hero.hex in game.battle.board.behind[TROJANS]]
        assert len(inside) == 6 and not any(map(game.battle.riding, inside))
        assert "held by the enemy" in game.fault(f"place Hector {inside[0].hex}")
        assert not game.play().play().outcome and game.play().outcome.winner == GREEKS

    def test_the_greek_may_name_and_place_them_but_no_more_than_six(self):
        game = finish(war(11), "", 1)
        seven = ("ajax", "thoas", "sinon", "teucer", "nireus", "penelos", "menelaus")
        assert game.fault("; ".join(f"place {id} {column:02d}16" for column, id in enumerate(seven, 4)))
        assert "only 6" in game.fault(f"horse {', '.join(seven)}")
        assert not game.preview(f"horse {', '.join(seven[:6])}").faults
        assert game.fault("place Ajax 0616 chariot") and game.fault("place Ajax 0616; place Thoas 0616")
        game.play("horse Thoas, Sinon; place Ajax 0616")
        assert {hero.id for hero in game.battle.in_play(GREEKS) if hero.hex % 100 > 15} == {"ajax", "thoas", "sinon"}

    @pytest.mark.parametrize("achilles_fell", [0, 10])
    def test_on_four_to_six_they_are_demoralized_but_never_twice_over(self, achilles_fell):
        game = finish(war(11, achilles_fell=achilles_fell), "", 4)
        assert "set-up area" in game.fault("place Thoas 0616") and ("ajax" in mustered(game)) is (not achilles_fell)
        assert greek_modifier(game) == -1

    def test_the_choice_is_put_to_a_greek_who_asks_for_the_critical_ones(self):
        with pytest.raises(Suspended, match="Fight a last one"):
            finish(war(11).stand(GREEKS, "ask critical"))


@pytest.mark.parametrize(
    ("battle", "dead", "standing", "why"),
    [
        (11, ("odysseus",), "", "without Odysseus"),
        (11, (), "horse no", "sail home"),
        (12, (), "", "outlasted the Horse"),
    ],
)
def test_q_ending_in_a_trojan_marginal_victory(battle, dead, standing, why):
    outcome = finish(war(battle, dead=dead).stand(GREEKS, standing)).outcome
    assert outcome.winner == TROJANS and "marginal" in outcome.text and why in outcome.text


def test_q_odysseus_death_does_not_end_the_war_early():
    assert finish(war(10, dead=("odysseus",))).state.number == 11


def test_hector_sets_up_just_outside_the_wall_when_his_army_is_behind_it():
    game = war(4, None)
    assert not game.army(TROJANS).forward and game.state.side is GREEKS
    assert not game.play().preview("place Hector 0614").faults and game.fault("place Hector 0613")
    assert game.play()["hector"].hex % 100 == 14


def test_only_zeus_apollo_and_the_palladium_are_remembered_in_the_next_battle():
    game = war(5)
    game.state.marks = set(Mark)
    assert finish(game).state.marks == {Mark.ZEUS_SPENT, Mark.DECREE_SPENT, Mark.APOLLO_SPENT, Mark.PALLADIUM_STOLEN}


def test_ships_burnt_in_earlier_battles_do_not_lower_the_value_of_those_in_the_eighth():
    game = finish(war(7, "hector 0201; paris 0401").play().play())
    game.state.first = GREEKS
    assert game.arrange("hector 0601; paris 0801; coon 1001").play().scored(TROJANS, Deed.SHIP) == 40


def test_a_dead_agamemnon_is_bound_to_nothing():
    assert not war(3, turn=3, dead=("agamemnon",)).play().events(Omen)


def test_a_scenarios_own_rules_apply_in_its_battle_alone():
    assert [war(battle, None)["diomedes"].free_strength for battle in (1, 2)] == [2, 0]
    assert (
        war(4, "hector 0614", TROJANS).fault("Hector 0615")
        and not war(5, "hector 0614", TROJANS).preview("Hector 0615").faults
    )
    assert war(3, "agamemnon 0508", turn=3).play().scored(TROJANS, Deed.WOUND)
    assert war(6, None)["ajax"].where is Where.MUSTERED
    assert war(6, "achilles 0508; paris 0608").play("Achilles attack x1", WOUND).scored(TROJANS, Deed.IDLENESS) == 0

import pytest

from pbem_trojan_war.rules.book.odds import can_shoot, defence_factor, odds
from pbem_trojan_war.rules.box.terms import Result
from pbem_trojan_war.rules.position.events import Blow, Deed, Stroke
from tests.trojan_war.field import (
    CHARIOT,
    GREEKS,
    KILL,
    KILLED,
    MISS,
    NORMAL,
    PANIC,
    PANICKED,
    STUN,
    STUNNED,
    TROJANS,
    WOUND,
    WOUNDED,
    Game,
    ruleset,
)

DUEL = "ajax 0508; hector 0608"
AJAX, HECTOR = ("ajax", "hector"), ("hector", "ajax")


def test_book_example_menelaus_attacks_pirus():
    game = Game("menelaus 0508; pirus 0608", rules=ruleset(1, ("heroes", "combat")))
    game.stand(TROJANS, "retreat toward 0908").play("Menelaus attack Pirus x2", 3, 2, 1)
    attack, counter, second = game.events(Blow)
    assert (attack.attack, attack.defence, attack.column, attack.result) == (6, 4, 2, Result.STUN)
    assert (counter.attack, counter.defence, counter.column, counter.result) == (5, 7, -2, Result.MISS)
    assert (second.origin, second.target, second.column) == (608, 708, 3)


def test_book_example_paris_can_shoot_ajax_but_not_sinon_or_achilles():
    game = Game("paris 0508; ajax 0708; sinon 0808; achilles 0408", side=TROJANS)
    assert "blocked" in game.fault("Paris stay; Paris shoot Sinon")
    assert "too close" in game.fault("Paris stay; Paris shoot Achilles")
    assert game.play("Paris shoot Ajax x1").blows == [("paris", "ajax")]


def test_differentials_beyond_the_table_use_its_edge():
    battle = Game("nireus 0508; memnon 0608 fights").battle
    nireus, memnon = battle.heroes["nireus"], battle.heroes["memnon"]
    assert (odds(battle, nireus, memnon).column, odds(battle, memnon, nireus).column) == (-5, 7)


@pytest.mark.parametrize(("hero", "attacks"), [("ajax", 3), ("menelaus", 2), ("thoas", 1)])
def test_class_gives_the_number_of_attacks_and_each_is_answered(hero, attacks):
    game = Game(f"{hero} 0508; hector 0608").play(f"{hero} attack Hector; {hero} attack Hector")
    assert game.blows == [(hero, "hector"), ("hector", hero)] * attacks


def test_nobody_attacks_unless_ordered_or_engaged():
    assert not Game(DUEL).play().blows
    assert Game(DUEL).stand(GREEKS, "engage").play().blows[0] == AJAX
    assert not Game(DUEL).stand(GREEKS, "engage if odds +1").play().blows
    assert not Game(DUEL).stand(GREEKS, "engage").play("Ajax attack nobody").blows


@pytest.mark.parametrize("state", ["stunned", "panicked", "wounded"])
def test_only_the_normal_attack_or_strike_back(state):
    assert state.capitalize() in Game(f"ajax 0508 {state}; hector 0608").fault("Ajax attack Hector")
    assert Game(f"ajax 0508; hector 0608 {state}").play("Ajax attack Hector x1").blows == [AJAX]


def test_stacked_heroes_cannot_attack_but_may_strike_back():
    assert "stacked" in Game(f"{DUEL}; thoas 0508 wounded").fault("Ajax stay; Ajax attack Hector")
    assert Game(f"{DUEL}; paris 0608").play("Ajax attack Hector x1").blows == [AJAX, HECTOR]


def test_the_dead_make_no_stack():
    assert Game(f"{DUEL}; thoas 0508 killed").play("Ajax stay; Ajax attack Hector").blows


@pytest.mark.parametrize(("roll", "closed"), [(MISS, False), (CHARIOT, False), (STUN, True)])
def test_a_hit_closes_the_defender_to_other_attackers(roll, closed):
    game = Game("thoas 0508; sinon 0708; hector 0608 chariot").stand(TROJANS, "hold")
    game.play("Thoas attack Hector; Sinon attack Hector", roll)
    assert (("sinon", "hector") not in game.blows) is closed
    assert game.skipped == ["Hector has already been hit by Thoas."] * closed


def test_an_ignored_lesser_result_closes_him_too_but_only_for_the_phase():
    game = Game("thoas 0508; sinon 0708; hector 0608 wounded").stand(TROJANS, "hold")
    assert game.play("Thoas attack Hector; Sinon attack Hector", STUN).blows == [("thoas", "hector")]
    assert game.play().play("Sinon attack Hector").blows == [("sinon", "hector")]


def test_a_hero_may_return_to_the_attack_after_another_has_had_his():
    game = Game(f"{DUEL}; thoas 0708").stand(TROJANS, "counter never")
    game.play("Ajax attack Hector x1; Thoas attack Hector; Ajax attack Hector")
    assert [attacker for attacker, _ in game.blows] == ["ajax", "thoas", "ajax", "ajax"]


def test_the_owner_chooses_between_one_normal_and_one_hurt_defender():
    position = f"{DUEL}; paris 0608 wounded"
    assert Game(position).play("Ajax attack Paris x1").blows[0] == AJAX
    assert Game(position).stand(TROJANS, "cover off").play("Ajax attack Hector x1").blows == [("ajax", "paris")]


@pytest.mark.parametrize(
    "stack",
    ["hector 0608; paris 0608", "hector 0608; coon 0608; paris 0608 stunned", "hector 0608 stop; paris 0608 stunned"],
)
def test_the_attacker_chooses_in_any_other_stack(stack):
    assert Game(f"ajax 0508; {stack}").play("Ajax attack Paris x1").blows[0] == ("ajax", "paris")


def test_a_defender_just_killed_still_strikes_back():
    game = Game(DUEL).play("Ajax attack Hector", KILL, KILL)
    assert game["ajax"].condition is game["hector"].condition is KILLED


@pytest.mark.parametrize(
    ("before", "roll", "after"),
    [
        (STUNNED, STUN, PANICKED), (PANICKED, PANIC, WOUNDED), (WOUNDED, WOUND, KILLED), (STUNNED, WOUND, WOUNDED),
        (PANICKED, STUN, PANICKED), (WOUNDED, PANIC, WOUNDED), (NORMAL, CHARIOT, NORMAL),
    ],
)  # fmt: skip
def test_the_same_result_escalates_a_worse_replaces_and_a_lesser_is_ignored(before, roll, after):
    assert Game(f"{DUEL} {before.name}").play("Ajax attack Hector x1", roll)["hector"].condition is after


@pytest.mark.parametrize(
    ("hero", "defence"),
    [("ajax 0508", 9), ("ajax 0508 stunned", 8), ("ajax 0508 panicked", 7), ("ajax 0508 wounded", 4),
     ("ajax 0508 wounded fights strength", 7), ("nireus 0508 panicked fights", 2)],
)  # fmt: skip
def test_results_lower_the_printed_defence_before_any_bonus(hero, defence):
    battle = Game(hero).battle
    assert defence_factor(battle, battle.at(508)[0]) == defence


def test_a_chariot_hit_removes_one_chariot_or_is_a_miss():
    game = Game(f"{DUEL} chariot chariot wounded").stand(TROJANS, "hold").play("Ajax attack Hector x1", CHARIOT)
    assert game.army(TROJANS).chariots == [608]
    assert Game(DUEL).play("Ajax attack Hector", CHARIOT).events(Blow)[0].result is Result.MISS


@pytest.mark.parametrize(
    ("before", "roll", "points"),
    [(NORMAL, KILL, 27), (NORMAL, WOUND, 13.5), (WOUNDED, KILL, 13.5), (PANICKED, PANIC, 13.5), (NORMAL, PANIC, 0)],
)
def test_points_are_the_victims_class_times_his_printed_attack(before, roll, points):
    game = Game(f"{DUEL} {before.name} strength").play("Ajax attack Hector x1", roll)
    assert game.scored(GREEKS, Deed.KILL, Deed.WOUND) == points


def test_a_counterattack_scores():
    assert Game(DUEL).play("Ajax attack Hector", MISS, WOUND).scored(TROJANS, Deed.WOUND) == 12


def test_else_takes_the_first_target_that_can_be_attacked_and_then_goes_on_to_another():
    position = f"{DUEL}; paris 0408; coon 0507"
    game = Game(position).stand(TROJANS, "counter never").play("Ajax attack Hector else Paris", KILL)
    assert [defender for _, defender in game.blows] == ["hector", "paris", "paris"]
    game = Game(position).stand(TROJANS, "counter never").play("Ajax attack Hector x1 then Coon x1")
    assert [defender for _, defender in game.blows] == ["hector", "coon"]


def test_until_and_odds_limit_an_attack():
    assert Game(DUEL).stand(TROJANS, "hold").play("Ajax attack Hector until stun", STUN).blows == [AJAX, HECTOR]
    assert Game(DUEL).play("Ajax attack Hector if odds +1").skipped == ["The odds against Hector are only +0."]


def test_an_attack_order_moves_him_up_with_his_chariot_to_a_free_hex():
    game = Game("ajax 0108 chariot; thoas 0508; hector 0608").play("Ajax attack Hector")
    assert game.blows[0] == AJAX and game.army(GREEKS).chariots == [game["ajax"].hex] != [508]


def test_an_attack_out_of_reach_says_who_is_in_reach():
    game = Game("ajax 0108; paris 0508; hector 1408")
    assert game.fault("Ajax attack Hector") == (
        'Hector is out of reach. He can reach Paris, as in "Ajax attack Paris". '
        'To get nearer, write "Ajax toward Hector".'
    )
    assert game.play("Ajax attack Hector if able").skipped == ["Hector is out of reach."]


def test_rest_attack_closes_with_the_easiest_in_reach():
    game = Game("thoas 0508; hector 0808; pirus 0208; sinon 1404").play("rest attack")
    assert game.blows[0] == ("thoas", "pirus") and game["sinon"].hex != 1404


def test_a_shot_uses_the_bow_factor_and_brings_no_reply_or_advance():
    game = Game("teucer 0408; hector 0608").play("Teucer shoot Hector press", KILL)
    (blow,) = game.events(Blow)
    assert (blow.stroke, blow.attack, game["teucer"].hex) == (Stroke.BOW, 6, 408)


def test_bow_and_spear_share_his_attacks_and_he_may_shoot_past_a_neighbour():
    game = Game("teucer 0408; hector 0608; paris 0308").stand(TROJANS, "counter never")
    game.play("Teucer shoot Hector x1 then attack Paris")
    assert [(blow.defender, blow.attack) for blow in game.events(Blow)] == [("hector", 6), ("paris", 4)]


def test_an_archer_moves_into_range_and_a_spearman_has_no_bow():
    game = Game("teucer 0108; ajax 0109; hector 0808")
    assert "no bow" in game.fault("Ajax shoot Hector")
    assert game.play("Teucer shoot Hector")["teucer"].hex == 508


@pytest.mark.parametrize(
    ("origin", "target", "others", "clear"),
    [
        (408, 708, "", True),
        (408, 808, "", False),
        (408, 708, "ajax 0508", False),
        (408, 708, "paris 0608", False),
        (408, 708, "paris 0608 killed", True),
        (408, 410, "ajax 0409", True),
        (408, 410, "ajax 0509", True),
        (408, 410, "paris 0509", False),
        (408, 410, "paris 0409", False),
        (408, 410, "ajax 0409; thoas 0509", False),
        (402, 504, "", False),
        (404, 603, "", True),
        (403, 406, "ajax 0404; paris 0405; coon 0505", True),
        (408, 709, "ajax 0609", False),
        (408, 709, "ajax 0509", True),
    ],
)
def test_line_of_fire(origin, target, others, clear):
    battle = Game(f"teucer {origin}; hector {target}; {others}").battle
    assert can_shoot(battle, battle.heroes["teucer"], origin, target) is clear


def test_a_friend_who_moves_up_later_keeps_out_of_the_line_of_fire():
    game = Game("teucer 0408; ajax 0507; hector 0708").play("Teucer shoot Hector; Ajax attack Hector")
    assert game.blows[0] == ("teucer", "hector") and AJAX in game.blows


def test_a_check_shows_routes_and_odds_and_warns_of_rival_attackers():
    preview = Game("ajax 0408; teucer 0908; hector 0608; paris 0507").preview(
        "Teucer shoot Hector; Ajax x Hector else Paris"
    )
    assert preview.notes[0] == "Ajax walks: 0408 0508 0609"
    assert "Ajax on Hector at +0: 4 in 6 hurt, 1 kill; the reply is at +0: 4 in 6 hurt, 1 kill." in preview.notes
    warning = "If Teucer hits Hector, nobody else may attack him in this turn, so Ajax would turn on Paris."
    assert warning in preview.warnings


def test_an_archer_with_no_target_named_shoots_the_easiest_in_range():
    assert Game("teucer 0408; hector 0708; pirus 0410").play("Teucer stay; Teucer attack x1").blows == [
        ("teucer", "pirus")
    ]


def test_an_archer_is_not_offered_the_neighbour_whom_he_is_too_close_to_shoot():
    fault = Game("teucer 0508; hector 0608; pirus 0308").fault("Teucer stay; Teucer shoot Hector")
    assert "too close" in fault and fault.endswith('can reach Pirus, as in "Teucer shoot Pirus".')


def test_the_dead_are_attacked_no_more():
    assert Game(DUEL).play("Ajax attack Hector stay", KILL).blows == [AJAX, HECTOR]


def test_an_attack_and_a_counterattack_never_share_a_die():
    game = Game(DUEL).play("Ajax attack Hector x2")
    assert [(roll.label, roll.count) for roll in game.table.rolls] == [
        (label, count) for count in (0, 1) for label in ("attack/ajax/hector", "counter/hector/ajax")
    ]


@pytest.mark.parametrize(("order", "attacks"), [("if odds 0", True), ("if odds +1", False)])
def test_odds_that_are_just_good_enough_will_do_in_an_order_or_a_standing_order(order, attacks):
    assert bool(Game(DUEL).play(f"Ajax attack Hector {order}").blows) is attacks
    assert bool(Game(DUEL).stand(GREEKS, f"engage {order}").play().blows) is attacks


def test_a_hero_can_be_excused_from_the_order_to_engage():
    assert not Game(DUEL).stand(GREEKS, "engage; Ajax engage never").play().blows


def test_his_move_comes_before_his_attack_wherever_it_is_written():
    game = Game("ajax 0308; hector 0608").play("Ajax attack Hector x1; Ajax 0609")
    assert game.events(Blow)[0].origin == 609

import pytest

from pbem.testing import scripted_table
from pbem_trojan_war.rules.book.odds import threats_to
from pbem_trojan_war.rules.box.terms import God, Result, Where
from pbem_trojan_war.rules.position.events import Blow, Deed, Drew, GodPlayed, Harmed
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
ONCE = "Ajax attack Hector x1"


def test_hands_come_from_one_pool_and_only_their_size_is_public():
    rules, table = ruleset(11), scripted_table()
    state = rules.start(table)
    drawn = state.armies[GREEKS].hand + state.armies[TROJANS].hand
    assert len(drawn) == 20 and max(map(drawn.count, God)) == 3 and not table.rolls
    seen = rules.view(state, "greeks").state.armies
    assert (len(seen[GREEKS].hand), seen[TROJANS].hand, seen[TROJANS].held) == (10, [], 10)
    assert not any(army.hand for army in rules.view(state, None).state.armies.values())
    assert [event.side for event in table.seen_by("greeks") if isinstance(event, Drew)] == [GREEKS]


def test_a_counter_must_be_held_and_is_then_spent():
    game = Game(DUEL, greeks=[God.MIST])
    assert (
        game.fault("stop Ajax") == "You hold no Stop Weapon counter. Leave the line out, or change it. You hold Mist."
    )
    assert game.play("mist Ajax").army(GREEKS).hand == []


def test_one_counter_serves_both_halves_of_a_game_turn():
    game = Game(f"{DUEL}; thoas 0708", greeks=[God.STRENGTH, God.FIGHTS, God.DEFLECT])
    assert "Only one" in game.fault("strength Thoas; god fights Thoas")
    assert any("Deflect Weapon can't be played" in warning for warning in game.preview("strength Thoas").warnings)
    assert game.play("strength Thoas").play("Hector attack Ajax", KILL)["ajax"].condition is KILLED
    assert not game.preview("god fights Thoas").faults


def test_a_god_fights_adds_two_to_defence_and_dice_up_to_six():
    game = Game(DUEL, greeks=[God.FIGHTS]).play(f"god fights Ajax; {ONCE}", 5, WOUND)
    attack, counter = game.events(Blow)
    assert (attack.modifier, attack.result, counter.defence) == (2, Result.KILL, 11)
    assert game["ajax"].gods == (God.FIGHTS,)


def test_strength_adds_one_to_spear_bow_and_defence_and_stacks_with_a_god_but_not_with_itself():
    game = Game("teucer 0508 fights; hector 0608; paris 0308", greeks=[God.STRENGTH])
    game.play("strength Teucer; Teucer shoot Paris x1 then attack Hector")
    shot, thrust, counter = game.events(Blow)
    assert (shot.attack, thrust.attack, counter.defence) == (7, 5, 8)
    assert "already has" in Game("ajax 0508 strength", greeks=[God.STRENGTH]).fault("strength Ajax")


@pytest.mark.parametrize(("roll", "kept"), [(STUN, True), (PANIC, False), (WOUND, False)])
def test_strength_is_lost_to_panic_or_a_wound(roll, kept):
    assert bool(Game("ajax 0508 strength; hector 0608").play(ONCE, MISS, roll)["ajax"].gods) is kept


@pytest.mark.parametrize(
    ("god", "roll", "stays"), [("fights", 2, False), ("fights", 3, True), ("strength", 1, False), ("strength", 2, True)]
)
def test_a_god_may_leave_as_his_sides_rally_phase_begins(god, roll, stays):
    game = Game(f"ajax 0508 {god} stunned", side=TROJANS).play("", roll, 6)
    assert bool(game["ajax"].gods) is stays and game["ajax"].normal


@pytest.mark.parametrize(
    ("state", "after"), [("normal", PANICKED), ("stunned", PANICKED), ("panicked", WOUNDED), ("mist stop", PANICKED)]
)
def test_helpless_panics_any_enemy_where_he_stands_or_wounds_the_panicked(state, after):
    game = Game(f"hector 0912 {state}", greeks=[God.HELPLESS]).play("helpless Hector")
    assert (game["hector"].condition, game["hector"].hex) == (after, 912)
    assert game.scored(GREEKS, Deed.WOUND) == (13.5 if after is WOUNDED else 0)


def test_helpless_is_kept_if_the_target_is_wounded():
    game = Game("hector 0912 wounded", greeks=[God.HELPLESS]).play("helpless Hector")
    assert game.army(GREEKS).hand and game.skipped == ["No target fitted."]


@pytest.mark.parametrize(("roll", "victim"), [(PANIC, "hector"), (MISS, "aeneas")])
def test_helpless_is_aimed_after_the_attacks_and_cannot_be_deflected(roll, victim):
    game = Game(f"{DUEL}; aeneas 0912", greeks=[God.HELPLESS], trojans=[God.DEFLECT]).stand(TROJANS, "deflect wound")
    game.play(f"helpless Hector if panicked else Aeneas; {ONCE}", roll)
    assert [event.hero for event in game.events(GodPlayed)] == [victim]


@pytest.mark.parametrize(
    ("before", "roll", "after"),
    [(NORMAL, STUN, NORMAL), (NORMAL, PANIC, STUNNED), (NORMAL, WOUND, PANICKED), (NORMAL, KILL, WOUNDED),
     (WOUNDED, KILL, WOUNDED), (WOUNDED, WOUND, WOUNDED), (STUNNED, STUN, STUNNED), (STUNNED, PANIC, STUNNED),
     (NORMAL, CHARIOT, NORMAL)],
)  # fmt: skip
def test_deflect_lowers_the_final_result_one_step(before, roll, after):
    game = (
        Game(f"{DUEL} chariot {before.name}", trojans=[God.DEFLECT]).stand(TROJANS, "deflect chariot").play(ONCE, roll)
    )
    assert (game["hector"].condition, game.army(TROJANS).hand, len(game.army(TROJANS).chariots)) == (after, [], 1)
    assert game.scored(GREEKS, Deed.WOUND, Deed.KILL) == (13.5 if after is WOUNDED and before is NORMAL else 0)


def test_unordered_deflect_saves_only_class_three_from_death_even_by_a_counterattack():
    assert (
        Game("ajax 0508; paris 0608", trojans=[God.DEFLECT]).play("Ajax attack Paris", KILL)["paris"].condition
        is KILLED
    )
    assert Game(DUEL, trojans=[God.DEFLECT]).play(ONCE, WOUND).army(TROJANS).hand
    assert Game(DUEL, greeks=[God.DEFLECT]).play(ONCE, MISS, KILL)["ajax"].condition is WOUNDED
    assert not Game(DUEL, trojans=[God.DEFLECT]).stand(TROJANS, "deflect never").play(ONCE, KILL)["hector"].alive


def test_a_stun_deflected_leaves_the_defender_open_to_others():
    game = Game(f"{DUEL}; thoas 0708", trojans=[God.DEFLECT]).stand(TROJANS, "deflect stun")
    assert ("thoas", "hector") in game.play(f"{ONCE}; Thoas attack Hector", STUN).blows


def test_stop_weapon_lasts_through_the_enemys_next_combat_phase_and_does_not_stop_counterattacks():
    game = Game(f"{DUEL}; paris 0308", greeks=[God.STOP]).play(f"stop Ajax; {ONCE}")
    assert ("hector", "ajax") in game.blows
    assert "Stop Weapon" in game.fault("Hector attack Ajax") and "Stop Weapon" in game.fault("Paris shoot Ajax")
    assert not game.play()["ajax"].gods


def test_a_standing_order_plays_a_counter_when_the_hero_is_threatened():
    def defended(position):
        game = Game(position, trojans=[God.STOP]).stand(TROJANS, "stop Hector if threatened by Ajax")
        return game.play("Ajax attack Hector if able; Thoas attack Hector if able")

    game = defended(f"{DUEL}; thoas 0708")
    assert not game.blows and "Hector is shielded by Stop Weapon." in game.skipped
    assert defended("ajax 0508 stunned; hector 0608; thoas 0708").army(TROJANS).hand


def test_standing_orders_act_between_exchanges_the_first_written_first():
    game = Game(DUEL, trojans=[God.RESCUE, God.MIST]).stand(TROJANS, "rescue Hector if wounded; mist Hector if hurt")
    game.play("Ajax attack Hector", WOUND)
    assert [event.god for event in game.events(GodPlayed)] == [God.RESCUE] and len(game.blows) == 2


def test_a_standing_order_for_a_counter_can_be_cancelled():
    game = Game(DUEL, trojans=[God.STOP]).stand(TROJANS, "stop Hector if threatened; stop Hector never")
    assert game.play(ONCE).blows


def test_mist_stops_his_attacks_and_the_enemys_but_not_his_companions():
    position = "ajax 0508 mist; thoas 0508; hector 0608"
    assert "Mist" in Game(position).fault("Ajax stay; Ajax attack Hector")
    game = Game(position, side=TROJANS)
    assert "Mist" in game.fault("Hector attack Ajax") and game.play("Hector attack Thoas").blows


def test_mist_lasts_until_he_moves_or_it_is_lifted():
    game = Game("ajax 0508 mist; hector 0608")
    assert game.play().play()["ajax"].gods and not game.play("Ajax 0408")["ajax"].gods
    assert Game("ajax 0508 mist; hector 0608").play(f"unmist Ajax; {ONCE}").blows


def test_mist_ordered_with_a_move_falls_where_he_ends():
    assert Game("ajax 0508", greeks=[God.MIST]).play("mist Ajax; Ajax 0510")["ajax"].gods == (God.MIST,)


@pytest.mark.parametrize(("counter", "misted"), [(STUN, True), (MISS, False)])
def test_a_counter_can_wait_for_the_end_of_combat(counter, misted):
    game = Game(DUEL, greeks=[God.MIST]).play(f"after combat mist Ajax if hurt; {ONCE}", MISS, counter)
    assert bool(game["ajax"].gods) is misted


def test_a_rescued_hero_leaves_his_chariot_and_gods_and_returns_as_he_was():
    game = Game("ajax 0508 chariot stunned fights", greeks=[God.RESCUE]).play("rescue Ajax")
    assert game["ajax"].hex in game.battle.ships() and game["ajax"].condition is STUNNED and not game["ajax"].gods
    assert (game.army(GREEKS).chariots, game.army(GREEKS).credits) == ([508], [])


def test_a_wounded_hero_rescued_counts_as_evacuated_unless_ordered_back():
    game = Game("ajax 0508 wounded", greeks=[God.RESCUE]).play("rescue Ajax")
    assert (game["ajax"].where, game.army(GREEKS).credits) == (Where.EVACUATED, [3])
    assert Game("ajax 0508 wounded", greeks=[God.RESCUE]).play("rescue Ajax; enter Ajax 0201")["ajax"].hex == 201


def test_a_slain_hero_can_be_rescued_from_his_bearer_but_not_once_captured():
    game = Game("ajax 0510; paris 0510 killed", trojans=[God.RESCUE_SLAIN]).play("Ajax carry Paris to 0508")
    game.play("rescue body Paris")
    assert (game["paris"].where, game["ajax"].carrying) == (Where.REMOVED, "")
    game = Game("ajax 0504; paris 0504 killed", trojans=[God.RESCUE_SLAIN]).play("Ajax carry Paris")
    assert game["paris"].where is Where.CAPTURED and "not lying dead" in game.fault("rescue body Paris")


@pytest.mark.parametrize(
    ("body", "standing", "saved"),
    [("hector", "", True), ("hector", "rescue body never", False), ("paris", "rescue body Paris if capture", True)],
)
def test_a_body_is_rescued_one_step_from_capture(body, standing, saved):
    game = Game(f"ajax 0504; {body} 0504 killed", trojans=[God.RESCUE_SLAIN]).stand(TROJANS, standing)
    assert (game.play(f"Ajax carry {body}").scored(GREEKS, Deed.CAPTURE) == 0) is saved


@pytest.mark.parametrize("state", ["stunned", "panicked", "wounded"])
def test_heal_comes_before_all_else_whatever_bans_rallies(state):
    game = Game(f"ajax 0508 {state}; hector 0608", greeks=[God.HEAL])
    game.army(GREEKS).rally_ban = 2
    assert game.play(f"{ONCE}; heal Ajax").blows


def test_heal_before_rally_lets_him_help_others():
    game = Game("ajax 0508 wounded; thoas 0608 stunned", side=TROJANS, greeks=[God.HEAL])
    assert game.stand(GREEKS, "heal Ajax before rally").play("", 2)["thoas"].normal


def test_a_healed_evacuee_returns_and_earns_a_second_replacement():
    game = Game("ajax 0502 wounded", greeks=[God.HEAL]).play("Ajax home").play().play("heal Ajax")
    assert game["ajax"].normal and game["ajax"].hex in game.battle.ships() and game["gra"].where is Where.MAP
    game["ajax"].condition, game["ajax"].hex = WOUNDED, 502
    assert game.play().play("Ajax home").army(GREEKS).credits == [5]


def test_a_trojan_healed_on_a_ship_burns_it():
    assert Game("hector 0401 wounded", side=TROJANS, trojans=[God.HEAL]).play(
        "heal Hector; Hector 0402"
    ).state.burnt == [401]


def test_lines_for_counters_are_not_disclosed():
    game = Game(DUEL, greeks=[God.MIST, God.HELPLESS])
    lines = game.read(f"{ONCE}; after combat mist Ajax if hurt; helpless Hector if panicked")
    assert game.rules.disclose(game.view, lines) == [ONCE]


@pytest.mark.parametrize(
    ("position", "order", "reason"),
    [
        ("ajax 0508 killed", "heal Ajax", "is dead"),
        ("ajax 0508", "heal Ajax", "unhurt"),
        ("ajax 0508", "rescue body Ajax", "not lying dead"),
        ("", "mist Ajax", "not on the map"),
        ("ajax 0508", "unmist Ajax", "not in Mist"),
    ],
)
def test_a_counter_that_would_do_nothing_is_refused(position, order, reason):
    assert reason in Game(position, greeks=list(God)).fault(order)


def test_only_heal_reaches_an_evacuee():
    game = Game("ajax 0502 wounded", greeks=[God.MIST]).play("Ajax home").play()
    assert "not on the map" in game.fault("mist Ajax")


def test_a_free_strength_counter_pays_for_no_other_kind():
    assert "hold no Mist" in Game("diomedes 0508").fault("mist Dio")
    game = Game("diomedes 0508", greeks=[God.MIST]).play("mist Dio")
    assert (game.army(GREEKS).hand, game["diomedes"].free_strength) == ([], 2)


def test_a_wound_from_helpless_on_the_last_row_evacuates():
    game = Game("hector 0617 panicked", greeks=[God.HELPLESS]).play("helpless Hector")
    assert game["hector"].where is Where.EVACUATED


def test_an_archer_is_a_threat_and_stop_weapon_stops_his_arrow():
    game = Game("teucer 0308; hector 0608", trojans=[God.STOP]).stand(TROJANS, "stop Hector if threatened")
    assert not game.play("Teucer shoot Hector").blows


def test_a_hero_who_has_been_hit_is_threatened_by_that_attacker_alone():
    battle = Game("thoas 0508; hector 0608; ajax 0708").battle
    battle.heroes["hector"].closed_by = "thoas"
    assert [hero.id for hero in threats_to(battle, battle.heroes["hector"])] == ["thoas"]


@pytest.mark.parametrize(("ajax", "misted"), [("0508", True), ("0308", False)])
def test_a_standing_order_lifts_mist_when_he_is_safe(ajax, misted):
    game = Game(f"ajax {ajax}; hector 0608 mist").stand(TROJANS, "unmist Hector if safe")
    assert bool(game.play()["hector"].gods) is misted


def test_a_standing_order_to_heal_waits_for_his_own_rally_phase():
    game = Game(DUEL, trojans=[God.HEAL]).stand(TROJANS, "hold; heal Hector before rally")
    game.play("Ajax attack Hector x2", STUN, MISS, STUN)
    assert [event.after for event in game.events(Harmed)] == [STUNNED, PANICKED] and game["hector"].normal


def test_a_misted_hero_rallies_helps_others_and_burns_a_ship():
    game = Game("hector 0601 mist stunned; coon 0602 stunned").play("", 4, 2)
    assert game["coon"].normal and game.state.burnt == [601]

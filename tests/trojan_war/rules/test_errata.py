"""Each erratum: what edition 1 does for ever, and what later editions do."""

import pytest

from pbem_trojan_war.rules.box.terms import God, Where
from pbem_trojan_war.rules.position.events import Deed, Entered, RallyRolled
from pbem_trojan_war.rules.position.state import Mark, Stage
from tests.trojan_war.field import GREEK_RESERVES, GREEKS, KILL, PANIC, TROJANS, WOUND, Game, ruleset
from tests.trojan_war.rules.scenarios.test_campaign import finish, substitutes, war


def under(edition, position, scenario=1, **more):
    return Game(position, rules=ruleset(scenario, edition=edition), **more)


@pytest.mark.parametrize(("edition", "where", "chariot"), [(1, Where.CAPTURED, 401), (2, Where.MAP, 507)])
def test_a_chariot_does_not_pick_up_a_body_as_it_drives_past(edition, where, chariot):
    game = under(edition, "diomedes 0507 chariot; sarpedon 0509 killed").play("Diomedes carry Sarpedon home")
    assert game["sarpedon"].where is where
    assert game.army(GREEKS).chariots[0] % 100 == chariot % 100


def test_a_body_that_began_in_the_chariots_hex_rides():
    game = Game("diomedes 0509 chariot; sarpedon 0509 killed").play("Diomedes carry Sarpedon home")
    assert game.scored(GREEKS, Deed.CAPTURE) == 24


def test_a_rider_who_cannot_walk_to_a_body_is_told_to_ride_there_first():
    game = Game("ajax 0504 chariot; sarpedon 0512 killed")
    assert "Ride to 0512 first" in game.fault("Ajax carry Sarpedon home")


@pytest.mark.parametrize("hero", ["achilles", "ajax"])
@pytest.mark.parametrize(("edition", "where"), [(1, Where.MUSTERED), (2, Where.LATE)])
def test_achilles_and_ajax_are_late_for_battle_five(edition, where, hero):
    assert war(5, None, edition=edition)[hero].where is where


def test_a_six_brings_them_to_battle_five_and_their_stand_ins_leave():
    game = war(5, None)
    assert len(substitutes(game)) == 2
    game.play().play("", 6)
    if game.state.side is TROJANS:
        game.play()
    assert {event.hero for event in game.play().events(Entered)} == {"achilles", "ajax"}
    assert not any(game[id].in_play for id in GREEK_RESERVES)


def test_with_achilles_dead_ajax_misses_battle_five_altogether():
    assert war(5, None, achilles_fell=4)["ajax"].where is Where.ABSENT


@pytest.mark.parametrize(("edition", "faults"), [(1, 0), (2, 1)])
def test_helpless_is_barred_on_hector_in_the_campaigns_fourth_battle(edition, faults):
    game = war(4, "ajax 0508; hector 0912", edition=edition, greeks=[God.HELPLESS])
    assert len(game.preview("helpless Hector").faults) == faults


@pytest.mark.parametrize(("edition", "count"), [(1, 0), (2, 1)])
def test_a_dead_starred_hero_is_replaced_in_the_next_battle(edition, count):
    assert len(substitutes(war(4, None, dead=("patroclus",), edition=edition))) == count


@pytest.mark.parametrize(("edition", "count"), [(1, 0), (2, 1)])
def test_an_absent_starred_hero_is_replaced(edition, count):
    game = finish(war(3, "pandarus 0912 wounded", edition=edition))
    assert sum(hero.id.startswith("tr") for hero in game.battle.those(TROJANS, Where.MUSTERED)) == count


@pytest.mark.parametrize(("edition", "owed"), [(1, 0), (2, 1)])
def test_a_hero_evacuated_healed_and_killed_earns_a_second_replacement(edition, owed):
    game = under(edition, "ajax 0502 wounded; hector 0608", greeks=[God.HEAL]).play("Ajax home").play()
    game.play("heal Ajax")
    game["ajax"].hex = 508
    assert len(game.play("Hector attack Ajax", KILL).army(GREEKS).credits) == owed


@pytest.mark.parametrize(("edition", "chariot"), [(1, 515), (2, 815)])
def test_a_chariot_captured_on_the_enemys_wall_moves_along_it(edition, chariot):
    assert under(edition, "ajax 0515 chariot").play("Ajax 0815").army(GREEKS).chariots == [chariot]


@pytest.mark.parametrize(("edition", "chariot"), [(1, 515), (2, 615)])
def test_it_advances_along_the_wall_too(edition, chariot):
    game = under(edition, "ajax 0515 chariot; hector 0615").play("Ajax attack Hector x1 press", PANIC)
    assert game.army(GREEKS).chariots == [chariot]


def test_a_chariot_that_has_left_the_wall_cannot_climb_back():
    assert Game("ajax 0515 chariot").play("Ajax 0615 via 0514").army(GREEKS).chariots == [515]


@pytest.mark.parametrize(("edition", "rolls"), [(1, [("hector", 0), ("paris", 2)]), (2, [("paris", 0), ("hector", 1)])])
def test_a_class_two_hero_who_rallies_helps_a_class_three(edition, rolls):
    game = under(edition, "hector 0912 stunned; paris 0812 stunned").play(then=4)
    assert [(roll.hero, roll.bonus) for roll in game.events(RallyRolled)] == rolls


def test_a_hero_who_can_help_but_not_be_helped_rolls_first():
    game = Game("hector 0912 stunned; paris 0812 stunned; glaucus 1012").play(then=4)
    assert [roll.hero for roll in game.events(RallyRolled)] == ["hector", "paris"]


@pytest.mark.parametrize("order", ["stop Hector", "after combat stop Hector"])
@pytest.mark.parametrize(("edition", "faults"), [(1, 0), (2, 1)])
def test_stop_weapon_is_refused_once_the_enemy_has_fought(edition, faults, order):
    game = under(edition, "hector 0912", side=TROJANS, trojans=[God.STOP])
    assert ["if threatened" in fault.fix for fault in game.preview(order).faults] == [True] * faults


@pytest.mark.parametrize(("edition", "faults"), [(1, 0), (2, 1)])
def test_a_friend_in_mist_makes_a_stack(edition, faults):
    game = under(edition, "ajax 0508; thoas 0508 mist; hector 0608")
    assert len(game.preview("Ajax stay; Ajax attack Hector").faults) == faults


@pytest.mark.parametrize(("edition", "faults"), [(1, 1), (2, 0)])
def test_odysseus_may_go_for_the_palladium_before_a_battle_that_he_misses(edition, faults):
    game = war(7, None, achilles_fell=6, edition=edition).play()
    assert len(game.preview("palladium Odysseus").faults) == faults


def test_a_standing_order_sends_the_thief_before_either_side_sets_up():
    game = war(6, achilles_fell=6).stand(GREEKS, "palladium Odysseus always")
    game.state.game_turn, game.state.side = 10, game.state.first.enemy
    game.play(then=5)
    assert (game.state.number, game.state.stage) == (7, Stage.SET_UP)
    assert Mark.PALLADIUM_STOLEN in game.state.marks


def test_an_absent_thief_who_dies_is_not_replaced_twice():
    game = war(7, None, achilles_fell=6).play()
    before = len(substitutes(game))
    game.play("palladium Odysseus", 1)
    assert not game["odysseus"].alive
    assert sum(game[id].in_play for id in GREEK_RESERVES) == before


@pytest.mark.parametrize(("edition", "points"), [(1, 10), (2, 0)])
def test_there_is_no_raid_behind_a_fallen_sea_wall(edition, points):
    game = under(edition, "aeneas 0504", scenario=9, side=TROJANS)
    game.state.sea_wall = False
    assert game.play("Aeneas 0502").scored(TROJANS, Deed.RAID) == points


@pytest.mark.parametrize(
    ("order", "edition", "hex"),
    [
        ("Ajax escort Thoas to 1008 via 0808 drop at 0608", 1, 808),
        ("Ajax escort Thoas to 1008 via 0808 drop at 0608", 2, 608),
        ("Ajax escort Thoas to 0808 via 0507 0608 drop at 0507", 1, 808),
        ("Ajax escort Thoas to 0808 via 0507 0608 drop at 0507", 2, 507),
    ],
)
def test_a_friend_is_dropped_where_the_order_says(order, edition, hex):
    game = under(edition, "ajax 0508 chariot; thoas 0608 panicked chariot")
    assert game.play(order)["thoas"].hex == hex


def test_points_use_the_present_class():
    game = Game("ajax 0508; deiphobus 0608", scenario=10).play("Ajax attack Deiphobus x1", WOUND)
    assert game.scored(GREEKS, Deed.WOUND) == 3 * 7 / 2


@pytest.mark.parametrize(("edition", "told"), [(1, True), (2, False)])
def test_the_rules_of_an_older_game_say_what_does_not_apply_to_it(edition, told):
    assert ("An earlier edition" in [section.title for section in ruleset(edition=edition).rules()]) is told


@pytest.mark.parametrize(("edition", "faults"), [(1, 1), (2, 0)])
@pytest.mark.parametrize(
    ("start", "orders"),
    [
        ("0408", "Teucer stay; Teucer shoot Hector; Ajax attack Hector"),
        ("0408", "Ajax attack Hector; Teucer stay; Teucer shoot Hector"),
        ("0308", "Teucer to 0408; Teucer shoot Hector; Ajax attack Hector"),
    ],
)
def test_friends_keep_out_of_the_line_of_fire_of_an_archer_with_a_move(edition, faults, start, orders):
    assert len(under(edition, f"teucer {start}; ajax 0507; hector 0708").preview(orders).faults) == faults

import pytest

from pbem_trojan_war.rules.book.routes import reach, zones_against
from pbem_trojan_war.rules.position.events import ChariotsTaken, Moved
from tests.trojan_war.field import GREEKS, TROJANS, Game, ruleset


def costs(game, id):
    battle = game.battle
    return reach(battle, battle.heroes[id]).cost


def slow(game):
    return zones_against(game.battle, GREEKS).slow


def test_book_example_achilles_moves_nine_hexes():
    game = Game("achilles 0104", rules=ruleset(1, ("heroes",)))
    assert "costs 10, and Achilles has 9" in game.fault("Achilles 1104")
    assert game.play("Achilles 1004")["achilles"].hex == 1004


def test_a_move_too_far_says_what_is_in_reach():
    assert (
        Game("ajax 0108")
        .fault("Ajax 0908")
        .endswith('0708 is in reach. To get as near as he can, write "Ajax toward 0908".')
    )


def test_friends_neither_block_nor_forbid_stacking():
    game = Game("ajax 0108; thoas 0208; sinon 0308").play("Ajax 0308")
    assert game.events(Moved)[0].path == (108, 208, 308)
    assert game["ajax"].hex == game["sinon"].hex


@pytest.mark.parametrize(("state", "blocks"), [("normal", True), ("wounded", True), ("mist", True), ("killed", False)])
def test_a_living_enemy_blocks_his_hex(state, blocks):
    assert (608 not in costs(Game(f"ajax 0508; hector 0608 {state}"), "ajax")) is blocks


def test_leaving_a_primary_or_secondary_zone_costs_three_and_entering_nothing_extra():
    cost = costs(Game("achilles 0208; hector 0608"), "achilles")
    assert [cost[hex] for hex in (308, 408, 508)] == [1, 2, 5]
    cost = costs(Game("achilles 0508; hector 0608"), "achilles")
    assert [cost[hex] for hex in (408, 308, 208)] == [3, 6, 7]


def test_overlapping_zones_cost_no_more_and_friends_do_not_cancel_them():
    assert costs(Game("ajax 0508; thoas 0508; hector 0608; paris 0607"), "ajax")[408] == 3


@pytest.mark.parametrize(
    ("state", "hexes"), [("normal", 18), ("stunned", 6), ("panicked", 6), ("wounded", 0), ("killed", 0), ("mist", 0)]
)
def test_a_zone_shrinks_with_its_hero(state, hexes):
    assert len(slow(Game(f"hector 0608 {state}"))) == hexes


def test_a_secondary_hex_is_screened_only_if_every_hex_between_is():
    one = slow(Game("hector 0608; ajax 0508"))
    assert 508 in one and 408 not in one and 509 in one
    assert 509 not in slow(Game("hector 0608; ajax 0508; thoas 0609"))


def test_the_mover_does_not_screen_himself():
    assert costs(Game("achilles 0508; hector 0608"), "achilles")[308] == 6


def test_a_zone_reaches_into_a_wall_but_not_through_it():
    zone = slow(Game("hector 0504"))
    assert 503 in zone and 502 not in zone


def test_a_wall_does_not_block_the_zone_of_a_hero_on_it():
    assert {415, 616, 613} <= slow(Game("hector 0615"))


def test_the_stunned_may_go_next_to_an_enemy():
    assert Game("ajax 0308 stunned; hector 0608").play("Ajax 0508")["ajax"].hex == 508


@pytest.mark.parametrize("state", ["panicked", "wounded", "panicked chariot"])
def test_the_panicked_and_wounded_may_leave_a_primary_zone_but_not_enter_one(state):
    game = Game(f"ajax 0508 {state}; hector 0608")
    assert "escort" in game.fault("Ajax 0609")
    assert game.play("Ajax 0408")["ajax"].hex == 408


def test_each_hero_moves_once():
    assert "already moved" in Game("ajax 0508").fault("Ajax 0509; Ajax 0510")


def test_a_route_can_be_named():
    game = Game("ajax 0508").play("Ajax 0708 via 0510")
    assert [event.path[-1] for event in game.events(Moved)] == [510, 708]
    assert "costs" in Game("ajax 0508").fault("Ajax 0508 via 0108")


def test_a_hero_rides_the_chariot_in_his_hex_unless_told_to_walk():
    game = Game("ajax 0108 chariot").play("Ajax 1308")
    assert game.army(GREEKS).chariots == [1308]
    assert Game("ajax 0108 chariot").play("Ajax 0308 on foot").army(GREEKS).chariots == [108]


def test_a_chariot_pays_for_zones():
    assert costs(Game("ajax 0508 chariot; hector 0608"), "ajax")[308] == 6


def test_a_chariot_picks_up_only_those_who_began_in_its_hex():
    game = Game("ajax 0108; thoas 0208 chariot")
    assert "has 6" in game.fault("chariot 0208 to 0108; Ajax 1008")
    assert "has 6" in game.fault("Ajax 1008 via 0208")


def test_a_chariot_moves_once():
    game = Game("ajax 0108 chariot; thoas 0108")
    assert "Thoas has 6" in game.fault("Ajax 1008; Thoas 1009")
    assert "no chariot at 1008" in game.fault("Ajax 1008; chariot 1008 to 1108")


def test_a_chariot_seats_two_and_may_drop_one_who_then_moves_no_further():
    game = Game("ajax 0108 chariot; thoas 0108")
    assert "already moved" in game.fault("Ajax 1208 with Thoas drop at 0808; Thoas 0809")
    game.play("Ajax 1208 with Thoas drop at 0808")
    assert (game["ajax"].hex, game["thoas"].hex, game.army(GREEKS).chariots) == (1208, 808, [1208])


def test_a_chariot_may_go_on_empty_with_the_points_left():
    game = Game("ajax 0108 chariot")
    assert "costs 13" in game.fault("Ajax 0908 send chariot to 0408")
    game.play("Ajax 0908 send chariot to 0508")
    assert (game["ajax"].hex, game.army(GREEKS).chariots) == (908, [508])


def test_an_empty_chariot_moves_but_not_next_to_an_enemy():
    game = Game("ajax 0108 chariot; hector 0608")
    assert "next to an enemy" in game.fault("chariot 0108 to 0508")
    assert game.play("chariot 0108 to 0408").army(GREEKS).chariots == [408]


def test_a_stunned_driver_is_no_escort():
    assert "escort" in Game("ajax 0308 chariot stunned; thoas 0308 wounded; hector 0608").fault("Ajax 0508 with Thoas")


def test_empty_enemy_chariots_hinder_nobody_and_are_taken_by_whoever_ends_on_them():
    game = Game("ajax 0108 wounded")
    game.army(TROJANS).chariots = [208, 708, 708]
    game.play("Ajax 0708")
    assert (game.army(GREEKS).chariots, game.army(TROJANS).chariots) == ([708, 708], [208])
    assert game.events(ChariotsTaken) == [ChariotsTaken("ajax", 708, 2)]


def test_a_chariot_is_also_taken_at_the_end_of_the_enemys_combat_phase():
    game = Game("hector 0708")
    game.army(GREEKS).chariots = [708]
    assert game.play().army(TROJANS).chariots == [708]


def test_a_group_sent_to_one_hex_does_not_stack():
    game = Game("ajax 0308; thoas 0309; sinon 0307").play("Ajax, Thoas, Sinon to 0608")
    hexes = {game[id].hex for id in ("ajax", "thoas", "sinon")}
    assert len(hexes) == 3 and all(game.battle.board.distance(hex, 608) <= 1 for hex in hexes)


def test_a_goal_leaves_free_a_hex_that_a_later_line_names():
    game = Game("ajax 0505; thoas 0707").play("Ajax forward 3; Thoas 0508")
    assert game["thoas"].hex == 508 != game["ajax"].hex


def test_stacking_on_purpose_is_allowed_with_a_warning():
    preview = Game("ajax 0505; thoas 0508").preview("Ajax 0508")
    assert not preview.faults and "share 0508" in preview.warnings[0]


def test_forward_and_back_depend_on_the_side():
    assert Game("ajax 0508").play("Ajax forward 3")["ajax"].hex == 511
    assert Game("hector 0508", side=TROJANS).play("Hector forward 3")["hector"].hex == 505
    assert Game("hector 0508", side=TROJANS).play("Hector back 2")["hector"].hex == 510


def test_next_to_is_an_error_when_he_cannot_get_there_and_toward_is_not():
    game = Game("ajax 0108; hector 1208")
    assert "a free hex next to Hector" in game.fault("Ajax next to Hector")
    assert game.play("Ajax toward Hector")["ajax"].hex == 708


def test_the_rest_are_the_fit_who_have_no_order_wherever_the_line_stands():
    game = Game("ajax 0305; thoas 0505; sinon 0705 wounded; teucer 0905").play("rest forward 2; Ajax stay")
    assert [game[id].hex for id in ("ajax", "thoas", "sinon", "teucer")] == [305, 507, 705, 907]


def test_advance_closes_with_the_nearest_enemy_and_warns_that_it_is_no_attack():
    game = Game("ajax 0308; hector 0608; paris 1408")
    assert any("No attack is ordered for Ajax" in warning for warning in game.preview("rest advance").warnings)
    assert game.play("rest advance")["ajax"].hex == 508 and not game.blows


def test_a_mostly_idle_side_is_asked_first():
    game = Game("ajax 0305; thoas 0505; sinon 0705")
    assert game.preview("Ajax stay").idle == "2 of your 3 heroes have no orders."
    assert not game.preview("Ajax stay; rest stay").idle


def test_all_faults_come_at_once_and_checking_changes_nothing():
    game = Game("ajax 0108; thoas 0109; hector 1208")
    before = game.view
    faults = game.preview("Ajax 1408; Thoas attack Hector; heal Ajax").faults
    assert {fault.line for fault in faults} == {"Ajax to 1408", "Thoas attack Hector", "heal Ajax"}
    assert game.view == before


def test_a_chariot_sent_on_empty_keeps_out_of_primary_zones():
    fault = Game("ajax 0508 chariot; hector 0512").fault("Ajax 0510 send chariot to 0511")
    assert "no way for the chariot to reach 0511" in fault


def test_a_chariot_that_has_been_driven_off_carries_nobody_and_is_not_driven_again():
    assert "Ajax has 6" in Game("ajax 0108 chariot").fault("chariot 0108 to 0109; Ajax 0808")
    assert "no chariot at 0108" in Game("ajax 0108 chariot").fault("chariot 0108 to 0109; chariot 0108 to 0110")


def test_a_chariot_whose_rider_stays_can_still_move():
    game = Game("ajax 0108 chariot").play("Ajax stay; chariot 0108 to 0110")
    assert (game["ajax"].hex, game.army(GREEKS).chariots) == (108, [110])


def test_two_fit_heroes_move_together_only_in_a_chariot_that_both_began_with():
    assert "Nor do the two start" in Game("ajax 0108; thoas 0108").fault("Ajax 0408 with Thoas")
    assert "Nor do the two start" in Game("ajax 0108 chariot; thoas 0208 chariot").fault("Ajax 0408 with Thoas")
    assert Game("ajax 0614 chariot; thoas 0614").fault("Ajax 0615 with Thoas")


def test_a_rider_gets_down_when_walking_takes_him_further():
    assert Game("ajax 0614 chariot").play("Ajax toward 0617")["ajax"].hex % 100 == 15


def test_the_rest_leaves_bearers_behind_but_takes_everyone_back():
    game = Game("ajax 0508; paris 0508 killed; thoas 0708 wounded")
    game["ajax"].carrying = "paris"
    assert not game.play("rest forward 1").events(Moved)
    assert {event.hero for event in game.play().play("rest back 1").events(Moved)} == {"ajax", "thoas"}

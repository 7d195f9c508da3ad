import pytest

from pbem_trojan_war.rules.box.terms import God, Where
from pbem_trojan_war.rules.position.events import BodyTaken, Deed, Left
from tests.trojan_war.field import CHARIOT, GREEKS, KILL, MISS, STUN, TROJANS, WOUND, Game


def bearing(position, **more):
    """Ajax carries Paris, and it is the Greek turn."""
    game = Game(position, **more)
    game["ajax"].carrying = "paris"
    return game


def test_an_escort_fetches_his_friend_and_takes_him_through_a_primary_zone():
    game = Game("achilles 0208; thoas 0308 panicked; hector 0608").play("Achilles escort Thoas to 0609 via 0508")
    assert game["achilles"].hex == game["thoas"].hex == 609


def test_an_escort_may_drop_him_and_go_on_and_the_friend_moves_no_more():
    game = Game("ajax 0108; thoas 0208 wounded")
    assert "already moved" in game.fault("Ajax escort Thoas to 0708 drop at 0408; Thoas 0409")
    assert "already moved" in game.fault("Thoas 0308; Ajax escort Thoas to 0708")
    game.play("Ajax escort Thoas to 0708 drop at 0408")
    assert (game["ajax"].hex, game["thoas"].hex) == (708, 408)


def test_only_the_normal_escort_and_only_the_panicked_or_wounded_are_escorted():
    assert "Ajax is Stunned" in Game("ajax 0108 stunned; thoas 0208 wounded").fault("Ajax escort Thoas")
    assert "needs no escort" in Game("ajax 0108; thoas 0208 stunned").fault("Ajax escort Thoas")


@pytest.mark.parametrize(
    ("friend", "chariots"), [("0108 wounded", [1308]), ("0308 wounded chariot", [1308, 1308]), ("0308 wounded", None)]
)
def test_an_escort_rides_if_they_start_together_or_both_have_chariots(friend, chariots):
    game = Game(f"ajax 0108 chariot; thoas {friend}")
    if chariots:
        assert game.play("Ajax escort Thoas to 1308").army(GREEKS).chariots == chariots
    else:
        assert "Ajax has 6" in game.fault("Ajax escort Thoas to 1308")


def test_an_escort_still_with_his_friend_cannot_attack():
    assert "stacked" in Game("ajax 0308; thoas 0308 wounded; hector 0608").fault(
        "Ajax escort Thoas to 0508 attack Hector"
    )


def test_the_wounded_leave_the_map_on_their_last_row_and_the_escort_stays():
    game = Game("ajax 0505; thoas 0504 wounded; sinon 0904 wounded; teucer 1104 panicked")
    game.play("Ajax escort Thoas home; Sinon, Teucer home")
    assert [game[id].where for id in ("ajax", "thoas", "sinon", "teucer")] == [
        Where.MAP,
        *[Where.EVACUATED] * 2,
        Where.MAP,
    ]
    assert len(game.army(GREEKS).credits) == 2


def test_the_last_row_outside_troy_is_no_refuge():
    game = Game("hector 0114 wounded; paris 0614 wounded", side=TROJANS).play("Hector 0117; Paris 0617")
    assert (game["hector"].where, game["paris"].where) == (Where.MAP, Where.EVACUATED)


def test_a_retreat_evacuates_and_so_does_a_wound_that_leaves_him_on_the_last_row():
    assert Game("ajax 0615; hector 0616").play("Ajax attack Hector x1", WOUND)["hector"].where is Where.EVACUATED
    game = Game("ajax 0517; thoas 0717; hector 0617").play("Ajax attack Hector x1", WOUND)
    assert game["hector"].where is Where.EVACUATED


def test_a_body_is_picked_up_on_the_way_at_no_cost_and_stays_with_its_bearer():
    game = Game("ajax 0108; paris 0308 killed").play("Ajax carry Paris to 0708")
    assert game.play().play("Ajax 0908")["paris"].hex == 908


def test_only_a_normal_hero_carries_and_only_one_burden():
    assert "Only a Normal" in Game("ajax 0108 stunned; paris 0308 killed").fault("Ajax carry Paris")
    assert "one other" in Game("ajax 0108; thoas 0208 wounded; paris 0308 killed").fault(
        "Ajax carry Paris escort Thoas"
    )
    game = bearing("ajax 0108; paris 0108 killed; coon 0308 killed").play("Ajax carry Coon to 0508")
    assert (game["paris"].hex, game["coon"].hex) == (308, 508)


def test_a_body_can_be_handed_over_but_moves_once_in_a_turn():
    position = "ajax 0108; paris 0108 killed; thoas 0208"
    assert "already been moved" in bearing(position).fault("Ajax 0308 drop; Thoas carry Paris to 0608")
    game = bearing(position).play("Thoas carry Paris to 0508")
    assert (game["ajax"].carrying, game["paris"].hex) == ("", 508)


def test_a_bearer_on_foot_cannot_attack_unless_he_drops_the_body():
    position = "paris 0508 killed; hector 0608; ajax 0508"
    assert "carrying a body on foot" in bearing(position).fault("Ajax stay; Ajax attack Hector")
    assert bearing(position).play("Ajax drop; Ajax attack Hector").blows
    assert bearing(f"{position} chariot").play("Ajax attack Hector").blows


def test_a_bearer_who_must_leave_his_chariot_to_reach_his_target_drops_the_body():
    assert bearing("paris 0613 killed; hector 0616 wounded; ajax 0613 chariot").play("Ajax attack Hector").blows


def test_a_bearer_who_loses_his_chariot_attacks_no_more():
    game = bearing("paris 0508 killed; hector 0608; ajax 0508 chariot").play("Ajax attack Hector", MISS, CHARIOT)
    assert len(game.blows) == 2


@pytest.mark.parametrize(("roll", "keeps"), [(MISS, True), (STUN, False)])
def test_a_bearer_strikes_back_and_retreats_with_the_body_unless_he_is_hurt(roll, keeps):
    game = bearing("ajax 0508; paris 0508 killed; hector 0608", side=TROJANS).stand(GREEKS, "retreat always")
    game.play("Hector attack Ajax x1", roll)
    assert ("ajax", "hector") in game.blows and game["ajax"].hex != 508
    assert game["paris"].hex == (game["ajax"].hex if keeps else 508)


def test_an_enemy_brought_to_the_last_row_is_captured_and_scores_again():
    game = Game("ajax 0506 chariot; hector 0506 killed").play("Ajax carry Hector home")
    assert (game["hector"].where, game.scored(GREEKS, Deed.CAPTURE)) == (Where.CAPTURED, 27)
    assert game["ajax"].hex % 100 == 1 and game.army(GREEKS).chariots == [game["ajax"].hex]


def test_a_body_lying_on_that_row_counts_once_it_is_picked_up():
    game = Game("ajax 0502; hector 0501").play("Ajax attack Hector take", KILL)
    assert game["hector"].where is Where.MAP
    assert game.play().play("Ajax carry Hector")["hector"].where is Where.CAPTURED


def test_a_hero_killed_on_his_own_last_row_is_safe_at_once_and_his_hex_can_be_taken():
    game = Game("ajax 0517; hector 0617").play("Ajax attack Hector take", KILL)
    assert (game["hector"].where, game["ajax"].hex, len(game.army(TROJANS).credits)) == (Where.EVACUATED, 617, 1)
    assert Game("ajax 0501; hector 0502").play("Ajax attack Hector", MISS, KILL)["ajax"].where is Where.EVACUATED


def test_a_body_is_safe_on_its_own_last_row_even_if_an_enemy_brings_it():
    game = Game("ajax 0516; hector 0516 killed").play("Ajax carry Hector to 0816 via 0717")
    assert (game["hector"].where, game["ajax"].hex, game.scored(GREEKS, Deed.CAPTURE)) == (Where.EVACUATED, 816, 0)


def test_a_body_is_captured_as_its_bearer_passes_along_the_last_row():
    game = Game("ajax 0402; hector 0402 killed").play("Ajax carry Hector to 0502")
    assert game["hector"].where is Where.MAP
    game.play().play("Ajax 0702 via 0601")
    assert (game["hector"].where, game["ajax"].hex) == (Where.CAPTURED, 702)


def test_a_friend_carried_to_the_enemys_last_row_is_not_captured():
    assert Game("ajax 0516; thoas 0516 killed").play("Ajax carry Thoas to 0617")["thoas"].hex == 617


def test_a_friend_brought_home_is_safe_and_earns_no_second_replacement():
    game = Game("ajax 0504; thoas 0505; hector 0506", side=TROJANS).play("Hector attack Thoas", KILL)
    game.play("Ajax carry Thoas to 0504").play().play("Ajax home")
    assert game["thoas"].where is Where.EVACUATED and len(game.battle.in_play(GREEKS)) == 2


def test_a_wounded_hero_is_evacuated_as_soon_as_he_touches_the_last_row():
    assert Game("thoas 0502 wounded").fault("Thoas 0702 via 0601")
    game = Game("ajax 0502; thoas 0502 wounded").play("Ajax escort Thoas to 0702 via 0601")
    assert (game["thoas"].where, game["ajax"].hex) == (Where.EVACUATED, 702)
    assert Game("thoas 0502 panicked").play("Thoas 0702 via 0601")["thoas"].hex == 702


@pytest.mark.parametrize(("friend", "order"), [("thoas 0301 wounded", "escort Thoas"), ("paris 0301 killed", "")])
def test_a_burden_leaves_at_the_first_hex_of_that_row_and_the_hero_goes_on(friend, order):
    game = (Game if order else bearing)(f"ajax 0301; {friend}").play(f"Ajax {order} to 0701")
    assert [event.hex for event in game.events(Left)] == [401] and game["ajax"].hex == 701


def test_a_bearer_who_is_rescued_leaves_the_body():
    game = bearing("ajax 0508; paris 0508 killed", greeks=[God.RESCUE]).play("rescue Ajax")
    assert (game["paris"].hex, game["ajax"].carrying) == (508, "")


def test_a_bearer_who_turns_escort_leaves_the_body():
    game = bearing("ajax 0508; paris 0508 killed; thoas 0608 wounded").play("Ajax escort Thoas to 0808")
    assert (game["paris"].hex, game["thoas"].hex) == (508, 808)


def test_a_retreat_to_the_last_row_captures_the_body():
    game = bearing("ajax 0502; paris 0502 killed; hector 0603", side=TROJANS).stand(
        GREEKS, "retreat always toward home"
    )
    assert game.play("Hector attack Ajax x1")["paris"].where is Where.CAPTURED


def test_a_body_may_be_dropped_on_the_way():
    game = Game("ajax 0508; paris 0608 killed").play("Ajax carry Paris to 1008 drop at 0808")
    assert (game["paris"].hex, game["ajax"].hex, game["ajax"].carrying) == (808, 1008, "")


def test_a_body_is_not_picked_up_before_he_reaches_it():
    game = Game("ajax 0508; paris 0708 killed").play("Ajax carry Paris to 0908 via 0507 0708")
    assert [(event.body, event.hex) for event in game.events(BodyTaken)] == [("paris", 708)]


def test_to_carry_a_living_friend_is_to_escort_him():
    assert Game("ajax 0508; thoas 0608 wounded").read("Ajax carry Thoas") == ["Ajax escort Thoas home"]


def test_a_living_foe_and_the_absent_cannot_be_carried():
    assert "not lying dead" in Game("ajax 0508; paris 0608").fault("Ajax carry Paris")
    game = Game("ajax 0502; paris 0502 killed").play("Ajax carry Paris").play()
    assert "not lying dead" in game.fault("Ajax carry Paris")


def test_a_chariot_has_no_room_for_two_heroes_and_a_body():
    assert "one other" in bearing("ajax 0508 chariot; paris 0508 killed; thoas 0508").fault("Thoas 0708 with Ajax")


def test_the_chariot_of_an_escorted_friend_has_had_its_move():
    game = Game("ajax 0108 chariot; thoas 0208 wounded chariot; sinon 0208")
    assert "Sinon has 6" in game.fault("Ajax escort Thoas to 0508; Sinon 0908")


def test_a_wounded_hero_who_enters_on_the_last_row_and_stays_there_is_evacuated():
    assert Game("thoas 0601 wounded").play()["thoas"].where is Where.EVACUATED


TWO_BODIES = "ajax 0506; pirus 0505 killed; asius 0504 killed"


def test_he_can_put_down_one_body_and_fetch_another():
    order = "Ajax carry Pirus to 0605 drop then carry Asius to 0503"
    game = Game(TWO_BODIES)
    assert game.read(order) == [order]
    game.play(order)
    assert (game["pirus"].hex, game["asius"].hex, game["ajax"].carrying) == (605, 503, "asius")


def test_both_bodies_come_out_of_one_movement_allowance():
    assert "Ajax has 6" in Game(TWO_BODIES).fault("Ajax carry Pirus to 0508 drop then carry Asius to 0503")


def test_a_chariot_goes_on_with_the_points_left_when_its_rider_is_evacuated():
    game = Game("ajax 0504 wounded chariot")
    assert "costs 13" in game.fault("Ajax 0501 send chariot to 0511")
    game.play("Ajax 0501 send chariot to 0510")
    assert (game["ajax"].where, game.army(GREEKS).chariots) == (Where.EVACUATED, [510])

import pytest

from pbem_trojan_war.rules.book.retreat import advance_paths, retreat_paths
from pbem_trojan_war.rules.box.terms import God
from pbem_trojan_war.rules.position.events import Moved, Pace
from tests.trojan_war.field import CHARIOT, GREEKS, KILL, MISS, PANIC, PANICKED, STUN, TROJANS, WOUND, Game

DUEL = "ajax 0508; hector 0608"
ONCE = "Ajax attack Hector x1"


def ends(position, shot_from=0):
    battle = Game(position).battle
    return {path[-1] for path in retreat_paths(battle, battle.heroes["hector"], shot_from)}


def advances(position, *vacated):
    battle = Game(position).battle
    return [path[-1] for path in advance_paths(battle, battle.heroes["ajax"], vacated)]


@pytest.mark.parametrize(("roll", "goes"), [(MISS, False), (STUN, False), (PANIC, True), (WOUND, True)])
def test_only_panic_and_wound_force_a_retreat(roll, goes):
    assert (Game(DUEL).stand(TROJANS, "hold").play(ONCE, roll)["hector"].hex != 608) is goes


def test_a_second_stun_forces_a_retreat_and_an_ignored_panic_does_not():
    assert Game(f"{DUEL} stunned").stand(TROJANS, "hold").play(ONCE, STUN)["hector"].hex != 608
    assert Game(f"{DUEL} wounded").stand(TROJANS, "hold").play(ONCE, PANIC)["hector"].hex == 608


def test_unordered_the_hurt_retreat_but_not_from_their_wall():
    assert Game(DUEL).play(ONCE, MISS)["hector"].hex == 608
    assert Game(DUEL).play(ONCE, STUN)["hector"].hex != 608
    assert Game("ajax 0614; hector 0615").play(ONCE, STUN)["hector"].hex == 615


def test_a_heros_standing_order_beats_his_classs_which_beats_the_armys():
    def stays(orders):
        return Game(DUEL).stand(TROJANS, orders).play(ONCE)["hector"].hex == 608

    assert not stays("retreat always")
    assert stays("class III hold; retreat always")
    assert not stays("Hector retreat always; class III hold")


def test_a_retreat_avoids_enemies_and_their_primary_zones_whatever_friends_are_there():
    assert ends(f"{DUEL}; paris 0609; coon 0708") == {707, 708, 709}
    assert ends(f"{DUEL}; thoas 0708 wounded") == {707, 709}


def test_a_retreat_never_leaves_the_map_or_goes_onto_an_enemy_wall():
    assert ends("ajax 0208; hector 0108") == {107, 109}
    assert ends("ajax 0605; hector 0604") == {704}


def test_a_surrounded_hero_stays_and_suffers_no_more():
    game = Game(f"{DUEL}; thoas 0708").play(f"{ONCE} press", PANIC)
    assert (game["hector"].hex, game["hector"].condition, game["ajax"].hex) == (608, PANICKED, 508)


def test_a_rider_retreats_one_or_two_and_takes_the_chariot_but_not_his_companion():
    assert {708, 808} <= ends(f"{DUEL} chariot")
    game = Game(f"{DUEL} chariot; paris 0608").stand(TROJANS, "retreat toward 1408").play(f"{ONCE} press", PANIC)
    assert (game["hector"].hex, game.army(TROJANS).chariots, game["paris"].hex, game["ajax"].hex) == (
        808,
        [808],
        608,
        508,
    )


def test_after_a_chariot_hit_he_retreats_on_foot():
    game = Game(f"{DUEL} chariot").stand(TROJANS, "retreat always toward 1408").play(ONCE, CHARIOT)
    assert game["hector"].hex == 708


def test_an_attacker_just_wounded_has_no_zone():
    game = (
        Game(DUEL).stand(TROJANS, "retreat toward 0610").stand(TROJANS, "retreat toward 0510").play(ONCE, PANIC, WOUND)
    )
    assert game["hector"].hex == 609


def test_each_step_from_an_arrow_lengthens_the_range_and_a_miss_moves_nobody():
    assert ends("teucer 0408; hector 0608", shot_from=408) == {707, 708, 709}
    assert Game("teucer 0408; hector 0608").play("Teucer shoot Hector")["hector"].hex == 608


@pytest.mark.parametrize(
    ("mount", "roll", "goes"), [("", MISS, False), ("", CHARIOT, False), ("chariot", CHARIOT, True), ("", STUN, True)]
)
def test_an_attacker_may_retreat_only_if_the_counterattack_told(mount, roll, goes):
    game = Game(f"ajax 0508 {mount}; hector 0608").stand(GREEKS, "retreat always").play(ONCE, MISS, roll)
    assert (game["ajax"].hex != 508) is goes


def test_a_stunned_attacker_does_not_advance_and_a_defender_never_does():
    assert Game(DUEL).stand(GREEKS, "hold").play(f"{ONCE} press", KILL, STUN)["ajax"].hex == 508
    assert Game(DUEL).stand(TROJANS, "pursue always").play(ONCE, MISS, KILL)["hector"].hex == 608


def test_a_rider_follows_two_hexes_but_only_one_after_a_kill():
    position = "ajax 0508 chariot; hector 0608 chariot"
    game = Game(position).stand(TROJANS, "retreat toward 1408").play(f"{ONCE} press", PANIC)
    assert (game["ajax"].hex, game.army(GREEKS).chariots) == (708, [708])
    assert Game(position).play(f"{ONCE} press", KILL).army(GREEKS).chariots == [608, 608]


@pytest.mark.parametrize(
    ("clause", "roll", "hex"),
    [("x1", PANIC, 508), ("x2", PANIC, 608), ("x2 stay", PANIC, 508), ("", KILL, 508), ("take", KILL, 608),
     ("take", PANIC, 508), ("x1 press", PANIC, 608)],
)  # fmt: skip
def test_unordered_he_advances_only_to_strike_again(clause, roll, hex):
    game = Game("menelaus 0508; hector 0608").stand(TROJANS, "hold").play(f"Menelaus attack Hector {clause}", roll)
    assert game["menelaus"].hex == hex


def test_unordered_he_never_advances_off_his_wall():
    assert Game("ajax 0603; hector 0604").play("Ajax attack Hector", PANIC)["ajax"].hex == 603


def test_this_turns_clause_beats_a_standing_order():
    assert Game(DUEL).stand(GREEKS, "pursue always").play(ONCE, KILL)["ajax"].hex == 608
    assert Game(DUEL).stand(GREEKS, "pursue always").play(f"{ONCE} stay", KILL)["ajax"].hex == 508


def test_a_hero_driven_back_by_an_arrow_goes_away_from_it_whatever_his_orders():
    game = Game("teucer 0308; hector 0608").stand(TROJANS, "retreat toward 0108")
    assert game.play("Teucer shoot Hector x1", PANIC)["hector"].hex in (707, 708, 709)


def test_a_panic_deflected_back_to_panic_still_forces_a_retreat():
    game = Game(f"{DUEL} panicked", trojans=[God.DEFLECT]).stand(TROJANS, "hold; deflect wound on Hector")
    assert game.play(ONCE, PANIC)["hector"].condition is PANICKED and game["hector"].hex != 608


def test_unordered_a_stunned_trojan_stays_on_a_ship():
    assert Game("ajax 0501; hector 0601").play(ONCE, STUN)["hector"].hex == 601


def test_a_wounded_riders_retreat_ends_on_his_last_row():
    position = "ajax 0815; hector 0716 chariot"
    assert ends(f"{position} panicked") - ends(f"{position} wounded") == {917}
    assert 516 in ends(f"{position} wounded")


def test_a_slain_attacker_stays_where_he_fell():
    assert Game(DUEL).play(ONCE, MISS, KILL)["ajax"].hex == 508


def test_there_is_no_advance_after_his_own_retreat():
    game = Game("ajax 0508 chariot; hector 0608").stand(GREEKS, "retreat always").play(f"{ONCE} press", KILL, CHARIOT)
    assert [move.pace for move in game.events(Moved)] == [Pace.RETREAT]


def test_there_is_no_advance_into_a_hex_that_an_enemy_still_holds():
    assert not advances(f"{DUEL} wounded", 608)


@pytest.mark.parametrize(
    ("position", "vacated", "hexes"),
    [
        ("ajax 0613 chariot", (614, 615), [614]),
        ("ajax 0614 chariot", (615, 616), [615]),
        ("ajax 0614; paris 0515", (615,), []),
        ("ajax 0614; paris 0515 wounded", (615,), [615]),
        ("ajax 0614; paris 0616", (615,), [615]),
        ("ajax 0715; paris 0515", (615,), [615]),
        ("ajax 0613; paris 0715", (614,), [614]),
    ],
)
def test_an_advance_obeys_the_rules_for_an_enemy_wall(position, vacated, hexes):
    assert advances(position, *vacated) == hexes


def test_unordered_he_does_not_follow_when_he_will_strike_no_more():
    assert Game("thoas 0508; hector 0608").play("Thoas attack Hector x2", PANIC)["thoas"].hex == 508
    assert Game(DUEL).play("Ajax attack Hector until panic", PANIC)["ajax"].hex == 508
    assert (
        Game(f"{DUEL} chariot").stand(TROJANS, "retreat toward 1408").play("Ajax attack Hector", PANIC)["ajax"].hex
        == 508
    )

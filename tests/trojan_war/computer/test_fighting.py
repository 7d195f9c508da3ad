from pbem_trojan_war.rules.book.points import outside
from pbem_trojan_war.rules.box.terms import Where
from pbem_trojan_war.rules.position.state import Stage
from tests.trojan_war.computer.council import Advice, position, reserves
from tests.trojan_war.field import GREEKS


def test_it_names_the_foe_and_leaves_the_hex_to_the_rules():
    assert Advice(position("ajax 0506; pirus 0509")).lines == ["Ajax attack Pirus"]


def test_it_picks_the_weakened_foe():
    assert Advice(position("menelaus 0707; glaucus 0509; asteropaeus 0909 panicked")).has("Menelaus attack Asteropaeus")


def test_lesser_heroes_concentrate_on_a_wounded_champion():
    advice = Advice(position("thoas 0507; podarces 0707; sarpedon 0609 wounded; asius 1109"))
    assert advice.has("Thoas attack Sarpedon")
    assert advice.has("Podarces attack Sarpedon")


def test_two_champions_do_not_queue_for_one_victim():
    advice = Advice(position("ajax 0507; diomedes 0707; asius 0509; coon 0709"))
    assert {line.split()[2] for line in advice.lines if " attack " in line} == {"Asius", "Coon"}


def test_it_declines_a_hopeless_attack():
    assert not Advice(position("sinon 0508; hector 0509")).has("Sinon attack")


def test_a_chariot_brings_a_distant_foe_in_reach():
    assert not Advice(position("ajax 0504; pirus 0513")).has("Ajax attack")
    assert Advice(position("ajax 0504 chariot; pirus 0513")).has("Ajax attack Pirus")


def test_an_empty_chariot_is_sent_to_a_leader_on_foot():
    game = position("diomedes 0509 stunned; pirus 0516")
    game.army(GREEKS).chariots.append(502)
    advice = Advice(game, "Diomedes stay")
    assert advice.lines == ["chariot 0502 to 0509"]


def test_an_archer_shoots_rather_than_close():
    advice = Advice(position("teucer 0506; asius 0511"))
    assert advice.has("Teucer shoot Asius")
    assert advice.between("teucer", "asius") in (2, 3)


def test_it_strikes_from_its_wall():
    advice = Advice(position("menelaus 0502; glaucus 0504"))
    assert advice.has("Menelaus attack Glaucus")
    assert advice.hex("menelaus") in advice.after.wall(GREEKS)


def test_the_wounded_go_home():
    advice = Advice(position("ajax 0505 wounded; hector 0512"))
    assert advice.lines == ["Ajax home"]
    assert not advice.hex("ajax")


def test_a_wounded_champion_who_cannot_get_away_is_screened():
    advice = Advice(position("ajax 0509 wounded; thoas 0508; hector 0511 chariot; asius 0610; coon 0510"))
    assert advice.has("Thoas escort Ajax home")
    assert advice.hex("thoas") == advice.hex("ajax")


def test_the_panicked_leave_the_enemy_and_go_to_a_leader_who_can_rally_them():
    advice = Advice(position("menelaus 0509 panicked; ajax 0807; pirus 0510 stunned"), "Ajax stay")
    assert advice.between("menelaus", "ajax") == 1


def test_it_captures_a_slain_foe():
    game = position("thoas 0506 chariot; hector 0507 killed; pirus 0516")
    assert Advice(game).lines == ["Thoas carry Hector home"]
    game.play(Advice(game).orders).play()
    assert game.play(Advice(game).orders)["hector"].where is Where.CAPTURED


def test_one_bearer_saves_a_slain_friend():
    advice = Advice(position("thoas 0506; sinon 0606; ajax 0508 killed; hector 0514 chariot"))
    assert sum("carry Ajax home" in line for line in advice.lines) == 1


def test_it_leaves_a_body_that_cannot_be_brought_home_in_time():
    heroes = "thoas 0510; hector 0511 killed; pirus 0516"
    assert Advice(position(heroes, turn=5)).has("Thoas carry")
    assert not Advice(position(heroes, turn=8)).has("Thoas carry")


def test_an_army_marches_on_one_line():
    advice = Advice(position(f"{reserves(5, 11)}; hector 0717"))
    assert len(advice.lines) == 1
    assert all(hero.hex % 100 > 8 for hero in advice.after.in_play(GREEKS))


def test_ten_go_outside_the_wall_even_when_it_holds_the_camp():
    advice = Advice(
        position(
            f"{reserves(2, 12)}; thoas 0103; podarces 0403; sinon 0703; penelos 1003; nireus 1303; pirus 0717",
            scenario=8,
        )
    )
    assert outside(advice.after, GREEKS) >= 10


def test_after_a_pause_it_only_attacks():
    game = position("ajax 0508; pirus 0509; thoas 0905; asius 0909")
    game.state.stage = Stage.COMBAT
    assert Advice(game).lines == ["Ajax attack Pirus"]


def test_a_battle_opens_with_a_march_in_ranks_that_stops_short_of_the_enemys_foot():
    game = position(f"{reserves(5, 11)}; ajax 0704 chariot; pirus 0713", turn=1)
    assert Advice(game).lines == ["rest forward 2"]


def test_an_archers_attack_is_no_error_if_it_comes_to_nothing():
    assert Advice(position("teucer 0508; pirus 0509 wounded")).lines[-1].endswith("if able")

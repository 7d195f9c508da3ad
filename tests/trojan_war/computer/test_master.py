import re
from collections import Counter
from random import Random

import pytest

from pbem_trojan_war.computer import suggest
from pbem_trojan_war.computer.doctrine import Doctrine, masters_doctrine
from pbem_trojan_war.computer.search.council import Council
from pbem_trojan_war.computer.search.evolving import Evolution
from pbem_trojan_war.computer.search.rehearsal import guess_hand
from pbem_trojan_war.rules.box.terms import God
from pbem_trojan_war.rules.checking.plan import Plan
from pbem_trojan_war.rules.position.orders import Orders
from tests.trojan_war.computer.council import Advice, position

MELEE = "ajax 0507; menelaus 0707; thoas 0607; sinon 0806; hector 0511 chariot; glaucus 0710; pirus 0610"


def weight(game, orders):
    council = Council(game.view, Orders(), game.rules.parse(game.view, game.read(orders), ()).written)
    return council.table.weigh(council.draft)


def test_the_same_seed_gives_the_same_plan():
    assert Advice(position(MELEE), style="master").lines == Advice(position(MELEE), style="master").lines


def test_the_enemys_true_hand_changes_nothing():
    one, other = (Advice(position(MELEE, trojans=[god]), style="master") for god in (God.DEFLECT, God.MIST))
    assert one.lines == other.lines


def test_a_guessed_hand_has_the_known_size_and_none_of_the_counters_that_it_holds_itself():
    game = position(MELEE, greeks=[God.HEAL] * 3, trojans=[God.MIST] * 2)
    hands = [guess_hand(Plan(game.view, Orders()), Random(seed)) for seed in range(40)]
    assert {len(hand) for hand in hands} == {2}
    assert set(Counter(god for hand in hands for god in hand)) == set(God) - {God.HEAL}


def test_the_sand_table_sees_that_friends_in_the_way_shelter_a_hurt_leader():
    game = position("menelaus 0101 panicked; thoas 0104; sinon 0204; hector 0501")
    sheltered = weight(game, "Thoas to 0201; Sinon to 0102")
    assert sheltered.answer < weight(game, "rest stay").answer


def test_the_search_finds_an_attack_that_the_draft_left_out():
    game = position("ajax 0507; glaucus 0509 panicked")
    council = Council(game.view, Orders(), [])
    orders, _ = council.write(Evolution(council.table, council.draft, Random(1)).run(30).layout)
    assert [order.strikes[0].targets for order in orders if hasattr(order, "strikes")] == [("glaucus",)]


def test_it_leaves_the_players_own_orders_alone():
    advice = Advice(position(MELEE), "Ajax to 0502; Menelaus attack nobody", style="master")
    assert not advice.has("Ajax")
    assert not advice.has("Menelaus")


def test_its_reasons_name_the_chief_blow_with_its_true_chance():
    game = position("thoas 0508; pirus 0509 stunned")
    orders = Orders(*suggest(game.view, Orders(), "master", Random(1)))
    chance = "67%"  # At +2 a Stun, which becomes a Panic, or worse falls on 3 to 6.
    expected = f"The chief blow is Thoas on Pirus, with a {chance} chance to leave him Panicked or worse."
    assert game.rules.explain(game.view, orders)[0] == expected


def reasons_for(game, orders):
    return game.rules.explain(game.view, game.rules.parse(game.view, game.read(orders), ()))


def test_its_reasons_give_the_chance_against_a_friend_who_covers_the_target():
    def chance(heroes, target):
        return re.search(r"\d+%", reasons_for(position(f"diomedes 0508; {heroes}"), f"Diomedes x {target}")[0])[0]

    blow = reasons_for(position("diomedes 0508; hector 0509 wounded; pirus 0509"), "Diomedes x Hector")[0]
    assert f"defend in his place, with a {chance('pirus 0509', 'Pirus')} chance to leave Pirus Panicked" in blow
    assert f"If Hector defends, there is a {chance('hector 0509 wounded', 'Hector')} chance to kill him." in blow


@pytest.mark.parametrize(
    ("others", "orders", "doubt"),
    [
        ("hector 0509; pirus 0509", "", "unless Pirus, in the same hex, covers Hector once he is hurt"),
        ("hector 0509 stunned; sinon 0609", "Sinon x Hector;", "unless Sinon hits first"),
    ],
)
def test_its_reasons_say_what_the_chance_leaves_out(others, orders, doubt):
    game = position(f"diomedes 0508; {others}")
    assert doubt in reasons_for(game, f"{orders} Diomedes x Hector")[0]


def test_its_reasons_give_the_score_and_fear_no_answer_to_the_last_move():
    game = position(MELEE)
    length, first = game.battle.scenario.length, game.state.first
    assert reasons_for(game, "rest stay")[-1] == f"Points are level. You have {length - 2} moves after this one."
    game = position(MELEE, side=first.enemy, turn=length)
    game.army(first).halves = 7
    (score,) = reasons_for(game, "rest stay")[1:]
    assert "trail by 3.5. This is the battle's last move" in score


@pytest.mark.parametrize(("lead", "attacks"), [(20, False), (-1, True)])
def test_on_the_battles_last_move_it_attacks_only_if_it_has_yet_to_win(lead, attacks):
    heroes = "ajax 0508; hector 0509 panicked; glaucus 0510; diomedes 0608 panicked"
    opening = position(heroes)
    first = opening.state.first
    game = position(heroes, side=first.enemy, turn=opening.battle.scenario.length)
    game.army(first.enemy if lead > 0 else first).halves = 2 * abs(lead)
    assert any(" attack " in line for line in Advice(game, style="master").lines) is attacks


def test_in_the_hunt_for_hector_the_other_greeks_close_in_on_him():
    advice = Advice(position("achilles 0506; ajax 1105; hector 0213; glaucus 1313", scenario=4), style="master")
    assert advice.has("Achilles attack Hector")
    assert advice.between("ajax", "hector") <= 8  # He began 13 hexes away.


@pytest.mark.parametrize(("scenario", "is_its_own"), [(10, True), (4, False), (8, False), ("campaign", False)])
def test_it_has_a_doctrine_of_its_own_only_where_points_alone_decide(scenario, is_its_own):
    assert (masters_doctrine(position(MELEE, scenario).battle) != Doctrine()) is is_its_own

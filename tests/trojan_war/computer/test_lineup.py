from pbem_trojan_war.rules.position.state import Mark
from tests.trojan_war.computer.council import Advice, position
from tests.trojan_war.field import GREEKS, TROJANS


def test_leaders_stand_in_the_second_rank_and_the_greatest_apart():
    advice = Advice(position())
    great = [hero for hero in advice.after.in_play(GREEKS) if advice.after.rank(hero) == 3]
    assert [hero.hex % 100 for hero in great] == [5] * 4
    assert all(advice.between(one.id, other.id) > 1 for one in great for other in great if one is not other)


def test_archers_set_up_on_the_wall():
    advice = Advice(position(scenario=2))
    assert advice.hex("paris") in advice.after.wall(TROJANS)


def test_it_sets_up_around_the_players_own_lines():
    advice = Advice(position(), "place Thoas 0705; place Ajax 0101")
    assert not advice.has("place Ajax 0")
    assert all(len(heroes) == 1 for heroes in advice.after.occupants.values())


def test_the_sturdiest_go_in_the_horse():
    game = position()
    game.state.marks.add(Mark.HORSE_INSIDE)
    advice = Advice(game)
    assert advice.has("horse Ajax, ")
    assert sum(hero.hex in advice.after.board.behind[TROJANS] for hero in advice.after.in_play(GREEKS)) == 6


def test_odysseus_goes_for_the_palladium_only_once_the_horse_is_built_and_not_for_a_caretaker():
    game = position(scenario="campaign")
    game.state.number, game.state.campaign.achilles_fell, game.state.side = 11, 5, GREEKS
    assert not Advice(game).has("palladium")
    game.state.number = 12
    assert Advice(game).has("palladium Odysseus")
    assert not Advice(game, style="caretaker").has("palladium")

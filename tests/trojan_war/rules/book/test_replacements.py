from pbem_trojan_war.rules.box.terms import God, Where
from pbem_trojan_war.rules.position.events import Deed, Entered
from tests.trojan_war.field import GREEK_RESERVES, GREEKS, KILL, TROJANS, Game


def owed(position="", side=GREEKS, count=1):
    game = Game(position)
    game.army(side).credits = [1] * count
    return game


def test_a_replacement_comes_in_the_next_game_turn_even_in_the_enemys_half():
    game = Game("ajax 0508; hector 0608").play("Ajax attack Hector", KILL)
    assert not game.events(Entered) and not game.play().events(Entered)
    (entered,) = game.play().events(Entered)
    assert entered.hex in game.battle.board.home[TROJANS] and not game.army(TROJANS).chariots


def test_greeks_enter_on_unburnt_ships_outside_primary_zones_or_wait():
    game = owed("hector 0301; paris 0701; coon 1001")
    game.state.burnt = [1201]
    assert game.play()["gra"].hex == 1401
    game = owed("hector 0301; paris 0701; coon 1001")
    game.state.burnt = [1201, 1401]
    assert game.play()["gra"].where is Where.RESERVE and game.army(GREEKS).credits == [1]


def test_no_more_than_twelve_are_on_the_map_and_the_credit_waits():
    game = owed("; ".join(f"{id} 0508" for id in GREEK_RESERVES[:11]), count=2).play()
    assert len(game.events(Entered)) == 1 and game.army(GREEKS).credits == [1]


def test_a_replacement_who_returns_waits_for_room_too():
    game = Game("; ".join(f"{id} 0508" for id in GREEK_RESERVES[:12]))
    game["grm"].where = Where.RETURNING
    assert not game.play().events(Entered)


def test_a_dead_replacement_scores_leaves_no_body_and_is_replaced_by_another():
    game = Game("ajax 0508; tra 0608").play("Ajax attack Tra take", KILL)
    assert (game["tra"].where, game.scored(GREEKS, Deed.KILL), game["ajax"].hex) == (Where.REMOVED, 4, 608)
    assert game.play().play().events(Entered)[0].hero == "trb"


def test_the_moving_side_places_first():
    game = owed(side=TROJANS)
    game.army(GREEKS).credits = [1]
    assert [event.hero for event in game.play().events(Entered)] == ["gra", "tra"]


def test_the_owner_says_who_comes_where_and_when():
    game = owed(count=2).stand(GREEKS, "reserves Grd, Grb near 0201").play()
    assert [(event.hero, event.hex) for event in game.events(Entered)] == [("grd", 201), ("grb", 401)]
    game = owed().stand(GREEKS, "reserves hold")
    assert not game.play().events(Entered)
    assert game.play().play("enter Grc 1201")["grc"].hex == 1201


def test_an_entry_is_checked():
    assert "Use 0201" in owed().fault("enter Gra 0301")
    assert "No replacement is due" in Game("").fault("enter Gra 0201")
    assert "not waiting" in Game("ajax 0508").fault("enter Ajax 0201")


def test_a_rescued_regular_is_not_one_of_the_twelve_and_a_rescued_replacement_returns_if_there_is_room():
    game = Game("; ".join(f"{id} 0508" for id in GREEK_RESERVES[:11]))
    game["grm"].where = game["nireus"].where = Where.RETURNING
    assert [event.hero for event in game.play().events(Entered)] == ["grm", "nireus"]


def test_one_hero_can_be_held_back_for_a_turn():
    game = Game("ajax 0508", greeks=[God.RESCUE]).play("rescue Ajax; enter Ajax later")
    assert game["ajax"].where is Where.RETURNING and game.play()["ajax"].in_play


def test_a_latecomer_waits_until_a_ship_is_open():
    game = Game("", 5)
    game["ajax"].where, game.state.burnt = Where.ARRIVED, sorted(game.battle.ships())
    assert game.play()["ajax"].where is Where.ARRIVED

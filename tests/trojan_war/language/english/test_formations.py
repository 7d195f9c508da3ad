import pytest

from pbem.engine import Context, OrderError
from pbem_trojan_war.rules.box.terms import Side
from tests.trojan_war.field import Game, ruleset

SUGGESTED = "place Ajax near 0907; place Teucer near 1407; place Nestor near 0307"


def set_up(text, past=()):
    """Where the Greeks stand once these lines have amended the suggestion."""
    game = Game(rules=ruleset(1, ("heroes", "map")))
    offer = tuple(line for each in SUGGESTED.split("; ") for line in game.rules.read(game.view, each))
    lines = []
    for typed in text.split("\n"):
        lines += game.rules.interpret(game.view, typed, Context(tuple(lines), offer, lambda: past))
    kept = [line for line in offer if line.unit not in {typed.unit for typed in lines}]
    return game.play("; ".join(line.text for line in (*lines, *kept)))


def test_archers_on_the_wall():
    battle = set_up("archers on the wall").battle
    archers = [hero for hero in battle.in_play(Side.GREEKS) if battle.card(hero).bow]
    assert len({hero.hex for hero in archers} & battle.wall(Side.GREEKS)) == len(archers) > 1


@pytest.mark.parametrize(
    ("typed", "hex"),
    [
        ("Meriones behind Ajax", 906),
        ("Meriones in front of Ajax", 908),
        ("put Meriones on Ajax's left", 807),
        ("Ajax 0505\nMeriones just to the right of him", 605),
        ("Meriones on the left flank", 308),
        ("Meriones in the middle of the second row", 907),
        ("Meriones column 4 row 6", 406),
        ("Ajax at 0505, with Teucer on his left and Meriones on his right", 605),
        ("archers on the wall\nMeriones 0202", 202),
        ("Meriones 0202\narchers on the wall", 202),
        ("Meriones 0202\nMeriones 0303", 303),
    ],
)
def test_a_hero_is_placed_by_what_is_around_him(typed, hex):
    assert set_up(typed)["meriones"].hex == hex


def test_swap():
    game = set_up("swap Ajax and Teucer")
    assert [game[id].hex for id in ("ajax", "teucer", "nestor")] == [1407, 907, 307]


def test_everyone_else_leaves_out_those_whom_he_has_placed():
    game = set_up("Ajax 0902\neveryone else in the front line")
    assert game["ajax"].hex == 902
    assert game["diomedes"].hex % 100 == 8


def test_same_as_last_time_places_those_who_are_left_as_near_as_is_allowed():
    past = [("rest stay",), ("place Ajax 0203", "place Achilles 0303", "place Nestor 0912"), ("place Ajax 0101",)]
    game = set_up("same setup as last time", past)
    assert game["ajax"].hex == 203
    assert game["nestor"].hex % 100 == 8


def test_same_as_last_time_needs_a_last_time():
    with pytest.raises(OrderError, match="no earlier set-up"):
        set_up("same as last time")


def test_further_back_keeps_a_hero_in_his_column():
    hex = set_up("stick Nestor further back").battle.heroes["nestor"].hex
    assert (hex // 100, hex % 100 < 7) == (3, True)


def test_two_places_need_no_comma_between_them():
    heroes = set_up("odysseus on the left agamemnon on the right").battle.heroes
    assert (heroes["odysseus"].hex // 100, heroes["agamemnon"].hex // 100) == (3, 15)


def test_a_hero_may_be_moved_by_rows_from_his_suggested_place():
    assert set_up("Ajax one row further back").battle.heroes["ajax"].hex == 906


def test_heroes_who_are_sent_to_a_row_keep_their_columns():
    heroes = set_up("Teucer and Nestor in row 5").battle.heroes
    assert (heroes["teucer"].hex, heroes["nestor"].hex) == (1405, 305)


def test_two_places_for_one_hero_are_asked_about_as_the_one_that_he_typed():
    with pytest.raises(OrderError) as raised:
        set_up("Keep Nestor at the back, with Nestor at 0802")
    assert [line.text for line in raised.value.guess] == ["place Nestor 0802"]


def test_two_heroes_share_a_hex_only_if_he_says_so():
    heroes = set_up("stack Ajax and Teucer in 0806").state.heroes
    assert heroes["ajax"].hex == heroes["teucer"].hex == 806


def test_an_army_on_the_left_fills_that_half_before_it_takes_any_of_the_other():
    battle = set_up("infantry on the left side").battle
    on_foot = [hero for hero in battle.in_play(Side.GREEKS) if not battle.riding(hero)]
    assert len(on_foot) > 20 and max(hero.hex // 100 for hero in on_foot) <= 9


@pytest.mark.parametrize("typed", ["Teucer between Ajax and Nestor", "Teucer 0907 with Ajax and Nestor either side"])
def test_a_hero_may_stand_between_two(typed):
    hexes = {id: hero.hex for id, hero in set_up(typed).battle.heroes.items()}
    assert hexes["ajax"] // 100 + 1 == hexes["teucer"] // 100 == hexes["nestor"] // 100 - 1


def test_a_hero_who_is_tucked_in_behind_is_not_passed_over_as_talk():
    with pytest.raises(OrderError) as doubt:
        set_up("Ajax in the middle, Teucer tucked in behind him")
    assert "teucer" in {line.unit for line in doubt.value.guess}

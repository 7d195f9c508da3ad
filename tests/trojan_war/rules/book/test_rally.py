import pytest

from pbem_trojan_war.rules.position.events import RallyBarred, RallyRolled
from tests.trojan_war.field import GREEKS, NORMAL, TROJANS, Game, ruleset


def rally(position, *dice):
    """The Greek Rally Phase is rolled as the Trojan turn ends."""
    return Game(position, side=TROJANS).play("", *dice)


@pytest.mark.parametrize(
    ("state", "roll", "rallies"),
    [("stunned", 3, False), ("stunned", 4, True), ("panicked", 4, False), ("panicked", 5, True)],
)
def test_the_stunned_need_four_and_the_panicked_five(state, roll, rallies):
    assert rally(f"ajax 0508 {state}", roll)["ajax"].normal is rallies


def test_the_wounded_and_the_other_side_do_not_roll():
    assert not rally("ajax 0508 wounded; hector 0912 stunned").table.rolls


def test_a_primary_zone_stops_only_the_panicked():
    game = rally("ajax 0508 panicked; thoas 0708 stunned; sinon 0610 panicked; hector 0608", 6, 6)
    assert [event.hero for event in game.events(RallyBarred)] == ["ajax"]
    assert game["thoas"].condition is game["sinon"].condition is NORMAL


@pytest.mark.parametrize(("roll", "rallies"), [(1, False), (2, True)])
def test_book_example_achilles_helps_odysseus_rally_on_a_two(roll, rallies):
    game = Game("odysseus 0508 stunned; achilles 0608", side=TROJANS, rules=ruleset(1, ("heroes",)))
    assert game.play("", roll)["odysseus"].normal is rallies


@pytest.mark.parametrize(
    ("friends", "bonus"),
    [
        ("menelaus 0508", 1),
        ("ajax 0608; menelaus 0408", 2),
        ("sinon 0608", 0),
        ("ajax 0708", 0),
        ("ajax 0608 wounded", 0),
        ("ajax 0608 mist", 2),
        ("hector 0608", 0),
    ],
)
def test_the_best_normal_friend_at_hand_helps(friends, bonus):
    assert rally(f"thoas 0508 stunned; {friends}").events(RallyRolled)[0].bonus == bonus


def test_the_great_roll_first_and_help_all_their_neighbours_at_once():
    game = rally("gra 0408 stunned; odysseus 0508 stunned; thoas 0608 stunned", 4, 2, 2)
    assert [(event.hero, event.bonus, event.rallied) for event in game.events(RallyRolled)] == [
        ("odysseus", 0, True), ("gra", 2, True), ("thoas", 2, True),
    ]  # fmt: skip


def test_a_rally_may_be_declined():
    assert not Game("ajax 0508 stunned", side=TROJANS).stand(GREEKS, "norally Ajax").play().table.rolls

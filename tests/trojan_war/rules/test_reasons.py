"""An order that comes to nothing is explained to its owner, beforehand if that can be."""

import pytest

from pbem_trojan_war.rules.box.terms import God
from pbem_trojan_war.rules.checking.folding import named_briefly
from pbem_trojan_war.rules.position.events import Explained
from tests.trojan_war.field import GREEKS, KILL, MISS, PANIC, STUN, TROJANS, Game
from tests.trojan_war.presentation.pages import lines, page, section

RINGED = "ajax 0101; pirus 0201; asius 0102"
COVERED = "ajax 0508; pirus 0509 wounded; hector 0509"
AT_THE_WALL = "ajax 0714; pirus 0715; asius 0815"


def reasons(game, side=GREEKS):
    return [event.text for event in game.table.seen_by(side) if isinstance(event, Explained)]


@pytest.mark.parametrize(
    ("position", "order", "dice", "warning", "reason"),
    [
        (RINGED, "Ajax forward", (), "he is boxed in", "Ajax stays at 0101: he is boxed in."),
        ("ajax 0505; thoas 0507", "Ajax forward 2", (), "0507 is taken", "Ajax gets only as far as 0"),
        ("nireus 0510; pirus 0511", "Nireus back 6", (), "0504 is out of his reach", "Nireus gets only as far as"),
        ("ajax 0508; pirus 0509", "Ajax advance", (), "Ajax stays at 0508", "as far as that order takes him"),
        ("sinon 0703; ajax 0709 killed", "Sinon carry Ajax home", (), "get no further", "Sinon reaches Ajax at 0709"),
        (COVERED, "Ajax attack Pirus x1", (), "may defend in his place", "Ajax is met by Hector, not Pirus"),
        (AT_THE_WALL, "Ajax attack Pirus press", (KILL,), "Asius guards the wall", "on the wall guards 0715"),
        ("ajax 0508; pirus 0509; asius 0509", "Ajax attack Pirus press", (KILL,), "Asius holds", "Asius still holds"),
        ("teucer 0507; pirus 0509", "Teucer shoot Pirus press", (KILL,), "after a bow shot", "after a bow shot"),
        ("ajax 0505; hector 0516; pirus 0506", "Ajax attack Hector else Pirus", (), "out of reach", "out of reach"),
    ],
)
def test_the_preview_warns_and_the_report_gives_the_reason(position, order, dice, warning, reason):
    game = Game(position)
    assert warning in " ".join(game.preview(order).warnings)
    game.play(order, *dice)
    assert reason in " ".join(lines(section(page(game, GREEKS), "Not as ordered")))


@pytest.mark.parametrize(
    ("position", "order", "dice", "reason"),
    [
        ("ajax 0508; pirus 0509", "Ajax attack Pirus x1 press", (MISS, MISS), "Pirus has not given way"),
        ("ajax 0508; pirus 0509", "Ajax attack Pirus x1 press", (KILL, STUN), "he is Stunned"),
        ("ajax 0508; pirus 0509", "Ajax attack Pirus stay", (PANIC, MISS), "again. Pirus is out of reach."),
        ("ajax 0508; pirus 0509; asius 1212", "Ajax attack Pirus then Asius", (KILL,), "does not attack Asius"),
    ],
)
def test_the_report_explains_what_the_dice_brought_to_nothing(position, order, dice, reason):
    game = Game(position).play(order, *dice)
    assert reason in " ".join(lines(section(page(game, GREEKS), "Not as ordered")))


@pytest.mark.parametrize(
    ("position", "dice", "reason"),
    [
        ("ajax 0102; thoas 0201; pirus 0101", (PANIC, MISS), "Pirus is boxed in"),
        (RINGED, (MISS, PANIC), "Ajax can't retreat: he is boxed in at 0101."),
    ],
)
def test_a_retreat_that_he_never_ordered_is_explained_only_in_the_full_report(position, dice, reason):
    report = page(Game(position).play("Ajax attack Pirus x1", *dice), GREEKS)
    assert reason in " ".join(lines(section(report, "Retreats not made")))
    assert reason not in " ".join(lines(*report.short.sections))


def test_a_retreat_that_he_did_order_is_not_as_ordered():
    game = Game(RINGED).play("Ajax retreat always; Ajax attack Pirus x1", MISS, STUN)
    assert "Ajax can't retreat" in " ".join(lines(section(page(game, GREEKS).short, "Not as ordered")))


def test_cover_that_a_first_hit_would_bring_about_is_foreseen():
    game = Game("ajax 0508; hector 0509; asius 0509")
    assert "If Ajax hurts Hector, Asius may meet his next attack" in " ".join(
        game.preview("Ajax attack Hector").warnings
    )
    assert not [text for text in game.preview("Ajax attack Hector x1").warnings if "Asius" in text]
    game.standing[TROJANS] = ["Hector retreat never"]
    game.play("Ajax attack Hector", STUN, MISS)
    assert "Ajax is met by Asius, not Hector" in " ".join(reasons(game))


@pytest.mark.parametrize("word", ["then", "else"])
def test_cover_for_a_later_target_is_foreseen(word):
    warnings = Game(f"{COVERED}; asius 0408").preview(f"Ajax attack Asius {word} Pirus").warnings
    assert "Hector shares a hex with Pirus, and may defend in his place." in warnings


def test_cover_after_a_retreat_is_foreseen_where_a_friend_is_near():
    notes = Game("ajax 0508; hector 0509; asius 0510").preview("Ajax attack Hector").notes
    assert "If Hector is hurt and retreats onto a friend, the friend may meet the next attack in his place." in notes
    assert "friend" not in " ".join(Game("ajax 0508; hector 0509; asius 1214").preview("Ajax attack Hector").notes)


def test_an_attack_with_nobody_in_reach_is_foreseen():
    warnings = Game("ajax 0502; hector 0516").preview("Ajax attack").warnings
    assert "As things stand, Ajax makes no attack. Ajax has nobody to attack." in warnings


def test_an_order_carried_out_needs_no_reason():
    assert not reasons(Game("ajax 0506; pirus 0509").play("Ajax attack Pirus press", KILL, MISS))


def test_a_counter_that_could_not_be_played_is_explained_to_its_holder_alone():
    game = Game("ajax 0508; hector 0509", trojans=[God.DEFLECT])
    game.army(TROJANS).played = True
    game.play("Ajax attack Hector x1", KILL, MISS)
    assert reasons(game, TROJANS)[0].startswith("Deflect Weapon is not played on Hector. Only one counter")
    assert not reasons(game, GREEKS) + reasons(game, None)


def test_a_wish_to_retreat_that_came_to_nothing_stays_secret():
    def told(habit):
        game = Game("ajax 0102; thoas 0201; pirus 0101").stand(TROJANS, f"retreat {habit}")
        return game.play("Ajax attack Pirus x1 press", STUN, MISS).table.seen_by(GREEKS)

    assert told("always") == told("never")


def test_many_notes_with_one_reason_are_made_one():
    game = Game("ajax 0101; thoas 0201; sinon 0301; hector 0516")
    orders = "; ".join(f"{hero} attack Hector if able" for hero in ("Ajax", "Thoas", "Sinon"))
    (note,) = (warning for warning in game.preview(orders).warnings if "out of reach" in warning)
    assert note == "As things stand, Ajax, Thoas and Sinon make no attack. Hector is out of reach."


def test_the_report_folds_notes_too_and_says_nothing_of_a_move_that_was_made_in_full():
    game = Game("ajax 0105; thoas 0505; sinon 0905; nireus 0106; teucer 0506; penelos 0906; podarces 1305; hector 0516")
    game.play("Ajax forward 1; Thoas forward 1; Sinon forward 1; Podarces forward 1")
    (note,) = lines(section(page(game, GREEKS), "Not as ordered"))
    assert note.startswith("Ajax, Thoas and Sinon st")


def test_a_long_list_of_names_is_cut_short():
    assert named_briefly(list("ABCDEFGH")) == "A, B, C, D, E, F, G and H"
    assert named_briefly(list("ABCDEFGHI")) == "A, B, C, D, E, F and 3 others"

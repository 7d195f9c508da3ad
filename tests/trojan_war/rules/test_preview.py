"""What a draft's owner is told of his whole army."""

from random import Random

from tests.trojan_war.field import GREEKS, Game

ARMY = "ajax 0103; thoas 0303; sinon 0503; nireus 0703; teucer 0903; podarces 1103; diomedes 1303; hector 1214"


def test_the_hurt_are_named_among_those_without_orders():
    game = Game("ajax 0504; thoas 0507 wounded; sinon 0907; hector 1214")
    assert game.preview("Ajax 0505").idle == "2 of your 3 heroes have no orders. That includes Thoas (Wounded)."
    assert (
        "1 of your 3 heroes has no orders. That includes Thoas (Wounded)."
        in game.preview("Ajax 0505; Sinon 0908").notes
    )


def test_many_who_march_together_share_one_line():
    own, march = Game(ARMY).preview("rest forward 1; Ajax 0104").notes
    assert own == "Ajax walks: 0103 0104"
    assert march.startswith("6 heroes move together, and end here: ")


def test_a_move_that_is_refused_for_want_of_a_chariot_says_where_it_went():
    preview = Game("ajax 0502 chariot; thoas 0502; hector 1214").preview("Thoas 0503; Ajax 0512")
    assert preview.faults
    assert "Ajax has no chariot: an earlier order takes the one at 0502." in " ".join(preview.warnings)


def test_a_hero_under_a_standing_order_to_engage_is_not_told_to_get_one():
    game = Game("sinon 0508; thoas 0609; hector 0509").stand(GREEKS, "Sinon engage if odds +1")
    assert set(game.preview("rest stay").warnings) >= {
        'No attack is ordered for Sinon. No enemy in reach fits your standing order "Sinon engage if odds +1".',
        'No attack is ordered for Thoas. With the standing order "engage if odds +1", such heroes take fair chances.',
    }


def test_a_second_line_of_attack_allows_for_an_advance_after_the_first():
    game = Game("ajax 0508; pirus 0509; asius 0608; coon 0510")
    orders = "Ajax stay; Ajax attack Pirus x1 {}; Ajax attack Coon else Asius"
    turns = "Ajax will turn on Asius. Coon is out of reach."
    assert f"{turns} That is unless he has advanced by then." in game.preview(orders.format("press")).warnings
    assert turns in game.preview(orders.format("stay")).warnings


def test_with_rest_attack_nobody_neither_a_standing_order_nor_the_computer_attacks():
    game = Game("ajax 0508; thoas 0908; pirus 0509 wounded; asius 0909")
    lines = ["rest attack nobody", "Thoas attack Asius"]
    notes = game.preview("; ".join(("engage always", *lines))).notes
    assert [note.split()[0] for note in notes if " in 6 " in note] == ["Thoas"]
    assert "Ajax on " in " ".join(game.preview("engage always; Thoas attack Asius").notes)

    def added(lines):
        return " ".join(game.rules.suggest(game.view, game.rules.parse(game.view, lines, ()), "computer", Random(0)))

    assert "attack" in added(lines[1:]) and "attack" not in added(lines)


def test_a_hero_who_is_sent_back_from_the_last_row_is_ordered_in_vain():
    game = Game("ajax 0501; thoas 0705; hector 1214")
    assert game.preview("Ajax back 2; Thoas back 2").in_vain == ("ajax",)


def test_an_archer_who_must_move_for_his_shot_is_said_to():
    game = Game("teucer 0505; hector 0511")
    assert any("Teucer moves to" in warning for warning in game.preview("Teucer shoot Hector").warnings)

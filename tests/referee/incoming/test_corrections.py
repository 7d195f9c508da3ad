import re
import textwrap

import pytest

from pbem.engine import EmptyOrder, Line
from pbem.referee.games.merging import merged


def lines(text):
    return [Line(each, each.lower(), each.lower().partition("/")[0]) for each in text.split()]


@pytest.mark.parametrize(
    ("old", "new", "wrong", "result"),
    [
        ("a/hit b/hit", "A/move A/hit", ["a/hit"], "A/move A/hit b/hit"),
        ("a/hit b/hit a/move", "A/move A/hit", [], "A/hit b/hit A/move"),
        ("a/hit b/hit c/hit", "C/hit A/hit", ["a/hit", "c/hit"], "A/hit b/hit C/hit"),
        ("a/hit b/hit c/hit", "C/hit A/hit", [], "C/hit b/hit A/hit"),
    ],
)
def test_a_corrected_attack_keeps_its_place_and_sound_ones_trade_places(old, new, wrong, result):
    assert " ".join(line.text for line in merged(lines(old), lines(new), wrong)) == result


def test_a_line_for_a_unit_clears_that_units_errors_and_no_others(troy):
    assert "2 lines to mend" in troy.ann.reply("ajax wibble nestor's hat\nodysseus to the moon\nrest stay").subject
    assert "2 lines to mend" in troy.ann.reply("sinon stay").subject
    assert "1 line to mend" in troy.ann.reply("ajax back 1").subject
    troy.ann.reply("odysseus stay")
    assert troy.played("greeks", turn=3) == ["Ajax back 1", "Odysseus stay", "rest stay", "Sinon stay"]


def test_a_refused_line_is_not_shown_as_taken_and_a_heros_move_leaves_the_error_in_his_counter(troy):
    answer = troy.ann.reply("ajax 0922\nteucer stay\nheal ajax with wibble")
    assert answer.section("Taken from your mail") == ["teucer stay"]
    answer = troy.ann.reply("ajax stay")
    assert answer.section("Corrected or withdrawn") == ["Ajax to 0922"]
    assert "heal ajax with wibble" in answer


def test_undo_takes_back_the_last_mail_with_its_standing_orders(game):
    game.ann.reply("axe rest\ncheck")
    game.ann.reply("axe strike\nspear rest\nblock always\ncheck")
    assert game.ann.reply("undo").section("Your orders") == ["axe rest"]
    assert not game.store.places.get("g", "north").standing
    assert "nothing to take back" in game.ann.reply("undo")


def test_undo_cannot_take_back_a_turn_that_was_played(game):
    game.ann.reply("ok")
    assert "nothing to take back" in game.ann.reply("undo")
    assert game.game().turn == 1


@pytest.mark.parametrize("typed", ["cancel axe", "scratch that for axe", "Cancel axe's orders please"])
def test_cancel_withdraws_one_units_orders(game, typed):
    game.ann.reply("axe rest\nspear rest\ncheck")
    assert game.ann.reply(typed).section("Your orders") == ["spear rest"]


def test_cancelling_the_faulty_line_lets_the_turn_go_on(game):
    game.ann.reply("axe strke\nspear rest\nsword rest")
    game.ann.reply("cancel axe")
    assert game.played("north") == ["spear rest", "sword rest"]


def test_to_tell_a_hero_is_to_order_him(troy):
    assert troy.ann.reply("Tell Ajax to fall back two hexes\ncheck").section("Your orders") == ["Ajax back 2"]


def test_an_order_that_fits_nobody_is_told_and_stops_no_other(host, duel, monkeypatch):
    def interpret(self, view, text, context):
        if text == "wounded rest":
            raise EmptyOrder("Nobody is wounded.", "Leave the line out.")
        return self.read(view, text)

    monkeypatch.setattr(duel.Duel, "interpret", interpret)
    monkeypatch.setattr(duel.Duel, "comment", lambda self, view, text, lines: [f"Noted: {text}."])
    host.duel("g", south="computer")
    assert "Nobody is wounded." in host.ann.reply("wounded rest")
    assert host.game().turn == 0
    report = host.ann.reply("wounded rest\naxe rest\nauto")
    assert host.game().turn == 2
    assert "Nobody is wounded." in report
    assert "Noted: axe rest." in report


def test_agreement_that_was_passed_over_beside_an_order_stops_the_dice_until_a_yes(troy):
    turn = troy.game().turn
    answer = troy.ann.reply("Nearly there, what you have and move Nireus back one as well")
    assert 'Did you mean "ok"?' in answer
    assert troy.game().turn == turn
    troy.ann.reply("yes")
    played = troy.played("greeks", turn=turn + 1)
    assert "Nireus back 1" in played
    assert len(played) > 1


def test_a_hero_is_set_up_opposite_a_foe_in_that_foes_column(host):
    host.new("trojan-war", "g", "--set", "scenario=3", greeks="ann@example.org", trojans="computer")
    report = host.ann.latest().text
    columns = [re.search(rf"{foe} (\d\d)", report)[1] for foe in ("Aeneas", "Sarpedon")]
    answer = host.ann.reply("Diomedes opposite Aeneas and Ajax facing Sarpedon\ncheck")
    assert [line.split()[-1][:2] for line in answer.section("Your orders")] == columns


def test_one_who_acts_instead_of_another_relieves_him_of_his_suggested_order(troy):
    troy.ann.reply("ok")
    busy = next(line.split()[0] for line in troy.ann.latest().section("Suggested orders") if " attack " in line)
    answer = troy.ann.reply(f"Nireus goes back 1 instead of {busy}\ncheck")
    assert answer.section("Your orders") == ["Nireus back 1", f"{busy} stay"]


def test_suggested_lines_are_left_out_by_naming_them(host):
    host.new("trojan-war", "g", greeks="ann@example.org", trojans="computer")
    offered = [line for line in host.ann.latest().section("Suggested orders") if " if " in line or "deflect" in line]
    word = offered[0].split()[0]
    assert f"Left out: {offered[0]}" in host.ann.reply(f"ok but leave out the {word} orders")
    assert host.game().turn > 0
    assert not any(line.startswith(word) for line in host.ann.reply("check").section("Your standing orders"))


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("Please cancel my standing order about pursuing. I have changed my mind.", ["Ajax retreat never"]),
        ("Drop the standing orders for Ajax, he can look after himself", ["pursue never"]),
        ("Scrap all my standing orders, I'll decide as I go", []),
    ],
)
def test_standing_orders_are_dropped_in_plain_words(host, typed, kept):
    host.new("trojan-war", "g", greeks="ann@example.org", trojans="computer")
    host.ann.reply("pursue never\nAjax retreat never")
    host.ann.reply(typed)
    assert host.ann.reply("check").section("Your standing orders") == kept


def test_a_later_order_takes_the_place_of_our_guess_at_a_standing_order(troy):
    assert "Did you mean" in troy.ann.reply("rest stay\nnever persue")
    troy.ann.reply("pursue always")
    assert troy.ann.reply("check").section("Your standing orders").count("pursue always") == 1
    assert troy.game().turn > 2


@pytest.fixture
def sea(host):
    host.new("salamis", "g", sparta="ann@example.org")
    host.ann.reply("S1 attack P4 else P5\ncheck")
    return host


@pytest.mark.parametrize(
    ("typed", "draft"),
    [
        ("Wait, let me think about it.", "S1 attack P4 else P5"),
        ("Hmm, wait.", "S1 attack P4 else P5"),
        ("Swap the two targets round. Let me check it once more.", "S1 attack P5 else P4"),
        ("Not P4, P3. Show me first.", "S1 attack P3 else P5"),
        ("I was only thinking aloud. Just stay put.", "hold"),
    ],
)
def test_second_thoughts_change_a_draft_as_they_are_meant(sea, typed, draft):
    sea.ann.reply(typed)
    sea.ann.reply("yes")
    assert sea.played("sparta", turn=1) == [draft]


def test_an_attack_for_next_time_is_not_made_now(host):
    host.new("salamis", "g", sparta="ann@example.org")
    host.ann.reply("I think we'll sit this round out. We can attack P4 next time.")
    assert host.game().turn == 0


def test_a_yes_may_name_what_it_agrees_to(troy):
    troy.ann.reply("ajax bakc 1\nrest stay")
    troy.ann.reply("Yes to Ajax.")
    assert "Ajax back 1" in troy.played("greeks", turn=3)


def test_a_guess_does_not_overrule_a_later_line_of_the_same_mail(troy):
    troy.ann.reply("ajax and odyseus back 1\nAjax stay\nrest stay")
    troy.ann.reply("yes")
    assert {"Ajax stay", "Odysseus back 1 (group)"} <= set(troy.played("greeks", turn=3))
    assert not any(line.startswith("Ajax back") for line in troy.played("greeks", turn=3))


def test_a_no_that_opens_the_answer_withdraws_our_guess(troy):
    troy.ann.reply("ajax bakc 1\nrest stay")
    troy.ann.reply("No, not at all! Odysseus back 1")
    troy.ann.reply("ok")
    assert troy.played("greeks", turn=3) == ["rest stay", "Odysseus back 1"]


def test_starting_again_with_the_suggestion_leaves_nothing_of_the_old_draft(troy):
    suggested = troy.ann.latest().section("Suggested orders")
    troy.ann.reply("ok\najax back 1\ncheck")
    troy.ann.reply("Forget all that, start over. Use your suggested orders. Odysseus stay.")
    assert troy.played("greeks", turn=3) == ["Odysseus stay", *suggested]


def test_an_attack_is_called_off_by_naming_its_target(troy):
    troy.ann.reply("Ajax attack Aeneas if able\nOdysseus back 1\nrest stay\ncheck")
    troy.ann.reply("Call off the attack on Aeneas.\nok")
    assert troy.played("greeks", turn=3) == ["Odysseus back 1", "rest stay"]


def test_a_counter_that_he_keeps_is_struck_from_the_draft(host):
    host.new("trojan-war", "g", greeks="ann@example.org", trojans="computer")
    offered = next(line for line in host.ann.latest().section("Suggested orders") if " if " in line)
    assert offered in host.ann.reply(f"ok but don't use the {offered.split()[0]} counter").text.partition("Left out")[2]


def test_dropping_a_fallback_does_not_strike_out_the_whole_attack(troy):
    troy.ann.reply("Ajax attack Aeneas else Sarpedon if able\nrest stay\ncheck")
    assert "Left out" not in troy.ann.reply("Drop the attack on Sarpedon.\nok")
    assert troy.game().turn == 2


@pytest.mark.parametrize(
    "wording", ["As listed except {}", "All of the above plus {}", "Good plan on the whole. {}", "{}, rest as given"]
)
def test_agreement_in_other_words_is_taken_with_its_change(sparta, wording):
    report = sparta.ann.reply(wording.format("fire stern"))
    assert sparta.game().turn == 1
    assert report.section("Your standing orders") == ["fire stern"]


def test_a_target_is_changed_by_its_name(sparta):
    (suggested,) = sparta.ann.latest().section("Suggested orders")
    first = suggested.split()[2]
    sparta.ann.reply(f"OK, change {first} to P4")
    assert sparta.played("sparta") == [suggested.replace(first, "P4")]


@pytest.mark.parametrize("denial", ["Not {target} again.", "Don't risk S5."])
def test_a_denial_that_his_order_meets_holds_nothing_up(sparta, denial):
    (suggested,) = sparta.ann.latest().section("Suggested orders")
    sparta.ann.reply(f"{denial.format(target=suggested.split()[2])} S2 attack P4")
    assert sparta.played("sparta") == ["S2 attack P4"]


def test_a_denial_that_his_order_goes_against_is_asked_about(sparta):
    sparta.ann.reply("Don't risk S2. S2 attack P4")
    assert sparta.game().turn == 0


@pytest.mark.parametrize(
    "typed",
    [
        "First game so I'll trust you, just keep Ajax where he is",
        "Ajax back 2 instead",
    ],
)
def test_words_among_his_orders_that_may_take_the_suggestion_are_asked_about(troy, typed):
    assert 'Did you mean "ok"?' in troy.ann.reply(typed)


def test_the_suggested_standing_orders_may_be_turned_down_together(host):
    host.new("trojan-war", "g", greeks="ann@example.org", trojans="computer")
    assert any(" if " in line for line in host.ann.latest().section("Suggested orders"))
    report = host.ann.reply("ok, no standing orders for the counters though")
    assert "Game-Turn 1" in report.subject
    assert all(line.endswith(" never") for line in report.section("Your standing orders"))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Call me Geoff, not Ann. Setup is fine", "Geoff"),
        ("Change my name to Big Mike and ok on the setup", "Big Mike"),
        ("ok, and call me Cassandra in the archive", "Cassandra"),
        ("ok. Please put me down as Leonidas in the archive, since I'm rather proud of this game.", "Leonidas"),
        ("ok. Ann is a bit dull, so I'd like to be shown as Cassandra, please.", "Cassandra"),
    ],
)
def test_a_new_name_beside_agreement_is_taken_with_it(sparta, typed, name):
    sparta.ann.reply(typed)
    assert sparta.store.person_at("ann@example.org").called == name
    assert sparta.game().turn == 1


def test_a_later_order_takes_the_place_of_a_guess_at_its_preamble(sparta):
    sparta.ann.reply("Let's bring up a fresh ship. S4 to attack P6.")
    assert sparta.played("sparta") == ["S4 attack P6"]


def test_the_other_ships_need_no_order_to_hold(sparta):
    (suggested,) = sparta.ann.latest().section("Suggested orders")
    sparta.ann.reply("Go on then. No need to move the others.")
    assert sparta.game().turn == 0 or sparta.played("sparta") == [suggested]


def test_the_fix_for_a_foe_out_of_reach_moves_a_hero_who_was_to_stay(troy):
    assert 'Write "Ajax toward Hector"' in troy.ann.reply("Ajax stay\nAjax attack Hector")
    assert troy.ann.reply("Ajax toward Hector\ncheck").section("Your orders") == ["Ajax toward Hector"]


def test_only_is_not_dropped_with_the_but_before_it(troy):
    turn = troy.game().turn
    answer = troy.ann.reply("ok but only Ajax and Teucer attack")
    assert troy.game().turn == turn
    assert "in doubt" in answer


def test_a_ban_on_attacks_does_not_march_the_army_by_a_suggestion_that_he_never_took(troy):
    assert any(
        line.startswith("rest ") and "stay" not in line for line in troy.ann.latest().section("Suggested orders")
    )
    turn = troy.game().turn
    troy.ann.reply("Nobody attacks.")
    assert troy.game().turn == turn


def test_a_name_beside_ok_mends_the_attack_that_was_refused(troy, melee):
    hero, foe = melee
    assert "is not allowed" in troy.ann.reply(f"{hero} attack Pandarus")
    assert f"{hero} attack {foe}" in troy.ann.reply(f"ok {foe} then\ncheck").section("Your orders")


def test_a_name_alone_mends_the_line_in_which_it_was_not_understood(troy, melee):
    hero, foe = melee
    troy.ann.reply(f"Nestor back 1\n{hero} get the wibbly guy")
    assert troy.ann.reply(f"i meant {foe}").section("Your orders") == ["Nestor back 1", f"{hero} attack {foe}"]


def test_auto_after_words_of_agreement_is_not_lost(troy):
    troy.ann.reply("Nestor back 1")
    troy.ann.reply("ya thats good auto")
    assert troy.last_played("greeks")[1:]


def test_he_sees_what_the_computer_does_with_a_hero_whose_order_he_has_scrapped(troy):
    troy.ann.reply("Nestor back 1\nAjax back 1")
    turn = troy.game().turn
    troy.ann.reply("cancel Nestor\nauto")
    assert troy.game().turn == turn


def test_one_ship_for_another_mends_our_guess_in_one_mail(sparta):
    sparta.ann.reply("S2 atack P4")
    sparta.ann.reply("No, S1 not S2")
    assert sparta.last_played("sparta") == ["S1 attack P4"]


def test_the_words_of_our_advice_take_it(troy):
    assert "To get as near as he can" in troy.ann.reply("Sinon next to Hector")
    assert "Sinon toward Hector" in troy.ann.reply("Fine, as near as he can get").section("Your orders")


def test_saying_that_one_guess_is_right_does_not_withdraw_it(troy):
    troy.ann.reply("Sinon forwad 2\nThoas forwad 3")
    answer = troy.ann.reply("Sinon is right. Thoas stays")
    assert "Sinon forward 2" in answer.section("Your orders")


def test_a_ship_that_he_meant_is_not_sent_unasked_at_the_suggested_target(sparta):
    assert "Did you mean" in sparta.ann.reply("I meant S4") and sparta.game().turn == 0


def test_a_crowd_with_one_order_is_listed_on_a_line_that_can_be_sent_back(troy):
    (line, *_) = troy.ann.reply("infantry forward 2\ncheck").section("Your orders")
    assert line.count(",") > 10 and line.endswith("forward 2 (group)")
    assert troy.ann.reply(f"clear\n{line}\ncheck").section("Your orders")[0] == line


def test_a_group_may_be_told_to_strike_last(troy):
    troy.ann.reply("Teucer shoot if able\nMeriones shoot if able\nAjax attack\ncheck")
    assert troy.ann.reply("let the archers go last").section("Your orders")[0].startswith("Ajax")


def test_otherwise_ok_to_a_mended_draft_does_not_bring_in_the_suggestion(troy):
    troy.ann.reply("Sinon forward 2")
    answer = troy.ann.reply("Sinon forwad 1. Otherwise ok")
    assert answer.section("Your orders")[0] == "Sinon forward 1" and "Added by the computer" not in answer


def test_he_is_the_hero_whose_order_was_refused(troy):
    troy.ann.reply("Sinon hit Hector then run back. Thoas stays.")
    assert "Sinon forward 1" in troy.ann.reply("he just goes forward 1").section("Your orders")


def test_the_suggested_standing_orders_may_be_taken_afterwards(host):
    host.new("trojan-war", "g", greeks="ann@example.org", trojans="computer")
    assert "are not in force" in host.ann.reply("Nestor at the back\ncheck")
    answer = host.ann.reply("And yes to those standing orders\ncheck")
    assert any(line.startswith("stop ") for line in answer.section("Your standing orders"))


def test_an_order_for_everyone_is_not_lost_to_an_archers_share_in_it(troy):
    answer = troy.ann.reply("Pull everyone back 1 so Hector can't get at anyone. Teucer take a shot at Paris if he can")
    assert {"rest back 1", "Teucer back 1 (group)"} <= set(answer.section("Your orders"))


@pytest.mark.parametrize("mark", ["> ", ""])
def test_a_crowds_line_is_still_ours_when_his_mail_program_wraps_it(troy, mark):
    answer = troy.ann.reply("infantry forward 2\ncheck")
    wrapped = (mark + piece for line in answer.text.splitlines() for piece in textwrap.wrap(line, 60) or [""])
    message = troy.ann.draft("ok")
    message.clear_content()
    message.set_content("ok\n\nOn Monday pbem wrote:\n" + "\n".join(wrapped))
    troy.deliver(message)
    troy.tick()
    assert "Sinon forward 2 (group)" in troy.last_played("greeks")

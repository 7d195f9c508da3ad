"""What a player's changes take out or leave in force, though he has said nothing of it."""

import pytest


@pytest.fixture
def archer(host):
    """One for whom both a move and a shot are suggested, and that shot."""
    host.new("trojan-war", "g", "--set", "scenario=2", greeks="computer", trojans="ann@example.org")
    while True:
        lines = host.ann.reply("ok").section("Suggested orders")
        for shot in (line for line in lines if " shoot " in line):
            name = shot.partition(" shoot ")[0]
            if any(line.startswith((f"{name} forward", f"{name} toward")) for line in lines):
                return name, shot


@pytest.mark.parametrize(("answer", "is_kept"), [("yes", True), ("no", False)])
def test_he_is_asked_about_the_half_that_he_did_not_change(host, archer, answer, is_kept):
    name, shot = archer
    turn = host.game().turn
    assert f'Did you mean to keep "{shot}"?' in host.ann.reply(f"ok but leave {name} where he is")
    host.ann.reply(answer)
    played = host.played("trojans", turn=turn + 1)
    assert f"{name} stay" in played and (shot in played) is is_kept


def test_in_the_games_own_words_a_line_replaces_both_and_he_is_told(host, archer):
    name, shot = archer
    turn = host.game().turn
    assert f'takes the place of the suggested "{shot}" too' in host.ann.reply(f"{name} stay\nok")
    assert shot not in host.played("trojans", turn=turn + 1)


def test_one_who_withdraws_is_not_asked_about_his_attack(host, archer):
    name, shot = archer
    assert shot not in host.ann.reply(f"ok but pull {name} back 2")


def test_a_suggested_line_that_his_own_words_crowd_out_is_shown_first(host):
    host.new("trojan-war", "g", "--set", "scenario=3", greeks="ann@example.org", trojans="computer")
    while not (escorts := [line for line in host.ann.reply("ok").section("Suggested orders") if " escort " in line]):
        pass
    turn, friend = host.game().turn, escorts[0].partition(" escort ")[2].removesuffix(" home")
    answer = host.ann.reply(f"Fine, but I want {friend} to go back 1")
    assert f'The suggested "{escorts[0]}" is left out' in answer
    assert host.game().turn == turn


def test_he_is_asked_in_a_later_mail_too(host, archer):
    name, shot = archer
    host.ann.reply("ok\ncheck")
    assert f'Did you mean to keep "{shot}"?' in host.ann.reply(f"I'd like {name} to stay where he is")


def test_a_ban_on_all_attacks_asks_about_the_moves_that_went_with_them(host, archer):
    assert f'Did you mean to keep "{archer[0]}' in host.ann.reply("Looks fine but no attacks this turn")


def test_a_ban_on_an_attack_asks_about_his_only_suggested_move(troy, melee):
    lines = troy.ann.latest().section("Suggested orders")
    attackers = {line.split()[0] for line in lines if " attack " in line or " shoot " in line}
    move = next(line for line in lines if line.split()[1] in ("toward", "back") and line.split()[0] not in attackers)
    assert f'Did you mean to keep "{move}"?' in troy.ann.reply(f"Fine, but {move.split()[0]} must not attack")


def test_he_is_told_of_a_standing_order_that_may_play_what_he_calls_off(troy):
    troy.ann.reply("mist Ajax if threatened")
    answer = troy.ann.reply("mist nobody\ncheck")
    assert 'reply "forget mist"' in answer
    troy.ann.reply("forget mist")
    assert "still hold" not in troy.ann.reply("mist nobody\ncheck")

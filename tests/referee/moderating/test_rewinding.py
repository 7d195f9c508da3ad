import json

import pytest


def adjustment(host):
    state = json.loads(host.pbem("show", "g", "--state"))
    state["wounds"]["north"] += 1
    return ("adjust", "g", host.file(json.dumps(state)), "--reason", "A slip.")


def correction(host):
    return ("rerun", "g", 1, "--orders", f"north={host.file('pass')}")


def rollback(host):
    return ("rollback", "g", 1)


def suspend_turn_two(host):
    host.ann.reply("ok")
    host.bob.reply("pause\nok")
    assert host.game().suspension


@pytest.mark.parametrize("command", [adjustment, correction, rollback])
def test_dice_that_were_shown_in_a_suspended_turn_are_not_used_again(game, command):
    suspend_turn_two(game)
    shown = game.game().chains[-1].key(2)
    game.pbem(*command(game), "--yes")
    assert game.game().chains[-1].key(2) != shown


@pytest.mark.parametrize("command", [adjustment, correction, rollback])
def test_nothing_is_changed_if_the_game_moves_on_while_the_moderator_thinks(game, command, monkeypatch):
    game.play(2)
    monkeypatch.setattr("typer.confirm", lambda question: game.play(1) or True)
    assert "moved on meanwhile" in game.pbem(*command(game), code=1)
    assert game.game().turn == 3
    assert not game.store.turns.count(superseded=True)

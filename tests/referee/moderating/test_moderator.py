import json

import pytest

from pbem.store.records import DAY


def log(host):
    return " ".join(note.text for note in host.store.log.all())


def test_orders_are_entered_for_a_player_and_the_next_tick_plays_them(game):
    assert "next tick plays" in game.pbem("orders", "g", "North", game.file("# by phone\naxe rest\nauto\n"))
    assert game.game().turn == 0
    game.tick()
    (report,) = game.ann.news()
    assert game.played("north")[0] == "axe rest" and "The moderator entered orders" in report


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_order_file_reads_the_same_when_saved_on_windows(game, encoding):
    game.pbem("orders", "g", "north", game.file("# Ann’s\r\n\r\nAxe\u00a0rest \r\n\tpass\r\n".encode(encoding)))
    game.tick()
    assert game.played("north") == ["axe rest"]


def test_each_mistake_in_an_order_file_is_named_by_line_and_nothing_is_changed(game):
    said = game.pbem("orders", "g", "north", game.file("block always\n\nspaer rest\nfrobnicate\naxe rest"), code=1)
    assert 'orders.txt, line 3: "spaer rest"' in said and 'line 4: "frobnicate": That is no order' in said
    assert not game.store.drafts.all() and not game.store.places.get("g", "north").standing and not log(game)


def test_orders_out_of_turn_are_refused(game):
    assert "not the move of south" in game.pbem("orders", "g", "south", "-", typing="ok", code=1)
    game.pbem("orders", "g", "south", "-", typing="block always")


def test_extend_moves_the_deadline_and_tells_all(game):
    deadline = game.game().deadline
    game.pbem("extend", "g", "2d")
    game.tick()
    assert game.game().deadline == deadline + 2 * DAY and "extended" in game.bob.latest() and "extended" in log(game)


def test_only_the_moderator_ends_his_pause_and_a_fresh_deadline_follows(game):
    game.pbem("pause", "g", "--reason", "New server")
    game.wait(240, every=12)
    assert "ask the moderator" in game.ann.reply("resume game")
    game.pbem("resume", "g")
    game.tick()
    assert game.game().deadline == game.now + 3 * DAY and "New server" in log(game)
    assert "needs it paused or held" in game.pbem("resume", "g", code=1)


def test_force_plays_the_turn_and_counts_no_miss(game):
    game.ann.reply("axe rest")
    game.pbem("force", "g")
    assert game.played("north")[0] == "axe rest" and not game.store.places.get("g", "north").misses
    assert "forced" in log(game)


def test_a_replacement_gets_a_welcome_and_a_whole_period(game):
    game.wait(80)
    game.pbem("replace", "g", "north", "Cat <cat@example.org>")
    game.tick()
    (report,) = game.cat.mails
    assert "The fewer wounds win" in report and game.game().deadline == game.now + 3 * DAY
    assert "Cat takes over from Ann" in game.ann.latest()
    game.pbem("replace", "g", "north", "computer")
    assert game.tick().done["played"] == 1


def test_a_report_is_resent_and_both_copies_work(game):
    game.pbem("resend", "g", "north")
    game.tick()
    assert len(game.ann.news()) == 1 and not game.bob.news()
    game.ann.reply("ok", game.ann.mails[0])
    assert game.game().turn == 1


def test_ending_a_game_asks_first(game):
    game.pbem("end", "g", typing="n\n", code=1)
    game.pbem("end", "g", "--winner", "south", "--reason", "Time", typing="y\n")
    game.tick()
    assert game.status()["over"] and "in favour of the South. The reason: Time" in game.ann.latest()
    game.pbem("verify")


def test_a_games_deadlines_and_listing_can_change(game):
    game.pbem("set", "g", "--deadline", "1w", "--at", "18:00", "--zone", "athens", "--unlisted")
    game.tick()
    assert "Deadline: Mon 14 Jan 2030, 18:00 EET" in game.ann.latest()
    assert "games/g" not in (game.home.archive / "index.html").read_text()


def test_show_gives_a_turns_orders_story_and_board(host, tmp_path):
    host.new("salamis", "g", sparta="ann@example.org")
    host.play(2)
    said = host.pbem("show", "g", 1, "--board", tmp_path / "b.png")
    assert f"Orders of sparta:\n  {host.played('sparta', turn=1)[0]}" in said and "Sparta rolled" in said
    assert (tmp_path / "b.png").read_bytes().startswith(b"\x89PNG")


def test_an_adjustment_mends_the_present_and_lets_the_past_stand(game):
    game.play(2)
    state = json.loads(game.pbem("show", "g", "--state"))
    old = game.ann.latest()
    assert "nothing would change" in game.pbem("adjust", "g", game.file(json.dumps(state)), "--reason", "x", code=1)
    state["wounds"]["north"] = "many"
    assert "$.wounds" in game.pbem("adjust", "g", game.file(json.dumps(state)), "--reason", "x", code=1)
    state["wounds"]["north"] = 40
    assert '+    "north": 40' in game.pbem("adjust", "g", game.file(json.dumps(state)), "--reason", "A bug", "--yes")
    game.tick()
    assert "Wounds: North 40" in game.ann.latest() and "adjusted the position. The reason: A bug" in log(game)
    assert "earlier position" in game.ann.reply("ok", old)
    game.play(2)
    game.pbem("verify")
    assert f"adjustment after {game.store.turns.numbered('g', 2).label} is undone" in game.pbem(
        "rerun", "g", 1, "--orders", f"north={game.file('pass')}", "--dry-run"
    )


def test_an_impossible_position_is_refused(host):
    host.new("salamis", "g", sparta="ann@example.org")
    state = json.loads(host.pbem("show", "g", "--state"))
    state["position"]["greeks"]["S1"] = state["position"]["greeks"]["S2"]
    assert "impossible" in host.pbem("adjust", "g", host.file(json.dumps(state)), "--reason", "x", "--yes", code=1)

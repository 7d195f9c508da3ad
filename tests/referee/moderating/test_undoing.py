import pytest


def rolls(host):
    return [turn.play.rolls for turn in host.store.turns.all(game="g", superseded=False)]


@pytest.fixture
def played(game):
    game.play(3)
    return game


@pytest.mark.parametrize("change", [("rollback", "g", 1), ("rerun", "g", 2, "--reroll")])
def test_undo_brings_back_the_turns_with_their_dice_and_goes_on_with_new_ones(played, change):
    before, dice = played.status()["digest"], rolls(played)
    played.pbem(*change, "--yes")
    played.wait(1)
    played.play(1)
    used = list(played.game().chains)
    assert "1 turn played since" in played.pbem("undo", "g", "--yes")
    played.tick()
    assert played.status()["digest"] == before
    assert rolls(played) == dice
    assert played.game().chains[-1] not in used
    assert (
        f"The moderator took back the {'rerun of' if 'rerun' in change else 'rollback to'} Bout 2."
        in played.ann.latest()
    )
    played.play(1)
    assert "5 records reproduced" in played.pbem("verify", "g")


def test_undo_takes_back_an_adjustment_and_then_the_change_before_it(played):
    before = played.status()["digest"]
    played.pbem("rollback", "g", 2, "--yes")
    position = played.pbem("show", "g", "--state").replace('"turn": 2', '"turn": 4')
    played.pbem("adjust", "g", played.file(position), "--reason=x", "--yes")
    played.pbem("undo", "g", "--yes")
    assert played.status()["label"] == "Bout 3"
    played.pbem("undo", "g", "--yes")
    assert played.status()["digest"] == before
    assert "has no rerun" in played.pbem("undo", "g", "--yes", code=1)


def test_undo_brings_back_an_ending_and_its_result(played):
    played.bob.reply("resign g")
    result = played.store.club.results.get("g")
    played.pbem("rollback", "g", 1, "--yes")
    played.pbem("undo", "g", "--yes")
    played.tick()
    assert played.store.club.results.get("g") == result


def test_undo_takes_back_standing_orders_that_the_rerun_gave(played):
    played.pbem("rerun", "g", 1, f"--orders=north={played.file('block always; pass')}", "--yes")
    played.pbem("undo", "g", "--yes")
    assert played.store.places.get("g", "north").standing == ()


def test_after_a_rerun_each_is_told_what_he_may_know(played):
    played.pbem("rerun", "g", 3, f"--orders=north={played.file('axe rest; block always')}", "--yes")
    played.tick()
    ann, bob = played.ann.latest(), played.bob.latest()
    assert "Now: block always" in ann.section("Your orders, as corrected")
    assert "The orders that changed are those of Ann (North)." in bob
    assert any(line.startswith("Was: North's axe rolls") for line in bob.section("What changed in Bout 3"))
    assert "block always" not in bob


def test_a_deleted_game_leaves_nothing_and_its_codes_play_no_namesake(played):
    old = played.bob.latest()
    played.pbem("delete", "g", "--yes")
    played.tick()
    assert "is deleted" in played.bob.latest().subject
    assert not (played.home.archive / "games" / "g").exists()
    played.duel("g", north="bob@example.org", south="ann@example.org")
    played.bob.reply("ok", old)
    assert played.store.turns.count() == 1

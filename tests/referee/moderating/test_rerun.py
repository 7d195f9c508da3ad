import gzip
import json
import zlib

import pytest
from msgspec.structs import replace

from pbem.engine.dice import Chain, commitment, face
from pbem.kit.registry import find_ruleset
from tests.harness import Host


@pytest.fixture
def played(host):
    """Six turns, in the first of which North's axe rests. Had it struck, it would have rolled a 1."""
    host.duel("g", seed=tiring_seed())
    host.ann.reply("axe rest\nok")
    host.play(5)
    host.ann.news(), host.bob.news()
    return host


def tiring_seed():
    return next(s for s in map(str, range(99)) if face(Chain.from_text(s).key(1), "strike/north/axe", 0, 6) == 1)


def dump(host):
    return list(host.store.db.conn.iterdump())


def rolls(host, turn):
    return {roll.label: roll.face for roll in host.store.turns.numbered("g", turn).play.rolls}


def correct(host, text, *arguments, turn=1, **options):
    return host.pbem("rerun", "g", turn, "--orders", f"north={host.file(text)}", *arguments, **options)


def test_with_nothing_changed_a_rerun_reproduces_the_turn_and_says_so(played):
    before = dump(played)
    for turn in (0, 1, 6):
        assert f"Turn {turn} reproduces exactly" in played.pbem("rerun", "g", turn)
    assert dump(played) == before


def test_a_dry_run_says_what_differs_and_changes_nothing(played):
    before = dump(played)
    said = correct(played, "ok", "--dry-run")
    assert "Now: North's axe rolls 1." in said and "1 replayed and 4 lost" in said
    assert dump(played) == before and not list(played.folder.glob("backups/*.db"))


def test_it_asks_first(played):
    before = dump(played)
    assert "4 lost" in correct(played, "ok", code=1) and dump(played) == before


def test_corrected_orders_keep_the_other_dice_and_later_turns_that_hold(played):
    old, later, chains = rolls(played, 1), rolls(played, 6), played.game().chains
    correct(played, "spear strike\naxe rest", "--yes", "--reason", "Misread")
    assert rolls(played, 1) == {"strike/north/spear": old["strike/north/spear"]}
    assert (played.game().turn, rolls(played, 6), played.game().chains) == (6, later, chains)
    assert played.store.turns.count(superseded=True) == 6 and len(list(played.folder.glob("backups/*.db"))) == 1
    played.tick()
    for player in (played.ann, played.bob):
        (told,) = player.news()
        assert "ran Bout 1 again, with corrected orders and the same dice" in told and "Misread" in told
        assert any(line.startswith("Was: North's sword") for line in told.section("What changed in Bout 1"))
    assert "corrected orders and the same dice" in played.archive_text()
    played.pbem("verify")


def test_play_resumes_at_the_first_turn_that_no_longer_holds_with_fresh_dice(played):
    stale, old_key = played.ann.latest(), played.game().chains[0].key(3)
    played.wait(60)
    played.ann.news()
    correct(played, "ok", "--yes")
    played.tick()
    (told,), game = played.ann.news(), played.game()
    assert game.turn == 2 and game.chains[-1].key(3) != old_key and game.chains[-1].end.hex() in told
    assert "axe strike" in told.section("Your orders that no longer stand") and game.deadline == played.now + 3 * 86400
    assert not (played.home.archive / "games/g/turn-3.html").exists()
    assert "earlier position" in played.ann.reply("ok", stale)
    played.play(10)
    assert played.status()["over"] and played.pbem("verify")


def test_unsent_mail_of_superseded_turns_is_cancelled(played):
    played.pbem("force", "g")
    played.pbem("rollback", "g", 2, "--yes")
    played.tick()
    assert [len(player.news()) for player in (played.ann, played.bob)] == [1, 1]


def test_a_reroll_shows_no_dice_beforehand_and_starts_a_new_chain(played):
    assert "rolls" not in played.pbem("rerun", "g", 6, "--reroll", "--dry-run")
    assert "rolls" not in played.pbem("rerun", "g", 6, "--reroll", typing="n\n", code=1)
    played.pbem("rerun", "g", 6, "--reroll", "--yes")
    played.tick()
    old, new = played.game().chains
    assert commitment(new.key(6)) == new.end != commitment(old.key(6)) and new.key(6).hex() in played.ann.latest()
    played.pbem("verify")
    played.pbem("dice", played.home.archive / "games" / "g")


def test_a_finished_game_that_is_rolled_back_hides_its_secrets_again(played):
    played.play(6)
    assert played.game().chains[0].hidden_key.hex() in played.archive_text()
    finished = (first_page := played.home.archive / "games/g/turn-1.html").read_text()
    played.pbem("rollback", "g", 10, "--yes")
    played.tick()
    assert not played.status()["over"] and played.game().chains[-1].hidden_key.hex() not in played.archive_text()
    assert "axe rest" in finished and "axe rest" not in first_page.read_text()


def test_a_mistake_in_corrected_orders_is_named_by_line(played):
    assert 'line 2: "sword strke"' in correct(played, "axe rest\nsword strke", code=1)
    assert "only standing orders" in correct(played, "ok", turn=2, code=1)


def test_corrected_game_data_serves_from_that_turn_on(host):
    host.new("salamis", "g", sparta="ann@example.org")
    host.play(2)
    board = find_ruleset("salamis").spec.files[0].default.read_text()
    assert "corrected" not in host.pbem("rerun", "g", 2, "--data", f"board={host.file(board)}")
    host.pbem("rerun", "g", 2, "--data", f"board={host.file('nonsense')}", code=1)
    host.pbem("rerun", "g", 2, "--data", f"board={host.file(board + chr(10))}", "--yes")
    first, second = (host.store.turns.numbered("g", number).setup for number in (1, 2))
    assert first != second == host.game().setup and host.pbem("verify")


@pytest.fixture
def fixed_rules(duel, monkeypatch):
    """A release in which no wound is ever taken."""

    def release(version):
        monkeypatch.setattr(duel.Duel, "_wound", lambda *arguments: None)
        monkeypatch.setattr(duel.Duel, "spec", replace(duel.Duel.spec, version=version))

    return release


def test_under_new_rules_a_game_goes_on_and_verify_tells_old_from_damaged(played, fixed_rules):
    fixed_rules(2)
    played.play(2)
    assert "played under older rules" in played.pbem("verify")
    assert "Now: Wounds: North 0, South 0" in played.pbem("rerun", "g", 1, "--dry-run") + played.pbem(
        "rerun", "g", 2, "--dry-run"
    )


def test_a_crash_fails_verify_even_under_a_newer_version(played, fixed_rules, duel, monkeypatch):
    fixed_rules(2)
    monkeypatch.setattr(duel.Duel, "play", lambda *arguments: 1 / 0)
    assert "the rules crash on it" in played.pbem("verify", code=1)


def test_rules_changed_without_a_new_version_fail_verify(played, fixed_rules):
    fixed_rules(1)
    assert "without a new version" in played.pbem("verify", "g", code=1)


@pytest.mark.parametrize(
    "sql",
    [
        "update turns set state = :other where number = 3",
        "update turns set state = x'00' where number = 3",
        "update turns set play = (select play from turns where number = 5) where number = 3",
        "update turns set version = 0, state = :other where number = 3",
        "update turns set adjusted = :other where number = 3",
        "update turns set status = (select status from turns where number = 2) where number = 3",
        "delete from turns where number = 3",
    ],
)
def test_verify_fails_on_a_tampered_turn(played, sql):
    other = zlib.compress(played.store.turns.numbered("g", 1).state)
    played.store.db.execute(sql, {"other": other} if ":other" in sql else {})
    assert "turn 3 is damaged" in played.pbem("verify", code=1)


def test_a_game_moves_to_another_host_and_plays_on_with_new_dice(played, tmp_path):
    played.ann.reply("block always\naxe rest\ncheck")
    file = tmp_path / "g.pbem"
    played.pbem("export", "g", file)
    assert file.stat().st_mode & 0o077 == 0 and "7 records reproduced" in played.pbem("verify", "--file", file)
    with Host(tmp_path / "other") as other:
        other.init()
        other.pbem("import", file)
        assert "already" in other.pbem("import", file, code=1)
        other.tick()
        assert other.status()["digest"] == played.status()["digest"] and len(other.game().chains) == 2
        assert other.ann.latest().section("Your orders") == ["axe rest"]
        assert other.ann.latest().section("Your standing orders") == ["block always"]
        other.play(6)
        assert other.status()["over"] and other.pbem("verify")


def test_a_damaged_or_newer_export_is_refused(played, tmp_path):
    played.pbem("export", "g", file := tmp_path / "g.pbem")
    whole = json.loads(gzip.decompress(file.read_bytes()))
    altered = {**whole, "turns": whole["turns"][:2] + whole["turns"][3:]}
    for data, error in [
        (file.read_bytes()[:200], "no whole game file"),
        (json.dumps({**whole, "pbem_game": 2}), "newer release"),
        (json.dumps(altered), "turn 2 is damaged"),
    ]:
        assert error in played.pbem("import", played.file(data), "--name", "h", code=1)
    assert played.store.games.names() == ["g"]


def test_undoing_an_ending_is_said_first_and_told_to_the_players(played):
    played.ann.reply("resign g")
    assert 'The ending ("Ann (North) resigned. South wins.") is undone' in played.pbem("rollback", "g", 6, "--dry-run")
    assert "is undone" in correct(played, "spear strike\naxe rest", "--yes")
    played.tick()
    assert "is undone" in played.bob.latest() and len(played.game().chains) == 2


def test_the_moderators_pause_outlasts_a_rollback(played):
    played.pbem("pause", "g")
    played.pbem("rollback", "g", 4, "--yes")
    played.tick()
    assert "resume game" not in played.ann.latest() and "ask the moderator" in played.ann.reply("resume game")


def test_a_lost_standing_order_is_put_in_by_a_rerun_and_lasts(played):
    played.pbem("rerun", "g", 1, "--orders", f"south={played.file('block always')}", "--yes")
    assert played.store.turns.numbered("g", 5).play.sheets["south"].standing == ("block always",)
    assert played.store.places.get("g", "south").standing and played.pbem("verify")


def test_a_rerun_says_what_it_does_to_later_turns_and_to_drafts(played):
    played.ann.reply("axe rest")
    said = correct(played, "pass", "--dry-run")
    assert "And in Bout 6" in said and "Orders already sent for Bout 7" in said

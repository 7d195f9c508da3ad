import pytest
from msgspec.structs import replace

from pbem.engine import DataFile, Erratum, Fault, Flaw, Option, Page, Preview
from pbem.referee.games.match import Match
from pbem.referee.outgoing import reporting
from pbem.referee.play import rule_changes
from pbem.store.letter import Letter
from pbem.store.records import Phase

NO_AXES = "Nobody may strike with an axe."


@pytest.fixture
def release(duel, monkeypatch):
    """Installs other code for Duel. The host meets it as a new process would."""

    def install(host, spec=None, **members):
        monkeypatch.setattr(duel.Duel, "spec", replace(duel.Duel.spec, **spec or {}))
        for name, member in members.items():
            monkeypatch.setattr(duel.Duel, name, member)
        monkeypatch.setattr(rule_changes, "fingerprint", lambda kind: "other code")
        host.home.close()

    return install


@pytest.fixture
def ban_axes(duel, release):
    """Edition 2 has an erratum, unless it is to keep no old edition."""
    preview = duel.Duel.preview

    def install(host, errata=True):
        def stricter(self, view, orders):
            if "axe strike" in orders and (not errata or self.has_erratum("no-axes")):
                return Preview((Fault("axe strike", Flaw.ILLEGAL, "Axes are banned.", "Let him rest."),))
            return preview(self, view, orders)

        release(host, {"version": 2, "errata": (Erratum("no-axes", 2, NO_AXES),) * errata}, preview=stricter)

    return install


def edition_of_turn(host, number):
    return host.store.turns.numbered("g", number).version


def leave_draft(host, orders):
    """Ann's finished draft waits, since the game is paused."""
    host.pbem("pause", "g")
    host.tick()
    host.ann.reply(orders, host.ann.latest("your move"))


def test_a_game_keeps_its_edition_and_a_new_game_takes_the_latest(game, ban_axes):
    ban_axes(game)
    game.ann.reply("axe strike\npass")
    assert game.played("north") == ["axe strike"]
    game.duel("h")
    assert "Axes are banned" in game.ann.reply("axe strike\npass")


def test_a_dry_run_or_a_refusal_tells_the_changes_and_changes_nothing(game, ban_axes):
    ban_axes(game)
    before = game.game()
    assert NO_AXES in game.pbem("upgrade", "g", "--dry-run")
    game.pbem("upgrade", "g", typing="n\n", code=1)
    assert game.game() == before


def test_an_upgrade_is_told_and_logged_and_each_turn_replays_under_its_own_edition(game, ban_axes):
    game.ann.reply("axe strike\npass")
    ban_axes(game)
    game.pbem("upgrade", "g", "--yes")
    game.pbem("verify")
    game.tick()
    assert game.ann.latest().section("What changes in the rules") == [NO_AXES]
    assert NO_AXES in game.store.log.all(game="g")[-1].text
    game.bob.reply("sword strike\npass")
    assert [edition_of_turn(game, number) for number in (1, 2)] == [1, 2]
    assert "3 records reproduced" in game.pbem("verify")
    assert "is the latest" in game.pbem("upgrade", "g")


def test_a_draft_that_no_longer_holds_goes_back_to_its_author(game, ban_axes):
    leave_draft(game, "axe strike\npass")
    ban_axes(game)
    assert "goes back to its author" in game.pbem("upgrade", "g", "--yes")
    game.pbem("resume", "g")
    game.tick()
    assert game.game().turn == 0
    assert "Axes are banned" in game.ann.latest()


@pytest.mark.parametrize("errata", [True, False])
def test_a_finished_draft_that_holds_is_played_with_nothing_added(game, ban_axes, errata):
    leave_draft(game, "spear strike\nsword strike")
    ban_axes(game, errata)
    game.pbem("upgrade", "g", "--yes")
    game.pbem("resume", "g")
    game.tick()
    assert game.played("north") == ["spear strike", "sword strike"]


def test_with_no_old_edition_kept_the_players_are_told_and_a_broken_draft_goes_back(game, ban_axes):
    leave_draft(game, "axe strike\npass")
    ban_axes(game, errata=False)
    game.pbem("resume", "g")
    game.tick()
    assert game.game().turn == 0
    assert "follows edition 2" in game.bob.latest()


def test_a_half_played_turn_is_not_upgraded(game, ban_axes):
    game.ann.reply("sword strike\npause\npass")
    ban_axes(game)
    assert "half played" in game.pbem("upgrade", "g", "--yes", code=1)


def test_an_upgrade_outlasts_a_rollback_and_a_move_to_another_name(game, ban_axes, tmp_path):
    game.play(2)
    ban_axes(game)
    game.pbem("upgrade", "g", "--yes")
    game.pbem("rollback", "g", 1, "--yes")
    game.pbem("export", "g", tmp_path / "g.pbem")
    game.pbem("import", tmp_path / "g.pbem", "--name", "h")
    assert "is the latest" in game.pbem("upgrade", "h")
    game.pbem("verify")


def test_a_new_option_and_data_file_take_their_defaults_in_an_old_game(game, duel, release):
    def needs_them(self, setup):
        self.setup, self.weather, self.map = setup, setup.options["weather"], setup.files["map"]

    game.play(1)
    options = (*duel.Duel.spec.options, Option("weather", ("fair", "foul"), ""))
    release(game, {"options": options, "files": (DataFile("map", game.file("flat"), ""),)}, __init__=needs_them)
    game.play(1)
    assert game.store.setup(game.game().setup).files == {"map": "flat"}
    assert "3 records reproduced" in game.pbem("verify")


def test_rules_changed_without_an_edition_hold_the_game_until_the_moderator_overrules(game, release):
    release(game, _wound=lambda *arguments: None)
    assert "changed without a new edition" in game.pbem("doctor", code=1)
    game.ann.post("ok")
    game.tick()
    assert (game.game().phase, game.game().turn) == (Phase.HELD, 0)
    assert "changed without a new edition" in " ".join(game.mod.latest().text.split())
    game.pbem("resume", "g")
    game.tick()
    assert game.game().turn == 1


def test_other_code_with_the_same_rules_raises_no_alarm(game, release):
    release(game, suggest=lambda *arguments: ["sword strike"])
    game.play(1)
    assert not game.mod.news()
    assert "No game's rules have changed" in game.pbem("doctor")


def test_a_ruleset_that_brings_transcripts_is_judged_by_them(host, monkeypatch):
    host.new("salamis", "g", sparta="ann@example.org")
    monkeypatch.setattr("pbem_salamis.rules.battle.HIT", 3)
    monkeypatch.setattr(rule_changes, "fingerprint", lambda kind: "other code")
    monkeypatch.setattr(rule_changes, "_in_own_transcripts", rule_changes._in_own_transcripts.__wrapped__)
    host.post_ok()
    host.tick()
    assert host.game().phase is Phase.HELD


def test_ok_to_a_draft_that_was_shown_before_an_upgrade_plays_it(game, ban_axes, monkeypatch, duel):
    monkeypatch.setattr(duel.Duel, "suggest", lambda *arguments: ["sword rest"])
    game.play(2)
    shown = game.ann.reply("sword strike\npass\ncheck")
    ban_axes(game)
    game.pbem("upgrade", "g", "--yes")
    game.tick()
    game.ann.news()
    game.ann.reply("ok", shown)
    assert game.game().turn == 3


def test_an_upgrade_that_outdates_earlier_mails_says_so(game, ban_axes):
    game.ann.reply("axe strike\npass\ncheck")
    ban_axes(game)
    game.pbem("upgrade", "g", "--yes")
    game.tick()
    assert "Reply to this one" in game.ann.latest()


def test_an_upgrade_does_not_tell_the_last_turn_again(game, ban_axes, release):
    release(game, present=lambda *arguments: Page(story=("Swords ring.",)))
    game.play(1)
    assert "Swords ring" in game.bob.latest()
    ban_axes(game)
    game.pbem("upgrade", "g", "--yes")
    game.tick()
    assert "Swords ring" not in game.bob.latest()


def test_an_imported_game_says_which_dice_each_commitment_is_for(game, tmp_path):
    game.play(1)
    game.pbem("export", "g", tmp_path / "g.pbem")
    game.pbem("import", tmp_path / "g.pbem", "--name", "h")
    letter = Letter(subject="", title="")
    reporting.show_position(Match.read(game.home.desk(), "h"), "north", letter)
    draws = [line.partition(":")[0] for line in letter.small_print if "its hidden draws" in line]
    assert draws == ["Commitment to its hidden draws, chain 1", "Commitment to its hidden draws, chain 2"]

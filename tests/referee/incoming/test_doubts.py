"""No die falls while anything in a mail may be an unread order, and one mail puts it right."""

import pytest

ALL_STRIKE = ["axe strike", "spear strike", "sword strike"]


def with_file(player, text):
    mail = player.draft(text)
    mail.add_attachment(rb"{\rtf1 axe rest\par}", maintype="application", subtype="rtf", filename="turn.rtf")
    return mail


@pytest.mark.parametrize("word", ["ok", "auto", "pass"])
@pytest.mark.parametrize("doubtful", ["S2 wibble", "S2 atack P4", "maybe S2 attack P4?", "52 attack P4"])
def test_no_word_in_the_same_mail_overrides_a_doubt(sparta, word, doubtful):
    answer = sparta.ann.reply(f"{doubtful}\n{word}")
    assert sparta.game().turn == 0
    assert f'"{doubtful}"' in answer
    assert "1 line to mend" in answer.subject
    assert doubtful not in answer.section("Taken from your mail")


@pytest.mark.parametrize("yes", ["yes", "ok", "Yes please!", "that's right", "👍", "Yes, P4."])
@pytest.mark.parametrize("typed", ["S2 atack P4", "52 attack P4"])
def test_yes_plays_the_guess(sparta, typed, yes):
    assert 'Did you mean "S2 attack P4"?' in sparta.ann.reply(typed)
    sparta.ann.reply(yes)
    assert sparta.played("sparta", turn=1) == ["S2 attack P4"]


def test_a_plug_in_that_only_uses_the_kits_names_gets_guesses_too(game):
    game.ann.reply("spaer rest\nok")
    game.ann.reply("yes")
    assert game.played("north") == ["spear rest", "axe strike", "sword strike"]


def test_no_withdraws_the_guess_and_plays_nothing(sparta):
    sparta.ann.reply("S2 atack P4")
    assert "My guess was wrong" in sparta.ann.reply("no")
    assert sparta.game().turn == 0


def test_ignore_goes_on_without_the_guess(game):
    game.ann.reply("spaer rest\nok")
    game.ann.reply("ignore")
    assert game.played("north") == ALL_STRIKE


def test_an_ok_to_the_report_does_not_settle_a_doubt_that_he_may_not_have_seen(sparta):
    report = sparta.ann.latest()
    sparta.ann.reply("S2 wibble")
    assert "wibble" in sparta.ann.reply("ok", report)
    assert sparta.game().turn == 0


def test_a_guess_is_not_played_at_the_deadline(game):
    game.ann.reply("spaer rest")
    game.wait(5 * 24, every=12)
    assert game.played("north", turn=1) == ALL_STRIKE


def test_yes_to_a_guess_at_a_standing_order_does_not_play_the_turn(sparta):
    assert 'Did you mean "fire stern"?' in sparta.ann.reply("fire sterm")
    sparta.ann.reply("yes")
    assert [line.text for line in sparta.store.places.get("g", "sparta").standing] == ["fire stern"]
    assert sparta.game().turn == 0


def test_yes_to_a_slip_in_a_word_does_that_word(game):
    assert 'Did you mean "auto"?' in game.ann.reply("axe rest\natuo")
    game.ann.reply("yes")
    assert game.played("north") == ["axe rest", "spear strike", "sword strike"]


@pytest.mark.parametrize(("reply", "played"), [("ok", "axe strike"), ("axe rest", "axe rest")])
def test_a_file_that_was_not_read_stops_the_turn_for_one_mail(game, reply, played):
    game.deliver(with_file(game.ann, "ok"))
    game.tick()
    assert "turn.rtf" in game.ann.latest()
    assert game.game().turn == 0
    game.ann.reply(reply)
    assert played in game.played("north")


def test_a_doubt_takes_back_orders_that_were_in(host):
    host.new("salamis", "g", sparta="ann@example.org", corinth="bob@example.org")
    host.ann.reply("ok")
    host.deliver(with_file(host.ann, "See the file."))
    host.bob.post("ok")
    host.tick()
    assert host.status()["waiting_for"] == ["sparta"]


@pytest.mark.parametrize("afterthought", ["S2 attack P4", "PS send S2 against P4"])
def test_an_order_below_the_signature_is_asked_about(sparta, afterthought):
    assert 'Did you mean "S2 attack P4"?' in sparta.ann.reply(f"ok\n-- \nAnn\n{afterthought}")
    sparta.ann.reply("yes")
    assert sparta.played("sparta", turn=1) == ["S2 attack P4"]


@pytest.mark.parametrize(
    "chat", ["Shame about P12 last time!", "Poor S3, that was close.", "-- \nAnn Lee\nFlat C2, 14 Mill Road"]
)
def test_harmless_chat_stops_nothing(sparta, chat):
    sparta.ann.reply(f"ok\n{chat}")
    assert sparta.game().turn > 0


def test_agreement_with_a_change_that_cannot_be_read_stops_the_turn(game):
    assert "something changed" in game.ann.reply("Sounds good, but be a little more careful")
    assert game.game().turn == 0


def test_confirm_always_shows_each_draft_first(game):
    game.ann.reply("confirm always")
    answer = game.ann.reply("axe rest\nauto")
    assert answer.section("Your orders") == ["axe rest"]
    assert answer.section("Added by the computer") == ["spear strike", "sword strike"]
    assert game.game().turn == 0
    game.ann.reply("ok")
    assert game.played("north") == ["axe rest", "spear strike", "sword strike"]


def test_confirm_always_lets_a_suggestion_that_he_has_seen_be_played(game):
    game.ann.reply("confirm always\nok")
    assert game.game().turn == 1

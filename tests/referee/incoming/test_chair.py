"""Moderating by mail."""

import pytest

from pbem.store.records import DAY


@pytest.fixture
def asked(game):
    """Ann has written to the moderator."""
    game.ann.reply("tell moderator I need more time.")
    return game


def phase(host):
    return host.status()["phase"]


def test_a_message_reaches_him_with_the_game_and_turn(asked):
    mail = asked.mod.latest()
    assert "Ann (ann@example.org) writes: I need more time." in mail
    assert "The game is g, in which Ann plays North. It is at turn 1 (Bout 1)." in mail


def test_his_reply_acts_and_answers_the_player_alone(asked):
    deadline = asked.game().deadline
    asked.mod.reply("Of course. Get well soon.\nextend 2d")
    assert asked.game().deadline == deadline + 2 * DAY
    answer = asked.ann.latest("From the moderator")
    assert "The moderator writes: Of course. Get well soon.\n" in answer
    assert b"mod@" not in answer.raw
    assert not any("Get well" in mail for mail in asked.bob.mails)


def test_he_can_pause_resume_replace_and_force(asked):
    asked.mod.reply("pause g because of exams")
    assert phase(asked) == "paused"
    asked.mod.reply("resume")
    asked.mod.reply("replace south with Cat Private <cat@example.org>")
    assert "cat takes over from Bob" in asked.ann.latest()
    asked.mod.post("force g")
    asked.tick()
    assert asked.game().turn == 1


def test_force_in_reply_to_an_old_mail_does_not_force_a_later_turn(asked):
    asked.play(1)
    assert "has moved on" in asked.mod.reply("force")
    assert asked.game().turn == 1


def test_he_starts_a_game_for_others(host):
    host.mod.write("help")
    host.mod.reply("new duel h north=ann@example.org south=bob@example.org")
    assert host.status("h")["players"] == {"north": "ann@example.org", "south": "bob@example.org"}
    assert "Your move" in host.ann.latest()


@pytest.mark.parametrize("command", ["pause g", "new duel h north=cat@example.org south=dan@example.org"])
def test_a_forged_mail_does_not_act_even_after_his_yes(asked, command):
    asked.mod.write(command)
    asked.mod.reply("yes")
    assert [(game.name, game.phase) for game in asked.store.games.all()] == [("g", "running")]


def test_typed_again_in_his_reply_it_acts(asked):
    assert "type it again" in asked.mod.write("pause g")
    asked.mod.reply("pause g")
    assert phase(asked) == "paused"


def test_a_player_cannot_moderate(asked):
    asked.bob.reply("pause g")
    assert phase(asked) == "running"


def test_his_address_with_a_players_code_does_not_act(asked):
    asked.bob.post("pause g", From="mod@example.org")
    asked.tick()
    asked.bob.reply("yes")
    assert phase(asked) == "running"


def test_a_player_cannot_make_the_moderators_address_his_own(game):
    game.bob.reply("status", From="mod@example.org")
    game.bob.reply("yes always", From="mod@example.org")
    assert game.store.person_at("mod@example.org") is None


def test_his_code_from_another_address_does_not_act_even_from_an_alias(asked):
    asked.mod.reply("pause g\nstatus", From="other@example.org")
    asked.mod.reply("yes always")
    assert asked.store.person_at("other@example.org").address == "mod@example.org"
    asked.mod.reply("pause g", From="other@example.org")
    assert phase(asked) == "running"


def test_a_code_that_he_copied_to_others_is_dead(asked):
    mail = asked.mod.latest()
    asked.mod.reply("status", mail, Cc="bob@example.org")
    asked.mod.reply("pause g", mail)
    assert phase(asked) == "running"


def test_in_his_own_game_a_bare_word_is_an_order(host):
    host.duel("g", north="mod@example.org")
    host.mod.reply("pause\ncheck")
    assert phase(host) == "running"
    host.mod.post("pause g")
    host.tick()
    assert phase(host) == "paused"


def test_he_may_give_time_in_his_own_words_and_is_told_when_he_has_not(asked):
    deadline, message = asked.game().deadline, asked.mod.latest()
    assert "The game is as it was" in asked.mod.reply("Give me two days", message)
    asked.mod.reply("OK, give her three more days", message)
    assert asked.game().deadline == deadline + 3 * DAY


def test_he_replaces_one_player_with_another_by_their_names(asked):
    asked.pbem("members", "add", "Cat Roe <cat@example.org>")
    asked.mod.reply("Replace Bob with Cat")
    assert asked.status()["players"]["south"] == "cat@example.org"


def test_a_game_started_by_names_is_not_sent_to_the_player_as_his_answer(asked):
    asked.pbem("members", "add", "cat@example.org", "dan@example.org")
    assert "Its players are cat (North) and dan (South)" in asked.mod.reply("Start a game of duel between Cat and Dan")


def test_he_is_answered_beyond_a_players_daily_limit(asked):
    asked.configure(answers_per_day=1)
    asked.mod.reply("pause g")
    assert "g is resumed" in asked.mod.reply("resume g")


def test_he_can_list_everyones_games(asked):
    assert "g: Ann (North) and Bob (South). Waiting for North." in asked.mod.reply("games")


def answer_with_photo(player, text, photo_id=None, **headers):
    message = player.draft(text, **headers)
    message.add_attachment(b"photo", "image", "jpeg", filename="IMG_1.jpg", cid=photo_id)
    player.host.deliver(message)
    player.host.tick()
    return player.latest()


@pytest.mark.parametrize("text", ["say Look!", "tell Bob Look!", "tell moderator Look!"])
def test_whoever_sends_a_photo_with_a_message_is_told_that_it_stays_behind(game, text):
    assert "I pass on only words" in answer_with_photo(game.ann, text)


def test_so_is_the_moderator_and_the_writer_of_a_held_mail(asked):
    assert "I pass on only words" in answer_with_photo(asked.mod, "See the rulebook.")
    held = answer_with_photo(asked.bob, "tell moderator Look!", Subject="hello", In_Reply_To="", References="")
    assert "held" in held.subject
    assert "I pass on only words" in held


def test_a_picture_beside_orders_or_quoted_from_us_gets_no_word(game):
    game.new("salamis", "s", sparta="bob@example.org")
    ours = next(part["Content-ID"] for part in game.bob.latest().message.walk() if part["Content-ID"])
    assert "only words" not in answer_with_photo(game.bob, "say Hello.", ours)
    assert "only words" not in answer_with_photo(game.ann, "check")

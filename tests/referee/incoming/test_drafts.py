import pytest

from pbem.engine import Line
from pbem.referee.games.merging import merged
from pbem.referee.incoming.words import statements

ALL_STRIKE = ["axe strike", "spear strike", "sword strike"]


def test_the_welcome_says_what_the_game_is_and_offers_a_turn(host):
    host.duel("g")
    (welcome,), (other,) = host.ann.mails, host.bob.mails
    assert "The fewer wounds win" in welcome and "reply to this mail" in welcome
    assert welcome.section("Suggested orders") == ALL_STRIKE
    assert "Deadline: Thu 10 Jan 2030, 12:00 UTC" in welcome
    assert "Waiting for Ann (North)" in other and "Deadline" not in other


@pytest.mark.parametrize(
    "word",
    [
        "ok",
        "OK.",
        "Yes",
        "okay, thanks!",
        '"ok"',
        "auto",
        "ok 👍",
        "Yep :)",
        "OK, go ahead",
        "Ok - Ann",
        "Hi all\nok\nAnn",
    ],
)
def test_one_word_is_a_whole_turn_and_the_report_is_its_only_answer(game, word):
    report = game.ann.reply(word)
    assert game.played("north") == ALL_STRIKE
    assert "North's axe rolls" in report and report.message["In-Reply-To"]
    assert "your move" in game.bob.news()[0].subject


def test_typed_orders_amend_the_suggestion(game):
    game.ann.reply("SWORD rest\nok")
    assert game.played("north") == ["sword rest", "axe strike", "spear strike"]


def test_pass_leaves_the_rest_idle(game):
    game.ann.reply("axe strike; pass # the others are asleep")
    assert game.played("north") == ["axe strike"]


def test_a_draft_that_leaves_most_of_the_side_idle_is_asked_about_first(game):
    answer = game.ann.reply("axe strike")
    assert "Most of your fighters have no order" in answer and game.game().turn == 0
    game.ann.reply("ok")
    assert game.played("north") == ["axe strike"]


def test_all_errors_come_at_once_and_only_the_corrections_are_resent(game):
    answer = game.ann.reply("Hello!\naxe strike\nspaer strike\nsword strke\nBob will pay!")
    assert "2 lines to mend" in answer.subject and 'Did you mean "spear strike"?' in answer
    assert answer.section("Ignored, as talk") == ["Hello!", "Bob will pay!"]
    assert "1 line needs mending" in game.ann.reply("spear rest")
    assert game.game().turn == 0
    game.ann.reply("sword strike")
    assert game.played("north") == ["axe strike", "spear rest", "sword strike"]


def test_an_ok_sent_before_he_hears_of_his_error_does_not_drop_it(game):
    game.ann.post("axe rset")
    game.ann.post("ok")
    game.tick()
    assert game.game().turn == 0 and len(game.ann.news()) == 2
    game.ann.reply("axe rest")
    assert game.played("north") == ["axe rest", "spear strike", "sword strike"]


def test_an_illegal_order_holds_the_turn_until_it_is_mended(host):
    host.duel("g", "--set", "turns=400", south="computer")
    while not (tired := [line.split()[0] for line in host.ann.latest().section("Suggested orders") if "rest" in line]):
        host.ann.reply("ok")
    turn = host.game().turn
    answer = host.ann.reply(f"{tired[0]} strike\nauto")
    assert f'"{tired[0]} strike" is not allowed' in answer and "Let him rest." in answer and host.game().turn == turn
    host.ann.reply(f"{tired[0]} rest")
    assert host.game().turn == turn + 2


def test_mails_merge_in_order_of_arrival(game):
    game.ann.post("axe strike\nspear strike")
    game.ann.post("axe rest")
    game.tick()
    assert game.played("north") == ["axe rest", "spear strike"]


def test_check_shows_the_odds_and_plays_nothing(game):
    answer = game.ann.reply("axe strike\nspear rest\ncheck")
    assert answer.section("Routes and odds") == ["axe strike: wounds half the time"]
    assert game.game().turn == 0 and "rolls" not in answer
    game.ann.reply("ok")
    assert game.played("north") == ["axe strike", "spear rest"]


def test_a_slip_in_check_does_not_let_the_turn_play(game):
    assert 'I took "chek" for "check".' in game.ann.reply("axe strike\nspear rest\nchek")
    assert game.game().turn == 0


def test_clear_empties_the_draft(game):
    game.ann.reply("axe rest\nspear rest\ncheck")
    assert game.ann.reply("clear").section("Suggested orders") == ALL_STRIKE
    game.ann.reply("ok")
    assert game.played("north") == ALL_STRIKE


def test_an_empty_mail_loses_nothing(game):
    game.ann.reply("axe rest\ncheck")
    answer = game.ann.reply("")
    assert "nothing has changed" in answer and answer.section("Your orders") == ["axe rest"]


@pytest.mark.parametrize("line", ["say hello", "block always", "status", "help", "rules", "Good game!"])
def test_talk_commands_and_standing_orders_never_end_a_turn(game, line):
    game.ann.reply(line)
    assert game.game().turn == 0


def test_a_corrected_standing_order_releases_the_turn(game):
    game.ann.reply("ok\naxe block always")
    assert game.ann.reply("block always").section("Corrected or withdrawn") == ["axe block always"]
    assert game.game().turn == 1


@pytest.mark.parametrize("other", ["block always", "axe rest"])
def test_an_unrelated_line_does_not_drop_a_faulty_one(game, other):
    game.ann.reply("axe strike\nspear strike\nsword strke")
    assert "sword strke" in game.ann.reply(other) and game.game().turn == 0


@pytest.mark.parametrize(
    ("line", "turn"),
    [
        ("ok, check", 0),
        ("ok\ncheck?", 0),
        ("ok\nCheck this please", 0),
        ("OK let me think", 0),
        ("ok, spaer rest", 0),
        ("ok but axe rest", 1),
    ],
)
def test_ok_may_share_its_line_with_an_order_but_not_with_talk(game, line, turn):
    game.ann.reply(line)
    assert game.game().turn == turn


def test_talk_that_begins_like_a_command_is_talk(game):
    report = game.ann.reply("ok\nWatch out!\nForget it.\nTell me when\nNew year, and I will win\nChuck")
    assert len(report.section("Ignored, as talk")) == 5 and game.game().turn == 1


def test_orders_out_of_turn_are_returned_but_standing_orders_are_kept(game):
    answer = game.bob.reply("axe rest\nblock always")
    assert answer.section("Not played") == ["axe rest"] and answer.section("Taken from your mail") == ["block always"]
    game.ann.reply("ok")
    assert game.bob.latest().section("Your standing orders") == ["block always"]
    assert "block always" not in game.ann.latest().text + (game.home.archive / "games/g/turn-1.html").read_text()
    assert "Forgotten: block always" in game.bob.reply("forget block")


def test_a_reply_to_an_old_position_is_never_played_on_the_new_one(game):
    old = game.ann.latest()
    game.play(2)
    answer = game.ann.reply("axe rest\nok\nblock never", old)
    assert game.game().turn == 2 and not game.store.drafts.all()
    assert answer.section("Not played") == ["axe rest", "ok"] and answer.section("Your standing orders") == [
        "block never"
    ]
    game.ann.reply("ok")
    assert game.game().turn == 3


def test_ok_to_a_message_plays_nothing(game):
    game.bob.reply("say Shall we play faster?")
    assert "offered no orders" in game.ann.reply("ok") and game.game().turn == 0


def test_a_player_may_have_the_name_of_a_unit(host):
    host.duel("g", north="Sword <ann@example.org>")
    host.ann.reply("ok\nSword")
    assert host.game().turn == 1


def test_a_suggestion_edited_inside_the_quote_is_played_as_edited(game):
    game.deliver(bytes(game.ann.draft("axe rest")).replace(b"> spear strike", b"> spear rest"))
    game.tick()
    assert game.played("north") == ["axe rest", "spear rest", "sword strike"]


def test_when_the_computer_moves_first_one_mail_opens_the_game(host):
    host.duel("g", north="computer")
    (mail,) = host.bob.mails
    assert "The fewer wounds win" in mail and "North's axe rolls" in mail and "Dice key (The start)" in mail


def test_turns_that_need_nobody_run_on_up_to_a_cap(host):
    host.configure(turns_per_tick=5)
    host.duel("g", north="computer", south="computer")
    assert [host.game().turn, host.tick().done["played"], host.tick().done["played"]] == [5, 5, 2]
    assert host.status()["over"]


@pytest.mark.parametrize(
    ("old", "new", "result"),
    [("a b c", "B", "a B c"), ("a b c", "C A", "C b A"), ("a b", "X A B", "X A B"), ("a", "X X", "a X")],
)
def test_a_new_line_takes_the_place_of_the_old_and_new_lines_keep_their_order(old, new, result):
    old, new = ([Line(text, text.lower()) for text in lines.split()] for lines in (old, new))
    assert " ".join(line.text for line in merged(old, new)) == result


def test_lines_split_at_semicolons_except_in_a_message():
    lines = ["- a; b # c; d", "# e", "f;; say g; h #1", "2) i#j"]
    assert list(statements(lines)) == ["a", "b", "f", "say g; h #1", "i#j"]


def test_a_suggestion_that_is_illegal_is_dropped_and_does_not_hold_the_game(host, duel, monkeypatch):
    monkeypatch.setattr(duel.Duel, "suggest", lambda *arguments: ALL_STRIKE)
    host.duel("g", north="computer", south="computer")
    assert host.status()["over"] and min(len(host.played("north", turn=turn)) for turn in range(1, 12, 2)) < 3


def test_a_correction_takes_the_place_of_the_line_that_it_corrects(game):
    game.ann.reply("axe strke\nspear rest\nsword rest")
    game.ann.reply("axe stirke")
    game.ann.reply("axe strike")
    assert game.played("north") == ["axe strike", "spear rest", "sword rest"]


def test_an_ok_that_is_only_checked_does_not_agree_to_an_idle_side(game):
    game.ann.reply("axe rest\ncheck")
    game.ann.reply("ok\ncheck")
    assert "Most of your fighters" in game.ann.reply("axe strike")


def test_a_name_never_hides_a_command(host):
    host.duel("g", north="auto@example.org")
    host.player("auto@example.org").reply("auto")
    assert host.game().turn == 1

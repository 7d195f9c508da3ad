import re
from pathlib import Path

import pytest

from pbem.referee.incoming.commands import TABLES, guide
from pbem.referee.incoming.words import TURN_WORDS
from tests.harness import fresh_mail

ROWS = [row for table in (TURN_WORDS, *TABLES) for row in table.rows if row.usage]


def found(host, line):
    host.ann.post(line)
    host.tick()


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row.usage)
def test_each_usage_in_the_help_is_understood_as_that_command(row):
    assert [
        found[0] for table in (TURN_WORDS, *TABLES) if (found := table.find(row.usage.replace("ADDRESS", "a@b.org")))
    ] == [row]


def test_the_manual_lists_every_command():
    manual = (Path(__file__).parents[3] / "docs" / "playing.md").read_text()
    listed = set(re.findall(r"^\| `([^`]+)`", manual, re.MULTILINE))
    assert {item.text for part in guide() for item in part.items} <= listed


def test_help_rules_status_and_earlier_reports(game):
    game.play(2)
    assert "FIGHTER strike|rest" in (help := game.ann.reply("Help!")) and "away until" in help
    assert "one to three in secret" in game.ann.reply("rules")
    assert "South's axe rolls" in game.ann.reply("status")
    earlier = game.ann.reply("report 1")
    assert "North's axe rolls" in earlier and "South's axe" not in earlier
    assert "earlier position" in game.ann.reply("axe rest\nauto", earlier) and game.game().turn == 2
    assert "has no turn 9" in game.ann.reply("report 9")


def test_an_earlier_report_is_asked_for_by_the_name_of_its_turn(host):
    host.new("salamis", "g", sparta="ann@example.org")
    host.play(2)
    assert "Round 1\n====" in host.ann.reply("report round 1")
    assert 'For the latest, reply "report Round 2"' in host.ann.reply("report round 9")


def test_a_resignation_names_the_winner(game):
    assert "Ann (North) resigned. South wins." in game.ann.reply("resign g")


def test_the_report_of_a_resignation_does_not_tell_the_last_turn_again(game):
    game.play(1)
    assert "North's axe rolls" in game.bob.latest()
    game.ann.reply("resign g")
    assert "North's axe rolls" not in game.bob.latest()


def test_say_reaches_all_and_tell_only_one(host):
    host.new("salamis", "g", athens1="Ann <ann@example.org>", corinth="Bob <bob@example.org>", sparta="cat@example.org")
    host.ann.reply("say Hello all\ntell bob Stay close\ntell Sparta: go right")
    assert (
        "Hello all" in host.bob.latest() and "Stay close" in host.bob.latest() and "go right" not in host.bob.latest()
    )
    assert "Hello all" in host.archive_text() and "Stay close" not in host.archive_text()
    assert "Name one seat: corinth or sparta" in host.ann.reply("tell Zed boo")


def test_talk_rides_with_the_report_when_the_turn_plays(game):
    game.ann.reply("ok\nsay Your move, friend")
    (report,) = game.bob.news()
    assert "Your move, friend" in report and "your move" in report.subject


def test_games_lists_who_is_awaited_in_his_own_zone(game):
    game.duel("h", north="cat@example.org", south="ann@example.org")
    answer = game.ann.reply("zone tokyo\ngames")
    assert "g (Duel, North): Bout 1. Waiting for you until Thu 10 Jan 2030, 21:00 JST." in answer
    assert "h (Duel, South): Bout 1. Waiting for cat (North) until Thu 10 Jan 2030, 21:00 JST." in answer
    assert "I know no time zone" in game.ann.reply("zone Atlantis")


def test_a_pause_needs_everyone_and_anyone_ends_it(game):
    game.ann.reply("pause game")
    assert game.game().phase == "running" and 'reply "pause game"' in game.bob.latest()
    game.bob.reply("pause game")
    game.wait(240, every=12)
    game.ann.reply("axe rest\nauto")
    assert (game.game().phase, game.game().turn) == ("paused", 0)
    game.bob.reply("resume game")
    assert game.played("north")[0] == "axe rest"


def test_a_draw_is_offered_and_accepted(game):
    game.ann.reply("ok\ndraw")
    assert "The players agreed on a draw" in game.bob.reply("draw") and game.status()["over"]


def test_playing_on_declines_a_draw(game):
    game.bob.reply("draw")
    game.ann.reply("ok", game.ann.latest("your move"))
    game.ann.reply("draw")
    assert not game.status()["over"]


def test_resigning_asks_once_and_gives_the_other_side_the_game(game):
    assert '"resign g"' in game.ann.reply("resign") and not game.status()["over"]
    game.ann.reply("resign g")
    assert game.status()["winner"] == "south" and "Ann (North) resigned" in game.bob.latest()
    assert "not in play" in game.ann.reply("auto")


def test_among_allies_the_computer_takes_a_resigned_seat(host):
    host.new("salamis", "g", corinth="bob@example.org", sparta="ann@example.org")
    host.ann.reply("resign g")
    host.play(1)
    assert host.played("sparta") and not host.ann.news()


def test_a_new_address_must_be_confirmed_from_there_and_learns_nothing_before(game):
    home = game.player("ann@home.example")
    game.ann.reply("address Ann@home.example")
    (asked,) = home.news()
    assert "Duel" not in asked and game.store.person_at(home.address) is None
    home.reply("yes\nstatus")
    assert "now goes to ann@home.example" in game.ann.news()[0] and game.store.person_at(game.ann.address) is None
    home.reply("ok", game.ann.mails[0])
    assert game.game().turn == 1 and not game.ann.news()


def test_an_alias_writes_for_him_and_another_players_address_is_refused(game):
    work = game.player("ann@work.example")
    assert "in use" in game.ann.reply("alias bob@example.org\nalias ann@work.example")
    work.post("yes")
    work.post("ok", game.ann.mails[0])
    game.tick()
    assert game.game().turn == 1 and len(work.mails) == 1


def test_stop_all_mail_is_obeyed_until_he_writes_again(game):
    assert "last mail" in game.bob.reply("stop all mail")
    game.play(4)
    assert game.game().turn == 4 and not game.bob.news()
    assert "Welcome back" in game.bob.reply("hello")
    game.play(1)
    assert game.status()["waiting_for"] == ["south"]


def test_a_game_is_started_by_mail_and_begins_when_all_accept(game):
    found(game, "new duel rematch south=cat@example.org turns=400 deadline=1d")
    (invitation,) = game.cat.news()
    assert "invites you to play Duel by mail, as South" in invitation and game.status("rematch")["waiting_for"] == [
        "south"
    ]
    assert "still open" in game.cat.reply("Who is this?")
    assert "The fewer wounds win" in game.cat.reply("ok")
    game.play(2, "rematch")
    assert "Deadline: Tue 8 Jan" in game.ann.latest()


def test_alone_he_plays_the_computer_at_once(game):
    game.ann.post("new salamis")
    game.tick()
    assert "[salamis-1] Round 1: your move" in game.ann.latest().subject


def test_an_invitation_is_sent_once_and_nothing_follows(game):
    found(game, "new duel one cat@example.org")
    assert "can't invite cat@example.org" in game.ann.reply("new duel two cat@example.org", game.ann.mails[0])
    game.ann.reply("say Are you there?\nbegin", game.ann.latest("[one]"))
    game.wait(300, every=12)
    assert len(game.cat.mails) == 1 and game.store.games.names() == ["g", "one"]


def test_after_a_decline_the_inviter_asks_another_or_begins(game):
    found(game, "new duel one cat@example.org")
    game.cat.reply("decline")
    game.ann.reply("invite dan@example.org", game.ann.latest("[one]"))
    assert "your move" in game.ann.reply("begin").subject
    assert "no longer open" in game.dan.reply("accept")


def test_a_game_that_everyone_leaves_is_gone(game):
    found(game, "new duel one bob@example.org")
    game.bob.reply("decline")
    game.ann.reply("decline", game.ann.latest("[one]"))
    assert game.store.games.names() == ["g"]


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("new chess", 'no ruleset "chess"'),
        ("new duel g", "already"),
        ("new duel turns=7", "Use 12, 4 or 400"),
        ("new duel a@b.org c@d.org", "too few seats"),
        ("new duel deadline=soon", "no length of time"),
        ("new duel south=nobody", "no mail address"),
        ("new duel ../x", "can't be called"),
    ],
)
def test_a_bad_new_game_says_why_and_starts_nothing(game, line, error):
    assert error in game.ann.reply(line) and game.store.games.names() == ["g"]


def test_the_host_decides_who_may_start_games(game):
    game.configure(may_start="moderator")
    assert "may not start games" in game.ann.reply("new duel")
    game.mod.write("new duel by-mod")
    game.mod.reply("yes")
    game.configure(may_start="anyone")
    game.dan.write("new duel by-dan")
    game.dan.reply("yes")
    assert game.store.games.names() == ["by-dan", "by-mod", "g"]


def test_a_seat_is_handed_over_only_when_the_other_accepts(game):
    old = game.ann.reply("block always\nhandover cat@example.org")
    assert game.store.places.get("g", "north").person == game.store.person_at(game.ann.address).id
    report = game.cat.reply("accept")
    assert "your move" in report.subject and report.section("Your standing orders") == ["block always"]
    refused = game.ann.reply("pass\nstatus", old)
    assert "no seat" in refused and "shields" not in refused and game.game().turn == 0
    game.cat.reply("ok")
    assert game.game().turn == 1


def test_an_observer_gets_reports_without_secrets(game):
    game.ann.reply("invite cat@example.org")
    assert "Observer" in game.cat.reply("accept")
    game.play(1)
    (report,) = game.cat.news()
    assert "axe rolls" in report and "shields" not in report
    game.cat.reply("unwatch")
    game.play(1)
    assert not game.cat.news()


def test_only_a_listed_game_can_be_watched_unasked(game):
    game.duel("open", north="cat@example.org", south="dan@example.org")
    game.duel("shut", "--unlisted", north="cat@example.org", south="dan@example.org")
    game.ann.post("watch open\nwatch shut")
    game.deliver(fresh_mail("eve@example.net", "watch open"))
    game.tick()
    assert [watcher.game for watcher in game.store.watchers.all()] == ["open"]


def test_an_invitation_is_answered_once_and_never_by_a_forger(game):
    found(game, "new duel one cat@example.org")
    invitation = game.cat.latest()
    assert "held" in game.cat.write("no").subject
    game.cat.reply("accept", invitation)
    assert "Your shields" in game.cat.reply("no\nstatus", invitation)
    assert "declined" not in game.ann.latest() and game.game("one").phase == "running"


def test_orders_and_stop_all_mail_together_get_their_answer(game):
    assert "last mail" in (answer := game.ann.reply("ok\nstop all mail")) and "Deadline" not in answer


def test_an_offer_lapses_when_the_other_side_misses_its_turn(game):
    game.bob.reply("draw")
    game.wait(84, every=12)
    game.ann.reply("draw")
    assert not game.status()["over"]


def test_the_founder_of_a_game_gets_a_mail_with_which_to_steer_it(game):
    game.ann.post("New Trojan War one with Cat <cat@example.org> listed=false")
    game.tick()
    assert "your move" in game.ann.reply("begin", game.ann.latest("[one]")).subject and not game.game("one").listed


@pytest.mark.parametrize(("line", "over"), [("resign", True), ("alias ann@work.example", False)])
def test_a_yes_to_another_question_does_not_play_the_turn(game, line, over):
    game.ann.reply(line)
    game.ann.reply("yes")
    assert (game.game().turn, game.status()["over"]) == (0, over)


def test_an_order_in_the_mail_that_accepts_a_draw_does_no_harm(game):
    game.bob.reply("draw")
    assert "The game is over" in game.ann.reply("axe strike\ndraw")

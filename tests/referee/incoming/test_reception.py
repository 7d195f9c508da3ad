import pytest

from pbem.store.records import Handling
from tests.harness import JUDGE, fresh_mail

NO_CODE = {"In_Reply_To": None, "References": None, "Subject": "my move"}


def untouched(host):
    return host.game().turn == 0 and not host.store.drafts.all()


def test_each_mail_has_its_own_code_in_subject_and_message_id(game):
    game.play(3)
    mails = game.ann.mails + game.bob.mails
    assert len({mail.code for mail in mails}) == len(mails) == 8
    assert all(mail.code in mail.message["Message-ID"] and mail.code not in mail.text for mail in mails)


@pytest.mark.parametrize("lost", [{"In_Reply_To": None, "References": None}, {"Subject": "something else"}])
def test_either_place_of_the_code_is_enough(game, lost):
    game.ann.reply("ok", **lost)
    assert game.game().turn == 1


def test_orders_with_no_code_are_held_until_the_registered_address_confirms(game):
    asked = game.ann.write("axe rest\nauto")
    assert asked.section("Held lines") == ["axe rest", "auto"] and untouched(game)
    assert "HELD: mail 1 from ann@example.org" in game.pbem("status")
    game.ann.reply("yes")
    assert game.played("north")[0] == "axe rest" and not game.store.inbox.count(state=Handling.UNCONFIRMED)


def test_a_forged_mail_changes_nothing_when_he_says_no(game):
    asked = game.ann.write("pass\nresign g\naddress thief@example.net")
    game.ann.reply("no")
    game.ann.reply("yes", asked)
    assert untouched(game) and game.game().phase == "running" and not game.player("thief@example.net").mails


def test_held_orders_confirmed_too_late_are_not_played_on_a_later_position(game):
    report = game.ann.latest()
    asked = game.ann.write("pass")
    game.ann.reply("ok", report)
    game.play(1)
    assert "earlier position" in game.ann.reply("yes", asked) and game.game().turn == 2


def test_a_good_code_from_another_address_asks_the_registered_one(game):
    work = game.player("ann@work.example")
    work.post("ok\nstatus", game.ann.latest())
    game.tick()
    (asked,) = game.ann.news()
    assert "ann@work.example" in asked and untouched(game) and not work.mails
    game.ann.reply("yes always")
    game.play(1)
    work.post("ok", game.ann.latest())
    game.tick()
    assert game.game().turn == 3 and not work.mails


def test_another_seats_code_changes_nothing_and_reveals_nothing(game):
    refusal = game.bob.reply("axe rest\nblock always\nstatus", game.ann.latest())
    (warning,) = game.ann.news()
    assert untouched(game) and not any(place.standing for place in game.store.places.all())
    assert "shields" not in refusal and "block always" not in warning


def test_a_replayed_mail_does_nothing(game):
    mail = game.ann.draft("ok\nsay Hello")
    game.deliver(mail)
    game.tick()
    game.play(1)
    game.ann.news(), game.bob.news()
    game.deliver(mail)
    game.tick()
    assert game.game().turn == 2 and not game.ann.news() and not game.bob.news()


def test_looking_needs_no_code_and_goes_to_the_registered_address(game):
    assert "Your shields" in game.ann.write("status")


def test_with_several_games_the_subject_says_which(game):
    game.duel("h")
    assert "can't tell which game" in game.ann.write("axe rest")
    game.ann.write("pass", subject="game h")
    game.ann.reply("ok")
    assert (game.game("g").turn, game.game("h").turn) == (0, 1)


def test_strangers_are_not_answered_and_their_mail_is_not_kept(game):
    game.deliver(fresh_mail("eve@example.net", "help\nnew duel\nMy private letter"))
    game.tick()
    assert not game.player("eve@example.net").mails and game.store.inbox.get(1).raw == b""


@pytest.mark.parametrize(
    "headers",
    [{"Auto_Submitted": "auto-replied"}, {"Return_Path": "<>"}, {"From": JUDGE}],
)
def test_automatic_mail_and_our_own_are_never_played_or_answered(game, headers):
    game.ann.post("ok", **headers)
    assert not game.tick().done["sent"] and untouched(game)


def test_a_bounce_marks_the_address_and_tells_the_moderator_once(game):
    for _ in range(2):
        returned = f"Message-ID: {game.ann.latest().message['Message-ID']}"
        game.deliver(
            fresh_mail("MAILER-DAEMON@example.org", f"550 5.1.1 No such user\n\n{returned}", "Undelivered Mail")
        )
        game.tick()
    (told,) = game.mod.mails
    assert "ann@example.org bounces" in told.subject and "BOUNCES: ann@example.org" in game.pbem("status")
    game.ann.reply("ok")
    assert "BOUNCES" not in game.pbem("status")


def test_answers_are_capped_but_valid_orders_still_play(game):
    game.configure(answers_per_day=3)
    report = game.ann.latest()
    for _ in range(6):
        game.ann.post("I am out of the office.")
        game.tick()
    assert len(game.ann.news()) == 3
    game.ann.reply("ok", report)
    assert game.game().turn == 1


def test_a_forger_cannot_flood_a_player_or_use_up_his_answers(game):
    for _ in range(30):
        game.deliver(fresh_mail(game.ann.address, "pass"))
        game.deliver(fresh_mail(game.ann.address, "status"))
    game.tick()
    assert len(game.ann.news()) == 5
    assert "Did you mean" in game.ann.reply("spaer rest", game.ann.mails[0])


def test_a_reply_copied_to_others_is_played_and_retires_its_code(game):
    report = game.ann.latest()
    assert "retired" in game.ann.reply("block always", Cc="bob@example.org")
    assert game.store.places.get("g", "north").standing
    assert "Your mail is held" in game.ann.reply("ok", report).subject and untouched(game)


def test_say_never_passes_on_a_code_and_the_archive_shows_no_address(game):
    code = game.ann.latest().code
    game.ann.reply(f"say <b>Look</b>: #{code} x{code.lower()} or write to me@example.net")
    (talk,) = game.bob.news()
    assert code not in talk.text.upper() and "[code]" in talk and "<b>Look" not in talk.html
    archive = game.archive_text()
    assert "&lt;b&gt;Look" in archive and code not in archive.upper() and "@example." not in archive


def test_a_host_can_require_dmarc(game):
    game.configure(require_dmarc="gmail")
    report = game.ann.latest()
    assert "DMARC" in game.ann.reply("ok") and untouched(game)
    game.ann.reply("ok", report, Authentication_Results="mx.google.com; dmarc=pass header.from=example.org")
    assert game.game().turn == 1


def test_a_mail_past_a_limit_gets_a_clear_refusal_and_the_tick_goes_on(game):
    assert "more than 500 typed lines" in game.ann.reply("axe strike\n" * 600)
    assert game.game().turn == 0
    assert "more than 500 orders" in game.ann.reply(("axe strike;" * 300 + "\n") * 2)
    assert "40 commands" in game.ann.reply("say Hi\n" * 41) and not game.bob.news()
    game.ann.reply("axe rest\nauto")
    assert game.game().turn == 1


def test_where_the_meaning_is_in_doubt_no_die_falls(game):
    game.deliver(bytes(game.ann.draft("ok")).replace(b"> spear strike\n", b""))
    game.tick()
    assert "in case I have missed an order" in game.ann.latest()
    assert game.game().turn == 0


def test_an_unclear_reply_to_a_confirmation_asks_again(game):
    assert "for Bout 1" in game.ann.write("pass")
    assert game.ann.reply("I suppose so").section("Held lines") == ["pass"]
    game.ann.reply("Yes, that was me")
    assert game.played("north") == []


def test_one_person_in_two_seats_can_tell_his_reports_apart(host):
    host.new("salamis", "g", sparta="ann@example.org", corinth="ann@example.org")
    assert {"(Sparta)", "(Corinth)"} == {mail.subject.split()[3].rstrip(":") for mail in host.ann.mails}
    assert "which game or seat" in host.ann.write("ok")

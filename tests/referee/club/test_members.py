import io
import json
import zipfile

import pytest

from pbem.referee.club.spreadsheet import read_members
from pbem.referee.games.desk import Refusal
from tests.harness import fresh_mail

BOTH = [("ann@example.org", "Ann"), ("zoe@example.org", "Zoë")]


def roster(host):
    return [member["address"] for member in json.loads(host.pbem("members", "list", "--json"))["members"]]


def test_a_member_gets_one_welcome_and_can_reply_to_it(host):
    host.pbem("members", "add", "ann@example.org")
    host.pbem("members", "import", host.file("Email\nANN@example.org\n"))
    host.tick()
    assert [mail.subject.partition(" #")[0] for mail in host.ann.mails] == ["Welcome to the club"]
    assert "is posted" in host.ann.reply("seek duel")


@pytest.mark.parametrize(
    "saved",
    [
        "Name,Email\nAnn,ann@example.org\nZoë,zoe@example.org\n".encode("utf-8-sig"),
        "sep=;\r\nOur club;;\r\n;;\r\nNo;E-mail;Name\r\n1;Ann@example.org ;Ann\r\n2;zoe@example.org;Zoë"
        .encode("cp1252"),
        "First name\tSurname\tE-mail address\nAnn\tDoe\tann@example.org\nZoë\tRoe\tmailto:zoe@example.org"
        .encode("utf-16"),
        "ann@example.org,Ann\nzoe@example.org,Zoë\nann@example.org,Again\n".encode(),
        "Ann <ann@example.org>, Zoë <zoe@example.org>".encode(),
    ],
)  # fmt: skip
def test_a_list_is_read_however_it_was_saved(saved):
    assert read_members(saved)[0] == BOTH


def test_a_workbook_is_read():
    rows = "".join(
        f"<table:table-row>{''.join(map(_cell, row))}</table:table-row>" for row in [("Email", "Name"), *BOTH]
    )
    content = (
        "<office:document-content><office:body><office:spreadsheet>"
        f'<table:table table:name="Members">{rows}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr("content.xml", content)
    assert read_members(file.getvalue())[0] == BOTH


def _cell(text):
    return f'<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>'


def test_a_broken_address_is_named_by_its_line():
    with pytest.raises(Refusal, match='line 3: "bob@example" is not one mail address'):
        read_members(b"Name,Email\nAnn,ann@example.org\nBob,bob@example\n")


def test_a_row_without_an_address_is_passed_over_aloud():
    assert read_members(b"Name,Email\nAnn,ann@example.org\nBob,\n")[1] == [
        "Line 3 has no address, and was passed over: Bob"
    ]


def test_a_stranger_who_writes_join_is_put_to_the_moderator(host):
    answer = host.cat.write("join\nBuy my pills")
    assert "put to the moderator" in answer
    assert "pills" not in answer.text + host.mod.latest().text
    assert roster(host) == []
    host.mod.reply("yes")
    assert roster(host) == ["cat@example.org"]
    assert "Welcome" in host.cat.latest().subject


def test_requests_to_join_are_limited(host):
    for number in [0, 0, 0, *range(25)]:
        host.deliver(fresh_mail(f"stranger{number}@example.org", "join"))
    host.tick()
    assert sum("asks to join" in mail.subject for mail in host.mod.mails) == 20
    assert len(host.player("stranger0@example.org").mails) == 1


def test_no_import_brings_back_someone_who_left(host):
    host.pbem("members", "add", "ann@example.org")
    host.tick()
    host.ann.reply("leave club")
    host.pbem("members", "import", host.file("ann@example.org\n"))
    assert roster(host) == []


def test_an_announcement_goes_once_to_members_and_players(game):
    game.pbem("members", "add", "ann@example.org", "cat@example.org")
    game.pbem("announce", "We meet on Friday.")
    game.tick()
    players = (game.ann, game.bob, game.cat)
    assert [sum("We meet on Friday." in mail for mail in player.mails) for player in players] == [1, 1, 1]


def test_the_name_that_a_mail_client_adds_is_never_published(host):
    host.duel("g", north="ann@example.org")
    assert 'The public archive shows you as "ann"' in host.ann.latest()
    host.ann.reply("ok", From="Annabel Private <ann@example.org>")
    assert "Private" not in host.archive_text()


def test_a_chosen_name_is_published_and_outlasts_the_moderators(game):
    game.ann.reply("name Ann the Bold")
    game.duel("h", north="Annabel Private <ann@example.org>")
    assert "Ann the Bold" in (game.home.archive / "games/g/index.html").read_text()
    assert "Private" not in game.archive_text()


@pytest.mark.parametrize("name", ["bob", "The Moderator"])
def test_nobody_takes_the_name_of_another(game, name):
    assert "is taken" in game.ann.reply(f"name {name}")


@pytest.mark.parametrize(
    "talk",
    [
        "Name your price", "name that tune", "Seek cover!", "seek and destroy", "Record losses today", "Enter Achilles",
        "Rematch!", "Withdraw from Troy", "Force majeure", "Admit it", "Refuse", "Name calling is rude",
    ],
)  # fmt: skip
def test_talk_is_not_taken_for_a_command(game, talk):
    answer = game.bob.reply(talk)
    assert answer.section("Ignored, as talk") == [talk] or f'"{talk}" is in doubt' in answer
    assert not answer.section("Taken from your mail")


def test_a_strangers_words_do_not_come_back_with_a_question_to_the_club(host):
    host.configure(may_start="anyone")
    assert "pills" not in host.cat.write("help\nrecord cheap pills")


def test_the_moderator_is_told_of_members_who_share_a_name(host):
    assert 'shown as "ann"' in host.pbem("members", "import", host.file("Ann,a@example.org\nAnn,b@example.org\n"))

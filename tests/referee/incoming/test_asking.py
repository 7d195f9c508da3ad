"""Looking at a game of The Trojan War in mid-battle, by mail."""

import gzip
import re
import shutil
from html import unescape
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from pbem.referee.incoming.commands.asking import ASKING
from tests.harness import Host, fresh_mail

STORED = Path(__file__).parents[2] / "store" / "suspended" / "0.1.0"


@pytest.fixture(scope="module")
def hosts(tmp_path_factory):
    """Before and after Ann's answer. Making them afresh would take most of each test's time."""
    root = tmp_path_factory.mktemp("hosts")
    folder = shutil.copytree(STORED, root / "asked")
    (folder / "pbem.db").write_bytes(gzip.decompress((folder / "pbem.db.gz").read_bytes()))
    (root / "cache").mkdir()
    (folder / "cache").symlink_to(root / "cache")
    with Host(folder) as host:
        host.tick()
    with Host(shutil.copytree(folder, root / "answered", symlinks=True)) as host:
        host.deliver((STORED / "answer.eml").read_bytes().replace(b"\nauto", b"\nask never\nauto", 1))
        host.tick()
    return root


@pytest.fixture
def asked(tmp_path, hosts):
    """Ann's turn has stopped at a question."""
    with Host(shutil.copytree(hosts / "asked", tmp_path / "host", symlinks=True)) as host:
        yield host


@pytest.fixture
def troy(tmp_path, hosts):
    """Bob is to move."""
    with Host(shutil.copytree(hosts / "answered", tmp_path / "host", symlinks=True)) as host:
        yield host


def pictures(mail):
    return [part.get_filename() for part in mail.message.walk() if part.get_content_maintype() == "image"]


def tap(player, mail, label):
    """Sends what the button writes, as a new mail that answers none."""
    link = urlsplit(unescape(re.search(rf'href="(mailto:[^"]*)"[^>]*>{label}<', mail.html)[1]))
    fields = parse_qs(link.query)
    assert link.path == "judge@example.org"
    player.host.deliver(fresh_mail(player.address, fields["body"][0], fields["subject"][0]))
    player.host.tick()


@pytest.mark.parametrize(
    ("text", "usage", "names"),
    [
        ("where Hector", "where NAME", "Hector"),
        ("Where is Achilles?", "where NAME", "Achilles"),
        ("where's ajax the lesser now?", "where NAME", "ajax the lesser"),
        ("Can you tell me where Hector is?", "where NAME", "Hector"),
        ("is Hector still alive?", "where NAME", "Hector"),
        ("what happened to Paris?", "where NAME", "Paris"),
        ("who can reach Hector", "who can reach NAME", "Hector"),
        ("Which of my ships can attack P4 this round?", "who can reach NAME", "P4"),
        ("odds Ajax Hector", "odds NAME NAME", "Ajax Hector"),
        ("What are the odds of Ajax against Hector?", "odds NAME NAME", "of Ajax against Hector"),
        ("what are Ajax's chances against Hector?", "odds NAME NAME", "Ajax against Hector"),
        ("who can Teucer shoot?", "odds NAME NAME", "Teucer"),
        ("who is still alive?", "who is alive", ""),
        ("how many Trojans are left?", "who is alive", "Trojans"),
    ],
)
def test_a_question_is_known_in_the_words_that_people_type(text, usage, names):
    command, (_, *groups) = ASKING.find(text)
    assert (command.usage, " ".join(filter(None, groups))) == (usage, names)


def test_questions_alone_play_nothing(troy):
    before = troy.game()
    answer = troy.bob.reply("Where is Ajax? Who can reach Ajax?\nodds Hector Ajax\nwhere is Zorro?")
    for words in ("Where Ajax is (", "Who can reach Ajax this turn", "Odds of Hector on Ajax", "I can't answer"):
        assert words in answer
    assert pictures(answer) == ["asked-0.png"]
    assert (troy.game().serial, troy.store.drafts.count(game="g")) == (before.serial, 0)


def test_an_order_is_not_swallowed_by_a_question(troy):
    before = troy.game().serial
    assert "a question or an order" in troy.bob.reply("odds are poor so Hector retreats home\nok")
    assert troy.game().serial == before


def test_a_report_is_short_until_all_is_asked_for(troy):
    report = troy.bob.latest()
    assert "Log: " not in report
    assert len(report.raw) < 400_000
    full = troy.bob.reply("full")
    assert "Log: " in full
    assert "board.svg" in pictures(full)
    assert "Log: " not in troy.bob.reply("status")


def test_reports_full_lasts_until_reports_short(troy):
    troy.bob.reply("reports full")
    assert "Log: " in troy.bob.reply("ok")
    assert "Log: " not in troy.ann.latest()
    assert "Log: " not in troy.bob.reply("reports short\nstatus")


def test_the_buttons_check_and_then_play(troy):
    turn = troy.game().turn
    tap(troy.bob, troy.bob.latest(), "check")
    assert troy.game().turn == turn
    assert "draft-1.png" in pictures(troy.bob.latest())
    tap(troy.bob, troy.bob.latest(), "ok")
    assert troy.game().turn == turn + 1


def test_our_buttons_in_a_quote_are_not_his_words(troy):
    report, turn = troy.bob.latest(), troy.game().turn
    body = report.html[report.html.index("<div") : report.html.rindex("</body>")]
    in_html = troy.bob.draft("")
    in_html.set_content(f'<div>status</div><blockquote type="cite">{body}</blockquote>', subtype="html")
    # As some programs turn links into text.
    link = "<mailto:judge@example.org?subject=%5Bg%5D%20Game-Turn&body=ok>"
    quote = report.text.replace("[ok] [check] [full]", f"ok\n{link}\ncheck\n{link}\nfull\n{link}")
    in_text = troy.bob.draft("")
    in_text.set_content("status\n\n" + "".join(f"> {line}\n" for line in quote.splitlines()))
    for message in (in_html, in_text):
        troy.deliver(message)
        troy.tick()
        assert troy.bob.latest().section("Taken from your mail") == ["status"]
        assert not troy.bob.latest().section("To put right")
    assert troy.game().turn == turn


def test_a_question_has_its_close_up_and_a_button_for_each_answer(asked):
    asked.deliver((STORED / "answer.eml").read_bytes().replace(b"\nauto", b"\nstatus", 1))
    asked.tick()
    question, before = asked.ann.latest(), asked.game().suspension
    assert pictures(question) == ["close-up.png"]
    tap(asked.ann, question, "b")
    assert asked.game().suspension.replies[before.question_id] == before.question.choices[1].id


def test_warnings_are_not_repeated_once_the_turn_is_played(troy):
    assert troy.bob.reply("rest hold\ncheck").section("Take care")
    report = troy.bob.reply("ok")
    assert "Take care" not in report
    assert not [name for name in pictures(report) if name.startswith("draft")]


def test_the_board_links_to_its_page(troy):
    troy.configure(archive_url="https://example.org/pbem")
    link = f"https://example.org/pbem/games/g/turn-{troy.game().turn}.html"
    assert f'<a href="{link}"><img src="cid:' in troy.bob.reply("status").html


@pytest.mark.parametrize(("player", "hero"), [("ann", "Diomedes"), ("bob", "Hector")])
def test_a_retreat_by_a_far_hex_is_warned_of_in_his_turn_or_out_of_it(troy, player, hero):
    assert "does nothing for now" in getattr(troy, player).reply(f"{hero} retreat via 0101")

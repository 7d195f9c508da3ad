"""What a draft looks like when it comes back."""

import pytest

from tests.harness import Host
from tests.reports.order_page.games import salamis, troy


def test_the_computer_s_lines_stand_apart_from_his_own(game):
    answer = game.ann.reply("axe rest\nauto\ncheck")
    assert answer.section("Your orders") == ["axe rest"]
    assert answer.section("Added by the computer") == ["spear strike", "sword strike"]
    game.ann.reply("ok")
    assert game.played("north") == ["axe rest", "spear strike", "sword strike"]


def test_a_draft_that_passes_says_how_many_are_idle_and_auto_still_orders_them(game):
    answer = game.ann.reply("axe rest\npass\ncheck")
    assert "Most of your fighters have no order" in answer
    game.ann.reply("auto")
    assert game.played("north") == ["axe rest", "spear strike", "sword strike"]


@pytest.fixture(scope="module")
def set_up(tmp_path_factory):
    """The suggestion, the answer to orders of his own, and the answer to the same with "ok"."""
    with Host(tmp_path_factory.mktemp("set-up") / "host") as host:
        host.init()
        troy(host, trojans="bob@example.org")
        report = host.ann.latest()
        alone = host.ann.reply("chariots on the left\nDiomedes 0905\ncheck")
        return report, alone, host.ann.reply("clear\nDiomedes 0905\nok\ncheck", report)


def test_a_share_that_his_own_order_overrules_is_not_listed(set_up):
    _, answer, _ = set_up
    assert [line for line in answer.section("Your orders") if "Diomedes" in line] == ["place Diomedes 0905"]


def test_a_group_s_mark_is_explained_where_it_is_shown(set_up):
    assert ["(group) marks a line" in mail for mail in set_up] == [False, True, False]


def test_he_is_told_of_the_suggested_standing_orders_that_his_own_orders_left_out(set_up):
    report, alone, with_ok = set_up
    suggested = [line for line in report.section("Suggested orders") if " if " in line]
    (told,) = alone.section("Suggested standing orders")
    assert suggested
    assert not [line for line in suggested if line not in told]
    assert not with_ok.section("Suggested standing orders")


def test_an_ally_can_be_asked_after_by_his_name(host):
    salamis(host, sparta="Ann <ann@example.org>", corinth="Bob Smith <bob@example.org>")
    questions = ("Where is Bob?", "where are Bob's ships", "where is corinth")
    assert all("C1 (Corinth) is on" in host.ann.reply(question) for question in questions)
    assert host.ann.reply("\n".join(questions)).text.count("C1 (Corinth) is on") == 1


def test_how_to_answer_a_private_message_stands_under_it(game):
    game.ann.post("tell Bob Go left.\nok")
    game.tick()
    message, advice = [line for line in game.bob.latest().text.partition("Table talk")[2].split("\n") if line][1:3]
    assert message == "Ann (North), to you alone: Go left."
    assert advice.startswith("To answer privately")

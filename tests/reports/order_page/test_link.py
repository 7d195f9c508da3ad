"""What is published, what is mailed, and what comes back quoted."""

import json
import re

import pytest

from pbem.engine.turn import load, save
from pbem.mail.reading.typed import typed_lines
from pbem.referee.games.match import Match
from pbem.reports.archive.orders import public_order_page
from pbem.reports.archive.site import Site
from pbem_trojan_war.rules.box.terms import God, Side
from tests.mail.reading.clients import CLIENTS, reply
from tests.reports.order_page.games import salamis, troy
from tests.reports.order_page.phone import link_in, position_in, unpacked


def ticket_in(mail):
    code, packed = link_in(mail).partition("#")[2].removesuffix("z").split(".")
    return code, unpacked(packed)


def page_of(host):
    return (host.home.archive / "games" / "g" / "orders.html").read_text()


def test_what_is_private_is_in_the_link_and_not_in_the_archive(published):
    troy(published, trojans="bob@example.org")
    answer = published.ann.reply("place Ajax 0504 on foot\nNireus retreat toward 0302\ncheck")
    code, (address, seat, _, own, offer, standing, hand) = ticket_in(answer)
    assert (code, address, seat, own) == (answer.code, "judge@example.org", "greeks", True)
    assert (offer, standing) == (["place Ajax 0504 on foot"], ["Nireus retreat toward 0302"])
    assert hand == Match.read(published.home.desk(), "g").view("greeks").state.armies[Side.GREEKS].hand
    archive = published.archive_text() + json.dumps(position_in(page_of(published)))
    assert not [secret for secret in (code, address, *offer, *standing) if secret in archive]


def test_the_published_page_is_the_same_whatever_the_hands(published):
    troy(published)
    published.play(2)
    match = Match.read(published.home.desk(), "g")
    state = load(match.ruleset, match.head.position)
    for army in state.armies.values():
        army.hand = [God.MIST if God.MIST not in army.hand else God.HEAL] * army.held
    match.head.state = save(state)
    site = Site(published.home.archive, published.home.cache, mending=False)
    assert public_order_page(published.store, site, match.ruleset, match.game, match.head) == page_of(published)


def test_a_quoted_link_is_never_taken_for_typing(published):
    troy(published, small=False)
    report = published.ann.latest()
    offered = report.section("Suggested orders")
    assert link_in(report) in report.html
    for client in CLIENTS:
        typed = typed_lines(reply(client, "ok", report.text), report.text, offered, {"ok", *offered}.__contains__)
        assert (client, typed.lines, typed.doubts) == (client, ("ok",), ())


def test_only_a_player_who_is_awaited_has_a_link(published):
    troy(published, trojans="bob@example.org")
    assert "orders.html" not in published.bob.latest()
    assert "only while your orders are awaited" in published.bob.reply("page")


def test_a_question_closes_the_page(published):
    troy(published)
    published.play(2)
    question = published.ann.reply("pause\npass")
    assert "orders.html" not in question
    assert "stopped for a question" in position_in(page_of(published))["closed"]


def test_page_with_orders_brings_the_next_turn_s_page(host):
    salamis(host)
    assert 'reply "page"' in host.ann.latest()
    files = {part.get_filename(): part for part in host.ann.reply("hold\npage").message.iter_attachments()}
    assert "Round 2" in files["orders.html"].get_content()


@pytest.mark.usefixtures("published")
def test_a_ruleset_that_lists_no_choices_has_no_page(game):
    assert "orders.html" not in game.ann.latest()
    assert not (game.home.archive / "games" / "g" / "orders.html").exists()
    assert "has no order page" in game.ann.reply("page")


def test_the_page_for_full_armies_weighs_under_500_kb(published):
    troy(published, small=False)
    published.play(4)
    page = page_of(published)
    stamps = [
        published.home.archive / name for name in set(re.findall(r"stamps/\w+\.svg", json.dumps(position_in(page))))
    ]
    assert len(page.encode()) + sum(stamp.stat().st_size for stamp in stamps) < 500_000
    (file,) = published.ann.reply("page").message.iter_attachments()
    assert file.get_filename() == "orders.html"
    assert len(file.get_content().encode()) < 500_000

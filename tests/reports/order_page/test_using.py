"""The page under a thumb and under the keys, in one position of each game."""

import pytest

from pbem.reports.order_page.ticket import Ticket, fragment
from tests.harness import Host
from tests.reports.order_page.games import salamis, troy
from tests.reports.order_page.phone import link_in, position_in

MARKUP = "<img src=//example.org/x onerror=alert(1)></script>"


@pytest.fixture(scope="module")
def battle(tmp_path_factory):
    """Ann's first move, with Hector and Paris in reach. No test sends a mail to this host."""
    with Host(tmp_path_factory.mktemp("battle") / "host") as host:
        host.init()
        host.configure(archive_url=host.home.archive.as_uri())
        troy(host, trojans="bob@example.org")
        host.ann.reply("place Ajax 0506 chariot\nplace Diomedes 0706 chariot\nplace Nireus 0606 on foot")
        host.bob.reply("place Hector 0512\nplace Paris 0812")
        yield host


@pytest.fixture
def opened(phone, battle):
    phone.open(link_in(battle.ann.latest()))
    return phone


def forged(battle, **fields):
    usual = {"address": "judge@example.org", "seat": "greeks", "serial": battle.game().serial, "own": False}
    ticket = Ticket(**{**usual, "offer": (), "standing": (), "hand": (), **fields})
    return f"{link_in(battle.ann.latest()).partition('#')[0]}#{fragment('A' * 16, ticket)}"


def test_a_tap_on_a_foe_orders_the_move_and_the_attack_at_the_odds_shown(opened):
    opened.tap_spot("0506")
    assert "0512" in opened.marked("prey")
    opened.tap_spot("0512")
    assert opened.lines == ["Ajax to 0511", "Ajax attack Hector"]
    assert "+0: 4 in 6 hurt, 1 kill; reply at +0" in opened.said
    assert opened.page.locator("#board .arrow").count() == 2
    assert opened.page.evaluate("document.documentElement.scrollWidth") == 360


def test_attacks_are_reordered_and_undone_and_survive_a_reload(opened):
    for spot in ("0506", "0512", "0706", "0812"):
        opened.tap_spot(spot)
    before = opened.lines
    opened.tap("Orders")
    opened.tap("Earlier: Diomedes attack Paris")
    opened.page.reload()
    opened.page.locator("#board svg").wait_for()
    assert [line for line in opened.lines if "attack" in line] == ["Diomedes attack Paris", "Ajax attack Hector"]
    opened.tap("Undo")
    assert opened.lines == before


def test_an_attack_goes_when_a_friend_is_stacked_on_its_hero(opened):
    for spot in ("0506", "0512", "0706"):
        opened.tap_spot(spot)
    opened.tap("Onto a friend")
    opened.tap_spot("0511")
    assert opened.lines == ["Ajax to 0511", "Diomedes to 0511"]
    assert "Withdrawn: Ajax attack Hector" in opened.said


def test_a_tap_on_an_enemy_shows_its_zones_and_reach(opened):
    opened.tap_spot("0512")
    assert set(opened.marked("strongest")) == {"0412", "0612", "0511", "0611", "0513", "0613"}
    assert "0509" in opened.marked("reach")


def test_the_keys_alone_give_an_order(opened):
    for key in ("n", "ArrowDown", "Enter"):
        opened.page.keyboard.press(key)
    assert opened.lines == ["Ajax to 0507"]
    opened.page.keyboard.press("u")
    assert opened.lines == []


def test_only_a_counter_in_the_hand_is_offered_and_only_one_is_played(phone, battle):
    phone.open(forged(battle, hand=("Mist", "Stop Weapon")))
    for counter in ("Mist", "Stop Weapon"):
        phone.tap("More")
        assert phone.page.get_by_role("button", name="Play ").all_text_contents() == ["Play Mist", "Play Stop Weapon"]
        phone.tap(f"Play {counter}")
        phone.tap(f"{counter}: Nireus")
    assert phone.lines == ["stop Nireus"]


def test_send_waits_once_when_there_are_no_orders_and_copy_gives_the_same_mail(opened, battle):
    opened.page.locator("#send").tap()
    assert "no orders" in opened.said
    opened.tap("More")
    opened.tap("All who have no order: Advance")
    opened.tap("Orders")
    opened.tap("Copy")
    opened.page.get_by_text("Copied.").wait_for()
    opened.page.evaluate("document.body.append(Object.assign(document.createElement('textarea'), {id: 'pasted'}))")
    opened.page.locator("#pasted").press("Control+v")
    assert opened.page.locator("#pasted").input_value() == "clear\nrest advance\npass"
    assert opened.mail_from(battle.ann).get_content().split("\n")[:3] == ["clear", "rest advance", "pass"]


def test_send_counts_those_without_orders_and_offers_them_to_the_computer(opened, battle):
    opened.tap_spot("0506")
    opened.tap_spot("0512")
    opened.page.locator("#send").tap()
    assert "10 of your pieces have no orders." in opened.said
    opened.tap("Leave 10 without orders to the computer")
    assert opened.mail_from(battle.ann).get_content().split()[-1] == "auto"


def test_a_group_s_mark_is_kept_and_explained_but_is_on_no_counter(phone, battle):
    phone.open(forged(battle, own=True, offer=("Nireus advance (group)", "Ajax attack Hector (group)")))
    assert phone.page.locator("#board .word").all_text_contents() == ["advance"]
    assert "(group) marks" in phone.page.locator("#legend").text_content()
    phone.tap_spot("0706")
    phone.tap_spot("0707")
    assert phone.lines[:2] == ["Nireus advance (group)", "Ajax attack Hector if able (group)"]


def test_a_tap_on_a_distant_enemy_ship_makes_for_it_without_a_question(phone, published):
    salamis(published, corinth="ann@example.org")
    link = link_in(published.ann.latest())
    position = position_in((published.home.archive / "games" / "g" / "orders.html").read_text())
    choices = position["seats"]["corinth"]["choices"]
    far = next(action for action in choices["actions"] if action.get("menu") == "Make for")
    (ship,), target = far["pieces"], far["target"]
    phone.open(link)
    phone.tap(ship)
    phone.tap_spot(next(piece["spot"] for piece in choices["pieces"] if piece["name"] == target))
    assert phone.lines == [f"{ship} attack {target}"]


def test_a_mail_too_long_for_some_programs_is_pointed_to_copy(phone, battle):
    phone.open(forged(battle, own=True, offer=tuple(f"Ajax attack Hector if odds +{n}" for n in range(60))))
    phone.page.locator("#send").tap()
    assert "no orders" in phone.said
    phone.page.locator("#send").tap()
    assert "Use Copy" in phone.said
    assert phone.page.locator("#copy").is_visible()


def test_a_changed_suggestion_can_t_fail_for_want_of_a_hex(phone, battle):
    phone.open(forged(battle, offer=("Ajax attack Hector else Paris", "Diomedes toward 0710", "Diomedes attack Paris")))
    phone.tap("Start from the suggestion")
    phone.tap("✓ Diomedes")
    phone.tap_spot("0511")
    assert phone.lines == ["Ajax attack Hector else Paris if able", "Diomedes to 0511"]


def test_what_comes_from_the_link_stays_text(phone, battle):
    phone.open(forged(battle, own=True, offer=(f"{MARKUP}\nresign",), standing=(MARKUP,), hand=(MARKUP,)))
    assert phone.lines == [f"{MARKUP} resign"]
    assert phone.page.locator("img").count() == 0


def test_a_link_that_is_cut_short_or_adds_a_recipient_is_not_used(phone, battle):
    for link in (link_in(battle.ann.latest())[:-9] + "z", forged(battle, address="a@b.org?bcc=c@d.org")):
        phone.visit(link)
        phone.page.get_by_text("This link is not whole").wait_for()
    phone.tap("Tap for Greeks")
    assert phone.page.locator("#board svg").is_visible()


def test_a_page_for_a_turn_that_has_been_played_says_so(phone, battle):
    phone.visit(link_in(battle.bob.latest("Set-up, Trojans")))
    phone.page.get_by_text("This turn has been played.").wait_for()
    assert phone.page.locator("#send").is_hidden()


def test_the_page_that_comes_as_a_file_plays_a_turn_with_no_archive(phone, host, tmp_path):
    salamis(host)
    (file,) = host.ann.reply("page").message.iter_attachments()
    (tmp_path / "orders.html").write_text(file.get_content())
    phone.open((tmp_path / "orders.html").as_uri())
    phone.tap("S2")
    phone.tap_spot("K9")
    with phone.page.expect_request(lambda request: request.url.startswith("mailto:judge@example.org?subject=")):
        phone.page.locator("#send").tap()
    host.deliver(phone.mail_from(host.ann))
    host.tick()
    assert host.played("sparta") == ["S2 to K9"]

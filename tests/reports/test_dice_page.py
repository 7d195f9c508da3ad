"""The Dice page's own check, in Chromium without its crypto: from a folder, and over plain HTTP."""

import hashlib
import hmac
import os
from random import Random

import pytest
from playwright.sync_api import expect

from pbem.engine.dice import Chain, face
from tests.reports.tampering import alter_a_die, alter_the_story, change_the_dice_page, remove_a_turn, remove_rolls

END = Chain.from_text("derby").end.hex()
OTHER = "ab" * 32
anywhere = pytest.mark.parametrize("place", ["folder", "http"])


@pytest.fixture(scope="module")
def tab(browser):
    with browser.new_context() as context:
        # Browsers trust loopback, as they would not another plain address.
        context.add_init_script("delete Crypto.prototype.subtle")
        yield context.new_page()


@pytest.fixture
def check(tab, hosting, served):
    """Opens the page of a game that has had two turns, and gives its verdict and its words."""

    def check(place="http", fragment=""):
        root = served if place == "http" else hosting.folder.as_uri()
        tab.goto("about:blank")
        tab.goto(f"{root}/games/derby/dice.html#{fragment}")
        return tab.locator("[data-verdict]").get_attribute("data-verdict"), tab.locator("#verdict").inner_text()

    hosting.new()
    hosting.update()
    return check


def test_the_hashes_and_dice_are_python_s(check, tab):
    check()
    assert tab.evaluate("crypto.subtle") is None
    rng = Random(1)
    pairs = [(rng.randbytes(length * 7 % 150), rng.randbytes(length)) for length in (*range(200), 70_000)]
    both = "(all) => all.map((pair) => pair.map(fromHex)).map(([k, m]) => [sha256(m), hmacSha256(k, m)].map(toHex))"
    assert tab.evaluate(both, [[key.hex(), message.hex()] for key, message in pairs]) == [
        [hashlib.sha256(message).hexdigest(), hmac.digest(key, message, "sha256").hex()] for key, message in pairs
    ]
    # With so many sides, half of all numbers are thrown again.
    dice = [[END, "épée/Ἕκτωρ", count, sides] for count in range(20) for sides in (6, 2**31 + 1)]
    faces = tab.evaluate("(dice) => dice.map((die) => faceOf(...die))", dice)
    assert faces == [face(bytes.fromhex(key), *rest) for key, *rest in dice]


@anywhere
def test_a_finished_game_holds_against_the_link_s_commitment(check, hosting, place):
    hosting.play(turns=3)
    hosting.update()
    verdict, words = check(place, END)
    assert verdict == "holds"
    assert "6 keys, 31 dice and 6 turn pages. They all follow from the commitment in your mail." in words


@anywhere
def test_an_altered_die_is_named_with_its_turn(check, hosting, place):
    alter_a_die(hosting)
    verdict, words = check(place)
    assert verdict == "broken"
    assert "Lap 2: for die 1 of drive/red its page shows 7 on a d6" in words


@anywhere
def test_removed_rolls_are_caught(check, hosting, place):
    change_the_dice_page(hosting, lambda game: game["turns"][1]["rolls"].clear())
    verdict, words = check(place)
    assert verdict == "broken"
    assert "Lap 1: dice were removed" in words


def test_rolls_removed_from_the_file_are_caught(check, hosting):
    remove_rolls(hosting)
    assert "Lap 1: in dice.json, dice were removed" in check()[1]


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda game: game["turns"][2]["rolls"][0].__setitem__(3, 9), "Lap 2: the d6 for drive/red is listed as 9"),
        (lambda game: game["turns"][2].update(key=OTHER), "Lap 2: its key is not the one that was committed to"),
        (lambda game: game["turns"].pop(), "Lap 1: the pages go on after it"),
        (lambda game: game.pop("chains"), "is damaged"),
    ],
)
def test_a_false_list_is_caught(check, hosting, change, complaint):
    change_the_dice_page(hosting, change)
    verdict, words = check()
    assert verdict == "broken"
    assert complaint in words


@anywhere
def test_a_missing_page_is_not_vouched_for(check, hosting, place):
    (hosting.folder / "games/derby/turn-1.html").unlink()
    assert "Lap 1: its page is missing" in check(place)[1]


def test_a_page_that_the_browser_kept_raises_no_false_alarm(check, hosting, tab, served):
    os.utime(hosting.folder / "games/derby/dice.html", (0, 10**9))  # A browser keeps an old file for long.
    dice = hosting.folder / "games/derby/dice.json"
    written = dice.stat().st_mtime
    check()
    hosting.play()
    hosting.update()
    os.utime(dice, (written, written))  # Changed twice in one second, it looks the same to a server.
    tab.goto("about:blank")
    tab.goto(f"{served}/games/derby/dice.html", wait_until="commit")
    expect(tab.locator("[data-verdict=holds]")).to_contain_text("4 keys", timeout=30_000)


def test_a_lost_connection_gives_no_verdict_on_the_dice(check, tab):
    with tab.route("**/turn-1.html", lambda route: route.abort()):
        assert check()[0] == "unknown"


def test_a_commitment_can_be_pasted_however_the_mail_broke_it(check, tab):
    assert check(fragment=OTHER)[0] == "broken"
    tab.locator("#commitment").fill(f"Commitment to the dice: {END[:40].upper()}\n> {END[40:]}.")
    expect(tab.locator("[data-verdict=holds]")).to_contain_text("follow from the commitment in your mail")
    tab.locator("#commitment").fill(END[:60])
    expect(tab.locator("#verdict")).to_contain_text("Your mail was not compared")


def test_a_commitment_vouches_only_for_the_turns_of_its_chain(check, hosting):
    hosting.roll_back(to=1)
    hosting.play_again()
    hosting.update()
    verdict, words = check(fragment=END)
    assert verdict == "holds"
    assert "your mail covers only part of the game" in words
    assert "does not vouch for 1 turn, from “Lap 2”" in words


def test_a_turn_missing_from_the_file_is_the_only_one_blamed(check, hosting, tab):
    remove_a_turn(hosting)
    check()
    expect(tab.locator("#faults li")).to_have_text(["Lap 1: it is missing from dice.json."])


def test_a_die_quoted_above_the_board_is_sealed_too(check, hosting):
    alter_the_story(hosting)
    assert "Lap 2: the log on its page, or the story above it" in check()[1]


def test_only_the_reader_s_own_mail_earns_a_plain_verdict(check, tab):
    chain = Chain.from_text("derby")
    check(fragment=END[:60])
    expect(tab.locator("#headline")).to_have_text("The dice hold, by the archive's own commitment.")
    tab.locator("#commitment").fill(hashlib.sha256(chain.hidden_key).hexdigest())
    expect(tab.locator("[data-mail=none]")).to_contain_text("only for the hidden draws")
    tab.locator("#commitment").fill(chain.key(1).hex())
    expect(tab.locator("#headline")).to_have_text("The dice hold.")
    tab.locator("#commitment").fill(f"Commitment: {END}\nKey: {OTHER}")
    expect(tab.locator("#faults li")).to_contain_text(["Your commitment or key abababab… is not in this archive"])

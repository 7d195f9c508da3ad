"""The archive and the mail in headless Chromium."""

import io
import os
import re
import time
from urllib.parse import urldefrag

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops
from playwright.sync_api import expect

from pbem.engine import Outcome
from pbem.kit.registry import find_ruleset, ruleset_names
from pbem.kit.setups import make_setup
from pbem.kit.svg import picture_svg
from pbem.reports.archive.club import write_club
from pbem.reports.archive.figures import figures
from pbem.reports.archive.site import Site
from pbem.reports.letters import Press
from pbem.store.history import events_of, view_after
from pbem.store.records import Note, Phase
from pbem.store.standings import Standings
from pbem_trojan_war import TrojanWar
from tests.reports.hosting import START
from tests.reports.race import MARKUP
from tests.reports.test_letters import LETTER

PHONE = {"width": 390, "height": 844}
OVERFLOW = "document.documentElement.scrollWidth - innerWidth"
EVERY_BLOW_ZOOMED = """async () => {
  const seen = [];
  board.zoomBy(5);
  for (const [blow, frame] of (await loadTurn(5)).frames.entries()) {
    if (!/attacks|shoots|strikes back/.test(frame.caption)) continue;
    await go(5, blow);
    const { x, y, width, height } = board.svg.viewBox.baseVal;
    const inSight = ([across, down]) => across > x && across < x + width && down > y && down < y + height;
    if (blow < at.last) seen.push(frame.focus.length === 2 && frame.focus.every(inSight));
  }
  return seen;
}"""


@pytest.fixture
def root(hosting):
    hosting.new(turns=2)
    hosting.store.log.put(Note(game="derby", turn=1, at=START, text=f"Ann: {MARKUP} {'o' * 200}"))
    hosting.update()
    return hosting.folder.as_uri()


@pytest.fixture
def page(browser, root, served):
    """On a phone. The test fails on any console error, dialog, failed request or request to the outside."""
    trouble = []

    def allow_only_the_archive(route):
        if route.request.url.startswith((root, served)):
            route.continue_()
        else:
            trouble.append(route.request.url)
            route.abort()

    with browser.new_context(viewport=PHONE, has_touch=True) as context:
        page = context.new_page()
        page.route("**", allow_only_the_archive)
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        yield page
    assert not trouble


@pytest.fixture
def replay(page, root):
    page.goto(f"{root}/games/derby/replay.html#1")
    expect(page.locator("#caption")).to_have_text(f"red drives {MARKUP}")
    return page


def shows(page, label, progress):
    expect(page.locator("#label")).to_have_text(label)
    expect(page.locator("#progress")).to_have_text(progress)


def window(page):
    return [float(number) for number in page.locator("figure svg").get_attribute("viewBox").split()]


@pytest.mark.long
def test_every_link_leads_to_a_page_that_fits_a_phone(page, root, hosting):
    hosting.new("finished-" + "x" * 40, turns=1, laps=1)
    hosting.update()
    write_club(hosting.folder, hosting.cache, Standings([], {}, {}), [])
    waiting, seen = {f"{root}/index.html"}, set()
    while waiting:
        seen.add(address := waiting.pop())
        page.goto(address)
        assert page.evaluate(OVERFLOW) <= 0, address
        links = page.evaluate("[...document.links].filter((a) => !a.hasAttribute('download')).map((a) => a.href)")
        waiting |= {urldefrag(link).url for link in links} - seen
    assert seen == {f"{root}/{name}" for name in hosting.files() if name.endswith(".html")}


def test_the_archive_works_below_the_root_of_a_web_server(page, served):
    page.goto(f"{served}/")
    for link in ("derby", "The latest turn", "Blow by blow"):
        page.get_by_role("link", name=link).first.click()
    shows(page, "Lap 2", "1 of 3")


def test_a_game_can_be_read_through_without_javascript(browser, root):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{root}/games/derby/replay.html")
        page.locator("noscript a").click()
        for label in ("Lap 1", "Lap 2"):
            page.locator("[rel=next]").first.click()
            expect(page.locator("h1")).to_have_text(label)
        expect(page.locator("figure .counter").first).to_be_visible()
        expect(page.locator("[rel=next]").first).to_be_hidden()


def test_the_keyboard_steps_by_blow_and_by_turn(replay):
    for key, label, progress in (
        ("ArrowRight", "Lap 1", "2 of 3"),
        ("ArrowRight", "Lap 1", "3 of 3"),
        ("ArrowRight", "Lap 2", "1 of 3"),
        ("ArrowLeft", "Lap 1", "3 of 3"),
        ("Shift+ArrowLeft", "The start", "1 of 1"),
        ("ArrowLeft", "The start", "1 of 1"),
        ("End", "Lap 2", "3 of 3"),
        ("ArrowRight", "Lap 2", "3 of 3"),
        ("Home", "The start", "1 of 1"),
    ):
        replay.keyboard.press(key)
        shows(replay, label, progress)


def test_the_sliders_put_the_counters_where_they_stood(replay, hosting):
    def cars():
        return [int(re.search(r"\d+", car.get_attribute("transform"))[0]) for car in replay.locator(".counter").all()]

    def after(turn, side):
        return hosting.store.turns.numbered("derby", turn).status.scores[side] * 10

    replay.locator("#turn").fill("2")
    shows(replay, "Lap 2", "3 of 3")
    assert cars() == [after(2, "red"), after(2, "white")]
    replay.locator("#blow").fill("0")
    shows(replay, "Lap 2", "1 of 3")
    assert cars() == [after(2, "red"), after(1, "white")]
    assert replay.url.endswith("#2.1")


def test_play_runs_to_the_end_and_stops(replay):
    replay.clock.install()
    replay.get_by_role("button", name="Play").click()
    for label, progress in (("Lap 1", "2"), ("Lap 1", "3"), ("Lap 2", "1"), ("Lap 2", "2"), ("Lap 2", "3")):
        replay.clock.run_for(1100)
        shows(replay, label, f"{progress} of 3")
    replay.clock.run_for(1100)
    expect(replay.locator("#play")).to_have_text("Play")


def test_the_board_zooms_drags_and_follows_the_action(replay):
    replay.get_by_role("button", name="Zoom in").click()
    assert window(replay) == [150, 75, 500, 250]
    replay.locator("figure svg").hover()
    replay.mouse.down()
    replay.mouse.move(389, 843)
    replay.mouse.up()
    assert window(replay) == [0, 0, 500, 250]
    replay.keyboard.press("ArrowRight")
    shows(replay, "Lap 1", "2 of 3")
    assert window(replay) == [0, 150, 500, 250], "it follows the white car, which was below the window"
    replay.keyboard.press("ArrowRight")
    shows(replay, "Lap 1", "3 of 3")
    assert window(replay) == [0, 150, 500, 250]
    replay.keyboard.press("0")
    assert window(replay) == [0, 0, 800, 400]


@pytest.mark.parametrize("file", ["replay.html#2", "turn-2.html", "index.html"])
def test_a_tap_on_a_counter_tells_its_details(page, root, file):
    page.goto(f"{root}/games/derby/{file}")
    page.locator(".counter").last.tap()
    expect(page.locator("output")).to_have_text(f"white car {MARKUP}")
    expect(page.locator("output")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Zoom in")).to_be_in_viewport(ratio=1)
    note, piece = page.locator("output").bounding_box(), page.locator(".counter").last.bounding_box()
    assert min(abs(note["y"] + note["height"] - piece["y"]), abs(piece["y"] + piece["height"] - note["y"])) < 10


def test_the_replay_of_a_resigned_game_ends_with_its_result(page, root, hosting):
    hosting.change(phase=Phase.OVER, outcome=Outcome("white", "Ann resigned. White wins."), archive_from=3)
    hosting.update()
    page.goto(f"{root}/games/derby/replay.html#2.2")
    shows(page, "Lap 2", "2 of 3")
    expect(page.get_by_text("White wins.")).to_be_hidden()
    page.keyboard.press("End")
    expect(page.get_by_text("Ann resigned. White wins.")).to_be_in_viewport()


def test_play_at_the_end_starts_again(replay):
    replay.keyboard.press("End")
    shows(replay, "Lap 2", "3 of 3")
    replay.clock.install()
    replay.clock.pause_at(time.time() + 60)
    replay.get_by_role("button", name="Play").click()
    shows(replay, "The start", "1 of 1")
    expect(replay.locator("#play")).to_have_text("Pause")


@pytest.mark.parametrize("touched", ["#next-turn", "#turn"])
def test_the_keys_mean_the_same_whatever_was_touched_last(replay, touched):
    replay.clock.install()
    replay.clock.pause_at(time.time() + 60)
    replay.locator(touched).focus()
    replay.keyboard.press("ArrowRight")
    shows(replay, "Lap 1", "2 of 3")
    replay.keyboard.press("Space")
    expect(replay.locator("#play")).to_have_text("Pause")
    shows(replay, "Lap 1", "2 of 3")


def test_a_turn_played_again_has_a_new_address_and_is_marked(page, served, hosting):
    def script():
        page.reload()
        shows(page, "Lap 2", "1 of 3")
        return page.locator("script[src^=turn-2]").get_attribute("src")

    page.goto(f"{served}/games/derby/replay.html#2")
    cancelled = script()
    expect(page.locator("#again")).to_be_hidden()
    hosting.roll_back(to=1)
    hosting.play_again()
    hosting.update()
    # The test's server tells a change only to the second.
    os.utime(hosting.folder / "games/derby/replay.html", (time.time() + 9,) * 2)
    assert script() != cancelled
    expect(page.locator("#again")).to_be_visible()
    assert hosting.read("index.html").count("played again") == 1


def test_every_page_fits_a_small_phone_with_large_text(page, root):
    page.set_viewport_size({"width": 360, "height": 640})
    for file in ("index.html", "turn-2.html", "replay.html", "dice.html", "rules.html"):
        page.goto(f"{root}/games/derby/{file}")
        page.add_style_tag(content="html { font-size: 200% }")
        assert page.evaluate(OVERFLOW) <= 0, file


def test_the_trojan_war_s_pages_are_light_and_a_zoomed_replay_misses_no_blow(page, served, hosting):
    hosting.new("troy", turns=5, ruleset="trojan-war", setup=make_setup(TrojanWar.spec))
    hosting.update()
    assert len(hosting.read("turn-5.html", "troy")) + len(hosting.read("turn-5.js", "troy")) < 85_000
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    for file in ("turn-5.html", "replay.html#5"):
        asked.clear()
        page.goto(f"{served}/games/troy/{file}")
        expect(page.locator(".counter").first).to_be_attached()
        assert len(asked) < 20
    seen = page.evaluate(EVERY_BLOW_ZOOMED)
    assert len(seen) > 5
    assert all(seen)


@pytest.mark.parametrize("name", ruleset_names())
def test_a_page_s_shortened_board_looks_as_the_game_drew_it(browser, hosting, name):
    def seen(html):
        page.set_content(f"<style>.shapes {{ position: absolute }} body, figure {{ margin: 0 }}</style>{html}")
        return Image.open(io.BytesIO(page.screenshot())).convert("L")

    hosting.new(turns=3, ruleset=name, setup=make_setup(find_ruleset(name).spec))
    turn = hosting.store.turns.last()
    rules = hosting.store.ruleset(name, turn.setup)
    board = rules.present(view_after(rules, turn, None), events_of(rules, turn, None)).pictures[0]
    board = replace(board, stamps=tuple(replace(stamp, once=True) for stamp in board.stamps))
    with browser.new_context(viewport={"width": board.width, "height": board.height}) as context:
        page = context.new_page()
        shortened = seen(figures(Site(hosting.folder, hosting.cache, mending=False), [board]))
        assert ImageChops.difference(shortened, seen(picture_svg(board))).getextrema()[1] < 64


def test_the_mail_fits_a_phone_and_turns_dark_when_asked(browser, shared_cache):
    html = Press(shared_cache).render(LETTER, "Friday", "https://example.org/" + "x" * 99).html
    with browser.new_context(viewport=PHONE, color_scheme="dark", offline=True) as context:
        page = context.new_page()
        page.set_content(html)
        assert page.evaluate(OVERFLOW) <= 0
        expect(page.locator(".sheet")).to_have_css("background-color", "rgb(23, 17, 13)")
        expect(page.locator(".offer")).to_have_css("color", "rgb(243, 227, 195)")

import io
import os
import re
from email.message import EmailMessage
from email.policy import SMTP
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image
from selectolax.lexbor import LexborHTMLParser

from pbem.engine import Fault, Flaw, Item, Page, Picture, Section, Stamp
from pbem.kit.svg import tag
from pbem.reports import raster
from pbem.reports.letters import Press, page_text
from pbem.reports.vector import picture_file
from pbem.store.letter import Letter
from tests.reports.race import MARKUP, board

LONG_ORDER = "Ajax attack Hector else Aeneas else Paris, again twice, advance, then " + "and so on " * 8 + "end"
PAGE = Page(
    story=("Ajax wounds Hector.",),
    brief=("The score is 4 to 2.",),
    pictures=(board({"red": 3, "white": 9}),),
    sections=(Section("In reach", (Item("Teucer", ("Paris, 1 in 3",)),), (("Hero", "Odds"), ("Ajax", "50%"))),),
    log=(Section("Every blow", (Item("Ajax rolls 6."),)),),
)
LETTER = Letter(
    subject="Your move",
    banner="troy, the Greeks",
    title="Game-Turn 3",
    notices=("Welcome back.\nAll is well.",),
    call="Reply ok to play these orders.",
    if_missed="The computer then plays for you.",
    faults=(Fault("Ajax atack", Flaw.INVALID, "There is no such verb.", "Write attack."),),
    offer=Section("Suggested orders", (Item("Teucer shoot Paris", ("1 in 3",)), Item(LONG_ORDER))),
    talk=(f"Bob: {MARKUP}",),
    echo=(Section("Taken from your mail", (Item("Thoas forward 3"),)),),
    page=PAGE,
    sections=(Section("Standing orders", (Item("always counterattack"),)),),
    small_print=("The key was abc.",),
)


@pytest.fixture
def press(shared_cache):
    return Press(shared_cache)


def text_lines(text):
    return [" ".join(line.split()) for line in text.splitlines() if line.strip() and not re.fullmatch("[-=]+", line)]


def html_lines(html):
    return text_lines(LexborHTMLParser(html).body.text())


def as_sent(mail):
    message = EmailMessage(SMTP.clone(cte_type="7bit"))
    message.set_content(mail.text)
    message.add_alternative(mail.html, "html")
    html = len(message.get_body().as_bytes())
    for part in (*mail.images, *mail.attachments):
        message.add_attachment(part.data, *part.content_type.split("/"), filename=part.name)
    return html, len(message.as_bytes())


def test_the_story_comes_first_then_what_to_do_and_by_when(press):
    text = press.render(LETTER, "Friday 18:00", "https://example.org/t", "Write above this line.").text
    order = (
        "Write above", "troy, the", "Game-Turn 3", "Welcome back", "Ajax wounds", "Reply ok", "Friday 18:00",
        "The computer then", "The score", "Ajax atack", "Teucer shoot", "Bob:", "The course", "Thoas forward",
        "In reach", "Standing orders", "Every blow", "https://example.org/t", "The key was",
    )  # fmt: skip
    assert text.startswith(order[0])
    assert sorted(order, key=text.index) == list(order)


def test_text_and_html_have_the_same_lines(press):
    mail = press.render(LETTER, "Friday 18:00", "https://example.org/t?a&b", "Write above this line.")
    assert html_lines(mail.html) == text_lines(mail.text)


def test_each_offered_order_stands_alone_on_its_line(press):
    mail = press.render(LETTER)
    for order in ("Teucer shoot Paris", LONG_ORDER):
        assert order in mail.text.splitlines()
        assert order in [node.text() for node in LexborHTMLParser(mail.html).css(".offer div")]


def test_the_deadline_is_shown_only_with_what_happens_at_it(press):
    assert "Friday" not in press.render(replace(LETTER, if_missed=""), "Friday").text
    assert "The computer then" not in press.render(LETTER).text


def test_what_players_type_stays_text(press):
    mail = press.render(replace(LETTER, talk=(f"{MARKUP}\x1b[2J\x00\u202e",)))
    assert not LexborHTMLParser(mail.html).css("script")
    assert f"{MARKUP}[2J\n" in mail.text
    assert not re.search("[\x00\x1b\u202e]", mail.text + mail.html)


def test_pictures_are_inline_and_the_board_is_attached_as_svg(press):
    (whole,) = PAGE.pictures
    mail = press.render(replace(LETTER, page=Page(pictures=(whole, replace(whole, name="close-up", width=200)))))
    sources = [image.attributes["src"] for image in LexborHTMLParser(mail.html).css("img")]
    assert sources == ["cid:board.png", "cid:close-up.png"] == [f"cid:{image.name}" for image in mail.images]
    assert [(part.name, part.data) for part in mail.attachments] == [("board.svg", picture_file(whole))]
    assert not mail.warning


def test_a_mail_whose_pictures_cannot_be_drawn_goes_without_them(press):
    broken = Picture("board", "Broken", 9, 9, (Stamp("<text", 9, 9),))
    mail = press.render(replace(LETTER, page=replace(PAGE, pictures=(broken,))))
    assert "could not be drawn" in mail.warning
    assert not mail.images and "cid:" not in mail.html and LONG_ORDER in mail.html


def test_what_gmail_would_clip_is_attached_instead_least_urgent_first(press):
    log = tuple(Section(f"Round {n}", tuple(Item(f"Blow {n}.{m} – é") for m in range(60))) for n in range(60))
    mail = press.render(replace(LETTER, page=replace(PAGE, log=log)))
    rest = mail.attachments[0].data.decode()
    assert 80_000 < as_sent(mail)[0] < 102_000
    assert "Round 0<" in mail.html and "Round 59<" in rest and mail.attachments[0].name in mail.text
    assert all((item.text in mail.html) != (item.text in rest) for section in log for item in section.items[::20])
    assert html_lines(mail.html) == text_lines(mail.text)


def test_one_huge_block_goes_without_taking_the_others_along(press):
    mail = press.render(replace(LETTER, talk=("Bob: " + "ha " * 50_000,)))
    assert as_sent(mail)[0] < 102_000
    assert LONG_ORDER in mail.text and "Ajax rolls 6." in mail.text


def test_heavy_pictures_are_made_smaller_until_the_mail_fits(press, monkeypatch):
    noise = io.BytesIO()
    Image.frombytes("L", (700, 700), Random(1).randbytes(490_000)).save(noise, "PNG")
    monkeypatch.setattr(raster, "picture_png", lambda *_: noise.getvalue())
    heavy = Picture("board", "Heavy", 700, 700, (Stamp(tag("g") * 150_000, 9, 9),))
    mail = press.render(replace(LETTER, page=Page(pictures=(heavy, replace(heavy, name="close-up")))))
    assert as_sent(mail)[1] <= 600_000
    assert len(mail.images) == 2 and [part.name for part in mail.attachments] == ["board.svg.zip"]


def test_fuzz_any_letter_stays_within_its_limits_with_the_same_words_in_both_parts(press):
    for seed in range(8 * int(os.environ.get("PBEM_FUZZ", "1"))):
        rng = Random(seed)

        def texts(rng=rng):
            words = rng.choices(["Ajax", "<b>", "&amp;", "Ἕκτωρ", "a=b", "'"], k=rng.choice([1, 9, 90]))
            return (" ".join(words),) * rng.choice([0, 1, 5, 300])

        sections = [Section("Part", tuple(map(Item, texts()))) for _ in range(4)]
        page = Page(texts(), texts(), (), (sections[0],), (sections[1],))
        mail = press.render(
            replace(LETTER, notices=texts(), talk=texts(), offer=sections[2], echo=(sections[3],), page=page)
        )
        html, whole = as_sent(mail)
        assert html < 102_000 and whole <= 600_000, seed
        assert html_lines(mail.html) == text_lines(mail.text), seed


def test_a_page_for_the_terminal_has_its_words_and_lined_up_tables():
    text = page_text(PAGE)
    assert text.startswith("Ajax wounds Hector.\n\nThe score") and text.endswith("Ajax rolls 6.")
    assert "Teucer\n   Paris, 1 in 3\n\nHero  Odds\nAjax  50%\n" in text


def test_only_an_item_with_details_is_set_apart_from_its_neighbours():
    heroes = Section("Heroes", (Item("Ajax"), Item("Teucer", ("reach Paris",)), Item("Thoas"), Item("Sinon")))
    assert "Ajax\n\nTeucer\n   reach Paris\n\nThoas\nSinon" in page_text(Page(sections=(heroes,)))

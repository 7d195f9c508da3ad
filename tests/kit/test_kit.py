from xml.etree import ElementTree

import pytest

from pbem.engine import Flaw, OrderError, Picture, Stamp
from pbem.kit.addresses import ADDRESS
from pbem.kit.grammar import Words, sounds_like_talk
from pbem.kit.guide import sections
from pbem.kit.names import Names
from pbem.kit.svg import picture_svg, tag
from pbem.kit.text import decode

HEROES = Names(
    "hero", {"ajax": ["Ajax", "Aias"], "ajax2": ["Ajax the Less"], "men": ["Menelaus"], "mst": ["Menestheus"]}
)


@pytest.mark.parametrize(("typed", "id"), [("AJAX", "ajax"), ("aïas", "ajax"), ("menel", "men"), ("ajax the", "ajax2")])
def test_a_name_matches_in_any_case_by_spelling_or_unique_prefix(typed, id):
    assert Words(typed).name(HEROES) == id


def test_an_ambiguous_name_is_never_guessed_and_a_typo_gets_a_hint():
    with pytest.raises(OrderError, match="could be Menelaus or Menestheus") as error:
        HEROES.find("Mene")
    assert error.value.flaw is Flaw.AMBIGUOUS
    with pytest.raises(OrderError, match="Did you mean Menelaus"):
        HEROES.find("Menalaus")


def test_talk_is_told_from_a_broken_order():
    assert sounds_like_talk("Hector will pay!") and not sounds_like_talk("Ajax atack Hector")


def test_text_stays_text_in_svg():
    hostile = '</text><script>&"'
    picture = Picture("board", "", 9, 9, (Stamp(tag("text", hostile, fill=hostile), 9, 9, details=hostile),))
    title, text = ElementTree.fromstring(picture_svg(picture))[0]
    assert title.text == text.text == text.get("fill") == hostile


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(encoding):
    assert decode("é\r\nb\rc".encode(encoding)) == "é\nb\nc"


@pytest.mark.parametrize(
    "text", ["../x@example.org", "a/b@example.org", "a@b", "a b@example.org", "a@example.org\nBcc: x"]
)
def test_what_is_unsafe_in_a_header_or_path_is_no_address(text):
    assert not ADDRESS.fullmatch(text) and ADDRESS.fullmatch("o'neil+troy@mail.example.org")


def test_rules_in_markdown_become_sections():
    (found,) = sections("# T\n\n## Moves\n\nOne\ntwo.\n\n- `a`\n- b\n\n| x | y |\n|---|---|\n| 1 | 2 |\n")
    assert [item.text for item in found.items] == ["One two.", "a", "b"] and found.table == (("x", "y"), ("1", "2"))

"""Every installed game, through the press and into the archive."""

import io

import pytest
from cairosvg import svg2png
from PIL import Image, ImageChops

from pbem.engine import Picture, Stamp
from pbem.kit.art import label
from pbem.kit.registry import find_ruleset, ruleset_names
from pbem.kit.setups import make_setup
from pbem.kit.svg import picture_svg, tag
from pbem.reports.letters import Press
from pbem.reports.proof import discrepancies
from pbem.reports.sources import find_games
from pbem.reports.vector import picture_file
from pbem.store.history import events_of, view_after
from pbem.store.letter import Letter
from tests.reports.race import MARKUP
from tests.reports.test_letters import as_sent


def look_alike(picture):
    one, other = (Image.open(io.BytesIO(svg2png(svg))) for svg in (picture_file(picture), picture_svg(picture)))
    return ImageChops.difference(one, other).getbbox(alpha_only=False) is None


def test_the_mailed_svg_writes_what_recurs_once_and_looks_the_same():
    name = label('Ajax fill="red"', 40, 20, 12.5, halo="#ffffff")
    classed = tag("circle", r=9, fill="#00ff00", **{"class": "own"})
    stamps = (Stamp(name, 80, 30, details=MARKUP), Stamp(name, 80, 30, 9, 30), Stamp(classed, 9, 9, 20, 20))
    wedge = tag("path", d="M0 0L10.5 0L10.5 10.5L5.25 5.25Z", fill="#0000ff")
    stamps += tuple(Stamp(tag("g", wedge, transform=f"scale({n})"), 33, 33, 20 * n, 30) for n in (1, 2, 3))
    picture = Picture("board", "", 90, 60, stamps, 5, 5)
    assert picture_file(picture).count(b"<text") == name.count("<text")
    assert picture_file(picture).count(b"M0 0L10.5") == 1
    assert b"<script" not in picture_file(picture)
    assert look_alike(picture)


@pytest.mark.parametrize("name", ruleset_names())
def test_a_game_in_full_swing_is_mailed_whole_and_archived(hosting, name):
    hosting.new(turns=5, ruleset=name, setup=make_setup(find_ruleset(name).spec))
    assert hosting.update() == {}
    proof = find_games(str(hosting.folder))[0].proof
    assert any(turn.rolls for turn in proof.turns) and not list(discrepancies(proof))
    turn = hosting.store.turns.last()
    ruleset = hosting.store.ruleset(name, turn.setup)
    seat = ruleset.setup.seats[0]
    page = ruleset.present(view_after(ruleset, turn, seat), events_of(ruleset, turn, seat))
    mail = Press(hosting.cache).render(Letter(subject="", title="Report", page=page))
    assert not mail.warning and as_sent(mail)[1] <= 600_000
    assert [part.name for part in mail.attachments] == ["board.svg"]

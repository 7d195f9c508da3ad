import re

import pytest

from pbem.engine import SetupError
from pbem.kit.setups import make_setup
from pbem.kit.text import decode
from pbem_salamis import Salamis
from pbem_salamis.rules.chart_file import read_chart
from tests.salamis.games import salamis

TEXT = salamis().setup.files["board"]
ROWS = [line.split() for line in TEXT.splitlines() if line.strip() and not line.startswith("#")]


def contents(text):
    chart = read_chart(text)
    return chart.width, chart.height, chart.water, chart.starts, chart.throne, chart.names


def with_squares(**cells):
    """The board without its comments, so that row N is on line N + 1."""
    rows = [list(row) for row in ROWS]
    for square, cell in cells.items():
        rows[int(square[1:])][ROWS[0].index(square[0]) + 1] = cell
    return "\n".join(map(" ".join, rows))


def test_the_straits_are_read():
    chart = read_chart(TEXT)
    assert (chart.width, chart.height, chart.throne, chart.guard) == (14, 15, "N3", "P1")
    assert (chart.starts["S2"], chart.starts["P30"]) == ("J10", "U15")
    assert "K7" in chart.water
    assert not {"N3", "H6"} & chart.water
    assert ("L2", "Mount Aigaleos") in chart.names


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.replace("\n", "\r").encode(),
        TEXT.encode("utf-16"),
        TEXT.replace(" ", "\xa0").encode("cp1252"),
        TEXT.replace("\n", "  \u200b\n\n").encode() + b"\x1a",
        "\n".join("\t".join(row) for row in ROWS).encode(),
        ("sep=;\n" + "\n".join(";".join(row) + ";;" for row in ROWS) + "\n;;;").encode(),
        "\n".join(",".join(f'"{cell}"' for cell in line.split()) for line in TEXT.splitlines()).encode(),
        re.sub(r"\b[A-Z][0-9]*\b", lambda name: name[0].lower(), TEXT).replace("^^^", "^").encode(),
    ],
    ids=["notepad", "old-mac", "utf-16", "no-break", "stray-marks", "tabs", "semicolons", "quoted-csv", "lower-case"],
)
def test_a_board_reads_the_same_however_it_was_saved(saved):
    assert contents(decode(saved)) == contents(TEXT)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing\n", "it has no rows"),
        ("My board\n" + with_squares(), "line 1: the first row must letter the columns"),
        (with_squares(K7="?"), 'line 8: square K7 holds "?"'),
        (with_squares(K7="P31"), 'line 8: square K7 holds "P31"'),
        (with_squares(K7=""), "line 8: row 7 has 13 squares for 14 columns"),
        (with_squares(K7=". ."), "line 8: row 7 has 15 squares"),
        (with_squares().replace("\n7 ", "\n8 "), "line 8: row 7 comes next"),
        (with_squares(K7="P2"), "line 8: P2 is on K7, and also on L4"),
        (with_squares(J10=".", N3="^"), "no square for S2 and X"),
        (with_squares(N3="^", N2="X"), "line 3: Xerxes on N2 needs exactly one Persian beside him, and has none"),
        (with_squares(M3="P2", L4="."), "line 4: Xerxes on N3 needs exactly one Persian beside him, and has P1 and P2"),
        (with_squares(D15="P30", U15="."), "line 16: no Greek can ever come alongside P30 on D15"),
        (with_squares(D15="S2", J10="."), "line 16: there is no open water between S2 on D15"),
        (with_squares() + "\nname Z40 Athens", 'line 23: the name "Athens" is on Z40'),
        (with_squares() + "\nname K7", "line 23: write a square and a name"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_mistake_is_named_by_line_and_cause(text, message):
    with pytest.raises(SetupError, match=f"^The board file.*{re.escape(message)}"):
        read_chart(text)


def test_the_short_game_keeps_a_guard_with_a_high_number():
    rules = Salamis(make_setup(Salamis.spec, ["sparta"], files={"board": with_squares(N4="P30", U15="P1")}))
    assert rules.scenario.persians == ("P1", "P2", "P3", "P4", "P5", "P30")

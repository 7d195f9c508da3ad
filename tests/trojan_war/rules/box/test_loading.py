import csv
import io

import pytest

from pbem.engine import SetupError
from pbem.kit.setups import make_setup
from pbem_trojan_war import TrojanWar
from pbem_trojan_war.rules.box.loading import load_components
from pbem_trojan_war.rules.box.terms import Kind, Result, Side
from tests.trojan_war.field import FILES

SHIPPED = make_setup(TrojanWar.spec).files


def contents(files):
    components = load_components(files)
    return components.board.terrain, components.cards, components.results, components.pool, components.chariot_move


def resaved(text, change=lambda rows: rows, **dialect):
    saved = io.StringIO()
    csv.writer(saved, **dialect).writerows(change(list(csv.reader(io.StringIO(text)))))
    return saved.getvalue()


def each_cell(change):
    return lambda rows: [[change(cell) for cell in row] for row in rows]


def test_the_counters_keep_every_printed_value():
    cards = load_components(SHIPPED).cards
    assert (cards["menelaus"].attack, cards["menelaus"].defence) == (6, 7) and cards["menelaus"].rank > 1
    assert (cards["pirus"].attack, cards["pirus"].defence) == (5, 4)
    assert (cards["achilles"].move, cards["achilles"].rank, cards["odysseus"].rank) == (9, 3, 3)
    assert (cards["patroclus"].rank, cards["patroclus"].attack) == (3, 7) and cards["deiphobus"].rank < 3
    assert cards["paris"].bow and cards["philoctetes"].bow and cards["sinon"].side is Side.GREEKS


@pytest.mark.parametrize(("side", "count"), [(Side.GREEKS, 56), (Side.TROJANS, 51)])
def test_the_roster_is_as_large_as_the_printed_one(side, count):
    kinds = [card.kind for card in load_components(SHIPPED).cards.values() if card.side is side]
    assert (len(kinds), kinds.count(Kind.STARRED)) == (count, 4) and kinds.count(Kind.REPLACEMENT) >= 12


def test_the_table_keeps_every_printed_result_and_never_gets_milder():
    results = load_components(SHIPPED).results
    rows = list(zip(*results.values(), strict=True))
    assert rows[0] == (*[Result.MISS] * 9, Result.CHARIOT, Result.STUN, Result.PANIC, Result.PANIC)
    assert rows[1][:4] == (Result.MISS,) * 4 and results[2][2] is Result.STUN
    assert all(list(line) == sorted(line) for line in (*rows, *results.values()))


SAVED = {
    "semicolons": lambda text: resaved(text, delimiter=";"),
    "tabs": lambda text: resaved(text, delimiter="\t"),
    "all quoted": lambda text: resaved(text, quoting=csv.QUOTE_ALL),
    "a byte order mark and a hint for Excel": lambda text: "\ufeffsep=,\n" + text,
    "a title and empty rows": lambda text: "My copy,,\n,,\n" + text.replace("\n", ",,\n,,,\n"),
    "padding": lambda text: resaved(text, each_cell(lambda cell: f" {cell}\xa0")),
    "decimals": lambda text: resaved(
        text, each_cell(lambda cell: f"{cell},0" if cell.isdigit() else cell), delimiter=";"
    ),
    "no plus and a true minus": lambda text: text.replace(",+", ",").replace(",-", ",−"),
    "other capitals": lambda text: text.replace("name,", "NAME,").replace("defence", "Defense").replace("Miss", "MISS"),
    "columns reversed": lambda text: resaved(text, lambda rows: [row[::-1] for row in rows if row[0][0] != "#"]),
}


@pytest.mark.parametrize("way", SAVED)
def test_the_files_read_the_same_however_they_were_saved(way):
    assert contents({name: SAVED[way](text) for name, text in SHIPPED.items()}) == contents(SHIPPED)


@pytest.mark.parametrize(
    ("file", "old", "new", "error"),
    [
        ("heroes", "Ajax,,3,8,9", "Ajax,,3,eight,9", 'heroes file, row 9: column "attack" is "eight"'),
        ("heroes", "Ajax,,3,8,9", "Ajax,,3,8.5,9", "whole number"),
        ("heroes", "Ajax,,3", "Ajax,,4", 'row 9: column "class" is "4". It must be I, II or III'),
        ("heroes", "Sinon", "Thoas", "row 19: there is already a hero called Thoas"),
        ("heroes", "Aias", "Dio", '"Dio" already means Diomedes'),
        ("heroes", "Hector", "Hektor", "needs a row for Hector among the regular Trojans"),
        ("heroes", "Sinon", "<b>", "can't be a name"),
        ("heroes", ",move,", ",speed,", 'row 1: there is no column headed "move"'),
        ("heroes", "Aias", "Aias,oops", '"oops" is beyond the last column'),
        ("heroes", "name", "hero", "no row of headings"),
        ("combat", "3,S,S", "3,S,Q", 'combat file, row 4: column "-4" is "Q"'),
        ("combat", "\n6,", "\n5,", "roll 5 is given twice"),
        ("combat", "\n6,", "\n#", "no row for roll 6"),
        ("map", "3,W,W", "3,W,.", "map file, row 3: hex 0102 is open to the plain"),
        ("map", "6,G,G", "6,G,.", "row 7: line G must cross the map"),
        ("map", "2,C,C", "2,C,S", "ships belong in row 1"),
        ("map", "1,C,S,C,S", "1,C,C,C,C", "at least 6 ships"),
        ("map", "4,.,.", "4,.,", 'row 5: column "2" is empty'),
        ("map", "\n7,", "\n#", 'no row with 7 in column "row"'),
        ("counters", "Mist,3", "Fog,3", 'counters file, row 7: column "counter" is "Fog"'),
        ("counters", "Mist,3\n", "", "no row for Mist"),
        ("counters", ",3", ",2", "18 god counters"),
    ],
)
def test_a_mistake_is_named_by_file_row_and_cause(file, old, new, error):
    with pytest.raises(SetupError) as raised:
        load_components(FILES | {file: FILES[file].replace(old, new)})
    assert error in str(raised.value)

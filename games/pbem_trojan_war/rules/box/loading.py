"""Checks the four data files and makes the components from them."""

import re
from collections.abc import Mapping
from functools import lru_cache

from pbem.engine import SetupError
from pbem.kit.names import fold
from pbem.kit.text import listed
from pbem_trojan_war.rules.box.board import Board, Terrain
from pbem_trojan_war.rules.box.components import HIGHEST_COLUMN, LOWEST_COLUMN, Card, Components
from pbem_trojan_war.rules.box.csv_tables import Row, read_rows
from pbem_trojan_war.rules.box.errata import Mend
from pbem_trojan_war.rules.box.terms import God, Hex, Kind, Result, Side, hex_name

_TERRAIN = {terrain.casefold(): terrain for terrain in Terrain}
_SIDES = {word: side for side in Side for word in (side.value, side.value[:-1])}
_KINDS = {kind.value: kind for kind in Kind} | {"": Kind.REGULAR, "*": Kind.STARRED, "r": Kind.REPLACEMENT}
_CLASSES = {word: rank for rank in (1, 2, 3) for word in (str(rank), "i" * rank)}
_RESULTS = {word: result for result in Result for word in (fold(result.name), fold(result.label), fold(result.name[0]))}
_RESULTS |= {"wounded": Result.WOUND, "killed": Result.KILL}
_CHARIOT_MOVE = "Chariot movement"
_COUNTERS: dict[str, str] = {fold(name): name for name in (*God, _CHARIOT_MOVE)}
_FEWEST_SHIPS = 6
_LARGEST_DRAW = 20

_NAMED = {
    (Side.GREEKS, Kind.STARRED): "Achilles, Patroclus, Neoptolemus, Philoctetes",
    (Side.GREEKS, Kind.REGULAR): "Agamemnon, Diomedes, Odysseus, Ajax, Ajax the Lesser, Antilochus, Eurypylus, "
    "Podarces, Nireus, Penelos",
    (Side.TROJANS, Kind.STARRED): "Pandarus, Penthesilea, Memnon, Eurypylus of Mysia",
    (Side.TROJANS, Kind.REGULAR): "Hector, Paris, Sarpedon, Glaucus, Asteropaeus, Deiphobus, Helenus, Acamas",
}
"""Those whom the scenarios name."""


def load_components(files: Mapping[str, str], errata: frozenset[Mend] = frozenset(Mend)) -> Components:
    return _components(files["counters"], files["map"], files["heroes"], files["combat"], errata)


@lru_cache(maxsize=4)
def _components(counters: str, map: str, heroes: str, combat: str, errata: frozenset[Mend]) -> Components:
    """A listener opens its games afresh at each tick, and all that is remembered of a board goes by its identity."""
    pool, chariot_move = _counters(counters)
    return Components(_board(map), _cards(heroes), _results(combat), pool, chariot_move, errata)


def _id(name: str) -> str:
    return "-".join(filter(None, map(fold, name.split())))


def _board(text: str) -> Board:
    rows = _numbered("map", read_rows("map", text, ("row", "1")), "row", 99)
    width = max(int(column) for row in rows.values() for column in row.cells if re.fullmatch("[0-9]{1,2}", column))
    terrain = {
        column * 100 + number: rows[number].choice(str(column), _TERRAIN, f"one of {' '.join(Terrain)}")
        for column in range(1, width + 1)
        for number in sorted(rows)
    }
    board = Board(terrain)
    _check_board(board, rows)
    return board


def _check_board(board: Board, rows: Mapping[int, Row]) -> None:
    def refuse(hexes: frozenset[Hex] | list[Hex], cause: str) -> None:
        if hexes:
            raise rows[min(hexes) % 100].error(f"hex {hex_name(min(hexes))} {cause}.")

    refuse(board.ships - board.home[Side.GREEKS], "is a ship, and ships belong in row 1")
    if len(board.ships) < _FEWEST_SHIPS:
        raise rows[1].error(f"there must be at least {_FEWEST_SHIPS} ships (S).")
    if not board.home[Side.TROJANS]:
        raise rows[board.rows].error("the last row needs some hexes inside Troy (I).")
    for side, wall, line in ((Side.GREEKS, "the Sea Wall", "G"), (Side.TROJANS, "the wall of Troy", "T")):
        gaps = [hex for hex in board.behind[side] if not board.within[side].issuperset(board.neighbours[hex])]
        refuse(gaps, f"is open to the plain through a gap in {wall}")
        if not board.rear[side].isdisjoint(board.within[side.enemy] | board.line[side.enemy]):
            row = rows[min(board.line[side], default=1) % 100]
            raise row.error(f"line {line} must cross the map without a gap, on its own side of the other line.")


def _cards(text: str) -> dict[str, Card]:
    cards: dict[str, Card] = {}
    taken: dict[tuple[Side, str], str] = {}
    for row in read_rows("heroes", text, ("name", "side", "kind", "class", "attack", "defence", "move", "bow")):
        card = _card(row)
        if card.id in cards:
            raise row.error(f'there is already a hero called {card.name}. Add to one name, as in "Eurypylus of Mysia".')
        for name in (card.name, *card.spellings):
            if taken.setdefault((card.side, fold(name)), card.name) != card.name:
                raise row.error(f'"{name}" already means {taken[card.side, fold(name)]}.')
        cards[card.id] = card
    for (side, kind), names in _NAMED.items():
        listed_as = {card.id for card in cards.values() if (card.side, card.kind) == (side, kind)}
        if missing := [name for name in names.split(", ") if _id(name) not in listed_as]:
            raise SetupError(f"The heroes file needs a row for {listed(missing)} among the {kind} {side.label}.")
    return dict(sorted(cards.items()))


def _card(row: Row) -> Card:
    name = row.text("name")
    spellings = tuple(filter(None, map(str.strip, row.text("spellings").split("/"))))
    for spelling in (name, *spellings):
        if not re.fullmatch(r"[^\W\d_][\w .'-]{1,29}", spelling):
            raise row.error(f'"{spelling}" can\'t be a name. Use 2 to 30 letters, digits and spaces, a letter first.')
    return Card(
        _id(name),
        name,
        row.choice("side", _SIDES, "greeks or trojans"),
        row.choice("kind", _KINDS, listed(Kind, "or")),
        row.choice("class", _CLASSES, "I, II or III"),
        row.number("attack", 0, 30),
        row.number("defence", 0, 30),
        row.number("move", 1, 30),
        0 if row.text("bow") in ("", "-") else row.number("bow", 0, 30),
        spellings,
    )


def _results(text: str) -> dict[int, tuple[Result, ...]]:
    columns = range(LOWEST_COLUMN, HIGHEST_COLUMN + 1)
    rows = _numbered("combat", read_rows("combat", text, ("roll", *map(str, columns))), "roll", 6)
    if len(rows) < 6:
        raise SetupError(f"The combat file has no row for roll {len(rows) + 1}.")
    wanted = listed((result.name.capitalize() for result in Result), "or")
    return {
        column: tuple(rows[roll].choice(str(column), _RESULTS, wanted) for roll in sorted(rows)) for column in columns
    }


def _numbered(file: str, rows: list[Row], column: str, highest: int) -> dict[int, Row]:
    numbered: dict[int, Row] = {}
    for row in rows:
        if numbered.setdefault(row.number(column, 1, highest), row) is not row:
            raise row.error(f"{column} {row.text(column)} is given twice.")
    if missing := [number for number in range(1, max(numbered, default=1) + 1) if number not in numbered]:
        raise SetupError(f'The {file} file has no row with {missing[0]} in column "{column}".')
    return numbered


def _counters(text: str) -> tuple[tuple[God, ...], int]:
    numbers: dict[str, int] = {}
    for row in read_rows("counters", text, ("counter", "number")):
        name = row.choice("counter", _COUNTERS, listed(_COUNTERS.values(), "or"))
        if name in numbers:
            raise row.error(f"{name} is given twice.")
        numbers[name] = row.number("number", int(name == _CHARIOT_MOVE), 30)
    if missing := [name for name in _COUNTERS.values() if name not in numbers]:
        raise SetupError(f"The counters file has no row for {listed(missing)}.")
    pool = tuple(god for god in God for _ in range(numbers[god]))
    if len(pool) < _LARGEST_DRAW:
        raise SetupError(f"The counters file has {len(pool)} god counters, and scenario 11 draws {_LARGEST_DRAW}.")
    return pool, numbers[_CHARIOT_MOVE]

"""Reads and checks a board file. `data/straits.txt` describes the format."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import zip_longest

from pbem.engine import SetupError
from pbem.kit.text import counted, listed
from pbem_salamis.rules.chart import COLUMNS, Chart, distances, square_at
from pbem_salamis.rules.forces import FORCE_OF, PERSIAN_SHIPS

XERXES = "X"
PIECES = (*FORCE_OF, *PERSIAN_SHIPS, XERXES)
MOST_ROWS = 30
LONGEST_NAME = 24


@lru_cache(maxsize=4)  # All that is remembered of a chart goes by its identity.
def read_chart(text: str) -> Chart:
    """Raises SetupError with the line and the cause."""
    sheet = _Sheet()
    for number, cells in _lines(text):
        if cells[0].upper() == "NAME":
            sheet.add_name(number, cells[1:])
        elif sheet.width:
            sheet.add_row(number, [cell.upper() for cell in cells])
        else:
            sheet.add_heading(number, [cell.upper() for cell in cells])
    return sheet.chart()


def _lines(text: str) -> Iterator[tuple[int, list[str]]]:
    """A spreadsheet adds separators, quotes and perhaps a "sep=" line; an editor, marks that can't be seen."""
    for number, line in enumerate(re.split(r"\r\n?|\n", unicodedata.normalize("NFKC", text)), 1):
        visible = "".join(char for char in line.partition("#")[0] if unicodedata.category(char) != "Cf")
        cells = re.findall(r'[^\s,;|"“”]+', visible)
        if cells and cells[0].lower() != "sep=":
            yield number, cells


def _error(cause: str, line: int = 0) -> SetupError:
    return SetupError(f"The board file, line {line}: {cause}" if line else f"The board file: {cause}")


class _Sheet:
    """What the file has said so far, and on which lines."""

    def __init__(self) -> None:
        self.width = self.height = 0
        self.water: set[str] = set()
        self.squares: dict[str, str] = {}
        self.lines: dict[str, int] = {}
        self.names: list[tuple[int, str, str]] = []

    def add_heading(self, line: int, cells: list[str]) -> None:
        for cell, letter in zip_longest(cells, COLUMNS[: len(cells)]):
            if cell != letter:
                cause = f'the first row must letter the columns {" ".join(COLUMNS)}, and "{cell}" is out of place.'
                raise _error(f"{cause} Put # before a title or a comment.", line)
        self.width = len(cells)

    def add_name(self, line: int, cells: list[str]) -> None:
        name = " ".join(cells[1:])
        if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
            raise _error(f'write a square and a name of up to {LONGEST_NAME} letters, as in "name F13 Salamis".', line)
        self.names.append((line, cells[0].upper(), name))

    def add_row(self, line: int, cells: list[str]) -> None:
        row = self.height + 1
        if row > MOST_ROWS:
            raise _error(f"a board has at most {MOST_ROWS} rows.", line)
        if cells[0].lstrip("0") != str(row):
            raise _error(f'row {row} comes next and must begin with its number, not "{cells[0]}".', line)
        if (squares := len(cells) - 1) != self.width:
            cause = f"row {row} has {counted(squares, 'square')} for {self.width} columns."
            raise _error(f'{cause} Write "." for each square of open water.', line)
        for column, cell in enumerate(cells[1:]):
            self._add_square(line, square_at(column, self.height), cell)
        self.height = row

    def _add_square(self, line: int, square: str, cell: str) -> None:
        if not cell.strip("^"):
            return
        if cell in self.squares:
            raise _error(f"{cell} is on {square}, and also on {self.squares[cell]}. Keep one.", line)
        if cell in PIECES:
            self.squares[cell], self.lines[cell] = square, line
        elif cell != ".":
            raise _error(f'square {square} holds "{cell}". Write "." for water, "^^^" for land, a ship or X.', line)
        if cell != XERXES:
            self.water.add(square)

    def chart(self) -> Chart:
        if not self.height:
            raise _error("it has no rows of squares.")
        if missing := [piece for piece in PIECES if piece not in self.squares]:
            raise _error(f"rows 1 to {self.height} have no square for {listed(missing)}.")
        starts = {ship: self.squares[ship] for ship in PIECES if ship != XERXES}
        names = tuple((square, name) for _, square, name in self.names)
        chart = Chart(self.width, self.height, frozenset(self.water), starts, self.squares[XERXES], names)
        for line, square, name in self.names:
            if square not in chart.around:
                raise _error(f'the name "{name}" is on {square}, which is not a square of this board.', line)
        self._check_guard(chart)
        self._check_passages(chart)
        return chart

    def _check_guard(self, chart: Chart) -> None:
        guards = [ship for ship in PERSIAN_SHIPS if chart.starts[ship] in chart.beside[chart.throne]]
        if len(guards) != 1:
            cause = (
                f"Xerxes on {chart.throne} needs exactly one Persian beside him, and has {listed(guards) or 'none'}."
            )
            raise _error(cause, self.lines[XERXES])

    def _check_passages(self, chart: Chart) -> None:
        """The Greeks share one sea, and can fight their way to every Persian, leaving the guard for last."""
        fleet = tuple(chart.starts[ship] for ship in FORCE_OF)
        left = list(PERSIAN_SHIPS)
        while left:
            sea = distances(chart, fleet[:1], frozenset(chart.starts[ship] for ship in left))
            if cut_off := [ship for ship in FORCE_OF if chart.starts[ship] not in sea]:
                ship = cut_off[0]
                cause = f"there is no open water between {ship} on {chart.starts[ship]} and A1 on {fleet[0]}."
                raise _error(cause, self.lines[ship])
            targets = [ship for ship in left if ship != chart.guard] or left
            beaten = [ship for ship in targets if any(near in sea for near in chart.beside[chart.starts[ship]])]
            if not beaten:
                ship = targets[0]
                raise _error(f"no Greek can ever come alongside {ship} on {chart.starts[ship]}.", self.lines[ship])
            left = [ship for ship in left if ship not in beaten]

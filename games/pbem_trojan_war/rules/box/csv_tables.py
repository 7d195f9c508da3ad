"""Reads a table however a spreadsheet or an editor saved it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import TypeVar

from pbem.engine import SetupError
from pbem.kit.names import fold
from pbem.kit.text import listed

Value = TypeVar("Value")

_NUMBER = re.compile(r"([+-]?[0-9]{1,4})(?:[.,]0{1,2})?")
_ALSO = {"defense": "defence", "movement": "move", "dieroll": "roll", "die": "roll"}


class Row:
    def __init__(self, file: str, number: int, cells: Mapping[str, str]) -> None:
        self._place = f"The {file} file, row {number}"
        self.cells = cells

    def error(self, cause: str) -> SetupError:
        return SetupError(f"{self._place}: {cause}")

    def text(self, column: str) -> str:
        return self.cells.get(column, "")

    def number(self, column: str, lowest: int, highest: int) -> int:
        number = _whole(self.text(column))
        if number is None or not lowest <= number <= highest:
            raise self._wrong(column, f"a whole number from {lowest} to {highest}")
        return number

    def choice(self, column: str, meanings: Mapping[str, Value], wanted: str) -> Value:
        """`meanings` is keyed by folded words."""
        text = self.text(column)
        key = str(number) if (number := _whole(text)) is not None else fold(text) or text
        if key not in meanings:
            raise self._wrong(column, wanted)
        return meanings[key]

    def _wrong(self, column: str, wanted: str) -> SetupError:
        found = f'is "{self.text(column)}"' if self.text(column) else "is empty"
        return self.error(f'column "{column}" {found}. It must be {wanted}.')


def read_rows(file: str, text: str, columns: tuple[str, ...]) -> list[Row]:
    """The rows under the headings, which are the first row to hold `columns[0]` and something else."""
    for delimiter in ",;\t|":
        records = _records(file, text, delimiter)
        for number, cells in records:
            headings = [_heading(cell) for cell in cells]
            if columns[0] in headings and sum(map(bool, headings)) > 1:
                _check_headings(Row(file, number, {}), headings, columns)
                return [_row(file, number, headings, cells) for number, cells in records]
    raise SetupError(f"The {file} file has no row of headings. It needs the columns {listed(columns)}.")


def _records(file: str, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text.lstrip("\ufeff"), newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, record in enumerate(reader, 1):
            cells = [_clean(cell) for cell in record]
            if not next(filter(None, cells), "#").startswith("#"):
                yield number, cells
    except csv.Error as error:
        raise SetupError(f"The {file} file, row {reader.line_num}: {error}. Save it as CSV.") from error


def _check_headings(row: Row, headings: list[str], columns: tuple[str, ...]) -> None:
    if missing := [f'"{column}"' for column in columns if column not in headings]:
        raise row.error(f"there is no column headed {listed(missing, 'or')}.")
    if twice := [heading for heading in headings if heading and headings.count(heading) > 1]:
        raise row.error(f'two columns are headed "{twice[0]}".')


def _row(file: str, number: int, headings: list[str], cells: list[str]) -> Row:
    row = Row(file, number, {heading: cell for heading, cell in zip(headings, cells, strict=False) if heading})
    if stray := [cell for cell in cells[len(headings) :] if cell]:
        raise row.error(f'"{stray[0]}" is beyond the last column.')
    return row


def _clean(cell: str) -> str:
    plain = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-").replace("\u200b", "")
    return " ".join(plain.split()).removeprefix("'")


def _heading(cell: str) -> str:
    number = _whole(cell)
    return _ALSO.get(fold(cell), fold(cell)) if number is None else str(number)


def _whole(text: str) -> int | None:
    return int(match[1]) if (match := _NUMBER.fullmatch(text)) else None

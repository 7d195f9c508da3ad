"""A list of members, as spreadsheets and address books save one. Columns are found by their headings and content."""

import csv
import io
import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from pbem.kit.addresses import valid_address
from pbem.kit.text import decode
from pbem.referee.games.desk import Refusal

_DELIMITERS = ",;\t|"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""How an .xlsx or .ods file begins, and an .xls."""
_MOST_FAULTS = 10
_ADDRESS_HEADING = r"(?:\w+ )?(?:e ?mail|mail|courriel)(?: ?(?:address|addresse|adresse|1 value|1))?"
_NAME_HEADINGS = (
    r"nick ?name|display name|shown as|handle",
    r"(?:full |member s? ?|player s? ?)?name|nom|naam|nombre|member|player",
    r"(?:first|given|fore|christian) ?name|first|vorname|prénom",
)
"""The best first. Names are published, so a column of surnames is never added."""


class Entry(NamedTuple):
    address: str
    name: str


class _Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def read_members(data: bytes) -> tuple[list[Entry], list[str]]:
    """The members, and a note of each row that was passed over. Refuses a file with an address that is in doubt."""
    rows = _workbook_rows(data) if data.startswith(_WORKBOOKS) else _text_rows(data)
    rows = [row for row in rows if any(row.cells) and not _is_comment(row)]
    header = _header(rows)
    body = [row for row in rows if not header or (row.line > header.line and row.cells != header.cells)]
    column = _address_column(header, body)
    name_columns = _name_columns(header, body, column)
    found: dict[str, str] = {}
    faults, notes = [], []
    for row in body:
        cell = row.cell(column)
        entries = _entries_in(cell)
        if not header and len(row.cells) > 1 and all(_entries_in(each) for each in row.cells if each):
            entries = [entry for each in row.cells for entry in _entries_in(each)]  # A pasted To line.
        if entries:
            name = next(filter(None, map(row.cell, name_columns)), "")
            for entry in entries:
                found[entry.address] = found.get(entry.address) or name or entry.name
        elif any("@" in each for each in row.cells):
            faults.append(f'line {row.line}: "{cell}" is not one mail address, in column {column + 1}')
        else:
            notes.append(f"Line {row.line} has no address, and was passed over: {' '.join(filter(None, row.cells))}")
    if faults:
        raise Refusal("\n".join(("Nobody was added. Mend these, and import it again:", *faults[:_MOST_FAULTS])))
    return [Entry(*entry) for entry in found.items()], notes


def _text_rows(data: bytes) -> list[_Row]:
    text = decode(data)
    if "\0" in text:
        line = text.partition("\0")[0].count("\n") + 1
        raise Refusal(f"Line {line} has a NUL byte, so the file is damaged or is not text. Save it again as CSV.")
    if named := re.match(r'"?sep=(.)"?\n', text):  # Excel's own hint.
        return _split("\n" + text[named.end() :], named[1])
    readings = (_split(text, delimiter) for delimiter in _DELIMITERS)
    return max(readings, key=_fitness)


def _split(text: str, delimiter: str) -> list[_Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows = []
    try:
        for cells in reader:
            if any("\n" in cell and "@" in cell.partition("\n")[2] and delimiter in cell for cell in cells):
                raise csv.Error("a quotation mark is not closed, and swallows the rows after it")
            rows.append(_Row(reader.line_num, [_tidy(cell) for cell in cells]))
    except csv.Error as error:
        line = rows[-1].line + 1 if rows else 1
        raise Refusal(f"Nobody was added. Line {line}: {error}. Mend it, and import it again.") from error
    return rows


def _fitness(rows: list[_Row]) -> tuple[int, int]:
    """The right delimiter leaves the most addresses standing alone, and then the most cells beside them."""
    with_address = [row for row in rows if any(map(_entries_in, row.cells))]
    return len(with_address), sum(len(row.cells) for row in with_address)


def _workbook_rows(data: bytes) -> list[_Row]:
    """Those of the first sheet that has an address."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in book.sheet_names]
    except CalamineError as error:
        raise Refusal(f"That workbook can't be read ({error}). Save it as CSV, and import that.") from error
    sheet = next((sheet for sheet in sheets if any("@" in str(cell) for row in sheet for cell in row)), [])
    return [_Row(line, [_tidy(str(cell)) for cell in cells]) for line, cells in enumerate(sheet, 1)]


def _tidy(cell: str) -> str:
    """Without what copying from a web page adds, and with accents in one form."""
    visible = "".join(letter for letter in cell if unicodedata.category(letter) != "Cf")
    return " ".join(unicodedata.normalize("NFC", visible).split())


def _is_comment(row: _Row) -> bool:
    return row.cells[0].startswith("# ") and not _is_heading(row, _ADDRESS_HEADING)


def _entries_in(cell: str) -> list[Entry]:
    """One, or none if the cell is not an address."""
    name, _, address = cell.rpartition("<")
    address = address.strip(" >\"'“”‘’,;").lower().removeprefix("mailto:")
    return [Entry(address, name.strip(' "'))] if valid_address(address) and "@" not in name else []


def _plain(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", heading.casefold()))


def _is_heading(row: _Row, pattern: str) -> bool:
    return any(re.fullmatch(pattern, _plain(cell)) for cell in row.cells if "@" not in cell)


def _header(rows: list[_Row]) -> _Row | None:
    """The last row of headings above the first address. A title may stand above it."""
    first = next((at for at, row in enumerate(rows) if any(map(_entries_in, row.cells))), None)
    if first is None:
        raise Refusal("That file has no mail address. Save one row for each member, with a column of addresses.")
    patterns = (_ADDRESS_HEADING, "address", *_NAME_HEADINGS)
    return next((row for pattern in patterns for row in reversed(rows[:first]) if _is_heading(row, pattern)), None)


def _columns_headed(header: _Row | None, pattern: str) -> list[int]:
    return [at for at, cell in enumerate(header.cells if header else ()) if re.fullmatch(pattern, _plain(cell))]


def _address_column(header: _Row | None, body: list[_Row]) -> int:
    counts = Counter(at for row in body for at, cell in enumerate(row.cells) if _entries_in(cell))
    plainly_headed = [at for at in _columns_headed(header, "e ?mail(?: address)?") if counts[at]]
    return plainly_headed[0] if plainly_headed else counts.most_common(1)[0][0]


def _name_columns(header: _Row | None, body: list[_Row], address_column: int) -> list[int]:
    """Without headings, only a single other column of words is taken for the names."""
    if header:
        return [at for pattern in _NAME_HEADINGS for at in _columns_headed(header, pattern) if at != address_column]
    rows = [row for row in body if _entries_in(row.cell(address_column))]
    others = {at for row in rows for at, cell in enumerate(row.cells) if cell and at != address_column}
    worded = [at for at in others if not any(re.search(r"[\d@]", row.cell(at)) for row in rows)]
    return worded if len(worded) == 1 else []

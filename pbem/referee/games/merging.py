"""Where a new line goes among a draft's lines, which run in the order written."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from pbem.engine import Line


def merged(old: Sequence[Line], new: Sequence[Line], wrong: Collection[str] = ()) -> tuple[Line, ...]:
    """A new line takes the place of the one that it replaces. `wrong` are the texts of old lines with faults.

    A correction always keeps its place. Sound lines that are sent again trade places, to run as they are now written.
    """
    new = list({line.text: line for line in new}.values())
    replaced = {line: [at for at, other in enumerate(old) if _replaces(line, other, wrong)] for line in new}
    places = {line: _own_place(line, old, found) for line, found in replaced.items() if found}
    _trade_places(places, [line for line, at in places.items() if old[at].text not in wrong])
    gone = {at for found in replaced.values() for at in found}
    kept = [(at, line) for at, line in enumerate(old) if at not in gone]
    added = [(_place_among(new, number, places, len(old)), line) for number, line in enumerate(new)]
    return tuple(line for _, line in sorted((*kept, *added), key=lambda pair: pair[0]))


def _replaces(line: Line, other: Line, wrong: Collection[str]) -> bool:
    corrects = other.text in wrong and bool(line.unit) and line.unit == other.unit
    return corrects or line.key == other.key


def _own_place(line: Line, old: Sequence[Line], replaced: list[int]) -> int:
    return next((at for at in replaced if old[at].key == line.key), replaced[0])


def _trade_places(places: dict[Line, int], resent: list[Line]) -> None:
    """Attacks trade with attacks, and moves with moves."""
    alike: dict[str, list[Line]] = defaultdict(list)
    for line in resent:
        alike[line.key.removeprefix(line.unit) if line.unit else ""].append(line)
    for lines in alike.values():
        places.update(zip(lines, sorted(places[line] for line in lines), strict=True))


def _place_among(new: Sequence[Line], number: int, places: dict[Line, int], end: int) -> int:
    """A line that replaces none stays above the next that does, and otherwise goes to the end."""
    return next((places[line] for line in new[number:] if line in places), end)

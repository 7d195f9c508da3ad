"""Makes one note of the many that an order to a whole army can bring, which would fill a phone's screen."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pbem.kit.text import listed

_FEWEST = 3
_MOST_NAMED = 8


class Note(NamedTuple):
    text: str
    name: str = ""
    """Of the hero whom it is about."""
    together: str = ""
    """The same said of several, with "{names}" for them. Notes that share it are folded."""


def folded(notes: Iterable[Note]) -> list[str]:
    """Each folded note stands where the first of its kind did."""
    alike: dict[str, dict[str, str]] = defaultdict(dict)
    for note in notes:
        alike[note.together or note.text][note.text] = note.name
    return [
        text
        for together, names in alike.items()
        for text in (
            names if len(names) < _FEWEST else [together.replace("{names}", named_briefly(list(names.values())))]
        )
    ]


def named_briefly(names: Sequence[str]) -> str:
    if len(names) <= _MOST_NAMED:
        return listed(names)
    return listed([*names[: _MOST_NAMED - 2], f"{len(names) - _MOST_NAMED + 2} others"])

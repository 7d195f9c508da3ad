"""Makes one note of the many that an order to a whole army can bring, which would fill a phone's screen."""

import re
from collections import defaultdict
from collections.abc import Iterable

from pbem.kit.text import listed

_FEWEST = 3
_ALIKE = {
    re.compile(r"(?P<name>.+) stays at [0-9]{4}: no free hex in his reach is nearer to his goal\."): (
        "{names} stay where they are: no free hex in reach is nearer to their goal."
    ),
    re.compile(r"(?P<name>.+) stays at [0-9]{4}: he is boxed in\."): "{names} stay where they are: they are boxed in.",
    re.compile(r"As things stand, (?P<name>.+) makes no attack\. (?P<reason>.+)"): (
        "As things stand, {names} make no attack. {reason}"
    ),
}


def folded(notes: Iterable[str]) -> list[str]:
    """Each folded note stands where the first of its kind did."""
    alike: dict[str, dict[str, str]] = defaultdict(dict)
    for note in notes:
        found = next(filter(None, (pattern.fullmatch(note) for pattern in _ALIKE)), None)
        kind = _ALIKE[found.re].replace("{reason}", found.groupdict().get("reason", "")) if found else note
        alike[kind][note] = found["name"] if found else ""
    return [
        note
        for kind, names in alike.items()
        for note in (names if len(names) < _FEWEST else [kind.replace("{names}", listed(names.values()))])
    ]

"""Matching the rows of a quote to the mail that we sent. Each stretch of ours accounts for one row at most."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise

from pbem.mail.reading.rows import Orders, Role, Row, make_row, wording

_DISTINCTIVE = 12
_MOST_TRIES = 20
_MOST_SEARCHES = 20_000


class Sent:
    """Our mail's wording as one string, with the place of each line and of each suggested order."""

    def __init__(self, text: str, offered: Sequence[str], addresses: Sequence[str] = ()) -> None:
        lines = [key for line in text.splitlines() if (key := wording(make_row(line).text))]
        self.text = text
        self.addresses = addresses
        """Ours, as his reply has them."""
        self.wording = "".join(lines)
        self.lines = [range(*ends) for ends in pairwise(accumulate(map(len, lines), initial=0))]
        self.breaks = {0, *(line.stop for line in self.lines)}
        self.offered: dict[range, str] = {}
        keys = [wording(make_row(line).text) for line in offered]
        # The same orders may stand elsewhere in the mail too, so look for them all together first.
        at = next((at for at in range(len(lines)) if lines[at : at + len(keys)] == keys), 0)
        for line, key in zip(offered, keys, strict=True):
            if key in lines[at:]:
                at = lines.index(key, at) + 1
                self.offered[self.lines[at - 1]] = line


class Alignment:
    def __init__(self, rows: list[Row], sent: Sent, orders: Orders) -> None:
        self.keys = [wording(row.text) for row in rows]
        self.places: dict[int, range] = {}
        """For each row that is ours, where it is in our wording."""
        self._rows, self._sent, self._orders = rows, sent, orders
        self._used = bytearray(len(sent.wording))
        self._searches = 0
        self._place_distinctive()
        self._extend()
        self._place_the_rest()
        self._extend()
        if not self.is_cut_short():
            self._release_shortened_orders()

    def is_cut_short(self) -> bool:
        """Some clients quote only the beginning of a long mail, and stop in the middle of any line."""
        end = max((place.stop for place in self.places.values()), default=0)
        unfinished = self._sent.lines[-1].start > end and self._used.find(0) == end
        rest = range(max(self.places, default=0) + 1, len(self.keys))
        return unfinished and not any(self.keys[at] and self._rows[at].depth for at in rest)

    def covered(self, stretch: range) -> int:
        return self._used.count(1, max(stretch.start, 0), stretch.stop)

    def neighbours(self) -> list[tuple[int | None, int | None]]:
        """For each row, where our last row above it ends and our next row below it starts."""
        places = [self.places.get(at) for at in range(len(self.keys))]
        above, below = _carried_on(places), _carried_on(places[::-1])[::-1]
        return [(a.stop if a else None, b.start if b else None) for a, b in zip(above, below, strict=True)]

    def without_ours(self, at: int) -> str:
        """A row that is not wholly ours, less the stretches of our text that no other row accounts for."""
        words, his = self._rows[at].text.split(" "), []
        keys = [wording(word) for word in words]
        first = 0
        while first < len(words):
            length = self._length_of_ours(keys, first) if keys[first] else 0
            his += [] if length else [words[first]]
            first += length or 1
        return " ".join(his)

    def _length_of_ours(self, keys: list[str], first: int) -> int:
        """How many of the words from this one on are a stretch of ours that is too long or too whole for chance."""
        text, key, start, length = self._sent.wording, "", 0, 0
        for last in range(first, len(keys)):
            self._searches += 1
            key += keys[last]
            start = text.find(key, start) if self._searches < _MOST_SEARCHES else -1
            if start < 0:
                break
            stretch = range(start, start + len(key))
            is_whole = {stretch.start, stretch.stop} <= self._sent.breaks and len(key) > 3
            if keys[last] and (is_whole or len(key) >= 2 * _DISTINCTIVE) and not self.covered(stretch):
                length = last + 1 - first
        return length

    def _place(self, at: int, start: int) -> bool:
        key = self.keys[at]
        place = range(start, start + len(key))
        if start < 0 or not key or not self._sent.wording.startswith(key, start) or self.covered(place):
            return False
        self.places[at] = place
        self._used[place.start : place.stop] = b"\1" * len(key)
        return True

    def _place_distinctive(self) -> None:
        """The longest go first, since an order that he typed may be part of a sentence of ours."""
        counts, text = Counter(self.keys), self._sent.wording
        for at, key in sorted(enumerate(self.keys), key=lambda pair: -len(pair[1])):
            if len(key) >= _DISTINCTIVE and counts[key] == 1 and self._rows[at].role is Role.QUOTED:
                start = text.find(key)
                if start >= 0 and text.find(key, start + 1) < 0:
                    self._place(at, start)

    def _extend(self) -> None:
        """Places the rows that carry on from a placed row, and then those that lead up to one."""
        edge = 0
        for at, row in enumerate(self._rows):
            # An unquoted row is ours only as the tail of a line that the client wrapped without marking it.
            if at not in self.places and (row.role is Role.QUOTED or edge not in self._sent.breaks):
                self._place(at, edge)
            edge = self.places[at].stop if at in self.places else edge
        edge = -1
        for at, row in reversed(list(enumerate(self._rows))):
            if at not in self.places and row.role is Role.QUOTED:
                self._place(at, edge - len(self.keys[at]))
            edge = self.places[at].start if at in self.places else edge

    def _place_the_rest(self) -> None:
        edge = 0
        for at, row in enumerate(self._rows):
            if at not in self.places and row.role is Role.QUOTED and self.keys[at]:
                self._search(at, edge)
                if at not in self.places:
                    self._search(at, 0)
            edge = self.places[at].stop if at in self.places else edge

    def _search(self, at: int, edge: int) -> None:
        key, start = self.keys[at], edge - 1
        for _ in range(_MOST_TRIES):
            start = self._sent.wording.find(key, start + 1)
            if start < 0:
                return
            whole = {start, start + len(key)} <= self._sent.breaks
            fits = whole or (len(key) >= _DISTINCTIVE and not self._orders.any_in(self._rows[at].text))
            if fits and self._place(at, start):
                return

    def _release_shortened_orders(self) -> None:
        """Part of a suggested order is another order, and he made it."""
        for line in self._sent.offered:
            if 0 < self.covered(line) < len(line):
                for at, place in list(self.places.items()):
                    if place.start in line and place.stop <= line.stop:
                        del self.places[at]
                        self._used[place.start : place.stop] = bytes(len(place))


def _carried_on(places: list[range | None]) -> list[range | None]:
    last = None
    return [last := place or last for place in places]

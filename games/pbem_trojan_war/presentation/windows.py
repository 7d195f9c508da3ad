"""Which parts of the board a picture shows: the ground that the armies cover, and close-ups of what matters."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from pbem.engine import Picture
from pbem_trojan_war.presentation.grid import ACROSS, DOWN, MARGIN, RADIUS, TITLE_BAND, centre, field_size
from pbem_trojan_war.rules.box.board import Board
from pbem_trojan_war.rules.box.terms import Hex, hex_name
from pbem_trojan_war.rules.position.battle import Battle

COLUMNS, ROWS = 6, 7
"""Of a close-up, at most. Six and a half hexes across a phone leave a name about 10 px high."""
_ROOMY = 4
"""Rows enough to need no margin."""
_MOST_CLOSE_UPS = 6
MINOR = 100
"""Below this heat, the edge of a fight that is mostly shown already gets no close-up of its own."""
_MOST_HEXES = 140
"""In all of a report's close-ups, which keeps the mail small."""


class Window(NamedTuple):
    """The first and last of its columns and rows."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, hexes: Iterable[Hex]) -> "Window":
        columns, rows = zip(*(divmod(hex, 100) for hex in hexes), strict=True)
        return cls(min(columns), min(rows), max(columns), max(rows))

    @property
    def columns(self) -> int:
        return self.right - self.left + 1

    @property
    def rows(self) -> int:
        return self.bottom - self.top + 1

    @property
    def corners(self) -> tuple[Hex, Hex]:
        return self.left * 100 + self.top, self.right * 100 + self.bottom

    def shows(self, hex: Hex) -> bool:
        return self.left <= hex // 100 <= self.right and self.top <= hex % 100 <= self.bottom

    def overlaps(self, other: "Window") -> bool:
        across = self.left <= other.right and other.left <= self.right
        return across and self.top <= other.bottom and other.top <= self.bottom

    def grown(self, board: Board, left: int = 0, top: int = 0, right: int = 0, bottom: int = 0) -> "Window":
        return Window(
            max(1, self.left - left),
            max(1, self.top - top),
            min(board.columns, self.right + right),
            min(board.rows, self.bottom + bottom),
        )


def cropped(battle: Battle, whole: Picture, also: Collection[Hex] = ()) -> Picture:
    """The board without the ground on which nobody stands or lies, and without its key."""
    hexes = {hero.hex for hero in battle.heroes.values() if hero.hex}.union(also)
    if not hexes:
        return whole
    window = Window.around(hexes).grown(battle.board, 1, 1, 1, 1)
    return seen_through(battle.board, whole, _widened(battle.board, window, []))


def close_ups(battle: Battle, whole: Picture, heat: Mapping[Hex, float], most: int = _MOST_CLOSE_UPS) -> list[Picture]:
    """`heat` says how much each hex matters. The close-ups run from the top of the board down."""
    windows = sorted(_windows(battle.board, heat, most), key=lambda window: (window.top // ROWS, window.left))
    return [close_up(battle, whole, window, heat, number) for number, window in enumerate(windows, 1)]


def close_up(battle: Battle, whole: Picture, window: Window, heat: Mapping[Hex, float], number: int = 1) -> Picture:
    hexes = sorted(filter(window.shows, heat), key=lambda hex: (-heat[hex], hex))
    present = (hero for hex in hexes for hero in battle.heroes.values() if hero.hex == hex)
    subject = next((f"Around {battle.name(hero)}" for hero in present), "The field")
    first, last = map(hex_name, window.corners)
    name = "close-up" if number == 1 else f"close-up-{number}"
    return replace(seen_through(battle.board, whole, window), name=name, caption=f"{subject}, {first} to {last}.")


def _windows(board: Board, heat: Mapping[Hex, float], most: int) -> list[Window]:
    """Each begins with the fight in the hottest hex not yet shown, and takes in all others that fit whole."""
    waiting = sorted(heat, key=lambda hex: (-heat[hex], hex))
    windows: list[Window] = []
    while waiting and len(windows) < most:
        first, *others = _fights(board, waiting)
        window = Window.around(first[:1])
        for hexes in (*([hex] for hex in first), *others):
            wider = Window.around([*window.corners, *hexes])
            if _fits(wider, windows):
                window = wider
        if sum(each.columns * each.rows for each in (*windows, window)) <= _MOST_HEXES:
            windows.append(window)
        edge = {near for hex in waiting if window.shows(hex) for near in board.neighbours[hex]}
        waiting = [hex for hex in waiting if not window.shows(hex) and (hex not in edge or heat[hex] >= MINOR)]
    for at, window in enumerate(windows):
        windows[at] = _padded(board, window, windows[:at] + windows[at + 1 :])
    return windows


def _fights(board: Board, hexes: list[Hex]) -> list[list[Hex]]:
    """The hexes in groups that touch, each spreading out from its first."""
    left = dict.fromkeys(hexes)
    fights = []
    for seed in hexes:
        if seed in left:
            del left[seed]
            fight = [seed]
            for hex in fight:
                touching = [near for near in board.neighbours[hex] if near in left]
                fight += touching
                for near in touching:
                    del left[near]
            fights.append(fight)
    return fights


def _fits(window: Window, others: list[Window]) -> bool:
    return window.columns <= COLUMNS and window.rows <= ROWS and not any(map(window.overlaps, others))


def _padded(board: Board, window: Window, others: list[Window]) -> Window:
    """With as much of the ground about it as no other shows."""
    window = _widened(board, window, others)
    for top, bottom in ((1, 0), (0, 1)):
        taller = window.grown(board, top=top, bottom=bottom)
        if window.rows < _ROOMY and _fits(taller, others):
            window = taller
    return window


def _widened(board: Board, window: Window, others: list[Window]) -> Window:
    for left, right in ((1, 0), (0, 1)) * COLUMNS:
        wider = window.grown(board, left=left, right=right)
        if window.columns < COLUMNS and not any(map(wider.overlaps, others)):
            window = wider
    return window


def seen_through(board: Board, whole: Picture, window: Window) -> Picture:
    top = centre(window.top)[1] - RADIUS if window.top > 1 else TITLE_BAND
    bottom = min(field_size(board)[1], centre(window.top)[1] + DOWN * (window.rows - 1) + RADIUS)
    width = ACROSS * window.columns + ACROSS // 2 + 2 * MARGIN
    return replace(whole, x=ACROSS * (window.left - 1), y=top, width=width, height=bottom - top)

"""The board and its close-ups. They hold only what is public, so every reader gets the same ones."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from pbem.engine import Event, Picture, Stamp
from pbem_trojan_war.presentation import arrows, terrain
from pbem_trojan_war.presentation.counters import Counters, counters_by_hex
from pbem_trojan_war.presentation.grid import ACROSS, DOWN, MARGIN, RADIUS, TITLE_BAND, centre, field_size, put
from pbem_trojan_war.presentation.key import foot
from pbem_trojan_war.presentation.log import chapters
from pbem_trojan_war.rules.battle import Battle
from pbem_trojan_war.rules.deployment import set_up_area
from pbem_trojan_war.rules.events import BattleBegan, Blow, Drove, Moved
from pbem_trojan_war.rules.state import Stage
from pbem_trojan_war.rules.terms import Hex, hex_name

CLOSE_UP_COLUMNS, CLOSE_UP_ROWS = 6, 7
"""Six and a half hexes across a phone leave a name about 10 px high."""
MOST_CLOSE_UPS = 3


def pictures(battle: Battle, events: Sequence[Event]) -> tuple[Picture, ...]:
    played = _last_turn(events)
    board = board_picture(battle, counters_by_hex(battle), played)
    return (board, *_close_ups(battle, board, played))


def _last_turn(events: Sequence[Event]) -> Sequence[Event]:
    """After the turn just played there may be only the next side's rally."""
    for chapter in reversed(chapters(events)[-2:]):
        if isinstance(chapter[0], BattleBegan):
            break
        if any(isinstance(event, Moved | Drove | Blow) for event in chapter):
            return chapter
    return ()


def board_picture(battle: Battle, counters: Counters, played: Sequence[Event]) -> Picture:
    field = terrain.field(battle.board, battle.state.sea_wall)
    key = foot(field.width, field.height)
    marks = (*arrows.tracks(battle.components.cards, played),)
    blows = (*arrows.strikes(battle, played),)
    stamps = (
        field,
        terrain.heading(battle.scenario.title, field.width),
        key,
        *_ground(battle),
        *dict.fromkeys(marks),
        *chain.from_iterable(counters.values()),
        *blows,
    )
    if battle.state.stage is Stage.SET_UP:
        caption = f"The plain of Troy. Rings mark where the {battle.state.side.label} may set up."
    else:
        caption = f"The plain of Troy{', with the moves and attacks of the last turn' * bool(marks or blows)}."
    return Picture("board", caption, field.width, field.height + key.height, stamps)


def _ground(battle: Battle) -> Iterator[Stamp]:
    for hex in sorted(battle.board.ships):
        burnt = hex in battle.state.burnt
        yield put(terrain.ship(burnt), *centre(hex), f"{'Burnt ship' if burnt else 'Ship'} at {hex_name(hex)}")
    if battle.state.stage is Stage.SET_UP:
        yield from (put(terrain.open_ground(), *centre(hex)) for hex in set_up_area(battle, battle.state.side))


def _close_ups(battle: Battle, board: Picture, played: Sequence[Event]) -> list[Picture]:
    """The hottest fighting, then the hottest that is still unseen. They are given from left to right."""
    heat = _heat(battle, played)
    subject, most = ("The fighting", MOST_CLOSE_UPS) if heat else ("The front", 1)
    heat = heat or _front(battle)
    corners: list[tuple[int, int]] = []
    while heat and len(corners) < most:
        column, row = _hottest(battle, heat)
        corners.append((column, row))
        heat = Counter({hex: weight for hex, weight in heat.items() if not _shows(column, row, hex)})
    return [_window(battle, board, number, subject, *corner) for number, corner in enumerate(sorted(corners), 1)]


def _heat(battle: Battle, played: Sequence[Event]) -> Counter[Hex]:
    heat = Counter(hex for blow in played if isinstance(blow, Blow) for hex in (blow.origin, blow.target))
    for hex, heroes in battle.occupants.items():
        if battle.around(hex, heroes[0].side.enemy):
            heat[hex] += sum(map(battle.rank, heroes))
    return heat


def _front(battle: Battle) -> Counter[Hex]:
    """Before the armies meet: the side that moved last, and above all its foremost heroes."""
    side = battle.state.side.enemy
    away = battle.board.distances(battle.board.home[side])
    return Counter({hero.hex: battle.rank(hero) * (1 + away[hero.hex]) for hero in battle.standing(side)})


def _shows(column: int, row: int, hex: Hex) -> bool:
    return 0 <= hex // 100 - column < CLOSE_UP_COLUMNS and 0 <= hex % 100 - row < CLOSE_UP_ROWS


def _hottest(battle: Battle, heat: Counter[Hex]) -> tuple[int, int]:
    """The first column and row of the window with most in it; of equals, the one that has it nearest the middle."""
    last_column = max(1, battle.board.columns - CLOSE_UP_COLUMNS + 1)
    last_row = max(1, battle.board.rows - CLOSE_UP_ROWS + 1)
    scores: dict[tuple[int, int], float] = {}
    for hex, weight in heat.items():
        hex_column, hex_row = divmod(hex, 100)
        for column in range(max(1, hex_column - CLOSE_UP_COLUMNS + 1), min(hex_column, last_column) + 1):
            for row in range(max(1, hex_row - CLOSE_UP_ROWS + 1), min(hex_row, last_row) + 1):
                off_centre = (hex_row - row - CLOSE_UP_ROWS // 2) ** 2
                scores[column, row] = scores.get((column, row), 0) + weight * (1 - off_centre / 100)
    return max(sorted(scores), key=scores.__getitem__)


def _window(battle: Battle, board: Picture, number: int, subject: str, column: int, row: int) -> Picture:
    field_width, field_height = field_size(battle.board)
    width = min(field_width, ACROSS * CLOSE_UP_COLUMNS + ACROSS // 2 + 2 * MARGIN)
    top = centre(row)[1] - RADIUS if row > 1 else TITLE_BAND
    bottom = min(field_height, centre(row)[1] + DOWN * (CLOSE_UP_ROWS - 1) + RADIUS)
    last = min(battle.board.columns, column + CLOSE_UP_COLUMNS - 1) * 100 + min(
        battle.board.rows, row + CLOSE_UP_ROWS - 1
    )
    caption = f"{subject}, from {hex_name(column * 100 + row)} to {hex_name(last)}."
    name = "close-up" if number == 1 else f"close-up-{number}"
    return Picture(name, caption, width, bottom - top, board.stamps, ACROSS * (column - 1), top)

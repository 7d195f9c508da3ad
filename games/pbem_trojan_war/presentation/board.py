"""The board and its close-ups. They hold only what is public, so every reader gets the same ones."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, product

from msgspec.structs import replace

from pbem.engine import Event, Picture, Stamp
from pbem_trojan_war.presentation import arrows, terrain
from pbem_trojan_war.presentation.counters import Counters, counters_by_hex
from pbem_trojan_war.presentation.grid import ACROSS, DOWN, MARGIN, RADIUS, TITLE_BAND, centre, field_size, put
from pbem_trojan_war.presentation.key import foot
from pbem_trojan_war.presentation.log import chapters
from pbem_trojan_war.presentation.spares import spares
from pbem_trojan_war.rules.book.deployment import set_up_area
from pbem_trojan_war.rules.box.terms import Hex, hex_name
from pbem_trojan_war.rules.game import scenario_of
from pbem_trojan_war.rules.position.battle import Battle
from pbem_trojan_war.rules.position.events import BattleBegan, BattleEnded, Blow, Drove, Moved
from pbem_trojan_war.rules.position.state import Stage

CLOSE_UP_COLUMNS, CLOSE_UP_ROWS = 6, 7
"""Six and a half hexes across a phone leave a name about 10 px high."""
MOST_CLOSE_UPS = 3


def pictures(battle: Battle, counters: Counters, events: Sequence[Event]) -> tuple[Picture, ...]:
    played = _last_turn(events)
    board = board_picture(battle, counters, played)
    close_ups = _close_ups(battle, board, played)
    if battle.state.stage is Stage.SET_UP:
        board = replace(board, stamps=(*spares(battle), *board.stamps))
    return (board, *close_ups, *_last_battle(battle, events))


def _last_battle(battle: Battle, events: Sequence[Event]) -> Iterator[Picture]:
    """How a campaign's battle ended, since the board is already cleared for the next."""
    for at, event in enumerate(events):
        if isinstance(event, BattleEnded) and event.last:
            past = Battle(battle.components, scenario_of(battle.components, event.last), event.last)
            picture = board_picture(past, counters_by_hex(past), _last_turn(events[:at]))
            caption = f"The field at the end of battle {event.record.number}."
            yield replace(picture, name="last-battle", caption=caption, height=field_size(past.board)[1])
            return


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
    """Windows are laid over the fighting from left to right, and those with most in them are kept."""
    heat = _heat(battle, played)
    subject, most = ("The fighting", MOST_CLOSE_UPS) if heat else ("The front", 1)
    heat = heat or _front(battle)
    windows: Counter[tuple[int, int]] = Counter()
    while heat:
        corner = _best_window(battle, heat, anchor=min(heat))
        windows[corner] = sum(heat.pop(hex) for hex in list(heat) if _shows(*corner, hex))
    corners = sorted(corner for corner, _ in windows.most_common(most))
    return [_window(battle, board, number, subject, *corner) for number, corner in enumerate(corners, 1)]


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
    return Counter({hero.hex: battle.rank(hero) * (1 + away[hero.hex]) for hero in battle.in_play(side)})


def _shows(column: int, row: int, hex: Hex) -> bool:
    return 0 <= hex // 100 - column < CLOSE_UP_COLUMNS and 0 <= hex % 100 - row < CLOSE_UP_ROWS


def _best_window(battle: Battle, heat: Counter[Hex], anchor: Hex) -> tuple[int, int]:
    """The first column and row of the window that shows the anchor and most besides, as near its middle as can be."""

    def starts(at: int, span: int, limit: int) -> range:
        return range(max(1, at - span + 1), min(at, max(1, limit - span + 1)) + 1)

    def merit(corner: tuple[int, int]) -> tuple[int, float]:
        shown = [hex for hex in near if _shows(*corner, hex)]
        column, row = corner[0] + (CLOSE_UP_COLUMNS - 1) / 2, corner[1] + (CLOSE_UP_ROWS - 1) / 2
        return sum(heat[hex] for hex in shown), -sum(
            (hex // 100 - column) ** 2 + (hex % 100 - row) ** 2 for hex in shown
        )

    near = [hex for hex in heat if abs(hex // 100 - anchor // 100) < CLOSE_UP_COLUMNS]
    columns = starts(anchor // 100, CLOSE_UP_COLUMNS, battle.board.columns)
    return max(product(columns, starts(anchor % 100, CLOSE_UP_ROWS, battle.board.rows)), key=merit)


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

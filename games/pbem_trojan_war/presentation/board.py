"""The board, which is the same for every reader, and the close-ups of what matters to one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

from msgspec.structs import replace

from pbem.engine import Event, Picture, Stamp
from pbem_trojan_war.presentation import arrows, terrain
from pbem_trojan_war.presentation.counters import Counters, counters_by_hex
from pbem_trojan_war.presentation.grid import centre, field_size, put
from pbem_trojan_war.presentation.key import foot
from pbem_trojan_war.presentation.log import chapters
from pbem_trojan_war.presentation.spares import spares
from pbem_trojan_war.presentation.windows import MINOR, close_ups, cropped
from pbem_trojan_war.rules.book.deployment import set_up_area
from pbem_trojan_war.rules.box.terms import Condition, Hex, Side, hex_name
from pbem_trojan_war.rules.game import scenario_of
from pbem_trojan_war.rules.position.battle import Battle
from pbem_trojan_war.rules.position.events import (
    BattleBegan,
    BattleEnded,
    Blow,
    Drove,
    GodPlayed,
    Harmed,
    Moved,
    ShipBurnt,
)
from pbem_trojan_war.rules.position.state import Stage

LAST_BATTLE = "last-battle"

# How much a hex calls for a close-up, before the worth of the heroes in it is added.
_IN_THE_STORY, _HIS_TO_MOVE, _FOUGHT_OVER = 10 * MINOR, MINOR, 10


def pictures(
    battle: Battle, counters: Counters, events: Sequence[Event], reader: Side | None
) -> tuple[tuple[Picture, ...], tuple[Picture, ...]]:
    """Those of the whole report, and those of the short one. Only at set-up has that the whole board and its key."""
    played = _last_turn(events)
    board = board_picture(battle, counters, played)
    last_battle = tuple(_last_battle(battle, events))
    others = last_battle or close_ups(battle, board, _heat(battle, played, reader) or _front(battle))
    if battle.state.stage is Stage.SET_UP:
        board = replace(board, stamps=(*spares(battle), *board.stamps))
        return (board, *others), (board, *others)
    return (board, *others), (cropped(battle, board), *others)


def _last_battle(battle: Battle, events: Sequence[Event]) -> Iterator[Picture]:
    """How a campaign's battle ended, since the board is already cleared for the next."""
    for at, event in enumerate(events):
        if isinstance(event, BattleEnded) and event.last:
            past = Battle(battle.components, scenario_of(battle.components, event.last), event.last)
            picture = board_picture(past, counters_by_hex(past), _last_turn(events[:at]))
            caption = f"The field at the end of battle {event.record.number}."
            yield replace(picture, name=LAST_BATTLE, caption=caption, height=field_size(past.board)[1])
            return


def _last_turn(events: Sequence[Event]) -> Sequence[Event]:
    """After the turn just played there may be only the next side's rally."""
    for chapter in reversed(chapters(events)[-2:]):
        if isinstance(chapter[0], BattleBegan):
            break
        if any(isinstance(event, Moved | Drove | Blow) for event in chapter):
            return chapter
    return ()


def board_picture(battle: Battle, counters: Counters, played: Sequence[Event], planned: bool = False) -> Picture:
    field = terrain.field(battle.board, battle.state.sea_wall)
    key = foot(field.width, field.height)
    marks = (*arrows.tracks(battle.components.cards, played, planned),)
    blows = (*arrows.strikes(battle, played),)
    stamps = (
        field,
        terrain.heading(battle.scenario.title, field.width),
        key,
        *_ground(battle),
        *arrows.battlegrounds(played),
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
    yield from (_ship(hex, hex in battle.state.burnt) for hex in sorted(battle.board.ships))
    if battle.state.stage is Stage.SET_UP:
        yield from (put(terrain.open_ground(), *centre(hex)) for hex in set_up_area(battle, battle.state.side))


@cache
def _ship(hex: Hex, burnt: bool) -> Stamp:
    return put(terrain.ship(burnt), *centre(hex), f"{'Burnt ship' if burnt else 'Ship'} at {hex_name(hex)}")


def _heat(battle: Battle, played: Sequence[Event], reader: Side | None) -> Counter[Hex]:
    """First what the story tells, then the reader's heroes who are hurt or in contact, then all other fighting."""
    heat: Counter[Hex] = Counter()

    def warm(hex: Hex, degrees: int) -> None:
        if hex:
            heat[hex] = max(heat[hex], degrees)

    for event in played:
        match event:
            case Harmed() if event.after >= Condition.WOUNDED:
                warm(event.hex, _IN_THE_STORY + event.after * battle.worth(battle.heroes[event.hero]))
            case GodPlayed(free=False) | ShipBurnt():
                warm(battle.heroes[event.hero].hex, _IN_THE_STORY)
            case Blow():
                warm(event.origin, _FOUGHT_OVER)
                warm(event.target, _FOUGHT_OVER)
    for hex, heroes in battle.occupants.items():
        worth = max(map(battle.worth, heroes))
        in_contact = bool(battle.around(hex, heroes[0].side.enemy))
        if heroes[0].side is reader and (in_contact or not all(hero.normal for hero in heroes)):
            warm(hex, _HIS_TO_MOVE + worth)
        elif in_contact:
            warm(hex, _FOUGHT_OVER + worth)
    return heat


def _front(battle: Battle) -> Counter[Hex]:
    """Before the armies meet: the side that moved last, the best heroes first."""
    return Counter({hero.hex: MINOR + battle.worth(hero) for hero in battle.in_play(battle.state.side.enemy)})

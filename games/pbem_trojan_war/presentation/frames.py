"""One turn for the archive, move by move and blow by blow."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pbem.engine import Event, Frame, Stamp
from pbem_trojan_war.presentation.arrows import spotlight
from pbem_trojan_war.presentation.board import board_picture
from pbem_trojan_war.presentation.counters import stamps_at
from pbem_trojan_war.presentation.grid import centre, put
from pbem_trojan_war.presentation.log import follows, tell
from pbem_trojan_war.presentation.survey import counters_of
from pbem_trojan_war.rules.box.terms import Condition, God, Hex, Side
from pbem_trojan_war.rules.position import events as ev
from pbem_trojan_war.rules.position.battle import Battle, View
from pbem_trojan_war.rules.position.state import Hero, Stage, copy_of

_LYING_ON_HEROES = (God.FIGHTS, God.STRENGTH, God.STOP, God.MIST)


def replay(before: View, events: Sequence[Event]) -> Iterator[Frame]:
    battle = Battle(before.components, before.scenario, copy_of(before.state))
    counters = counters_of(before)
    for beat in _beats(events):
        # Only the hexes that changed are drawn again, or a turn's hundred frames would cost more than all its mail.
        for hex in sorted({hex for event in beat for hex in _enact(battle, event)} - {0}):
            counters.pop(hex, None)
            counters[hex] = stamps_at(battle, hex)
        caption = " ".join(tell(battle.components.cards, event) for event in beat).replace("\n", " ")
        board = board_picture(battle, counters, beat)
        board = replace(board, stamps=(*board.stamps, *_spotlights(battle, beat[0])))
        yield Frame(caption, board, tuple(map(centre, _scene(battle, beat[0]))))


def position_after(before: View, events: Sequence[Event]) -> Battle:
    """As far as a picture shows it. The state in mid-turn is not kept."""
    battle = Battle(before.components, before.scenario, copy_of(before.state))
    for beat in _beats(events):
        for event in beat:
            _enact(battle, event)
    return battle


def _spotlights(battle: Battle, event: Event) -> Iterator[Stamp]:
    if isinstance(event, ev.Blow):
        yield put(spotlight(False), *centre(event.origin))
        yield put(spotlight(True), *centre(event.target))
    elif (hero := _subject(battle, event)) and hero.hex:
        yield put(spotlight(False), *centre(hero.hex))


def _scene(battle: Battle, event: Event) -> Sequence[Hex]:
    """Where it happens."""
    if isinstance(event, ev.Blow):
        return event.origin, event.target
    if isinstance(event, ev.Moved | ev.Drove):
        return event.path[-1:]
    hero = _subject(battle, event)
    hex = getattr(event, "hex", 0) or (hero.hex if hero else 0)
    return (hex,) if hex else ()


def _subject(battle: Battle, event: Event) -> Hero | None:
    return battle.heroes.get(getattr(event, "hero", ""))


def _beats(events: Sequence[Event]) -> list[list[Event]]:
    """Each event with its outcome, up to the end of the battle, which the turn's last frame tells."""
    beats: list[list[Event]] = []
    for event in events:
        if isinstance(event, ev.BattleBegan | ev.BattleEnded):
            break
        if not beats or not follows(event):
            beats.append([])
        beats[-1].append(event)
    return beats


def _enact(battle: Battle, event: Event) -> Sequence[Hex]:
    """Changes the position as the event did, and returns the hexes whose counters may differ."""
    match event:
        case ev.Deployed():
            battle.state.stage = Stage.TURN
            battle.armies[event.side].chariots = list(event.chariots)
            for id, hex in event.heroes.items():
                battle.put(battle.heroes[id], hex)
            return (*event.heroes.values(), *event.chariots)
        case ev.Moved():
            for id in filter(None, (event.hero, event.passenger)):
                battle.put(battle.heroes[id], event.path[-1])
            return _drive(battle, battle.heroes[event.hero].side, event.path, event.chariots)
        case ev.Drove():
            return _drive(battle, event.side, event.path, 1)
        case ev.ChariotLost():
            battle.armies[event.side].chariots.remove(event.hex)
            return (event.hex,)
        case ev.ChariotsTaken():
            side = battle.heroes[event.hero].side
            for _ in range(event.count):
                battle.armies[side.enemy].chariots.remove(event.hex)
                battle.armies[side].chariots.append(event.hex)
            return (event.hex,)
        case ev.ShipBurnt():
            battle.state.burnt.append(event.hex)
        case ev.SeaWallFell():
            battle.state.sea_wall = False
            return tuple(battle.board.wall[Side.GREEKS])
        case _ if hero := _subject(battle, event):
            was_at = hero.hex
            _befall(battle, hero, event)
            return (was_at, hero.hex)
    return ()


def _drive(battle: Battle, side: Side, path: Sequence[Hex], count: int) -> Sequence[Hex]:
    chariots = battle.armies[side].chariots
    for _ in range(count):
        chariots[chariots.index(path[0])] = path[-1]
    return (path[0], path[-1])


def _befall(battle: Battle, hero: Hero, event: Event) -> None:
    match event:
        case ev.RallyRolled(rallied=True) | ev.GodPlayed(god=God.HEAL):
            hero.condition = Condition.NORMAL
        case ev.GodPlayed() if event.god in _LYING_ON_HEROES:
            hero.gods = tuple(sorted((*hero.gods, event.god)))
        case ev.GodLeft() | ev.GodRolled(stays=False):
            hero.gods = tuple(god for god in hero.gods if god is not event.god)
        case ev.BodyTaken():
            hero.carrying = event.body
        case ev.BodyDropped():
            hero.carrying = ""
        case ev.Harmed():
            hero.condition = event.after
            hero.gods = hero.gods if hero.alive else ()
            battle.put(hero, hero.hex)
        case ev.Entered():
            battle.put(hero, event.hex)
        case ev.Left():
            if event.by:
                battle.heroes[event.by].carrying = ""
            hero.gods = ()
            battle.put(hero, 0)

"""Every event in words, with its die and modifiers. Nothing here depends on where anyone now stands."""

from collections.abc import Iterator, Mapping, Sequence

from pbem.engine import Event, Item, Section
from pbem.kit.text import counted, listed
from pbem_trojan_war.presentation.words import one_of, points, signed
from pbem_trojan_war.rules.book.points import BOLD_ENOUGH
from pbem_trojan_war.rules.box.components import Card
from pbem_trojan_war.rules.box.terms import Condition, God, Side, Where, hex_name
from pbem_trojan_war.rules.position import events as ev
from pbem_trojan_war.rules.position.events import Deed, Pace, Stroke

Cards = Mapping[str, Card]

_STROKES = {
    Stroke.ATTACK: "attacks {}",
    Stroke.COUNTERATTACK: "strikes back at {}",
    Stroke.BOW: "shoots at {}",
    Stroke.APOLLO: "shoots at {}, with Apollo's aid",
}
_DEEDS = {
    Deed.KILL: "for killing {}",
    Deed.WOUND: "for wounding {}",
    Deed.CAPTURE: "for the body of {}",
    Deed.TIMIDITY: f"as under {BOLD_ENOUGH} of the enemy are outside their wall",
    Deed.IDLENESS: "as {} made no attack",
    Deed.SHIP: "for the ship",
    Deed.RAID: "as {} is behind the enemy's wall",
}
_DEPARTURES = {
    Where.EVACUATED: "{} is evacuated{}.",
    Where.CAPTURED: "The body of {} is captured{}.",
    Where.REMOVED: "The body of {} is taken off the map{}.",
    Where.RETURNING: "{} leaves the map{}, and may return.",
}


def log(cards: Cards, events: Sequence[Event]) -> tuple[Section, ...]:
    sections = []
    for chapter in chapters(events):
        headed = isinstance(chapter[0], ev.TurnBegan | ev.BattleBegan)
        title = tell(cards, chapter[0]).removesuffix(".") if headed else _title(cards, chapter)
        if items := tuple(_items(cards, chapter[headed:])):
            sections.append(Section(f"Log: {title}", items))
    return tuple(sections)


def chapters(events: Sequence[Event]) -> list[list[Event]]:
    """The events, divided where a side's turn or a battle begins. Remarks have a section of their own."""
    found: list[list[Event]] = []
    for event in events:
        if isinstance(event, ev.Explained):
            continue
        if not found or isinstance(event, ev.TurnBegan | ev.BattleBegan):
            found.append([])
        found[-1].append(event)
    return found


def mover(cards: Cards, events: Sequence[Event]) -> Side | None:
    """Whose orders these were, if any of them shows it."""
    for event in events:
        match event:
            case ev.Moved(pace=Pace.MOVE, hero=id) | ev.Blow(attacker=id):
                return cards[id].side
            case ev.Drove() | ev.Deployed():
                return event.side
    return None


def _title(cards: Cards, chapter: Sequence[Event]) -> str:
    if any(isinstance(event, ev.Deployed) for event in chapter):
        return "set-up"
    side = mover(cards, chapter)
    return f"the {one_of(side)} turn" if side else "the turn"


def follows(event: Event) -> bool:
    """Whether it is only the outcome of what went before."""
    match event:
        case ev.Scored():
            return event.deed not in (Deed.TIMIDITY, Deed.IDLENESS)
        case ev.Left():
            return event.hex != 0
    return isinstance(event, ev.Harmed | ev.ChariotLost | ev.BodyDropped)


def _items(cards: Cards, events: Sequence[Event]) -> Iterator[Item]:
    entries: list[list[str]] = []
    for event in events:
        heading, *lines = _entry(cards, event)
        if not entries or heading not in ("", entries[-1][0]):
            entries.append([heading] if heading else [])
        entries[-1] += lines
    return (Item(first, tuple(rest)) for first, *rest in entries)


def _entry(cards: Cards, event: Event) -> list[str]:
    """A heading, then the lines under it. Without a heading they go under the last one."""
    lines = tell(cards, event).splitlines()
    match event:
        case ev.Blow(stroke=Stroke.COUNTERATTACK):
            return ["", f"Reply: {lines[1]}"]
        case ev.RallyRolled() | ev.RallyBarred() | ev.GodRolled():
            return ["Rally", *lines]
        case ev.Moved(pace=Pace.MOVE) | ev.Drove() | ev.BodyTaken():
            return ["Movement", *lines]
        case ev.Entered():
            return ["Arrivals", *lines]
        case ev.Moved() | ev.GodLeft() | ev.GodPlayed(god=God.DEFLECT):
            return ["", *lines]
    return ["", *lines] if follows(event) else lines


def tell(cards: Cards, event: Event) -> str:
    """One line, or two for a blow."""

    def name(id: str) -> str:
        return cards[id].name if id else ""

    match event:
        case ev.BattleBegan():
            return f"{event.title} begins."
        case ev.Drew():
            return f"You draw {listed(event.gods)}."
        case ev.Deployed():
            heroes = counted(len(event.heroes), "hero", "heroes")
            return f"The {event.side.label} set up {heroes} and {counted(len(event.chariots), 'chariot')}."
        case ev.TurnBegan():
            return f"Game-Turn {event.game_turn}, {event.side.label}."
        case ev.RallyRolled():
            help = f"+{event.bonus} ({name(event.helper)})" if event.helper else ""
            outcome = "rallies" if event.rallied else f"stays {event.condition.label}"
            return f"{name(event.hero)} {outcome}: die {event.roll}{help}, needing {event.needed}."
        case ev.RallyBarred():
            return f"{name(event.hero)} can't rally: {event.reason}."
        case ev.GodRolled():
            return f"{name(event.hero)} {'keeps' if event.stays else 'loses'} {event.god}: die {event.roll}."
        case ev.GodPlayed():
            outcome = "" if event.result is None else f": {event.result.label} instead"
            return f"The {event.side.label} play {event.god}{' (free)' * event.free} on {name(event.hero)}{outcome}."
        case ev.GodLeft():
            return f"{name(event.hero)} loses {event.god}."
        case ev.Moved():
            return _move(cards, event)
        case ev.Drove():
            return f"A {one_of(event.side)} chariot goes {hex_name(event.path[0])} to {hex_name(event.path[-1])}."
        case ev.BodyTaken():
            return f"{name(event.hero)} lifts the body of {name(event.body)} at {hex_name(event.hex)}."
        case ev.BodyDropped():
            return f"{name(event.hero)} drops the body of {name(event.body)} at {hex_name(event.hex)}."
        case ev.Blow():
            return _blow(cards, event)
        case ev.Harmed():
            before = "" if event.before is Condition.NORMAL else f" (was {event.before.label})"
            return f"{name(event.hero)} is {event.after.label} at {hex_name(event.hex)}{before}."
        case ev.ChariotLost():
            return f"{name(event.hero)} loses a chariot at {hex_name(event.hex)}."
        case ev.ChariotsTaken():
            return f"{name(event.hero)} captures {counted(event.count, 'chariot')} at {hex_name(event.hex)}."
        case ev.Entered():
            role = ", a replacement," * (event.source is Where.RESERVE)
            return f"{name(event.hero)}{role} enters at {hex_name(event.hex)}."
        case ev.Left():
            place = f" at {hex_name(event.hex)}" if event.hex else ""
            return _DEPARTURES.get(event.where, "{} leaves the map{}.").format(name(event.hero), place)
        case ev.Scored():
            return f"{event.side.label} {event.halves / 2:+g} {_DEEDS[event.deed].format(name(event.hero))}."
        case ev.ShipBurnt():
            return f"{name(event.hero)} burns the ship at {hex_name(event.hex)}."
        case ev.SeaWallFell():
            return "The Trojans tear down the Sea Wall."
        case ev.Omen():
            return f"{event.rule}{f', die {event.roll}' if event.roll else ''}: {event.text}"
        case ev.Skipped():
            return f'"{event.line}" is skipped.\n{event.reason}'
        case ev.BattleEnded():
            record = event.record
            return event.verdict.text if event.verdict else f"Battle {record.number} is over: {points(record.halves)}."
    raise TypeError(f"{event!r} has no words")


def _move(cards: Cards, move: ev.Moved) -> str:
    verb = {Pace.MOVE: "rides" if move.chariots else "walks", Pace.RETREAT: "retreats", Pace.ADVANCE: "advances"}
    company = f" with {cards[move.passenger].name}" if move.passenger else ""
    burden = f" with the body of {cards[move.body].name}" if move.body else ""
    way = f"{hex_name(move.path[0])} to {hex_name(move.path[-1])}"
    return f"{cards[move.hero].name} {verb[move.pace]} {way}{company}{burden}."


def _blow(cards: Cards, blow: ev.Blow) -> str:
    """Each factor is the printed one, and then all that changed it."""

    def modified(base: int, total: int) -> str:
        return f"{base}{total - base:+d}" if total != base else str(base)

    attacker, defender = cards[blow.attacker], cards[blow.defender]
    attack = modified(attacker.bow if blow.stroke in (Stroke.BOW, Stroke.APOLLO) else attacker.attack, blow.attack)
    factors = f"{attack} v {modified(defender.defence, blow.defence)}"
    die = modified(blow.roll, blow.roll + blow.modifier)
    return (
        f"{attacker.name} {_STROKES[blow.stroke].format(defender.name)}.\n"
        f"{factors}, odds {signed(blow.column)}, die {die}: {blow.result.label}."
    )

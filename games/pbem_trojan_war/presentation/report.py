"""The page that a player or an observer reads, the urgent part first."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pbem.engine import Event, Item, Page, Section
from pbem.kit.text import counted, listed
from pbem_trojan_war.presentation import armies, muster
from pbem_trojan_war.presentation.board import LAST_BATTLE, pictures
from pbem_trojan_war.presentation.chronicle import chronicle
from pbem_trojan_war.presentation.guide import counter_help
from pbem_trojan_war.presentation.log import chapters, log
from pbem_trojan_war.presentation.story import headline, story
from pbem_trojan_war.presentation.survey import survey
from pbem_trojan_war.presentation.words import by_side, names, one_of, points, when
from pbem_trojan_war.rules.book.deployment import set_up_area
from pbem_trojan_war.rules.book.points import BOLD_ENOUGH, TIMIDITY_POINTS, outside, too_timid
from pbem_trojan_war.rules.box.components import CHARIOTS
from pbem_trojan_war.rules.box.terms import God, Side, Where, hex_name
from pbem_trojan_war.rules.checking.folding import Note, folded
from pbem_trojan_war.rules.position.battle import Battle, View
from pbem_trojan_war.rules.position.events import BattleEnded, Explained, RallyBarred, RallyRolled, Skipped, TurnBegan
from pbem_trojan_war.rules.position.state import Hero, Stage
from pbem_trojan_war.rules.scenarios.briefing import briefing
from pbem_trojan_war.rules.scenarios.endings import ending


def present(view: View, events: Sequence[Event]) -> Page:
    battle, reader, cards = view.battle(), view.side, view.components.cards
    first = reader or battle.state.side
    events = [_with_reason(battle, event) for event in events]
    sides = (first, first.enemy)
    rolls, threats, counters = survey(view)
    opening = (chronicle(battle), _not_as_ordered(battle, events), _gods(battle, reader))
    lists = (
        armies.legend(battle),
        *(section for side in sides for section in rolls[side].sections("Your" if side is reader else one_of(side))),
        armies.the_slain(battle, threats),
        armies.loose_chariots(battle, sides),
        armies.off_the_map(battle, sides),
        _special_rules(battle),
    )
    all_pictures, few_pictures = pictures(battle, counters, events, reader)
    told = story(cards, events, reader)
    short = Page(
        story=told,
        headline=headline(cards, events, told),
        brief=tuple(_brief(battle, reader, events, threats)),
        pictures=few_pictures,
        sections=_filled(*opening, *_short_lists(battle, reader, sides, rolls)),
        aftermath=LAST_BATTLE if any(picture.name == LAST_BATTLE for picture in all_pictures) else "board",
    )
    sections = _filled(*opening, _retreats_not_made(events), *lists)
    return replace(short, pictures=all_pictures, sections=sections, log=log(cards, events), short=short)


def log_of(view: View, events: Sequence[Event]) -> tuple[Section, ...]:
    battle = view.battle()
    return log(view.components.cards, [_with_reason(battle, event) for event in events])


def _with_reason(battle: Battle, event: Event) -> Event:
    if isinstance(event, BattleEnded) and event.verdict and battle.state.verdict:
        return replace(event, verdict=replace(event.verdict, text=ending(battle)))
    return event


def _filled(*sections: Section) -> tuple[Section, ...]:
    return tuple(section for section in sections if section.items)


def _short_lists(
    battle: Battle, reader: Side | None, sides: Sequence[Side], rolls: dict[Side, armies.Roll]
) -> Iterator[Section]:
    state = battle.state
    if reader is state.side and state.stage in (Stage.TURN, Stage.COMBAT):
        yield muster.fights(battle, state.side)
    if reader and rolls[reader].mustered:
        yield armies.legend(battle)
        yield Section("Your heroes to set up", rolls[reader].mustered)
    yield from (muster.positions(battle, side, reader) for side in sides)
    if reader:
        yield armies.off_the_map(battle, [reader], with_the_dead=False)
    if state.game_turn <= 1:
        yield _special_rules(battle)


def _brief(battle: Battle, reader: Side | None, events: Sequence[Event], threats: dict[str, Hero]) -> Iterator[str]:
    state, side = battle.state, reader or battle.state.side
    yield _calendar(battle)
    if state.verdict:
        if not any(isinstance(event, BattleEnded) for event in events):
            yield ending(battle)
        return
    aim, progress, duties = briefing(battle, side)
    if state.stage is Stage.SET_UP:
        yield f"{aim} {progress}" if state.burnt else aim
        yield from _where_to_set_up(battle, side, reader)
    else:
        yield f"Points: {points({side: battle.armies[side].halves for side in Side}, reader)}. {progress}"
        yield aim
        yield from _walls_and_ships(battle, reader)
    if reader:
        yield from duties
    for captors in Side:
        if bodies := battle.best_first([battle.heroes[id] for id, hero in threats.items() if hero.side is captors]):
            who = "You" if captors is reader else f"The {captors.label}"
            noun = "bodies" if bodies[1:] else "body"
            yield f"{who} can capture the {noun} of {names(battle, bodies)} {when(battle, captors)}."
    yield from _rally(battle, events)


def _not_as_ordered(battle: Battle, events: Sequence[Event]) -> Section:
    notes = [
        Note(f'"{event.line}" was skipped. {event.reason}')
        if isinstance(event, Skipped)
        else Note(event.text, battle.name(battle.heroes[event.hero]), event.together)
        for event in events
        if isinstance(event, Skipped) or (isinstance(event, Explained) and not event.unbidden)
    ]
    return Section("Not as ordered", tuple(map(Item, folded(notes))))


def _retreats_not_made(events: Sequence[Event]) -> Section:
    items = [Item(event.text) for event in events if isinstance(event, Explained) and event.unbidden]
    return Section("Retreats not made", tuple(dict.fromkeys(items)))


def _calendar(battle: Battle) -> str:
    scenario, turn = battle.scenario, battle.state.game_turn
    title = f"Battle {scenario.number}, {scenario.title}" if battle.state.campaign else scenario.title
    if not turn:
        return f"{title}: {scenario.length} Game-Turns, {battle.state.first.label} first."
    last = turn == scenario.length and not battle.state.verdict
    return f"{title}: Game-Turn {turn} of {scenario.length}{', the last' * last}."


def _where_to_set_up(battle: Battle, side: Side, reader: Side | None) -> Iterator[str]:
    if not battle.those(side, Where.MUSTERED) or not (area := set_up_area(battle, side)):
        return
    walls = {Side.GREEKS: "the Sea Wall", Side.TROJANS: "the wall of Troy"}
    limit = f"line {side.label[0]}" if battle.armies[side].forward else walls[side]
    rows = [hex % 100 for hex in area]
    who = "You" if reader else f"The {side.label}"
    yield f"{who} set up on or behind {limit}, in rows {min(rows):02d} to {max(rows):02d}."
    if reader:
        yield f"Heroes that you don't place fill the front, and your best take the {CHARIOTS} chariots."


def _walls_and_ships(battle: Battle, reader: Side | None) -> Iterator[str]:
    state = battle.state
    ships = f" Ships: {len(battle.ships())} of {len(battle.board.ships)} left." * (not battle.scenario.victory.ships)
    yield f"The Sea Wall {'stands' if state.sea_wall else 'is down'}.{ships}"
    raiders = [hero for hero in battle.in_play(Side.TROJANS) if hero.hex in battle.ships()]
    if raiders and state.side is Side.GREEKS:
        at = listed(f"{battle.name(hero)} ({hex_name(hero.hex)})" for hero in raiders)
        yield f"On the ships: {at}. Any who is Normal after the Trojan rally burns one."
    if state.sea_wall and not state.campaign:
        counts = by_side({side: outside(battle, side) for side in Side}, reader)
        cost = f" If your move leaves you short, it costs {TIMIDITY_POINTS} points." * bool(
            reader and too_timid(battle, reader)
        )
        yield f"Outside the walls: {counts} ({BOLD_ENOUGH} needed).{cost}"


def _rally(battle: Battle, events: Sequence[Event]) -> Iterator[str]:
    """The Rally Phase that was rolled ahead for the side now to move."""
    latest = chapters(events)[-1] if events else []
    if not latest or not isinstance(latest[0], TurnBegan):
        return
    tries = [event for event in latest if isinstance(event, RallyRolled | RallyBarred)]
    rallied = [event.hero for event in tries if isinstance(event, RallyRolled) and event.rallied]
    shaken = [event.hero for event in tries if event.hero not in rallied]
    for how, ids in (("rallied", rallied), ("not rallied", shaken)):
        if ids:
            yield f"{latest[0].side.label} {how}: {names(battle, (battle.heroes[id] for id in ids))}."


def _gods(battle: Battle, reader: Side | None) -> Section:
    """Of the other side's hand, only the count."""
    if battle.state.verdict:
        return Section("")
    items = []
    if reader and (own := battle.armies[reader]).hand:
        if own.played:
            items.append(Item("Your one counter for this Game-Turn is spent already."))
        else:
            warning = " Any other leaves no Deflect until the next." * (
                God.DEFLECT in own.hand and len({*own.hand}) > 1
            )
            items.append(
                Item(f"You may play one counter in {'this' if battle.state.game_turn else 'a'} Game-Turn.{warning}")
            )
        items += [counter_help(battle, reader, god, count) for god, count in Counter(own.hand).items()]
    for side in Side:
        army = battle.armies[side]
        if battle.scenario.muster(side).gods and (side is not reader or not army.held):
            spent = " This Game-Turn's is played." * bool(army.played and army.held)
            who = "You" if side is reader else f"The {side.label}"
            items.append(Item(f"{who} hold {counted(army.held, 'counter') if army.held else 'no more'}.{spent}"))
    return Section("God counters", tuple(items))


def _special_rules(battle: Battle) -> Section:
    rules = () if battle.state.verdict else battle.scenario.specials
    return Section("Special rules", tuple(map(Item, dict.fromkeys(rule.text(battle) for rule in rules))))

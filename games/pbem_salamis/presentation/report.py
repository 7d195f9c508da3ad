"""The page that a captain or an observer reads."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from pbem.engine import Event, Item, Page, Picture, Section
from pbem.kit.text import counted, listed
from pbem_salamis.presentation import story
from pbem_salamis.presentation.battle_boards import boards_picture
from pbem_salamis.presentation.board import board_picture
from pbem_salamis.presentation.sea_battle import battle_picture
from pbem_salamis.rules.events import Diverted, Dropped, Explained, Result
from pbem_salamis.rules.forces import PERSIAN_SHIPS, Force
from pbem_salamis.rules.movement import Helm
from pbem_salamis.rules.orders import spelt
from pbem_salamis.rules.position import Situation
from pbem_salamis.rules.soldiers import GREEK_CREW
from pbem_salamis.rules.state import View
from pbem_salamis.rules.victory import ranking

NEAREST_SHOWN = 3


def page(view: View, events: Sequence[Event]) -> Page:
    situation, force = view.situation, view.force
    turns = story.turns_in(events)
    sections = (
        Section("Not as ordered", tuple(map(Item, dict.fromkeys(_overtaken(force, events))))),
        _own_ships(view),
        _captains(situation),
        fleets(view),
    )
    short = Page(
        story=story.story(situation, turns),
        brief=tuple(_brief(view)),
        pictures=tuple(_pictures(view, turns)),
        sections=tuple(section for section in sections if section.items or section.table),
    )
    return replace(
        short,
        sections=(*short.sections, _casualties(situation)),
        log=story.log(turns),
        short=short,
        headline=story.headline(situation, turns),
    )


def _brief(view: View) -> Iterator[str]:
    position, force = view.situation.position, view.force
    if force in position.rolls:
        yield f"You rolled {position.rolls[force]}: one ship may sail up to {counted(position.rolls[force], 'square')}."
    elif position.rolls:
        yield f"To move: {listed(f'{mover.city} (rolled {position.rolls[mover]})' for mover in position.to_move)}."
    yield f"Ships left: {len(position.persians)} Persian, {len(position.greeks)} Greek."
    if force and not position.over and not position.fleet(force):
        yield "You have no ship left, but you still share a victory."
    if view.plan:
        yield f'You ordered ahead: {spelt(view.plan)}. "stop" cancels the rounds to come.'


def _pictures(view: View, turns: Sequence[story.Turn]) -> Iterator[Picture]:
    """The sea battle is the reader's own latest, or failing that anyone's."""
    yield board_picture(view.situation, turns)
    battles = [turn.battle for turn in turns if turn.battle]
    if shown := [battle for battle in battles if battle.force is view.force] or battles:
        yield battle_picture(shown[-1])
    if any(board.ships for board in view.situation.position.boards.values()):
        yield boards_picture(view.situation)


def _overtaken(force: Force | None, events: Sequence[Event]) -> Iterator[str]:
    for event in events:
        if isinstance(event, Diverted) and event.force is force:
            yield story.tell_diversion(event)
        elif isinstance(event, Dropped):
            yield f'"{event.order}" is dropped. {event.reason}'
        elif isinstance(event, Explained):
            yield event.text


def _own_ships(view: View) -> Section:
    situation, force = view.situation, view.force
    if force is None or situation.position.over:
        return Section("")
    helm = Helm(situation, force, situation.position.rolls.get(force, 0), view.doctrine)
    items = [
        _ship(helm, ship) for ship in sorted(situation.position.fleet(force), key=lambda ship: -helm.odds(ship).win)
    ]
    return Section("Your ships", tuple(items))


def _ship(helm: Helm, ship: str) -> Item:
    crew, win, ranges = helm.situation.crew(ship), helm.odds(ship).win, helm.ranges(ship)
    away = [f"{target} ({f'{squares} away' if squares else 'alongside'})" for target, squares in ranges.items()]
    if reach := helm.in_reach(ship):
        further = f"; also {_runs(reach[NEAREST_SHOWN:])}" if reach[NEAREST_SHOWN:] else ""
        targets = f"In reach: {', '.join(away[: len(reach)][:NEAREST_SHOWN])}{further}"
    else:
        targets = f"{'None in reach. ' if helm.roll else ''}Nearest: {away[0]}" if away else "Hemmed in"
    return Item(
        f"{ship} on {helm.situation.square(ship)}, {story.men(crew.men)}: win {win:.1%}, lose the ship {1 - win:.1%}",
        (targets,) if crew == GREEK_CREW else (targets, story.muster(crew).capitalize()),
    )


def _runs(persians: Sequence[str]) -> str:
    """As in "P2, P4-P9"."""
    numbered = enumerate(sorted(persians, key=PERSIAN_SHIPS.index))
    groups = groupby(numbered, key=lambda pair: PERSIAN_SHIPS.index(pair[1]) - pair[0])
    runs = [[ship for _, ship in group] for _, group in groups]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 2 else ", ".join(run) for run in runs)


def _captains(situation: Situation) -> Section:
    rows = [("Captain", "Sank", "Took", "Lost", "Score")]
    for place, force in ranking(situation.position):
        board = situation.position.boards[force]
        sank, took = len(board.box(Result.ENEMY_SUNK)), len(board.box(Result.ENEMY_CAPTURED))
        rows.append((f"{place}. {force.city}", str(sank), str(took), str(len(board.lost)), str(board.score)))
    return Section("Captains", table=tuple(rows))


def _casualties(situation: Situation) -> Section:
    rows = [("Force", "Live", "Dead", "Hurt", "Taken")]
    for force in situation.scenario.forces:
        board = situation.position.boards[force]
        ours, theirs = board.greeks, board.persians
        pairs = ((ours.dead, theirs.dead), (ours.wounded, theirs.wounded), (ours.captured, theirs.captured))
        dead, hurt, taken = (f"{greeks}/{persians}" for greeks, persians in pairs)
        rows.append((force.city, str(situation.live_men(force)), dead, hurt, taken))
    return Section("Soldiers (Greek/Persian)", table=tuple(rows))


def fleets(view: View) -> Section:
    """Every ship's square, for a reader without pictures."""
    situation, guard = view.situation, view.situation.scenario.chart.guard
    items = [
        Item(f"{force.city}: " + ", ".join(_berth(situation, ship) for ship in fleet))
        for force in situation.scenario.forces
        if force is not view.force and (fleet := situation.position.fleet(force))
    ]
    persians = [
        f"{ship} {situation.square(ship)}{' (guard)' if ship == guard else ''}" for ship in situation.position.persians
    ]
    if persians:
        items.append(Item(f"Persia: {', '.join(persians)}"))
    return Section("Other ships" if view.force else "Ships", tuple(items))


def _berth(situation: Situation, ship: str) -> str:
    return f"{ship} {situation.square(ship)} ({story.men(situation.crew(ship).men)})"

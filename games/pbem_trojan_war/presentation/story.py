"""The turn in a few lines, the greatest deed first. It is made from the events alone."""

from collections.abc import Collection, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from pbem.engine import Event
from pbem.kit.text import listed
from pbem_trojan_war.presentation.bouts import Bout, bouts
from pbem_trojan_war.presentation.log import Cards, mover, tell
from pbem_trojan_war.presentation.words import one_of
from pbem_trojan_war.rules.box.components import Card
from pbem_trojan_war.rules.box.terms import Condition, God, Side, Where
from pbem_trojan_war.rules.position import events as ev
from pbem_trojan_war.rules.position.events import Deed, Pace, Stroke

MOST_LINES = 5

# How much a line matters. A deed counts in proportion to its victim's Victory Points, from about 3 to 30.
_FINAL, _GREAT, _NOTABLE, _SLIGHT = 1000, 100, 8, 0.1
_HARMS = {
    Condition.KILLED: ("kills", 1.5),
    Condition.WOUNDED: ("wounds", 0.8),
    Condition.PANICKED: ("routs", 0.3),
    Condition.STUNNED: ("stuns", 0.15),
}
_GODS = {
    God.FIGHTS: "A god fights beside {}.",
    God.STRENGTH: "A god fills {} with strength and courage.",
    God.HELPLESS: "A god renders {} helpless.",
    God.DEFLECT: "A god turns aside a blow aimed at {}.",
    God.STOP: "A god shields {} from every weapon.",
    God.MIST: "A god hides {} in mist.",
    God.RESCUE: "A god snatches {} from the field.",
    God.RESCUE_SLAIN: "A god carries off the body of {}.",
    God.HEAL: "A god heals {}.",
}
_WOMEN = ("penthesilea",)


class _Line(NamedTuple):
    weight: float
    when: int
    text: str
    harms: tuple[ev.Harmed, ...] = ()
    """Those that it tells of."""


def story(cards: Cards, events: Sequence[Event], reader: Side | None = None) -> tuple[str, ...]:
    """The headline, and the next greatest deeds in the order in which they were done.

    Then whatever those leave untold: how the reader's own attacks went, every death and wound, and
    the chariots that he has lost.
    """
    public = [event for event in events if not isinstance(event, ev.Drew | ev.Skipped | ev.Explained)]
    lines = [*_feats(cards, public), *_arrivals(cards, public), *_marches(cards, public)]
    lines += [_Line(news[0], when, news[1]) for when, event in enumerate(public) if (news := _news(cards, event))]
    if not lines:
        return (_lull(cards, public),) if public else ()
    distinct = {line.text: line for line in lines}.values()
    ranked = sorted(distinct, key=lambda line: -line.weight)
    greatest = ranked[:MOST_LINES]
    if rest := _untold(cards, public, reader, greatest):
        greatest = ranked[: MOST_LINES - 1]
        rest = _untold(cards, public, reader, greatest)
    chief, *others = greatest
    others.sort(key=lambda line: line.when)
    causes = [line for line in others if _leads_to(public[line.when], line, chief)]
    opening = " ".join(line.text for line in (*causes, chief))
    return (opening, *(line.text for line in others if line not in causes), *rest)


def headline(cards: Cards, events: Sequence[Event], told: Sequence[str]) -> str:
    """The first line of a turn's story, and all the slain unless it names them."""
    opening = "".join(told[:1])
    slain = [cards[event.hero] for event in events if isinstance(event, ev.Harmed) and event.after is Condition.KILLED]
    names = [hero.name for hero in sorted(slain, key=_fame, reverse=True)]
    is_told = all(name in opening for name in names)
    return opening if is_told else f"{opening} Slain: {listed(names)}."


def _leads_to(event: Event, line: _Line, headline: _Line) -> bool:
    """A god's gift to the hero of the headline is told before what he did with it."""
    is_his = isinstance(event, ev.GodPlayed) and any(harm.by == event.hero for harm in headline.harms)
    return is_his and line.when < headline.when


def _untold(cards: Cards, events: Sequence[Event], reader: Side | None, lines: Sequence[_Line]) -> tuple[str, ...]:
    told = {harm for line in lines for harm in line.harms}
    his = [bout for bout in bouts(events) if cards[bout.attacker].side is reader]
    in_his_attacks = {harm for bout in his for harm in (bout.done, bout.taken) if harm}
    return (
        *_attacks(cards, his, told),
        *_toll(cards, events, told | in_his_attacks),
        *_wrecks(cards, events, reader),
    )


def _wrecks(cards: Cards, events: Sequence[Event], reader: Side | None) -> Iterator[str]:
    """Else he would find a hero on foot and not know why."""
    riders = (cards[bout.defender] for bout in bouts(events) if bout.wrecked)
    if names := list(dict.fromkeys(card.name for card in riders if card.side is reader)):
        yield f"The enemy wrecks the {'chariots' if names[1:] else 'chariot'} of {listed(names)}."


def _attacks(cards: Cards, his: Sequence[Bout], told: Collection[ev.Harmed]) -> Iterator[str]:
    hits, misses, prices = [], [], []
    for bout in his:
        hero, foe = cards[bout.attacker].name, cards[bout.defender].name
        cost = f" ({bout.taken.after.label.lower()} in return)" if bout.taken and bout.taken not in told else ""
        if bout.done:
            if bout.done not in told:
                hits.append(f"{hero} {_HARMS[bout.done.after][0]} {foe}{cost}")
            elif bout.taken and cost:
                prices.append(f"{hero} is {bout.taken.after.label.lower()} in return by {foe}.")
        elif bout.wrecked:
            hits.append(f"{hero} wrecks the chariot of {foe}{cost}")
        else:
            misses.append(f"{hero} on {foe}{' (a hit, to no effect)' * bout.landed}{cost}")
    yield from prices
    if hits:
        yield f"Your {'other ' * any(bout.done in told for bout in his)}hits: {'; '.join(hits)}."
    if misses:
        yield f"Your attacks that failed: {'; '.join(misses)}."


def _fame(card: Card) -> int:
    return card.rank * card.attack


def _news(cards: Cards, event: Event) -> tuple[float, str] | None:
    """An event that makes a line by itself, with its weight."""
    match event:
        case ev.BattleEnded():
            return _FINAL, tell(cards, event)
        case ev.BattleBegan():
            return _GREAT, f"The armies gather for battle: {event.title}."
        case ev.Deployed():
            leaders = sorted((cards[id] for id in event.heroes), key=_fame, reverse=True)[:2]
            led = f" behind {listed(card.name for card in leaders)}" if leaders else ""
            return _GREAT, f"The {event.side.label} draw up{led}."
        case ev.ShipBurnt() | ev.SeaWallFell():
            return _GREAT, tell(cards, event)
        case ev.Omen():
            return (_NOTABLE if event.roll else 2 * _NOTABLE), event.text
        case ev.GodPlayed():
            hero = cards[event.hero]
            return (_fame(hero) / 6 if event.free else 2 + _fame(hero) / 3), _GODS[event.god].format(hero.name)
        case ev.Left(where=Where.CAPTURED):
            body = cards[event.hero]
            return 2 * _fame(body), f"{cards[event.by].name} captures the body of {body.name}."
        case ev.Left(where=Where.EVACUATED) if event.by:
            body = cards[event.hero]
            return _fame(body) / 3, f"{cards[event.by].name} brings home the body of {body.name}."
        case ev.Left(where=Where.EVACUATED) if cards[event.hero].rank == 3:
            return _NOTABLE / 2, f"{cards[event.hero].name} is taken from the field."
        case ev.BodyTaken() if cards[event.hero].side is not cards[event.body].side:
            body = cards[event.body]
            return _fame(body) / 2, f"The {body.side.enemy.label} seize the body of {body.name}."
        case ev.Scored(deed=Deed.RAID):
            return _NOTABLE, f"{cards[event.hero].name} is behind the {one_of(event.side.enemy)} wall."
        case ev.Scored(deed=Deed.IDLENESS):
            return _NOTABLE, f"{cards[event.hero].name} holds back, and it costs the {cards[event.hero].side.label}."
        case ev.Scored(deed=Deed.TIMIDITY):
            return 1, f"The {event.side.enemy.label} keep behind their wall, and pay for it."
        case ev.RallyRolled(rallied=True) if cards[event.hero].rank > 1:
            return _SLIGHT, f"{cards[event.hero].name} rallies."
    return None


def _feats(cards: Cards, events: Sequence[Event]) -> Iterator[_Line]:
    """A line for each hero who has done harm, naming the worst that he did to each foe."""
    harms: dict[str, dict[str, ev.Harmed]] = {}
    strokes: dict[str, set[Stroke]] = {}
    prizes: dict[str, ev.ChariotsTaken] = {}
    began: dict[str, int] = {}
    for when, event in enumerate(events):
        if isinstance(event, ev.Blow):
            stroke = strokes.setdefault(event.attacker, set())
            if event.result.value >= Condition.STUNNED:
                stroke.add(event.stroke)
        elif isinstance(event, ev.Harmed) and event.by:
            harms.setdefault(event.by, {})[event.hero] = event
            began.setdefault(event.by, when)
        elif isinstance(event, ev.ChariotsTaken):
            prizes[event.hero] = event
            began.setdefault(event.hero, when)
    for id, when in began.items():
        done = list(harms.get(id, {}).values())
        deeds = [
            f"{verb} {listed(victims)}"
            for condition, (verb, _) in _HARMS.items()
            if (victims := [cards[harm.hero].name for harm in done if harm.after is condition])
        ]
        if id in prizes:
            deeds.append(_prize(prizes[id], done))
        weight = sum(_HARMS[harm.after][1] * _fame(cards[harm.hero]) for harm in done) + (id in prizes)
        yield _Line(weight, when, f"{_doer(cards[id], strokes.get(id, set()))} {_joined(deeds)}.", tuple(done))


def _doer(card: Card, strokes: set[Stroke]) -> str:
    if Stroke.APOLLO in strokes:
        return f"{card.name}, guided by Apollo,"
    if strokes == {Stroke.BOW}:
        return f"An arrow from {card.name}"
    return f"{card.name}, striking back," if strokes == {Stroke.COUNTERATTACK} else card.name


def _prize(prize: ev.ChariotsTaken, done: Sequence[ev.Harmed]) -> str:
    if prize.count > 1:
        return f"takes {prize.count} chariots"
    if len(done) == 1 and done[0].hex == prize.hex:
        return f"takes {'her' if done[0].hero in _WOMEN else 'his'} chariot"
    return "takes a chariot"


def _joined(deeds: list[str]) -> str:
    """A comma keeps "kills A and B" apart from "and wounds C"."""
    crowded = len(deeds) > 1 and any(" and " in deed for deed in deeds)
    return f"{', '.join(deeds[:-1])}, and {deeds[-1]}" if crowded else listed(deeds)


def _arrivals(cards: Cards, events: Sequence[Event]) -> Iterator[_Line]:
    """Replacements are no news."""
    entries = [event for event in events if isinstance(event, ev.Entered) and event.source is not Where.RESERVE]
    for side in Side:
        if own := [entry for entry in entries if cards[entry.hero].side is side]:
            heroes = [cards[entry.hero] for entry in own]
            text = f"{listed(hero.name for hero in heroes)} {'join' if own[1:] else 'joins'} the battle."
            yield _Line(max(map(_fame, heroes)), events.index(own[0]), text)


def _marches(cards: Cards, events: Sequence[Event]) -> Iterator[_Line]:
    """For a turn in which little else happens."""
    blows = [event for event in events if isinstance(event, ev.Blow)]
    if blows and not any(isinstance(event, ev.Harmed) and event.by for event in events):
        greatest = max(blows, key=lambda blow: _fame(cards[blow.attacker]) + _fame(cards[blow.defender]))
        text = f"{cards[greatest.attacker].name} goes for {cards[greatest.defender].name}."
        yield _Line(_NOTABLE, events.index(greatest), text)
    moves = [event for event in events if isinstance(event, ev.Moved) and event.pace is Pace.MOVE]
    for side in Side:
        if own := [move for move in moves if cards[move.hero].side is side]:
            gains = {
                move: (move.path[-1] % 100 - move.path[0] % 100) * (1 if side is Side.GREEKS else -1) for move in own
            }
            forward = sum(gains.values())
            verb = "advance" if forward >= len(own) else "fall back" if forward <= -len(own) else "shift their ground"
            leader = max((cards[move.hero] for move in own if gains[move] * forward >= 0), key=_fame)
            text = f"The {side.label} {verb}, led by {leader.name}." if own[1:] else f"{leader.name} moves alone."
            yield _Line(_SLIGHT if blows else 2 * _NOTABLE, events.index(own[0]), text)


def _lull(cards: Cards, events: Sequence[Event]) -> str:
    side = mover(cards, events) or next((event.side.enemy for event in events if isinstance(event, ev.TurnBegan)), None)
    return f"The {side.label} hold their ground." if side else "Nobody stirs."


def _toll(cards: Cards, events: Sequence[Event], told: Collection[ev.Harmed]) -> Iterator[str]:
    """Every death and wound that has not been told."""
    worst = {event.hero: event for event in events if isinstance(event, ev.Harmed)}
    for after, side in product((Condition.KILLED, Condition.WOUNDED), Side):
        harms = [harm for harm in worst.values() if harm.after is after and cards[harm.hero].side is side]
        heroes = sorted((cards[harm.hero] for harm in harms if harm not in told), key=_fame, reverse=True)
        if heroes:
            other = "Other " if len(heroes) < len(harms) else ""
            yield f"{other}{side.label} {after.label.lower()}: {listed(hero.name for hero in heroes)}."

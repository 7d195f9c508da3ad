"""Events in words: a few lines of story, and the log with every die."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import msgspec

from pbem.engine import Event, Item, Section
from pbem.kit.text import counted, listed
from pbem_salamis.rules.events import Battle, Diverted, Duel, Result, Sailed, TurnBegan
from pbem_salamis.rules.forces import Force
from pbem_salamis.rules.position import Situation
from pbem_salamis.rules.soldiers import HIT, Area, Crew, Fate, Rank, ranks_in

LONGEST_STORY = 5
_BURNED = {Area.BOW: "the four infantry in the bow", Area.STERN: "the captain and three archers in the stern"}


class Turn(msgspec.Struct):
    """One captain's turn, gathered from its events."""

    began: TurnBegan
    diverted: Diverted | None = None
    move: Sailed | None = None
    battle: Battle | None = None


def turns_in(events: Sequence[Event]) -> list[Turn]:
    turns: list[Turn] = []
    for event in events:
        match event:
            case TurnBegan():
                turns.append(Turn(event))
            case Diverted():
                turns[-1].diverted = event
            case Sailed():
                turns[-1].move = event
            case Battle():
                turns[-1].battle = event
    return turns


def men(number: int) -> str:
    return counted(number, "man", "men")


def muster(crew: Crew) -> str:
    """As in "captain, 3 infantry, 1 archer"."""
    ranks = ranks_in(crew)
    parts = (rank.word if rank is Rank.CAPTAIN else counted(crew[rank], rank.word, rank.plural) for rank in ranks)
    return ", ".join(parts) or "nobody"


def story(situation: Situation, turns: Sequence[Turn]) -> tuple[str, ...]:
    scenario, position = situation.scenario, situation.position
    if not turns:
        opening = f"Dawn in the straits. {len(position.greeks)} Greek ships face {len(position.persians)} Persians, "
        untouched = position.round == 1 and position.to_move[:1] == scenario.forces[:1]
        return (f"{opening}and Xerxes takes his throne to watch.",) if untouched else ()
    if len(turns) <= LONGEST_STORY:
        lines = [tell(turn) for turn in turns]
    else:
        forces = [force for force in scenario.forces if any(turn.began.force is force for turn in turns)]
        lines = [_sum_up(force, [turn for turn in turns if turn.began.force is force]) for force in forces]
    return (*lines, *_turning_points(situation, [turn.battle for turn in turns if turn.battle]))


def headline(situation: Situation, turns: Sequence[Turn]) -> str:
    """Every battle, or every move if there was none."""
    fought = [turn for turn in turns if turn.battle]
    return " ".join(story(situation, fought or turns))


def tell(turn: Turn) -> str:
    city = turn.began.force.city
    if turn.battle:
        return f"{city}: {tell_battle(turn.battle)}"
    if turn.move:
        return f"{city}: {turn.move.ship} rows to {turn.move.route[-1]}."
    return f"{city} rests on its oars."


def tell_battle(battle: Battle) -> str:
    ship, target = battle.ship, battle.target
    _, persians = battle.survivors
    opening = f"{ship} sets the {battle.area} of {target} ablaze" if battle.burned else ""
    match battle.result:
        case Result.ENEMY_SUNK:
            return f"{opening}, then rams and sinks her." if opening else f"{ship} rams {target} and sinks her."
        case Result.OWN_SUNK:
            return (
                f"{opening}, but is rammed and sunk."
                if opening
                else f"{ship} misses {target}, which rams and sinks her."
            )
        case Result.ENEMY_CAPTURED:
            opening = f"{opening}, boards" if opening else f"{ship} boards {target}"
            return f"{opening} and takes her{_cost(battle.crew, battle.crew_left)}."
        case Result.OWN_CAPTURED if not battle.crew.men:
            return f"{opening or f'{ship} misses {target}'}, but has no men to fight and is taken."
    standing = counted(persians.men, "Persian")
    defeat = f"{opening or f'{ship} boards {target}'}, but is overrun and taken, with {standing} left standing."
    return f"{defeat} {target} gets a full crew again."


def _cost(before: Crew, after: Crew) -> str:
    fallen = before.men - after.men
    if not fallen:
        return " without losing a man"
    if after.men == 1:
        return " with the last man standing"
    if before.captain and not after.captain:
        return f" at the cost of the captain and {men(fallen - 1)}" if fallen > 1 else ", though the captain falls"
    return f" for the loss of {men(fallen)}"


def _sum_up(force: Force, turns: Sequence[Turn]) -> str:
    battles = [turn.battle for turn in turns if turn.battle]
    deeds = {
        "sinks": [battle.target for battle in battles if battle.result is Result.ENEMY_SUNK],
        "captures": [battle.target for battle in battles if battle.result is Result.ENEMY_CAPTURED],
        "loses": [battle.ship for battle in battles if not battle.won],
    }
    told = "; ".join(f"{verb} {listed(ships)}" for verb, ships in deeds.items() if ships)
    return f"In {counted(len(turns), 'round')} {force.city} {told or 'fights no battle'}."


def _turning_points(situation: Situation, battles: Sequence[Battle]) -> Iterator[str]:
    position = situation.position
    if not position.persians:
        yield "The guard is gone, and Xerxes is dragged from his throne."
    elif not position.greeks:
        yield "The last Greek ship is gone. The straits belong to Xerxes."
    else:
        beaten = dict.fromkeys(battle.force.city for battle in battles if not position.fleet(battle.force))
        if beaten:
            yield f"No ship is left to {listed(beaten)}."
        if len(position.persians) == 1 and any(battle.won for battle in battles):
            yield f"Only {position.persians[0]} now lies between the Greeks and Xerxes."


def log(turns: Sequence[Turn]) -> tuple[Section, ...]:
    rounds = groupby(turns, key=lambda turn: turn.began.round)
    return tuple(Section(f"Round {number}", tuple(map(_entry, played))) for number, played in rounds)


def _entry(turn: Turn) -> Item:
    lines = [tell_diversion(turn.diverted)] if turn.diverted else []
    if turn.move:
        lines.append(f"{turn.move.ship} sails {' '.join(turn.move.route)}.")
    if battle := turn.battle:
        lines.append(f"{battle.ship} attacks {battle.target} with {muster(battle.crew)}.")
        lines += [*yellow_dice(battle), *map(tell_duel, battle.duels), tell_result(battle)]
    elif not turn.move:
        lines.append("No ship moves.")
    return Item(f"{turn.began.force.city} rolled {turn.began.roll}.", tuple(lines))


def tell_diversion(event: Diverted) -> str:
    return f"An ally took {event.gone} first." if event.gone else "An ally's ship was in the way."


def yellow_dice(battle: Battle) -> Iterator[str]:
    hit = f"kills {_BURNED[battle.area]}" if battle.burned else f"misses the {battle.area}"
    yield f"Fireball {battle.fireball}: {hit}."
    yield f"Ram {battle.ram}: {'a hit' if battle.ram == HIT else 'a miss'}."
    if battle.counter_ram:
        yield f"Counter-ram {battle.counter_ram}: {'a hit' if battle.counter_ram == HIT else 'a miss'}."


def tell_duel(duel: Duel) -> str:
    throws = f"{duel.greek.word.capitalize()} {duel.greek_throw} v {duel.persian.word} {duel.persian_throw}"
    if duel.greek_throw == duel.persian_throw:
        return f"{throws}: a tie."
    loser = "Greek" if duel.greek_throw < duel.persian_throw else "Persian"
    return f"{throws}: {loser} {'unhurt' if duel.fate is Fate.FIT else duel.fate}."


def tell_result(battle: Battle) -> str:
    loser = battle.target if battle.won else battle.ship
    fate = "sunk" if battle.result in (Result.ENEMY_SUNK, Result.OWN_SUNK) else "captured"
    recovery = f" Back on duty: {men(len(battle.recovered))}." if battle.recovered else ""
    return f"{loser} is {fate}.{recovery}"

"""Retreating and advancing after an exchange."""

from collections.abc import Iterable
from typing import NamedTuple

from pbem.engine import Choice
from pbem.kit.text import counted, listed
from pbem_trojan_war.rules.book.aid import walk
from pbem_trojan_war.rules.book.goals import spot
from pbem_trojan_war.rules.book.walls import climbs, is_guarded
from pbem_trojan_war.rules.box.errata import Mend
from pbem_trojan_war.rules.box.terms import Condition, Hex, hex_name
from pbem_trojan_war.rules.position.battle import Battle, Turn
from pbem_trojan_war.rules.position.events import Pace
from pbem_trojan_war.rules.position.orders import Pursuit, Topic, When
from pbem_trojan_war.rules.position.state import Hero

Path = tuple[Hex, ...]
"""From the hex where he stands."""


class Way(NamedTuple):
    path: Path
    rides: bool


_HOLD = "hold"
_HABITS = {When.ALWAYS: Pursuit.PRESS, When.NEVER: Pursuit.STAY, When.IF: Pursuit.TAKE}


def retreat_paths(battle: Battle, hero: Hero, shot_from: Hex = 0) -> list[Path]:
    """One for each hex in which he could end, the safest first."""
    shortest = {path[-1]: path for path in reversed(_every_retreat(battle, hero, shot_from))}
    to_home = battle.board.distances(battle.board.home[hero.side])
    order = sorted(shortest, key=lambda hex: (danger(battle, hero, hex), bool(battle.at(hex)), to_home[hex], hex))
    return [shortest[hex] for hex in order]


def _every_retreat(battle: Battle, hero: Hero, shot_from: Hex) -> list[Path]:
    """Those of one hex come first."""
    board, enemy = battle.board, hero.side.enemy
    closed = battle.wall(enemy) | battle.barred(hero) | {hero.hex}

    def steps(start: Hex) -> list[Hex]:
        return [
            hex
            for hex in sorted(board.neighbours[start])
            if hex not in closed
            and not battle.holds(hex, enemy)
            and not battle.in_primary_zone(hex, enemy)
            and not (shot_from and board.distance(shot_from, hex) <= board.distance(shot_from, start))
        ]

    paths: list[Path] = [(hero.hex, hex) for hex in steps(hero.hex)]
    if battle.riding(hero):
        for first in steps(hero.hex):
            if hero.condition is not Condition.WOUNDED or first not in board.home[hero.side]:
                paths += [(hero.hex, first, hex) for hex in steps(first)]
    return paths


def _retreats(turn: Turn, hero: Hero, shot_from: Hex) -> dict[str, Way]:
    """By the id of each choice: first the plain way to each hex, the safest first, and then a rider's other ways."""
    plain = retreat_paths(turn, hero, shot_from)
    ways = {hex_name(path[-1]): Way(path, turn.riding(hero)) for path in plain}
    if turn.riding(hero):
        for path in _every_retreat(turn, hero, shot_from):
            if path not in plain:
                ways[f"{hex_name(path[-1])} via {hex_name(path[1])}"] = Way(path, rides=True)
        ways |= _on_foot(plain)
    return ways


def _on_foot(paths: Iterable[Path]) -> dict[str, Way]:
    return {f"{hex_name(path[-1])} on foot": Way(path, rides=False) for path in paths if len(path) == 2}


def _is_told_to(turn: Turn, hero: Hero, topic: Topic) -> bool:
    policy = turn.policy(hero.side, topic, hero)
    return policy is not None and policy.holds(True)


def _as_told(turn: Turn, hero: Hero, ways: dict[str, Way]) -> list[str]:
    """Those that fit his standing orders about the chariot and the first hex. Empty if none applies."""
    on_foot = turn.riding(hero) and _is_told_to(turn, hero, Topic.RETREAT_ON_FOOT)
    able = [id for id, way in ways.items() if way.rides == (turn.riding(hero) and not on_foot)]
    via = turn.policy(hero.side, Topic.RETREAT_VIA, hero)
    through = [id for id in able if via and via.refuge and ways[id].path[1] == via.refuge.hex]
    safest_first = sorted(through, key=lambda id: list(ways).index(hex_name(ways[id].path[-1])))
    return safest_first or (able if on_foot else [])


def danger(battle: Battle, hero: Hero, hex: Hex) -> int:
    """How many enemies are within two hexes."""
    near = (*battle.board.neighbours[hex], *(far for far, _, _ in battle.board.secondary(hex)))
    return sum(other.side is not hero.side for hex in near for other in battle.at(hex))


def _in_words(battle: Battle, hero: Hero, way: Way) -> str:
    """As in "0807 via 0708 (joins Paris; 1 enemy within two hexes)"."""
    end = way.path[-1]
    route = f"{hex_name(end)} via {hex_name(way.path[1])}" if len(way.path) > 2 else hex_name(end)
    facts = []
    if battle.riding(hero) and not way.rides:
        route += " on foot"
        facts.append("leaves his chariot")
    if friends := battle.at(end):
        facts.append(f"stacks with {listed(map(battle.name, friends))}")
    if hero.condition is Condition.WOUNDED and end in battle.board.home[hero.side]:
        facts.append("leaves the map")
    else:
        facts.append(f"{counted(danger(battle, hero, end), 'enemy', 'enemies')} within two hexes")
    return f"{route} ({'; '.join(facts)})"


def retreat(turn: Turn, hero: Hero, forced: bool, shot_from: Hex = 0) -> Path:
    """The path taken; empty if he stays."""
    policy = turn.policy(hero.side, Topic.RETREAT, hero)
    posted = hero.hex in turn.wall(hero.side) or hero.hex in turn.ships()
    by_default = forced or not (hero.normal or posted)
    goes = forced or (policy.holds(not hero.normal) if policy else by_default)
    if not goes and not turn.wants_asking(hero.side, Topic.RETREAT, hero):
        return ()
    ways = _retreats(turn, hero, shot_from)
    if not ways:
        if goes:
            text = f"{turn.name(hero)} can't retreat: he is boxed in at {hex_name(hero.hex)}."
            turn.explain(hero, text, unbidden=forced or not policy)
        return ()
    plain, told = [id for id in ways if id.isdigit()], _as_told(turn, hero, ways)
    safest = plain[0]
    refuge = turn.policy(hero.side, Topic.REFUGE, hero)
    haven = spot(turn, refuge.refuge) if refuge and refuge.refuge and refuge.refuge.hero != hero.id else 0
    ends = {id: ways[id].path[-1] for id in told or plain}
    wished = min(ends, key=lambda id: (ends[id] == haven, turn.board.distance(haven, ends[id]) if haven else 0))
    offered = ways if told or Mend.EVERY_CHOICE in turn.errata else plain
    choices = [Choice(id, f"Retreat to {_in_words(turn, hero, ways[id])}") for id in offered]
    if not forced:
        choices[0] = Choice(
            safest, choices[0].text, f"{turn.call(hero)} retreat {'always' if hero.normal else 'if stunned'}"
        )
        choices.insert(0, Choice(_HOLD, "Hold his ground", f"{turn.call(hero)} retreat never"))
    duty = "must" if forced else "may"
    text = f"{turn.name(hero)} at {hex_name(hero.hex)} is {hero.condition.label} and {duty} retreat."
    if any(len(ways[id].path) > 2 for id in offered):
        text += ' His chariot can go two hexes, and "via" names the first.'
    standing = (wished if goes else _HOLD) if policy or haven or told else None
    answer = turn.ask(hero.side, Topic.RETREAT, hero, text, choices, safest if by_default else _HOLD, standing=standing)
    if answer == _HOLD:
        return ()
    path, rides = ways[answer]
    walk(turn, [hero], path, Pace.RETREAT, int(rides))
    return path


def why_not_advance(battle: Battle, hero: Hero, start: Hex, hex: Hex) -> str:
    enemy = hero.side.enemy
    if battle.holds(hex, enemy):
        return f"{battle.name(battle.at(hex)[0])} still holds {hex_name(hex)}"
    if climbs(battle.wall(enemy), start, hex) and is_guarded(battle, hex, enemy):
        return f"a defender on the wall guards {hex_name(hex)}"
    return f"a special rule keeps him out of {hex_name(hex)}" if hex in battle.barred(hero) else ""


def explain_no_advance(turn: Turn, hero: Hero, defender: Hero, pursuit: Pursuit | None, reason: str) -> None:
    """Only if he was told to advance. A standing order is not accounted for after every blow that moves nobody."""
    if not hero.in_play:
        return
    policy = turn.policy(hero.side, Topic.PURSUE, hero)
    gave_way = not defender.alive or defender.hex not in turn.board.neighbours[hero.hex]
    wish = pursuit or (_HABITS[policy.when] if policy and gave_way and hero.normal else None)
    if wish is Pursuit.PRESS or (wish is Pursuit.TAKE and not defender.alive):
        turn.explain(hero, f"{turn.name(hero)} does not advance: {reason}.")


def advance_paths(battle: Battle, hero: Hero, vacated: Path) -> list[Path]:
    """Into the first hex that the defender left, or by chariot the second. A chariot is left at an enemy wall."""
    paths: list[Path] = []
    path: Path = (hero.hex,)
    for hex in vacated[: 2 if battle.riding(hero) else 1]:
        dismounts = _stops_chariot(battle, hero, path[-1], hex)
        if why_not_advance(battle, hero, path[-1], hex) or (dismounts and paths):
            break
        path = (*path, hex)
        paths.append(path)
        if dismounts:
            break
    return paths


def _stops_chariot(battle: Battle, hero: Hero, start: Hex, hex: Hex) -> bool:
    wall = battle.wall(hero.side.enemy)
    return climbs(wall, start, hex) if Mend.CHARIOT_ON_WALL in battle.errata else hex in wall


def advance(turn: Turn, hero: Hero, defender: Hero, vacated: Path, pursuit: Pursuit | None, again: bool) -> None:
    """`again` says that he means to attack the same hero once more."""
    paths = {hex_name(path[-1]): path for path in advance_paths(turn, hero, vacated)}
    if not paths:
        # One who means to attack again follows without being told to.
        unbidden = again and not turn.policy(hero.side, Topic.PURSUE, hero)
        wish = pursuit or (Pursuit.PRESS if unbidden else None)
        explain_no_advance(turn, hero, defender, wish, why_not_advance(turn, hero, hero.hex, vacated[0]))
        return
    ways = {
        id: Way(path, turn.riding(hero) and not _stops_chariot(turn, hero, *path[-2:])) for id, path in paths.items()
    }
    on_foot = _on_foot(way.path for way in ways.values() if way.rides)
    walks = bool(on_foot) and _is_told_to(turn, hero, Topic.PURSUE_ON_FOOT)
    alone = [id for id, way in (on_foot if walks else ways).items() if not turn.at(way.path[-1])]
    if walks or Mend.EVERY_CHOICE in turn.errata:
        ways |= on_foot
    furthest = alone[-1] if alone else _HOLD
    answers = {Pursuit.PRESS: furthest, Pursuit.STAY: _HOLD, Pursuit.TAKE: _HOLD if defender.alive else furthest}
    catches = again and alone and defender.hex in turn.board.neighbours[ways[furthest].path[-1]]
    default = furthest if catches and hero.hex not in turn.wall(hero.side) else _HOLD
    policy = turn.policy(hero.side, Topic.PURSUE, hero)
    always = f"{turn.call(hero)} pursue"
    choices = [
        Choice(id, f"Advance to {_in_words(turn, hero, ways[id])}", f"{always} always" if id == furthest else "")
        for id in ways
    ]
    answer = turn.ask(
        hero.side,
        Topic.PURSUE,
        hero,
        f"{turn.name(defender)} has {'given way' if defender.alive else 'fallen'}. Does {turn.name(hero)} advance?",
        [Choice(_HOLD, "Stay", f"{always} never"), *choices],
        default,
        ordered=answers[pursuit] if pursuit else None,
        standing=answers[_HABITS[policy.when]] if policy else None,
    )
    if answer != _HOLD:
        walk(turn, [hero], ways[answer].path, Pace.ADVANCE, int(ways[answer].rides))
    elif not alone:
        explain_no_advance(turn, hero, defender, pursuit, "he would share the hex with a friend")

"""Walking a path, with all that can happen on the way: escorts, the slain, evacuation and the Sea Wall's fall."""

from pbem_trojan_war.rules.book.gods import rescue_from_capture
from pbem_trojan_war.rules.book.points import ransom, score
from pbem_trojan_war.rules.book.results import drop_body, evacuate_if_home, leave_map, lose_god
from pbem_trojan_war.rules.book.walls import fell_sea_wall_if_overrun
from pbem_trojan_war.rules.box.terms import Condition, God, Hex, Side, Where
from pbem_trojan_war.rules.position.battle import Turn
from pbem_trojan_war.rules.position.events import BodyTaken, Deed, Moved, Pace
from pbem_trojan_war.rules.position.state import Hero


def walk(turn: Turn, party: list[Hero], path: tuple[Hex, ...], pace: Pace, chariots: int) -> None:
    """The first of the party leads. The walk is told in parts, broken where somebody leaves the map."""
    leader = party[0]
    while len(path) > 1 and leader.hex:
        party = [hero for hero in party if hero.hex]
        exits = _exits(turn, party)
        end = next((step for step in range(1, len(path)) if path[step] in exits), len(path) - 1)
        _go(turn, party, path[: end + 1], pace, chariots)
        deliver(turn, leader)
        for hero in party:
            evacuate_if_home(turn, hero)
        path = path[end:]


def _exits(turn: Turn, party: list[Hero]) -> frozenset[Hex]:
    """Where a Wounded hero among them, or the body that they bear, would leave the map."""
    leader, home = party[0], turn.board.home
    if leader.carrying:
        return home[leader.side] | home[turn.heroes[leader.carrying].side]
    return home[leader.side] if any(hero.condition is Condition.WOUNDED for hero in party) else frozenset()


def _go(turn: Turn, party: list[Hero], path: tuple[Hex, ...], pace: Pace, chariots: int) -> None:
    leader = party[0]
    for hero in party:
        lose_god(turn, hero, God.MIST)
    turn.record(Moved(leader.id, path, pace, chariots, party[1].id if party[1:] else "", leader.carrying))
    for _ in range(chariots):
        move_chariot(turn, leader.side, path[0], path[-1])
    for hex in path[1:]:
        for hero in party:
            turn.put(hero, hex)
            for special in turn.specials:
                special.after_step(turn, hero)
        if leader.side is Side.TROJANS and hex in turn.board.within[Side.GREEKS]:
            fell_sea_wall_if_overrun(turn)


def move_chariot(turn: Turn, side: Side, start: Hex, end: Hex) -> None:
    chariots = turn.armies[side].chariots
    chariots[chariots.index(start)] = end


def take_up(turn: Turn, hero: Hero, body: Hero) -> None:
    if hero.carrying != body.id:
        drop_body(turn, hero)
        if bearer := turn.bearer(body):
            drop_body(turn, bearer)
        hero.carrying = body.id
        turn.record(BodyTaken(hero.id, body.id, hero.hex))
    deliver(turn, hero)


def deliver(turn: Turn, bearer: Hero) -> None:
    """A body is safe on its own side's last row, whoever brought it, and captured on the enemy's."""
    if not bearer.carrying:
        return
    body = turn.heroes[bearer.carrying]
    evacuate_if_home(turn, body)
    if body.hex not in turn.board.home[bearer.side]:
        return
    rescue_from_capture(turn, body, bearer)
    if body.hex:
        leave_map(turn, body, Where.CAPTURED)
        score(turn, bearer.side, 2 * ransom(turn, body), Deed.CAPTURE, body)

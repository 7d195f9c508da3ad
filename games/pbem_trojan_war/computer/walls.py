"""A side's own wall: keeping it shut, and keeping enough heroes outside it."""

from math import inf

from pbem_trojan_war.computer import aims
from pbem_trojan_war.computer.field import Field
from pbem_trojan_war.computer.marches import STAY, march
from pbem_trojan_war.rules.book.points import BOLD_ENOUGH, TIMIDITY_POINTS, outside
from pbem_trojan_war.rules.box.terms import Hex
from pbem_trojan_war.rules.position.battle import exerts_zone
from pbem_trojan_war.rules.position.orders import Aim, Goal, Move
from pbem_trojan_war.rules.position.state import Hero


def man_the_wall(field: Field, heroes: list[Hero]) -> None:
    """Nobody can climb next to a defender on the wall, so a lesser hero on every third hex shuts it."""
    plan, board = field.plan, field.board
    if not field.prizes[field.side.enemy]:
        return
    wall = plan.wall(field.side) - field.zones.held
    beyond = board.within[field.side.enemy]
    spare = [hero for hero in heroes if plan.rank(hero) == 1 and not hero.carrying and hero.hex not in beyond]
    gaps = set(wall)

    def shut_by(hex: Hex) -> set[Hex]:
        return gaps.intersection((hex, *board.neighbours[hex]))

    def cost(posting: tuple[Hero, Hex]) -> tuple[bool, int, int]:
        hero, hex = posting
        return hex not in field.reach(hero).cost, -len(shut_by(hex)), board.distance(hero.hex, hex)

    for guard in plan.in_play(field.side):
        if guard.hex in wall and guard.id in plan.moved and exerts_zone(guard):
            gaps -= shut_by(guard.hex)
    while gaps and spare:
        gap = min(gaps)
        posts = [hex for hex in (gap, *board.neighbours[gap]) if hex in wall]
        if postings := [(hero, hex) for hex in posts for hero in spare if field.free(hero, hex)]:
            guard, post = min(postings, key=cost)
            plan.add(Move(guard.id, STAY if post == guard.hex else Goal(Aim.TOWARD, post)))
            spare.remove(guard)
            gaps -= shut_by(post)
        gaps.discard(gap)


def sally(field: Field, heroes: list[Hero]) -> None:
    """Sends or keeps enough of them outside the wall for the Aggressiveness rule, unless that would cost more."""
    plan, within = field.plan, field.board.within[field.side]
    short = BOLD_ENOUGH - outside(plan, field.side) + sum(hero.hex not in within for hero in heroes)
    if short <= 0 or not plan.state.sea_wall or not aims.points_count(plan):
        return
    # One order for all the rest will do, if they are sure to follow it outside.
    if sum(hero.hex not in within and field.best_hex(hero) not in within for hero in heroes) >= short:
        return

    def way_out(hero: Hero) -> tuple[float, Hex]:
        values = field.values(hero)
        hex = next((hex for hex in values if hex not in within and field.free(hero, hex)), 0)
        return field.best_value(hero) - values.get(hex, -inf), hex

    party = sorted(heroes, key=way_out)[:short]
    if len(party) == short and sum(way_out(hero)[0] for hero in party) < 2 * TIMIDITY_POINTS:
        for hero in party:
            if hex := way_out(hero)[1]:
                march(field, hero, hex)

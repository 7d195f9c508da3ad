"""Moves without an attack, each put in the plainest words that do the job."""

from pbem_trojan_war.computer import aims
from pbem_trojan_war.computer.field import Field
from pbem_trojan_war.rules.battle import exerts_zone
from pbem_trojan_war.rules.goals import landing, wanted
from pbem_trojan_war.rules.orders import Aim, Drive, Goal, Move, Rest
from pbem_trojan_war.rules.points import BOLD_ENOUGH, TIMIDITY_POINTS, outside
from pbem_trojan_war.rules.state import Hero
from pbem_trojan_war.rules.terms import Condition, Hex, Side

_STAY = Goal(Aim.STAY)
_PLAIN_ENOUGH = 0.3
"""What the general will give up for an order that names no hex."""
_WORTH_A_LINE = 0.6
"""What a hero must gain by an order of his own, over going with the rest."""
_MOST_DRIVES = 3


def march(field: Field, hero: Hero, hex: Hex = 0) -> None:
    """To the hex, or else to the best that he can reach."""
    plan, values = field.plan, field.values(hero)
    hex = hex or field.best_hex(hero)
    within = field.board.within[hero.side]
    for goal in _wordings(field, hero, hex):
        end = _landing(field, hero, goal)
        as_good = values.get(end, values[hex] - 1) >= values[hex] - _PLAIN_ENOUGH and (end in within) == (hex in within)
        if as_good and (field.free(hero, end) or goal.aim is Aim.HOME):
            break
    else:
        goal = Goal(Aim.TOWARD, hex)
    if goal != _STAY or hero.normal:
        plan.add(Move(hero.id, goal))


def _wordings(field: Field, hero: Hero, hex: Hex) -> list[Goal]:
    plan = field.plan
    if hero.condition is Condition.WOUNDED:
        return [Goal(Aim.HOME), _STAY]
    rows = (hex % 100 - hero.hex % 100) * (1 if hero.side is Side.GREEKS else -1)
    leaders = [friend for friend in plan.around(hex, hero.side) if plan.rank(friend) > 1 and friend is not hero]
    goals = [_STAY, *(Goal(Aim.TOWARD, hero=leader.id) for leader in plan.best_first(leaders)[:1])]
    if hero.normal and (prize := _prize_goal(field)):
        goals.append(prize)
    return [*goals, Goal(Aim.FORWARD if rows > 0 else Aim.BACK, steps=abs(rows))] if rows else goals


def _prize_goal(field: Field) -> Goal | None:
    return field.prizes[field.side] and Goal(Aim.TROY if field.side is Side.GREEKS else Aim.SHIPS)


def _landing(field: Field, hero: Hero, goal: Goal) -> Hex:
    hexes = frozenset(field.beside) if goal.aim is Aim.ADVANCE else wanted(field.plan, hero, goal)
    return landing(field.plan, [hero], goal, hexes, field.reach(hero)).hex if hexes else hero.hex


def march_the_rest(field: Field, heroes: list[Hero], together: bool) -> Rest | None:
    """Gives a line to each who would fare badly under the one order that suits most, and returns that order."""
    common, ends = _common_goal(field, heroes) if together else (None, {})
    followers = []
    for hero in heroes:
        values, best = field.values(hero), field.best_hex(hero)
        end = ends.get(hero.id, 0)
        crowded = end == hero.hex and not field.free(hero, end)
        if end in values and values[end] >= values[best] - _WORTH_A_LINE and not crowded:
            followers.append(hero)
        else:
            march(field, hero, best)
    return Rest(common) if common and followers else None


def _common_goal(field: Field, heroes: list[Hero]) -> tuple[Goal, dict[str, Hex]]:
    """With where it would take each of them."""
    way = 1 if field.side is Side.GREEKS else -1
    rows = sorted(way * (field.best_hex(hero) % 100 - hero.hex % 100) for hero in heroes)
    steps = sorted({step for step in rows[len(rows) // 2 :: max(1, len(rows) // 4)][:2] if step > 0})
    goals = [_STAY, *(Goal(Aim.FORWARD, steps=step) for step in steps), Goal(Aim.ADVANCE)]
    goals += filter(None, [_prize_goal(field)])
    ends = {goal: {hero.id: _landing(field, hero, goal) for hero in heroes} for goal in goals}

    def regret(goal: Goal) -> float:
        return sum(
            min(_WORTH_A_LINE, field.idle[hero.id] - field.values(hero).get(ends[goal][hero.id], -1000))
            for hero in heroes
        )

    common = min(goals, key=regret)
    return common, ends[common]


def man_the_wall(field: Field, heroes: list[Hero]) -> None:
    """Nobody can climb next to a defender on the wall, so a lesser hero on every third hex shuts it."""
    plan, board = field.plan, field.board
    wall = plan.wall(field.side)
    if not field.prizes[field.side.enemy] or not wall:
        return
    spare = [hero for hero in heroes if plan.rank(hero) == 1 and not hero.carrying]
    gaps = set(wall) - field.zones.held

    def covered(hex: Hex) -> set[Hex]:
        return gaps.intersection((hex, *board.neighbours[hex]))

    for guard in plan.standing(field.side):
        if guard.hex in wall and guard.id in plan.moved and exerts_zone(guard):
            gaps -= covered(guard.hex)
    while gaps and spare:
        gap = min(gaps)
        posts = [hex for hex in (gap, *board.neighbours[gap]) if hex in wall and hex not in field.zones.held]
        _, _, _, post, id = (
            min(
                (hex not in field.reach(hero).cost, -len(covered(hex)), board.distance(hero.hex, hex), hex, hero.id)
                for hex in posts
                for hero in spare
                if field.free(hero, hex) or plan.at(hex)[:1] == [hero]
            )
            if any(field.free(hero, hex) or plan.at(hex)[:1] == [hero] for hex in posts for hero in spare)
            else (0, 0, 0, 0, "")
        )
        if not post:
            gaps.discard(gap)
            continue
        guard = plan.heroes[id]
        spare.remove(guard)
        gaps -= covered(post)
        plan.add(Move(id, _STAY if post == guard.hex else Goal(Aim.TOWARD, post)))


def sally(field: Field, heroes: list[Hero]) -> None:
    """Sends or keeps enough of them outside the wall for the Aggressiveness rule, unless that costs more."""
    plan, within = field.plan, field.board.within[field.side]
    if not plan.state.sea_wall or not aims.points_count(plan):
        return
    short = BOLD_ENOUGH - outside(plan, field.side) + sum(hero.hex not in within for hero in heroes)
    if short <= 0 or sum(field.best_hex(hero) not in within for hero in heroes) >= short + BOLD_ENOUGH:
        return

    def way_out(hero: Hero) -> tuple[float, Hex]:
        values = field.values(hero)
        hexes = (hex for hex in values if hex not in within and field.free(hero, hex))
        return min(((field.idle[hero.id] - values[hex], hex) for hex in hexes), default=(float("inf"), 0))

    ways = {hero.id: way_out(hero) for hero in heroes}
    party = sorted(heroes, key=lambda hero: ways[hero.id])[:short]
    if len(party) == short and sum(ways[hero.id][0] for hero in party) < 2 * TIMIDITY_POINTS:
        for hero in party:
            if hex := way_out(hero)[1]:
                march(field, hero, hex)


def fetch_chariots(field: Field) -> None:
    """Empty chariots go to the best heroes who have ended their moves on foot."""
    plan = field.plan
    loose = sorted(hex for hex in +plan.parked if not plan.at(hex))
    walkers = [hero for hero in plan.standing(field.side) if hero.id in plan.moved and not plan.riding(hero)]
    beyond = field.zones.primary | field.board.within[field.side.enemy]
    for hero in plan.best_first([hero for hero in walkers if hero.hex not in beyond])[:_MOST_DRIVES]:
        start = min(loose, key=lambda hex: field.board.distance(hex, hero.hex), default=0)
        near = start and field.board.distance(start, hero.hex) <= plan.components.chariot_move
        if near and not plan.add(Drive(start, hero.hex)):
            loose.remove(start)

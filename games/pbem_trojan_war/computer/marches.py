"""Moves without an attack, each put in the plainest words that do the job."""

from math import inf
from statistics import median_low

from pbem_trojan_war.computer import aims, ground
from pbem_trojan_war.computer.field import Field
from pbem_trojan_war.rules.book.goals import landing, wanted
from pbem_trojan_war.rules.book.points import BOLD_ENOUGH
from pbem_trojan_war.rules.box.terms import Condition, Hex, Side
from pbem_trojan_war.rules.position.orders import Aim, Drive, Goal, Move, Rest
from pbem_trojan_war.rules.position.state import Hero

STAY = Goal(Aim.STAY)
_OPENING = 2
"""In Game-Turns."""
_OUTSIDE = BOLD_ENOUGH + 5
"""Some may be called back to man the wall."""
_PLAIN_ENOUGH = 0.3
"""What the general will give up for an order that names no hex."""
_WORTH_A_LINE = 1.5
"""What a hero must gain by an order of his own, over going with the rest."""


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
    if goal != STAY or hero.normal:
        plan.add(Move(hero.id, goal))


def _wordings(field: Field, hero: Hero, hex: Hex) -> list[Goal]:
    plan = field.plan
    if hero.condition is Condition.WOUNDED:
        return [Goal(Aim.HOME), STAY]
    rows = (hex % 100 - hero.hex % 100) * (1 if hero.side is Side.GREEKS else -1)
    leaders = [friend for friend in plan.around(hex, hero.side) if plan.rank(friend) > 1 and friend is not hero]
    goals = [STAY, *(Goal(Aim.TOWARD, hero=leader.id) for leader in plan.best_first(leaders)[:1])]
    if hero.normal and (prize := _prize_goal(field)):
        goals.append(prize)
    return [*goals, Goal(Aim.FORWARD if rows > 0 else Aim.BACK, steps=abs(rows))] if rows else goals


def _prize_goal(field: Field) -> Goal | None:
    return field.prizes[field.side] and Goal(Aim.TROY if field.side is Side.GREEKS else Aim.SHIPS)


def _landing(field: Field, hero: Hero, goal: Goal) -> Hex:
    hexes = frozenset(field.beside) if goal.aim is Aim.ADVANCE else wanted(field.plan, hero, goal)
    return landing(field.plan, [hero], goal, hexes, field.reach(hero)).hex if hexes else hero.hex


def approach(field: Field) -> Rest | None:
    """As a battle opens, the army marches in its ranks to just beyond the reach of the enemy's foot soldiers."""
    plan, army = field.plan, field.plan.in_play(field.side)
    is_opening = field.stance is ground.Stance.FIGHT and plan.state.game_turn <= _OPENING
    if not (is_opening or field.stance is ground.Stance.STAND):
        return None
    if len(army) < BOLD_ENOUGH or any(not hero.normal or aims.price_of_idleness(plan, hero) for hero in army):
        return None
    to_enemy, pace = ground.steps_to_enemy(plan, field.side), median_low(plan.card(hero).move for hero in army)
    to_spare = min(to_enemy[hero.hex] for hero in army) - pace
    if not is_opening:
        return _stand(field, army) if to_spare >= 0 else None
    steps = min(pace, to_spare + field.doctrine.opening_dash)
    return Rest(Goal(Aim.FORWARD, steps=steps)) if steps > 0 else None


def _stand(field: Field, army: list[Hero]) -> Rest:
    """It comes out no further than Aggressiveness demands, and there waits for the enemy."""
    way = 1 if field.side is Side.GREEKS else -1
    wall = median_low(hex % 100 for hex in field.board.wall[field.side])
    rows_out = sorted((way * (hero.hex % 100 - wall) for hero in army), reverse=True)
    last = rows_out[:_OUTSIDE][-1]
    return Rest(STAY if last > 0 else Goal(Aim.FORWARD, steps=2 - last))


def form_ranks(field: Field, heroes: list[Hero]) -> tuple[Goal, dict[str, Hex]]:
    """The one order that best suits the common soldiers, and where it would take each of the heroes."""
    plan = field.plan
    soldiers = [hero for hero in heroes if plan.rank(hero) == 1] or heroes
    way = 1 if field.side is Side.GREEKS else -1
    rows = sorted(way * (field.best_hex(hero) % 100 - hero.hex % 100) for hero in soldiers)
    steps = {rows[len(rows) * quarters // 4] for quarters in (1, 2, 3)} if rows else set()
    goals = [STAY, *(Goal(Aim.FORWARD, steps=step) for step in sorted(steps) if step > 0), Goal(Aim.ADVANCE)]
    goals += filter(None, [_prize_goal(field)])
    ends = {goal: _landings(field, heroes, goal) for goal in goals}

    def regret(goal: Goal) -> float:
        return sum(min(_WORTH_A_LINE, _shortfall(field, hero, ends[goal][hero.id])) for hero in soldiers)

    common = min(goals, key=regret)
    field.expect(ends[common])
    return common, ends[common]


def _landings(field: Field, heroes: list[Hero], goal: Goal) -> dict[str, Hex]:
    """Under `rest` the foremost move first, and each takes the nearest hex to his goal that is still free."""
    plan, board = field.plan, field.board
    if goal == STAY:
        return {hero.id: hero.hex for hero in heroes}
    ahead = board.distances(board.home[field.side.enemy])
    taken = {*plan.occupants, *plan.spoken_for}
    beside_enemy = frozenset(field.beside)
    ends = {}
    for hero in sorted(heroes, key=lambda hero: ahead[hero.hex]):
        hexes = beside_enemy if goal.aim is Aim.ADVANCE else wanted(plan, hero, goal)
        costs = field.reach(hero).cost
        taken.discard(hero.hex)
        if len(hexes) == 1 and (only := min(hexes)) in costs and only not in taken:
            end = only
        else:
            short_by = board.distances(hexes or frozenset({hero.hex}))
            free = [(short_by[hex], cost, hex) for hex, cost in costs.items() if hex not in taken]
            end = min(free, default=(hero.hex,))[-1]
        taken.add(end)
        ends[hero.id] = end
    return ends


def _shortfall(field: Field, hero: Hero, hex: Hex) -> float:
    return field.best_value(hero) - field.values(hero).get(hex, -inf)


def leave_the_ranks(field: Field, heroes: list[Hero], ends: dict[str, Hex]) -> None:
    """Gives a line to each who would fare badly where the common order takes him."""
    prize = field.prizes[field.side]
    for hero in heroes:
        end = ends.get(hero.id, 0)
        stacked = end == hero.hex and not field.free(hero, end)
        scores = prize and field.best_hex(hero) in prize.hexes
        if stacked or scores or _shortfall(field, hero, end) > _WORTH_A_LINE:
            march(field, hero)


def fetch_chariots(field: Field) -> None:
    """Empty chariots go to the best heroes who have ended their moves on foot."""
    plan = field.plan
    loose = sorted(hex for hex in +plan.parked if not plan.at(hex))
    walkers = [hero for hero in plan.in_play(field.side) if hero.id in plan.moved and not plan.riding(hero)]
    beyond = field.zones.primary | field.board.within[field.side.enemy]
    for hero in plan.best_first([hero for hero in walkers if plan.rank(hero) > 1 and hero.hex not in beyond]):
        start = min(loose, key=lambda hex: field.board.distance(hex, hero.hex), default=0)
        near = start and field.board.distance(start, hero.hex) <= plan.components.chariot_move
        if near and not plan.add(Drive(start, hero.hex)):
            loose.remove(start)

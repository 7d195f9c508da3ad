"""Simple ways to play that a person might try against the computer."""

from collections.abc import Callable

from pbem_trojan_war.rules.book.goals import is_free
from pbem_trojan_war.rules.book.points import BOLD_ENOUGH
from pbem_trojan_war.rules.book.routes import allowance
from pbem_trojan_war.rules.box.terms import Condition, Hex, Where
from pbem_trojan_war.rules.checking.plan import Plan
from pbem_trojan_war.rules.position.orders import Aim, Attack, Goal, Move, Place, Rest, Strike
from pbem_trojan_war.rules.position.state import Hero

Recipe = Callable[[Plan], None]
"""Adds orders to the plan. The computer's suggestion gives those that it leaves out, as `auto` would."""
_HUDDLE = BOLD_ENOUGH + 2


def wait(plan: Plan) -> None:
    """`rest stay` on the first turn, and `ok` ever after."""
    if plan.state.game_turn == 1:
        plan.add(Rest(Goal(Aim.STAY)))


def hold_the_wall(plan: Plan) -> None:
    """The best heroes line the wall, the others wait behind it, and all strike whoever comes."""
    board = plan.board
    posts = set(plan.wall(plan.side))
    for hero in plan.best_first(plan.unordered()):
        if hero.normal and posts:
            post = min(posts, key=lambda hex: (board.distance(hero.hex, hex), hex))
            posts.remove(post)
            plan.add(Move(hero.id, Goal(Aim.TOWARD, post)))
        else:
            _take_shelter(plan, hero)


def wall_and_corner(plan: Plan) -> None:
    """The weakest huddle outside in a corner, so that Aggressiveness costs nothing. The best hold the wall."""
    board, army = plan.board, plan.best_first(plan.in_play(plan.side) + plan.those(plan.side, Where.MUSTERED))
    outside = [hex for hex in board.terrain if hex not in board.within[plan.side]]
    corner = min(outside, key=lambda hex: (board.distances(board.home[plan.side])[hex], -hex))
    to_corner = board.distances(frozenset({corner}))
    outside, wall = (sorted(hexes, key=lambda hex: (to_corner[hex], hex)) for hexes in (outside, plan.wall(plan.side)))
    fit = [hero for hero in army if hero.condition is not Condition.WOUNDED]
    guards, huddle = fit[:-_HUDDLE], fit[-_HUDDLE:]
    if plan.deployment:
        starts = outside if corner in plan.deployment.area else wall
        for hero, hex in (*zip(huddle, starts, strict=False), *zip(guards, wall, strict=False)):
            plan.add(Place(hero.id, hex, near=True))
        return
    for hero in sorted(huddle, key=lambda hero: to_corner[hero.hex]):
        _take_the_first_in_reach(plan, hero, outside)
    for hero in guards:
        _take_the_first_in_reach(plan, hero, [hero.hex] if hero.hex in wall else wall)
    for hero in plan.unordered():
        _take_shelter(plan, hero)


def _take_shelter(plan: Plan, hero: Hero) -> None:
    is_sheltered = hero.normal and hero.hex in plan.board.behind[plan.side]
    plan.add(Move(hero.id, Goal(Aim.STAY if is_sheltered else Aim.HOME)))


def _take_the_first_in_reach(plan: Plan, hero: Hero, hexes: list[Hex]) -> None:
    pace = allowance(plan, hero, plan.riding(hero))
    for hex in hexes:
        is_near = plan.board.distance(hero.hex, hex) <= pace and is_free(plan, hex, [hero])
        if is_near and not plan.add(Move(hero.id, Goal(Aim.TO, hex))):
            return


def gang_up(plan: Plan) -> None:
    """Every hero above Class I who can reach one of the enemy's three best attacks him."""
    leaders = tuple(enemy.id for enemy in plan.best_first(plan.in_play(plan.side.enemy))[:3])
    for hero in plan.best_first(plan.unordered()):
        if hero.normal and plan.rank(hero) > 1 and leaders:
            plan.add(Attack(hero.id, (Strike(leaders),)))


RECIPES: dict[str, Recipe] = {
    "wait": wait,
    "hold the wall": hold_the_wall,
    "wall and corner": wall_and_corner,
    "gang up": gang_up,
}
SET_UP_TOO = frozenset({"wall and corner"})
"""The others take the suggested set-up."""

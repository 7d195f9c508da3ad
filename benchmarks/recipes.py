"""Simple ways to play that a person might try against the computer."""

from collections.abc import Callable

from pbem_trojan_war.rules.checking.plan import Plan
from pbem_trojan_war.rules.position.orders import Aim, Attack, Goal, Move, Rest, Strike

Recipe = Callable[[Plan], None]
"""Adds orders to the plan. The computer's suggestion gives those that it leaves out, as `auto` would."""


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
            plan.add(Move(hero.id, Goal(Aim.STAY if hero.normal and hero.hex in board.behind[plan.side] else Aim.HOME)))


def gang_up(plan: Plan) -> None:
    """Every hero above Class I who can reach one of the enemy's three best attacks him."""
    leaders = tuple(enemy.id for enemy in plan.best_first(plan.in_play(plan.side.enemy))[:3])
    for hero in plan.best_first(plan.unordered()):
        if hero.normal and plan.rank(hero) > 1 and leaders:
            plan.add(Attack(hero.id, (Strike(leaders),)))


RECIPES: dict[str, Recipe] = {"wait": wait, "hold the wall": hold_the_wall, "gang up": gang_up}

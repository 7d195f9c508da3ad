"""Why a move ends short of what was ordered. These are told to the hero's owner, and change nothing."""

from pbem_trojan_war.rules.book.goals import wanted
from pbem_trojan_war.rules.book.routes import reach
from pbem_trojan_war.rules.box.terms import Hex, hex_name
from pbem_trojan_war.rules.position.battle import Turn
from pbem_trojan_war.rules.position.orders import Aim, Move
from pbem_trojan_war.rules.position.state import Hero


def explain_no_step(turn: Turn, hero: Hero, order: Move, short_by: int, riding: bool) -> None:
    """Under "rest", having arrived needs no telling."""
    if order.goal.aim in (Aim.STAY, Aim.TO) or not (short_by or _is_written(turn, hero, order)):
        return
    if not short_by:
        why, together = "he is as far as that order takes him", "they are as far as their orders take them"
    elif len(reach(turn, hero, riding).cost) == 1:
        why, together = "he is boxed in", "they are boxed in"
    else:
        why, together = "no free hex in his reach is nearer to his goal", "no free hex in reach is nearer to their goal"
    text = f"{turn.name(hero)} stays at {hex_name(hero.hex)}: {why}."
    turn.explain(hero, text, together=f"{{names}} stay where they are: {together}.")


def explain_too_few_steps(turn: Turn, hero: Hero, order: Move, end: Hex, riding: bool) -> None:
    """Of an order such as "back 2". To end in another column of the right row is near enough."""
    (goal,) = wanted(turn, hero, order.goal)
    if end % 100 == goal % 100 or not _is_written(turn, hero, order):
        return
    if turn.at(goal) or goal in turn.spoken_for:
        why, together = f"{hex_name(goal)} is taken", "the hexes that they were to reach are taken"
    elif goal not in reach(turn, hero, riding).cost:
        why = f"{hex_name(goal)} is out of his reach. An enemy's zone, a wall or a crowd may slow him"
        together = "they can get no further. An enemy's zone, a wall or a crowd may slow a hero"
    else:
        return
    text = f"{turn.name(hero)} gets only as far as {hex_name(end)}: {why}."
    turn.explain(hero, text, together=f"{{names}} stop short: {together}.")


def _is_written(turn: Turn, hero: Hero, order: Move) -> bool:
    return order in turn.orders[hero.side].written

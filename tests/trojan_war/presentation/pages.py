"""Pages of small scripted games, and whole games at random."""

from functools import cache
from itertools import islice

from pbem.engine.selfplay import self_play
from pbem.engine.spec import RANDOM
from pbem.engine.turn import load
from tests.trojan_war.field import ruleset


def page(game, side="mover"):
    """After the turn just played."""
    seat = game.state.side.value if side == "mover" else side and side.value
    return game.rules.present(game.rules.view(game.state, seat), game.table.seen_by(seat))


def lines(*sections):
    return [line for section in sections for item in section.items for line in (item.text, *item.details)]


def section(page, title):
    return next(section for section in page.sections if section.title == title)


def entry(page, name):
    """A hero's line, and all under it as one."""
    item = next(item for part in page.sections for item in part.items if item.text.startswith(f"{name} "))
    return item.text, " ".join(item.details)


@cache
def random_turns(scenario, seed, most):
    """Each turn's state before, table and state after, on the game's own Combat Results Table."""
    rules = ruleset(scenario, shipped=("combat",))
    steps = list(islice(self_play(rules, str(seed), dict.fromkeys(rules.setup.seats, RANDOM)), most + 1))
    states = [load(rules, step.saved) for step in steps]
    return rules, list(zip(states, (step.table for step in steps[1:]), states[1:], strict=False))

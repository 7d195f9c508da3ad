import pytest

from pbem.engine import Context, OrderError

POSITION = """
    ajax 0508 chariot; teucer 0407; nestor 0707; thoas 0708 wounded; sinon 0608; nireus 0505 killed
    paris 0910; hector 0510; aeneas 0610; coon 0409 killed
"""


def said(game, text):
    """The orders in some typed lines, each of which may lean on those above it."""
    lines = []
    for typed in text.split("\n"):
        lines += game.rules.interpret(game.view, typed, Context(tuple(lines)))
    return "; ".join(line.text.removesuffix(" (group)") for line in lines)


def error(game, text):
    with pytest.raises(OrderError) as raised:
        said(game, text)
    return raised.value


def guessed(game, text):
    return "; ".join(line.text.removesuffix(" (group)") for line in error(game, text).guess)


def with_the_plan(game, typed, *plan):
    planned = tuple(line for text in plan for line in game.rules.read(game.view, text))
    try:
        lines = game.rules.interpret(game.view, typed, Context(planned=planned))
    except OrderError as doubt:
        lines = doubt.guess
    return "; ".join(line.text.removesuffix(" (group)") for line in lines)


def agreeing(game, typed, plan):
    """Beside an "ok" to the plan. A guess ends with a question mark."""
    planned = tuple(line for text in plan.split("; ") for line in game.rules.read(game.view, text))
    try:
        lines, mark = (
            game.rules.interpret(game.view, typed, Context(planned=planned, in_prose=True, takes_plan=True)),
            "",
        )
    except OrderError as doubt:
        lines, mark = doubt.guess, "?"
    return "; ".join(line.text.removesuffix(" (group)") for line in lines) + mark

"""Checks that what the order page offers is what the referee accepts."""

from random import Random
from typing import Any

from pbem.engine.choices import Action, Choices, filled
from pbem.engine.orders import BadOrders
from pbem.engine.ruleset import AnyRuleset
from pbem.engine.selfplay import Step
from pbem.engine.turn import load
from pbem.testing.requiring import require

_TRIED = 12
"""Of a seat's actions, in one position."""


def check_choices(ruleset: AnyRuleset, step: Step, most: int = _TRIED) -> None:
    state, rng = load(ruleset, step.saved), Random(step.turn)
    for seat in step.status.awaited:
        public, view = ruleset.view(state, None), ruleset.view(state, seat)
        choices = ruleset.choices(public, seat)
        if choices is None:
            continue
        require(public == ruleset.view(load(ruleset, step.saved), None), "listing the choices changes the view")
        _check_names(choices)
        offered = [action for action in choices.actions if action.needs in ("", *ruleset.hand(view))]
        for action in rng.sample(offered, min(most, len(offered))):
            _check_lines(ruleset, view, action, _lines(choices, action, rng))


def _check_names(choices: Choices) -> None:
    spots, pieces = {spot.name for spot in choices.spots}, {piece.name for piece in choices.pieces}
    require(len(pieces) == len(choices.pieces), "two pieces have one name")
    for piece in choices.pieces:
        named = set(piece.reach).union(*piece.zones, filter(None, [piece.spot]))
        require(named <= spots, f"{piece.name} names a spot that is not on the board")
    for action in choices.actions:
        require(spots.issuperset((*action.spots, *action.posts)), f"{action.text!r} names an unknown spot")
        require(pieces.issuperset(filter(None, (*action.pieces, action.target))), f"{action.text!r} names no piece")


def _lines(choices: Choices, action: Action, rng: Random) -> list[str]:
    """As the page writes the action, after any move that it needs. Nothing if every post is taken."""
    name = rng.choice(action.pieces or ("",))
    line = filled(action.text, name, rng.choice(action.spots or ("",)))
    if not action.posts:
        return [line]
    taken = {piece.spot for piece in choices.pieces if piece.own and piece.name != name}
    posts = [post for post in action.posts if post not in taken]
    if not posts:
        return []
    post = rng.choice(posts)
    if any((piece.name, piece.spot) == (name, post) for piece in choices.pieces):
        return [line]
    moves = [move for move in choices.actions if name in move.pieces and post in move.spots and not move.menu]
    require(moves, f"no move takes {name} to {post} for {line!r}")
    return [filled(moves[0].text, name, post), line]


def _check_lines(ruleset: AnyRuleset, view: Any, action: Action, lines: list[str]) -> None:
    if not lines:
        return
    read = [line for text in lines for line in ruleset.read(view, text)]
    require(len(read) == len(lines), f"the offered {lines} read as {read}")
    require(read[-1].standing == action.standing, f"{lines[-1]!r} is mistaken about being a standing order")
    try:
        orders = ruleset.parse(view, (), lines) if action.standing else ruleset.parse(view, lines, ())
        faults = ruleset.preview(view, orders).faults
    except BadOrders as bad:
        faults = bad.faults
    require(not faults, f"the offered {lines} are refused: {faults}")

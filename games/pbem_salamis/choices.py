"""What a captain may order, as the order page shows it."""

from collections.abc import Iterator

from pbem.engine import Action, Choices, Piece, Spot
from pbem.kit.text import counted
from pbem_salamis.presentation.board import board_picture
from pbem_salamis.presentation.story import muster
from pbem_salamis.presentation.terrain import CELL, corner_of
from pbem_salamis.rules.chart import cell_of
from pbem_salamis.rules.forces import FORCE_OF, Force
from pbem_salamis.rules.movement import Helm
from pbem_salamis.rules.orders import Auto, Doctrine
from pbem_salamis.rules.position import Situation
from pbem_salamis.rules.soldiers import PERSIAN_CREW

_MOVE = ("move",)
_HALF = CELL // 2
_STANDING = {
    "Aim fireballs": {"at the bow": "fire bow", "at the stern": "fire stern"},
    "Duels": {"best odds": "duel best", "captain first": "duel captain first", "captain last": "duel captain last"},
    "Spare weak crews": {"under 4 men": "spare ships under 4 men", "none": "spare none"},
    "Stop what I ordered ahead": {"if I lose a ship": "stop if I lose a ship", "never": "stop never"},
}


def choices(situation: Situation, force: Force) -> Choices:
    """Standing orders are secret, so the odds are those of a captain who has given none."""
    roll = situation.position.rolls[force]
    helm = Helm(situation, force, roll, Doctrine())
    corners = {square: corner_of(square) for square in sorted(situation.scenario.chart.water, key=cell_of)}
    return Choices(
        prompt=f"You rolled {roll}. Tap one ship, then a square or a Persian.",
        stamps=board_picture(situation, ()).stamps,
        outline=((-_HALF, -_HALF), (_HALF, -_HALF), (_HALF, _HALF), (-_HALF, _HALF)),
        spots=tuple(Spot(square, x + _HALF, y + _HALF) for square, (x, y) in corners.items()),
        pieces=(*_greeks(situation, force), *_persians(situation)),
        actions=(*(action for ship in situation.position.fleet(force) for action in _of(helm, ship)), *_general()),
    )


def _greeks(situation: Situation, force: Force) -> Iterator[Piece]:
    for ship, square in situation.position.greeks.items():
        crew = situation.crew(ship)
        details = f"{ship}, {FORCE_OF[ship].city}: {muster(crew)}"
        yield Piece(ship, square, details, counted(crew.men, "man", "men"), own=FORCE_OF[ship] is force)


def _persians(situation: Situation) -> Iterator[Piece]:
    for ship in situation.position.persians:
        square, details = situation.square(ship), f"{ship}, Persia: {muster(PERSIAN_CREW)}."
        if ship in situation.targets:
            berths = situation.scenario.chart.beside[square]
            yield Piece(ship, square, f"{details} A ship that stops beside it must fight.", zones=(berths,))
        else:
            yield Piece(ship, square, f"{details} It guards Xerxes, and goes last.")


def _of(helm: Helm, ship: str) -> Iterator[Action]:
    situation, odds = helm.situation, helm.odds(ship)
    chart, who, badge = situation.scenario.chart, (ship,), f"{odds.win:.0%}"
    note = f"win {odds.win:.0%} (ram {odds.sink:.0%}, board {odds.capture:.0%}), or lose the ship"
    berths = {square for target in situation.targets for square in chart.beside[situation.square(target)]}
    near = [square for square in helm.within_roll(ship) if square != situation.square(ship)]
    if quiet := tuple(square for square in near if square not in berths):
        yield Action("Sail", "{piece} to {spot}", _MOVE, who, quiet)
    for target in helm.in_reach(ship):
        yield Action(
            f"Attack {target}", f"{{piece}} attack {target}", _MOVE, who, target=target, badge=badge, note=note
        )
        if beside := tuple(square for square in chart.beside[situation.square(target)] if square in near):
            text = f"{{piece}} to {{spot}} attack {target}"
            yield Action(f"Attack {target}", text, _MOVE, who, beside, target=target, badge=badge, note=note)
    for target in helm.ranges(ship):
        if target not in helm.in_reach(ship):
            text, far = f"{{piece}} attack {target}", "It sails on in later rounds, without waiting for you."
            yield Action(target, text, _MOVE, who, target=target, note=far, menu="Make for")


def _general() -> Iterator[Action]:
    yield Action("Hold", "hold", _MOVE, menu="This round")
    for rounds in (1, 3, 5):
        yield Action(counted(rounds, "round"), f"then {Auto(rounds)}", ("then",), menu="Then the computer plays")
    for menu, lines in _STANDING.items():
        for label, text in lines.items():
            yield Action(label, text, (menu,), menu=menu, standing=True)

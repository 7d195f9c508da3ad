"""The saved game, and what one seat may see of it."""

import msgspec

from pbem_salamis.rules.forces import Force
from pbem_salamis.rules.orders import Step
from pbem_salamis.rules.position import Position, Situation


class State(msgspec.Struct, frozen=True):
    position: Position
    plans: dict[Force, tuple[Step, ...]] = {}
    """Orders given ahead: the game's only secret."""


class View(msgspec.Struct, frozen=True):
    situation: Situation
    force: Force | None
    plan: tuple[Step, ...] = ()

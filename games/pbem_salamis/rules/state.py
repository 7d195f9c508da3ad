"""The saved game, and what one seat may see of it."""

import msgspec

from pbem_salamis.rules.forces import Force
from pbem_salamis.rules.orders import Doctrine, Step
from pbem_salamis.rules.position import Position, Situation


class State(msgspec.Struct, frozen=True):
    position: Position
    plans: dict[Force, tuple[Step, ...]] = {}
    """Orders given ahead. Secret."""
    doctrines: dict[Force, Doctrine] = {}
    """The standing orders of the last turn, so that a report's odds are its reader's own. Secret."""


class View(msgspec.Struct, frozen=True):
    situation: Situation
    force: Force | None
    plan: tuple[Step, ...] = ()
    doctrine: Doctrine = Doctrine()

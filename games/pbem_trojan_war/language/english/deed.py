"""What a clause tells its heroes to do in a turn: where to go, whom to take along, and whom to attack."""

from dataclasses import dataclass, field

from pbem.engine import OrderError
from pbem_trojan_war.rules.box.terms import Hex
from pbem_trojan_war.rules.position.orders import Strike

MOST_STEPS = 30


@dataclass
class Deed:
    """All that was said, before it is fitted to each hero."""

    goes: bool = False
    stays: bool = False
    only_stands_firm: bool = False
    """He stays since he is not to flee, which forbids no move that his attack may need."""
    ways: list[str] = field(default_factory=list)
    steps: int = 0
    row: int = 0
    hexes: list[Hex] = field(default_factory=list)
    near_hex: str = ""
    """How he is to stand to the hex, if not in it."""
    via: list[Hex] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    relation: str = ""
    beside: str = ""
    """The hero to whom `relation` refers."""
    burden: str = ""
    drop: bool = False
    on_foot: bool = False
    mounts: bool = False
    strikes: list[Strike] = field(default_factory=list)
    no_attack: bool = False
    is_for_the_idle: bool = False
    """It is for "the rest" of a plan that he takes, and so for nobody who has an order in that."""
    bans_all: bool = False
    """Even the attacks that he has ordered himself are forbidden, as they are not by "nobody else"."""
    spares: bool = False
    """The attack that is forbidden is one on a certain foe."""
    if_able: bool = False
    any_foe: bool = False
    allies: list[str] = field(default_factory=list)
    """Others who make the same attack."""
    helped: list[str] = field(default_factory=list)
    """Those who make it before him."""
    relieved: list[str] = field(default_factory=list)
    """Those whose place he takes, and who are to stay."""

    @property
    def storms_a_place(self) -> bool:
        """Any attack is on a place, and on no foe by name."""
        return bool(self.places) and not any(strike.targets for strike in self.strikes)


def too_late_to_move() -> OrderError:
    return OrderError("Nobody moves after attacking.", "Leave that out, or put the move first.")

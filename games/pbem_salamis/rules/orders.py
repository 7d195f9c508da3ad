"""What a captain can order. `str` spells a goal as he would write it."""

import msgspec

from pbem.kit.text import counted
from pbem_salamis.rules.soldiers import Area, Rank


class Attack(msgspec.Struct, frozen=True, tag=True):
    """The first of the targets that is in reach. With no ship the strongest goes; with no target, the nearest."""

    ship: str = ""
    targets: tuple[str, ...] = ()
    or_hold: bool = False

    def __str__(self) -> str:
        choices = " else ".join(self.targets) or "nearest"
        return f"{self.ship} attack {choices}{' else hold' if self.or_hold else ''}".lstrip()


class Sail(msgspec.Struct, frozen=True, tag=True):
    """`target` picks among the Persians beside the square."""

    ship: str
    square: str
    target: str = ""

    def __str__(self) -> str:
        return f"{self.ship} to {self.square}{f' attack {self.target}' if self.target else ''}"


class Hold(msgspec.Struct, frozen=True, tag=True):
    """With a ship named, another may still move."""

    ship: str = ""

    def __str__(self) -> str:
        return f"{self.ship} hold".lstrip()


class Auto(msgspec.Struct, frozen=True, tag=True):
    """Rounds that are left to the computer captain."""

    rounds: int

    def __str__(self) -> str:
        return f"auto {counted(self.rounds, 'round')}"


Goal = Attack | Sail | Hold
Step = Attack | Sail | Hold | Auto


def spelt(plan: tuple[Step, ...]) -> str:
    return " then ".join(map(str, plan))


class Tactic(msgspec.Struct, frozen=True):
    """Limits on who fights whom. Within them, each duel is paired for the best chance of taking the ship."""

    first: tuple[Rank, ...] = ()
    last: tuple[Rank, ...] = ()
    against: tuple[Rank, ...] = ()


class Doctrine(msgspec.Struct, frozen=True):
    """A captain's standing orders."""

    area: Area = Area.BOW
    tactic: Tactic = Tactic()
    prefer: tuple[str, ...] = ()
    spare_under: int = 0
    stop_on_loss: bool = False
    stop_round: int = 0


class Orders(msgspec.Struct, frozen=True):
    goal: Goal | None = None
    then: tuple[Step, ...] = ()
    doctrine: Doctrine = Doctrine()
    typed: tuple[str, ...] = ()
    """The lines behind the goal, if any, and each later step, for a fault to name."""

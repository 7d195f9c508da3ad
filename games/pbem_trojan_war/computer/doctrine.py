"""What tells one general from another."""

from typing import NamedTuple


class Doctrine(NamedTuple):
    caution: float = 0.8
    """How much it heeds what the enemy could do in his next turn."""
    keeps_ranks: bool = True
    """It knows that a hero who is cut off is lost, and that the side which leads can wait."""
    thrifty: bool = False
    """It spends no power that comes only once."""

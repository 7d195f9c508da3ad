"""What tells one general from another."""

from typing import NamedTuple

from pbem_trojan_war.rules.position.battle import Battle
from pbem_trojan_war.rules.scenarios.victory import HalfAsManyAgain, MostPoints


class Doctrine(NamedTuple):
    caution: float = 0.8
    """How much it heeds what the enemy could do in his next turn."""
    keeps_ranks: bool = True
    """It knows that a hero who is cut off is lost, and that the side which leads can wait."""
    thrifty: bool = False
    """It spends no power that comes only once."""
    drive: float = 0.6
    """How much of the army's pull a Normal hero feels."""
    to_enemy: float = 0.3
    """The part of that pull, in points, for each hex nearer to the enemy."""
    fear_of_straying: float = 1
    """How much it minds a hero's standing deep in the enemy's army."""
    fear_of_stranding: float = 1
    """How much it minds his being hurt there, and so how keenly it strikes at an enemy who is cut off."""
    safe_enough: float = 2
    """A hurt hero in more danger than this waits to see whether a friend can escort him."""
    absence: float = 0.25
    """What each turn away from the fight costs, as a share of a hero's might."""
    spoils: float = 1
    """How much it cares for the slain of either side, as a share of the points that their bodies would bring."""
    chariot: float = 0.05
    """What a loose chariot is worth to a hero on foot, as a share of his might."""
    holds_wall: bool = True
    """Where both sides may raid, it falls back on its wall when it is the weaker."""
    opening_dash: int = 0
    """How many hexes it comes within the reach of the enemy's foot, as the armies first close."""


def masters_doctrine(battle: Battle) -> Doctrine:
    """Found by self-play. It wins more points, but does worse at the ships, the walls and the hunt for Hector."""
    if isinstance(battle.scenario.victory, MostPoints | HalfAsManyAgain):
        return Doctrine(
            drive=2,
            to_enemy=0.45,
            fear_of_straying=0.35,
            fear_of_stranding=2.3,
            safe_enough=0.9,
            absence=0.13,
            spoils=2,
            chariot=0.18,
            holds_wall=False,
            opening_dash=1,
        )
    return Doctrine()

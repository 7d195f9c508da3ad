"""The errata sheet. A rule that was mended asks `Mend.NAME in battle.errata`, and keeps its old way beside the new."""

from enum import Enum

from pbem.engine import Erratum


class Mend(Enum):
    BODY_ON_FOOT = 2, "A body rides only if it began the turn in the chariot's hex; one from elsewhere goes on foot."
    LATE_IN_BATTLE_5 = 2, "In the campaign's battle 5, Achilles and Ajax come only after a roll of 6."
    HECTORS_FATE = 2, "In the campaign's battle 4, Render an Enemy Helpless can't be played on Hector."
    STARRED_REPLACED = 2, "In the campaign, a starred hero who is dead or absent earns a replacement like any other."
    REPLACED_AGAIN = 2, "A hero who is evacuated and healed earns another replacement if he is lost again."
    CHARIOT_ON_WALL = 2, "A chariot captured on the enemy's wall can move along it."
    HELPERS_FIRST = 2, "Heroes who could help others to rally roll first, so a Class II can help a Class III."
    STOP_THIS_TURN = 2, "Stop Weapon is for the present Game-Turn, so it can't be played once the enemy has fought."
    MIST_STACKS = 2, "A hero who shares his hex with a friend in Mist is stacked, and can't attack."
    ABSENT_THIEF = 2, "Ajax, Odysseus and Diomedes can try for the Palladium even before a battle that they miss."
    NO_WALL_NO_RAID = 2, "In scenario 9, nobody scores for being behind the Sea Wall once it has fallen."
    DROP_AS_ORDERED = 2, 'A friend or a body is left at the hex named by "drop at", whatever the route.'
    LINE_OF_FIRE = (
        2,
        "Friends keep out of an archer's line of fire even if he has a move of his own, or is told to stay.",
    )
    EVERY_CHOICE = 2, "If you ask to be asked, you are also offered counters between blows, and every way to retreat."

    def __init__(self, edition: int, text: str) -> None:
        self.erratum = Erratum(self.name.lower().replace("_", "-"), edition, text)


ERRATA = tuple(mend.erratum for mend in Mend)

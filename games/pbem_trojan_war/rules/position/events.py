"""What can happen. Heroes are named by id."""

from enum import StrEnum

from pbem.engine import Event, Remark
from pbem_trojan_war.rules.box.terms import Condition, God, Hex, Result, Side, Where
from pbem_trojan_war.rules.position.state import Record, State, Verdict


class Pace(StrEnum):
    MOVE = "move"
    RETREAT = "retreat"
    ADVANCE = "advance"


class Stroke(StrEnum):
    ATTACK = "attack"
    COUNTERATTACK = "counterattack"
    BOW = "bow"
    APOLLO = "apollo"


class Deed(StrEnum):
    """What Victory Points are for."""

    KILL = "kill"
    WOUND = "wound"
    CAPTURE = "capture"
    TIMIDITY = "timidity"
    """The other side had fewer than ten heroes outside its wall."""
    IDLENESS = "idleness"
    """The hero was bound to attack, and did not."""
    SHIP = "ship"
    RAID = "raid"


class BattleBegan(Event, frozen=True):
    number: int
    title: str
    first: Side


class Drew(Event, frozen=True):
    """For the side's own eyes."""

    side: Side
    gods: tuple[God, ...]


class Deployed(Event, frozen=True):
    side: Side
    heroes: dict[str, Hex]
    chariots: tuple[Hex, ...]


class TurnBegan(Event, frozen=True):
    """What follows it in a report is the side's Rally Phase, rolled ahead."""

    game_turn: int
    side: Side


class RallyRolled(Event, frozen=True):
    hero: str
    condition: Condition
    roll: int
    needed: int
    rallied: bool
    helper: str = ""
    bonus: int = 0


class RallyBarred(Event, frozen=True):
    hero: str
    reason: str


class GodRolled(Event, frozen=True):
    hero: str
    god: God
    roll: int
    stays: bool


class GodPlayed(Event, frozen=True):
    """For Deflect Weapon, `result` is what the blow just before it becomes."""

    side: Side
    god: God
    hero: str
    free: bool = False
    result: Result | None = None


class GodLeft(Event, frozen=True):
    """A counter came off a hero who is still in play, other than by a roll."""

    hero: str
    god: God


class Moved(Event, frozen=True):
    """`path` begins where he stood. All that goes with him goes the whole way, so a move may be told in parts."""

    hero: str
    path: tuple[Hex, ...]
    pace: Pace = Pace.MOVE
    chariots: int = 0
    passenger: str = ""
    body: str = ""


class Drove(Event, frozen=True):
    """An empty chariot moved."""

    side: Side
    path: tuple[Hex, ...]


class BodyTaken(Event, frozen=True):
    hero: str
    body: str
    hex: Hex


class BodyDropped(Event, frozen=True):
    hero: str
    body: str
    hex: Hex


class Blow(Event, frozen=True):
    """`result` is read from the table. What comes of it follows the counterattack."""

    attacker: str
    defender: str
    stroke: Stroke
    origin: Hex
    target: Hex
    attack: int
    defence: int
    column: int
    roll: int
    modifier: int
    result: Result


class Harmed(Event, frozen=True):
    """`by` is empty when a god or a special rule did it."""

    hero: str
    before: Condition
    after: Condition
    hex: Hex
    by: str = ""


class ChariotLost(Event, frozen=True):
    side: Side
    hex: Hex
    hero: str


class ChariotsTaken(Event, frozen=True):
    hero: str
    hex: Hex
    count: int


class Entered(Event, frozen=True):
    hero: str
    hex: Hex
    source: Where


class Left(Event, frozen=True):
    """A hero or his body left the map. `by` is the bearer."""

    hero: str
    hex: Hex
    where: Where
    by: str = ""


class Scored(Event, frozen=True):
    side: Side
    halves: int
    deed: Deed
    hero: str = ""


class ShipBurnt(Event, frozen=True):
    hero: str
    hex: Hex


class SeaWallFell(Event, frozen=True):
    pass


class Omen(Event, frozen=True):
    """A special rule took effect, or its die was rolled in vain. `text` is a sentence."""

    rule: str
    text: str
    roll: int = 0


class Skipped(Event, frozen=True):
    """An order was overtaken by events. For its owner's eyes."""

    line: str
    reason: str


class Explained(Remark, frozen=True):
    """Why a hero did less than he was told, or something else. For his owner's eyes."""

    hero: str
    text: str
    unbidden: bool = False
    """It is about a retreat that his owner did not order."""
    together: str = ""
    """The same said of several heroes, with "{names}" for them."""


class BattleEnded(Event, frozen=True):
    record: Record
    verdict: Verdict | None = None
    """None while a campaign goes on."""
    last: State | None = None
    """The position as an observer last saw it, if it is cleared for the next battle."""


EVENTS = (
    BattleBegan, Drew, Deployed, TurnBegan, RallyRolled, RallyBarred, GodRolled, GodPlayed, GodLeft, Moved, Drove,
    BodyTaken, BodyDropped, Blow, Harmed, ChariotLost, ChariotsTaken, Entered, Left, Scored, ShipBurnt, SeaWallFell,
    Omen, Skipped, Explained, BattleEnded,
)  # fmt: skip

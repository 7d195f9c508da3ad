"""What a player can order. The language package turns these into lines and back."""

from enum import StrEnum
from typing import TypeVar

import msgspec

from pbem_trojan_war.rules.box.terms import Condition, God, Hex


class Order(msgspec.Struct, frozen=True, kw_only=True):
    line: str = ""
    """As it was written, for errors."""


Some = TypeVar("Some", bound=Order)


class Place(Order, frozen=True):
    hero: str
    hex: Hex
    chariot: bool | None = None
    """None: he has one if any is left over."""
    near: bool = False
    """If the hex is taken, he stands in the nearest free one."""


class PlaceChariots(Order, frozen=True):
    hex: Hex
    count: int = 1


class Swap(Order, frozen=True):
    """Field one replacement hero instead of another."""

    hero: str
    instead_of: str


class Horse(Order, frozen=True):
    heroes: tuple[str, ...]


class Palladium(Order, frozen=True):
    hero: str
    """Empty for nobody."""


class Enter(Order, frozen=True):
    hero: str
    hex: Hex = 0
    wait: bool = False


class Aim(StrEnum):
    STAY = "stay"
    TO = "to"
    """That very hex, or an error."""
    NEXT_TO = "next to"
    TOWARD = "toward"
    """As near the hex or hero as he can get without stacking."""
    FORWARD = "forward"
    BACK = "back"
    ADVANCE = "advance"
    HOME = "home"
    SHIPS = "to the ships"
    TROY = "to Troy"


class Goal(msgspec.Struct, frozen=True):
    aim: Aim
    hex: Hex = 0
    hero: str = ""
    steps: int = 0
    """For FORWARD and BACK; 0 is as far as he can."""


class Haul(msgspec.Struct, frozen=True):
    """Part of a move: fetch a body, bring it somewhere and put it down."""

    body: str
    goal: Goal
    via: tuple[Hex, ...] = ()


class Move(Order, frozen=True):
    hero: str
    goal: Goal
    via: tuple[Hex, ...] = ()
    on_foot: bool = False
    escort: str = ""
    """A Panicked or Wounded friend to fetch, or any friend who shares his chariot."""
    carry: str = ""
    drop: bool = False
    drop_at: Hex = 0
    """Where to drop the friend or the body; 0 is where the move ends."""
    send_chariot: Hex = 0
    """Where his chariot goes on to without him."""
    hauls: tuple[Haul, ...] = ()
    """The bodies that he moves before he fetches the one to `carry`."""

    @property
    def bodies(self) -> list[str]:
        return [*(haul.body for haul in self.hauls), self.carry] if self.carry else []


class Drive(Order, frozen=True):
    """Move an empty chariot."""

    start: Hex
    hex: Hex
    via: tuple[Hex, ...] = ()


class Pursuit(StrEnum):
    PRESS = "press"
    STAY = "stay"
    TAKE = "take"


class Strike(msgspec.Struct, frozen=True):
    """Attack the first of the targets that can be attacked, again and again. With none named, the best there is."""

    targets: tuple[str, ...] = ()
    bow: bool = False
    apollo: bool = False
    times: int = 0
    until: Condition = Condition.KILLED
    odds: int | None = None
    pursuit: Pursuit | None = None


class Attack(Order, frozen=True):
    """A hero without a Move goes where he can make the first strike. No strikes at all means no attack."""

    hero: str
    strikes: tuple[Strike, ...] = (Strike(),)
    if_able: bool = False
    """It is no error if he can't."""


class Rest(Order, frozen=True):
    """For all who have no other order. Without a goal, they attack."""

    goal: Goal | None = None


class NoAttacks(Order, frozen=True):
    """Those who have no attack order make none, whatever their standing orders. It moves nobody."""


class Test(msgspec.Struct, frozen=True):
    """Something that may be true of a hero. The default always is."""

    at_least: Condition = Condition.NORMAL
    threatened: bool | None = None
    by: str = ""


class Play(Order, frozen=True):
    """Play a counter in one's own turn. With `lift`, take Mist off instead. An empty `hero` takes the order back."""

    god: God
    hero: str
    after_combat: bool = False
    test: Test = Test()
    lift: bool = False
    between_attacks: bool = False
    """It waits until the attacks written before it have been made."""

    @property
    def before_combat(self) -> bool:
        return not (self.after_combat or self.between_attacks)


class Helpless(Order, frozen=True):
    """On the first target that passes its test."""

    targets: tuple[tuple[str, Test], ...]


class ZeusNow(Order, frozen=True):
    pass


class Pause(Order, frozen=True):
    pass


class StandingOrder(Order, frozen=True):
    pass


class Topic(StrEnum):
    """The decisions that can arise in mid-turn."""

    RALLY = "rally"
    ATTACK = "attack"
    ENGAGE = "engage"
    COVER = "cover"
    COUNTER = "counter"
    DEFLECT = "deflect"
    RETREAT = "retreat"
    REFUGE = "refuge"
    PURSUE = "pursue"
    GODS = "gods"
    HELPLESS = "helpless"
    BODIES = "bodies"
    RESERVES = "reserves"
    ZEUS = "zeus"
    DECREE = "decree"
    HORSE = "horse"
    PAUSE = "pause"
    RETREAT_ON_FOOT = "retreat on foot"
    PURSUE_ON_FOOT = "pursue on foot"
    RETREAT_VIA = "retreat via"


class When(StrEnum):
    ALWAYS = "always"
    NEVER = "never"
    IF = "if"
    """The topic's one condition: retreat if hurt, pursue if he killed, decree if ahead; or `level` is reached."""


class Policy(StandingOrder, frozen=True):
    topic: Topic
    when: When
    who: str | int = ""
    """A hero's id, a Class, or "" for the whole army."""
    level: int = 0
    """The least odds for ENGAGE, Result for DEFLECT, or number of Panicked Greeks for ZEUS."""
    refuge: Goal | None = None

    def holds(self, condition: bool) -> bool:
        return self.when is When.ALWAYS or (self.when is When.IF and condition)


class Trigger(StandingOrder, frozen=True):
    """Play a counter in the enemy's Combat Phase, or Heal before the rally dice. No `test` cancels it."""

    god: God
    hero: str
    test: Test | None
    lift: bool = False


class Reserves(StandingOrder, frozen=True):
    heroes: tuple[str, ...] = ()
    near: Hex = 0
    hold: bool = False


class RallyOrder(StandingOrder, frozen=True):
    """These roll first, one after another."""

    heroes: tuple[str, ...] = ()


class Thief(StandingOrder, frozen=True):
    """He tries for the Palladium before each battle, ahead of either side's set-up. Empty for nobody."""

    hero: str = ""


class Ask(StandingOrder, frozen=True):
    critical: bool = False
    topics: tuple[Topic, ...] = ()
    heroes: tuple[str, ...] = ()


class Orders:
    """One side's orders for a turn, as written, and its standing orders."""

    def __init__(self, *orders: Order) -> None:
        self.shares: frozenset[str] = frozenset()
        """The lines that are a hero's share of an order to a group."""
        self.overruled: tuple[str, ...] = ()
        """The lines that gave way to others, and are not among these orders."""
        self.written = [order for order in orders if not isinstance(order, StandingOrder)]
        self.standing = [order for order in orders if isinstance(order, StandingOrder)]
        self.policies = {(order.topic, order.who): order for order in orders if isinstance(order, Policy)}
        triggers = {(order.god, order.hero, order.lift): order for order in orders if isinstance(order, Trigger)}
        self.triggers = list(triggers.values())
        self.reserves = next((order for order in reversed(orders) if isinstance(order, Reserves)), None)
        self.rally_order = next((order for order in reversed(orders) if isinstance(order, RallyOrder)), RallyOrder())
        self.thief = next((order for order in reversed(orders) if isinstance(order, Thief)), Thief())
        self.ask = next((order for order in reversed(orders) if isinstance(order, Ask)), Ask())

    def of(self, kind: type[Some]) -> list[Some]:
        return [order for order in self.written if isinstance(order, kind)]

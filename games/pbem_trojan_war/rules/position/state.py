"""All that is saved between turns. The two hands are its only secrets."""

from enum import StrEnum

import msgspec

from pbem_trojan_war.rules.box.terms import Condition, God, Hex, Side, Where


class Stage(StrEnum):
    """What the awaited side's next mail orders."""

    SET_UP = "set-up"
    TURN = "turn"
    COMBAT = "combat"
    """The rest of a Combat Phase that its player paused."""
    OVER = "over"


class Mark(StrEnum):
    """What special rules remember."""

    ZEUS_SPENT = "zeus spent"
    DECREE_SPENT = "decree spent"
    APOLLO_SPENT = "apollo spent"
    PALLADIUM_STOLEN = "palladium stolen"
    PALLADIUM_TRIED = "palladium tried"
    DEMORALIZED = "demoralized"
    HORSE_INSIDE = "horse inside"
    HORSE_FOUND = "horse found"
    AGAMEMNON_LOST = "agamemnon lost"
    PATROCLUS_CALLED = "patroclus called"
    TERROR = "terror"
    TERROR_OVER = "terror over"
    HECTOR_SOFTENED = "hector softened"
    HECTOR_AVENGED = "hector avenged"


class Hero(msgspec.Struct, omit_defaults=True):
    id: str
    side: Side
    where: Where = Where.ABSENT
    hex: Hex = 0
    condition: Condition = Condition.NORMAL
    carrying: str = ""
    """The slain hero whom he bears."""
    gods: tuple[God, ...] = ()
    """The counters lying on him."""
    free_strength: int = 0
    """The scenario's Strength & Courage counters that he has yet to use."""
    replaced: bool = False
    """His loss has earned a replacement in this battle."""
    attacks: int = 0
    """Made in this Combat Phase."""
    closed_by: str = ""
    """The only hero who may still attack him in this Combat Phase."""
    raided: bool = False
    """He has scored in this Game-Turn for being behind the enemy's wall."""

    @property
    def normal(self) -> bool:
        return self.condition is Condition.NORMAL

    @property
    def alive(self) -> bool:
        return self.condition is not Condition.KILLED

    @property
    def in_play(self) -> bool:
        """Alive and on the map."""
        return self.hex != 0 and self.condition is not Condition.KILLED

    @property
    def needs_escort(self) -> bool:
        return self.condition in (Condition.PANICKED, Condition.WOUNDED)


class Army(msgspec.Struct, omit_defaults=True):
    halves: int = 0
    """Victory Points in this battle, doubled."""
    chariots: list[Hex] = []
    hand: list[God] = []
    """Empty in any view but its owner's."""
    held: int = 0
    """How many counters are in the hand, which everyone knows."""
    played: bool = False
    """It has used its counter for this Game-Turn."""
    credits: list[int] = []
    """For each replacement owed, the first Game-Turn in which he may come."""
    rally_ban: int = 0
    """Rally Phases yet to come in which its Panicked heroes can't rally."""
    forward: bool = False
    """It sets up on or behind line G or T, rather than its wall."""
    veterans: list[str] = []
    """Replacements who lived through the campaign's last battle."""
    stand_ins: int = 0
    """Replacements who must leave as absent heroes return."""


class Verdict(msgspec.Struct, frozen=True):
    winner: Side | None
    text: str


class Record(msgspec.Struct, frozen=True):
    """One battle in the chronicle of a campaign."""

    number: int
    title: str
    game_turns: int
    halves: dict[Side, int]
    slain: tuple[str, ...]
    burnt: int
    """Ships burnt in the whole war so far."""


class Campaign(msgspec.Struct, omit_defaults=True):
    chronicle: list[Record] = []
    achilles_fell: int = 0
    """In which battle."""


class State(msgspec.Struct, omit_defaults=True):
    number: int
    """The scenario, or the campaign's battle."""
    heroes: dict[str, Hero]
    armies: dict[Side, Army]
    first: Side
    side: Side
    """Whose mail is awaited."""
    stage: Stage = Stage.SET_UP
    game_turn: int = 0
    burnt: list[Hex] = []
    sea_wall: bool = True
    marks: set[Mark] = set()
    fallen: list[str] = []
    """Those killed in this battle, in order."""
    campaign: Campaign | None = None
    verdict: Verdict | None = None


_DECODER = msgspec.msgpack.Decoder(State)


def copy_of(state: State) -> State:
    return _DECODER.decode(msgspec.msgpack.encode(state))

"""One record for each kind of row. Times are seconds since 1970, UTC. An id of 0 means not yet stored.

A field's `name` is what it is stored as, in the database and in exported games.
"""

from enum import StrEnum

from msgspec import Raw, Struct, field

from pbem.engine import COMPUTER, Fault, Line, Outcome, Question, Setup, Status
from pbem.engine.dice import Chain
from pbem.engine.orders import Sheet
from pbem.engine.table import Answer, Roll
from pbem.store.letter import Letter

HOUR = 3600
DAY = 24 * HOUR


class Person(Struct, kw_only=True):
    id: int = 0
    address: str
    """Where his mail goes. He may write from any of his addresses."""
    name: str = ""
    chose_name: bool = False
    """He gave the name himself, so nobody else's word changes it."""
    known: bool = True
    """False for someone who was invited and has accepted nothing: he is not written to again."""
    zone: str = ""
    away_until: int = 0
    stopped: bool = False
    bounced: str = ""
    full_reports: bool = False
    confirms: bool = False
    """He wants to see every draft before it is played."""

    @property
    def called(self) -> str:
        return self.name or self.address.partition("@")[0]


class Address(Struct):
    address: str
    person: int


class Policy(StrEnum):
    """What covers a missed deadline."""

    COMPUTER = "computer"
    PASS = "pass"
    WAIT = "wait"


class Timing(Struct, frozen=True, kw_only=True):
    length: int = 3 * DAY
    """0 for no deadlines."""
    at: int | None = None
    """Minutes after midnight in `zone`."""
    weekdays: tuple[int, ...] = ()
    """Monday is 0. None listed means any."""
    zone: str = "UTC"
    chosen_grace: int | None = None
    policy: Policy = Policy.COMPUTER

    @property
    def grace(self) -> int:
        return min(12 * HOUR, self.length // 4) if self.chosen_grace is None else self.chosen_grace


class Phase(StrEnum):
    FORMING = "forming"
    RUNNING = "running"
    PAUSED = "paused"
    HELD = "held"
    OVER = "over"


class Ending(StrEnum):
    RULES = "rules"
    RESIGNATION = "resignation"
    AGREEMENT = "agreement"
    FORFEIT = "forfeit"
    MODERATOR = "moderator"

    @property
    def in_words(self) -> str:
        return {Ending.RULES: "played out", Ending.MODERATOR: "ended by the moderator"}.get(self, f"by {self}")


class Stage(StrEnum):
    """How far the present deadline has run."""

    FRESH = "fresh"
    REMINDED = "reminded"
    GRACE = "grace"


class Postponement(Struct, frozen=True):
    """How the clock stood before an absence or a handover put the deadline back."""

    since: int
    until: int
    deadline: int
    stage: Stage


class Suspension(Struct, kw_only=True):
    """A turn that waits for a person's answer. It is run again from its opening state to go on."""

    sheets: dict[str, Sheet]
    replies: dict[str, str] = {}
    silent: tuple[str, ...] = ()
    """Seats that are asked nothing more this turn."""
    question_id: str = ""
    question: Question | None = None
    fallback: str = ""
    shown: tuple[int, int, str] | None = None
    """How many events and rolls came before the question, and their hash."""


class StoredSetup(Struct):
    id: str
    setup: Setup


class Game(Struct, kw_only=True):
    name: str
    ruleset: str
    setup: str
    timing: Timing
    created: int
    phase: Phase
    listed: bool = True
    predictable: bool = False
    chains: list[Chain]
    """The last is in use."""
    turn: int = 0
    news_from: int = 0
    """The first of the turns that the latest report tells."""
    serial: int = field(default=0, name="position")
    """Grows whenever the players are shown something new to answer. Reply codes are bound to it."""
    status: Status = Status("Not begun")
    outcome: Outcome | None = None
    """The rules' verdict, or an ending by resignation, agreement or the moderator."""
    ending: Ending | None = None
    """How it was last ended, other than by the rules."""
    tournament: str = ""
    suspension: Suspension | None = None
    deadline: int | None = None
    stage: Stage = Stage.FRESH
    extended: bool = False
    """The moderator has put back the present deadline."""
    postponed: Postponement | None = None
    paused_until: int | None = None
    """The end of the players' pause, or of the one that is proposed."""
    due: int | None = None
    """When a tick must next look at the game."""
    archive_from: int | None = None
    """The first turn whose archive page is out of date. Past `turn`, only the game's own page is."""
    waits_for_moderator: str = field(default="", name="trouble")
    """Why it is held or paused, if only the moderator may let it go on."""


class Draft(Struct, kw_only=True):
    """One seat's orders for the turn to come."""

    game: str
    seat: str
    typed: tuple[Line, ...] = ()
    offered: tuple[Line, ...] = ()
    """Suggested lines that he accepted. They give way to typed ones."""
    unread: tuple[Fault, ...] = ()
    """Whatever may be an order and was not read for certain."""
    rest: str = ""
    """What covers all that is not ordered, once that is settled: "pass", or a style of computer play."""
    submitted: bool = False
    covered: bool = False
    """It was completed in his absence, so he is asked no questions."""
    told_in: int = 0
    """The mail that first listed the draft's present faults."""
    planned: tuple[Line, ...] = ()
    """What would be played. This and all below follow from the fields above."""
    illegal: tuple[Fault, ...] = ()
    idle: str = ""
    version: int = 0
    """Of the rules under which those were worked out."""

    @property
    def faults(self) -> tuple[Fault, ...]:
        return self.unread + self.illegal

    @property
    def ready(self) -> bool:
        """The one rule for when dice may fall: never while anything that he wrote may be an unread order."""
        return self.submitted and not self.faults and bool(self.rest or not self.idle)


class Undo(Struct, frozen=True):
    """A seat's orders as they were before its last mail changed them."""

    serial: int
    draft: Draft | None
    standing: tuple[Line, ...]


class Place(Struct, kw_only=True):
    """A seat in one game, and who has it."""

    game: str
    seat: str
    person: int | None
    """None for the computer."""
    strength: str = COMPUTER
    """How well the computer plays it, while it has no person."""
    accepted: bool = True
    standing: tuple[Line, ...] = ()
    misses: int = 0
    autopilot: bool = False
    resigned: bool = False
    votes: frozenset[str] = frozenset()
    undo: Undo | None = None


class Watcher(Struct):
    game: str
    person: int


class SavedEntry(Struct, frozen=True, array_like=True):
    event: Raw
    only_for: str | None


class Play(Struct, frozen=True, kw_only=True):
    """All that went into a turn and came out of it, but for the state."""

    sheets: dict[str, Sheet]
    answers: list[Answer]
    rolls: list[Roll]
    draws: list[Roll]
    entries: list[SavedEntry]
    remarks: list[tuple[int, SavedEntry]] = []
    """Each with the number of entries before it. They are neither sealed nor compared with a replay."""


class Turn(Struct, kw_only=True):
    """Turn 0 is the start of the game."""

    id: int = 0
    game: str
    number: int
    superseded: bool = False
    played: int
    label: str
    chapter: str
    version: int
    setup: str
    chain: int
    """An index into the game's chains."""
    status: Status
    """After the turn."""
    play: Play
    state: bytes
    adjusted: bytes | None = None
    """The position as the moderator mended it after this turn."""
    seal: str = ""

    @property
    def position(self) -> bytes:
        return self.adjusted or self.state


class Revision(Struct, kw_only=True):
    """A game as it stood before a rerun, rollback or adjustment, so that this can be taken back."""

    id: int = 0
    game: str
    what: str
    made: int
    turns: tuple[int, ...]
    """The ids of those that stood."""
    outcome: Outcome | None
    ending: Ending | None
    standing: dict[str, tuple[tuple[Line, ...], tuple[Line, ...]]] = {}
    """Each seat's standing orders, before and after, where it changed them."""


class Note(Struct, kw_only=True):
    """A line of a game's public log."""

    id: int = 0
    game: str
    turn: int
    at: int
    text: str


class Handling(StrEnum):
    NEW = "new"
    DONE = "done"
    UNCONFIRMED = "held"
    IGNORED = "ignored"
    FAILED = "failed"


class Arrival(Struct, kw_only=True):
    """A mail in the inbox."""

    id: int = 0
    fingerprint: str
    arrived: int
    raw: bytes
    junk: bool = False
    too_big: bool = False
    state: Handling = Handling.NEW
    sender: str = ""
    remark: str = ""


class Filing(Struct, kw_only=True):
    """Which game a mail in the inbox was about."""

    arrival: int
    game: str
    seat: str | None
    turn: int
    """The one that was to be played next."""
    ordered: bool = False
    """Orders or an answer were taken from it."""


class Purpose(StrEnum):
    REPORT = "report"
    """Shows a new position or question, and so starts a clock."""
    ANSWER = "answer"
    NOTICE = "notice"
    TALK = "talk"
    CONFIRM = "confirm"
    INVITATION = "invitation"
    NEW_ADDRESS = "new address"
    MODERATOR = "moderator"
    CLUB = "club"
    STOPPAGE = "stoppage"
    """Tells a player why his game stands still. No clock waits for it."""


class Delivery(StrEnum):
    QUEUED = "queued"
    SENT = "sent"
    FAILED = "failed"
    CANCELLED = "cancelled"


class Pending(Struct, frozen=True, kw_only=True):
    """What a "yes" sets in motion: an unconfirmed mail's lines, a change of address, or an invitation."""

    arrival: int = 0
    sender: str = ""
    lines: tuple[str, ...] = ()
    answers: int = 0
    """The mail of ours that the unconfirmed one is taken to answer."""
    replaces_address: bool = False
    inviter: int = 0
    seat: str | None = None
    """To which he is invited, or None to watch."""
    applicant: int = 0
    """In a mail to the moderator: who asks to join."""
    writer: int = 0
    """In a mail to the moderator: whose message it brings, and so who gets his answer."""
    tournament: str = ""
    """In a call for entries: the one that a "yes" enters."""
    asked_about: str = ""
    """In the answer to a question: the pieces that it named, for which "him" may stand in the reply."""
    asked_attack: str = ""
    """In the answer to a question about odds: the order for which "do it" may stand."""


class Mail(Struct, kw_only=True):
    """A mail in the outbox, and what its reply code stands for."""

    id: int = 0
    code: str
    purpose: Purpose
    person: int | None
    to: str
    game: str | None = None
    seat: str | None = None
    serial: int = field(default=0, name="position")
    """The game's serial when it was written."""
    offer: tuple[Line, ...] | None = None
    pending: Pending | None = None
    retired: bool = False
    letter: Letter | None
    """That of a report is dropped once it is sent. `text` is then kept, so that a quote can be recognised."""
    text: bytes = b""
    folds: bool = False
    """If a report to the same seat is made before this goes out, the report takes its place."""
    in_reply_to: str = ""
    references: tuple[str, ...] = ()
    created: int
    state: Delivery = Delivery.QUEUED
    attempts: int = 0
    next_try: int = 0
    sent: int | None = None
    error: str = ""
    refused: bool = False
    """It failed for a fault of its recipient's address, and not of ours."""


class Trouble(StrEnum):
    FETCHING = "fetching"
    JUNK_FOLDER = "junk folder"
    SENDING = "sending"
    DAILY_LIMIT = "daily limit"
    QUOTA = "quota"
    UNSENT = "unsent"
    DEAD_ADDRESS = "dead address"
    SET_ASIDE = "set aside"
    HELD_GAME = "held game"
    DAMAGED_GAME = "damaged game"
    ARCHIVE = "archive"
    WORK = "work"
    """A piece of the tick's work crashed, hung or killed the process."""
    CONFIG = "config"
    """A listener can't read pbem.toml, and keeps its earlier settings."""


class Stoppage(Struct, kw_only=True):
    """Something that keeps a game from moving, and who has been told of it."""

    id: int = 0
    trouble: Trouble
    about: str
    """Which game, address, mail or piece of work."""
    text: str = ""
    games: dict[str, str] = {}
    """The games that it holds up, and what their players are told."""
    began: int
    met: int = 0
    times: int = 0
    """When it was last met, and how often."""
    rest: int = 0
    """How long after that to leave it alone."""
    mail: int = 0
    """The one that tells the moderator."""
    alerted: int = 0
    told_games: tuple[str, ...] = ()
    dismissed: int | None = None
    ended: int | None = None


class Tally(Struct):
    """How much of a daily share one person has used."""

    what: str
    person: int
    day: int
    used: int


class Fact(Struct):
    """Something that the host remembers between ticks."""

    name: str
    value: str

"""Duel: the smallest game with dice, a secret, standing orders and a defender's choice."""

from collections.abc import Mapping, Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from pbem.engine import (
    BadOrders,
    Choice,
    Event,
    Fault,
    Flaw,
    Form,
    Item,
    Line,
    Option,
    OrderError,
    Outcome,
    Page,
    Preview,
    Question,
    Ruleset,
    Seat,
    Section,
    Spec,
    Status,
    Table,
)
from pbem.kit.grammar import Words, sounds_like_talk
from pbem.kit.names import Names

SEATS = ("north", "south")
FIGHTERS = ("axe", "spear", "sword")
WOUNDS_ON = 4
NAMES = Names("fighter", {fighter: [fighter] for fighter in FIGHTERS})
STANDING = ("block always", "block never", "ask me", "ask never")


class State(Struct):
    """A view is the same, with only the viewer's shields."""

    turn: int
    wounds: dict[str, int]
    tired: dict[str, list[str]]
    shields: dict[str, int]

    @property
    def mover(self) -> str:
        return SEATS[self.turn % 2]


class Blow(Event):
    seat: str
    fighter: str
    roll: int


class Blocked(Event):
    pass


Orders = list[str]


class Duel(Ruleset[State, State, Orders]):
    spec = Spec(
        title="Duel",
        version=1,
        credit="Duel is an example.",
        seats=tuple(Seat(seat, seat.title(), seat) for seat in SEATS),
        fewest_seats=2,
        sides=SEATS,
        forms=(
            Form("FIGHTER strike|rest", "A 4 or more wounds. Whoever rolls a 1 must rest next.", ("axe strike",)),
            Form("pause", "Think again after each of your blows.", ("pause",)),
            Form("block always|never", "Whether to spend a shield on a wound.", ("block never",), standing=True),
            Form("ask me|never", "Whether to be asked about each wound.", ("ask me",), standing=True),
        ),
        events=(Blow, Blocked),
        options=(Option("turns", ("12", "4", "400"), "How long it lasts."),),
    )
    state_type = State

    def start(self, table: Table) -> State:
        shields = {seat: table.draw(3, "shields", seat) for seat in SEATS}
        return State(0, dict.fromkeys(SEATS, 0), {seat: [] for seat in SEATS}, shields)

    def status(self, state: State) -> Status:
        label = f"Bout {state.turn + 1}"
        if state.turn < int(self.setup.options["turns"]):
            return Status(label, awaited=(state.mover,), losses=state.wounds)
        winner = None if len(set(state.wounds.values())) == 1 else min(SEATS, key=state.wounds.__getitem__)
        return Status(label, outcome=Outcome(winner, f"{(winner or 'nobody').title()} wins."), losses=state.wounds)

    def view(self, state: State, seat: str | None) -> State:
        return replace(state, shields={seat: state.shields[seat]} if seat else {})

    def read(self, view: State, text: str) -> Sequence[Line]:
        words = Words(text)
        plain = " ".join(words.all)
        if plain in (*STANDING, "pause"):
            return [Line(plain, key=words.peek(), standing=plain in STANDING)]
        if sounds_like_talk(text) or not (NAMES.near(words.peek()) or words.peek(1) in ("strike", "rest")):
            return []
        fighter, deed = words.name(NAMES), words.expect("strike", "rest")
        words.end()
        return [Line(f"{fighter} {deed}", key=fighter, unit=fighter)]

    def parse(self, view: State, lines: Sequence[str], standing: Sequence[str]) -> Orders:
        orders, faults = [], []
        for text in (*lines, *standing):
            try:
                orders += [line.text for line in self.read(view, text)]
            except OrderError as error:
                faults.append(error.at(text))
        if faults:
            raise BadOrders(faults)
        return orders

    def preview(self, view: State, orders: Orders) -> Preview:
        tired = [line for fighter in view.tired[view.mover] if (line := f"{fighter} strike") in orders]
        return Preview(
            faults=tuple(Fault(line, Flaw.ILLEGAL, "He is tired.", "Let him rest.") for line in tired),
            notes=tuple(f"{line}: wounds half the time" for line in orders if line.endswith("strike")),
            idle="Most of your fighters have no order." if len(self._unordered(orders)) > 1 else "",
        )

    def play(self, state: State, orders: Mapping[str, Orders], table: Table) -> State:
        mover, defender = state.mover, SEATS[(state.turn + 1) % 2]
        state.tired[mover] = []
        for fighter in (line.split()[0] for line in orders[mover] if line.endswith("strike")):
            roll = table.roll(6, "strike", mover, fighter, by=mover)
            table.record(Blow(mover, fighter, roll))
            if roll == 1:
                state.tired[mover].append(fighter)
            elif roll >= WOUNDS_ON:
                self._wound(state, defender, fighter, orders[defender], table)
            table.ask(
                Question(
                    mover, "pause", fighter, "Go on?", (Choice("go", "Go on"),), "go", pause="pause" in orders[mover]
                )
            )
        state.turn += 1
        return state

    def _wound(self, state: State, seat: str, fighter: str, orders: Orders, table: Table) -> None:
        """He is asked whether or not he holds a shield, or the pause would give his secret away."""
        block = [Choice("block", "Block it", always="block always")] if state.shields[seat] else []
        question = Question(
            seat, "block", fighter, f"The {fighter} wounds you.",
            choices=(*block, Choice("take", "Take the wound", always="block never")),
            default="take",
            standing="block" if "block always" in orders else "take" if "block never" in orders else None,
            pause="ask me" in orders,
        )  # fmt: skip
        if table.ask(question) == "block":
            state.shields[seat] -= 1
            table.record(Blocked())
        else:
            state.wounds[seat] += 1

    def suggest(self, view: State, so_far: Orders, style: str, rng: Random) -> Sequence[str]:
        def rests(fighter: str) -> bool:
            return fighter in view.tired[view.mover] or (style == "random" and rng.random() < 0.3)

        return [f"{fighter} {'rest' if rests(fighter) else 'strike'}" for fighter in self._unordered(so_far)]

    def _unordered(self, orders: Orders) -> list[str]:
        return [fighter for fighter in FIGHTERS if not any(line.startswith(fighter) for line in orders)]

    def present(self, view: State, events: Sequence[Event]) -> Page:
        story = (
            f"{e.seat.title()}'s {e.fighter} rolls {e.roll}." if isinstance(e, Blow) else "Blocked." for e in events
        )
        wounds = ", ".join(f"{seat.title()} {view.wounds[seat]}" for seat in SEATS)
        return Page(tuple(story), (f"Wounds: {wounds}.", *(f"Your shields: {n}." for n in view.shields.values())))

    def welcome(self, view: State) -> Sequence[str]:
        return ["You and your rival strike in turn. The fewer wounds win."]

    def rules(self) -> Sequence[Section]:
        return [Section("Shields", (Item("Each side draws one to three in secret, and each blocks a wound."),))]

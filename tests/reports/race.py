"""A chariot race with one of each kind of secret, and markup in all that it says. Every secret holds "SECRET"."""

from msgspec import Struct

from pbem.engine import (
    Choice,
    Event,
    Form,
    Frame,
    Item,
    Line,
    Outcome,
    Page,
    Picture,
    Preview,
    Question,
    Ruleset,
    Seat,
    Section,
    Spec,
    Stamp,
    Status,
)
from pbem.kit.svg import tag

MARKUP = "<script>alert('&')</script>"
TRACK = Stamp(tag("rect", width=800, height=400, fill="#2f5d6b"), 800, 400)


class Drove(Event):
    seat: str
    to: int


class Omen(Event):
    number: int


class Course(Struct):
    turn: int
    at: dict[str, int]


def board(at):
    cars = (
        Stamp(tag("rect", width=60, height=60, fill=fill), 60, 60, at[seat] * 10 % 740, y, f"{seat} car {MARKUP}")
        for seat, fill, y in (("red", "#ff0000", 100), ("white", "#ffffff", 250))
    )
    dust = Stamp(tag("circle", cx=sum(at.values()) % 800, cy=20, r=9, fill="#d9a93f"), 800, 400, once=True)
    return Picture("board", f"The course {MARKUP}", 800, 400, (TRACK, *cars, dust))


class Race(Ruleset):
    state_type = Course
    spec = Spec(
        title="The Race",
        version=1,
        credit="A game for tests.",
        seats=(Seat("red", "Reds", "red"), Seat("white", "Whites", "white")),
        fewest_seats=2,
        sides=("red", "white"),
        forms=(Form("drive", "Go on.", ("drive",)), Form("always <what>", "Keep on.", ("always swerve",), True)),
        events=(Drove, Omen),
    )

    def start(self, table):
        table.roll(6, "lots")
        return Course(0, {"red": 0, "white": 0})

    def status(self, state):
        over = state.turn >= int(self.setup.options["laps"])
        return Status(
            f"Lap {state.turn + 1}",
            awaited=() if over else self.setup.seats,
            outcome=Outcome("red", "The Reds take the prize.") if over else None,
            chapter=f"Heat {state.turn // 3 + 1}",
            scores=dict(state.at),
        )

    def view(self, state, seat):
        return state.at, seat

    def read(self, view, text):
        return [Line(text, text, standing=text.startswith("always"))]

    def parse(self, view, lines, standing):
        return lines

    def preview(self, view, orders):
        return Preview()

    def play(self, state, orders, table):
        for seat in self.setup.seats:
            state.at[seat] += sum(table.roll(6, "drive", seat, by=seat, low=seat == "white") for _ in range(2))
            table.record(Drove(seat, state.at[seat]))
            table.record(Omen(table.draw(20, "SECRET-draw", seat)), only_for=seat)
            table.ask(Question(seat, "swerve", "", "SECRET question?", (Choice("y", "Yes"), Choice("n", "No")), "y"))
        state.turn += 1
        return state

    def suggest(self, view, so_far, style, rng):
        return ["drive on", "SECRET order", "always SECRET standing"]

    def present(self, view, events):
        at, seat = view
        told = [
            f"{e.seat} reaches {e.to} {MARKUP}" if isinstance(e, Drove) else f"SECRET omen {e.number}" for e in events
        ]
        return Page(
            story=tuple(told[:2]),
            brief=(f"SECRET hand of {seat}",) if seat else ("Anyone may win.",),
            pictures=(board(at),),
            sections=(Section("Standings", table=(("Car", "At"), *((car, str(to)) for car, to in at.items()))),),
            log=(Section("The lap", tuple(map(Item, told))),),
        )

    def welcome(self, view):
        return ["Drive."]

    def rules(self):
        return [Section("Driving", (Item("Roll two dice and go."),))]

    def replay(self, before, events):
        at = dict(before[0])
        for event in events:
            at[event.seat] = event.to
            yield Frame(f"{event.seat} drives {MARKUP}", board(at))

    def disclose(self, before, lines):
        return [line for line in lines if "SECRET" not in line]

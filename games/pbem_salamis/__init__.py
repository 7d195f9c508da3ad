"""Salamis, after the board game by Duane R. Hurst: up to four Greek captains against the fleet of Xerxes."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random

from pbem.engine import (
    Choices,
    Context,
    DataFile,
    Event,
    Form,
    Frame,
    Line,
    Page,
    Picture,
    Preview,
    Query,
    Ruleset,
    Seat,
    Section,
    Setup,
    Spec,
    Status,
    Table,
)
from pbem_salamis import choices, computer
from pbem_salamis.language import english, forms, reader
from pbem_salamis.language.commenting import false_friends
from pbem_salamis.language.preview import preview
from pbem_salamis.presentation import answers, drafts, guide, replay, report
from pbem_salamis.rules import sequence, victory
from pbem_salamis.rules.audit import audit
from pbem_salamis.rules.events import EVENTS
from pbem_salamis.rules.forces import GREEKS, PERSIANS, Force
from pbem_salamis.rules.orders import Doctrine, Orders
from pbem_salamis.rules.position import Situation
from pbem_salamis.rules.scenario import OPTIONS, Pace, Scenario
from pbem_salamis.rules.state import State, View


class Salamis(Ruleset[State, View, Orders]):
    spec = Spec(
        title="Salamis",
        version=1,
        transcripts=Path(__file__).parent / "transcripts",
        credit="Salamis was designed by Duane R. Hurst (1990). This version is unofficial.",
        seats=tuple(Seat(force.value, force.city, GREEKS) for force in Force),
        fewest_seats=1,
        sides=(GREEKS, PERSIANS),
        forms=tuple(forms.GRAMMAR.forms),
        events=EVENTS,
        options=OPTIONS,
        files=(DataFile("board", Path(__file__).parent / "data" / "straits.txt", "The coast and starting squares."),),
    )
    state_type = State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.scenario = Scenario.of(setup)

    def start(self, table: Table) -> State:
        return sequence.start(self.scenario, table)

    def status(self, state: State) -> Status:
        position = state.position
        label = f"Round {position.round}"
        if self.scenario.pace is Pace.STRICT and position.to_move:
            label += f", {position.to_move[0].city}"
        return Status(
            label,
            awaited=tuple(force.value for force in position.to_move),
            delegated=tuple(force.value for force in position.to_move if state.plans.get(force)),
            outcome=victory.outcome(position),
            scores={force.value: position.boards[force].score for force in self.scenario.forces},
            losses={
                GREEKS: len(self.scenario.greeks) - len(position.greeks),
                PERSIANS: len(self.scenario.persians) - len(position.persians),
            },
        )

    def view(self, state: State, seat: str | None) -> View:
        situation = Situation(self.scenario, state.position)
        if seat is None:
            return View(situation, None)
        force = Force(seat)
        return View(situation, force, state.plans.get(force, ()), state.doctrines.get(force, Doctrine()))

    def read(self, view: View, text: str) -> Sequence[Line]:
        return reader.read(view, text)

    def interpret(self, view: View, text: str, context: Context) -> Sequence[Line]:
        return english.interpret(view, text, context)

    def comment(self, view: View, text: str, lines: Sequence[Line]) -> Sequence[str]:
        return false_friends(text, lines)

    def units(self, view: View, text: str) -> Sequence[str]:
        return english.units(view, text)

    def parse(self, view: View, lines: Sequence[str], standing: Sequence[str]) -> Orders:
        return reader.parse(view, lines, standing)

    def preview(self, view: View, orders: Orders) -> Preview:
        return preview(view, orders)

    def play(self, state: State, orders: Mapping[str, Orders], table: Table) -> State:
        return sequence.play(self.scenario, state, orders, table)

    def suggest(self, view: View, so_far: Orders, style: str, rng: Random) -> Sequence[str]:
        return computer.suggest(view, so_far, style, rng)

    def present(self, view: View, events: Sequence[Event]) -> Page:
        return report.page(view, events)

    def look_up(self, view: View, so_far: Orders, query: Query, words: str) -> Page | None:
        return answers.look_up(view, so_far.doctrine, query, words)

    def sketch(self, view: View, orders: Orders) -> Sequence[Picture]:
        return drafts.sketch(view, orders)

    def confer(self, view: View, own: Orders, ally: str, theirs: Orders) -> Sequence[str]:
        return list(drafts.confer(view, own, Force(ally), theirs))

    def welcome(self, view: View) -> Sequence[str]:
        return guide.welcome(view)

    def rules(self) -> Sequence[Section]:
        return guide.rules(self.scenario)

    def settings(self) -> Sequence[str]:
        return guide.settings(self.scenario)

    def forms(self, seat: str | None = None) -> Sequence[Form]:
        return guide.forms_for(self.scenario, self.spec.forms, Force(seat) if seat else self.scenario.forces[0])

    def replay(self, before: View, events: Sequence[Event]) -> Iterator[Frame]:
        return replay.frames(before.situation, events)

    def choices(self, view: View, seat: str) -> Choices:
        return choices.choices(view.situation, Force(seat))

    def disclose(self, before: View, lines: Sequence[str]) -> Sequence[str]:
        """The round's move, but not what was ordered ahead."""
        return [line.text for text in lines for line in reader.read(before, text) if line.key == reader.MOVE]

    def audit(self, state: State) -> Sequence[str]:
        return audit(self.scenario, state)

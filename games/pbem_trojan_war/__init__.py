"""The Trojan War, as a ruleset for pbem."""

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
    Item,
    Line,
    Option,
    Page,
    Picture,
    Preview,
    Query,
    Question,
    Ruleset,
    Seat,
    Section,
    Setup,
    SetupError,
    Spec,
    Status,
    Table,
)
from pbem.kit.guide import sections
from pbem.kit.text import listed
from pbem_trojan_war import choices, computer, language, presentation
from pbem_trojan_war.language.groups import MARK
from pbem_trojan_war.rules import game
from pbem_trojan_war.rules.box.errata import ERRATA, Mend
from pbem_trojan_war.rules.box.loading import load_components
from pbem_trojan_war.rules.box.terms import Side
from pbem_trojan_war.rules.checking.audit import audit
from pbem_trojan_war.rules.checking.preview import preview
from pbem_trojan_war.rules.position.battle import Battle, View
from pbem_trojan_war.rules.position.events import EVENTS
from pbem_trojan_war.rules.position.orders import Attack, Drive, Move, NoAttacks, Orders, Place, PlaceChariots, Rest
from pbem_trojan_war.rules.position.state import State
from pbem_trojan_war.rules.scenarios.handicap import HEAD_START
from pbem_trojan_war.rules.scenarios.printed import SCENARIOS

_HERE = Path(__file__).parent
_FILES = {
    "map": "The map: one letter for each hex.",
    "heroes": "Each hero's side, kind, Class and factors.",
    "combat": "The Combat Results Table.",
    "counters": "The mix of god counters, and a chariot's movement.",
}


class TrojanWar(Ruleset[State, View, Orders]):
    spec = Spec(
        title="The Trojan War",
        version=2,
        errata=ERRATA,
        transcripts=_HERE / "transcripts",
        credit="The Trojan War is by G. Arthur Rahman (Metagaming, 1981). This version is unofficial.",
        seats=tuple(Seat(side.value, side.label, side.value) for side in Side),
        fewest_seats=2,
        sides=tuple(side.value for side in Side),
        forms=language.FORMS,
        group_mark=MARK,
        events=EVENTS,
        styles=computer.STYLES,
        strengths=computer.STRENGTHS,
        options=(
            Option("scenario", (*map(str, SCENARIOS), game.CAMPAIGN), "One battle, or the whole war."),
            Option("handicap", ("off", "on"), "A house rule: the Trojans begin with points, to make a battle even."),
        ),
        files=tuple(DataFile(name, _HERE / "data" / f"{name}.csv", help) for name, help in _FILES.items()),
    )
    state_type = State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        errata = frozenset(mend for mend in Mend if mend.erratum in self.spec.errata_in(setup))
        self.components = load_components(setup.files, errata)
        self.head_start = _head_start(setup)

    def start(self, table: Table) -> State:
        return game.start(self.components, self.setup.options["scenario"], table, self.head_start)

    def status(self, state: State) -> Status:
        return game.status(self.components, state)

    def view(self, state: State, seat: str | None) -> View:
        return game.view(self.components, state, Side(seat) if seat else None)

    def read(self, view: View, text: str) -> Sequence[Line]:
        return language.read(view, text)

    def interpret(self, view: View, text: str, context: Context) -> Sequence[Line]:
        return language.interpret(view, text, context)

    def comment(self, view: View, text: str, lines: Sequence[Line]) -> Sequence[str]:
        return language.comments(view, text, lines)

    def units(self, view: View, text: str) -> Sequence[str]:
        return language.units(view, text)

    def parse(self, view: View, lines: Sequence[str], standing: Sequence[str]) -> Orders:
        return language.parse(view, lines, standing)

    def preview(self, view: View, orders: Orders) -> Preview:
        return preview(view, orders)

    def play(self, state: State, orders: Mapping[str, Orders], table: Table) -> State:
        return game.play(self.components, state, {Side(seat): given for seat, given in orders.items()}, table)

    def suggest(self, view: View, so_far: Orders, style: str, rng: Random) -> Sequence[str]:
        return [language.spell(view, order) for order in computer.suggest(view, so_far, style, rng)]

    def explain(self, view: View, orders: Orders) -> Sequence[str]:
        return computer.explain(view, orders)

    def present(self, view: View, events: Sequence[Event]) -> Page:
        return presentation.present(view, events)

    def log(self, view: View, events: Sequence[Event]) -> Sequence[Section]:
        return presentation.log_of(view, events)

    def welcome(self, view: View) -> Sequence[str]:
        return [*presentation.welcome(view), *self._house_rule()]

    def look_up(self, view: View, so_far: Orders, query: Query, words: str) -> Page | None:
        return presentation.look_up(view, query, words)

    def sketch(self, view: View, orders: Orders) -> Sequence[Picture]:
        return presentation.sketches.draft(view, orders)

    def illustrate(self, before: View, events: Sequence[Event], question: Question) -> Sequence[Picture]:
        return presentation.sketches.question(before, events, question)

    def replay(self, before: View, events: Sequence[Event]) -> Iterator[Frame]:
        return presentation.replay(before, events)

    def rules(self) -> Sequence[Section]:
        state = game.blank_state(self.components, self.setup.options["scenario"])
        battle = Battle(self.components, game.scenario_of(self.components, state), state)
        text = (_HERE / "rules.md").read_text(encoding="utf-8")
        opening, *standard, campaign = sections(text.replace("$chariot", str(self.components.chariot_move)))
        return [
            opening,
            *self._edition(),
            _scenario(battle, self._house_rule()),
            *standard,
            _combat_table(battle),
            *[campaign] * bool(state.campaign),
        ]

    def settings(self) -> Sequence[str]:
        choice = self.setup.options["scenario"]
        title = "The campaign" if choice == game.CAMPAIGN else f"Scenario {choice}: {SCENARIOS[int(choice)].title}"
        return [title, *self._house_rule()]

    def forms(self, seat: str | None = None) -> Sequence[Form]:
        state = game.blank_state(self.components, self.setup.options["scenario"])
        battle = Battle(self.components, game.scenario_of(self.components, state), state)
        return presentation.forms_for(battle, self.spec.forms, Side(seat) if seat else None)

    def choices(self, view: View, seat: str) -> Choices:
        return choices.choices(view, Side(seat))

    def hand(self, view: View) -> Sequence[str]:
        return choices.hand(view)

    def _house_rule(self) -> list[str]:
        text = f"By the house rule of the handicap, the Trojans begin with {self.head_start} Victory Points."
        return [text] if self.head_start else []

    def _edition(self) -> list[Section]:
        """The rules are written as they stand in the latest edition."""
        lacking = tuple(Item(erratum.text) for erratum in ERRATA if not self.has_erratum(erratum.name))
        edition = self.spec.edition_of(self.setup)
        opening = Item(f"This game follows edition {edition}. Whatever is said below, these changes don't apply to it:")
        return [Section("An earlier edition", (opening, *lacking))] if lacking else []

    def disclose(self, before: View, lines: Sequence[str]) -> Sequence[str]:
        """Moves and attacks. A line for a counter may have gone unused, and so would give the hand away."""
        public = (Place, PlaceChariots, Move, Drive, Attack, Rest, NoAttacks)
        orders = language.parse(before, lines, ()).written
        return [language.spell(before, order) for order in orders if isinstance(order, public)]

    def audit(self, state: State) -> Sequence[str]:
        return list(audit(self.components, state))


def _head_start(setup: Setup) -> int:
    if setup.options.get("handicap") != "on":
        return 0
    points = {str(number): points for number, points in HEAD_START.items()}
    if setup.options["scenario"] not in points:
        raise SetupError(f"Points alone can't even that game. The handicap is for scenarios {listed(points)}.")
    return points[setup.options["scenario"]]


def _scenario(battle: Battle, house_rules: Sequence[str]) -> Section:
    scenario = battle.scenario
    if battle.state.campaign:
        return Section("Winning the war", (Item(scenario.victory.text(battle)),))
    gods = f"God counters: Greeks {scenario.greeks.gods}, Trojans {scenario.trojans.gods}."
    outline = Item(f"{scenario.length} Game-Turns. The {scenario.first.label} set up and move first. {gods}")
    rules = (Item(f"{rule.title}: {rule.text(battle)}") for rule in (scenario.victory, *scenario.specials))
    return Section(f"Scenario {scenario.number}: {scenario.title}", (outline, *rules, *map(Item, house_rules)))


def _combat_table(battle: Battle) -> Section:
    key = Item("M Miss, C Chariot Hit, S Stun, P Panic, W Wound, K Kill. Odds and dice beyond the table use its edge.")
    rows = [
        (f"{column:+d}", *(result.name[0] for result in results))
        for column, results in battle.components.results.items()
    ]
    return Section("Combat Results Table", (key,), (("Odds", *"123456"), *rows))

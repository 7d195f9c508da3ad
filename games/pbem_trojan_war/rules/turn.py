"""A battle in play: the position, both sides' orders, and the table on which dice fall."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from pbem.engine import Choice, Event, Fault, OrderError, Question, Table
from pbem_trojan_war.rules.battle import Battle
from pbem_trojan_war.rules.components import Components
from pbem_trojan_war.rules.events import Omen, Skipped
from pbem_trojan_war.rules.orders import Order, Orders, Policy, Topic
from pbem_trojan_war.rules.special import Scenario, Special
from pbem_trojan_war.rules.state import Hero, State
from pbem_trojan_war.rules.terms import Hex, Side

YES, NO = "yes", "no"


class Turn(Battle):
    def __init__(
        self, components: Components, scenario: Scenario, state: State, orders: Mapping[Side, Orders], table: Table
    ) -> None:
        super().__init__(components, scenario, state)
        self.orders = {side: orders.get(side) or Orders() for side in Side}
        self.table = table
        self.faults: list[Fault] = []
        self.moved: set[str] = set()
        """Heroes and bodies that have had their move."""
        self.parked = Counter(self.armies[state.side].chariots)
        """The moving side's chariots that have not."""
        self.spoken_for: set[Hex] = set()
        """Hexes that orders name, which others therefore leave free."""

    @property
    def side(self) -> Side:
        """Whose turn it is."""
        return self.state.side

    def record(self, event: Event) -> None:
        self.table.record(event)

    def roll(self, side: Side, *label: str | int) -> int:
        return self.table.roll(6, *label, by=side.value)

    def omen(self, rule: Special, text: str, roll: int = 0) -> None:
        self.record(Omen(rule.title, text, roll))

    def skip(self, order: Order, reason: str) -> None:
        self.table.record(Skipped(order.line, reason), only_for=self.side.value)

    @contextmanager
    def attempt(self, order: Order) -> Iterator[None]:
        """An illegal order is a fault when orders are checked, and is skipped once dice have fallen."""
        try:
            yield
        except OrderError as error:
            self.faults.append(error.at(order.line))
            self.skip(order, error.reason)

    def policy(self, side: Side, topic: Topic, hero: Hero | None = None) -> Policy | None:
        """The standing order for the hero, else for his Class, else for the army."""
        policies = self.orders[side].policies
        whom: tuple[str | int, ...] = (hero.id, self.rank(hero), "") if hero else ("",)
        return next((policies[topic, who] for who in whom if (topic, who) in policies), None)

    def wants_asking(self, side: Side, topic: Topic, hero: Hero | None = None, critical: bool = False) -> bool:
        """A standing order that names the hero has answered already."""
        orders = self.orders[side]
        if hero and (topic, hero.id) in orders.policies:
            return False
        named = hero is not None and hero.id in orders.ask.heroes
        return named or topic in orders.ask.topics or (critical and orders.ask.critical)

    def ask(
        self,
        side: Side,
        topic: Topic,
        hero: Hero | None,
        text: str,
        choices: Iterable[Choice],
        default: str,
        *,
        ordered: str | None = None,
        standing: str | None = None,
        critical: bool = False,
        secret: bool = False,
    ) -> str:
        """Where the choices are `secret`, even one is put to the player, lest the lack of a pause give him away."""
        choices = tuple(choices)
        pause = ordered is None and (secret or len(choices) > 1) and self.wants_asking(side, topic, hero, critical)
        subject = hero.id if hero else ""
        return self.table.ask(Question(side.value, topic, subject, text, choices, default, ordered, standing, pause))

    def call(self, hero: Hero) -> str:
        return self.components.call[hero.id]


def yes_or_no(policy: Policy | None, condition: bool = True) -> str | None:
    """A standing order's answer, if there is one."""
    return None if policy is None else YES if policy.holds(condition) else NO

"""What a sentence leans on: who is in a group, who "he" is, and where a hero will stand."""

from contextlib import suppress
from functools import cached_property

from msgspec.structs import replace

from pbem.engine import BadOrders, Context, Line, OrderError
from pbem.kit.english import Small
from pbem.kit.spotting import Spot, values
from pbem_trojan_war.language.english.groups import BEST, WINGS, on_the_wing
from pbem_trojan_war.language.english.lexicon import Word
from pbem_trojan_war.language.english.spotting import spots_in
from pbem_trojan_war.language.groups import MARK
from pbem_trojan_war.language.reading import parse, read_orders
from pbem_trojan_war.rules.box.terms import Condition, Hex, Where
from pbem_trojan_war.rules.checking.plan import Plan
from pbem_trojan_war.rules.position.battle import Battle, View
from pbem_trojan_war.rules.position.orders import Aim, Attack, Goal, Helpless, Move, Order, Orders, Place, Play, Rest
from pbem_trojan_war.rules.position.state import Hero, Stage

_CONDITIONS = {"wound": Condition.WOUNDED, "panic": Condition.PANICKED, "stun": Condition.STUNNED}
_MOST_RECALLED = 6


class Scene:
    def __init__(self, view: View, context: Context) -> None:
        self.view, self.context = view, context
        self.side = view.side or view.state.side
        self.battle = view.battle()
        self.heroes = view.state.heroes
        self.setting_up = view.state.stage is Stage.SET_UP
        self.orders: list[Order] = []
        """Those of this sentence so far."""
        self.shares: list[Order] = []
        """Those among them that heroes were given as part of a group."""
        self.unsure: list[str] = []
        """The words that make the reading a guess."""
        self.mentioned: list[str] = []
        """The heroes named in this sentence so far."""
        self.named_later: set[str] = set()
        """Those who have a clause of their own after the first, and so are no part of a group's march."""
        self.leaned_on: list[str] = []
        """The heroes by whom others have been set up in it."""
        self.stopgaps: list[Move | Attack] = []
        """Orders that only call off a planned one. They give way to whatever it then orders that hero to do."""
        self.needless: OrderError | None = None
        """What to tell him, if he forbids something that nobody was to do."""

    def give(self, orders: list[Order], as_group: bool = False) -> None:
        for order in orders:
            if isinstance(order, Place) and not as_group and self.is_leaned_on(order.hero):
                self.guess()  # Whoever was put beside him has to move too.
            if isinstance(order, Place) and not as_group:
                self.orders = [
                    each for each in self.orders if not (each in self.shares and _is_place_of(each, order.hero))
                ]
            if isinstance(order, Place) and (placed := self._own_place(order.hero)):
                self.guess()  # Of two places for one hero, the hex that he typed counts.
                if order.near and not placed.near:
                    continue
                self.orders.remove(placed)
            self.orders = [each for each in self.orders if not (each in self.stopgaps and _ousts(order, each))]
            earlier = next((each for each in self.orders if _both_moves(each, order)), None)
            if isinstance(earlier, Move) and isinstance(order, Move):
                # As in "fetch him and take him home": a hero has one move, which the second half goes on with.
                self.orders.remove(earlier)
                order = replace(order, escort=order.escort or earlier.escort, carry=order.carry or earlier.carry)
                self.unsure += [] if order.escort or order.carry or order.goal == earlier.goal else [""]
            if isinstance(order, Attack) and order.strikes and order.strikes[0].targets:
                self.orders = [each for each in self.orders if not _is_unaimed_attack(each, order.hero)]
            self.orders.append(order)
        self.shares += orders if as_group else []

    def put(self, old: Order, new: Order) -> None:
        self.orders = [new if order == old else order for order in self.orders]

    def is_leaned_on(self, id: str) -> bool:
        """In this sentence, or in the one before, which then gave him a group's line to hold him in place."""
        held = [line.unit for line in self.context.said if line.text.endswith(MARK)]
        return id in self.leaned_on or held == [id]

    def _own_place(self, id: str) -> Place | None:
        own = (order for order in self.orders if isinstance(order, Place) and order not in self.shares)
        return next((order for order in own if order.hero == id), None)

    def skip(self, *spots: Spot) -> None:
        self.unsure += (spot.typed for spot in spots)

    def guess(self) -> None:
        """The reading is a guess, though no one word is to blame."""
        self.unsure.append("")

    def name(self, id: str) -> str:
        return self.view.components.call[id]

    def subject(self, spots: list[Spot]) -> list[str]:
        ids: list[str] = []
        for spot in spots:
            if spot.kind == Word.FRIEND:
                ids.append(spot.value)
            elif spot.kind == Word.GROUP:
                ids += (hero.id for hero in self.members(spot.value))
            elif spot.kind in (Small.HE, Small.HIM, Small.THEY):
                ids += self.last_friends(several=spot.kind == Small.THEY)
        return list(dict.fromkeys(ids))

    def named(self, spots: list[Spot]) -> list[str]:
        """Without "the rest", which no pronoun goes back to."""
        return self.subject(
            [spot for spot in spots if spot.kind == Word.FRIEND or spot.value not in ("", "rest", "all")]
        )

    def members(self, group: str) -> list[Hero]:
        battle = self.battle
        heroes = battle.best_first([*battle.in_play(self.side), *battle.those(self.side, Where.MUSTERED)])
        fit = [hero for hero in heroes if hero.normal]
        if group.startswith(BEST):
            return fit[: int(group.removeprefix(BEST))]
        if group in WINGS:
            self.guess()  # The words don't say where the wing ends.
            return on_the_wing(battle.board, self.side, heroes, group)
        match group:
            case "archers":
                return [hero for hero in fit if battle.card(hero).bow]
            case "chariots" | "infantry":
                position = self.set_up if self.setting_up else battle
                return [hero for hero in heroes if position.riding(position.heroes[hero.id]) == (group == "chariots")]
            case "1" | "2" | "3":
                return [hero for hero in heroes if battle.rank(hero) == int(group)]
            case "hurt":
                return [hero for hero in heroes if not hero.normal]
            case "wound" | "panic" | "stun":
                return [hero for hero in heroes if hero.condition is _CONDITIONS[group]]
        ordered = self.ordered(shares=True)
        if group == "rest" and self.context.takes_plan:
            ordered |= {order.hero for order in self.planned if isinstance(order, Place)}
        free = [hero for hero in heroes if hero.id not in ordered]
        if group == "all" and not (free or self.orders):  # "Everyone" then takes the place of an order to them all.
            free = [hero for hero in heroes if hero.id not in self.ordered()]
        return free

    def foes_who_are(self, condition: str, attackers: list[str]) -> list[str]:
        """The nearest to each attacker. It is a guess unless he is the only one, or the only one beside him."""
        foes = [foe for foe in self.battle.in_play(self.side.enemy) if not foe.normal]
        foes = [foe for foe in foes if condition == "hurt" or foe.condition is _CONDITIONS.get(condition)]
        found: list[str] = []
        for start in [self.heroes[id].hex for id in attackers] or [0]:
            distances = {foe.id: self.battle.board.distance(start or foe.hex, foe.hex) for foe in foes}
            if len(foes) != 1 and list(distances.values()).count(1) != 1:
                self.guess()
            found += sorted(distances, key=distances.__getitem__)[:1]
        return found

    def ordered(self, shares: bool = False) -> set[str]:
        """The heroes to whom he has given orders of their own, or with `shares` any."""
        typed = {line.unit for line in self.context.said if shares or not line.text.endswith(MARK)}
        given = (order for order in self.orders if shares or order not in self.shares)
        return typed | {order.hero for order in given if isinstance(order, Move | Attack | Place)}

    def answered(self) -> list[str]:
        """The heroes of the lines to which he replies."""
        return list(dict.fromkeys(line.unit for line in self.context.answers if line.unit))

    def last_friends(self, several: bool = False) -> list[str]:
        named = [id for id in self.mentioned if self.heroes[id].side is self.side and self.heroes[id].alive]
        if not named and (answered := self.answered()):
            return answered
        named = named or self._recalled(Word.FRIEND)[: None if several else 1]
        if several and not named:
            named = self.named(spots_in(self.view, self.side, self.context.talk))  # "My archers lag. Bring them up."
        named = named or [line.unit for line in self.context.said[-_MOST_RECALLED:] if line.unit]
        if not several and not self.mentioned and not self.context.talk:
            last = self._read(self.context.said[-1:])
            named = [order.hero for order in last if isinstance(order, Play) and order.hero] or named
        if several and not self.mentioned:
            self.unsure.append("they")
        return list(dict.fromkeys(named)) if several else named[-1:]

    def last_named(self) -> list[str]:
        """The friend, alive or dead, whose body "his body" is."""
        named = [id for id in self.mentioned if self.heroes[id].side is self.side]
        return (named or self._recalled(Word.SLAIN) or self.last_friends())[-1:]

    def last_slain(self) -> str:
        return "".join(self._recalled(Word.SLAIN)[:1])

    def last_foe(self) -> str:
        named = [id for id in self.mentioned if self.heroes[id].side is not self.side]
        named = [id for id in named if self.heroes[id].alive] or named
        aimed_at = []
        for order in self._read(self.context.said[-_MOST_RECALLED:]):
            if isinstance(order, Attack):
                aimed_at += [strike.targets[0] for strike in order.strikes if strike.targets]
            elif isinstance(order, Helpless):
                aimed_at += [id for id, _ in order.targets[:1] if id]
            elif isinstance(order, Move) and order.goal.hero and self.heroes[order.goal.hero].side is not self.side:
                aimed_at.append(order.goal.hero)
        return (named or self._recalled(Word.FOE)[:1] or aimed_at or [""])[-1]

    def last_hex(self) -> Hex:
        """For "put him in it"."""
        return int(next(iter(self._recalled(Word.HEX)), 0))

    def talked_of(self, kind: Word) -> list[str]:
        """Those named in the talk just before."""
        return values(spots_in(self.view, self.side, self.context.talk), kind)

    def _recalled(self, kind: Word) -> list[str]:
        """To choose among several who were talked of is a guess."""
        found = self.talked_of(kind)
        self.unsure += [""] if found[1:] or (found and self.context.said) else []
        return found

    def last_orders(self) -> list[Move | Attack | Place]:
        """Those of the hero who was ordered last."""
        given = self.orders or self._read(self.context.said[-_MOST_RECALLED:])
        own = [order for order in given if isinstance(order, Move | Attack | Place)]
        return [order for order in own if order.hero == own[-1].hero]

    def goal_of_the_rest(self) -> Goal | None:
        """By the last order that sends them anywhere, be it planned or given here."""
        goals = [order.goal for order in (*self.planned, *self.orders) if isinstance(order, Rest) and order.goal]
        return goals[-1] if goals else None

    def attack_of(self, id: str) -> Attack | None:
        """The attack that he is to make, if it has a target."""
        known = (*self._read(self._lines_of(id)), *self.orders)
        attacks = [order for order in known if isinstance(order, Attack) and order.hero == id]
        return next((attack for attack in reversed(attacks) if attack.strikes and attack.strikes[0].targets), None)

    def planned_attack(self, id: str) -> Attack | None:
        """The one with a target that he was to make before this sentence."""
        attacks = (order for order in self.planned if isinstance(order, Attack) and order.hero == id)
        return next((attack for attack in attacks if attack.strikes and attack.strikes[0].targets), None)

    def hex_of(self, id: str) -> Hex:
        """Where he will stand: at his place in the set-up, or at the end of a move that was typed for him."""
        if self.setting_up and not self.heroes[id].hex:
            return self.set_up.heroes[id].hex
        typed = (*self._read(tuple(line for line in self.context.said if line.unit == id)), *self.orders)
        moves = [order for order in typed if isinstance(order, Move) and order.hero == id and order.goal.aim is Aim.TO]
        return moves[-1].goal.hex if moves else self.heroes[id].hex

    @property
    def set_up(self) -> Battle:
        """The army as it would stand if nothing more were written."""
        plan = Plan(self.view, Orders(*self.orders, *self._without_overruled(self.planned)))
        if plan.deployment:
            plan.deployment.finish()
        return plan

    def is_legal(self, orders: list[Order]) -> bool:
        return not Plan(self.view, Orders(*orders)).faults

    @cached_property
    def planned(self) -> tuple[Order, ...]:
        refused = set(self.context.answers) - set(self.context.planned)  # A guess to which he says no.
        said = [line for line in self.context.said if line not in refused]
        replaced = {line.unit or line.key for line in said}
        lines = [*said, *(line for line in self.context.planned if (line.unit or line.key) not in replaced)]
        try:
            return tuple(parse(self.view, [line.text for line in lines if not line.standing], ()).written)
        except BadOrders:
            return ()

    @cached_property
    def given(self) -> list[Order]:
        """Those that he has typed himself, before this sentence."""
        return self._read(self.context.said)

    def _without_overruled(self, orders: tuple[Order, ...]) -> list[Order]:
        placed = {order.hero for order in self.orders if isinstance(order, Place)}
        return [order for order in orders if not (isinstance(order, Place) and order.hero in placed)]

    def _lines_of(self, id: str) -> tuple[Line, ...]:
        typed = tuple(line for line in self.context.said if line.unit == id)
        return typed or tuple(line for line in self.context.planned if line.unit == id)

    def _read(self, lines: tuple[Line, ...]) -> list[Order]:
        orders: list[Order] = []
        for line in lines:
            with suppress(OrderError):
                orders += read_orders(self.view, line.text)
        return orders


def _is_place_of(order: Order, hero: str) -> bool:
    return isinstance(order, Place) and order.hero == hero


def _both_moves(one: Order, other: Order) -> bool:
    return isinstance(one, Move) and isinstance(other, Move) and one.hero == other.hero


def _ousts(order: Order, stopgap: Order) -> bool:
    if isinstance(order, Attack) and isinstance(stopgap, Move | Attack):
        return order.hero == stopgap.hero and any(strike.targets for strike in order.strikes[:1])
    return _both_moves(order, stopgap)


def _is_unaimed_attack(order: Order, hero: str) -> bool:
    """As in "both shoot, Teucer at Paris". It would use up the attack that is then given its target."""
    return isinstance(order, Attack) and order.hero == hero and any(not each.targets for each in order.strikes[:1])

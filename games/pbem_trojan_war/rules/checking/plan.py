"""Orders tried out on a copy of a side's view, up to the first die."""

from contextlib import suppress
from itertools import takewhile

from pbem.engine import Fault, Table
from pbem_trojan_war.rules import sequence
from pbem_trojan_war.rules.book import attacks, gods
from pbem_trojan_war.rules.book.deployment import Deployment
from pbem_trojan_war.rules.box.terms import God, Side, Where, illegal
from pbem_trojan_war.rules.position.battle import BattleOver, Turn, View
from pbem_trojan_war.rules.position.orders import (
    Attack,
    Drive,
    Helpless,
    Horse,
    Move,
    Order,
    Orders,
    Palladium,
    Place,
    PlaceChariots,
    Play,
    Rest,
    StandingOrder,
    Swap,
    ZeusNow,
)
from pbem_trojan_war.rules.position.state import Hero, Mark, Stage, copy_of
from pbem_trojan_war.rules.scenarios.army_rules import ZeusLightning
from pbem_trojan_war.rules.scenarios.interlude import check_thief

_PLACINGS = (Place, PlaceChariots, Swap, Horse)


def _no_dice(label: str, count: int, sides: int) -> int:
    raise AssertionError(f"a plan rolled for {label}")


class Plan(Turn):
    """The position once the side's orders have been carried out as far as combat. `faults` is what is wrong."""

    def __init__(self, view: View, orders: Orders) -> None:
        side = view.side or view.state.side
        timely = [order for order in orders.written if not _why_untimely(view, order)]
        own = Orders(*timely, *orders.standing)
        super().__init__(view.components, view.scenario, copy_of(view.state), {side: own}, Table(_no_dice, _no_dice))
        self.view, self.own = view, own
        self.added: list[Order] = []
        self.deployment: Deployment | None = None
        if len(timely) < len(orders.written):
            reasons = ((order, _why_untimely(view, order)) for order in orders.written)
            self.faults += [illegal(reason).at(order.line) for order, reason in reasons if reason]
        if side is not self.side:
            return
        if self.state.stage is Stage.SET_UP:
            self._check_all(own.written)
            self.deployment = sequence.take_places(self)
            return
        if self.state.stage is Stage.COMBAT:
            sequence.resume(self)
        elif self.state.stage is Stage.TURN:
            with suppress(BattleOver):
                sequence.movement_phase(self)
        self._check_all(own.written)

    def unordered(self) -> list[Hero]:
        """The heroes who are still to be placed, or who have neither moved nor been told to attack."""
        if self.deployment:
            return self.those(self.side, Where.MUSTERED)
        if self.own.of(Rest):
            return []
        busy = {order.hero for order in self.own.of(Attack)}
        if self.state.stage is Stage.TURN:
            busy |= self.moved
        return [hero for hero in self.in_play(self.side) if hero.id not in busy]

    def add(self, order: Order) -> Fault | None:
        """Carries out one more order, or changes nothing and says what is wrong with it.

        Add them as they would be played: Heal first, a hero's move before his attack, and Mist after its hero's move.
        A later move can still spoil an attack, by stacking or blocking a shot, unless the attack is `if_able`.
        """
        known = len(self.faults)
        with self.attempt(order):
            if reason := _why_untimely(self.view, order):
                raise illegal(reason)
            if self.deployment and isinstance(order, _PLACINGS):
                self.deployment.take(order)
            sequence.carry_out(self, order)
            self._check(order, first=not isinstance(order, Attack) or order.hero not in self._attackers())
        if faults := self.faults[known:]:
            del self.faults[known:]
            return faults[0]
        self.added.append(order)
        if not isinstance(order, StandingOrder):
            self.own.written.append(order)
        return None

    def at_attack(self, attack: Attack) -> Turn:
        """The position once the counters that are ordered between attacks, and come before this one, are played."""
        earlier = takewhile(lambda order: order is not attack, self.own.written)
        plays = [order for order in earlier if isinstance(order, Play) and order.between_attacks]
        if not plays:
            return self
        turn = Turn(self.components, self.scenario, copy_of(self.state), self.orders, Table(_no_dice, _no_dice))
        turn.moved, turn.parked, turn.spoken_for = self.moved, self.parked, self.spoken_for
        for play in plays:
            with turn.attempt(play):
                gods.play(turn, play)
        return turn

    def _attackers(self) -> set[str]:
        return {order.hero for order in self.own.of(Attack)}

    def _check_all(self, orders: list[Order]) -> None:
        faulted, seen = {fault.line for fault in self.faults}, set()
        misplaced = {order.hero for order in self.own.of(Move) if order.line in faulted}
        for order in orders:
            hero = order.hero if isinstance(order, Attack) else ""
            with self.attempt(order):
                # An attack can't be judged from a hex that he never reached.
                self._check(order, first=hero not in seen and hero not in misplaced)
            seen.add(hero)

    def _check(self, order: Order, first: bool) -> None:
        """What can be known beforehand of orders that wait for combat or for a die."""
        match order:
            case Attack() if first:
                attacks.check_attack(self.at_attack(order), order)
            case Play(before_combat=False, lift=False) if order.hero:
                self._check_counter(order.god, order.hero)
            case Helpless():
                for hero, _ in order.targets:
                    self._check_counter(God.HELPLESS, hero)
            case Palladium():
                check_thief(self, order)
            case ZeusNow():
                able = self.side is Side.TROJANS and self.special(ZeusLightning)
                if not able or Mark.ZEUS_SPENT in self.state.marks:
                    raise illegal("Zeus has already done that." if able else "You can't call on Zeus in this battle.")

    def _check_counter(self, god: God, hero: str) -> None:
        if reason := gods.why_not_held(self, self.side, god, self.heroes[hero]):
            raise illegal(reason, gods.hand_text(self, self.side))
        gods.check_timely(self, god, self.heroes[hero])


def _why_untimely(view: View, order: Order) -> str:
    stage = view.state.stage
    if isinstance(order, StandingOrder):
        return ""
    if stage is Stage.OVER or view.side is not view.state.side:
        return "It is not your turn, so only standing orders can be given."
    if stage is Stage.SET_UP:
        return (
            ""
            if isinstance(order, (*_PLACINGS, Palladium))
            else 'This mail sets up your army, as in "place Ajax 0904".'
        )
    if isinstance(order, (*_PLACINGS, Palladium)):
        return "That belongs to the set-up of a battle."
    moves = isinstance(order, Move | Drive) or (isinstance(order, Rest) and order.goal is not None)
    heals = isinstance(order, Play) and order.god is God.HEAL
    return "Your Movement Phase is over." if stage is Stage.COMBAT and (moves or heals) else ""

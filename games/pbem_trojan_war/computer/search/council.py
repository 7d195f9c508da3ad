"""Lays a draft of orders out on the sand table, and writes a layout as orders again."""

from pbem_trojan_war.computer import counters, general, marches
from pbem_trojan_war.computer.assaults import order_attack
from pbem_trojan_war.computer.doctrine import masters_doctrine
from pbem_trojan_war.computer.field import Field
from pbem_trojan_war.computer.reaches import Reaches
from pbem_trojan_war.computer.search.pieces import Piece
from pbem_trojan_war.computer.search.sandtable import Layout, SandTable
from pbem_trojan_war.rules.book.attacks import choose_target
from pbem_trojan_war.rules.box.terms import God
from pbem_trojan_war.rules.checking.plan import Plan
from pbem_trojan_war.rules.position.battle import View
from pbem_trojan_war.rules.position.orders import Aim, Attack, Goal, Move, Order, Orders, Play, Rest


class Council:
    def __init__(self, view: View, so_far: Orders, draft: list[Order]) -> None:
        self._view, self._so_far = view, so_far
        self._rest = [order for order in draft if isinstance(order, Rest)]
        self._named = {order.hero for order in draft if isinstance(order, Move | Attack)}
        self._kept = [order for order in draft if _is_errand(order)]
        plan = self._plan(self._kept)
        self.field = field = Field(plan, masters_doctrine(plan))
        self.known_faults = len(plan.faults)
        reaches = Reaches(plan, plan.side, screened=False)
        free = {hero.id for hero in plan.unordered() if not hero.carrying and God.MIST not in hero.gods}
        self._kept += [
            order for order in draft if isinstance(order, Move) and order.hero not in free and order not in self._kept
        ]
        drafted = self._plan(draft)
        heroes = [hero for hero in plan.best_first(plan.in_play(plan.side)) if drafted.heroes[hero.id].in_play]
        self._pieces = [Piece(field, hero, reaches if hero.id in free else None) for hero in heroes]
        self.table = SandTable(field, self._pieces)
        targets = {
            order.hero: plan.heroes[target.id]
            for order in drafted.own.of(Attack)
            if order.strikes and (target := choose_target(drafted, drafted.heroes[order.hero], order.strikes[-1]))
        }
        self.draft = [
            piece.station(drafted.heroes[piece.hero.id].hex, targets.get(piece.hero.id)) for piece in self._pieces
        ]

    def _plan(self, orders: list[Order]) -> Plan:
        return Plan(self._view, Orders(*self._so_far.written, *orders, *self._so_far.standing))

    def write(self, layout: Layout) -> tuple[list[Order], Field]:
        """The orders, and the field as they leave it for combat. Whoever is content with the rest gets no line."""
        moves: list[Order] = []
        for piece, station, drafted in zip(self._pieces, layout, self.draft, strict=True):
            hero = piece.hero
            with_the_rest = station == drafted and hero.id not in self._named and not station.blow
            if piece.movable and not with_the_rest:
                moves.append(Move(hero.id, marches.STAY if station.hex == hero.hex else Goal(Aim.TO, station.hex)))
        plan = self._plan([*self._kept, *moves, *self._rest])
        field = Field(plan, self.field.doctrine)
        theirs = {order.hero for order in self._so_far.of(Attack)}
        for piece, station in zip(self._pieces, layout, strict=True):
            hero = plan.heroes[piece.hero.id]
            if station.blow and hero.id not in theirs:
                order_attack(field, hero, hero.hex, plan.heroes[station.blow.target])
        marches.fetch_chariots(field)
        counters.after_moving(field)
        counters.offer_standing_orders(plan, thrifty=False)
        return general.without_needless_stays([*self._kept, *moves, *plan.added, *self._rest]), field


def _is_errand(order: Order) -> bool:
    """What the sand table knows nothing of is left as the general had it."""
    if isinstance(order, Move):
        return bool(order.escort or order.carry or order.drop) or order.goal.aim is Aim.HOME
    return isinstance(order, Play) and not order.after_combat

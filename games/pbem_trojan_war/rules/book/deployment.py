"""Preparation for play: who takes part, and where each stands."""

from itertools import cycle

from msgspec.structs import replace

from pbem.kit.text import listed
from pbem_trojan_war.rules.book.gods import draw_hands
from pbem_trojan_war.rules.box.components import CHARIOTS
from pbem_trojan_war.rules.box.terms import Hex, Kind, Side, Where, hex_name, illegal
from pbem_trojan_war.rules.position.battle import Battle, Turn
from pbem_trojan_war.rules.position.events import BattleBegan, Deployed
from pbem_trojan_war.rules.position.orders import Horse, Place, PlaceChariots, Swap
from pbem_trojan_war.rules.position.state import Hero, Mark, Stage

HORSE_HOLDS = 6


def muster(turn: Turn) -> None:
    state, scenario = turn.state, turn.scenario
    for side in Side:
        army, plan = turn.armies[side], scenario.muster(side)
        army.forward = plan.forward
        for hero in turn.heroes.values():
            kind = turn.card(hero).kind
            if hero.side is not side or not hero.alive or hero.id in plan.without:
                continue
            if hero.id in plan.late:
                hero.where = Where.LATE
            elif kind is Kind.REGULAR or hero.id in plan.plus:
                hero.where = Where.MUSTERED
            elif kind is Kind.REPLACEMENT:
                hero.where = Where.RESERVE
        pool = sorted(turn.best_first(turn.those(side, Where.RESERVE)), key=lambda hero: hero.id not in army.veterans)
        for hero in pool[: plan.replacements]:
            hero.where = Where.MUSTERED
    state.first = state.side = scenario.first
    state.stage = Stage.SET_UP
    turn.record(BattleBegan(scenario.number, scenario.title, scenario.first))
    for special in turn.specials:
        special.at_muster(turn)
    draw_hands(turn)


def set_up_area(battle: Battle, side: Side, hero: Hero | None = None) -> list[Hex]:
    """Where it may set up, or that hero may, from the middle of its front to the corners of its rear."""
    board = battle.board
    area = board.rear[side] if battle.armies[side].forward else board.within[side]
    to_enemy, middle = board.distances(board.home[side.enemy]), (board.columns + 1) / 2
    free = [hex for hex in (battle.open_to(hero, area) if hero else area) if not battle.holds(hex, side.enemy)]
    return sorted(free, key=lambda hex: (to_enemy[hex], abs(hex // 100 - middle), hex))


def has_horse(battle: Battle, side: Side) -> bool:
    return side is Side.GREEKS and Mark.HORSE_INSIDE in battle.state.marks


class Deployment:
    """One side's set-up, as its orders are taken one by one."""

    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.area = set_up_area(turn, turn.side)
        self.chariots = turn.armies[turn.side].chariots
        self._troy = turn.board.behind[Side.TROJANS] if has_horse(turn, turn.side) else frozenset()
        self._on_foot: set[str] = set()
        self._crew_named = False

    def take(self, order: Place | PlaceChariots | Swap | Horse) -> None:
        match order:
            case Place():
                self._place(order)
            case PlaceChariots():
                self._check_area(order.hex, self.area)
                self._check_chariots(order.count)
                self.chariots += [order.hex] * order.count
            case Swap():
                self._swap(self.turn.heroes[order.hero], self.turn.heroes[order.instead_of])
            case Horse():
                self._name_crew(order)

    def finish(self) -> None:
        """Those without orders take the best places left, and the best heroes take the chariots left."""
        turn, side = self.turn, self.turn.side
        if self._troy and not self._crew_named:
            waiting = turn.best_first(turn.those(side, Where.MUSTERED))
            self._fill_horse(sorted(waiting, key=lambda hero: -turn.card(hero).defence))
        for hero in turn.best_first(turn.those(side, Where.MUSTERED)):
            self._put(hero, min(self._area_for(hero), key=lambda hex: len(turn.at(hex))))
        able = [hero for hero in turn.in_play(side) if hero.id not in self._on_foot and not turn.riding(hero)]
        spare = CHARIOTS - len(self.chariots)
        self.chariots += [hero.hex for hero in turn.best_first(able)[:spare]]
        rear = cycle(reversed(self.area))
        self.chariots += [next(rear) for _ in range(CHARIOTS - len(self.chariots))]
        turn.record(Deployed(side, {hero.id: hero.hex for hero in turn.in_play(side)}, tuple(self.chariots)))

    def _name_crew(self, order: Horse) -> None:
        if not self._troy:
            raise illegal("The Horse is not inside Troy.")
        crew = [self._mustered(id) for id in order.heroes if self.turn.heroes[id].hex not in self._troy]
        if len(crew) + self._inside() > HORSE_HOLDS:
            raise illegal(f"The Horse holds only {HORSE_HOLDS}.", "Name fewer.")
        self._crew_named = True
        self._fill_horse(crew)

    def _fill_horse(self, crew: list[Hero]) -> None:
        turn = self.turn
        depth = turn.board.distances(turn.board.wall[Side.TROJANS])
        empty = sorted((hex for hex in self._troy if not turn.at(hex)), key=lambda hex: (-depth[hex], hex))
        for hero, hex in zip(crew[: HORSE_HOLDS - self._inside()], empty, strict=False):
            self._put(hero, hex)
            self._on_foot.add(hero.id)

    def _inside(self) -> int:
        return sum(hero.hex in self._troy for hero in self.turn.in_play(self.turn.side))

    def _put(self, hero: Hero, hex: Hex) -> None:
        hero.where = Where.MAP
        self.turn.put(hero, hex)

    def _mustered(self, id: str) -> Hero:
        hero = self.turn.heroes[id]
        name = self.turn.name(hero)
        if hero.where is Where.MAP:
            raise illegal(f"{name} is placed already.", "Give him one place.")
        if hero.where is Where.RESERVE:
            raise illegal(
                f"{name} is in reserve.", f'To field him for another replacement, write "field {name} for NAME".'
            )
        if hero.where is not Where.MUSTERED:
            raise illegal(f"{name} {'does not set up in this battle' if hero.alive else 'is dead'}.")
        return hero

    def _place(self, order: Place) -> None:
        hero = self._mustered(order.hero)
        if order.near and self.turn.at(order.hex):
            order = replace(order, hex=self._nearest_free(order.hex, self._area_for(hero)))
        if order.hex in self._troy:
            if order.chariot or self.turn.at(order.hex) or self._inside() >= HORSE_HOLDS:
                raise illegal(
                    f"The Horse brings {HORSE_HOLDS} heroes, on foot, each to an empty hex.", "Change the line."
                )
        elif order.hex in self.turn.barred(hero):
            fix = f"Place him outside it, as at {hex_name(self._area_for(hero)[0])}."
            raise illegal(f"{self.turn.name(hero)} may not go on or behind his wall.", fix)
        else:
            self._check_area(order.hex, self._area_for(hero))
        if order.chariot:
            self._check_chariots(1)
            self.chariots.append(order.hex)
        elif order.chariot is False or order.hex in self._troy:
            self._on_foot.add(hero.id)
        self._put(hero, order.hex)

    def _area_for(self, hero: Hero) -> list[Hex]:
        return set_up_area(self.turn, hero.side, hero) if self.turn.barred(hero) else self.area

    def _nearest_free(self, hex: Hex, area: list[Hex]) -> Hex:
        return min(area, key=lambda free: (bool(self.turn.at(free)), self.turn.board.distance(hex, free)))

    def _check_area(self, hex: Hex, area: list[Hex]) -> None:
        if hex not in area:
            reason = "is held by the enemy" if self.turn.at(hex) else "is outside your set-up area"
            nearest = hex_name(self._nearest_free(hex, area))
            raise illegal(f"{hex_name(hex)} {reason}.", f"The nearest free hex is {nearest}.")

    def _check_chariots(self, more: int) -> None:
        if len(self.chariots) + more > CHARIOTS:
            raise illegal(f"You have only {CHARIOTS} chariots.", "Put someone on foot.")

    def _swap(self, comes: Hero, goes: Hero) -> None:
        turn = self.turn
        fielded = [hero for hero in turn.those(turn.side, Where.MUSTERED) if turn.card(hero).kind is Kind.REPLACEMENT]
        if comes.where is not Where.RESERVE or goes not in fielded:
            fix = f"A hero in reserve can stand in for {listed(map(turn.name, fielded), 'or') or 'nobody here'}."
            raise illegal(f"{turn.name(comes)} can't take the place of {turn.name(goes)}.", fix)
        veterans = turn.armies[turn.side].veterans
        if goes.id in veterans and comes.id not in veterans:
            raise illegal(f"{turn.name(goes)} lived through the last battle, and stays.")
        comes.where, goes.where = Where.MUSTERED, Where.RESERVE

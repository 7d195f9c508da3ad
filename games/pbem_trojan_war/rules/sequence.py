"""The sequence of play. One mail runs from a side's Heal to the end of the other side's Rally Phase."""

from pbem.engine import Choice, Question
from pbem.kit.text import listed
from pbem_trojan_war.rules.book import attacks, gods, movement
from pbem_trojan_war.rules.book.deployment import Deployment
from pbem_trojan_war.rules.book.odds import targets_from, why_not_attacker
from pbem_trojan_war.rules.book.offers import offer_counters
from pbem_trojan_war.rules.book.points import burn_ships, judge_aggressiveness
from pbem_trojan_war.rules.book.rally import rally_phase
from pbem_trojan_war.rules.book.replacements import admit_latecomers, check_entry, joint_replacement_phase
from pbem_trojan_war.rules.book.results import evacuate_if_home, lose_god
from pbem_trojan_war.rules.box.errata import Mend
from pbem_trojan_war.rules.box.terms import God, Side
from pbem_trojan_war.rules.position.battle import BattleOver, Turn
from pbem_trojan_war.rules.position.events import ChariotsTaken, TurnBegan
from pbem_trojan_war.rules.position.orders import (
    Aim,
    Attack,
    Drive,
    Enter,
    Horse,
    Move,
    NoAttacks,
    Order,
    Pause,
    Place,
    PlaceChariots,
    Play,
    Rest,
    Strike,
    Swap,
    Topic,
    When,
)
from pbem_trojan_war.rules.position.state import Hero, Stage

_GO_ON, _STOP, _REWRITE = "go", "stop", "rewrite"
_AFTER_PAUSE = (
    Choice(_GO_ON, "Go on with my orders"),
    Choice(_STOP, "Make no more attacks"),
    Choice(_REWRITE, "Send me the position, and I will write new attacks"),
)


def set_up(turn: Turn) -> None:
    take_places(turn).finish()
    if turn.side is turn.state.first:
        turn.state.side = turn.side.enemy
    else:
        turn.state.stage = Stage.TURN
        _open_turn(turn, turn.state.first)


def take_places(turn: Turn) -> Deployment:
    deployment, orders = Deployment(turn), turn.orders[turn.side]
    rest = [order for order in orders.written if isinstance(order, Place | PlaceChariots | Horse)]
    for order in (*orders.of(Swap), *rest):
        with turn.attempt(order):
            deployment.take(order)
    return deployment


def player_turn(turn: Turn) -> None:
    if turn.state.stage is Stage.TURN:
        movement_phase(turn)
        for hero in turn.in_play(turn.side):
            evacuate_if_home(turn, hero)
        judge_aggressiveness(turn)
        gods.fire_triggers(turn, turn.side.enemy)
        offer_counters(turn, turn.side.enemy)
    else:
        resume(turn)
        gods.fire_triggers(turn, turn.side.enemy)
    if not _make_attacks(turn):
        turn.state.stage = Stage.COMBAT
        return
    turn.state.stage = Stage.TURN
    _end_combat_phase(turn)
    joint_replacement_phase(turn)
    if turn.side is not turn.state.first:
        _end_game_turn(turn)
    _open_turn(turn, turn.side.enemy)


def _open_turn(turn: Turn, side: Side) -> None:
    state = turn.state
    state.side = side
    if side is state.first:
        state.game_turn += 1
        for army in turn.armies.values():
            army.played = False
    turn.record(TurnBegan(state.game_turn, side))
    if side is state.first:
        for special in turn.specials:
            special.at_game_turn_start(turn)
    if state.game_turn > 1 or side is not state.first:
        rally_phase(turn)
    burn_ships(turn)


def movement_phase(turn: Turn) -> None:
    """No die falls in it, so checking orders runs this same code."""
    orders = turn.orders[turn.side]
    plays = [order for order in orders.of(Play) if order.before_combat]
    heals = [order for order in plays if order.god is God.HEAL]
    # Mist lifts when its hero moves, so it waits until all have.
    mists = [order for order in plays if order.god is God.MIST and not order.lift]
    for heal in heals:
        carry_out(turn, heal)
    burn_ships(turn)
    for entry in orders.of(Enter):
        with turn.attempt(entry):
            check_entry(turn, entry)
    admit_latecomers(turn)

    moves = orders.of(Move)
    movers = {id for order in moves for id in (order.hero, order.escort)}
    turn.spoken_for = {order.goal.hex for order in moves if order.goal.aim is Aim.TO}
    for stay in (order for order in moves if order.goal.aim is Aim.STAY):
        attacks.take_aim(turn, turn.heroes[stay.hero])
    for order in orders.written:
        if order not in (*heals, *mists) and not (isinstance(order, Attack) and order.hero in movers):
            carry_out(turn, order)
    for rest in orders.of(Rest)[-1:]:
        for hero in _the_rest(turn, rest):
            carry_out(turn, Move(hero.id, rest.goal, line=rest.line) if rest.goal else Attack(hero.id, line=rest.line))
    for mist in mists:
        carry_out(turn, mist)


def resume(turn: Turn) -> None:
    """After a pause nobody moves, but counters may be played."""
    turn.moved.update(turn.heroes)
    for order in turn.orders[turn.side].of(Play):
        if order.god is not God.HEAL:
            carry_out(turn, order)


def carry_out(turn: Turn, order: Order) -> None:
    """The part of an order that falls before combat."""
    with turn.attempt(order):
        match order:
            case Move():
                if order.goal.aim is Aim.TO:
                    turn.spoken_for.discard(order.goal.hex)
                movement.move(turn, order)
                attacks.take_aim(turn, turn.heroes[order.hero])
            case Drive():
                movement.drive(turn, order)
            case Attack():
                attacks.approach(turn, order)
            case Play(before_combat=True):
                gods.play(turn, order)


def _the_rest(turn: Turn, rest: Rest) -> list[Hero]:
    """Those with no order of their own, the foremost first. Only the fit are sent toward the enemy."""
    orders, board = turn.orders[turn.side], turn.board
    ordered = {order.hero for order in orders.written if isinstance(order, Move | Attack)} | turn.moved
    anyone = rest.goal is not None and rest.goal.aim in (Aim.STAY, Aim.BACK, Aim.HOME)
    heroes = [hero for hero in turn.in_play(turn.side) if hero.id not in ordered and (anyone or _fit(hero))]
    ahead = board.distances(board.home[turn.side if anyone else turn.side.enemy])
    return sorted(turn.best_first(heroes), key=lambda hero: ahead[hero.hex])


def _fit(hero: Hero) -> bool:
    return hero.normal and not hero.carrying


def _make_attacks(turn: Turn) -> bool:
    """False if the player breaks off to write new orders."""
    made_before = _attacks_made(turn)
    for order in turn.orders[turn.side].written:
        if isinstance(order, Attack):
            attacks.attack(turn, order)
        elif isinstance(order, Play) and order.between_attacks:
            with turn.attempt(order):
                gods.play(turn, order)
        elif isinstance(order, Pause):
            question = Question(
                turn.side.value, Topic.PAUSE, "", "You asked to pause here.", _AFTER_PAUSE, _GO_ON, pause=True
            )
            if (answer := turn.table.ask(question)) != _GO_ON:
                return answer == _STOP
    for order in unwritten_attacks(turn):
        attacks.attack(turn, order)
    return _attacks_made(turn) == made_before or not _wants_more_attacks(turn)


def _attacks_made(turn: Turn) -> int:
    return sum(hero.attacks for hero in turn.heroes.values())


def _has_new_target(turn: Turn, hero: Hero) -> bool:
    return any((hero.id, target.id) not in turn.declined for target in targets_from(turn, hero, hero.hex))


def _wants_more_attacks(turn: Turn) -> bool:
    """His orders are spent, but the dice may have opened chances that he could not foresee."""
    asked = [hero for hero in turn.in_play(turn.side) if turn.wants_asking(turn.side, Topic.ATTACK, hero)]
    able = [hero for hero in asked if not why_not_attacker(turn, hero) and _has_new_target(turn, hero)]
    if not able or Mend.EVERY_CHOICE not in turn.errata:
        return False
    text = f"Your attacks are made, but {listed(map(turn.name, able))} could make more."
    return turn.ask(turn.side, Topic.ATTACK, able[0], text, _AFTER_PAUSE[1:], _STOP) == _REWRITE


def unwritten_attacks(turn: Turn) -> list[Attack]:
    """For heroes without an attack order, under "rest attack" or a standing order to engage."""
    orders = turn.orders[turn.side]
    if orders.of(NoAttacks):
        return []
    ordered = {order.hero for order in orders.of(Attack)}
    all_out = any(rest.goal is None for rest in orders.of(Rest)[-1:])
    found = []
    for hero in turn.best_first([hero for hero in turn.in_play(turn.side) if hero.id not in ordered]):
        policy = turn.policy(hero.side, Topic.ENGAGE, hero)
        if all_out or (policy and policy.holds(True)):
            found.append(Attack(hero.id, (Strike(odds=policy.level if policy and policy.when is When.IF else None),)))
    return found


def _end_combat_phase(turn: Turn) -> None:
    for hero in turn.in_play(turn.side):
        if not hero.attacks and any(special.compels_attack(turn, hero) for special in turn.specials):
            attacks.attack(turn, Attack(hero.id, (Strike(times=1),)))
    for order in turn.orders[turn.side].of(Play):
        if order.after_combat:
            with turn.attempt(order):
                gods.play(turn, order)
    gods.render_helpless(turn)
    _capture_chariots(turn)
    for special in turn.specials:
        special.after_combat(turn)
    for hero in turn.heroes.values():
        hero.attacks, hero.closed_by = 0, ""
    for hero in turn.in_play(turn.side.enemy):
        lose_god(turn, hero, God.STOP)


def _capture_chariots(turn: Turn) -> None:
    for side in Side:
        own, enemy = turn.armies[side], turn.armies[side.enemy]
        for hex in sorted({hex for hex in enemy.chariots if turn.holds(hex, side)}):
            count = enemy.chariots.count(hex)
            own.chariots += [hex] * count
            enemy.chariots = [other for other in enemy.chariots if other != hex]
            turn.record(ChariotsTaken(turn.at(hex)[0].id, hex, count))


def _end_game_turn(turn: Turn) -> None:
    for special in turn.specials:
        special.at_game_turn_end(turn)
    if turn.state.game_turn >= turn.scenario.length:
        raise BattleOver

"""What a draft would do, told to its owner: faults, routes, odds and warnings."""

from collections.abc import Iterator

from pbem.engine import Preview
from pbem.kit.text import listed
from pbem_trojan_war.rules.book.attacks import choose_target, why_no_attack, why_passed_over
from pbem_trojan_war.rules.book.forecast import defenders, forecasts, in_words
from pbem_trojan_war.rules.book.gods import may_intervene, passes
from pbem_trojan_war.rules.book.odds import stack, targets_from, unmisted, why_not_attacker, why_not_target
from pbem_trojan_war.rules.book.points import BOLD_ENOUGH, TIMIDITY_POINTS, outside, too_timid
from pbem_trojan_war.rules.book.retreat import retreat_paths
from pbem_trojan_war.rules.book.walls import climbs
from pbem_trojan_war.rules.box.terms import God, hex_name
from pbem_trojan_war.rules.checking.folding import Note, folded, named_briefly
from pbem_trojan_war.rules.checking.plan import Plan
from pbem_trojan_war.rules.position.battle import Battle, View, exerts_zone
from pbem_trojan_war.rules.position.events import Drove, Explained, Moved, Skipped
from pbem_trojan_war.rules.position.orders import (
    Aim,
    Attack,
    Helpless,
    Move,
    NoAttacks,
    Orders,
    Pause,
    Play,
    Pursuit,
    Strike,
    Topic,
    When,
)
from pbem_trojan_war.rules.position.state import Hero, Stage
from pbem_trojan_war.rules.sequence import unwritten_attacks

_MOST_MARCHES = 5


def preview(view: View, orders: Orders) -> Preview:
    plan = Plan(view, orders)
    faults = tuple(dict.fromkeys(plan.faults))
    if view.side is not plan.side or plan.state.stage is Stage.OVER:
        return Preview(faults, warnings=tuple(_far_retreats(plan)))
    if plan.deployment:
        left = len(plan.unordered())
        stock = (f"Heroes who take their stock places: {left}.",) if left else ()
        return Preview(faults, stock, tuple(_stacks(plan)), overruled=orders.overruled)
    aims = first_attacks(plan)
    idle = _idle(plan)
    mostly_idle = 2 * len(plan.unordered()) > len(plan.in_play(plan.side))
    notes = (*_routes(plan, orders), *_odds(plan, aims), *([idle] if idle and not mostly_idle else []))
    warnings = (
        *_stacks(plan),
        *_left_on_foot(plan),
        *_moves_to_shoot(plan, view),
        *folded(_in_vain(plan)),
        *_all_surprises(plan, aims),
        *folded(_bars_to_advance(plan, aims)),
        *_later_covers(plan),
        *_far_retreats(plan),
        *_rivals(plan, aims),
        *_oversights(plan, view, aims),
    )
    unmoved = tuple(_unmoved(plan, view, orders))
    return Preview(
        faults, notes, tuple(dict.fromkeys(warnings)), idle if mostly_idle else "", orders.overruled, unmoved
    )


def _unmoved(plan: Plan, view: View, orders: Orders) -> Iterator[str]:
    """Heroes who are sent away by name, and would not take a step."""
    for move in plan.own.of(Move):
        is_sent_away = move.goal.aim in (Aim.BACK, Aim.FORWARD) and move.line not in orders.shares
        if is_sent_away and plan.heroes[move.hero].hex == view.state.heroes[move.hero].hex != 0:
            yield move.hero


def _moves_to_shoot(plan: Plan, view: View) -> Iterator[str]:
    """One who names only a target may think that his archer will stay where he is."""
    movers = {move.hero for move in plan.own.written if isinstance(move, Move)}
    for order in (order for order in plan.own.of(Attack) if order.hero not in movers and not order.if_able):
        hero = plan.heroes[order.hero]
        if order.strikes and order.strikes[0].bow and hero.hex != view.state.heroes[hero.id].hex:
            yield f"{plan.name(hero)} moves to {hex_name(hero.hex)} to get his shot."


def first_attacks(plan: Plan) -> list[tuple[Hero, Hero, Strike]]:
    """Whom each attack order would strike first, were no other blow struck before it."""
    return [(hero, target, strike) for _, hero, target, strike in _first_blows(plan)]


def _first_blows(plan: Plan) -> Iterator[tuple[Battle, Hero, Hero, Strike]]:
    """Each with the position in which it is struck."""
    for order in (*plan.own.of(Attack), *unwritten_attacks(plan)):
        battle = plan.at_attack(order)
        hero = battle.heroes[order.hero]
        if order.strikes and (target := choose_target(battle, hero, order.strikes[0])):
            yield battle, hero, target, order.strikes[0]


def _routes(plan: Plan, orders: Orders) -> Iterator[str]:
    """Of many who march under one order, only where they end."""
    events = plan.table.seen_by(None)
    named = {
        order.hero for order in orders.written if isinstance(order, Move | Attack) and order.line not in orders.shares
    }
    marches = [event for event in events if isinstance(event, Moved) and event.hero not in named]
    ends = {event.hero: event.path[-1] for event in marches} if len(marches) > _MOST_MARCHES else {}
    for event in events:
        if isinstance(event, Moved) and event.hero not in ends:
            load = event.passenger or event.body
            company = f" with {plan.name(plan.heroes[load])}" if load else ""
            verb = "rides" if event.chariots else "walks"
            yield f"{plan.name(plan.heroes[event.hero])} {verb}{company}: {' '.join(map(hex_name, event.path))}"
        elif isinstance(event, Drove):
            yield f"A chariot goes: {' '.join(map(hex_name, event.path))}"
    if ends:
        places = ", ".join(f"{plan.name(plan.heroes[id])} {hex_name(hex)}" for id, hex in ends.items())
        yield f"{len(ends)} heroes move together, and end here: {places}."


def _odds(plan: Plan, aims: list[tuple[Hero, Hero, Strike]]) -> Iterator[str]:
    for battle, hero, target, strike in _first_blows(plan):
        yield f"{plan.name(hero)} on {in_words(battle, target, forecasts(battle, hero, target, apollo=strike.apollo))}"
    for play in plan.own.of(Play):
        if aims and play.between_attacks and not passes(plan, plan.heroes[play.hero], play.test):
            yield f'These odds don\'t count "{play.line}", since its condition is not yet met.'
    again = {target.id: target for hero, target, strike in aims if may_attack_again(plan, hero, strike)}
    if sheltered := [plan.name(target) for target in again.values() if has_refuge(plan, target)]:
        who = listed(sheltered, "or")
        yield f"If {who} is hurt and retreats onto a friend, the friend may meet the next attack in his place."
    if aims and may_intervene(plan, plan.side.enemy):
        yield f"The {plan.side.enemy.label} may yet play a god counter, which these odds don't count."


def may_attack_again(plan: Plan, hero: Hero, strike: Strike) -> bool:
    return plan.rank(hero) - hero.attacks > 1 and strike.times != 1 and not strike.apollo


def has_refuge(plan: Plan, target: Hero) -> bool:
    return any(friend.normal for path in retreat_paths(plan, target) for friend in plan.at(path[-1]))


def _left_on_foot(plan: Plan) -> Iterator[str]:
    """Why a move that would do by chariot may have been refused."""
    faulty = {fault.line for fault in plan.faults}
    chariots = plan.view.state.armies[plan.side].chariots
    for order in plan.own.of(Move):
        hero = plan.heroes[order.hero]
        is_gone = hero.hex in chariots and plan.parked[hero.hex] <= 0
        if order.line in faulty and is_gone and not order.on_foot and hero.id not in plan.moved:
            taken = f"an earlier order takes the one at {hex_name(hero.hex)}"
            yield f"{plan.name(hero)} has no chariot: {taken}. To give it to him, put his order first."


def _in_vain(plan: Plan) -> Iterator[Note]:
    """Orders that are legal, but will come to nothing."""
    faulty = {fault.line for fault in plan.faults}
    for event in plan.table.seen_by(plan.side.value):
        if isinstance(event, Explained):
            yield Note(event.text, plan.name(plan.heroes[event.hero]), event.together)
        elif isinstance(event, Skipped) and event.line not in faulty:
            yield Note(f'"{event.line}" will be skipped. {event.reason}')
    first_orders = {order.hero: order for order in reversed(plan.own.of(Attack))}
    unaimed = []
    for order in reversed(first_orders.values()):
        battle = plan.at_attack(order)
        hero = battle.heroes[order.hero]
        if faulty or not order.strikes or any(choose_target(battle, hero, strike) for strike in order.strikes):
            continue
        if order.if_able and not order.strikes[0].targets:
            unaimed.append(plan.name(hero))
        else:
            name, reason = plan.name(hero), why_no_attack(battle, hero, order.strikes[0])
            together = f"As things stand, {{names}} make no attack. {reason}"
            yield Note(f"As things stand, {name} makes no attack. {reason}", name, together)
    if unaimed:
        yield Note(f"As things stand, there is nobody to attack for {listed(unaimed)}.")


def _all_surprises(plan: Plan, aims: list[tuple[Hero, Hero, Strike]]) -> Iterator[str]:
    """A hero's later line is judged from where he stands, though an earlier attack may take him on."""
    may_have_advanced: set[str] = set()
    for hero, target, strike in aims:
        for warning in _surprises(plan, hero, target, strike):
            yield f"{warning} That is unless he has advanced by then." if hero.id in may_have_advanced else warning
        if not strike.bow and strike.pursuit is not Pursuit.STAY:
            may_have_advanced.add(hero.id)


def _surprises(plan: Plan, hero: Hero, target: Hero, strike: Strike) -> Iterator[str]:
    """How an attack may go otherwise than it was written."""
    name = plan.name(hero)
    if reason := why_passed_over(plan, hero, strike, target):
        yield f"{name} will turn on {plan.name(target)}. {reason}"
    defender = defenders(plan, hero, target, strike.apollo)[0]
    if defender is not target:
        yield _cover(plan, defender, target)
    elif (friend := cover_once_hurt(plan, hero, target)) and may_attack_again(plan, hero, strike):
        yield f"If {name} hurts {plan.name(target)}, {plan.name(friend)} may meet his next attack: they share a hex."


def _bars_to_advance(plan: Plan, aims: list[tuple[Hero, Hero, Strike]]) -> Iterator[Note]:
    for hero, target, strike in aims:
        if strike.pursuit not in (Pursuit.PRESS, Pursuit.TAKE):
            continue
        name, defender = plan.name(hero), defenders(plan, hero, target, strike.apollo)[0]
        if reason := _bar_to_advance(plan, hero, defender):
            is_at_the_wall = defender.hex in plan.wall(defender.side) and not strike.bow
            together = "{names} will not advance: the wall is held." if is_at_the_wall else ""
            yield Note(f"{name} will not advance: {reason}.", name, together)


def cover_once_hurt(battle: Battle, hero: Hero, target: Hero) -> Hero | None:
    """Of two Normal heroes in a hex, the one who may defend once the other has been hit."""
    pair = unmisted(battle, target.hex)
    if len(pair) != 2 or any(not each.normal or why_not_target(battle, hero, each) for each in pair):
        return None
    return next(each for each in pair if each is not target)


def _later_covers(plan: Plan) -> Iterator[str]:
    """For every foe whom an order names, though he may not be the first to be attacked."""
    for order in plan.own.of(Attack):
        for strike in order.strikes:
            for target in (plan.heroes[id] for id in strike.targets):
                defender = defenders(plan, plan.heroes[order.hero], target, strike.apollo)[0]
                if target.in_play and defender is not target:
                    yield _cover(plan, defender, target)


def _cover(plan: Plan, defender: Hero, target: Hero) -> str:
    return f"{plan.name(defender)} shares a hex with {plan.name(target)}, and may defend in his place."


def _bar_to_advance(plan: Plan, hero: Hero, defender: Hero) -> str:
    """One that will be there even if the defender gives way."""
    if defender.hex not in plan.board.neighbours[hero.hex]:
        return "nobody advances after a bow shot"
    if others := [other for other in plan.at(defender.hex) if other is not defender]:
        return f"{plan.name(others[0])} holds {hex_name(defender.hex)} too"
    wall = plan.wall(defender.side)
    guards = [other for other in plan.around(defender.hex, defender.side) if other.hex in wall and exerts_zone(other)]
    return f"{plan.name(guards[0])} guards the wall" if guards and climbs(wall, hero.hex, defender.hex) else ""


def _far_retreats(plan: Plan) -> Iterator[str]:
    """Standing orders whose first hex is next to none of the heroes whom they are for."""
    side = plan.view.side or plan.side
    for (topic, who), policy in plan.own.policies.items():
        if topic is not Topic.RETREAT_VIA or not policy.refuge:
            continue
        heroes = [hero for hero in plan.in_play(side) if who in ("", hero.id, plan.rank(hero))]
        if heroes and not any(policy.refuge.hex in plan.board.neighbours[hero.hex] for hero in heroes):
            whom = "any of those heroes" if heroes[1:] else f"{plan.name(heroes[0])} at {hex_name(heroes[0].hex)}"
            yield (
                f'"{policy.line}" does nothing for now: that hex is not next to {whom}. '
                f'To aim for a far hex, write "retreat toward {hex_name(policy.refuge.hex)}".'
            )


def _stacks(plan: Plan) -> Iterator[str]:
    for hex in sorted(plan.occupants):
        heroes = stack(plan, hex)
        stirred = any(hero.hex != plan.view.state.heroes[hero.id].hex for hero in heroes)
        if stirred and sum(hero.normal for hero in heroes) > 1:
            yield f"{listed(map(plan.name, heroes))} share {hex_name(hex)}, and stacked heroes can't attack."


def _rivals(plan: Plan, aims: list[tuple[Hero, Hero, Strike]]) -> Iterator[str]:
    first: dict[str, Hero] = {}
    shut_out: dict[str, list[str]] = {}
    for hero, aimed_at, strike in aims:
        target = defenders(plan, hero, aimed_at, strike.apollo)[0]
        rival = first.setdefault(target.id, hero)
        if rival is hero or not strike.targets:
            continue
        if others := [plan.name(plan.heroes[id]) for id in strike.targets if id not in (target.id, aimed_at.id)]:
            yield f"{_if_hit(plan, rival, target)}, so {plan.name(hero)} would turn on {others[0]}."
        else:
            shut_out.setdefault(target.id, []).append(plan.name(hero))
    for id, heroes in shut_out.items():
        yield f"{_if_hit(plan, first[id], plan.heroes[id])}, so {listed(heroes)} would lose that attack."


def _if_hit(plan: Plan, hero: Hero, target: Hero) -> str:
    return f"If {plan.name(hero)} hits {plan.name(target)}, nobody else may attack him in this turn"


def _oversights(plan: Plan, view: View, aims: list[tuple[Hero, Hero, Strike]]) -> Iterator[str]:
    side = plan.side
    army = plan.armies[side]
    later = side is plan.state.first and any(order.targets for order in plan.own.of(Helpless))
    if (army.played or later) and not view.state.armies[side].played and God.DEFLECT in army.hand:
        yield f"That is your one counter for this Game-Turn, so {God.DEFLECT} can't be played until the next."
    if plan.state.stage is Stage.TURN and too_timid(plan, side) and not plan.state.campaign:
        count = f"{outside(plan, side)} of the {BOLD_ENOUGH} heroes needed outside your wall"
        yield f"You have {count}, so the {side.enemy.label} gain {TIMIDITY_POINTS} points."
    ordered = {hero.id for hero, _, _ in aims} | {order.hero for order in plan.own.of(Attack)}
    able = [hero for hero in plan.in_play(side) if hero.id not in ordered and not why_not_attacker(plan, hero)]
    idle = [hero for hero in able if targets_from(plan, hero, hero.hex)]
    if idle and not plan.own.of(Pause) and not plan.own.of(NoAttacks):
        yield from _not_engaged(plan, idle)


def _not_engaged(plan: Plan, idle: list[Hero]) -> Iterator[str]:
    """They are told apart by the standing order that each is under, if any."""
    by_reason: dict[str, list[str]] = {}
    for hero in idle:
        policy = plan.policy(hero.side, Topic.ENGAGE, hero)
        if not policy:
            reason = 'With the standing order "engage if odds +1", such heroes take fair chances.'
        elif policy.when is When.NEVER:
            reason = f'Your standing order is "{policy.line}".'
        else:
            reason = f'No enemy in reach fits your standing order "{policy.line}".'
        by_reason.setdefault(reason, []).append(plan.name(hero))
    for reason, names in by_reason.items():
        yield f"No attack is ordered for {named_briefly(names)}. {reason}"


def _idle(plan: Plan) -> str:
    heroes, unordered = plan.in_play(plan.side), plan.unordered()
    if plan.state.stage is not Stage.TURN or not unordered:
        return ""
    count = f"{len(unordered)} of your {len(heroes)} heroes {'have' if unordered[1:] else 'has'} no orders."
    hurt = [f"{plan.name(hero)} ({hero.condition.label})" for hero in unordered if not hero.normal]
    return f"{count} That includes {listed(hurt)}." if hurt else count

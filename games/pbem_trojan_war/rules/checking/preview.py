"""What a draft would do, told to its owner: faults, routes, odds and warnings."""

from collections.abc import Iterator

from pbem.engine import Preview
from pbem.kit.text import listed
from pbem_trojan_war.rules.book.attacks import choose_target, why_no_attack, why_passed_over
from pbem_trojan_war.rules.book.forecast import defenders, forecasts, in_words
from pbem_trojan_war.rules.book.gods import may_intervene
from pbem_trojan_war.rules.book.odds import stack, targets_from, why_not_attacker
from pbem_trojan_war.rules.book.points import BOLD_ENOUGH, TIMIDITY_POINTS, outside, too_timid
from pbem_trojan_war.rules.book.walls import climbs
from pbem_trojan_war.rules.box.terms import God, hex_name
from pbem_trojan_war.rules.checking.plan import Plan
from pbem_trojan_war.rules.position.battle import View, exerts_zone
from pbem_trojan_war.rules.position.events import Drove, Explained, Moved, Skipped
from pbem_trojan_war.rules.position.orders import Attack, Helpless, Orders, Pause, Pursuit, Rest, Strike
from pbem_trojan_war.rules.position.state import Hero, Stage
from pbem_trojan_war.rules.sequence import unwritten_attacks


def preview(view: View, orders: Orders) -> Preview:
    plan = Plan(view, orders)
    faults = tuple(dict.fromkeys(plan.faults))
    if view.side is not plan.side or plan.state.stage is Stage.OVER:
        return Preview(faults)
    if plan.deployment:
        left = len(plan.unordered())
        stock = (f"Heroes who take their stock places: {left}.",) if left else ()
        return Preview(faults, stock, tuple(_stacks(plan)))
    aims = first_attacks(plan)
    notes = (*_routes(plan), *_odds(plan, aims))
    warnings = (
        *_stacks(plan),
        *_in_vain(plan),
        *(warning for aim in aims for warning in _surprises(plan, *aim)),
        *_rivals(plan, aims),
        *_oversights(plan, view, aims),
    )
    return Preview(faults, notes, tuple(dict.fromkeys(warnings)), _idle(plan))


def first_attacks(plan: Plan) -> list[tuple[Hero, Hero, Strike]]:
    """Whom each attack order would strike first, were no other blow struck before it."""
    return [
        (plan.heroes[order.hero], target, order.strikes[0])
        for order in (*plan.own.of(Attack), *unwritten_attacks(plan))
        if order.strikes and (target := choose_target(plan, plan.heroes[order.hero], order.strikes[0]))
    ]


def _routes(plan: Plan) -> Iterator[str]:
    for event in plan.table.seen_by(None):
        if isinstance(event, Moved):
            load = event.passenger or event.body
            company = f" with {plan.name(plan.heroes[load])}" if load else ""
            verb = "rides" if event.chariots else "walks"
            yield f"{plan.name(plan.heroes[event.hero])} {verb}{company}: {' '.join(map(hex_name, event.path))}"
        elif isinstance(event, Drove):
            yield f"A chariot goes: {' '.join(map(hex_name, event.path))}"


def _odds(plan: Plan, aims: list[tuple[Hero, Hero, Strike]]) -> Iterator[str]:
    for hero, target, strike in aims:
        yield f"{plan.name(hero)} on {in_words(plan, target, forecasts(plan, hero, target, apollo=strike.apollo))}"
    if aims and may_intervene(plan, plan.side.enemy):
        yield f"The {plan.side.enemy.label} may yet play a god counter, which these odds don't count."


def _in_vain(plan: Plan) -> Iterator[str]:
    """Orders that are legal, but will come to nothing."""
    faulty = {fault.line for fault in plan.faults}
    for event in plan.table.seen_by(plan.side.value):
        if isinstance(event, Explained):
            yield event.text
        elif isinstance(event, Skipped) and event.line not in faulty:
            yield f'"{event.line}" will be skipped. {event.reason}'
    first_orders = {order.hero: order for order in reversed(plan.own.of(Attack))}
    for order in reversed(first_orders.values()):
        hero = plan.heroes[order.hero]
        has_target = any(choose_target(plan, hero, strike) for strike in order.strikes)
        if order.strikes and not has_target and not faulty:
            yield f"As things stand, {plan.name(hero)} makes no attack. {why_no_attack(plan, hero, order.strikes[0])}"


def _surprises(plan: Plan, hero: Hero, target: Hero, strike: Strike) -> Iterator[str]:
    """How an attack may go otherwise than it was written."""
    name = plan.name(hero)
    if reason := why_passed_over(plan, hero, strike, target):
        yield f"{name} will turn on {plan.name(target)}. {reason}"
    defender = defenders(plan, hero, target, strike.apollo)[0]
    if defender is not target:
        yield f"{plan.name(defender)} shares a hex with {plan.name(target)}, and may defend in his place."
    if strike.pursuit in (Pursuit.PRESS, Pursuit.TAKE) and (reason := _bar_to_advance(plan, hero, defender)):
        yield f"{name} will not advance: {reason}."


def _bar_to_advance(plan: Plan, hero: Hero, defender: Hero) -> str:
    """One that will be there even if the defender gives way."""
    if defender.hex not in plan.board.neighbours[hero.hex]:
        return "nobody advances after a bow shot"
    if others := [other for other in plan.at(defender.hex) if other is not defender]:
        return f"{plan.name(others[0])} holds {hex_name(defender.hex)} too"
    wall = plan.wall(defender.side)
    guards = [other for other in plan.around(defender.hex, defender.side) if other.hex in wall and exerts_zone(other)]
    return f"{plan.name(guards[0])} guards the wall" if guards and climbs(wall, hero.hex, defender.hex) else ""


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
            closes = f"A hit by {plan.name(rival)} closes {plan.name(target)} to {plan.name(hero)}"
            yield f"{closes}, who then turns on {others[0]}."
        else:
            shut_out.setdefault(target.id, []).append(plan.name(hero))
    for id, heroes in shut_out.items():
        yield f"A hit by {plan.name(first[id])} closes {plan.name(plan.heroes[id])} to {listed(heroes)}."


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
    if (idle := [hero for hero in able if targets_from(plan, hero, hero.hex)]) and not plan.own.of(Pause):
        yield f'No attack is ordered for {listed(map(plan.name, idle))}. The standing order "engage" would see to that.'


def _idle(plan: Plan) -> str:
    heroes, unordered = plan.in_play(plan.side), plan.unordered()
    if plan.state.stage is not Stage.TURN or plan.own.of(Rest) or 2 * len(unordered) <= len(heroes):
        return ""
    return f"{len(unordered)} of your {len(heroes)} heroes have no orders."

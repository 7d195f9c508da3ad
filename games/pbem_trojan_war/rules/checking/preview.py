"""What a draft would do, told to its owner: faults, routes, odds and warnings."""

from collections.abc import Iterator

from pbem.engine import Preview
from pbem.kit.text import listed
from pbem_trojan_war.rules.book.attacks import choose_target
from pbem_trojan_war.rules.book.odds import odds, targets_from, unmisted, why_not_attacker
from pbem_trojan_war.rules.book.points import BOLD_ENOUGH, TIMIDITY_POINTS, outside, too_timid
from pbem_trojan_war.rules.box.terms import God, Result, hex_name
from pbem_trojan_war.rules.checking.plan import Plan
from pbem_trojan_war.rules.position.battle import View
from pbem_trojan_war.rules.position.events import Drove, Moved
from pbem_trojan_war.rules.position.orders import Attack, Helpless, Orders, Pause, Rest, Strike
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
    aims = [
        (plan.heroes[order.hero], target, order.strikes[0])
        for order in (*plan.own.of(Attack), *unwritten_attacks(plan))
        if order.strikes and (target := choose_target(plan, plan.heroes[order.hero], order.strikes[0]))
    ]
    notes = (*_routes(plan), *(_odds(plan, *aim) for aim in aims))
    warnings = (*_stacks(plan), *_rivals(plan, aims), *_oversights(plan, view, aims))
    return Preview(faults, notes, warnings, _idle(plan))


def _routes(plan: Plan) -> Iterator[str]:
    for event in plan.table.seen_by(None):
        if isinstance(event, Moved):
            load = event.passenger or event.body
            company = f" with {plan.name(plan.heroes[load])}" if load else ""
            verb = "rides" if event.chariots else "walks"
            yield f"{plan.name(plan.heroes[event.hero])} {verb}{company}: {' '.join(map(hex_name, event.path))}"
        elif isinstance(event, Drove):
            yield f"A chariot goes: {' '.join(map(hex_name, event.path))}"


def _odds(plan: Plan, hero: Hero, target: Hero, strike: Strike) -> str:
    blow = odds(plan, hero, target, apollo=strike.apollo)
    hits, kills = sum(result >= Result.STUN for result in blow.results), blow.results.count(Result.KILL)
    answered = target.normal and target.hex in plan.board.neighbours[hero.hex]
    reply = f"the reply is at {odds(plan, target, hero).column:+d}" if answered else "no reply"
    return f"{plan.name(hero)} on {plan.name(target)} at {blow.column:+d}: {hits} in 6 hurt, {kills} kill; {reply}."


def _stacks(plan: Plan) -> Iterator[str]:
    for hex in sorted(plan.occupants):
        heroes = unmisted(plan, hex)
        stirred = any(hero.hex != plan.view.state.heroes[hero.id].hex for hero in heroes)
        if stirred and sum(hero.normal for hero in heroes) > 1:
            yield f"{listed(map(plan.name, heroes))} share {hex_name(hex)}, and stacked heroes can't attack."


def _rivals(plan: Plan, aims: list[tuple[Hero, Hero, Strike]]) -> Iterator[str]:
    first: dict[str, Hero] = {}
    for hero, target, strike in aims:
        rival = first.setdefault(target.id, hero)
        if rival is not hero and strike.targets:
            others = [plan.name(plan.heroes[id]) for id in strike.targets if id != target.id]
            then = f", who then turns on {others[0]}" if others else ""
            yield f"A hit by {plan.name(rival)} closes {plan.name(target)} to {plan.name(hero)}{then}."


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

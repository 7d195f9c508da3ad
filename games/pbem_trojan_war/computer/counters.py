"""The god counters: which to play in this turn, and standing orders for those kept."""

from collections.abc import Iterator

from pbem_trojan_war.computer import aims
from pbem_trojan_war.computer.field import Field
from pbem_trojan_war.rules.book.gods import why_not_held, why_not_play
from pbem_trojan_war.rules.book.points import ransom
from pbem_trojan_war.rules.box.terms import Condition, God, Result, Side, Where
from pbem_trojan_war.rules.checking.plan import Plan
from pbem_trojan_war.rules.position.orders import Helpless, Order, Play, Policy, Test, Topic, Trigger, When
from pbem_trojan_war.rules.position.state import Hero, Mark
from pbem_trojan_war.rules.scenarios.army_rules import ZeusDecree, ZeusLightning

_BOONS = {God.FIGHTS: 0.6, God.STRENGTH: 0.3}
"""As a share of the hero's might."""
_HIDES = {God.MIST: 0.8, God.STOP: 0.6}
"""As a share of the ship, or the place behind the enemy's wall, that he holds."""
_UNPINNED = 0.3
"""What a Panic is worth on a hero with no enemy beside him, who will soon rally."""
_SNATCHED = 0.8
"""The chance that a body under an enemy's feet is captured."""
_SHIELDS = {God.STOP: Condition.STUNNED, God.MIST: Condition.PANICKED, God.RESCUE: Condition.WOUNDED}
"""How badly hurt a threatened hero must be to have each."""
_KEPT_IN_HAND = 4.0
"""The worth of being free to play a counter in the enemy's turn, or in a later one."""
_MOST_SHIELDED = 3
_ZEUS_AT = 5
_DECREE_AT = 3

Option = tuple[float, Order]


def before_moving(field: Field) -> None:
    plan = field.plan
    for hero in plan.in_play(field.side):
        if hero.free_strength and hero.normal and _will_fight(field, hero):
            _play(field, Play(God.STRENGTH, hero.id))
    if _may_play(plan):
        later = max((value for value, _ in _late_options(field)), default=0)
        _play_best(field, [option for option in _early_options(field) if option[0] >= later])


def after_moving(field: Field) -> None:
    if _may_play(field.plan):
        _play_best(field, list(_late_options(field)))


def _may_play(plan: Plan) -> bool:
    army = plan.armies[plan.side]
    promised = plan.own.of(Helpless) or any(not play.before_combat or not play.hero for play in plan.own.of(Play))
    return bool(army.hand) and not army.played and not promised


def _play_best(field: Field, options: list[Option]) -> None:
    least = _KEPT_IN_HAND * min(1, (aims.turns_left(field.plan) + 0.2) / 2)
    value, order = max(options, key=lambda option: option[0], default=(0, None))
    if order and value > least:
        _play(field, order)


def _play(field: Field, order: Order) -> None:
    if not field.plan.add(order) and isinstance(order, Play):
        field.forget(field.plan.heroes[order.hero])


def _will_fight(field: Field, hero: Hero) -> bool:
    return not field.beside.keys().isdisjoint(field.reach(hero).cost)


def _playable(plan: Plan, god: God, heroes: list[Hero]) -> list[Hero]:
    held = god in plan.armies[plan.side].hand
    return [hero for hero in heroes if not why_not_play(plan, plan.side, god, hero)] if held else []


def _early_options(field: Field) -> Iterator[Option]:
    plan = field.plan
    friends = plan.in_play(field.side)
    for hero in _playable(plan, God.HEAL, friends + plan.those(field.side, Where.EVACUATED)):
        yield aims.healing(plan, hero), Play(God.HEAL, hero.id)
    for god, share in _BOONS.items():
        for hero in _playable(plan, god, [hero for hero in friends if hero.normal and plan.rank(hero) > 1]):
            if _will_fight(field, hero):
                yield share * aims.might(plan, hero), Play(god, hero.id)


def _late_options(field: Field) -> Iterator[Option]:
    plan = field.plan
    spared = {quarry.id for hero in plan.in_play(field.side) if (quarry := aims.quarry(plan, hero))}
    yield from _helpless(field, _playable(plan, God.HELPLESS, [foe for foe in field.enemies if foe.id not in spared]))
    if prize := field.prizes[field.side]:
        holders = [hero for hero in plan.in_play(field.side) if hero.normal and hero.hex in prize.hexes]
        for god, share in _HIDES.items():
            for hero in _playable(plan, god, holders):
                if field.threats.touch(hero.hex):
                    yield share * prize.value, Play(god, hero.id, after_combat=True)
    for body in _playable(plan, God.RESCUE_SLAIN, [body for body in plan.bodies() if body.side is field.side]):
        if aims.points_count(plan) and plan.holds(body.hex, field.side.enemy):
            yield _SNATCHED * ransom(plan, body), Play(God.RESCUE_SLAIN, body.id)


def _helpless(field: Field, targets: list[Hero]) -> Iterator[Option]:
    """It comes after combat, so it names first those whom it would wound if they are Panicked by then."""

    def harm(hero: Hero, condition: Condition) -> float:
        stakes = field.fighter(hero).stakes
        worse = stakes[max(condition + 1, Condition.PANICKED)] - stakes[condition]
        pinned = field.plan.in_primary_zone(hero.hex, field.side)
        return worse if pinned or condition is Condition.PANICKED else _UNPINNED * worse

    ranked = sorted(targets, key=lambda hero: -harm(hero, hero.condition))
    for best in ranked[:1]:
        value = harm(best, best.condition)
        hopes = [hero for hero in ranked[1:] if field.unclaimed[hero.id] < 1 and harm(hero, Condition.PANICKED) > value]
        tests = [(hero.id, Test(Condition.PANICKED)) for hero in hopes[:2]]
        yield value, Helpless((*tests, *((hero.id, Test()) for hero in ranked[:2])))


def offer_standing_orders(plan: Plan, thrifty: bool) -> None:
    """Only on matters where the player has none."""
    own = plan.own
    topics = {topic for topic, _ in own.policies}
    for policy in _policies(plan, thrifty):
        if policy.topic not in topics and policy.topic not in own.ask.topics:
            plan.add(policy)
    if Topic.GODS in own.ask.topics:
        return
    present = plan.in_play(plan.side) + plan.those(plan.side, Where.MUSTERED)
    great = [hero for hero in plan.best_first(present) if plan.rank(hero) == 3][:_MOST_SHIELDED]
    given = {(trigger.god, trigger.hero) for trigger in own.triggers}
    for god, hurt in _SHIELDS.items():
        for hero in great:
            if (god, hero.id) not in given and not why_not_held(plan, plan.side, god, hero):
                plan.add(Trigger(god, hero.id, Test(hurt, threatened=True)))


def _policies(plan: Plan, thrifty: bool) -> Iterator[Policy]:
    hand = plan.armies[plan.side].hand
    if God.DEFLECT in hand:
        yield Policy(Topic.DEFLECT, When.IF, 3, Result.WOUND)
        yield Policy(Topic.DEFLECT, When.IF, 2, Result.KILL)
    if God.RESCUE_SLAIN in hand and aims.points_count(plan):
        yield from (Policy(Topic.BODIES, When.ALWAYS, rank) for rank in (3, 2))
    if thrifty or plan.side is Side.GREEKS or not plan.state.campaign:
        return
    if plan.special(ZeusLightning) and Mark.ZEUS_SPENT not in plan.state.marks:
        yield Policy(Topic.ZEUS, When.IF, level=_ZEUS_AT)
    stormers = sum(hero.hex in plan.board.within[Side.TROJANS] for hero in plan.in_play(Side.GREEKS))
    if plan.special(ZeusDecree) and Mark.DECREE_SPENT not in plan.state.marks and stormers >= _DECREE_AT:
        yield Policy(Topic.DECREE, When.ALWAYS)

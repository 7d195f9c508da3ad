"""Intervention of the gods."""

from pbem.engine import Choice
from pbem.kit.text import listed
from pbem_trojan_war.rules.book.odds import escalated, threats_to
from pbem_trojan_war.rules.book.results import evacuate_if_home, leave_map, lose_god, suffer
from pbem_trojan_war.rules.box.errata import Mend
from pbem_trojan_war.rules.box.terms import Condition, God, Result, Side, Where, illegal
from pbem_trojan_war.rules.position.battle import NO, YES, Battle, Turn, yes_or_no
from pbem_trojan_war.rules.position.events import Drew, GodPlayed, GodRolled
from pbem_trojan_war.rules.position.orders import Helpless, Play, Test, Topic, Trigger
from pbem_trojan_war.rules.position.state import Hero

_LOST_ON = {God.FIGHTS: 2, God.STRENGTH: 1}


def draw_hands(turn: Turn) -> None:
    pool = list(turn.components.pool)
    for side in Side:
        army = turn.armies[side]
        army.held = turn.scenario.muster(side).gods
        army.hand = sorted(pool.pop(turn.table.draw(len(pool), "god", side) - 1) for _ in range(army.held))
        if army.hand:
            turn.table.record(Drew(side, tuple(army.hand)), only_for=side.value)


def may_intervene(battle: Battle, side: Side) -> bool:
    """Whether, for all the enemy knows, it could play a counter from its hand."""
    return battle.armies[side].held > 0 and not battle.armies[side].played


def why_not_held(battle: Battle, side: Side, god: God, hero: Hero) -> str:
    """Why the side can't spend this counter on him in this Game-Turn, whatever befalls him; or ""."""
    if barring := [special.title for special in battle.specials if special.bars_god(god, hero)]:
        return f"{barring[0]} forbids {god} on {battle.name(hero)}."
    if god is God.STRENGTH and hero.free_strength:
        return ""
    if god not in battle.armies[side].hand:
        return f"You hold no {god} counter."
    return "Only one counter may be played in a Game-Turn." if battle.armies[side].played else ""


def why_not_play(battle: Battle, side: Side, god: God, hero: Hero) -> str:
    return why_not_held(battle, side, god, hero) or _why_useless(battle, god, hero) or _why_too_late(battle, side, god)


def _why_too_late(battle: Battle, side: Side, god: God) -> str:
    enemy_has_fought = side is battle.state.side and side is not battle.state.first
    if god is God.STOP and enemy_has_fought and Mend.STOP_THIS_TURN in battle.errata:
        return f"{god} is for the present Game-Turn, in which the {side.enemy.label} have already fought."
    return ""


def check_timely(turn: Turn, god: God, hero: Hero) -> None:
    if reason := _why_too_late(turn, turn.side, god):
        raise illegal(reason, f'"stop {turn.call(hero)} if threatened" plays it in their next Combat Phase.')


def _why_useless(battle: Battle, god: God, hero: Hero) -> str:
    name = battle.name(hero)
    if god is God.RESCUE_SLAIN:
        return "" if hero.hex and not hero.alive else f"{name} is not lying dead on the map."
    if not hero.alive:
        return f"{name} is dead."
    if god is God.HEAL and hero.normal:
        return f"{name} is unhurt."
    if not hero.hex and not (god is God.HEAL and hero.where in (Where.EVACUATED, Where.RETURNING)):
        return f"{name} is not on the map."
    if god is God.HELPLESS and hero.condition is Condition.WOUNDED:
        return f"{name} is already Wounded."
    return f"{name} already has {god}." if god in hero.gods else ""


def _spend(turn: Turn, side: Side, god: God, hero: Hero, result: Result | None = None) -> None:
    free = god is God.STRENGTH and hero.free_strength > 0
    if free:
        hero.free_strength -= 1
    else:
        army = turn.armies[side]
        army.hand.remove(god)
        army.held, army.played = army.held - 1, True
    turn.record(GodPlayed(side, god, hero.id, free, result))


def intervene(turn: Turn, side: Side, god: God, hero: Hero) -> None:
    _spend(turn, side, god, hero)
    match god:
        case God.HEAL:
            hero.condition = Condition.NORMAL
            hero.where = Where.MAP if hero.hex else Where.RETURNING
        case God.RESCUE:
            leave_map(turn, hero, Where.RETURNING)
        case God.RESCUE_SLAIN:
            leave_map(turn, hero, Where.REMOVED)
        case God.HELPLESS:
            suffer(turn, hero, escalated(hero.condition, Result.PANIC))
            evacuate_if_home(turn, hero)
        case _:
            hero.gods = tuple(sorted((*hero.gods, god)))


def passes(battle: Battle, hero: Hero, test: Test) -> bool:
    if hero.condition < test.at_least:
        return False
    if test.threatened is None:
        return True
    return any(test.by in ("", enemy.id) for enemy in threats_to(battle, hero)) == test.threatened


def play(turn: Turn, order: Play) -> None:
    if not order.hero:
        return
    hero = turn.heroes[order.hero]
    if not passes(turn, hero, order.test):
        turn.skip(order, "Its condition was not met.")
    elif order.lift:
        if God.MIST not in hero.gods:
            raise illegal(f"{turn.name(hero)} is not in Mist.")
        lose_god(turn, hero, God.MIST)
    elif reason := why_not_play(turn, turn.side, order.god, hero):
        check_timely(turn, order.god, hero)
        raise illegal(reason, hand_text(turn, turn.side))
    else:
        intervene(turn, turn.side, order.god, hero)


def hand_text(battle: Battle, side: Side) -> str:
    hand = battle.armies[side].hand
    return f"Leave the line out, or change it. You hold {listed(dict.fromkeys(hand)) or 'no counters'}."


def roll_for_gods(turn: Turn) -> None:
    for hero in turn.in_play(turn.side):
        for god in hero.gods:
            if god in _LOST_ON:
                roll = turn.roll(hero.side, god.name.lower(), hero.id)
                turn.record(GodRolled(hero.id, god, roll, stays=roll > _LOST_ON[god]))
                if roll <= _LOST_ON[god]:
                    hero.gods = tuple(other for other in hero.gods if other is not god)


def fire_triggers(turn: Turn, side: Side, healing: bool = False) -> None:
    """Standing orders for counters, in the order in which they were given."""
    for trigger in turn.orders[side].triggers:
        hero = turn.heroes[trigger.hero]
        if trigger.test is None or (trigger.god is God.HEAL) != healing:
            continue
        able = God.MIST in hero.gods if trigger.lift else not why_not_play(turn, side, trigger.god, hero)
        if able and passes(turn, hero, trigger.test):
            if trigger.lift:
                lose_god(turn, hero, God.MIST)
            else:
                intervene(turn, side, trigger.god, hero)
        elif _is_called_for(turn, side, trigger):
            _explain_withheld(turn, trigger.god, hero)


def _is_called_for(turn: Turn, side: Side, trigger: Trigger) -> bool:
    hero = turn.heroes[trigger.hero]
    if trigger.lift or trigger.test is None or hero.side is not side:
        return False
    return not _why_useless(turn, trigger.god, hero) and passes(turn, hero, trigger.test)


def _explain_withheld(turn: Turn, god: God, hero: Hero) -> None:
    """A standing order calls for a counter that the side holds, but may not play now."""
    if god in turn.armies[hero.side].hand and (reason := why_not_held(turn, hero.side, god, hero)):
        turn.explain(hero, f"{god} is not played on {turn.name(hero)}. {reason}")


def deflect(turn: Turn, hero: Hero, result: Result, blow: str) -> Result:
    """The result, lowered if his side plays Deflect Weapon. `blow` says what has just been rolled."""
    side = hero.side
    harmless = result is Result.MISS or (result is not Result.CHARIOT and result.value <= hero.condition.value)
    if harmless:
        return result
    critical = result is Result.KILL and turn.rank(hero) == 3
    policy = turn.policy(side, Topic.DEFLECT, hero)
    standing = yes_or_no(policy, policy is not None and result >= policy.level)
    if standing == YES or (standing is None and critical):
        _explain_withheld(turn, God.DEFLECT, hero)
    if not may_intervene(turn, side):
        return result
    lowered = Result.MISS if result <= Result.STUN else Result(result - 1)
    choices = [Choice(NO, "Accept it", f"deflect never on {turn.call(hero)}")]
    if not why_not_held(turn, side, God.DEFLECT, hero):
        always = f"deflect {result.name.lower()} on {turn.call(hero)}"
        choices.insert(0, Choice(YES, f"Deflect Weapon: {lowered.label} instead", always))
    text = f"{blow} The result on {turn.name(hero)} is {result.label}."
    default = choices[0].id if critical else NO
    if (
        turn.ask(side, Topic.DEFLECT, hero, text, choices, default, standing=standing, critical=critical, secret=True)
        == NO
    ):
        return result
    _spend(turn, side, God.DEFLECT, hero, lowered)
    return lowered


def rescue_from_capture(turn: Turn, body: Hero, bearer: Hero) -> None:
    side = body.side
    if not may_intervene(turn, side):
        return
    choices = [Choice(NO, "Let him be taken", f"rescue body {turn.call(body)} never")]
    if not why_not_play(turn, side, God.RESCUE_SLAIN, body):
        choices.insert(0, Choice(YES, f"Play {God.RESCUE_SLAIN}", f"rescue body {turn.call(body)} if capture"))
    text = f"{turn.name(bearer)} is one step from capturing the body of {turn.name(body)}."
    default = choices[0].id if turn.rank(body) == 3 else NO
    standing = yes_or_no(turn.policy(side, Topic.BODIES, body))
    if turn.ask(side, Topic.BODIES, body, text, choices, default, standing=standing, critical=True, secret=True) == YES:
        intervene(turn, side, God.RESCUE_SLAIN, body)


def render_helpless(turn: Turn) -> None:
    side, orders = turn.side, turn.orders[turn.side].of(Helpless)
    asking = turn.wants_asking(side, Topic.HELPLESS) and may_intervene(turn, side)
    if not orders and not asking:
        return
    legal = [hero for hero in turn.in_play(side.enemy) if not why_not_play(turn, side, God.HELPLESS, hero)]
    named = [turn.heroes[id] for order in orders for id, test in order.targets if passes(turn, turn.heroes[id], test)]
    chosen = next((hero for hero in named if hero in legal), None)
    panicked = [hero for hero in legal if hero.condition is Condition.PANICKED]
    offered = [chosen] if chosen else turn.best_first(panicked) + turn.best_first(legal)
    choices = {hero.id: Choice(hero.id, f"{turn.name(hero)} ({hero.condition.label})") for hero in offered}
    text = f"Your attacks are over, so it is the time for {God.HELPLESS}. It Panics a foe, or Wounds a Panicked one."
    ordered = chosen.id if chosen else NO if orders else None
    answer = turn.ask(
        side, Topic.HELPLESS, None, text, [Choice(NO, "Nobody"), *choices.values()], NO, ordered=ordered, secret=True
    )
    if answer != NO:
        intervene(turn, side, God.HELPLESS, turn.heroes[answer])
    elif orders and orders[0].targets:
        spent = turn.armies[side].played
        turn.skip(orders[0], "This Game-Turn's counter was already played." if spent else "No target fitted.")

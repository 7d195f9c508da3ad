"""Attack orders: getting into position, choosing targets, and attacking again."""

from pbem.engine import Choice, OrderError
from pbem.kit.text import listed
from pbem_trojan_war.rules.book.combat import exchange
from pbem_trojan_war.rules.book.forecast import forecasts, in_words
from pbem_trojan_war.rules.book.goals import is_free
from pbem_trojan_war.rules.book.gods import fire_triggers
from pbem_trojan_war.rules.book.movement import move
from pbem_trojan_war.rules.book.odds import (
    BOW_RANGE,
    can_shoot,
    odds,
    targets_from,
    why_not_attacker,
    why_not_target,
    why_unfit,
)
from pbem_trojan_war.rules.book.offers import offer_counters
from pbem_trojan_war.rules.book.routes import reach, zones_against
from pbem_trojan_war.rules.box.errata import Mend
from pbem_trojan_war.rules.box.terms import Condition, Hex, illegal
from pbem_trojan_war.rules.position.battle import NO, YES, Battle, Turn
from pbem_trojan_war.rules.position.orders import Aim, Attack, Goal, Move, Strike, Topic
from pbem_trojan_war.rules.position.state import Hero

_MOST_NAMED = 5


def why_not_strike(battle: Battle, hero: Hero, origin: Hex, target: Hero, strike: Strike) -> str:
    """Why the order doesn't let him attack the target from the hex, or ""."""
    if reason := why_not_target(battle, hero, target):
        return reason
    name = battle.name(target)
    if target.hex in battle.board.neighbours[origin]:
        if strike.bow:
            return f"{name} is too close for a bow."
    elif not can_shoot(battle, hero, origin, target.hex):
        in_range = battle.card(hero).bow and battle.board.distance(origin, target.hex) in BOW_RANGE
        return f"The line of fire to {name} is blocked." if in_range else f"{name} is out of reach."
    if strike.apollo and not any(special.guides_arrow(battle, hero, target) for special in battle.specials):
        return "Apollo will not guide that arrow now."
    if target.condition >= strike.until:
        return f"{name} is {target.condition.label} already."
    if strike.odds is not None and (column := odds(battle, hero, target, origin).column) < strike.odds:
        return f"The odds against {name} are only {column:+d}."
    return ""


def _candidates(battle: Battle, hero: Hero, strike: Strike, enemies: list[Hero]) -> list[Hero]:
    """Those named, or else these, the easiest first."""
    if strike.targets:
        return [battle.heroes[id] for id in strike.targets]
    fair = [enemy for enemy in enemies if not any(special.spares(hero, enemy) for special in battle.specials)]
    beside = battle.board.neighbours

    def ease(enemy: Hero) -> tuple[int, int, str]:
        near = battle.board.distance(hero.hex, enemy.hex) <= (BOW_RANGE[-1] if battle.card(hero).bow else 1)
        origin = hero.hex if near else beside[enemy.hex][0]
        return -odds(battle, hero, enemy, origin).column, -battle.worth(enemy), enemy.id

    return sorted(fair, key=ease)


def choose_target(battle: Battle, hero: Hero, strike: Strike) -> Hero | None:
    if why_not_attacker(battle, hero):
        return None
    candidates = _candidates(battle, hero, strike, [] if strike.targets else targets_from(battle, hero, hero.hex))
    return next((enemy for enemy in candidates if not why_not_strike(battle, hero, hero.hex, enemy, strike)), None)


def why_no_attack(battle: Battle, hero: Hero, strike: Strike) -> str:
    if reason := why_not_attacker(battle, hero):
        return reason
    reasons = [why_not_strike(battle, hero, hero.hex, battle.heroes[id], strike) for id in strike.targets]
    return " ".join(reasons) or f"{battle.name(hero)} has nobody to attack."


def approach(turn: Turn, order: Attack) -> None:
    """Moves a hero who has no other move to where he can make his first strike."""
    hero = turn.heroes[order.hero]
    if not order.strikes or hero.id in turn.moved or why_unfit(turn, hero):
        return
    strike = order.strikes[0]
    settled = choose_target(turn, hero, strike)
    if settled and settled.id == (*strike.targets, settled.id)[0] and hero.hex not in turn.spoken_for:
        turn.moved.add(hero.id)
        _keep_clear(turn, hero, settled)
        return
    costs = _places(turn, hero)
    for target in _candidates(turn, hero, strike, turn.in_play(hero.side.enemy)):
        if hex := post(turn, hero, target, strike, costs):
            drops = bool(hero.carrying) and not (turn.parked[hero.hex] > 0 and hex in reach(turn, hero, True).cost)
            move(turn, Move(hero.id, Goal(Aim.TO, hex), drop=drops))
            _keep_clear(turn, hero, target)
            return
    if not strike.targets and not strike.bow:
        move(turn, Move(hero.id, Goal(Aim.ADVANCE)))


def take_aim(turn: Turn, hero: Hero) -> None:
    """For one who has made a move of his own. A shot that is only "if able" is not worth a friend's detour."""
    order = next((order for order in turn.orders[hero.side].of(Attack) if order.hero == hero.id), None)
    is_firm = Mend.LINE_OF_FIRE in turn.errata and order and not order.if_able
    if order and is_firm and order.strikes and (target := choose_target(turn, hero, order.strikes[0])):
        _keep_clear(turn, hero, target)


def _keep_clear(turn: Turn, hero: Hero, target: Hero) -> None:
    """Friends who move later stay out of his line of fire."""
    if hero.hex not in turn.walls():
        turn.spoken_for.update(left for left, _ in turn.board.between(hero.hex, target.hex) if not turn.at(left))


def _places(turn: Turn, hero: Hero) -> dict[Hex, int]:
    """The free hexes that he can reach, on foot or by chariot, with their costs."""
    zones = zones_against(turn, hero.side, [hero])
    costs = reach(turn, hero, False, zones).cost
    if turn.parked[hero.hex] > 0:
        costs = {**costs, **reach(turn, hero, True, zones).cost}
    return {hex: cost for hex, cost in costs.items() if is_free(turn, hex, [hero])}


def post(battle: Battle, hero: Hero, target: Hero, strike: Strike, costs: dict[Hex, int]) -> Hex:
    """Where best to attack the target from, or 0: where he is, else on his wall, else beside few enemies."""
    if not target.in_play:
        return 0
    near = costs if strike.bow else [hex for hex in battle.board.neighbours[target.hex] if hex in costs]
    posts = [hex for hex in near if not why_not_strike(battle, hero, hex, target, strike)]
    wall, enemy = battle.wall(hero.side), target.side
    ranked = ((hex != hero.hex, hex not in wall, len(battle.around(hex, enemy)), costs[hex], hex) for hex in posts)
    return min(ranked, default=(0,))[-1]


def check_attack(turn: Turn, order: Attack) -> None:
    """Raises what is wrong with a hero's first attack order, once all have moved and before any die falls."""
    hero = turn.heroes[order.hero]
    if not order.strikes or order.if_able:
        return
    if any(strike.bow for strike in order.strikes) and not turn.card(hero).bow:
        targets = " else ".join(turn.call(turn.heroes[id]) for id in order.strikes[0].targets)
        line = f"{turn.call(hero)} attack {targets}".strip()
        raise illegal(f"{turn.name(hero)} has no bow.", f'Write "{line}".')
    for strike in order.strikes:
        named = [turn.heroes[id] for id in strike.targets]
        if strike.apollo and not any(rule.guides_arrow(turn, hero, foe) for rule in turn.specials for foe in named):
            raise illegal(
                "Apollo will not guide that arrow now. He helps only Paris against Achilles, once, in some battles.",
                'Reply "rules" for the special rules, or leave out "with Apollo".',
            )
    # Odds and conditions may change once others have struck.
    bare = [Strike(strike.targets, strike.bow) for strike in order.strikes]
    first = order.strikes[0]
    declined = hero.id not in turn.moved and (first.odds is not None or first.until is not Condition.KILLED)
    excused = (declined or not first.targets) and not why_unfit(turn, hero)
    if not excused and not any(choose_target(turn, hero, strike) for strike in bare):
        raise _cannot_attack(turn, hero, bare[0])


def _cannot_attack(turn: Turn, hero: Hero, strike: Strike) -> OrderError:
    reason = why_no_attack(turn, hero, strike)
    if why_unfit(turn, hero):
        return illegal(reason, "Only a Normal hero on the map can attack.")
    if why_not_attacker(turn, hero):
        return illegal(reason, f'Change that, or write "{turn.call(hero)} attack nobody".')
    moved, bare = hero.id in turn.moved, Strike(bow=strike.bow)
    costs, where = ({hero.hex: 0}, "From where he ends his move he") if moved else (_places(turn, hero), "He")
    others = (foe for foe in turn.in_play(hero.side.enemy) if foe.id not in strike.targets)
    options = [foe for foe in others if post(turn, hero, foe, bare, costs)]
    foe = next((turn.heroes[id] for id in strike.targets if turn.heroes[id].in_play), None)
    foe = foe if foe and foe.hex not in turn.board.neighbours[hero.hex] else None
    closing = f"toward {turn.call(foe)}" if foe else "attack"
    if options:
        best = turn.best_first(options)[:_MOST_NAMED]
        line = f"{turn.call(hero)} {'shoot' if strike.bow else 'attack'} {turn.call(best[0])}"
        fix = f'{where} can reach {listed(map(turn.name, best), "or")}, as in "{line}".'
        return illegal(reason, fix + (f' To get nearer, write "{turn.call(hero)} {closing}".' if foe else ""))
    return illegal(reason, f'{where} can reach nobody. Write "{turn.call(hero)} {closing}" to close with the enemy.')


def attack(turn: Turn, order: Attack) -> None:
    hero = turn.heroes[order.hero]
    before = hero.attacks
    for strike in order.strikes:
        left = 1 if strike.apollo else strike.times or turn.rank(hero)
        last_target = None
        while left and (target := choose_target(turn, hero, strike)):
            if hero.attacks > before and not _attacks_again(turn, hero, target):
                turn.declined.add((hero.id, target.id))
                return
            if not last_target and (reason := why_passed_over(turn, hero, strike, target)):
                turn.explain(hero, f"{turn.name(hero)} turns on {turn.name(target)}. {reason}")
            left -= 1
            last_target = target
            exchange(turn, hero, target, strike, last=not left)
            fire_triggers(turn, hero.side.enemy)
            if Mend.EVERY_CHOICE in turn.errata:
                offer_counters(turn, hero.side.enemy, (hero, target))
                offer_counters(turn, hero.side, (hero, target))
        if left and last_target:
            _explain_breaking_off(turn, hero, strike, last_target)
        elif left and len(order.strikes) > 1:
            named = listed((turn.name(turn.heroes[id]) for id in strike.targets), "or") or "anyone else"
            turn.explain(hero, f"{turn.name(hero)} does not attack {named}. {why_no_attack(turn, hero, strike)}")
    if order.strikes and order.line and hero.attacks == before:
        turn.skip(order, why_no_attack(turn, hero, order.strikes[0]))


def why_passed_over(battle: Battle, hero: Hero, strike: Strike, target: Hero) -> str:
    """Why he attacks none of those whom his order names before the target."""
    preferred = strike.targets[: strike.targets.index(target.id)] if strike.targets else ()
    return " ".join(why_not_strike(battle, hero, hero.hex, battle.heroes[id], strike) for id in preferred)


def _explain_breaking_off(turn: Turn, hero: Hero, strike: Strike, target: Hero) -> None:
    """It needs no explaining if he has done what he was sent to do, or has been struck down."""
    if target.condition >= strike.until or not hero.normal:
        return
    if hero.attacks < turn.rank(hero) or strike.times:
        reason = why_not_attacker(turn, hero) or why_not_strike(turn, hero, hero.hex, target, strike)
        turn.explain(hero, f"{turn.name(hero)} does not attack again. {reason}")


def _attacks_again(turn: Turn, hero: Hero, target: Hero) -> bool:
    if not turn.wants_asking(hero.side, Topic.ATTACK, hero):
        return True
    text = f"{turn.name(hero)} can attack again: {in_words(turn, target, forecasts(turn, hero, target))}"
    return turn.ask(hero.side, Topic.ATTACK, hero, text, (Choice(YES, "Attack"), Choice(NO, "Stop")), YES) == YES

"""The combat procedure: one attack and all that follows from it."""

from typing import NamedTuple

from pbem.engine import Choice
from pbem_trojan_war.rules.book.forecast import can_strike_back, chances, defenders, forecasts, in_words
from pbem_trojan_war.rules.book.gods import deflect
from pbem_trojan_war.rules.book.odds import die_modifiers, escalated, odds
from pbem_trojan_war.rules.book.results import evacuate_if_home, suffer
from pbem_trojan_war.rules.book.retreat import advance, explain_no_advance, retreat
from pbem_trojan_war.rules.box.terms import Result
from pbem_trojan_war.rules.position.battle import NO, YES, Turn, yes_or_no
from pbem_trojan_war.rules.position.events import Blow, Stroke
from pbem_trojan_war.rules.position.orders import Strike, Topic
from pbem_trojan_war.rules.position.state import Hero, Mark


class Outcome(NamedTuple):
    result: Result = Result.MISS
    routs: bool = False
    """It forces a retreat."""


def exchange(turn: Turn, attacker: Hero, target: Hero, strike: Strike, last: bool) -> None:
    """`last` says that the order allows no attack after this one."""
    defender = _defender(turn, attacker, defenders(turn, attacker, target, strike.apollo))
    if defender is not target:
        met = f"{turn.name(attacker)} is met by {turn.name(defender)}, not {turn.name(target)}"
        turn.explain(attacker, f"{met}: they share a hex, and their side chooses who defends.")
    contested = defender.hex
    shot = contested not in turn.board.neighbours[attacker.hex]
    attacker.attacks += 1
    if strike.apollo:
        turn.state.marks.add(Mark.APOLLO_SPENT)

    blow = _strike(turn, attacker, defender, Stroke.APOLLO if strike.apollo else Stroke.BOW if shot else Stroke.ATTACK)
    strikes_back = can_strike_back(turn, defender, attacker.hex) and _counterattacks(turn, defender, attacker)
    answer = _strike(turn, defender, attacker, Stroke.COUNTERATTACK) if strikes_back else Outcome()

    if blow.result >= Result.STUN:
        defender.closed_by = attacker.id
    suffer(turn, defender, blow.result, attacker)
    suffer(turn, attacker, answer.result, defender)

    fled = retreat(turn, defender, blow.routs, attacker.hex if shot else 0) if defender.alive else ()
    if blow.routs and defender.alive and not fled:
        text = f"{turn.name(defender)} is boxed in, so he does not retreat from {turn.name(attacker)}."
        turn.explain(attacker, text, unbidden=True)
    withdrew = attacker.alive and answer.result is not Result.MISS and retreat(turn, attacker, answer.routs)
    if reason := _why_no_advance(turn, attacker, defender, shot, bool(withdrew), bool(fled)):
        explain_no_advance(turn, attacker, defender, strike.pursuit, reason)
    else:
        again = not last and attacker.attacks < turn.rank(attacker) and defender.condition < strike.until
        advance(turn, attacker, defender, fled[:-1] or (contested,), strike.pursuit, again)
    evacuate_if_home(turn, defender)
    evacuate_if_home(turn, attacker)


def _why_no_advance(turn: Turn, attacker: Hero, defender: Hero, shot: bool, withdrew: bool, fled: bool) -> str:
    if shot:
        return "nobody advances after a bow shot"
    if not attacker.normal:
        return f"he is {attacker.condition.label}"
    if withdrew:
        return "he has retreated"
    return "" if fled or not defender.alive else f"{turn.name(defender)} has not given way"


def _defender(turn: Turn, attacker: Hero, able: list[Hero]) -> Hero:
    if len(able) == 1:
        return able[0]
    fit, hurt = able
    choices = (
        Choice(YES, f"{turn.name(fit)} defends", f"{turn.call(fit)} cover always"),
        Choice(NO, f"{turn.name(hurt)} ({hurt.condition.label}) defends", f"{turn.call(fit)} cover never"),
    )
    text = f"{turn.name(attacker)} attacks the hex of {turn.name(fit)} and {turn.name(hurt)}."
    text += f" Against {in_words(turn, fit, forecasts(turn, attacker, fit))}"
    standing = yes_or_no(turn.policy(fit.side, Topic.COVER, fit))
    return fit if turn.ask(fit.side, Topic.COVER, fit, text, choices, YES, standing=standing) == YES else hurt


def _counterattacks(turn: Turn, hero: Hero, attacker: Hero) -> bool:
    choices = (
        Choice(YES, "Counterattack", f"{turn.call(hero)} counter always"),
        Choice(NO, "Do not", f"{turn.call(hero)} counter never"),
    )
    reply = chances(turn, hero, attacker, hero.hex, attacker.hex)
    text = f"{turn.name(attacker)} has attacked {turn.name(hero)}, who may strike back at {reply}."
    default = NO if any(special.spares(hero, attacker) for special in turn.specials) else YES
    standing = yes_or_no(turn.policy(hero.side, Topic.COUNTER, hero))
    return turn.ask(hero.side, Topic.COUNTER, hero, text, choices, default, standing=standing) == YES


def _strike(turn: Turn, hero: Hero, victim: Hero, stroke: Stroke) -> Outcome:
    attack, defence, column, modifier, results = odds(turn, hero, victim, apollo=stroke is Stroke.APOLLO)
    roll = turn.roll(hero.side, "counter" if stroke is Stroke.COUNTERATTACK else "attack", hero.id, victim.id)
    rolled = results[roll - 1]
    if rolled is Result.CHARIOT and not turn.riding(victim):
        rolled = Result.MISS
    turn.record(Blow(hero.id, victim.id, stroke, hero.hex, victim.hex, attack, defence, column, roll, modifier, rolled))
    result = escalated(victim.condition, rolled)
    modifiers = "".join(f" ({amount:+d} for {cause})" for cause, amount in die_modifiers(turn, hero))
    blow = f"{turn.name(hero)} rolled {roll}{modifiers} at {column:+d}."
    if result is not rolled:
        blow += f" That is a {rolled.label} on one who is {victim.condition.label} already."
    result = deflect(turn, victim, result, blow)
    ignored = result.value < victim.condition.value
    return Outcome(result, routs=result >= Result.PANIC and not ignored)

"""What an attack may come to. Combat decides by these same functions, so the odds that are shown are those played."""

from functools import cache
from typing import NamedTuple

from pbem_trojan_war.rules.book.odds import escalated, odds, unmisted, why_not_target
from pbem_trojan_war.rules.box.terms import Condition, Hex, Result
from pbem_trojan_war.rules.position.battle import Battle
from pbem_trojan_war.rules.position.state import Hero


class Chances(NamedTuple):
    """Of one blow, in faces of the die, before any Deflect Weapon. A kill counts as a hurt too."""

    column: int
    hurts: int
    kills: int

    def __str__(self) -> str:
        return f"{self.column:+d}: {self.hurts} in 6 hurt, {self.kills} kill"


class Forecast(NamedTuple):
    defender: Hero
    blow: Chances
    reply: Chances | None
    """The counterattack, if the defender can make one."""


def defenders(battle: Battle, attacker: Hero, target: Hero, apollo: bool = False) -> list[Hero]:
    """Who may meet an attack on the target. Of one Normal hero and one who is not, their owner chooses."""
    pair = sorted(unmisted(battle, target.hex), key=lambda hero: hero.condition)
    is_mixed = [hero.normal for hero in pair] == [True, False]
    if apollo or not is_mixed or any(why_not_target(battle, attacker, hero) for hero in pair):
        return [target]
    return pair


def can_strike_back(battle: Battle, defender: Hero, origin: Hex) -> bool:
    return defender.normal and origin in battle.board.neighbours[defender.hex]


def worsens(condition: Condition, result: Result) -> bool:
    """`result` has been escalated already."""
    return result.value > condition.value


def forecasts(battle: Battle, attacker: Hero, target: Hero, origin: Hex = 0, apollo: bool = False) -> list[Forecast]:
    """One for each hero who may defend. The first is he who does unless his owner has secretly ordered otherwise."""
    origin = origin or attacker.hex
    found = []
    for defender in defenders(battle, attacker, target, apollo):
        blow = chances(battle, attacker, defender, origin, defender.hex, apollo)
        answers = can_strike_back(battle, defender, origin)
        reply = chances(battle, defender, attacker, defender.hex, origin) if answers else None
        found.append(Forecast(defender, blow, reply))
    return found


def chances(battle: Battle, hero: Hero, victim: Hero, origin: Hex, target: Hex, apollo: bool = False) -> Chances:
    table = odds(battle, hero, victim, origin, target, apollo)
    return _chances(table.column, table.results, victim.condition)


@cache
def _chances(column: int, faces: tuple[Result, ...], condition: Condition) -> Chances:
    results = [escalated(condition, result) for result in faces]
    return Chances(column, sum(worsens(condition, result) for result in results), results.count(Result.KILL))


def in_words(battle: Battle, target: Hero, forecast: list[Forecast]) -> str:
    """As in "Hector at +0: 3 in 6 hurt, 0 kill; no reply."."""

    def outlook(each: Forecast) -> str:
        return f"at {each.blow}; {f'the reply is at {each.reply}' if each.reply else 'no reply'}."

    usual, *others = forecast
    cover = "" if usual.defender is target else f", covered by {battle.name(usual.defender)},"
    instead = (f"If {battle.name(each.defender)} defends instead, {outlook(each)}" for each in others)
    return " ".join((f"{battle.name(target)}{cover} {outlook(usual)}", *instead))

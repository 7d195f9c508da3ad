"""Who may attack whom, and with what factors."""

from functools import lru_cache
from typing import NamedTuple

from pbem_trojan_war.rules.book.walls import wall_bonus
from pbem_trojan_war.rules.box.board import Board
from pbem_trojan_war.rules.box.components import HIGHEST_COLUMN, LOWEST_COLUMN
from pbem_trojan_war.rules.box.errata import Mend
from pbem_trojan_war.rules.box.terms import Condition, God, Hex, Result
from pbem_trojan_war.rules.position.battle import Battle
from pbem_trojan_war.rules.position.state import Hero

BOW_RANGE = (2, 3)
_GOD_FIGHTS = 2


class Odds(NamedTuple):
    attack: int
    defence: int
    column: int
    modifier: int
    results: tuple[Result, ...]
    """For each face of the die, with the modifier counted."""


def attack_factor(battle: Battle, hero: Hero, bow: bool = False) -> int:
    card = battle.card(hero)
    return (card.bow if bow else card.attack) + (God.STRENGTH in hero.gods)


def defence_factor(battle: Battle, hero: Hero) -> int:
    """Without his wall."""
    printed = battle.card(hero).defence
    own = printed // 2 if hero.condition >= Condition.WOUNDED else max(0, printed - hero.condition)
    return own + (God.STRENGTH in hero.gods) + _GOD_FIGHTS * (God.FIGHTS in hero.gods)


def die_modifier(battle: Battle, hero: Hero) -> int:
    specials = sum(special.die_modifier(battle, hero) for special in battle.specials)
    return specials + _GOD_FIGHTS * (God.FIGHTS in hero.gods)


def die_modifiers(battle: Battle, hero: Hero) -> list[tuple[str, int]]:
    """What makes up his `die_modifier`, each part with its cause."""
    parts = [(special.title, special.die_modifier(battle, hero)) for special in battle.specials]
    parts.append((str(God.FIGHTS), _GOD_FIGHTS if God.FIGHTS in hero.gods else 0))
    return [(cause, amount) for cause, amount in parts if amount]


def odds(
    battle: Battle, attacker: Hero, defender: Hero, origin: Hex = 0, target: Hex = 0, apollo: bool = False
) -> Odds:
    """As they stand, or as if they stood at `origin` and `target`. Beyond the next hex, it is a bow shot."""
    origin, target = origin or attacker.hex, target or defender.hex
    attack = attack_factor(battle, attacker, bow=target not in battle.board.neighbours[origin])
    defence = defence_factor(battle, defender) + wall_bonus(battle, defender.side, target, origin)
    column = HIGHEST_COLUMN if apollo else max(LOWEST_COLUMN, min(HIGHEST_COLUMN, attack - defence))
    modifier = die_modifier(battle, attacker)
    results = battle.components.results[column]
    if modifier:
        results = tuple(results[max(0, min(5, face + modifier))] for face in range(6))
    return Odds(attack, defence, column, modifier, results)


def escalated(condition: Condition, result: Result) -> Result:
    """A result that he already bears becomes the next worse."""
    return Result(result + 1) if result >= Result.STUN and result.value == condition.value else result


@lru_cache(maxsize=4096)
def bowshot(board: Board, hex: Hex) -> frozenset[Hex]:
    """The hexes within a bow's range."""
    rings = board.rings(hex, max(BOW_RANGE))
    return frozenset(hex for distance in BOW_RANGE for hex in rings[distance])


def can_shoot(battle: Battle, archer: Hero, origin: Hex, target: Hex) -> bool:
    if not battle.card(archer).bow or origin not in bowshot(battle.board, target):
        return False
    if origin in battle.walls():
        return True
    for left, right in battle.board.between(origin, target):
        if _obstructs(battle, archer, left) and _obstructs(battle, archer, right):
            return False
        if battle.holds(left, archer.side.enemy) or battle.holds(right, archer.side.enemy):
            return False
    return True


def _obstructs(battle: Battle, archer: Hero, hex: Hex) -> bool:
    return hex in battle.walls() or (hex in battle.occupants and any(hero is not archer for hero in battle.at(hex)))


def unmisted(battle: Battle, hex: Hex) -> list[Hero]:
    return [hero for hero in battle.at(hex) if God.MIST not in hero.gods]


def stack(battle: Battle, hex: Hex) -> list[Hero]:
    """Those who keep each other from attacking."""
    return battle.at(hex) if Mend.MIST_STACKS in battle.errata else unmisted(battle, hex)


def why_not_attacker(battle: Battle, hero: Hero) -> str:
    """Why he can't attack anyone now, or ""."""
    if reason := why_unfit(battle, hero):
        return reason
    name = battle.name(hero)
    if God.MIST in hero.gods:
        return f"{name} is hidden in Mist."
    if others := [other for other in stack(battle, hero.hex) if other is not hero]:
        return f"{name} shares a hex with {battle.name(others[0])}, and stacked heroes can't attack."
    if hero.carrying and not battle.riding(hero):
        return f"{name} is carrying a body on foot."
    return f"{name} has made all his attacks." if hero.attacks >= battle.rank(hero) else ""


def why_unfit(battle: Battle, hero: Hero) -> str:
    if not hero.normal:
        return f"{battle.name(hero)} is {hero.condition.label if hero.alive else 'dead'}."
    return "" if hero.hex else f"{battle.name(hero)} is not on the map."


def why_not_target(battle: Battle, attacker: Hero, target: Hero) -> str:
    """Why he can't be attacked by this hero, from anywhere; or ""."""
    name = battle.name(target)
    if not target.in_play:
        return f"{name} is {'not on the map' if target.alive else 'dead'}."
    for god in (God.MIST, God.STOP):
        if god in target.gods:
            return f"{name} is shielded by {god}."
    if target.closed_by not in ("", attacker.id):
        return f"{name} has already been hit by {battle.name(battle.heroes[target.closed_by])}."
    return ""


def targets_from(battle: Battle, hero: Hero, origin: Hex) -> list[Hero]:
    """Those whom he could strike or shoot from the hex, were he fit to."""
    enemy = hero.side.enemy
    near = battle.around(origin, enemy)
    if battle.card(hero).bow:
        near += [other for other in battle.in_play(enemy) if can_shoot(battle, hero, origin, other.hex)]
    return [target for target in near if not why_not_target(battle, hero, target)]


def threats_to(battle: Battle, hero: Hero) -> list[Hero]:
    """The enemies who could attack him now."""
    if not hero.in_play:
        return []
    near = battle.around(hero.hex, hero.side.enemy)
    near += [enemy for enemy in battle.in_play(hero.side.enemy) if can_shoot(battle, enemy, enemy.hex, hero.hex)]
    return [enemy for enemy in near if not why_not_attacker(battle, enemy) and enemy.id == (hero.closed_by or enemy.id)]

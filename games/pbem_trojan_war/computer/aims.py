"""What the scenario makes worth having, all reckoned in Victory Points."""

from typing import NamedTuple

from pbem_trojan_war.rules.box.terms import Condition, Hex, Side, Where
from pbem_trojan_war.rules.position.battle import Battle
from pbem_trojan_war.rules.position.state import Hero
from pbem_trojan_war.rules.scenarios.army_rules import Raiding
from pbem_trojan_war.rules.scenarios.campaign import LAST_BATTLE
from pbem_trojan_war.rules.scenarios.hero_rules import (
    ACHILLES,
    HECTOR,
    PATROCLUS,
    AchillesAggressiveness,
    PatroclusEntry,
)
from pbem_trojan_war.rules.scenarios.victory import Vengeance

ODYSSEUS = "odysseus"

# What each condition costs, from Normal to Killed, as a share of something.
_SCORED = (0, 0, 0, 0.5, 1)
_LASTING = (0, 0, 0, 0.4, 3)
_DISABLED = (0, 0.12, 0.35, 0.85, 1)
_DISLODGED = (0, 0.5, 0.8, 1, 1)
_STRANDED = {3: (0, 0.15, 0.5, 0.5, 0.5), 2: (0, 0.1, 0.4, 0.45, 0.2), 1: (0, 0.1, 0.2, 0.1, 0.1)}
_DOOMED = (0, 0.05, 0.15, 0.4, 1)

# In points.
_SHIP = 30
_PLACE_IN_TROY = 20
_RAID = 15
_DUEL = 50
_FATE = 160
_WALL_HEX = 3

_HARVEST = {3: 0.4, 2: 0.2, 1: 0.1}
"""By Class, what a hero goes on to score in the rest of a battle, as a share of his might."""
_COUNTER = 8
"""What a god counter in hand adds to an army's strength."""
_HORIZON = 4
"""With fewer turns than this to come, a hero's power to fight is worth less."""


class Prize(NamedTuple):
    """The hexes behind the enemy's wall that a side plays for, and what a Normal hero on one is worth."""

    hexes: frozenset[Hex]
    value: float


def prize_for(battle: Battle, side: Side) -> Prize | None:
    victory = battle.scenario.victory
    if side is Side.TROJANS and len(battle.state.burnt) < victory.ships and battle.ships():
        return Prize(battle.ships(), _SHIP)
    if side is Side.GREEKS and victory.inside:
        return Prize(battle.board.behind[Side.TROJANS], _PLACE_IN_TROY)
    return Prize(battle.board.behind[side.enemy], _RAID) if battle.special(Raiding) else None


def points_count(battle: Battle) -> bool:
    return not battle.scenario.victory.inside


def horse_to_come(battle: Battle) -> bool:
    """Without Odysseus there will be none."""
    return battle.state.campaign is not None and battle.state.number < LAST_BATTLE


def turns_left(battle: Battle) -> int:
    """After this one."""
    return battle.scenario.length - battle.state.game_turn


def is_winning(battle: Battle, side: Side) -> bool:
    """On points, so that it is for the enemy to come on."""
    verdict = battle.scenario.victory.verdict(battle)
    return verdict is not None and verdict.winner is side and battle.lead(side) > 0


def is_winning_without_a_fight(battle: Battle, side: Side) -> bool:
    """As when the enemy has stayed behind his wall. He must then fight far from home, or lose."""
    is_bloodless = all(hero.condition < Condition.WOUNDED for hero in battle.heroes.values() if hero.hex)
    return is_bloodless and not battle.armies[side.enemy].halves and is_winning(battle, side)


def might(battle: Battle, hero: Hero) -> int:
    """His power to fight, on the scale of his worth in points."""
    card = battle.card(hero)
    return battle.rank(hero) * max(card.attack, card.bow)


def strength(battle: Battle, side: Side) -> int:
    present = battle.in_play(side) + battle.those(side, Where.MUSTERED)
    heroes = sum(might(battle, hero) for hero in present if hero.condition is not Condition.WOUNDED)
    return heroes + _COUNTER * battle.armies[side].held


def quarry(battle: Battle, hero: Hero) -> Hero | None:
    """The enemy whom he, and only he, must kill."""
    hector = battle.heroes[HECTOR]
    return hector if hero.id == ACHILLES and hector.in_play and battle.special(Vengeance) else None


def hunted(battle: Battle, side: Side) -> Hero | None:
    """The quarry of any of the side's heroes."""
    achilles = battle.heroes[ACHILLES]
    return quarry(battle, achilles) if achilles.side is side and achilles.in_play else None


def stakes(battle: Battle, hero: Hero, prize: Prize | None, wall_matters: bool) -> tuple[float, ...]:
    """What each condition would cost his side, which plays for `prize`."""
    parts = [
        (_LASTING if battle.state.campaign else _SCORED, float(battle.worth(hero))),
        (_DISABLED, _HARVEST[battle.rank(hero)] * might(battle, hero) * min(1, (turns_left(battle) + 0.3) / _HORIZON)),
    ]
    if prize and hero.hex in battle.board.within[hero.side.enemy]:
        parts.append((_DISLODGED, prize.value * (1 if hero.hex in prize.hexes else 0.3)))
    if wall_matters and hero.hex in battle.wall(hero.side):
        parts.append((_DISLODGED, _WALL_HEX))
    if hero.carrying and points_count(battle):
        parts.append(((0, 1, 1, 1, 1), battle.worth(battle.heroes[hero.carrying]) / 2))
    if fateful := _fateful(battle, hero):
        parts.append((_DOOMED, fateful))
    if hero.id in (ACHILLES, HECTOR) and battle.special(Vengeance):
        parts.append((_DOOMED, _DUEL))
    return tuple(map(sum, zip(*([share * amount for share in shares] for shares, amount in parts), strict=True)))


def life(battle: Battle, hero: Hero) -> float:
    """What his death would cost, in this battle and any to come."""
    if not battle.state.campaign:
        return battle.worth(hero)
    return _LASTING[Condition.KILLED] * battle.worth(hero) + _fateful(battle, hero)


def _fateful(battle: Battle, hero: Hero) -> float:
    """What the war loses with him: the Horse with Odysseus, and with Achilles three heroes and the army's heart."""
    return _FATE if hero.id in (ODYSSEUS, ACHILLES) and horse_to_come(battle) else 0


def stranding(battle: Battle, hero: Hero) -> tuple[float, ...]:
    """What each condition would cost besides, if it befell him deep in the enemy's army."""
    amount = life(battle, hero) * min(1, (turns_left(battle) + 0.3) / 2)
    return tuple(share * amount for share in _STRANDED[battle.rank(hero)])


def a_pip(battle: Battle, hero: Hero) -> float:
    """What it is worth to add 1 to his roll to rally."""
    return _DISABLED[hero.condition] * might(battle, hero) / 6


def price_of_idleness(battle: Battle, hero: Hero) -> float:
    """What a special rule takes if he makes no attack in this turn."""
    if any(special.compels_attack(battle, hero) for special in battle.specials):
        return battle.worth(hero)
    if hero.id == ACHILLES and battle.special(AchillesAggressiveness) and battle.state.game_turn > 1:
        return 10 * points_count(battle)
    return 5 if hero.id == PATROCLUS and battle.special(PatroclusEntry) else 0


def healing(battle: Battle, hero: Hero) -> float:
    """What it is worth to have him Normal again. Points already scored for his wound stay scored."""
    exposed = battle.worth(hero) * _DOOMED[hero.condition] / 2 if hero.hex else 0
    return exposed + 0.9 * might(battle, hero) * _DISABLED[hero.condition] * min(
        1, (turns_left(battle) + bool(hero.hex)) / _HORIZON
    )

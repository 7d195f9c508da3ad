"""An archer who is told to "attack" or "kill" mostly means to shoot, though the game's own "attack" is by hand."""

from msgspec.structs import replace

from pbem.kit.spotting import Spot, filler_of, values
from pbem_trojan_war.language.english.lexicon import Word
from pbem_trojan_war.language.english.scene import Scene
from pbem_trojan_war.rules.position.orders import Attack, Move

_CLOSES_IN = ("charg", "melee", "spear", "stab", "duel", "fight")
_HAND_TO_HAND = frozenset(("hand", "melee", "sword"))


def is_by_hand(spots: list[Spot]) -> bool:
    """In so many words."""
    verbs = (spot.typed for spot in spots if spot.kind == Word.ATTACK)
    return any(verb.startswith(_CLOSES_IN) for verb in verbs) or not _HAND_TO_HAND.isdisjoint(filler_of(spots))


def take_up_bows(scene: Scene, spots: list[Spot]) -> None:
    """For those who are named as archers. It is a guess for one who was to shoot, or who can do nothing else."""
    are_archers = "archers" in values(spots, Word.GROUP)
    for attack in () if is_by_hand(spots) else [order for order in scene.orders if isinstance(order, Attack)]:
        hero, planned = scene.heroes[attack.hero], scene.planned_attack(attack.hero)
        was_to_shoot = scene.context.takes_plan and planned and planned.strikes[0].bow
        if not (attack.strikes and scene.battle.card(hero).bow) or attack.strikes[0].bow:
            continue
        if not (are_archers or was_to_shoot) and scene.is_legal([attack]):
            continue
        shot = replace(attack, strikes=tuple(replace(strike, bow=True, pursuit=None) for strike in attack.strikes))
        moves = [order for order in scene.orders if isinstance(order, Move) and order.hero == hero.id]
        if scene.is_legal([*moves, replace(shot, if_able=False)]):
            scene.shares += [shot] if attack in scene.shares else []
            scene.put(attack, shot)
            scene.unsure += [] if are_archers or not attack.strikes[0].targets else [""]

"""Gives targets to those who are to attack "the nearest". With none, each would go for his best odds."""

from functools import partial

from msgspec.structs import replace

from pbem_trojan_war.language.english.scene import Scene
from pbem_trojan_war.rules.box.terms import Hex
from pbem_trojan_war.rules.position.orders import Attack, Move, Rest, Strike
from pbem_trojan_war.rules.position.state import Hero

_MOST_TRIED, _MOST_NAMED = 8, 3


def aim_at_the_nearest(scene: Scene) -> None:
    for order in list(scene.orders):
        if isinstance(order, Attack) and order.strikes and order not in scene.shares:
            _at_the_nearest(scene, order)
    for hero in scene.members("rest") if Rest() in scene.orders else ():
        _each_at_the_nearest(scene, hero)


def _at_the_nearest(scene: Scene, attack: Attack) -> None:
    first, hex = attack.strikes[0], scene.hex_of(attack.hero)
    if first.targets or not hex:
        return
    moves = [order for order in scene.orders if isinstance(order, Move) and order.hero == attack.hero]
    foes = _nearest_first(scene, hex)
    nearest = list(foes)[:_MOST_TRIED]
    able = [id for id in nearest if scene.is_legal([*moves, Attack(attack.hero, (replace(first, targets=(id,)),))])]
    if targets := tuple(id for id in able if foes[id] == foes[able[0]])[:_MOST_NAMED]:
        scene.put(attack, replace(attack, strikes=(replace(first, targets=targets), *attack.strikes[1:])))


def _each_at_the_nearest(scene: Scene, hero: Hero) -> None:
    """For a whole army. An earlier attack may spoil his, so he is given fallbacks and need not make it."""
    if hero.normal and hero.hex and scene.is_legal([attack := Attack(hero.id, (Strike(),))]):
        targets = tuple(_nearest_first(scene, hero.hex))[:_MOST_NAMED]
        scene.give([replace(attack, strikes=(Strike(targets),), if_able=True)], as_group=True)


def _nearest_first(scene: Scene, hex: Hex) -> dict[str, int]:
    """The foes, and how far off each is. Of equals, the one straight ahead and then the weaker comes first."""
    weakest_first = reversed(scene.battle.best_first(scene.battle.in_play(scene.side.enemy)))
    distance = partial(scene.battle.board.distance, hex)
    foes = sorted(weakest_first, key=lambda foe: (distance(foe.hex), abs(foe.hex // 100 - hex // 100)))
    return {foe.id: distance(foe.hex) for foe in foes}

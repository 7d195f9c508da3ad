"""Turns one clause into orders."""

from msgspec.structs import replace

from pbem.kit.english import JOINTS, Small
from pbem.kit.spotting import Spot, has, values
from pbem_trojan_war.language.english import formations
from pbem_trojan_war.language.english.adjusting import changes_pursuit
from pbem_trojan_war.language.english.clauses import Clause
from pbem_trojan_war.language.english.deed import Deed
from pbem_trojan_war.language.english.deed_reading import DeedReader
from pbem_trojan_war.language.english.fitting import order_heroes, order_the_rest
from pbem_trojan_war.language.english.lexicon import DEEDS, Word
from pbem_trojan_war.language.english.revising import calls_off_moves, goes_as_escort, revise
from pbem_trojan_war.language.english.scene import Scene
from pbem_trojan_war.language.english.standing import standing_words
from pbem_trojan_war.language.english.subjects import Subject, subject_of
from pbem_trojan_war.language.groups import MARK
from pbem_trojan_war.language.reading import read_orders
from pbem_trojan_war.rules.position.orders import Aim, Attack, Goal, Move, Strike

_FEW = 4
"""Of more heroes than this, he need not be told which can't reach their target."""
_HURT = frozenset(("wound", "panic", "stun", "hurt"))
_BY_HAND = ("attack", "atk", "fight", "charge", "melee", "engage", "strike", "stab", "spear", "duel", "x", "v")
"""Any other verb may mean an archer's bow."""


def take_clause(scene: Scene, clause: Clause) -> bool:
    """Whether it gave any order. If it gave none, its words leave no doubt behind."""
    known, unsure = len(scene.orders), len(scene.unsure)
    if calls_off_moves(scene, clause) or changes_pursuit(scene, clause) or goes_as_escort(scene, clause):
        return True
    if (texts := standing_words(scene, clause)) is not None:
        scene.give([order for text in texts for order in read_orders(scene.view, text)])
    elif not revise(scene, clause) and not has(clause.said, Small.ALWAYS):  # No order lasts, but the standing ones.
        _take_deed(scene, clause)
    if len(scene.orders) == known:
        del scene.unsure[unsure:]
    return len(scene.orders) > known


def _take_deed(scene: Scene, clause: Clause) -> None:
    subject = subject_of(scene, clause)
    said = [_as_escort(spot) for spot in subject.said]
    if _may_only_describe(clause, said) and not scene.orders:
        scene.guess()
    if scene.setting_up:
        if subject.heroes:
            formations.place(scene, subject.heroes, said, as_group=bool(subject.groups))
        return
    deed = _deed_of(scene, subject, said)
    if subject.is_the_army and deed.no_attack and "bow" in values(said, Word.ATTACK):
        subject.narrow([id for id in subject.heroes if scene.battle.card(scene.heroes[id]).bow])
    deed.bans_all = not scene.orders and all(spot.typed in ("nobody", "no one") for spot in clause.subject)
    deed.is_for_the_idle = scene.context.takes_plan and any(spot.typed == "the rest" for spot in clause.subject)
    if deed.strikes and [spot.typed for spot in clause.subject] == ["let us"]:
        scene.guess()  # "Let's strike first" may only lead up to his orders.
    if subject.is_the_army and order_the_rest(scene, deed):
        return
    is_a_march = bool(deed.ways or deed.places) and not deed.strikes
    if subject.excepted and is_a_march and order_the_rest(scene, deed):
        busy = scene.ordered() | {
            id for id in subject.excepted if scene.context.takes_plan and scene.planned_attack(id)
        }
        scene.give([Move(id, Goal(Aim.STAY)) for id in subject.excepted if id not in busy], as_group=True)
        return
    heroes = _those_who_are_able(scene, subject, deed) if subject.groups else subject.heroes
    order_heroes(scene, [id for id in heroes if id != deed.beside], deed, as_group=bool(subject.groups))
    scene.give([Move(id, Goal(Aim.STAY)) for id in deed.relieved])


def _may_only_describe(clause: Clause, said: list[Spot]) -> bool:
    """As "he's hiding on the wall" may."""
    verb = next((spot.typed.partition(" ")[0] for spot in said if spot.kind in DEEDS), "")
    is_wanted = any("want" in spot.after or "add" in spot.after for spot in clause.subject)
    return verb.endswith("ing") and verb not in ("nothing", "bring", "swing") and not is_wanted


def _deed_of(scene: Scene, subject: Subject, said: list[Spot]) -> Deed:
    """With the target and the weapon that go without saying."""
    heroes = subject.heroes
    if subject.groups or not any(scene.battle.riding(scene.heroes[id]) for id in heroes):
        said = [spot._replace(kind=Word.GO) if spot.typed in ("walk", "walks") else spot for spot in said]
    deed = DeedReader(scene, [] if subject.groups else heroes, said).read()
    is_unaimed = bool(deed.strikes) and not deed.strikes[0].targets
    if is_unaimed and deed.beside and scene.heroes[deed.beside].side is not scene.side:
        deed.strikes[0] = replace(deed.strikes[0], targets=(deed.beside,))  # "get near Hector and shoot"
    if deed.strikes and not deed.strikes[0].bow and _leaves_weapon_open(scene, heroes, said):
        deed.strikes = [replace(strike, bow=True) for strike in deed.strikes]
        were_to_shoot = all((attack := scene.planned_attack(id)) and attack.strikes[0].bow for id in heroes)
        scene.unsure += [] if subject.groups == ["archers"] or were_to_shoot or not has(said, Word.ATTACK) else [""]
    if _is_sent_at_the_last_foe(scene, heroes, said):
        deed.strikes = [Strike((scene.last_foe(),))]
    joins_in = any(spot.typed.startswith(("pile", "gang", "join")) for spot in said)
    if joins_in and is_unaimed and not (deed.any_foe or scene.mentioned) and (foe := _foe_under_attack(scene)):
        deed.strikes[0] = replace(deed.strikes[0], targets=(foe,))
    if _are_attacked_in_turn(scene, heroes, said, deed):
        deed.strikes = [replace(deed.strikes[0], targets=(foe,), times=1) for foe in deed.strikes[0].targets]
        deed.strikes[-1] = replace(deed.strikes[-1], times=0)
        scene.guess()
    is_in_pairs = len(heroes) == len(values(said, Word.FOE)) > 1 and not (
        subject.groups or has(said, Small.ELSE, Small.THEN)
    )
    if is_in_pairs or any(spot.typed.startswith("surround") for spot in said if not deed.strikes):
        scene.guess()  # Each may be meant for one of the foes, and those who surround one to attack him.
    is_besides_others = subject.is_the_army and any(isinstance(order, Attack) for order in scene.orders)
    if _may_be_misaimed(scene, deed) and not is_besides_others:
        deed.strikes[0] = replace(deed.strikes[0], targets=(scene.last_foe(),))
        scene.guess()
    return deed


def _foe_under_attack(scene: Scene) -> str:
    """By his own last order, or as a guess by the plan that he takes."""
    if scene.context.said or not scene.context.takes_plan:
        return scene.last_foe() if scene.context.said else ""
    scene.guess()
    attacks = (order for order in scene.planned if isinstance(order, Attack))
    return next((foe for attack in attacks for strike in attack.strikes for foe in strike.targets), "")


def _those_who_are_able(scene: Scene, subject: Subject, deed: Deed) -> list[str]:
    """Of a group. The others keep whatever order they have."""
    heroes = subject.heroes
    if _HURT.isdisjoint(subject.groups) and not {"back", "home"} & set(deed.ways):
        heroes = [id for id in heroes if scene.heroes[id].normal and not scene.heroes[id].carrying]
    if "named" not in subject.groups:
        heroes = _those_who_are_free(scene, heroes, deed)
    is_a_crowd = len(heroes) > _FEW and not (deed.hexes or deed.ways or deed.stays)
    if is_a_crowd and deed.strikes and deed.strikes[0].targets:
        return [id for id in heroes if scene.is_legal([Attack(id, (deed.strikes[0],))])] or heroes[:1]
    return heroes


def _those_who_are_free(scene: Scene, heroes: list[str], deed: Deed) -> list[str]:
    """An order to a group passes over a hero who has a move of his own, and an attack one who has an errand."""
    named = {line.unit for line in scene.context.said if line.key.endswith("/move") and not line.text.endswith(MARK)}
    named |= {order.hero for order in scene.orders if isinstance(order, Move) and order not in scene.shares}
    if deed.ways or deed.no_attack:
        named |= scene.ordered() | scene.named_later
    if scene.context.takes_plan and not {"forward", "advance"}.isdisjoint(deed.ways) and not deed.steps:
        named |= {id for id in heroes if scene.planned_attack(id)}  # An attack takes him forward too.
    errands = {order.hero for order in scene.planned if isinstance(order, Move) and (order.escort or order.carry)}
    if deed.strikes and errands.intersection(heroes):
        scene.guess()
    kept = errands if scene.context.takes_plan else set()
    return [id for id in heroes if id not in (errands if deed.strikes else named | kept)]


def _is_sent_at_the_last_foe(scene: Scene, heroes: list[str], said: list[Spot]) -> bool:
    """As in "I want Hector dead. Send Ajax and Teucer"."""
    verbs = [spot.typed for spot in said if spot.kind not in (*JOINTS, Small.INSTEAD)]
    is_sent = bool(heroes) and verbs in (["send"], ["use"]) and bool(scene.last_foe())
    if is_sent:
        scene.guess()
    return is_sent


def _are_attacked_in_turn(scene: Scene, heroes: list[str], said: list[Spot], deed: Deed) -> bool:
    """In "attacks Pirus and Socus" the second is no fallback, if he has an attack for each."""
    is_a_list = has(said[-2:-1], Small.AND) and has(said[-1:], Word.FOE) and not has(said, Small.ELSE)
    if not (is_a_list and len(heroes) == len(deed.strikes) == 1):
        return False
    return 1 < len(deed.strikes[0].targets) <= scene.battle.rank(scene.heroes[heroes[0]])


def _may_be_misaimed(scene: Scene, deed: Deed) -> bool:
    """An attack on nobody, after a foe was named."""
    if not deed.strikes or deed.strikes[0].targets or deed.any_foe:
        return False
    named = [*scene.mentioned, *scene.talked_of(Word.FOE)]
    return any(scene.heroes[id].side is not scene.side and scene.heroes[id].in_play for id in named)


def _leaves_weapon_open(scene: Scene, heroes: list[str], said: list[Spot]) -> bool:
    """Archers are to attack, by no verb that says with what."""
    by_hand = any(spot.kind == Word.ATTACK and (spot.meant or spot.typed).startswith(_BY_HAND) for spot in said)
    return bool(heroes) and all(scene.battle.card(scene.heroes[id]).bow for id in heroes) and not by_hand


def _as_escort(spot: Spot) -> Spot:
    rescues = spot.kind == Word.SAVE or (spot.kind == Word.GOD and spot.value == "rescue")
    return spot._replace(kind=Word.CARRY) if rescues else spot

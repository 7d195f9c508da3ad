"""Turns one clause into orders, finding its subject if it names none."""

from itertools import dropwhile, takewhile

from msgspec.structs import replace

from pbem.kit.english import JOINTS, Small
from pbem.kit.spotting import Spot, filler_of, has, values
from pbem_trojan_war.language.english import formations
from pbem_trojan_war.language.english.clauses import Clause, is_one_man, is_participle
from pbem_trojan_war.language.english.deeds import Deed, DeedReader
from pbem_trojan_war.language.english.fitting import order_heroes, order_the_rest
from pbem_trojan_war.language.english.lexicon import ACTORS, Word
from pbem_trojan_war.language.english.revising import revise
from pbem_trojan_war.language.english.scene import Scene
from pbem_trojan_war.language.english.standing import standing_words
from pbem_trojan_war.language.groups import MARK
from pbem_trojan_war.language.reading import read_orders
from pbem_trojan_war.rules.position.orders import Aim, Attack, Goal, Move, Order, Strike

_MOST_UNKNOWN_WORDS = 2
_DEEDS = (Word.GO, Word.WAY, Word.ATTACK, Word.STAY)
_CRIES = ("attack", "charge", "fight", "engage", "storm", "assault", "shoot", "fire", "open fire", "kill")
"""Any other verb of attack, with no name beside it, is likelier to be talk."""
_BY_MANY = ("gang", "pile", "swarm", "mob")
_FEW = 4
"""Of more heroes than this, he need not be told which can't reach their target."""
_NEAR = 3
"""In hexes."""
_BY_HAND = ("attack", "atk", "fight", "charge", "melee", "engage", "strike", "stab", "spear", "duel", "x", "v")
"""Any other verb may mean an archer's bow."""


def take_clause(scene: Scene, clause: Clause) -> bool:
    """Whether it gave any order. If it gave none, its words leave no doubt behind."""
    known, unsure = len(scene.orders), len(scene.unsure)
    if (texts := standing_words(scene, clause)) is not None:
        scene.give([order for text in texts for order in read_orders(scene.view, text)])
    elif not revise(scene, clause) and not has(clause.said, Small.ALWAYS):  # No order lasts, but the standing ones.
        _take_deed(scene, clause)
    if len(scene.orders) == known:
        del scene.unsure[unsure:]
    return len(scene.orders) > known


def _take_deed(scene: Scene, clause: Clause) -> None:
    said, groups = clause.said, values(clause.subject, Word.GROUP)
    is_for_nobody = "nobody" in groups
    if is_for_nobody:
        groups, said = ["rest"], [Spot(Small.NOT, "", "nobody"), *said]
    heroes = scene.subject(clause.subject)
    if is_for_nobody and (excepted_by_name := values(clause.subject, Word.FRIEND)):
        heroes = [id for id in heroes if id not in excepted_by_name]  # "Ajax and Teucer, nobody else attacks"
        scene.give(_attacks_as_planned(scene, excepted_by_name) if has(said, Word.ATTACK) else [])
        scene.guess()
        clause = Clause([spot for spot in clause.subject if spot.kind == Word.GROUP], clause.said)
    if not clause.subject:
        heroes, groups = _unspoken_subject(scene, said)
    if groups == ["3"] and is_one_man(clause):
        heroes, groups = heroes[:1], []
    said = list(dropwhile(lambda spot: spot.kind in JOINTS, said)) if groups else said
    at = next((at for at, spot in enumerate(said) if spot.kind == Small.EXCEPT), len(said))
    left_behind = []
    if groups and said[at:] and (at == 0 or has(said[at + 1 : at + 2], *ACTORS)):
        excepted = list(takewhile(lambda spot: spot.kind in (Small.EXCEPT, *ACTORS, *JOINTS), said[at:]))
        heroes = [id for id in heroes if id not in scene.subject(excepted)]
        after = said[at + len(excepted) :]
        scene.skip(*(spot for spot in after if at and spot.kind != Small.NUMBER))
        left_behind = scene.subject(excepted) if groups in (["rest"], ["all"]) else []
        said, groups = [*said[:at], *(spot for spot in after if not at or spot.kind == Small.NUMBER)], ["some"]
    if groups and has(said[-1:], Small.HIM) and has(said[-2:-1], Word.FETCH):
        said = [*said[:-2], said[-2]._replace(kind=Word.ATTACK), said[-1]]  # "Everyone get him"
    if groups and not scene.setting_up and has(said[:1], Word.BESIDE) and has(said[2:], Word.ATTACK, Word.WAY):
        if said[1].kind == Small.HIM and (foe := scene.last_foe()):
            said = [said[0], said[1]._replace(kind=Word.FOE, value=foe), *said[2:]]
        # Whoever is only near him attacks if he can reach him.
        is_near = said[0].value == "toward" and has(said, Word.ATTACK) and has(said[1:2], Word.FOE)
        beside = _those_beside(scene, heroes, said[1])
        heroes, groups = _those_near(scene, heroes, said[1]) if is_near else beside, ["some"]
        said = [*said[2:], *said[1:2]] if has(said, Word.ATTACK) else said[2:]
    elif groups and has(said[:1], Word.PLACE) and has(said[1:], *_DEEDS) and not scene.setting_up:
        on_that_wing = [hero.id for hero in scene.members(said[0].value)]  # "the chariots on the left move up"
        scene.skip(said[0])
        if has(said[1:2], *_DEEDS):
            heroes, groups = [id for id in heroes if id in on_that_wing], ["some"]
        said = said[1:]
    elif (
        groups and has(said, Word.FROM) and has(said[-1:], Word.FOE) and (near := _those_near(scene, heroes, said[-1]))
    ):
        heroes, groups = near, ["some"]  # "everyone away from Hector"
    elif groups and not scene.setting_up and (anyone := next(filter(_is_whoever_is_beside, said), None)):
        heroes, groups = _those_beside(scene, heroes, anyone), ["some"]
    said = [_as_escort(spot) for spot in said]
    if "rest" in groups and has(clause.subject, Word.FRIEND) and scene.orders:
        scene.guess()  # In "... and Ajax, all others stay", Ajax may belong to the order before.
    if groups and has(clause.subject, Word.FRIEND) and clause.subject[0].kind == Word.GROUP:
        heroes, groups = values(clause.subject, Word.FRIEND), []  # "the weak ones, Nireus and Sinon"
        scene.guess()
    verbs = [spot.typed.partition(" ")[0] for spot in said if spot.kind in _DEEDS]
    describes = verbs and verbs[0].endswith("ing") and verbs[0] not in ("nothing", "bring", "swing")
    is_wanted = any("want" in spot.after or "add" in spot.after for spot in clause.subject)
    if describes and not scene.orders and not is_wanted:
        scene.guess()  # "he's hiding on the wall" may only tell what he sees.
    if scene.setting_up:
        if heroes:
            formations.place(scene, heroes, said, as_group=bool(groups))
        return
    if groups or not any(scene.battle.riding(scene.heroes[id]) for id in heroes):
        said = [spot._replace(kind=Word.GO) if spot.typed in ("walk", "walks") else spot for spot in said]
    deed = DeedReader(scene, [] if groups else heroes, said).read()
    if (
        deed.strikes
        and not deed.strikes[0].targets
        and deed.beside
        and scene.heroes[deed.beside].side is not scene.side
    ):
        deed.strikes[0] = replace(deed.strikes[0], targets=(deed.beside,))  # "get near Hector and shoot"
    if deed.strikes and not deed.strikes[0].bow and _leaves_weapon_open(scene, heroes, said):
        deed.strikes = [replace(strike, bow=True) for strike in deed.strikes]
        scene.unsure += [] if groups == ["archers"] else [""]
    if _is_sent_at_the_last_foe(scene, heroes, said):
        deed.strikes = [Strike((scene.last_foe(),))]
    if _may_be_misaimed(scene, deed):
        deed.strikes[0] = replace(deed.strikes[0], targets=(scene.last_foe(),))
        scene.guess()
    if groups in (["rest"], ["all"]) and not has(clause.subject, Word.FRIEND) and order_the_rest(scene, deed):
        return
    if left_behind and (deed.ways or deed.places) and not deed.strikes and order_the_rest(scene, deed):
        scene.give([Move(id, Goal(Aim.STAY)) for id in left_behind if id not in scene.ordered()], as_group=True)
        return
    if groups and not {"wound", "panic", "stun", "hurt"} & set(groups) and not {"back", "home"} & set(deed.ways):
        heroes = [id for id in heroes if scene.heroes[id].normal and not scene.heroes[id].carrying]
    if groups and not has(clause.subject, Word.FRIEND):
        heroes = _those_who_are_free(scene, heroes, deed)
    is_a_crowd = groups and len(heroes) > _FEW and not (deed.hexes or deed.ways or deed.stays)
    if is_a_crowd and deed.strikes and deed.strikes[0].targets:
        able = [id for id in heroes if scene.is_legal([Attack(id, (deed.strikes[0],))])]
        heroes = able or heroes[:1]  # The others keep whatever order they have.
    order_heroes(scene, [id for id in heroes if id != deed.beside], deed, as_group=bool(groups))
    scene.give([Move(id, Goal(Aim.STAY)) for id in deed.relieved])


def _attacks_as_planned(scene: Scene, heroes: list[str]) -> list[Order]:
    planned = {order.hero: order for order in scene.planned if isinstance(order, Attack) and order.strikes}
    return [planned.get(id) or Attack(id, (Strike(),)) for id in heroes]


def _those_who_are_free(scene: Scene, heroes: list[str], deed: Deed) -> list[str]:
    """An order to a group passes over a hero who has a move of his own, and an attack one who has an errand."""
    named = {line.unit for line in scene.context.said if line.key.endswith("/move") and not line.text.endswith(MARK)}
    errands = {order.hero for order in scene.planned if isinstance(order, Move) and (order.escort or order.carry)}
    if deed.strikes and errands.intersection(heroes):
        scene.guess()
    return [id for id in heroes if id not in (errands if deed.strikes else named)]


def _is_sent_at_the_last_foe(scene: Scene, heroes: list[str], said: list[Spot]) -> bool:
    """As in "I want Hector dead. Send Ajax and Teucer"."""
    is_sent = bool(heroes) and [spot.typed for spot in said] in (["send"], ["use"]) and bool(scene.last_foe())
    if is_sent:
        scene.guess()
    return is_sent


def _may_be_misaimed(scene: Scene, deed: Deed) -> bool:
    """An attack on nobody, after a foe was named."""
    if not deed.strikes or deed.strikes[0].targets or deed.any_foe:
        return False
    return any(scene.heroes[id].side is not scene.side and scene.heroes[id].in_play for id in scene.mentioned)


def _leaves_weapon_open(scene: Scene, heroes: list[str], said: list[Spot]) -> bool:
    """Archers are to attack, by no verb that says with what."""
    by_hand = any(spot.kind == Word.ATTACK and (spot.meant or spot.typed).startswith(_BY_HAND) for spot in said)
    return bool(heroes) and all(scene.battle.card(scene.heroes[id]).bow for id in heroes) and not by_hand


def _those_beside(scene: Scene, heroes: list[str], enemy: Spot) -> list[str]:
    """As in "anyone next to Hector attacks him"."""
    battle = scene.battle

    def is_beside(id: str) -> bool:
        foes = battle.around(scene.heroes[id].hex, scene.side.enemy) if scene.heroes[id].hex else []
        return any(enemy.kind != Word.FOE or foe.id == enemy.value for foe in foes)

    scene.mentioned += [enemy.value] if enemy.kind == Word.FOE else []
    return list(filter(is_beside, heroes))


def _those_near(scene: Scene, heroes: list[str], foe: Spot) -> list[str]:
    scene.guess()
    hex = scene.heroes[foe.value].hex
    return [
        id
        for id in heroes
        if hex and scene.heroes[id].hex and scene.battle.board.distance(hex, scene.heroes[id].hex) <= _NEAR
    ]


def _is_whoever_is_beside(spot: Spot) -> bool:
    return spot.kind == Word.ANY_FOE and spot.typed.startswith(("next to", "adjacent", "anyone adjacent"))


def _as_escort(spot: Spot) -> Spot:
    rescues = spot.kind == Word.SAVE or (spot.kind == Word.GOD and spot.value == "rescue")
    return spot._replace(kind=Word.CARRY) if rescues else spot


def _unspoken_subject(scene: Scene, said: list[Spot]) -> tuple[list[str], list[str]]:
    """The hero of the clause before; the best who can attack the foe named; or else the whole army."""
    core = [spot for spot in said if spot.kind not in (*JOINTS, Small.NOT, Small.INSTEAD)]
    if not core or sum(spot.kind == Small.UNKNOWN for spot in core) > _MOST_UNKNOWN_WORDS:
        return [], []
    runs_on = said[0].kind in (Small.AND, Small.THEN, Small.BUT) and bool(scene.context.said)
    if has(said, Small.INSTEAD) and any(line.unit for line in scene.context.said[-1:]):
        scene.guess()  # "Back 4, I meant" is for the hero of his last order.
        return scene.last_friends(), []
    if [spot.typed for spot in said] == ["no", "attack"] and any(line.unit for line in scene.context.said[-1:]):
        return scene.last_friends(), []
    if runs_on or any(scene.heroes[id].side is scene.side and scene.heroes[id].alive for id in scene.mentioned):
        return scene.last_friends(), []
    core = [spot for spot in core if spot.kind != Word.ANY_FOE or spot is not core[0]] or core  # "Somebody ..."
    bodies = [id for id in values(core, Word.FOE, Word.SLAIN) if not scene.heroes[id].alive and scene.heroes[id].hex]
    if bodies and core[0].kind in (Word.CARRY, Word.FETCH):
        to_body = scene.battle.board.distances(frozenset({scene.heroes[bodies[0]].hex}))
        free = [hero for hero in scene.members("rest") if hero.normal and hero.hex and not hero.carrying]
        scene.guess()
        return [hero.id for hero in sorted(free, key=lambda hero: to_body[hero.hex])[:1]], []
    foes = values(core, Word.FOE) or ([scene.last_foe()] if has(core[1:2], Small.HIM) else [])
    if foes and core[0].kind == Word.ATTACK and not scene.setting_up:
        if not all(foes):
            return [], []
        if core[0].typed.startswith(_BY_MANY) or "everything" in filler_of(said):
            scene.guess()
            return [hero.id for hero in scene.members("rest")], ["all"]
        strike = Strike(tuple(foes), bow=core[0].value == "bow")
        army = scene.battle.best_first(scene.members("rest"))
        if any(spot.typed.endswith(("nearest", "closest")) for spot in said) and (hex := scene.heroes[foes[0]].hex):
            army.sort(key=lambda hero: scene.battle.board.distance(hero.hex or hex, hex))
        scene.guess()
        able = ([hero.id] for hero in army if scene.is_legal([Attack(hero.id, (strike,))]))
        return next(able, [hero.id for hero in army[:1]]), []
    if not _is_for_the_army(core):
        return [], []
    says_how_far = has(core, Small.NUMBER, Word.ROW, Word.PLACE) or core[-1].typed.endswith("come to us")
    if not says_how_far or scene.last_friends():
        scene.guess()  # It may be a cry, or be for one hero.
    return [hero.id for hero in scene.members("rest")], ["rest"]


def _is_for_the_army(core: list[Spot]) -> bool:
    """Of words with no subject, such as "forward 2", "back to the ships" and "charge!"."""
    first, others = core[0], [spot for spot in core if spot.kind != Word.GO]
    if has(core, Small.UNKNOWN, Small.TALK, Word.FRIEND, Word.FOE, Word.HEX, Word.FROM) or any(s.meant for s in core):
        return False
    if first.typed.startswith(("forget", "ignore")) or (is_participle(first) and first.typed != "nothing"):
        return False
    if first.kind in (Word.GO, Word.FETCH) and [spot.typed for spot in core[1:2]] == ["closer"]:
        return True
    if [spot.value for spot in core] in (["left"], ["right"]):
        return False
    if first.kind == Word.GO:
        return has(core, Word.WAY) or [spot.kind for spot in others] in ([Word.PLACE], [Word.ROW])
    if first.kind == Word.ATTACK:
        return first.typed.startswith(_CRIES) or has(core, Word.PLACE, Word.ANY_FOE)
    return first.kind in (Word.WAY, Word.STAY) or [spot.kind for spot in core] == [Small.NUMBER, Word.WAY]

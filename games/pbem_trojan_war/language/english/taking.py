"""Turns one clause into orders, finding its subject if it names none."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile

from msgspec.structs import replace

from pbem.kit.english import JOINTS, Small
from pbem.kit.spotting import Spot, has, values
from pbem_trojan_war.language.english import formations
from pbem_trojan_war.language.english.clauses import Clause, is_participle, without_contrast
from pbem_trojan_war.language.english.deeds import MOST_STEPS, Deed, DeedReader
from pbem_trojan_war.language.english.fitting import order_heroes, order_the_rest
from pbem_trojan_war.language.english.lexicon import Word
from pbem_trojan_war.language.english.scene import Scene
from pbem_trojan_war.language.english.standing import standing_words
from pbem_trojan_war.language.groups import MARK
from pbem_trojan_war.language.reading import read_orders
from pbem_trojan_war.rules.position.orders import Aim, Attack, Goal, Move, Order, Place, Rest, Strike

_MOST_UNKNOWN_WORDS = 2
_BY_HAND = ("attack", "atk", "fight", "charge", "melee", "engage", "strike", "stab", "spear", "duel", "x", "v")
"""Any other verb may mean an archer's bow."""


def take_clause(scene: Scene, clause: Clause) -> bool:
    """Whether it gave any order. If it gave none, its words leave no doubt behind."""
    known, unsure = len(scene.orders), len(scene.unsure)
    if (texts := standing_words(scene, clause)) is not None:
        scene.give([order for text in texts for order in read_orders(scene.view, text)])
    elif has(clause.said, Word.SWAP):
        _swap(scene, clause)
    elif has(clause.said, Small.DITTO):
        _ditto(scene, clause)
    elif spared := _spared_foes(scene, clause):
        _spare(scene, spared)
    elif _abandons_bodies(clause):
        _abandon_bodies(scene, clause)
    elif escort := _escort_taken_over(scene, clause):
        scene.give([replace(escort, hero=scene.subject(clause.subject)[0]), Move(escort.hero, Goal(Aim.STAY))])
    elif (goal := _the_same_way(scene, clause)) and (heroes := scene.subject(clause.subject)):
        scene.give([Move(id, goal) for id in heroes], as_group=has(clause.subject, Word.GROUP))
    elif _amends(scene, clause):
        _amend(scene, clause)
    elif not has(clause.said, Small.ALWAYS):  # No order lasts, but the standing ones.
        _take_deed(scene, clause)
    if len(scene.orders) == known:
        del scene.unsure[unsure:]
    return len(scene.orders) > known


def _take_deed(scene: Scene, clause: Clause) -> None:
    said, groups = clause.said, values(clause.subject, Word.GROUP)
    if "nobody" in groups:
        groups, said = ["rest"], [Spot(Small.NOT, "", "nobody"), *said]
    heroes = scene.subject(clause.subject)
    if not clause.subject:
        heroes, groups = _unspoken_subject(scene, said)
    said = list(dropwhile(lambda spot: spot.kind in JOINTS, said)) if groups else said
    at = next((at for at, spot in enumerate(said) if spot.kind == Small.EXCEPT), len(said))
    left_behind = []
    if groups and said[at:] and (at == 0 or has(said[at + 1 : at + 2], Word.FRIEND)):
        excepted = list(takewhile(lambda spot: spot.kind in (Small.EXCEPT, Word.FRIEND, *JOINTS), said[at:]))
        heroes = [id for id in heroes if id not in values(excepted, Word.FRIEND)]
        scene.skip(*(said[at + len(excepted) :] if at else ()))
        left_behind = values(excepted, Word.FRIEND) if groups in (["rest"], ["all"]) else []
        said, groups = said[:at] or said[len(excepted) :], ["some"]
    if groups and not scene.setting_up and has(said[:1], Word.BESIDE) and has(said[2:], Word.ATTACK, Word.WAY):
        heroes, groups = _those_beside(scene, heroes, said[1]), ["some"]
        said = [*said[2:], *said[1:2]] if has(said, Word.ATTACK) else said[2:]
    elif (
        groups
        and has(said[:1], Word.PLACE)
        and has(said[1:], Word.GO, Word.WAY, Word.ATTACK, Word.STAY)
        and not scene.setting_up
    ):
        scene.skip(said[0])  # "those at the back move up"
        said = said[1:]
    elif groups and not scene.setting_up and (near := next(filter(_is_whoever_is_beside, said), None)):
        heroes, groups = _those_beside(scene, heroes, near), ["some"]
    said = [_as_escort(spot) for spot in said]
    if "rest" in groups and has(clause.subject, Word.FRIEND) and scene.orders:
        scene.guess()  # In "... and Ajax, all others stay", Ajax may belong to the order before.
    if groups and has(clause.subject, Word.FRIEND) and clause.subject[0].kind == Word.GROUP:
        heroes, groups = values(clause.subject, Word.FRIEND), []  # "the weak ones, Nireus and Sinon"
        scene.guess()
    verbs = [spot.typed.partition(" ")[0] for spot in said if spot.kind in (Word.GO, Word.ATTACK, Word.STAY, Word.WAY)]
    describes = verbs and verbs[0].endswith("ing") and verbs[0] not in ("nothing", "bring", "swing")
    is_wanted = any("want" in spot.after or "add" in spot.after for spot in clause.subject)
    if describes and not scene.orders and not is_wanted:
        scene.guess()  # "he's hiding on the wall" may only tell what he sees.
    if scene.setting_up:
        if heroes:
            formations.place(scene, heroes, said, as_group=bool(groups))
        return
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
    if _is_involved(deed, groups) or _may_be_misaimed(scene, deed):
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
    order_heroes(scene, [id for id in heroes if id != deed.beside], deed, as_group=bool(groups))
    scene.give([Move(id, Goal(Aim.STAY)) for id in deed.relieved])


def _those_who_are_free(scene: Scene, heroes: list[str], deed: Deed) -> list[str]:
    """An order to a group passes over a hero who has a move of his own, and an attack one who has an errand."""
    named = {line.unit for line in scene.context.said if line.key.endswith("/move") and not line.text.endswith(MARK)}
    errands = {order.hero for order in scene.planned if isinstance(order, Move) and (order.escort or order.carry)}
    return [id for id in heroes if id not in (errands if deed.strikes else named)]


def _is_involved(deed: Deed, groups: list[str]) -> bool:
    """These are the shapes in which a reading that uses every word is still often wrong."""
    aimed = any(strike.targets for strike in deed.strikes)
    fights_and_carries = bool(deed.strikes and deed.burden)
    attack_may_be_a_move = bool(deed.strikes and deed.hexes) and not (aimed or deed.any_foe)
    whole_army_on_one = aimed and groups in (["all"], ["rest"]) and not deed.if_able
    landmarks = set(deed.places) - {"left", "right", "middle"}
    too_many_goals = len(landmarks) + bool(deed.beside) + bool(deed.hexes and deed.beside and not deed.relation) > 1
    presses_on = {"forward", "advance"} & set(deed.ways) or "front" in deed.places or deed.strikes
    attacks_sideways = bool(deed.strikes and {"left", "right"} & set(deed.ways))
    opposed = "back" in deed.ways and bool(presses_on or (deed.stays and not deed.places))
    moves_a_chariot = deed.mounts and not (deed.hexes or deed.ways or deed.strikes or deed.places or deed.beside)
    limited_but_unaimed = any(strike.times and not strike.targets for strike in deed.strikes)
    whole_army_somewhere = groups in (["all"], ["rest"]) and bool(deed.beside or {*deed.places} - {"ships", "troy"})
    stays_and_strikes_nobody = deed.stays and bool(deed.strikes) and not (aimed or deed.any_foe)
    shapes = (
        stays_and_strikes_nobody,
        whole_army_somewhere,
        fights_and_carries,
        attack_may_be_a_move,
        whole_army_on_one,
        too_many_goals,
        opposed,
        attacks_sideways,
        moves_a_chariot,
    )
    return any(shapes) or limited_but_unaimed


def _may_be_misaimed(scene: Scene, deed: Deed) -> bool:
    """An attack on nobody, after a foe was named."""
    if not deed.strikes or deed.strikes[0].targets or deed.any_foe:
        return False
    return any(scene.heroes[id].side is not scene.side for id in scene.mentioned)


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


def _is_whoever_is_beside(spot: Spot) -> bool:
    return spot.kind == Word.ANY_FOE and spot.typed.startswith(("next to", "adjacent", "anyone adjacent"))


def _as_escort(spot: Spot) -> Spot:
    rescues = spot.kind == Word.SAVE or (spot.kind == Word.GOD and spot.value == "rescue")
    return spot._replace(kind=Word.CARRY) if rescues else spot


def _unspoken_subject(scene: Scene, said: list[Spot]) -> tuple[list[str], list[str]]:
    """The hero of the clause before; the best who can attack the foe named; or else the whole army."""
    core = [spot for spot in said if spot.kind not in (*JOINTS, Small.NOT)]
    if not core or sum(spot.kind == Small.UNKNOWN for spot in core) > _MOST_UNKNOWN_WORDS:
        return [], []
    runs_on = said[0].kind in (Small.AND, Small.THEN, Small.BUT) and bool(scene.context.said)
    if has(said, Small.INSTEAD) and any(line.unit for line in scene.context.said[-1:]):
        scene.guess()  # "Back 4, I meant" is for the hero of his last order.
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
        strike = Strike(tuple(foes))
        army = scene.battle.best_first(scene.members("rest"))
        scene.guess()
        return next(([hero.id] for hero in army if scene.is_legal([Attack(hero.id, (strike,))])), []), []
    for_all = core[0].kind in (Word.ATTACK, Word.WAY, Word.STAY) or (core[0].kind == Word.GO and has(core, Word.WAY))
    for_all = for_all or (core[0].kind == Word.GO and has(core[1:], Word.PLACE) and len(core) == 2)
    describes = is_participle(core[0]) and core[0].typed != "nothing"
    if (
        for_all
        and not core[0].typed.startswith(("forget", "ignore"))
        and not describes
        and not has(core, Small.UNKNOWN, Word.FRIEND, Word.FOE, Word.HEX, Word.FROM)
        and not any(spot.meant for spot in core)
    ):
        scene.guess()
        return [hero.id for hero in scene.members("rest")], ["rest"]
    return [], []


def _ditto(scene: Scene, clause: Clause) -> None:
    """As in "Teucer too". Two heroes can't have one hex, so the second goes near it."""
    scene.skip(*(spot for spot in clause.said if spot.kind not in (Small.DITTO, *JOINTS)))
    last = scene.last_orders()
    for id in scene.subject(clause.subject):
        for order in last:
            if isinstance(order, Place):
                order = replace(order, near=True)
            elif isinstance(order, Move) and order.goal.aim is Aim.TO:
                order = replace(order, goal=Goal(Aim.TOWARD, order.goal.hex), via=())
            scene.give([replace(order, hero=id)])


def _escort_taken_over(scene: Scene, clause: Clause) -> Move | None:
    """The planned order of which "use Sinon as the escort instead of Thoas" speaks."""
    named = [spot for spot in clause.said if spot.kind not in (Word.GO, Small.INSTEAD, Small.EXCEPT, *JOINTS)]
    if len(clause.subject) != 1 or not has(clause.subject, Word.FRIEND) or not named or named[0].typed != "escort":
        return None
    relieved = [spot.value for spot in named[1:]]
    escorts = [order for order in scene.planned if isinstance(order, Move) and order.escort]
    escorts = [order for order in escorts if relieved in ([], [order.hero]) and order.hero != clause.subject[0].value]
    is_clear = len(escorts) == 1 and (not relieved or has(clause.said, Small.EXCEPT))
    return escorts[0] if is_clear else None


def _the_same_way(scene: Scene, clause: Clause) -> Goal | None:
    """For the "Achilles only 2" of "everyone forward 3, but Achilles only 2"."""
    said = [spot for spot in clause.said if spot.kind not in (*JOINTS, Word.GO)]
    goals = [order.goal for order in scene.orders if isinstance(order, Move | Rest) and order.goal and order.goal.steps]
    if not (goals and [spot.kind for spot in said] == [Small.NUMBER] and 0 < int(said[0].value) <= MOST_STEPS):
        return None
    return replace(goals[-1], steps=int(said[0].value))


def _amends(scene: Scene, clause: Clause) -> bool:
    """As in "no, make that 1106", "failing that, Aeneas" and "make it 2 for Ajax"."""
    news = (Word.FOE, Word.HEX, Small.NUMBER)
    signs = (Small.INSTEAD, Small.ELSE, Small.MAYBE, Small.EXCEPT, Small.NOT)
    said = [spot for spot in clause.said if spot.kind not in JOINTS]
    changes = has(said, *signs[:-1]) or [spot.typed for spot in said[:-1]] == ["no"]
    is_bare = all(spot.kind in (*signs, *news) for spot in said) and has(said, *news)
    is_his = not clause.subject or (has(said, Small.NUMBER) and has(clause.subject, Word.FRIEND))
    return is_bare and changes and is_his and bool(_amended(scene, clause))


def _amended(scene: Scene, clause: Clause) -> Sequence[Order]:
    if not clause.subject:
        for_the_rest = [order for order in scene.planned if isinstance(order, Rest) and has(clause.said, Small.NUMBER)]
        last = scene.last_orders()
        goes_far = any(isinstance(order, Move) and order.goal.steps for order in last)
        return last if last and (goes_far or not for_the_rest) else for_the_rest
    named = values(clause.subject, Word.FRIEND)
    return [order for order in scene.planned if isinstance(order, Move) and order.hero in named]


def _amend(scene: Scene, clause: Clause) -> None:
    said = clause.said
    for kind in (Word.FOE, Word.HEX):
        said = without_contrast(said, kind, Small.NOT, Small.EXCEPT)
    foes, hexes, numbers = tuple(values(said, Word.FOE)), values(said, Word.HEX), values(said, Small.NUMBER)
    for order in _amended(scene, clause):
        if isinstance(order, Attack) and foes and order.strikes:
            kept = order.strikes[0].targets if has(said, Small.ELSE) else ()
            scene.give([replace(order, strikes=(replace(order.strikes[0], targets=(*kept, *foes)),))])
        elif isinstance(order, Move) and hexes:
            scene.give([replace(order, goal=Goal(Aim.TO, int(hexes[0])))])
        elif isinstance(order, Move | Rest) and numbers and order.goal and order.goal.aim in (Aim.FORWARD, Aim.BACK):
            steps = next((int(number) for number in numbers if int(number) != order.goal.steps), 0)
            scene.give([replace(order, goal=replace(order.goal, steps=steps))] if 0 < steps <= MOST_STEPS else [])
        elif isinstance(order, Place) and hexes:
            scene.give([replace(order, hex=int(hexes[0]))])
    scene.guess()


def _spared_foes(scene: Scene, clause: Clause) -> list[str]:
    """As in "nobody attack Hector" and "don't attack Hector", where no one hero is meant."""
    core = [spot for spot in clause.said if spot.kind not in JOINTS]
    is_for_all = values(clause.subject, Word.GROUP) == ["nobody"] and not has(clause.subject, Word.FRIEND)
    if not clause.subject and has(core[:1], Small.NOT) and not (scene.mentioned or scene.context.said):
        is_for_all, core = True, core[1:]
    forbids = has(core[:1], Word.ATTACK) and all(spot.kind in (Word.FOE, Small.ELSE) for spot in core[1:])
    if not (is_for_all and forbids):
        return []
    spares_all = bool(scene.orders) and len(core) == 1  # "..., and nobody else attacks"
    return [foe.id for foe in scene.battle.in_play(scene.side.enemy)] if spares_all else values(core, Word.FOE)


def _spare(scene: Scene, foes: list[str]) -> None:
    """Each who was to attack one of them keeps his other targets."""
    scene.needless = "No planned attack names him."
    given = {order.hero for order in scene.orders if isinstance(order, Attack)}
    for order in (order for order in scene.planned if isinstance(order, Attack) and order.hero not in given):
        if any(set(foes) & set(strike.targets) for strike in order.strikes):
            left = (replace(each, targets=tuple(id for id in each.targets if id not in foes)) for each in order.strikes)
            strikes = tuple(strike for strike in left if strike.targets)
            scene.give([Attack(order.hero, strikes, order.if_able and bool(strikes))])


def _abandons_bodies(clause: Clause) -> bool:
    """As in "forget the bodies" and "leave Coon where he lies"."""
    core = [spot for spot in clause.said if spot.kind not in JOINTS]
    gives_up = bool(core) and core[0].typed.startswith(("forget", "leave", "ignore", "skip"))
    return gives_up and not clause.subject and has(core[1:2], Word.BODY, Word.SLAIN)


def _abandon_bodies(scene: Scene, clause: Clause) -> None:
    """Whoever was to carry one stays instead."""
    named = values(clause.said, Word.SLAIN)
    bearers = [order for order in scene.planned if isinstance(order, Move) and order.carry]
    scene.give([Move(order.hero, Goal(Aim.STAY)) for order in bearers if order.carry in named or not named])


def _swap(scene: Scene, clause: Clause) -> None:
    pair = values([*clause.subject, *clause.said], Word.FRIEND)
    if len(pair) != 2:
        return
    targets = [spot for spot in clause.said if spot.typed.startswith("target")]
    understood = (Word.SWAP, Word.FRIEND, Small.WITH, *JOINTS)
    scene.skip(*(spot for spot in clause.said if spot.kind not in understood and spot not in targets))
    if targets:
        attacks = [attack for id in pair if (attack := scene.attack_of(id))]
        scene.give([replace(attack, hero=id) for id, attack in zip(pair, attacks[::-1], strict=False) if attacks[1:]])
    elif scene.setting_up:
        formations.swap(scene, pair)
    elif all(scene.heroes[id].in_play for id in pair):
        one, other = (scene.heroes[id] for id in pair)
        scene.give([Move(one.id, Goal(Aim.TO, other.hex)), Move(other.id, Goal(Aim.TO, one.hex))])

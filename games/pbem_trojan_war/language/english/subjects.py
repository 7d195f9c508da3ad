"""Who a clause is about: those whom it names, a group less its exceptions, or whoever is meant if it names none."""

from dataclasses import dataclass, field
from itertools import dropwhile, takewhile

from pbem.kit.english import JOINTS, Small
from pbem.kit.spotting import Spot, filler_of, has, values
from pbem_trojan_war.language.english.clauses import Clause, is_one_man, is_participle
from pbem_trojan_war.language.english.lexicon import ACTORS, DEEDS, Word
from pbem_trojan_war.language.english.scene import Scene
from pbem_trojan_war.rules.position.orders import Aim, Attack, Move, Rest, Strike

_MOST_UNKNOWN_WORDS = 2
_CRIES = ("attack", "charge", "fight", "engage", "storm", "assault", "shoot", "fire", "open fire", "kill")
"""Any other verb of attack, with no name beside it, is likelier to be talk."""
_BY_MANY = ("gang", "pile", "swarm", "mob")
_PLACES = ([Word.PLACE], [Word.BESIDE, Word.PLACE])
_NEAR = 3
"""In hexes."""


@dataclass
class Subject:
    heroes: list[str]
    groups: list[str]
    """By which they were named, if not each by his own name."""
    said: list[Spot]
    """The rest of the clause, without the words that only said who."""
    excepted: list[str] = field(default_factory=list)
    """Those who are left out of an order to the whole army."""

    @property
    def is_the_army(self) -> bool:
        return self.groups in (["rest"], ["all"])

    def narrow(self, heroes: list[str]) -> None:
        self.heroes, self.groups = heroes, ["some"]


def subject_of(scene: Scene, clause: Clause) -> Subject:
    groups, named = values(clause.subject, Word.GROUP), values(clause.subject, Word.FRIEND)
    subject = Subject(scene.subject(clause.subject), groups, clause.said)
    if "nobody" in groups:
        subject.groups, subject.said = ["rest"], [Spot(Small.NOT, "", "nobody"), *clause.said]
        if named:
            _spare_from_a_ban(scene, subject, named)
    elif not clause.subject:
        subject.heroes, subject.groups = _unspoken(scene, clause.said)
    elif groups == ["3"] and is_one_man(clause):
        subject.heroes, subject.groups = subject.heroes[:1], []
    elif groups and named and clause.subject[0].kind == Word.GROUP:
        subject.heroes, subject.groups = named, []  # "the weak ones, Nireus and Sinon"
        scene.guess()
    elif groups and named:
        subject.groups = [*groups, "named"]
        if not clause.subject[-1].after and clause.subject[-1].kind == Word.GROUP:
            scene.guess()  # With no article, the group's word may only describe him.
        if "rest" in groups and scene.orders:
            scene.guess()  # In "... and Ajax, all others stay", Ajax may belong to the order before.
    if groups == ["archers"] and subject.heroes[2:] and {"both", "two"} & filler_of(clause.subject):
        shooting = [id for id in subject.heroes if scene.planned_attack(id)]
        subject.heroes = shooting if len(shooting) == 2 else subject.heroes
        scene.guess()  # He has more than two.
    if subject.groups:
        subject.said = list(dropwhile(lambda spot: spot.kind in JOINTS, subject.said))
        _leave_out_exceptions(scene, subject)
        if not scene.setting_up:
            _narrow_by_position(scene, subject)
    return subject


def _spare_from_a_ban(scene: Scene, subject: Subject, named: list[str]) -> None:
    """As in "Ajax and Teucer, nobody else attacks"."""
    subject.heroes = [id for id in subject.heroes if id not in named]
    planned = {order.hero: order for order in scene.planned if isinstance(order, Attack) and order.strikes}
    if has(subject.said, Word.ATTACK):
        scene.give([planned.get(id) or Attack(id, (Strike(),)) for id in named])
    else:
        subject.groups = ["some"]
    scene.guess()


def _leave_out_exceptions(scene: Scene, subject: Subject) -> None:
    said = subject.said
    at = next((at for at, spot in enumerate(said) if spot.kind == Small.EXCEPT), len(said))
    if not (said[at:] and (at == 0 or has(said[at + 1 : at + 2], *ACTORS))):
        return
    names = list(takewhile(lambda spot: spot.kind in (Small.EXCEPT, *ACTORS, *JOINTS), said[at:]))
    excepted, after = scene.subject(names), said[at + len(names) :]
    scene.skip(*(spot for spot in after if at and spot.kind != Small.NUMBER))
    subject.said = [*said[:at], *(spot for spot in after if not at or spot.kind == Small.NUMBER)]
    subject.excepted = excepted if subject.is_the_army else []
    subject.narrow([id for id in subject.heroes if id not in excepted])


def _narrow_by_position(scene: Scene, subject: Subject) -> None:
    """As in "everyone next to Hector", "the chariots on the left" and "get everyone away from Hector"."""
    said, heroes = subject.said, subject.heroes
    if has(said[-1:], Small.HIM) and has(said[-2:-1], Word.FETCH):
        subject.said = said = [*said[:-2], said[-2]._replace(kind=Word.ATTACK), said[-1]]  # "Everyone get him"
    if has(said[:1], Word.BESIDE) and has(said[2:], Word.ATTACK, Word.WAY):
        other = said[1]
        if other.kind == Small.HIM and (foe := scene.last_foe()):
            other = other._replace(kind=Word.FOE, value=foe)
        is_near = said[0].value == "toward" and has(said, Word.ATTACK) and other.kind == Word.FOE
        beside = _those_beside(scene, heroes, other)
        if (within := said[0].typed.removeprefix("within ")).isdigit() and other.kind == Word.FOE:
            subject.narrow(_those_near(scene, heroes, other, int(within)))
        else:
            subject.narrow(_those_near(scene, heroes, other) if is_near else beside)
        subject.said = [*said[2:], other] if has(said, Word.ATTACK) else said[2:]
    elif values(said[:1], Word.PLACE) == ["wall"] and said[0].after == "on the" and has(said[1:2], *DEEDS):
        to_wall = scene.battle.board.distances(scene.battle.board.wall[scene.side])
        subject.narrow([id for id in heroes if scene.heroes[id].hex and to_wall[scene.heroes[id].hex] <= 1])
        subject.said = said[1:]
    elif has(said[:1], Word.PLACE) and has(said[1:], *DEEDS):
        on_that_wing = [hero.id for hero in scene.members(said[0].value)]
        scene.skip(said[0])
        if has(said[1:2], *DEEDS):
            subject.narrow([id for id in heroes if id in on_that_wing])
        subject.said = said[1:]
    elif has(said, Word.FROM) and has(said[-1:], Word.FOE) and (near := _those_near(scene, heroes, said[-1])):
        subject.narrow(near)
        scene.guess()  # He has not said how near is too near.
    elif anyone := next(filter(_is_whoever_is_beside, said), None):
        subject.narrow(_those_beside(scene, heroes, anyone))


def _those_beside(scene: Scene, heroes: list[str], enemy: Spot) -> list[str]:
    battle = scene.battle

    def is_beside(id: str) -> bool:
        foes = battle.around(scene.heroes[id].hex, scene.side.enemy) if scene.heroes[id].hex else []
        return any(enemy.kind != Word.FOE or foe.id == enemy.value for foe in foes)

    scene.mentioned += [enemy.value] if enemy.kind == Word.FOE else []
    return list(filter(is_beside, heroes))


def _those_near(scene: Scene, heroes: list[str], foe: Spot, within: int = _NEAR) -> list[str]:
    hex, board = scene.heroes[foe.value].hex, scene.battle.board
    return [id for id in heroes if hex and scene.heroes[id].hex and board.distance(hex, scene.heroes[id].hex) <= within]


def _is_whoever_is_beside(spot: Spot) -> bool:
    return spot.kind == Word.ANY_FOE and ("next to" in spot.typed or "adjacent" in spot.typed)


def _unspoken(scene: Scene, said: list[Spot]) -> tuple[list[str], list[str]]:
    """The hero of the clause before; the best for the deed; or else the whole army. Then the group, if it is one."""
    core = [spot for spot in said if spot.kind not in (*JOINTS, Small.NOT, Small.INSTEAD)]
    if not core or sum(spot.kind == Small.UNKNOWN for spot in core) > _MOST_UNKNOWN_WORDS:
        return [], []
    if not scene.orders and (answered := scene.answered()):
        return answered, []
    if _goes_on_about_the_last(scene, said):
        return scene.last_friends(), []
    core = [spot for spot in core if spot.kind != Word.ANY_FOE or spot is not core[0]] or core  # "Somebody ..."
    bodies = [id for id in values(core, Word.FOE, Word.SLAIN) if not scene.heroes[id].alive and scene.heroes[id].hex]
    if bodies and core[0].kind in (Word.CARRY, Word.FETCH):
        return _nearest_bearer(scene, bodies[0]), []
    foes = values(core, Word.FOE) or ([scene.last_foe()] if has(core[1:2], Small.HIM) else [])
    if foes and (core[0].kind == Word.ATTACK or core[0].typed == "get") and not scene.setting_up:
        if not all(foes):
            return [], []
        scene.guess()
        if core[0].typed.startswith(_BY_MANY) or "everything" in filler_of(said):
            return [hero.id for hero in scene.members("rest")], ["all"]
        return _best_attacker(scene, Strike(tuple(foes), bow=core[0].value == "bow"), said), []
    if not _is_for_the_army(core):
        return [], []
    if core[-1].typed.endswith("come to us") and any(
        isinstance(order, Rest) and order.goal and order.goal.aim is Aim.BACK for order in scene.given
    ):
        return [], []  # It only says why the army goes back.
    if movers := _those_who_go_that_way(scene, core):
        scene.guess()
        return movers, []
    says_how_far = has(core[1:], Small.NUMBER, Word.ROW, Word.PLACE) or core[-1].typed.endswith("come to us")
    says_how_far = says_how_far or (has(core, Small.NUMBER) and "only" in filler_of(core))
    says_how_far = says_how_far and core[0].value not in ("north", "south")  # "Down 5" may be the score.
    is_a_ban = has(said, Small.NOT) and [spot.typed for spot in core] == ["attacks"]
    if not is_a_ban and (not says_how_far or scene.last_friends()):
        scene.guess()  # It may be a cry, or be for one hero.
    return [hero.id for hero in scene.members("rest")], ["rest"]


def _goes_on_about_the_last(scene: Scene, said: list[Spot]) -> bool:
    follows_an_order = any(line.unit for line in scene.context.said[-1:])
    if has(said, Small.INSTEAD) and follows_an_order:
        scene.guess()  # "Back 4, I meant"
        return True
    has_just_moved = any(line.key.endswith("/move") and " to " in line.text for line in scene.context.said[-1:])
    if has_just_moved and has(said[:1], Word.ATTACK) and not scene.orders and _ends_beside_a_target(scene, said):
        scene.guess()
        return True
    return (
        (follows_an_order and [spot.typed for spot in said] == ["no", "attack"])
        or (said[0].kind in (Small.AND, Small.THEN, Small.BUT) and bool(scene.context.said))
        or any(scene.heroes[id].side is scene.side and scene.heroes[id].alive for id in scene.mentioned)
    )


def _ends_beside_a_target(scene: Scene, said: list[Spot]) -> bool:
    """Of the hero whose move was the last line."""
    end = scene.hex_of(scene.context.said[-1].unit)
    hexes = (scene.heroes[id].hex for id in values(said, Word.FOE))
    return any(end and hex and scene.battle.board.distance(end, hex) == 1 for hex in hexes)


def _those_who_go_that_way(scene: Scene, said: list[Spot]) -> list[str]:
    """In "ok, but back 1", where the plan sends a few heroes back and the rest elsewhere."""
    ways, goal = values(said, Word.WAY), scene.goal_of_the_rest()
    if not (scene.context.takes_plan and ways == ["back"]) or (goal and goal.aim is Aim.BACK):
        return []
    return [order.hero for order in scene.planned if isinstance(order, Move) and order.goal.aim is Aim.BACK]


def _nearest_bearer(scene: Scene, body: str) -> list[str]:
    to_body = scene.battle.board.distances(frozenset({scene.heroes[body].hex}))
    free = [hero for hero in scene.members("rest") if hero.normal and hero.hex and not hero.carrying]
    scene.guess()
    return [hero.id for hero in sorted(free, key=lambda hero: to_body[hero.hex])[:1]]


def _best_attacker(scene: Scene, strike: Strike, said: list[Spot]) -> list[str]:
    army, hex = scene.battle.best_first(scene.members("rest")), scene.heroes[strike.targets[0]].hex
    if hex and any(spot.typed.endswith(("nearest", "closest")) for spot in said):
        army.sort(key=lambda hero: scene.battle.board.distance(hero.hex or hex, hex))
    able = ([hero.id] for hero in army if scene.is_legal([Attack(hero.id, (strike,))]))
    return next(able, [hero.id for hero in army[:1]])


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
        return has(core, Word.WAY) or [spot.kind for spot in others] in (*_PLACES, [Word.ROW])
    if first.kind == Word.ATTACK:
        return first.typed.startswith(_CRIES) or has(core, Word.PLACE, Word.ANY_FOE)
    return first.kind in (Word.WAY, Word.STAY) or [spot.kind for spot in core[:2]] == [Small.NUMBER, Word.WAY]

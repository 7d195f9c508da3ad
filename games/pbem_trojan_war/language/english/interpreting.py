"""From a sentence to its orders: for sure, as a guess to be asked about, or none because it is talk."""

import re
from contextlib import suppress
from functools import partial
from itertools import takewhile

from msgspec.structs import replace

from pbem.engine import Context, Flaw, Line, OrderError
from pbem.kit.english import JOINTS, Small, tokens
from pbem.kit.spotting import Spot, did_you_mean, has, has_game_word, respelling, values
from pbem_trojan_war.language.english import formations
from pbem_trojan_war.language.english.clauses import Clause, clauses
from pbem_trojan_war.language.english.deeds import DeedReader
from pbem_trojan_war.language.english.fitting import order_heroes, order_the_rest
from pbem_trojan_war.language.english.lexicon import ACTORS, Word, spots_in
from pbem_trojan_war.language.english.scene import Scene
from pbem_trojan_war.language.english.standing import standing_words
from pbem_trojan_war.language.groups import MARK
from pbem_trojan_war.language.reading import read, read_orders
from pbem_trojan_war.language.spelling import line_for
from pbem_trojan_war.rules.box.terms import Where, hex_name
from pbem_trojan_war.rules.position.battle import View
from pbem_trojan_war.rules.position.orders import Aim, Attack, Goal, Move, Place, Strike

_NAMES = (Word.FRIEND, Word.FOE, Word.SLAIN, Word.HEX)
_COMMANDING = (Word.ATTACK, Word.WAY, Word.STAY, Word.GOD, Word.CARRY, Word.GUARD, Word.HABIT, Word.SWAP)
_QUESTIONS = ("what", "why", "how", "who", "where", "which")
_MOST_WORDS = 80
_MOST_UNKNOWN_WORDS = 2


class _Unclear(Exception):
    """It may be an order, but no reading fits."""


def interpret(view: View, text: str, context: Context) -> list[Line]:
    refusal = None
    try:
        if lines := read(view, text):
            return _as_people_mean_it(view, text, lines)
    except OrderError as error:
        refusal = error
    scene = Scene(view, context)
    spots = spots_in(view, scene.side, text)
    if slip := respelling(text, spots, partial(read, view)):
        raise slip
    try:
        lines = _lines(scene, spots)
    except _Unclear:
        raise _error(scene, spots, refusal) from None
    if lines and scene.unsure:
        raise did_you_mean(lines, scene.unsure)
    if not lines and refusal and not has(spots, Small.TALK, Small.WISH, Small.IS) and _is_telling(refusal, spots):
        raise _error(scene, spots, refusal)
    return lines


def units(view: View, text: str) -> list[str]:
    """A counter or a standing order is no part of a hero's own orders, so it has no unit."""
    scene = Scene(view, Context())
    spots = spots_in(view, scene.side, text)[:_MOST_WORDS]
    if has(spots, Word.GOD, Word.ASK, Word.RESERVES, Small.ALWAYS):
        return []
    return values((spot for clause in clauses(spots) for spot in clause.subject), Word.FRIEND)


def _as_people_mean_it(view: View, text: str, lines: list[Line]) -> list[Line]:
    """The exact grammar takes "after Hector" and "up to 0905" for moves that stop short, which nobody means by them."""
    words = " ".join(tokens(text))
    if not re.search(r"\b(?:after|onto) [a-z]|\bup to [0-9]", words):
        return lines
    battle, orders = view.battle(), read_orders(view, text)
    attackers = {order.hero for order in orders if isinstance(order, Attack)}
    meant = []
    for order, line in zip(orders, lines, strict=True):
        meant.append(line)
        if not isinstance(order, Move):
            continue
        goal, foe = order.goal, battle.heroes.get(order.goal.hero)
        if foe and foe.in_play and foe.side is not battle.heroes[order.hero].side and order.hero not in attackers:
            meant.append(line_for(view, Attack(order.hero, (Strike((foe.id,)),), if_able=True)))
        elif goal.aim is Aim.NEXT_TO and goal.hex and "up to" in words and not battle.at(goal.hex):
            meant[-1] = line_for(view, replace(order, goal=Goal(Aim.TOWARD, goal.hex)))
    return meant


def _is_telling(refusal: OrderError, spots: list[Spot]) -> bool:
    """Whether the exact grammar got far enough for its refusal to count."""
    if refusal.flaw is not Flaw.INVALID:
        return True
    return not all(spot.kind in (Small.UNKNOWN, *JOINTS) for spot in spots[1:]) or has(spots, *_COMMANDING, Word.ASK)


def _lines(scene: Scene, spots: list[Spot]) -> list[Line]:
    if len(spots) > _MOST_WORDS:
        if has(spots, *_NAMES):
            raise _Unclear
        return []
    if has(spots, Word.AS_BEFORE) and scene.setting_up:
        rest = [spot for spot in spots if spot.kind != Word.AS_BEFORE]
        _take_clauses(scene, rest if has(rest, Word.FRIEND) else [])
        formations.as_before(scene)
    else:
        _take_clauses(scene, spots)
    if scene.orders:
        scene.unsure += (spot.typed for spot in spots if spot.meant and spot.kind in (*_NAMES, *_COMMANDING))
    lines = [(line_for(scene.view, order), order in scene.shares) for order in dict.fromkeys(scene.orders)]
    return [replace(line, text=line.text + MARK) if shared else line for line, shared in lines]


def _take_clauses(scene: Scene, spots: list[Spot]) -> None:
    unclear, unread = False, list[Spot]()
    for clause in clauses(spots):
        everything = [*clause.subject, *clause.said]
        if clause.aside:
            _take_aside(scene, clause)
        elif not _take(scene, clause):
            unclear = unclear or _may_be_order(scene, clause)
            unread += everything if has_game_word(everything) or has(everything, Small.NOT, Small.INSTEAD) else ()
        scene.mentioned += values(clause.said, Word.FOE, Word.FRIEND, Word.SLAIN) + scene.named(clause.subject)
    if unclear and not scene.orders:
        raise _Unclear
    scene.skip(*unread)


def _take_aside(scene: Scene, clause: Clause) -> None:
    """Talk is passed over, unless a whole order stands in it. That is then a guess."""
    said = clause.said
    named = has(clause.subject, *ACTORS) and not all(
        spot.meant or spot.typed in ("we", "us") for spot in clause.subject
    )
    aimed = has(said, Word.HEX) or (has(said, Word.ATTACK, Word.CARRY) and has(said, Word.FOE, Word.ANY_FOE))
    directed = has(said, Word.GO, Word.FETCH) and has(said, Word.WAY, Word.PLACE, Word.BESIDE)
    played = has(said, Word.GOD) and has(said, Word.GO, Word.FOE, Small.IF)
    opens_with_deed = bool(said) and said[0].kind in (Word.WAY, Word.STAY, Word.ATTACK, Word.GOD)
    told = (
        has(said, Small.WISH)
        or any(spot.typed in _QUESTIONS for spot in said[:1])
        or any(spot.kind == Small.TALK and spot.typed.endswith("ed") for spot in said[:1])
    )
    enemy_acts = bool(said) and said[0].kind == Word.FOE
    if (named or played) and (aimed or directed or played or opens_with_deed) and not (told or enemy_acts):
        with suppress(OrderError):
            if _take(scene, Clause(clause.subject, [spot for spot in said if spot.kind != Small.BECAUSE])):
                scene.skip(*(spot for spot in said if spot.kind == Small.BECAUSE))


def _take(scene: Scene, clause: Clause) -> bool:
    """Whether it gave any order. If it gave none, its words leave no doubt behind."""
    known, unsure = len(scene.orders), len(scene.unsure)
    if (texts := standing_words(scene, clause)) is not None:
        scene.give([order for text in texts for order in read_orders(scene.view, text)])
    elif has(clause.said, Word.SWAP):
        _swap(scene, clause)
    elif has(clause.said, Small.DITTO):
        _ditto(scene, clause)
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
    if groups and said and said[0].kind == Small.EXCEPT:
        excepted = list(takewhile(lambda spot: spot.kind in (Small.EXCEPT, Word.FRIEND, *JOINTS), said))
        heroes = [id for id in heroes if id not in values(excepted, Word.FRIEND)]
        said, groups = said[len(excepted) :], ["some"]
    said = [_as_escort(spot) for spot in said]
    if scene.setting_up:
        if heroes:
            formations.place(scene, heroes, said, as_group=bool(groups))
        return
    deed = DeedReader(scene, [] if groups else heroes, said).read()
    if groups in (["rest"], ["all"]) and not has(clause.subject, Word.FRIEND) and order_the_rest(scene, deed):
        return
    if groups and not {"wound", "panic", "stun", "hurt"} & set(groups) and not {"back", "home"} & set(deed.ways):
        heroes = [id for id in heroes if scene.heroes[id].normal and not scene.heroes[id].carrying]
    order_heroes(scene, [id for id in heroes if id != deed.beside], deed, as_group=bool(groups))


def _as_escort(spot: Spot) -> Spot:
    rescues = spot.kind == Word.SAVE or (spot.kind == Word.GOD and spot.value == "rescue")
    return spot._replace(kind=Word.CARRY) if rescues else spot


def _unspoken_subject(scene: Scene, said: list[Spot]) -> tuple[list[str], list[str]]:
    """The hero of the clause before; the best who can attack the foe named; or else the whole army."""
    core = [spot for spot in said if spot.kind not in (*JOINTS, Small.NOT)]
    if not core or sum(spot.kind == Small.UNKNOWN for spot in core) > _MOST_UNKNOWN_WORDS:
        return [], []
    runs_on = said[0].kind in (Small.AND, Small.THEN, Small.BUT) and bool(scene.context.said)
    if runs_on or any(scene.heroes[id].side is scene.side and scene.heroes[id].alive for id in scene.mentioned):
        return scene.last_friends(), []
    core = [spot for spot in core if spot.kind != Word.ANY_FOE or spot is not core[0]] or core  # "Somebody ..."
    bodies = [id for id in values(core, Word.FOE, Word.SLAIN) if not scene.heroes[id].alive and scene.heroes[id].hex]
    if bodies and core[0].kind in (Word.CARRY, Word.FETCH):
        to_body = scene.battle.board.distances(frozenset({scene.heroes[bodies[0]].hex}))
        free = [hero for hero in scene.members("rest") if hero.normal and hero.hex and not hero.carrying]
        scene.guess()
        return [hero.id for hero in sorted(free, key=lambda hero: to_body[hero.hex])[:1]], []
    if has(core, Word.FOE) and core[0].kind == Word.ATTACK and not scene.setting_up:
        strike = Strike(tuple(values(core, Word.FOE)))
        army = scene.battle.best_first(scene.members("rest"))
        scene.guess()
        return next(([hero.id] for hero in army if scene.is_legal([Attack(hero.id, (strike,))])), []), []
    for_all = core[0].kind in (Word.ATTACK, Word.WAY, Word.STAY) or (core[0].kind == Word.GO and has(core, Word.WAY))
    if for_all and not has(core, Word.FRIEND, Word.FOE, Word.HEX) and not any(spot.meant for spot in core):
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


def _amends(scene: Scene, clause: Clause) -> bool:
    """As in "no, make that 1106" and "failing that, Aeneas"."""
    bare = all(spot.kind in (Small.INSTEAD, Small.ELSE, Small.NOT, Word.FOE, Word.HEX, *JOINTS) for spot in clause.said)
    changes = has(clause.said, Small.INSTEAD, Small.ELSE) and has(clause.said, Word.FOE, Word.HEX)
    return bare and changes and not clause.subject and bool(scene.last_orders())


def _amend(scene: Scene, clause: Clause) -> None:
    foes, hexes = tuple(values(clause.said, Word.FOE)), values(clause.said, Word.HEX)
    for order in scene.last_orders():
        if isinstance(order, Attack) and foes and order.strikes:
            kept = order.strikes[0].targets if has(clause.said, Small.ELSE) else ()
            scene.give([replace(order, strikes=(replace(order.strikes[0], targets=(*kept, *foes)),))])
        elif isinstance(order, Move) and hexes:
            scene.give([replace(order, goal=Goal(Aim.TO, int(hexes[0])))])
        elif isinstance(order, Place) and hexes:
            scene.give([replace(order, hex=int(hexes[0]))])
    scene.guess()


def _swap(scene: Scene, clause: Clause) -> None:
    pair = values([*clause.subject, *clause.said], Word.FRIEND)
    if len(pair) != 2:
        return
    scene.skip(*(spot for spot in clause.said if spot.kind not in (Word.SWAP, Word.FRIEND, Small.WITH, *JOINTS)))
    if scene.setting_up:
        formations.swap(scene, pair)
    elif all(scene.heroes[id].in_play for id in pair):
        one, other = (scene.heroes[id] for id in pair)
        scene.give([Move(one.id, Goal(Aim.TO, other.hex)), Move(other.id, Goal(Aim.TO, one.hex))])


def _may_be_order(scene: Scene, clause: Clause) -> bool:
    """Of a clause that is not plainly talk, and that gave no order."""
    said = [spot for spot in clause.said if spot.kind not in JOINTS]
    present = [
        spot
        for spot in (*clause.subject, *said)
        if spot.kind in (Word.FRIEND, Word.FOE, Word.SLAIN) and not spot.meant and _is_here(scene, spot.value)
    ]
    lasting = has(said, Small.ALWAYS) and has(said, *_COMMANDING, Word.TOPIC)
    if lasting or has(said, Word.HEX) or (has(said, Word.TOPIC) and has(said, Small.NOT, Small.NUMBER, Small.HIM)):
        return True
    if has(present, Word.FRIEND) and said:
        return True
    commands = has(
        [spot for spot in said if not spot.meant], *_COMMANDING, Word.GO, Word.FETCH, Word.HELP, Word.PLACE, Word.BESIDE
    )
    definite_group = any(spot.kind == Word.GROUP and spot.value != "all" for spot in clause.subject)
    imperative = bool(said) and said[0].kind in (*_COMMANDING, Word.RESERVES, Small.NOT) and not said[0].meant
    brief = sum(spot.kind == Small.UNKNOWN for spot in said) <= 1
    if present or definite_group:
        return commands or (brief and bool(said) and said[0].kind == Small.UNKNOWN)
    return commands and brief and (imperative or (bool(clause.subject) and has(said[:1], *_COMMANDING)))


def _is_here(scene: Scene, id: str) -> bool:
    hero = scene.heroes[id]
    return bool(hero.hex) or hero.where in (Where.MUSTERED, Where.ARRIVED, Where.RETURNING)


def _error(scene: Scene, spots: list[Spot], refusal: OrderError | None) -> OrderError:
    """The exact grammar's refusal where it knows the cause, and otherwise an example made with his own hero."""
    if refusal and refusal.flaw is not Flaw.INVALID:
        return refusal
    unknown = " ".join(spot.typed for spot in spots if spot.kind == Small.UNKNOWN)
    commands = has(spots, *_COMMANDING, Word.GO, Word.HEX)
    if commands and not has(spots, *ACTORS):
        reason = "I can't tell which of your heroes is meant."
    else:
        reason = f'I can\'t make out "{unknown}".' if unknown else "I can't tell what is to be done, or where."
    examples = " or ".join(f'"{example}"' for example in _examples(scene, spots))
    fix = f"Write it like {examples}." if examples else 'Reply "help" for the orders.'
    return OrderError(reason, fix, Flaw.INVALID if commands else Flaw.DOUBTFUL)


def _examples(scene: Scene, spots: list[Spot]) -> list[str]:
    """Lines that work if they are sent back."""
    able = [hero.id for hero in scene.members("1") + scene.members("2") + scene.members("3")]
    id = next((id for id in (*values(spots, Word.FRIEND), *reversed(able)) if id in able), "")
    if not id or scene.view.state.side is not scene.side:
        return []
    name = scene.name(id)
    if scene.setting_up:
        return [f"{name} in the front line", f"place {name} near {hex_name(scene.hex_of(id))}"]
    foes = [scene.name(foe) for foe in values(spots, Word.FOE)]
    texts = [*(f"{name} attack {foe}" for foe in foes[:1]), f"{name} back 2", f"{name} attack", f"{name} stay"]
    return [text for text in texts if scene.is_legal(read_orders(scene.view, text))][:2]

"""From a sentence to its orders: for sure, as a guess to be asked about, or none because it is talk."""

import re
from functools import partial

from msgspec.structs import replace

from pbem.engine import Context, Flaw, Line, OrderError
from pbem.kit.english import JOINTS, Small
from pbem.kit.spotting import Spot, as_typed, did_you_mean, has, has_game_word, respelling, segments, values
from pbem_trojan_war.language.commenting import false_friends, timing
from pbem_trojan_war.language.english import formations
from pbem_trojan_war.language.english.adjusting import adjust
from pbem_trojan_war.language.english.asides import take_aside
from pbem_trojan_war.language.english.audit import hides_an_order, left_out
from pbem_trojan_war.language.english.clauses import Clause, clauses
from pbem_trojan_war.language.english.fitting import share_the_march
from pbem_trojan_war.language.english.lexicon import AJAX, LESSER_AJAX, Word
from pbem_trojan_war.language.english.plainness import is_plain
from pbem_trojan_war.language.english.refusals import COMMANDING, is_telling, may_be_order, refusal_for
from pbem_trojan_war.language.english.scene import Scene
from pbem_trojan_war.language.english.spotting import spots_in
from pbem_trojan_war.language.english.taking import take_clause
from pbem_trojan_war.language.groups import MARK
from pbem_trojan_war.language.reading import read, read_orders
from pbem_trojan_war.language.spelling import line_for
from pbem_trojan_war.rules.box.terms import God, Hex, Where
from pbem_trojan_war.rules.position.battle import View
from pbem_trojan_war.rules.position.orders import Aim, Attack, Goal, Move, Order, Place, Play, Rest
from pbem_trojan_war.rules.position.state import Stage

_NAMES = (Word.FRIEND, Word.FOE, Word.SLAIN, Word.HEX)
_BEARING = (
    *(Word.GROUP, Word.GOD, Word.ZEUS, Word.TOPIC, Word.BODY, Word.ATTACK, Word.WAY, Word.PLACE, Word.MOUNT),
    *(Small.NOT, Small.IF, Small.LATER),
)
_AN_ATTACK_OF_HIS = re.compile(r"(?i)(?:\w['’]s?|\bhis) (?:attack|shot)\b")
_ENDS_A_LIST = re.compile(r"(?i) with .*, and \w+ \w")
"""The exact grammar would give both orders to all who are named."""
_ONLY_A_COUNT = re.compile(r"(?i)(?!.*\b(?:forward|fwd|advance)\b)[a-z ,]+ [1-9]\W*")
_MOST_WORDS = 80
_MOST_SURE_CLAUSES = 2


class _Unclear(Exception):
    """It may be an order, but no reading fits."""


def interpret(view: View, text: str, context: Context) -> list[Line]:
    try:
        return [_against_a_free_counter(line, context) for line in _interpret(view, text, context)]
    except OrderError as doubt:
        doubt.guess = tuple(_against_a_free_counter(line, context) for line in doubt.guess)
        raise


def _against_a_free_counter(line: Line, context: Context) -> Line:
    """What costs no counter has a key of its own, which "strength nobody" needs if it is to take its place."""
    god, _, whom = line.text.partition(" ")
    keys = [each.key for each in context.planned if each.key.endswith(f"/{god}") and not each.standing]
    return replace(line, key=keys[0]) if keys and whom == "nobody" and god in ("strength", "unmist") else line


def _interpret(view: View, text: str, context: Context) -> list[Line]:
    text = _with_the_ajax_who_fights(view, text) if "ajax" in text.lower() else text
    refusal, exact = None, list[Line]()
    try:
        exact = read(view, text)
        if exact and not (_is_absurd(view, text) or _is_otherwise_meant(view, text, exact, context)):
            return [*_up_to_a_hex(view, text, exact), *_new_shares(view, exact, context)]
    except OrderError as error:
        refusal = error
    scene = Scene(view, context)
    spots = spots_in(view, scene.side, text)
    if _only_reports(scene, spots):
        return []
    if slip := respelling(text, spots, partial(_read_unless_absurd, view)):
        raise slip
    try:
        lines = _lines(scene, spots)
    except _Unclear:
        if exact:
            return exact
        says_no_more = not has(spots, Word.WAY, Word.HELP, Word.HEX)
        if scene.needless and says_no_more and sum(not clause.aside for clause in clauses(spots)) == 1:
            raise scene.needless from None
        raise refusal_for(scene, spots, refusal) from None
    if _AN_ATTACK_OF_HIS.search(text) and any(isinstance(order, Attack) and order.strikes for order in scene.orders):
        scene.guess()  # It speaks of an attack that is planned, and may be calling it off.
    is_conditional = has(spots[:1], Small.IF) and any(isinstance(order, Move | Attack) for order in scene.orders)
    if _loses_a_target(scene, spots) or is_conditional:
        scene.guess()
    if lines and scene.unsure and _only_orders_the_absent(scene):
        return []
    if (too_late := timing(text, lines)) and any(isinstance(order, Attack) for order in scene.orders):
        raise OrderError(too_late[0], did_you_mean(lines).fix, Flaw.DOUBTFUL, guess=lines)
    if lines and scene.unsure:
        raise did_you_mean(lines, as_typed(scene.unsure, text))
    if not lines and refusal and not has(spots, Small.TALK, Small.WISH, Small.IS) and is_telling(refusal, spots):
        raise refusal_for(scene, spots, refusal)
    return lines or exact


def units(view: View, text: str) -> list[str]:
    """A counter or a standing order is no part of a hero's own orders, so it has no unit."""
    scene = Scene(view, Context())
    spots = spots_in(view, scene.side, text)[:_MOST_WORDS]
    if has(spots, Word.GOD, Word.ASK, Word.RESERVES, Small.ALWAYS):
        return []
    return values((spot for clause in clauses(spots) for spot in clause.subject), Word.FRIEND)


def _new_shares(view: View, exact: list[Line], context: Context) -> list[Line]:
    scene = Scene(view, context)
    for order in (order for line in exact if line.text.startswith("rest ") for order in read_orders(view, line.text)):
        if isinstance(order, Rest) and order.goal:
            share_the_march(scene, order.goal)
    return [replace(line, text=line.text + MARK) for line in map(partial(line_for, view), scene.orders)]


def _loses_a_target(scene: Scene, spots: list[Spot]) -> bool:
    """Words that are read as a bare attack may only be about the one that he has ordered, as on when it is made."""
    unaimed = [
        order.hero
        for order in scene.orders
        if isinstance(order, Attack) and order.strikes and not order.strikes[0].targets and order not in scene.shares
    ]
    return not has(spots, Word.ANY_FOE) and any(scene.attack_of(id) for id in unaimed)


def _only_reports(scene: Scene, spots: list[Spot]) -> bool:
    """As "Ajax kills Asius!" does when he lies dead, and as a question about the past does."""
    if any(has(part, *COMMANDING, Word.GO, Word.HEX) for part in segments(spots)[1:]):
        return False
    if spots and spots[0].typed in ("did", "was", "were", "last time", "last turn") and not spots[0].after:
        return True
    names = (Word.FRIEND, Word.FOE, Word.SLAIN)
    echoes = len(spots) > 2 and spots[0].kind in names and spots[1].typed == "kills" and spots[2].kind in names
    return echoes and not (spots[0].kind == Word.FRIEND and scene.heroes[spots[2].value].in_play)


def _only_orders_the_absent(scene: Scene) -> bool:
    """As a guess at "Achilles still sulking, I take it" would."""
    return all(
        isinstance(order, Move | Place) and scene.heroes[order.hero].where is Where.ABSENT for order in scene.orders
    ) and any(word.endswith("ing") for word in scene.unsure)


def _is_otherwise_meant(view: View, text: str, exact: list[Line], context: Context) -> bool:
    """Within a longer line a word has its everyday sense, and the bare attack of "Get Hector! Ajax attack" a target."""
    scene, orders = Scene(view, context), read_orders(view, text)
    if any(isinstance(order, Place) and scene.is_leaned_on(order.hero) for order in orders):
        return True  # Whoever was just put beside him has to move with him.
    if not context.in_prose:
        return False
    attacks = (order for order in orders if isinstance(order, Attack) and order.strikes)
    is_unaimed = any(not attack.strikes[0].targets for attack in attacks)
    has_a_target = is_unaimed and (scene.talked_of(Word.FOE) or _AN_ATTACK_OF_HIS.search(text))
    if false_friends(view, text, exact) or _ENDS_A_LIST.search(text) or has_a_target:
        return True
    goes_back = any(isinstance(order, Move) and order.goal.aim is Aim.BACK for order in scene.given[-1:])
    if goes_back and _ONLY_A_COUNT.fullmatch(text):
        return True
    scene.orders = list(orders)
    adjust(scene, spots_in(view, scene.side, text))
    return scene.orders != orders


def _read_unless_absurd(view: View, text: str) -> list[Line]:
    return [] if _is_absurd(view, text) else read(view, text)


def _is_absurd(view: View, text: str) -> bool:
    """As the exact grammar reads them, "Ajax takes Hector" picks up a living foe, "put" sets up in mid-battle,
    "help" and "with" escort one who is well, and "drop back" lets go of nobody. The rules would refuse each."""
    if view.state.stage is Stage.SET_UP and any(isinstance(order, Rest) for order in read_orders(view, text)):
        return " near " in text.lower()  # "Everyone near 0920"
    if not re.search(r"(?i)\b(?:takes?|gets?|put|helps?|with|drops? back)\b", text):
        return False
    heroes = view.state.heroes

    def is_refused(move: Move) -> bool:
        helped = heroes[move.escort] if move.escort and re.search("(?i)help|with", text) else None
        needs_no_help = helped and not helped.needs_escort and helped.hex != heroes[move.hero].hex
        drops_nobody = move.drop and not (move.escort or move.carry or heroes[move.hero].carrying)
        return bool(needs_no_help or drops_nobody or (move.carry and heroes[move.carry].alive))

    return any(
        is_refused(order)
        if isinstance(order, Move)
        else isinstance(order, Place) and view.state.stage is not Stage.SET_UP
        for order in read_orders(view, text)
    )


def _with_the_ajax_who_fights(view: View, text: str) -> str:
    """Where only the lesser is in the battle, nobody troubles to say which."""
    heroes, gone = view.state.heroes, (Where.ABSENT, Where.REMOVED)
    is_still_to_come = view.state.stage is Stage.SET_UP and heroes[AJAX].where is not Where.MUSTERED
    is_still_to_come = (
        is_still_to_come and heroes[LESSER_AJAX].where is Where.MUSTERED and bool(re.search("[0-9]", text))
    )
    if (heroes[AJAX].where not in gone and not is_still_to_come) or heroes[LESSER_AJAX].where in gone:
        return text
    spots = spots_in(view, view.side or view.state.side, text)
    if any(spot.value in (AJAX, LESSER_AJAX) and spot.typed != "ajax" for spot in spots):
        return text
    return re.sub(r"(?i)\bajax\b", view.components.call[LESSER_AJAX], text)


def _up_to_a_hex(view: View, text: str, lines: list[Line]) -> list[Line]:
    """To the exact grammar "up to" is "next to", which nobody means of an empty hex."""
    if not re.search(r"(?i)\bup to [0-9]", text):
        return lines

    def is_empty(hex: Hex) -> bool:
        return bool(hex) and not view.battle().at(hex)

    return [
        line_for(view, replace(order, goal=Goal(Aim.TOWARD, order.goal.hex)))
        if isinstance(order, Move) and order.goal.aim is Aim.NEXT_TO and is_empty(order.goal.hex)
        else line
        for order, line in zip(read_orders(view, text), lines, strict=True)
    ]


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
        adjust(scene, spots)
    rescued = {order.hero for order in scene.orders if isinstance(order, Play) and order.god is God.RESCUE}
    scene.orders = [order for order in scene.orders if not _moves_one_of(order, rescued)]
    if scene.orders:
        scene.unsure += (spot.typed for spot in spots if spot.meant and spot.kind in (*_NAMES, *COMMANDING, Word.TOPIC))
    lines = [(line_for(scene.view, order), order in scene.shares) for order in dict.fromkeys(scene.orders)]
    if lines:
        orders = " ".join(line.text for line, _ in lines)
        scene.skip(*left_out(scene, spots, orders))
    elif hides_an_order(scene, spots):
        raise _Unclear
    return [replace(line, text=line.text + MARK) if shared else line for line, shared in lines]


def _moves_one_of(order: Order, heroes: set[str]) -> bool:
    return isinstance(order, Move) and order.hero in heroes and order.goal.aim is not Aim.STAY


def _take_clauses(scene: Scene, spots: list[Spot]) -> None:
    unclear, unread = False, list[Spot]()
    found = clauses(spots)
    if found and found[0].aside and not any(_names_its_subject(clause) for clause in found):
        scene.guess()  # Talk that runs on may only seem to turn into an order.
    if found[1:] and has(found[1].said[:1], Small.AND) and [spot.kind for spot in found[0].said] == [Small.UNKNOWN]:
        unread += found[0].said  # It may be the first name in a list.
    if scene.setting_up and not has(spots, Small.HE, Small.HIM, Small.THEY) and all(each.subject for each in found):
        found.sort(key=lambda clause: not has(clause.said, Word.HEX))  # Others may be placed by those with a hex.
    found.sort(key=_goes_with_the_rest)  # Their order may come later in the sentence.
    scene.named_later = {id for each in found[1:] if not each.aside for id in values(each.subject, Word.FRIEND)}
    for clause in found:
        everything = [*clause.subject, *clause.said]
        if scene.orders and clause.subject and _corrects(clause):
            corrected = scene.last_orders()
            scene.orders = [order for order in scene.orders if order not in corrected]
            scene.guess()
        if _only_heads_a_list(scene, clause):
            continue
        if clause.aside:
            take_aside(scene, clause, calls_it_off=has(spots, Small.CANCEL))
        elif not take_clause(scene, clause):
            unclear = unclear or may_be_order(scene, clause)
            unread += everything if _may_bear_on_orders(scene, everything) else ()
        elif not is_plain(scene, clause):
            scene.guess()
        scene.mentioned += values(clause.said, Word.FOE, Word.FRIEND, Word.SLAIN)
        scene.mentioned += values(clause.subject, Word.FRIEND) if clause.aside else scene.named(clause.subject)
    if unclear and not scene.orders:
        raise _Unclear
    scene.skip(*unread)
    if sum(not clause.aside for clause in found) > _MOST_SURE_CLAUSES and not all(map(_has_its_own_subject, found)):
        scene.guess()


def _goes_with_the_rest(clause: Clause) -> bool:
    return has(clause.said[-2:-1], Small.WITH) and values(clause.said[-1:], Word.GROUP) == ["rest"]


def _has_its_own_subject(clause: Clause) -> bool:
    return bool(clause.subject) or (has(clause.said, Word.GOD) and has(clause.said, Word.FOE))


def _only_heads_a_list(scene: Scene, clause: Clause) -> bool:
    """As the first words of "Archers on the wall: Teucer 0804, Meriones 1004" do, which place nobody else."""
    is_a_group = [spot.kind for spot in clause.subject] == [Word.GROUP] and clause.subject[0].value not in (
        "all",
        "rest",
    )
    members = scene.subject(clause.subject) if scene.setting_up and is_a_group else []
    return bool(members) and scene.ordered().issuperset(members) and has(clause.said, Word.PLACE)


def _corrects(clause: Clause) -> bool:
    """As "no, make that Sinon attack Hector" does the order before it."""
    opening = next((spot for spot in clause.said if spot.kind not in JOINTS), None)
    return bool(opening and opening.kind == Small.INSTEAD and opening.typed != "instead")


def _may_bear_on_orders(scene: Scene, spots: list[Spot]) -> bool:
    """Of a clause that gave none. A remark such as "nothing for it" may come before them."""
    if not scene.orders and not has(spots, *_NAMES, *_BEARING):
        return False
    return has_game_word(spots) or has(spots, Small.NOT, Small.INSTEAD)


def _names_its_subject(clause: Clause) -> bool:
    if clause.aside or "nobody" in values(clause.subject, Word.GROUP):
        return False
    return bool(clause.subject) or has(clause.said, Small.HE, Small.HIM)

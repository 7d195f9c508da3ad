"""Clauses that only tell or explain. They are passed over, unless an order may stand in one, which is then a guess."""

from contextlib import suppress

from pbem.engine import OrderError
from pbem.kit.english import Small
from pbem.kit.spotting import Spot, has, values
from pbem_trojan_war.language.english.clauses import Clause
from pbem_trojan_war.language.english.lexicon import ACTORS, DEEDS, Word
from pbem_trojan_war.language.english.scene import Scene
from pbem_trojan_war.language.english.taking import take_clause

_AIMS = (Word.FOE, Word.ANY_FOE, Word.SLAIN)
_QUESTIONS = ("what", "why", "how", "who", "where", "which")


def take_aside(scene: Scene, clause: Clause, calls_it_off: bool) -> None:
    """With `calls_it_off` the sentence cancels something, so a guess might be the very order that he wants dropped."""
    said = clause.said
    if scene.orders:
        _doubt_what_bears_on_the_orders(scene, clause)
    if has(said[:1], Small.BECAUSE) and said[0].typed == "so he" and has(said, Word.ATTACK) and has(said, Word.FOE):
        take_clause(scene, Clause([Spot(Small.HE, "", "")], said[1:]))  # "to 0907 so he can shoot Hector"
        scene.guess()
        return
    has_actor = _names_an_actor(clause)
    so = next((spot for spot in said[:2] if spot.typed in ("so he", "so they")), None)
    if so and not scene.orders and scene.mentioned:
        has_actor, said = True, said[said.index(so) + 1 :]  # "Phorcys is wounded, so he goes home"
        clause = Clause([Spot(Small.HE if so.typed == "so he" else Small.THEY, "", "")], said)
        scene.guess()
    if has(said[:1], Small.AND, Small.THEN) and not clause.subject and scene.orders and _is_aimed(said):
        has_actor = True  # "Ajax stands and has a stab at Hector"
    # As in "... and Paris tucked in behind him".
    is_placed = scene.setting_up and has(clause.subject, Word.FRIEND) and has(said[:3], Word.BESIDE, Word.PLACE)
    is_placed = is_placed and bool(scene.orders) and not has(said, Small.BECAUSE)
    if (is_placed or (_holds_an_order(said, has_actor) and not _only_tells(clause))) and not calls_it_off:
        with suppress(OrderError):
            if take_clause(scene, Clause(clause.subject, [spot for spot in said if spot.kind != Small.BECAUSE])):
                scene.skip(*(spot for spot in said if spot.kind == Small.BECAUSE))


def _doubt_what_bears_on_the_orders(scene: Scene, clause: Clause) -> None:
    said = clause.said
    is_a_reason = has(said[:2], Small.BECAUSE)
    if not is_a_reason:
        scene.skip(*(spot for spot in (*clause.subject, *said) if spot.kind == Word.HEX or spot.value == "rest"))
    if has(said[:1], Small.AND, Small.THEN) and not is_a_reason and has(clause.subject, Small.HE, Word.FRIEND):
        scene.skip(*(spot for spot in said if spot.kind == Word.ATTACK))  # "and then he can hit whoever is weaker"
    if [spot.typed for spot in said] == ["before"]:
        scene.skip(*said, *clause.subject)  # It is about the order of the attacks.
    if has(said[:1], Small.BECAUSE) and said[0].typed.startswith("while") and has(said, Word.FOE):
        scene.skip(*(spot for spot in said if spot.kind == Word.ATTACK))  # It may order that attack too.
    if is_a_reason and has(said, Word.WAY) and not has(said, Word.FOE):
        scene.skip(*said)  # "cover Nireus as he retreats" may order the retreat too.


def _names_an_actor(clause: Clause) -> bool:
    return has(clause.subject, *ACTORS) and not all(spot.meant or spot.typed in ("we", "us") for spot in clause.subject)


def _is_aimed(said: list[Spot]) -> bool:
    is_an_escort = has(said, Word.CARRY) and has(said, Word.FRIEND) and has(said, Word.WAY)
    return has(said, Word.HEX) or (has(said, Word.ATTACK, Word.CARRY) and has(said, *_AIMS)) or is_an_escort


def _holds_an_order(said: list[Spot], has_actor: bool) -> bool:
    plays_a_counter = has(said, Word.GOD) and has(said, Word.GO, Word.FOE, Small.IF)
    is_directed = has(said, Word.GO, Word.FETCH) and has(said, Word.WAY, Word.PLACE, Word.BESIDE)
    is_directed = is_directed or (has(said[:1], Word.BESIDE) and has(said[1:2], Word.FRIEND))
    opens_with_deed = has(said[:1], Word.WAY, Word.STAY, Word.ATTACK, Word.GOD)
    return plays_a_counter or (has_actor and (_is_aimed(said) or is_directed or opens_with_deed or _is_bidden(said)))


def _is_bidden(said: list[Spot]) -> bool:
    return any(spot.kind in DEEDS and spot.after.endswith(("should", "must")) for spot in said)


def _only_tells(clause: Clause) -> bool:
    """Of a wish, a question, the past, a description, or what the enemy does."""
    said = clause.said
    return (
        has(said, Small.WISH)
        or any(spot.typed in _QUESTIONS for spot in said[:1])
        or any(spot.kind == Small.TALK and spot.typed.endswith(("ed", "did")) for spot in said[:1])
        or (has(said, Small.TALK) and has(said[:1], Word.GO) and said[0].typed.endswith("ing"))
        or any(spot.typed.startswith("too ") for spot in said)
        or (has(said[:1], Small.IS) and not has(said, Word.ATTACK, Word.GO, Word.HEX) and not _is_bidden(said))
        or "nobody" in values(clause.subject, Word.GROUP)
        or has(said[:1], Word.FOE)
    )

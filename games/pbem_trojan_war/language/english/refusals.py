"""What to say of a sentence that gave no order: that it is talk, or how to write it."""

from pbem.engine import Flaw, OrderError
from pbem.kit.english import JOINTS, Small
from pbem.kit.spotting import Spot, has, values
from pbem_trojan_war.language.english.clauses import Clause, is_participle
from pbem_trojan_war.language.english.lexicon import ACTORS, Word
from pbem_trojan_war.language.english.scene import Scene
from pbem_trojan_war.language.reading import read_orders
from pbem_trojan_war.rules.box.terms import Where, hex_name

COMMANDING = (Word.ATTACK, Word.WAY, Word.STAY, Word.GOD, Word.CARRY, Word.GUARD, Word.HABIT, Word.SWAP, Word.ZEUS)
_ORDERING = (*COMMANDING, Word.GO, Word.FETCH, Word.HELP, Word.PLACE, Word.BESIDE)


def is_telling(refusal: OrderError, spots: list[Spot]) -> bool:
    """Whether the exact grammar got far enough for its refusal to count."""
    if refusal.flaw is not Flaw.INVALID:
        return True
    plain = (Small.UNKNOWN, Small.NUMBER, Word.GROUP, *JOINTS)
    return not all(spot.kind in plain for spot in spots[1:]) or has(spots, *COMMANDING, Word.ASK)


def may_be_order(scene: Scene, clause: Clause) -> bool:
    """Of a clause that is not plainly talk, and that gave no order."""
    said = [spot for spot in clause.said if spot.kind not in JOINTS]
    if _is_a_remark(clause, said):
        return False
    present = [
        spot
        for spot in (*clause.subject, *said)
        if spot.kind in (Word.FRIEND, Word.FOE, Word.SLAIN) and not spot.meant and _is_here(scene, spot.value)
    ]
    lasting = has(said, Small.ALWAYS) and has(said, *COMMANDING, Word.TOPIC)
    if lasting or has(said, Word.HEX) or (has(said, Word.TOPIC) and has(said, Small.NOT, Small.NUMBER, Small.HIM)):
        return True
    is_directed = has(said[1:2], *COMMANDING) or (has(said[1:2], Word.BESIDE) and bool(said[2:]))
    if has(said[:1], Word.PLACE, Small.NUMBER) and is_directed and not said[1].meant:
        return True  # "Front row holds", "Three hexes toward Troy"
    if sum(spot.kind == Small.UNKNOWN for spot in said) > 1 and not has(said, *_ORDERING, Word.FOE):
        return False  # "Nestor would make a long speech"
    if has(present, Word.FRIEND) and said:
        return True
    commands = has([spot for spot in said if not spot.meant], *_ORDERING)
    definite_group = any(spot.kind == Word.GROUP and spot.value != "all" for spot in clause.subject)
    imperative = bool(said) and said[0].kind in (*COMMANDING, Word.RESERVES, Small.NOT) and not said[0].meant
    brief = sum(spot.kind == Small.UNKNOWN for spot in said) <= 1
    if has([*clause.subject, *said[1:2]], Small.HIM) and has(said[:1], Word.GO, Word.FETCH) and scene.last_friends():
        return True  # "... so start him off"
    if present or definite_group:
        return commands or (brief and bool(said) and said[0].kind == Small.UNKNOWN)
    moves = has(said, Word.WAY, Word.ATTACK, Word.GO, Word.FETCH)
    spelt_out = len(said) > 2 and moves and has(said, Word.WAY, Word.PLACE, Word.ANY_FOE)
    return commands and brief and (imperative or spelt_out or (bool(clause.subject) and has(said[:1], *COMMANDING)))


def _is_a_remark(clause: Clause, said: list[Spot]) -> bool:
    """As "Paris panicking" and "I might attack him later" are, and a fear of what the enemy may do."""
    if has(said, Word.HEX):
        return False
    only_describes = has(said, Word.CONDITION) and all(
        spot.kind in (Word.CONDITION, Small.MAYBE, Word.SLAIN) for spot in said
    )
    muses = not clause.subject and has(said[:1], Small.MAYBE)
    foresees = [spot.kind for spot in said[:2]] == [Small.IF, Word.FOE] and not has(said, Word.GOD, Word.SAVE)
    foresees = foresees and any(spot.after.endswith(("i am", "i shall be", "i will be")) for spot in said)
    verbs = [spot for spot in said if spot.kind in _ORDERING and not spot.meant]
    is_going_on = (
        not clause.subject and bool(verbs) and all(is_participle(spot) or spot.kind == Word.PLACE for spot in verbs)
    )
    return only_describes or muses or foresees or (is_going_on and has(said, Small.UNKNOWN))


def _is_here(scene: Scene, id: str) -> bool:
    hero = scene.heroes[id]
    return bool(hero.hex) or hero.where in (Where.MUSTERED, Where.ARRIVED, Where.RETURNING)


def refusal_for(scene: Scene, spots: list[Spot], refusal: OrderError | None) -> OrderError:
    """The exact grammar's refusal where it knows the cause, and otherwise an example made with his own hero."""
    if refusal and refusal.flaw is not Flaw.INVALID:
        return refusal
    unknown = " ".join(spot.typed for spot in spots if spot.kind == Small.UNKNOWN)
    if "foot" in values(spots, Word.MOUNT) and (friends := values(spots, Word.FRIEND)) and not scene.setting_up:
        name = scene.name(friends[0])
        fix = f'Write it like "{name} back 1 on foot", or "{name} retreat on foot" for his retreats.'
        return OrderError("A hero leaves his chariot by moving without it.", fix)
    commands = has(spots, *COMMANDING, Word.GO, Word.HEX)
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

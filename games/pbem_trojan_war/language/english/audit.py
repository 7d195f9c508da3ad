"""A second look at a whole sentence once it has been read: whatever matters in it must be found in its orders."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from pbem.kit.english import JOINTS, Small
from pbem.kit.spotting import Spot, has, segments, values
from pbem_trojan_war.language.english.clauses import Clause, clauses, is_participle, tells
from pbem_trojan_war.language.english.lexicon import Word
from pbem_trojan_war.language.english.scene import Scene
from pbem_trojan_war.language.english.spotting import spots_in
from pbem_trojan_war.rules.box.terms import hex_name
from pbem_trojan_war.rules.position.orders import Attack, Move, Rest

_CONTRASTING = (Small.NOT, Small.EXCEPT, Small.BECAUSE, Small.IF, Word.BESIDE, Word.GUARD, Word.HELP)
"""After these, a name may be only a landmark or a reason."""
_DEEDS = (Word.ATTACK, Word.GO, Word.FETCH, Word.CARRY, Word.STAY, Word.WAY, Word.GOD, Word.HABIT, Word.ZEUS)
_JOINING = ("who", "which", "where", "what")
_BIDDING = frozenset(("let", "have", "make", "tell"))
_MODALS = frozenset(("will", "should", "must", "can", "may", "better", "want", "like", "let", "shall", "is to"))


def left_out(scene: Scene, spots: list[Spot], orders: str) -> Iterator[Spot]:
    """The words that make the reading a guess. `orders` is that reading, in the game's own words."""
    ordered = spots_in(scene.view, scene.side, orders)
    yield from _hexes(scene, spots, orders)
    if len(set(values(ordered, Word.FRIEND))) == 1:
        yield from (spot for spot in spots if spot.kind in _DEEDS and "both" in spot.after.split())
    found = clauses(spots)
    if len(found) > 1:
        if all(isinstance(order, Move | Attack | Rest) for order in scene.orders):
            yield from (spot for spot in spots if spot.kind == Small.ALWAYS)  # No such order lasts.
        # As in "both pressing", which goes back over more than its own clause.
        yield from (spot for spot in spots if spot.kind == Word.HABIT and spot.after.endswith(("both", "each")))
    for clause in found:
        yield from _in_an_aside(clause, ordered) if clause.aside else _names(clause, ordered)


def hides_an_order(scene: Scene, spots: list[Spot]) -> bool:
    """Of a sentence that seems to be talk. Nobody chats about an empty hex, or says what is to be done to a foe."""
    if has(spots, Small.WISH, Small.LATER, Small.MAYBE):
        return False
    if {spot.kind for spot in spots} - set(JOINTS) == {Word.FRIEND, Word.FOE} and spots[1].kind == Small.COMMA:
        return True  # "Hector: Ajax, Teucer"
    if has(spots[-1:], Small.CANCEL) and has(spots, Word.FRIEND):
        return True  # "Ajax attacking Hector is madness, skip that"
    stands = {hero.hex for hero in scene.heroes.values()}
    last = next(reversed(segments(spots)), [])
    names_a_hex = any(int(hex) not in stands for hex in values(last, Word.HEX)) and not has(last, Small.TALK)
    bidden = [spot for spot in last if spot.kind in _DEEDS and _MODALS.intersection(spot.after.split())]
    is_aimed = has(last, Word.FOE, Word.HEX) and has(last, Word.FRIEND, Small.HE) and last[0].kind != Word.FOE
    sends_him = any(verb.kind in (Word.GO, Word.FETCH) and him.kind == Small.HIM for verb, him in pairwise(last))
    if sends_him and has(spots, Word.FRIEND) and has(last[-1:], Word.WAY, Word.PLACE) and not has(last, Small.TALK):
        return True
    return names_a_hex or (bool(bidden) and is_aimed and not has(last, Small.TALK))


def _hexes(scene: Scene, spots: list[Spot], orders: str) -> list[Spot]:
    """A hex that he took the trouble to type is in his orders, or says where one of their heroes stands."""
    stands = {hero.hex for id, hero in scene.heroes.items() if scene.name(id) in orders}
    contrasted = [other for one, other in pairwise(spots) if one.kind in (Small.NOT, Small.EXCEPT)]
    hexes = (spot for spot in spots if spot.kind == Word.HEX and spot not in contrasted)
    return [spot for spot in hexes if hex_name(int(spot.value)) not in orders and int(spot.value) not in stands]


def _names(clause: Clause, ordered: list[Spot]) -> list[Spot]:
    """A hero or a counter that is named in a clause of orders is in those orders, unless it is named for contrast."""
    named = takewhile(lambda spot: spot.kind not in _CONTRASTING, [*clause.subject, *clause.said])
    known = values(ordered, Word.FRIEND, Word.GOD)
    if has(ordered, Word.GOD) and "nobody" in values(ordered, Word.GROUP) and has(clause.said, Small.NOT):
        known += values([*clause.subject, *clause.said], Word.FRIEND)[:1]  # "Don't heal Ajax" is "heal nobody".
    known += ["mist", *values([*clause.subject, *clause.said], Word.FRIEND)] if "unmist" in known else []
    known += ["rescue"] if has(ordered, Word.BODY, Word.CARRY) else []
    known += ["rescue body"] if has(ordered, Word.BODY) else []
    known += ["stop"] if any(spot.typed == "stop" for spot in ordered) else []
    return [spot for spot in named if spot.kind in (Word.FRIEND, Word.GOD) and spot.value not in known]


def _in_an_aside(clause: Clause, ordered: list[Spot]) -> Iterator[Spot]:
    """A remark may explain the orders. If it has a condition, or a deed for one of his own, it may change them."""
    said = clause.said
    yield from (spot for spot in said if spot.kind in (Small.IF, Word.ROW))
    counts = (pair for pair in pairwise(said) if {spot.kind for spot in pair} == {Small.NUMBER, Word.WAY})
    yield from (spot for pair in counts for spot in pair if not has(said, Word.FOE))  # "4 forward is enough"
    if has(said[:2], Small.BECAUSE):
        # The reason may have swallowed an order that follows it.
        yield from (spot for part in segments(said)[1:] for spot in part if spot.kind in _DEEDS and not tells(part))
        return
    if has(said, Small.WITH) or not has(said, Word.FOE):
        yield from (spot for spot in said if spot.kind == Word.GOD and spot.value not in values(ordered, Word.GOD))
    yield from (spot for spot in said if spot.kind == Word.TOPIC and has(said, Small.NOT))
    yield from (spot for spot in said if spot.kind == Small.CANCEL or spot.typed == "before")
    if clause.subject or any(spot.typed == "who" for spot in said[:2]):
        describes = has([spot for spot in said if spot.kind not in JOINTS][:1], Small.IS)  # "He is too far forward"
        deeds = (spot for spot in said if spot.kind in _DEEDS and not (describes and spot.kind == Word.WAY))
        yield from (spot for spot in deeds if not is_participle(spot))
    if has(said[:1], Small.AND, Small.THEN) and not has(said, Small.IS):
        yield from (spot for spot in clause.subject if spot.kind == Word.GROUP and spot.value != "all")
    yield from (spot for spot in clause.subject if spot.kind != Small.HE and _BIDDING.intersection(spot.after.split()))
    known = values(ordered, Word.FRIEND, Word.FOE)
    if (has(said[:1], Small.AND) or has(said, Word.BESIDE)) and not has(said, Small.IS):
        yield from (spot for spot in clause.subject if spot.kind == Word.FRIEND and spot.value not in known)
    if any(spot.kind == Word.FOE and spot.after.endswith(("at", "for", "on")) for spot in said):
        # "... and Sinon has another try at Hector"
        yield from (spot for spot in clause.subject if spot.kind == Word.FRIEND and spot.value not in known)
    is_told = has(said, Small.IS, Small.WISH) or any(
        spot.kind == Small.TALK and spot.typed not in _JOINING for spot in said
    )
    if not is_told:
        yield from (spot for spot in said if spot.kind == Word.FOE and spot.value not in known)

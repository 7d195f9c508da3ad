"""The set-up by formation: "archers on the wall", "Meriones behind Ajax", "swap Ajax and Teucer"."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from msgspec.structs import replace

from pbem.engine import OrderError
from pbem.kit.english import JOINTS, Small
from pbem.kit.spotting import Spot, has, values
from pbem_trojan_war.language.english.bearings import column_of, landmark, step
from pbem_trojan_war.language.english.clauses import without_contrast
from pbem_trojan_war.language.english.lexicon import Word
from pbem_trojan_war.language.english.scene import Scene
from pbem_trojan_war.language.reading import read_orders
from pbem_trojan_war.rules.book.deployment import set_up_area
from pbem_trojan_war.rules.box.terms import Hex, Where, illegal
from pbem_trojan_war.rules.position.orders import Order, Place

_ROWS = {"front": 0, "forward": 0, "advance": 0, "second": 1, "third": 2}
_ROUGHLY = ("round", "about", "somewhere")
_UNDERSTOOD = (
    *(Word.GO, Word.FETCH, Word.STAY, Word.HEX, Word.MOUNT, Word.PLACE, Word.WAY, Word.BESIDE, Word.GUARD, Word.HELP),
    *(Word.FRIEND, Word.GROUP, Small.WITH, Small.HIM, Small.THEY, Small.NOT, Small.INSTEAD, Word.ROW, *JOINTS),
)


def place(scene: Scene, heroes: list[str], said: list[Spot], as_group: bool) -> None:
    said = without_contrast(said, Word.HEX, Small.NOT, Small.EXCEPT)
    if shifted := _shifted(scene, heroes, said):
        scene.give(shifted, as_group)
        return
    understood = (*_UNDERSTOOD, Word.FOE) if "facing" in values(said, Word.BESIDE) else _UNDERSTOOD
    scene.skip(*(spot for spot in said if spot.kind not in understood))
    scene.skip(*(spot for spot in said if spot.kind == Word.WAY and spot.after.endswith("his")))  # Whose left?
    if as_group:
        heroes = [id for id in heroes if id not in scene.ordered()]
    mounts = values(said, Word.MOUNT)
    first = next((at for at, spot in enumerate(said) if spot.kind == Word.MOUNT), 0)
    chariot = (mounts[0] == "chariot") != has(said[:first], Small.NOT) if mounts else None
    if has(said, Small.NOT) and not mounts:
        return
    hexes = [int(hex) for hex in values(said, Word.HEX)]
    if len(heroes) == 1 and len(hexes) == 2 and hexes[0] == scene.hex_of(heroes[0]):
        del hexes[0]  # It only says where he was to be.
    if not hexes and (faced := _faced(scene, heroes, said)):
        scene.give([Place(id, faced, chariot, near=True) for id in heroes], as_group)
        return
    if len(hexes) == 1 and has(said, Small.WITH) and not has(said, Word.BESIDE, Word.PLACE, Word.WAY):
        heroes = [*heroes, *values(said, Word.FRIEND)]  # "Ajax with Teucer at 0508"
    elif hexes:
        scene.skip(*(spot for spot in said if spot.kind == Word.FRIEND))  # A hex leaves him no part.
    roughly = any(word in spot.after for spot in said if spot.kind == Word.HEX for word in _ROUGHLY)
    if len(hexes) == 1 and any(spot.typed.startswith("stack") for spot in said) and not as_group:
        hexes *= len(heroes)
    if len(hexes) == 1 < len(heroes) and not (as_group or roughly or has(said, Word.BESIDE)):
        scene.guess()  # They may be meant to share the hex.
    if 1 < len(hexes) < len(heroes):
        scene.guess()  # They may be the ends of a row.
    by_hex = any(one.kind in (Word.BESIDE, Word.GUARD) and other.kind == Word.HEX for one, other in pairwise(said))
    by_hex = by_hex and not any(spot.typed == "side by side" for spot in said)
    if len(hexes) == len(heroes) == 1:
        _bring_those_beside_him(scene, heroes[0], hexes[0])
    if len(hexes) == len(heroes) and not (roughly or by_hex):
        scene.give([Place(id, hex, chariot) for id, hex in zip(heroes, hexes, strict=True)])
    elif places := _places(scene, heroes, said, hexes):
        scene.give([Place(id, hex, chariot, near=True) for id, hex in zip(heroes, places, strict=False)], as_group)
    elif mounts and not has(said, Word.PLACE, Word.BESIDE, Small.UNKNOWN):
        standing = scene.set_up.heroes
        scene.give([Place(id, standing[id].hex, chariot, near=True) for id in heroes if standing[id].hex], as_group)


def _bring_those_beside_him(scene: Scene, id: str, hex: Hex) -> None:
    """After "Teucer behind Ajax", Ajax may yet be given a place. Teucer is to be behind that."""
    board, old = scene.battle.board, scene.set_up.heroes[id].hex
    if not (old and scene.is_leaned_on(id)):
        return
    earlier = [order for order in (*scene.given, *scene.orders) if isinstance(order, Place) and order.near]
    beside = [order for order in earlier if order.hero != id and board.distance(order.hex, old) == 1]
    for order in beside:
        moved = order.hex + hex - old
        scene.orders = [each for each in scene.orders if each != order]
        scene.give([replace(order, hex=_nearest_allowed(scene, order.hero, moved if moved in board.terrain else hex))])


def _shifted(scene: Scene, heroes: list[str], said: list[Spot]) -> list[Order]:
    """For "one row further back", from where each was to stand."""
    core = [spot for spot in said if spot.kind not in (*JOINTS, Word.GO)]
    if sorted(spot.kind for spot in core) != [Small.NUMBER, Word.WAY]:
        return []
    (way,), (steps,) = values(core, Word.WAY), values(core, Small.NUMBER)
    standing, way = scene.set_up.heroes, way.replace("advance", "forward")
    hexes = {id: step(scene.battle.board, scene.side, standing[id].hex, way, int(steps)) for id in heroes}
    moved = [id for id in heroes if standing[id].hex and hexes[id] != standing[id].hex]
    if any(hexes[id] not in _area(scene, [id]) for id in moved):
        scene.guess()
    return [Place(id, _nearest_allowed(scene, id, hexes[id]), near=True) for id in moved]


def _faced(scene: Scene, heroes: list[str], said: list[Spot]) -> Hex:
    """For "opposite Hector": the foremost hex in his column."""
    foes = [scene.heroes[id].hex for id in values(said, Word.FOE) if scene.heroes[id].hex]
    if "facing" not in values(said, Word.BESIDE) or not foes:
        return 0
    board = scene.battle.board
    return min(_area(scene, heroes), key=lambda hex: (abs(hex // 100 - foes[0] // 100), board.distance(hex, foes[0])))


def swap(scene: Scene, pair: list[str]) -> None:
    """The others are held to their places too, or they would fall back on stock ones."""
    set_up = scene.set_up
    hexes = {hero.id: hero.hex for hero in set_up.in_play(scene.side)}
    if absent := [id for id in pair if id not in hexes]:
        raise illegal(f"{scene.name(absent[0])} does not set up in this battle.")
    one, other = pair
    scene.give([Place(one, hexes[other]), Place(other, hexes[one])])
    unplaced = [id for id in hexes if id not in scene.ordered(shares=True)]
    scene.give([Place(id, hexes[id], near=True) for id in unplaced], as_group=True)


def as_before(scene: Scene) -> None:
    """Those of his last set-up who fight in this battle too, as near to their old places as they may be."""
    last = next((lines for lines in scene.context.past() if any(line.startswith("place ") for line in lines)), ())
    old: list[Order] = []
    for line in last:
        with suppress(OrderError):
            old += read_orders(scene.view, line)
    mustered = {hero.id for hero in scene.battle.those(scene.side, Where.MUSTERED)} - scene.ordered()
    again = [order for order in old if isinstance(order, Place) and order.hero in mustered]
    if not again:
        raise illegal("I have no earlier set-up of yours for these heroes.", 'Reply "ok" to take the suggested one.')
    moved: list[Order] = [
        replace(order, hex=_nearest_allowed(scene, order.hero, order.hex), near=True) for order in again
    ]
    scene.give(moved, as_group=True)


def _places(scene: Scene, heroes: list[str], said: list[Spot], hexes: list[Hex]) -> list[Hex]:
    """A hex for each of the heroes, or none if the words don't say where."""
    board, relation = scene.battle.board, (values(said, Word.BESIDE) or ["next to"])[0]
    words = values(said, Word.PLACE, Word.WAY, Word.ROW)
    leaders = scene.subject([spot for spot in said if spot.kind in (Word.FRIEND, Word.GROUP)])
    if not leaders and has(said, Small.HIM) and scene.leaned_on:
        leaders = scene.leaned_on[-1:]  # "with Ajax on his left and Teucer on his right"
    elif not leaders and has(said, Small.HIM, Small.THEY):
        leaders = [id for id in scene.last_friends(several=has(said, Small.THEY)) if id not in heroes]
    if relation == "next to" and {"left", "right"} & set(values(said, Word.WAY)) and leaders:
        relation = "left" if "left" in words else "right"  # "on Ajax's left"
    if anchors := hexes or list(_held_in_place(scene, leaders)):
        spots = [step(board, scene.side, anchor, relation) for anchor in anchors]
        ranked = sorted(_area(scene, heroes), key=lambda hex: _closeness(scene, hex, spots))
        taken = _taken(scene, heroes) | set(anchors if leaders else ())
        return [hex for hex in ranked if hex not in taken]
    if relation in ("left", "right") and "middle" in words:
        words = [word for word in words if word != "middle"] + [f"{relation} of middle"]
    if not (words or leaders) and relation in ("behind", "in front"):
        words = ["second" if relation == "behind" else "front"]
        relation = "next to"
    if not words or leaders:
        return []
    if heroes[1:] and words[-1].isdigit() and not has(said, Word.PLACE):
        standing, row = scene.set_up.heroes, min(max(int(words[-1]), 1), board.rows)  # Each keeps his column.
        return [_nearest_allowed(scene, id, max(standing[id].hex // 100, 1) * 100 + row) for id in heroes]
    taken = _taken(scene, heroes)
    return [hex for hex in _region(scene, heroes, words, relation) if hex not in taken]


def _closeness(scene: Scene, hex: Hex, spots: list[Hex]) -> tuple[int, int]:
    """The same row is nearer than another."""
    return min((scene.battle.board.distance(hex, spot), abs(hex % 100 - spot % 100)) for spot in spots)


def _held_in_place(scene: Scene, leaders: list[str]) -> Iterator[Hex]:
    """Where they stand. Each is given an order to stand there, so that nothing later moves him unasked."""
    set_up = scene.set_up if leaders else scene.battle
    for id in leaders:
        if not (hex := set_up.heroes[id].hex):
            raise illegal(f"{scene.name(id)} does not set up in this battle.", "Name another hero, or a hex.")
        if id not in scene.ordered(shares=True):
            scene.give([Place(id, hex, near=True)], as_group=True)
        scene.leaned_on.append(id)
        yield hex


def _region(scene: Scene, heroes: list[str], words: list[str], relation: str) -> list[Hex]:
    """The set-up area, beginning with the hexes that best fit the words."""
    board, area = scene.battle.board, _area(scene, heroes)
    to_enemy = board.distances(board.home[scene.side.enemy])
    front, rear = to_enemy[area[0]], to_enemy[area[-1]]
    marks = frozenset().union(*(landmark(board, scene.side, word, relation) for word in words))
    if marks and marks.isdisjoint(area):
        raise illegal("That is outside your set-up area.", f'Write "{scene.name(heroes[0])} in the front line".')
    if rows := [int(word) for word in words if word.isdigit()]:
        marks = frozenset(hex for hex in area if hex % 100 == rows[0])
    behind = {"rear", "back", "home"} & set(words) or (relation == "behind" and not marks)
    depth = min(front + 3, rear) if behind else front + next((_ROWS[word] for word in words if word in _ROWS), 0)
    if "last row" in words:
        last = max(area, key=lambda hex: abs(hex % 100 - area[0] % 100)) % 100
        marks = frozenset(hex for hex in area if hex % 100 == last)
    middle = (board.columns + 1) // 2
    keeps_his_file = len(heroes) == 1 and not column_of(board, words) and "flanks" not in words
    his_own = scene.set_up.heroes[heroes[0]].hex // 100 if keeps_his_file else 0
    columns = [3, board.columns - 2] if "flanks" in words else [column_of(board, words) or his_own or middle]

    def misfit(hex: Hex) -> tuple[int, ...]:
        off_row = board.distances(marks)[hex] if marks else abs(to_enemy[hex] - depth)
        off_column = min(abs(hex // 100 - column) for column in columns)
        # A line is filled from end to end, but a flank stays a clump.
        if marks or columns == [middle] or his_own:
            return off_row, off_column
        is_across = all((hex // 100 - middle) * (column - middle) < 0 for column in columns)
        return is_across, 2 * off_row + off_column, off_row

    return sorted(area, key=misfit)


def _area(scene: Scene, heroes: list[str]) -> list[Hex]:
    return set_up_area(scene.battle, scene.side, scene.heroes[heroes[0]] if len(heroes) == 1 else None)


def _taken(scene: Scene, heroes: list[str]) -> set[Hex]:
    """By heroes whom he has placed himself. The suggested ones make way."""
    set_up, placed = scene.set_up, scene.ordered(shares=True) - set(heroes)
    return {hero.hex for hero in set_up.in_play(scene.side) if hero.id in placed}


def _nearest_allowed(scene: Scene, id: str, hex: Hex) -> Hex:
    return min(_area(scene, [id]), key=lambda allowed: scene.battle.board.distance(hex, allowed))

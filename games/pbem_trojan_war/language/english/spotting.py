"""Finds the lexicon's words in a sentence, and settles by the position whom each name means."""

import re
from itertools import pairwise

from pbem.kit.english import JOINTS, Small
from pbem.kit.fallbacks import with_plain_fallbacks
from pbem.kit.spotting import Spot, has, segments, values
from pbem_trojan_war.language.english.descriptions import with_names
from pbem_trojan_war.language.english.lexicon import SHORTEST_PREFIX, Word, lexicon_for
from pbem_trojan_war.language.english.rewording import reworded, reworded_for_the_set_up
from pbem_trojan_war.language.english.rewording.hexes import UP
from pbem_trojan_war.rules.box.terms import Side, Where
from pbem_trojan_war.rules.position.battle import View
from pbem_trojan_war.rules.position.state import Stage

_PASSIVES = {"rescued": "rescue", "healed": "heal"}
_BARE = (Word.FRIEND, Small.IF_ABLE, Small.ELSE)
_TOGETHER = re.compile(
    r"(?i)\b(\w+) and (\w+) "
    r"(?:(?:next to|beside) (?:each other|one another)"
    r"|(?:together|side by side)(?!,? (?:at|on|in|near|around|by|somewhere)))"
)
_ORDERS = re.compile(r"(?i)\b(?:attacks?|hits?|shoots?|[0-9]{4})\b")
_NICKNAMES = frozenset(("ody", "dio", "neo", "aga", "ach", "ido", "hec", "dei", "sar", "pen"))
"""These can be nothing else. Any other start of three letters is asked about."""
_FEW = 2
_BARE_DEEDS: dict[str, tuple[str, str]] = {
    **dict.fromkeys(("up", "in"), (Word.WAY, "advance")),
    **dict.fromkeys(("ok", "as suggested", "as planned"), (Word.AS_PLANNED, "")),
    "out": (Word.STAY, ""),
}
_ORDINARY_STARTS = frozenset(("anti", "auto", "poly", "prot", "deme", "demo", "mela", "adam", "mene", "pent", "harp"))


def _with_blows_told(spots: list[Spot]) -> list[Spot]:
    """In "Ajax stunned two of them and wounded Coon", those words tell what happened. After "if" they are a test."""
    if [spot.kind for spot in spots] == [Word.FRIEND, Small.TALK] and (god := _PASSIVES.get(spots[1].typed)):
        return [spots[0], spots[1]._replace(kind=Word.GOD, value=god, meant=god)]  # "Ajax rescued" may be an order.
    told = list(spots)
    for at in range(1, len(spots) - 1):
        before, spot, following = told[at - 1], spots[at], spots[at + 1]
        has_doer = before.kind == Word.FRIEND or (before.kind == Small.AND and has(told[:at], Small.TALK))
        has_object = following.kind in (Word.FRIEND, Small.NUMBER, Small.THEY) and not following.after
        is_a_blow = (has_object and not spot.after) or (spot.typed == "killed" and not has(spots, Word.GOD, Word.BODY))
        if spot.typed == "shot" and before.kind == Word.FRIEND and all(each.kind in _BARE for each in spots[at + 1 :]):
            told[at] = spot._replace(kind=Word.ATTACK, value="bow", meant="shoot")  # It is one letter short.
        elif spot.kind == Word.CONDITION and has_doer and is_a_blow and not has(spots, Small.IF):
            told[at] = spot._replace(kind=Small.TALK)
    return told


def spots_in(view: View, side: Side, text: str) -> list[Spot]:
    lexicon, names = lexicon_for(view.components, side)
    heroes = view.state.heroes

    def other(word: str) -> Spot | None:
        if re.fullmatch("[0-9]{3,4}", word) and int(word) in view.components.board.terrain:
            return Spot(Word.HEX, word, word)
        if row := re.fullmatch("row([0-9]+)", word):
            return Spot(Word.ROW, row[1], f"row {row[1]}")
        if within := re.fullmatch("within([0-9]{1,2})", word):
            return Spot(Word.BESIDE, "toward", f"within {within[1]}")
        if word == "bearerof":
            return Spot(Word.BEARER, "", "carrying")
        if word == UP:
            # The Greeks face down the page, so their "up" may be either way.
            return Spot(Word.WAY, "forward", "up", "" if side is Side.TROJANS else "forward")
        if word not in _ORDINARY_STARTS and len(ids := names.matches(word)) == 1:
            return Spot(Word.FRIEND, ids[0], word)
        if (ids := shortened(word)) and (
            word.title() in text or word in _NICKNAMES or (_ORDERS.search(text) and not ids[1:])
        ):
            is_sure = word in _NICKNAMES or (text.startswith(word.title()) and word[3:] and not ids[1:])
            return Spot(Word.FRIEND, ids[0], word, "" if is_sure else view.components.cards[ids[0]].name)
        if "k" in word[1:-1] and (ids := names.matches(word.replace("k", "c"))):
            return Spot(Word.FRIEND, ids[0], word, view.components.cards[ids[0]].name)
        if f"{word} body" in text.lower() and len(ids := names.matches(word.removesuffix("s"))) == 1:
            return Spot(Word.FRIEND, ids[0], word.removesuffix("s"))
        return None

    def shortened(word: str) -> list[str]:
        """Those of his own on the map whose names begin so, the best first."""
        if word in _ORDINARY_STARTS - {"mene"} or len(word) < SHORTEST_PREFIX - 1:
            return []
        own = [hero for hero in heroes.values() if hero.side is side and hero.id.startswith(word)]
        return [hero.id for hero in (view.battle().best_first(own) if own else ()) if is_present(hero.id)]

    def is_present(id: str) -> bool:
        return bool(heroes[id].hex) or heroes[id].where is Where.MUSTERED

    def with_side(spot: Spot, is_a_foe: bool) -> Spot:
        """Each side has an Eurypylus, and the one who is attacked is the enemy's."""
        ids = names.matches(spot.meant or spot.typed) or [spot.value]
        id = max(ids, key=lambda id: (is_present(id), (heroes[id].side is side) != is_a_foe))
        friend = Word.FRIEND if heroes[id].alive or not heroes[id].hex else Word.SLAIN
        return spot._replace(kind=friend if heroes[id].side is side else Word.FOE, value=id)

    def is_an_enemy(word: str) -> bool:
        return any(heroes[id].side is not side for id in names.matches(word.lower()))

    text = with_plain_fallbacks(with_names(view, side, text), is_an_enemy)
    if view.state.stage is Stage.SET_UP:
        text = reworded_for_the_set_up(text)
    if "menelaus" in heroes and is_present("menelaus"):
        text = re.sub(r"(?<![a-z] )\bMen\b(?= (?:on|x|v|[0-9]{4})\b)", "Menelaus", text)
    text = reworded(text)
    if view.state.stage is Stage.SET_UP:
        text = _TOGETHER.sub(r"\2 beside \1", text)
    spots = _without_titles(_with_blows_told(lexicon.spot(text, other)))
    if view.state.stage is not Stage.SET_UP:
        spots = _with_bare_words_as_deeds(_with_heroes_for_hexes(view, side, spots))
    if has(spots, Word.GROUP) or len(values(spots, Word.FRIEND)) > _FEW:
        spots = [spot._replace(meant="") if spot.typed == "up" else spot for spot in spots]  # An army's is forward.
    spots = [
        with_side(spot, _is_aimed_at(spots[at - 1 : at], spot)) if spot.kind == Word.FRIEND else spot
        for at, spot in enumerate(spots)
    ]
    spots = [_unless_he_has_arrived(view, spot, spots) for spot in spots]
    spots = _with_stop_weapon(spots)
    for at, (verb, foe) in enumerate(pairwise(spots)):
        if verb.typed.startswith("captur") and foe.kind == Word.FOE and heroes[foe.value].alive:
            spots[at] = verb._replace(kind=Word.ATTACK, value="hand", meant="attack")  # Only a body can be captured.
    return _with_slashes_settled(spots) if "/" in text else spots


def _with_heroes_for_hexes(view: View, side: Side, spots: list[Spot]) -> list[Spot]:
    """As in "0913 attacks 0812, 0409 to 0407", where each order begins with a hero's hex."""
    named = list(spots)
    for at, spot in enumerate(spots):
        opens_an_order = at == 0 or (has(spots[:1], Word.HEX) and spots[at - 1].kind in (Small.COMMA, Small.AND))
        if spot.kind == Word.HEX and opens_an_order and has(spots[at + 1 : at + 2], Word.ATTACK, Word.HEX, Word.STAY):
            own = [hero.id for hero in view.battle().at(int(spot.value)) if hero.side is side]
            named[at] = spot._replace(kind=Word.FRIEND, value=own[0]) if len(own) == 1 else spot
    return named


def _with_bare_words_as_deeds(spots: list[Spot]) -> list[Spot]:
    """In "Ajax up and Nestor back", the "up" is no filler. Without it the two would make a list."""
    found: list[Spot] = []
    for at, spot in enumerate(spots):
        found.append(spot)
        deed = _BARE_DEEDS.get(spot.before) if spot.kind == Word.FRIEND else None
        if not deed:
            continue
        so_far = segments(found)[-1:]
        has_no_deed = all(each.kind in (Word.FRIEND, Word.GO, Word.FETCH, *JOINTS) for part in so_far for each in part)
        is_followed = has(spots[at + 1 : at + 2], Small.COMMA, Small.AND) and has(
            spots[at + 2 : at + 4], Word.FRIEND, Word.GROUP
        )
        if has_no_deed and is_followed:
            found.append(Spot(*deed, spot.before))
    return found


def _with_stop_weapon(spots: list[Spot]) -> list[Spot]:
    """To "stop Ajax" is to play that counter on him, unless the words go on to say what he is to stop."""
    named = list(spots)
    for at, spot in enumerate(spots[:-1]):
        is_on_him = spot.typed == "stop" and spots[at + 1].kind == Word.FRIEND and spots[at + 1].after in ("", "on")
        after = spots[at + 2 : at + 3]
        if is_on_him and (has(after, Small.ALWAYS, Small.EXCEPT) or spots[at + 1].after == "on"):
            named[at] = spot._replace(kind=Word.GOD, value="stop", typed="stop weapon")
        elif is_on_him and not spots[at + 1].before and (not after or has(after, Small.COMMA, Small.INSTEAD)):
            named[at] = spot._replace(kind=Word.GOD, value="stop", typed="stop weapon", meant="stop weapon")
    return named


def _is_aimed_at(before: list[Spot], name: Spot) -> bool:
    is_set_on = has(before, Word.FRIEND) and name.after == "on"
    return (
        is_set_on
        or has(before, Word.ATTACK)
        or "helpless" in values(before, Word.GOD)
        or name.after.endswith(("their", "at"))
    )


def _without_titles(spots: list[Spot]) -> list[Spot]:
    """As the first words of "their king Agamemnon" and "poor Coon" are."""
    kept: list[Spot] = []
    for spot in spots:
        while spot.kind == Word.FRIEND and spot.after in ("", "guy", "man") and kept and _is_a_title(kept[-1]):
            spot = spot._replace(after=kept.pop().after)
            if kept and kept[-1].typed == "the other":
                kept.pop()
        kept.append(spot)
    return kept


def _is_a_title(spot: Spot) -> bool:
    has_an_article = spot.after.endswith(("the", "their", "my", "our"))
    is_a_noun = spot.kind == Small.UNKNOWN and has_an_article and not spot.typed.endswith(("ing", "s"))
    return is_a_noun or spot.typed in ("poor", "king", "archer")


def _unless_he_has_arrived(view: View, spot: Spot, spots: list[Spot]) -> Spot:
    """To "bring on" one who waits at the edge of the map is to move him. He is no replacement."""
    named = values(spots[spots.index(spot) + 1 :][:1], Word.FRIEND) if spot.typed == "bring on" else []
    if not (named and view.state.heroes[named[0]].where in (Where.ARRIVED, Where.RETURNING)):
        return spot
    says_where = has(spots, Word.BESIDE, Word.HEX, Word.PLACE, Word.WAY, Word.ATTACK)
    return spot._replace(kind=Word.GO) if says_where else spot._replace(kind=Word.WAY, value="advance")


def _with_slashes_settled(spots: list[Spot]) -> list[Spot]:
    """A slash is "or" between foes. In "Ajax/Teucer" it is "and", and in "Ajax/Hector" it is "against"."""
    after_a_friend = {Word.FRIEND: Small.AND, Word.FOE: Word.ATTACK}
    return [
        spot._replace(kind=after_a_friend.get(Word(spots[at + 1].kind), spot.kind))
        if spot.typed == "or" and has(spots[at - 1 : at], Word.FRIEND) and has(spots[at + 1 : at + 2], *after_a_friend)
        else spot
        for at, spot in enumerate(spots)
    ]

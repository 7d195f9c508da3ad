"""Puts a name in the place of a description, such as "my stunned man" or "the one who killed Coon"."""

import re

from pbem.kit.spotting import has
from pbem_trojan_war.language.english.lexicon import Word, lexicon_for
from pbem_trojan_war.rules.box.terms import Condition, Side, hex_name
from pbem_trojan_war.rules.position.battle import View

_MAN = "(?:guy|man|one|fella|fellow|chap|bloke|hero|dude)"
_CONDITIONS = {
    **dict.fromkeys(("wounded", "injured", "hurt", "bleeding"), Condition.WOUNDED),
    **dict.fromkeys(("panicked", "panicking", "scared", "frightened"), Condition.PANICKED),
    **dict.fromkeys(("stunned", "dazed", "dizzy"), Condition.STUNNED),
}
_BY_CONDITION = re.compile(rf"(?i)\b(?:the|my|our) ({'|'.join(_CONDITIONS)}) {_MAN}\b")
_KILLER = re.compile(rf"(?i)\b(?:the {_MAN} (?:who|that)|whoever) (?:killed|slew|got) (\w+)")
_THE_DOCTOR = re.compile(rf"(?i)\b(?:the|their|my) (?:doctor|surgeon)(?: {_MAN})?\b(?!.*(?:machaon|podalirius))")
_HIS_PLACE = re.compile(r"(?i)\btakes? (\w+?)(?:['’]s?|(?<=s)) (?:place|spot|position|hex)\b")
_LET_BE = re.compile(r"(?i)^(?:i'd )?(?:forget(?: about)?|ignore|avoid|leave(?= \w+ alone)) (\w+)(?: alone)?\W*$")
_IN_HIS_STEAD = re.compile(r"(?i)^(\w+) (?:attacks? )?instead of (\w+)\W*$")
_BROTHER = re.compile(r"(?i)\b(\w+)\b(?:,? \w+){1,3} ((?:his|your|ur) brother)\b(?!,? [A-Z])")
_BROTHERS = {"menelaus": "Agamemnon", "agamemnon": "Menelaus", "teucer": "Ajax", "ajax": "Teucer"}


def with_names(view: View, side: Side, text: str) -> str:
    text = _BY_CONDITION.sub(lambda found: _the_only_one(view, side, found) or found[0], text)
    text = _HIS_PLACE.sub(lambda found: _to_his_hex(view, side, found[1]) or found[0], text)
    text = _LET_BE.sub(lambda found: _let_be(view, side, found[1]) or found[0], text)
    text = _IN_HIS_STEAD.sub(lambda found: _hands_over(view, side, found) or found[0], text)
    text = _THE_DOCTOR.sub("maybe Machaon", text)
    text = _KILLER.sub(lambda found: _likely_killer(view, side, found[1]) or found[0], text)
    if (found := _BROTHER.search(text)) and (brother := _BROTHERS.get(found[1].lower())):
        return text.replace(found[2], brother)
    return text


def _let_be(view: View, side: Side, name: str) -> str:
    """A foe is not to be attacked, or his body fetched."""
    _, names = lexicon_for(view.components, side)
    foes = [hero for id in names.matches(name.lower()) if (hero := view.state.heroes[id]).side is not side and hero.hex]
    return "" if not foes else f"nobody attack {name}" if foes[0].alive else f"forget the body of {name}"


def _hands_over(view: View, side: Side, pair: re.Match[str]) -> str:
    """If both are his own, the first is to have the second's order."""
    _, names = lexicon_for(view.components, side)
    own = {hero.id for hero in view.battle().in_play(side)}
    are_his = all(own.intersection(names.matches(name.lower())) for name in pair.groups())
    return f"swap {pair[1]} for {pair[2]}" if are_his else ""


def _to_his_hex(view: View, side: Side, name: str) -> str:
    _, names = lexicon_for(view.components, side)
    hexes = [hero.hex for hero in view.battle().in_play(side) if hero.id in names.matches(name.lower())]
    return f"maybe toward {hex_name(hexes[0])}" if hexes else ""


def _the_only_one(view: View, side: Side, described: re.Match[str]) -> str:
    """Of his own. If there are several, it is a guess. One who is attacked is an enemy, and is found later."""
    lexicon, _ = lexicon_for(view.components, side)
    condition = _CONDITIONS[described[1].lower()]
    heroes = [hero for hero in view.battle().in_play(side) if hero.condition is condition]
    is_attacked = has(lexicon.spot(described.string[: described.start()])[-1:], Word.ATTACK)
    if is_attacked or not heroes:
        return ""
    return f"{described[0]} maybe" if heroes[1:] else view.components.call[heroes[0].id]


def _likely_killer(view: View, side: Side, victim: str) -> str:
    """The position does not record who it was, so this is the best foe near the body. "Maybe" makes it a guess."""
    battle, (_, names) = view.battle(), lexicon_for(view.components, side)
    bodies = [body for body in battle.bodies() if body.side is side and body.id in names.matches(victim.lower())]
    foes = battle.best_first(battle.in_play(side.enemy))
    if not (bodies and foes):
        return ""
    killer = min(foes, key=lambda foe: max(battle.board.distance(foe.hex, bodies[0].hex), 2))
    return f"maybe {view.components.call[killer.id]}"

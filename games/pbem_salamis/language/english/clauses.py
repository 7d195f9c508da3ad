"""Cuts a sentence into clauses, and tells those that order from those that only talk."""

from itertools import pairwise

from pbem.kit.english import JOINTS, Small
from pbem.kit.spotting import Spot, has, segments, values
from pbem_salamis.language.english.lexicon import Word

NAMES = (Word.SHIP, Word.TARGET, Word.SQUARE)
STANDING = (Word.AREA, Word.RANK, Word.PREFER, Word.SPARE, Word.STOP)
_CHANGES = (Word.ORDER, Small.ELSE, Small.INSTEAD, Small.EXCEPT)
_MOST_UNKNOWN_WORDS = 2


def clauses(spots: list[Spot]) -> list[list[Spot]]:
    found: list[list[Spot]] = []
    for part in segments(spots):
        orders = [clause for clause in found if not tells(clause)]
        if orders and has(part[:2], Small.ELSE):
            orders[-1] += part  # It goes back over any reason that was given in between.
        elif found and _goes_on(found[-1], part):
            found[-1] += part
        else:
            found.append(part)
    return found


def _goes_on(clause: list[Spot], part: list[Spot]) -> bool:
    if has(clause, Small.IF) and has(part, Word.STOP) and not has(clause, Word.TARGET):
        return True
    if has(clause[:2], Small.NOT) and (len(clause) < 3 or (has(clause, Word.TARGET) and has(part, Word.ATTACK))):
        return False  # "Not P14, ..."
    is_left_alone = has(clause[:2], Small.NOT, Word.HOLD) and not has(clause, Word.TARGET, Word.SQUARE)
    if is_left_alone and has(clause, Word.SHIP) and has(part[:1], Small.COMMA) and has(part, Word.SAIL):
        return False  # "Don't move A1, move A5"
    if has(clause[:2], Small.NOT) and not has(clause, *NAMES) and any(spot.typed == "so" for spot in part[:2]):
        return False  # "I don't want to block Corinth, so ..."
    if any(spot.typed == "so i will" for spot in part[:2]) and not has(clause, Word.ATTACK, Word.SAIL):
        return False  # The reason comes first.
    if has(part[:3], Small.IF, Small.ELSE, Small.IF_ABLE):
        return True
    if tells(clause[-len(segments(clause)[-1]) :]) or tells(part):
        return False
    if has(part, Word.AUTO):
        return not has(clause, *NAMES)
    if has(part, *STANDING) or has(clause, *STANDING):
        return (has(part, Word.RANK) and has(clause, Word.RANK)) or (
            has(clause, Word.PREFER) and not has(part, Word.SHIP)
        )
    if has(part, Small.THEN) and has(segments(clause)[-1], Small.IF):
        return True
    if any(spot.kind == Small.THEN and not spot.typed.endswith("then") for spot in part):
        return False  # "... and next round"
    if has(part, Small.THEN):
        # The battle comes at once, so "to K7 then attack" is one round's order.
        return has(clause, Word.SQUARE) and not has(clause, Word.TARGET) and not has(part, Word.SHIP, Word.SQUARE)
    return not (has(part, Word.SHIP) and has(clause, Word.SHIP) and has(clause, Word.TARGET, Word.SQUARE, Word.HOLD))


def tells(spots: list[Spot]) -> bool:
    before_condition = next((spots[:at] for at, spot in enumerate(spots) if spot.kind == Small.IF), spots)
    core = [spot for spot in before_condition if spot.kind not in JOINTS]
    enemy_acts = has(core[:1], Word.TARGET) and len(core) > 1 and not has(core, Word.SHIP, *_CHANGES)
    told = has(before_condition, Small.TALK, Small.IS, Small.WISH, Small.BECAUSE)
    marker = next((at for at, spot in enumerate(core) if spot.kind in (Small.TALK, Small.IS, Small.WISH)), 0)
    commands = has(core[:marker], Word.SHIP) and has(core[:marker], Word.ATTACK, Word.SAIL)
    return (told and not commands) or (enemy_acts and not all(spot.kind == Word.TARGET for spot in core))


def holds_whole_order(clause: list[Spot]) -> bool:
    """As in "S2 is going to have a nice go at P4"."""
    set_on = any(
        ship.kind == Word.SHIP and (goal.kind, goal.after) in ((Word.TARGET, "on"), (Word.SQUARE, "to"))
        for ship, goal in pairwise(clause)
    )
    acts = set_on or (has(clause, Word.ATTACK, Word.SAIL) and has(clause, Word.TARGET, Word.SQUARE))
    enemy_acts = has([spot for spot in clause if spot.kind in NAMES][:1], Word.TARGET) and not has(clause, Small.WITH)
    enemy_acts = enemy_acts and not has(clause[:1], Word.ATTACK)
    asks = clause[0].typed in ("what", "why", "how", "who", "which")
    bids = has(clause[:1], Word.ATTACK) and has(clause[1:2], Word.TARGET) and not clause[0].typed.endswith("ing")
    return acts and (bids or has(clause, Word.SHIP)) and not (has(clause, Small.WISH) or enemy_acts or asks)


def may_be_order(clause: list[Spot]) -> bool:
    """Of a clause that gave no order."""
    if tells(clause):
        # "Let's go after the one that took A1", "if it is gone, P12 is fine"
        resolves = any(spot.kind == Word.ATTACK and spot.after.endswith(("let us", "i will")) for spot in clause)
        has_fallback = has(clause[:1], Small.IF, Small.ELSE) and has(clause, Word.TARGET)
        bids = has(clause[:1], Word.ATTACK) and any(spot.after.endswith("that") for spot in clause)
        return (resolves and has(clause, Word.SHIP)) or has_fallback or bids
    core = [spot for spot in clause if spot.kind not in JOINTS and not spot.meant]
    if core and core[0].after.startswith("does") and not has(core, Word.ATTACK, Word.SAIL, Word.FIRE, Word.SQUARE):
        return False  # "Does P1 ever do anything?"
    unknown = sum(spot.kind == Small.UNKNOWN for spot in core)
    verbs = (Word.ATTACK, Word.FIRE, Word.DUEL, Word.PREFER, Word.SPARE, Word.AUTO, Word.STOP)
    named = has([spot for spot in core if spot.typed[-1].isdigit()], *NAMES)
    lasting = has(core, Small.ALWAYS) and has(core, *verbs, Word.SAIL, Word.HOLD)
    lasting = lasting or (has(core, Word.ROUNDS) and has(core, Small.NUMBER))
    names_much = len(values(core, *NAMES)) > 1 or has(core, *verbs, Word.SAIL, Word.SQUARE)
    intends = any(spot.after.endswith(("going to", "i will", "let us", "want to")) for spot in core[:1])
    named = named and (unknown < _MOST_UNKNOWN_WORDS or names_much or intends)
    return named or lasting or (has(core[:1], *verbs) and len(core) > 1 and unknown < _MOST_UNKNOWN_WORDS)

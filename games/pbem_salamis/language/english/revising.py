"""Clauses that change the move which was given or suggested before: "use S4", "P11 first", "K8 rather than K7"."""

import re

from pbem.engine import Context
from pbem.kit.english import JOINTS, Small
from pbem.kit.spotting import Spot, doubts, filler_of, has, segments, values
from pbem_salamis.language.english.clauses import NAMES
from pbem_salamis.language.english.lexicon import Word, spots_in
from pbem_salamis.language.reader import MOVE
from pbem_salamis.language.vocabulary import own_fleet
from pbem_salamis.rules.state import View

_FALLBACKS = ("backup", "fallback", "second choice")
_SENDS_IN = ("send", "go", "use", "risk", "keep going", "continue", "board", "attack")


class Reviser:
    """Each method gives the changed move in the game's own words, or nothing if the clause is no such change."""

    def __init__(self, view: View, context: Context) -> None:
        self.view = view
        self.unsure: list[str] = []
        self.unclear: list[Spot] = []
        moves = [line for line in (*context.planned, *context.said) if line.key == MOVE]
        self.has_move = any(line.key == MOVE for line in context.said)
        self.takes_plan = context.takes_plan
        self.last_move = spots_in(view, moves[-1].text) if moves else []
        """His own, or the suggested one. "But use S4" changes it."""
        self.last_ship = "".join(values(self.last_move, Word.SHIP)[:1])
        earlier = self.last_move if self.has_move else []
        earlier = earlier or spots_in(view, re.sub(r"(?i)\bso \w+ can\b.*", "", context.talk))
        self.ship = "".join([ship for ship in values(earlier, Word.SHIP) if ship in own_fleet(view)][-1:])
        self.target = next(iter(values(earlier, Word.TARGET)), "")
        """The ship and the Persian last named, for which "it" may stand."""
        self.recalls = bool(earlier) and not self.has_move
        """They were named only in talk."""
        self.same_ship = bool(re.search(r"(?i)\bsame (?:ship|boat)\b", context.talk))

    def fallback(self, clause: list[Spot]) -> str:
        """A sentence such as "If Athens gets her first, go for P10" goes on with the attack before it."""
        old = values(self.last_move, Word.TARGET)
        new = [target for target in values(clause, Word.TARGET) if target not in old]
        others = set(values(clause, Word.SHIP)).intersection(own_fleet(self.view)) - {self.last_ship}
        if not (self.has_move and old and len(new) == 1 and has(clause[:2], Small.IF)) or others:
            return ""
        self.unsure.append("")
        return f"{self.last_ship} attack {' else '.join((*old, *new))}"

    def other_targets(self, clause: list[Spot]) -> str:
        """As in "P12 instead of P5", where P5 is one of the targets of the move before."""
        old, named = values(self.last_move, Word.TARGET), values(clause, Word.TARGET)
        if not (len(named) == 2 and has(clause, Small.EXCEPT) and named[1] in old) or has(clause, Word.SHIP):
            return ""
        self.unsure += doubts(spot for spot in clause if spot.kind != Small.EXCEPT)
        targets = (named[0] if target == named[1] else target for target in old)
        return f"{self.last_ship} attack {' else '.join(dict.fromkeys(targets))}"

    def reordered_targets(self, clause: list[Spot]) -> str:
        """As in "go for P11 first" and "add P13 as a third choice", which keep the ship of the move before."""
        old, named = values(self.last_move, Word.TARGET), values(clause, Word.TARGET)
        if has(clause, Word.SWAP) and len(old) == 2 and not has(clause, *NAMES):
            self.unsure += doubts(clause)
            return f"{self.last_ship} attack {old[1]} else {old[0]}"
        if not (old and len(named) == 1) or has(clause, Word.SHIP, Word.SQUARE, Word.ANY_SHIP, Small.NOT, Small.EXCEPT):
            return ""
        if named[0] in old and "first" in values(clause, Word.ORDER):
            targets = [*named, *old]
        elif any(spot.kind == Word.TARGET and spot.after.endswith("add") for spot in clause):
            targets = [*old, *named]
        elif any(spot.kind == Small.ELSE and spot.typed.endswith(_FALLBACKS) for spot in clause):
            targets = [old[0], *named]
        else:
            return ""
        self.unsure += [*doubts(clause), *([""] if self.has_move and targets[0] != old[0] else [])]
        return f"{self.last_ship} attack {' else '.join(dict.fromkeys(targets))}"

    def changed_square(self, clause: list[Spot]) -> str:
        """A free square alone, as in "K8 rather than K7", is for the ship of the suggested move."""
        squares, ships = values(clause, Word.SQUARE), values(self.last_move, Word.SHIP)
        is_a_contrast = len(squares) == 2 and squares[1] in values(self.last_move, Word.SQUARE)
        has_more = has(clause, Word.SHIP, Word.TARGET, Small.TALK) or (has(clause, Small.NOT) and not is_a_contrast)
        if self.ship or has_more or not (squares and ships):
            return ""
        if not self.view.situation.occupied.isdisjoint(squares):
            return ""
        self.unsure += [] if squares == values(self.last_move, Word.SQUARE) and not doubts(clause) else [""]
        return f"{ships[0]} to {squares[0]}"

    def changed_move(self, clause: list[Spot]) -> str:
        """A ship alone, or targets alone, take their place in the move before."""
        old_ships, old_targets = values(self.last_move, Word.SHIP), values(self.last_move, Word.TARGET)
        is_another = self.target and not self.has_move and [self.target] != old_targets[:1]
        old_targets = [self.target] if is_another else old_targets
        if self.has_move and clause[0].typed == "no" and has(clause[1:2], Small.WITH, Word.TARGET) and clause[2:]:
            clause = clause[1:]  # "No, with A1" and "no P4 not P12"
        excepted = next((at for at, spot in enumerate(clause) if spot.kind in (Small.EXCEPT, Small.NOT)), len(clause))
        is_contrasted = has(clause[excepted:], Word.SHIP, Word.TARGET) and excepted > 0
        clause = [spot for spot in clause[:excepted] if spot.kind != Small.IF_ABLE]
        ships, targets = values(clause, Word.SHIP), values(clause, Word.TARGET)
        if any(spot.kind == Word.SAIL and spot.typed not in ("use", "send") for spot in clause):
            return ""
        allowed: tuple[str, ...] = (
            Word.SHIP,
            Word.TARGET,
            Word.SAIL,
            Word.ORDER,
            Small.INSTEAD,
            Small.ELSE,
            Small.WITH,
            *JOINTS,
        )
        allowed += (Small.MAYBE,) if self.has_move else ()
        if ships and not (old_targets or targets) and (squares := values(self.last_move, Word.SQUARE)):
            self.unsure.append("")
            return (
                f"{ships[0]} to {squares[0]}"
                if has(clause, Word.SAIL, Small.INSTEAD, Small.WITH) or self.has_move
                else ""
            )
        if ships and not (old_targets or targets) and (clause[0].typed == "use" or has(self.last_move, Word.NEAREST)):
            self.unsure.append("")
            return f"{ships[0]} attack nearest"
        is_a_change = len(clause) > 1 or is_contrasted or self.has_move or bool(targets)
        if not (old_targets and is_a_change and has(clause, *NAMES)) or any(s.kind not in allowed for s in clause):
            return ""
        says_what_changes = any(spot.typed == "use" for spot in clause[:2]) or "only" in filler_of(clause)
        is_plain = (
            has(clause, Small.INSTEAD)
            or says_what_changes
            or (has(clause, Word.ORDER, Small.WITH) and not self.has_move)
            or [spot.kind for spot in clause] == [Small.WITH, Word.SHIP]
        )
        corrects_nothing = not self.has_move and any(spot.typed.endswith(("mean", "meant")) for spot in clause)
        if (
            corrects_nothing
            or has(clause, Small.MAYBE)
            or not (is_plain or (is_contrasted and (ships or has(clause, Word.SAIL))))
        ):
            self.unsure.append("")
        if any(spot.typed.endswith(_FALLBACKS) for spot in clause) and not has(clause, Word.ORDER):
            targets = [*old_targets[:1], *targets[-1:]]
        elif has(clause[:2], Small.ELSE):
            targets = [*old_targets, *targets]
        elif has(clause, Word.ORDER) and not has(clause, Small.ELSE):
            targets = list(dict.fromkeys((*targets, *old_targets)))  # "P11 first"
        return f"{''.join((ships or old_ships)[:1])} attack {' else '.join(targets or old_targets)}"

    def planned_attack(self, spots: list[Spot]) -> list[str]:
        """For "sink the burning one". A Persian whom we can't place is likely the one in the plan."""
        targets = values(self.last_move, Word.TARGET)
        core = [spot for spot in spots if spot.kind not in JOINTS]
        has_an_object = any(
            spot.kind in (Small.HIM, Small.THEY) or {"the", "that"} & set(spot.after.split()) for spot in core[1:2]
        )
        is_an_attack = has(core[:1], Word.ATTACK) and has_an_object and not core[0].typed.endswith("ing")
        if not is_an_attack or has(core, Word.TARGET, Word.SQUARE, Small.IS) or core[0].after == "that":
            return []
        if not (targets and len(core) == 2 and has(core, Small.HIM, Small.THEY)) or self.has_move:
            self.unsure.append("")
        meant = targets[::-1] if "other" in filler_of(core) else targets[:1]
        return [f"{self.last_ship} attack {' else '.join(meant)}" if targets else "attack nearest"]

    def bare_ship(self, spots: list[Spot]) -> list[str]:
        """As in "go with C2" and "C2 is closest, so send her in". She takes over the attack that was planned."""
        ships, targets = values(spots, Word.SHIP), values(self.last_move, Word.TARGET)
        last = next(reversed(segments(spots)), [])
        is_sent = any(spot.typed in _SENDS_IN for spot in last) and not has(last, Small.TALK, Small.IS, Small.NOT)
        is_sent = is_sent or all(spot.kind in (Word.SHIP, Small.THEN, Small.HIM) for spot in spots)  # "S4, then"
        says_where = has(spots, Word.TARGET, Word.SQUARE, Word.WAY, Word.NEAR, Small.WISH, Small.NUMBER)
        if says_where or not (is_sent and targets and len(ships) == 1 and ships[0] in own_fleet(self.view)):
            return []
        self.unsure.append("")
        return [f"{ships[0]} attack {' else '.join(targets)}"]

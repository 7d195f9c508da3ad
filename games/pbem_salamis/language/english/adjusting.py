"""An order that only adjusts the plan, as "hit P4 too" does. Read alone, it would replace too much."""

import re

from pbem.kit.english import JOINTS, Small
from pbem.kit.spotting import Spot, has, values
from pbem_salamis.language.english import bearings
from pbem_salamis.language.english.lexicon import Word
from pbem_salamis.language.english.revising import Reviser

_WANTS_HIM = re.compile(
    r"(?i)\b(p[0-9]+)(?: (?:must|has to|needs to) (?:die|go|sink|burn)|(?:['’]s| is) (?:mine|next|my target)"
    r"| looks (?:better|easier|tasty|juicy|like the one))|\b(?:revenge on|i want|i fancy) (p[0-9]+)\b"
)


class Adjuster(Reviser):
    def adjusted(self, spots: list[Spot], orders: list[str]) -> list[str]:
        """Completes the orders of a sentence from the plan, if he takes that."""
        old = values(self.last_move, Word.TARGET)
        if not (self.takes_plan and old) or orders[1:]:
            return orders
        if not orders:
            return self._without_a_target(spots, old)
        ship, deed, *rest = orders[0].split(" ")
        targets = [word for word in rest if word != "else"]
        if ship != "then" and has(spots[-1:], Small.THEN) and spots[-1].typed.startswith(("after", "next")):
            self.unsure.append("")
            return [f"then {orders[0]}"]
        if deed == "hold" and has(spots[:1], Small.ELSE):
            return [self._attack(self.last_ship, [*old, "hold"])]
        if deed != "attack":
            return orders
        if targets == ["nearest"] and not has(spots, Word.NEAREST) and bearings.can_attack(self.view, ship, old):
            return [self._attack(ship, old)]
        names_only_a_fallback = len(targets) == 1 and has(spots[-1:], Small.ELSE) and "backup" in spots[-1].typed
        if names_only_a_fallback and targets != old[:1]:
            return [self._attack(ship or self.last_ship, [old[0], *targets])]
        if ship not in ("", self.last_ship) or not set(targets) <= set(values(spots, Word.TARGET)):
            return orders
        if "first" in values(spots, Word.ORDER) and len(targets) == 1 and targets[0] in old:
            return [self._attack(self.last_ship, [*targets, *old])]
        if any(spot.typed in ("too", "also", "as well") for spot in spots[1:]) and not set(targets) <= set(old):
            self.unsure.append("")  # A ship fights one battle in a round, so the new target can only be a fallback.
            return [self._attack(self.last_ship, [*old, *targets])]
        return orders

    def wished_attack(self, text: str) -> str:
        """For "P6 must die". It is only a cry if she is the target already."""
        found = _WANTS_HIM.search(text)
        target = (found[1] or found[2]).upper() if found else ""
        if target not in self.view.situation.position.persians or target in values(self.last_move, Word.TARGET)[:1]:
            return ""
        self.unsure.append("")
        return f"attack {target}"

    def _without_a_target(self, spots: list[Spot], old: list[str]) -> list[str]:
        """For "not P5"."""
        core = [spot for spot in spots if spot.kind not in (*JOINTS, Word.ATTACK)]
        is_a_ban = len(core) == 2 and has(core[:1], Small.NOT, Small.EXCEPT) and core[1].value in old
        if not (is_a_ban and old[1:]):
            return []
        self.unclear.clear()
        self.unsure.append("")
        return [self._attack(self.last_ship, [target for target in old if target != core[1].value])]

    def _attack(self, ship: str, targets: list[str]) -> str:
        return f"{ship} attack {' else '.join(dict.fromkeys(targets))}"

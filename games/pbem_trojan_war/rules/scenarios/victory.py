"""The victory conditions."""

from pbem.kit.text import counted
from pbem_trojan_war.rules.box.terms import Condition, Side, points_text
from pbem_trojan_war.rules.position.battle import Battle, BattleOver, Hit, Turn, Victory
from pbem_trojan_war.rules.position.state import Hero, Mark, Verdict
from pbem_trojan_war.rules.scenarios.hero_rules import ACHILLES, HECTOR

GREEKS, TROJANS = Side.GREEKS, Side.TROJANS


def inside_troy(battle: Battle) -> int:
    return sum(hero.normal and hero.hex in battle.board.behind[TROJANS] for hero in battle.in_play(GREEKS))


def _tally(battle: Battle) -> str:
    return ", ".join(f"{side.label} {points_text(battle.armies[side].halves)}" for side in Side)


def _won(battle: Battle, side: Side | None, how: str = "") -> Verdict:
    return Verdict(
        side, f"{f'The {side.label} win' if side else 'The battle is drawn'}{how}. Points: {_tally(battle)}."
    )


def _margin(battle: Battle, side: Side) -> str:
    lead = battle.lead(side)
    return (
        f"The {side.label} {'lead' if lead > 0 else 'trail'} by {points_text(abs(lead))}."
        if lead
        else "Points are level."
    )


def _short_of(battle: Battle, lead: int) -> str:
    short = 2 * lead - battle.lead(TROJANS)
    if short > 0:
        return f"The Trojans are {points_text(short)} short of a lead of {lead}."
    return f"The Trojans have their lead of {lead}, with {points_text(-short)} to spare."


def _standing(battle: Battle) -> str:
    """Of the Trojans, as in "ended 1.5 ahead"."""
    lead = battle.lead(TROJANS)
    return f"ended {points_text(abs(lead))} {'ahead' if lead > 0 else 'behind'}" if lead else "ended level"


def _burnt(battle: Battle, needed: int) -> str:
    return f"Ships burnt: {len(battle.state.burnt)} of {needed}."


def _stormed(battle: Battle, needed: int) -> str:
    return f"Normal Greeks inside Troy: {inside_troy(battle)} of {needed}."


class MostPoints(Victory, frozen=True):
    def text(self, battle: Battle) -> str:
        return "The side with more Victory Points at the end wins."

    def progress(self, battle: Battle, side: Side) -> str:
        return _margin(battle, side)

    def verdict(self, battle: Battle) -> Verdict:
        return _won(battle, next((side for side in Side if battle.lead(side) > 0), None))

    def reason(self, battle: Battle, winner: Side | None) -> str:
        return "They have more Victory Points." if winner else "Neither side has more Victory Points."


class ShipsAndLead(Victory, frozen=True):
    ships = 3

    def text(self, battle: Battle) -> str:
        return "The Trojans win if they burn 3 ships and also end 50 points ahead. Otherwise the Greeks win."

    def progress(self, battle: Battle, side: Side) -> str:
        return f"{_burnt(battle, self.ships)} {_short_of(battle, 50)}"

    def verdict(self, battle: Battle) -> Verdict:
        won = len(battle.state.burnt) >= self.ships and battle.lead(TROJANS) >= 2 * 50
        return _won(battle, TROJANS if won else GREEKS, f", with {counted(len(battle.state.burnt), 'ship')} burnt")

    def reason(self, battle: Battle, winner: Side | None) -> str:
        return f"The Trojans needed to burn 3 ships and to end 50 points ahead, and they {_standing(battle)}."


class Vengeance(Victory, frozen=True):
    def text(self, battle: Battle) -> str:
        return (
            "The Greeks win if Achilles kills Hector, and no other Greek or god had a part in the state he was in. "
            "The Trojans win if Achilles dies or they end with more points. Both or neither is a draw."
        )

    def progress(self, battle: Battle, side: Side) -> str:
        hector, marks = battle.heroes[HECTOR], battle.state.marks
        if not hector.alive:
            duel = (
                "Achilles has his vengeance."
                if Mark.HECTOR_AVENGED in marks
                else "Hector's death was not Achilles' alone."
            )
        elif Mark.HECTOR_SOFTENED in marks and not hector.normal:
            duel = "Another has hurt Hector: until he recovers, killing him won't count."
        else:
            duel = "Achilles has yet to kill Hector."
        return f"{duel} {_margin(battle, TROJANS) if battle.heroes[ACHILLES].alive else 'Achilles is dead.'}"

    def spares(self, hero: Hero, target: Hero) -> bool:
        return target.id == HECTOR and hero.id != ACHILLES

    def after_hit(self, turn: Turn, hit: Hit) -> None:
        if hit.victim.id != HECTOR:
            return
        marks = turn.state.marks
        if hit.before is Condition.NORMAL:
            marks.discard(Mark.HECTOR_SOFTENED)
        if hit.by is None or hit.by.id != ACHILLES:
            marks.add(Mark.HECTOR_SOFTENED)
        if not hit.victim.alive and Mark.HECTOR_SOFTENED not in marks:
            marks.add(Mark.HECTOR_AVENGED)

    def verdict(self, battle: Battle) -> Verdict:
        greeks = Mark.HECTOR_AVENGED in battle.state.marks
        trojans = not battle.heroes[ACHILLES].alive or battle.lead(TROJANS) > 0
        if greeks == trojans:
            return _won(battle, None, f": {'both sides have' if greeks else 'neither side has'} what it fought for")
        return _won(battle, GREEKS, ": Achilles has killed Hector") if greeks else _won(battle, TROJANS)

    def reason(self, battle: Battle, winner: Side | None) -> str:
        if battle.heroes[ACHILLES].alive:
            trojans = f"Achilles lives, and the Trojans {_standing(battle)}."
        else:
            trojans = "Achilles is dead."
        if Mark.HECTOR_AVENGED in battle.state.marks:
            return trojans if winner else f"Achilles killed Hector. {trojans}"
        duel = "Hector lives." if battle.heroes[HECTOR].alive else "Hector's death was not Achilles' alone."
        return f"{duel} {trojans}"


class GreatLead(Victory, frozen=True):
    def text(self, battle: Battle) -> str:
        return "The Trojans win if they end 100 points ahead. Otherwise the Greeks win."

    def progress(self, battle: Battle, side: Side) -> str:
        return _short_of(battle, 100)

    def verdict(self, battle: Battle) -> Verdict:
        return _won(battle, TROJANS if battle.lead(TROJANS) >= 2 * 100 else GREEKS)

    def reason(self, battle: Battle, winner: Side | None) -> str:
        return f"The Trojans needed to end 100 points ahead, and they {_standing(battle)}."


class ShipsOrLead(GreatLead, frozen=True):
    ships = 3

    def text(self, battle: Battle) -> str:
        return "The Trojans win as soon as they burn 3 ships, or by ending 100 points ahead. If not, the Greeks win."

    def progress(self, battle: Battle, side: Side) -> str:
        return f"{_burnt(battle, self.ships)} {super().progress(battle, side)}"

    def after_burning(self, turn: Turn) -> None:
        if len(turn.state.burnt) >= self.ships:
            raise BattleOver(_won(turn, TROJANS, ": three ships are burnt"))

    def reason(self, battle: Battle, winner: Side | None) -> str:
        burnt = len(battle.state.burnt)
        if burnt >= self.ships:
            return ""
        return f"The Trojans needed 3 ships or a lead of 100 points. They burnt {burnt}, and {_standing(battle)}."


class HalfAsManyAgain(Victory, frozen=True):
    def text(self, battle: Battle) -> str:
        return "The Trojans win with more points, the Greeks with half as many again. Anything between is a draw."

    def _short(self, battle: Battle) -> int:
        greeks, trojans = (battle.armies[side].halves for side in (GREEKS, TROJANS))
        return max(-(-3 * trojans // 2), trojans + 1) - greeks

    def progress(self, battle: Battle, side: Side) -> str:
        short = self._short(battle)
        greeks = (
            f"The Greeks are {points_text(short)} short of a win." if short > 0 else "The Greeks have enough to win."
        )
        return f"{_margin(battle, side)} {greeks}"

    def verdict(self, battle: Battle) -> Verdict:
        return _won(battle, TROJANS if battle.lead(TROJANS) > 0 else GREEKS if self._short(battle) <= 0 else None)

    def reason(self, battle: Battle, winner: Side | None) -> str:
        return {
            TROJANS: "They have more Victory Points.",
            GREEKS: "They have at least half as many points again as the Trojans.",
            None: "The Trojans needed more points than the Greeks, and the Greeks half as many again as the Trojans.",
        }[winner]


class StormTroy(Victory, frozen=True):
    inside = 6

    def text(self, battle: Battle) -> str:
        return "The Greeks win if 6 Normal heroes are inside Troy as a Trojan Combat Phase ends. If not, Troy wins."

    def progress(self, battle: Battle, side: Side) -> str:
        return _stormed(battle, self.inside)

    def after_combat(self, turn: Turn) -> None:
        if turn.side is TROJANS and inside_troy(turn) >= self.inside:
            raise BattleOver(_won(turn, GREEKS, ": Troy has fallen"))

    def verdict(self, battle: Battle) -> Verdict:
        return _won(battle, TROJANS, ": Troy stands")

    def reason(self, battle: Battle, winner: Side | None) -> str:
        if winner is GREEKS:
            return f"{inside_troy(battle)} Normal Greek heroes are inside it, and {self.inside} were needed."
        return f"The Greeks never had {self.inside} Normal heroes inside it at the end of a Trojan Combat Phase."


class WinTheWar(Victory, frozen=True):
    ships = 6
    inside = 6

    def text(self, battle: Battle) -> str:
        return (
            "The Trojans win the war by burning 6 ships in all. The Greeks win it by having 6 Normal heroes inside "
            "Troy when a Trojan turn ends. Failing both, Troy has a marginal victory. Points, Aggressiveness "
            "included, decide nothing."
        )

    def progress(self, battle: Battle, side: Side) -> str:
        return f"{_burnt(battle, self.ships)} {_stormed(battle, self.inside)}"

    def after_burning(self, turn: Turn) -> None:
        if len(turn.state.burnt) >= self.ships:
            raise BattleOver(Verdict(TROJANS, "The Trojans win the war: six ships are burnt."))

    def after_replacements(self, turn: Turn) -> None:
        if turn.side is TROJANS and inside_troy(turn) >= self.inside:
            raise BattleOver(Verdict(GREEKS, "The Greeks win the war: Troy has fallen."))

    def verdict(self, battle: Battle) -> None:
        return None

"""The special rules that belong to one hero."""

from pbem.kit.text import counted, listed
from pbem_trojan_war.rules.book.points import score
from pbem_trojan_war.rules.book.replacements import enter
from pbem_trojan_war.rules.book.results import evacuate_if_home, suffer
from pbem_trojan_war.rules.box.terms import Condition, God, Hex, Result, Side, Where
from pbem_trojan_war.rules.position.battle import Battle, Hit, Special, Turn
from pbem_trojan_war.rules.position.events import Deed
from pbem_trojan_war.rules.position.state import Hero, Mark

ACHILLES, AGAMEMNON, HECTOR, PARIS, PATROCLUS = "achilles", "agamemnon", "hector", "paris", "patroclus"


def ban_rallies(turn: Turn, side: Side) -> None:
    turn.armies[side].rally_ban = 2


def _shirked(turn: Turn, id: str) -> bool:
    hero = turn.heroes[id]
    return turn.side is hero.side and hero.in_play and hero.normal and not hero.attacks


class Favoured(Special, frozen=True):
    title = "A God's Favour"
    hero: str
    counters: int

    def text(self, battle: Battle) -> str:
        name = battle.name(battle.heroes[self.hero])
        return f"{name} has {counted(self.counters, 'free Strength & Courage counter')}, to use one at a time."

    def duty(self, battle: Battle, side: Side) -> str:
        hero = battle.heroes[self.hero]
        if hero.side is not side or not hero.in_play or not hero.free_strength or God.STRENGTH in hero.gods:
            return ""
        return f'"strength {battle.name(hero)}" is free ({hero.free_strength} left).'

    def at_muster(self, battle: Battle) -> None:
        battle.heroes[self.hero].free_strength = self.counters


class AgamemnonsRecklessness(Special, frozen=True):
    title = "Agamemnon's Recklessness"

    def text(self, battle: Battle) -> str:
        return "From Game-Turn 3, a Greek turn without an attack by Agamemnon leaves him Wounded."

    def duty(self, battle: Battle, side: Side) -> str:
        due = side is Side.GREEKS and self.compels_attack(battle, battle.heroes[AGAMEMNON])
        return "Agamemnon must attack in this turn, or be Wounded." if due else ""

    def compels_attack(self, battle: Battle, hero: Hero) -> bool:
        spent = Mark.AGAMEMNON_LOST in battle.state.marks or hero.condition >= Condition.WOUNDED
        return hero.id == AGAMEMNON and hero.where is not Where.ABSENT and battle.state.game_turn >= 3 and not spent

    def after_combat(self, turn: Turn) -> None:
        hero = turn.heroes[AGAMEMNON]
        if turn.side is hero.side and not hero.attacks and self.compels_attack(turn, hero):
            turn.omen(self, "Agamemnon made no attack, and is Wounded for it.")
            suffer(turn, hero, Result.WOUND)
            evacuate_if_home(turn, hero)


class LossOfAgamemnon(Special, frozen=True):
    title = "Loss of Agamemnon"

    def text(self, battle: Battle) -> str:
        return "When Agamemnon is first Wounded or Killed, Panicked Greeks miss their next two Rally Phases."

    def after_hit(self, turn: Turn, hit: Hit) -> None:
        lost = hit.victim.id == AGAMEMNON and hit.victim.condition >= Condition.WOUNDED
        if lost and Mark.AGAMEMNON_LOST not in turn.state.marks:
            turn.state.marks.add(Mark.AGAMEMNON_LOST)
            ban_rallies(turn, Side.GREEKS)
            turn.omen(self, "Agamemnon is struck down: no Panicked Greek can rally for two turns.")


class PatroclusEntry(Special, frozen=True):
    title = "Patroclus' Entry"

    def text(self, battle: Battle) -> str:
        return (
            "Patroclus enters once a Normal Trojan comes next to a ship, or the Trojans lead by 40. Panicked Trojans "
            "then miss two Rally Phases. The Greeks lose 5 points in each turn when he is Normal and makes no attack. "
            "His body is worth 50."
        )

    def duty(self, battle: Battle, side: Side) -> str:
        hero = battle.heroes[PATROCLUS]
        due = side is Side.GREEKS and hero.in_play and hero.normal
        return "Patroclus must attack in this turn, or you lose 5 points." if due else ""

    def ransom(self, body: Hero) -> int:
        return 50 if body.id == PATROCLUS else 0

    def after_step(self, turn: Turn, hero: Hero) -> None:
        if hero.side is Side.TROJANS and hero.normal and turn.board.distances(turn.board.ships)[hero.hex] <= 1:
            self._call(turn)

    def after_score(self, turn: Turn) -> None:
        if turn.lead(Side.TROJANS) >= 2 * 40:
            self._call(turn)

    def _call(self, turn: Turn) -> None:
        if Mark.PATROCLUS_CALLED not in turn.state.marks:
            turn.state.marks.add(Mark.PATROCLUS_CALLED)
            turn.omen(self, "The Greeks are so hard pressed that Patroclus puts on Achilles' armour.")

    def before_replacements(self, turn: Turn, side: Side) -> None:
        hero = turn.heroes[PATROCLUS]
        due = side is hero.side and hero.where is Where.LATE and Mark.PATROCLUS_CALLED in turn.state.marks
        if due and enter(turn, hero, must=True):
            ban_rallies(turn, Side.TROJANS)
            turn.omen(self, "At the sight of Patroclus, no Panicked Trojan can rally for two turns.")

    def after_combat(self, turn: Turn) -> None:
        if _shirked(turn, PATROCLUS):
            score(turn, Side.GREEKS, -2 * 5, Deed.IDLENESS, turn.heroes[PATROCLUS])


class TerrorOfAchilles(Special, frozen=True):
    title = "Terror of Achilles"

    def text(self, battle: Battle) -> str:
        return "From Achilles' first kill until he is Wounded or Killed, Panicked Trojans below Class III can't rally."

    def duty(self, battle: Battle, side: Side) -> str:
        return "Panicked Trojans below Class III can't rally." if Mark.TERROR in battle.state.marks else ""

    def bars_rally(self, battle: Battle, hero: Hero) -> bool:
        return Mark.TERROR in battle.state.marks and hero.side is Side.TROJANS and battle.rank(hero) < 3

    def after_hit(self, turn: Turn, hit: Hit) -> None:
        marks = turn.state.marks
        if hit.victim.id == ACHILLES and hit.victim.condition >= Condition.WOUNDED:
            if Mark.TERROR in marks:
                turn.omen(self, "Achilles bleeds, and the Trojans take heart again.")
            marks.discard(Mark.TERROR)
            marks.add(Mark.TERROR_OVER)
        elif hit.by and hit.by.id == ACHILLES and not hit.victim.alive and not marks & {Mark.TERROR, Mark.TERROR_OVER}:
            marks.add(Mark.TERROR)
            turn.omen(self, "Achilles has killed: Panicked Trojans below Class III can no longer rally.")


class HectorsStubbornness(Special, frozen=True):
    title = "Hector's Stubbornness"

    def text(self, battle: Battle) -> str:
        return "Hector never goes on or behind the wall of Troy, and always tries to rally."

    def barred(self, battle: Battle, hero: Hero) -> frozenset[Hex]:
        return battle.board.within[Side.TROJANS] if hero.id == HECTOR else frozenset()

    def compels_rally(self, hero: Hero) -> bool:
        return hero.id == HECTOR


class GodsFate(Special, frozen=True):
    title = "God's Fate"
    hero: str
    allowed: tuple[God, ...]

    def text(self, battle: Battle) -> str:
        return f"No counter but {listed(self.allowed, 'or')} may be played on {battle.name(battle.heroes[self.hero])}."

    def bars_god(self, god: God, hero: Hero) -> bool:
        return hero.id == self.hero and god not in self.allowed


class AchillesAggressiveness(Special, frozen=True):
    title = "Achilles' Aggressiveness"

    def text(self, battle: Battle) -> str:
        return "From Game-Turn 2, the Trojans gain 10 points in each turn when Achilles is Normal and makes no attack."

    def duty(self, battle: Battle, side: Side) -> str:
        hero = battle.heroes[ACHILLES]
        due = side is Side.GREEKS and battle.state.game_turn >= 2 and hero.in_play and hero.normal
        return "Achilles must attack in this turn, or the Trojans gain 10 points." if due else ""

    def after_combat(self, turn: Turn) -> None:
        if turn.state.game_turn >= 2 and _shirked(turn, ACHILLES):
            score(turn, Side.TROJANS, 2 * 10, Deed.IDLENESS, turn.heroes[ACHILLES])


class ApollosAid(Special, frozen=True):
    title = "Apollo's Aid to Paris"
    from_turn: int

    def text(self, battle: Battle) -> str:
        return f"Once only, from Game-Turn {self.from_turn}, Paris may shoot at Achilles on the +7 column."

    def duty(self, battle: Battle, side: Side) -> str:
        paris, achilles = battle.heroes[PARIS], battle.heroes[ACHILLES]
        if not (paris.in_play and achilles.in_play and self.guides_arrow(battle, paris, achilles)):
            return ""
        if side is Side.GREEKS:
            return "Paris has one shot at Achilles on the +7 column."
        return '"Paris shoot Achilles with Apollo" uses the +7 column, once.'

    def guides_arrow(self, battle: Battle, archer: Hero, target: Hero) -> bool:
        ready = battle.state.game_turn >= self.from_turn and Mark.APOLLO_SPENT not in battle.state.marks
        return ready and (archer.id, target.id) == (PARIS, ACHILLES)


class MaturityOfDeiphobus(Special, frozen=True):
    title = "Maturity of Deiphobus"

    def text(self, battle: Battle) -> str:
        return "Deiphobus is Class III."

    def rank(self, hero: Hero) -> int:
        return 3 if hero.id == "deiphobus" else 0

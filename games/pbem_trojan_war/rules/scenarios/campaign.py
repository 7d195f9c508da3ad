"""The campaign: what each battle is made of. The letters are those of the rulebook's items."""

from msgspec.structs import replace

from pbem.engine import Choice
from pbem_trojan_war.rules.book.results import leave_map
from pbem_trojan_war.rules.box.components import Components
from pbem_trojan_war.rules.box.errata import Mend
from pbem_trojan_war.rules.box.terms import God, Kind, Side, Where
from pbem_trojan_war.rules.position.battle import Battle, Muster, Scenario, Special, Turn
from pbem_trojan_war.rules.position.orders import Topic
from pbem_trojan_war.rules.position.state import Hero, Mark, State
from pbem_trojan_war.rules.scenarios import army_rules, hero_rules
from pbem_trojan_war.rules.scenarios.printed import MYSIAN, SCENARIOS
from pbem_trojan_war.rules.scenarios.victory import WinTheWar

LAST_BATTLE = 12
_LENGTH = 10
_GODS = {1: (6, 5), 2: (0, 0), 3: (6, 0), LAST_BATTLE: (0, 0)}
_JOINS = {"pandarus": 1, "achilles": 4, "penthesilea": 5, "memnon": 6, MYSIAN: 7, "philoctetes": 10}
SULKERS = ("ajax", "odysseus", "diomedes")
_SUPERSEDED = (
    army_rules.ZeusLightning,
    army_rules.ZeusDecree,
    army_rules.Latecomers,
    army_rules.Demoralization,
    army_rules.PalladiumGone,
    army_rules.Raiding,
    hero_rules.ApollosAid,
    hero_rules.PatroclusEntry,
)


class StandIns(Special, frozen=True):
    """The rulebook's item (h), for heroes who come back in mid-battle."""

    title = "Stand-ins"

    def text(self, battle: Battle) -> str:
        return "A replacement who stands in for an absent hero leaves the map when that hero enters it."

    def after_arrival(self, turn: Turn, hero: Hero) -> None:
        army = turn.armies[hero.side]
        fielded = [other for other in turn.in_play(hero.side) if turn.card(other).kind is Kind.REPLACEMENT]
        if not belongs(turn, hero, turn.scenario.muster(hero.side)) or not army.stand_ins or not fielded:
            return
        army.stand_ins -= 1
        weakest = sorted(fielded, key=lambda other: (-other.condition, turn.worth(other)))
        choices = [Choice(other.id, f"{turn.name(other)} ({other.condition.label})") for other in weakest]
        text = f"{turn.name(hero)} is back. Which replacement leaves?"
        leaver = turn.heroes[turn.ask(hero.side, Topic.RESERVES, None, text, choices, weakest[0].id)]
        leave_map(turn, leaver, Where.RESERVE if leaver.normal else Where.ABSENT)


def belongs(battle: Battle, hero: Hero, plan: Muster) -> bool:
    """He is a regular, or a starred hero whose time has come, whether or not he sets up."""
    return battle.card(hero).kind is Kind.REGULAR or hero.id in plan.plus


def since_achilles_fell(state: State) -> int:
    """How many battles ago; 0 while he lives."""
    fell = state.campaign.achilles_fell if state.campaign else 0
    return state.number - fell if fell else 0


def battle_of(components: Components, state: State) -> Scenario:
    """The battle in progress. Who is wounded, and how many replacements there are, is settled before it."""
    number = state.number
    trojan_gods, greek_gods = _GODS.get(number, (6, 6))
    starred = [id for id, first in _JOINS.items() if first <= number] + ["patroclus"] * (number == 3)
    mourning = since_achilles_fell(state)
    starred += ["neoptolemus"] * (mourning > 2)
    greeks = Muster(
        greek_gods,
        state.armies[Side.GREEKS].forward,
        without=SULKERS if mourning == 1 else (),
        plus=tuple(id for id in starred if components.cards[id].side is Side.GREEKS),
        late=(*SULKERS, "neoptolemus") if mourning == 2 else _late_as_printed(components, state),
    )
    trojans = Muster(
        trojan_gods,
        state.armies[Side.TROJANS].forward,
        plus=tuple(id for id in starred if components.cards[id].side is Side.TROJANS),
    )
    title = SCENARIOS[number].title if number in SCENARIOS else "The Trojan Horse"
    return Scenario(number, title, trojans, greeks, state.first, _LENGTH, WinTheWar(), _specials(components, state))


def _late_as_printed(components: Components, state: State) -> tuple[str, ...]:
    """Achilles and Ajax in battle 5. If Achilles is dead by then, (i) keeps Ajax away altogether."""
    late = state.number == 5 and not since_achilles_fell(state) and Mend.LATE_IN_BATTLE_5 in components.errata
    return SCENARIOS[5].greeks.late if late else ()


def _as_in_campaign(components: Components, special: Special) -> Special:
    """Only scenario 4's victory conditions let Helpless be played on Hector, and the campaign has its own."""
    if isinstance(special, hero_rules.GodsFate) and Mend.HECTORS_FATE in components.errata:
        return replace(special, allowed=tuple(god for god in special.allowed if god is not God.HELPLESS))
    return special


def _specials(components: Components, state: State) -> tuple[Special, ...]:
    mourning = since_achilles_fell(state)
    printed = SCENARIOS[state.number].specials if state.number in SCENARIOS else ()
    rules = [_as_in_campaign(components, special) for special in printed if not isinstance(special, _SUPERSEDED)]
    if _late_as_printed(components, state):
        rules += [army_rules.Latecomers(), StandIns()]
    rules += [army_rules.ZeusLightning(), army_rules.ZeusDecree()]
    if state.number >= 6 and not mourning:
        rules.append(hero_rules.ApollosAid(from_turn=5 if state.number == 6 else 1))
    if mourning in (1, 2):
        rules.append(army_rules.Demoralization())
    if mourning == 2:
        rules += [army_rules.RecoveryOfMorale(), StandIns()]
    if Mark.HORSE_FOUND in state.marks:
        rules.append(army_rules.Demoralization(Mark.HORSE_FOUND))
    if Mark.PALLADIUM_STOLEN in state.marks:
        rules.append(army_rules.PalladiumGone())
    return tuple(rules)

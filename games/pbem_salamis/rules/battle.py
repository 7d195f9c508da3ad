"""The sea battle: fireball, ram, counter-ram and boarding."""

from collections.abc import Iterator

from msgspec.structs import replace

from pbem.engine import Table
from pbem_salamis.rules.events import Battle, Duel
from pbem_salamis.rules.forces import FORCE_OF, GREEKS, PERSIANS
from pbem_salamis.rules.odds import boarding
from pbem_salamis.rules.orders import Doctrine, Tactic
from pbem_salamis.rules.position import Situation
from pbem_salamis.rules.soldiers import HIT, YELLOW_SIDES, Die, Fate, greek_die, persian_die


def fight(situation: Situation, ship: str, target: str, doctrine: Doctrine, table: Table) -> Battle:
    """Dice are labelled by force alone, so that no choice of ship or target can fish for other ones."""

    def yellow(purpose: str, side: str) -> int:
        return table.roll(YELLOW_SIDES, purpose, FORCE_OF[ship], by=side, low=True)

    fireball = yellow("fireball", GREEKS)
    ram = yellow("ram", GREEKS)
    battle = Battle(ship, situation.square(ship), target, situation.crew(ship), doctrine.area, fireball, ram)
    if ram == HIT:
        return battle

    battle = replace(battle, counter_ram=yellow("counter-ram", PERSIANS))
    if battle.counter_ram == HIT:
        return battle

    battle = replace(battle, duels=tuple(_board(battle, situation.scenario.white, doctrine.tactic, table)))
    if battle.won and situation.scenario.recovery:
        wounded = tuple(duel.greek for duel in battle.duels if duel.greek_fell and duel.fate is Fate.WOUNDED)
        return replace(battle, recovered=wounded)
    return battle


def _board(battle: Battle, white: Die, tactic: Tactic, table: Table) -> Iterator[Duel]:
    """Man against man until one side has nobody fit. The lower throw is read on the chart for its own die."""
    greeks, persians = battle.crew, battle.defenders
    while greeks.men and persians.men:
        greek, persian = boarding(white, tactic).pairing(greeks, persians)
        our_die, their_die = greek_die(greek, white), persian_die(persian, white)
        ours = table.roll(our_die.sides, "duel", battle.force, "greek", by=GREEKS)
        theirs = table.roll(their_die.sides, "duel", battle.force, "persian", by=PERSIANS)
        fate = our_die.fate(ours) if ours < theirs else their_die.fate(theirs)
        duel = Duel(greek, persian, ours, theirs, Fate.FIT if ours == theirs else fate)
        greeks, persians = duel.survivors(greeks, persians)
        yield duel

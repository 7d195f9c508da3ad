"""The campaign between its battles. The letters are those of the rulebook's items."""

from msgspec.structs import replace

from pbem.engine import Choice
from pbem.kit.text import listed
from pbem_trojan_war.rules.book.deployment import muster
from pbem_trojan_war.rules.book.replacements import MOST_REPLACEMENTS
from pbem_trojan_war.rules.box.errata import Mend
from pbem_trojan_war.rules.box.terms import Condition, Kind, Side, Where, illegal
from pbem_trojan_war.rules.position.battle import NO, YES, Battle, Muster, Turn, yes_or_no
from pbem_trojan_war.rules.position.events import Omen
from pbem_trojan_war.rules.position.orders import Palladium, Topic
from pbem_trojan_war.rules.position.state import Army, Campaign, Hero, Mark, Stage, Verdict
from pbem_trojan_war.rules.scenarios.campaign import LAST_BATTLE, SULKERS, battle_of, belongs, since_achilles_fell

_LASTING = {Mark.ZEUS_SPENT, Mark.DECREE_SPENT, Mark.APOLLO_SPENT, Mark.PALLADIUM_STOLEN}
_QUARREL = {1: ("ajax",), 2: ("ajax",), 3: ("odysseus",), 4: ("ajax", "odysseus"), 5: ("ajax", "odysseus"), 6: ()}
_TOOK_PART = (Where.MAP, Where.EVACUATED, Where.RETURNING)


def close_battle(turn: Turn, campaign: Campaign) -> Verdict | None:
    """The verdict if the war ends here. (q)"""
    state = turn.state
    if "achilles" in state.fallen:
        campaign.achilles_fell = state.number
        _quarrel(turn)
    if state.number == LAST_BATTLE:
        return _marginal("Troy has outlasted the Horse")
    if state.number == LAST_BATTLE - 1:
        if not turn.heroes["odysseus"].alive:
            return _marginal("without Odysseus there is no Horse")
        if not _builds_horse(turn):
            return _marginal("the Greeks sail home")
    return None


def _marginal(why: str) -> Verdict:
    return Verdict(Side.TROJANS, f"The Trojans win a marginal victory: {why}.")


def _quarrel(turn: Turn) -> None:
    """(j)"""
    if turn.heroes["ajax"].alive and turn.heroes["odysseus"].alive:
        roll = turn.roll(Side.GREEKS, "quarrel")
        dead = [turn.heroes[id] for id in _QUARREL[roll]]
        outcome = f"It is the death of {listed(map(turn.name, dead))}." if dead else "Both live."
        turn.record(Omen("Greek Leadership Quarrel", f"Ajax and Odysseus quarrel over Achilles' arms. {outcome}", roll))
        for hero in dead:
            _die(turn, hero)


def _die(turn: Turn, hero: Hero) -> None:
    hero.carrying, hero.gods, hero.condition, hero.where = "", (), Condition.KILLED, Where.REMOVED
    turn.put(hero, 0)
    turn.state.fallen.append(hero.id)


def _builds_horse(turn: Turn) -> bool:
    """(p)"""
    choices = (Choice(YES, "Build the Horse and fight", "horse yes"), Choice(NO, "Sail home", "horse no"))
    text = "Eleven battles have settled nothing. Fight a last one, or leave Troy a marginal victory?"
    standing = yes_or_no(turn.policy(Side.GREEKS, Topic.HORSE))
    return turn.ask(Side.GREEKS, Topic.HORSE, None, text, choices, YES, standing=standing, critical=True) == YES


def next_battle(turn: Turn) -> None:
    state = turn.state
    for side in Side:
        living = [
            hero for hero in turn.heroes.values() if hero.side is side and hero.alive and hero.where in _TOOK_PART
        ]
        in_front = [hero for hero in living if hero.hex and hero.hex not in turn.board.rear[side]]
        veterans = [hero.id for hero in living if turn.card(hero).kind is Kind.REPLACEMENT]
        state.armies[side] = Army(forward=2 * len(in_front) >= len(living) > 0, veterans=veterans)  # (d)
    # (c), (i): those wounded in Battle 3 miss Battle 4.
    unfit = [hero.id for hero in turn.heroes.values() if hero.condition is Condition.WOUNDED and state.number == 3]
    for hero in list(turn.heroes.values()):
        dead = not hero.alive and turn.card(hero).kind is not Kind.REPLACEMENT
        state.heroes[hero.id] = (
            Hero(hero.id, hero.side, Where.REMOVED, 0, Condition.KILLED) if dead else Hero(hero.id, hero.side)
        )
    state.number, state.game_turn, state.fallen, state.sea_wall = state.number + 1, 0, [], True  # (l)
    state.marks &= _LASTING
    if state.number == LAST_BATTLE:
        roll = turn.table.roll(6, "horse", by=Side.GREEKS.value, low=True)
        state.marks.add(Mark.HORSE_INSIDE if roll <= 3 else Mark.HORSE_FOUND)
        text = "The Trojans drag the Horse inside." if roll <= 3 else "The Trojans see through the Horse."
        turn.record(Omen("The Trojan Horse", text, roll))
    open_battle(turn, tuple(unfit))


def open_battle(last: Turn, unfit: tuple[str, ...] = ()) -> None:
    state, components = last.state, last.components
    scenario = battle_of(components, state)
    trojans, greeks = (_army(last, side, scenario.muster(side), unfit) for side in (Side.TROJANS, Side.GREEKS))
    first = _first_mover(last, {Side.TROJANS: trojans, Side.GREEKS: greeks})
    scenario = replace(scenario, trojans=trojans, greeks=greeks, first=first)
    turn = Turn(components, scenario, state, last.orders, last.table)
    muster(turn)
    _send_thief(turn, turn.orders[Side.GREEKS].thief.hero)


def _army(battle: Battle, side: Side, plan: Muster, unfit: tuple[str, ...]) -> Muster:
    """(h): a replacement for each hero who is dead or absent."""
    own = [hero for hero in battle.heroes.values() if hero.side is side]
    kinds = (Kind.REGULAR, Kind.STARRED) if Mend.STARRED_REPLACED in battle.errata else (Kind.REGULAR,)
    counted = [hero for hero in own if battle.card(hero).kind in kinds]
    dead = sum(not hero.alive for hero in counted)
    away = (*plan.without, *plan.late, *unfit)
    absent = sum(hero.alive and hero.id in away and belongs(battle, hero, plan) for hero in counted)
    army = battle.armies[side]
    kept = min(len(army.veterans), sum(not hero.alive for hero in own) + absent)
    replacements = min(MOST_REPLACEMENTS, max(dead + absent, kept))
    army.stand_ins = max(0, min(absent, replacements - dead))
    return replace(plan, without=(*plan.without, *unfit), replacements=replacements)


def _first_mover(battle: Battle, plans: dict[Side, Muster]) -> Side:
    """(e)"""

    def deploys(hero: Hero) -> bool:
        plan = plans[hero.side]
        return belongs(battle, hero, plan) and hero.alive and hero.id not in (*plan.without, *plan.late)

    return _stronger(battle, list(filter(deploys, battle.heroes.values())))


def _stronger(battle: Battle, heroes: list[Hero]) -> Side:
    greeks = sum(hero.side is Side.GREEKS for hero in heroes)
    return Side.GREEKS if 2 * greeks > len(heroes) or battle.state.number == LAST_BATTLE else Side.TROJANS


def thieves(battle: Battle) -> list[Hero]:
    """(o): those who could be sent for the Palladium with this set-up."""
    state = battle.state
    tried = state.marks & {Mark.PALLADIUM_STOLEN, Mark.PALLADIUM_TRIED}
    if state.stage is not Stage.SET_UP or not since_achilles_fell(state) or tried:
        return []
    heroes = battle.those(Side.GREEKS, Where.MUSTERED)
    if Mend.ABSENT_THIEF in battle.errata:
        heroes += [hero for id in SULKERS if (hero := battle.heroes[id]).where in (Where.ABSENT, Where.LATE)]
    return [hero for hero in heroes if battle.rank(hero) == 3]


def check_thief(battle: Battle, order: Palladium) -> None:
    able = thieves(battle) if battle.state.side is Side.GREEKS else []
    if order.hero and battle.heroes[order.hero] not in able:
        if not able:
            raise illegal(
                "The Palladium can be tried for only in a campaign, once before each battle after Achilles' death."
            )
        raise illegal("Only a living Class III hero can go.", f"Send {listed(map(battle.name, able), 'or')}.")


def try_for_palladium(turn: Turn) -> bool:
    """(o). Returns whether the thief's death has cost the Greeks the first move, so that they must set up second."""
    orders = turn.orders[turn.side].of(Palladium)
    return bool(orders) and _send_thief(turn, orders[-1].hero)


def _send_thief(turn: Turn, id: str) -> bool:
    state, thief = turn.state, turn.heroes.get(id)
    if thief is None or thief not in thieves(turn):
        return False
    state.marks.add(Mark.PALLADIUM_TRIED)
    roll, name = turn.roll(Side.GREEKS, "palladium", thief.id), turn.name(thief)
    stolen = roll >= (5 if thief.id == "odysseus" else 6)
    outcome = "carries it off" if stolen else "is killed" if roll == 1 else "comes back without it"
    turn.record(Omen("Theft of the Palladium", f"{name} creeps into Troy for the Palladium, and {outcome}.", roll))
    if stolen:
        state.marks.add(Mark.PALLADIUM_STOLEN)
    return roll == 1 and _lose_thief(turn, thief)


def _lose_thief(turn: Turn, thief: Hero) -> bool:
    has_stand_in = thief.where is not Where.MUSTERED
    _die(turn, thief)
    if has_stand_in:
        army = turn.armies[Side.GREEKS]
        army.stand_ins = max(0, army.stand_ins - 1)
        return False
    present = [hero for hero in turn.heroes.values() if hero.where in (Where.MUSTERED, Where.MAP)]
    named = [hero for hero in present if turn.card(hero).kind is not Kind.REPLACEMENT]
    if sum(hero.side is Side.GREEKS for hero in present if hero not in named) < MOST_REPLACEMENTS:
        for hero in turn.best_first(turn.those(Side.GREEKS, Where.RESERVE))[:1]:
            hero.where = Where.MUSTERED
    if _stronger(turn, named) is turn.state.first:
        return False
    turn.state.first = turn.state.side = Side.TROJANS
    turn.record(Omen("First Move", "The Greeks are now no stronger, so the Trojans set up and move first."))
    return True

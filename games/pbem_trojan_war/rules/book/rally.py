"""The Rally Phase."""

from pbem.engine import Choice
from pbem_trojan_war.rules.book.gods import fire_triggers, intervene, roll_for_gods, why_not_play
from pbem_trojan_war.rules.box.errata import Mend
from pbem_trojan_war.rules.box.terms import Condition, God
from pbem_trojan_war.rules.position.battle import NO, YES, Battle, Turn, yes_or_no
from pbem_trojan_war.rules.position.events import RallyBarred, RallyRolled
from pbem_trojan_war.rules.position.orders import Topic
from pbem_trojan_war.rules.position.state import Hero

NEEDED = {Condition.STUNNED: 4, Condition.PANICKED: 5}


def rally_phase(turn: Turn) -> None:
    for special in turn.specials:
        special.before_rally(turn)
    roll_for_gods(turn)
    fire_triggers(turn, turn.side, healing=True)
    shaken = [hero for hero in turn.in_play(turn.side) if hero.condition in NEEDED]
    shaken.sort(key=lambda hero: (-turn.rank(hero), hero.id))
    while shaken:
        hero = _next_to_roll(turn, shaken)
        shaken.remove(hero)
        if reason := why_no_rally(turn, hero):
            turn.record(RallyBarred(hero.id, reason))
        elif _tries(turn, hero):
            _rally(turn, hero)
        shaken = [other for other in shaken if not other.normal]  # One may have been healed meanwhile.
    army = turn.armies[turn.side]
    army.rally_ban = max(0, army.rally_ban - 1)


def _next_to_roll(turn: Turn, shaken: list[Hero]) -> Hero:
    """Those who could help go first. Of two who could help each other, the lesser rolls for the greater's sake."""
    able = [hero for hero in shaken if not why_no_rally(turn, hero)]
    helpers = [hero for hero in able if any(_could_help(turn, hero, other) for other in able)]
    listed = next((hero for id in turn.orders[turn.side].rally_order.heroes for hero in able if hero.id == id), None)
    if not helpers or Mend.HELPERS_FIRST not in turn.errata:
        return listed or shaken[0]
    first = min(helpers, key=lambda hero: (any(_could_help(turn, other, hero) for other in helpers), turn.rank(hero)))
    if listed or not turn.wants_asking(turn.side, Topic.RALLY):
        return listed or first
    choices = [Choice(hero.id, f"{turn.name(hero)} ({hero.condition.label}, {_needs(turn, hero)})") for hero in able]
    text = "A hero who rallies can help his neighbours. Who rolls next?"
    return turn.heroes[turn.ask(turn.side, Topic.RALLY, None, text, choices, first.id)]


def _could_help(battle: Battle, friend: Hero, hero: Hero) -> bool:
    """Whether the friend, once Normal, would add more to the hero's die than anyone does now."""
    helper = best_helper(battle, hero)
    near = friend is not hero and battle.board.distance(friend.hex, hero.hex) <= 1
    return near and battle.rank(friend) > (battle.rank(helper) if helper else 1)


def why_no_rally(battle: Battle, hero: Hero) -> str:
    if hero.condition is not Condition.PANICKED:
        return ""
    if battle.in_primary_zone(hero.hex, hero.side.enemy):
        return "an enemy is next to him"
    if battle.armies[hero.side].rally_ban:
        return f"no Panicked {hero.side.label} may rally in this turn"
    return next((special.title for special in battle.specials if special.bars_rally(battle, hero)), "")


def best_helper(battle: Battle, hero: Hero) -> Hero | None:
    friends = (*battle.at(hero.hex), *battle.around(hero.hex, hero.side))
    helpers = [friend for friend in friends if friend.normal and battle.rank(friend) > 1]
    return min(helpers, key=lambda friend: (-battle.rank(friend), friend.id), default=None)


def _bonus(battle: Battle, helper: Hero | None) -> int:
    return battle.rank(helper) - 1 if helper else 0


def _needs(battle: Battle, hero: Hero) -> str:
    helper = best_helper(battle, hero)
    helped = f" with the help of {battle.name(helper)}" if helper else ""
    return f"needs a {NEEDED[hero.condition] - _bonus(battle, helper)} or more{helped}"


def _tries(turn: Turn, hero: Hero) -> bool:
    if any(special.compels_rally(hero) for special in turn.specials):
        return True
    choices = (
        Choice(YES, "Roll to rally", f"{turn.call(hero)} rally always"),
        Choice(NO, "Leave him so", f"{turn.call(hero)} rally never"),
        *(Choice(friend.id, f"First heal {turn.name(friend)}, who can help") for friend in _worth_healing(turn, hero)),
    )
    text = f"{turn.name(hero)} is {hero.condition.label}, and {_needs(turn, hero)}."
    standing = yes_or_no(turn.policy(hero.side, Topic.RALLY, hero))
    answer = turn.ask(hero.side, Topic.RALLY, hero, text, choices, YES, standing=standing)
    if answer not in (YES, NO):
        intervene(turn, hero.side, God.HEAL, turn.heroes[answer])
    return answer != NO


def _worth_healing(turn: Turn, hero: Hero) -> list[Hero]:
    """Before the hero's die. Any other Heal loses nothing by waiting for the turn's orders."""
    if Mend.EVERY_CHOICE not in turn.errata:
        return []
    helpers = (friend for friend in turn.in_play(hero.side) if _could_help(turn, friend, hero))
    return [friend for friend in helpers if not why_not_play(turn, hero.side, God.HEAL, friend)]


def _rally(turn: Turn, hero: Hero) -> None:
    helper = best_helper(turn, hero)
    bonus = _bonus(turn, helper)
    roll, needed = turn.roll(hero.side, "rally", hero.id), NEEDED[hero.condition]
    rallied = roll + bonus >= needed
    turn.record(RallyRolled(hero.id, hero.condition, roll, needed, rallied, helper.id if helper else "", bonus))
    if rallied:
        hero.condition = Condition.NORMAL

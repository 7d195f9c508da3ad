"""Help for a newcomer: the welcome, and what each god counter is for."""

from pbem.engine import Item
from pbem_trojan_war.rules.box.terms import God, Side, Where
from pbem_trojan_war.rules.position.battle import Battle, View
from pbem_trojan_war.rules.position.state import Hero, Stage
from pbem_trojan_war.rules.scenarios.campaign import LAST_BATTLE

_COUNTERS = {
    God.FIGHTS: ("+2 to defence and to the die", "god fights {hero}", "god fights {hero} if threatened"),
    God.STRENGTH: ("+1 to attack and defence", "strength {hero}", "strength {hero} if threatened"),
    God.HELPLESS: ("panics a foe, or wounds a Panicked one", "helpless {foe}", ""),
    God.DEFLECT: ("softens a blow. Unordered, it saves a Class III life", "", "deflect wound on {hero}"),
    God.STOP: ("no attack on him for one enemy turn", "stop {hero}", "stop {hero} if threatened"),
    God.MIST: ("he neither attacks nor is attacked", "mist {hero}", "mist {hero} if wounded"),
    God.RESCUE: ("lifts him from the map, to return", "rescue {hero}", "rescue {hero} if wounded"),
    God.RESCUE_SLAIN: ("saves a body from capture. Unordered, one of Class III", "", "rescue body {hero} if capture"),
    God.HEAL: ("makes him Normal", "heal {hero}", "heal {hero} before rally"),
}
"""What each does, an order that plays it now, and a standing order."""


def welcome(view: View) -> list[str]:
    battle, side = view.battle(), view.side or view.state.first
    scenario = view.scenario
    length = f"up to {LAST_BATTLE} battles" if view.state.campaign else f"{scenario.length} Game-Turns"
    hero, foe = (battle.components.call[hero.id] for hero in (_champions(battle, s)[0] for s in (side, side.enemy)))
    return [
        f"You lead the {side.label} on the plain of Troy, for {length}. One mail sets up your army, and then each "
        "mail is a whole turn: your heroes move, and then attack.",
        "A blow is a die roll at the odds of attack less defence. It may stun, panic, wound or kill, and a foe who was "
        "unhurt strikes back. A hero attacks as often as his Class.",
        f'Say what you want, and the referee finds the way: "{hero} attack {foe}". Add "auto" to leave the rest to '
        "your general.",
    ]


def counter_help(battle: Battle, side: Side, god: God, count: int) -> Item:
    """What it does, and an order for it. At set-up, that is a standing order where there is one."""
    effect, now, standing = _COUNTERS[god]
    # The side that moves second has no enemy Combat Phase left in the Game-Turn for Stop Weapon to serve in.
    waits = battle.state.stage is Stage.SET_UP or (god is God.STOP and side is not battle.state.first)
    order = (standing or now) if waits else (now or standing)
    hero, foe = (_example(battle, god, owner) for owner in (side, side.enemy))
    return Item(f"{god}{f' ({count})' * (count > 1)}: {effect}.", (f'"{order.format(hero=hero, foe=foe)}"',))


def _example(battle: Battle, god: God, owner: Side) -> str:
    """The best of the owner's heroes on whom it may be played. Heal is for one who is hurt."""
    heroes = _champions(battle, owner)
    allowed = [hero for hero in heroes if not any(rule.bars_god(god, hero) for rule in battle.specials)]
    hurt = [hero for hero in allowed if not hero.normal and god in (God.HEAL, God.RESCUE, God.MIST)]
    return battle.components.call[(hurt or allowed or heroes)[0].id]


def _champions(battle: Battle, side: Side) -> list[Hero]:
    """Its heroes in this battle, the best first; or all of its heroes if none is left."""
    own = [hero for hero in battle.heroes.values() if hero.side is side]
    return battle.best_first([hero for hero in own if hero.in_play or hero.where is Where.MUSTERED] or own)

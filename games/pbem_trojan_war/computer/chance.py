"""Legal play at random, using every kind of order."""

from random import Random

from pbem_trojan_war.rules.book.odds import targets_from
from pbem_trojan_war.rules.book.routes import reach
from pbem_trojan_war.rules.box.terms import God
from pbem_trojan_war.rules.checking.plan import Plan
from pbem_trojan_war.rules.position.orders import Aim, Attack, Drive, Goal, Helpless, Move, Place, Play, Strike, Test
from pbem_trojan_war.rules.position.state import Hero


def random_orders(plan: Plan, rng: Random) -> None:
    if plan.deployment:
        for hero in plan.unordered():
            plan.add(Place(hero.id, rng.choice(plan.deployment.area)))
        return
    heroes = plan.unordered()
    rng.shuffle(heroes)
    fresh = not plan.own.written
    if fresh and heroes and (hand := plan.armies[plan.side].hand):
        _play(plan, rng.choice(hand), rng)
    for hero in heroes:
        if hero.in_play and hero.id not in plan.moved:
            _move(plan, hero, rng)
    if fresh and (loose := sorted(hex for hex in +plan.parked if not plan.at(hex))):
        start = rng.choice(loose)
        plan.add(Drive(start, rng.choice(plan.board.neighbours[start])))
    for hero in heroes:
        if hero.in_play and hero.normal and (targets := targets_from(plan, hero, hero.hex)):
            plan.add(Attack(hero.id, (Strike((rng.choice(targets).id,)),), if_able=True))


def _play(plan: Plan, god: God, rng: Random) -> None:
    friends = [hero for hero in plan.heroes.values() if hero.side is plan.side and hero.hex]
    if god is God.HELPLESS and (enemies := plan.in_play(plan.side.enemy)):
        plan.add(Helpless(((rng.choice(enemies).id, Test()),)))
    elif god not in (God.DEFLECT, God.HELPLESS):
        for hero in rng.sample(friends, len(friends)):
            if not plan.add(Play(god, hero.id, after_combat=god is God.MIST)):
                return


def _move(plan: Plan, hero: Hero, rng: Random) -> None:
    home = Goal(Aim.HOME)
    hexes = reach(plan, hero, plan.parked[hero.hex] > 0).cost
    errands = [Move(hero.id, home, carry=body.id) for body in plan.bodies() if body.hex in hexes]
    errands += [
        Move(hero.id, home, escort=friend.id)
        for friend in plan.in_play(hero.side)
        if friend.needs_escort and friend.hex in hexes
    ]
    if hero.carrying:
        plan.add(Move(hero.id, home))
    elif not (errands and rng.random() < 0.3 and not plan.add(rng.choice(errands))):
        plan.add(Move(hero.id, Goal(Aim.TOWARD, rng.choice(list(hexes))) if rng.random() < 0.6 else Goal(Aim.ADVANCE)))

"""The set-up: leaders and archers have lines of their own, and the others fall in between them."""

from pbem_trojan_war.computer import aims
from pbem_trojan_war.rules.deployment import HORSE_HOLDS, Deployment, has_horse
from pbem_trojan_war.rules.interlude import thieves
from pbem_trojan_war.rules.orders import Horse, Palladium, Place
from pbem_trojan_war.rules.plan import Plan
from pbem_trojan_war.rules.state import Hero
from pbem_trojan_war.rules.terms import Hex, Side

_ODYSSEUS = "odysseus"
_LEAD = True


def draw_up(plan: Plan, deployment: Deployment) -> None:
    """The greatest heroes stand apart along the front, so that each can rally a stretch of it."""
    heroes = plan.best_first(plan.unordered())
    crew = {id for order in plan.own.of(Horse) for id in order.heroes}
    if has_horse(plan, plan.side) and not plan.own.of(Horse):
        sturdiest = tuple(hero.id for hero in sorted(heroes, key=lambda hero: -plan.card(hero).defence)[:HORSE_HOLDS])
        crew = set(sturdiest)
        plan.add(Horse(sturdiest))
    leaders = [hero for hero in heroes if (plan.rank(hero) > 1 or plan.card(hero).bow) and hero.id not in crew]
    for hero in leaders:
        if hex := _post(plan, hero, deployment.area):
            plan.add(Place(hero.id, hex))


def _post(plan: Plan, hero: Hero, area: list[Hex]) -> Hex:
    to_enemy, wall = plan.board.distances(plan.board.home[hero.side.enemy]), plan.wall(hero.side)
    great, barred = plan.rank(hero) == 3, plan.barred(hero)
    leads = (great and _LEAD) or area[0] in wall
    rank = to_enemy[area[0]] + (not leads)
    free = (hex for hex in area if not plan.at(hex) and hex not in barred)
    return min(free, key=lambda hex: (abs(to_enemy[hex] - rank), great and bool(plan.around(hex, hero.side))), default=0)


def send_for_palladium(plan: Plan) -> None:
    """Only Odysseus is likelier to steal it than to die, and it helps only an army that can reach the wall."""
    able = plan.side is Side.GREEKS and any(hero.id == _ODYSSEUS for hero in thieves(plan))
    if able and not plan.own.of(Palladium) and aims.strength(plan, Side.GREEKS) > aims.strength(plan, Side.TROJANS):
        plan.add(Palladium(_ODYSSEUS))

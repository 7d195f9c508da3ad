"""The set-up: leaders and archers have lines of their own, and the others fall in around them."""

from pbem_trojan_war.computer import aims
from pbem_trojan_war.rules.book.deployment import HORSE_HOLDS, has_horse, set_up_area
from pbem_trojan_war.rules.box.terms import Hex, Side
from pbem_trojan_war.rules.checking.plan import Plan
from pbem_trojan_war.rules.position.orders import Horse, Palladium, Place
from pbem_trojan_war.rules.position.state import Hero
from pbem_trojan_war.rules.scenarios.interlude import thieves


def draw_up(plan: Plan) -> None:
    """Leaders stand in the second rank, where no chariot can get at them first, and the greatest stand apart."""
    if has_horse(plan, plan.side) and not plan.own.of(Horse):
        sturdiest = sorted(plan.best_first(plan.unordered()), key=lambda hero: -plan.card(hero).defence)
        plan.add(Horse(tuple(hero.id for hero in sturdiest[:HORSE_HOLDS])))
    for hero in plan.best_first(plan.unordered()):
        if plan.rank(hero) > 1 or plan.card(hero).bow:
            plan.add(Place(hero.id, _post(plan, hero), near=True))


def _post(plan: Plan, hero: Hero) -> Hex:
    area, wall = set_up_area(plan, hero.side, hero), plan.wall(hero.side)
    to_enemy = plan.board.distances(plan.board.home[hero.side.enemy])
    shoots_from_wall = plan.card(hero).bow and area[0] in wall
    rank = to_enemy[area[0]] + (not shoots_from_wall)

    def fault(hex: Hex) -> tuple[int, int, bool]:
        return len(plan.at(hex)), abs(to_enemy[hex] - rank), plan.rank(hero) == 3 and bool(plan.around(hex, hero.side))

    return min(area, key=fault)


def send_for_palladium(plan: Plan) -> None:
    """Only Odysseus is likelier to steal it than to die, and he is not risked until he has built the Horse."""
    able = plan.side is Side.GREEKS and any(hero.id == aims.ODYSSEUS for hero in thieves(plan))
    if able and not plan.own.of(Palladium) and not aims.horse_to_come(plan):
        plan.add(Palladium(aims.ODYSSEUS))

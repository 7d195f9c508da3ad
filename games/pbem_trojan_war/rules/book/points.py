"""Victory Points, aggressiveness and the burning of ships."""

from pbem_trojan_war.rules.box.terms import Side
from pbem_trojan_war.rules.position.battle import Battle, Turn
from pbem_trojan_war.rules.position.events import Deed, Scored, ShipBurnt
from pbem_trojan_war.rules.position.state import Hero

BOLD_ENOUGH = 10
TIMIDITY_POINTS = 4


def score(turn: Turn, side: Side, halves: int, deed: Deed, hero: Hero | None = None) -> None:
    turn.armies[side].halves += halves
    turn.record(Scored(side, halves, deed, hero.id if hero else ""))
    for special in turn.specials:
        special.after_score(turn)


def ransom(battle: Battle, body: Hero) -> int:
    """The Victory Points for capturing him."""
    return max(special.ransom(body) for special in battle.specials) or battle.worth(body)


def outside(battle: Battle, side: Side) -> int:
    return sum(hero.hex not in battle.board.within[side] for hero in battle.in_play(side))


def too_timid(battle: Battle, side: Side) -> bool:
    return battle.state.sea_wall and outside(battle, side) < BOLD_ENOUGH


def judge_aggressiveness(turn: Turn) -> None:
    if too_timid(turn, turn.side):
        score(turn, turn.side.enemy, 2 * TIMIDITY_POINTS, Deed.TIMIDITY)


def burn_ships(turn: Turn) -> None:
    if turn.side is not Side.TROJANS:
        return
    for hero in turn.in_play(Side.TROJANS):
        if hero.normal and hero.hex in turn.ships():
            turn.state.burnt.append(hero.hex)
            turn.record(ShipBurnt(hero.id, hero.hex))
            for special in turn.specials:
                special.after_burning(turn)

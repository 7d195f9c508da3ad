"""Where a side's heroes could go, estimated for all of them at once: each one's move changes the zones a little."""

from collections.abc import Mapping

from pbem_trojan_war.computer.hexsets import HexSet, grid_of
from pbem_trojan_war.rules.book.routes import Reach, allowance
from pbem_trojan_war.rules.box.terms import Hex, Side
from pbem_trojan_war.rules.position.battle import Battle, exerts_zone
from pbem_trojan_war.rules.position.state import Hero


class Reaches:
    def __init__(
        self, battle: Battle, side: Side, expected: Mapping[str, Hex] | None = None, screened: bool = True
    ) -> None:
        """`expected` has the enemies who will stand elsewhere by then.

        Unless `screened`, friends are not counted on to screen a zone, so the reach holds whoever moves first.
        """
        self._battle = battle
        self._grid = grid = grid_of(battle.board)
        enemies = battle.in_play(side.enemy)
        hexes = {enemy.id: enemy.hex for enemy in enemies} | dict(expected or {})
        able = [enemy for enemy in enemies if exerts_zone(enemy)]
        self._going = grid.going(
            held=grid.of(hexes.values()),
            able=grid.of(hexes[enemy.id] for enemy in able),
            normal=grid.of(hexes[enemy.id] for enemy in able if enemy.normal),
            screens=grid.of(hero.hex for hero in battle.in_play(side) if screened),
            wall=grid.of(battle.wall(side.enemy)),
            walls=grid.of(battle.walls()),
        )

    def hexes(self, hero: Hero, riding: bool) -> HexSet:
        return sum(self._waves(hero, riding))

    def costs(self, hero: Hero, riding: bool) -> Reach:
        waves = enumerate(self._waves(hero, riding))
        return Reach({hex: cost for cost, wave in waves if wave for hex in self._grid.hexes(wave)}, {})

    def _waves(self, hero: Hero, riding: bool) -> list[HexSet]:
        """By chariot if he is riding, and also on foot where that takes him up the enemy's wall."""
        battle, grid, going = self._battle, self._grid, self._going
        closed = grid.of(battle.barred(hero)) | (going.primary if hero.needs_escort else 0)
        if closed:
            going = going._replace(open=going.open & ~closed, gaps=going.gaps & ~closed)
        start = grid.bit[hero.hex]
        waves = grid.waves(start, allowance(battle, hero, riding), going, riding)
        if riding and (going.gaps or start & going.wall):
            waves[-1] |= grid.reach(start, battle.card(hero).move, going, riding=False) & ~sum(waves)
        return waves

"""Weighs a whole turn's plan in a fraction of a millisecond: its attacks, its ground, and the enemy's best answer.

No die is rolled. Each attack counts for its mean, and the enemy's answer for the chance that he is fit to make it.
"""

from typing import NamedTuple

from pbem_trojan_war.computer import aims
from pbem_trojan_war.computer.field import Field
from pbem_trojan_war.computer.hexsets import Going, HexSet, grid_of
from pbem_trojan_war.computer.search.pieces import VENGEANCE, Piece, Prospect, Station, Striker, strikers
from pbem_trojan_war.rules.book.points import BOLD_ENOUGH, TIMIDITY_POINTS
from pbem_trojan_war.rules.position.battle import exerts_zone

Layout = list[Station]
"""A station for each piece."""

_HEED = 1.1
"""How much the enemy's answer counts. It is more than all, for the table sees only his plainest attacks."""
_HEED_WHEN_WINNING, _HEED_WHEN_LOSING = 1.8, 0.6
"""The same in the last turns, for a side that is winning and for one that must gamble."""
_HEED_IN_THE_HUNT = 0.7
"""The same while Hector lives, as only his death can win."""
_LAST_TURNS = 2
_TRAPPED = 0.4
"""What it is worth to leave a routed enemy no way out, as a share of his worth."""
_PINNED = 0.1
"""The same, for standing next to him so that he can't rally."""
_BREACH = 0.15
_ENTRY = 0.5
"""What each open hex of the wall, and each of what lies behind it, costs as a share of the enemy's prize."""
_NEEDLESS = 1
"""What an attack costs once the battle is won."""
_SOLDIERS_STRUCK = 1.2
"""How many common soldiers an enemy leader gets at in a turn, if he finds no better victim."""
_TEMPTED = 0.55
"""How much it counts that he may turn on an attacker whom a counterattack has shaken."""
_MOST_BREACHES = 3
_SOLDIERS_ON_ONE = 2


class Weight(NamedTuple):
    value: float
    attacks: float
    answer: float
    """What the enemy can expect from his next turn."""
    victims: list[tuple[int, float, HexSet]]
    """Each piece that he would attack, with his gain and the hexes from which he could."""
    struck: HexSet
    """Where his leaders could attack a hero."""


def _heed(field: Field) -> float:
    plan = field.plan
    if aims.hunted(plan, field.side):
        return _HEED_IN_THE_HUNT
    if aims.turns_left(plan) < _LAST_TURNS and aims.points_count(plan):
        return _HEED_WHEN_WINNING if aims.is_winning(plan, field.side) else _HEED_WHEN_LOSING
    return _HEED


class SandTable:
    def __init__(self, field: Field, pieces: list[Piece]) -> None:
        plan = field.plan
        self.pieces = pieces
        self.grid = grid = grid_of(field.board)
        self._depth = field.depth
        self._leaders, self._bands = strikers(field)
        self._enemy = grid.of(enemy.hex for enemy in field.enemies)
        self._wall, self._walls = grid.of(plan.wall(field.side)), grid.of(field.walls)
        self._within = grid.of(field.board.within[field.side])
        self._timid = plan.state.sea_wall and aims.points_count(plan)
        prize, ward = field.prizes[field.side], field.prizes[field.side.enemy]
        self._prize, self._prize_value = (grid.of(prize.hexes), prize.value) if prize else (0, 0.0)
        self._ward, self._ward_value = (grid.of(ward.hexes), ward.value) if ward else (0, 0.0)
        self._able = [n for n, piece in enumerate(pieces) if exerts_zone(piece.hero) and not piece.hero.normal]
        self._normal = [n for n, piece in enumerate(pieces) if exerts_zone(piece.hero) and piece.hero.normal]
        self._helpers = [n for n in self._normal if pieces[n].rank > 1]
        self._a_pip = {n: aims.a_pip(plan, pieces[n].hero) for n in self._able}
        self._marked = [n for n, piece in enumerate(pieces) if piece.rank > 1 or not piece.hero.normal]
        """Those worth an enemy's choosing. The others are all alike to him."""
        self._soldiers = [n for n in range(len(pieces)) if n not in self._marked]
        self._prospects: dict[tuple[int, bool, int], list[Prospect]] = {}
        later = aims.turns_left(plan) > 0
        hunted = aims.hunted(plan, field.side)
        self._heed = _heed(field)
        self._has_won = not later and field.side is not plan.state.first and aims.is_winning(plan, field.side)
        """Nobody moves after this turn, so only a counterattack could spoil it."""
        self._quarry = [
            (enemy.id, enemy.hex, float(enemy.needs_escort), plan.worth(enemy) + VENGEANCE * (enemy is hunted))
            for enemy in field.enemies
            if later and plan.rank(enemy) > 1
        ]

    def weigh(self, layout: Layout) -> Weight:
        grid, bit = self.grid, self.grid.bit
        bits = [bit[station.hex] for station in layout]
        held, normal = 0, 0
        for one in bits:
            held |= one
        for n in self._normal:
            normal |= bits[n]
        able = normal
        for n in self._able:
            able |= bits[n]
        going = grid.going(held, able, normal, self._enemy, self._wall, self._walls)

        attacks, ground = 0.0, 0.0
        untouched: dict[str, float] = {}
        disarmed: dict[str, float] = {}
        routed: dict[str, float] = {}
        shaken = [0.0] * len(layout)
        for n, (hex, blow) in enumerate(layout):
            ground += self.pieces[n].ground[hex]
            if blow and not blow.lane & held:
                target = blow.target
                chance = untouched.get(target, 1.0)
                attacks += (-_NEEDLESS if self._has_won else chance * blow.gain) + blow.duty
                untouched[target] = chance * blow.untouched
                disarmed[target] = disarmed.get(target, 0.0) + chance * blow.disarms
                routed[target] = routed.get(target, 0.0) + chance * blow.routs
                shaken[n] = chance * blow.shaken
        ground += self._rallying(layout, bits) + self._trapping(going, routed)
        if self._timid and (held & ~self._within).bit_count() < BOLD_ENOUGH:
            ground -= TIMIDITY_POINTS
        answer, victims, struck = self._answer(layout, bits, going, disarmed, shaken)
        return Weight(attacks + ground - self._heed * answer, attacks, answer, victims, struck)

    def _rallying(self, layout: Layout, bits: list[HexSet]) -> float:
        value = 0.0
        for n, a_pip in self._a_pip.items():
            ring = self.grid.ring[layout[n].hex]
            value += a_pip * max(
                [self.pieces[helper].rank - 1 for helper in self._helpers if ring & bits[helper]] or [0]
            )
        return value

    def _trapping(self, going: Going, routed: dict[str, float]) -> float:
        value = 0.0
        for id, hex, already, worth in self._quarry:
            if (chance := already + routed.get(id, 0.0)) > 0 and self.grid.bit[hex] & going.primary:
                way_out = self.grid.ring[hex] & going.open & ~going.primary
                value += chance * worth * (_PINNED if way_out else _TRAPPED)
        return value

    def _prospects_of(self, n: int, on_wall: bool, depth: int) -> list[Prospect]:
        if (n, on_wall, depth) not in self._prospects:
            hero = self.pieces[n].hero
            self._prospects[n, on_wall, depth] = [
                one.prospect(hero, on_wall, depth) for one in (*self._leaders, *self._bands)
            ]
        return self._prospects[n, on_wall, depth]

    def _reach(self, striker: Striker, going: Going) -> HexSet:
        hexes = self.grid.reach(striker.start, striker.points, going, striker.riding)
        if striker.riding and self._ward and (going.gaps or striker.start & going.wall):
            hexes |= self.grid.reach(striker.start, striker.on_foot, going, riding=False)
        return hexes

    def _answer(
        self, layout: Layout, bits: list[HexSet], going: Going, disarmed: dict[str, float], shaken: list[float]
    ) -> tuple[float, list[tuple[int, float, HexSet]], HexSet]:
        """Each enemy leader in turn takes the best victim in his reach, and then the soldiers fall on the hurt."""
        grid = self.grid
        marked = self._marked + [n for n in self._soldiers if bits[n] & self._prize]
        covered = {bits[n] for n in self._normal}
        targets = [
            (
                n,
                grid.ring[layout[n].hex],
                self._prospects_of(n, bool(bits[n] & self._wall), self._depth[layout[n].hex]),
                shaken[n],
                self._prize_value if bits[n] & self._prize else 0.0,
            )
            for n in marked
            if self.pieces[n].hero.normal or bits[n] not in covered
        ]
        soldiers = 0
        for n in self._soldiers:
            soldiers |= bits[n]
        by_soldiers = grid.spread(soldiers & ~self._wall)
        by_guards = grid.spread(soldiers & self._wall)
        answer, victims, in_reach = 0.0, [], 0
        untouched = [1.0] * len(layout)
        for number, striker in enumerate(self._leaders):
            ready = striker.ready - disarmed.get(striker.hero.id, 0.0)
            hexes = self._reach(striker, going)
            in_reach |= hexes
            if striker.shoots:
                hexes = grid.spread(grid.spread(hexes))
            usual = 0.0
            if hexes & (by_soldiers | by_guards):
                typical = self._soldiers[len(self._soldiers) // 2]
                on_one = self._prospects_of(typical, not hexes & by_soldiers, 1)[number].gain
                usual = _SOLDIERS_STRUCK * max(0.0, on_one)
            best, victim, if_shaken = usual, None, 0.0
            near = [target for target in targets if target[1] & hexes]
            for n, ring, prospects, _, tenure in near:
                prospect = prospects[number]
                gain = untouched[n] * (prospect.gain + tenure * prospect.touches)
                if gain > best:
                    best, victim = gain, (n, ring, prospect.touches)
            # He chooses after the dice have fallen, so any attacker whom a counterattack has shaken may tempt him.
            for n, ring, prospects, chance, _ in near:
                if chance:
                    prospect = prospects[number]
                    more = chance * (untouched[n] * (prospect.gain + prospect.more_if_shaken) - best)
                    if more > 0:
                        if_shaken += more
                        victims.append((n, ready * more, ring & hexes))
                        if not victim or victim[0] != n:
                            untouched[n] *= 1 - ready * prospect.touches
            answer += ready * (best + _TEMPTED * if_shaken)
            if victim:
                n, ring, touches = victim
                untouched[n] *= 1 - ready * touches
                victims.append((n, ready * best, ring & hexes))
        struck = grid.spread(in_reach)
        for number, band in enumerate(self._bands, len(self._leaders)):
            hexes = self._reach(band, going)
            in_reach |= hexes
            for n, ring, prospects, chance, tenure in targets:
                if posts := ring & hexes:
                    gain, more, touches = prospects[number]
                    gain = max(0.0, gain + tenure * touches) + chance * max(0.0, gain + more)
                    answer += untouched[n] * gain * min(_SOLDIERS_ON_ONE, band.count, posts.bit_count())
        if self._ward:
            breaches = min(_MOST_BREACHES, (in_reach & self._wall).bit_count())
            entries = min(_MOST_BREACHES, (in_reach & self._ward).bit_count())
            answer += self._ward_value * (_BREACH * breaches + _ENTRY * entries)
        return answer, victims, struck

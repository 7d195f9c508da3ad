"""Attacks, with their odds and the hexes that they can be made from."""

from collections.abc import Iterable, Iterator
from itertools import islice

from pbem.engine import Action
from pbem_trojan_war.choices.moves import Moves
from pbem_trojan_war.choices.terms import ATTACK, IF_ABLE, MOVE, call, calls, spots
from pbem_trojan_war.rules.book.forecast import forecasts
from pbem_trojan_war.rules.book.odds import (
    attack_factor,
    bowshot,
    can_shoot,
    defence_factor,
    die_modifier,
    why_not_target,
)
from pbem_trojan_war.rules.box.terms import God, Hex, Side
from pbem_trojan_war.rules.checking.preview import cover_once_hurt
from pbem_trojan_war.rules.position.battle import Battle
from pbem_trojan_war.rules.position.state import Hero

_MENU = "Attack"
_MOST_POSTS = 6
"""For a shot. Each costs a test of the line of fire."""


class Attacks:
    def __init__(self, battle: Battle, side: Side, moves: Moves | None) -> None:
        """Without `moves`, the Movement Phase is over."""
        self._battle, self._moves = battle, moves
        self._heroes = battle.best_first(battle.in_play(side))
        self._foes = battle.best_first(battle.in_play(side.enemy))
        self._walls, self._own_wall = battle.walls(), battle.wall(side)
        self._factors = {hero.id: _factors(battle, hero) for hero in self._heroes}
        self._told: dict[tuple[object, ...], tuple[str, str]] = {}
        self._enemies_beside = {
            hex: len(battle.around(hex, side.enemy)) for foe in self._foes for hex in battle.board.neighbours[foe.hex]
        }

    def actions(self) -> Iterator[Action]:
        for hero in self._heroes:
            if hero.normal and hero.attacks < self._battle.rank(hero):
                yield from self._of(hero)
        yield from self._without_a_target()

    def _without_a_target(self) -> Iterator[Action]:
        battle, text = self._battle, "{piece} attack" + IF_ABLE
        fit = calls(battle, (hero for hero in self._heroes if hero.normal))
        hurt = calls(battle, (hero for hero in self._heroes if not hero.normal))
        if fit:
            yield Action("The easiest foe", text, (ATTACK,), fit, menu=_MENU, hedge=IF_ABLE)
            yield Action("Nobody", "{piece} attack nobody", (ATTACK,), fit, menu=_MENU)
        if hurt:
            yield Action("Once healed", text, (ATTACK,), hurt, menu=_MENU, needs=God.HEAL.value, hedge=IF_ABLE)

    def _of(self, hero: Hero) -> Iterator[Action]:
        battle, neighbours = self._battle, self._battle.board.neighbours
        places = dict(self._moves.sure[hero.id]) if self._moves else {hero.hex: 0}
        likely = set(self._moves.likely[hero.id] if self._moves else ())
        if God.MIST in hero.gods:
            del places[hero.hex]
        if hero.carrying:
            # He can strike only from his chariot, and which way he goes is the referee's to say.
            places, likely = {}, likely.union(places)
        has_bow = battle.card(hero).bow
        for foe in self._foes:
            posts = [hex for hex in neighbours[foe.hex] if hex in places]
            perhaps = not posts and likely.intersection(neighbours[foe.hex])
            if not (posts or perhaps or has_bow) or why_not_target(battle, hero, foe):
                continue
            if has_bow:
                yield from self._shots(hero, foe, places)
            for alike in self._by_odds(self._best_first(hero, posts, places)):
                yield self._strike(hero, foe, "attack", alike[0], alike)
            if perhaps:
                yield self._strike(hero, foe, "attack", min(perhaps), [])

    def _shots(self, hero: Hero, foe: Hero, places: dict[Hex, int]) -> Iterator[Action]:
        battle = self._battle
        ring = bowshot(battle.board, foe.hex)
        if ring.isdisjoint(places):
            return
        in_range = self._best_first(hero, [hex for hex in places if hex in ring], places)
        posts = list(islice((hex for hex in in_range if can_shoot(battle, hero, hex, foe.hex)), _MOST_POSTS))
        for alike in self._by_odds(posts):
            yield self._strike(hero, foe, "shoot", alike[0], alike)
        if posts and any(special.guides_arrow(battle, hero, foe) for special in battle.specials):
            yield self._strike(hero, foe, "shoot", posts[0], posts, apollo=True)

    def _best_first(self, hero: Hero, posts: Iterable[Hex], costs: dict[Hex, int]) -> list[Hex]:
        def merit(hex: Hex) -> tuple[bool, bool, int, int]:
            return hex != hero.hex, hex not in self._own_wall, self._enemies_beside.get(hex, 0), costs[hex]

        return sorted(posts, key=merit)

    def _by_odds(self, posts: list[Hex]) -> list[list[Hex]]:
        """Only a wall makes the odds differ from one hex to another."""
        on_a_wall = [hex for hex in posts if hex in self._walls]
        on_the_ground = [hex for hex in posts if hex not in self._walls]
        return [alike for alike in (on_a_wall, on_the_ground) if alike]

    def _strike(self, hero: Hero, foe: Hero, verb: str, origin: Hex, posts: list[Hex], apollo: bool = False) -> Action:
        """Without posts, the referee finds the way if there is one. A friend may yet block a shot."""
        battle, name = self._battle, call(self._battle, foe)
        badge, note = self._odds(hero, foe, verb, origin, apollo)
        if not apollo and battle.rank(hero) > 1 and (friend := cover_once_hurt(battle, hero, foe)):
            note += f"; {battle.name(friend)} may cover him once he is hurt"
        aid = " with Apollo" if apollo else ""
        hedge = "" if posts and verb == "attack" else IF_ABLE
        return Action(
            f"{verb.capitalize()} {name}{aid}",
            f"{{piece}} {verb} {name}{aid}{hedge}",
            (ATTACK,) if posts else (ATTACK, MOVE),
            (call(battle, hero),),
            target=name,
            posts=spots(posts),
            badge=badge,
            note=note,
            alone=bool(posts),
            hedge=IF_ABLE,
        )

    def _odds(self, hero: Hero, foe: Hero, verb: str, origin: Hex, apollo: bool) -> tuple[str, str]:
        """The column, and the chances in words. Heroes with the same factors on like ground share the work."""
        factors = self._factors[hero.id]
        key = factors, foe.id, verb, apollo, origin in self._walls, origin in self._own_wall
        if key not in self._told:
            defender, blow, reply = forecasts(self._battle, hero, foe, origin, apollo)[0]
            cover = "" if defender is foe else f"; {self._battle.name(defender)} covers him"
            answer = f"reply at {reply.column:+d}" if reply else "no reply"
            self._told[key] = f"{blow.column:+d}", f"{blow}; {answer}{cover}"
        return self._told[key]


def _factors(battle: Battle, hero: Hero) -> tuple[int, ...]:
    attacks = (attack_factor(battle, hero, bow) for bow in (False, True))
    return *attacks, defence_factor(battle, hero), die_modifier(battle, hero)

"""The part that a name or a hex plays in a deed: a target, a burden, a helper or only a landmark."""

from msgspec.structs import replace

from pbem.kit.english import JOINTS, Small
from pbem.kit.spotting import Spot, has, values
from pbem_trojan_war.language.english.deed import Deed
from pbem_trojan_war.language.english.lexicon import Word
from pbem_trojan_war.language.english.scene import Scene
from pbem_trojan_war.rules.position.orders import Aim, Goal, Move, Strike
from pbem_trojan_war.rules.position.state import Hero


class Roles:
    """A verb or preposition waits for the name that follows it."""

    def __init__(self, scene: Scene, heroes: list[str], said: list[Spot]) -> None:
        self.scene, self.heroes, self.said = scene, heroes, list(said)
        self.deed = Deed()
        self.waiting: Spot | None = None
        self.denied = False
        self.next_strike = False
        self.whole = said

    def _end_waiting(self) -> None:
        """A verb such as "helps" may have no name after it."""
        waiting, self.waiting = self.waiting, None
        if waiting and waiting.kind == Word.GUARD and has(self.whole, Word.BODY) and not self.deed.hexes:
            self.deed.hexes += (body.hex for body in self._bodies_by_distance()[:1])
            self.scene.guess()
        if waiting and waiting.kind == Word.HELP and not (self.deed.strikes or self.deed.places):
            others = [id for id in self._others() if self.scene.attack_of(id)]
            self._help(others[-1]) if others else self.scene.skip(waiting)
        elif (
            waiting and waiting.kind in (Word.CARRY, Word.FETCH) and has(self.whole, Word.BODY) and not self.deed.burden
        ):
            self._fetch_unnamed_body(waiting)

    def _fetch_unnamed_body(self, verb: Spot) -> None:
        """The nearest. A foe who is yet to be killed can't be picked up in the same turn."""
        scene = self.scene
        if self.heroes and all(scene.heroes[id].carrying for id in self.heroes):
            self.deed.burden = scene.heroes[self.heroes[0]].carrying
            return
        bodies = self._bodies_by_distance()
        if bodies and not self.deed.strikes:
            self.deed.burden = bodies[0].id
        scene.skip(*([] if self.deed.burden and not bodies[1:] else [verb]))

    def _bodies_by_distance(self) -> list[Hero]:
        """Those that lie on the ground."""
        battle = self.scene.battle
        bodies = [body for body in battle.bodies() if self.heroes and not battle.bearer(body)]
        start = self.scene.heroes[self.heroes[0]].hex if bodies else 0
        return sorted(bodies, key=lambda body: battle.board.distance(start or bodies[0].hex, body.hex))

    def _others(self) -> list[str]:
        said = [line.unit for line in self.scene.context.said if line.unit]
        named = [id for id in self.scene.mentioned if self.scene.heroes[id].side is self.scene.side]
        return [id for id in (*said, *named) if id not in self.heroes]

    def _friends_talked_of(self) -> list[str]:
        return [id for id in self.scene.last_friends() if id not in self.heroes]

    def _hurt_friend_spoken_of(self) -> str:
        """As in "I'm not losing Diomedes. Meges takes him home"."""
        return next((id for id in self._friends_talked_of() if self.scene.heroes[id].needs_escort), "")

    def _pronoun(self, spot: Spot) -> None:
        deed, scene, waiting = self.deed, self.scene, self.waiting.kind if self.waiting else ""
        aimed = bool(deed.strikes and deed.strikes[-1].targets)
        is_sent_at_him = spot.after.endswith(("at", "on")) if not waiting else waiting == Word.FETCH and not self.said
        if spot.typed == "it" and spot.after.endswith(("in", "into", "to")) and not (waiting or deed.strikes):
            deed.hexes += filter(None, [scene.last_hex()])
            scene.skip(spot)
        elif (
            deed.burden
            or (deed.beside and waiting in (Word.GUARD, Word.HELP))
            or (aimed and not waiting)
            or (spot.typed == "it" and not waiting)
        ):
            self.waiting = None
        elif deed.strikes and not waiting:
            named_here = deed.beside if deed.beside and scene.heroes[deed.beside].side is not scene.side else ""
            if spot.kind == Small.THEY:
                deed.any_foe = True
            elif foe := named_here or scene.last_foe():
                self._hero(foe, spot)
            else:
                scene.skip(spot)
        elif waiting in (Word.CARRY, Word.FETCH) and (deed.beside or scene.mentioned):
            self._hero(deed.beside or scene.mentioned[-1], spot)
        elif waiting in (Word.CARRY, Word.FETCH) and (slain := scene.last_slain()):
            self._hero(slain, spot)
        elif waiting in (Word.CARRY, Word.FETCH) and (hurt := self._hurt_friend_spoken_of()):
            self._hero(hurt, spot)
        elif is_sent_at_him and (foe := scene.last_foe()):
            self.waiting = None
            self._target(foe)
        elif waiting and (others := self._others() or self._friends_talked_of()):
            if others[1:] and deed.relation in ("left", "right"):
                scene.guess()  # After "Teucer on his left", "on his right" is still about the first.
                others = others[:1]
            self._hero(others[-1], spot)
        elif waiting:
            scene.skip(spot)

    def _hero(self, id: str, spot: Spot) -> None:
        deed, hero = self.deed, self.scene.heroes[id]
        waiting, self.waiting = self.waiting.kind if self.waiting else "", None
        is_friend = hero.side is self.scene.side
        if id in self.heroes or id == deed.burden or waiting == Word.DROP:
            return
        if self.denied:
            self.denied = False
            self.scene.skip(spot)  # "attack Aeneas, not Hector"
        elif waiting == Word.FROM:
            self.scene.skip(*([] if "back" in deed.ways else [spot]))
        elif deed.strikes and not (waiting or deed.strikes[-1].targets) and (bearer := self._enemy_bearer_of(id)):
            self.scene.guess()  # Nobody attacks a body.
            self._target(bearer)
        elif (
            not hero.alive
            and hero.hex
            and not self._is_burden(id, waiting)
            and waiting in ("", Word.BESIDE)
            and not deed.strikes
        ):
            self.scene.guess()  # Whoever goes to a body presumably goes for it.
            deed.burden, deed.ways = id, []
        elif not hero.alive and hero.hex and waiting == Word.GUARD and not deed.hexes:
            deed.hexes.append(hero.hex)
        elif self._is_burden(id, waiting):
            self.scene.skip(*([spot] if deed.burden else []))
            if waiting not in (Word.CARRY, Word.FETCH) and not ({"home", "back"} & set(values(self.whole, Word.WAY))):
                self.scene.guess()  # No word says that he is to be taken along.
            if hero.normal and waiting == Word.FETCH:
                self.scene.guess()  # One who needs no escort may be meant to go by himself.
            if not hero.alive and not waiting and spot.after.endswith(("on", "onto", "top of", "over")):
                deed.hexes.append(hero.hex)
                return
            deed.burden = deed.burden or id
            deed.beside = "" if deed.beside == id else deed.beside
        elif is_friend and self._says_where(spot) and waiting in (Word.GUARD, Word.HELP) and not deed.beside:
            pass  # "to 1212 to cover Ajax" only says why.
        elif is_friend and (waiting == Word.HELP or self._goes_in_with(id, waiting)):
            self._help(id, is_sent=waiting == Word.HELP and (deed.goes or bool(deed.ways) or self._moves_up()))
        elif not (is_friend or waiting or deed.ways) and deed.goes and "at" in spot.after.split():
            self._target(id)  # "send him at Hector"
        elif is_friend and deed.strikes and waiting == Word.BESIDE and has(self.whole, Word.CONDITION, Word.ANY_FOE):
            self.scene.guess()  # In "shoot the one next to Ajax", he only says where.
        elif is_friend and deed.strikes and waiting in ("", Small.WITH, Word.BESIDE):
            deed.allies += [id] if waiting or deed.allies else []
            self.scene.skip(*([] if deed.allies else [spot]))
        elif (
            is_friend
            and hero.needs_escort
            and (deed.goes or deed.on_foot)
            and not waiting
            and has(self.said, Word.WAY, Word.PLACE)
        ):
            deed.burden = id  # "Asius drive Alcathous home"
        elif is_friend or waiting in (Word.BESIDE, Word.GUARD) or ((deed.goes or deed.ways) and not deed.strikes):
            approaches = waiting or spot.after.endswith(("to", "at", "by", "on", "onto"))
            plain = approaches and (
                is_friend
                or waiting in (Word.BESIDE, Word.GUARD)
                or (spot.after.endswith("to") and "back" not in deed.ways)
            )
            if not is_friend and not waiting and "back" in deed.ways and not spot.after:
                return  # "out of Hector's way"
            if not (is_friend or waiting or spot.after or deed.ways):
                self.scene.guess()  # In "jump Hector", a foe is the verb's object.
                self._target(id)
                return
            self.scene.skip(*([] if plain and not deed.beside else [spot]))
            deed.beside = deed.beside or id
        else:
            self._target(id)

    def _enemy_bearer_of(self, id: str) -> str:
        bearer = self.scene.battle.bearer(self.scene.heroes[id])
        return bearer.id if bearer and bearer.side is not self.scene.side else ""

    def _ways(self) -> list[str]:
        return values(self.whole, Word.WAY)

    def _moves_up(self) -> bool:
        """As in "Ajax up to support Teucer"."""
        return any(spot.kind == Word.HELP and spot.after.endswith("up to") for spot in self.whole)

    def _says_where(self, friend: Spot) -> bool:
        """Before the friend is named, as "to 1212" and "where he is" do."""
        earlier = self.whole[: self.whole.index(friend)] if friend in self.whole else []
        return bool(self.deed.hexes or self.deed.steps) or any(spot.typed.startswith("where") for spot in earlier)

    def _goes_in_with(self, id: str, waiting: str) -> bool:
        return waiting == Small.WITH and self.deed.goes and not self.deed.strikes and bool(self.scene.attack_of(id))

    def _is_burden(self, id: str, waiting: str) -> bool:
        hero = self.scene.heroes[id]
        if not hero.alive:
            return waiting in (Word.CARRY, Word.FETCH, Word.HELP, Small.WITH) or (
                has(self.whole, Word.BODY) and not waiting
            )
        if hero.side is not self.scene.side:
            return waiting == Word.CARRY  # The rules will say that he still lives.
        takes_along = has(self.whole, Word.WAY, Word.PLACE, Word.HEX) and not has(self.whole, Word.ATTACK)
        goes_up_to_him = not {"forward", "advance"}.isdisjoint(self._ways())
        takes_along = takes_along and not (self.deed.hexes or goes_up_to_him)  # "to 0413 to cover Coon"
        goes_home = Move(id, Goal(Aim.HOME)) in (replace(order, line="") for order in self.scene.planned)
        takes_along = takes_along or (goes_home and any(spot.typed.endswith(" with") for spot in self.whole))
        helps_away = waiting in (Word.HELP, Word.GUARD, Small.WITH) and hero.needs_escort and takes_along
        return waiting in (Word.CARRY, Word.FETCH) or helps_away

    def _help(self, id: str, is_sent: bool = False) -> None:
        """To help is to attack the same enemy, or else to stand by."""
        attack = self.scene.attack_of(id)
        if has(self.said, Word.FOE, Word.ATTACK) or self.deed.strikes:
            foes = values(self.whole, Word.FOE)
            fights_him = attack and (not foes or attack.strikes[0].targets[0] in foes)
            is_a_second_deed = has(self.said[:1], *JOINTS)  # "help Nestor and kill Hector"
            is_joined = any(spot.typed.startswith("join") for spot in self.whole) and fights_him
            if not (is_joined or is_a_second_deed or id in self.scene.ordered()) and self.scene.heroes[id].normal:
                self.deed.helped.append(id)  # One who is helped has to fight too.
                self.scene.unsure += [] if fights_him else [""]
            return
        takes_him_away = has(self.whole, Word.PLACE) or not {"forward", "advance"}.issuperset(self._ways())
        if is_sent and (attack or not takes_him_away):
            self.deed.beside, self.deed.relation = id, "toward"
            if self.scene.heroes[id].needs_escort:
                self.scene.guess()  # He may be meant to take him home.
        elif attack:
            self.deed.strikes.append(Strike(attack.strikes[0].targets))
            if self.deed.goes:
                self.scene.guess()  # He may only be meant to come near.
        elif self.scene.heroes[id].needs_escort:
            self.deed.burden = id
            self.scene.unsure += [] if has(self.whole, Word.WAY, Word.PLACE) else [""]  # He may only stand by him.
        else:
            self.deed.beside = id

    def _target(self, id: str) -> None:
        strikes = self.deed.strikes
        if not strikes or self.next_strike:
            strikes.append(Strike(bow=bool(strikes) and strikes[-1].bow))
            self.next_strike = False
        strikes[-1] = replace(strikes[-1], targets=tuple(dict.fromkeys((*strikes[-1].targets, id))))

    def _hex(self, spot: Spot) -> None:
        deed, scene, hex = self.deed, self.scene, int(spot.value)
        waiting, self.waiting = self.waiting.kind if self.waiting else "", None
        there = [hero.id for hero in scene.heroes.values() if hero.hex == hex]
        named = {deed.burden, deed.beside, *(id for strike in deed.strikes for id in strike.targets)}
        named.update(values(self.said[:1], Word.FOE))
        foes = [hero.id for hero in scene.battle.at(hex) if hero.side is not scene.side]
        if self.denied:
            self.denied = False
            scene.skip(spot)
        elif waiting == Word.VIA:
            deed.via.append(hex)
        elif named.intersection(there) or (
            set(self.heroes) & set(there) and (self.said or deed.hexes or deed.ways or deed.strikes)
        ):
            # It only says where someone is now, unless he is to be kept there.
            deed.stays |= set(self.heroes) <= set(there) and any(each.typed == "keep" for each in self.whole)
        elif foes and not waiting and deed.strikes:
            for foe in foes:
                self._target(foe)
        elif waiting in (Word.CARRY, Word.FETCH) and len(there) == 1 and not scene.heroes[there[0]].alive:
            deed.burden = there[0]
        elif waiting == Word.FROM and not deed.strikes and not has(self.said, Word.ATTACK):
            scene.skip(spot)
        else:
            deed.hexes.append(hex)
            deed.near_hex = deed.relation if waiting == Word.BESIDE else ""

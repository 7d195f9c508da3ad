"""Reads a clause from left to right into a deed."""

from itertools import dropwhile

from msgspec.structs import replace

from pbem.engine import OrderError
from pbem.kit.english import JOINTS, Small
from pbem.kit.spotting import Spot, has, values
from pbem_trojan_war.language.english.deed import MOST_STEPS, Deed, too_late_to_move
from pbem_trojan_war.language.english.lexicon import INSTEAD_OF, Word
from pbem_trojan_war.language.english.roles import Roles
from pbem_trojan_war.rules.box.terms import Condition
from pbem_trojan_war.rules.position.orders import Attack, Move, Pursuit, Strike

_UNTIL = {"stun": Condition.STUNNED, "hurt": Condition.STUNNED, "panic": Condition.PANICKED, "wound": Condition.WOUNDED}
_PRESSING = ("keep push", "keep going", "push", "press", "advanc")
_OWN = (Word.FRIEND, Word.GROUP, Word.HEX, Word.WAY, Word.CARRY, Small.IF)
"""After "does not attack", these mean that more was said than that."""
_KEPT_BACK = (["rear"], ["behind"], ["back"])
_TAKE_A_NAME = (Word.BESIDE, Word.GUARD, Word.HELP, Word.CARRY, Word.FETCH, Word.VIA, Word.FROM, Word.DROP, Small.WITH)


class DeedReader(Roles):
    def read(self) -> Deed:
        while self.said:
            self._take(self.said.pop(0))
        if self.waiting and self.waiting.kind == Word.CARRY and self.deed.beside and not self.deed.burden:
            self.deed.burden, self.deed.beside = self.deed.beside, ""
        if self.denied and self.deed.strikes and not self.deed.strikes[-1].targets:
            self.deed.strikes, self.deed.no_attack = [], True  # "attack nobody"
        elif self.denied:
            self.scene.unsure.append("not")
        self._end_waiting()
        self._stand_fast()
        if [spot.typed for spot in self.whole if spot.kind not in JOINTS] in (["run"], ["runs"]):
            self.deed.ways.append("back")
        body = next((spot for spot in self.whole if spot.kind == Word.BODY), None)
        is_laden = any(self.scene.heroes[id].carrying for id in self.heroes)
        if body and self.denied:
            self.deed.drop = is_laden  # "home without the body"
        elif body and self.deed.ways and not (self.deed.burden or self.deed.drop or is_laden):
            self._fetch_unnamed_body(body)  # "home with the body"
        return self.deed

    def _stand_fast(self) -> None:
        """One who is to stay and fight is not to follow a beaten enemy either. Nobody follows an arrow."""
        strikes = self.deed.strikes
        if strikes and self.deed.only_stands_firm and not has(self.whole, Word.STAY):
            self.deed.stays = False
        if self.deed.stays and self.heroes and strikes and not (strikes[-1].pursuit or strikes[-1].bow):
            strikes[-1] = replace(strikes[-1], pursuit=Pursuit.STAY)

    def _take(self, spot: Spot) -> None:
        deed = self.deed
        match spot.kind:
            case Small.NOT | Small.EXCEPT if self._only_contrasts(spot):
                is_a_landmark = has(self.said[:1], Word.BESIDE) or (deed.stays and not has(self.said[:1], Word.FRIEND))
                others = [each for each in self._rest_of_segment() if each.kind == Word.FRIEND]
                self._relieve([] if deed.beside or is_a_landmark else others, spot)
            case Small.NOT if spot.typed == "no" and self._corrects():
                self._take(spot._replace(kind=Small.INSTEAD))
            case Small.NOT | Small.EXCEPT | Small.CANCEL:
                self.denied = True
                self.scene.skip(*([spot] if spot.after.endswith("can") else []))  # "He can't" may only tell.
            case Word.ATTACK:
                self._attack(spot)
            case Word.HABIT if spot.value == "pursue":
                self._pursue(spot)
            case Word.HABIT if spot.value == "counter":
                self._attack(spot)
            case Word.HABIT if spot.value == "rally":
                self.waiting = spot._replace(kind=Word.GUARD)
            case Word.GO | Word.WAY if self._follows_up(spot):
                self._pursue(spot)
            case Word.GO | Word.STAY if self._keeps_him_on_a_foe(spot):
                pass
            case Word.GO if spot.typed == "keep" and deed.stays and has(self.said[:1], Small.HIM):
                self.said.pop(0)  # "... so keep him there"
            case Word.GO | Word.WAY | Word.CARRY if self.denied:
                self._deny_move(spot)
            case Word.GO if spot.typed == "keep" and [each.value for each in self.said] in _KEPT_BACK:
                deed.stays, self.said = True, []
            case Word.GO:
                deed.goes = deed.goes or not spot.typed.startswith(("use", "put", "stick", "set", "throw"))
            case Word.WAY if deed.stays and spot.after.endswith(("in the", "on the")):
                self.scene.guess()  # "Stay on the right" may only say where he is.
            case Word.WAY if spot.typed == "safe" and self._is_only_kept_safe():
                deed.stays = True
                self.scene.guess()
            case Word.WAY:
                self._refuse_move_after_attack(spot)
                deed.ways.append(spot.value)
                self._wait_for_whom_he_shuns(spot)
            case Word.STAY if self.denied:
                self.denied = False
                self.scene.skip(spot)
            case Word.STAY:
                deed.stays = True
                self.waiting = spot._replace(kind=Word.GUARD) if spot.typed.startswith("defend") else self.waiting
            case Word.MOUNT if spot.value == "chariot" and not self.denied:
                deed.mounts = True
                self._end_waiting()
            case Word.MOUNT:
                deed.on_foot, self.denied = (spot.value == "foot") != self.denied, False
            case Word.BEARER if has(self.said[:1], Word.BODY) and len(bearers := self._enemy_bearers()) == 1:
                self._hero(bearers[0], spot)
            case Word.BEARER if has(self.said[:1], Word.FOE, Word.SLAIN):
                bearer = self.scene.battle.bearer(self.scene.heroes[self.said.pop(0).value])
                self._hero(bearer.id, spot) if bearer else self.scene.skip(spot)
            case Word.DROP:
                deed.drop, self.waiting = True, spot
            case kind if kind in _TAKE_A_NAME:
                self._wait_for_name(spot)
            case Word.FRIEND | Word.FOE | Word.SLAIN:
                self._hero(spot.value, spot)
            case Small.HIM | Small.THEY:
                self._pronoun(spot)
            case Word.HEX:
                self._hex(spot)
            case Word.ROW:
                deed.row = int(spot.value)
            case Word.PLACE if self.waiting and self.waiting.kind == Word.FROM:
                self.waiting = None
                self.scene.skip(*([] if "back" in deed.ways else [spot]))
            case Word.PLACE:
                deed.places.append(spot.value)
                self._end_waiting()
            case _:
                self._take_small_word(spot)

    def _take_small_word(self, spot: Spot) -> None:
        deed = self.deed
        match spot.kind:
            case Word.ANY_FOE:
                deed.any_foe = True
                if spot.after.split()[:1] == ["on"] and not (deed.goes or deed.ways or deed.strikes):
                    self._attack(spot)  # "Ajax on the nearest"
                    self.scene.guess()
            case Small.NUMBER if spot.typed == "one" and (deed.any_foe or deed.strikes):
                is_known = deed.any_foe or has(self.whole, Word.FOE, Word.ANY_FOE)  # "the nearest one"
                self.scene.skip(*([] if is_known else [spot]))
            case Small.NUMBER if not (deed.strikes or deed.steps) and 0 < int(spot.value) <= MOST_STEPS:
                deed.steps = int(spot.value)
            case Word.TIMES if deed.strikes:
                deed.strikes[-1] = replace(deed.strikes[-1], times=int(spot.value))
            case Word.CONDITION if deed.strikes and not deed.strikes[-1].targets and has(self.said[:1], Word.HEX):
                there = self.scene.battle.at(int(self.said[0].value))  # "the stunned man at 1507"
                for hurt in (hero for hero in there if hero.side is not self.scene.side and not hero.normal):
                    self._target(hurt.id)
            case Word.CONDITION if deed.strikes and not deed.strikes[-1].targets and not has(self.said, Word.FOE):
                for foe in self.scene.foes_who_are(spot.value, self.heroes):
                    self._target(foe)  # "the wounded one"
            case Word.APOLLO if deed.strikes:
                deed.strikes[-1] = replace(deed.strikes[-1], bow=True, apollo=True)
            case Word.UNTIL:
                self._until(spot)
            case Small.IF:
                self._condition(spot)
            case Small.INSTEAD if deed.strikes and has(self.said, Word.FOE):
                deed.strikes[-1] = replace(deed.strikes[-1], targets=())  # "attack Hector, no, make that Aeneas"
                self.denied = False
                self.scene.unsure += [""] if spot.typed in ("instead", "no") else []
            case Small.INSTEAD if deed.hexes and has(self.said, Word.HEX):
                deed.hexes.clear()
                self.denied = False
                self.scene.guess()
            case Small.AND if spot.typed.endswith("with") and deed.strikes:
                self.waiting = spot._replace(kind=Small.WITH)  # "together with Teucer"
            case Small.IF_ABLE:
                deed.if_able = True
            case Small.THEN:
                self.next_strike = bool(deed.strikes and deed.strikes[-1].targets)
            case Small.LATER:
                raise OrderError("Orders are for this turn only.", "Send that one with your next turn.")
            case Small.ELSE if not has(self.said[:2], Word.FOE, Word.ANY_FOE) and not self._has_second_target():
                self.scene.skip(spot, *self._rest_of_segment())
            case Small.HE if spot.after.endswith(("spot", "hex", "gap", "space", "square")):
                self.scene.skip(spot)  # "into the hex he leaves" has a second subject.
            case Small.HE if self.heroes[1:] or any(other.kind == Word.FRIEND for other in self.whole):
                self.scene.skip(spot)  # It may be another who is meant.
            case kind if kind not in (*JOINTS, Small.ELSE, Small.HE, Word.BODY, Small.INSTEAD, Small.DITTO):
                self.scene.skip(spot)

    def _keeps_him_on_a_foe(self, verb: Spot) -> bool:
        """To "leave Ajax on Hector" is to let his attack stand, with any move that it needs."""
        foes = [spot for spot in self.said if spot.kind != Small.HIM][:1]
        return verb.typed in ("keep", "leave") and not self.denied and has(foes, Word.FOE) and foes[0].after == "on"

    def _is_only_kept_safe(self) -> bool:
        """One who is unhurt need not run all the way home for that."""
        return not has(self.said, Word.PLACE, Word.HEX) and all(self.scene.heroes[id].normal for id in self.heroes)

    def _enemy_bearers(self) -> list[str]:
        heroes = self.scene.heroes
        enemies = self.scene.battle.in_play(self.scene.side.enemy)
        return [hero.id for hero in enemies if hero.carrying and not heroes[hero.carrying].alive]

    def _follows_up(self, spot: Spot) -> bool:
        """As "and keep pushing" does after an attack on someone. So does a move into his hex."""
        strikes = self.deed.strikes
        if self.denied or not (strikes and strikes[-1].targets) or has(self.said[:1], Word.FOE, Small.NUMBER):
            return False
        into = values(self.said[:1], Word.HEX)
        takes_his_hex = bool(into) and int(into[0]) == self.scene.heroes[strikes[-1].targets[0]].hex
        return takes_his_hex or (spot.typed.startswith(_PRESSING) and not has(self.said, Word.HEX, Word.FOE))

    def _only_contrasts(self, spot: Spot) -> bool:
        """As in "attack Hector, not Aeneas" and "attack Hector instead of retreating"."""
        aimed = any(strike.targets for strike in self.deed.strikes) or bool(self.deed.hexes or self.deed.burden)
        aimed = aimed or (self.deed.stays and spot.typed in INSTEAD_OF)
        aimed = (
            aimed or bool(self.deed.steps or self.deed.beside) or (bool(self.waiting) and has(self.whole, Word.BODY))
        )
        names_another = has(self.said[:1], Word.FOE, Word.FRIEND, Word.HEX, Word.SLAIN, Small.NUMBER)
        return aimed and ((names_another and spot.typed != "no") or spot.typed in INSTEAD_OF)

    def _relieve(self, friends: list[Spot], contrast: Spot) -> None:
        """In "Ajax attacks Hector instead of Teucer", Teucer is to give up the order that was planned for him."""
        busy = {order.hero for order in self.scene.planned if isinstance(order, Move | Attack)}
        for friend in friends:
            if friend.value in busy and friend.value not in self.scene.ordered():
                self.deed.relieved.append(friend.value)
            if friend.value not in self.deed.relieved or contrast.kind != Small.EXCEPT:
                self.scene.skip(friend)

    def _corrects(self) -> bool:
        """Of a "no" that is followed by another foe or hex."""
        return has([spot for spot in self.said if spot.kind != Small.COMMA][:1], Word.FOE, Word.HEX)

    def _has_second_target(self) -> bool:
        """As in "or Aeneas if he can't", where the condition comes last."""
        return bool(self.deed.strikes) and len(self.deed.strikes[-1].targets) > 1 and not self.said

    def _attack(self, spot: Spot) -> None:
        deed, bow = self.deed, spot.value == "bow"
        if self.denied and has(self.whole[: self.whole.index(spot)][-1:], Word.CONDITION):
            self.denied = False  # In "not lose his attack", it is not the attack that is denied.
            self.scene.skip(spot)
            return
        if self.denied:
            deed.no_attack, self.denied = not deed.strikes, False
            spared = self._rest_of_segment()
            deed.spares = has(spared, Word.FOE)
            self.scene.skip(*([spot, *spared] if deed.strikes else (each for each in spared if each.kind in _OWN)))
            return
        if self.waiting and self.waiting.kind == Word.HELP:
            self.waiting = None  # "help kill Hector"
        elif self.waiting and self.waiting.kind == Word.BESIDE and not self.waiting.typed.startswith(("clos", "near")):
            self.scene.skip(self.waiting)  # "block any hit"
        self._end_waiting()
        if deed.stays and spot.typed.startswith(("go", "charg", "chas")):
            deed.stays = False  # "Keep him out of that, he can go for Hector"
            self.scene.guess()
        if not deed.strikes or self.next_strike:
            deed.strikes.append(Strike(bow=bow))
            self.next_strike = False
        elif bow:
            deed.strikes[-1] = replace(deed.strikes[-1], bow=True)

    def _pursue(self, spot: Spot) -> None:
        strikes = self.deed.strikes
        if strikes:
            strikes[-1] = replace(strikes[-1], pursuit=Pursuit.STAY if self.denied else Pursuit.PRESS)
            self.denied = False
        else:
            self._attack(spot)

    def _deny_move(self, spot: Spot) -> None:
        deed, rest = self.deed, [each for each in self._rest_of_segment() if each.kind != Small.HIM]
        self.denied = False
        if deed.strikes and spot.value == "advance":
            deed.strikes[-1] = replace(deed.strikes[-1], pursuit=Pursuit.STAY)
        else:
            flees = not {"back", "home"}.isdisjoint(values([spot, *rest], Word.WAY)) or spot.typed.startswith("run")
            deed.only_stands_firm = (flees or has(rest, Word.FOE)) and not deed.stays
            deed.stays = True
            self.scene.skip(
                *(each for each in rest if each.kind != Word.WAY), *([spot] if deed.ways or deed.hexes else [])
            )

    def _refuse_move_after_attack(self, spot: Spot) -> None:
        if self.next_strike and spot.value in ("back", "home"):
            raise too_late_to_move()

    def _wait_for_whom_he_shuns(self, way: Spot) -> None:
        """As in "clear of Hector" and "out of the way of Hector"."""
        if way.value == "back" and has(self.said[:1], Word.FOE, Word.FRIEND) and self.said[0].after == "of":
            self.waiting = way._replace(kind=Word.FROM)
            self.scene.guess()
        is_to_keep_off = any(spot.typed.startswith(("keep", "stay")) for spot in self.whole)
        says_where = has(self.whole, Word.HEX, Small.NUMBER)
        if way.value == "back" and is_to_keep_off and has(self.said[:1], Word.FROM) and not says_where:
            self.scene.guess()  # To "keep away from Hector" may only be to leave him alone.

    def _wait_for_name(self, spot: Spot) -> None:
        if spot.kind == Word.BESIDE:
            self.deed.relation = "toward" if spot.value == "facing" else spot.value
            self.scene.skip(*([spot] if spot.typed == "between" or spot.value == "facing" else []))
        if not (spot.kind == Small.WITH and self.waiting):
            self.waiting = spot

    def _until(self, spot: Spot) -> None:
        rest, strikes = self._rest_of_segment(), self.deed.strikes
        conditions = [each.value for each in rest if each.kind == Word.CONDITION]
        if strikes and conditions:
            strikes[-1] = replace(strikes[-1], until=_UNTIL.get(conditions[0], Condition.KILLED))
        else:
            self.scene.skip(spot, *rest)

    def _condition(self, spot: Spot) -> None:
        """Only odds can be waited for. A second attacker, or a second target, needs no condition."""
        rest, strikes = self._rest_of_segment(stop_at_attack=bool(self.deed.strikes)), self.deed.strikes
        falls = any(each.value == "kill" for each in rest)
        after_fall = list(dropwhile(lambda each: each.value != "kill", rest))
        next_foes = [each for each in after_fall if each.kind == Word.FOE]
        numbers = [int(each.value) for each in rest if each.kind == Small.NUMBER]
        is_a_fallback = falls and any(len(strike.targets) > 1 for strike in strikes[-1:])
        is_a_pursuit = [each.typed for each in rest] == ["he", "wins"] and any(strike.pursuit for strike in strikes)
        if strikes and has(rest, Word.ODDS) and numbers and -5 <= numbers[0] <= 7:
            strikes[-1] = replace(strikes[-1], odds=numbers[0])
        elif strikes and (is_a_fallback or is_a_pursuit):
            pass
        elif (
            strikes
            and falls
            and any("already" in each.after for each in (*rest, *self.said[:1]))
            and has(self.said, Word.FOE)
        ):
            self.said = [each for each in self.said if each.kind != Small.THEN]  # The second is a fallback.
        elif (
            strikes
            and falls
            and has(next_foes, Word.FOE)
            and not set(values(rest, Word.FOE)) & set(strikes[-1].targets)
        ):
            self.next_strike = True
            self.said[:0] = next_foes
        elif strikes and falls and has(self.said, Word.FOE):
            self.next_strike = True
        elif strikes and {"back", "home"} & set(values(rest[:2], Word.WAY)) and not has(rest, Word.FRIEND, Word.FOE):
            strikes[-1] = replace(strikes[-1], pursuit=Pursuit.PRESS)  # "keep at him if he backs off"
            self.scene.guess()
        else:
            self.deed.if_able = True
            self.scene.skip(spot, *rest)

    def _rest_of_segment(self, stop_at_attack: bool = False) -> list[Spot]:
        ends = (*JOINTS, Small.ELSE, *([Word.ATTACK] if stop_at_attack and has(self.said, Word.FOE) else []))
        end = next((at for at, spot in enumerate(self.said) if spot.kind in ends), len(self.said))
        rest, self.said = self.said[:end], self.said[end:]
        return rest

"""Puts each clause of a sentence into the game's own words, with the position's help."""

import re
from itertools import dropwhile, pairwise, takewhile

from pbem.engine import EmptyOrder
from pbem.kit.english import JOINTS, Small
from pbem.kit.spotting import Spot, doubts, filler_of, has, has_game_word, segments, values
from pbem_salamis.language.english import bearings
from pbem_salamis.language.english.adjusting import Adjuster
from pbem_salamis.language.english.audit import is_ruled_out, left_out
from pbem_salamis.language.english.clauses import NAMES, STANDING, clauses, holds_whole_order, may_be_order, tells
from pbem_salamis.language.english.lexicon import Word
from pbem_salamis.language.english.plainness import is_plain
from pbem_salamis.language.english.standing import standing_order
from pbem_salamis.language.vocabulary import own_fleet
from pbem_salamis.rules.chart import cell_of, square_at

ONE_SHIP_MOVES = "One ship moves in a round, and the others stay where they are."

_FULL = re.compile("full|fresh(?!est)|healthy|big|9")
_STEPS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}


class Reading(Adjuster):
    def of(self, spots: list[Spot]) -> str:
        """The sentence in the game's own words."""
        says_same = self.same_ship or any("same" in f"{spot.after} {spot.typed}".split() for spot in spots)
        if says_same and not self.ship:
            self.ship, self.recalls = self.last_ship, True
        if has(spots, Word.TARGET):
            spots = [spot for spot in spots if spot.kind != Word.SWAP]  # He spells the new order out.
        orders: list[str] = []
        unread: list[Spot] = []
        for clause in clauses(spots):
            known = len(self.unsure)
            if self._is_about_others(clause) or (orders and _is_a_purpose(clause)):
                continue
            clause = _without_purpose(clause)
            order = self._order(clause)
            if order == " hold" and orders:
                continue  # "... and the others stay"
            if order:
                self.unsure += [] if is_plain(clause) else [""]
                later = has(clause[:3], Small.THEN) and not has(clause[:1], Small.IF) and not has(clause, *STANDING)
                if later and not (orders or self.has_move) and clause[0].typed == "then":
                    later = False  # With nothing before it, "then" only draws a conclusion.
                    self.unsure.append("then")
                if later and clause[-2].typed.endswith("then") and has(clause[-1:], Word.TARGET):
                    self.unsure.append("")  # With no verb, she may only be his second choice.
                repeats = later and not has(clause, Word.SHIP, Word.TARGET) and has(clause, Small.HIM)
                orders.append(f"then {order}" if later and not repeats else order)
            else:
                del self.unsure[known:]
                self.unclear += clause if may_be_order(clause) else ()
                unread += clause if has_game_word(clause) and (_bids(clause) or not tells(clause)) else ()
            self.ship = next(iter(values(clause, Word.SHIP)), self.ship)
            self.target = next(iter(values(clause, Word.TARGET)), self.target)
        orders = orders or self._bare_pairing(spots) or self._bare_destination(spots) or self.bare_ship(spots)
        self.unsure += (spot.typed for spot in unread if orders)
        orders = orders or self.planned_attack(spots)
        moves = [order for order in orders if not re.fullmatch(r"\w* hold", order)]
        if any(re.match(r"\w* (?:to|attack) ", order) for order in moves):
            orders = moves  # One ship moves in a round, so another's holding goes without saying.
        if orders and not (moves or self.unsure) and self._leaves_his_move_alone(orders):
            raise EmptyOrder(ONE_SHIP_MOVES, "")
        orders = self.adjusted(spots, self._without_first_thoughts(list(dict.fromkeys(orders))))
        if any(is_ruled_out(spots, order) for order in orders):
            self.unclear += spots
            return ""
        words = ", ".join(orders)
        self.unsure += left_out(self.view, spots, words) if words else ()
        return words

    def _leaves_his_move_alone(self, holds: list[str]) -> bool:
        """As "C5 stays put" does, when he has ordered C4 to attack or agreed to it."""
        is_a_move = (
            (self.has_move or self.takes_plan) and self.last_ship and has(self.last_move, Word.TARGET, Word.SQUARE)
        )
        return bool(is_a_move) and all(hold.split(" ")[0] not in ("", self.last_ship) for hold in holds)

    def _bare_pairing(self, spots: list[Spot]) -> list[str]:
        """However it is put, his own ship and a Persian named in the present tense may be an attack."""
        position, force = self.view.situation.position, self.view.force
        ships, targets = values(spots, Word.SHIP), values(spots, Word.TARGET)
        from_the_ship = list(dropwhile(lambda spot: spot.kind != Word.SHIP, spots))
        draws_a_conclusion = any(spot.typed == "so" for spot in spots[: -len(from_the_ship) or None])
        said = from_the_ship if draws_a_conclusion else spots
        ships = values(said, Word.SHIP)[:1] if draws_a_conclusion else ships
        is_aimed = has(said[:1], Word.SHIP) and has(said[-1:], Word.TARGET) and said[-1].after in ("on", "at", "for")
        is_told = has(said, Small.TALK) and not is_aimed
        says_otherwise = is_told or has(said, Small.WISH, Small.NOT, Word.SQUARE, *STANDING)
        if len(ships) != 1 or len(targets) != 1 or says_otherwise:
            return []
        if not (force and ships[0] in position.fleet(force) and targets[0] in position.persians):
            return []
        self.unsure.append("")
        return [f"{ships[0]} attack {targets[0]}"]

    def _bare_destination(self, spots: list[Spot]) -> list[str]:
        """Nobody chats about an empty square. The ship is the last of his that he has named."""
        situation, fleet = self.view.situation, own_fleet(self.view)
        ships = [ship for ship in (self.ship, *values(spots, Word.SHIP)) if ship in fleet]
        squares = [spot.value for spot in spots if spot.kind == Word.SQUARE and spot.value not in situation.occupied]
        if not (ships and squares) or has(spots, Small.WISH, Small.NOT):
            return []
        self.unsure.append("")
        return [f"{ships[-1]} to {squares[-1]}"]

    def _without_first_thoughts(self, orders: list[str]) -> list[str]:
        """One ship moves in a round, so of two moves in a sentence the second is likely a correction."""
        moves = [order for order in orders if re.match(r"\w* (?:to|attack) ", order) and not order.startswith("then")]
        self.unsure += [""] * bool(moves[1:])
        return [order for order in orders if order not in moves[:-1]]

    def _is_about_others(self, clause: list[Spot]) -> bool:
        """Of an ally's ship or one that is gone, as in "B1 is going for P5", where no order is spelt out."""
        names, his = values(clause, *NAMES), (*own_fleet(self.view), *self.view.situation.position.persians)
        if not names or has(clause, Word.SQUARE, *STANDING):
            return False
        is_told = has(clause, Small.IS, Small.TALK, Word.WAY) or any(spot.typed.endswith("ing") for spot in clause)
        is_worded_as_order = has(clause, Word.ATTACK, Word.SAIL) and not is_told
        return not is_worded_as_order and names[0] not in his and set(values(clause, Word.SHIP)).isdisjoint(his)

    def _order(self, clause: list[Spot]) -> str:
        if changed_square := self.changed_square(clause):
            return changed_square
        are_gone = set(values(clause, Word.TARGET)).isdisjoint(self.view.situation.position.persians)
        if tells(clause) and (not holds_whole_order(clause) or (has(clause, Word.TARGET) and are_gone)):
            return ""
        if standing := standing_order(clause):
            self.unsure += doubts(spot for spot in clause if spot.kind != Small.IS)
            self.unsure += values(clause, Word.SHIP)  # No standing order is for one ship.
            return standing
        numbers = values(clause, Small.NUMBER)
        if has(clause, Word.AUTO) and numbers:
            self.unsure += doubts(clause) + [spot.typed for spot in clause if spot.kind in NAMES]
            return f"{'then ' if self.ship and not has(clause[:3], Small.THEN) else ''}auto {numbers[0]} rounds"
        if has(clause, Small.ALWAYS):
            return ""  # No move lasts.
        if _flees(clause):
            ship = next(iter(values(clause, Word.SHIP)), self.ship)
            self.unsure += doubts(clause) + ([] if has(clause, Word.SHIP) and not has(clause, Word.NEAR) else [""])
            return _move_to(ship, bearings.out_of_reach(self.view, ship, int(next(iter(numbers), 0))))
        if fallback := self.fallback(clause):
            return fallback
        clause = self._without_conditions(clause)
        changed = next((at for at, spot in enumerate(clause) if spot.kind == Small.INSTEAD), 0)
        if corrected := [kind for kind in NAMES if has(clause[:changed], kind) and has(clause[changed:], kind)]:
            self.unsure += [] if clause[changed].typed.startswith("i mean") else [""]  # "P5, no, make that P3"
            clause = [spot for spot in clause[:changed] if spot.kind not in corrected] + clause[changed:]
        if other_targets := self.other_targets(clause) or self.reordered_targets(clause):
            return other_targets
        known = len(self.unsure)
        if move := self._move(clause):
            return move
        del self.unsure[known:]
        return self.changed_move(clause)

    def _without_conditions(self, clause: list[Spot]) -> list[Spot]:
        """A second target needs no "if the first is gone". Any other condition can't be watched for."""
        kept: list[Spot] = []
        for part in segments(clause):
            start = next((at for at, spot in enumerate(part) if spot.kind == Small.IF), len(part))
            has_target = has(kept + part[:start], Word.TARGET) or (self.has_move and not kept and start == 0)
            stops = (Word.ATTACK, Word.HOLD) if has_target else ()
            end = next((at for at in range(len(part) - 1, start + 1, -1) if part[at].kind in stops), len(part))
            end = end if has(part[end:], Word.TARGET, Word.HOLD, Word.NEAREST) else len(part)
            has_fallback = end < len(part) or has(clause[len(kept) + len(part) :], Word.TARGET, Word.HOLD)
            if start < len(part) and stops and has_fallback:
                kept += [*part[:start], *[Spot(Small.ELSE, "", "")] * (end - start), *part[end:]]
            else:
                self.unsure += (spot.typed for spot in part[start:])
                kept += part[:start]
        return kept

    def _move(self, clause: list[Spot]) -> str:
        view = self.view
        denied = next((at for at, spot in enumerate(clause) if spot.kind in (Small.NOT, Small.EXCEPT)), len(clause))
        peaceful = has(clause[denied:], Word.ATTACK) and not has(clause[denied:], *NAMES)
        if denied < len(clause) and not has(clause[:denied], Word.TARGET, Word.SQUARE, Word.WAY):
            ships = values(clause, Word.SHIP)
            if len(values(clause[:denied], Word.SHIP)) == 2 and has(clause[:denied], Word.NEAR):
                return _move_to(ships[0], bearings.beside_ally(self.view, *ships[:2]))
            if (
                has(clause[:denied], Word.SHIP)
                and (peaceful or ships[1:])
                and has(clause[:denied], Word.NEAR, Word.NEAREST)
            ):
                return self._short_of(ships[0], is_meant=peaceful)
            bare = all(spot.kind in (Word.SHIP, *JOINTS) for spot in clause[:denied])
            stays = bare and has(clause[denied:], Word.SAIL, Word.ATTACK) and not has(clause, Word.TARGET, Word.SQUARE)
            self.unsure += doubts(clause)
            self.unsure += (spot.typed for spot in clause if spot.kind in (Word.NEAR, Word.WAY, Small.NUMBER))
            adds_to_a_move = (self.has_move or _is_for_the_others(clause)) and not ships  # "No fighting yet."
            return f"{' '.join(ships[:1])} hold" if stays and not (doubts(clause) or adds_to_a_move) else ""
        self.unsure += (
            spot.typed for spot in clause[denied:] if spot.kind in NAMES and has(clause[denied:], Word.ATTACK)
        )
        clause = clause[:denied]
        self.unsure += doubts(clause) + [spot.typed for spot in clause if spot.kind in (*STANDING, Small.LATER)]
        ships, targets = values(clause, Word.SHIP), self._targets(clause)
        if has(clause, Word.ANY_SHIP) and has(clause, Word.NEAR) and not has(clause, Word.ATTACK):
            ships = [*filter(None, [bearings.strongest_other(view, next(iter(ships), self.last_ship))]), *ships]
            self.unsure.append("")  # "Send a fresh ship toward S2"
        if len(ships) == 2 and has(clause, Word.NEAR) and not (targets or has(clause, Word.SQUARE)):
            self.unsure += (spot.typed for spot in clause if spot.kind == Small.NUMBER)
            return _move_to(ships[0], bearings.beside_ally(self.view, *ships))
        only_nears = has(clause, Word.NEAR) and not has(clause, Word.ATTACK)
        if ships and targets and (peaceful or only_nears or self._only_sails(clause, ships[0])):
            at_most = int(next(iter(values(clause, Small.NUMBER)), 0))
            return self._short_of(ships[0], targets[0], at_most=at_most, is_meant=peaceful)
        self.unsure += ships[1:]
        afloat = {view.situation.square(name): name for name in view.situation.position.greeks}
        ships = ships or [afloat[square] for square in values(clause, Word.SQUARE) if square in afloat]
        ships = ships or (self._ship_by_her_crew(clause) if targets else [])
        if (
            not ships
            and "nearest" in values(clause, Word.ANY_SHIP)
            and set(targets[:1]) & set(view.situation.position.persians)
        ):
            ships = list(filter(None, [bearings.nearest_to(view, targets[0])]))
        if not ships and targets and any(_FULL.search(spot.typed) for spot in clause if spot.kind == Word.ANY_SHIP):
            ships = list(filter(None, [bearings.strongest_near(view, targets[0])]))
        ship = (
            ships[0]
            if ships
            else self.ship
            if has(clause, Small.HE, Small.HIM, Word.SQUARE) or has(clause[:3], Small.THEN)
            else ""
        )
        taken = {view.situation.square(name): name for name in view.situation.position.persians}
        squares = [square for square in values(clause, Word.SQUARE) if not self._only_locates(square, ship, targets)]
        if squares and not targets and all(square in taken for square in squares):
            targets, squares = [taken[square] for square in squares], []
        if has(clause, Small.ELSE):  # A move has no second choice, and is none.
            first_choice = takewhile(lambda spot: spot.kind != Small.ELSE, clause)
            squares = [square for square in values(first_choice, Word.SQUARE) if square in squares][:1]
        if squares and squares[-1] in taken and not targets:
            targets, squares = [taken[squares[-1]]], []
        is_recalled = bool(targets) and not has(clause, Word.TARGET, Word.SQUARE)
        if self.recalls and ((ship and not ships) or is_recalled):
            self.unsure.append("")
        if squares and ship:
            if has(clause, Word.ATTACK) and not targets:
                around = view.situation.scenario.chart.around.get(squares[-1], ())
                targets = [taken[square] for square in around if square in taken]
                self.unsure.append("")
            self.unsure += targets[1:] + [spot.typed for spot in clause if spot.kind == Small.ELSE]
            return f"{ship} to {squares[-1]}{f' attack {targets[0]}' if targets else ''}"
        or_hold = " else hold" if has(clause, Word.HOLD) and has(clause, Small.ELSE) else ""
        if targets and (or_hold or not has(clause, Word.HOLD)) and (ship or has(clause, Word.ATTACK, Word.SAIL)):
            is_sent_at_him = any(
                one.kind in (Word.SHIP, Word.ANY_SHIP)
                and other.kind == Word.TARGET
                and other.after.endswith(("at", "on"))
                for one, other in pairwise(clause)
            )
            self.unsure += [] if has(clause, Word.ATTACK) or is_sent_at_him or not has(clause, Word.SAIL) else [""]
            if not ship and self.ship in own_fleet(view) and not has(clause, Word.ANY_SHIP):
                ship = self.ship  # "Let's give S3 a turn. Hit P11."
                self.unsure.append("")
            return f"{ship} attack {' else '.join(targets)}{or_hold}"
        if targets or squares:
            return ""
        return self._unaimed_move(clause, ship)

    def _ship_by_her_crew(self, clause: list[Spot]) -> list[str]:
        """As in "use my 6 man ship"."""
        numbers = [spot for spot in clause if spot.kind == Small.NUMBER and spot.after.endswith(("my", "the"))]
        self.unsure += (spot.typed for spot in numbers)
        crew = self.view.situation.crew
        return [ship for ship in own_fleet(self.view) if str(crew(ship).men) in values(numbers, Small.NUMBER)][:1]

    def _only_sails(self, clause: list[Spot], ship: str) -> bool:
        """To sail for a Persian might mean to attack him, but not if none is in her reach."""
        return has(clause, Word.SAIL) and not has(clause, Word.ATTACK) and not bearings.can_fight(self.view, ship)

    def _short_of(self, ship: str, *targets: str, at_most: int = 0, is_meant: bool = False) -> str:
        """With none named, of any Persian. It is a guess if she could have fought, unless he has said not to."""
        square = bearings.short_of(self.view, ship, targets or self.view.situation.position.persians, at_most)
        self.unsure += [""] if square and not is_meant and bearings.can_fight(self.view, ship) else []
        return _move_to(ship, square)

    def _unaimed_move(self, clause: list[Spot], ship: str) -> str:
        numbers, unknown = values(clause, Small.NUMBER), sum(spot.kind == Small.UNKNOWN for spot in clause)
        if ship and numbers and has(clause, Word.NEAREST) and not has(clause, Word.ATTACK, Word.ROUNDS):
            return self._short_of(ship, at_most=int(numbers[0]))
        if ship and has(clause, Word.WAY) and ship in self.view.situation.position.greeks:
            kinds = [spot.kind for spot in clause]
            if Word.SHIP in kinds[kinds.index(Word.WAY) :] and not has(clause, Word.SAIL):
                return ""  # "four men left on C2"
            return f"{ship} to {self._square_by_compass(ship, clause, int(numbers[0]) if numbers else 0)}"
        if not ship and (unknown > 0 or any(spot.meant for spot in clause)):
            return ""
        planned = values(self.last_move, Word.TARGET) if ship == self.last_ship else []
        if ship and planned and any(spot.typed == "ahead" for spot in clause):
            self.unsure.append("")
            return f"{ship} attack {' else '.join(planned)}"  # "Go ahead with A4"
        if not ship and any(spot.typed in ("persians", "enemy") for spot in clause[:1]):
            return ""  # It tells what they do.
        if not ship and "nearest" in values(clause, Word.ANY_SHIP):
            ship = bearings.foremost(self.view)
        if not ship and has(clause, Word.ANY_SHIP) and not has(clause, Word.ATTACK) and _is_brought_up(clause):
            self.unsure.append("")
            return self._short_of(bearings.strongest_other(self.view, self.last_ship))
        if has(clause, Word.ATTACK, Word.SAIL) and has(clause, Word.NEAREST, Word.ANY_SHIP):
            only_nears = has(clause, Word.NEAR) and not has(clause, Word.ATTACK)
            if (self._only_sails(clause, ship) or (ship and only_nears)) and not numbers:
                return self._short_of(ship)
            self.unsure += [] if has(clause, Word.ATTACK) else [""]
            return f"{ship} attack nearest"
        if ship and has(clause[-2:], Word.NEAR) and has(clause, Word.SAIL) and not has(clause, Word.ATTACK):
            return self._short_of(ship)  # "bring A5 closer"
        is_for_the_others = _is_for_the_others(clause)
        only_holds = all(spot.kind in (Word.HOLD, *JOINTS) for spot in clause) and not is_for_the_others
        if self.has_move and only_holds and not ship:
            self.unsure.append("")  # It may take back his move, or be for his other ships.
            return " hold"
        if has(clause, Word.HOLD) and not ((self.has_move or is_for_the_others) and not ship):
            self.unsure += (spot.typed for spot in clause if spot.kind == Word.WAY)
            return f"{ship} hold{f' {numbers[0]} rounds' if numbers and has(clause, Word.ROUNDS) else ''}"
        return self._unaimed_attack(clause, ship) if has(clause, Word.ATTACK) else ""

    def _unaimed_attack(self, clause: list[Spot], ship: str) -> str:
        """The one that is planned for her, or else on the nearest. With no ship it may be only a cry."""
        planned = values(self.last_move, Word.TARGET) if ship in ("", self.last_ship) else []
        if not (ship or [spot.typed for spot in clause if spot.typed != "?"] in (["attack"], ["charge"])):
            return ""
        if self.has_move or _is_for_the_others(clause) or not (planned or has(clause, Word.SHIP)):
            self.unsure.append("")
        return f"{self.last_ship} attack {' else '.join(planned)}" if planned else f"{ship} attack nearest"

    def _targets(self, clause: list[Spot]) -> list[str]:
        targets = values(clause, Word.TARGET)
        persians = self.view.situation.position.persians
        if not targets and any(spot.kind == Word.ATTACK and spot.typed != "against" for spot in clause):
            targets = [f"P{number}" for number in values(clause, Small.NUMBER) if f"P{number}" in persians]
            self.unsure += targets
        if not targets and has(clause, Word.ATTACK) and has(clause, Small.HIM) and self.target:
            return [self.target]
        return targets

    def _only_locates(self, square: str, ship: str, targets: list[str]) -> bool:
        position, situation = self.view.situation.position, self.view.situation
        afloat = [name for name in (ship, *targets) if name in position.greeks or name in position.persians]
        return square in map(situation.square, afloat)

    def _square_by_compass(self, ship: str, clause: list[Spot], squares: int) -> str:
        situation, force = self.view.situation, self.view.force
        chart, ways = situation.scenario.chart, " ".join(values(clause, Word.WAY)).split()
        across, down = (sum(_STEPS[way][axis] for way in set(ways)) for axis in (0, 1))
        if not squares or len(values(clause, Small.NUMBER)) > 1:
            self.unsure += ways
        x, y = cell_of(situation.square(ship))
        for _ in range(squares or (situation.position.rolls.get(force, 1) if force else 1)):
            on_chart = 0 <= x + across < chart.width and 0 <= y + down < chart.height
            if not on_chart or (not squares and square_at(x + across, y + down) not in chart.water):
                break
            x, y = x + across, y + down
        return square_at(x, y)


def _move_to(ship: str, square: str) -> str:
    return f"{ship} to {square}" if square else ""


def _bids(clause: list[Spot]) -> bool:
    """As "hit the one that got away" does, for all that it has a word in the past."""
    return has(clause[:1], Word.ATTACK) and any(spot.after.split()[:1] == ["the"] for spot in clause[1:2])


def _is_for_the_others(clause: list[Spot]) -> bool:
    return not filler_of(clause).isdisjoint(("other", "others", "rest"))


def _is_brought_up(clause: list[Spot]) -> bool:
    return any(spot.typed in ("bring", "move", "push", "sail") for spot in clause)


def _flees(clause: list[Spot]) -> bool:
    """With no word of where to."""
    away = any(spot.typed == "away from" for spot in clause) and has(clause, Word.SAIL)
    retreats = "away" in values(clause, Word.SAIL) and not has(clause, Small.NOT)
    nears_a_ship = has(clause, Word.NEAR) and len(values(clause, Word.SHIP)) > 1
    return (away or retreats) and not (nears_a_ship or has(clause, Word.SQUARE, Word.WAY, Word.ATTACK))


def _is_a_purpose(clause: list[Spot]) -> bool:
    """As "so A3 can get out" is."""
    return any(spot.typed == "so" for spot in clause[:2]) and not has(clause, Word.TARGET, Word.SQUARE)


def _without_purpose(clause: list[Spot]) -> list[Spot]:
    """The ship in "... to F6 so A3 can get out" is not the one that moves."""
    for at, spot in enumerate(clause):
        if spot.typed == "so" and has(clause[:at], Word.SQUARE, Word.TARGET) and _is_a_purpose(clause[at:]):
            return clause[:at]
    return clause

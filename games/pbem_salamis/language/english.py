"""Orders in ordinary English. What the exact grammar can't read is spotted, and put into that grammar's words."""

from functools import partial

from pbem.engine import Context, Flaw, Line, OrderError
from pbem.kit.english import JOINTS, Small
from pbem.kit.spotting import Spot, did_you_mean, doubts, has, has_game_word, respelling, segments, values
from pbem_salamis.language.lexicon import Word, spots_in
from pbem_salamis.language.reader import MOVE, THEN, read
from pbem_salamis.rules.chart import cell_of, distances, square_at
from pbem_salamis.rules.movement import Helm
from pbem_salamis.rules.state import View

_NAMES = (Word.SHIP, Word.TARGET, Word.SQUARE)
_STANDING = (Word.AREA, Word.RANK, Word.PREFER, Word.SPARE, Word.STOP)
_STEPS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
_MOST_WORDS = 80
_MOST_UNKNOWN_WORDS = 2


def interpret(view: View, text: str, context: Context) -> list[Line]:
    refusal = None
    try:
        lines = read(view, text)
        if lines and not (sum(line.key == MOVE for line in lines) > 1 and " from " in text.lower()):
            return lines
    except OrderError as error:
        if error.guess:
            raise
        refusal = error
    spots = spots_in(view, text)[:_MOST_WORDS]
    if slip := respelling(text, spots, partial(read, view)):
        raise slip
    reading = _Reading(view, context)
    words = reading.of(spots)
    lines = read(view, words)
    if lines and reading.unsure:
        raise did_you_mean(lines, reading.unsure)
    if not lines and (reading.unclear or (refusal and not _tells(spots))):
        raise refusal if refusal and refusal.flaw is not Flaw.INVALID else _unclear(view, spots)
    return lines


def units(view: View, text: str) -> list[str]:
    """The whole fleet is one unit, and all that is ordered ahead another."""
    spots = spots_in(view, text)
    if has(spots[:1], Small.THEN):
        return [THEN]
    return [MOVE] if has(spots, *_NAMES) and not has(spots, *_STANDING) else []


class _Reading:
    def __init__(self, view: View, context: Context) -> None:
        self.view = view
        self.unsure: list[str] = []
        self.unclear: list[Spot] = []
        moves = [line for line in (*context.planned, *context.said) if line.key == MOVE]
        self.has_move = any(line.key == MOVE for line in context.said)
        self.last_move = spots_in(view, moves[-1].text) if moves else []
        """His own, or the suggested one. "But use S4" changes it."""
        earlier = self.last_move if self.has_move else []
        self.ship = next(iter(values(earlier, Word.SHIP)), "")
        self.target = next(iter(values(earlier, Word.TARGET)), "")
        """The ship and the Persian last named, for which "it" may stand."""

    def of(self, spots: list[Spot]) -> str:
        """The sentence in the game's own words."""
        orders: list[str] = []
        unread: list[Spot] = []
        for clause in _clauses(spots):
            known = len(self.unsure)
            if order := self._order(clause):
                later = has(clause[:2], Small.THEN) and not has(clause[:1], Small.IF) and not has(clause, *_STANDING)
                repeats = later and not has(clause, Word.SHIP, Word.TARGET) and has(clause, Small.HIM)
                orders.append(f"then {order}" if later and not repeats else order)
            else:
                del self.unsure[known:]
                self.unclear += clause if _may_be_order(clause) else ()
                unread += clause if has_game_word(clause) and not _tells(clause) else ()
            self.ship = next(iter(values(clause, Word.SHIP)), self.ship)
            self.target = next(iter(values(clause, Word.TARGET)), self.target)
        self.unsure += (spot.typed for spot in unread)
        return ", ".join(dict.fromkeys(orders))

    def _order(self, clause: list[Spot]) -> str:
        if _tells(clause) and not _holds_whole_order(clause):
            return ""
        if standing := _standing_order(clause):
            self.unsure += doubts(spot for spot in clause if spot.kind != Small.IS)
            return standing
        numbers = values(clause, Small.NUMBER)
        if has(clause, Word.AUTO) and numbers:
            self.unsure += doubts(clause)
            return f"auto {numbers[0]} rounds"
        if has(clause, Small.ALWAYS):
            return ""  # No move lasts.
        clause = self._without_conditions(clause)
        return self._move(clause) or self._changed_move(clause)

    def _changed_move(self, clause: list[Spot]) -> str:
        """A ship alone, or targets alone, take their place in the move before."""
        ships, targets = values(clause, Word.SHIP), values(clause, Word.TARGET)
        old_ships, old_targets = values(self.last_move, Word.SHIP), values(self.last_move, Word.TARGET)
        clause = [spot for spot in clause if spot.kind != Small.IF_ABLE]
        if any(spot.kind == Word.SAIL and spot.typed not in ("use", "send") for spot in clause):
            return ""
        allowed = (Word.SHIP, Word.TARGET, Word.SAIL, Word.ORDER, Small.INSTEAD, Small.ELSE, Small.WITH, *JOINTS)
        if not (old_targets and len(clause) > 1 and has(clause, *_NAMES)) or any(s.kind not in allowed for s in clause):
            return ""
        if self.has_move or (not has(clause, Small.INSTEAD, Word.ORDER, Small.WITH) and clause[0].typed != "use"):
            self.unsure.append("")
        if has(clause[:2], Small.ELSE):
            targets = [*old_targets, *targets]
        return f"{''.join((ships or old_ships)[:1])} attack {' else '.join(targets or old_targets)}"

    def _without_conditions(self, clause: list[Spot]) -> list[Spot]:
        """A second target needs no "if the first is gone". Any other condition can't be watched for."""
        kept: list[Spot] = []
        for part in segments(clause):
            start = next((at for at, spot in enumerate(part) if spot.kind == Small.IF), len(part))
            has_target = has(kept + part[:start], Word.TARGET) or (self.has_move and not kept and start == 0)
            stops = (Word.ATTACK, Word.HOLD) if has_target else ()
            end = next((at for at in range(len(part) - 1, start + 1, -1) if part[at].kind in stops), len(part))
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
        peaceful = has(clause[denied:], Word.ATTACK) and not has(clause[denied:], *_NAMES)
        if denied < len(clause) and not has(clause[:denied], Word.TARGET, Word.SQUARE, Word.WAY):
            if len(ships := values(clause, Word.SHIP)) == 2 and has(clause[:denied], Word.NEAR):
                return self._to_ally(*ships)
            bare = all(spot.kind in (Word.SHIP, *JOINTS) for spot in clause[:denied])
            stays = bare and has(clause[denied:], Word.SAIL, Word.ATTACK) and not has(clause, Word.TARGET, Word.SQUARE)
            self.unsure += doubts(clause)
            return f"{' '.join(values(clause, Word.SHIP)[:1])} hold" if stays and not doubts(clause) else ""
        self.unsure += (
            spot.typed for spot in clause[denied:] if spot.kind in _NAMES and has(clause[denied:], Word.ATTACK)
        )
        clause = clause[:denied]
        self.unsure += doubts(clause) + [spot.typed for spot in clause if spot.kind in (*_STANDING, Small.LATER)]
        ships, targets = values(clause, Word.SHIP), self._targets(clause)
        if len(ships) == 2 and has(clause, Word.NEAR) and not targets:
            return self._to_ally(*ships)
        if ships and targets and (peaceful or (has(clause, Word.NEAR) and not has(clause, Word.ATTACK))):
            return self._short_of(ships[0], targets[0])
        self.unsure += ships[1:]
        afloat = {view.situation.square(name): name for name in view.situation.position.greeks}
        ships = ships or [afloat[square] for square in values(clause, Word.SQUARE) if square in afloat]
        ship = ships[0] if ships else self.ship if has(clause, Small.HE, Small.HIM, Word.SQUARE) else ""
        taken = {view.situation.square(name): name for name in view.situation.position.persians}
        squares = [square for square in values(clause, Word.SQUARE) if not self._only_locates(square, ship, targets)]
        if squares and squares[-1] in taken and not targets:
            targets, squares = [taken[squares[-1]]], []
        if squares and ship:
            self.unsure += targets[1:]
            return f"{ship} to {squares[-1]}{f' attack {targets[0]}' if targets else ''}"
        or_hold = " else hold" if has(clause, Word.HOLD) and has(clause, Small.ELSE) else ""
        if targets and (or_hold or not has(clause, Word.HOLD)) and (ship or has(clause, Word.ATTACK, Word.SAIL)):
            self.unsure += [] if has(clause, Word.ATTACK) or not has(clause, Word.SAIL) else [""]
            return f"{ship} attack {' else '.join(targets)}{or_hold}"
        if targets or squares:
            return ""
        return self._unaimed_move(clause, ship)

    def _to_ally(self, ship: str, ally: str) -> str:
        situation = self.view.situation
        if not {ship, ally} <= set(situation.position.greeks):
            return ""
        moves = distances(situation.scenario.chart, (situation.square(ship),), situation.occupied)
        free = [square for square in situation.scenario.chart.around[situation.square(ally)] if square in moves]
        return f"{ship} to {min(free, key=moves.__getitem__)}" if free else ""

    def _short_of(self, ship: str, target: str) -> str:
        """As near as the roll allows without coming beside any Persian, which would be a battle."""
        situation, force = self.view.situation, self.view.force
        chart, position = situation.scenario.chart, situation.position
        if not (force in position.rolls and ship in position.fleet(force) and target in position.persians):
            return ""
        berths = {square for persian in position.persians for square in chart.beside[situation.square(persian)]}
        to_target = distances(chart, (situation.square(target),), frozenset())
        reach = Helm(situation, force, position.rolls[force], self.view.doctrine).within_roll(ship)
        safe = [square for square in reach if square not in berths and square in to_target]
        self.unsure.append("")
        return f"{ship} to {min(safe, key=to_target.__getitem__)}" if safe else ""

    def _unaimed_move(self, clause: list[Spot], ship: str) -> str:
        numbers, unknown = values(clause, Small.NUMBER), sum(spot.kind == Small.UNKNOWN for spot in clause)
        if ship and has(clause, Word.WAY) and ship in self.view.situation.position.greeks:
            return f"{ship} to {self._square_by_compass(ship, clause, int(numbers[0]) if numbers else 0)}"
        if not ship and (unknown > 0 or any(spot.meant for spot in clause)):
            return ""
        if has(clause, Word.ATTACK, Word.SAIL) and has(clause, Word.NEAREST, Word.ANY_SHIP):
            self.unsure += [] if has(clause, Word.ATTACK) else [""]
            return f"{ship} attack nearest"
        if has(clause, Word.HOLD) and not (self.has_move and not ship):
            return f"{ship} hold{f' {numbers[0]} rounds' if numbers and has(clause, Word.ROUNDS) else ''}"
        return f"{ship} attack nearest" if ship and has(clause, Word.ATTACK) else ""

    def _targets(self, clause: list[Spot]) -> list[str]:
        targets = values(clause, Word.TARGET)
        persians = self.view.situation.position.persians
        if not targets and has(clause, Word.ATTACK):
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


def _clauses(spots: list[Spot]) -> list[list[Spot]]:
    found: list[list[Spot]] = []
    for part in segments(spots):
        orders = [clause for clause in found if not _tells(clause)]
        if orders and has(part[:2], Small.ELSE):
            orders[-1] += part  # It goes back over any reason that was given in between.
        elif found and _goes_on(found[-1], part):
            found[-1] += part
        else:
            found.append(part)
    return found


def _goes_on(clause: list[Spot], part: list[Spot]) -> bool:
    if has(clause, Small.IF) and has(part, Word.STOP) and not has(clause, Word.TARGET):
        return True
    if has(clause[:2], Small.NOT) and len(clause) < 3:
        return False  # "Not P14, ..."
    if has(part[:3], Small.IF, Small.ELSE, Small.IF_ABLE):
        return True
    if _tells(clause[-len(segments(clause)[-1]) :]) or _tells(part):
        return False
    if has(part, *_STANDING) or has(clause, *_STANDING):
        return (has(part, Word.RANK) and has(clause, Word.RANK)) or (
            has(clause, Word.PREFER) and not has(part, Word.SHIP)
        )
    if has(part, Small.THEN) and has(segments(clause)[-1][:2], Small.IF):
        return True
    if has(part, Small.THEN):
        # The battle comes at once, so "to K7 then attack" is one round's order.
        return has(clause, Word.SQUARE) and not has(clause, Word.TARGET) and not has(part, Word.SHIP, Word.SQUARE)
    return not (has(part, Word.SHIP) and has(clause, Word.SHIP) and has(clause, Word.TARGET, Word.SQUARE, Word.HOLD))


def _tells(spots: list[Spot]) -> bool:
    before_condition = next((spots[:at] for at, spot in enumerate(spots) if spot.kind == Small.IF), spots)
    core = [spot for spot in before_condition if spot.kind not in JOINTS]
    enemy_acts = has(core[:1], Word.TARGET) and len(core) > 1 and not has(core, Word.SHIP, Small.ELSE)
    told = has(before_condition, Small.TALK, Small.IS, Small.WISH, Small.BECAUSE)
    marker = next((at for at, spot in enumerate(core) if spot.kind in (Small.TALK, Small.IS, Small.WISH)), 0)
    commands = has(core[:marker], Word.SHIP) and has(core[:marker], Word.ATTACK, Word.SAIL)
    return (told and not commands) or (enemy_acts and not all(spot.kind == Word.TARGET for spot in core))


def _holds_whole_order(clause: list[Spot]) -> bool:
    """As in "S2 is going to have a nice go at P4"."""
    acts = has(clause, Word.ATTACK, Word.SAIL) and has(clause, Word.TARGET, Word.SQUARE)
    enemy_acts = has([spot for spot in clause if spot.kind in _NAMES][:1], Word.TARGET) and not has(clause, Small.WITH)
    asks = clause[0].typed in ("what", "why", "how", "who", "which")
    return acts and has(clause, Word.SHIP) and not (has(clause, Small.WISH) or enemy_acts or asks)


def _standing_order(clause: list[Spot]) -> str:
    numbers, ranks = values(clause, Small.NUMBER), values(clause, Word.RANK)
    if has(clause, Word.FIRE, Word.ATTACK) and has(clause, Word.AREA) and not has(clause, *_NAMES):
        return f"fire {values(clause, Word.AREA)[0]}"
    if has(clause, Word.FIRE) and ranks:
        return f"fire {'bow' if ranks == ['infantry'] else 'stern'}"
    if ranks and has(clause, Word.ORDER, Word.DUEL):
        parts = (part for part in segments(clause) if has(part, Word.RANK))
        last = "last" in values(clause, Word.ORDER)
        return "duel " + ", ".join(
            f"{', '.join(values(part, Word.RANK))} {(values(part, Word.ORDER) or ['last' if last else 'first'])[-1]}"
            for part in parts
        )
    if has(clause, Word.PREFER) and has(clause, Word.TARGET) and not has(clause, Word.SHIP, Word.ATTACK):
        return f"prefer {', '.join(values(clause, Word.TARGET))}"
    if has(clause, Word.SPARE) and numbers:
        return f"spare ships under {numbers[0]} men"
    if has(clause, Word.STOP) and has(clause, Word.LOSS):
        return "stop if I lose a ship"
    return f"stop at round {numbers[0]}" if has(clause, Word.STOP) and numbers else ""


def _may_be_order(clause: list[Spot]) -> bool:
    """Of a clause that gave no order."""
    if _tells(clause):
        return False
    core = [spot for spot in clause if spot.kind not in JOINTS and not spot.meant]
    unknown = sum(spot.kind == Small.UNKNOWN for spot in core)
    verbs = (Word.ATTACK, Word.FIRE, Word.DUEL, Word.PREFER, Word.SPARE, Word.AUTO, Word.STOP)
    named = has([spot for spot in core if spot.typed[-1].isdigit()], *_NAMES)
    lasting = has(core, Small.ALWAYS) and has(core, *verbs, Word.SAIL, Word.HOLD)
    lasting = lasting or (has(core, Word.ROUNDS) and has(core, Small.NUMBER))
    return named or lasting or (has(core[:1], *verbs) and len(core) > 1 and unknown < _MOST_UNKNOWN_WORDS)


def _unclear(view: View, spots: list[Spot]) -> OrderError:
    """The example is made from his own ship and target, so that it works if it is sent back."""
    fleet, targets = view.situation.position.fleet(view.force) if view.force else (), view.situation.targets
    ship = next((name for name in (*values(spots, Word.SHIP), *fleet) if name in fleet), "")
    target = next((name for name in values(spots, Word.TARGET) if name in targets), "nearest")
    unknown = " ".join(spot.typed for spot in spots if spot.kind == Small.UNKNOWN)
    reason = f'I can\'t make out "{unknown}".' if unknown else "I can't tell which ship is to do what."
    commands = has(spots, Word.ATTACK, Word.SAIL, Word.FIRE, Word.DUEL)
    fix = f'Write it like "{f"{ship} attack {target}".strip()}" or "hold".'
    return OrderError(reason, fix, Flaw.INVALID if commands else Flaw.DOUBTFUL)

"""From a sentence to its orders: for sure, as a guess to be asked about, or none because it is talk."""

import re
from functools import partial
from itertools import islice

from pbem.engine import Context, EmptyOrder, Flaw, Line, OrderError
from pbem.kit.english import Small
from pbem.kit.spotting import Spot, as_typed, did_you_mean, has, respelling, values
from pbem_salamis.language.commenting import false_friends
from pbem_salamis.language.english.clauses import NAMES, STANDING, tells
from pbem_salamis.language.english.lexicon import Word, spots_in
from pbem_salamis.language.english.reading import ONE_SHIP_MOVES, Reading
from pbem_salamis.language.english.rewording import THE_OTHERS_STAY
from pbem_salamis.language.reader import MOVE, THEN, read
from pbem_salamis.language.vocabulary import own_fleet
from pbem_salamis.rules.state import View

_MOST_WORDS = 80
_MAKES_TWO_OF_ONE = re.compile(r"(?i) from | and (?:wait|hold|stay)\W*$")
"""The exact grammar finds a second move in these words, which the rules would refuse."""
_THE_ONE_THAT_WON = re.compile(
    r"(?i)\bthe (?:one|ship|boat|persian) (?:that|which|who) (?:just )?(?:sank|sunk|got|took|killed) (?:my \w+|\w+)"
)
_AVENGE = re.compile(r"(?i)^avenge ([abcs][1-5])\b(?!!)")
"""With an exclamation mark it is only a cry."""
_UNTIL_A_ROUND = re.compile(r"(?i)\b(?:un)?till? round ([0-9]{1,2})\b")
_SAME_SHIP = re.compile(
    r"(?i)\b(?:the )?same (?:ship|boat)\b(?!.*\bfirst\b)(?=.*\w)|(?<=with )the same (?:ship|boat)\b"
)


def interpret(view: View, text: str, context: Context) -> list[Line]:
    refusal = None
    try:
        lines = read(view, text)
        is_one_move = sum(line.key == MOVE for line in lines) > 1 and _MAKES_TWO_OF_ONE.search(text)
        is_otherwise_meant = false_friends(text, lines) or _leaves_out_his_ship(view, lines, context.talk)
        is_otherwise_meant = is_otherwise_meant or _only_adjusts(lines, text, context)
        _ask_if_it_calls_off_another(view, text, lines, context)
        if lines and not (is_one_move or (context.in_prose and is_otherwise_meant)):
            return lines
    except OrderError as error:
        if error.guess:
            raise
        refusal = error
    if context.said and re.match(THE_OTHERS_STAY, text, re.IGNORECASE):
        raise EmptyOrder(ONE_SHIP_MOVES, "")
    reading, typed = Reading(view, context), text
    text = _SAME_SHIP.sub(lambda found: reading.last_ship or found[0], text)
    text = _AVENGE.sub(r"attack the one that sank \1", text)
    text = _THE_ONE_THAT_WON.sub(lambda found: _last_fought(view, context) or found[0], text)
    text = _UNTIL_A_ROUND.sub(lambda found: f"for {int(found[1]) - view.situation.position.round} rounds", text)
    spots = spots_in(view, text)[:_MOST_WORDS]
    if slip := respelling(text, spots, partial(read, view)):
        raise slip
    words = reading.of(spots) or reading.wished_attack(text)
    lines = read(view, words)
    if lines and reading.unsure:
        raise did_you_mean(lines, as_typed(reading.unsure, typed))
    if not lines and (reading.unclear or (refusal and spots and not tells(spots))):
        raise refusal if refusal and refusal.flaw is not Flaw.INVALID else _unclear(view, spots)
    return lines


def _ask_if_it_calls_off_another(view: View, text: str, lines: list[Line], context: Context) -> None:
    """In the game's own words "ok, C1 stays" spends the round, though he seems to agree to the move of C2."""
    if not (re.match(r"(?i)ok(?:ay)?\b", text) and len(lines) == 1 and lines[0].text.endswith(" hold")):
        return
    ship, planned = lines[0].text.split()[0], [line.text for line in context.planned if line.key == MOVE]
    if ship in own_fleet(view) and planned and not planned[0].startswith((ship, "hold")):
        reason = f'One ship moves in a round, so that would call off "{planned[0]}".'
        raise OrderError(reason, did_you_mean(lines).fix, Flaw.DOUBTFUL, guess=lines)


def _only_adjusts(lines: list[Line], text: str, context: Context) -> bool:
    """As "C1 stays" and "attack with C5" may, beside agreement."""
    is_unaimed = any(line.text.endswith(" nearest") for line in lines) and "nearest" not in text.lower()
    return context.takes_plan and (is_unaimed or any(line.text.endswith(" hold") for line in lines))


def _last_fought(view: View, context: Context) -> str:
    """The first Persian in his last order who is still afloat. Its "maybe" makes the reading a guess."""
    words = (word for lines in islice(context.past(), 1) for line in lines for word in line.split())
    return next((f"maybe {word}" for word in words if word in view.situation.position.persians), "")


def _leaves_out_his_ship(view: View, lines: list[Line], talk: str) -> bool:
    """As the second half of "C2 is in form. Board P5!" does."""
    names_one = not set(values(spots_in(view, talk), Word.SHIP)).isdisjoint(own_fleet(view))
    return names_one and any(line.text.startswith("attack ") for line in lines)


def units(view: View, text: str) -> list[str]:
    """The whole fleet is one unit, and all that is ordered ahead another."""
    spots = spots_in(view, text)
    if has(spots[:1], Small.THEN):
        return [THEN]
    return [MOVE] if has(spots, *NAMES) and not has(spots, *STANDING) else []


def _unclear(view: View, spots: list[Spot]) -> OrderError:
    """The example is made from his own ship and target, so that it works if it is sent back."""
    fleet, targets = own_fleet(view), view.situation.targets
    ship = next((name for name in (*values(spots, Word.SHIP), *fleet) if name in fleet), "")
    target = next((name for name in values(spots, Word.TARGET) if name in targets), "nearest")
    unknown = " ".join(spot.typed for spot in spots if spot.kind == Small.UNKNOWN)
    reason = f'I can\'t make out "{unknown}".' if unknown else "I can't tell which ship is to do what."
    commands = has(spots, Word.ATTACK, Word.SAIL, Word.FIRE, Word.DUEL)
    fix = f'Write it like "{f"{ship} attack {target}".strip()}" or "hold".'
    return OrderError(reason, fix, Flaw.INVALID if commands else Flaw.DOUBTFUL)

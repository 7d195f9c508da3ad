"""The table of orders: each one's words, its help and how it is read."""

from collections.abc import Callable
from typing import NamedTuple

from pbem.engine import Flaw, OrderError
from pbem.kit.grammar import Grammar, Words
from pbem_salamis.language import vocabulary
from pbem_salamis.rules.forces import Force
from pbem_salamis.rules.orders import Attack, Auto, Hold, Sail, Step, Tactic
from pbem_salamis.rules.soldiers import GREEK_CREW, Area, Rank
from pbem_salamis.rules.state import View

MOST_ROUNDS = 99
ATTACK_WORDS = (
    "attack",
    "attacks",
    "x",
    "ram",
    "rams",
    "board",
    "boards",
    "fight",
    "fights",
    "sink",
    "capture",
    "engage",
)
HOLD_WORDS = ("hold", "holds", "stay", "stays", "wait", "waits", "pass", "skip", "do nothing", "no move")
_NEAREST = ("nearest", "closest", "any")


class Then(NamedTuple):
    step: Step


class Standing(NamedTuple):
    """Sets one field of the captain's doctrine."""

    text: str
    field: str
    value: object


Order = Step | Then | Standing
Reader = Callable[[Words, View, str], list[Order]]
"""Given the words after the verb, and the ship named before it, if any."""

GRAMMAR: Grammar[Reader] = Grammar()


def read_order(words: Words, view: View, ship: str) -> list[Order]:
    """`ship` is the one last named in the line, which serves if this order names none."""
    start = words.at
    words.take("move", "sail", "row", "send", "use", "with")
    words.take("ship")
    if vocabulary.SHIP.fullmatch(words.peek()):
        ship = vocabulary.ship(words, view)
        words.take("move", "moves", "sail", "sails", "row", "rows", "go", "goes")
    words.take(",")
    if words.peek() == "then" and words.at > start:
        raise OrderError('There is no order before "then".', 'Write it as in "S2 to K7 then S2 attack P14".')
    if reader := GRAMMAR.take_verb(words):
        return reader(words, view, ship)
    if ship and vocabulary.at_target(words):
        return _attack(words, view, ship)
    if (ship and words.take("from")) or vocabulary.at_square(words):
        return _sail(words, view, ship)
    raise _not_understood(words, view, follows_order=words.at == start > 0 and words.all[start - 1] != "then")


def _not_understood(words: Words, view: View, *, follows_order: bool) -> OrderError:
    """An example is made from the line's own ship and target, so that it is safe to copy."""
    word = words.peek()
    reason = f'I can\'t make out "{word}".'
    if word in ("ok", "okay", "yes"):
        return OrderError(f'"{word}" needs a line of its own.', "Put your other orders on the line below it.")
    if (verb := GRAMMAR.near_verb(word)) and verb[0] == word[0]:
        return OrderError(reason, f'Did you mean "{verb}"?')
    if follows_order:
        return OrderError(reason, 'End the order before it. A message goes on a new line, after "say".')
    named = [each.upper() for each in words.all]
    fleet = vocabulary.own_fleet(view)
    ship, target = (
        next(filter(choices.__contains__, (*named, *choices)), example)
        for choices, example in ((fleet, "S2"), (view.situation.targets, "P14"))
    )
    return words.unexpected(f'an order such as "{ship} attack {target}" or "{ship} to SQUARE"')


@GRAMMAR.order(
    (*ATTACK_WORDS, "to attack"),
    "[SHIP] attack TARGET [else TARGET] [else hold]",
    "Fight the first of the targets that is in reach. If none is, sail toward it, round after round. "
    'If allies take them all first, fight the nearest instead, unless you add "else hold". '
    "With no ship named, your strongest goes.",
    "S2 attack P14 else P9",
    "S2 x P14 else hold",
    "attack P10",
    "S2 attack nearest",
)
def _attack(words: Words, view: View, ship: str) -> list[Order]:
    targets: tuple[str, ...] = ()
    if words.take(*_NEAREST):
        words.take("persian", "enemy")
        words.take("ship", "target", "one")
    elif words.peek() not in ("", ",", "with", "then", "else"):
        targets = _targets(words, view)
    elif not ship and words.peek() != "with":
        # A lone "Ram!" is a cheer, and a lone "x" a kiss.
        raise OrderError("The order names no ship and no target.", 'Name one, or write "attack nearest".')
    or_hold = False
    while not or_hold and (joint := words.take("with", "else", "or", "otherwise", ", else", ", or", ", otherwise")):
        if joint == "with":
            ship = _one_ship(ship, vocabulary.ship(words, view))
        elif words.take(*HOLD_WORDS):
            or_hold = True
        elif words.take(*_NEAREST):
            raise OrderError("If allies take your targets, the nearest is attacked anyway.", "Leave that part out.")
        else:
            if ship and vocabulary.SHIP.fullmatch(words.peek()):
                _one_ship(ship, vocabulary.ship(words, view))
            words.take(*ATTACK_WORDS)
            targets += _targets(words, view)
    return [Attack(ship, tuple(dict.fromkeys(targets)), or_hold)]


def _targets(words: Words, view: View) -> tuple[str, ...]:
    return vocabulary.several(words, lambda: vocabulary.target(words, view), lambda: vocabulary.at_target(words))


def _one_ship(named: str, other: str) -> str:
    if named not in ("", other):
        raise OrderError("Only one ship moves in a round.", f"Name {named} or {other}.", Flaw.ILLEGAL)
    return other


@GRAMMAR.order(
    ("to", "toward", "towards", "go to"),
    "SHIP to SQUARE [attack TARGET]",
    "Sail there, over several rounds if need be. A ship that ends its move beside a Persian must fight.",
    "S2 to K7",
    "S2 to M10 attack P14",
)
def _sail(words: Words, view: View, ship: str) -> list[Order]:
    if vocabulary.at_target(words):
        return _attack(words, view, ship)
    square = _destination(words, view)
    if not ship:
        raise OrderError(f"Which ship is to sail to {square}?", f'Put its name before "to {square}".', Flaw.AMBIGUOUS)
    return [Sail(ship, square, _foe_beside(square, words, view))]


def _destination(words: Words, view: View) -> str:
    """Of a route only the end counts, because nothing happens to a ship on its way."""
    square = vocabulary.square(words, view)
    while vocabulary.at_square(words) or (vocabulary.SQUARE.fullmatch(words.peek(1)) and words.take("to")):
        square = vocabulary.square(words, view)
    if words.take("via"):
        vocabulary.several(words, lambda: vocabulary.square(words, view), lambda: vocabulary.at_square(words))
    return square


def _foe_beside(square: str, words: Words, view: View) -> str:
    """The battle comes at once, so "then attack" a Persian beside the square is this round's too."""
    mark = words.at
    words.take(",")
    words.take("and", "to")
    then = words.take("then")
    if words.take(*ATTACK_WORDS) and (vocabulary.at_target(words) or not then):
        target = vocabulary.target(words, view)
        if not then or square in view.situation.scenario.chart.beside[view.situation.square(target)]:
            return target
    words.at = mark
    return ""


@GRAMMAR.order(HOLD_WORDS, "hold [N rounds]", "Move no ship.", "hold", "then hold 2 rounds")
def _hold(words: Words, view: View, ship: str) -> list[Order]:
    words.take("position", "put", "still", "all", "this round", "this turn", "turn")
    rounds = _rounds(words) if words.peek() == "for" or words.peek().isdigit() else 1
    return [Hold(ship), *[Then(Hold(ship))] * (rounds - 1)]


@GRAMMAR.order(
    ("then",),
    "then ORDER",
    "An order for the round after, which won't wait for you. Give as many as you like, and put repeats on one line. "
    'A move in a later round replaces them, and "stop" ends them.',
    "then S3 attack P11",
    "S2 attack P14 then S1 to M9 then hold",
)
def _then(words: Words, view: View, ship: str) -> list[Order]:
    while words.take("then", ","):
        pass
    if words.take("auto", "autopilot"):
        return [Then(Auto(_rounds(words)))]
    return [Then(order) if isinstance(order, Step) else order for order in read_order(words, view, ship)]


@GRAMMAR.order(
    ("auto", "autopilot"),
    "[then] auto N rounds",
    'The computer captain plays N rounds for you: from this one, or with "then" from the next.',
    "then auto 2 rounds",
    "auto 5 rounds",
)
def _auto(words: Words, view: View, ship: str) -> list[Order]:
    later = _rounds(words) - 1
    return [Auto(1), Then(Auto(later))] if later else [Auto(1)]


def _rounds(words: Words) -> int:
    words.take("for")
    rounds = 1 if words.peek() in ("", ",", "then") else words.number("a number of rounds", 1, MOST_ROUNDS)
    words.take("more")
    words.take("rounds", "round", "turns", "turn")
    return rounds


@GRAMMAR.order(
    ("fire", "fireball", "aim"),
    "fire bow|stern",
    "Aim fireballs at the four infantry in the bow, as at first, or at the captain and three archers in the stern.",
    "fire stern",
    standing=True,
)
def _fire(words: Words, view: View, ship: str) -> list[Order]:
    words.take("at", "on", "for")
    area = Area(words.expect(*Area))
    return [Standing(f"fire {area}", "area", area)]


@GRAMMAR.order(
    ("duel", "duels"),
    "duel [SOLDIERS first] [SOLDIERS last] [against SOLDIERS]",
    'Say who fights whom in a boarding. What you leave open, or all with "duel best", is paired for the best odds.',
    "duel captain first",
    "duel slingers, archers first, captain last",
    "duel captain first against captain",
    "duel best",
    standing=True,
)
def _duel(words: Words, view: View, ship: str) -> list[Order]:
    if words.take("best", "default"):
        return [Standing("duel best", "tactic", Tactic())]
    places: dict[str, tuple[Rank, ...]] = {}
    while not places or words.at_name(vocabulary.RANKS) or words.peek() in ("against", "vs", "v"):
        against = words.take("against", "vs", "v")
        ranks = vocabulary.ranks(words)
        place = "against" if against else words.take("first", "last") or "first"
        places[place] = tuple(dict.fromkeys(places.get(place, ()) + ranks))
        words.take(",", "and")
    tactic = Tactic(**places)
    if Rank.SLINGER in tactic.against:
        raise OrderError("The Persians have no slingers.", "Name their captain, infantry or archers.", Flaw.ILLEGAL)
    if set(tactic.first) & set(tactic.last):
        raise OrderError("The same men can't fight both first and last.", "Name them once.", Flaw.ILLEGAL)
    parts = (("{} first", tactic.first), ("{} last", tactic.last), ("against {}", tactic.against))
    text = " ".join(form.format(", ".join(rank.plural for rank in ranks)) for form, ranks in parts if ranks)
    return [Standing(f"duel {text}", "tactic", tactic)]


@GRAMMAR.order(
    ("prefer",),
    "prefer TARGET, TARGET",
    "Whenever a target is picked for you, these come first.",
    "prefer P15, P16",
    "prefer none",
    standing=True,
)
def _prefer(words: Words, view: View, ship: str) -> list[Order]:
    targets = () if words.take("none", "nothing", "nearest") else _targets(words, view)
    return [Standing(f"prefer {', '.join(targets) or 'none'}", "prefer", targets)]


@GRAMMAR.order(
    ("spare",),
    "spare ships under N men",
    "Whenever a ship is picked for you, pass over these while a stronger one can sail.",
    "spare ships under 4 men",
    "spare none",
    standing=True,
)
def _spare(words: Words, view: View, ship: str) -> list[Order]:
    if words.take("none", "nothing", "no ships"):
        return [Standing("spare none", "spare_under", 0)]
    words.take("ships", "crews")
    words.take("with")
    words.expect("under", "below", "fewer than", "less than")
    men = words.number("a number of men", 2, GREEK_CREW.men)
    words.take("men")
    return [Standing(f"spare ships under {men} men", "spare_under", men)]


@GRAMMAR.order(
    ("stop",),
    "stop [at round N|if I lose a ship]",
    "Cancel what you ordered ahead, so that the game waits for you again: when your next die is rolled, "
    'at round N, or whenever you lose a battle. "stop never" undoes the last of these.',
    "stop",
    "stop at round 12",
    "stop if I lose a ship",
    "stop never",
    standing=True,
)
def _stop(words: Words, view: View, ship: str) -> list[Order]:
    if words.take("never"):
        return [Standing("stop never", "stop_on_loss", False)]
    if words.take("if", "when"):
        if words.take("i lose a ship", "i lose ship", "i lose", "a ship is lost"):
            return [Standing("stop if I lose a ship", "stop_on_loss", True)]
        raise OrderError("I can't watch for that.", 'Write "stop", "stop if I lose a ship" or "stop never".')
    round = view.situation.position.next_round(view.force or Force.ATHENS1)
    if words.take("at round", "in round", "before round", "round"):
        round = words.number("a round", round, round + MOST_ROUNDS)
    words.take("now", "auto", "autopilot")
    return [Standing(f"stop at round {round}", "stop_round", round)]

"""The table of orders: each one's words, its help and how it is read."""

from collections.abc import Callable
from typing import NamedTuple

from pbem.engine import Flaw, OrderError
from pbem.kit.grammar import Grammar, Words
from pbem_salamis.language import vocabulary
from pbem_salamis.rules.orders import Attack, Auto, Goal, Hold, Sail, Step, Tactic
from pbem_salamis.rules.soldiers import GREEK_CREW, Area, Rank
from pbem_salamis.rules.state import View

MOST_ROUNDS = 99
HOLD_WORDS = ("hold", "holds", "stay", "stays", "wait", "waits", "pass")


class Then(NamedTuple):
    step: Step


class Standing(NamedTuple):
    """Sets one field of the captain's doctrine."""

    text: str
    field: str
    value: object


Order = Goal | Then | Standing
Reader = Callable[[Words, View, str], list[Order]]
"""Given the words after the verb, and the ship named before it, if any."""

GRAMMAR: Grammar[Reader] = Grammar()


def read_order(words: Words, view: View, ship: str) -> list[Order]:
    """`ship` is the one last named in the line, which serves if this order names none."""
    start = words.at
    words.take("move", "sail", "send")
    words.take("ship")
    if vocabulary.SHIP.fullmatch(words.peek()):
        ship = vocabulary.ship(words, view)
    words.take(",")
    if words.peek() == "then" and words.at > start:
        raise OrderError('There is no order before "then".', 'Write it as in "S2 to K7 then S2 attack P14".')
    if reader := GRAMMAR.take_verb(words):
        return reader(words, view, ship)
    if ship and vocabulary.at_target(words):
        return _attack(words, view, ship)
    if ship and vocabulary.SQUARE.fullmatch(words.peek()):
        return _sail(words, view, ship)
    if verb := GRAMMAR.near_verb(words.peek()):
        raise OrderError(f'I can\'t make out "{words.peek()}".', f'Did you mean "{verb}"?')
    fleet = view.situation.position.fleet(view.force) if view.force else ()
    ship = ship or next(iter(fleet), "S2")
    raise words.unexpected(f'an order such as "{ship} attack {next(iter(view.situation.targets), "P14")}"')


@GRAMMAR.order(
    ("attack", "attacks", "x", "ram", "rams", "board", "boards", "fight", "fights", "to attack"),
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
    if not words.take("nearest", "closest", "any") and words.peek() not in ("", ",", "with", "then", "else"):
        targets = _targets(words, view)
    or_hold = False
    while words.peek() in ("else", "or", "otherwise", "with") or (words.peek() == "," and words.peek(1) == "else"):
        words.take(",")
        if words.next() == "with":
            ship = _one_ship(ship, vocabulary.ship(words, view))
        elif words.take(*HOLD_WORDS):
            or_hold = True
            break
        else:
            words.take("attack", "x")
            targets += _targets(words, view)
    return [Attack(ship, tuple(dict.fromkeys(targets)), or_hold)]


def _targets(words: Words, view: View) -> tuple[str, ...]:
    return vocabulary.several(words, lambda: vocabulary.target(words, view), lambda: vocabulary.at_target(words))


def _one_ship(named: str, other: str) -> str:
    if named not in ("", other):
        raise OrderError("Only one ship moves in a round.", f"Name {named} or {other}.", Flaw.ILLEGAL)
    return other


@GRAMMAR.order(
    ("to", "toward", "towards", "move to", "moves to", "sail to", "sails to", "go to", "goes to"),
    "SHIP to SQUARE [attack TARGET]",
    "Sail there, over several rounds if need be. A ship that ends its move beside a Persian must fight.",
    "S2 to K7",
    "S2 to M10 attack P14",
)
def _sail(words: Words, view: View, ship: str) -> list[Order]:
    if vocabulary.at_target(words):
        return _attack(words, view, ship)
    square = vocabulary.square(words, view)
    if not ship:
        raise OrderError(f"Which ship is to sail to {square}?", f'Put its name before "to {square}".', Flaw.AMBIGUOUS)
    attacks = words.take("attack", "x", "and attack", "to attack", ", attack", ", x")
    return [Sail(ship, square, vocabulary.target(words, view) if attacks else "")]


@GRAMMAR.order(HOLD_WORDS, "hold", "Move no ship this round.", "hold")
def _hold(words: Words, view: View, ship: str) -> list[Order]:
    return [Hold(ship)]


@GRAMMAR.order(
    ("then",),
    "then ORDER",
    "An order for the round after, which won't wait for you. Give as many as you like. A new move replaces them.",
    "then S3 attack P11",
    "S2 attack P14 then S1 to M9 then hold",
)
def _then(words: Words, view: View, ship: str) -> list[Order]:
    while words.take("then", ","):
        pass
    if words.take("auto"):
        return [Then(Auto(_rounds(words)))]
    return [Then(order) if isinstance(order, Goal) else order for order in read_order(words, view, ship)]


@GRAMMAR.order(
    ("auto",),
    "[then] auto N rounds",
    'The computer captain plays N rounds for you: from this one, or with "then" from the next.',
    "then auto 2 rounds",
    "auto 5 rounds",
)
def _auto(words: Words, view: View, ship: str) -> list[Order]:
    later = _rounds(words) - 1
    return [Attack(ship), Then(Auto(later))] if later else [Attack(ship)]


def _rounds(words: Words) -> int:
    words.take("for")
    rounds = 1 if words.peek() in ("", ",", "then") else words.number("a number of rounds", 1, MOST_ROUNDS)
    words.take("more")
    words.take("rounds", "round", "turns", "turn")
    return rounds


@GRAMMAR.order(
    ("fire", "fireball"),
    "fire bow|stern",
    "Aim fireballs at the four infantry in the bow, as at first, or at the captain and three archers in the stern.",
    "fire stern",
    standing=True,
)
def _fire(words: Words, view: View, ship: str) -> list[Order]:
    words.take("at", "on")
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
    while not places or words.at_name(vocabulary.RANKS) or words.peek() == "against":
        against = words.take("against")
        ranks = vocabulary.ranks(words)
        place = against or words.take("first", "last") or "first"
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
    "stop if I lose a ship",
    'A lost battle cancels what you ordered ahead, and the game waits for you again. "stop never" undoes this.',
    "stop if I lose a ship",
    "stop never",
    standing=True,
)
def _stop(words: Words, view: View, ship: str) -> list[Order]:
    if words.take("never"):
        return [Standing("stop never", "stop_on_loss", False)]
    if words.take("if", "when") and words.take("i lose a ship", "i lose ship", "i lose", "a ship is lost"):
        return [Standing("stop if I lose a ship", "stop_on_loss", True)]
    raise OrderError(
        'I know only "stop if I lose a ship" and "stop never".', "To cancel what you ordered ahead, send a new move."
    )

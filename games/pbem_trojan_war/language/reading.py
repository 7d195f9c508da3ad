"""From a typed line to orders: finds its subject, and tells talk from a broken order."""

import difflib
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from pbem.engine import BadOrders, EmptyOrder, Flaw, Line, OrderError
from pbem.kit.grammar import sounds_like_talk
from pbem_trojan_war.language import actions
from pbem_trojan_war.language.commands import COMMANDS, GODS, read_entry, read_god, read_place
from pbem_trojan_war.language.groups import MARK, without_overruled
from pbem_trojan_war.language.habits import HABITS, read_habit
from pbem_trojan_war.language.phrase import CONDITIONS, Phrase
from pbem_trojan_war.language.spelling import line_for
from pbem_trojan_war.rules.box.terms import Where, hex_name, illegal
from pbem_trojan_war.rules.position.battle import View
from pbem_trojan_war.rules.position.orders import Aim, Attack, Goal, Move, NoAttacks, Order, Orders, Place, Rest
from pbem_trojan_war.rules.position.state import Hero, Stage

FORMS = tuple(sorted((*actions.FORMS, *HABITS.forms, *COMMANDS.forms), key=lambda form: form.standing))

NOBODY_FITS = "You have no such hero on the map."

_REST = (
    "rest of the army",
    "rest",
    "the rest of you",
    "the rest",
    "others",
    "the others",
    "everyone else",
    "everybody else",
    "all others",
    "all the rest",
)
_ALL = ("all", "everyone", "everybody")
_GROUPS = ("archers", "chariots", *CONDITIONS)
_GOD_VERBS = tuple(sorted(GODS.keys() - {"fights"}, key=lambda verb: (-len(verb), verb)))
_FILLERS = (",", "will", "should", "must", "is to", "are to", "now", "both")
_VERB_WORDS = frozenset(verb.split()[0] for verb in (*actions.VERBS, *GODS, "enter", "hold", "engage", "helpless"))
_LOOSE_WORDS = frozenset(
    {
        "to",
        "with",
        "a",
        "on",
        "no",
        "up",
        "go",
        "near",
        "back",
        "next",
        "home",
        "ahead",
        "after",
        "into",
        "s",
        "do",
        "don't",
        "v",
    }
)
"""Verbs of ours that talk is full of."""
_STRONG_WORDS = _VERB_WORDS - _LOOSE_WORDS


def read(view: View, text: str) -> list[Line]:
    phrase = Phrase(view, text)
    lines = [(line_for(view, order), order in phrase.shares) for order in _orders(phrase, text)]
    return [replace(line, text=line.text + MARK * shared) for line, shared in lines]


def parse(view: View, lines: Sequence[str], standing: Sequence[str]) -> Orders:
    orders: list[Order] = []
    shares: set[Order] = set()
    faults = []
    for text in standing:
        with suppress(OrderError):
            orders += [replace(order, line=text) for order in read_orders(view, text)]
    for text in lines:
        phrase = Phrase(view, text)
        try:
            orders += [replace(order, line=text) for order in _orders(phrase, text)]
            shares |= {replace(order, line=text) for order in phrase.shares}
        except OrderError as error:
            faults.append(error.at(text))
    if faults:
        raise BadOrders(faults)
    kept = without_overruled(view, orders, shares)
    parsed, in_force = Orders(*kept), {order.line for order in kept}
    parsed.shares = frozenset(order.line for order in shares)
    parsed.overruled = tuple(order.line for order in orders if order.line not in in_force)
    return parsed


def read_orders(view: View, text: str) -> list[Order]:
    """None at all if the line is only talk."""
    return _orders(Phrase(view, text), text)


def empty_groups(view: View, text: str) -> int:
    """Of a line that gives other orders too."""
    phrase = Phrase(view, text)
    with suppress(OrderError):
        return phrase.empty_groups if _orders(phrase, text) else 0
    return 0


def _orders(phrase: Phrase, text: str) -> list[Order]:
    phrase.skip("please", "then", "and", "also", "play", "use", "cast", "standing", "have", "let", "i want", "give")
    start = phrase.at
    try:
        orders = _line(phrase)
        while _goes_on(phrase):
            orders += _line(phrase)
        if phrase.take("group"):
            phrase.shares += [order for order in orders if isinstance(order, Move | Attack | Place)]
        phrase.end()
        if phrase.empty_groups and not orders:
            phrase.sure = phrase.sure or not sounds_like_talk(text)
            raise EmptyOrder(NOBODY_FITS, "Leave the line out.", Flaw.ILLEGAL)
    except OrderError as error:
        stuck, phrase.at = phrase.peek(), start
        if not (phrase.sure or _has_slip(phrase)) and (sounds_like_talk(text) or not _looks_like_order(phrase)):
            return []
        raise _with_hint(error, stuck) from None
    if phrase.view.state.stage is Stage.SET_UP and any(isinstance(order, Move) for order in orders):
        raise illegal("Nobody moves until both armies are set up.", 'To put a hero somewhere, write "place NAME HEX".')
    return orders


def _goes_on(phrase: Phrase) -> bool:
    """Whether a second order follows on the same line."""
    phrase.skip(",", "and", "then")
    return phrase.at_hero(phrase.side) or phrase.sees(*_REST)


def _line(phrase: Phrase) -> list[Order]:
    start = phrase.at
    if reader := COMMANDS.take_verb(phrase):
        return reader(phrase, " ".join(phrase.all[start : phrase.at]))
    if habit := read_habit(phrase):
        return habit
    if phrase.sees(*actions.ATTACK, *actions.SHOOT) and "with" in phrase.all:
        _turn_round(phrase)
    if phrase.take("swap", "switch", "exchange") and phrase.at_hero(phrase.side):
        phrase.sure = True
        raise OrderError("There is no order to change places.", "Give each of them the other's hex.")
    phrase.take("move", "send")
    if phrase.take(*_REST):
        return _rest(phrase)
    if phrase.take("army", "the army", "my army", phrase.side.value):
        phrase.sure = phrase.peek() in _STRONG_WORDS
        return _rest(phrase)
    if phrase.peek() in (*_ALL, "the", "my") and phrase.peek(1) in (*_GROUPS, "class"):
        phrase.next()
    if phrase.sees("class", *_ALL):
        (who,) = phrase.whom()
        # The "I" of "class I" would otherwise make a broken order sound like talk.
        phrase.sure = phrase.sure or bool(who)
        if habit := read_habit(phrase, [who]):
            return habit
        return _of_class(phrase, int(who)) if who else _rest(phrase)
    if phrase.take("archers"):
        return _archers(phrase)
    if phrase.take("chariots"):
        phrase.sure = phrase.peek() in _STRONG_WORDS
        return _riders(phrase)
    if phrase.sees(*CONDITIONS):
        return _in_condition(phrase, phrase.next())
    if phrase.sees("evacuate", "withdraw") and _names_another(phrase):
        phrase.rearrange([*range(phrase.at), *range(phrase.at + 1, len(phrase.all)), phrase.at])
    if phrase.peek() in _STRONG_WORDS and not phrase.at_hero():
        raise OrderError("The order doesn't say who.", 'Begin it with a name, or with "rest" for all without orders.')
    return _predicate(phrase, phrase.friends())


def _turn_round(phrase: Phrase) -> None:
    """Makes "attack Hector with Ajax" into "Ajax attack Hector"."""
    words, split = phrase.all, phrase.all.index("with")
    phrase.rearrange([*range(phrase.at), *range(split + 1, len(words)), *range(phrase.at, split)])


def _predicate(phrase: Phrase, heroes: list[str]) -> list[Order]:
    phrase.skip(*_FILLERS)
    if phrase.peek() == "to" and phrase.peek(1) in _VERB_WORDS:
        phrase.next()
    phrase.sure = phrase.sure or phrase.at_hex() or phrase.peek() in _STRONG_WORDS
    placing = phrase.at_hex() or (phrase.sees("at", "to", "in", "on") and phrase.peek(1).isdigit())
    if placing and phrase.view.state.stage is Stage.SET_UP:
        return read_place(phrase, heroes)
    if phrase.at_hex():
        return actions.read_action(phrase, heroes)
    if phrase.sees("rescue", "rescues", "rally", "rallies") and _names_another(phrase):
        return actions.read_action(phrase, heroes)
    if phrase.sees("engage", "engages", "pursue", "pursues") and _names_another(phrase):
        phrase.all[phrase.at] = "attack"
    if phrase.peek() == "gets" and not _names_another(phrase):
        phrase.next()
    if verb := phrase.take(*_GOD_VERBS):
        return read_god(phrase, verb, heroes)
    if phrase.take("enter", "enters"):
        return read_entry(phrase, heroes)
    return read_habit(phrase, [*heroes]) or actions.read_action(phrase, heroes)


def _names_another(phrase: Phrase) -> bool:
    """Whether a hero is named after the next word, as in "Odysseus rescue Meriones"."""
    return bool(phrase.names.matches(phrase.peek(1)))


def _group(phrase: Phrase, heroes: list[Hero]) -> list[Order]:
    """Nobody chose them one by one, so it is no error if some can't attack."""
    phrase.skip(*_FILLERS)
    orders = actions.read_action(phrase, [hero.id for hero in heroes])
    if not orders and phrase.view.state.stage is Stage.SET_UP:
        raise illegal(NOBODY_FITS)
    if not orders:
        phrase.empty_groups += 1
    orders = [replace(order, if_able=bool(order.strikes)) if isinstance(order, Attack) else order for order in orders]
    phrase.shares += orders
    return orders


def _archers(phrase: Phrase) -> list[Order]:
    battle = phrase.view.battle()
    heroes = (*battle.in_play(phrase.side), *battle.those(phrase.side, Where.MUSTERED))
    archers = [hero for hero in heroes if battle.card(hero).bow]
    habit = read_habit(phrase, [hero.id for hero in archers])
    return habit or _group(phrase, [hero for hero in archers if hero.normal])


def _riders(phrase: Phrase) -> list[Order]:
    battle = phrase.view.battle()
    return _group(phrase, [hero for hero in battle.in_play(phrase.side) if hero.normal and battle.riding(hero)])


def _of_class(phrase: Phrase, rank: int) -> list[Order]:
    battle = phrase.view.battle()
    return _group(phrase, [hero for hero in battle.in_play(phrase.side) if battle.rank(hero) == rank])


def _in_condition(phrase: Phrase, word: str) -> list[Order]:
    hurt = [hero for hero in phrase.view.battle().in_play(phrase.side) if not hero.normal]
    return _group(phrase, [hero for hero in hurt if word == "hurt" or hero.condition is CONDITIONS[word]])


def _rest(phrase: Phrase) -> list[Order]:
    phrase.skip(*_FILLERS)
    if not phrase.sees(*actions.STAY) and phrase.take("hold"):
        return [Rest(Goal(Aim.STAY))]
    match actions.read_action(phrase, [""]):
        case [Move(goal=goal) as move] if move == Move("", goal):
            return [Rest(replace(goal, aim=Aim.TOWARD) if goal.aim in (Aim.TO, Aim.NEXT_TO) else goal)]
        case [Attack() as attack] if attack == Attack(""):
            return [Rest()]
        case [Attack(strikes=())]:
            return [NoAttacks()]
    phrase.sure = True
    raise OrderError(
        "That is too much for all the rest at once.", 'Write "rest attack" or "rest forward 3", or name heroes.'
    )


def _has_slip(phrase: Phrase) -> bool:
    """As in "Menalaus will attack Paris", which only sounds like talk."""
    verb = next((word for word in phrase.all[phrase.at + 1 :] if word not in (*_FILLERS, "is", "to")), "")
    return verb in _STRONG_WORDS and not phrase.at_hero() and phrase.at_misspelt_hero()


def _looks_like_order(phrase: Phrase) -> bool:
    """Of a line that didn't parse. A name alone may be a signature."""
    first, later = phrase.peek(), phrase.all[phrase.at + 1 :]
    if COMMANDS.take_verb(phrase) or HABITS.take_verb(phrase):
        return first == "ask" or not phrase.sees("it", "me", "that", "them", "on") or len(later) > 2
    if first in _STRONG_WORDS and all(word.isdigit() for word in later):
        return True
    if not later:
        return False
    ids, heroes = phrase.names.matches(first), phrase.view.state.heroes
    if any(phrase.spells(id, first) and heroes[id].side is phrase.side for id in ids):
        return True
    hexes = set(map(hex_name, phrase.view.components.board.terrain))
    names_hex = not hexes.isdisjoint(later)
    names_hero = any(phrase.spells(id, word) for word in later for id in phrase.names.matches(word))
    if ids or first in (*_REST, *_ALL, *_GROUPS, "class") or phrase.names.near(first):
        acts = later[0] in ("home", "back") or any(_near(word, _STRONG_WORDS) for word in later[:3])
        return acts or names_hex or (names_hero and later[0] in _VERB_WORDS)
    commands = _near_verb(first) not in ("", *_LOOSE_WORDS) or not _STRONG_WORDS.isdisjoint((first, *later))
    return (commands and (names_hex or names_hero)) or (names_hex and len(later) < 3)


def _near(word: str, verbs: frozenset[str]) -> str:
    if len(word) < 4:
        return word if word in verbs else ""
    return next(iter(difflib.get_close_matches(word, sorted(verbs), n=1, cutoff=0.75)), "")


def _near_verb(word: str) -> str:
    """A short word is too like too many, unless its letters are only out of order."""
    verb = _near(word, _VERB_WORDS) or COMMANDS.near_verb(word) or HABITS.near_verb(word)
    return verb if len(word) > 4 or len(verb) > len(word) > 3 or sorted(word) == sorted(verb) else ""


def _with_hint(error: OrderError, stuck: str) -> OrderError:
    """Offers the verb that the word at which reading stopped may have been meant for."""
    verb = _near_verb(stuck)
    if verb in ("", stuck) or error.fix.startswith("Did you mean") or stuck not in error.reason.casefold():
        return error
    return OrderError(f'I can\'t make out "{stuck}".', f'Did you mean "{verb}"?')

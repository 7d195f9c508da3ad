"""What a player should be told of a line that is played otherwise than he may expect."""

from collections.abc import Sequence

from pbem.engine import Line
from pbem.kit.grammar import Words
from pbem_trojan_war.language.reading import NOBODY_FITS, empty_groups, read_orders
from pbem_trojan_war.rules.box.terms import hex_name
from pbem_trojan_war.rules.position.battle import View
from pbem_trojan_war.rules.position.orders import Aim, Attack, Move

_ROUGHLY = {"toward", "towards", "near", "around", "round", "forward", "advance", "back"}


def comments(view: View, text: str, lines: Sequence[Line]) -> list[str]:
    skipped = [f'Part of "{text}" is left out. {NOBODY_FITS}'] if empty_groups(view, text) else []
    return skipped + _spreading(view, text, lines) + timing(text, lines) + false_friends(view, text, lines)


def false_friends(view: View, text: str, lines: Sequence[Line]) -> list[str]:
    """In the game's own words some, such as "after" and "hold", don't mean what a newcomer takes them for."""
    words = Words(text).all
    orders = [order for line in lines for order in read_orders(view, line.text)]
    only_moves = all(isinstance(order, Move) for order in orders)
    for order in orders:
        if isinstance(order, Move) and (warning := _of_a_move(view, words, order, only_moves)):
            return [warning]
        if isinstance(order, Attack) and (warning := _of_an_attack(view, words, order)):
            return [warning]
    if not {"hold", "holds"}.isdisjoint(words) and any(line.text.endswith("retreat never") for line in lines):
        return ['"Hold" is the standing order "retreat never". To keep a hero from moving this turn, write "stay".']
    return []


def _of_a_move(view: View, words: list[str], move: Move, only_moves: bool) -> str:
    heroes, call = view.state.heroes, view.components.plain_call
    hero, goal = call[move.hero], move.goal
    word = next((word for word in ("after", "onto") if word in words), "")
    if word and only_moves and goal.hero and heroes[goal.hero].side is not heroes[move.hero].side:
        return f'"{word.title()}" only moves a hero. To fight as well, write "{hero} attack {call[goal.hero]}".'
    if move.escort and {"help", "helps"} & set(words[-4:]) and "home" not in words:
        fix = f"{hero} next to {call[move.escort]}"
        return f'"Help" means to escort a friend home. To stand by him instead, write "{fix}".'
    if move.escort and goal.aim is Aim.STAY and words[-2:-1] == ["with"]:
        fix = f"{hero} escort {call[move.escort]} home"
        return f'"Stay with" keeps both where they are. To take him along, write "{fix}".'
    if goal.aim is Aim.NEXT_TO and goal.hex and "up to" in " ".join(words):
        return f'"Up to" stops next to a hex that is taken. To go into it, write "{hero} to {hex_name(goal.hex)}".'
    if goal.aim is Aim.TOWARD and goal.hex and words[-2:] == ["to", hex_name(goal.hex)] and "and" not in words:
        there = [other for other in view.battle().at(goal.hex) if other.id != move.hero]
        if there and there[0].side is heroes[move.hero].side:
            fix = f"{hero} to {hex_name(goal.hex)}"
            return f'{hero} stops short if {call[there[0].id]} is still in that hex. To share it, write "{fix}".'
    return ""


def _of_an_attack(view: View, words: list[str], attack: Attack) -> str:
    call = view.components.plain_call
    if words[-1:] == ["nearest"] and attack.strikes and not attack.strikes[0].targets:
        return f"With no name, {call[attack.hero]} attacks where his odds are best, and that may not be the nearest."
    is_a_list = words[-2:-1] == ["and"] and {"else", "or"}.isdisjoint(words)
    if not (is_a_list and len(attack.strikes) == 1 and attack.strikes[0].targets[1:]):
        return ""
    each = " x1 then ".join(call[foe] for foe in attack.strikes[0].targets)
    return f'Each later name is only a fallback. To attack them all, write "{call[attack.hero]} attack {each}".'


def timing(text: str, lines: Sequence[Line]) -> list[str]:
    is_played = any(line.text.startswith("helpless ") and "nobody" not in line.text for line in lines)
    is_to_lead = not {"before", "first", "then"}.isdisjoint(Words(text).all)
    return ["By the rules, Helpless is played after your attacks."] if is_played and is_to_lead else []


def _spreading(view: View, text: str, lines: Sequence[Line]) -> list[str]:
    """He named a hex for several heroes, and they will only go toward it."""
    words = Words(text).all
    if not _ROUGHLY.isdisjoint(words):
        return []
    moves = [order for line in lines for order in read_orders(view, line.text) if isinstance(order, Move)]
    spread = [move for move in moves if move.goal.aim is Aim.TOWARD and hex_name(move.goal.hex) in words]
    if not spread[1:]:
        return []
    name, hex = view.components.plain_call[spread[0].hero], hex_name(spread[0].goal.hex)
    return [
        f"One line for several heroes spreads them out, each as near to {hex} as he can get. To stack them, give each "
        f'a line of his own, like "{name} to {hex}". Stacked heroes can\'t attack.'
    ]

"""Questions in words that no command has. They are answered as well as may be, and never touch a draft."""

import re
from collections.abc import Sequence

from pbem.referee.incoming.commands.asking import answer_loosely
from pbem.referee.incoming.commands.looking import show_a_few_rules
from pbem.referee.incoming.english.gist import Aim, Gist, can_judge, gist_of
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.sentences import Part

QUESTIONS = (Aim.WHERE, Aim.REACH, Aim.ODDS)
_MAY_ORDER = 0.3
"""A chance, as the gist gives it."""
_WHAT_TO_ASK = 'Try "where", "who can reach" or "odds" with a name, or "full", "rules" or "help".'
_ASKS = re.compile(
    r"(?i)(?:[\w' ]{1,12}, |(?:and|but|so) )?(?:wh(?:at|y|o|ich|ere|en)|how|whats|(?:can|could|should|do|will|am) i"
    r"|is (?:it|there)|(?:can|could|is|are|does|will)(?=.*[?]))\b(?! an? | about )"
)


def is_a_question(text: str) -> bool:
    """By its form, with or without a question mark."""
    return bool(_ASKS.match(text))


def only_asks(text: str, gist: Gist) -> bool:
    """A question must not put a guess in his draft, where it would take the place of a real order."""
    asks = is_a_question(text) or (text.endswith("?") and text.lower().startswith("if "))
    return asks and can_judge(text) and gist.chance(Aim.ORDER, Aim.OK, Aim.CHECK) < _MAY_ORDER


def answer_a_lone_question(exchange: Exchange, parts: Sequence[Part]) -> None:
    """Beside orders it may be only talk, but nobody writes a mail of nothing else and wants no answer."""
    is_all_talk = not (exchange.taken or exchange.change.unread or exchange.letter.notices or exchange.letter.asked)
    asked = [part for part in parts if part.typed in exchange.ignored and is_a_question(f"{part.typed}?")]
    if exchange.playing and is_all_talk and asked:
        exchange.ignored.remove(asked[-1].typed)
        if not answer_somehow(exchange, asked[-1]):
            give_up(exchange, asked[-1].typed)


def give_up(exchange: Exchange, question: str) -> None:
    exchange.notice(f'I can\'t answer "{question}". {_WHAT_TO_ASK}')


def answer_somehow(exchange: Exchange, part: Part) -> bool:
    """By what is known of the pieces that it names, or else by the rules that have its words."""
    aim = max(QUESTIONS, key=gist_of(part.text).chance)
    if not answer_by_its_pieces(exchange, aim, part) and show_a_few_rules(exchange, part.text):
        exchange.taken[part.typed] = Aim.RULES.value
    return part.typed in exchange.taken


def answer_by_its_pieces(exchange: Exchange, aim: Aim, part: Part) -> bool:
    if not (answer_loosely(exchange, aim, part.text) and exchange.asked):
        return False
    exchange.taken[part.typed] = f"{aim} {exchange.asked.asked_about}"
    return True

"""Questions in words that no command has. They are answered as well as may be, and never touch a draft."""

import re
from collections.abc import Sequence
from contextlib import suppress

from pbem.engine import Item, Query, Section
from pbem.kit.english import tokens
from pbem.kit.text import listed
from pbem.referee.games.desk import Refusal
from pbem.referee.incoming.commands.advice import ADVICE
from pbem.referee.incoming.commands.asking import is_his_own, pieces_asked_about, show_all_about, show_answer
from pbem.referee.incoming.commands.looking import LOOKING, guide_to_orders
from pbem.referee.incoming.english.questions import is_a_question
from pbem.referee.incoming.english.rule_search import orders_about, rules_about
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.peeling import Part

_WHAT_TO_ASK = 'Try "where", "who can reach" or "odds" with a name, or "full", "rules" or "help".'
_BY_MAIL = (
    "If you miss a deadline or forget to reply, you are reminded, and after some grace the turn goes on as your report "
    'says. For more time, reply "away for 2 days".',
    'You can change your mind until the dice fall: send the order anew, or "undo". Add "check" to see your orders '
    "first. Once a turn is played, no mistake can be taken back and no die can be rerolled.",
    "The dice key and the commitment, the long codes at the bottom of a report, let anyone check that the dice were "
    "fair and fixed before the game began. You need do nothing with them.",
    'The suggested orders are what the computer would do in your place. "ok" plays them, with your changes.',
)
_HOW_IT_STANDS = re.compile(
    r"(?i)\b(?:(?:turns|rounds|goes) (?:are |do \w+ have )?left|(?<!i )score|winning"
    r"|losing(?! (?:the|a|my|her) )|ahead|behind"
    r"|(?:points|counters|cards) (?:do|have) \w+ (?:have|got|hold)|how long do i have|ships do \w+ have left"
    r"|(?:answer|reply|orders) by|why (?:did|could) ?n[o'’]?t|(?:which|what) rows"
    r"|where (?:am i allowed to|can i) (?:put|place))\b"
)
_WHICH_HAVE = re.compile(r"(?i)\b(?:which|who|whos|how many|where|any(?:one|body))\b")
_WANTS_ADVICE = re.compile(
    r"(?i)\b(?:(?:wh(?:at|o|om|ich|ere)(?: \w+)? (?:should|shall|would) (?:i|we|you) (?!type|write|say))"
    r"|should (?:i|we)|(?:best|good|safest|smartest) (?:move|shot|bet|plan|option|target|attack|chance)|any tips)"
)
_STRONGEST = re.compile(r"(?i)\b(?:strongest|toughest|weakest|(?:best|worst) (?:fighter|hero|guy|man|men|ship|boat))")
_HIS_OWN = re.compile(r"(?i)\b(?:are|is) mine\b")
_MAY_HE = re.compile(r"(?i)(?:(?:why )?can(?:['’]?t|not)?|could) (?:i (?:still )?)?(?P<order>.+?)(?: yet| now)?\W*")
_ON_THE_PAST = re.compile(r"(?i)\b(?:why (?:did|was|could)|what orders did)")
_HOW_FAR = re.compile(r"(?i)\bhow (?:far|fast|many \w+) can \w+ (?:move|go|run|walk|ride)\b")
_ON_A_RULE = re.compile(
    r"(?i)\b(?:matter|worse|difference|mean|allowed|coming back|come back|what happens"
    r"|range of|how far can \w+ shoot|how (?:long|many points)|when (?:does|will)|why do i|(?:more|her|his) men"
    r"|while|can i still)\b"
)
"""Then the rule goes before what is known of the piece."""
_ANSWERED_WITHOUT_RULES = """
    odds chance chances reach beat attack attacking hit fight kill sink stronger against far close near win move
    strongest toughest weakest fighter hero heroes man men ship boat shot bet plan option target turn round next safe
    left turns rounds
"""


def answer_a_lone_question(exchange: Exchange, parts: Sequence[Part]) -> None:
    """Beside orders that are played it may be only talk, but nobody writes nothing else and wants no answer."""
    is_all_talk = not (exchange.taken or exchange.change.unread or exchange.letter.notices or exchange.letter.asked)
    asked = [part for part in parts if part.typed in exchange.ignored and is_a_question(f"{part.typed}?")]
    if exchange.playing and is_all_talk and asked:
        exchange.ignored.remove(asked[-1].typed)
        if not answer_somehow(exchange, asked[-1]):
            give_up(exchange, asked[-1].typed)
    elif exchange.playing and exchange.change.check and asked and answer_somehow(exchange, asked[-1]):
        exchange.ignored.remove(asked[-1].typed)


def give_up(exchange: Exchange, question: str) -> None:
    exchange.notice(f'I can\'t answer "{question}". {_WHAT_TO_ASK}')


def answer_somehow(exchange: Exchange, part: Part) -> bool:
    """With all that bears on it, since to pick one answer would often be to pick the wrong one."""
    text, pieces = part.text, pieces_asked_about(exchange, part.text)
    _say_if_allowed(exchange, text)
    _recall_orders(exchange, text, pieces)
    is_on_a_rule = (
        bool(pieces) and _ON_A_RULE.search(text) and _shows_rules(exchange, text, _ANSWERED_WITHOUT_RULES.split())
    )
    shown = {
        f"about {' and '.join(pieces)}": bool(pieces) and _shows_pieces(exchange, text, pieces),
        "your own": bool(_HIS_OWN.search(text)) and show_answer(exchange, Query.WHERE, text, exchange.seat or ""),
        "the strongest": not pieces and _shows_the_strongest(exchange, text),
        "list": not pieces and _lists_a_group(exchange, text),
        "status": bool(_HOW_IT_STANDS.search(text)) and LOOKING.obey(exchange, "status"),
        "advice": not pieces and _advises(exchange, text),
    }
    passed_over = _ANSWERED_WITHOUT_RULES.split() if any(shown.values()) else []
    # Unless he asks for a reason, a rule would only stand in front of these answers.
    is_answered = (shown["status"] or shown["your own"]) and "why is" not in text.lower()
    shown["rules"] = bool(is_on_a_rule) or (not is_answered and _shows_rules(exchange, text, passed_over))
    if topics := [topic for topic, is_shown in shown.items() if is_shown]:
        exchange.taken[part.typed] = ", ".join(topics)
    return bool(topics)


def _say_if_allowed(exchange: Exchange, question: str) -> None:
    """The rules' own objection is the best answer to "why can't I heal Ajax?"."""
    if not (exchange.playing and (found := _MAY_HE.fullmatch(question))):
        return
    match, seat = exchange.in_play()
    if seat in match.game.status.awaited and not match.game.suspension:
        trial = match.trial(seat)
        lines = trial.read_for_sure(found["order"])
        for fault in trial.preview(lines).faults[:1] if lines else ():
            exchange.notice(f'"{fault.line}" is not allowed now. {fault.reason} {fault.fix}')


def _recall_orders(exchange: Exchange, question: str, pieces: list[str]) -> None:
    """Why one of his did something is mostly that he was ordered to."""
    if not (exchange.playing and _ON_THE_PAST.search(question)):
        return
    match, seat = exchange.in_play()
    lines = next(filter(None, match.past_orders(seat)), ())
    for piece in (piece for piece in pieces if lines and is_his_own(exchange, piece)):
        own = [line for line in lines if piece.lower() in tokens(line)]
        for_all = [line for line in lines if line.startswith("rest ")]
        found = f'"{"; ".join(own or for_all)}"' if own or for_all else "none"
        exchange.notice(f"Of the orders that you last played, those for {piece.title()} were: {found}.")


def _shows_pieces(exchange: Exchange, question: str, pieces: list[str]) -> bool:
    if _HOW_FAR.search(question) or _ON_THE_PAST.search(question):
        return show_answer(exchange, Query.WHERE, question, " ".join(pieces))
    return show_all_about(exchange, question, pieces)


def _shows_the_strongest(exchange: Exchange, question: str) -> bool:
    if not _STRONGEST.search(question):
        return False
    return any(show_answer(exchange, Query.ODDS, question, words) for words in ("strongest", ""))


def _lists_a_group(exchange: Exchange, question: str) -> bool:
    """As "which of mine have bows?" asks, if the game knows such a group."""
    if not _WHICH_HAVE.search(question):
        return False
    if re.search(r"(?i)\b(?:reach|odds|range|easiest)\b", question):
        return show_answer(exchange, Query.ODDS, question, "")
    return any(show_answer(exchange, Query.WHERE, question, f"all {word}") for word in tokens(question))


def _advises(exchange: Exchange, question: str) -> bool:
    """Where no advice can be had, his odds are the next best thing."""
    if not (exchange.playing and _WANTS_ADVICE.search(question)):
        return False
    with suppress(Refusal):
        return ADVICE.obey(exchange, "advice")
    return show_answer(exchange, Query.ODDS, question, "")


def _shows_rules(exchange: Exchange, question: str, passed_over: list[str]) -> bool:
    match = exchange.game()
    ruleset = match.ruleset
    passed_over = [*passed_over, *(match.seat_title(seat).lower() for seat in match.places)]
    rules = rules_about(question, (*ruleset.rules(), _by_mail(exchange)), passed_over)
    wants_an_order = not rules or re.search(r"(?i)\bhow (?:do|can) i\b|\b(?:means?|type|write)\b", question)
    forms = orders_about(question, ruleset.forms(), passed_over) if wants_an_order else []
    sections = [part for part in (Section("From the rules", rules), *guide_to_orders(forms)) if part.items]
    if sections:
        exchange.show("from the rules", *sections)
        exchange.notice('Reply "rules" for all the rules, or "help" for what you can write.')
    return bool(sections)


def _by_mail(exchange: Exchange) -> Section:
    """What players ask that no game's rules can say."""
    match = exchange.game()
    players = listed(map(match.who, match.places))
    return Section(
        "By mail", tuple(map(Item, (f"Your opponents and allies, person or computer: {players}.", *_BY_MAIL)))
    )

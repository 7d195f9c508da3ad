"""How much one mail, and one seat, may ask the referee to read. docs/mail.md lists these limits."""

from collections.abc import Iterable

from pbem.engine import Fault, Flaw
from pbem.kit.english import sentences
from pbem.referee.games.drafts import Amendment
from pbem.referee.incoming import kinds
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.received import Writing
from pbem.referee.incoming.words import statements

_MOST_STATEMENTS = 500
_MOST_COMMANDS = 40
_MOST_LOOSE_SENTENCES = 150
_MOST_LOOSE_WORDS = 2_000
_MOST_KEPT_LINES = 500


def excess(exchange: Exchange, writing: Writing) -> str:
    """Why the mail is too much to read, if it is. The cheapest counts come first."""
    typed = list(statements(writing.lines))
    if len(typed) > _MOST_STATEMENTS or sum(bool(kinds.command_in(text)) for text in typed) > _MOST_COMMANDS:
        return _too_many(f"{_MOST_STATEMENTS} orders, or more than {_MOST_COMMANDS} commands and messages")
    said = [*typed, *statements(aside for aside, _ in writing.asides)]
    if _is_long(said) and _is_long(text for text in said if _is_loose(exchange, text)):
        return _too_many(f"{_MOST_LOOSE_SENTENCES} sentences or {_MOST_LOOSE_WORDS:,} words that are not exact orders")
    return ""


def limit_draft(exchange: Exchange) -> None:
    """Orders join those of earlier mails, and all are tried again each time. So a full draft takes no more."""
    match, seat = exchange.in_play()
    change, draft = exchange.change, match.draft(seat)
    kept = (0 if change.clear else len(draft.typed)) + len(match.places[seat].standing) - len(change.forgotten)
    if kept >= _MOST_KEPT_LINES and change.written:
        reason = f"I keep {_MOST_KEPT_LINES} lines for a seat, so the orders in this mail were not taken."
        fix = 'Reply "clear" or "forget all", and send those that you mean.'
        exchange.letter.faults += (Fault(next(iter(change.written)), Flaw.ILLEGAL, reason, fix),)
        exchange.taken = {typed: text for typed, text in exchange.taken.items() if text not in change.written}
        exchange.change, draft.submitted = Amendment(), False


def _is_loose(exchange: Exchange, text: str) -> bool:
    return not (kinds.command_in(text) or kinds.orders_in(exchange, text))


def _is_long(texts: Iterable[str]) -> bool:
    """Stops counting as soon as it knows."""
    sentence_count = word_count = 0
    for text in texts:
        sentence_count += len(sentences(text))
        word_count += len(text.replace(",", " ").split())
        if sentence_count > _MOST_LOOSE_SENTENCES or word_count > _MOST_LOOSE_WORDS:
            return True
    return False


def _too_many(what: str) -> str:
    return f"Your mail has more than {what}. Send fewer at a time."

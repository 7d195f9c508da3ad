"""What else in a mail may be an order: a file that we can't open, a note in the quote, a line below the signature.

Each becomes a fault of the mail, like a line that can't be read, and `Draft.ready` lets no die fall until he answers.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from pbem.engine import Fault, Flaw, Line, OrderError
from pbem.kit.spotting import did_you_mean
from pbem.referee.games.drafts import not_overridden
from pbem.referee.incoming.english.remarks import may_object
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.kinds import command_in, is_signature, sure_orders
from pbem.referee.incoming.peeling import Part
from pbem.referee.incoming.received import Writing
from pbem.referee.incoming.remarking import lines_answered
from pbem.referee.incoming.understanding import parts
from pbem.referee.incoming.words import TURN_WORDS, statements


def raise_doubts(exchange: Exchange, writing: Writing) -> Sequence[str]:
    """Gives the commands that stood aside and were not obeyed, so that he can be told."""
    for reason in writing.doubts:
        exchange.change.doubt(Fault(reason, Flaw.DOUBTFUL, "", ""))
    passed_over, subjects = [], {his: ours for ours, his in writing.remarks}
    for aside, place in writing.asides:
        for part in (part for text in statements([aside]) for part in parts(exchange, text)):
            if aside in subjects and may_object(part.typed) and not sure_orders(exchange, part.text):
                _ask_about_a_refusal(exchange, part, subjects[aside][-1])
            elif not command_in(part.text):
                _judge(exchange, part, place, lines_answered(exchange, subjects.get(aside, ())))
            elif (found := TURN_WORDS.find(part.text)) and found[0].usage == "check":
                exchange.change.check = True
            elif found and found[0].usage in ("auto", "pass", "clear", "undo"):
                reason = f"I found it {place}."
                exchange.change.doubt(Fault(part.typed, Flaw.DOUBTFUL, reason, "If you mean it, send it again."))
            else:
                passed_over.append(part.typed)
    return passed_over


def _ask_about_a_refusal(exchange: Exchange, part: Part, line: str) -> None:
    reason, fix = f'I found it beneath "{line}".', f'To leave that out, reply "ok without {line}".'
    exchange.change.doubt(Fault(part.typed, Flaw.DOUBTFUL, reason, fix))


def _is_only_quoted(exchange: Exchange, lines: Sequence[Line]) -> bool:
    """They are suggested lines, which he has answered in one way or another."""
    change = exchange.change
    left_open = [line for line in not_overridden(lines, change.said()) if line not in exchange.remarked_on]
    return set(lines) <= set(exchange.offer) and (change.ok or change.no or not left_open)


def _judge(exchange: Exchange, part: Part, place: str, beneath: Sequence[Line]) -> None:
    if not part.text or is_signature(exchange, part.text) or part.text in exchange.change.written:
        return
    match, seat = exchange.in_play()
    trial = match.trial(seat)
    context = replace(exchange.context, said=(*exchange.context.said, *beneath), answers=tuple(beneath))
    try:
        lines = trial.interpret(part.text, context)
        if not lines or _is_only_quoted(exchange, lines):
            return
        error = did_you_mean(lines)
    except OrderError as raised:
        error = raised
    # A signature comes with every mail, so a bare name in it must not stop every turn.
    if error.guess or error.flaw is not Flaw.DOUBTFUL or "signature" not in place:
        is_ours = bool(error.guess) and set(error.guess) <= set(exchange.offer)
        reason = "You quote it, but don't say what is to become of it." if is_ours else f"I found it {place}."
        fault = Fault(part.typed, Flaw.DOUBTFUL, reason, error.fix, trial.units(part.text), error.guess)
        exchange.change.doubt(fault)

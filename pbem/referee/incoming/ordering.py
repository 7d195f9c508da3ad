"""Has the game read one line, and decides whether its reading is sure enough to play unasked."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from pbem.engine import Context, EmptyOrder, Flaw, Line, OrderError
from pbem.engine.orders import texts
from pbem.kit.english import tokens
from pbem.kit.spotting import HAD_TO_GUESS, did_you_mean
from pbem.referee.games.drafts import Amendment
from pbem.referee.games.trial import Trial
from pbem.referee.incoming.english.gist import Aim, can_judge, gist_of
from pbem.referee.incoming.english.questions import may_only_ask
from pbem.referee.incoming.english.reasons import first_clause, without_reasons
from pbem.referee.incoming.words import TURN_WORDS

_STEM = 4
"""In letters, so that "attacks" counts as "attack"."""
_SPARE_WORDS, _SPARE_WORDS_A_UNIT = 6, 2
"""In trials, most of the sentences that were misread had more than these allow."""
_SPARE_WORDS_A_FALLBACK = 5
"""One "else" stands for all of "if he can't get there"."""
_NEVER_MATTERS = frozenset(tokens("I will would like let us the a my to and this turn round please thank you, ? just"))
_ONE_WORDS_WORTH = re.compile(
    r"(?i)where s?he is|(?:or )?as (?:far(?: back)?|close|near|fast) as \w+(?: can|.ll| will| gets)(?: go| get)?"
    r"|(?:the|my) \w+ (?:on|at) (?=[a-z]?[0-9]+\b)"
)
_SURELY_NO_ORDER = 0.15
_FOR_ONCE = re.compile(r"(?i)\b(?:(?:this|the first) (?:turn|round|time|go)|for now|yet)\b")
_SHRINKS_FROM_IT = re.compile(r"(?i), (?:no thanks|no way|ouch|yikes|ugh|eek)\W*$|^\w+ beat \w+!")
_LASTS = 'I can do that only by a standing order, which lasts until you "forget" it.'
_WORDY = "That is a long sentence, and I may have missed a part of it."
_REASONED = "I took a part of it for your reason, and passed over that."


def take_order(change: Amendment, trial: Trial, text: str, context: Context) -> bool:
    """Adds a line to the amendment. False if it is only talk."""
    if TURN_WORDS.obey(change, text):
        change.for_this_turn.append(text)
        return True
    context = replace(context, said=(*context.said, *change.said()), answers=tuple(change.answered))
    try:
        lines = trial.interpret(text, context)
        _ask_if_risky(trial, text, lines)
    except EmptyOrder as error:
        change.written[text] = ()  # It may still correct a line that could not be read.
        change.forbids |= error.flaw is Flaw.DOUBTFUL
        change.comments.append(f'"{text}" orders nobody, so it is left out. {error.reason}')
        return True
    except OrderError as error:
        better = _read_without_reasons(trial, text, context, error)
        change.doubt(replace((better or error).at(text), units=trial.units(text)))
        return True
    if lines:
        take_lines(change, trial, text, lines)
    return bool(lines)


def take_lines(change: Amendment, trial: Trial, text: str, lines: Sequence[Line]) -> None:
    """Those for which his text surely stands."""
    change.written[text] = for_this_turn = [line for line in lines if not line.standing]
    change.for_this_turn += [text] if for_this_turn else []
    change.lines += for_this_turn
    change.comments += trial.comment(text, lines)
    change.standing += (lasting := [line for line in lines if line.standing])
    if lasting and not trial.is_exact(text):
        quoted = "; ".join(texts(lasting))
        change.comments.append(f'"{quoted}" is now a standing order. It lasts until you "forget" it.')


def _read_without_reasons(trial: Trial, text: str, context: Context, error: OrderError) -> OrderError | None:
    """A reason is full of names and verbs, which spoil the reading. With it cut off, the rest is our guess."""
    for bare in (*without_reasons(text), *(() if error.guess else first_clause(text))):
        if any(trial.read_for_sure(reason.removesuffix("so ")) for reason in (bare.before, bare.after) if reason):
            continue
        try:
            lines = trial.interpret(bare.order, replace(context, talk=bare.before or context.talk))
        except OrderError as other:
            has_a_rival = error.guess and bare.before and not _only_leans_on_it(other)
            lines = () if has_a_rival else other.guess
        if lines:
            return OrderError(_REASONED, did_you_mean(lines).fix, Flaw.DOUBTFUL, guess=lines)
    return None


def _only_leans_on_it(doubt: OrderError) -> bool:
    """No word of the order was skipped. It is a guess for a pronoun that goes back to the reason."""
    return doubt.reason.lower() in (HAD_TO_GUESS.lower(), did_you_mean(doubt.guess, ["they"]).reason.lower())


def _ask_if_risky(trial: Trial, text: str, lines: Sequence[Line]) -> None:
    """The more words a sentence has that are not in its orders, the likelier it is that some of them mattered."""
    if not lines or trial.is_exact(text):
        return
    if all(line.standing for line in lines) and _FOR_ONCE.search(text):
        raise OrderError(_LASTS, did_you_mean(lines).fix, Flaw.DOUBTFUL, guess=lines)
    stems = {word[:_STEM] for line in lines for word in tokens(line.text)}
    spare = [
        word
        for word in tokens(_ONE_WORDS_WORTH.sub("", text))
        if word[:_STEM] not in stems and word not in _NEVER_MATTERS
    ]
    allowed = _SPARE_WORDS + _SPARE_WORDS_A_UNIT * min(len({line.unit for line in lines}), 3)
    if len(spare) > allowed + _SPARE_WORDS_A_FALLBACK * ("else" in stems):
        raise OrderError(_WORDY, did_you_mean(lines).fix, Flaw.DOUBTFUL, guess=lines)
    if _SHRINKS_FROM_IT.search(text):
        raise did_you_mean(lines)
    gist = gist_of(text)
    if may_only_ask(text, gist) or (can_judge(text) and gist.chance(Aim.ORDER, Aim.PASS, Aim.AUTO) < _SURELY_NO_ORDER):
        raise did_you_mean(lines)

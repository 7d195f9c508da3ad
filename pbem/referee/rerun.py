"""Rewrites a game's past: runs a turn again, or goes back to one."""

import difflib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec.structs import replace

from pbem.engine import BadOrders, Line, OrderError
from pbem.engine.dice import Chain
from pbem.engine.orders import Sheet, texts
from pbem.engine.ruleset import AnyRuleset
from pbem.engine.turn import load
from pbem.kit.setups import make_setup
from pbem.kit.text import counted
from pbem.referee import post, reporting, turns
from pbem.referee.desk import Refusal
from pbem.referee.match import Match
from pbem.referee.order_files import OrderFile, corrected_sheet
from pbem.referee.prompts import section
from pbem.referee.replay import difference, replay
from pbem.referee.vantage import Vantage
from pbem.store.history import events_of, view_after
from pbem.store.records import Delivery, Phase, Purpose, Turn

_MOST_DIFFERENCES_MAILED = 30


@dataclass
class Rerun:
    """What a rerun would do. Working it out changes nothing."""

    number: int
    turns: list[tuple[AnyRuleset, Turn]] = field(default_factory=list)
    chain: Chain | None = None
    """New dice, for a reroll."""
    corrected: list[str] = field(default_factory=list)
    differences: list[str] = field(default_factory=list)
    """As an observer would see them."""
    reproduces: bool = False
    lost: int = 0
    warnings: list[str] = field(default_factory=list)
    """Why turns are lost, and what else is undone."""


def work_out(
    match: Match, number: int, orders: Mapping[str, OrderFile], files: Mapping[str, str], reroll: bool
) -> Rerun:
    old, before = match.turn(number), match.turn(number - 1) if number else None
    rerun = Rerun(number, chain=match.fresh_chain(number) if reroll else None)
    ruleset = _ruleset(match, old, files)
    sheets = old.play.sheets | {seat: _corrected(match, ruleset, before, old, seat, orders[seat]) for seat in orders}
    if sheets != old.play.sheets:
        rerun.corrected.append("orders")
    if ruleset.setup != _ruleset(match, old, {}).setup:
        rerun.corrected.append("game data")
    try:
        new, differs = _again(match, rerun, ruleset, before, old, sheets)
    except BadOrders as bad:
        raise Refusal(f"The recorded orders no longer hold: {bad} Correct them with --orders SEAT=FILE.") from bad
    rerun.reproduces = not (differs or rerun.corrected or reroll)
    if not rerun.reproduces:
        rerun.differences = _differences(_told(_ruleset(match, old, {}), old), _told(ruleset, new))
        rerun.warnings = [*filter(None, (_replay_later(match, rerun, old, files), ending_undone(match)))]
        rerun.lost = match.game.turn - rerun.turns[-1][1].number
    return rerun


def carry_out(match: Match, rerun: Rerun, reason: str) -> None:
    game = match.game
    causes = [*(f"corrected {what}" for what in rerun.corrected), "new dice" if rerun.chain else "the same dice"]
    text = f"The moderator ran turn {rerun.number} again, with {' and '.join(causes)}."
    if len(rerun.turns) > 1:
        text += f" {counted(len(rerun.turns) - 1, 'later turn was', 'later turns were')} replayed as ordered."
    head = rerun.turns[-1][1].number
    unplayed, spent = _unplayed(match, head), _next_key_is_spent(match, head) and not rerun.chain
    game.chains += [rerun.chain] if rerun.chain else []
    match.store.turns.supersede(game.name, rerun.number)
    for ruleset, turn in rerun.turns:
        match.store.keep_setup(ruleset.setup)
        turns.keep(match, turn)
    _resume(match, rerun.number, " ".join((text, *rerun.warnings)), reason, unplayed, spent, rerun.differences)


def roll_back(match: Match, number: int, reason: str) -> None:
    """To the position after that turn."""
    turn, unplayed = match.turn(number), _unplayed(match, number)
    undone = counted(match.game.turn - number, "turn")
    text = f"The moderator took the game back to the end of turn {number}, undoing {undone}. {ending_undone(match)}"
    match.store.turns.supersede(match.game.name, number + 1)
    match.move_to(turn)
    _resume(match, number, text, reason, unplayed, True, [])


def start_afresh(match: Match, text: str, reason: str = "", *, new_dice: bool) -> None:
    """From the position after the last turn, with nothing kept of the turn to come."""
    number = match.game.turn
    unplayed, spent = _unplayed(match, number), new_dice or _next_key_is_spent(match, number)
    match.move_to(match.head)
    _resume(match, number, text, reason, unplayed, spent, [])


def ending_undone(match: Match) -> str:
    outcome = match.game.outcome
    if not outcome:
        return ""
    return f'The ending ("{outcome.text}") is undone, and the secrets published with it stay known.'


def _next_key_is_spent(match: Match, head: int) -> bool:
    """A key that was revealed, or whose dice were shown, must not serve orders written afterwards."""
    return head < match.game.turn or bool(match.game.suspension) or match.game.phase is Phase.OVER


def _resume(
    match: Match,
    first: int,
    text: str,
    reason: str,
    unplayed: Mapping[str, tuple[str, ...]],
    new_dice: bool,
    differences: list[str],
) -> None:
    game = match.game
    text = post.because(text, reason)
    if new_dice and not game.outcome:
        game.chains.append(match.fresh_chain(game.turn + 1))
        text += f" Play goes on from turn {game.turn + 1} with a new chain of dice."
    for mail in match.store.outbox.all(game=game.name, state=Delivery.QUEUED):
        if mail.purpose in (Purpose.REPORT, Purpose.ANSWER, Purpose.NOTICE):
            post.cancel(match.desk, mail)
    match.note(text)
    match.mark_for_archive(first)
    game.news_from = max(first, game.turn - match.desk.house.turns_per_tick)
    changed = section(f"What changed in turn {first}", differences[:_MOST_DIFFERENCES_MAILED])
    for person, seat in match.readers():
        void = section("Your orders that no longer stand", unplayed.get(seat or "", ()))
        reporting.owe_report(match, person, seat, text, news=True, echo=changed + void)


def _unplayed(match: Match, head: int) -> dict[str, tuple[str, ...]]:
    """Each seat's orders for the turn after `head`, so that he need not think them out again."""
    if head < match.game.turn:
        return {seat: sheet.lines for seat, sheet in match.turn(head + 1).play.sheets.items()}
    return {seat: texts(draft.planned) for seat, draft in match.drafts.items()}


def _ruleset(match: Match, turn: Turn, files: Mapping[str, str]) -> AnyRuleset:
    ruleset = match.store.ruleset(match.game.ruleset, turn.setup)
    setup = ruleset.setup
    if not files:
        return ruleset
    return type(ruleset)(make_setup(ruleset.spec, setup.seats, setup.options, {**setup.files, **files}))


def _corrected(match: Match, ruleset: AnyRuleset, before: Turn | None, old: Turn, seat: str, file: OrderFile) -> Sheet:
    if not before or seat not in before.status.awaited:
        raise Refusal(f"{seat} gave no orders for turn {old.number}. See: pbem show {old.game} {old.number}")
    view = ruleset.view(load(ruleset, before.position), seat)
    standing: list[Line] = []
    for text in old.play.sheets[seat].standing:
        with suppress(OrderError):
            standing += ruleset.read(view, text)
    rng = match.game.chains[old.chain].rng(old.number, seat)
    return corrected_sheet(Vantage(ruleset, view, tuple(standing), rng), file)


def _again(
    match: Match, rerun: Rerun, ruleset: AnyRuleset, before: Turn | None, old: Turn, sheets: dict[str, Sheet]
) -> tuple[Turn, str]:
    chains = match.game.chains
    table, state = replay(ruleset, rerun.chain or chains[old.chain], before, old, sheets)
    new = turns.turn_record(match, ruleset, before, len(chains) if rerun.chain else old.chain, sheets, table, state)
    differs = difference(ruleset, old, table, state)
    if old.adjusted and not differs:
        new = replace(new, adjusted=old.adjusted, status=old.status)
    rerun.turns.append((ruleset, new))
    return new, differs


def _replay_later(match: Match, rerun: Rerun, old: Turn, files: Mapping[str, str]) -> str:
    """As far as the recorded orders hold. Says why no further."""
    while True:
        new, following = rerun.turns[-1][1], old.number + 1
        if old.adjusted and not new.adjusted:
            return f"The moderator's adjustment after turn {old.number} is undone, and all that followed it."
        if old.number == match.game.turn:
            return ""
        if new.status.outcome:
            return f"The game now ends at turn {new.number}."
        if new.status.awaited != old.status.awaited or (rerun.chain and following > rerun.chain.last_turn):
            return f"Turn {following} no longer holds: it is not the same turn."
        old = match.turn(following)
        try:
            _again(match, rerun, _ruleset(match, old, files), new, old, old.play.sheets)
        except BadOrders:
            return f"Turn {following} no longer holds: its orders don't fit the new position."


def _told(ruleset: AnyRuleset, turn: Turn) -> list[str]:
    page = ruleset.present(view_after(ruleset, turn, None), events_of(ruleset, turn, None))
    log = [" ".join((item.text, *item.details)) for part in page.log for item in part.items]
    return [*(log or page.story), *page.brief]


def _differences(old: list[str], new: list[str]) -> list[str]:
    def lines() -> Iterator[str]:
        for kind, a, b, c, d in difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            if kind != "equal":
                yield from (f"Was: {line}" for line in old[a:b])
                yield from (f"Now: {line}" for line in new[c:d])

    return list(lines())

"""Runs a past turn again, and after it the later turns that still hold."""

import dataclasses
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec.structs import replace

from pbem.engine import BadOrders, Line, OrderError
from pbem.engine.dice import Chain
from pbem.engine.orders import Sheet, texts, with_standing
from pbem.engine.ruleset import AnyRuleset
from pbem.engine.turn import load
from pbem.kit.setups import make_setup
from pbem.kit.text import counted, listed
from pbem.referee.games.desk import Refusal
from pbem.referee.games.match import Match
from pbem.referee.games.trial import Trial
from pbem.referee.moderating import comparing
from pbem.referee.moderating.order_files import OrderFile, corrected_sheet
from pbem.referee.moderating.replay import difference, replay
from pbem.referee.moderating.rewinding import also_undone, next_key_is_spent, resume_after, unplayed_orders
from pbem.referee.play import turns
from pbem.store.records import Turn


@dataclass(frozen=True)
class Correction:
    """Standing orders given in a rerun. They last, except where the player has changed his mind since."""

    trial: Trial
    lines: tuple[Line, ...]

    def applied(self, standing: Iterable[Line]) -> tuple[Line, ...]:
        standing = tuple(standing)
        changed_since = {line.key for line in standing if line not in self.trial.standing}
        return with_standing(standing, (line for line in self.lines if line.key not in changed_since))


@dataclass
class Rerun:
    """What a rerun would do. Working it out changes nothing."""

    number: int
    turns: list[tuple[AnyRuleset, Turn]] = field(default_factory=list)
    chain: Chain | None = None
    """New dice, for a reroll."""
    standing: dict[str, Correction] = field(default_factory=dict)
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
    sheets = dict(old.play.sheets)
    for seat, file in orders.items():
        sheets[seat], rerun.standing[seat] = _corrected(match, ruleset, before, old, seat, file)
    if sheets != old.play.sheets:
        rerun.corrected.append("orders")
    if ruleset.setup != _ruleset(match, old, {}).setup:
        rerun.corrected.append("game data")
    try:
        _, differs = _again(match, rerun, ruleset, before, old, sheets)
    except BadOrders as bad:
        raise Refusal(f"The recorded orders no longer hold: {bad} Correct them with --orders SEAT=FILE.") from bad
    rerun.reproduces = not (differs or rerun.corrected or reroll)
    if not rerun.reproduces:
        rerun.warnings = [*filter(None, (_replay_later(match, rerun, old, files), also_undone(match)))]
        rerun.lost = match.game.turn - rerun.turns[-1][1].number
        rerun.differences = comparing.what_came_of_it(match, rerun.turns, None)
    return rerun


def carry_out(match: Match, rerun: Rerun, reason: str) -> None:
    game = match.game
    causes = [*(f"corrected {what}" for what in rerun.corrected), "new dice" if rerun.chain else "the same dice"]
    text = f"The moderator ran {match.turn(rerun.number).label} again, with {' and '.join(causes)}."
    if seats := comparing.corrected_seats(match.turn(rerun.number), rerun.turns[0][1]):
        text += f" The orders that changed are those of {listed(map(match.who, seats))}."
    changes = {seat: comparing.for_reader(match, rerun.turns, seat) for _, seat in match.readers()}
    if len(rerun.turns) > 1:
        text += f" {counted(len(rerun.turns) - 1, 'later turn was', 'later turns were')} replayed as ordered."
    head = rerun.turns[-1][1].number
    unplayed, spent = unplayed_orders(match, head), next_key_is_spent(match, head) and not rerun.chain
    game.chains += [rerun.chain] if rerun.chain else []
    for seat, correction in rerun.standing.items():
        match.places[seat].standing = correction.applied(match.places[seat].standing)
    match.store.turns.supersede(game.name, rerun.number)
    for ruleset, turn in rerun.turns:
        match.store.keep_setup(ruleset.setup)
        turns.keep(match, turn)
    resume_after(match, rerun.number, " ".join((text, *rerun.warnings)), reason, unplayed, spent, changes)


def _ruleset(match: Match, turn: Turn, files: Mapping[str, str]) -> AnyRuleset:
    ruleset = match.store.ruleset(match.game.ruleset, turn.setup)
    setup = ruleset.setup
    if not files:
        return ruleset
    return type(ruleset)(make_setup(ruleset.spec, setup.seats, setup.options, {**setup.files, **files}, setup.edition))


def _corrected(
    match: Match, ruleset: AnyRuleset, before: Turn | None, old: Turn, seat: str, file: OrderFile
) -> tuple[Sheet, Correction]:
    if not before:
        raise Refusal("Turn 0 is the start, and has no orders. Name a later turn.")
    view, rng = ruleset.view(load(ruleset, before.position), seat), match.game.chains[old.chain].rng(old.number, seat)
    trial = Trial(ruleset, view, (), rng)
    trial = dataclasses.replace(trial, standing=_standing(trial, old.play.sheets[seat]))
    sheet, standing = corrected_sheet(trial, file, awaited=seat in before.status.awaited)
    return sheet, Correction(trial, standing)


def _standing(trial: Trial, sheet: Sheet) -> tuple[Line, ...]:
    lines: list[Line] = []
    for text in sheet.standing:
        with suppress(OrderError):
            lines += trial.read(text)
    return tuple(lines)


def _with_corrections(rerun: Rerun, sheets: dict[str, Sheet]) -> dict[str, Sheet]:
    return sheets | {
        seat: Sheet(sheets[seat].lines, texts(correction.applied(_standing(correction.trial, sheets[seat]))))
        for seat, correction in rerun.standing.items()
        if correction.lines
    }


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
            return f"The moderator's adjustment after {old.label} is undone, and all that followed it."
        if old.number == match.game.turn:
            return ""
        if new.status.outcome:
            return f"The game now ends with {new.label}."
        if new.status.awaited != old.status.awaited or (rerun.chain and following > rerun.chain.last_turn):
            return f"{old.status.label} no longer holds: it is not the same turn."
        old = match.turn(following)
        try:
            _again(match, rerun, _ruleset(match, old, files), new, old, _with_corrections(rerun, old.play.sheets))
        except BadOrders:
            return f"{old.label} no longer holds: its orders don't fit the new position."

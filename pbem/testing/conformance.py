"""Plays seeded games of any ruleset and checks all that the host relies on."""

from collections.abc import Iterable
from contextlib import suppress
from random import Random
from typing import Any
from xml.etree import ElementTree

from pbem.engine.orders import OrderError
from pbem.engine.ruleset import AnyRuleset
from pbem.engine.selfplay import Step, self_play
from pbem.engine.spec import RANDOM
from pbem.engine.table import Question, Suspended, Table
from pbem.engine.turn import load, load_events, play_turn, save, table_for
from pbem.kit.svg import picture_svg
from pbem.testing.choices import check_choices
from pbem.testing.requiring import require
from pbem.testing.secrets import Disguise, check_events, check_views


class NonConformance(AssertionError):
    pass


def check_ruleset(
    ruleset: AnyRuleset,
    seeds: Iterable[str] = ("a", "b"),
    *,
    style: str = RANDOM,
    disguise: Disguise | None = None,
    most_turns: int = 3000,
    pages_every: int = 5,
) -> list[Step]:
    """Raises NonConformance, naming the seed and turn. Returns every turn played, for a game's own checks.

    A game with hidden draws must give `disguise`.
    """
    steps: list[Step] = []
    for seed in seeds:
        before = None
        try:
            for step in self_play(ruleset, seed, dict.fromkeys(ruleset.setup.seats, style)):
                require(step.turn <= most_turns, f"the game has not ended in {most_turns} turns")
                _check_state(ruleset, step)
                check_views(ruleset, step, disguise)
                check_events(ruleset, before, step, disguise)
                if before:
                    _check_lines(ruleset, before, step)
                    _check_replay(ruleset, before, step)
                if step.turn % pages_every == 0 or step.status.outcome:
                    _check_pages(ruleset, before, step)
                    check_choices(ruleset, step)
                    _check_standing_orders(ruleset, step)
                steps.append(before := step)
        except Exception as error:
            raise NonConformance(f"seed {seed!r}, turn {before.turn + 1 if before else 0}: {error!r}") from error
    return steps


def _check_state(ruleset: AnyRuleset, step: Step) -> None:
    state, status = load(ruleset, step.saved), step.status
    require(save(state) == step.saved, "the state changes when it is saved and loaded")
    require(not ruleset.audit(state), f"the position is impossible: {ruleset.audit(state)}")
    require(bool(status.awaited) != bool(status.outcome), "a game either awaits a seat or is over")
    require(set(status.delegated) <= set(status.awaited) <= set(ruleset.setup.seats), "an unknown seat is awaited")
    require(not status.outcome or status.outcome.winner in (None, *ruleset.spec.sides), "the winner is no side")
    events = [entry.event for entry in step.table.entries]
    require(load_events(ruleset, map(save, events)) == events, "events change when they are saved and loaded")


def _check_lines(ruleset: AnyRuleset, before: Step, step: Step) -> None:
    state = load(ruleset, before.saved)
    for seat in before.status.awaited:
        view, sheet = ruleset.view(state, seat), step.sheets[seat]
        for text in sheet.lines:
            require([line.text for line in ruleset.read(view, text)] == [text], f"{text!r} reads as something else")
        require(not ruleset.preview(view, ruleset.parse(view, (), sheet.standing)).faults, "a pass is illegal")
        begun = sheet.lines[: len(sheet.lines) // 2]
        so_far = ruleset.parse(view, begun, sheet.standing)
        if not ruleset.preview(view, so_far).faults:
            suggestion = ruleset.suggest(view, so_far, RANDOM, Random(step.turn))
            rest = [line.text for text in suggestion for line in ruleset.read(view, text) if not line.standing]
            faults = ruleset.preview(view, ruleset.parse(view, (*begun, *rest), sheet.standing)).faults
            require(not faults, f"the suggestion doesn't fit the orders so far: {faults}")
        for talk in ("Hi all", "Good luck, you will need it!"):
            try:
                require(not ruleset.read(view, talk), f"{talk!r} is taken for an order")
            except OrderError as error:
                raise AssertionError(f"{talk!r} is taken for a broken order") from error
        require(view == ruleset.view(load(ruleset, before.saved), seat), "reading orders changes the view")


def _check_standing_orders(ruleset: AnyRuleset, step: Step) -> None:
    """One may settle the whole turn. If every one empties the suggestion, they are taken for the turn's orders."""

    def suggests(view: Any, *standing: str) -> bool:
        return bool(ruleset.suggest(view, ruleset.parse(view, (), standing), RANDOM, Random(step.turn)))

    for seat in step.status.awaited:
        view = ruleset.view(load(ruleset, step.saved), seat)
        orders = []
        for example in (example for form in ruleset.spec.forms if form.standing for example in form.examples):
            with suppress(OrderError):
                orders += [line.text for line in ruleset.read(view, example) if line.standing]
        if orders and not any(suggests(view, order) for order in orders):
            require(not suggests(view), f"with the standing order {orders[0]!r}, nothing is suggested")


def _check_replay(ruleset: AnyRuleset, before: Step, step: Step) -> None:
    """Runs the turn again, suspended at up to three of its questions, and expects the same turn."""
    asked = [answer.id for answer in step.table.answers]
    stops = set(Random(step.turn).sample(range(len(asked)), min(3, len(asked))))
    replies: dict[str, str] = {}

    def waits_for(question: Question) -> bool:
        return len(table.answers) in stops and len(question.choices) > 1

    while True:
        table = table_for(step.chain, step.turn, replies, waits_for)
        try:
            saved = play_turn(ruleset, before.saved, step.sheets, table)
            break
        except Suspended as pause:
            shown = table.entries == step.table.entries[: len(table.entries)]
            require(shown, "a suspended turn shows what the whole turn doesn't")
            seat = pause.question.seat
            ruleset.present(ruleset.view(load(ruleset, before.saved), seat), table.seen_by(seat))
            if not replies:
                list(ruleset.replay(ruleset.view(load(ruleset, before.saved), None), table.seen_by(None)))
            replies[pause.id] = pause.fallback
    require(saved == step.saved and _same_play(table, step.table), "the turn comes out differently when run again")


def _same_play(one: Table, other: Table) -> bool:
    return (one.rolls, one.draws, one.entries) == (other.rolls, other.draws, other.entries)


def _check_pages(ruleset: AnyRuleset, before: Step | None, step: Step) -> None:
    state = load(ruleset, step.saved)
    for seat in (None, *ruleset.setup.seats):
        view = ruleset.view(state, seat)
        for picture in ruleset.present(view, step.table.seen_by(seat)).pictures:
            ElementTree.fromstring(picture_svg(picture))
        if seat and not before:
            require(ruleset.welcome(view) and ruleset.rules(), "there is no welcome, or there are no rules")
    if before:
        for frame in ruleset.replay(ruleset.view(load(ruleset, before.saved), None), step.table.seen_by(None)):
            require(frame.caption, "a frame of the replay has no caption")
    require(save(state) == step.saved, "showing the position changes it")

"""Plays turns and records them."""

from msgspec import Raw

from pbem.engine import Table
from pbem.engine.orders import Sheet, texts, with_standing
from pbem.engine.ruleset import AnyRuleset
from pbem.engine.table import Entry, Suspended
from pbem.engine.turn import load, play_turn, save, table_for
from pbem.referee.games import strengths, suspensions
from pbem.referee.games.drafts import PASS, drop_unread
from pbem.referee.games.match import Match
from pbem.referee.games.seals import seal_of
from pbem.referee.games.thoughts import MustThink
from pbem.referee.outgoing import reporting
from pbem.referee.play import lifecycle, rule_changes, upgrading
from pbem.store.database import setup_id
from pbem.store.records import Phase, Play, SavedEntry, Suspension, Turn


def begin(match: Match) -> None:
    table = table_for(match.game.chains[0], 0)
    state = save(match.ruleset.start(table))
    match.store.keep_setup(match.ruleset.setup)
    rule_changes.remember(match)
    keep(match, turn_record(match, match.ruleset, None, 0, {}, table, state))
    reporting.report(match, welcome=True)


def play_on(match: Match) -> int:
    """Plays until someone must write, and reports it all at once. Gives the number of turns played."""
    game = match.game
    if game.phase is Phase.RUNNING:
        upgrading.follow_ruleset(match)
        rule_changes.hold_if_changed(match)
    before, serial = game.turn, game.serial
    while game.phase is Phase.RUNNING and not match.waiting_for:
        if game.turn - before == match.desk.house.turns_per_tick:
            break
        try:
            _play_one(match)
        except MustThink:
            # A player gets one report of his turn and the computer's. With no player, what is played can stand.
            if game.turn == before or any(map(match.attended, match.places)):
                raise
            break
    if game.turn > before:
        game.news_from = before + 1
        reporting.report(match, news=True)
    elif game.serial > serial:
        reporting.ask(match)
    return game.turn - before


def _play_one(match: Match) -> None:
    game = match.game
    suspension = game.suspension or Suspension(
        sheets={seat: _sheet(match, seat) for seat in match.places},
        silent=tuple(seat for seat, draft in match.drafts.items() if draft.covered),
    )
    table = suspensions.next_table(match, suspension)
    try:
        state = play_turn(match.ruleset, match.head.position, suspension.sheets, table, checked=not game.suspension)
    except Suspended as stop:
        suspensions.require_as_shown(match, suspension, table)
        game.suspension = suspensions.suspended(suspension, table, stop)
        lifecycle.outdate_replies(match)
    else:
        suspensions.require_as_shown(match, suspension, table)
        chain = len(game.chains) - 1
        match.store.keep_setup(match.ruleset.setup)  # It may have gained a new option's or file's default.
        keep(match, turn_record(match, match.ruleset, match.head, chain, suspension.sheets, table, state))


def _sheet(match: Match, seat: str) -> Sheet:
    place = match.places[seat]
    if seat not in match.game.status.awaited:
        return Sheet((), texts(place.standing))
    trial, draft = match.trial(seat), match.draft(seat)
    if not draft.ready:
        style = strengths.style_for(match, seat)
        if strengths.is_slow(match.ruleset.spec, style):
            draft.offered, draft.rest = strengths.orders_of(match, seat, style), PASS
        draft.rest = draft.rest or style
        drop_unread(draft)
        trial.assess(draft)
    elif draft.version != match.edition:
        trial.assess(draft)
    place.standing = with_standing(place.standing, draft.planned)
    return trial.sheet(draft.planned)


def turn_record(
    match: Match,
    ruleset: AnyRuleset,
    before: Turn | None,
    chain: int,
    sheets: dict[str, Sheet],
    table: Table,
    state: bytes,
) -> Turn:
    status = ruleset.status(load(ruleset, state))
    play = Play(
        sheets=sheets,
        answers=table.answers,
        rolls=table.rolls,
        draws=table.draws,
        entries=[_saved(entry) for entry in table.entries],
        remarks=[(aside.place, _saved(aside.entry)) for aside in table.asides],
    )
    return Turn(
        game=match.game.name,
        number=before.number + 1 if before else 0,
        played=match.desk.now,
        label=before.status.label if before else "The start",
        chapter=before.status.chapter if before else status.chapter,
        version=ruleset.spec.edition_of(ruleset.setup),
        setup=setup_id(ruleset.setup),
        chain=chain,
        status=status,
        play=play,
        state=state,
    )


def _saved(entry: Entry) -> SavedEntry:
    return SavedEntry(Raw(save(entry.event)), entry.only_for)


def keep(match: Match, turn: Turn) -> None:
    lifecycle.move_to(match, sealed(match, turn))


def sealed(match: Match, turn: Turn) -> Turn:
    turn.seal = seal_of(match.game, turn)
    return match.store.turns.put(turn)

"""A game's phases, and the changes between them: each new position, pauses, holds, the end and new players.

Nothing else sets `game.phase`.
"""

from pbem.engine import Outcome
from pbem.referee.games import stoppages
from pbem.referee.games.match import Match
from pbem.referee.games.timing import shown
from pbem.referee.outgoing import post, reporting
from pbem.referee.play import clock
from pbem.store.records import Delivery, Ending, Game, Person, Phase, Trouble, Turn


def move_to(match: Match, turn: Turn) -> None:
    """Makes the position after a turn the present one. A pause and an upgrade outlast that; a hold does not."""
    game, edition = match.game, match.ruleset.setup.edition
    match.set_head(turn)
    game.turn, game.setup, game.status, game.suspension = turn.number, turn.setup, turn.status, None
    if match.ruleset.setup.edition < edition:
        match.set_edition(edition)
    game.outcome = turn.status.outcome
    if game.outcome:
        _enter(game, Phase.OVER)
    elif game.phase is not Phase.PAUSED:
        _enter(game, Phase.RUNNING)
    if turn.number == game.chains[-1].last_turn:
        game.chains.append(game.chains[-1].successor())
    outdate_replies(match)
    match.mark_for_archive(turn.number)


def outdate_replies(match: Match) -> None:
    """Replies to the mails sent so far give no more orders."""
    match.game.serial += 1
    match.mark_for_archive(match.game.turn + 1)  # The order page is for one serial.
    clock.stop(match)


def pause_by_agreement(match: Match, last_to_agree: Person) -> None:
    game, until = match.game, match.game.paused_until
    _enter(game, Phase.PAUSED)
    game.paused_until = until
    clock.stop(match)
    ends = f", until {shown(until, game.timing.zone)}" if until else ""
    post.announce(match, f"The game is paused by agreement{ends}.", but=last_to_agree)


def end_pause_if_due(match: Match) -> None:
    game = match.game
    if game.phase is Phase.PAUSED and game.paused_until and game.paused_until <= match.desk.now:
        resume(match, "The pause has ended, as agreed.")


def pause_by_moderator(match: Match, text: str) -> None:
    _enter(match.game, Phase.PAUSED, text)
    clock.stop(match)
    post.announce(match, text)


def hold(match: Match, crash: str) -> str:
    """Sets aside a game that crashed, and says so. Its rules may not even load, so nothing here needs them."""
    name = match.game.name
    _enter(match.game, Phase.HELD, crash)
    clock.stop(match)
    for_players = "The game has met a fault, and is held for the moderator with its clock stopped. No order is lost."
    match.note(for_players)
    text = f"{name} is held: {crash.rstrip('.')}. Once it is mended, run: pbem resume {name}"
    return stoppages.begin(match.desk, Trouble.HELD_GAME, name, text, [name], for_players).text


def do_without_reports(match: Match) -> None:
    """No report can be written without the rules, so each reader gets only what it would have opened with."""
    game = match.game
    for owed in match.owed:
        for notice in (*owed.notices, *([game.outcome.text] if game.outcome else [])):
            post.tell(match, owed.person, owed.seat, notice=notice)
    match.owed.clear()
    if game.phase is Phase.RUNNING:
        hold(match, f"its ruleset, {game.ruleset}, can't be loaded")


def resume(match: Match, text: str) -> None:
    _enter(match.game, Phase.RUNNING)
    reporting.announce_with_report(match, text)


def end(match: Match, outcome: Outcome, ending: Ending) -> None:
    game = match.game
    game.outcome, game.ending, game.suspension = outcome, ending, None
    _enter(game, Phase.OVER)
    match.drafts.clear()
    outdate_replies(match)
    match.note(outcome.text)
    reporting.report(match, retells=False)


def seat_player(match: Match, seat: str, person: Person | None) -> None:
    """The seat keeps its draft and standing orders. The codes of its last player no longer act for it."""
    place, before, was = match.places[seat], match.player(seat), match.who(seat)
    for state in (Delivery.QUEUED, Delivery.FAILED):
        for mail in match.store.outbox.all(game=match.game.name, seat=seat, state=state):
            post.cancel(match.desk, mail)
    place.person, place.accepted, place.resigned = person.id if person else None, True, False
    place.misses, place.autopilot, place.votes = 0, False, frozenset()
    clock.end_absence(match, before.away_until if before else 0, but=person)
    if before and before.bounced:
        clock.end_wait_for_address(match, seat)
    text = f"{person.called if person else 'The computer'} takes over from {was}."
    post.announce(match, text, but=person)
    if before and not before.bounced and before.id not in (reader.id for reader, _ in match.readers()):
        post.tell(match, before, None, notice=text)
    if person and match.game.phase is not Phase.FORMING:
        reporting.owe_report(match, person, seat, welcome=True)


def _enter(game: Game, phase: Phase, waits_for_moderator: str = "") -> None:
    game.phase, game.waits_for_moderator, game.paused_until = phase, waits_for_moderator, None

"""What changes the course of a game from outside its rules: pauses, endings and new players."""

from pbem.engine import Outcome
from pbem.referee.games.match import Match
from pbem.referee.outgoing import post, reporting
from pbem.referee.play import clock
from pbem.store.records import Delivery, Person, Phase


def pause(match: Match, text: str, but: Person | None = None) -> None:
    match.game.phase = Phase.PAUSED
    match.stop_clock()
    post.announce(match, text, but)


def hold(match: Match, trouble: str) -> None:
    """Sets aside a game that crashed. Its rules may not even load, so nothing here needs them."""
    match.game.phase, match.game.trouble = Phase.HELD, trouble
    match.stop_clock()
    text = "The game has met a fault, and is held for the moderator with its clock stopped. No order is lost."
    match.note(text)
    post.tell_plainly(match, "Held for the moderator", text)
    mend = f"Once it is mended, run: pbem resume {match.game.name}"
    post.tell_moderator(match.desk, f"{match.game.name} is held", trouble, mend)


def resume(match: Match, text: str) -> None:
    match.game.phase, match.game.trouble = Phase.RUNNING, ""
    match.note(text)
    reporting.report(match, text)


def end(match: Match, outcome: Outcome) -> None:
    game = match.game
    game.outcome, game.phase, game.suspension, game.trouble = outcome, Phase.OVER, None, ""
    match.drafts.clear()
    match.renew_position()
    match.note(outcome.text)
    match.mark_for_archive(0)
    reporting.report(match)


def seat_player(match: Match, seat: str, person: Person | None) -> None:
    """The seat keeps its draft and standing orders. The codes of its last player no longer act for it."""
    place, before, was = match.places[seat], match.player(seat), match.who(seat)
    for mail in match.store.outbox.all(game=match.game.name, seat=seat, state=Delivery.QUEUED):
        post.cancel(match.desk, mail)
    place.person, place.accepted, place.resigned = person.id if person else None, True, False
    place.misses, place.autopilot, place.votes = 0, False, frozenset()
    clock.end_absence(match, before.away_until if before else 0, but=person)
    text = f"{person.called if person else 'The computer'} takes over from {was}."
    post.announce(match, text, but=person)
    if before and before.id not in (reader.id for reader, _ in match.readers()):
        post.tell(match, before, None, notice=text)
    if person and match.game.phase is not Phase.FORMING:
        reporting.owe_report(match, person, seat, welcome=True)

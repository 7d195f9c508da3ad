"""What the moderator may do to a game in play, by mail or at the command line. Each act goes into the public log."""

from pbem.engine import COMPUTER
from pbem.kit.text import listed
from pbem.referee.games.desk import Refusal
from pbem.referee.games.match import Match
from pbem.referee.games.people import read_player
from pbem.referee.games.strengths import strength_named
from pbem.referee.games.timing import in_words, shown
from pbem.referee.outgoing import post
from pbem.referee.play import clock, lifecycle, lobby
from pbem.store.records import Person, Phase


def extend(match: Match, length: int) -> int:
    game = expect(match, Phase.RUNNING).game
    if game.deadline is None:
        raise Refusal(f"No deadline is running in {game.name}. One starts when the awaited players' reports go out.")
    deadline = clock.extend(match, length)
    until = shown(deadline, game.timing.zone)
    post.announce(match, f"The moderator extended the deadline by {in_words(length)}, to {until}.")
    return deadline


def pause(match: Match, reason: str) -> None:
    text = post.because("The moderator paused the game.", reason)
    lifecycle.pause_by_moderator(expect(match, Phase.RUNNING, Phase.PAUSED, Phase.HELD), text)


def resume(match: Match) -> None:
    if not match.has_rules:
        raise Refusal(f"The ruleset {match.game.ruleset} can't be loaded. Install it again, or end the game.")
    lifecycle.resume(expect(match, Phase.PAUSED, Phase.HELD), "The moderator resumed the game.")


def stop_waiting(match: Match) -> None:
    """Lets the turn be played now, as the deadline would, but counts no miss."""
    late = expect(match, Phase.RUNNING).waiting_for
    if late:
        post.announce(match, f"The moderator forced the turn without waiting for {listed(map(match.who, late))}.")
    for seat in late:
        clock.cover(match, seat)


def replace_with(match: Match, seat: str, player: str) -> None:
    """`player` is a person's address, or one of the computer's strengths."""
    strength = strength_named(match.ruleset.spec, player)
    replace_player(match, seat, None if strength else read_player(match.desk, player))
    match.places[seat].strength = strength or COMPUTER


def replace_player(match: Match, seat: str, person: Person | None) -> None:
    expect(match, Phase.FORMING, Phase.RUNNING, Phase.PAUSED, Phase.HELD)
    if person and person.stopped:
        raise Refusal(f"{person.address} has stopped all mail. A reply to any old mail from this host undoes that.")
    match.note(f"The moderator changed the player of {match.seat_title(seat)}.")
    lifecycle.seat_player(match, seat, person)
    if seat in match.waiting_for:
        clock.renew(match)
    if match.game.phase is Phase.FORMING:
        lobby.begin_if_full(match, "The moderator filled a seat.")


def expect(match: Match, *phases: Phase) -> Match:
    game = match.game
    if game.phase not in phases:
        raise Refusal(f"{game.name} is {game.phase}, and this needs it {listed(phases, 'or')}. See: pbem status")
    return match

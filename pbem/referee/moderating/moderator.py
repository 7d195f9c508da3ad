"""What the moderator may do to a game only at the command line. Each act goes into the public log."""

import msgspec

from pbem.engine import Outcome
from pbem.engine.turn import load, save
from pbem.kit.text import listed
from pbem.referee.games.desk import Refusal, WrongCall
from pbem.referee.games.match import Match
from pbem.referee.moderating import rewinding
from pbem.referee.outgoing import post, reporting
from pbem.referee.play import clock, lifecycle, lobby, turns
from pbem.referee.play.steering import expect
from pbem.store.letter import Letter
from pbem.store.records import Ending, Person, Phase, Purpose, Timing


def change_settings(match: Match, timing: Timing, is_listed: bool) -> None:
    game = match.game
    if is_listed != game.listed:
        game.listed = is_listed
        match.note(f"The moderator {'listed' if is_listed else 'unlisted'} the game.")
        match.mark_for_archive(0)
    if timing != game.timing:
        game.timing = timing
        text = "The moderator changed the game's deadlines."
        if game.extended and timing.length:
            clock.renew(match)
            text += " The extension of this turn stands."
        else:
            clock.stop(match)
        if game.phase is Phase.RUNNING:
            lifecycle.resume(match, text)


def resend(match: Match, seat: str | None) -> list[Person]:
    """The current report, to one seat or to all readers."""
    match.turn(match.game.turn)
    readers = [(person, his) for person, his in match.readers() if seat in (None, his)]
    if not readers:
        raise Refusal("The computer gets no mail. Name a seat that a person plays.")
    match.note(f"The moderator resent the report{f' to {match.who(seat)}' if seat else ''}.")
    for person, his in readers:
        person.bounced = ""
        match.store.people.put(person)
        for stuck in match.store.outbox.all(
            game=match.game.name, seat=his, person=person.id, purpose=Purpose.REPORT, sent=None
        ):
            if stuck.error:
                post.cancel(match.desk, stuck)
        reporting.owe_report(match, person, his)
        if his in match.waiting_for:
            clock.renew(match)
    return [person for person, _ in readers]


def check_ending(match: Match, winner: str | None) -> None:
    expect(match, Phase.FORMING, Phase.RUNNING, Phase.PAUSED, Phase.HELD)
    if winner and match.has_rules and winner not in match.ruleset.spec.sides:
        raise WrongCall(f'"{winner}" is no side. Name {listed(match.ruleset.spec.sides, "or")}.')


def end(match: Match, winner: str | None, reason: str) -> None:
    check_ending(match, winner)
    if match.game.phase is Phase.FORMING:
        title = f"{match.game.name} is called off"
        letter = Letter(subject=title, title=title, notices=(post.because("The moderator called it off.", reason),))
        for person, _ in match.readers():
            post.send(match.desk, person, Purpose.NOTICE, letter)
        lobby.discard(match)
        return
    verdict = f"The moderator ended the game{f' in favour of the {winner.title()}' if winner else ', with no winner'}."
    lifecycle.end(match, Outcome(winner, post.because(verdict, reason)), Ending.MODERATOR)


def check_deletion(match: Match) -> None:
    if tournament := match.game.tournament:
        raise Refusal(
            f"The table of {tournament} needs {match.game.name}. Settle the game with `pbem end`, "
            f"or first run: pbem tournament cancel {tournament}"
        )


def delete(match: Match, reason: str) -> None:
    check_deletion(match)
    title = f"{match.game.name} is deleted"
    letter = Letter(subject=title, title=title, notices=(post.because("The moderator deleted the game.", reason),))
    for person in {person.id: person for person, _ in match.readers()}.values():
        post.send(match.desk, person, Purpose.NOTICE, letter)
    lobby.discard(match)
    match.store.club.wake()


def checked_position(match: Match, edited: str) -> bytes:
    """The edited state as it would be stored, if the rules find it possible."""
    ruleset = expect(match, Phase.RUNNING, Phase.PAUSED, Phase.HELD).ruleset
    try:
        state = load(ruleset, edited.encode())
    except msgspec.MsgspecError as error:
        raise Refusal(f"That is no position: {error}. Start from: pbem show {match.game.name} --state") from error
    try:
        problems = list(ruleset.audit(state))
        for seat in () if problems else (None, *match.places):
            ruleset.present(ruleset.view(state, seat), ())
    except (LookupError, ValueError, ArithmeticError, StopIteration) as error:
        problems = [f"The rules stumble over it ({error!r})."]
    if problems:
        raise Refusal(f"That position is impossible. {' '.join(problems)} Mend the file and try again.")
    if save(state) == save(load(ruleset, match.head.position)):
        raise Refusal("That is the present position, so nothing would change. Is a field misspelt?")
    return save(state)


def adjust(match: Match, position: bytes, reason: str) -> None:
    """Fixes forward: the past stands, and play goes on from the mended position."""
    status = match.ruleset.status(load(match.ruleset, position))
    mended = msgspec.structs.replace(match.head, id=0, adjusted=position, status=status)
    match.store.turns.supersede(match.game.name, mended.number)
    match.head = turns.sealed(match, mended)
    rewinding.start_afresh(match, "The moderator adjusted the position.", reason, new_dice=False)

"""Commands that concern the others at the table."""

import re
from collections.abc import Sequence

from pbem.engine import COMPUTER, Line, Outcome
from pbem.engine.orders import with_standing
from pbem.kit.addresses import ADDRESS
from pbem.kit.grammar import sounds_like_talk
from pbem.kit.names import fold
from pbem.kit.text import listed, victory
from pbem.referee.games import shares
from pbem.referee.games.desk import Refusal
from pbem.referee.games.match import Match
from pbem.referee.games.timing import end_of_day, shown
from pbem.referee.incoming.edits.cancelling import cancelled_in
from pbem.referee.incoming.edits.taking import is_an_edit
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.words import Commands, NotMeant
from pbem.referee.outgoing import post
from pbem.referee.outgoing.codes import without_codes
from pbem.referee.play import lifecycle
from pbem.store.records import DAY, Ending, Phase

TABLE = Commands[Exchange]("At the table")

_PAUSE = "pause game"
_LONGEST_PAUSE = 366
_DRAWN = Outcome(None, "The players agreed on a draw.")


@TABLE.add("say[:,]? (.+)", "say Good luck!", "A message to all at the table, kept in the game's public log.")
def _say(exchange: Exchange, message: str) -> None:
    match, seat = exchange.seated()
    _count_talk(exchange, message)
    talk = f"{match.who(seat)}: {without_codes(match.store, message)}"
    match.note(ADDRESS.sub("[address]", talk))
    post.tell_table(match, but=exchange.person, talk=talk)
    exchange.warn_of_photo()


@TABLE.add(
    r"tell (?!me |us |(?:the )?mod(?:erator)?[:, ])(?:my |the )?([^ :,]+)[:,]? (.+)",
    "tell Ann Go left.",
    "A private message to one player, by name or seat.",
)
def _tell(exchange: Exchange, name: str, message: str) -> None:
    match, seat = exchange.seated()
    others = {other: person for person, other in match.readers() if other and other != seat}
    if not others:
        raise Refusal('No other person plays in this game. To reach one, write "tell moderator".')
    named = [
        other
        for other, person in others.items()
        if fold(name) in (other, fold(person.called.split()[0]), "opponent", "partner", "ally")
    ]
    if len({others[other].id for other in named}) != 1:
        seats = listed(others, "or")
        raise Refusal(f'I can\'t tell who "{name}" is. Name one seat: {seats}. Or write "tell moderator".')
    _count_talk(exchange, message)
    talk = f"{match.who(seat)}, to you alone: {without_codes(match.store, message)}"
    advice = f'To answer privately, reply with "tell {seat}" and your message.'
    post.tell(match, others[named[0]], named[0], private_talk=f"{talk}\n{advice}")
    exchange.warn_of_photo()


@TABLE.add(
    r"forget (?!it\b|that\b|what\b|about |everything|all (?:that|what)\b|(?:the|those|these|them|him) .*, |.*\. )(.+)",
    "forget WORDS",
    'Drop your standing orders that have those words in them, or "forget all".',
)
def _forget(exchange: Exchange, words: str) -> None:
    match, seat = exchange.in_play()
    standing = match.places[seat].standing
    if fold(words) == "all":
        dropped = list(standing)
    elif found := re.fullmatch(r"(?i)all (?:except|but) (.+)", words):
        kept = _with_the_words(standing, found[1])
        dropped = [line for line in standing if kept and line not in kept]
    else:
        dropped = _with_the_words(standing, words)
    if not dropped:
        typed = f"forget {words}"
        is_about_this_turn = re.search(r"(?i)^the |\bbod(?:y|ies)\b", words) or is_an_edit(exchange, typed)
        if sounds_like_talk(words) or is_about_this_turn or match.trial(seat).best_reading(typed, exchange.context):
            raise NotMeant  # As in "forget the bodies", which the game may understand.
        raise Refusal('None of your standing orders has those words. Reply "status" to see them.')
    exchange.change.forgotten += dropped
    exchange.notice(f"Forgotten: {'; '.join(line.text for line in dropped)}.")
    if cancelled_in(exchange, f"cancel {words}") and seat in match.drafts:
        exchange.notice(f'That leaves any orders for this turn as they are. To drop those, reply "cancel {words}".')


def _with_the_words(lines: Sequence[Line], words: str) -> list[Line]:
    wanted = {fold(word) for word in words.split()}
    return [line for line in lines if wanted <= {fold(word) for word in line.text.split()}]


@TABLE.add("autopilot(?: on)?", "autopilot", "The computer plays your seat, turn after turn, until you write again.")
def _autopilot(exchange: Exchange) -> None:
    match, seat = exchange.in_play()
    if match.game.tournament:
        raise Refusal('In a tournament that would forfeit the game. Reply "auto" for one turn, or "away for 2 weeks".')
    shares.spend(exchange.desk, shares.MESSAGES, exchange.person.id)
    exchange.wants_autopilot = True
    if exchange.current and seat in match.waiting_for:
        exchange.change.rest = COMPUTER


@TABLE.add(
    "pause (?:the )?game(?: (?:until|till?|for) (.{1,60}?))?",
    _PAUSE,
    'Stop the clock, once every player has written this. You may add "until 5 January".',
)
def _pause(exchange: Exchange, date: str) -> None:
    match, _ = exchange.in_play()
    if match.game.phase is not Phase.RUNNING:
        raise Refusal(f"The game is {match.game.phase} already. Its clock is stopped.")
    game, now = match.game, exchange.desk.now
    zone = game.timing.zone
    until = end_of_day(date, zone, now) if date else None
    if until and until > now + _LONGEST_PAUSE * DAY:
        raise Refusal(f'That is more than a year away. Name an earlier date, or write just "{_PAUSE}".')
    others = [place for place in match.places.values() if place.person != exchange.person.id]
    differs = ""
    # A bare "pause game" agrees to what was asked. Another date is a new proposal.
    if until != game.paused_until and (until or not any(_PAUSE in place.votes for place in others)):
        if until and any(_PAUSE in place.votes for place in others):
            before = f"until {shown(game.paused_until, zone)}" if game.paused_until else "with no end"
            differs = f"The dates differ: the pause asked for before was {before}"
            exchange.notice(f"{differs}. Yours, until {shown(until, zone)}, is put to the others instead.")
        game.paused_until = until
        for place in others:
            place.votes -= {_PAUSE}
    ends = f" until {shown(game.paused_until, zone)}" if game.paused_until else ""
    asks = f"asks for a pause{ends}{f'. {differs}' if differs else ''}"
    if _agreed(exchange, _PAUSE, asks, f"agrees to the pause{ends}"):
        lifecycle.pause_by_agreement(match, exchange.person)
        exchange.notice(f"The game is paused{ends}.")


@TABLE.add("resume(?: game| the game)?", "resume game", "End a pause. Any player may.")
def _resume(exchange: Exchange) -> None:
    match, seat = exchange.in_play()
    if match.game.phase is not Phase.PAUSED or match.game.waits_for_moderator:
        raise Refusal("The players have not paused the game. If it has stopped, ask the moderator.")
    lifecycle.resume(match, f"{match.who(seat)} has ended the pause.")


@TABLE.add("(?:offer |accept )?(?:a |the )?draw", "draw", "Offer a draw, or accept one.")
def _draw(exchange: Exchange) -> None:
    match, _ = exchange.in_play()
    if not _has_rival_voters(match):
        raise Refusal('Nobody on another side can agree to a draw. To end the game, reply "resign".')
    if _agreed(exchange, "draw", "offers a draw", "agrees to the draw"):
        lifecycle.end(match, _DRAWN, Ending.AGREEMENT)


@TABLE.add(r"(?:i )?resign(?: ([\w-]+))?", "resign", "Give up. If others play on, the computer takes your seat.")
def _resign(exchange: Exchange, name: str) -> None:
    match, seat = exchange.in_play()
    if name.lower() != match.game.name:
        exchange.notice(f'Resigning can\'t be undone. If you are sure, reply "resign {match.game.name}".')
        exchange.if_yes = (f"resign {match.game.name}",)
        return
    place, text = match.places[seat], f"{match.who(seat)} resigned."
    ruling = match.ruleset.judge_resignation(match.view(None), seat, _sides_left(match, seat))
    if ruling.ends_game or not any(match.player(other) for other in match.places if other != seat):
        lifecycle.end(match, Outcome(ruling.winner, f"{text} {victory(ruling.winner)}."), Ending.RESIGNATION)
        return
    orders = [line for order in ruling.standing for line in match.trial(seat).read(order)]
    place.resigned, place.standing = True, with_standing(place.standing, orders)
    exchange.seat = None
    exchange.notice("You have resigned, and the computer plays your seat.")
    post.announce(match, f"{text} The computer plays that seat.")
    post.tell_of_lost_seat(match, f"{text} The computer plays that seat.")
    # His may have been the one vote that was lacking.
    if _has_rival_voters(match) and _carried(match, "draw"):
        lifecycle.end(match, _DRAWN, Ending.AGREEMENT)
    elif match.game.phase is Phase.RUNNING and _voters(match) and _carried(match, _PAUSE):
        lifecycle.pause_by_agreement(match, exchange.person)


def _sides_left(match: Match, resigning: str) -> list[str]:
    """A side gives up with the last person on it. One that can have no seat, like the Persians, is always there."""

    def is_left(side: str) -> bool:
        seats = [seat for seat in match.places if _side(match, seat) == side]
        playing = [seat for seat in seats if seat != resigning and seat not in match.game.status.out]
        if any(seat == resigning or match.places[seat].resigned for seat in seats):
            return any(map(match.player, playing))
        return bool(playing) or all(seat.side != side for seat in match.ruleset.spec.seats)

    return list(filter(is_left, match.ruleset.spec.sides))


def _voters(match: Match) -> list[str]:
    return [seat for seat in match.places if match.attended(seat) and seat not in match.game.status.out]


def _has_rival_voters(match: Match) -> bool:
    return len({_side(match, seat) for seat in _voters(match)}) > 1


def _count_talk(exchange: Exchange, message: str) -> None:
    shares.spend(exchange.desk, shares.CHARACTERS, exchange.person.id, len(message))
    shares.spend(exchange.desk, shares.MESSAGES, exchange.person.id)


def _agreed(exchange: Exchange, vote: str, proposes: str, agrees: str) -> bool:
    match, seat = exchange.in_play()
    if seat in match.game.status.out:
        raise Refusal("Your seat is out of the game, so that is for the others to decide.")
    shares.spend(exchange.desk, shares.MESSAGES, exchange.person.id)
    is_proposed = any(vote in place.votes and place.person != exchange.person.id for place in match.places.values())
    for place in match.places.values():
        if place.person == exchange.person.id:
            place.votes |= {vote}
    if _carried(match, vote):
        return True
    missing = listed(match.who(other) for other in _voters(match) if vote not in match.places[other].votes)
    exchange.notice(f"That takes effect if {missing} will agree before playing on.")
    deed = f"{agrees}, which now waits for {missing}" if is_proposed else proposes
    post.announce(match, f'{match.who(seat)} {deed}. To agree, reply "{vote}".', but=exchange.person)
    return False


def _carried(match: Match, vote: str) -> bool:
    """Whether every voter has given it. If so, the votes are spent."""
    if any(vote not in match.places[seat].votes for seat in _voters(match)):
        return False
    for place in match.places.values():
        place.votes -= {vote}
    return True


def _side(match: Match, seat: str) -> str:
    return match.ruleset.spec.seat(seat).side

"""Commands that start, join and leave games."""

import re

from pbem.engine import SetupError
from pbem.kit.registry import find_ruleset, ruleset_names
from pbem.kit.setups import make_setup
from pbem.kit.text import listed
from pbem.referee.games import shares
from pbem.referee.games.desk import Desk, Refusal
from pbem.referee.games.match import Match
from pbem.referee.games.people import checked_address, enrol, seats_of
from pbem.referee.games.sitting import Sitting
from pbem.referee.games.timing import TIMING_WORDS, amend
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.words import Commands
from pbem.referee.outgoing import post, reporting
from pbem.referee.play import clock, lifecycle, lobby
from pbem.store.records import Pending, Person, Phase, Watcher

JOINING = Commands[Exchange]("Starting and joining games")

_MOST_FORMING = 5
_MOST_GAMES = 30
_NO_INVITATION = (
    'That mail holds no open invitation. To agree to a draw or a pause, reply "draw" or "pause game". '
    "To refuse one, play on."
)


def may_start(desk: Desk, person: Person) -> bool:
    allowed = desk.house.may_start
    return allowed == "anyone" or (allowed == "players" and person.known) or person.address == desk.house.moderator


@JOINING.add(
    r"new (?:game )?([\w-]+)( .*?[\w>])?",
    "new RULESET NAME ADDRESS",
    "Start a game and invite others. Alone, you play the computer. You may leave out the name, and add "
    "SEAT=me, SEAT=ADDRESS, SEAT=computer, OPTION=VALUE, deadline=3d and listed=no.",
)
def _new(exchange: Exchange, ruleset: str, rest: str) -> None:
    desk, me = exchange.desk, exchange.person
    # A phone completes an address as "Bob <bob@example.org>".
    words = re.sub(" ?= ?", "=", re.sub(r"(?:\w+ )?<(\S+)>", r"\1", rest.lower().replace(", ", " "))).split()
    if words and f"{ruleset.lower()}-{words[0]}" in ruleset_names():
        ruleset = f"{ruleset}-{words.pop(0)}"
    settings = dict(word.split("=", 1) for word in words if "=" in word)
    guests = [word for word in words if "=" not in word and ("@" in word or word in ("me", "computer"))]
    names = [word for word in words if "=" not in word and word not in (*guests, "with", "against", "and", "please")]
    try:
        spec = find_ruleset(ruleset.lower()).spec
        wanted = {seat.id: settings.pop(seat.id) for seat in spec.seats if seat.id in settings}
        timing = amend(desk.house.timing, {word: settings.pop(word) for word in TIMING_WORDS if word in settings})
        is_listed = settings.pop("listed", "yes") in ("yes", "true", "on")
        free = [seat.id for seat in spec.seats if seat.id not in wanted]
        if not {"me", me.address} & {*wanted.values(), *guests}:
            guests.insert(0, "me")
        if len(guests) > len(free):
            raise Refusal(f"{spec.title} has too few seats for you all. They are {listed(s.id for s in spec.seats)}.")
        guests += ["computer"] * (spec.fewest_seats - len(wanted) - len(guests))
        wanted.update(zip(free, guests, strict=False))
        setup = make_setup(spec, wanted, settings)
        _check_starter(desk, me)
        players = {seat: _guest(exchange, text) for seat, text in wanted.items()}
        name = "-".join(names) or lobby.free_name(desk, ruleset.lower())
        name = lobby.checked_name(desk, name)
        shares.spend(desk, shares.NEW_GAMES, me.id)
        match = lobby.create(desk, ruleset.lower(), name, setup, players, timing, listed=is_listed, inviter=me)
    except SetupError as error:
        raise Refusal(str(error)) from error
    seat = next(seat for seat, person in players.items() if person and person.id == me.id)
    exchange.notice(f"{name} is set up.")
    if not exchange.match:
        exchange.enter(match, seat)
    elif match.game.phase is Phase.FORMING:
        steer = 'Reply "begin" to start with the computer in the open seats, or "decline" to call it off.'
        post.tell(match, me, seat, notice=f"The game begins when all have accepted. {steer}")


@JOINING.add("(?:i )?(?:accept|join)", "accept", 'Take up an invitation. So does "ok".')
def accept(exchange: Exchange) -> None:
    match, invitation = _invitation(exchange)
    exchange.person = person = enrol(exchange.desk, exchange.person.address)
    seat = invitation.seat
    if seat is None:
        _watch(exchange, match)
        return
    place = match.places[seat]
    if match.game.phase is Phase.FORMING and place.person == person.id:
        place.accepted = True
        lobby.begin_if_full(match, f"{match.who(seat)} has accepted.", but=person)
    elif match.game.phase not in (Phase.FORMING, Phase.OVER) and place.person == invitation.inviter:
        post.tell_of_lost_seat(match, f"{match.who(seat)} has handed the seat to {person.address}.")
        lifecycle.seat_player(match, seat, person)
        clock.hand_over(match, seat, person)
    else:
        raise Refusal("That seat is no longer open. Ask for another invitation.")
    exchange.enter(match, seat)
    exchange.notice("You have accepted.")


@JOINING.add("(?:i )?decline", "decline", "Turn down an invitation, or leave a game that has not begun.")
def decline(exchange: Exchange) -> None:
    match, person = exchange.game(), exchange.person
    if not exchange.invitation and not (exchange.seat and match.game.phase is Phase.FORMING):
        raise Refusal(_NO_INVITATION)
    if exchange.invitation:
        _invitation(exchange)
    exchange.match = exchange.seat = None
    exchange.notice(f"You have declined, and will hear no more of {match.game.name}.")
    if match.game.phase is Phase.FORMING:
        lobby.withdraw(match, person)
    else:
        post.tell_table(match, but=person, notice=f"{person.called} has declined the invitation.")


@JOINING.add("begin", "begin", "Start without those who have not accepted. The computer takes their seats.")
def _begin(exchange: Exchange) -> None:
    match, seat = exchange.seated()
    if match.game.phase is not Phase.FORMING:
        raise Refusal('The game has begun. Reply "status" to see it.')
    for open_seat in match.waiting_for:
        match.places[open_seat].person, match.places[open_seat].accepted = None, True
    lobby.begin_if_full(match, f"{match.who(seat)} has begun the game.")


@JOINING.add(r"invite (\S+@\S*[^\s.])", "invite ADDRESS", "Ask someone to fill an open seat, or else to watch.")
def _invite(exchange: Exchange, address: str) -> None:
    match, _ = exchange.seated()
    guest = lobby.guest_at(exchange.desk, address, exchange.person)
    open_seats = (seat for seat, place in match.places.items() if not place.accepted and not place.person)
    seat = next(open_seats, None)
    lobby.invite(match, exchange.person, guest, seat)
    if seat:
        match.places[seat].person = guest.id
    exchange.notice(f"{guest.address} is invited to {'play' if seat else 'watch'}.")


@JOINING.add(r"hand ?over (?:to )?(\S+@\S*[^\s.])", "handover ADDRESS", "Offer your seat to someone else.")
def _hand_over(exchange: Exchange, address: str) -> None:
    match, seat = exchange.in_play()
    lobby.invite(match, exchange.person, lobby.guest_at(exchange.desk, address, exchange.person), seat)
    exchange.notice(f"{address} is invited to take your seat. It stays yours until that is accepted.")


@JOINING.add(
    r"watch (?!(?:out|me|it|this)\b(?!-))([\w-]+)",
    "watch NAME",
    "Get an observer's report of each turn of a listed game.",
)
def _watch_listed(exchange: Exchange, name: str) -> None:
    if not exchange.desk.store.games.count(name=name.lower(), listed=True):
        raise Refusal(f'No listed game is called "{name}". The archive has their names.')
    _watch(exchange, exchange.desk.open(name))


@JOINING.add(r"(?:unwatch|stop watching)(?: ([\w-]+))?", "unwatch", "Stop watching.")
def _unwatch(exchange: Exchange, name: str) -> None:
    watchers, name = exchange.desk.store.watchers, name.lower() or exchange.game().game.name
    if not watchers.get(name, exchange.person.id):
        raise Refusal(f'You are not watching {name}. Reply "games" for those that you are.')
    watchers.delete(game=name, person=exchange.person.id)
    exchange.notice(f"You are no longer watching {name}.")


def _watch(exchange: Exchange, match: Match) -> None:
    if exchange.person.id in (reader.id for reader, _ in match.readers()):
        raise Refusal(f'You get the reports of {match.game.name} already. Reply "games" for all of yours.')
    match.store.watchers.put(Watcher(match.game.name, exchange.person.id))
    exchange.notice(f'You are watching {match.game.name}. To stop, reply "unwatch {match.game.name}".')
    if match.game.phase is not Phase.FORMING:
        exchange.match = exchange.match or match
        reporting.owe_report(match, exchange.person, None)


def _invitation(exchange: Exchange) -> tuple[Match, Pending]:
    """Uses it up."""
    invitation, exchange.invitation = exchange.invitation, None
    if not invitation:
        raise Refusal(_NO_INVITATION)
    match = exchange.game()
    for mail in match.store.outbox.all(game=match.game.name, person=exchange.person.id, pending=invitation):
        mail.pending = None
        match.store.outbox.put(mail)
    return match, invitation


def _check_starter(desk: Sitting, person: Person) -> None:
    if not may_start(desk, person):
        raise Refusal("On this host you may not start games. Ask the moderator.")
    his = {match.game.name: match.game for match, _ in seats_of(desk, person)}
    if len(his) >= _MOST_GAMES:
        raise Refusal(f"You are in {_MOST_GAMES} games. Finish one first, or ask the moderator to start this one.")
    if sum(game.phase is Phase.FORMING for game in his.values()) >= _MOST_FORMING:
        raise Refusal(f'You have {_MOST_FORMING} games that have not begun. Reply "begin" or "decline" to one first.')


def _guest(exchange: Exchange, text: str) -> Person | None:
    desk, me = exchange.desk, exchange.person
    if text == "computer":
        return None
    if text == "me" or checked_address(desk, text) == me.address:
        exchange.person = enrol(desk, me.address)
        return exchange.person
    return lobby.guest_at(desk, text, me)

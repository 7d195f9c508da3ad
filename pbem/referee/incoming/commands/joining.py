"""Commands that join and leave games."""

from pbem.referee.games.desk import Refusal
from pbem.referee.games.match import Match
from pbem.referee.games.people import enrol
from pbem.referee.incoming.commands import club
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.words import Commands
from pbem.referee.outgoing import post, reporting
from pbem.referee.play import clock, lifecycle, lobby
from pbem.store.records import Pending, Phase, Watcher

JOINING = Commands[Exchange]("Joining games")

_NO_INVITATION = (
    'That mail holds no open invitation. To agree to a draw or a pause, reply "draw" or "pause game". '
    "To refuse one, play on."
)


@JOINING.add("(?:i )?join", "", "")
def _join(exchange: Exchange) -> None:
    """The game, if he is invited to one, and otherwise the club."""
    (accept if exchange.invitation else club.apply)(exchange)


@JOINING.add("(?:i )?accept", "accept", 'Take up an invitation. So does "ok".')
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
        handed = f"{match.who(seat)} has handed the seat to {person.address}, who has accepted. You need do nothing."
        post.tell_moderator(exchange.desk, f"A seat in {match.game.name} has changed hands", handed)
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
    if match.game.tournament:
        raise Refusal('A seat in a tournament can\'t be handed over. Write "tell moderator" and what you need.')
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

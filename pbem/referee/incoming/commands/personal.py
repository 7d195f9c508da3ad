"""Commands about the player himself. They hold for all his games."""

from pbem.referee.games import shares
from pbem.referee.games.desk import Desk, Refusal
from pbem.referee.games.people import checked_address, enrol, seats_of
from pbem.referee.games.sitting import Sitting
from pbem.referee.games.timing import end_of_day, read_zone, shown
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.words import Commands
from pbem.referee.outgoing import post, reporting
from pbem.referee.play import clock
from pbem.store.letter import Letter
from pbem.store.records import DAY, Address, Delivery, Pending, Person, Phase, Purpose

PERSONAL = Commands[Exchange]("About you")

LONGEST_ABSENCE = 90
STOP = "stop all mail"

_MOST_UNANSWERED = 3


@PERSONAL.add(
    "(?:i'm |i am |i'll be |i will be )?away (?:(?:until|till?|to|for) |(?=[0-9]))(.{1,60}?)",
    "away until 5 January",
    "No deadline runs for you until then.",
)
def _away(exchange: Exchange, date: str) -> None:
    desk, person = exchange.desk, exchange.person
    zone = person.zone or (exchange.match.game if exchange.match else desk.house).timing.zone
    until = end_of_day(date, zone, desk.now)
    if not desk.now < until <= desk.now + (LONGEST_ABSENCE + 1) * DAY:
        raise Refusal(f'That is not within the next {LONGEST_ABSENCE} days. For longer, ask for "pause game".')
    for match, seat in seats_of(desk, person):
        report = desk.store.outbox.last(game=match.game.name, seat=seat, purpose=Purpose.REPORT)
        is_awaited = match.game.deadline and seat in match.waiting_for
        if is_awaited and report and until > report.created + (LONGEST_ABSENCE + 1) * DAY:
            waits = f"One turn of {match.game.name} can wait {LONGEST_ABSENCE} days at most."
            raise Refusal(f'{waits} Play it first, or ask for "pause game".')
    shares.spend(desk, shares.MESSAGES, person.id)
    person.away_until = until
    desk.store.people.put(person)
    last_day = shown(until - 1, zone).partition(",")[0]
    exchange.notice(
        f"You are away until the end of {last_day}, and then have the whole time for a turn afresh. "
        'You may still play, and "back" ends it early.'
    )
    for match, seat in seats_of(desk, person):
        if seat in match.waiting_for:
            clock.wait_for_absence(match, until)
        # Not for the public log, which would tell the world when his house is empty.
        post.tell_table(match, but=person, notice=f"{match.who(seat)} is away until {last_day}. Deadlines will wait.")


@PERSONAL.add("back", "back", "You are no longer away.")
def _back(exchange: Exchange) -> None:
    exchange.person.away_until = 0
    exchange.desk.store.people.put(exchange.person)
    if not exchange.has_returned:
        exchange.notice("Welcome back.")


@PERSONAL.add(r"(?:time ?)?zone:? ([\w/+ -]{1,40}?)", "zone Europe/Paris", "Show deadlines in your own time zone.")
def _zone(exchange: Exchange, name: str) -> None:
    person = exchange.person
    person.zone = read_zone(name)
    exchange.desk.store.people.put(person)
    exchange.notice(f"Your time zone is {person.zone}, where it is {shown(exchange.desk.now, person.zone)}.")


@PERSONAL.add(
    "confirm (always|never)", "confirm always", 'See every draft before it is played. "confirm never" ends that.'
)
def _confirm(exchange: Exchange, when: str) -> None:
    person = exchange.person
    person.confirms = when.lower() == "always"
    exchange.desk.store.people.put(person)
    if person.confirms:
        exchange.notice(
            'From now on, in all your games, I show you your orders first, and play them when you reply "ok".'
        )
    else:
        exchange.notice("From now on your orders are played as soon as they are complete.")


@PERSONAL.add(r"address (\S+@\S*[^\s.])", "address ADDRESS", "Move to a new address.")
def _address(exchange: Exchange, address: str) -> None:
    _prove_address(exchange, address, replaces=True)


@PERSONAL.add(r"alias (\S+@\S*[^\s.])", "alias ADDRESS", "Add an address from which you also write.")
def _alias(exchange: Exchange, address: str) -> None:
    _prove_address(exchange, address, replaces=False)


@PERSONAL.add(
    STOP,
    STOP,
    "Hear no more until you reply again. If others play on, the computer plays for you.",
)
def _stop(exchange: Exchange) -> None:
    desk, person = exchange.desk, exchange.person
    for match, seat in seats_of(desk, person):
        match.places[seat].autopilot = True
        text = f"The computer plays for {match.who(seat)}, who has stopped all mail."
        post.announce(match, text, but=person)
        if shares.take(desk, shares.LOST_SEATS, person.id):
            post.tell_of_lost_seat(match, text)
    for mail in desk.store.outbox.all(state=Delivery.QUEUED, person=person.id):
        post.cancel(desk, mail)
    person.stopped = True
    desk.store.people.put(person)
    exchange.notice("This is the last mail that you will get. To come back, reply to it or to any report.")


def _prove_address(exchange: Exchange, typed: str, replaces: bool) -> None:
    desk, person = exchange.desk, exchange.person
    address = checked_address(desk, typed)
    owner = desk.store.person_at(address)
    if address == person.address or (owner and owner.id != person.id):
        raise Refusal(f"{address} is in use on this host already. Choose another.")
    if desk.store.outbox.count(to=address, purpose=Purpose.NEW_ADDRESS, retired=False) >= _MOST_UNANSWERED:
        raise Refusal(f'{address} has been asked {_MOST_UNANSWERED} times. Reply "yes" to one of those mails.')
    shares.spend(desk, shares.NEW_ADDRESSES, person.id)
    letter = Letter(
        subject="Confirm your address",
        title="Confirm your address",
        call=(
            f'{person.called} asked to play from this address. If that is you, reply "yes". '
            f'If not, ignore this, or reply "{STOP}".'
        ),
    )
    pending = Pending(sender=address, replaces_address=replaces)
    post.send(desk, person, Purpose.NEW_ADDRESS, letter, to=address, pending=pending)
    exchange.notice(f'I have written to {address}. Reply "yes" from there to confirm it.')
    exchange.if_yes = ()


def leave_alone(desk: Desk, address: str) -> None:
    """For a stranger whom somebody else has had us write to."""
    stranger = enrol(desk, address, known=False)
    stranger.stopped = True
    desk.store.people.put(stranger)
    for mail in desk.store.outbox.all(state=Delivery.QUEUED, to=address):
        post.cancel(desk, mail)


def add_address(desk: Sitting, person: Person, address: str, *, replaces: bool = False) -> str:
    """Says what was done."""
    owner = desk.store.person_at(address)
    if owner and owner.id != person.id:
        return f"{address} belongs to another player, so it was not added."
    if address == desk.house.moderator and not owner:
        return f"{address} is the moderator's address, so it was not added."
    desk.store.addresses.put(Address(address, person.id))
    if not replaces:
        return f"You may now write from {address} too. Your mail still goes to {person.address}."
    desk.store.addresses.delete(address=person.address)
    person.address, person.bounced = address, ""
    desk.store.people.put(person)
    for mail in desk.store.outbox.all(state=Delivery.QUEUED, person=person.id):
        mail.to = mail.to if mail.purpose is Purpose.NEW_ADDRESS else address
        desk.store.outbox.put(mail)
    for mail in desk.store.outbox.all(state=Delivery.FAILED, person=person.id):
        post.cancel(desk, mail)
    done = f"Your mail now goes to {address}."
    for match, seat in seats_of(desk, person):
        if seat in match.waiting_for and match.game.phase is not Phase.FORMING:
            reporting.owe_report(match, person, seat, done)
    return done

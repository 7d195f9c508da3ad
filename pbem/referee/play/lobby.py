"""New games and invitations."""

import itertools
import re
import secrets
from collections.abc import Collection, Mapping

from pbem.engine import Setup
from pbem.engine.dice import Chain
from pbem.referee.games import shares
from pbem.referee.games.desk import Desk, Refusal, WrongCall
from pbem.referee.games.match import Match
from pbem.referee.games.people import checked_address, enrol, name_notice
from pbem.referee.games.sitting import Sitting
from pbem.referee.games.timing import in_words
from pbem.referee.outgoing import post
from pbem.referee.play import turns
from pbem.store.database import Store
from pbem.store.letter import Letter
from pbem.store.records import Delivery, Game, Pending, Person, Phase, Place, Purpose, Timing

_INVITATIONS_PER_DAY = 100


def checked_name(desk: Desk, name: str) -> str:
    """A name goes into subjects, file names and links."""
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,39}", name.lower()):
        raise WrongCall(f'A game can\'t be called "{name}". Use up to 40 letters, digits and hyphens, like troy-17.')
    if desk.store.games.count(name=name.lower()):
        raise Refusal(f"There is a game called {name.lower()} already. Choose another name.")
    return name.lower()


def free_name(desk: Desk, ruleset: str) -> str:
    return next(name for n in itertools.count(1) if not desk.store.games.count(name=(name := f"{ruleset}-{n}")))


def create(
    desk: Sitting,
    ruleset: str,
    name: str,
    setup: Setup,
    players: Mapping[str, Person | None],
    timing: Timing,
    *,
    seed: str | None = None,
    listed: bool = True,
    inviter: Person | None = None,
    open_seats: Collection[str] = (),
    strengths: Mapping[str, str] | None = None,
) -> Match:
    """With an inviter, the other players are asked first. Raises SetupError."""
    game = Game(
        name=checked_name(desk, name),
        ruleset=ruleset,
        setup=desk.store.keep_setup(setup),
        timing=timing,
        created=desk.now,
        phase=Phase.FORMING,
        listed=listed,
        predictable=seed is not None,
        chains=[Chain(secrets.token_bytes(32)) if seed is None else Chain.from_text(seed)],
    )
    desk.store.ruleset(ruleset, game.setup)  # A bad set-up must be refused before anyone is invited.
    match = desk.add(game)
    for seat in setup.seats:
        person = players.get(seat)
        accepted = seat not in open_seats and (not (inviter and person) or person.id == inviter.id)
        place = Place(game=game.name, seat=seat, person=person.id if person else None, accepted=accepted)
        place.strength = (strengths or {}).get(seat, place.strength)
        match.places[seat] = desk.store.places.put(place)
    for seat in match.waiting_for:
        if inviter and (guest := players.get(seat)):
            invite(match, inviter, guest, seat)
    if not match.waiting_for:
        turns.begin(match)
    return match


def guest_at(desk: Desk, address: str, inviter: Person) -> Person:
    """Someone who may be sent an invitation."""
    guest = enrol(desk, checked_address(desk, address), known=False)
    invited_before = not guest.known and desk.store.outbox.count(person=guest.id, purpose=Purpose.INVITATION)
    if guest.stopped or invited_before:
        raise Refusal(
            f"I can't invite {guest.address}, who has not asked to hear from me. The moderator can seat them."
        )
    if desk.store.outbox.written_today(Purpose.INVITATION, desk.now) >= _INVITATIONS_PER_DAY:
        shares.reached(desk, shares.Share("invitations from the whole host", _INVITATIONS_PER_DAY))
        raise Refusal("This host has sent all the invitations that it may today. Try again tomorrow.")
    shares.spend(desk, shares.INVITATIONS, inviter.id)
    return guest


def invite(match: Match, inviter: Person, guest: Person, seat: str | None) -> None:
    game, spec, outbox = match.game, match.ruleset.spec, match.store.outbox
    if outbox.count(person=guest.id, purpose=Purpose.INVITATION, game=game.name, seat=seat):
        raise Refusal(f"{guest.address} has been invited to that once. Ask them to answer that mail.")
    part = f"play {spec.title} by mail, as {spec.seat(seat).title}" if seat else f"watch a game of {spec.title} by mail"
    pace = f"Each turn is one reply, within {in_words(game.timing.length)}." if game.timing.length and seat else ""
    naming = (name_notice(guest),) if seat else ()
    letter = Letter(
        subject=f"An invitation from {inviter.called}",
        title="An invitation",
        notices=(
            f"{inviter.called} ({inviter.address}) invites you to {part}. {pace}".strip(),
            *naming,
        ),
        call='Reply "accept" or "decline". If you do nothing, you will hear no more.',
    )
    post.send_in(match, guest, seat, Purpose.INVITATION, letter, pending=Pending(inviter=inviter.id, seat=seat))


def begin_if_full(match: Match, news: str, but: Person | None = None) -> None:
    post.tell_table(match, but=but, notice=news)
    if not match.waiting_for:
        turns.begin(match)


def withdraw(match: Match, person: Person) -> None:
    """From a game that has not begun. With nobody left in it, it is as if it never was."""
    for place in match.places.values():
        if place.person == person.id:
            place.person, place.accepted = None, False
    if any(map(match.player, match.places)):
        choices = 'Reply "invite" and an address to ask someone else, or "begin" to let the computer play.'
        post.tell_table(match, notice=f"{person.called} has declined. {choices}")
    else:
        discard(match)


def discard(match: Match) -> None:
    remove(match.store, match.game.name)
    match.discarded = True


def remove(store: Store, name: str) -> None:
    for mail in store.outbox.all(game=name):
        # Its code must not come to mean a later game of the same name.
        mail.game = mail.seat = mail.pending = mail.offer = None
        mail.state = Delivery.CANCELLED if mail.state in (Delivery.QUEUED, Delivery.FAILED) else mail.state
        store.outbox.put(mail)
    store.delete_game(name)
